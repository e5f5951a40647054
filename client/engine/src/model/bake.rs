//! Skins every frame of every clip ahead of time. A vertex then costs the graphics card one look-up, however rich the
//! rig, and any number of copies, each at its own moment, are one draw call.

use glam::Vec3;

use super::{Model, Playback, Pose};
use crate::image::to_bytes;

/// The widest texture that every adapter supports. The model shader has the same number.
pub const POSE_TEXTURE_WIDTH: usize = 2048;
/// Enough for a sword stroke, since frames are blended.
const FRAMES_PER_SECOND: f32 = 20.0;

pub struct BakedLevel {
    pub min_pixels_per_unit: f32,
    pub colours: Vec<[u8; 4]>,
    pub indices: Vec<u32>,
    /// Frame after frame of vertices: a position as a share of the model's radius, and a normal of five bits an axis.
    pub poses: Vec<[i16; 4]>,
}

pub struct BakedModel {
    pub levels: Vec<BakedLevel>,
    /// Reaches every vertex of every frame from the origin.
    pub radius: f32,
    pub sway: f32,
    /// The first frame of each clip, and how many follow it.
    clips: Vec<(u32, u32)>,
}

impl BakedModel {
    pub fn new(model: &Model) -> Self {
        let mut frames: Vec<Pose> = Vec::new();
        let mut clips = Vec::new();
        for clip in &model.clips {
            let steps = (clip.seconds * FRAMES_PER_SECOND).ceil().max(1.0) as u32;
            clips.push((frames.len() as u32, steps));
            frames.extend((0..=steps).map(|step| model.pose(clip, clip.seconds * step as f32 / steps as f32)));
        }
        if frames.is_empty() {
            frames.push(Pose::default());
        }
        let skinned: Vec<Vec<(Vec3, Vec3)>> = (model.levels.iter().map(|level| &level.mesh))
            .map(|mesh| frames.iter().flat_map(|pose| mesh.points(pose)).collect())
            .collect();
        let radius = skinned.iter().flatten().map(|(position, _)| position.length()).fold(f32::EPSILON, f32::max);
        let levels = model.levels.iter().zip(skinned).map(|(level, skinned)| BakedLevel {
            min_pixels_per_unit: level.min_pixels_per_unit,
            colours: (level.mesh.vertices.iter())
                .map(|vertex| {
                    to_bytes((vertex.colour * model.material(vertex.material).base_colour).extend(vertex.tinted))
                })
                .collect(),
            indices: level.mesh.indices.clone(),
            poses: skinned.into_iter().map(|(position, normal)| pack(position / radius, normal)).collect(),
        });
        let levels = levels.filter(|level| !level.indices.is_empty()).collect();
        Self { levels, radius, sway: model.sway, clips }
    }

    /// The frame at or before a moment, with the way on to the next as its fraction.
    pub fn frame(&self, playback: Playback) -> f32 {
        let (first, steps) = self.clips.get(playback.clip).copied().unwrap_or_default();
        first as f32 + playback.progress.clamp(0.0, 1.0) * steps as f32
    }
}

fn pack(position: Vec3, normal: Vec3) -> [i16; 4] {
    let position = position * f32::from(i16::MAX);
    let normal = (normal * 15.0 + 15.5).as_ivec3();
    [position.x as i16, position.y as i16, position.z as i16, (normal.x | normal.y << 5 | normal.z << 10) as i16]
}
