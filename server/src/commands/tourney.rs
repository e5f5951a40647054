//! `tourney`: many seeded games of computer against computer, for judging balance.

use std::num::NonZero;

use anyhow::Result;
use independencia_world::{PerSide, Side, TICKS_PER_SECOND};
use serde::Serialize;

use super::simulate::{Table, Verdict};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    table: Table,
    /// Their seeds count up from --seed
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    games: usize,
    wins: PerSide<usize>,
    /// Drawn, or still going after a game hour.
    undecided: usize,
    /// The shortest, the median and the longest.
    minutes: [f64; 3],
}

pub fn run(Arguments { table, games, json }: &Arguments) -> Result<()> {
    let (scenario, threads) = (table.scenario()?, std::thread::available_parallelism().map_or(1, NonZero::get));
    let play_share = |first: usize| -> Result<Vec<Verdict>> {
        (0..u64::from(*games)).skip(first).step_by(threads).map(|game| table.play(&scenario, game)).collect()
    };
    let shares = std::thread::scope(|scope| {
        let players: Vec<_> = (0..threads).map(|first| scope.spawn(move || play_share(first))).collect();
        players
            .into_iter()
            .map(|player| player.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect::<Result<Vec<_>>>()
    })?;
    let mut verdicts: Vec<_> = shares.into_iter().flatten().collect();
    verdicts.sort_by_key(|verdict| verdict.ticks);
    let won_by = |winner: Option<Side>| verdicts.iter().filter(|verdict| verdict.winner == winner).count();
    let minutes = |index: usize| (f64::from(verdicts[index].ticks) / f64::from(6 * TICKS_PER_SECOND)).round() / 10.0;
    let report = Report {
        games: verdicts.len(),
        wins: PerSide::from_fn(|side| won_by(Some(side))),
        undecided: won_by(None),
        minutes: [0, verdicts.len() / 2, verdicts.len() - 1].map(minutes),
    };
    super::report(&report, *json)
}
