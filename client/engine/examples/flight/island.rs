//! The land, from noise or from a picture, and what stands on it.

use std::sync::Arc;

use independencia_engine::glam::{FloatExt, IVec2, UVec2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use independencia_engine::noise::{chance, chance_point, layered, ramp, smooth};
use independencia_engine::shots::Surroundings;
use independencia_engine::{Heightfield, Image, Paint, Placement, Surfaces, Terrain, Water, grid, rgb};

/// The island lies within this distance of the origin, and the sea is at a height of 0.
pub const RADIUS: i32 = 170;
pub const SCREEN: Vec2 = vec2(24.0, 13.5);
const PEAK: f32 = 44.0;
const SEA_BED: f32 = -2.0;
/// Sand, meadow, forest, rock and snow, each from the height at which it starts.
const BANDS: [(u32, f32); 5] = [(0xe2cf98, -9.0), (0x7fae4a, 1.3), (0x4c8740, 9.0), (0x8d8878, 20.0), (0xf4f6fa, 27.0)];

/// `shape` is stretched over the island, from its lowest point to its highest. The coast is added.
pub fn terrain(shape: Option<&Heightfield>) -> Terrain {
    let (first, side) = (IVec2::splat(-RADIUS), RADIUS as f32 * 2.0);
    let heights = Heightfield::new(UVec2::splat(side as u32), |corner| {
        let across = corner.as_vec2() / side;
        let share = shape.map_or_else(
            || layered(across * 4.0, 64, 5, 11).max(0.0).powf(2.6) * 1.05,
            |shape| {
                let span = (shape.highest() - shape.lowest()).max(f32::EPSILON);
                (shape.height(across * shape.size().as_vec2()) - shape.lowest()) / span
            },
        );
        let from_middle = (across - 0.5).length() * 2.0 + smooth(across * 9.0, 3) * 0.1;
        (SEA_BED + share * PEAK).lerp(SEA_BED, ramp(0.68, 1.0, from_middle))
    });
    let layers = std::array::from_fn(|layer| mottled(BANDS[layer.min(BANDS.len() - 1)].0));
    let mut terrain = Terrain::new(first, heights.clone(), Arc::new(Surfaces::new(layers, mottled(0x857a6a), 14.0)));
    terrain.water = Some(Water { level: 0.0, shallow: rgb(0x5fd0c4), deep: rgb(0x1f74a8) });
    terrain.repaint(first, -first, |square| {
        let patchy = smooth(square.as_vec2() / 9.0, 5);
        let height = heights.corner(square - first) * (0.8 + 0.4 * patchy);
        let band = BANDS.iter().rposition(|&(_, from)| height >= from).unwrap_or(0);
        Paint { tint: Vec3::splat(0.92 + 0.16 * patchy), ..Paint::of(band) }
    });
    terrain
}

fn mottled(colour: u32) -> Image {
    Image::paint(UVec2::splat(64), |at| {
        (rgb(colour) * (0.88 + 0.24 * layered(at.as_vec2() / 8.0, 8, 3, colour))).extend(1.0)
    })
}

/// So high over the land or the sea.
pub fn above(terrain: &Terrain, place: Vec2, height: f32) -> Vec3 {
    vec3(place.x, terrain.height(place).max(0.0) + height, place.y)
}

pub fn trees(terrain: &Terrain) -> Vec<Vec3> {
    let cells = grid(IVec2::splat(-RADIUS / 3), IVec2::splat(RADIUS / 3));
    let wooded = cells.filter(|&cell| chance(cell, 1) < ramp(0.5, 0.8, smooth(cell.as_vec2() / 7.0, 2)));
    let places = wooded.map(|cell| (cell.as_vec2() + chance_point(cell, 3)) * 3.0);
    let grows = |&place: &Vec2| (1.5..19.0).contains(&terrain.height(place)) && terrain.slope(place).length() < 0.6;
    places.filter(grows).map(|place| above(terrain, place, 0.0)).collect()
}

/// The middle of the screen that stands in the bay, and the way that it faces.
pub fn billboard(terrain: &Terrain) -> Placement {
    let position = above(terrain, vec2(-30.0, RADIUS as f32 * 0.82), 12.0);
    Placement { heading: Vec2::from_angle(1.1), ..Placement::at(position) }
}

pub fn is_solid(terrain: &Terrain, point: Vec3) -> bool {
    let billboard = billboard(terrain);
    let from_screen = billboard.orientation().inverse() * (point - billboard.position);
    let is_in_billboard = from_screen.abs().cmplt(vec3(1.5, SCREEN.y / 2.0, SCREEN.x / 2.0)).all();
    is_in_billboard || point.y < terrain.ground(point.xz()) + 0.3
}
