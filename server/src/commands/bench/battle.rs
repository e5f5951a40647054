//! `bench battle`.

use std::sync::Arc;

use anyhow::{Result, ensure};
use independencia_server::catalogue::load_rules;
use independencia_sim::{Placement, Sim};
use independencia_world::{
    Angle, Destination, MAX_MAP_SIDE, Map, Mode, Offset, Order, Pos, Scenario, Side, TILE, Task, Tile,
};

use super::{army_of, fighters, meter, unit_count};

const GAP_TILES: u32 = 50;
/// Farther than anyone walks in the minute.
const ADVANCE_TILES: u32 = 150;
/// Room to go round the flanks.
const MARGIN_TILES: u32 = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// In both armies together
    #[arg(long, value_name = "N", value_parser = unit_count(2))]
    units: u32,
    /// The depth of each army [default: half its width]
    #[arg(long, value_name = "R", value_parser = unit_count(1))]
    ranks: Option<u32>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Give no orders, to measure armies that stand idle
    #[arg(long)]
    idle: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let per_side = arguments.units / 2;
    let files = arguments.ranks.map_or_else(|| (2 * per_side - 1).isqrt() + 1, |ranks| per_side.div_ceil(ranks));
    let ranks = per_side.div_ceil(files);
    let width = 2 * ((GAP_TILES / 2 + ranks).max(ADVANCE_TILES - GAP_TILES / 2) + MARGIN_TILES);
    let height = files + 2 * MARGIN_TILES;
    ensure!(width.max(height) <= MAX_MAP_SIDE, "--ranks: armies of {files} by {ranks} do not fit on the largest map");
    let scenario = Scenario::new(Map::flat("plain", width, height), load_rules(None)?, Mode::Battle);
    let forward = |side| if side == Side::Comuneros { 1 } else { -1 };
    let armies = Side::ALL.map(|side| {
        let place = |index: u32| Placement {
            kind: fighters(&scenario.rules, side)[usize::from(index >= per_side.div_ceil(2))],
            seat: side.seat(0),
            at: Tile::new(
                width as i32 / 2 - forward(side) * (GAP_TILES / 2 + index / files) as i32,
                (MARGIN_TILES + index % files) as i32,
            )
            .centre(),
            facing: Angle(if side == Side::Comuneros { 0 } else { 128 }),
        };
        (0..per_side).map(place).collect::<Vec<_>>()
    });
    let sim = Sim::new(Arc::new(scenario), arguments.seed, &armies.concat())?;
    let advance = |(side, army): (Side, &Vec<Placement>)| {
        let to =
            Pos::mean(army.iter().map(|unit| unit.at))? + Offset::new(forward(side) * ADVANCE_TILES as i32 * TILE, 0);
        Some((side.seat(0), Order::now(army_of(&sim, side), Task::AttackMove(Destination::Point(to)))))
    };
    let mut orders: Vec<_> =
        Side::ALL.into_iter().zip(&armies).filter(|_| !arguments.idle).filter_map(advance).collect();
    crate::commands::report(&meter::measure(sim, |_| std::mem::take(&mut orders)), arguments.json)
}
