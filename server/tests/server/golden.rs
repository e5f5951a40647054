//! Saves and journals of each format version. Every later release must go on from them.

use std::path::{Path, PathBuf};

use independencia_protocol::{MatchSettings, Request, Role, SaveId};
use independencia_server::journal::{Entry, Journal};
use independencia_server::lobby::{ClientId, STAND_IN_TICKS};
use independencia_server::play::SIMULATION_VERSION;
use independencia_server::saves::Loaded;
use independencia_server::saves::container::{self, decode_next, encode, pack, read_section, unpack};
use independencia_server::saves::file::{self, Opened};
use independencia_world::{Audience, Level, Mode, Side};
use rmpv::Value;

use crate::club::*;
use crate::tree::{assert_keeps, at, restore, tree_of};

/// The mark and the version.
const OPENING_BYTES: usize = 12;

pub fn golden(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/golden").join(name)
}

/// The header and the snapshot of a save or a journal.
pub fn trees_in(name: &str) -> [Value; 2] {
    let bytes = std::fs::read(golden(name)).unwrap();
    let mut rest = &bytes[OPENING_BYTES..];
    let [header, packed] = [(); 2].map(|()| read_section(&mut rest, usize::MAX).unwrap());
    [tree_of(&header), tree_of(&unpack(&packed).unwrap())]
}

#[test]
#[ignore = "it writes the golden saves of a new format version"]
fn write_golden_saves() {
    let password = Some("la grita".parse().unwrap());
    let mut conquest = open(MatchSettings { password, ..MatchSettings::duel("golden", "barichara") }).unwrap();
    for (id, role) in [(1, COMUNERO), (2, SPANIARD)] {
        conquest.room.admit(key(id));
        conquest.join(id, role).unwrap();
    }
    Side::ALL.into_iter().for_each(|side| conquest.ask(1, Request::AddComputer(side, Level::Hard)).unwrap());
    (1..=2).for_each(|id| conquest.ask(id, Request::SetReady(true)).unwrap());
    conquest.room.leave(ClientId(2));
    let mode = Mode::Mission(Level::Normal);
    let mut mission = open(MatchSettings { mode, ..MatchSettings::duel("golden", "la-columna") }).unwrap();
    mission.join(1, SPANIARD).unwrap();
    mission.ask(1, Request::SetReady(true)).unwrap();
    for (name, mut club, ticks) in [("conquest", conquest, 7 * STAND_IN_TICKS + 30), ("mission", mission, 300)] {
        club.room.take_replay_pieces(|| 0);
        club.run(ticks);
        let (draft, path) = (club.save(1, name).unwrap(), golden(&format!("{name}-{}.save", container::VERSION)));
        assert!(!path.exists(), "a golden file is never replaced");
        std::fs::write(path, file::assemble(&draft.header, &pack(&draft.snapshot).unwrap())).unwrap();
    }
}

#[test]
fn every_field_of_every_golden_save_is_kept() {
    let of_version = |version| ["conquest", "mission"].map(|name| format!("{name}-{version}.save"));
    for name in (1..=container::VERSION).flat_map(of_version) {
        let mut save = Opened::open(&golden(&name)).unwrap();
        let (mut play, [header, snapshot]) = (save.read_match().unwrap(), trees_in(&name));
        assert_keeps(&tree_of(&encode(&save.header)), &header, &name);
        assert_keeps(&tree_of(&encode(&play)), &snapshot, &name);
        (0..40).for_each(|_| drop(play.tick(&[])));
        assert_eq!(play.game().sim().tick(), save.header.summary.tick + 40);
    }
}

#[test]
fn every_field_of_the_golden_journal_is_kept() {
    let journal = Journal::open(&golden("duel-1.journal")).unwrap();
    assert_keeps(&tree_of(&encode(&journal.preface)), &trees_in("duel-1.journal")[0], "preface");
    let mut rest = &journal.entries[..];
    while !rest.is_empty() {
        let written = tree_of(rest);
        assert_keeps(&tree_of(&encode(&decode_next::<Entry>(&mut rest).unwrap())), &written, "entry");
    }
}

#[test]
fn a_snapshot_goes_on_without_frames_that_have_another_layout() {
    let [_, mut snapshot] = trees_in("conquest-1.save");
    let hash = restore(&snapshot).unwrap().game().sim().hash();
    *at(&mut snapshot, "frames_version") = 0.into();
    *at(&mut snapshot, "delay.held.0") = b"of another layout"[..].into();
    let mut play = restore(&snapshot).unwrap();
    assert_eq!((play.game().sim().hash(), play.replay_file_name()), (hash, None));
    let saved_at = play.game().sim().tick();
    for _ in 0..DELAY_TICKS {
        assert!(play.replica(Audience::Spectators).is_none());
        play.tick(&[]);
    }
    play.tick(&[]);
    assert_eq!(play.replica(Audience::Spectators).unwrap().view().tick, saved_at + 1);
}

#[test]
fn a_save_of_version_1_loads_and_plays_on() {
    let mut save = Opened::open(&golden("duel-1.save")).unwrap();
    let mut play = save.read_match().unwrap();
    assert_eq!((&*save.header.summary.name, save.header.summary.tick), ("golden", 203));
    (0..100).for_each(|_| drop(play.tick(&[])));
    assert_eq!(play.replica(Audience::Spectators).unwrap().view().tick, 283);
    assert_eq!(load(Loaded { id: SaveId(0), header: save.header, play }).room.summary().map, "barichara");
}

#[test]
fn a_journal_of_version_1_is_resumed() {
    let journal = Journal::open(&golden("duel-1.journal")).unwrap();
    let rerun = journal.rerun().unwrap();
    if journal.preface.simulation == SIMULATION_VERSION {
        let sim = rerun.play.game().sim();
        let found = (sim.tick(), rerun.orders, sim.hash(), &rerun.shortfall);
        assert_eq!(found, (258, 13, 0xe3a1_2eb5_a404_11d4, &None), "if play has changed, raise SIMULATION_VERSION");
    }
    let mut club = resume(rerun);
    club.join(1, Role::Spectator).unwrap();
    club.run(300);
    assert!(club.view(1).unwrap().tick > 50 && club.room.holders().len() == 2);
}
