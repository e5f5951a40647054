//! The meshes of a `.x` file, with their materials and skins.

use std::collections::HashMap;
use std::sync::Arc;
use std::{io, ptr};

use glam::{Affine3A, Vec2, Vec3};

use super::frames::Frames;
use super::objects::{Index, Numbers, Object};
use super::{Result, fail};
use crate::Image;
use crate::model::{Material, Mesh, Texture, Vertex, Wrap};

/// Counted as drawn, since one mesh can be placed many times.
const MAX_NUMBERS: usize = 40_000_000;
const MAX_TEXELS: usize = 1 << 27;

pub struct Meshes<'a> {
    pub mesh: Mesh,
    /// The first is for faces that have none.
    pub materials: Vec<Material>,
    material_numbers: HashMap<*const Object<'a>, u16>,
    pictures: HashMap<String, Arc<Image>>,
    numbers_read: usize,
    index: &'a Index<'a>,
    beside: &'a dyn Fn(&str) -> io::Result<Vec<u8>>,
}

impl<'a> Meshes<'a> {
    pub fn new(index: &'a Index<'a>, beside: &'a dyn Fn(&str) -> io::Result<Vec<u8>>) -> Self {
        let (mesh, materials) = (Mesh::default(), vec![Material::PLAIN]);
        let (material_numbers, pictures) = Default::default();
        Self { mesh, materials, material_numbers, pictures, numbers_read: 0, index, beside }
    }

    pub fn add(&mut self, object: &'a Object<'a>, joint: u16, frames: &mut Frames) -> Result<()> {
        self.numbers_read += object.children.iter().chain([object]).map(|part| 1 + part.number_count()).sum::<usize>();
        if self.numbers_read > MAX_NUMBERS {
            return fail(format!("its meshes have more than {MAX_NUMBERS} numbers"));
        }
        let part = |kind| object.children.iter().find(|child| child.is(kind));
        let mut numbers = object.numbers();
        let mut points = numbers.list(|numbers| {
            let (joints, weights) = ([joint, 0, 0, 0], [0.0; 4]);
            Ok(Vertex { position: numbers.vector()?, colour: Vec3::ONE, joints, weights, ..Vertex::default() })
        })?;
        let faces = faces(&mut numbers, points.len())?;
        if let Some(coordinates) = part("MeshTextureCoords") {
            let uvs = coordinates.numbers().list(|numbers| numbers.floats().map(Vec2::from))?;
            points.iter_mut().zip(uvs).for_each(|(point, uv)| point.uv = uv);
        }
        if let Some(colours) = part("MeshVertexColors") {
            let coloured = colours.numbers().list(|numbers| Ok((numbers.index(points.len())?, colour(numbers)?)))?;
            coloured.into_iter().for_each(|(point, colour)| points[point].colour = colour);
        }
        skin(object, &mut points, frames)?;
        let (normals, normal_faces) = match part("MeshNormals").map(Object::numbers) {
            Some(mut numbers) => {
                let normals = numbers.list(Numbers::vector)?;
                let faces = self::faces(&mut numbers, normals.len())?;
                (normals, faces)
            }
            None => Default::default(),
        };
        let materials = part("MeshMaterialList").map_or(Ok(Vec::new()), |list| self.face_materials(list))?;

        let mut made: HashMap<(usize, [u32; 3], u16), u32> = HashMap::new();
        for (number, face) in faces.iter().enumerate().filter(|(_, face)| face.len() >= 3) {
            // A short list means its last entry for the rest.
            let material = materials.get(number).or(materials.last()).copied().unwrap_or(0);
            let [a, b, c] = [0, 1, 2].map(|corner| points[face[corner]].position);
            let flat = (c - a).cross(b - a).normalize_or(Vec3::Y);
            let vertices = face.iter().enumerate().map(|(corner, &point)| {
                let given = normal_faces.get(number).and_then(|face| face.get(corner));
                let normal = given.map_or(flat, |&normal| normals[normal].normalize_or(flat));
                *made.entry((point, normal.to_array().map(f32::to_bits), material)).or_insert_with(|| {
                    self.mesh.vertices.push(Vertex { normal, material, ..points[point] });
                    self.mesh.vertices.len() as u32 - 1
                })
            });
            let vertices: Vec<u32> = vertices.collect();
            // The format's faces wind clockwise.
            self.mesh.indices.extend(vertices[1..].windows(2).flat_map(|edge| [vertices[0], edge[1], edge[0]]));
        }
        Ok(())
    }

