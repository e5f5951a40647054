//! Models. Meshes, skeletons and clips have the shape that glTF gives them.

mod animation;
mod bake;
mod builder;

pub use animation::{Channel, Clip, Joint, Playback, Skeleton, Track};
pub(crate) use bake::{BakedLevel, BakedModel, POSE_TEXTURE_WIDTH};
pub use builder::MeshBuilder;
use glam::{Affine3A, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub colour: Vec3,
    /// How far, from 0 to 1, the colour is multiplied by the tint of each placement.
    pub tinted: f32,
    pub joints: [u8; 4],
    pub weights: [f32; 4],
}

/// Triangles that wind anticlockwise as seen from outside. A model faces along x, with y up.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Material {
    /// Multiplies the colour of each vertex.
    pub base_colour: Vec3,
    /// How far the wind moves a point, for each unit of its height.
    pub sway: f32,
}

/// One level of detail.
#[derive(Clone, Debug)]
pub struct Level {
    pub mesh: Mesh,
    /// The level is drawn while one unit of length covers at least this many pixels.
    pub min_pixels_per_unit: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Finest first. A model too far off for its last level is not drawn.
    pub levels: Vec<Level>,
    pub material: Material,
    pub skeleton: Skeleton,
    pub clips: Vec<Clip>,
}

impl Default for Material {
    fn default() -> Self {
        Self { base_colour: Vec3::ONE, sway: 0.0 }
    }
}

impl From<Mesh> for Model {
    fn from(mesh: Mesh) -> Self {
        Self { levels: vec![Level { mesh, min_pixels_per_unit: 0.0 }], ..Self::default() }
    }
}

impl Mesh {
    pub fn triangles(&self) -> impl Iterator<Item = [&Vertex; 3]> {
        self.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| &self.vertices[index as usize]))
    }

    /// The mesh bent by the matrices of [`Skeleton::pose`].
    pub fn posed(&self, pose: &[Affine3A]) -> Mesh {
        let vertices = self.vertices.iter().map(|vertex| {
            let (position, normal) = vertex.skinned(pose);
            Vertex { position, normal, ..*vertex }
        });
        Mesh { vertices: vertices.collect(), indices: self.indices.clone() }
    }
}

impl Vertex {
    /// Position and normal in a pose. A joint that the pose lacks leaves the vertex where it is.
    fn skinned(&self, pose: &[Affine3A]) -> (Vec3, Vec3) {
        let (mut position, mut normal) = (Vec3::ZERO, Vec3::ZERO);
        for (joint, weight) in self.joints.into_iter().zip(self.weights).filter(|&(_, weight)| weight > 0.0) {
            let matrix = pose.get(usize::from(joint)).unwrap_or(&Affine3A::IDENTITY);
            position += matrix.transform_point3(self.position) * weight;
            normal += matrix.transform_vector3(self.normal) * weight;
        }
        (position, normal.normalize_or(Vec3::Y))
    }
}
