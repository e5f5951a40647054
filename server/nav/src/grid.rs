//! The cost of walking on each tile, and straight-line tests against it.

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
        if from.x.abs_diff(to.x) >= from.y.abs_diff(to.y) {
            self.blocked_by_row.sweep_is_clear(from, to)
        } else {
            self.blocked_by_column.sweep_is_clear(Pos::new(from.y, from.x), Pos::new(to.y, to.x))
        }
    }

    /// The sum of length times tile cost along the centre line, or `None` unless the line is clear.
    pub fn line_cost(&self, from: Pos, to: Pos) -> Option<u64> {
        self.is_clear(from, to).then(|| self.clear_line_cost(from, to))
    }

    /// The cost of a line that is known to be clear.
    pub(crate) fn clear_line_cost(&self, from: Pos, to: Pos) -> u64 {
        let (from, to) = (from.min(to), from.max(to));
        let way = to - from;
        // Progress is counted in parts of `whole`, in which every crossing of a tile's edge is an integer.
        let (span_x, span_y) = (i64::from(way.x).max(1), i64::from(way.y).abs().max(1));
        let whole = span_x * span_y;
        let first_crossing = |start: i32, change: i32, other_span: i64| match change.signum() {
            1 => i64::from(TILE - (start & (TILE - 1))) * other_span,
            -1 => i64::from(start & (TILE - 1)) * other_span,
            _ => whole,
        };
        let (mut next_x, mut next_y) = (first_crossing(from.x, way.x, span_y), first_crossing(from.y, way.y, span_x));
        let (mut tile, mut done, mut sum) = (from.tile(), 0, 0);
        while done < whole {
            let next = next_x.min(next_y).min(whole);
            sum += (next - done) * i64::from(self.cost(tile));
            done = next;
            if next_x <= next_y {
                tile.x += 1;
                next_x += i64::from(TILE) * span_y;
            } else {
                tile.y += way.y.signum();
                next_y += i64::from(TILE) * span_x;
            }
        }
        (sum as u128 * way.length().0 as u128 / whole as u128) as u64
    }

    /// Returns whether the tile changed. Tiles outside the grid stay blocked.
    #[inline]
    pub(crate) fn set_cost(&mut self, tile: Tile, cost: Cost) -> bool {
        let Some(index) = self.index(tile) else { return false };
        let old = std::mem::replace(&mut self.costs[index], cost);
        if (old == BLOCKED) != (cost == BLOCKED) {
            self.blocked_by_row.set(tile.x, tile.y, cost == BLOCKED);
            self.blocked_by_column.set(tile.y, tile.x, cost == BLOCKED);
        }
        old != cost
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
