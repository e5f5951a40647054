//! Colonial buildings, made to fit a footprint. `half` is half its depth (x) and half its width (z).

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{Vec2, Vec3, vec2, vec3};

use super::palette::{BLACK, DARK_WOOD, GOLD, SANDSTONE, STONE, WOOD, rgb};
use super::turned;

pub const WHITEWASH: Vec3 = rgb(0xfaf4e4);
const CLAY_TILE: Vec3 = rgb(0xbc5a34);
const TRIMS: [Vec3; 2] = [rgb(0x2f7a54), rgb(0x2f6496)];
/// Walls go this far into the ground, so that none floats on a slope.
pub const FOOTING: f32 = -0.8;
/// How far doors and paint stand out from a wall.
pub const PROUD: f32 = 0.025;

pub fn block(builder: &mut MeshBuilder, half: Vec2, bottom: f32, top: f32) {
    builder.cuboid(vec3(-half.x, bottom, -half.y), vec3(half.x, top, half.y));
}

/// A flat shape on a wall that faces along x: its middle, half its width, its foot and its head.
pub fn panel(builder: &mut MeshBuilder, x: f32, z: f32, half_width: f32, bottom: f32, top: f32) {
    let (left, right) = (z - half_width, z + half_width);
    builder.face(&[vec3(x, bottom, right), vec3(x, bottom, left), vec3(x, top, left), vec3(x, top, right)]);
}

pub fn arch(builder: &mut MeshBuilder, x: f32, z: f32, half_width: f32, bottom: f32, top: f32) {
    let curve = (0..=6).map(|step| {
        let (sin, cos) = (PI * step as f32 / 6.0).sin_cos();
        vec3(x, top - half_width + sin * half_width, z - cos * half_width)
    });
    let foot = [vec3(x, bottom, z + half_width), vec3(x, bottom, z - half_width)];
    builder.face(&foot.into_iter().chain(curve).collect::<Vec<_>>());
}

/// Calls `add` for each wall in turn, front first, as if it faced along x, with the footprint as seen from there.
pub fn each_wall(builder: &mut MeshBuilder, half: Vec2, mut add: impl FnMut(&mut MeshBuilder, u32, Vec2)) {
    for wall in 0..4 {
        let half = if wall % 2 == 0 { half } else { vec2(half.y, half.x) };
        builder.within(turned(FRAC_PI_2 * wall as f32, Vec3::ZERO), |builder| add(builder, wall, half));
    }
}

/// The middles of the bays that a wall divides into.
pub fn bays(half_width: f32, bay_width: f32) -> impl Iterator<Item = f32> {
    let count = (half_width * 2.0 / bay_width).round().max(1.0);
    (0..count as u32).map(move |bay| half_width * ((bay as f32 * 2.0 + 1.0) / count - 1.0))
}

/// A hipped roof, laid in ribs of lighter and darker tiles that run down to the eaves.
pub fn roof(builder: &mut MeshBuilder, half: Vec2, eaves: f32) {
    let half = half + 0.2;
    let run = half.min_element();
    // Hairline gaps between the ribs then show tile and not whitewash.
    block(builder.colour(CLAY_TILE * 0.8), half - 0.18, eaves, eaves + 0.08);
    each_wall(builder, half, |builder, _, half| {
        let ribs = (half.y * 6.0).round() as u32 * 2;
        let edge = |rib: u32| {
            let z = half.y * (rib as f32 * 2.0 / ribs as f32 - 1.0);
            let climb = run.min(half.y - z.abs());
            (vec3(half.x, eaves, z), vec3(half.x - climb, eaves + climb * 0.55, z))
        };
        for rib in 0..ribs {
            let ((left_foot, left_head), (right_foot, right_head)) = (edge(rib), edge(rib + 1));
            let tone = [1.0, 0.86, 1.07, 0.88, 0.97, 0.82][rib as usize % 6];
            // The rib in which the hip meets the ridge has that corner too.
            let ends = [run - half.y, half.y - run].map(|z| vec3(half.x - run, eaves + run * 0.55, z));
            let corner = ends.into_iter().filter(|end| left_foot.z < end.z && end.z < right_foot.z);
            let outline: Vec<Vec3> =
                [right_foot, left_foot, left_head].into_iter().chain(corner).chain([right_head]).collect();
            builder.colour(CLAY_TILE * tone).face(&outline);
        }
        panel(builder.colour(DARK_WOOD), half.x, 0.0, half.y, eaves - 0.06, eaves);
    });
}

fn storey(builder: &mut MeshBuilder, half: Vec2, floor: f32, trim: Vec3, has_door: bool) {
    each_wall(builder, half, |builder, wall, half| {
        let x = half.x + PROUD;
        for (bay, z) in bays(half.y, 0.95).enumerate() {
            let is_door = has_door && wall % 2 == 0 && bay == 1;
            let (half_width, bottom) = if is_door { (0.24, floor) } else { (0.2, floor + 0.5) };
            panel(builder.colour(trim), x, z, half_width, bottom, floor + 1.02);
            panel(builder.colour(DARK_WOOD), x + PROUD, z, half_width - 0.07, bottom + 0.06, floor + 0.95);
        }
    });
}

pub fn house(builder: &mut MeshBuilder, half: Vec2, variant: usize) {
    let (half, trim) = (half - 0.1, TRIMS[variant % TRIMS.len()]);
    block(builder.colour(WHITEWASH), half, FOOTING, 1.4);
    block(builder.colour(trim), half + PROUD / 2.0, FOOTING, 0.26);
    storey(builder, half, 0.0, trim, true);
    roof(builder, half, 1.35);
}

