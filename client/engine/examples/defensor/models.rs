//! The Earth, the ships and their foes, all made from plain shapes.

use std::f32::consts::FRAC_PI_2;

use independencia_engine::glam::{Affine3A, Quat, Vec2, Vec3, Vec4, uvec2, vec2, vec3};
use independencia_engine::noise::{ramp, solid};
use independencia_engine::{Image, Mesh, MeshBuilder, Model, ModelId, Scene, rgb};

use crate::battle::SHIPS;

/// The continents as ovals: longitude, latitude, and the half width and height, in degrees.
#[rustfmt::skip]
const LANDS: [[f32; 4]; 20] = [
    [-110.0, 60.0, 42.0, 12.0], [-98.0, 42.0, 25.0, 13.0], [-72.0, 52.0, 14.0, 9.0], [-102.0, 24.0, 8.0, 9.0],
    [-86.0, 14.0, 10.0, 4.0], [-70.0, 2.0, 11.0, 11.0], [-55.0, -11.0, 20.0, 13.0], [-66.0, -32.0, 9.0, 21.0],
    [-42.0, 72.0, 16.0, 10.0], [10.0, 20.0, 27.0, 15.0], [25.0, -7.0, 15.0, 27.0], [-3.0, 41.0, 7.0, 4.5],
    [25.0, 53.0, 27.0, 11.0], [100.0, 60.0, 72.0, 14.0], [85.0, 38.0, 42.0, 16.0], [47.0, 25.0, 10.0, 11.0],
    [78.0, 19.0, 7.0, 11.0], [103.0, 18.0, 7.0, 12.0], [116.0, -2.0, 14.0, 4.0], [134.0, -25.0, 20.0, 11.0],
];
const HULL: Vec3 = rgb(0xe4e9f2);
const METAL: Vec3 = rgb(0x565f78);

pub struct Models {
    pub earth: ModelId,
    pub clouds: ModelId,
    pub ships: [ModelId; 3],
    pub rocks: [ModelId; 4],
    pub invader: ModelId,
}

impl Models {
    pub fn add_to(scene: &mut Scene) -> Self {
        Self {
            earth: scene.add_model(&globe(land_and_sea)),
            clouds: scene.add_model(&globe(|uv| Vec3::ONE.extend(ramp(0.53, 0.75, billows(uv, vec3(3.0, 7.0, 3.0)))))),
            ships: [0, 1, 2].map(|choice| scene.add_model(&ship(choice).into())),
            rocks: [1, 2, 3, 4].map(|salt| scene.add_model(&rock(salt).into())),
            invader: scene.add_model(&invader().into()),
        }
    }
}

fn globe(colour: impl Fn(Vec2) -> Vec4) -> Model {
    let size = uvec2(640, 320);
    Model::textured(Mesh::globe(24), Image::paint(size, |at| colour((at.as_vec2() + 0.5) / size.as_vec2())).into())
}

/// From 0 to 1, with no seam.
fn billows(uv: Vec2, fineness: Vec3) -> f32 {
    let point = Mesh::on_globe(uv) * fineness;
    solid(point, 1) * 0.55 + solid(point * 2.6, 2) * 0.3 + solid(point * 7.0, 3) * 0.15
}

fn land_and_sea(uv: Vec2) -> Vec4 {
    let (place, rough) = ((uv - 0.5) * vec2(360.0, -180.0), billows(uv, Vec3::splat(6.0)) - 0.5);
    let inside = |&[x, y, width, height]: &[f32; 4]| 1.0 - ((place - vec2(x, y)) / vec2(width, height)).length();
    let (land, latitude) = (LANDS.iter().map(inside).fold(-1.0, f32::max) + rough * 0.9, place.y.abs() + rough * 25.0);
    let sea = rgb(0x124a9c).lerp(rgb(0x2a8cc8), ramp(-0.3, 0.0, land));
    let ground = rgb(0xcdb070).lerp(rgb(0x3f8f43), ramp(2.0, 11.0, (latitude - 25.0).abs())) * (1.0 + rough * 0.6);
    sea.lerp(ground, ramp(-0.02, 0.02, land)).lerp(Vec3::ONE, ramp(67.0, 72.0, latitude)).extend(1.0)
}

