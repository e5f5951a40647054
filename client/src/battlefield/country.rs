//! The terrain: the map, and the country that runs on round it, which is only for the eye.

use independencia_engine::glam::{IVec2, Vec2, ivec2, vec2};
use independencia_engine::noise::{layered, ramp, smooth};
use independencia_engine::{Heightfield, Terrain, Water, grid};
use independencia_world::{Ground, Tile, TileSet};

use super::land::{Land, tile_at};
use crate::art::ground::{self, SURFACES, Square};
use crate::art::palette::{WATER_DEEP, WATER_SHALLOW};

/// Tiles of wooded hills round the map. The engine's mountains lie beyond.
pub const MARGIN: i32 = 44;
/// A square's paint depends on the heights this many tiles round it.
pub const OUTLOOK: i32 = 2;
/// The country outside takes after the edge this far to either side.
pub const SWAY: i32 = 24;
const HILLS: f32 = 7.0;
const MOUNTAINS: f32 = 55.0;

/// How far a place is outside the map.
pub fn beyond(land: &Land, place: Vec2) -> f32 {
    place.distance(place.clamp(Vec2::ZERO, land.size()))
}

/// Where on the map's edge an outlying place takes after. It wanders, so that rivers and roads wind away.
fn source_of(place: Vec2, beyond: f32) -> Vec2 {
    place + (vec2(smooth(place * 0.045, 30), smooth(place * 0.045, 31)) - 0.5) * ramp(0.0, 30.0, beyond) * 20.0
}

fn height_at(land: &Land, place: Vec2) -> f32 {
    let beyond = beyond(land, place);
    if beyond == 0.0 {
        return land.heights.height(place);
    }
    let source = source_of(place, beyond);
    let (edge, inside) = (land.heights.height(source), source.clamp(Vec2::ZERO, land.size()));
    // Hills keep back from a river, and leave it a valley.
    let along = (source - inside).normalize_or_zero().perp();
    let dryness =
        |step: i32| ramp(0.0, 0.5, land.heights.height(inside + along * step as f32 * 2.5) - land.water_level);
    let room = dryness(0) * ((-4..=4).map(dryness).sum::<f32>() / 9.0).powi(4);
    edge + HILLS * ramp(2.0, 30.0, beyond) * ramp(0.25, 0.9, layered(place * 0.04, 1 << 12, 3, 32)) * room
}

pub fn ground_at(land: &Land, cell: IVec2) -> Ground {
    let place = cell.as_vec2() + 0.5;
    let beyond = beyond(land, place);
    if beyond == 0.0 {
        return land.map().ground(Tile::new(cell.x, cell.y));
    }
    let (edge, is_last) = (land.map().ground(tile_at(source_of(place, beyond))), beyond > MARGIN as f32 - 4.0);
    let clump = smooth(place * 0.09, 33) * 0.7 + smooth(place * 0.3, 34) * 0.3;
    match edge {
        _ if is_last => Ground::Grass,
        Ground::Water | Ground::Ford | Ground::Bridge => Ground::Water,
        Ground::Road | Ground::Sand => edge,
        // A belt of woods shows where the field ends.
        _ if clump > 0.36 + ramp(4.0, 16.0, beyond) * 0.22 && beyond > 1.0 => Ground::Woods,
        _ if beyond < clump * 9.0 && !matches!(edge, Ground::Cobbles | Ground::Field) => edge,
        _ => Ground::Grass,
    }
}

pub fn terrain(land: &Land, built_on: &TileSet) -> Terrain {
    let (first, end) = extent(land);
    let heights = heights_of(land, first, end);
    let mut terrain = Terrain::new(first, heights.clone(), SURFACES.clone());
    terrain.water = Some(Water { level: land.water_level, shallow: WATER_SHALLOW, deep: WATER_DEEP });
    terrain.mountains = MOUNTAINS;
    paint(&mut terrain, land, built_on, (first, end), (first, &heights));
    terrain
}

/// Makes a part of it again, after the land has changed.
pub fn renew(terrain: &mut Terrain, land: &Land, built_on: &TileSet, first: IVec2, end: IVec2) {
    let (least, most) = extent(land);
    let (origin, far) = ((first - OUTLOOK).max(least), (end + OUTLOOK).min(most));
    let heights = heights_of(land, origin, far);
    terrain.reshape(origin, far + 1, |corner| heights.corner(corner - origin));
    paint(terrain, land, built_on, (first, end.min(most)), (origin, &heights));
}

/// The first cell and the end of the map with its margin.
pub fn extent(land: &Land) -> (IVec2, IVec2) {
    (IVec2::splat(-MARGIN), land.heights.size().as_ivec2() + MARGIN)
}

fn heights_of(land: &Land, first: IVec2, end: IVec2) -> Heightfield {
    Heightfield::new((end - first).as_uvec2(), |corner| height_at(land, (corner + first).as_vec2()))
}

fn paint(
    terrain: &mut Terrain,
    land: &Land,
    built_on: &TileSet,
    (first, end): (IVec2, IVec2),
    (origin, heights): (IVec2, &Heightfield),
) {
    let grounds: Vec<Ground> = grid(first - 1, end + 1).map(|cell| ground_at(land, cell)).collect();
    terrain.repaint(first, end, |cell| {
        let (from_origin, row) = (cell - origin, (end.x - first.x) as usize + 2);
        let north_west = (cell - first).y as usize * row + (cell - first).x as usize;
        let height = heights.height(from_origin.as_vec2() + 0.5);
        let (near, far) = (-OUTLOOK, OUTLOOK + 1);
        let round = [ivec2(near, near), ivec2(far, near), ivec2(near, far), ivec2(far, far)];
        let built = ground::neighbourhood(cell).filter(|near| built_on.contains(Tile::new(near.x, near.y)));
        ground::paint(&Square {
            cell,
            grounds: std::array::from_fn(|index| grounds[north_west + index / 3 * row + index % 3]),
            built_on: built.count() as f32 / 9.0,
            above_water: height - land.water_level,
            prominence: height - round.map(|step| heights.corner(from_origin + step)).iter().sum::<f32>() / 4.0,
        })
    });
}
