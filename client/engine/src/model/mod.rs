//! Models. Meshes, materials, skeletons and clips have the shape that glTF gives them.

mod animation;
mod bake;
mod budget;
mod builder;
mod directx;
mod gltf;
mod material;
mod mesh;
mod pictures;

use std::io;

pub use animation::{Channel, Clip, Joint, Playback, Pose, Skeleton, Track};
pub use bake::BakedModel;
pub(crate) use bake::{BakedVertex, MAX_LEVELS, POSE_ROW, Part};
pub use builder::MeshBuilder;
use glam::{Affine3A, Vec3};
pub use material::{Material, Texture, Wrap};
pub use mesh::{Mesh, Morph, Vertex};
pub use pictures::UnreadPicture;

/// Longer than any motion that is not a film.
const MAX_CLIP_SECONDS: f32 = 3600.0;

/// Why a file is not a model, in words for whoever made it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(String);

type Result<T> = std::result::Result<T, ModelError>;
/// Reads a file that a model's file names, by a path from its folder.
type Beside<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

fn fail<T>(reason: impl Into<String>) -> Result<T> {
    Err(ModelError(reason.into()))
}

/// One level of detail.
#[derive(Clone, Debug)]
pub struct Level {
    pub mesh: Mesh,
    /// The level is drawn while one unit of length covers at least this many pixels.
    pub min_pixels_per_unit: f32,
}

/// A model faces along x, with y up. One without clips is drawn as its vertices stand.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Finest first. A model too far off for its last level is not drawn.
    pub levels: Vec<Level>,
    pub materials: Vec<Material>,
    /// How far the wind moves a point, for each unit of its height.
    pub sway: f32,
    pub skeleton: Skeleton,
    /// How much of each morph shows where a clip does not say.
    pub morph_weights: Vec<f32>,
    pub clips: Vec<Clip>,
    /// Its file's lines at rest, and its points as lines of no length. A scene does not draw them.
    pub lines: Vec<[Vec3; 2]>,
    /// Its file's textures for which a placeholder stands.
    pub unread_pictures: Vec<UnreadPicture>,
}

impl From<Mesh> for Model {
    fn from(mesh: Mesh) -> Self {
        Self { levels: vec![Level { mesh, min_pixels_per_unit: 0.0 }], ..Self::default() }
    }
}

impl Model {
    /// The material of a [`Vertex::material`], which is plain white if the model has no such one.
    pub fn material(&self, index: u16) -> &Material {
        self.materials.get(usize::from(index)).unwrap_or(&Material::PLAIN)
    }

    pub fn pose(&self, clip: &Clip, seconds: f32) -> Pose {
        let mut weights = self.morph_weights.clone();
        clip.weigh(&mut weights, seconds);
        Pose { joints: self.skeleton.pose(clip, seconds), weights }
    }

    /// The finest mesh, at the start of the first clip.
    pub fn still(&self) -> Mesh {
        let pose = self.clips.first().map(|clip| self.pose(clip, 0.0)).unwrap_or_default();
        self.levels.first().map(|level| level.mesh.posed(&pose)).unwrap_or_default()
    }

    /// Adds a joint at the origin that carries the whole model, and returns its index.
    pub fn add_root_joint(&mut self) -> usize {
        let (scale, rotation, translation) = self.skeleton.root.to_scale_rotation_translation();
        let mut skeleton = Skeleton::default();
        let root = skeleton.add_pivot(None, Vec3::ZERO);
        skeleton.joints.push(Joint { parent: Some(root), translation, rotation, scale, ..skeleton.joints[root] });
        let added = skeleton.joints.len();
        for joint in &self.skeleton.joints {
            skeleton.joints.push(Joint { parent: Some(joint.parent.map_or(added - 1, |at| at + added)), ..*joint });
        }
        let has_joints = !self.skeleton.joints.is_empty();
        for vertex in self.levels.iter_mut().flat_map(|level| &mut level.mesh.vertices) {
            if has_joints && vertex.weights != [0.0; 4] {
                vertex.joints = vertex.joints.map(|joint| joint.saturating_add(added as u16));
            } else {
                (vertex.joints, vertex.weights) = ([root as u16; 4], [1.0, 0.0, 0.0, 0.0]);
            }
        }
        let channels = self.clips.iter_mut().flat_map(|clip| &mut clip.channels);
        channels
            .filter(|channel| !matches!(channel.track, Track::Weight(_)))
            .for_each(|channel| channel.joint += added);
        self.skeleton = skeleton;
        root
    }

    /// Moves, turns or stretches the whole model with its clips. The transform must not mirror or flatten it.
    pub fn transform(&mut self, transform: Affine3A) {
        let (inverse, scale) = (transform.inverse(), transform.transform_vector3(Vec3::Y).length());
        for level in &mut self.levels {
            level.mesh.transform(transform);
            level.min_pixels_per_unit /= scale;
        }
        self.lines.iter_mut().flatten().for_each(|end| *end = transform.transform_point3(*end));
        self.skeleton.root = transform * self.skeleton.root;
        self.skeleton.joints.iter_mut().for_each(|joint| joint.inverse_bind *= inverse);
    }
}
