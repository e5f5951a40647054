//! The tiles of one sector, and cheapest walks among them.

use independencia_world::Tile;
use wide::i16x8;

use crate::{BLOCKED, Cost};

/// Tiles from one sector border to the next. Larger sectors are slower to repair, smaller ones to search.
pub const SPAN: i32 = 16;
/// Neighbouring sectors share the line of tiles between them, so a sector is one tile wider than its span.
pub(crate) const SIDE: usize = SPAN as usize + 1;
/// Blocked cells pad each row, the top and the bottom, so that every tile has eight neighbours.
const STRIDE: usize = SIDE + 1;
const FIRST: usize = STRIDE + 1;
const END: usize = FIRST + SIDE * STRIDE - 1;
pub(crate) const CELLS: usize = (END + FIRST).next_multiple_of(LANES);

/// A step costs one of these times the sum of its two tiles' costs. 7 / 5 is within 1 % of the root of 2.
pub(crate) const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
/// How far back the west, north-east, north and north-west neighbours lie.
const BACK: [usize; 4] = [1, STRIDE - 1, STRIDE, STRIDE + 1];
pub(crate) const UNREACHED: i16 = i16::MAX;
const LANES: usize = 8;

/// A tile's place in a patch.
pub(crate) type Cell = usize;
/// The cost of walking from each cell to one target.
pub(crate) type Field = [i16; CELLS];

pub(crate) const fn cell(x: usize, y: usize) -> Cell {
    FIRST + y * STRIDE + x
}

