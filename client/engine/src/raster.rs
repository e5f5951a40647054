//! Triangles drawn by the processor, for small pictures that are made once: portraits and shadows of scenery.

use glam::{UVec2, Vec2, Vec3, Vec4, uvec2};

use crate::{Atmosphere, Image, Lens, Mesh};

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

/// A mesh as the lens sees it, on a clear background, at half the size of the lens's screen so that edges are smooth.
pub fn portrait(mesh: &Mesh, tint: Vec3, lens: &Lens, atmosphere: &Atmosphere) -> Image {
    let size = lens.screen.as_uvec2();
    let mut nearest = vec![(f32::MAX, Vec4::ZERO); size.element_product() as usize];
    for corners in mesh.triangles() {
        let [Some(a), Some(b), Some(c)] = corners.map(|vertex| lens.project(vertex.position)) else { continue };
        let depths = Vec3::from_array(corners.map(|vertex| vertex.position.distance(lens.eye)));
        let colours = corners
            .map(|vertex| vertex.colour * Vec3::ONE.lerp(tint, vertex.tinted) * atmosphere.light_on(vertex.normal));
        fill_triangle(size, [a, b, c], |texel, weights| {
            let depth = depths.dot(weights);
            if depth < nearest[texel].0 {
                let colour = colours[0] * weights.x + colours[1] * weights.y + colours[2] * weights.z;
                nearest[texel] = (depth, colour.extend(1.0));
            }
        });
    }
    Image::paint(size, |at| nearest[(at.y * size.x + at.x) as usize].1).halved()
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
