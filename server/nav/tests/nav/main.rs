//! Tests of the crate through its public interface.

mod lines;
mod movingai;
mod properties;
mod routes;
mod traces;

use independencia_nav::{BASE_COST, BLOCKED, Cost, Grid, Route};
use independencia_world::{Pos, TILE, Tile, UNIT_RADIUS};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Random maps are up to this wide and high: several sectors, and further than the tile-by-tile check reaches.
const SIDE: i32 = 100;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1781), failure_persistence: None, ..ProptestConfig::default() }
}

fn any_cost() -> impl Strategy<Value = Cost> {
    prop_oneof![5 => Just(BLOCKED), 2 => Just(BASE_COST), 2 => 8..=30_u8, 1 => any::<Cost>()]
}

/// A wall, a block or a single tile, all at one cost.
fn any_edit() -> impl Strategy<Value = Vec<(Tile, Cost)>> {
    let size = prop_oneof![(1..70, 1..3), (1..3, 1..70), (1..12, 1..12)];
    (-4..SIDE, -4..SIDE, size, any_cost()).prop_map(|(x, y, (width, height), cost)| {
        (0..width * height).map(|i| (Tile::new(x + i % width, y + i / width), cost)).collect()
    })
}

/// Walls and blocks over ground with more or fewer scattered rocks.
#[derive(Clone, Debug)]
struct Terrain {
    width: u32,
    height: u32,
    rocks_percent: u32,
    features: Vec<Vec<(Tile, Cost)>>,
}

impl Terrain {
    fn grid(&self) -> Grid {
        let features: std::collections::BTreeMap<Tile, Cost> = self.features.iter().flatten().copied().collect();
        let mut rng = fastrand::Rng::with_seed(u64::from(self.width << 16 | self.height));
        Grid::new(self.width, self.height, |tile| {
            let ground = if rng.u32(..100) < self.rocks_percent { BLOCKED } else { BASE_COST };
            features.get(&tile).copied().unwrap_or(ground)
        })
    }
}

fn any_terrain() -> impl Strategy<Value = Terrain> {
    let side = || prop_oneof![1 => 0..40_u32, 1 => Just(64), 1 => Just(65), 4 => 70..SIDE as u32];
    (side(), side(), prop_oneof![Just(0), 0..45_u32], prop::collection::vec(any_edit(), 0..25))
        .prop_map(|(width, height, rocks_percent, features)| Terrain { width, height, rocks_percent, features })
}

/// Often at a tile's centre, or where a unit just touches or just misses the next tile.
fn any_pos() -> impl Strategy<Value = Pos> {
    let radius = UNIT_RADIUS.0;
    let within = || prop_oneof![Just(TILE / 2), 0..TILE, radius - 1..=radius, TILE - radius - 1..=TILE - radius];
    (-1..SIDE, -1..SIDE, within(), within()).prop_map(|(x, y, dx, dy)| Pos::new(x * TILE + dx, y * TILE + dy))
}

fn tiles(grid: &Grid) -> impl Iterator<Item = Tile> + use<> {
    let (width, height) = (grid.width() as i32, grid.height() as i32);
    (0..width * height).map(move |i| Tile::new(i % width, i / width))
}

/// `None` unless every leg is clear.
fn route_cost(grid: &Grid, route: &Route) -> Option<u64> {
    route.points.windows(2).map(|leg| grid.line_cost(leg[0], leg[1])).sum()
}