pub fn town_hall(builder: &mut MeshBuilder, half: Vec2) {
    let half = half - 0.3;
    block(builder.colour(WHITEWASH), half, FOOTING, 2.65);
    block(builder.colour(SANDSTONE), half + PROUD / 2.0, FOOTING, 1.25);
    storey(builder, half, 1.3, TRIMS[0], false);
    each_wall(builder, half, |builder, _, half| {
        bays(half.y, 1.1).for_each(|z| arch(builder.colour(DARK_WOOD), half.x + PROUD, z, 0.32, 0.0, 1.02));
        let (inner, outer) = (half.x, half.x + 0.28);
        builder.colour(WOOD).cuboid(vec3(inner, 1.25, -half.y), vec3(outer, 1.33, half.y));
        builder.colour(TRIMS[0]).cuboid(vec3(outer - 0.05, 1.64, -half.y), vec3(outer, 1.7, half.y));
        bays(half.y, 0.25).for_each(|z| panel(builder, outer, z, 0.035, 1.33, 1.64));
    });
    roof(builder, half + 0.1, 2.6);
}

pub fn church(builder: &mut MeshBuilder, half: Vec2) {
    let half = half - 0.1;
    let nave = vec2(half.x - 0.2, half.y * 0.8);
    block(builder.colour(SANDSTONE), nave, FOOTING, 2.3);
    each_wall(builder, nave, |builder, _, half| {
        bays(half.y, 1.3).for_each(|z| arch(builder.colour(DARK_WOOD), half.x + PROUD, z, 0.16, 1.1, 1.8));
    });
    builder.within(turned(0.0, vec3(-0.15, 0.0, 0.0)), |builder| roof(builder, nave - vec2(0.1, 0.0), 2.25));

    let (front, tower) = (half.x, half.y * 0.29);
    builder.colour(SANDSTONE * 1.05).cuboid(vec3(front - 0.5, FOOTING, -nave.y), vec3(front - 0.1, 2.7, nave.y));
    for x in [front - 0.5, front - 0.1] {
        builder.sheet(&[vec3(x, 2.7, nave.y * 0.6), vec3(x, 2.7, -nave.y * 0.6), vec3(x, 3.4, 0.0)]);
    }
    arch(builder.colour(WHITEWASH), front - 0.1 + PROUD, 0.0, 0.56, 0.0, 1.62);
    arch(builder.colour(DARK_WOOD), front - 0.1 + PROUD * 2.0, 0.0, 0.42, 0.0, 1.48);
    arch(builder.colour(BLACK), front - 0.1 + PROUD, 0.0, 0.2, 2.0, 2.5);
    for z in [tower - half.y, half.y - tower] {
        builder.within(turned(0.0, vec3(front - tower, 0.0, z)), |builder| bell_tower(builder, tower));
    }
}

fn bell_tower(builder: &mut MeshBuilder, half: f32) {
    let half = Vec2::splat(half);
    block(builder.colour(SANDSTONE), half, FOOTING, 3.8);
    for ledge in [2.6, 3.75] {
        block(builder.colour(WHITEWASH), half + 0.07, ledge, ledge + 0.12);
    }
    each_wall(builder, half, |builder, _, half| arch(builder.colour(BLACK), half.x + PROUD, 0.0, 0.2, 2.9, 3.55));
    let dome = [(half.x, 3.87), (half.x * 0.8, 4.25), (half.x * 0.4, 4.5), (0.0, 4.6)];
    builder.colour(CLAY_TILE).facets(Vec3::ZERO, 8, &dome);
    block(builder.colour(GOLD), Vec2::splat(0.03), 4.55, 5.1);
    block(builder, vec2(0.03, 0.17), 4.86, 4.92);
}

pub fn little_roof(builder: &mut MeshBuilder, half: f32, eaves: f32) {
    builder.colour(CLAY_TILE).within(turned(FRAC_PI_4, Vec3::ZERO), |builder| {
        builder.facets(Vec3::ZERO, 4, &[(half * SQRT_2, eaves), (0.0, eaves + half * 0.7)]);
    });
}

pub fn well(builder: &mut MeshBuilder) {
    builder.colour(STONE).facets(Vec3::ZERO, 8, &[(0.46, -0.3), (0.46, 0.4), (0.33, 0.4)]);
    builder.colour(rgb(0x1e4658)).facets(Vec3::ZERO, 8, &[(0.33, 0.4), (0.0, 0.4)]);
    for z in [-0.38, 0.38] {
        builder.colour(WOOD).rod((vec3(0.0, 0.4, z), 0.045), (vec3(0.0, 1.2, z), 0.045), 4);
    }
    little_roof(builder, 0.45, 1.15);
}

pub fn edict_post(builder: &mut MeshBuilder) {
    block(builder.colour(STONE), Vec2::splat(0.28), -0.3, 0.14);
    block(builder.colour(WOOD), Vec2::splat(0.06), 0.14, 1.3);
    block(builder.colour(DARK_WOOD), vec2(0.08, 0.3), 0.6, 1.2);
    for side in [0.0, PI] {
        builder.within(turned(side, Vec3::ZERO), |builder| {
            panel(builder.colour(WHITEWASH), 0.08 + PROUD, 0.0, 0.2, 0.67, 1.13);
        });
    }
}
