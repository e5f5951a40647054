//! Finds routes on a grid that changes.

use independencia_world::{Pos, TILE, Tile, UNIT_RADIUS};

use crate::exact::STEPS;
use crate::{BLOCKED, Cost, ExactSearch, Grid};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The start, each turn, and the end.
    pub points: Vec<Pos>,
    /// False when the route ends at the nearest reachable place instead.
    pub reaches_goal: bool,
    /// The steps that the search took, the same on every machine.
    pub work: u32,
}

#[derive(Clone)]
pub struct Router {
    grid: Grid,
    /// Tiles that can reach each other share a number; blocked tiles have 0.
    components: Vec<u32>,
}

impl Router {
    pub fn new(grid: Grid) -> Router {
        Router { components: components(&grid), grid }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A route to `to`, or to the nearest reachable place. Every leg is clear, provided that `from` fits.
    pub fn route(&mut self, from: Pos, to: Pos) -> Route {
        let end = self.nearest_reachable(from, to);
        let mut search = ExactSearch::new(&self.grid);
        let tiles = self.start(from).and_then(|start| search.route(start.tile(), end.tile()));
        let mut points = vec![from];
        let (mut last, mut spent) = (from, 0);
        for next in tiles.into_iter().flat_map(|(tiles, _)| tiles).map(Tile::centre).chain([end]) {
            let step = self.grid.line_cost(last, next).unwrap_or(0);
            match self.grid.line_cost(points[points.len() - 1], next) {
                Some(direct) if direct <= spent + step + (spent >> 8) => spent = direct,
                _ => {
                    points.push(last);
                    spent = step;
                }
            }
            last = next;
        }
        points.push(end);
        points.dedup();
        Route { points, reaches_goal: end == to && self.grid.fits(to), work: 4 * search.visits().len() as u32 }
    }

    /// Where `route` would end.
    pub fn nearest_reachable(&self, from: Pos, to: Pos) -> Pos {
        let Some(start) = self.start(from) else { return from };
        let component = self.component(start.tile());
        self.nearest(to, |tile| self.component(tile) == component).unwrap_or(start)
    }

    /// Changes some tiles' costs. Tiles outside the grid are ignored.
    pub fn set_costs(&mut self, edits: &[(Tile, Cost)]) {
        for &(tile, cost) in edits {
            self.grid.set_cost(tile, cost);
        }
        self.components = components(&self.grid);
    }

    fn component(&self, tile: Tile) -> u32 {
        self.grid.index(tile).map_or(0, |index| self.components[index])
    }

    fn start(&self, from: Pos) -> Option<Pos> {
        self.nearest(from, |tile| self.grid.cost(tile) != BLOCKED)
    }

    fn nearest(&self, to: Pos, accepts: impl Fn(Tile) -> bool) -> Option<Pos> {
        if self.grid.fits(to) && accepts(to.tile()) {
            return Some(to);
        }
        let inside = |at: i32, tile: i32| at.clamp(tile * TILE + UNIT_RADIUS.0, (tile + 1) * TILE - UNIT_RADIUS.0 - 1);
        let places = tiles(&self.grid).filter(|&tile| accepts(tile));
        let places = places.map(|tile| Pos::new(inside(to.x, tile.x), inside(to.y, tile.y)));
        places.min_by_key(|p| u128::from(p.x.abs_diff(to.x)).pow(2) + u128::from(p.y.abs_diff(to.y)).pow(2))
    }
}

fn tiles(grid: &Grid) -> impl Iterator<Item = Tile> {
    (0..grid.height() as i32).flat_map(|y| (0..grid.width() as i32).map(move |x| Tile::new(x, y)))
}

fn components(grid: &Grid) -> Vec<u32> {
    let mut labels = vec![0; (grid.width() * grid.height()) as usize];
    let mut pending = Vec::new();
    for (seed, label) in tiles(grid).zip(1..) {
        pending.push(seed);
        while let Some(tile) = pending.pop() {
            if let Some(index) = grid.index(tile).filter(|&index| labels[index] == 0 && grid.cost(tile) != BLOCKED) {
                labels[index] = label;
                pending.extend(STEPS[..4].iter().map(|(dx, dy)| Tile::new(tile.x + dx, tile.y + dy)));
            }
        }
    }
    labels
}
