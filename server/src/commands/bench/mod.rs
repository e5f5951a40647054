//! `bench`: measures the code that serves players.

mod battle;
mod march;
mod meter;
mod save;
mod scatter;

use anyhow::Result;
use independencia_sim::Sim;
use independencia_world::{Audience, Handle, Kind, Rules, Side};

/// Enough to show that cost grows in step with numbers, and still within a laptop's memory.
const MAX_UNITS: i64 = 400_000;

#[derive(clap::Subcommand)]
pub enum Bench {
    /// Two armies attack through each other on open ground, for 60 game seconds
    Battle(battle::Arguments),
    /// A crowd gets one move order, and is traced until it stops
    March(march::Arguments),
    /// A battle in progress is saved to a file and loaded again
    Save(save::Arguments),
    /// Groups scattered over a map get orders to random places, for 60 game seconds
    Scatter(scatter::Arguments),
}

pub fn run(bench: &Bench) -> Result<()> {
    match bench {
        Bench::Battle(arguments) => battle::run(arguments),
        Bench::March(arguments) => march::run(arguments),
        Bench::Save(arguments) => save::run(arguments),
        Bench::Scatter(arguments) => scatter::run(arguments),
    }
}

fn unit_count(least: i64) -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(least..=MAX_UNITS)
}

/// The handles of a side's own units.
fn army_of(sim: &Sim, side: Side) -> Vec<Handle> {
    let view = sim.view(Audience::Side(side));
    view.units.iter().filter(|unit| unit.seat.side == side).map(|unit| unit.id).collect()
}

/// The melee and the ranged kind of a side.
fn fighters(rules: &Rules, side: Side) -> [Kind; 2] {
    let ids = match side {
        Side::Comuneros => ["machete", "honda"],
        Side::Spanish => ["espada", "rifle"],
    };
    ids.map(|id| rules.kind(id).expect("the built-in rules have these kinds"))
}
