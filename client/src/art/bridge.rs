//! A stone bridge, in pieces of one tile whose origin is the middle of the deck.

use std::f32::consts::PI;

use independencia_engine::Model;
use independencia_engine::glam::{ivec2, vec3};

use super::mesh;
use super::noise::chance;
use super::palette::{SANDSTONE, STONE};

/// The deck lies this far above the road that meets it, so that the two never flicker.
const PAVING: f32 = 0.02;
const FOOTING: f32 = -1.8;
const ARCH_RADIUS: f32 = 0.38;
const ARCH_SPRING: f32 = -0.5;

pub fn deck() -> Model {
    let flagstones = mesh(|builder| {
        for stone in (0..9).map(|index| ivec2(index % 3, index / 3)) {
            let corner = |x, z| vec3((stone.x + x) as f32 / 3.0 - 0.5, PAVING, (stone.y + z) as f32 / 3.0 - 0.5);
            builder.colour(STONE.lerp(SANDSTONE, 0.4) * (0.92 + 0.16 * chance(stone, 1)));
            builder.face(&[corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)]);
        }
    });
    flagstones.into()
}

/// An arch, on the edge of the tile that lies along x. Where people can step off, it has no parapet.
pub fn side(has_parapet: bool) -> Model {
    let wall = mesh(|builder| {
        let (inner, outer, top) = (0.48, 0.7, if has_parapet { 0.26 } else { PAVING * 2.0 });
        builder.colour(SANDSTONE * 0.95).cuboid(vec3(inner, -0.1, -0.5), vec3(outer, top, 0.5));
        if has_parapet {
            builder.colour(SANDSTONE).cuboid(vec3(inner - 0.03, top, -0.5), vec3(outer + 0.03, top + 0.06, 0.5));
        }
        for (from, to) in [(-0.5, -ARCH_RADIUS), (ARCH_RADIUS, 0.5)] {
            builder.colour(SANDSTONE * 0.92).cuboid(vec3(-0.5, FOOTING, from), vec3(outer + 0.06, -0.05, to));
        }
        let curve = |step: u32| {
            let (sin, cos) = (PI * step as f32 / 6.0).sin_cos();
            vec3(outer, ARCH_SPRING + sin * ARCH_RADIUS, cos * ARCH_RADIUS)
        };
        for (from, to) in (0..6).map(|step| (curve(step), curve(step + 1))) {
            builder.colour(SANDSTONE).face(&[from, to, to.with_y(-0.1), from.with_y(-0.1)]);
        }
    });
    wall.into()
}
