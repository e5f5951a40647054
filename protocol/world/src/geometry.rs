//! Integer geometry. x grows to the east and y to the south.

use std::ops::{Add, AddAssign, Neg, Sub};

use serde::{Deserialize, Serialize};

/// The side of a tile (2 m), in the steps that positions, offsets and distances count in.
pub const TILE: i32 = 1 << TILE_SHIFT;
const TILE_SHIFT: u32 = 10;

/// Half of a unit's width of 0.7 tiles, rounded up.
pub const UNIT_RADIUS: Distance = Distance(359);

/// A square of the map. Tile (3, 4) has its centre at (3.5, 4.5).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

/// A place on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

/// The way from one place to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offset {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Distance(pub i32);

/// A direction in 256ths of a turn: 0 is east and 64 is south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Angle(pub u8);

impl Tile {
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub const fn centre(self) -> Pos {
        Pos::new(self.x * TILE + TILE / 2, self.y * TILE + TILE / 2)
    }
}

impl Pos {
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub const fn tile(self) -> Tile {
        Tile::new(self.x >> TILE_SHIFT, self.y >> TILE_SHIFT)
    }

    #[inline]
    pub fn distance(self, other: Pos) -> Distance {
        (other - self).length()
    }

    #[inline]
    pub fn is_within(self, reach: Distance, other: Pos) -> bool {
        (other - self).length_squared() <= reach.squared()
    }

    /// The mean of some places, or `None` of none.
    pub fn mean(places: impl IntoIterator<Item = Pos>) -> Option<Pos> {
        let sums = places.into_iter().fold((0, 0, 0), |(x, y, n), p| (x + i64::from(p.x), y + i64::from(p.y), n + 1));
        let (x, y, count) = sums;
        (count > 0).then(|| Pos::new((x / count) as i32, (y / count) as i32))
    }

    /// From tiles as people write them. Values out of range saturate.
    pub fn from_tiles([x, y]: [f64; 2]) -> Self {
        Self::new(Distance::from_tiles(x).0, Distance::from_tiles(y).0)
    }

    pub fn to_tiles(self) -> [f64; 2] {
        [Distance(self.x).to_tiles(), Distance(self.y).to_tiles()]
    }
}

impl Offset {
    pub const ZERO: Self = Self::new(0, 0);

    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn dot(self, other: Offset) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    /// Positive when `other` points to the right of `self`, as a unit walking along `self` sees it.
    #[inline]
    pub fn cross(self, other: Offset) -> i64 {
        self.right().dot(other)
    }

    /// A quarter turn to the right: east becomes south.
    #[inline]
    pub fn right(self) -> Offset {
        Offset::new(-self.y, self.x)
    }

    #[inline]
    pub fn length_squared(self) -> i64 {
        self.dot(self)
    }

    #[inline]
    pub fn length(self) -> Distance {
        Distance(self.length_squared().cast_unsigned().isqrt() as i32)
    }

    #[inline]
    pub fn scaled(self, numerator: i32, denominator: i32) -> Offset {
        let scale = |value: i32| (i64::from(value) * i64::from(numerator) / i64::from(denominator)) as i32;
        Offset::new(scale(self.x), scale(self.y))
    }

    /// The same direction at another length. Zero stays zero.
    #[inline]
    pub fn with_length(self, length: Distance) -> Offset {
        self.scaled(length.0, self.length().0.max(1))
    }

    /// The nearest direction, to within one step.
    #[inline]
    pub fn angle(self) -> Angle {
        let (x, y) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        let slope = ((u64::from(x.min(y)) << 8) / u64::from(x.max(y).max(1))) as i32;
        // atan(t) is close to t * (32 + 11.1 * (1 - t)) steps for t between 0 and 1.
        let octant = (slope * (32 * 256 + 11 * (256 - slope)) + (1 << 15)) >> 16;
        let quadrant = if y > x { 64 - octant } else { octant };
        let half = if self.x < 0 { 128 - quadrant } else { quadrant };
        Angle(if self.y < 0 { -half } else { half } as u8)
    }
}

impl Distance {
    #[inline]
    pub const fn tiles(count: i32) -> Self {
        Self(count * TILE)
    }

