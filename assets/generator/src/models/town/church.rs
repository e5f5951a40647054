//! A sandstone church with two towers and a dome, on ground 6 deep and 4 wide.

use std::f32::consts::{FRAC_PI_2, PI};

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{Vec2, Vec3, vec2, vec3};

use super::joinery::Joiner;
use super::plaza::stall;
use super::roofs::Roof;
use super::walls::{FOOTING, PROUD, arch, ashlar, bays, each_wall, ledge, slab};
use crate::models::paint::{BLACK, CLAY_TILE, GOLD, SANDSTONE, STONE, WHITEWASH, WOOD, rgb};
use crate::models::shapes::{Detail, Shapes, share, spoke, turned};

const NAVE: Vec2 = vec2(2.4, 1.2);
const EAVES: f32 = 2.4;
const TOWER: f32 = 0.52;
const DRESSED: Vec3 = rgb(0xe8d2a8);

pub fn church(builder: &mut MeshBuilder, detail: Detail) {
    builder.at(Vec3::X * -0.45, |builder| {
        ashlar(builder, detail, SANDSTONE, NAVE, FOOTING, EAVES);
        each_wall(builder, NAVE, |builder, wall, half_width| {
            for z in bays(half_width, 1.2).filter(|_| wall > 0) {
                arch(builder.colour(DRESSED), PROUD, z, 0.22, (1.2, 2.02));
                arch(builder.colour(rgb(0x30384c)), PROUD * 2.0, z, 0.15, (1.27, 1.95));
                if detail > Detail::Far && z + 0.7 < half_width {
                    ledge(builder.colour(SANDSTONE * 0.96), 0.22, z + 0.6, 0.12, (FOOTING, 1.7));
                }
            }
        });
        Roof::hipped(NAVE, EAVES).lay(builder, detail);
    });
    builder.at(vec3(-1.5, EAVES + 0.3, 0.0), |builder| dome(builder, detail));
    builder.at(Vec3::X * 2.3, |builder| front(builder, detail));
    for side in [-1.0, 1.0] {
        builder.at(vec3(2.3, 0.0, side * (1.93 - TOWER)), |builder| tower(builder, detail));
        for (index, x) in [0.9, -1.3].into_iter().enumerate().filter(|_| detail > Detail::Far) {
            let place = turned(-FRAC_PI_2 * side, vec3(x + side * 0.2, 0.0, side * 1.68));
            builder.within(place, |builder| stall(builder, detail, index + usize::from(side > 0.0) * 2));
        }
    }
}

fn cross(builder: &mut MeshBuilder, foot: f32) {
    slab(builder.colour(GOLD), Vec2::splat(0.028), foot, foot + 0.5);
    slab(builder, vec2(0.028, 0.15), foot + 0.3, foot + 0.36);
}

/// The wall between the towers, which rises to a curved gable.
fn front(builder: &mut MeshBuilder, detail: Detail) {
    let (half, top) = (vec2(0.36, 0.92), 2.9);
    ashlar(builder, detail, SANDSTONE * 1.04, half, FOOTING, top);
    slab(builder.colour(DRESSED), half + 0.06, top, top + 0.1);
    builder.at(Vec3::X * (half.x - 0.12), |builder| {
        let outline = |step: usize| {
            let across = share(step, 10) * 2.0 - 1.0;
            vec3(0.0, top + 0.1 + 0.36 * (1.0 + (across * PI).cos()) + 0.1, across * half.y)
        };
        for (from, to) in (0..10).map(|step| (outline(step), outline(step + 1))) {
            builder.colour(SANDSTONE * 1.04).sheet(&[from, to, to.with_y(top), from.with_y(top)]);
            builder.colour(DRESSED).beam(from, to, 0.08);
        }
        cross(builder, top + 0.95);
    });
    builder.at(Vec3::X * half.x, |builder| {
        Joiner { builder, detail, trim: WOOD * 0.7 }.gate(0.0, 0.42, 1.55);
        ledge(builder.colour(DRESSED), 0.16, 0.0, 0.82, (1.78, 1.9));
        for z in [-0.68, 0.68] {
            builder.colour(DRESSED).rod((vec3(0.08, 0.0, z), 0.085), (vec3(0.08, 1.78, z), 0.07), 6);
        }
        for (radius, colour, x) in [(0.32, DRESSED, PROUD), (0.23, rgb(0x304878), PROUD * 2.0)] {
            let rim = (0..10).map(|at| spoke(share(at, 10)) * radius).map(|out| vec3(x, 2.4 - out.z, -out.x));
            builder.colour(colour).face(&rim.collect::<Vec<_>>());
        }
        for (step, top) in [(0.42, 0.05), (0.26, 0.11)] {
            ledge(builder.colour(STONE), step, 0.0, 0.9, (FOOTING, top));
        }
    });
}

