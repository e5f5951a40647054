//! What grows and lies about in Santander.

use std::f32::consts::TAU;

use independencia_engine::glam::{Affine3A, Vec3, vec3};
use independencia_engine::{MeshBuilder, Model};

use super::palette::{STONE, WOOD, rgb};
use super::{level, turned};

/// Small things are left out below this many pixels to a tile.
const SMALL_THINGS_PIXELS: f32 = 11.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plant {
    Tree,
    Plantain,
    Bush,
    Fique,
    Cactus,
    Maize,
    Tobacco,
    Stone,
    /// A tree in yellow or pink flower.
    Guayacan,
    Guava,
    Palm,
    Cotton,
    Cane,
    /// An outcrop about a tile wide.
    Rock,
    Tuft,
    Flowers,
}

impl Plant {
    /// Every shape that it comes in. There is at least one.
    pub fn variants(self) -> Vec<Model> {
        vec![self.model()]
    }

    /// Foliage is tinted, so that no two neighbours are quite the same green.
    pub fn model(self) -> Model {
        let small = |add: fn(&mut MeshBuilder)| vec![level(SMALL_THINGS_PIXELS, add)];
        let (levels, sway) = match self {
            Plant::Tree | Plant::Guayacan | Plant::Guava => (vec![level(16.0, tree), level(0.0, distant_tree)], 0.018),
            Plant::Plantain | Plant::Palm => (vec![level(0.0, plantain)], 0.03),
            Plant::Bush => (small(bush), 0.02),
            Plant::Fique | Plant::Tuft | Plant::Flowers => (small(fique), 0.0),
            Plant::Cactus => (small(cactus), 0.0),
            Plant::Maize | Plant::Cane => (small(maize), 0.06),
            Plant::Tobacco | Plant::Cotton => (small(tobacco), 0.04),
            Plant::Stone | Plant::Rock => (small(|builder| boulder(builder, 0.22)), 0.0),
        };
        Model { levels, sway, ..Model::default() }
    }
}

fn crown(builder: &mut MeshBuilder, centre: Vec3, radius: f32, sides: u32) {
    let outline = [(0.7, -0.55), (1.0, 0.0), (0.66, 0.56), (0.0, 0.76)];
    builder.facets(centre, sides, &outline.map(|(out, up)| (out * radius, up * radius)));
}

fn tree(builder: &mut MeshBuilder) {
    builder.colour(WOOD).rod((vec3(0.0, -0.3, 0.0), 0.13), (vec3(0.05, 1.2, 0.0), 0.07), 4);
    crown(builder.tinted(rgb(0x5f9a3c)), vec3(0.05, 1.7, 0.0), 0.66, 6);
    crown(builder.tinted(rgb(0x4a8436)), vec3(-0.36, 1.25, 0.26), 0.52, 5);
    crown(builder.tinted(rgb(0x74a642)), vec3(0.38, 1.3, -0.22), 0.48, 5);
}

fn distant_tree(builder: &mut MeshBuilder) {
    builder.colour(WOOD).rod((vec3(0.0, -0.3, 0.0), 0.13), (Vec3::Y, 0.08), 3);
    builder.tinted(rgb(0x5c963c)).facets(Vec3::ZERO, 5, &[(0.86, 1.05), (0.62, 1.85), (0.0, 2.2)]);
}

/// Leaves that spring from one point, rise to their middle and reach their tip, each given as (out, up).
fn rosette(builder: &mut MeshBuilder, from: Vec3, leaves: u32, width: f32, middle: (f32, f32), tip: (f32, f32)) {
    for leaf in 0..leaves {
        builder.within(turned(TAU * leaf as f32 / leaves as f32, from), |builder| {
            let (left, right) = (vec3(middle.0, middle.1, -width), vec3(middle.0, middle.1, width));
            builder.sheet(&[right, vec3(tip.0, tip.1, 0.0), left, Vec3::ZERO]);
        });
    }
}

fn plantain(builder: &mut MeshBuilder) {
    builder.colour(rgb(0x9aa050)).rod((vec3(0.0, -0.2, 0.0), 0.09), (Vec3::Y, 0.05), 4);
    rosette(builder.tinted(rgb(0x7cb844)), Vec3::Y, 6, 0.17, (0.45, 0.38), (0.95, 0.2));
}

fn bush(builder: &mut MeshBuilder) {
    builder.tinted(rgb(0x55883a)).facets(Vec3::ZERO, 5, &[(0.36, -0.05), (0.28, 0.26), (0.0, 0.38)]);
    builder.tinted(rgb(0x74a044)).facets(vec3(0.3, 0.0, 0.14), 5, &[(0.26, -0.05), (0.0, 0.26)]);
}

fn fique(builder: &mut MeshBuilder) {
    rosette(builder.tinted(rgb(0x7fae8a)), Vec3::ZERO, 7, 0.06, (0.18, 0.2), (0.42, 0.44));
}

fn cactus(builder: &mut MeshBuilder) {
    builder.tinted(rgb(0x5e9660));
    for (foot, height) in [(Vec3::ZERO, 0.95), (vec3(0.16, 0.0, 0.06), 0.6), (vec3(-0.1, 0.0, 0.13), 0.42)] {
        builder.lathe(foot, 4, &[(0.08, -0.2), (0.09, height - 0.08), (0.0, height)]);
    }
}

fn maize(builder: &mut MeshBuilder) {
    builder.tinted(rgb(0xd4c060)).rod((Vec3::ZERO, 0.04), (Vec3::Y * 0.75, 0.0), 3);
    rosette(builder.tinted(rgb(0x9cbc48)), Vec3::Y * 0.2, 3, 0.08, (0.2, 0.3), (0.44, 0.3));
}

fn tobacco(builder: &mut MeshBuilder) {
    rosette(builder.tinted(rgb(0x62a648)), Vec3::Y * 0.04, 4, 0.14, (0.2, 0.2), (0.42, 0.2));
}

pub fn boulder(builder: &mut MeshBuilder, radius: f32) {
    let lopsided = Affine3A::from_rotation_z(0.2) * Affine3A::from_scale(vec3(1.1, 1.0, 0.85) * radius);
    builder.colour(STONE).within(lopsided, |builder| {
        builder.facets(Vec3::ZERO, 5, &[(1.05, -0.5), (0.85, 0.65), (0.0, 1.0)]);
    });
}
