//! Puts a model in the form that the graphics card takes. Every frame of every clip is posed ahead of time, into a table
//! of matrices, so any number of copies, each at its own moment, are one draw call.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Affine3A, Mat4, Quat, Vec2, Vec3};

use super::{Clip, Level, Material, Mesh, Model, Playback, Vertex};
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
/// Two minutes. A longer clip is posed less often.
const MAX_STEPS_PER_CLIP: usize = 3600;
/// Channels sampled and vertices moved, in all frames together: about a second's work.
const MAX_POSING_STEPS: usize = 1 << 25;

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

/// A model made ready for a scene. That can take seconds for a large one, and any thread may do it.
pub struct BakedModel {
    pub(crate) id: u64,
    pub(crate) levels: Vec<BakedLevel>,
    /// Reaches every vertex of every frame from the origin.
    pub(crate) radius: f32,
    pub(crate) sway: f32,
    /// Frame after frame of matrices, each as three rows: one that moves nothing, one for each joint, and one for each
    /// vertex that morphs.
    pub(crate) poses: Vec<[[f32; 4]; 3]>,
    pub(crate) matrices_per_frame: usize,
    /// For a material, the picture that replaces its texture's, and a revision.
    pub(crate) replacements: HashMap<u16, (u64, Arc<Image>)>,
    /// The first frame of each clip, and how many follow it.
    clips: Vec<(f32, f32)>,
}

