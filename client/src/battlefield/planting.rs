//! Decides what grows and lies on each square of ground. The same map is always planted the same way.

use std::f32::consts::TAU;

use independencia_engine::glam::{IVec2, Quat, Vec2, Vec3, Vec3Swizzles, ivec2, vec2, vec3};
use independencia_engine::noise::{chance, chance_point, ramp, smooth};
use independencia_engine::{Placement, Style, Terrain, grid};
use independencia_world::Ground;

use super::country::{beyond, ground_at};
use super::land::Land;
use crate::art::ground::grass_tint;
use crate::art::plants::Plant;

/// Nothing but cacti and stones holds on where the ground rises more than this for each tile.
const STEEP: f32 = 0.62;
const CROPS: [Plant; 4] = [Plant::Maize, Plant::Tobacco, Plant::Cane, Plant::Cotton];
/// A field is divided along every line of this many tiles, so that finding its corner is quick however large it is.
pub const PLOT_SIDE: i32 = 64;
/// Each square has this many chances of a tuft or a pebble.
const UNDERGROWTH_TRIES: u32 = 3;
pub const UNDERGROWTH: [Plant; 3] = [Plant::Tuft, Plant::Flowers, Plant::Stone];

/// The first of some things whose share, added to those before it, is more than `roll`.
fn pick<T: Copy>(odds: &[(T, f32)], roll: f32) -> Option<T> {
    let mut below = 0.0;
    let chosen = odds.iter().find(|(_, share)| {
        below += share;
        roll < below
    });
    chosen.map(|&(thing, _)| thing)
}

fn standing(terrain: &Terrain, place: Vec2, cell: IVec2, salt: u32) -> Placement {
    let (heading, lean) = (Vec2::from_angle(chance(cell, salt) * TAU), chance(cell, salt + 1) * 0.1);
    let (position, scale) = (vec3(place.x, terrain.height(place), place.y), 0.75 + 0.5 * chance(cell, salt + 2));
    Placement { heading, scale, rotation: Quat::from_rotation_x(lean), ..Placement::at(position) }
}

/// Trees, bushes, rocks and crops.
pub fn plants(land: &Land, terrain: &Terrain, cell: IVec2, mut plant: impl FnMut(Plant, Placement)) {
    use Plant::{Bush, Cactus, Fique, Guava, Guayacan, Palm, Plantain, Rock, Stone, Tree};
    let (ground, place) = (ground_at(land, cell), cell.as_vec2() + chance_point(cell, 2) * 0.8 + 0.1);
    if ground == Ground::Field {
        return sow(land, terrain, cell, plant);
    }
    let roll = chance(cell, 1);
    let (clump, grove) = (ramp(0.58, 0.85, smooth(place * 0.19, 8)), ramp(0.55, 0.75, smooth(place * 0.13, 9)));
    let is_outside = beyond(land, place) > 0.0;
    let by_water = ramp(0.5, 0.2, terrain.height(place) - land.water_level);
    let odds: &[(Plant, f32)] = match ground {
        Ground::Water | Ground::Bridge | Ground::Ford | Ground::Road | Ground::Cobbles | Ground::Field => return,
        Ground::Crag => &[(Rock, 0.24), (Cactus, 0.05)],
        _ if terrain.slope(place).length() > STEEP => &[(Rock, 0.05), (Stone, 0.06), (Cactus, 0.03 + clump * 0.1)],
        Ground::Woods if is_outside => &[(Tree, 0.14), (Guayacan, clump * 0.03), (Palm, grove * 0.03)],
        Ground::Woods => &[
            (Tree, 0.22 * (1.0 - grove * 0.8)),
            (Guava, 0.04),
            (Guayacan, 0.006 + clump * 0.06),
            (Palm, grove * 0.06),
            (Plantain, grove * 0.24),
            (Bush, 0.09),
        ],
        Ground::Grass => &[
            (Bush, 0.004 + clump * 0.15 * (1.0 - grove) + by_water * 0.08),
            (Fique, clump * grove * 0.2),
            (Stone, 0.004),
        ],
        Ground::Rock => &[(Cactus, 0.02 + clump * 0.22), (Stone, 0.07), (Rock, 0.015), (Fique, grove * 0.1)],
        Ground::Sand => &[(Stone, 0.05 + clump * 0.25), (Bush, grove * 0.08)],
        Ground::Clay => &[(Fique, clump * 0.025), (Stone, by_water * 0.15)],
    };
    let Some(kind) = pick(odds, roll) else { return };
    let placement = standing(terrain, place, cell, 4);
    let hue = smooth(place * 0.21, 10) * 0.6 + chance(cell, 3) * 0.4;
    let tint = vec3(0.78, 0.9, 0.95).lerp(vec3(1.0, 1.0, 0.8), ramp(0.15, 0.85, hue));
    let (style, size) = match kind {
        Tree | Guava | Guayacan | Palm | Plantain => (Style::Cover, if is_outside { 1.35 } else { 1.0 }),
        Rock if ground == Ground::Crag => (Style::Solid, 0.8 + chance(cell, 7) * 0.9),
        _ => (Style::Solid, 1.0),
    };
    if placement.position.y > land.water_level - f32::from(kind == Stone) * 0.1 {
        plant(kind, Placement { tint, style, scale: placement.scale * size, ..placement });
    }
}

