//! The crimson flag of the rebels and the Crown's cross of Burgundy.

use std::f32::consts::TAU;

use independencia_engine::glam::{Quat, Vec3, vec3};
use independencia_engine::{Channel, Clip, MeshBuilder, Model, Skeleton, Track};
use independencia_world::Side;

use super::mesh;
use super::palette::{self, DARK_WOOD, GOLD, LINEN};

pub const WAVE_SECONDS: f32 = 1.6;

/// A pole from `foot` with a flag that flies backwards from its head.
pub fn banner(builder: &mut MeshBuilder, side: Side, foot: Vec3, height: f32, cloth: f32) {
    let head = foot + Vec3::Y * height;
    pole(builder, foot, head, cloth);
    fly(builder, side, head, cloth);
}

fn pole(builder: &mut MeshBuilder, foot: Vec3, head: Vec3, cloth: f32) {
    builder.colour(DARK_WOOD).rod((foot, cloth * 0.04), (head, cloth * 0.03), 4);
    builder.colour(GOLD).ball(head, cloth * 0.07, 4);
}

fn fly(builder: &mut MeshBuilder, side: Side, head: Vec3, length: f32) {
    // The cloth hangs askew, so that it shows from above and from the front as well as from the side.
    let (along, down) = (vec3(-0.9, 0.0, 0.4) * length, vec3(0.0, -0.62, 0.16) * length);
    let at = |u: f32, v: f32| head + along * u + down * (v + 0.08);
    let crimson = palette::of_side(Side::Comuneros);
    builder.colour(if side == Side::Comuneros { crimson } else { LINEN });
    builder.sheet(&[at(0.0, 0.0), at(1.0, 0.0), at(1.0, 1.0), at(0.0, 1.0)]);
    for face in [-1.0, 1.0] {
        let on = |u, v| at(u, v) + along.cross(down).normalize() * 0.012 * face;
        match side {
            Side::Comuneros => {
                builder.colour(GOLD).sheet(&[on(0.5, 0.25), on(0.66, 0.5), on(0.5, 0.75), on(0.34, 0.5)])
            }
            Side::Spanish => builder
                .colour(crimson)
                .sheet(&[on(0.0, 0.0), on(0.16, 0.0), on(1.0, 1.0), on(0.84, 1.0)])
                .sheet(&[on(0.84, 0.0), on(1.0, 0.0), on(0.16, 1.0), on(0.0, 1.0)]),
        };
    }
}

/// A town's flagpole, which is bare while nobody holds the town. Its one clip waves the flag.
pub fn flagpole(owner: Option<Side>) -> Model {
    let (head, cloth) = (Vec3::Y * 3.8, 1.6);
    let mut skeleton = Skeleton::default();
    skeleton.add_pivot(None, Vec3::ZERO);
    let joint = skeleton.add_pivot(None, head);
    let shape = mesh(|builder| {
        pole(builder, Vec3::Y * -0.3, head, cloth);
        if let Some(side) = owner {
            fly(builder.joint(joint), side, head, cloth);
        }
    });
    let key = |step: u8| {
        let along = f32::from(step) / 12.0;
        (along * WAVE_SECONDS, Quat::from_rotation_y((along * TAU).sin() * 0.22))
    };
    let channels = vec![Channel { joint, track: Track::Rotation((0..=12).map(key).collect()) }];
    Model { skeleton, clips: vec![Clip { name: "wave".into(), seconds: WAVE_SECONDS, channels }], ..shape.into() }
}
