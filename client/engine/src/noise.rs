//! Chance that is the same on every run, for textures and for scattering things.

use glam::{FloatExt, IVec2, Vec2, Vec3, ivec2};

/// From 0 to 1.
#[inline]
pub fn chance(cell: IVec2, salt: u32) -> f32 {
    let cell = cell.as_uvec2();
    let mut bits = cell.x.wrapping_mul(0x9e37_79b1) ^ cell.y.wrapping_mul(0x85eb_ca77) ^ salt.wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 13).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A point in the unit square.
pub fn chance_point(cell: IVec2, salt: u32) -> Vec2 {
    Vec2::new(chance(cell, salt), chance(cell, !salt))
}

/// Smooth hills from 0 to 1, about one unit apart, that repeat after `period`, a power of two.
#[inline]
pub fn tiling(at: Vec2, period: i32, salt: u32) -> f32 {
    let cell = at.floor();
    let within = at - cell;
    let eased = within * within * (3.0 - 2.0 * within);
    let corner = |x, y| chance((cell.as_ivec2() + ivec2(x, y)) & (period - 1), salt);
    corner(0, 0).lerp(corner(1, 0), eased.x).lerp(corner(0, 1).lerp(corner(1, 1), eased.x), eased.y)
}

#[inline]
pub fn smooth(at: Vec2, salt: u32) -> f32 {
    tiling(at, 1 << 16, salt)
}

/// As [`smooth`], through space.
pub fn solid(at: Vec3, salt: u32) -> f32 {
    let layer = |above: f32| smooth(at.truncate(), salt.wrapping_add(((at.z.floor() + above) as i32 as u32) << 8));
    layer(0.0).lerp(layer(1.0), ramp(0.0, 1.0, at.z - at.z.floor()))
}

/// 0 up to `from` and 1 after `to`, easing between them.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

/// [`tiling`] hills with finer ones on them, each octave half as large and half as high. It is about 0.5 on average.
pub fn layered(at: Vec2, period: i32, octaves: u32, salt: u32) -> f32 {
    let octave = |index: u32| {
        let fineness = 1 << index;
        (tiling(at * fineness as f32, period * fineness, salt + index) - 0.5) / fineness as f32
    };
    0.5 + (0..octaves).map(octave).sum::<f32>() * 0.8
}
