//! What players build, at each step from the stakes that mark it out to its rubble.

use std::f32::consts::{FRAC_PI_2, TAU};

use independencia_engine::glam::{Affine3A, Vec2, Vec3, ivec2, vec2, vec3};
use independencia_engine::{Atmosphere, Camera, Image, Mesh, MeshBuilder, portrait};

use super::buildings::{FOOTING, PROUD, WHITEWASH, arch, bays, block, each_wall, little_roof, panel, roof};
use super::noise::{chance, chance_point};
use super::palette::{BLACK, DARK_WOOD, DAYLIGHT, LINEN, PLACEHOLDER, SANDSTONE, STEEL, STONE, STRAW, WOOD, rgb};
use super::{mesh, turned};

const ADOBE: Vec3 = rgb(0xc89a62);
const FRESH_WOOD: Vec3 = rgb(0xc9a066);
const CHARRED: Vec3 = rgb(0x2c2420);
const PORTRAIT_PIXELS: f32 = 256.0;
pub const RISING_STEPS: u8 = 3;
/// The last stage of damage, in which the roof is gone.
const GUTTED: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Planned,
    Rising { step: u8 },
    Standing { damage: u8 },
    Rubble,
}

/// Takes half the side of its square and a stage of damage.
type Shape = fn(&mut MeshBuilder, f32, u8);

pub struct Design {
    shape: Shape,
    half: f32,
    pub height: f32,
}

impl State {
    pub fn all() -> impl Iterator<Item = State> {
        let rising = (0..RISING_STEPS).map(|step| State::Rising { step });
        [State::Planned, State::Rubble]
            .into_iter()
            .chain(rising)
            .chain((0..=GUTTED).map(|damage| State::Standing { damage }))
    }
}

fn shape_of(kind: &str) -> Option<(Shape, f32)> {
    Some(match kind.to_lowercase().as_str() {
        "barracks" => (barracks, 2.5),
        "weapons-centre" => (weapons_centre, 2.4),
        "watchtower" => (watchtower, 3.9),
        "barricade" => (barricade, 0.8),
        _ => return None,
    })
}

impl Design {
    /// `kind` is a structure's id in the rules.
    pub fn of(kind: &str, size: i32) -> Self {
        let (shape, height) = shape_of(kind).unwrap_or_else(|| {
            tracing::warn!(?kind, "this kind of structure has no model");
            (|builder, half, _| block(builder.colour(PLACEHOLDER), Vec2::splat(half), FOOTING, 1.0), 1.0)
        });
        Self { shape, half: size as f32 / 2.0, height }
    }

    pub fn mesh(&self, state: State) -> Mesh {
        let &Self { shape, half, height } = self;
        mesh(|builder| match state {
            State::Planned => stakes(builder, half - 0.08),
            State::Rising { step } => {
                let share = f32::from(step + 1) / f32::from(RISING_STEPS + 1);
                let stunted = Affine3A::from_scale(vec3(0.92, share, 0.92));
                builder.within(stunted, |builder| shape(builder, half, GUTTED));
                scaffold(builder, half - 0.05, height * (share * 0.7 + 0.2));
            }
            State::Standing { damage } => {
                shape(builder, half, damage);
                debris(builder, half * 1.1, u32::from(damage) * 3);
            }
            State::Rubble => debris(builder, half * 0.9, 16),
        })
    }

    pub fn portrait(&self, tint: Vec3) -> Image {
        let distance = self.height.max(self.half * 2.4) * 2.1;
        let camera = Camera { focus: Vec3::Y * self.height * 0.42, distance, yaw: -1.1, pitch: 0.4 };
        let light = Atmosphere { towards_sun: vec3(0.75, 0.55, 0.35), ..DAYLIGHT };
        let mut mesh = self.mesh(State::Standing { damage: 0 });
        // There is no ground here to hide its footings.
        mesh.vertices.iter_mut().for_each(|vertex| vertex.position.y = vertex.position.y.max(0.0));
        portrait(&mesh, tint, &camera.lens(Vec2::splat(PORTRAIT_PIXELS)), &light)
    }
}

fn beam(builder: &mut MeshBuilder, from: Vec3, to: Vec3, radius: f32) {
    builder.rod((from, radius), (to, radius), 4);
}

fn each_side(builder: &mut MeshBuilder, half: f32, mut add: impl FnMut(&mut MeshBuilder, u32)) {
    each_wall(builder, Vec2::splat(half), |builder, wall, _| add(builder, wall));
}

fn stakes(builder: &mut MeshBuilder, half: f32) {
    each_side(builder, half, |builder, _| {
        beam(builder.colour(FRESH_WOOD), vec3(half, -0.4, half), vec3(half, 0.5, half), 0.05);
        beam(builder.tinted(Vec3::ONE), vec3(half, 0.32, half), vec3(half, 0.32, -half), 0.035);
    });
}

