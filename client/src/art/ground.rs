//! Paints the land: one picture for the whole map, and a fine pattern that repeats over it.

use std::f32::consts::TAU;

use independencia_engine::glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4, ivec2, vec2, vec4};
use independencia_engine::{Heightfield, Image, fill_triangle};
use independencia_world::{Ground, Map, Tile};

use super::noise::{chance, chance_point, ramp, smooth, tiling};
use super::palette::{DAYLIGHT, rgb};

/// Sharp enough for the edge of a road at the closest zoom.
const TEXELS_PER_TILE: u32 = 7;
/// The largest texture that every adapter supports.
const MAX_TEXELS: u32 = 2048;
/// The fine pattern repeats after this many tiles.
pub const DETAIL_SPAN: f32 = 8.0;
const DETAIL_TEXELS: u32 = 256;
const COBBLES_ACROSS: i32 = 22;
const SHADE: Vec3 = rgb(0x8e99b4);

/// The shadows that scenery throws on the ground.
pub struct Shadows {
    size: UVec2,
    texels_per_tile: f32,
    covered: Vec<u8>,
}

impl Shadows {
    pub fn new(tiles: UVec2) -> Self {
        let texels_per_tile = (MAX_TEXELS / tiles.max_element()).clamp(1, TEXELS_PER_TILE);
        let size = tiles * texels_per_tile;
        Self { size, texels_per_tile: texels_per_tile as f32, covered: vec![0; size.element_product() as usize] }
    }

    /// The corners' heights count from the ground under them.
    pub fn cast(&mut self, triangle: [Vec3; 3]) {
        let away = DAYLIGHT.towards_sun.xz() / -DAYLIGHT.towards_sun.y;
        let corners = triangle.map(|corner| (corner.xz() + away * corner.y.max(0.0)) * self.texels_per_tile);
        fill_triangle(self.size, corners, |texel, _| self.covered[texel] = 1);
    }

    fn softened(&self, at: UVec2) -> f32 {
        let at = at.max(UVec2::ONE).min(self.size - 2);
        let (middle, row) = ((at.y * self.size.x + at.x) as usize, self.size.x as usize);
        let covered = [middle, middle - 1, middle + 1, middle - row, middle + row].map(|texel| self.covered[texel]);
        f32::from(covered.iter().sum::<u8>()) / 5.0
    }
}

/// Alpha says how stony the ground is.
pub fn paint(map: &Map, heights: &Heightfield, water_level: f32, shadows: &Shadows) -> Image {
    Image::paint(shadows.size, |texel| {
        let at = (texel.as_vec2() + 0.5) / shadows.texels_per_tile;
        let ragged = smooth(at * 1.3, 1);
        let spot = Spot { at, height: heights.height(at), patch: smooth(at * 0.11, 2) * 0.8 + ragged * 0.2 };
        let paint = blend(map, at + (vec2(ragged, smooth(at * 1.3, 3)) - 0.5) * 0.55, &spot);
        let wet = 1.0 - 0.25 * ramp(0.1, -0.02, spot.height - water_level);
        paint * (Vec3::ONE.lerp(SHADE, shadows.softened(texel)) * wet).extend(1.0)
    })
}

struct Spot {
    at: Vec2,
    height: f32,
    /// Varies slowly from 0 to 1.
    patch: f32,
}

/// Weighs the nine tiles round a place smoothly, then favours the commonest ground, which rounds off the grid's steps.
fn blend(map: &Map, at: Vec2, spot: &Spot) -> Vec4 {
    let tile = at.floor();
    let grounds: [Ground; 9] = std::array::from_fn(|index| {
        map.ground(Tile::new(tile.x as i32 + index as i32 % 3 - 1, tile.y as i32 + index as i32 / 3 - 1))
    });
    if grounds == [grounds[0]; 9] {
        return colour_of(grounds[0], spot);
    }
    let spline = |t: f32| [0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t];
    let (across, down) = (spline(at.x - tile.x), spline(at.y - tile.y));
    let mut shares = [(Ground::Grass, 0.0); Ground::COUNT];
    for (index, ground) in grounds.into_iter().enumerate() {
        shares[ground as usize] = (ground, shares[ground as usize].1 + across[index % 3] * down[index / 3]);
    }
    let (mut sum, mut total) = (Vec4::ZERO, 0.0);
    for (ground, share) in shares.into_iter().filter(|&(_, share)| share > 0.1) {
        let weight = share * share * share;
        sum += colour_of(ground, spot) * weight;
        total += weight;
    }
    sum / total
}

fn colour_of(ground: Ground, spot: &Spot) -> Vec4 {
    let between = |from, to| rgb(from).lerp(rgb(to), ramp(0.2, 0.8, spot.patch));
    let strata = || 0.93 + 0.09 * (spot.height * 11.0 + spot.patch * 5.0).sin();
    match ground {
        Ground::Grass => between(0x5f8c3a, 0x92a84a).lerp(rgb(0xb0ac5c), ramp(1.2, 5.0, spot.height) * 0.6).extend(0.0),
        Ground::Woods => between(0x3f6630, 0x587436).extend(0.0),
        Ground::Clay => between(0xb57f4a, 0xc59b5c).extend(0.1),
        Ground::Field => rgb(0x77502f).lerp(rgb(0x9c7444), 0.5 - 0.5 * (spot.at.y * TAU).cos()).extend(0.0),
        Ground::Road => between(0xc2a97c, 0xd0bb8e).extend(0.55),
        Ground::Cobbles => between(0xb3a48c, 0xc2b296).extend(1.0),
        Ground::Rock => (between(0xa07a56, 0xae9674) * strata()).extend(0.25),
        Ground::Crag => (between(0x86624a, 0x8e7c68) * strata()).extend(0.3),
        Ground::Sand => between(0xd6bf88, 0xe0cd9c).extend(0.1),
        Ground::Ford => between(0xc4b486, 0xd2c49a).extend(0.8),
        Ground::Water | Ground::Bridge => between(0x8f8c66, 0xa59a70).extend(0.3),
    }
}

/// Red is the grain of turf and earth, green is cobbles and blue is ripples.
pub fn detail() -> Image {
    Image::paint(UVec2::splat(DETAIL_TEXELS), |texel| {
        let at = (texel.as_vec2() + 0.5) / DETAIL_TEXELS as f32;
        let octave = |period: i32, salt| tiling(at * period as f32, period, salt) - 0.5;
        let turf = 0.5 + octave(16, 1) * 0.07 + octave(64, 2) * 0.1 + octave(128, 3) * 0.12;
        vec4(turf, cobbles(at), 0.5 + octave(8, 4) * 0.55 + octave(32, 5) * 0.45, 1.0)
    })
}

/// Each stone is the ground nearest to one of a set of scattered points.
fn cobbles(at: Vec2) -> f32 {
    let at = at * COBBLES_ACROSS as f32;
    let (mut nearest, mut second, mut tone) = (f32::MAX, f32::MAX, 0.0);
    for index in 0..9 {
        let cell = at.as_ivec2() + ivec2(index % 3 - 1, index / 3 - 1);
        let stone = cell.rem_euclid(IVec2::splat(COBBLES_ACROSS));
        let distance = at.distance(cell.as_vec2() + 0.15 + chance_point(stone, 6) * 0.7);
        second = second.min(distance.max(nearest));
        if distance < nearest {
            (nearest, tone) = (distance, chance(stone, 7));
        }
    }
    0.28 + ramp(0.0, 0.2, second - nearest) * (0.18 + tone * 0.16)
}
