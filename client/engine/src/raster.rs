//! Triangles drawn by the processor, for small pictures that are made once: portraits, and the shade of models.

use glam::{UVec2, Vec2, Vec3, Vec4, uvec2};

use crate::{Camera, Image, Mesh, Model};

const SKYLIGHT: Vec3 = Vec3::new(0.65, 0.66, 0.7);
const SUNLIGHT: Vec3 = Vec3::new(0.6, 0.52, 0.36);

/// Calls `plot` with the index of each texel whose centre the triangle covers, and the weight of each corner there.
pub fn fill_triangle(size: UVec2, [a, b, c]: [Vec2; 3], mut plot: impl FnMut(usize, Vec3)) {
    let area = (b - a).perp_dot(c - a);
    if area == 0.0 {
        return;
    }
    let first = (a.min(b).min(c) + 0.5).as_uvec2();
    let end = (a.max(b).max(c) + 0.5).as_uvec2().min(size);
    for y in first.y..end.y {
        for x in first.x..end.x {
            let [a, b, c] = [a, b, c].map(|corner| corner - uvec2(x, y).as_vec2() - 0.5);
            let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            if weights.min_element() >= 0.0 {
                plot((y * size.x + x) as usize, weights);
            }
        }
    }
}

/// One of a model's meshes on a clear background, lit from above the camera's left.
pub fn portrait(model: &Model, mesh: &Mesh, tint: Vec3, camera: &Camera, size: Vec2) -> Image {
    // It is drawn at twice the size, so that edges are smooth.
    let lens = camera.lens(size * 2.0);
    let (size, sun) = (lens.screen.as_uvec2(), (Vec3::Y - lens.right * 0.8 - lens.forward * 0.5).normalize());
    let mut nearest = vec![(f32::MAX, Vec4::ZERO); size.element_product() as usize];
    for corners in mesh.triangles() {
        let [Some(a), Some(b), Some(c)] = corners.map(|vertex| lens.project(vertex.position)) else { continue };
        let (material, is_back) = (model.material(corners[0].material), (b - a).perp_dot(c - a) > 0.0);
        if is_back && !material.double_sided {
            continue;
        }
        let depths = Vec3::from_array(corners.map(|vertex| vertex.position.distance(lens.eye)));
        let colours = corners.map(|vertex| {
            let facing = vertex.normal.dot(if is_back { -sun } else { sun }).max(0.0);
            vertex.colour * material.base_colour * Vec3::ONE.lerp(tint, vertex.tinted) * (SKYLIGHT + SUNLIGHT * facing)
        });
        fill_triangle(size, [a, b, c], |texel, weights| {
            let uv = corners[0].uv * weights.x + corners[1].uv * weights.y + corners[2].uv * weights.z;
            let (depth, paint) = (depths.dot(weights), material.texture.as_ref().map_or(Vec4::ONE, |map| map.at(uv)));
            if depth < nearest[texel].0 && paint.w >= material.alpha_cutoff.unwrap_or(0.0) {
                let colour = colours[0] * weights.x + colours[1] * weights.y + colours[2] * weights.z;
                nearest[texel] = (depth, (colour * paint.truncate()).extend(1.0));
            }
        });
    }
    Image::paint(size, |at| nearest[(at.y * size.x + at.x) as usize].1).shrunk()
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_triangle_is_cut_to_the_picture_whichever_way_it_winds() {
        let (a, b, c) = (vec2(-4.0, -4.0), vec2(6.5, -4.0), vec2(-4.0, 6.5));
        for corners in [[a, b, c], [a, c, b]] {
            let mut covered = Vec::new();
            fill_triangle(UVec2::splat(3), corners, |texel, _| covered.push(texel));
            assert_eq!(covered, [0, 1, 3]);
        }
    }
}
