//! What stands in a plaza or against a wall.

use std::f32::consts::PI;

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{Vec2, Vec3, vec2, vec3};

use super::roofs::Roof;
use super::walls::{PROUD, bays, panel, slab};
use crate::models::paint::{BLACK, BLUE_TRIM, CLAY_TILE, CRIMSON, DARK_WOOD, GOLD, GREEN_TRIM, IRON, LEAF, LINEN};
use crate::models::paint::{SANDSTONE, STONE, STRAW, WATER, WOOD, rgb, swing};
use crate::models::shapes::{Detail, Shapes, share, spoke, turned};

/// A bougainvillea that climbs a corner and spills over the roof.
pub fn creeper(builder: &mut MeshBuilder, detail: Detail, foot: Vec3, flower: Vec3) {
    let along = -Vec3::Z * foot.z.signum();
    for clump in (0..11).step_by(detail.pick([99, 3, 3, 1])).filter(|_| detail > Detail::Far) {
        let up = share(clump, 10);
        let stray = vec3(swing(clump, 1) * 0.5, swing(clump, 2), swing(clump, 3)) * 0.1;
        let place =
            foot + Vec3::Y * (0.15 + 1.52 * (up * 1.6).min(1.0)) + along * (0.08 + (up - 0.5).max(0.0) * 1.5) + stray;
        let colour = if clump % 3 == 0 { LEAF[0].lerp(LEAF[1], 0.45) } else { flower * (1.0 + 0.12 * swing(clump, 4)) };
        builder.colour(colour).blob(place, Vec3::splat(detail.pick([0.0, 0.24, 0.24, 0.19])), (2, 5), 0.25, clump);
    }
}

pub fn pot(builder: &mut MeshBuilder, detail: Detail, foot: Vec3) {
    if detail == Detail::Near {
        builder.colour(CLAY_TILE).lathe(foot, 6, &[(0.06, -0.1), (0.13, 0.16), (0.09, 0.28)]);
        builder.colour(LEAF[1] * 0.8).blob(foot + Vec3::Y * 0.38, Vec3::splat(0.15), (2, 5), 0.3, 1);
    }
}

pub fn barrel(builder: &mut MeshBuilder, foot: Vec3) {
    builder.colour(WOOD).lathe(foot, 7, &[(0.13, -0.1), (0.17, 0.2), (0.135, 0.4)]);
    builder.colour(WOOD * 1.25).lathe(foot, 7, &[(0.135, 0.39), (0.0, 0.39)]);
    builder.colour(IRON).lathe(foot, 7, &[(0.168, 0.26), (0.162, 0.3)]);
}

pub fn fountain(builder: &mut MeshBuilder, detail: Detail) {
    let sides = detail.pick([6, 8, 8, 8]);
    builder.colour(STONE).facets(Vec3::ZERO, sides, &[(0.66, -0.4), (0.66, 0.06), (0.5, 0.06)]);
    builder.colour(SANDSTONE).facets(Vec3::ZERO, sides, &[(0.52, 0.06), (0.56, 0.36), (0.46, 0.36), (0.46, 0.26)]);
    builder.colour(WATER).facets(Vec3::ZERO, sides, &[(0.46, 0.28), (0.0, 0.28)]);
    let stem = [(0.12, 0.28), (0.06, 0.62), (0.27, 0.78), (0.23, 0.8)];
    builder.colour(SANDSTONE * 1.06).lathe(Vec3::ZERO, sides, &stem);
    builder.lathe(Vec3::ZERO, 6, &[(0.05, 0.78), (0.035, 0.98), (0.08, 1.06), (0.0, 1.2)]);
    builder.colour(WATER * 1.2).facets(Vec3::ZERO, sides, &[(0.23, 0.79), (0.0, 0.79)]);
    for out in (0..4).map(|jet| spoke(share(jet, 4) + 0.1)).filter(|_| detail == Detail::Near) {
        let fall = [(0.36, 0.28, 0.022), (0.33, 0.62, 0.016), (0.25, 0.8, 0.014)];
        builder.colour(rgb(0xd4f0f0)).tube(&fall.map(|(x, y, radius)| ((out * x).with_y(y), radius)), 3);
    }
}

