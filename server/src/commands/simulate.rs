//! `simulate`: computer against computer, at full speed.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use independencia_server::catalogue::{load_rules, load_scenario};
use independencia_server::play::Game;
use independencia_world::{BattleRules, Defeat, Level, PerSide, Side, TICKS_PER_SECOND, Tick};
use serde::Serialize;

const MAX_TICKS: Tick = 3600 * TICKS_PER_SECOND;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in map's name or a file
    #[arg(long, default_value = independencia_assets::DEFAULT_MAP)]
    map: PathBuf,
    /// A file to use in place of the built-in rules
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// easy, normal or hard
    #[arg(long, value_name = "LEVEL", default_value = "normal")]
    comuneros: Level,
    /// easy, normal or hard
    #[arg(long, value_name = "LEVEL", default_value = "normal")]
    spanish: Level,
    /// The size of each army, counted in rebels [default: that of the rules]
    #[arg(long, value_name = "N", value_parser = army_size_parser())]
    army_size: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    winner: Option<Side>,
    cause: Option<Defeat>,
    fallen: Option<PerSide<u32>>,
    ticks: Tick,
    hash: String,
}

fn army_size_parser() -> clap::builder::RangedI64ValueParser<u32> {
    let (least, most) = BattleRules::ARMY_SIZES.into_inner();
    clap::value_parser!(u32).range(i64::from(least)..=i64::from(most))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let scenario = Arc::new(load_scenario(&arguments.map, &load_rules(arguments.rules.as_deref())?)?);
    let army_size = arguments.army_size.unwrap_or(scenario.rules.battle.army_size);
    let lineup = PerSide { comuneros: vec![Some(arguments.comuneros)], spanish: vec![Some(arguments.spanish)] };
    let mut game = Game::battle(scenario, arguments.seed, army_size, &lineup)
        .with_context(|| arguments.map.display().to_string())?;
    while game.sim().outcome().is_none() && game.sim().tick() < MAX_TICKS {
        game.step(Vec::new());
    }
    let (sim, outcome) = (game.sim(), game.sim().outcome());
    let report = Report {
        winner: outcome.and_then(|outcome| outcome.winner),
        cause: outcome.map(|outcome| outcome.cause),
        fallen: outcome.map(|outcome| outcome.fallen),
        ticks: sim.tick(),
        hash: format!("{:016x}", sim.hash()),
    };
    super::report(&report, arguments.json)
}
