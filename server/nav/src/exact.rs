//! Plain A* between tile centres: the oracle for the router, and its search over short distances.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use independencia_world::{TILE, Tile};

use crate::trace::{Recorder, Search, Witness};
use crate::{BLOCKED, Cost, Grid};

/// The length of a diagonal step, rounded as `Grid::line_cost` rounds it.
const DIAGONAL: i32 = (2 * TILE * TILE).isqrt();
/// The four straight steps, then the diagonal ones, each lying between two straight steps that follow each other.
const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// How far the last search got with a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Visit {
    #[default]
    Unseen,
    Open,
    Closed,
}

/// A* over eight neighbours. A step costs its length times the mean cost of its two tiles, and a
/// diagonal step needs both tiles beside it open.
pub struct ExactSearch<'a> {
    grid: &'a Grid,
    search: TileSearch,
}

impl<'a> ExactSearch<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, search: TileSearch::new(grid.width(), grid.height()) }
    }

    /// Every tile of a cheapest route, both ends included, and its cost as `Grid::line_cost` counts it.
    pub fn route(&mut self, from: Tile, to: Tile) -> Option<(Vec<Tile>, u64)> {
        self.run(from, to, &mut ())
    }

    /// The same, and the search that found it.
    pub fn trace(&mut self, from: Tile, to: Tile) -> (Option<(Vec<Tile>, u64)>, Search) {
        let mut recorder = Recorder::default();
        (self.run(from, to, &mut recorder), recorder.search)
    }

    fn run(&mut self, from: Tile, to: Tile, witness: &mut impl Witness) -> Option<(Vec<Tile>, u64)> {
        self.search.run(self.grid, Tile::new(0, 0), from, Goal::unbounded(to, self.grid.lowest_cost()), witness)
    }
}

#[derive(Clone, Copy, Default)]
struct Mark {
    cost: u64,
    arrived_by: u8,
    visit: Visit,
}

#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub tile: Tile,
    /// What the rest of the way is taken to cost. Above the grid's lowest cost, a cheaper route may be missed.
    pub ground: Cost,
    /// Routes that cost this much or more are not wanted.
    pub cost_limit: u64,
    /// The search gives up once it has seen this many tiles.
    pub tile_limit: u32,
}

impl Goal {
    pub fn unbounded(tile: Tile, ground: Cost) -> Self {
        Self { tile, ground, cost_limit: u64::MAX, tile_limit: u32::MAX }
    }
}

/// A search confined to a window of the grid.
#[derive(Clone)]
pub(crate) struct TileSearch {
    width: u32,
    height: u32,
    corner: Tile,
    marks: Vec<Mark>,
    seen: Vec<u32>,
    /// Keyed by estimated total, then by distance left, then by slot.
    open: BinaryHeap<Reverse<u128>>,
}