fn scaffold(builder: &mut MeshBuilder, half: f32, top: f32) {
    each_side(builder.colour(FRESH_WOOD), half, |builder, _| {
        beam(builder, vec3(half, FOOTING, half), vec3(half, top + 0.2, half), 0.05);
        beam(builder, vec3(half, top, half), vec3(half, top, -half), 0.04);
        beam(builder, vec3(half, 0.0, half), vec3(half, top, -half), 0.03);
    });
}

fn debris(builder: &mut MeshBuilder, half: f32, pieces: u32) {
    for piece in (0..pieces as i32).map(|piece| ivec2(piece, 0)) {
        let at = (chance_point(piece, 11) * 2.0 - 1.0) * half;
        let size = vec3(0.3, 0.14, 0.1) * (0.4 + half * 0.5);
        builder.colour([CHARRED, STONE, DARK_WOOD][piece.x as usize % 3]);
        builder
            .within(turned(chance(piece, 12) * TAU, vec3(at.x, 0.0, at.y)), |builder| _ = builder.cuboid(-size, size));
    }
}

/// A roof that is whole, then holed, then down to its rafters, over walls that crack.
fn roof_and_scars(builder: &mut MeshBuilder, half: Vec2, eaves: f32, damage: u8) {
    let run = half.min_element() + 0.2;
    if damage < GUTTED {
        roof(builder, half, eaves);
    } else {
        block(builder.colour(DARK_WOOD), half - 0.12, eaves, eaves + 0.07);
    }
    each_wall(builder, half, |builder, wall, half| {
        for scar in 0..i32::from(damage) {
            let at = (chance_point(ivec2(wall as i32, scar), 13) - 0.5) * vec2(half.y, eaves * 0.4);
            let on = |z: f32, y: f32| vec3(half.x + PROUD * 3.0, eaves * 0.6 + at.y + y, at.x + z);
            builder.colour(CHARRED).sheet(&[on(-0.12, 0.35), on(0.14, 0.05), on(0.02, -0.4)]);
        }
        let slope = |climb: f32, z: f32| vec3(half.x + 0.2 - climb, eaves + climb * 0.55 + 0.03, z);
        if damage == GUTTED {
            bays(half.y, 0.7)
                .for_each(|z| beam(builder.colour(WOOD), slope(0.2, z), slope(run - z.abs() * 0.7, z), 0.045));
        } else if damage > 0 {
            let size = f32::from(damage) * 0.2;
            builder.colour(CHARRED).sheet(&[slope(0.15, size), slope(0.25, -size * 1.3), slope(0.3 + size * 1.3, 0.0)]);
        }
    });
}

/// A flag in the colour of the owner's seat.
fn pennant(builder: &mut MeshBuilder, foot: Vec3, height: f32) {
    let head = foot + Vec3::Y * height;
    beam(builder.colour(DARK_WOOD), foot, head, 0.035);
    builder.tinted(Vec3::ONE).sheet(&[head, head + vec3(-0.25, -0.15, -0.95), head + vec3(0.15, -0.55, 0.0)]);
}

fn barracks(builder: &mut MeshBuilder, half: f32, damage: u8) {
    let walls = Vec2::splat(half - 0.3);
    block(builder.colour(WHITEWASH), walls, FOOTING, 1.6);
    block(builder.colour(STONE), walls + PROUD, FOOTING, 0.5);
    block(builder.tinted(Vec3::ONE), walls + PROUD, 1.2, 1.42);
    each_side(builder, half, |builder, wall| {
        for (bay, z) in bays(walls.y, 0.8).enumerate() {
            if wall == 0 && bay == 1 {
                arch(builder.colour(DARK_WOOD), walls.x + PROUD * 2.0, z, 0.36, 0.0, 1.12);
            } else {
                panel(builder.colour(BLACK), walls.x + PROUD, z, 0.07, 0.65, 1.05);
            }
        }
        let (corner, top) = (vec3(walls.x, 0.0, walls.y), if damage == GUTTED { 1.4 } else { 2.0 });
        builder.colour(SANDSTONE).facets(corner, 6, &[(0.33, FOOTING), (0.28, top), (0.0, top)]);
        if damage < GUTTED {
            builder.tinted(Vec3::ONE).facets(corner, 6, &[(0.38, top), (0.0, top + 0.42)]);
        }
    });
    roof_and_scars(builder, walls - 0.1, 1.58, damage);
    pennant(builder, Vec3::Y * 1.6, 1.7);
}

