//! `bench save`.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use independencia_protocol::{ClientMessage, Occupant, PlayerSecret, Request, Role, SaveSummary};
use independencia_server::catalogue::load_rules;
use independencia_server::config::Config;
use independencia_server::lobby::{ClientId, Guest, Room};
use independencia_server::play::{Game, Match, Player, opening_placements};
use independencia_server::saves::{Access, Draft, Header, Lineage, Occasion, PlayerKey};
use independencia_world::{
    Audience, BattleRules, Destination, MAX_MAP_SIDE, Map, Mode, Order, PerSide, Scenario, Side, TICKS_PER_SECOND,
    Task, Tick,
};
use serde::Serialize;

use super::{army_of, unit_count};

/// The battle is in progress once this part of the units has fallen.
const FALLEN_PERCENT: usize = 2;
/// Longer than the armies take to meet on the largest map.
const MAX_TICKS: Tick = 600 * TICKS_PER_SECOND;
/// Room for the armies to start out of each other's sight, however small they are.
const LEAST_MAP_SIDE: u32 = 96;

#[derive(clap::Args)]
pub struct Arguments {
    /// In both armies together, roughly
    #[arg(long, value_name = "N", value_parser = unit_count(100))]
    units: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    units: usize,
    tick: Tick,
    file_bytes: u64,
    snapshot_ms: f64,
    write_ms: f64,
    load_ms: f64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (config, data) = (Config::default(), tempfile::tempdir()?);
    let (play, army_size) = battle_in_progress(arguments.units, config.spectator_delay_seconds * TICKS_PER_SECOND)?;
    let guests = PerSide::from_fn(|side| Guest {
        id: ClientId(side as u64),
        name: side.to_string(),
        key: PlayerKey::of(PlayerSecret([side as u8; 32])),
    });
    let (key, tick) = (guests.comuneros.key, play.game().sim().tick());
    let seats = PerSide::from_fn(|side| vec![Occupant::Person { name: side.to_string(), ready: true }]);
    let (name, map) = ("bench".into(), "plain".into());
    let summary = SaveSummary { name, is_autosave: false, map, mode: Mode::Battle, tick, saved_at_ms: 0, seats };
    let holders = Side::ALL.map(|side| (side.seat(0), guests[side].key)).into();
    let header = Header {
        summary,
        occasion: Occasion::AskedBy(key),
        lineage: Lineage(0),
        holders,
        army_size,
        guard: Default::default(),
    };

    let (draft, snapshot_ms) = timed(|| Ok(Draft::new(header, &play, None)))?;
    let (_, write_ms) = timed(|| Ok(config.saves(data.path(), Access::Dedicated).write(draft, 0)?))?;
    let store = config.saves(data.path(), Access::Dedicated);
    let (room, load_ms) = timed(|| {
        let (id, _) = store.list(key).saves.pop().context("the save is not listed")?;
        let mut room = Room::load("bench", store.load(id, key)?)?;
        for guest in Side::ALL.map(|side| &guests[side]) {
            room.join(guest.clone(), Role::Player(None))?;
            room.hear(guest.id, ClientMessage::Request(Request::SetReady(true)));
        }
        room.tick();
        Ok(room)
    })?;
    let hash = |play: &Match| play.game().sim().hash();
    ensure!(room.play().map(hash) == Some(hash(&play)), "the loaded match differs from the saved one");
    let file_bytes = store.folder().read_dir()?.next().context("the save has gone")??.metadata()?.len();
    let report = Report { units: living(&play), tick, file_bytes, snapshot_ms, write_ms, load_ms };
    crate::commands::report(&report, arguments.json)
}

/// Two people's armies attack each other on open ground. Also returns the nearest size that a lobby offers.
fn battle_in_progress(units: u32, delay_ticks: Tick) -> Result<(Match, u32)> {
    let side_tiles = (LEAST_MAP_SIDE + 2 * units.isqrt()).min(MAX_MAP_SIDE);
    let scenario = Arc::new(Scenario::new(Map::flat("plain", side_tiles, side_tiles), load_rules(None)?, Mode::Battle));
    let lineup = PerSide::from_fn(|_| vec![Player::default()]);
    // A size counts rebels, and the Crown has fewer soldiers for it.
    let (trial_size, wanted) = (u64::from(units / 2), u64::from(units) * 100 / (100 - FALLEN_PERCENT as u64));
    let trial_units = opening_placements(&scenario, trial_size as u32, &lineup)?.len() as u64;
    let army_size = (trial_size * wanted).div_ceil(trial_units) as u32;
    let mut play = Match::new(Game::new(Arc::clone(&scenario), 1, army_size, &lineup)?, delay_ticks);
    for side in Side::ALL {
        let task = Task::AttackMove(Destination::Point(scenario.map.starts[side.enemy()].at));
        play.submit(side.seat(0), 1, Order::now(army_of(play.game().sim(), side), task));
    }
    let at_first = living(&play);
    while living(&play) * 100 > at_first * (100 - FALLEN_PERCENT) {
        play.tick(&[]);
        ensure!(!play.is_over() && play.game().sim().tick() < MAX_TICKS, "the armies did not come to fight");
    }
    Ok((play, army_size.clamp(*BattleRules::ARMY_SIZES.start(), *BattleRules::ARMY_SIZES.end())))
}

fn living(play: &Match) -> usize {
    let own =
        |side| Some(play.replica(Audience::Side(side))?.view().units.iter().filter(move |unit| unit.seat.side == side));
    Side::ALL.into_iter().filter_map(own).flatten().count()
}

/// In milliseconds of the wall clock, since the disk takes part.
fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let began = Instant::now();
    Ok((work()?, began.elapsed().as_micros() as f64 / 1000.0))
}