pub fn well(builder: &mut MeshBuilder, detail: Detail) {
    builder.colour(STONE).facets(Vec3::ZERO, 8, &[(0.42, -0.4), (0.42, 0.36)]);
    builder.colour(SANDSTONE).facets(Vec3::ZERO, 8, &[(0.47, 0.34), (0.47, 0.43), (0.32, 0.43), (0.32, 0.2)]);
    builder.colour(WATER * 0.45).facets(Vec3::ZERO, 8, &[(0.32, 0.25), (0.0, 0.25)]);
    for z in [-0.38, 0.38] {
        builder.colour(WOOD).beam(vec3(0.0, 0.4, z), vec3(0.0, 1.3, z), 0.05);
    }
    builder.beam(vec3(0.0, 0.95, -0.46), vec3(0.0, 0.95, 0.46), 0.045);
    builder.colour(STRAW).beam(Vec3::Y * 0.95, Vec3::Y * 0.7, 0.012);
    builder.colour(DARK_WOOD).lathe(Vec3::Y * 0.55, 6, &[(0.07, 0.0), (0.1, 0.16), (0.0, 0.14)]);
    Roof { gables: Some(WOOD), ..Roof::hipped(vec2(0.16, 0.36), 1.3) }.lay(builder, detail);
}

pub fn edict_post(builder: &mut MeshBuilder, detail: Detail) {
    slab(builder.colour(STONE), Vec2::splat(0.3), -0.3, 0.08);
    slab(builder.colour(SANDSTONE), Vec2::splat(0.18), 0.08, 0.24);
    slab(builder.colour(WOOD), Vec2::splat(0.05), 0.24, 1.4);
    slab(builder.colour(DARK_WOOD), vec2(0.07, 0.3), 0.6, 1.32);
    builder.colour(CLAY_TILE).cuboid(vec3(-0.13, 1.32, -0.36), vec3(0.13, 1.38, 0.36));
    for side in [0.0, PI] {
        builder.within(turned(side, Vec3::ZERO), |builder| {
            panel(builder.colour(LINEN), 0.07 + PROUD, 0.0, 0.22, (0.66, 1.24));
            panel(builder.colour(CRIMSON), 0.07 + PROUD * 2.0, -0.1, 0.045, (0.7, 0.79));
            for line in (0..4).filter(|_| detail == Detail::Near) {
                let y = 1.14 - 0.085 * line as f32;
                panel(
                    builder.colour(BLACK),
                    0.07 + PROUD * 2.0,
                    0.0,
                    if line == 0 { 0.09 } else { 0.16 },
                    (y, y + 0.022),
                );
            }
        });
    }
}

/// A market table under a striped awning.
pub fn stall(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    let (stripe, goods) =
        [(CRIMSON, GOLD), (GREEN_TRIM, rgb(0xf08a2c)), (GOLD, LEAF[1]), (BLUE_TRIM, CLAY_TILE)][variant % 4];
    slab(builder.colour(WOOD), vec2(0.2, 0.42), -0.3, 0.36);
    for (index, z) in bays(0.5, 0.2).enumerate() {
        let edge = [(-0.3, 1.08), (0.3, 0.9), (0.32, 0.8)];
        builder.colour(if index % 2 == 0 { stripe } else { LINEN }).two_sided(|builder| {
            builder.grid((3, 2), false, |row, side| {
                (vec3(edge[2 - row].0, edge[2 - row].1, z + [0.1, -0.1][side]), Vec3::ONE)
            });
        });
    }
    for (x, z) in [(-0.27, -0.46), (-0.27, 0.46), (0.27, -0.46), (0.27, 0.46)] {
        builder.colour(DARK_WOOD).rod((vec3(x, -0.3, z), 0.025), (vec3(x, 0.98 - x * 0.3, z), 0.025), 3);
    }
    for (index, z) in bays(0.4, 0.27).enumerate().filter(|_| detail == Detail::Near) {
        builder.colour([goods, STRAW][index % 2]).blob(
            vec3(0.07, 0.39, z),
            vec3(0.13, 0.11, 0.12),
            (2, 5),
            0.15,
            index,
        );
    }
}
