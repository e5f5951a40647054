//! The map as feet meet it.

use independencia_nav::{BASE_COST, BLOCKED, Grid, Router};
use independencia_world::{Distance, PerSide, Pos, Scenario, Side, TILE, Tile, TileSet};

use crate::units::Body;

pub struct Land {
    /// Each side routes round the structures that it knows of. A unit sees whatever it could bump into, so its
    /// side's grid is also the one that it walks on.
    pub routers: PerSide<Router>,
    pub obstructed: TileSet,
}

impl Land {
    pub fn new(scenario: &Scenario) -> Self {
        let obstructed = scenario.map.obstructed(&scenario.rules.land);
        let router = Router::new(grid_round(&obstructed, scenario));
        Self { routers: PerSide::from_fn(|_| router.clone()), obstructed }
    }

    #[inline]
    pub fn grid(&self, side: Side) -> &Grid {
        self.routers[side].grid()
    }

    /// The step, where it stands, of a unit that takes steps of `speed` on grass.
    #[inline]
    pub fn stride(&self, body: &Body, speed: Distance) -> Distance {
        match self.grid(body.seat.side).cost(body.pos.tile()) {
            BASE_COST | BLOCKED => speed,
            cost => Distance((speed.0 * i32::from(BASE_COST) / i32::from(cost)).max(4)),
        }
    }
}

pub fn walking_grid(scenario: &Scenario) -> Grid {
    grid_round(&scenario.map.obstructed(&scenario.rules.land), scenario)
}

fn grid_round(obstructed: &TileSet, Scenario { map, rules, .. }: &Scenario) -> Grid {
    let cost = |tile| if obstructed.contains(tile) { BLOCKED } else { rules.land.cost(map.ground(tile)) };
    Grid::new(map.width(), map.height(), cost)
}

/// Whether a short line crosses no blocked tile and passes between no two. Unlike a clear line, it may graze them.
pub fn is_in_line(grid: &Grid, from: Pos, to: Pos) -> bool {
    let samples = ((to - from).x.abs() + (to - from).y.abs()) / (TILE / 4) + 1;
    let is_open = |x, y| grid.cost(Tile::new(x, y)) != BLOCKED;
    let mut last = from.tile();
    (1..=samples).all(|sample| {
        let tile = (from + (to - from).scaled(sample, samples)).tile();
        let before = std::mem::replace(&mut last, tile);
        tile == before || is_open(tile.x, tile.y) && (is_open(before.x, tile.y) || is_open(tile.x, before.y))
    })
}

/// The open tiles that can be walked to from `start`, spreading in a rough circle.
pub fn flood(grid: &Grid, start: Tile) -> impl Iterator<Item = Tile> {
    use std::cmp::Reverse;
    let mut reached = TileSet::new(grid.width(), grid.height());
    let mut frontier = std::collections::BinaryHeap::from([Reverse((0, start))]);
    reached.insert(start);
    let is_open = |x, y| grid.cost(Tile::new(x, y)) != BLOCKED;
    std::iter::from_fn(move || {
        let Reverse((distance, tile)) = frontier.pop()?;
        for (x, y, step) in
            [(1, 0, 5), (0, 1, 5), (-1, 0, 5), (0, -1, 5), (1, 1, 7), (-1, 1, 7), (-1, -1, 7), (1, -1, 7)]
        {
            let next = Tile::new(tile.x + x, tile.y + y);
            if !reached.contains(next) && is_open(next.x, next.y) && is_open(next.x, tile.y) && is_open(tile.x, next.y)
            {
                reached.insert(next);
                frontier.push(Reverse((distance + step, next)));
            }
        }
        Some(tile)
    })
    .filter(move |tile| is_open(tile.x, tile.y))
}
