//! Houses and the town hall. `half` is half the depth and the width of the ground that one stands on.

use std::f32::consts::FRAC_PI_2;

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::joinery::Joiner;
use super::plaza::{creeper, fountain, pot};
use super::roofs::{Roof, lean_to};
use super::walls::{FOOTING, PROUD, arch, ashlar, bays, each_wall, plaster, slab};
use crate::models::paint::{
    BLACK, BLUE_TRIM, CLAY_TILE, DARK_WOOD, GOLD, GREEN_TRIM, SANDSTONE, STONE, WHITEWASH, rgb,
};
use crate::models::shapes::{Detail, Shapes, turned};

const STOREY: f32 = 1.62;
const OCHRE: Vec3 = rgb(0xd89c48);

/// Whitewashed walls above a painted band, with a door front and back and windows in the other bays.
fn ground_floor(builder: &mut MeshBuilder, detail: Detail, half: Vec2, trim: Vec3, band: Vec3) {
    plaster(builder.colour(WHITEWASH), detail, half, 0.24, STOREY);
    plaster(builder.colour(band), detail.min(Detail::Middle), half, FOOTING, 0.24);
    each_wall(builder, half, |builder, wall, half_width| {
        let mut joiner = Joiner { builder, detail, trim };
        for (bay, z) in bays(half_width, [1.05, 1.6, 1.25, 1.6][wall]).enumerate() {
            match (wall, bay) {
                (0, 1) | (2, 0) => joiner.door(z, 0.0),
                (0, _) => joiner.caged_window(z, 0.0),
                _ => joiner.window(z, 0.0),
            }
        }
    });
}

pub fn house(builder: &mut MeshBuilder, detail: Detail, half: Vec2, style: usize) {
    let (half, trim) = (half - 0.08, [GREEN_TRIM, BLUE_TRIM][style % 2]);
    match style / 2 + style % 2 * 2 {
        0 => {
            ground_floor(builder, detail, half, trim, trim);
            Roof::hipped(half, STOREY).lay(builder, detail);
            creeper(builder, detail, vec3(half.x, 0.0, half.y), rgb(0xe0428c));
        }
        1 => with_porch(builder, detail, half, trim),
        2 => {
            ground_floor(builder, detail, half, trim, OCHRE);
            Roof { gables: Some(WHITEWASH), ..Roof::hipped(half, STOREY) }.lay(builder, detail);
            builder.at(vec3(-0.35, 0.0, half.y * 0.55), |builder| {
                slab(builder.colour(WHITEWASH), Vec2::splat(0.15), STOREY, 2.47);
                builder.colour(CLAY_TILE).within(turned(FRAC_PI_2 / 2.0, Vec3::ZERO), |builder| {
                    builder.facets(Vec3::ZERO, 4, &[(0.3, 2.47), (0.0, 2.64)]);
                });
            });
            pot(builder, detail, vec3(half.x + 0.12, 0.0, -half.y + 0.15));
        }
        _ => with_loft(builder, detail, half, trim),
    }
}

/// The roof runs on over a gallery of posts.
fn with_porch(builder: &mut MeshBuilder, detail: Detail, half: Vec2, trim: Vec3) {
    builder.at(Vec3::X * -0.22, |builder| ground_floor(builder, detail, half - Vec2::X * 0.22, trim, CLAY_TILE * 0.85));
    builder.colour(STONE).block(vec3(0.0, FOOTING, -half.y), vec3(half.x, 0.05, half.y));
    let post = |at: f32| vec3(half.x - 0.04, 0.05, (half.y - 0.05) * (at / 1.5 - 1.0));
    let mut joiner = Joiner { builder, detail, trim };
    for at in [0.0, 1.0, 2.0, 3.0] {
        joiner.builder.colour(trim * 0.9).beam(post(at), post(at).with_y(STOREY), 0.05);
    }
    joiner.railing(post(0.0), post(1.0));
    joiner.railing(post(2.0), post(3.0));
    Roof::hipped(half, STOREY).lay(builder, detail);
    creeper(builder, detail, vec3(-half.x, 0.0, -half.y), rgb(0xf08a2c));
}