    #[inline]
    pub const fn squared(self) -> i64 {
        self.0 as i64 * self.0 as i64
    }

    pub fn from_tiles(tiles: f64) -> Self {
        Self((tiles * f64::from(TILE)).round() as i32)
    }

    pub fn to_tiles(self) -> f64 {
        f64::from(self.0) / f64::from(TILE)
    }
}

/// A width and a height as people write them: `200x160`, or one number for a square.
pub fn parse_size(text: &str) -> Result<[u32; 2], std::num::ParseIntError> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    Ok([width.parse()?, height.parse()?])
}

const SINE_SHIFT: u32 = 14;

/// Sines of all 256 angles, from a Taylor series in integers so that every machine has the same table.
const SINES: [i16; 256] = {
    const ONE: i64 = 1 << 28;
    const PI: i64 = 843_314_857;
    let mut table = [0; 256];
    let mut step = 0;
    while step <= 64 {
        let x = PI * step as i64 / 128;
        let (mut term, mut sum, mut power) = (x, x, 1);
        while power < 11 {
            term = -(term * x / ONE) * x / ONE / ((power + 1) * (power + 2));
            sum += term;
            power += 2;
        }
        let sine = ((sum + (1 << (27 - SINE_SHIFT))) >> (28 - SINE_SHIFT)) as i16;
        table[step] = sine;
        table[128 - step] = sine;
        table[128 + step] = -sine;
        table[(256 - step) % 256] = -sine;
        step += 1;
    }
    table
};

impl Angle {
    /// Turned to the right by `steps`, or to the left if that is negative.
    #[inline]
    pub const fn turned(self, steps: i8) -> Angle {
        Angle(self.0.wrapping_add_signed(steps))
    }

    /// The shorter turn that leads to `other`, positive to the right.
    #[inline]
    pub const fn turn_to(self, other: Angle) -> i8 {
        other.0.wrapping_sub(self.0).cast_signed()
    }

    #[inline]
    pub fn offset(self, length: Distance) -> Offset {
        let along = |angle: Angle| {
            let scaled = i64::from(SINES[usize::from(angle.0)]) * i64::from(length.0);
            ((scaled + (1 << (SINE_SHIFT - 1))) >> SINE_SHIFT) as i32
        };
        Offset::new(along(self.turned(64)), along(self))
    }
}

macro_rules! componentwise {
    ($trait:ident, $method:ident, $left:ty, $right:ty, $output:ident) => {
        impl $trait<$right> for $left {
            type Output = $output;
            #[inline]
            fn $method(self, other: $right) -> $output {
                $output::new(self.x.$method(other.x), self.y.$method(other.y))
            }
        }
    };
}
componentwise!(Add, add, Pos, Offset, Pos);
componentwise!(Sub, sub, Pos, Offset, Pos);
componentwise!(Sub, sub, Pos, Pos, Offset);
componentwise!(Add, add, Offset, Offset, Offset);
componentwise!(Sub, sub, Offset, Offset, Offset);

impl AddAssign<Offset> for Pos {
    #[inline]
    fn add_assign(&mut self, offset: Offset) {
        *self = *self + offset;
    }
}

impl Neg for Offset {
    type Output = Offset;
    #[inline]
    fn neg(self) -> Offset {
        Offset::new(-self.x, -self.y)
    }
}

impl Add for Distance {
    type Output = Distance;
    #[inline]
    fn add(self, other: Distance) -> Distance {
        Distance(self.0 + other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_agree_with_trigonometry_and_come_back() {
        for step in 0..=255 {
            let offset = Angle(step).offset(Distance(10_000));
            let (sin, cos) = (f64::from(step) * std::f64::consts::TAU / 256.0).sin_cos();
            assert!((f64::from(offset.x) - cos * 10_000.0).abs() < 1.5, "{step}");
            assert!((f64::from(offset.y) - sin * 10_000.0).abs() < 1.5, "{step}");
            assert_eq!(offset.angle(), Angle(step));
        }
    }

    #[test]
    fn a_tile_holds_its_centre() {
        assert_eq!(Tile::new(3, 4).centre().to_tiles(), [3.5, 4.5]);
        assert_eq!(Pos::from_tiles([3.99, -0.01]).tile(), Tile::new(3, -1));
    }
}
