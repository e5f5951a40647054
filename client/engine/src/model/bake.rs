//! Puts a model in the form that the graphics card takes. Every frame of every clip is posed ahead of time, into a table
//! of matrices, so any number of copies, each at its own moment, are one draw call.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Affine3A, Mat4, Quat, Vec2, Vec3};

use super::{Material, Mesh, Model, Playback, Pose, Vertex};
use crate::Image;
use crate::image::to_bytes;

/// More than artists make. Levels after these are not drawn.
pub const MAX_LEVELS: usize = 8;
/// The matrices in a row of the table. The model shader has the same number.
pub const POSE_ROW: usize = 512;
/// The table then fits the largest texture that every adapter takes. A model with more is posed less often.
const MAX_MATRICES: usize = POSE_ROW * 2048;
/// A frame is named in 16 bits.
const MAX_FRAMES: usize = u16::MAX as usize;
/// A part then fits the largest buffer that every adapter takes.
const MAX_PART_TRIANGLES: usize = 500_000;
/// Smooth enough where frames are not blended.
const FRAMES_PER_SECOND: f32 = 30.0;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct BakedVertex {
    position: Vec3,
    normal: [i8; 4],
    /// Alpha is how far it is tinted.
    colour: [u8; 4],
    uv: Vec2,
    /// Heaviest first.
    matrices: [u32; 4],
    weights: [u16; 4],
}

/// Triangles of one material.
pub struct Part {
    pub material: Material,
    pub material_index: u16,
    pub vertices: Vec<BakedVertex>,
    pub indices: Vec<u32>,
    /// The most matrices that move one vertex.
    pub influences: u32,
}

pub struct BakedLevel {
    pub min_pixels_per_unit: f32,
    pub parts: Vec<Part>,
}

pub struct BakedModel {
    pub id: u64,
    pub levels: Vec<BakedLevel>,
    /// Reaches every vertex of every frame from the origin.
    pub radius: f32,
    pub sway: f32,
    /// Frame after frame of matrices, each as three rows: one that moves nothing, one for each joint, and one for each
    /// vertex of a mesh that morphs.
    pub poses: Vec<[[f32; 4]; 3]>,
    pub matrices_per_frame: usize,
    /// For a material, the picture that replaces its texture's, and a revision.
    pub replacements: HashMap<u16, (u64, Arc<Image>)>,
    /// The first frame of each clip, and how many follow it.
    clips: Vec<(f32, f32)>,
}

