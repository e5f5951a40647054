//! A contact sheet, for judging models without starting the game.

use independencia_engine::glam::{UVec2, Vec2, Vec3, uvec2, vec3};
use independencia_engine::{Camera, Image, Mesh, Model, portrait};

use super::Catalogue;
use super::paint::rgb;
use crate::output::Output;

const WIDTH: u32 = 1600;
const GRASS: Vec3 = rgb(0x8a9c58);
const TINTS: [Vec3; 2] = [rgb(0xc4202c), rgb(0x2a56d0)];
const BLUE_SIDE: [&str; 5] = ["rifle", "espada", "barrera", "teniente", "barracks"];

/// What is shown of each model.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Views {
    Front,
    /// From the front and from behind
    Sides,
    /// Each level of detail
    Levels,
    /// Three moments of each clip
    Clips,
}

/// Each model that `output` wants, as a player's camera sees it, in cells of a size.
pub fn draw(output: &Output, views: Views, cell: u32) -> Image {
    let mut cells = Vec::new();
    for (name, model) in Catalogue::whole().wanted(output) {
        let counts: Vec<_> = model.levels.iter().map(|level| level.mesh.triangles().count()).collect();
        println!("{name}: {counts:?} triangles");
        let is_blue = BLUE_SIDE.iter().any(|kind| name.contains(kind));
        let tint =
            if name.contains("plants/") || name.contains("tree") { Vec3::ONE } else { TINTS[usize::from(is_blue)] };
        let (min, max) = model.still().bounds();
        let min = min.with_y(0.0);
        let distance = (max - min).length() * if matches!(views, Views::Clips) { 2.1 } else { 1.65 };
        for (mesh, yaw) in meshes(&model, views) {
            let camera = Camera { focus: vec3(0.0, max.y * 0.48, 0.0), distance, yaw, pitch: 0.6 };
            cells.push(portrait(&model, &mesh.above_ground(), tint, &camera, Vec2::splat(cell as f32)));
        }
    }
    let columns = (WIDTH / cell).clamp(1, cells.len().max(1) as u32);
    Image::paint(uvec2(columns, (cells.len() as u32).div_ceil(columns).max(1)) * cell, |at| {
        let place: UVec2 = at / cell;
        let texel =
            cells.get((place.y * columns + place.x) as usize).map(|image| image.get(at % cell)).unwrap_or_default();
        GRASS.lerp(texel.truncate(), texel.w).extend(1.0)
    })
}

/// Each with the camera's yaw.
fn meshes(model: &Model, views: Views) -> Vec<(Mesh, f32)> {
    let still = model.clips.first().map(|clip| model.pose(clip, 0.0)).unwrap_or_default();
    match views {
        Views::Front => vec![(model.still(), -1.1)],
        Views::Sides => vec![(model.still(), -1.1), (model.still(), 2.2)],
        Views::Levels => model.levels.iter().map(|level| (level.mesh.posed(&still), -1.1)).collect(),
        Views::Clips => {
            let poses =
                model.clips.iter().flat_map(|clip| [0.15, 0.45, 0.95].map(|t| model.pose(clip, clip.seconds * t)));
            poses.map(|pose| (model.levels[0].mesh.posed(&pose), -0.5)).collect()
        }
    }
}