fn tower(builder: &mut MeshBuilder, detail: Detail) {
    let (shaft, belfry, floor, top) = (Vec2::splat(TOWER), Vec2::splat(TOWER - 0.07), 3.0, 4.0);
    ashlar(builder, detail, SANDSTONE, shaft, FOOTING, floor);
    ashlar(builder, detail.min(Detail::Middle), SANDSTONE * 1.05, belfry, floor, top);
    for (half, y) in [(shaft + 0.04, 1.78), (shaft + 0.08, floor), (belfry + 0.1, top)] {
        slab(builder.colour(DRESSED), half, y, y + 0.11);
    }
    each_wall(builder, belfry, |builder, _, half_width| {
        arch(builder.colour(BLACK), PROUD, 0.0, 0.22, (floor + 0.2, top - 0.12));
        if detail > Detail::Far {
            builder.colour(GOLD * 0.85).lathe(Vec3::Y * (floor + 0.36), 6, &[(0.14, 0.0), (0.08, 0.22), (0.0, 0.3)]);
            builder.colour(DRESSED).facets(vec3(0.0, top + 0.11, half_width), 4, &[(0.08, 0.0), (0.0, 0.34)]);
            arch(builder.colour(BLACK), 0.07 + PROUD, 0.0, 0.08, (2.2, 2.62));
        }
    });
    cupola(builder, detail, Vec3::Y * (top + 0.1), 0.42);
    cross(builder, top + 0.62);
}

/// A tiled dome with ribs.
fn cupola(builder: &mut MeshBuilder, detail: Detail, foot: Vec3, radius: f32) {
    let (rings, sides) = detail.pick([(2, 6), (3, 8), (3, 8), (5, 24)]);
    builder.colour(CLAY_TILE).grid((rings + 1, sides), true, |ring, side| {
        let (up, out) = (FRAC_PI_2 * share(ring, rings)).sin_cos();
        let is_rib = sides > 8 && side % 3 == 0;
        let (out, shade) = if is_rib { (out * 1.07, Vec3::splat(1.18)) } else { (out, Vec3::ONE) };
        (foot + (spoke(share(side, sides)) * out.max(0.0) + Vec3::Y * up * 1.25) * radius, shade)
    });
}

fn dome(builder: &mut MeshBuilder, detail: Detail) {
    builder.colour(WHITEWASH).facets(Vec3::ZERO, 8, &[(0.85, -0.3), (0.85, 0.72)]);
    builder.colour(DRESSED).facets(Vec3::ZERO, 8, &[(0.94, 0.72), (0.94, 0.8), (0.7, 0.82)]);
    for side in 0..8 {
        builder.within(turned(PI * (side as f32 + 0.5) / 4.0, Vec3::ZERO), |builder| {
            arch(builder.colour(BLACK), 0.8, 0.0, 0.1, (0.3, 0.64))
        });
    }
    cupola(builder, detail, Vec3::Y * 0.8, 0.76);
    builder.colour(WHITEWASH).facets(Vec3::Y * 1.68, 6, &[(0.15, 0.0), (0.15, 0.26), (0.2, 0.26), (0.0, 0.44)]);
    cross(builder, 2.08);
}