/// One end has a room upstairs, with a balcony on each side.
fn with_loft(builder: &mut MeshBuilder, detail: Detail, half: Vec2, trim: Vec3) {
    let (half, eaves) = (half - Vec2::X * 0.1, 2.8);
    let loft = vec2(half.x, 0.7);
    ground_floor(builder, detail, half, trim, trim);
    builder.at(Vec3::Z * -loft.y, |builder| {
        Roof { gables: Some(WHITEWASH), ..Roof::hipped(half - Vec2::Y * loft.y, STOREY) }.lay(builder, detail);
    });
    builder.at(Vec3::Z * (half.y - loft.y), |builder| {
        plaster(builder.colour(WHITEWASH), detail, loft, STOREY, eaves);
        each_wall(builder, loft, |builder, wall, _| {
            let mut joiner = Joiner { builder, detail, trim };
            joiner.window(0.0, STOREY - 0.12);
            if wall % 2 == 0 && detail > Detail::Far {
                joiner.balcony(0.55, 0.27, STOREY, eaves - 0.05);
            }
        });
        Roof::hipped(loft + Vec2::X * 0.1, eaves).lay(builder, detail);
    });
}

/// Two storeys, with a stone arcade under a long balcony. A deep one has wings round a courtyard behind.
pub fn town_hall(builder: &mut MeshBuilder, detail: Detail, ground: Vec2) {
    let (half, eaves) = (vec2(ground.x.min(1.2) - 0.3, ground.y - 0.08), 3.05);
    builder.at(Vec3::X * (ground.x - half.x - 0.3), |builder| {
        ashlar(builder, detail, SANDSTONE, half, FOOTING, STOREY);
        plaster(builder.colour(WHITEWASH), detail, half, STOREY, eaves);
        each_wall(builder, half, |builder, wall, half_width| {
            let mut joiner = Joiner { builder, detail, trim: GREEN_TRIM };
            for z in bays(half_width, 0.95) {
                joiner.window(z, STOREY);
                arch(joiner.builder.colour(WHITEWASH), PROUD, z, 0.36, (0.0, 1.16));
                arch(joiner.builder.colour(DARK_WOOD * 0.7), PROUD * 2.0, z, 0.29, (0.0, 1.09));
            }
            if wall % 2 == 0 && detail > Detail::Far {
                joiner.balcony(half_width, 0.3, STOREY, eaves - 0.04);
            }
        });
        Roof::hipped(half + Vec2::X * 0.12, eaves).lay(builder, detail);
        bell_cote(builder, eaves + 0.4);
    });
    if ground.x > 2.0 {
        courtyard(builder, detail, ground);
    }
}

fn bell_cote(builder: &mut MeshBuilder, foot: f32) {
    let half = vec2(0.1, 0.3);
    slab(builder.colour(WHITEWASH), half, foot, foot + 0.85);
    each_wall(builder, half, |builder, wall, _| {
        if wall % 2 == 0 {
            arch(builder.colour(BLACK), PROUD, 0.0, 0.16, (foot + 0.32, foot + 0.74));
            builder.colour(GOLD).lathe(Vec3::Y * (foot + 0.4), 6, &[(0.11, 0.0), (0.06, 0.16), (0.0, 0.22)]);
        }
    });
    builder.colour(CLAY_TILE).cuboid(vec3(-0.17, foot + 0.85, -0.38), vec3(0.17, foot + 0.93, 0.38));
}

fn courtyard(builder: &mut MeshBuilder, detail: Detail, ground: Vec2) {
    let (wing, middle) = (vec2(0.45, ground.x - 1.1), Vec3::X * -1.02);
    builder.at(middle, |builder| {
        slab(builder.colour(STONE), vec2(wing.y, ground.y - 0.2), FOOTING, 0.04);
        for side in [-1.0, 1.0] {
            builder.within(turned(FRAC_PI_2 * side, Vec3::Z * side * (ground.y - wing.x - 0.08)), |builder| {
                ground_floor(builder, detail.min(Detail::Middle), wing, GREEN_TRIM, GREEN_TRIM);
                Roof::hipped(wing, STOREY).lay(builder, detail);
            });
        }
        builder.within(Affine3A::from_scale(Vec3::splat(0.8)), |builder| fountain(builder, detail));
        builder.within(turned(FRAC_PI_2 * 2.0, Vec3::X * (0.1 - wing.y)), |builder| {
            slab(builder.colour(WHITEWASH), vec2(0.08, ground.y - 0.9), FOOTING, 1.25);
            builder.at(Vec3::X * 0.08, |builder| Joiner { builder, detail, trim: GREEN_TRIM }.gate(0.0, 0.36, 0.98));
            builder.at(Vec3::X * -0.14, |builder| lean_to(builder, detail, ground.y - 0.95, 0.36, 1.42));
        });
        creeper(builder, detail, vec3(0.2 - wing.y, 0.0, 0.85), rgb(0xe0428c));
    });
}
