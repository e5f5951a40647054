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

pub fn deck(builder: &mut MeshBuilder) {
    let square = |builder: &mut MeshBuilder, middle: Vec3, half: f32| {
        builder
            .face(&[(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| middle + vec3(x, 0.0, z) * half));
    };
    square(builder.colour(STONE * 0.74), Vec3::Y * PAVING, 0.5);
    for stone in 0..9 {
        let middle = vec3(share(stone % 3, 3) - 1.0 / 3.0, PAVING * 1.6, share(stone / 3, 3) - 1.0 / 3.0);
        square(
            builder.colour(STONE.lerp(SANDSTONE, roll(stone, 1) * 0.6) * (1.0 + 0.06 * swing(stone, 2))),
            middle,
            0.153,
        );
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
