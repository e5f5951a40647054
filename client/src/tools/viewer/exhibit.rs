//! The model that is being looked at, and how it is posed and placed.

use std::f32::consts::FRAC_PI_2;
use std::ops::RangeInclusive;
use std::sync::Arc;

use independencia_engine::glam::{Affine3A, BVec3, EulerRot, Quat, Vec3};
use independencia_engine::{Clip, Level, Model};

use super::figures::{self, Figures, box_round};
use super::files::Watch;
use crate::art::METRES_PER_TILE;
use crate::art::people::HEIGHT;

/// From a model made in millimetres to one made in kilometres, with room to spare.
pub const SCALES: RangeInclusive<f32> = 0.0001..=10_000.0;
/// A clip is measured at this many moments, or fewer where that would pose too many vertices.
const MOMENTS: usize = 24;
const MAX_POSED_VERTICES: usize = 2_000_000;

pub struct Exhibit {
    pub name: String,
    /// In metres.
    pub model: Arc<Model>,
    pub figures: Figures,
    /// A built-in model has none.
    pub watch: Option<Watch>,
    /// Why the model is not what its files now hold.
    pub trouble: Option<String>,
    pub stance: Stance,
    pub cut: Cut,
    /// Into the clip.
    pub seconds: f32,
    bounds: (Vec3, Vec3),
}

/// What the user has done to the model, along its file's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    pub metres: Vec3,
    pub degrees: Vec3,
    pub scale: f32,
}

/// The part of the model that is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    /// `None` is the pose at rest.
    pub clip: Option<usize>,
    /// `None` goes by distance, as the game does.
    pub level: Option<usize>,
}

/// A file's models face along z, and the engine's along x.
pub fn from_file_axes() -> Quat {
    Quat::from_rotation_y(FRAC_PI_2)
}

impl Stance {
    pub const AS_MADE: Self = Self { metres: Vec3::ZERO, degrees: Vec3::ZERO, scale: 1.0 };

    pub fn rotation(&self) -> Quat {
        let Vec3 { x, y, z } = self.degrees.map(f32::to_radians);
        from_file_axes() * Quat::from_euler(EulerRot::YXZ, y, x, z) * from_file_axes().inverse()
    }

    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale),
            self.rotation(),
            from_file_axes() * self.metres,
        )
    }
}

impl Cut {
    /// With one clip alone, which then has all the frames that a model may have.
    pub fn of(self, model: &Model) -> Model {
        let Model { levels, materials, sway, skeleton, morph_weights, clips, .. } = model;
        let alone = |level: usize| vec![Level { mesh: levels[level].mesh.clone(), min_pixels_per_unit: 0.0 }];
        let clip = self.clip.and_then(|clip| clips.get(clip));
        Model {
            levels: self.level.map_or_else(|| levels.clone(), alone),
            materials: materials.clone(),
            sway: *sway,
            skeleton: skeleton.clone(),
            morph_weights: morph_weights.clone(),
            clips: Vec::from_iter(clips.first().map(|_| clip.cloned().unwrap_or_default())),
            ..Model::default()
        }
    }
}

impl Exhibit {
    pub fn new(name: String, model: Model) -> Self {
        Self {
            name,
            figures: Figures::of(&model),
            watch: None,
            trouble: None,
            stance: Stance::AS_MADE,
            cut: Cut { clip: model.clips.first().map(|_| 0), level: Some(0) },
            seconds: 0.0,
            bounds: figures::bounds(&model),
            model: Arc::new(model),
        }
    }

    /// Takes a newer model from the same files, and stays as it is as far as that allows.
    pub fn renew(&mut self, new: Self) {
        let model = &new.model;
        let same_clip = |old: &Clip| {
            let is_same = |&index: &usize| model.clips.get(index).is_some_and(|clip| clip.name == old.name);
            self.cut.clip.filter(is_same).or((0..model.clips.len()).find(is_same))
        };
        let first = model.clips.first().map(|_| 0);
        let clip = self.clip().map_or(first.filter(|_| self.model.clips.is_empty()), |old| same_clip(old).or(first));
        let cut = Cut { clip, level: self.cut.level.map(|level| level.min(model.levels.len() - 1)) };
        *self = Self { watch: self.watch.take(), stance: self.stance, cut, seconds: self.seconds, ..new };
    }

    pub fn clip(&self) -> Option<&Clip> {
        self.model.clips.get(self.cut.clip?)
    }

    pub fn clip_seconds(&self) -> f32 {
        self.clip().map_or(0.0, |clip| clip.seconds)
    }

    /// Goes round from either end of the clip to the other.
    pub fn advance(&mut self, seconds: f32) {
        let length = self.clip_seconds();
        self.seconds = if length > 0.0 { (self.seconds + seconds).rem_euclid(length) } else { 0.0 };
    }

    /// The box round it where it is placed, as it first stands, in metres.
    pub fn placed_bounds(&self) -> (Vec3, Vec3) {
        let (transform, (min, max)) = (self.stance.transform(), self.bounds);
        let corner = |bits: u8| Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), max, min);
        box_round((0..8).map(|bits| transform.transform_point3(corner(bits))))
    }

    /// The same, all through the clip.
    pub fn placed_reach(&self) -> (Vec3, Vec3) {
        let transform = self.stance.transform();
        box_round(self.points_in_clip().into_iter().map(|point| transform.transform_point3(point)))
    }

    /// The centre and radius of a sphere that holds the model, as it was made, all through the clip.
    pub fn sphere(&self) -> (Vec3, f32) {
        let points = self.points_in_clip();
        let (min, max) = box_round(points.iter().copied());
        let centre = min.midpoint(max);
        (centre, points.iter().map(|point| point.distance(centre)).fold(0.0, f32::max))
    }

    fn points_in_clip(&self) -> Vec<Vec3> {
        let (mesh, rest) = (&self.model.levels[0].mesh, Clip::default());
        let clip = self.clip().unwrap_or(&rest);
        let moments = if clip.seconds > 0.0 { MOMENTS.min(MAX_POSED_VERTICES / (mesh.vertices.len() + 1)) } else { 0 };
        let poses = (0..=moments).map(|at| self.model.pose(clip, clip.seconds * at as f32 / moments.max(1) as f32));
        let posed = poses.flat_map(|pose| mesh.points(&pose)).map(|(position, _)| position);
        posed.chain(self.model.lines.iter().flatten().copied()).collect()
    }

    /// Makes it as tall as a soldier, and stands it on the ground at the origin.
    pub fn fit(&mut self) {
        let (min, max) = self.placed_bounds();
        let scale = self.stance.scale * HEIGHT * METRES_PER_TILE / (max.y - min.y);
        if SCALES.contains(&scale) {
            self.stance.scale = scale;
        }
        let (min, max) = self.placed_bounds();
        self.stance.metres -= from_file_axes().inverse() * min.midpoint(max).with_y(min.y);
    }
}