    fn face_materials(&mut self, list: &'a Object<'a>) -> Result<Vec<u16>> {
        let (index, mut numbers) = (self.index, list.numbers());
        let listed =
            index.children(list, "Material").map(|material| self.material(material)).collect::<Result<Vec<_>>>()?;
        numbers.floats::<1>()?;
        if numbers.is_empty() {
            return Ok(Vec::new());
        }
        numbers.list(|numbers| Ok(listed.get(numbers.index(u32::MAX as usize)?).copied().unwrap_or(0)))
    }

    fn material(&mut self, object: &'a Object<'a>) -> Result<u16> {
        if let Some(&number) = self.material_numbers.get(&ptr::from_ref(object)) {
            return Ok(number);
        }
        let Ok(number) = u16::try_from(self.materials.len()) else { return object.fail("it is one material too many") };
        let name = object.children.iter().find(|child| child.is("TextureFileName")).and_then(|child| child.text);
        let image = name.filter(|name| !name.is_empty()).map(|name| self.picture(name)).transpose()?;
        let has_holes = image.as_ref().is_some_and(|image| image.texels.iter().any(|texel| texel[3] < 128));
        self.materials.push(Material {
            // Exporters leave whatever colour the material had before it got a texture, often black.
            base_colour: if image.is_some() { Vec3::ONE } else { colour(&mut object.numbers())? },
            texture: image.map(|image| Texture { image, wrap: [Wrap::Repeat; 2] }),
            alpha_cutoff: has_holes.then_some(0.5),
            ..Material::PLAIN
        });
        self.material_numbers.insert(object, number);
        Ok(number)
    }

    /// A file often names a folder on its maker's machine, so the bare name is tried too.
    fn picture(&mut self, name: &[u8]) -> Result<Arc<Image>> {
        let name = String::from_utf8_lossy(name);
        let steps: Vec<_> = name.split(['\\', '/']).filter(|step| !matches!(*step, "" | ".")).collect();
        let path = steps.join("/");
        if let Some(picture) = self.pictures.get(&path) {
            return Ok(Arc::clone(picture));
        }
        if self.pictures.values().map(|picture| picture.texels.len()).sum::<usize>() > MAX_TEXELS {
            return fail(format!("its textures have more than {MAX_TEXELS} texels"));
        }
        let bytes = (self.beside)(&path).or_else(|_| (self.beside)(steps.last().unwrap_or(&"")));
        let decoded = bytes.and_then(|bytes| Image::decode(&bytes).map_err(io::Error::other));
        let picture = decoded.unwrap_or_else(|error| {
            tracing::warn!("the texture {name:?} is not used: {error}");
            Image::placeholder()
        });
        Ok(Arc::clone(self.pictures.entry(path).or_insert(Arc::new(picture))))
    }
}

fn faces(numbers: &mut Numbers, points: usize) -> Result<Vec<Vec<usize>>> {
    numbers.list(|numbers| numbers.list(|numbers| numbers.index(points)))
}

fn colour(numbers: &mut Numbers) -> Result<Vec3> {
    numbers.floats().map(|[red, green, blue, _]| Vec3::new(red, green, blue).clamp(Vec3::ZERO, Vec3::ONE))
}

/// Gives each point its four heaviest bones. One that has none follows the mesh's own frame.
fn skin(mesh: &Object, points: &mut [Vertex], frames: &mut Frames) -> Result<()> {
    for bone in mesh.children.iter().filter(|child| child.is("SkinWeights")) {
        let mut numbers = bone.numbers();
        let moved = numbers.list(|numbers| numbers.index(points.len()))?;
        let weights = moved.iter().map(|_| numbers.floats()).collect::<Result<Vec<_>>>()?;
        let Some(frame) = bone.text.and_then(|name| frames.named(name)) else { continue };
        // A joint of its own, since each mesh binds to the frame in its own way.
        let joint = frames.add_joint(Some(frame), Affine3A::IDENTITY, numbers.matrix()?)?;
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