impl BakedModel {
    pub fn new(model: &Model) -> Self {
        let levels = &model.levels[..model.levels.len().min(MAX_LEVELS)];
        let joints = model.skeleton.joints.len();
        let morphing: Vec<Vec<usize>> = levels.iter().map(|level| morphing_vertices(&level.mesh)).collect();
        let matrices_per_frame = 1 + joints + morphing.iter().map(Vec::len).sum::<usize>();
        let most = (MAX_MATRICES / matrices_per_frame).min(MAX_POSING_STEPS / steps_in_a_pose(model)).min(MAX_FRAMES);
        let (frames, clips) = frames_of(model, most);

        let mut matrices = Vec::with_capacity(frames.len() * matrices_per_frame);
        for &(clip, seconds) in &frames {
            let pose = model.pose(clip, seconds);
            matrices.push(Affine3A::IDENTITY);
            matrices.extend(&pose.joints);
            for (Level { mesh, .. }, morphing) in levels.iter().zip(&morphing).filter(|(_, some)| !some.is_empty()) {
                let points = mesh.points(&pose);
                matrices.extend(morphing.iter().map(|&index| carrying(&mesh.vertices[index], points[index])));
            }
        }
        let (mut next_own, mut boxes) = (1 + joints, vec![None; matrices_per_frame]);
        let mut bake = |mesh: &Mesh, morphing: &[usize]| {
            let own = next_own;
            next_own += morphing.len();
            let vertices = mesh.vertices.iter().enumerate().map(|(index, vertex)| {
                let influences = match morphing.binary_search(&index) {
                    _ if frames.is_empty() => alone(0),
                    Ok(place) => alone(own + place),
                    Err(_) => influences_on(vertex, joints),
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
            .zip(&morphing)
            .map(|(level, own)| BakedLevel {
                min_pixels_per_unit: level.min_pixels_per_unit,
                parts: bake(&level.mesh, own),
            })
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
    pub(crate) fn frame(&self, playback: Playback) -> f32 {
        let (first, steps) = self.clips.get(playback.clip).copied().unwrap_or_default();
        first + playback.progress.clamp(0.0, 1.0) * steps
    }
}

/// In order.
fn morphing_vertices(mesh: &Mesh) -> Vec<usize> {
    let mut is_moved = vec![false; mesh.vertices.len()];
    for morph in &mesh.morphs {
        for (is_moved, &offset) in is_moved.iter_mut().skip(morph.first_vertex).zip(&morph.offsets) {
            *is_moved |= offset != (Vec3::ZERO, Vec3::ZERO);
        }
    }
    (0..is_moved.len()).filter(|&index| is_moved[index]).collect()
}

/// At most, and at least one.
fn steps_in_a_pose(model: &Model) -> usize {
    let channels = model.clips.iter().map(|clip| clip.channels.len()).max().unwrap_or(0);
    let morphing = model.levels.iter().map(|level| &level.mesh).filter(|mesh| !mesh.morphs.is_empty());
    // An offset is one addition, and the other steps take some eight times as long.
    let offsets = |mesh: &Mesh| mesh.morphs.iter().map(|morph| 1 + morph.offsets.len() / 8).sum::<usize>();
    1 + channels + model.morph_weights.len() + morphing.map(|mesh| mesh.vertices.len() + offsets(mesh)).sum::<usize>()
}

/// A clip, and seconds into it.
type Moment<'a> = (&'a Clip, f32);

/// No more than `most` moments, and where each clip is among them. Clips for which there is no room at all are left out.
fn frames_of(model: &Model, most: usize) -> (Vec<Moment<'_>>, Vec<(f32, f32)>) {
    let fitting = &model.clips[..model.clips.len().min(most / 2)];
    let seconds: f32 = fitting.iter().map(|clip| clip.seconds.max(0.0)).sum();
    let rate = FRAMES_PER_SECOND.min((most - fitting.len() * 2) as f32 / seconds);
    let (mut frames, mut clips) = (Vec::new(), Vec::new());
    for clip in fitting {
        let steps = ((clip.seconds * rate) as usize).clamp(1, MAX_STEPS_PER_CLIP);
        clips.push((frames.len() as f32, steps as f32));
        frames.extend((0..=steps).map(|step| (clip, clip.seconds * step as f32 / steps as f32)));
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
        if material.is_invisible() {
            continue;
        }
        let triangles = triangles.entry(material.texture.as_ref().map(|_| index)).or_default();
        triangles.push(([a, b, c], false));
        triangles.extend(material.double_sided.then_some(([a, c, b], true)));
    }
    let mut numbers = vec![[None; 2]; vertices.len()];
    let mut part = |textured: Option<u16>, triangles: &[([u32; 3], bool)]| {
        let mut used = Vec::new();
        let corners = triangles.iter().flat_map(|&(corners, is_back)| corners.map(|corner| (corner as usize, is_back)));
        let indices = corners.map(|(corner, is_back)| {
            *numbers[corner][usize::from(is_back)].get_or_insert_with(|| {
                let normal = vertices[corner].normal.map(|axis| if is_back { axis.saturating_neg() } else { axis });
                used.push(BakedVertex { normal, ..vertices[corner] });
                used.len() as u32 - 1
            })
        });
        let indices = indices.collect();
        // Only what was used is cleared for the next part, since there may be thousands of them.
        triangles.iter().flat_map(|(corners, _)| corners).for_each(|&corner| numbers[corner as usize] = [None; 2]);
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
    use crate::{Channel, MeshBuilder, Morph, Track};

    #[test]
    fn hours_of_clips_fit_the_table_and_the_radius_holds_every_pose() {
        let mut model = Model::from(MeshBuilder::default().cuboid(-Vec3::ONE, Vec3::ONE).finish());
        (0..400).for_each(|_| _ = model.skeleton.add_pivot(None, Vec3::ZERO));
        let track = Track::Translation(vec![(0.0, Vec3::ZERO), (9000.0, Vec3::X * 7.0)]);
        model.clips = vec![Clip { seconds: 9000.0, channels: vec![Channel { joint: 0, track }], ..Clip::default() }; 2];
        let baked = BakedModel::new(&model);
        assert!(baked.poses.len() <= MAX_MATRICES);
        let last = baked.frame(Playback { clip: 1, progress: 1.0 }) as usize;
        assert_eq!((last + 1) * baked.matrices_per_frame, baked.poses.len());
        assert!((baked.radius - Vec3::new(8.0, 1.0, 1.0).length()).abs() < 1e-3, "{}", baked.radius);
    }

    #[test]
    fn only_the_vertices_that_morph_have_matrices_of_their_own() {
        let mut mesh = MeshBuilder::default().cuboid(-Vec3::ONE, Vec3::ONE).finish();
        let offsets = vec![(Vec3::ZERO, Vec3::ZERO), (Vec3::X * 5.0, Vec3::ZERO)];
        mesh.morphs.push(Morph { weight: 0, first_vertex: 2, offsets });
        let (before, clips) = (mesh.vertices[3].position, vec![Clip::default()]);
        let baked = BakedModel::new(&Model { morph_weights: vec![1.0], clips, ..mesh.into() });
        assert_eq!(baked.matrices_per_frame, 2);
        let moved = baked.levels[0].parts[0].vertices.iter().filter(|vertex| vertex.matrices[0] == 1);
        assert_eq!(Vec::from_iter(moved.map(|vertex| vertex.position)), [before]);
        assert!((baked.poses[1][0][3] - 5.0).abs() < 1e-3);
    }
}
