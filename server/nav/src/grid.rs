//! The cost of walking on each tile, and straight-line tests against it.

use std::hint::select_unpredictable;

use independencia_world::{Pos, TILE, Tile, UNIT_RADIUS};

use crate::bitboard::Bitboard;

/// The cost of walking a unit of length on a tile, or [`BLOCKED`].
pub type Cost = u8;
pub const BLOCKED: Cost = 0;
/// The cost of grass.
pub const BASE_COST: Cost = 10;
/// The longest side of a grid, in tiles. The integer widths in line tests and searches rely on it.
pub const MAX_SIDE: u32 = 2048;

/// Walking costs. Everything outside the grid is blocked.
#[derive(Clone)]
pub struct Grid {
    width: u32,
    height: u32,
    costs: Vec<Cost>,
    /// How many tiles have each cost.
    census: Box<[u32; 256]>,
    blocked_by_row: Bitboard,
    blocked_by_column: Bitboard,
}

impl Grid {
    /// Asks for each tile's cost, row by row. Sides longer than [`MAX_SIDE`] are cut to it.
    pub fn new(width: u32, height: u32, mut cost_of: impl FnMut(Tile) -> Cost) -> Grid {
        let (width, height) = (width.min(MAX_SIDE), height.min(MAX_SIDE));
        let mut grid = Grid {
            width,
            height,
            costs: vec![BASE_COST; (width * height) as usize],
            census: Box::new(std::array::from_fn(|cost| if cost == BASE_COST.into() { width * height } else { 0 })),
            blocked_by_row: Bitboard::new(width, height),
            blocked_by_column: Bitboard::new(height, width),
        };
        for y in 0..height as i32 {
            for x in 0..width as i32 {
                let tile = Tile::new(x, y);
                grid.set_cost(tile, cost_of(tile));
            }
        }
        grid
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    #[inline]
    pub fn cost(&self, tile: Tile) -> Cost {
        self.index(tile).map_or(BLOCKED, |index| self.costs[index])
    }

    /// Whether a unit's square round `pos` touches no blocked tile.
    #[inline]
    pub fn fits(&self, pos: Pos) -> bool {
        let radius = UNIT_RADIUS.0;
        let first = Pos::new(pos.x.wrapping_sub(radius), pos.y.wrapping_sub(radius)).tile();
        let last = Pos::new(pos.x.wrapping_add(radius), pos.y.wrapping_add(radius)).tile();
        let (Some(north_west), Some(south_east)) = (self.index(first), self.index(last)) else { return false };
        let across = last.x.wrapping_sub(first.x) as usize;
        let is_open = |index: usize| self.costs[index] != BLOCKED;
        is_open(north_west)
            & is_open(north_west.wrapping_add(across))
            & is_open(south_east.wrapping_sub(across))
            & is_open(south_east)
    }

    /// Whether a unit's square can slide along the segment. If so every point on it fits, rounded either way.
    pub fn is_clear(&self, from: Pos, to: Pos) -> bool {
        if !(self.holds_square(from) && self.holds_square(to)) {
            return false;
        }
        // The sweep goes along the longer axis, so that it meets few lines.
        let by_row = (&self.blocked_by_row, from, to);
        let by_column = (&self.blocked_by_column, Pos::new(from.y, from.x), Pos::new(to.y, to.x));
        let (board, a, b) = select_unpredictable(is_shallow(from, to), by_row, by_column);
        board.sweep_is_clear(a, b)
    }

    /// The sum of length times tile cost along the centre line, or `None` unless the line is clear.
    pub fn line_cost(&self, from: Pos, to: Pos) -> Option<u64> {
        self.is_clear(from, to).then(|| self.clear_line_cost(from, to))
    }

    /// The cost of a line that is known to be clear, or to lie beside one.
    #[inline]
    pub(crate) fn clear_line_cost(&self, from: Pos, to: Pos) -> u64 {
        let length = from.distance(to).0 as u64;
        if self.is_plain() || length == 0 {
            return length * u64::from(BASE_COST);
        }
        let by_row = (from, to, [1, self.width as isize]);
        let by_column = (Pos::new(from.y, from.x), Pos::new(to.y, to.x), [self.width as isize, 1]);
        let (a, b, strides) = select_unpredictable(is_shallow(from, to), by_row, by_column);
        self.cost_along_x(a.min(b), a.max(b), strides) * length / u64::from(a.x.abs_diff(b.x))
    }

    /// The sum of tile costs over each step of x, where x rises at least as fast as y changes.
    /// `strides` are the distances in `costs` between neighbours along x and y.
    fn cost_along_x(&self, from: Pos, to: Pos, strides: [isize; 2]) -> u64 {
        const FRACTION_BITS: u32 = 16;
        let (run, rise) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
        let (tile, within) = (i64::from(TILE), i64::from(from.y % TILE));
        let (to_edge, y_stride) = if rise < 0 { (within, -strides[1]) } else { (tile - within, strides[1]) };
        let run_per_rise = (run << FRACTION_BITS).checked_div(rise.abs()).unwrap_or((run + 1) << FRACTION_BITS);
        // The x at which the line next moves into another row, which it does at most once in a column.
        let mut crossing = (i64::from(from.x) << FRACTION_BITS) + to_edge * run_per_rise;
        let (mut index, mut sum) = (from.tile().x as isize * strides[0] + from.tile().y as isize * strides[1], 0_i64);
        let (mut x, mut column_end) = (i64::from(from.x), i64::from(from.tile().x + 1) * tile);
        while x < to.x.into() {
            let end = column_end.min(to.x.into());
            let crosses = crossing >> FRACTION_BITS < end;
            let split = (crossing >> FRACTION_BITS).min(end);
            let before = split.wrapping_sub(x).wrapping_mul(self.costs[index as usize].into());
            index = index.wrapping_add(select_unpredictable(crosses, y_stride, 0));
            crossing = crossing.wrapping_add(select_unpredictable(crosses, run_per_rise.wrapping_mul(tile), 0));
            let after = end.wrapping_sub(split).wrapping_mul(self.costs[index as usize].into());
            sum = sum.wrapping_add(before).wrapping_add(after);
            (index, x, column_end) = (index.wrapping_add(strides[0]), end, column_end.wrapping_add(tile));
        }
        sum as u64
    }

    /// Returns whether the tile changed. Tiles outside the grid stay blocked.
    #[inline]
    pub(crate) fn set_cost(&mut self, tile: Tile, cost: Cost) -> bool {
        let Some(index) = self.index(tile) else { return false };
        let old = std::mem::replace(&mut self.costs[index], cost);
        if old == cost {
            return false;
        }
        self.census[usize::from(old)] -= 1;
        self.census[usize::from(cost)] += 1;
        if (old == BLOCKED) != (cost == BLOCKED) {
            self.blocked_by_row.set(tile.x, tile.y, cost == BLOCKED);
            self.blocked_by_column.set(tile.y, tile.x, cost == BLOCKED);
        }
        true
    }

    /// Whether every open tile is grass.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.census[usize::from(BASE_COST)] + self.census[usize::from(BLOCKED)] == self.costs.len() as u32
    }

    pub(crate) fn commonest_cost(&self) -> Cost {
        (1..=Cost::MAX).max_by_key(|&cost| self.census[usize::from(cost)]).unwrap_or(BASE_COST)
    }

    pub(crate) fn lowest_cost(&self) -> Cost {
        (1..Cost::MAX).find(|&cost| self.census[usize::from(cost)] > 0).unwrap_or(Cost::MAX)
    }

    /// The tile's place in row order, if it is inside the grid.
    #[inline]
    pub(crate) fn index(&self, tile: Tile) -> Option<usize> {
        let (x, y) = (tile.x.cast_unsigned(), tile.y.cast_unsigned());
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    #[inline]
    fn holds_square(&self, pos: Pos) -> bool {
        let within = |side: u32| UNIT_RADIUS.0..side as i32 * TILE - UNIT_RADIUS.0;
        within(self.width).contains(&pos.x) && within(self.height).contains(&pos.y)
    }
}

#[inline]
fn is_shallow(from: Pos, to: Pos) -> bool {
    from.x.abs_diff(to.x) >= from.y.abs_diff(to.y)
}
