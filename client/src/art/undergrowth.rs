//! The smallest things on the ground, which are drawn by the thousand: a few triangles each.

use std::f32::consts::TAU;

use independencia_engine::glam::{Vec2, Vec3, ivec2, vec3};
use independencia_engine::noise::chance;
use independencia_engine::{Level, Mesh, Model, Vertex};

use super::palette::rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undergrowth {
    Tuft,
    Flowers,
    Reeds,
    Pebbles,
}

impl Undergrowth {
    pub const ALL: [Self; 4] = [Self::Tuft, Self::Flowers, Self::Reeds, Self::Pebbles];
    /// It is left out below this many pixels to a tile.
    pub const LEAST_PIXELS: f32 = 11.0;
    /// The tint that makes blades a little lighter than the grass that they stand in.
    pub const TURF: Vec3 = rgb(0x98bc56);
    pub const PETALS: [Vec3; 3] = [rgb(0xfff6e0), rgb(0xffd23c), rgb(0xd890d8)];

    pub fn model(self) -> Model {
        let mut mesh = Mesh::default();
        let sway = match self {
            Self::Tuft => blades(&mut mesh, 5, 0.3, 0.13),
            Self::Reeds => blades(&mut mesh, 7, 0.62, 0.16),
            Self::Flowers => flowers(&mut mesh),
            Self::Pebbles => pebbles(&mut mesh),
        };
        Model { levels: vec![Level { mesh, min_pixels_per_unit: Self::LEAST_PIXELS }], sway, ..Model::default() }
    }
}

/// One of `count` ways round, and a number from 0 to 1 that is its own.
fn spoke(index: i32, count: i32) -> (Vec3, f32) {
    let quirk = chance(ivec2(index, count), 50);
    let way = Vec2::from_angle((index as f32 + quirk * 0.6) / count as f32 * TAU);
    (vec3(way.x, 0.0, way.y), quirk)
}

/// A fan of triangles about the first corner.
fn fan(mesh: &mut Mesh, corners: impl IntoIterator<Item = Vertex>) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(corners);
    mesh.indices.extend((first + 2..mesh.vertices.len() as u32).flat_map(|last| [first, last - 1, last]));
}

/// It is lit as the ground is, so that it melts into it.
fn corner(position: Vec3, colour: Vec3, tinted: f32) -> Vertex {
    Vertex { position, normal: Vec3::Y, colour, tinted, ..Vertex::default() }
}

/// Each shape gives how far it sways.
fn blades(mesh: &mut Mesh, count: i32, height: f32, spread: f32) -> f32 {
    for (out, quirk) in (0..count).map(|index| spoke(index, count)) {
        let (foot, side) = (out * spread * 0.4, out.cross(Vec3::Y) * 0.045);
        let tip =
            corner(out * spread * (1.0 + quirk) + Vec3::Y * height * (1.0 - quirk * 0.4), vec3(1.0, 1.0, 0.95), 1.0);
        let [left, right] = [foot - side, foot + side].map(|foot| corner(foot, vec3(0.55, 0.64, 0.62), 1.0));
        fan(mesh, [tip, left, right]);
        let last = mesh.vertices.len() as u32 - 1;
        mesh.indices.extend([last, last - 1, last - 2]);
    }
    0.16
}

fn flowers(mesh: &mut Mesh) -> f32 {
    for (out, quirk) in (0..5).map(|index| spoke(index, 5)) {
        let head = out * (0.1 + quirk * 0.25) + Vec3::Y * (0.14 - quirk * 0.06);
        let petals =
            [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z].map(|way| head + (way + Vec3::Y * way.dot(out) * 0.5) * 0.05);
        fan(mesh, petals.map(|petal| corner(petal, Vec3::ONE, 1.0)));
    }
    0.16
}

fn pebbles(mesh: &mut Mesh) -> f32 {
    for (out, quirk) in (0..3).map(|index| spoke(index, 3)) {
        let (foot, size, colour) = (out * 0.16, 0.06 + quirk * 0.08, rgb(0xb0a088).lerp(rgb(0xd0bc98), quirk));
        let rim = (0..=5).rev().map(|side| spoke(side % 5, 5).0);
        let rim =
            rim.map(|way| Vertex { normal: way, ..corner(foot + way * size - Vec3::Y * 0.02, colour * 0.85, 0.0) });
        fan(mesh, [corner(foot + Vec3::Y * size * 0.6, colour, 0.0)].into_iter().chain(rim));
    }
    0.0
}
