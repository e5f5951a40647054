//! Saves, journals and replays. Most changes are made beneath their checksums and packing.

use std::io::{Seek, Write};

use anyhow::{Context, Result};
use fastrand::Rng;
use independencia_protocol::replay::{Part, Replay, Section, Sections, Title};
use independencia_protocol::{ClientMessage, Request, SaveId};
use independencia_server::config::Config;
use independencia_server::journal::{self, Entry, Journal};
use independencia_server::lobby::Room;
use independencia_server::play::Match;
use independencia_server::saves::Loaded;
use independencia_server::saves::container::{self, encode, pack, section};
use independencia_server::saves::file::{self, Opened};
use independencia_world::{Mode, PerSide, Side};

use super::mutation::{Encoding, Seed, scramble};
use super::table::{self, REBEL};
use super::{Target, pick, play_on};

/// A file's mark and version.
const OPENING_BYTES: usize = 12;
/// By then some have fallen, and the computer has had its say.
const LATER_TICKS: u32 = 300;

fn seed(bytes: impl AsRef<[u8]>) -> Seed {
    Seed::new(Encoding::MessagePack, bytes)
}

fn room_in_play(map: &str) -> Result<Room> {
    let mut room = table::room(&table::offer(map)?, true)?;
    table::engage(&mut room);
    // Until they fight.
    (0..280).for_each(|_| drop(room.tick()));
    room.take_replay_pieces(|| 1);
    room.tick();
    Ok(room)
}

pub fn saves() -> Result<Target> {
    let mut seeds = Vec::new();
    for (map, later_ticks) in [(table::MAP, 1), (table::MAP, LATER_TICKS), (table::MISSION, 1)] {
        let mut room = room_in_play(map)?;
        room.hear(REBEL, ClientMessage::Request(Request::Save { name: "s".into() }));
        let mut draft = room.take_drafts().pop().context("it was not saved")?;
        let mut play = container::restore(&pack(&draft.snapshot)?)?;
        play.set_stand_in(Side::Comuneros.seat(0), true);
        (0..later_ticks).for_each(|_| drop(play.tick(&[])));
        draft.header.summary.tick += later_ticks;
        let whole = file::assemble(&draft.header, &pack(&encode(&play))?);
        seeds.push((seed(encode(&draft.header)), seed(encode(&play)), pack(&encode(&play))?, whole));
    }
    Ok(Box::new(move |random| {
        // A mission's interpreter takes long to set up.
        let (header, snapshot, packed, whole) = &seeds[if random.u8(..50) == 0 { 2 } else { random.usize(..2) }];
        let bytes = match random.u8(..10) {
            0 => scrambled(whole, random),
            1..=2 => assemble(whole, &[&header.mutate(random), packed]),
            3 => assemble(whole, &[&header.bytes, &scrambled(packed, random)]),
            _ => assemble(whole, &[&header.bytes, &pack(&snapshot.mutate(random)).unwrap()]),
        };
        let read = Opened::read(&bytes[..]).and_then(|mut save| Ok((save.read_match()?, save.header)));
        let Ok((mut play, header)) = read else { return false };
        play_on(&mut play, random);
        if random.u8(..16) == 0 {
            drop(Room::load("m", Loaded { id: SaveId(0), header, play }));
        }
        true
    }))
}

pub fn journals() -> Result<Target> {
    let mut room = room_in_play(table::MAP)?;
    room.take_entries();
    let snapshot = room.snapshot().context("it has begun")?;
    let (roll, whole) = (Box::new(snapshot.roll.clone()), journal::assemble(snapshot)?);
    let seat = Side::Spanish.seat(0);
    let mut entries = vec![Entry::Present(vec![seat]), Entry::Roll(roll), Entry::StandIn { seat, is_on: true }];
    entries.extend(table::orders().into_iter().zip(9..).map(|(order, number)| Entry::Order { seat, number, order }));
    entries.extend([Entry::Tick, Entry::Tick]);
    let journal = Journal::read(&whole[..])?;
    let entries = seed(entries.iter().flat_map(encode).collect::<Vec<_>>());
    let (preface, packed) = (seed(encode(&journal.preface)), journal.packed);
    let whole = assemble(&whole, &[&preface.bytes, &packed, &entries.bytes]);
    // Its snapshot is read as a save's is.
    Ok(Box::new(move |random| {
        let bytes = match random.u8(..10) {
            0..=1 => scrambled(&whole, random),
            2..=4 => assemble(&whole, &[&preface.mutate(random), &packed, &entries.bytes]),
            _ => assemble(&whole, &[&preface.bytes, &packed, &entries.mutate(random)]),
        };
        let Ok(rerun) = Journal::read(&bytes[..]).and_then(|journal| journal.rerun()) else { return false };
        if random.u8(..16) == 0 {
            drop(Room::resume(rerun.roll, rerun.play, &Config::default()).map(|mut room| room.tick()));
        }
        rerun.shortfall.is_none()
    }))
}

