//! A mesh of a `.x` file, with its skin.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use super::frames::Frames;
use super::materials::{Materials, colour};
use super::objects::{Numbers, Object};
use super::{Budget, Result, faces, packed};
use crate::model::{Mesh, Vertex};

/// The most that one of a mesh's numbers becomes while it is read: a third of a point, or an empty face.
pub type ReadNumber = [u8; 24];

/// Also says whether the file gives its normals.
pub fn read<'a>(
    object: &'a Object<'a>,
    joint: u16,
    frames: &mut Frames,
    materials: &mut Materials<'a>,
    budget: &Budget,
) -> Result<(Mesh, bool)> {
    budget.spend::<ReadNumber>(object.weight)?;
    let mut numbers = object.numbers();
    let mut points = numbers.list(|numbers| {
        Ok(Vertex { position: numbers.vector()?, colour: Vec3::ONE, joints: [joint, 0, 0, 0], ..Vertex::default() })
    })?;
    let polygons = polygons(&mut numbers, points.len())?;
    packed::read(object, &mut points)?;
    paint(object, &mut points)?;
    skin(object, &mut points, frames)?;
    let (normals, normal_polygons) = match object.child("MeshNormals").map(Object::numbers) {
        Some(mut numbers) => {
            let normals = numbers.list(Numbers::vector)?;
            let polygons = self::polygons(&mut numbers, normals.len())?;
            (normals, polygons)
        }
        None => Default::default(),
    };
    let materials = materials.of_faces(object)?;

    let (mut mesh, mut made) = (Mesh::default(), HashMap::new());
    for (number, polygon) in polygons.iter().enumerate().filter(|(_, polygon)| polygon.len() >= 3) {
        budget.foresee::<Vertex>(polygon.len())?;
        let material = materials.get(number).or(materials.last()).copied().unwrap_or(0);
        let corners = Vec::from_iter(polygon.iter().map(|&point| points[point].position));
        let (flat, before) = (faces::normal(&corners), mesh.vertices.len());
        let vertices = Vec::from_iter(polygon.iter().enumerate().map(|(corner, &point)| {
            let given = normal_polygons.get(number).and_then(|polygon| polygon.get(corner));
            let normal = given.map_or(points[point].normal, |&normal| normals[normal]).normalize_or(flat);
            *made.entry((point, normal.to_array().map(f32::to_bits), material)).or_insert_with(|| {
                mesh.vertices.push(Vertex { normal, material, ..points[point] });
                mesh.vertices.len() as u32 - 1
            })
        }));
        budget.spend::<Vertex>(mesh.vertices.len() - before)?;
        // The format's faces wind clockwise.
        let triangles = faces::triangles(&corners, flat, budget)?.into_iter();
        mesh.indices.extend(triangles.flat_map(|[a, b, c]| [a, c, b].map(|corner| vertices[corner])));
    }
    Ok((mesh, !normal_polygons.is_empty() || points.iter().any(|point| point.normal != Vec3::ZERO)))
}

fn polygons(numbers: &mut Numbers, points: usize) -> Result<Vec<Vec<usize>>> {
    numbers.list(|numbers| numbers.list(|numbers| numbers.index(points)))
}

fn paint(mesh: &Object, points: &mut [Vertex]) -> Result<()> {
    if let Some(coordinates) = mesh.child("MeshTextureCoords") {
        let uvs = coordinates.numbers().list(|numbers| numbers.floats().map(Vec2::from))?;
        points.iter_mut().zip(uvs).for_each(|(point, uv)| point.uv = uv);
    }
    if let Some(colours) = mesh.child("MeshVertexColors") {
        let coloured = colours.numbers().list(|numbers| Ok((numbers.index(points.len())?, colour(numbers)?)))?;
        coloured.into_iter().for_each(|(point, colour)| points[point].colour = colour);
    }
    Ok(())
}

/// Gives each point its four heaviest bones. One that has none follows the mesh's own frame.
fn skin(mesh: &Object, points: &mut [Vertex], frames: &mut Frames) -> Result<()> {
    for bone in mesh.children.iter().filter(|child| child.is("SkinWeights")) {
        let mut numbers = bone.numbers();
        let moved = numbers.list(|numbers| numbers.index(points.len()))?;
        let weights = moved.iter().map(|_| numbers.floats()).collect::<Result<Vec<_>>>()?;
        let Some(frame) = bone.text.and_then(|name| frames.named(name)) else { continue };
        let joint = frames.bind(frame, numbers.matrix()?)?;
        for (point, [weight]) in moved.into_iter().zip(weights) {
            let Vertex { joints, weights, .. } = &mut points[point];
            let lightest = (0..4).min_by(|&one, &other| weights[one].total_cmp(&weights[other])).unwrap_or(0);
            if weight > weights[lightest] {
                (joints[lightest], weights[lightest]) = (joint, weight);
            }
        }
    }
    for point in points {
        let total: f32 = point.weights.iter().sum();
        point.weights = if total > 0.0 { point.weights.map(|weight| weight / total) } else { [1.0, 0.0, 0.0, 0.0] };
    }
    Ok(())
}
