//! `rerun`: runs a journal again, from its snapshot.

use std::path::PathBuf;

use anyhow::{Context, Result};
use independencia_server::journal::Journal;
use independencia_world::Tick;
use serde::Serialize;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file from `journals` or `incidents` in the data folder. It is only read
    #[arg(value_name = "FILE")]
    journal: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    r#match: &'a str,
    tick: Tick,
    hash: String,
    ticks_run: Tick,
    orders: u32,
    hashes_checked: u32,
    stopped_early: Option<&'a str>,
}

pub fn run(Arguments { journal, json }: &Arguments) -> Result<()> {
    let rerun = Journal::open(journal).and_then(|journal| journal.rerun());
    let rerun = rerun.with_context(|| journal.display().to_string())?;
    let sim = rerun.play.game().sim();
    let report = Report {
        r#match: &rerun.roll.summary.name,
        tick: sim.tick(),
        hash: format!("{:016x}", sim.hash()),
        ticks_run: rerun.ticks,
        orders: rerun.orders,
        hashes_checked: rerun.hashes_checked,
        stopped_early: rerun.shortfall.as_deref(),
    };
    super::report(&report, *json)
}