/// A faceted solid that lies along x. The outline is (radius, x).
fn pod(builder: &mut MeshBuilder, at: Vec3, flatness: f32, outline: &[(f32, f32)]) {
    let lying =
        Affine3A::from_scale_rotation_translation(vec3(flatness, 1.0, 1.0), Quat::from_rotation_z(-FRAC_PI_2), at);
    builder.within(lying, |builder| _ = builder.facets(Vec3::ZERO, 8, outline));
}

fn ship(choice: usize) -> Mesh {
    let (girth, span, sweep) = [(0.22, 1.0, -1.25), (0.3, 1.5, 0.15), (0.56, 1.05, -0.45)][choice];
    let (mut builder, colour) = (MeshBuilder::default(), SHIPS[choice].colour);
    let body =
        [(0.0, -1.0), (girth * 0.8, -1.0), (girth * 1.2, -0.4), (girth, 0.4), (girth * 0.4, 1.2), (0.0, 1.7 - girth)];
    pod(builder.colour(HULL), Vec3::ZERO, 0.7, &body);
    pod(
        builder.colour(rgb(0x16355e)),
        vec3(0.25, girth * 0.6, 0.0),
        0.9,
        &[(0.0, -0.4), (0.18, -0.1), (0.14, 0.25), (0.0, 0.55)],
    );
    for side in [-1.0, 1.0] {
        let at = |x, y, z: f32| vec3(x, y, z * side);
        builder.colour(colour).sheet(&[
            at(0.6, 0.0, 0.1),
            at(sweep + 0.3, -0.1, span),
            at(sweep - 0.1, -0.1, span),
            at(-0.85, 0.0, 0.1),
        ]);
        builder.sheet(&[
            at(-0.3, 0.1, girth),
            at(-1.0, 0.1, girth),
            at(-1.2, 0.65, girth + 0.25),
            at(-0.95, 0.65, girth + 0.25),
        ]);
        pod(
            builder.colour(HULL),
            at(sweep, -0.1, span),
            1.0,
            &[(0.0, -0.3), (girth * 0.36, -0.1), (girth * 0.3, 0.4), (0.0, 1.0)],
        );
        pod(
            builder.colour(METAL),
            at(-0.7, 0.0, girth + 0.12),
            1.0,
            &[(0.0, -0.4), (0.15, -0.45), (0.2, 0.0), (0.0, 0.5)],
        );
    }
    builder.finish()
}

fn rock(salt: u32) -> Mesh {
    let mut builder = MeshBuilder::default();
    for corners in Mesh::globe(7).triangles() {
        let corners = corners.map(|corner| corner.position * (0.62 + 0.75 * solid(corner.position * 1.7 + 9.0, salt)));
        builder.colour(rgb(0x6e6258).lerp(rgb(0xc0a88e), solid(corners[0] * 3.0, salt))).face(&corners);
    }
    builder.finish()
}

fn invader() -> Mesh {
    let mut builder = MeshBuilder::default();
    builder.colour(rgb(0xa05ce0)).facets(Vec3::ZERO, 12, &[(0.0, -0.35), (0.5, -0.3), (1.1, 0.0), (0.5, 0.25)]);
    builder.colour(rgb(0x8dff7a)).lathe(Vec3::ZERO, 12, &[(0.5, 0.25), (0.42, 0.48), (0.22, 0.64), (0.0, 0.68)]);
    for lamp in 0..6 {
        let way = Vec2::from_angle(lamp as f32 * std::f32::consts::TAU / 6.0) * 0.84;
        builder.colour(rgb(0xfff07a)).ball(vec3(way.x, 0.12, way.y), 0.11, 6);
    }
    builder.finish()
}
