//! The solids that models are made of, and how finely.

use std::f32::consts::{PI, TAU};

use independencia_engine::glam::{Affine3A, Quat, Vec3, vec3};
use independencia_engine::{Level, MeshBuilder, Model};

use super::paint::swing;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Far,
    Low,
    Middle,
    Near,
}

impl Detail {
    /// One of four, from far to near.
    pub fn pick<T: Copy>(self, choices: [T; 4]) -> T {
        choices[self as usize]
    }
}

/// A model with a level for each detail, which is drawn from that many pixels to a tile.
pub fn in_levels(levels: &[(Detail, f32)], add: impl Fn(&mut MeshBuilder, Detail)) -> Model {
    let level = |&(detail, min_pixels_per_unit): &(Detail, f32)| {
        let mut builder = MeshBuilder::default();
        add(&mut builder, detail);
        Level { mesh: builder.finish(), min_pixels_per_unit }
    };
    Model { levels: levels.iter().map(level).collect(), ..Model::default() }
}

/// Turned anticlockwise as seen from above, then moved.
pub fn turned(radians: f32, to: Vec3) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(radians), to)
}

/// The level direction that is a share of a turn anticlockwise from x.
pub fn spoke(share: f32) -> Vec3 {
    let (sin, cos) = (TAU * share).sin_cos();
    vec3(cos, 0.0, -sin)
}

pub fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole as f32
}

/// A long leaf that leaves its stalk along x.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub length: f32,
    pub half_width: f32,
    /// Radians above level at its foot, and how many it has lost by its tip.
    pub rise: f32,
    pub droop: f32,
    pub segments: usize,
    /// Whether it is folded along a paler rib.
    pub has_rib: bool,
}

pub trait Shapes {
    fn at(&mut self, place: Vec3, add: impl FnOnce(&mut Self)) -> &mut Self;
    /// A box with no bottom.
    fn block(&mut self, min: Vec3, max: Vec3) -> &mut Self;
    /// A pole of even thickness.
    fn beam(&mut self, from: Vec3, to: Vec3, radius: f32) -> &mut Self;
    /// A smooth tube through points, each with its radius.
    fn tube(&mut self, path: &[(Vec3, f32)], sides: usize) -> &mut Self;
    /// A ball whose points stray by `lumps` of its radius, differently for each seed.
    fn blob(
        &mut self,
        centre: Vec3,
        radii: Vec3,
        rings_and_sides: (usize, usize),
        lumps: f32,
        seed: usize,
    ) -> &mut Self;
    fn leaf(&mut self, leaf: Leaf) -> &mut Self;
}

impl Shapes for MeshBuilder {
    fn at(&mut self, place: Vec3, add: impl FnOnce(&mut Self)) -> &mut Self {
        self.within(Affine3A::from_translation(place), add)
    }

    fn block(&mut self, min: Vec3, max: Vec3) -> &mut Self {
        let top = [
            vec3(max.x, max.y, max.z),
            vec3(max.x, max.y, min.z),
            vec3(min.x, max.y, min.z),
            vec3(min.x, max.y, max.z),
        ];
        for (left, right) in top.into_iter().zip(top.into_iter().cycle().skip(1)) {
            self.face(&[left.with_y(min.y), right.with_y(min.y), right, left]);
        }
        self.face(&top)
    }

    fn beam(&mut self, from: Vec3, to: Vec3, radius: f32) -> &mut Self {
        self.rod((from, radius), (to, radius), 4)
    }

    fn tube(&mut self, path: &[(Vec3, f32)], sides: usize) -> &mut Self {
        let last = path.len() - 1;
        let whole = (path[last].0 - path[0].0).normalize_or(Vec3::Y);
        let upright = Quat::from_rotation_arc(Vec3::Y, whole);
        self.grid((path.len(), sides), true, |ring, side| {
            let along = (path[(ring + 1).min(last)].0 - path[ring.saturating_sub(1)].0).normalize_or(whole);
            let outward = Quat::from_rotation_arc(whole, along) * upright * spoke(share(side, sides));
            (path[ring].0 + outward * path[ring].1, Vec3::ONE)
        })
    }

    fn blob(
        &mut self,
        centre: Vec3,
        radii: Vec3,
        (rings, sides): (usize, usize),
        lumps: f32,
        seed: usize,
    ) -> &mut Self {
        self.grid((rings + 2, sides), true, |ring, side| {
            let (out, down) = (PI * share(ring, rings + 1)).sin_cos();
            let is_pole = ring == 0 || ring > rings;
            let stray = 1.0 + lumps * swing(seed, ring * 31 + if is_pole { 0 } else { side });
            let round = if is_pole {
                Vec3::ZERO
            } else {
                spoke(share(side, sides) + lumps * (ring + seed * 3) as f32 * 2.0 / sides as f32)
            };
            (centre + (round * out - Vec3::Y * down) * radii * stray, Vec3::ONE)
        })
    }

    fn leaf(&mut self, Leaf { length, half_width, rise, droop, segments, has_rib }: Leaf) -> &mut Self {
        let step = |segment| Quat::from_rotation_z(rise - droop * (segment as f32 + 0.5) / segments as f32) * Vec3::X;
        let columns = 2 + usize::from(has_rib);
        let blade = |builder: &mut Self| {
            builder.grid((segments + 1, columns), false, |row, column| {
                let (along, across) = (share(row, segments), share(column, columns - 1) * 2.0 - 1.0);
                let spine: Vec3 = (0..row).map(step).sum::<Vec3>() * length / segments as f32;
                let width = if row == 0 || row == segments { 0.0 } else { half_width * (along * PI).sin().sqrt() };
                let fold = if has_rib { across.abs() * 0.3 } else { 0.0 };
                let shade = 0.74 + 0.34 * along + if across == 0.0 { 0.12 } else { 0.0 };
                (spine + vec3(0.0, fold, across) * width, Vec3::splat(shade))
            });
        };
        // Leaves let light through, so neither side is ever dark.
        self.edited(
            |builder| _ = builder.two_sided(blade),
            |vertex| vertex.normal = (vertex.normal + Vec3::Y * 1.2).normalize(),
        )
    }
}
