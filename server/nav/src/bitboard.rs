//! One bit for each tile, packed along rows or along columns.

use independencia_world::{Pos, TILE, UNIT_RADIUS};

/// Enough fractional bits that a slope times any distance on the largest map rounds as the true product does.
const SLOPE_BITS: u32 = 42;
const TILE_SHIFT: u32 = TILE.ilog2();

#[derive(Clone)]
pub(crate) struct Bitboard {
    words_per_line: usize,
    words: Vec<u64>,
}

impl Bitboard {
    pub fn new(line_length: u32, lines: u32) -> Self {
        let words_per_line = line_length.div_ceil(64) as usize;
        Self { words_per_line, words: vec![0; words_per_line * lines as usize] }
    }

    #[inline]
    pub fn set(&mut self, along: i32, line: i32, value: bool) {
        let word = &mut self.words[line as usize * self.words_per_line + along as usize / 64];
        *word = *word & !(1 << (along & 63)) | u64::from(value) << (along & 63);
    }

    /// Whether any bit from `first` to `last` of a line is set.
    #[inline]
    fn any(&self, line: usize, first: usize, last: usize) -> bool {
        let start = line.wrapping_mul(self.words_per_line);
        let mut index = start.wrapping_add(first / 64);
        let last_index = start.wrapping_add(last / 64);
        let mut word = self.words[index] & u64::MAX << (first % 64);
        while index < last_index {
            if word != 0 {
                return true;
            }
            index += 1;
            word = self.words[index];
        }
        word & u64::MAX >> (63 - last % 64) != 0
    }

    /// Whether a unit's square misses every set bit on its way, however points on the way are rounded.
    /// Here x runs along lines and y across them. The square must be inside the board at both ends.
    pub fn sweep_is_clear(&self, a: Pos, b: Pos) -> bool {
        let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
        let radius = i64::from(UNIT_RADIUS.0);
        let (top_x, top_y) = (i64::from(top.x), i64::from(top.y));
        let (run, rise) = (i64::from(bottom.x) - top_x, i64::from(bottom.y) - top_y);
        let lines = (top_y - radius) >> TILE_SHIFT..((top_y + rise + radius) >> TILE_SHIFT) + 1;
        let touches = |line: i64, west: i64, east: i64| {
            let (first, last) = (west.wrapping_sub(radius) >> TILE_SHIFT, east.wrapping_add(radius) >> TILE_SHIFT);
            self.any(line as usize, first as usize, last as usize)
        };
        if rise == 0 {
            return !lines.into_iter().any(|line| touches(line, top_x + run.min(0), top_x + run.max(0)));
        }
        let scaled_run = run.unsigned_abs() << SLOPE_BITS;
        let (low_slope, high_slope) = (scaled_run / rise as u64, scaled_run.div_ceil(rise as u64));
        !lines.into_iter().any(|line| {
            let edge = (line << TILE_SHIFT).wrapping_sub(top_y);
            let enters = edge.wrapping_sub(radius + 1).max(0) as u64;
            let leaves = edge.wrapping_add(i64::from(TILE) + radius).min(rise) as u64;
            let near = (enters.wrapping_mul(high_slope) >> SLOPE_BITS) as i64;
            let far = (leaves.wrapping_mul(low_slope).wrapping_add((1 << SLOPE_BITS) - 1) >> SLOPE_BITS) as i64;
            if run >= 0 {
                touches(line, top_x.wrapping_add(near), top_x.wrapping_add(far))
            } else {
                touches(line, top_x.wrapping_sub(far), top_x.wrapping_sub(near))
            }
        })
    }
}