/// A smithy with a rack of blades before it.
fn weapons_centre(builder: &mut MeshBuilder, half: f32, damage: u8) {
    let walls = vec2(half * 0.58, half - 0.25);
    builder.within(turned(0.0, Vec3::X * (walls.x + 0.15 - half)), |builder| {
        block(builder.colour(ADOBE), walls, FOOTING, 1.45);
        block(builder.tinted(Vec3::ONE), walls + PROUD / 2.0, FOOTING, 0.3);
        arch(builder.colour(BLACK), walls.x + PROUD, 0.45, 0.45, 0.0, 1.1);
        arch(builder.colour(rgb(0xff9a30)), walls.x + PROUD * 2.0, 0.45, 0.25, 0.15, 0.6);
        roof_and_scars(builder, walls, 1.4, damage);
        builder.colour(STONE).cuboid(vec3(-0.25, 1.0, 0.5), vec3(0.25, 2.5 - 0.2 * f32::from(damage), 1.0));
    });
    let (back, front) = (walls.x * 2.0 + 0.15 - half, half - 0.1);
    if damage < 2 {
        for (stripe, z) in [-1.25, -0.95, -0.65, -0.35].into_iter().enumerate() {
            let cloth = if stripe % 2 == 0 { builder.tinted(Vec3::ONE) } else { builder.colour(LINEN) };
            let edge = front - 0.35;
            cloth.sheet(&[
                vec3(back, 1.36, z),
                vec3(back, 1.36, z + 0.3),
                vec3(edge, 1.15, z + 0.3),
                vec3(edge, 1.15, z),
            ]);
        }
    }
    beam(builder.colour(WOOD), vec3(front - 0.2, 0.55, -1.3), vec3(front - 0.2, 0.55, 0.0), 0.04);
    for z in [-1.3, 0.0] {
        beam(builder, vec3(front - 0.3, FOOTING, z), vec3(front - 0.3, 1.15, z), 0.05);
    }
    for z in (0..5 - damage).map(|blade| -1.1 + 0.22 * f32::from(blade)) {
        builder.colour(STEEL).rod((vec3(front, 0.0, z), 0.06), (vec3(front - 0.25, 0.9, z), 0.02), 3);
    }
    builder.colour(DARK_WOOD).facets(vec3(front - 0.35, 0.0, 0.75), 6, &[(0.22, FOOTING), (0.2, 0.3), (0.0, 0.3)]);
    builder.colour(BLACK).cuboid(vec3(front - 0.45, 0.3, 0.45), vec3(front - 0.25, 0.46, 1.05));
    pennant(builder, vec3(front - 0.1, -0.3, half - 0.15), 3.0);
}

fn watchtower(builder: &mut MeshBuilder, half: f32, damage: u8) {
    let (foot, head, floor) = (half - 0.2, half * 0.55, 2.5);
    each_side(builder, half, |builder, wall| {
        beam(builder.colour(WOOD), vec3(foot, FOOTING, foot), vec3(head, floor, head), 0.1);
        if wall >= u32::from(damage) {
            let at =
                |share: f32, side: f32| vec3(foot, FOOTING, foot * side).lerp(vec3(head, floor, head * side), share);
            beam(builder.colour(FRESH_WOOD), at(0.3, 1.0), at(0.9, -1.0), 0.05);
            beam(builder, at(0.3, -1.0), at(0.9, 1.0), 0.05);
            builder
                .tinted(Vec3::ONE)
                .cuboid(vec3(head + 0.08, floor, -head - 0.12), vec3(head + 0.14, floor + 0.38, head + 0.12));
        }
        beam(builder.colour(DARK_WOOD), vec3(head, floor, head), vec3(head, floor + 0.9, head), 0.05);
    });
    block(builder.colour(if damage < 2 { WOOD } else { CHARRED }), Vec2::splat(head + 0.15), floor - 0.1, floor);
    if damage < GUTTED {
        little_roof(builder, head + 0.25 - 0.08 * f32::from(damage), floor + 0.9);
    }
}

fn barricade(builder: &mut MeshBuilder, half: f32, damage: u8) {
    block(builder.colour(ADOBE * 0.75), Vec2::splat(half * 0.7), -0.3, 0.1);
    for (x, y) in [(-0.13, 0.2), (0.13, 0.2), (0.0, 0.42), (0.0, 0.62)].into_iter().take(4 - usize::from(damage)) {
        builder.colour(WOOD * (0.9 + y * 0.5)).cuboid(vec3(x - 0.11, y - 0.1, -half), vec3(x + 0.11, y + 0.09, half));
    }
    for turn in [0.0, FRAC_PI_2 * 2.0] {
        builder.within(turned(turn, Vec3::ZERO), |builder| {
            let tip = vec3(0.48, 0.9 - 0.15 * f32::from(damage), 0.22);
            builder.colour(FRESH_WOOD).rod((vec3(-0.25, 0.0, 0.22), 0.08), (tip, 0.02), 4);
            builder.colour(STRAW * 0.85).ball(vec3(0.3, 0.17, -0.2), 0.19, 5);
        });
    }
    let top = 0.72 - 0.2 * f32::from(damage.min(2));
    builder.tinted(Vec3::ONE).cuboid(vec3(-0.13, top - 0.2, -0.09), vec3(0.13, top + 0.01, 0.09));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_structure_looks_different_in_every_state() {
        for structure in crate::battlefield::fixtures::rules().structures {
            assert!(shape_of(&structure.id).is_some(), "{}", structure.id);
            let design = Design::of(&structure.id, structure.size);
            let shapes: Vec<Vec<Vec3>> =
                State::all().map(|state| design.mesh(state).vertices.iter().map(|v| v.position).collect()).collect();
            assert!(shapes.iter().enumerate().all(|(index, shape)| !shapes[..index].contains(shape)));
        }
    }
}
