//! One bit for each tile, packed along rows or along columns.

use std::hint::select_unpredictable;

use independencia_world::{Pos, TILE, UNIT_RADIUS};

/// Enough fractional bits that a slope times any distance on the largest map rounds as the true product does.
const SLOPE_BITS: u32 = 42;
const RADIUS: i64 = UNIT_RADIUS.0 as i64;
const TILE_SHIFT: u32 = TILE.ilog2();

/// Lines are also kept merged in bands of two to this power, so that a sweep strides over open ground.
const BAND_SHIFT: u32 = 3;
/// One unaligned word holds at least this many bits from any first bit.
const BITS_PER_READ: usize = 56;

#[derive(Clone)]
pub(crate) struct Bitboard {
    lines: Bits,
    bands: Bits,
}

impl Bitboard {
    pub fn new(line_length: u32, lines: u32) -> Self {
        let bands = lines.div_ceil(1 << BAND_SHIFT);
        Self { lines: Bits::new(line_length, bands << BAND_SHIFT), bands: Bits::new(line_length, bands) }
    }

    #[inline]
    pub fn set(&mut self, along: i32, line: i32, value: bool) {
        let (along, line) = (along as usize, line as usize);
        self.lines.set(along, line, value);
        let band = line >> BAND_SHIFT;
        let mut lines = band << BAND_SHIFT..(band + 1) << BAND_SHIFT;
        self.bands.set(along, band, value || lines.any(|line| self.lines.any(line, along, along)));
    }

    /// Whether a unit's square misses every set bit on its way, however points on the way are rounded.
    /// Here x runs along lines and y across them. The square must be inside the board at both ends.
    #[inline]
    pub fn sweep_is_clear(&self, a: Pos, b: Pos) -> bool {
        let sweep = Sweep::new(a, b);
        let first = (sweep.top.wrapping_sub(RADIUS) >> TILE_SHIFT) as usize;
        let last = (sweep.top.wrapping_add(sweep.rise).wrapping_add(RADIUS) >> TILE_SHIFT) as usize;
        for band in first >> BAND_SHIFT..(last >> BAND_SHIFT) + 1 {
            let (west, east) = sweep.extent(band, TILE_SHIFT + BAND_SHIFT);
            if self.bands.any(band, west, east) {
                for line in first.max(band << BAND_SHIFT)..(last + 1).min((band + 1) << BAND_SHIFT) {
                    let (west, east) = sweep.extent(line, TILE_SHIFT);
                    if self.lines.any(line, west, east) {
                        return false;
                    }
                }
            }
        }
        true
    }
}

/// A segment that runs down across the lines. Its arithmetic cannot overflow on the largest map, and is
/// written as wrapping to spare the checks in the router's hottest loop.
struct Sweep {
    top: i64,
    rise: i64,
    west: Flank,
    east: Flank,
}

/// One side of the strip that the square covers.
struct Flank {
    start: i64,
    slope: i64,
    /// All ones if this side reaches furthest at the bottom of a line, and 0 if at the top.
    at_bottom: i64,
}

impl Sweep {
    #[inline]
    fn new(a: Pos, b: Pos) -> Self {
        let (top, bottom) = select_unpredictable(a.y <= b.y, (a, b), (b, a));
        let (run, rise) = (i64::from(bottom.x) - i64::from(top.x), i64::from(bottom.y) - i64::from(top.y));
        let (west, east, low, high) = if rise == 0 {
            (top.x.min(bottom.x), top.x.max(bottom.x), 0, 0)
        } else {
            let (slope, rest) = ((run << SLOPE_BITS) / rise, (run << SLOPE_BITS) % rise);
            (top.x, top.x, slope.wrapping_sub((rest < 0).into()), slope.wrapping_add((rest > 0).into()))
        };
        let west = Flank { start: (i64::from(west) - RADIUS) << SLOPE_BITS, slope: high, at_bottom: run >> 63 };
        let rounded_up = (i64::from(east) + RADIUS) << SLOPE_BITS | ((1 << SLOPE_BITS) - 1);
        Self { top: top.y.into(), rise, west, east: Flank { start: rounded_up, slope: low, at_bottom: !run >> 63 } }
    }

    /// The first and last tile that the square covers within a line or band.
    #[inline]
    fn extent(&self, line: usize, height_shift: u32) -> (usize, usize) {
        let enters = ((line as i64) << height_shift).wrapping_sub(self.top).wrapping_sub(RADIUS + 1);
        let depth = (1 << height_shift) + 2 * RADIUS + 1;
        let tile = |flank: &Flank| {
            let down = enters.wrapping_add(depth & flank.at_bottom).max(0).min(self.rise);
            (flank.start.wrapping_add(down.wrapping_mul(flank.slope)) >> (SLOPE_BITS + TILE_SHIFT)) as usize
        };
        (tile(&self.west), tile(&self.east))
    }
}

#[derive(Clone)]
struct Bits {
    bytes_per_line: usize,
    bytes: Vec<u8>,
}

impl Bits {
    fn new(line_length: u32, lines: u32) -> Self {
        let bytes_per_line = line_length.div_ceil(8) as usize;
        Self { bytes_per_line, bytes: vec![0; bytes_per_line * lines as usize + size_of::<u64>()] }
    }

    #[inline]
    fn set(&mut self, along: usize, line: usize, value: bool) {
        let byte = &mut self.bytes[line * self.bytes_per_line + along / 8];
        *byte = *byte & !(1 << (along % 8)) | u8::from(value) << (along % 8);
    }

    /// Whether any bit from `first` to `last` of a line is set.
    #[inline]
    fn any(&self, line: usize, first: usize, last: usize) -> bool {
        let read = |byte: usize| {
            let word = self.bytes[byte..byte.wrapping_add(8)].first_chunk().copied().unwrap_or_default();
            u64::from_le_bytes(word) >> (first % 8)
        };
        let mut byte = line.wrapping_mul(self.bytes_per_line).wrapping_add(first / 8);
        let mut more = last.wrapping_sub(first);
        while more >= BITS_PER_READ {
            if read(byte) << (64 - BITS_PER_READ) != 0 {
                return true;
            }
            byte = byte.wrapping_add(BITS_PER_READ / 8);
            more -= BITS_PER_READ;
        }
        read(byte) << (63 - more) != 0
    }
}
