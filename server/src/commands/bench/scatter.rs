//! `bench scatter`: many groups with different goals on real terrain, and players who click without rest.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use independencia_nav::Router;
use independencia_server::catalogue::{load_map, load_rules};
use independencia_sim::{Placement, Sim, walking_grid};
use independencia_world::{Angle, Destination, Mode, Order, PerSide, Scenario, Side, TICKS_PER_SECOND, Task, Tick};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{army_of, fighters, meter, unit_count};

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in map's name, a map file or a Moving AI map
    #[arg(long)]
    map: PathBuf,
    /// On both sides together
    #[arg(long, value_name = "N", value_parser = unit_count(2))]
    units: u32,
    /// The size of each group
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = unit_count(1))]
    group: u32,
    /// After the first order to every group, each side gives this many a second, to its groups in turn
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(Tick).range(0..=1000))]
    orders_per_second: Tick,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let scenario = Scenario::new(load_map(&arguments.map)?, load_rules(None)?, Mode::Battle);
    let grid = walking_grid(&scenario);
    let mut open: Vec<_> = scenario.map.tiles().map(|tile| tile.centre()).filter(|&pos| grid.fits(pos)).collect();
    let router = Router::new(grid);
    let mainland = open.get(open.len() / 2).copied().unwrap_or_default();
    open.retain(|&pos| router.are_connected(mainland, pos));
    ensure!(open.len() >= arguments.units as usize, "{}: it has no room for so many units", arguments.map.display());
    let mut rolls = (0_u64..).map(|count| xxh3_64_with_seed(&count.to_le_bytes(), arguments.seed) as usize);
    let mut anywhere = || open[rolls.next().unwrap_or_default() % open.len()];
    let mut placements = Vec::new();
    for side in Side::ALL {
        let mut at = anywhere();
        for index in 0..arguments.units / 2 {
            at = if index % arguments.group == 0 { anywhere() } else { at };
            let kind = fighters(&scenario.rules, side)[index as usize % 2];
            placements.push(Placement { kind, seat: side.seat(0), at, facing: Angle(0) });
        }
    }
    let sim = Sim::new(Arc::new(scenario), arguments.seed, &placements)?;
    let armies = PerSide::from_fn(|side| army_of(&sim, side));
    let mut groups = PerSide::from_fn(|side| armies[side].chunks(arguments.group as usize).cycle());
    let given_by = |tick: Tick| tick * arguments.orders_per_second / TICKS_PER_SECOND;
    let orders_at = |tick| {
        let count = if tick == 0 {
            (arguments.units / 2).div_ceil(arguments.group)
        } else {
            given_by(tick) - given_by(tick - 1)
        };
        let mut orders = Vec::new();
        for side in Side::ALL {
            for group in groups[side].by_ref().take(count as usize) {
                orders
                    .push((side.seat(0), Order::now(group.to_vec(), Task::AttackMove(Destination::Point(anywhere())))));
            }
        }
        orders
    };
    crate::commands::report(&meter::measure(sim, orders_at), arguments.json)
}
