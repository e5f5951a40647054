//! What comes over the network, and the text of maps and rules.

use anyhow::{Context, Result};
use bytes::Bytes;
use independencia_protocol::codec::{Frame, Replica};
use independencia_protocol::echo::Echo;
use independencia_protocol::framing::{self, decode, encode};
use independencia_protocol::replay::{Errand, Glance, Reply};
use independencia_protocol::*;
use independencia_server::lobby::{Mail, Room};
use independencia_server::saves::container;
use independencia_world::*;

use super::mutation::{Encoding, Seed};
use super::table::{self, REBEL, SOLDIER};
use super::{Target, pick};

/// A room hears this many messages, and then its snapshot must still be one that loads.
const MESSAGES_PER_ROOM: u32 = 400;

pub fn messages() -> Result<Target> {
    let offer = table::offer(table::MAP)?;
    let mut room = table::room(&offer, true)?;
    let requests = [
        Request::Create { settings: MatchSettings::duel("m", "vado"), role: Role::Spectator },
        Request::join("m", Role::Player(None)),
        Request::SetRole(Role::Player(Some(Side::Spanish))),
        Request::SetMix { ranged_percent: 40 },
        Request::AddComputer(Side::Spanish, Level::Hard),
        Request::ClearSeat(Side::Spanish.seat(1)),
        Request::Chat { scope: ChatScope::Team, text: "¿Qué, pingüino?".into() },
        Request::Save { name: "Muñoz".into() },
        Request::SetPace(Pace::NORMAL),
        Request::Ping(Tile::new(3, 3).centre()),
    ];
    let orders = table::orders().into_iter().map(|order| ClientMessage::Order { number: 1, order });
    let others =
        [ClientMessage::Seen(9), ClientMessage::Glance(decode::<Glance>(&[9, 9, 9, 1, 1, 2, 1, 2, 1, 3, 1, 0])?)];
    let mut frames: Vec<_> =
        orders.chain(requests.map(ClientMessage::Request)).chain(others).map(|one| encode(&one)).collect();
    room.tick();
    frames.extend(room.take_mail().into_iter().filter_map(|(_, mail)| match mail {
        Mail::Message(message) => Some(encode(&message)),
        _ => None,
    }));
    frames.extend([
        encode(&ServerMessage::Matches(vec![room.summary()])),
        encode(&Greeting::ours()),
        encode(&Hello::Player { name: "Muñoz".into(), secret: PlayerSecret([1; 32]), password: None }),
        encode(&Errand::Views { room: "m".into(), tick: 9 }),
        encode(&Reply::Bytes(Bytes::from_static(b"part"))),
        encode(&Echo { stream: 1, first: 2, frames: vec![Bytes::from_static(b"frame")] }),
    ]);
    let (seeds, mut heard) = (frames.iter().map(|frame| Seed::new(Encoding::Postcard, frame)).collect::<Vec<_>>(), 0);
    Ok(Box::new(move |random| {
        let frame = pick(&seeds, random).mutate(random);
        let name =
            decode(&frame).ok().map(|hello| if let Hello::Player { name, .. } = hello { name } else { String::new() });
        let is_other = decode::<ServerMessage>(&frame).is_ok()
            | decode::<Greeting>(&frame).is_ok()
            | decode::<ServerStatus>(&frame).is_ok()
            | decode::<Opening>(&frame).is_ok()
            | decode::<Errand>(&frame).is_ok()
            | decode::<Reply>(&frame).is_ok()
            | decode::<Echo>(&frame).is_ok()
            | name.is_some_and(|name| clean_player_name(&name).is_ok());
        let Ok(mut message) = decode(&frame) else { return is_other };
        heard += 1;
        if heard % MESSAGES_PER_ROOM == 0 {
            let used = std::mem::replace(&mut room, table::room(&offer, random.u8(..4) > 0).unwrap());
            assert!(
                used.play()
                    .is_none_or(|play| container::restore(&container::pack(&container::encode(play)).unwrap()).is_ok())
            );
        }
        // Numbers must rise, or no order would reach the simulation.
        if let ClientMessage::Order { number, .. } = &mut message {
            *number = heard;
        }
        hear(&mut room, message, random.bool());
        true
    }))
}

fn hear(room: &mut Room, message: ClientMessage, is_from_rebel: bool) {
    room.hear(if is_from_rebel { REBEL } else { SOLDIER }, message);
    room.tick();
    drop((room.take_mail(), room.take_entries(), room.take_drafts()));
}

/// Whole views, and deltas with the replica that each was made for.
pub fn views() -> Result<Target> {
    let (mut seeds, mut scenario) = (Vec::new(), None);
    for map in [table::MISSION, table::MAP] {
        let mut room = table::room(&table::offer(map)?, true)?;
        table::engage(&mut room);
        let mut play = container::restore(&container::pack(&room.snapshot().context("it has begun")?.bytes)?)?;
        scenario = Some(play.game().sim().scenario().clone());
        for _ in 0..350 {
            let before = Audience::ALL.map(|audience| play.replica(audience).cloned());
            let dispatches = play.tick(&[]);
            for (audience, replica) in
                Audience::ALL.into_iter().zip(before).filter_map(|(one, replica)| Some((one, replica?)))
            {
                let whole = replica.view().tick.is_multiple_of(3).then(|| replica.whole_frame());
                let frames = dispatches.frame(audience).into_iter().chain(&dispatches.notes).chain(&whole);
                seeds.extend(frames.map(|frame| (replica.clone(), Seed::new(Encoding::Postcard, frame))));
            }
        }
    }
    let scenario = scenario.context("there are maps")?;
    Ok(Box::new(move |random| {
        let (replica, seed) = pick(&seeds, random);
        match decode(&seed.mutate(random)) {
            Ok(Frame::Whole(view)) => {
                Replica::new(*view, &scenario).and_then(|mut new| new.apply(&Default::default())).is_ok()
            }
            Ok(Frame::Delta(delta)) => {
                let mut replica = replica.clone();
                replica.apply(&delta).and_then(|()| replica.apply(&delta)).is_ok()
            }
            other => other.is_ok(),
        }
    }))
}

pub fn maps() -> Result<Target> {
    let mut hilly = Map::flat("Loma", 8, 8).to_toml();
    hilly.insert_str(0, &format!("heights_cm = '''\n{}'''\n", "0 10 20 30 200 30 20 10 -150\n".repeat(9)));
    let (seeds, rules) = (
        [table::MAP, table::MISSION, &hilly].map(|text| Seed::new(Encoding::Text, text)),
        Rules::from_toml(table::RULES)?,
    );
    let packed = framing::pack_scenario(&table::offer(table::MAP)?.scenario);
    let sent = Seed::new(Encoding::Text, zstd::decode_all(&*packed)?);
    Ok(Box::new(move |random| {
        if random.u8(..50) == 0 {
            return framing::unpack_scenario(&container::pack(&sent.mutate(random)).unwrap()).is_ok();
        }
        let map = Map::from_toml(&String::from_utf8_lossy(&pick(&seeds, random).mutate(random)));
        map.map(|map| map.obstructed(&rules.land)).is_ok()
    }))
}

pub fn rules() -> Result<Target> {
    let seed = Seed::new(Encoding::Text, table::RULES);
    Ok(Box::new(move |random| Rules::from_toml(&String::from_utf8_lossy(&seed.mutate(random))).is_ok()))
}
