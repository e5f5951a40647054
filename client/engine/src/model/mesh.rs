//! Triangles, and how a pose bends them.

use glam::{Affine3A, Mat3A, Vec2, Vec3};

use super::Pose;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub colour: Vec3,
    /// How far, from 0 to 1, the colour is multiplied by the tint of each placement.
    pub tinted: f32,
    /// From the top left of the material's texture.
    pub uv: Vec2,
    /// Which of the model's materials. A triangle's three corners have the same one.
    pub material: u16,
    pub joints: [u16; 4],
    /// They add up to 1, or are all 0 if no joint moves the vertex.
    pub weights: [f32; 4],
}

/// Another shape of a run of vertices.
#[derive(Clone, Debug)]
pub struct Morph {
    /// Which of a pose's weights says how much of it shows.
    pub weight: usize,
    pub first_vertex: usize,
    /// What is added to each position and normal.
    pub offsets: Vec<(Vec3, Vec3)>,
}

/// Triangles that wind anticlockwise as seen from outside.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub morphs: Vec<Morph>,
}

impl Mesh {
    pub fn triangles(&self) -> impl Iterator<Item = [&Vertex; 3]> {
        self.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| &self.vertices[index as usize]))
    }

    /// The least and the greatest corner of the box round it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let corners = self.vertices.iter().map(|vertex| (vertex.position, vertex.position));
        corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }

    /// Each vertex's position and normal in a pose.
    pub fn points(&self, pose: &Pose) -> Vec<(Vec3, Vec3)> {
        let mut points: Vec<(Vec3, Vec3)> = self.vertices.iter().map(|v| (v.position, v.normal)).collect();
        for morph in &self.morphs {
            let Some(&weight) = pose.weights.get(morph.weight).filter(|&&weight| weight != 0.0) else { continue };
            for (point, offset) in points.iter_mut().skip(morph.first_vertex).zip(&morph.offsets) {
                *point = (point.0 + offset.0 * weight, point.1 + offset.1 * weight);
            }
        }
        points.iter_mut().zip(&self.vertices).for_each(|(point, vertex)| *point = vertex.skin(*point, &pose.joints));
        points
    }

    pub fn posed(&self, pose: &Pose) -> Mesh {
        let moved = self.vertices.iter().zip(self.points(pose));
        let vertices = moved.map(|(vertex, (position, normal))| Vertex { position, normal, ..*vertex }).collect();
        Mesh { vertices, indices: self.indices.clone(), morphs: Vec::new() }
    }

    /// With its footings pressed flat, for where there is no ground to hide them.
    pub fn above_ground(mut self) -> Mesh {
        self.vertices.iter_mut().for_each(|vertex| vertex.position.y = vertex.position.y.max(0.0));
        self
    }

    /// Triangles still face outward after a transform that mirrors them.
    pub fn transform(&mut self, transform: Affine3A) {
        let turn_normals = normal_matrix(transform.matrix3);
        for vertex in &mut self.vertices {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (turn_normals * vertex.normal).normalize_or(Vec3::Y);
        }
        for offset in self.morphs.iter_mut().flat_map(|morph| &mut morph.offsets) {
            let normal = (turn_normals * offset.1).normalize_or_zero() * offset.1.length();
            *offset = (transform.transform_vector3(offset.0), normal);
        }
        if transform.matrix3.determinant() < 0.0 {
            self.turn_over();
        }
    }

    /// Makes its triangles wind the other way.
    pub(super) fn turn_over(&mut self) {
        self.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|corners| corners.swap(1, 2));
    }

    /// Turns over the triangles that are mostly moved by joints that mirror. Doing it twice changes nothing.
    pub(super) fn turn_over_mirrored(&mut self, mirrors: impl Fn(u16) -> bool) {
        let share = |vertex: &Vertex| -> f32 {
            vertex.joints.into_iter().zip(vertex.weights).filter(|it| it.1 > 0.0 && mirrors(it.0)).map(|it| it.1).sum()
        };
        let shares = Vec::from_iter(self.vertices.iter().map(share));
        for corners in self.indices.as_chunks_mut::<3>().0 {
            if corners.iter().map(|&corner| shares[corner as usize]).sum::<f32>() / 3.0 > 0.5 {
                corners.swap(1, 2);
            }
        }
    }

    pub fn append(&mut self, other: Mesh) {
        let first = self.vertices.len();
        self.vertices.extend(other.vertices);
        self.indices.extend(other.indices.iter().map(|index| index + first as u32));
        let moved = other.morphs.into_iter().map(|morph| Morph { first_vertex: morph.first_vertex + first, ..morph });
        self.morphs.extend(moved);
    }
}

/// The inverse transpose up to a positive factor, which a flattening matrix has too.
fn normal_matrix(matrix: Mat3A) -> Mat3A {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = matrix;
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * matrix.determinant().signum()
}

impl Vertex {
    /// A joint that the pose lacks leaves the point where it is.
    fn skin(&self, point: (Vec3, Vec3), joints: &[Affine3A]) -> (Vec3, Vec3) {
        if self.weights == [0.0; 4] {
            return point;
        }
        let (mut position, mut normal) = (Vec3::ZERO, Vec3::ZERO);
        for (joint, weight) in self.joints.into_iter().zip(self.weights).filter(|&(_, weight)| weight > 0.0) {
            let matrix = joints.get(usize::from(joint)).unwrap_or(&Affine3A::IDENTITY);
            position += matrix.transform_point3(point.0) * weight;
            normal += matrix.transform_vector3(point.1) * weight;
        }
        (position, normal.normalize_or(Vec3::Y))
    }
}