impl BakedModel {
    pub fn new(model: &Model) -> Self {
        let levels = &model.levels[..model.levels.len().min(MAX_LEVELS)];
        let joints = model.skeleton.joints.len();
        let morphing = || levels.iter().map(|level| &level.mesh).filter(|mesh| !mesh.morphs.is_empty());
        let matrices_per_frame = 1 + joints + morphing().map(|mesh| mesh.vertices.len()).sum::<usize>();
        let (frames, clips) = frames_of(model, (MAX_MATRICES / matrices_per_frame).min(MAX_FRAMES));

        let mut matrices = Vec::with_capacity(frames.len() * matrices_per_frame);
        for pose in &frames {
            matrices.push(Affine3A::IDENTITY);
            matrices.extend(&pose.joints);
            for mesh in morphing() {
                matrices.extend(mesh.vertices.iter().zip(mesh.points(pose)).map(|(from, to)| carrying(from, to)));
            }
        }
        let (mut next_own, mut boxes) = (1 + joints, vec![None; matrices_per_frame]);
        let mut bake = |mesh: &Mesh| {
            let own = next_own;
            next_own += if mesh.morphs.is_empty() { 0 } else { mesh.vertices.len() };
            let vertices = mesh.vertices.iter().enumerate().map(|(index, vertex)| {
                let influences = match (frames.is_empty(), mesh.morphs.is_empty()) {
                    (true, _) => alone(0),
                    (false, true) => influences_on(vertex, joints),
                    (false, false) => alone(own + index),
                };
                for (matrix, _) in influences.into_iter().filter(|&(_, weight)| weight > 0.0) {
                    let point = crate::Bounds::around(vertex.position, Vec3::ZERO);
                    boxes[matrix] = Some(boxes[matrix].map_or(point, |all| point.with(&all)));
                }
                BakedVertex::new(vertex, model.material(vertex.material), influences)
            });
            parts_of(model, mesh, &vertices.collect::<Vec<_>>(), !frames.is_empty())
        };
        let levels = levels
            .iter()
            .map(|level| BakedLevel { min_pixels_per_unit: level.min_pixels_per_unit, parts: bake(&level.mesh) })
            .filter(|level| !level.parts.is_empty())
            .collect();
        let reach = |(matrix, bounds): (&Affine3A, &Option<crate::Bounds>)| {
            let (centre, half) = bounds.map(|bounds| (bounds.centre(), bounds.half_size()))?;
            Some((matrix.transform_point3(centre).abs() + matrix.matrix3.abs() * half).length())
        };
        let all_matrices = if matrices.is_empty() { &[Affine3A::IDENTITY][..] } else { &matrices };
        let radius = all_matrices.iter().zip(boxes.iter().cycle()).filter_map(reach).fold(f32::EPSILON, f32::max);
        let poses = all_matrices.iter().map(|&matrix| [0, 1, 2].map(|row| Mat4::from(matrix).row(row).to_array()));
        let (id, poses, replacements) = (crate::scene::next_revision(), poses.collect(), HashMap::new());
        Self { id, levels, radius, sway: model.sway, poses, matrices_per_frame, replacements, clips }
    }

    /// The frame at or before a moment, with the way on to the next as its fraction.
    #[inline]
    pub fn frame(&self, playback: Playback) -> f32 {
        let (first, steps) = self.clips.get(playback.clip).copied().unwrap_or_default();
        first + playback.progress.clamp(0.0, 1.0) * steps
    }
}

/// No more than `most` poses, and where each clip is among them. Clips for which there is no room at all are left out.
fn frames_of(model: &Model, most: usize) -> (Vec<Pose>, Vec<(f32, f32)>) {
    let fitting = &model.clips[..model.clips.len().min(most / 2)];
    let seconds: f32 = fitting.iter().map(|clip| clip.seconds.max(0.0)).sum();
    let rate = FRAMES_PER_SECOND.min((most - fitting.len() * 2) as f32 / seconds);
    let (mut frames, mut clips) = (Vec::new(), Vec::new());
    for clip in fitting {
        let steps = ((clip.seconds * rate) as usize).max(1);
        clips.push((frames.len() as f32, steps as f32));
        frames.extend((0..=steps).map(|step| model.pose(clip, clip.seconds * step as f32 / steps as f32)));
    }
    (frames, clips)
}

/// The matrix that takes a vertex to a position and a normal.
fn carrying(vertex: &Vertex, (position, normal): (Vec3, Vec3)) -> Affine3A {
    let turn = Quat::from_rotation_arc(vertex.normal.normalize_or(Vec3::Y), normal.normalize_or(Vec3::Y));
    Affine3A::from_rotation_translation(turn, position - turn * vertex.position)
}

fn alone(matrix: usize) -> [(usize, f32); 4] {
    [(matrix, 1.0), (0, 0.0), (0, 0.0), (0, 0.0)]
}

fn influences_on(vertex: &Vertex, joints: usize) -> [(usize, f32); 4] {
    let matrix = |joint: u16| if usize::from(joint) < joints { usize::from(joint) + 1 } else { 0 };
    let mut influences = [0, 1, 2, 3].map(|index| (matrix(vertex.joints[index]), vertex.weights[index]));
    influences.sort_by(|a, b| b.1.total_cmp(&a.1));
    if influences[0].1 > 0.0 { influences } else { alone(0) }
}

