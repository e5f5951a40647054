//! The game's art, made by code. Lengths are in tiles, and a model faces along x with its right hand towards z.

pub mod bridge;
mod buildings;
pub mod flags;
pub mod ground;
pub mod palette;
pub mod people;
pub mod pictures;
pub mod plants;
pub mod props;
pub mod works;

use independencia_engine::glam::{Affine3A, Quat, Vec3};
pub use independencia_engine::noise;
use independencia_engine::{Level, Mesh, MeshBuilder};

fn mesh(add: impl FnOnce(&mut MeshBuilder)) -> Mesh {
    let mut builder = MeshBuilder::default();
    add(&mut builder);
    builder.finish()
}

fn level(min_pixels_per_unit: f32, add: impl FnOnce(&mut MeshBuilder)) -> Level {
    Level { mesh: mesh(add), min_pixels_per_unit }
}

/// Turned about the upright, then moved.
fn turned(radians: f32, to: Vec3) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(radians), to)
}