pub fn replays() -> Result<Target> {
    let mut play: Match =
        container::restore(&pack(&room_in_play(table::MAP)?.snapshot().context("it has begun")?.bytes)?)?;
    let (folder, end) = (tempfile::tempdir()?, play.game().sim().tick() + 25);
    let (path, title) =
        (folder.path().join("seed.replay"), Title::new("m", "vado", Mode::Conquest, PerSide::default(), 1));
    independencia_server::replays::record_to(&path, &mut play, &title, |play| play.game().sim().tick() < end)?;
    let (mut sections, mut seeds) = (Sections::open(&path)?, Vec::new());
    while let Some(head) = sections.next_head()? {
        let section = sections.read(&head)?;
        let bytes = if head.part == Part::End {
            section.packed.to_vec()
        } else {
            section.unpack().or_else(|_| zstd::decode_all(&*section.packed))?
        };
        let encoding = match head.part {
            Part::Custody | Part::Start | Part::Orders => Encoding::MessagePack,
            Part::Scenario => Encoding::Text,
            _ => Encoding::Postcard,
        };
        seeds.push((section, Seed::new(encoding, bytes)));
    }
    // Only `verify` reads the simulation's parts, and it takes long.
    let weight = |part| {
        if matches!(part, Part::Custody | Part::Start | Part::Orders) {
            1
        } else if part == Part::Views {
            40
        } else {
            10
        }
    };
    let choices: Vec<usize> = (0..seeds.len()).flat_map(|index| vec![index; weight(seeds[index].0.part)]).collect();
    let mut file = tempfile::NamedTempFile::new()?;
    Ok(Box::new(move |random| {
        let (chosen, mut bytes) = (*pick(&choices, random), Vec::new());
        for (index, (sound, seed)) in seeds.iter().enumerate() {
            let Section { part, first, last, .. } = *sound;
            match part {
                _ if index != chosen => sound.clone(),
                _ if random.u8(..20) == 0 => {
                    Section { first: first ^ 1 << random.u8(..32), last: last ^ 1 << random.u8(..32), ..sound.clone() }
                }
                _ if random.u8(..10) == 0 => {
                    Section { packed: scrambled(&sound.packed, random).into(), ..sound.clone() }
                }
                Part::End => Section { packed: seed.mutate(random).into(), ..sound.clone() },
                _ => Section { packed: pack(&seed.mutate(random)).unwrap().into(), ..sound.clone() },
            }
            .append_to(&mut bytes);
        }
        if random.u8(..10) == 0 {
            scramble(&mut bytes, random);
        }
        file.rewind()
            .and_then(|()| file.write_all(&bytes))
            .and_then(|()| file.as_file().set_len(bytes.len() as u64))
            .unwrap();
        if weight(seeds[chosen].0.part) == 1 {
            return independencia_server::play::record::verify(file.path()).is_ok();
        }
        let Ok(mut replay) = Replay::open(file.path()) else { return false };
        replay.chunk(end).and_then(|chunk| chunk.replica_at(chunk.last(), &replay.scenario)).is_ok()
    }))
}

fn assemble(like: &[u8], sections: &[&[u8]]) -> Vec<u8> {
    sections.iter().fold(like[..OPENING_BYTES].to_vec(), |mut file, bytes| {
        file.extend(section(bytes));
        file
    })
}

fn scrambled(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    scramble(&mut bytes, random);
    bytes
}
