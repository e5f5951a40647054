//! Light that is painted in: soft shade where a model hides the sky from itself, and blotches as from a brush.

use independencia_engine::glam::{UVec2, Vec3, Vec3Swizzles, vec3};
use independencia_engine::{Mesh, Model, fill_triangle};

use super::paint::blotch;
use super::shapes::spoke;

const DIRECTIONS: usize = 48;
const TEXELS: u32 = 160;
/// What a colour is multiplied by where no sky is seen. Shade is cool.
const DEEPEST: Vec3 = vec3(0.46, 0.45, 0.54);

/// `strength` is from 0 to 1. Coarser levels get less, since their few vertices would spread it too far.
pub fn shaded(mut model: Model, strength: f32) -> Model {
    for (index, level) in model.levels.iter_mut().enumerate() {
        let (strength, hidden) = (strength * 0.7f32.powi(index as i32), hidden_sky(&level.mesh));
        let grain = 9.0 / level.mesh.bounds().1.y.clamp(1.0, 4.0);
        for (vertex, hidden) in level.mesh.vertices.iter_mut().zip(hidden) {
            let brush = 1.0 + vec3(0.035, 0.04, 0.055) * blotch(vertex.position * grain);
            vertex.colour = (vertex.colour * brush * Vec3::ONE.lerp(DEEPEST, hidden * strength)).min(Vec3::ONE);
        }
    }
    model
}

/// For each vertex, the share of the sky before it that the mesh hides.
fn hidden_sky(mesh: &Mesh) -> Vec<f32> {
    let (min, max) = mesh.bounds();
    let (centre, texel) = ((min + max) / 2.0, min.distance(max) / TEXELS as f32);
    let mut sums = vec![(0.0, 0.02); mesh.vertices.len()];
    for index in 0..DIRECTIONS {
        // Golden turns spread the directions evenly.
        let up = (index as f32 + 0.5) / DIRECTIONS as f32;
        let towards = spoke(index as f32 * 0.618_034) * (1.0 - up * up).sqrt() + Vec3::Y * up;
        let (across, down) = towards.any_orthonormal_pair();
        let seen = |point: Vec3| {
            let point = (point - centre) / texel;
            vec3(point.dot(across), point.dot(down), point.dot(towards)) + TEXELS as f32 / 2.0
        };
        let mut highest = vec![f32::MIN; (TEXELS * TEXELS) as usize];
        for corners in mesh.triangles().map(|corners| corners.map(|vertex| seen(vertex.position))) {
            let heights = Vec3::from(corners.map(|corner| corner.z));
            fill_triangle(UVec2::splat(TEXELS), corners.map(Vec3::xy), |at, weights| {
                highest[at] = highest[at].max(heights.dot(weights));
            });
        }
        for (vertex, (hidden, all)) in mesh.vertices.iter().zip(&mut sums) {
            let point = seen(vertex.position.with_y(vertex.position.y.max(0.0)) + vertex.normal * texel * 1.2);
            let at = point.xy().as_uvec2().min(UVec2::splat(TEXELS - 1));
            let weight = vertex.normal.dot(towards).max(0.0);
            *all += weight;
            *hidden += weight * f32::from(highest[(at.y * TEXELS + at.x) as usize] > point.z + 1.2);
        }
    }
    sums.into_iter().map(|(hidden, all)| hidden / all).collect()
}
