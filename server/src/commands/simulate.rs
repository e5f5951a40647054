//! `simulate`: computer against computer, at full speed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use independencia_protocol::replay::{Participant, Title};
use independencia_server::catalogue::{load_rules, load_scenario};
use independencia_server::play::{Game, Match, Player};
use independencia_server::replays::{now_ms, record_to};
use independencia_sim::Sim;
use independencia_world::{
    Audience, BattleRules, Defeat, Level, Mode, PerSide, SEATS_PER_SIDE, Scenario, Side, TICKS_PER_SECOND, Tick, View,
};
use serde::Serialize;

const MAX_TICKS: Tick = 3600 * TICKS_PER_SECOND;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    table: Table,
    /// Write the match's replay to this file, in place of any that is there
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What is played, and by whom.
#[derive(clap::Args)]
pub struct Table {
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
    /// conquest or battle
    #[arg(long, default_value = "conquest")]
    mode: Mode,
    /// In a battle, the size of each army, counted in rebels [default: that of the rules]
    #[arg(long, value_name = "N", value_parser = army_size_parser())]
    army_size: Option<u32>,
    /// Commanders on each side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=i64::from(SEATS_PER_SIDE)))]
    seats: u8,
}

#[derive(Serialize)]
pub struct Verdict {
    pub winner: Option<Side>,
    cause: Option<Defeat>,
    fallen: Option<PerSide<u32>>,
    pub ticks: Tick,
    hash: String,
}

fn army_size_parser() -> clap::builder::RangedI64ValueParser<u32> {
    let (least, most) = BattleRules::ARMY_SIZES.into_inner();
    clap::value_parser!(u32).range(i64::from(least)..=i64::from(most))
}

pub fn run(Arguments { table, record, json }: &Arguments) -> Result<()> {
    let scenario = table.scenario()?;
    let verdict = match record {
        None => table.play(&scenario, 0)?,
        Some(path) => table.record(&scenario, path)?,
    };
    super::report(&verdict, *json)
}

impl Table {
    pub fn scenario(&self) -> Result<Arc<Scenario>> {
        let Scenario { map, rules, .. } = load_scenario(&self.map, &load_rules(self.rules.as_deref())?)?;
        let is_mission = map.mission.is_some() || matches!(self.mode, Mode::Mission(_));
        ensure!(!is_mission, "{}: a mission is for people to play", self.map.display());
        Ok(Arc::new(Scenario::new(map, rules, self.mode)))
    }

    /// `game` is added to the seed.
    pub fn play(&self, scenario: &Arc<Scenario>, game: u64) -> Result<Verdict> {
        let mut game = self.game(scenario, game)?;
        while game.sim().outcome().is_none() && game.sim().tick() < MAX_TICKS {
            game.step(Vec::new());
            if game.sim().tick().is_multiple_of(30 * TICKS_PER_SECOND) {
                tracing::debug!("{}", standing(&game.sim().view(Audience::Spectators)));
            }
        }
        Ok(Verdict::of(game.sim()))
    }

    fn record(&self, scenario: &Arc<Scenario>, path: &Path) -> Result<Verdict> {
        let mut play = Match::new(self.game(scenario, 0)?, 0);
        let map = self.map.file_name().unwrap_or_default().to_string_lossy();
        let seats = PerSide::from_fn(|side| vec![Participant::Computer(self.level(side)); self.seats.into()]);
        let title = Title::new(&format!("seed {}", self.seed), &map, self.mode, seats, now_ms());
        record_to(path, &mut play, &title, |play| play.game().sim().tick() < MAX_TICKS)?;
        Ok(Verdict::of(play.game().sim()))
    }

    fn game(&self, scenario: &Arc<Scenario>, game: u64) -> Result<Game> {
        let army_size = self.army_size.unwrap_or(scenario.rules.battle.army_size);
        let lineup = PerSide::from_fn(|side| vec![Player::computer(self.level(side)); self.seats.into()]);
        Game::new(Arc::clone(scenario), self.seed.wrapping_add(game), army_size, &lineup)
            .with_context(|| self.map.display().to_string())
    }

    fn level(&self, side: Side) -> Level {
        PerSide { comuneros: self.comuneros, spanish: self.spanish }[side]
    }
}

impl Verdict {
    fn of(sim: &Sim) -> Self {
        let outcome = sim.outcome();
        Self {
            winner: outcome.and_then(|outcome| outcome.winner),
            cause: outcome.map(|outcome| outcome.cause),
            fallen: outcome.map(|outcome| outcome.fallen),
            ticks: sim.tick(),
            hash: format!("{:016x}", sim.hash()),
        }
    }
}

/// One line on how the match stands.
fn standing(view: &View) -> String {
    let side = |side: Side| {
        let units = view.units.iter().filter(|unit| unit.seat.side == side).count();
        let structures = view.structures.iter().filter(|structure| structure.seat.side == side).count();
        let towns = view.towns.iter().filter(|town| town.owner == Some(side)).count();
        let reales: u32 =
            view.accounts.iter().filter(|account| account.seat.side == side).map(|account| account.reales).sum();
        format!(
            "{side}: {towns} towns, {units} units, {structures} structures, {reales} reales, resolve {}",
            view.resolve[side]
        )
    };
    format!("{} s; {}; {}", view.tick / TICKS_PER_SECOND, side(Side::Comuneros), side(Side::Spanish))
}
