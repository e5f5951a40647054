//! `trial seek`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use independencia_link::Playback;
use independencia_protocol::replay::Title;
use independencia_server::play::{Game, Match, Player, opening_placements};
use independencia_server::replays::{now_ms, record_to};
use independencia_world::{
    Activity, Audience, Destination, Map, Mode, Order, PerSide, Rules, Scenario, Side, TICKS_PER_SECOND, Task, Tick,
    Tile,
};
use serde_json::{Value, json};

use crate::figures::spread;

const MAP_SIDE: u32 = 192;
/// Each side's army goes in this many groups, and each second one of them is sent somewhere else.
const GROUPS: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// In both armies together, at least
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(100..=4000))]
    units: u32,
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=240))]
    minutes: u32,
    #[arg(long, default_value_t = 100)]
    seeks: u32,
    /// Keep the replay here. If the file is there already, it is the one that is timed
    #[arg(long)]
    file: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Value> {
    let folder = tempfile::tempdir()?;
    let path = arguments.file.clone().unwrap_or(folder.path().join("battle.replay"));
    if !path.exists() {
        record(arguments, &path)?;
    }
    let mut open = Playback::open(&path)?;
    let (range, mut random) = (open.range().context("it has no views")?, fastrand::Rng::with_seed(1));
    let (mut openings, mut seeks, mut units, mut active) = (Vec::new(), Vec::new(), usize::MAX, Vec::new());
    for _ in 0..arguments.seeks {
        let tick = random.u32(range.clone());
        let show = |playback: &mut Playback| {
            playback.seek(tick);
            playback.advance(0.0).views.pop().filter(|view| view.tick == tick)
        };
        let began = Instant::now();
        let view = show(&mut Playback::open(&path)?).context("a seek gave no view")?;
        openings.push(began.elapsed().as_secs_f64() * 1000.0);
        let began = Instant::now();
        let again = show(&mut open);
        seeks.push(began.elapsed().as_secs_f64() * 1000.0);
        ensure!(again.is_none_or(|again| again == view), "two seeks to tick {tick} differ");
        let busy = view.units.iter().filter(|unit| matches!(unit.activity, Activity::Walking | Activity::Attacking));
        units = units.min(view.units.len());
        active.push(100.0 * busy.count() as f64 / view.units.len() as f64);
    }
    Ok(json!({
        "ticks": range.end(),
        "least_units": units,
        "active_percent": spread(active),
        "file_bytes": path.metadata()?.len(),
        "open_and_seek_ms": spread(openings),
        "seek_ms": spread(seeks),
        "passed": true,
    }))
}

fn record(Arguments { units, minutes, .. }: &Arguments, path: &Path) -> Result<()> {
    let scenario = Arc::new(Scenario::new(Map::flat("plain", MAP_SIDE, MAP_SIDE), harmless_rules()?, Mode::Battle));
    let lineup = PerSide::from_fn(|_| vec![Player::default()]);
    // A size counts rebels, and the Crown has fewer soldiers for it.
    let size = (units / 2 * (units + 10)).div_ceil(opening_placements(&scenario, units / 2, &lineup)?.len() as u32);
    let mut play = Match::new(Game::new(scenario, 1, size, &lineup)?, 0);
    let title = Title::new("trial", "plain", Mode::Battle, PerSide::default(), now_ms());
    let mut random = fastrand::Rng::with_seed(1);
    record_to(path, &mut play, &title, |play| {
        let tick: Tick = play.game().sim().tick();
        for side in Side::ALL.into_iter().filter(|_| tick.is_multiple_of(TICKS_PER_SECOND)) {
            let view = play.game().sim().view(Audience::Side(side));
            let own = view.units.iter().filter(|unit| unit.seat.side == side).map(|unit| unit.id);
            let group = own.skip((tick / TICKS_PER_SECOND) as usize % GROUPS).step_by(GROUPS).collect();
            let mut along = || random.i32(8..MAP_SIDE as i32 - 8);
            let to = Destination::Point(Tile::new(along(), along()).centre());
            let task = if random.bool() { Task::AttackMove(to) } else { Task::Move(to) };
            play.submit(side.seat(0), tick + 1, Order::now(group, task));
        }
        tick < minutes * 60 * TICKS_PER_SECOND
    })
}

/// The built-in rules with people too tough to die, so that the battle is as large at its end as at its start.
fn harmless_rules() -> Result<Rules> {
    let harden = |line: &str| match line.split_once(" = ") {
        Some((key @ ("hp" | "armour"), _)) => format!("{key} = 30000\n"),
        Some((key @ "least_damage_percent", _)) => format!("{key} = 1\n"),
        _ => format!("{line}\n"),
    };
    Ok(Rules::from_toml(&independencia_assets::RULES.lines().map(harden).collect::<String>())?)
}
