//! The tiny match that the valid inputs come from.

use std::sync::Arc;

use anyhow::{Context, Result};
use independencia_protocol::{ClientMessage, MatchSettings, PlayerSecret, Request, Role};
use independencia_server::catalogue::{Catalogue, Offer};
use independencia_server::lobby::{ClientId, Guest, Room};
use independencia_server::saves::PlayerKey;
use independencia_world::*;

pub const RULES: &str = include_str!("rules.toml");
pub const MAP: &str = include_str!("map.toml");
pub const MISSION: &str = concat!(include_str!("map.toml"), include_str!("mission.toml"));
pub const REBEL: ClientId = ClientId(1);
pub const SOLDIER: ClientId = ClientId(2);
const DELAY_TICKS: Tick = 2;

pub fn offer(map: &str) -> Result<Arc<Offer>> {
    let (folder, mut catalogue) = (tempfile::tempdir()?, Catalogue::default());
    let path = folder.path().join("vado.map.toml");
    std::fs::write(&path, map)?;
    let name = catalogue.add(&path, &Rules::from_toml(RULES)?)?;
    catalogue.find(&name).context("it has just been added")
}

/// A Conquest between two people, or a mission for one. It starts on its next tick if they are ready.
pub fn room(offer: &Arc<Offer>, is_ready: bool) -> Result<Room> {
    let is_mission = offer.scenario.map.mission.is_some();
    let mode = if is_mission { Mode::Mission(Level::Easy) } else { Mode::Conquest };
    let mut room =
        Room::new(&MatchSettings { mode, ..MatchSettings::duel("m", "vado") }, Arc::clone(offer), 1, DELAY_TICKS)?;
    for (id, side) in [REBEL, SOLDIER].into_iter().zip(Side::ALL).take(if is_mission { 1 } else { 2 }) {
        let key = PlayerKey::of(PlayerSecret([id.0 as u8; 32]));
        room.join(Guest { id, name: side.to_string(), key }, Role::Player(Some(side)))?;
        room.hear(id, ClientMessage::Request(Request::SetReady(is_ready)));
    }
    Ok(room)
}

/// The sides march on each other, and the Crown builds.
pub fn engage(room: &mut Room) {
    room.tick();
    let to = |x| Task::AttackMove(Destination::Point(Tile::new(x, 5).centre()));
    let build = Task::Build { kind: StructureKind(0), corner: Tile::new(50, 5) };
    for (client, number, order) in [
        (REBEL, 1, Order::now(everyone(), to(50))),
        (SOLDIER, 1, Order::now(everyone(), to(4))),
        (SOLDIER, 2, Order::now(everyone(), build)),
    ] {
        room.hear(client, ClientMessage::Order { number, order });
    }
}

/// One of every kind.
pub fn orders() -> Vec<Order> {
    let (place, structure) = (Tile::new(9, 3).centre(), Handle(3));
    let tasks = [
        Task::Move(Destination::Line(place, Tile::new(9, 6).centre())),
        Task::AttackMove(Destination::Point(place)),
        Task::Patrol(place),
        Task::Attack(Handle(4)),
        Task::Guard(Handle(1)),
        Task::Build { kind: StructureKind(0), corner: Tile::new(53, 5) },
        Task::Repair(structure),
        Task::Arm { kind: Kind(1), at: Some(structure) },
        Task::Hold,
    ];
    let others = [
        Order::UseAbility { units: everyone() },
        Order::Produce { structure, product: Product::Unit(Kind(0)) },
        Order::Produce { structure, product: Product::Research(ResearchId(0)) },
        Order::Cancel { structure, index: 0 },
        Order::Rally { structure, to: Some(place) },
        Order::Demolish { structure },
        Order::SetTax { town: 0, tax: Tax::High },
        Order::SetVolunteers(Volunteers::Gather(place)),
        Order::SetVolunteers(Volunteers::Arm(vec![Kind(1)])),
    ];
    tasks.into_iter().map(|task| Order::now(everyone(), task)).chain(others).collect()
}

fn everyone() -> Vec<Handle> {
    (1..4).map(Handle).collect()
}
