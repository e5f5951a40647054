//! Plain A* between tile centres: slow and optimal, the oracle for the router.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use independencia_world::{TILE, Tile};

use crate::{BLOCKED, Grid};

/// The length of a diagonal step, rounded as `Grid::line_cost` rounds it.
pub(crate) const DIAGONAL: i32 = (2 * TILE * TILE).isqrt();
/// The four straight steps, then the four diagonal ones.
pub(crate) const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// How far the last search got with a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visit {
    #[default]
    Unseen,
    Open,
    Closed,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    cost: u64,
    arrived_by: u8,
    visit: Visit,
}

/// A* over eight neighbours. A step costs its length times the mean cost of its two tiles, and a
/// diagonal step needs both tiles beside it open.
pub struct ExactSearch<'a> {
    grid: &'a Grid,
    lowest_cost: u64,
    marks: Vec<Mark>,
    seen: Vec<Tile>,
}

impl<'a> ExactSearch<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let tiles = (0..grid.height() as i32).flat_map(|y| (0..grid.width() as i32).map(move |x| Tile::new(x, y)));
        let lowest_cost = tiles.map(|tile| grid.cost(tile)).filter(|&cost| cost != BLOCKED).min().unwrap_or(1);
        let marks = vec![Mark::default(); (grid.width() * grid.height()) as usize];
        Self { grid, lowest_cost: lowest_cost.into(), marks, seen: Vec::new() }
    }

    /// Every tile of a cheapest route, both ends included, and its cost as `Grid::line_cost` counts it.
    pub fn route(&mut self, from: Tile, to: Tile) -> Option<(Vec<Tile>, u64)> {
        while let Some(tile) = self.seen.pop() {
            *self.mark_mut(tile) = Mark::default();
        }
        let grid = self.grid;
        if grid.cost(from) == BLOCKED || grid.cost(to) == BLOCKED {
            return None;
        }
        self.mark_mut(from).visit = Visit::Open;
        self.seen.push(from);
        // Among equal estimates the tile nearest the goal goes first.
        let mut open = BinaryHeap::from([Reverse((0, 0, from))]);
        while let Some(Reverse((_, _, tile))) = open.pop() {
            let mark = self.mark_mut(tile);
            if std::mem::replace(&mut mark.visit, Visit::Closed) == Visit::Closed {
                continue;
            }
            let so_far = mark.cost;
            if tile == to {
                return Some((self.tiles_between(from, to), so_far));
            }
            for (step, (dx, dy)) in STEPS.into_iter().enumerate() {
                let next = Tile::new(tile.x + dx, tile.y + dy);
                if [next, Tile::new(next.x, tile.y), Tile::new(tile.x, next.y)].iter().any(|&t| grid.cost(t) == BLOCKED)
                {
                    continue;
                }
                let length = if step < 4 { TILE } else { DIAGONAL } as u64;
                let cost = so_far + length * (u64::from(grid.cost(tile)) + u64::from(grid.cost(next))) / 2;
                let mark = self.mark_mut(next);
                let is_new = mark.visit == Visit::Unseen;
                if is_new || cost < mark.cost {
                    *mark = Mark { cost, arrived_by: step as u8, visit: Visit::Open };
                    self.seen.extend(is_new.then_some(next));
                    let left = octile_length(next, to) * self.lowest_cost;
                    open.push(Reverse((cost + left, left, next)));
                }
            }
        }
        None
    }

    /// The open and closed tiles of the last search, in the order in which it found them.
    pub fn visits(&self) -> impl ExactSizeIterator<Item = (Tile, Visit)> {
        self.seen.iter().map(|&tile| (tile, self.marks[self.slot(tile)].visit))
    }

    fn tiles_between(&self, from: Tile, to: Tile) -> Vec<Tile> {
        let before = |&tile: &Tile| {
            let (dx, dy) = STEPS[usize::from(self.marks[self.slot(tile)].arrived_by)];
            (tile != from).then(|| Tile::new(tile.x - dx, tile.y - dy))
        };
        let mut tiles: Vec<Tile> = std::iter::successors(Some(to), before).collect();
        tiles.reverse();
        tiles
    }

    fn mark_mut(&mut self, tile: Tile) -> &mut Mark {
        let slot = self.slot(tile);
        &mut self.marks[slot]
    }

    fn slot(&self, tile: Tile) -> usize {
        tile.y as usize * self.grid.width() as usize + tile.x as usize
    }
}

fn octile_length(a: Tile, b: Tile) -> u64 {
    let (dx, dy) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    dx.min(dy) * DIAGONAL as u64 + dx.abs_diff(dy) * TILE as u64
}
