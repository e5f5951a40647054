//! The enemies that one side can see, sorted into cells for finding the nearest.

use independencia_world::{Distance, MAX_SIGHT_TILES, Map, Pos, StructureView, TILE, Tile, TileSet};

use crate::sight::Roster;
use crate::units::{Slot, Units};

const CELL: i32 = 4 * TILE;
/// No unit sees or shoots farther than this many cells.
const REACH_CELLS: i32 = (MAX_SIGHT_TILES * TILE + CELL - 1) / CELL;

pub struct Targets {
    columns: i32,
    rows: i32,
    /// The part of `sorted` that lies in each cell.
    cells: Vec<(u32, u32)>,
    used_cells: Vec<usize>,
    unsorted: Vec<(Pos, Slot)>,
    sorted: Vec<(Pos, Slot)>,
    /// The cells from which an enemy may be in sight.
    threatened: TileSet,
}

impl Targets {
    pub fn new(map: &Map) -> Self {
        let count = |tiles: u32, size: i32| (tiles * TILE as u32).div_ceil(size as u32);
        let (columns, rows) = (count(map.width(), CELL), count(map.height(), CELL));
        Self {
            columns: columns as i32,
            rows: rows as i32,
            cells: vec![(0, 0); (columns * rows) as usize],
            used_cells: Vec::new(),
            unsorted: Vec::new(),
            sorted: Vec::new(),
            threatened: TileSet::new(columns, rows),
        }
    }

    pub fn rebuild<'a>(&mut self, roster: &Roster, units: &Units, structures: impl Iterator<Item = &'a StructureView>) {
        for cell in self.used_cells.drain(..) {
            self.cells[cell] = (0, 0);
        }
        self.unsorted.clear();
        self.unsorted.extend(roster.enemies().iter().map(|&slot| (units.bodies[slot].pos, slot)));
        self.threatened.clear();
        let columns = self.columns;
        let cell_of = |pos: Pos| (pos.y / CELL * columns + pos.x / CELL) as usize;
        for &(pos, _) in &self.unsorted {
            let (_, count) = &mut self.cells[cell_of(pos)];
            if *count == 0 {
                self.used_cells.push(cell_of(pos));
                threaten(&mut self.threatened, pos);
            }
            *count += 1;
        }
        structures.for_each(|structure| threaten(&mut self.threatened, structure.corner.centre()));
        let mut start = 0;
        for &cell in &self.used_cells {
            let count = self.cells[cell].1;
            self.cells[cell] = (start, start);
            start += count;
        }
        self.sorted.clone_from(&self.unsorted);
        for &entry in &self.unsorted {
            let (_, end) = &mut self.cells[cell_of(entry.0)];
            self.sorted[*end as usize] = entry;
            *end += 1;
        }
    }

    #[inline]
    pub fn are_any_near(&self, pos: Pos) -> bool {
        self.threatened.contains(cell_at(pos))
    }

    /// The nearest within `reach` that `suits`, by where they stood when the tick began.
    pub fn nearest(&self, from: Pos, reach: Distance, mut suits: impl FnMut(Pos) -> bool) -> Option<Slot> {
        let (mut best, mut best_squared) = (None, reach.squared() + 1);
        let (column, row) = (from.x / CELL, from.y / CELL);
        let gap = |cell: i32, value: i32| i64::from((cell * CELL - value).max(value - (cell + 1) * CELL).max(0));
        let rings = reach.0 / CELL + 1;
        // The middle row and column come first, so that a near enemy soon rules out the far cells.
        let outwards = |middle: i32, count: i32| {
            (0..=2 * rings).map(move |n| middle + (n + 1) / 2 * (n % 2 * 2 - 1)).filter(move |n| (0..count).contains(n))
        };
        for y in outwards(row, self.rows) {
            let gap_y = gap(y, from.y).pow(2);
            if gap_y >= best_squared {
                continue;
            }
            for x in outwards(column, self.columns) {
                let (start, end) = self.cells[(y * self.columns + x) as usize];
                if start == end || gap_y + gap(x, from.x).pow(2) >= best_squared {
                    continue;
                }
                for &(pos, slot) in &self.sorted[start as usize..end as usize] {
                    let squared = (pos - from).length_squared();
                    if squared < best_squared && suits(pos) {
                        (best, best_squared) = (Some(slot), squared);
                    }
                }
            }
        }
        best
    }
}

#[inline]
fn cell_at(pos: Pos) -> Tile {
    Tile::new(pos.x / CELL, pos.y / CELL)
}

fn threaten(threatened: &mut TileSet, pos: Pos) {
    let Tile { x, y } = cell_at(pos);
    for y in y - REACH_CELLS..=y + REACH_CELLS {
        threatened.insert_rows(Tile::new(x - REACH_CELLS, y), &[(1 << (2 * REACH_CELLS + 1)) - 1]);
    }
}
