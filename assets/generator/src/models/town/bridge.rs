//! A stone bridge, in pieces of one tile whose origin is the middle of the deck.

use std::f32::consts::PI;

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{Vec3, vec3};

use crate::models::paint::{SANDSTONE, STONE, roll, swing};
use crate::models::shapes::{Shapes, share};

/// The deck lies this far above the road that meets it, so that the two never flicker.
const PAVING: f32 = 0.02;
const FOOTING: f32 = -1.8;
const ARCH_RADIUS: f32 = 0.36;
const ARCH_SPRING: f32 = -0.58;
const VOUSSOIRS: usize = 7;

/// Flagstones whose corners stray, so that no grid shows.
pub fn deck(builder: &mut MeshBuilder) {
    let corner = |x: usize, z: usize| {
        let along = |at: usize, seed: usize| {
            share(at, 3) - 0.5 + if at.is_multiple_of(3) { 0.0 } else { 0.1 * swing(x * 4 + z, seed) }
        };
        vec3(along(x, 3), PAVING, along(z, 4))
    };
    builder.colour(STONE * 0.8).face(&[corner(0, 0), corner(0, 3), corner(3, 3), corner(3, 0)]);
    for (stone, x, z) in (0..9).map(|stone| (stone, stone % 3, stone / 3)) {
        let corners = [corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)];
        let middle = corners.iter().sum::<Vec3>() / 4.0;
        // Each corner is knocked off.
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let outline = edges.flat_map(|(&from, &to)| [0.17, 0.83].map(|along| from.lerp(to, along)));
        let outline: Vec<Vec3> = outline.map(|point| point.lerp(middle, 0.05).with_y(PAVING * 1.6)).collect();
        builder.colour(STONE.lerp(SANDSTONE, roll(stone, 1) * 0.4) * (0.93 + 0.07 * swing(stone, 2))).face(&outline);
    }
}

/// An arch, on the edge of the tile that lies along x. Where people can step off, it has no parapet.
pub fn side(builder: &mut MeshBuilder, has_parapet: bool) {
    let (inner, outer, top) = (0.48, 0.7, if has_parapet { 0.26 } else { PAVING * 2.0 });
    builder.colour(SANDSTONE * 0.94).block(vec3(inner, -0.1, -0.5), vec3(outer, top, 0.5));
    if has_parapet {
        for (stone, z) in [-0.4, 0.01].into_iter().enumerate() {
            builder.colour(SANDSTONE * (1.04 + 0.05 * stone as f32));
            builder.block(vec3(inner - 0.03, top, z), vec3(outer + 0.03, top + 0.06, z + 0.39));
        }
    }
    for (from, to) in [(-0.5, -ARCH_RADIUS), (ARCH_RADIUS, 0.5)] {
        builder.colour(SANDSTONE * 0.86).block(vec3(-0.5, FOOTING, from), vec3(outer + 0.02, -0.05, to));
    }
    for z in [-0.5, 0.41].into_iter().filter(|_| has_parapet) {
        builder.colour(SANDSTONE).block(vec3(inner - 0.04, -0.3, z), vec3(outer + 0.07, top + 0.13, z + 0.09));
    }
    builder.colour(STONE).facets(
        vec3(outer, 0.0, 0.5),
        4,
        &[(0.24, FOOTING), (0.2, ARCH_SPRING), (0.0, ARCH_SPRING + 0.25)],
    );
    let curve = |step: usize, radius: f32, x: f32| {
        let (sin, cos) = (PI * share(step, VOUSSOIRS)).sin_cos();
        vec3(x, ARCH_SPRING + sin * radius, cos * radius)
    };
    for step in 0..VOUSSOIRS {
        let [from, to] = [step, step + 1].map(|step| curve(step, ARCH_RADIUS, outer));
        builder.colour(SANDSTONE * 0.9).face(&[from, to, to.with_y(-0.1), from.with_y(-0.1)]);
        let ring = [(step, 0.0), (step + 1, 0.0), (step + 1, 0.13), (step, 0.13)];
        builder.colour(SANDSTONE * [1.12, 1.0][step % 2]);
        builder.face(&ring.map(|(step, out)| curve(step, ARCH_RADIUS + out, outer + 0.035)));
    }
}
