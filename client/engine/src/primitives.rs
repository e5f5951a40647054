//! Models that are one picture on a simple shape.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Vec2, Vec3, ivec2, vec2, vec3};

use crate::{Image, Material, Mesh, Model, Texture, Vertex, Wrap, grid};

impl Mesh {
    /// A smooth sphere of radius 1, in so many bands from pole to pole. A map wraps round it with north up.
    pub fn globe(bands: u16) -> Self {
        let bands = i32::from(bands.max(2));
        sheet(bands * 2, bands, |uv| (Self::on_globe(uv), Self::on_globe(uv)))
    }

    /// The point of a [`globe`](Self::globe) that shows a place on its map, from 0 to 1 each way.
    pub fn on_globe(uv: Vec2) -> Vec3 {
        let (round, down) = (Vec2::from_angle(uv.x * TAU), Vec2::from_angle(uv.y * PI));
        vec3(-round.x * down.y, down.x, round.y * down.y)
    }
}

impl Model {
    pub fn textured(mesh: Mesh, image: Arc<Image>) -> Self {
        let texture = Some(Texture { image, wrap: [Wrap::Clamp; 2] });
        Self { materials: vec![Material { texture, ..Material::PLAIN }], ..mesh.into() }
    }

    /// An upright picture about the origin, seen from along x. Its material is number 0.
    pub fn screen(size: Vec2, image: Arc<Image>) -> Self {
        Self::textured(sheet(1, 1, |uv| (vec3(0.0, (0.5 - uv.y) * size.y, (0.5 - uv.x) * size.x), Vec3::X)), image)
    }
}

/// `point` gives the position and the normal for each place in the texture.
fn sheet(columns: i32, rows: i32, point: impl Fn(Vec2) -> (Vec3, Vec3)) -> Mesh {
    let vertices = grid(ivec2(0, 0), ivec2(columns, rows) + 1).map(|corner| {
        let uv = corner.as_vec2() / vec2(columns as f32, rows as f32);
        let (position, normal) = point(uv);
        Vertex { position, normal, uv, colour: Vec3::ONE, ..Vertex::default() }
    });
    let indices = grid(ivec2(0, 0), ivec2(columns, rows)).flat_map(|cell| {
        let [upper, lower] = [cell.y, cell.y + 1].map(|row| (row * (columns + 1) + cell.x) as u32);
        [upper, lower, lower + 1, upper, lower + 1, upper + 1]
    });
    Mesh { vertices: vertices.collect(), indices: indices.collect(), ..Mesh::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_face_outward_and_are_not_mirrored() {
        for mesh in [Mesh::globe(5), Model::screen(vec2(4.0, 3.0), Image::placeholder().into()).still()] {
            for [a, b, c] in mesh.triangles() {
                let winding = (b.position - a.position).cross(c.position - a.position);
                assert!(winding.dot(a.normal) > -1e-6 && (b.uv - a.uv).perp_dot(c.uv - a.uv) < 0.0, "{a:?}");
            }
        }
    }
}
