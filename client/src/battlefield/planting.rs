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
use crate::art::undergrowth::Undergrowth;

/// Nothing but cacti and stones holds on where the ground rises more than this for each tile.
const STEEP: f32 = 0.62;
const CROPS: [Plant; 2] = [Plant::Maize, Plant::Tobacco];
/// Each square has this many chances of a tuft or a pebble.
const UNDERGROWTH_TRIES: u32 = 3;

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
    let (ground, place) = (ground_at(land, cell), cell.as_vec2() + chance_point(cell, 2) * 0.8 + 0.1);
    if ground == Ground::Field {
        return sow(land, terrain, cell, plant);
    }
    let roll = chance(cell, 1);
    let (clump, grove) = (ramp(0.58, 0.85, smooth(place * 0.19, 8)), ramp(0.55, 0.75, smooth(place * 0.13, 9)));
    let is_outside = beyond(land, place) > 0.0;
    let odds: &[(Plant, f32)] = match ground {
        Ground::Water | Ground::Bridge | Ground::Ford | Ground::Road | Ground::Cobbles | Ground::Field => return,
        Ground::Crag => &[(Plant::Stone, 0.3), (Plant::Cactus, 0.04)],
        _ if terrain.slope(place).length() > STEEP => &[(Plant::Stone, 0.1), (Plant::Cactus, 0.03 + clump * 0.1)],
        Ground::Woods if is_outside => &[(Plant::Tree, 0.17), (Plant::Bush, 0.03)],
        Ground::Woods => {
            &[(Plant::Tree, 0.27 * (1.0 - grove * 0.7)), (Plant::Plantain, grove * 0.3), (Plant::Bush, 0.1)]
        }
        Ground::Grass => &[
            (Plant::Bush, 0.003 + clump * 0.15 * (1.0 - grove)),
            (Plant::Fique, clump * grove * 0.2),
            (Plant::Stone, 0.004),
        ],
        Ground::Rock => &[(Plant::Cactus, 0.02 + clump * 0.22), (Plant::Stone, 0.09), (Plant::Fique, grove * 0.1)],
        Ground::Sand => &[(Plant::Stone, 0.04 + clump * 0.2)],
        Ground::Clay => &[(Plant::Fique, clump * 0.02)],
    };
    let Some(kind) = pick(odds, roll) else { return };
    let placement = standing(terrain, place, cell, 4);
    let hue = smooth(place * 0.21, 10) * 0.6 + chance(cell, 3) * 0.4;
    let tint = vec3(0.72, 0.88, 0.92).lerp(vec3(1.0, 1.0, 0.72), ramp(0.15, 0.85, hue));
    let (style, size) = match kind {
        Plant::Tree | Plant::Plantain => (Style::Cover, if is_outside { 1.35 } else { 1.05 }),
        Plant::Stone if ground == Ground::Crag => (Style::Solid, 1.5 + chance(cell, 7) * 1.8),
        _ => (Style::Solid, 1.0),
    };
    if placement.position.y > land.water_level - f32::from(kind == Plant::Stone) * 0.1 {
        plant(kind, Placement { tint, style, scale: placement.scale * size, ..placement });
    }
}

/// Two rows to a tile, on the ridges of the field's texture.
fn sow(land: &Land, terrain: &Terrain, cell: IVec2, mut plant: impl FnMut(Plant, Placement)) {
    // A field's north-west corner decides its crop, so that the whole field grows the same one.
    let last_in_field = |from: IVec2, step: IVec2| {
        let cells = std::iter::successors(Some(from), |&cell| Some(cell + step));
        cells.take_while(|&cell| ground_at(land, cell) == Ground::Field).last().unwrap_or(from)
    };
    let corner = last_in_field(last_in_field(cell, IVec2::NEG_Y), IVec2::NEG_X);
    let crop = CROPS[(chance(corner, 11) * CROPS.len() as f32) as usize];
    for spot in grid(cell * 2, cell * 2 + 2) {
        let place = (spot.as_vec2() + 0.5) / 2.0 + (chance_point(spot, 12) - 0.5) * vec2(0.16, 0.05);
        let (ripeness, placement) = (smooth(place * 0.35, 13), standing(terrain, place, spot, 14));
        let tint = vec3(0.85, 0.95, 0.9).lerp(vec3(1.0, 1.0, 0.8), ripeness);
        plant(crop, Placement { tint, scale: 0.55 + ripeness * 0.25 + placement.scale * 0.15, ..placement });
    }
}

/// Tufts, flowers, reeds and pebbles, which are seen only from nearby.
pub fn undergrowth(land: &Land, terrain: &Terrain, cell: IVec2, mut add: impl FnMut(Undergrowth, Placement)) {
    use Undergrowth::{Flowers, Pebbles, Reeds, Tuft};
    let (ground, middle) = (ground_at(land, cell), cell.as_vec2() + 0.5);
    let (thick, bloom) = (ramp(0.4, 0.85, smooth(middle * 0.33, 20)), ramp(0.66, 0.9, smooth(middle * 0.2, 21)));
    let above_water = terrain.height(middle) - land.water_level;
    let odds: &[(Undergrowth, f32)] = match ground {
        Ground::Bridge | Ground::Cobbles | Ground::Field | Ground::Ford => return,
        _ if above_water < 0.1 => &[(Reeds, thick * 0.6), (Pebbles, 0.1)],
        _ if terrain.slope(middle).length() > STEEP => &[(Pebbles, 0.06)],
        Ground::Grass => &[(Tuft, 0.03 + thick * 0.36), (Flowers, bloom * 0.35)],
        Ground::Woods => &[(Tuft, 0.16)],
        Ground::Rock | Ground::Crag => &[(Pebbles, 0.1), (Tuft, thick * 0.14)],
        Ground::Clay | Ground::Sand | Ground::Water => &[(Pebbles, 0.025), (Tuft, thick * 0.06)],
        Ground::Road => &[(Tuft, 0.008)],
    };
    for attempt in 0..UNDERGROWTH_TRIES {
        let seed = cell + ivec2(0, attempt as i32 * 4099);
        let Some(kind) = pick(odds, chance(seed, 22)) else { continue };
        let placement = standing(terrain, cell.as_vec2() + chance_point(seed, 23), seed, 24);
        let tint = match kind {
            Flowers => Undergrowth::PETALS[(smooth(middle * 0.11, 27) * 7.0) as usize % Undergrowth::PETALS.len()],
            _ => (grass_tint(placement.position.xz(), above_water) * Undergrowth::TURF).min(Vec3::ONE),
        };
        if placement.position.y > land.water_level - 0.12 {
            add(kind, Placement { tint, style: Style::Shadowless, ..placement });
        }
    }
}
