//! Meshes made from simple solids.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::{Mesh, Vertex};

/// Each solid takes the colour, joint and transform that are set when it is added.
#[derive(Default)]
pub struct MeshBuilder {
    mesh: Mesh,
    colour: Vec3,
    tinted: f32,
    joint: u16,
    transform: Affine3A,
}

impl MeshBuilder {
    pub fn colour(&mut self, colour: Vec3) -> &mut Self {
        (self.colour, self.tinted) = (colour, 0.0);
        self
    }

    /// A colour that each placement multiplies by its own tint.
    pub fn tinted(&mut self, colour: Vec3) -> &mut Self {
        (self.colour, self.tinted) = (colour, 1.0);
        self
    }

    pub fn joint(&mut self, joint: usize) -> &mut Self {
        self.joint = joint as u16;
        self
    }

    /// Adds solids in a space of their own, which must not be mirrored.
    pub fn within(&mut self, transform: Affine3A, add: impl FnOnce(&mut Self)) -> &mut Self {
        let outer = self.transform;
        self.transform = outer * transform;
        add(self);
        self.transform = outer;
        self
    }

    /// Adds solids and then changes their vertices, which are by then in the mesh's space.
    pub fn edited(&mut self, add: impl FnOnce(&mut Self), edit: impl FnMut(&mut Vertex)) -> &mut Self {
        let first = self.mesh.vertices.len();
        add(self);
        self.mesh.vertices[first..].iter_mut().for_each(edit);
        self
    }

    /// Adds solids that are seen from behind too, lit as they are from the front, at no cost in vertices.
    pub fn two_sided(&mut self, add: impl FnOnce(&mut Self)) -> &mut Self {
        let first = self.mesh.indices.len();
        add(self);
        let backs: Vec<u32> = self.mesh.indices[first..].iter().rev().copied().collect();
        self.mesh.indices.extend(backs);
        self
    }

    /// A smooth surface. `point` takes a row and a column, and gives a position and a factor for the colour there.
    /// From the front, rows go up and columns go right. If it is closed, the last column joins the first.
    pub fn grid(
        &mut self,
        (rows, columns): (usize, usize),
        is_closed: bool,
        point: impl Fn(usize, usize) -> (Vec3, Vec3),
    ) -> &mut Self {
        let (mut points, mut numbers) = (Vec::<(Vec3, Vec3)>::new(), Vec::new());
        for (row, column) in (0..rows * columns).map(|index| (index / columns, index % columns)) {
            let here = point(row, column);
            // A row that narrows to a tip is one vertex.
            if column == 0 || points.last().is_some_and(|last| !last.0.abs_diff_eq(here.0, 1e-6)) {
                points.push(here);
            }
            numbers.push(points.len() - 1);
        }
        let (first, mut normals) = (self.mesh.vertices.len(), vec![Vec3::ZERO; points.len()]);
        for (row, column) in (1..rows).flat_map(|row| (usize::from(!is_closed)..columns).map(move |at| (row, at))) {
            let at = |down: usize, left: usize| numbers[(row - down) * columns + (column + columns - left) % columns];
            let (a, b, c, d) = (at(1, 1), at(1, 0), at(0, 0), at(0, 1));
            let normal = (points[c].0 - points[a].0).cross(points[d].0 - points[b].0).normalize_or_zero();
            [a, b, c, d].into_iter().for_each(|corner| normals[corner] += normal);
            let halves = [(a != b).then_some([a, b, c]), (c != d).then_some([a, c, d])];
            self.mesh.indices.extend(halves.into_iter().flatten().flatten().map(|corner| (first + corner) as u32));
        }
        for (index, ((position, shade), normal)) in points.into_iter().zip(normals).enumerate() {
            self.vertex(position, normal);
            self.mesh.vertices[first + index].colour *= shade;
        }
        self
    }

