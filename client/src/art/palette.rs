//! The colours that more than one model shares, and the light they stand in.

use independencia_engine::Atmosphere;
use independencia_engine::glam::{Vec3, vec3};
pub use independencia_engine::rgb;
use independencia_world::{Seat, Side};

pub const LINEN: Vec3 = rgb(0xf4eedc);
pub const GOLD: Vec3 = rgb(0xf0bf45);
pub const BLACK: Vec3 = rgb(0x25222a);
pub const WATER_SHALLOW: Vec3 = rgb(0x58b4a4);
pub const WATER_DEEP: Vec3 = rgb(0x1f6c84);
/// Nothing else in the game is this colour, so a thing without a model cannot be missed.
pub const PLACEHOLDER: Vec3 = rgb(0xff00d4);

pub const DAYLIGHT: Atmosphere = Atmosphere {
    towards_sun: vec3(-0.65, 0.65, 0.394),
    sunlight: vec3(0.76, 0.63, 0.38),
    skylight: vec3(0.59, 0.64, 0.75),
    bounce: vec3(0.74, 0.68, 0.6),
    haze: rgb(0xd2dfe2),
    background: rgb(0x5c9ad6),
    veiled: rgb(0x414b5e),
};

pub fn of_seat(seat: Seat) -> Vec3 {
    rgb(crate::settings::Palette::in_use().shade(seat))
}

pub fn of_side(side: Side) -> Vec3 {
    of_seat(side.seat(0))
}