impl BakedVertex {
    fn new(vertex: &Vertex, material: &Material, influences: [(usize, f32); 4]) -> Self {
        Self {
            position: vertex.position,
            normal: (vertex.normal * 127.0).extend(0.0).to_array().map(|axis| axis as i8),
            colour: to_bytes((vertex.colour * material.base_colour).extend(vertex.tinted)),
            uv: vertex.uv,
            matrices: influences.map(|(matrix, _)| matrix as u32),
            weights: influences.map(|(_, weight)| (weight * f32::from(u16::MAX) + 0.5) as u16),
        }
    }
}

fn parts_of(model: &Model, mesh: &Mesh, vertices: &[BakedVertex], is_animated: bool) -> Vec<Part> {
    // Materials without a texture differ only in what the vertices hold, so they share a part.
    let mut triangles: BTreeMap<Option<u16>, Vec<([u32; 3], bool)>> = BTreeMap::new();
    let is_sound = |corners: &&[u32; 3]| corners.iter().all(|&corner| (corner as usize) < vertices.len());
    for &[a, b, c] in mesh.indices.as_chunks::<3>().0.iter().filter(is_sound) {
        let index = mesh.vertices[a as usize].material;
        let material = model.material(index);
        let triangles = triangles.entry(material.texture.as_ref().map(|_| index)).or_default();
        triangles.push(([a, b, c], false));
        triangles.extend(material.double_sided.then_some(([a, c, b], true)));
    }
    let part = |textured: Option<u16>, triangles: &[([u32; 3], bool)]| {
        let (mut used, mut numbers) = (Vec::new(), vec![[None; 2]; vertices.len()]);
        let corners = triangles.iter().flat_map(|&(corners, is_back)| corners.map(|corner| (corner as usize, is_back)));
        let indices = corners.map(|(corner, is_back)| {
            *numbers[corner][usize::from(is_back)].get_or_insert_with(|| {
                let normal = vertices[corner].normal.map(|axis| if is_back { axis.saturating_neg() } else { axis });
                used.push(BakedVertex { normal, ..vertices[corner] });
                used.len() as u32 - 1
            })
        });
        let indices = indices.collect();
        let count = |vertex: &BakedVertex| vertex.weights.iter().filter(|&&weight| weight > 0).count() as u32;
        Part {
            material: textured.map_or(Material::PLAIN, |index| model.material(index).clone()),
            material_index: textured.unwrap_or_default(),
            influences: if is_animated { used.iter().map(count).fold(1, u32::max) } else { 0 },
            vertices: used,
            indices,
        }
    };
    let runs = triangles.iter().flat_map(|(&key, all)| all.chunks(MAX_PART_TRIANGLES).map(move |run| (key, run)));
    runs.map(|(textured, triangles)| part(textured, triangles)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Channel, Clip, MeshBuilder, Track};

    #[test]
    fn hours_of_clips_fit_the_table_and_the_radius_holds_every_pose() {
        let mut model = Model::from(MeshBuilder::default().cuboid(-Vec3::ONE, Vec3::ONE).finish());
        (0..40).for_each(|_| _ = model.skeleton.add_pivot(None, Vec3::ZERO));
        let track = Track::Translation(vec![(0.0, Vec3::ZERO), (9000.0, Vec3::X * 7.0)]);
        model.clips = vec![Clip { seconds: 9000.0, channels: vec![Channel { joint: 0, track }], ..Clip::default() }; 2];
        let baked = BakedModel::new(&model);
        assert!(baked.poses.len() <= MAX_MATRICES);
        let last = baked.frame(Playback { clip: 1, progress: 1.0 }) as usize;
        assert_eq!((last + 1) * baked.matrices_per_frame, baked.poses.len());
        assert!((baked.radius - Vec3::new(8.0, 1.0, 1.0).length()).abs() < 1e-3, "{}", baked.radius);
    }
}
