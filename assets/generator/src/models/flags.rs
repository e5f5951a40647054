//! The crimson flag of the rebels and the Crown's cross of Burgundy.

use std::f32::consts::TAU;
use std::sync::Arc;

use independencia_engine::glam::{Quat, Vec2, Vec3, vec2, vec3};
use independencia_engine::{Channel, Clip, Material, MeshBuilder, Model, Skeleton, Texture, Track, Wrap};

use super::paint::{DARK_WOOD, GOLD, STONE};
use super::shapes::{Detail, Shapes, in_levels, share};
use crate::pictures::icons;
use crate::pictures::pen::{self, Pen};

const TEXELS: u32 = 96;
/// The cloth has a joint at each of these many places along it.
const JOINTS: usize = 7;
const KEYS_PER_WAVE: usize = 10;
const WAVE_SECONDS: f32 = 1.6;
/// It hangs askew, so that it shows from above and from the front as well as from the side.
const ALONG: Vec3 = vec3(-0.74, -0.08, 0.66);
const DOWN: Vec3 = vec3(0.0, -0.68, 0.0);

#[derive(Clone, Copy)]
pub enum Arms {
    Comuneros,
    Spanish,
}

/// A flag that flies backwards from the head of a pole. Its cloth is a model's second material.
#[derive(Clone, Copy)]
pub struct Flag {
    pub arms: Arms,
    pub head: Vec3,
    pub length: f32,
}

impl Flag {
    pub fn pole(self, builder: &mut MeshBuilder, foot: Vec3, sides: u32) {
        let (head, radius) = (self.head + Vec3::Y * self.length * 0.05, self.length * 0.024);
        builder.colour(DARK_WOOD).rod((foot, radius * 1.3), (head, radius), sides);
        builder.colour(GOLD).lathe(head, sides, &[(0.0, 0.0), (radius * 2.4, radius * 2.5), (0.0, radius * 9.0)]);
    }

    /// `first_joint` is the first of those that [`Self::rig`] adds.
    pub fn cloth(self, builder: &mut MeshBuilder, first_joint: usize, detail: Detail) {
        let columns = detail.pick([2, 4, JOINTS, JOINTS]);
        let place = |uv: Vec2| self.head + (ALONG * uv.x + DOWN * uv.y + Vec3::Z * 0.14 * uv.y * uv.x) * self.length;
        let uv_of = |row, column| vec2(share(column, columns - 1), 1.0 - row as f32);
        let mut uvs = (0..2).flat_map(|row| (0..columns).map(move |column| uv_of(row, column)));
        builder.colour(Vec3::ONE).edited(
            |builder| _ = builder.grid((2, columns), false, |row, column| (place(uv_of(row, column)), Vec3::ONE)),
            |vertex| {
                (vertex.uv, vertex.material) = (uvs.next().unwrap_or_default(), 1);
                vertex.joints[0] = (first_joint + (vertex.uv.x * (JOINTS - 1) as f32).round() as usize) as u16;
            },
        );
    }

    pub fn rig(self, skeleton: &mut Skeleton, parent: usize) {
        for joint in 0..JOINTS {
            skeleton.add_pivot(Some(parent), self.head + ALONG * self.length * share(joint, JOINTS - 1));
        }
    }

    /// Gives a model whose last joints are this flag's the cloth's material, and a wind in every clip.
    pub fn hoist(self, model: &mut Model) {
        let texture = Texture { image: Arc::new(Pen::picture(TEXELS, |pen| self.paint(pen))), wrap: [Wrap::Clamp; 2] };
        model.materials =
            vec![Material::PLAIN, Material { texture: Some(texture), double_sided: true, ..Material::PLAIN }];
        let (first, aside) = (model.skeleton.joints.len() - JOINTS, ALONG.cross(Vec3::Y).normalize());
        for (clip, joint) in (0..model.clips.len()).flat_map(|clip| (1..JOINTS).map(move |joint| (clip, joint))) {
            let (clip, along) = (&mut model.clips[clip], share(joint, JOINTS - 1));
            let keys = KEYS_PER_WAVE * (clip.seconds / 0.9).round().max(1.0) as usize;
            let phases = (0..=keys)
                .map(|key| (clip.seconds * share(key, keys), TAU * (share(key, KEYS_PER_WAVE) - along * 1.1)));
            let (rest, reach) = (model.skeleton.joints[first + joint].translation, self.length * 0.1 * along.sqrt());
            let moves =
                phases.clone().map(|(time, phase)| (time, rest + (aside + Vec3::Y * 0.35) * reach * phase.sin()));
            let turns = phases.map(|(time, phase)| (time, Quat::from_rotation_y(0.7 * phase.cos())));
            let tracks = [Track::Translation(moves.collect()), Track::Rotation(turns.collect())];
            clip.channels.extend(tracks.map(|track| Channel { joint: first + joint, track }));
        }
    }

    fn paint(self, pen: &mut Pen) {
        let all = "M0 0H100V100H0Z";
        match self.arms {
            Arms::Comuneros => {
                pen.fill(0xc8222e, all).line(pen::GOLD, 3.0, "M5 6H95V94H5Z").placed(
                    (50.0, 50.0),
                    0.62,
                    0.0,
                    icons::sun,
                );
            }
            Arms::Spanish => icons::burgundy_cross(pen.fill(pen::WHITE, all)),
        }
    }
}

/// A town's flagpole, which is bare while nobody holds the town.
pub fn flagpole(arms: Option<Arms>) -> Model {
    let flag = Flag { arms: arms.unwrap_or(Arms::Comuneros), head: Vec3::Y * 3.8, length: 1.7 };
    let mut model = in_levels(&[(Detail::Near, 0.0)], |builder, detail| {
        builder.colour(STONE).block(vec3(-0.15, -0.3, -0.15), vec3(0.15, 0.22, 0.15));
        flag.pole(builder, Vec3::ZERO, 6);
        if arms.is_some() {
            flag.cloth(builder, 1, detail);
        }
    });
    if arms.is_some() {
        model.skeleton.add_pivot(None, Vec3::ZERO);
        flag.rig(&mut model.skeleton, 0);
        model.clips.push(Clip { name: "wave".into(), seconds: WAVE_SECONDS, channels: Vec::new() });
        flag.hoist(&mut model);
    }
    model
}
