//! The one palette that every model is painted from, and the chance that varies it.

use independencia_engine::glam::{Vec3, ivec2, vec3};
use independencia_engine::noise::chance;
pub use independencia_engine::rgb;

pub const LINEN: Vec3 = rgb(0xf6f0de);
pub const STRAW: Vec3 = rgb(0xecce80);
pub const LEATHER: Vec3 = rgb(0x7a4c28);
pub const WOOD: Vec3 = rgb(0x8a5e36);
pub const FRESH_WOOD: Vec3 = rgb(0xcfa56a);
pub const DARK_WOOD: Vec3 = rgb(0x503620);
pub const STEEL: Vec3 = rgb(0xdfe7f0);
pub const IRON: Vec3 = rgb(0x5a5e68);
pub const GOLD: Vec3 = rgb(0xf2c044);
pub const BLACK: Vec3 = rgb(0x2e2a34);
pub const CRIMSON: Vec3 = rgb(0xbe2430);
pub const CHARRED: Vec3 = rgb(0x302824);

pub const WHITEWASH: Vec3 = rgb(0xfcf6e8);
pub const ADOBE: Vec3 = rgb(0xc8945c);
pub const SANDSTONE: Vec3 = rgb(0xcfaa7a);
pub const STONE: Vec3 = rgb(0xb0a490);
pub const CLAY_TILE: Vec3 = rgb(0xb05c3e);
pub const GREEN_TRIM: Vec3 = rgb(0x2f8058);
pub const BLUE_TRIM: Vec3 = rgb(0x3470a4);
pub const WATER: Vec3 = rgb(0x58b0b8);

/// Leaves run from the first colour, in the shade, to the second, in the sun.
pub type Foliage = [Vec3; 2];
pub const LEAF: Foliage = [rgb(0x2e6238), rgb(0x94bc4c)];

/// From 0 to 1, and always the same for the same numbers.
pub fn roll(first: usize, second: usize) -> f32 {
    chance(ivec2(first as i32, second as i32), 77)
}

/// From -1 to 1.
pub fn swing(first: usize, second: usize) -> f32 {
    roll(first, second) * 2.0 - 1.0
}

/// Soft blotches from -1 to 1, about two units apart.
pub fn blotch(at: Vec3) -> f32 {
    let wave = |direction: Vec3, bend: Vec3| (at.dot(direction) + 1.7 * at.dot(bend).sin()).sin();
    (wave(vec3(2.1, 1.3, 0.7), vec3(0.6, -1.1, 2.3)) + wave(vec3(-0.9, 1.9, 2.4), vec3(2.7, 0.8, -0.5))) / 2.0
}