/// Two rows to a tile, on the ridges of the field's texture.
fn sow(land: &Land, terrain: &Terrain, cell: IVec2, mut plant: impl FnMut(Plant, Placement)) {
    // A field's north-west corner decides its crop, so that the whole field grows the same one.
    let last_in_field = |from: IVec2, step: IVec2| {
        let cells = std::iter::successors(Some(from), |&cell| Some(cell + step));
        let is_in_plot =
            |cell: IVec2| cell.div_euclid(IVec2::splat(PLOT_SIDE)) == from.div_euclid(IVec2::splat(PLOT_SIDE));
        cells.take_while(|&cell| is_in_plot(cell) && ground_at(land, cell) == Ground::Field).last().unwrap_or(from)
    };
    let corner = last_in_field(last_in_field(cell, IVec2::NEG_Y), IVec2::NEG_X);
    let crop = CROPS[(chance(corner, 11) * CROPS.len() as f32) as usize];
    for spot in grid(cell * 2, cell * 2 + 2) {
        let place = (spot.as_vec2() + 0.5) / 2.0 + (chance_point(spot, 12) - 0.5) * vec2(0.16, 0.05);
        let (ripeness, placement) = (smooth(place * 0.35, 13), standing(terrain, place, spot, 14));
        let tint = vec3(0.85, 0.95, 0.9).lerp(vec3(1.0, 1.0, 0.8), ripeness);
        plant(crop, Placement { tint, scale: 0.7 + ripeness * 0.22 + placement.scale * 0.15, ..placement });
    }
}

/// Tufts, flowers, reeds and pebbles, which are seen only from nearby.
pub fn undergrowth(land: &Land, terrain: &Terrain, cell: IVec2, mut add: impl FnMut(Plant, Placement)) {
    use Plant::{Flowers, Stone, Tuft};
    let (ground, middle) = (ground_at(land, cell), cell.as_vec2() + 0.5);
    let (thick, bloom) = (ramp(0.4, 0.85, smooth(middle * 0.33, 20)), ramp(0.66, 0.9, smooth(middle * 0.2, 21)));
    let above_water = terrain.height(middle) - land.water_level;
    let odds: &[(Plant, f32)] = match ground {
        Ground::Bridge | Ground::Cobbles | Ground::Field | Ground::Ford => return,
        _ if above_water < 0.1 => &[(Tuft, thick * 0.6), (Stone, 0.1)],
        _ if terrain.slope(middle).length() > STEEP => &[(Stone, 0.06)],
        Ground::Grass => &[(Tuft, 0.03 + thick * 0.36), (Flowers, bloom * 0.35)],
        Ground::Woods => &[(Tuft, 0.16)],
        Ground::Rock | Ground::Crag => &[(Stone, 0.1), (Tuft, thick * 0.14)],
        Ground::Clay | Ground::Sand | Ground::Water => &[(Stone, 0.025), (Tuft, thick * 0.06)],
        Ground::Road => &[(Tuft, 0.008)],
    };
    for attempt in 0..UNDERGROWTH_TRIES {
        let seed = cell + ivec2(0, attempt as i32 * 4099);
        let Some(kind) = pick(odds, chance(seed, 22)) else { continue };
        let placement = standing(terrain, cell.as_vec2() + chance_point(seed, 23), seed, 24);
        let size = match kind {
            Stone => 0.55,
            Tuft if above_water < 0.1 => 1.9,
            _ => 1.1,
        };
        let (tint, scale) =
            ((grass_tint(placement.position.xz(), above_water) * 0.9).min(Vec3::ONE), placement.scale * size);
        if placement.position.y > land.water_level - 0.12 {
            add(kind, Placement { tint, scale, style: Style::Shadowless, ..placement });
        }
    }
}