/// The tile of a cell, in the sector whose north-west tile is `origin`.
#[inline]
pub(crate) fn tile_of(cell: Cell, origin: Tile) -> Tile {
    Tile::new(origin.x + ((cell - FIRST) % STRIDE) as i32, origin.y + ((cell - FIRST) / STRIDE) as i32)
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Patch([Cost; CELLS]);

impl Patch {
    pub fn new(origin: Tile, cost_of: impl Fn(Tile) -> Cost) -> Self {
        let mut costs = [BLOCKED; CELLS];
        for y in 0..SIDE {
            for (cost, x) in costs[cell(0, y)..cell(SIDE, y)].iter_mut().zip(origin.x..) {
                *cost = cost_of(Tile::new(x, origin.y + y as i32));
            }
        }
        Self(costs)
    }

    #[inline]
    pub fn cost(&self, cell: Cell) -> Cost {
        self.0[cell]
    }

    pub fn has_no_obstacle(&self) -> bool {
        self.0.iter().filter(|&&cost| cost != BLOCKED).count() == SIDE * SIDE
    }

    /// Numbers the groups of cells that connect inside the patch, from 1, and counts them. Blocked cells get 0.
    pub fn regions(&self) -> ([u8; CELLS], u8) {
        let (mut regions, mut count) = ([0; CELLS], 0);
        let mut pending = Vec::with_capacity(SIDE * SIDE);
        for seed in FIRST..END {
            if self.0[seed] == BLOCKED || regions[seed] != 0 {
                continue;
            }
            count += 1;
            regions[seed] = count;
            pending.push(seed);
            while let Some(cell) = pending.pop() {
                for next in [cell - STRIDE, cell + STRIDE, cell - 1, cell + 1] {
                    if regions[next] == 0 && self.0[next] != BLOCKED {
                        regions[next] = count;
                        pending.push(next);
                    }
                }
            }
        }
        (regions, count)
    }

    /// One field for each target, and the number of bits by which their costs are shifted down to fit.
    pub fn fields(&self, targets: &[Cell]) -> (Vec<Field>, u32) {
        let mut shift = 0;
        loop {
            match self.fields_at(targets, shift) {
                Some(fields) => return (fields, shift),
                None => shift += 2,
            }
        }
    }

    /// Follows a field down from `cell`, and reports each turn on the way to its target.
    pub fn descend(&self, field: &Field, shift: u32, mut cell: Cell, mut turn: impl FnMut(Cell)) {
        let mut heading = None;
        while field[cell] > 0 {
            let follow = |way: usize| {
                let back = BACK[way % 4];
                let next = if way < 4 { cell - back } else { cell + back };
                let leads_down = field[next] < field[cell]
                    && field[cell] - field[next] == self.step_back(cell.max(next), way % 4, shift);
                leads_down.then_some((way, next))
            };
            let Some((way, next)) = heading.and_then(follow).or_else(|| (0..8).find_map(follow)) else { return };
            if heading.is_some_and(|old| old != way) {
                turn(cell);
            }
            (heading, cell) = (Some(way), next);
        }
    }

    /// The cost of the step between a cell and its neighbour `BACK[way]` before it.
    #[inline(always)]
    fn step_back(&self, cell: Cell, way: usize, shift: u32) -> i16 {
        let other = cell.wrapping_sub(BACK[way]);
        let is_diagonal = way % 2 == 1;
        let (here, there) = (self.0[cell], self.0[other]);
        let mut lowest = here.min(there);
        if is_diagonal {
            lowest = lowest.min(self.0[cell.wrapping_sub(STRIDE)]).min(self.0[other.wrapping_add(STRIDE)]);
        }
        let cost = (u16::from(here) + u16::from(there)) * if is_diagonal { DIAGONAL } else { STRAIGHT } as u16;
        if lowest == BLOCKED { UNREACHED } else { ((cost >> (shift % u16::BITS)) as i16).max(1) }
    }

    fn steps<const WAY: usize>(&self, shift: u32) -> [i16; CELLS] {
        let mut steps = [UNREACHED; CELLS];
        for (index, step) in steps[FIRST..END].iter_mut().enumerate() {
            *step = self.step_back(FIRST + index, WAY, shift);
        }
        steps
    }

    /// `None` when some cost may not fit.
    fn fields_at(&self, targets: &[Cell], shift: u32) -> Option<Vec<Field>> {
        let mut fields = vec![[UNREACHED; CELLS]; targets.len()];
        let steps = [self.steps::<0>(shift), self.steps::<1>(shift), self.steps::<2>(shift), self.steps::<3>(shift)];
        let highest_safe = UNREACHED - ((2 * DIAGONAL * u32::from(Cost::MAX)) >> shift) as i16 - 1;
        for (targets, fields) in targets.chunks(LANES).zip(fields.chunks_mut(LANES)) {
            let mut lanes = [i16x8::splat(UNREACHED); CELLS];
            for (lane, &target) in targets.iter().enumerate() {
                lanes[target].as_mut_array()[lane] = 0;
            }
            sweep::<true>(&mut lanes, &steps);
            while sweep::<false>(&mut lanes, &steps) && sweep::<true>(&mut lanes, &steps) {}
            // Adding one wraps unreached cells round to the lowest value.
            let highest = lanes.iter().fold(i16x8::splat(0), |most, &costs| most.max(costs + i16x8::splat(1)));
            if highest.reduce_max() > highest_safe {
                return None;
            }
            for (block, &cells) in lanes.as_chunks::<LANES>().0.iter().enumerate() {
                for (field, costs) in fields.iter_mut().zip(i16x8::transpose(cells)) {
                    field.as_chunks_mut().0[block] = costs.to_array();
                }
            }
        }
        Some(fields)
    }
}

/// Relaxes every cell from the four neighbours already passed, for eight targets at once.
/// Returns whether anything changed.
fn sweep<const FORWARD: bool>(lanes: &mut [i16x8; CELLS], steps: &[[i16; CELLS]; 4]) -> bool {
    let mut changes = i16x8::splat(0);
    let mut previous = i16x8::splat(UNREACHED);
    for count in 0..END - FIRST {
        let cell = if FORWARD { FIRST + count } else { END - 1 - count };
        let neighbour = |way: usize| if FORWARD { cell - BACK[way] } else { cell + BACK[way] };
        let step = |way: usize| i16x8::splat(steps[way][if FORWARD { cell } else { neighbour(way) }]);
        let by = |way: usize| lanes[neighbour(way)].saturating_add(step(way));
        previous = lanes[cell].min(by(1)).min(by(2).min(by(3))).min(previous.saturating_add(step(0)));
        changes |= previous ^ lanes[cell];
        lanes[cell] = previous;
    }
    changes != i16x8::splat(0)
}
