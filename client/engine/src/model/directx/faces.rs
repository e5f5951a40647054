//! Polygons as triangles, and which way they face.

use glam::Vec3;

use super::{Budget, Result};
use crate::model::{Mesh, Pose};

/// A larger polygon is made a fan, whatever its shape, since cutting off its ears could take long.
const MAX_CONCAVE_CORNERS: usize = 256;
/// A normal is the wrong way round if its cosine with its faces is below this. Smoothing never bends one so far.
const BACKWARDS: f32 = -0.9;

/// Of corners that run clockwise.
pub fn normal(corners: &[Vec3]) -> Vec3 {
    corners
        .windows(2)
        .map(|edge| (edge[1] - corners[0]).cross(edge[0] - corners[0]))
        .sum::<Vec3>()
        .normalize_or(Vec3::Y)
}

/// Two fewer than the corners, of which there are at least three. They wind the same way.
pub fn triangles(corners: &[Vec3], normal: Vec3, budget: &Budget) -> Result<Vec<[usize; 3]>> {
    let fan: Vec<_> = (2..corners.len()).map(|last| [0, last - 1, last]).collect();
    let is_folded = |triangle: &[usize; 3]| self::normal(&triangle.map(|corner| corners[corner])).dot(normal) < 0.0;
    if !(4..=MAX_CONCAVE_CORNERS).contains(&corners.len()) || !fan.iter().any(is_folded) {
        return Ok(fan);
    }
    // This is time and not memory, but references multiply it in the same way.
    budget.spend::<[u8; 8]>(corners.len() * corners.len())?;
    let ((across, up), mut cut) = (normal.any_orthonormal_pair(), Vec::<usize>::new());
    let flat = Vec::from_iter(corners.iter().map(|corner| [corner.dot(across), corner.dot(up)].map(f64::from)));
    if flat.as_flattened().iter().all(|number| number.is_finite()) {
        earcut::Earcut::new().earcut(flat, &[], &mut cut);
    }
    let mut cut = cut.as_chunks::<3>().0.to_vec();
    // In the polygon's own order, a triangle's corners wind as the polygon does.
    cut.iter_mut().for_each(|triangle| triangle.sort_unstable());
    // Corners in a line are left out, and stand here as triangles of no area.
    let is_whole = !cut.is_empty();
    cut.resize(fan.len(), [0; 3]);
    Ok(if is_whole { cut } else { fan })
}

/// Exporters get one or the other wrong under a mirror. Where nearly all of a mesh's normals oppose its winding, the
/// winding is taken to be at fault, and otherwise the normals. `has_normals` is false if they came from the winding.
pub fn agree(mesh: &mut Mesh, rest: &Pose, has_normals: bool) {
    let points = mesh.points(rest);
    let mut facing = vec![Vec3::ZERO; points.len()];
    for corners in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = corners.map(|corner| points[corner as usize].0);
        let outward = (b - a).cross(c - a).normalize_or_zero();
        corners.iter().for_each(|&corner| facing[corner as usize] += outward);
    }
    let cosines =
        Vec::from_iter(facing.iter().zip(&points).map(|(facing, point)| facing.normalize_or_zero().dot(point.1)));
    let is_inside_out = has_normals && cosines.iter().filter(|&&cosine| cosine < 0.0).count() * 10 > cosines.len() * 9;
    if is_inside_out {
        mesh.turn_over();
    }
    for (vertex, cosine) in mesh.vertices.iter_mut().zip(cosines) {
        if (if is_inside_out { -cosine } else { cosine }) < BACKWARDS {
            vertex.normal = -vertex.normal;
        }
    }
}