    /// A flat convex face whose corners run anticlockwise as seen from the front.
    pub fn face(&mut self, corners: &[Vec3]) -> &mut Self {
        let first = self.mesh.vertices.len() as u32;
        let normal = corners.windows(2).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0])).sum();
        corners.iter().for_each(|&corner| self.vertex(corner, normal));
        self.mesh.indices.extend((2..corners.len() as u32).flat_map(|next| [first, first + next - 1, first + next]));
        self
    }

    /// A face that is seen from both sides: cloth, a leaf, a blade.
    pub fn sheet(&mut self, corners: &[Vec3]) -> &mut Self {
        let back: Vec<Vec3> = corners.iter().rev().copied().collect();
        self.face(corners).face(&back)
    }

    /// A box between its least and its greatest corner.
    pub fn cuboid(&mut self, min: Vec3, max: Vec3) -> &mut Self {
        let corner = |bits: u8| Vec3::select(glam::bvec3(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), max, min);
        for face in [[1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1]] {
            self.face(&face.map(corner));
        }
        self
    }

    /// A smooth solid turned about the upright through `base`. The outline is (radius, height), from the bottom up.
    pub fn lathe(&mut self, base: Vec3, sides: u32, outline: &[(f32, f32)]) -> &mut Self {
        let first = self.mesh.vertices.len() as u32;
        for (ring, &(radius, height)) in outline.iter().enumerate() {
            let [below, here, above] =
                [ring.saturating_sub(1), ring, (ring + 1).min(outline.len() - 1)].map(|at| Vec2::from(outline[at]));
            let along = (here - below).normalize_or_zero() + (above - here).normalize_or_zero();
            for side in 0..sides {
                let outward = spoke(side, sides);
                self.vertex(base + outward * radius + Vec3::Y * height, outward * along.y - Vec3::Y * along.x);
            }
        }
        for (ring, radii) in outline.windows(2).enumerate() {
            for side in 0..sides {
                let [a, b] = [side, (side + 1) % sides].map(|side| first + ring as u32 * sides + side);
                if radii[0].0 > 0.0 {
                    self.mesh.indices.extend([a, b, b + sides]);
                }
                if radii[1].0 > 0.0 {
                    self.mesh.indices.extend([a, b + sides, a + sides]);
                }
            }
        }
        self
    }

    /// As [`Self::lathe`], with flat faces.
    pub fn facets(&mut self, base: Vec3, sides: u32, outline: &[(f32, f32)]) -> &mut Self {
        for rings in outline.windows(2) {
            for side in 0..sides {
                let at = |ring: usize, side| base + spoke(side, sides) * rings[ring].0 + Vec3::Y * rings[ring].1;
                let mut corners = vec![at(0, side), at(0, side + 1), at(1, side + 1), at(1, side)];
                corners.dedup();
                self.face(&corners);
            }
        }
        self
    }

    /// An open tube between two points, each with its radius.
    pub fn rod(&mut self, (from, from_radius): (Vec3, f32), (to, to_radius): (Vec3, f32), sides: u32) -> &mut Self {
        let upright = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        self.within(Affine3A::from_rotation_translation(upright, from), |builder| {
            builder.lathe(Vec3::ZERO, sides, &[(from_radius, 0.0), (to_radius, from.distance(to))]);
        })
    }

    pub fn ball(&mut self, centre: Vec3, radius: f32, sides: u32) -> &mut Self {
        let outline = [vec2(0.0, -1.0), vec2(0.92, -0.45), vec2(0.92, 0.45), vec2(0.0, 1.0)];
        self.lathe(centre, sides, &outline.map(|point| (point * radius).into()))
    }

    pub fn finish(&mut self) -> Mesh {
        std::mem::take(&mut self.mesh)
    }

    fn vertex(&mut self, position: Vec3, normal: Vec3) {
        let turn_normals = self.transform.matrix3.inverse().transpose();
        self.mesh.vertices.push(Vertex {
            position: self.transform.transform_point3(position),
            normal: (turn_normals * normal).normalize_or(Vec3::Y),
            colour: self.colour,
            tinted: self.tinted,
            joints: [self.joint, 0, 0, 0],
            weights: [1.0, 0.0, 0.0, 0.0],
            ..Vertex::default()
        });
    }
}

/// The first spoke points along x, and the rest follow anticlockwise as seen from above.
fn spoke(side: u32, sides: u32) -> Vec3 {
    let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
    vec3(cos, 0.0, -sin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_solid_faces_outward() {
        let mut builder = MeshBuilder::default();
        builder.cuboid(-Vec3::ONE, Vec3::ONE).ball(Vec3::ZERO, 1.0, 6).rod((-Vec3::X, 0.2), (Vec3::X, 0.3), 4);
        builder.facets(Vec3::ZERO, 5, &[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0)]);
        builder.grid((3, 5), true, |row, side| match row {
            1 => (spoke(side as u32, 5), Vec3::ONE),
            _ => (Vec3::Y * (row as f32 - 1.0), Vec3::ONE),
        });
        for [a, b, c] in builder.finish().triangles() {
            let winding = (b.position - a.position).cross(c.position - a.position);
            assert!(winding.dot(a.position) > 0.0 && winding.dot(a.normal) > 0.0, "{a:?}");
        }
    }
}