impl TileSearch {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, corner: Tile::default(), marks: Vec::new(), seen: Vec::new(), open: BinaryHeap::new() }
    }

    pub fn tiles_seen(&self) -> u32 {
        self.seen.len() as u32
    }

    /// The cheapest route inside the window whose north-west tile is `corner`.
    pub fn run(
        &mut self,
        grid: &Grid,
        corner: Tile,
        from: Tile,
        goal: Goal,
        witness: &mut impl Witness,
    ) -> Option<(Vec<Tile>, u64)> {
        self.marks.resize((self.width * self.height) as usize, Mark::default());
        for slot in self.seen.drain(..) {
            self.marks[slot as usize] = Mark::default();
        }
        self.open.clear();
        self.corner = corner;
        let to = goal.tile;
        if grid.cost(from) == BLOCKED || grid.cost(to) == BLOCKED {
            return None;
        }
        self.offer(from, Mark { cost: 0, arrived_by: 0, visit: Visit::Open }, goal);
        witness.tell(|recorder| self.note_opened(recorder));
        while let Some(Reverse(key)) = self.open.pop()
            && self.tiles_seen() < goal.tile_limit
        {
            let mark = &mut self.marks[key as u32 as usize];
            if std::mem::replace(&mut mark.visit, Visit::Closed) == Visit::Closed {
                continue;
            }
            let (so_far, tile) = (mark.cost, self.tile(key as u32));
            witness.tell(|recorder| self.note_closed(recorder, key as u32, from, goal));
            if tile == to {
                return Some((self.tiles_between(from, to), so_far));
            }
            let here = u64::from(grid.cost(tile));
            let neighbours = STEPS.map(|(dx, dy)| Tile::new(tile.x + dx, tile.y + dy));
            let costs = neighbours.map(|next| grid.cost(next));
            for step in 0..STEPS.len() {
                let is_diagonal = step >= 4;
                if costs[step] == BLOCKED || is_diagonal && costs[step % 4].min(costs[(step + 1) % 4]) == BLOCKED {
                    continue;
                }
                let length = if is_diagonal { DIAGONAL } else { TILE } as u64;
                let cost = so_far + length * (here + u64::from(costs[step])) / 2;
                let mark = Mark { cost, arrived_by: step as u8, visit: Visit::Open };
                self.offer(neighbours[step], mark, goal);
            }
            witness.tell(|recorder| self.note_opened(recorder));
        }
        None
    }

    fn note_opened(&self, recorder: &mut Recorder) {
        for &slot in &self.seen[recorder.search.opened.len()..] {
            recorder.open(slot as usize, self.tile(slot));
        }
    }

    fn note_closed(&self, recorder: &mut Recorder, slot: u32, from: Tile, goal: Goal) {
        let tile = self.tile(slot);
        let before = self.tile_before(tile, from).and_then(|before| self.slot(before)).map(|slot| slot as usize);
        let estimate = octile_length(tile, goal.tile) * u64::from(goal.ground);
        recorder.close(slot as usize, tile, before, self.marks[slot as usize].cost, estimate);
    }

    #[inline(always)]
    fn offer(&mut self, tile: Tile, mark: Mark, goal: Goal) {
        let Some(slot) = self.slot(tile) else { return };
        let old = &mut self.marks[slot as usize];
        if old.visit == Visit::Closed || old.visit == Visit::Open && old.cost <= mark.cost {
            return;
        }
        let left = octile_length(tile, goal.tile);
        let total = mark.cost + left * u64::from(goal.ground);
        if total < goal.cost_limit {
            if std::mem::replace(old, mark).visit == Visit::Unseen {
                self.seen.push(slot);
            }
            self.open.push(Reverse(u128::from(total) << 64 | u128::from(left << 32 | u64::from(slot))));
        }
    }

    fn tiles_between(&self, from: Tile, to: Tile) -> Vec<Tile> {
        let mut tiles: Vec<Tile> = std::iter::successors(Some(to), |&tile| self.tile_before(tile, from)).collect();
        tiles.reverse();
        tiles
    }

    #[inline]
    fn tile_before(&self, tile: Tile, from: Tile) -> Option<Tile> {
        let (dx, dy) = STEPS[usize::from(self.marks[self.slot(tile)? as usize].arrived_by)];
        (tile != from).then(|| Tile::new(tile.x - dx, tile.y - dy))
    }

    #[inline]
    fn slot(&self, tile: Tile) -> Option<u32> {
        let (x, y) = ((tile.x - self.corner.x).cast_unsigned(), (tile.y - self.corner.y).cast_unsigned());
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    #[inline]
    fn tile(&self, slot: u32) -> Tile {
        Tile::new(self.corner.x + (slot % self.width) as i32, self.corner.y + (slot / self.width) as i32)
    }
}

/// The length of the shortest walk between two tiles on open ground.
#[inline]
fn octile_length(a: Tile, b: Tile) -> u64 {
    let (dx, dy) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    dx.min(dy) * DIAGONAL as u64 + dx.abs_diff(dy) * TILE as u64
}
