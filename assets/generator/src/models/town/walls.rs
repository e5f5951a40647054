//! Walls. What is added to one is made as if it faced along x, with its right towards -z.

use std::f32::consts::{FRAC_PI_2, PI};

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{FloatExt, Vec2, Vec3, vec2, vec3};

use crate::models::paint::{roll, swing};
use crate::models::shapes::{Detail, Shapes, share, turned};

/// Walls go this far into the ground, so that none floats on a slope.
pub const FOOTING: f32 = -0.8;
/// How far paint stands out from a wall.
pub const PROUD: f32 = 0.015;

/// Calls `add` for each wall in turn, front first, with its face at x = 0. It is given the wall's number and half its
/// width. `half` is half the building's depth and width.
pub fn each_wall(builder: &mut MeshBuilder, half: Vec2, mut add: impl FnMut(&mut MeshBuilder, usize, f32)) {
    for wall in 0..4 {
        let half = if wall % 2 == 0 { half } else { vec2(half.y, half.x) };
        builder.within(turned(FRAC_PI_2 * wall as f32, Vec3::ZERO), |builder| {
            builder.at(Vec3::X * half.x, |builder| add(builder, wall, half.y));
        });
    }
}

/// The middles of the bays that a wall divides into.
pub fn bays(half_width: f32, bay_width: f32) -> impl Iterator<Item = f32> {
    let count = (half_width * 2.0 / bay_width).round().max(1.0);
    (0..count as u32).map(move |bay| half_width * ((bay as f32 * 2.0 + 1.0) / count - 1.0))
}

pub fn panel(builder: &mut MeshBuilder, x: f32, z: f32, half_width: f32, (bottom, top): (f32, f32)) {
    let (left, right) = (z + half_width, z - half_width);
    builder.face(&[vec3(x, bottom, left), vec3(x, bottom, right), vec3(x, top, right), vec3(x, top, left)]);
}

/// A panel with a round head.
pub fn arch(builder: &mut MeshBuilder, x: f32, z: f32, half_width: f32, (bottom, top): (f32, f32)) {
    let curve = (0..=6).map(|step| {
        let (sin, cos) = (PI * share(step, 6)).sin_cos();
        vec3(x, top - half_width + sin * half_width, z - cos * half_width)
    });
    let foot = [vec3(x, bottom, z + half_width), vec3(x, bottom, z - half_width)];
    builder.face(&foot.into_iter().chain(curve).collect::<Vec<_>>());
}

/// A panel with a top and two sides, that stands out by `x`.
pub fn ledge(builder: &mut MeshBuilder, x: f32, z: f32, half_width: f32, (bottom, top): (f32, f32)) {
    let outline = [
        vec3(x, bottom, z + half_width),
        vec3(x, top, z + half_width),
        vec3(x, top, z - half_width),
        vec3(x, bottom, z - half_width),
    ];
    for edge in outline.windows(2) {
        builder.face(&[edge[0], edge[1], edge[1].with_x(0.0), edge[0].with_x(0.0)]);
    }
    panel(builder, x, z, half_width, (bottom, top));
}

/// A box round the upright through the origin.
pub fn slab(builder: &mut MeshBuilder, half: Vec2, bottom: f32, top: f32) {
    builder.block(vec3(-half.x, bottom, -half.y), vec3(half.x, top, half.y));
}

/// Four plastered walls, with enough vertices to take their shade. Rain has splashed the foot.
pub fn plaster(builder: &mut MeshBuilder, detail: Detail, half: Vec2, bottom: f32, top: f32) {
    let floor = bottom.max(0.0);
    let mut heights = vec![bottom, top];
    if detail == Detail::Near {
        heights = vec![bottom, floor, floor.lerp(top, 0.35), floor.lerp(top, 0.72), top];
        heights.dedup();
    }
    each_wall(builder, half, |builder, _, half_width| {
        let columns = if detail == Detail::Near { (half_width * 3.0).ceil() as usize } else { 1 };
        builder.grid((heights.len(), columns + 1), false, |row, column| {
            let stain = if heights[row] <= 0.0 && detail == Detail::Near { vec3(0.88, 0.82, 0.74) } else { Vec3::ONE };
            (vec3(0.0, heights[row], half_width * (1.0 - 2.0 * share(column, columns))), stain)
        });
    });
}

/// Four walls of cut stone. From near, each block has its own tone.
pub fn ashlar(builder: &mut MeshBuilder, detail: Detail, colour: Vec3, half: Vec2, bottom: f32, top: f32) {
    let floor = if detail == Detail::Near { bottom.max(0.0) } else { top };
    if floor > bottom {
        plaster(builder.colour(colour), Detail::Far, half, bottom, floor);
    }
    let courses = ((top - floor) / 0.3).round() as usize;
    each_wall(builder, half, |builder, wall, half_width| {
        let blocks = (half_width * 3.2).round().max(1.0) as usize;
        for (course, block) in
            (0..courses).flat_map(|course| (0..blocks + course % 2).map(move |block| (course, block)))
        {
            let joint =
                |at: usize| ((at as f32 - (course % 2) as f32 / 2.0) / blocks as f32).clamp(0.0, 1.0) * 2.0 - 1.0;
            let (from, to, seed) = (joint(block) * half_width, joint(block + 1) * half_width, wall * 40 + block);
            let tone =
                (1.0 + 0.1 * swing(seed, course)) * Vec3::ONE.lerp(vec3(1.0, 0.92, 0.82), roll(course, seed).powi(2));
            let heights = (floor.lerp(top, share(course, courses)), floor.lerp(top, share(course + 1, courses)));
            panel(builder.colour(colour * tone), 0.0, (from + to) / 2.0, (to - from) / 2.0, heights);
        }
    });
}
