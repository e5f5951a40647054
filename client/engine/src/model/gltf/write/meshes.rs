//! Meshes, as one primitive for each material and amount of tint.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Vec3, Vec4};
use gltf::json::texture::WrappingMode;
use serde_json::{Value, json};

use super::document::{Document, INDICES, VERTICES};
use super::pieces::Piece;
use crate::model::gltf::materials::TEAM;
use crate::model::gltf::to_linear;
use crate::{Image, Mesh, Model, Texture, Vertex, Wrap};

/// A model's material, and its tint in hundredths.
type Surface = (u16, u8);

/// The materials and images that have been written.
#[derive(Default)]
pub struct Surfaces {
    materials: HashMap<Surface, usize>,
    images: HashMap<*const Image, usize>,
}

pub fn write(document: &mut Document, model: &Model, mesh: &Mesh, piece: &Piece, surfaces: &mut Surfaces) -> usize {
    let mut parts: BTreeMap<Surface, Vec<u32>> = BTreeMap::new();
    for corners in &piece.triangles {
        let first = &mesh.vertices[corners[0] as usize];
        parts.entry((first.material, (first.tinted * 100.0).round() as u8)).or_default().extend(corners);
    }
    let primitives = parts.into_iter().map(|(surface, indices)| {
        let mut used = indices.clone();
        used.sort_unstable();
        used.dedup();
        let indices: Vec<u32> = indices.iter().map(|index| used.partition_point(|used| used < index) as u32).collect();
        let vertices: Vec<Vertex> = used.iter().map(|&index| mesh.vertices[index as usize]).collect();
        let mut primitive = json!({
            "attributes": attributes(document, model, &vertices),
            "indices": document.integers(&indices, 1, INDICES),
            "material": surfaces.material(document, model, surface),
        });
        if !piece.weights.is_empty() {
            primitive["targets"] = piece.weights.iter().map(|&weight| target(document, mesh, weight, &used)).collect();
        }
        primitive
    });
    let mut json = json!({ "primitives": primitives.collect::<Value>() });
    if !piece.weights.is_empty() {
        json["weights"] = piece.weights.iter().map(|&weight| model.morph_weights[weight]).collect();
    }
    document.add("meshes", json)
}

fn in_shares(values: Vec4) -> [u16; 4] {
    (values * f32::from(u16::MAX)).round().to_array().map(|value| value as u16)
}

fn attributes(document: &mut Document, model: &Model, vertices: &[Vertex]) -> Value {
    let colours: Vec<_> = vertices.iter().map(|vertex| in_shares(to_linear(vertex.colour).extend(1.0))).collect();
    let mut attributes = json!({
        "POSITION": document.floats(vertices.iter().map(|vertex| vertex.position.to_array()), VERTICES),
        "NORMAL": document.floats(vertices.iter().map(|vertex| vertex.normal.to_array()), VERTICES),
        "COLOR_0": document.shares(&colours),
    });
    if model.material(vertices[0].material).texture.is_some() {
        attributes["TEXCOORD_0"] = document.floats(vertices.iter().map(|vertex| vertex.uv.to_array()), VERTICES).into();
    }
    if !model.skeleton.joints.is_empty() {
        let still = model.skeleton.joints.len() as u32;
        let (joints, weights): (Vec<_>, Vec<_>) = vertices.iter().map(|vertex| influences(vertex, still)).unzip();
        attributes["JOINTS_0"] = document.integers(joints.as_flattened(), 4, VERTICES).into();
        attributes["WEIGHTS_0"] = document.shares(&weights).into();
    }
    attributes
}

/// The format wants weights that add up to exactly one, and joint 0 wherever a weight is 0.
fn influences(vertex: &Vertex, still: u32) -> ([u32; 4], [u16; 4]) {
    let mut weights = in_shares(vertex.weights.into());
    if weights == [0; 4] {
        return ([still, 0, 0, 0], [u16::MAX, 0, 0, 0]);
    }
    let strongest = (0..4).max_by_key(|&at| weights[at]).unwrap_or(0);
    weights[strongest] = 0;
    weights[strongest] = weights.into_iter().fold(u16::MAX, u16::saturating_sub);
    (std::array::from_fn(|at| if weights[at] > 0 { u32::from(vertex.joints[at]).min(still) } else { 0 }), weights)
}

fn target(document: &mut Document, mesh: &Mesh, weight: usize, used: &[u32]) -> Value {
    let morphs: Vec<_> = mesh.morphs.iter().filter(|morph| morph.weight == weight).collect();
    let offset = |&index: &u32| {
        let found =
            morphs.iter().find_map(|morph| morph.offsets.get((index as usize).checked_sub(morph.first_vertex)?));
        found.copied().unwrap_or((Vec3::ZERO, Vec3::ZERO))
    };
    json!({
        "POSITION": document.floats(used.iter().map(|index| offset(index).0.to_array()), VERTICES),
        "NORMAL": document.floats(used.iter().map(|index| offset(index).1.to_array()), VERTICES),
    })
}

impl Surfaces {
    fn material(&mut self, document: &mut Document, model: &Model, surface: Surface) -> usize {
        if let Some(&index) = self.materials.get(&surface) {
            return index;
        }
        let (material, tint) = (model.material(surface.0), f32::from(surface.1) / 100.0);
        let mut json = json!({
            "name": format!("{}{}", if tint > 0.0 { TEAM } else { "paint" }, self.materials.len()),
            "doubleSided": material.double_sided,
            "pbrMetallicRoughness": {
                "baseColorFactor": to_linear(material.base_colour).extend(1.0).to_array(),
                "metallicFactor": 0,
            },
            "extras": { "tint": tint },
        });
        if let Some(texture) = &material.texture {
            json["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": self.texture(document, texture) });
        }
        if let Some(cutoff) = material.alpha_cutoff {
            (json["alphaMode"], json["alphaCutoff"]) = ("MASK".into(), cutoff.into());
        }
        *self.materials.entry(surface).or_insert(document.add("materials", json))
    }

    fn texture(&mut self, document: &mut Document, texture: &Texture) -> usize {
        let image = *self.images.entry(Arc::as_ptr(&texture.image)).or_insert_with(|| {
            let view = document.view(&texture.image.to_png(), None);
            document.add("images", json!({ "bufferView": view, "mimeType": "image/png" }))
        });
        let [across, down] = texture.wrap.map(|wrap| match wrap {
            Wrap::Repeat => WrappingMode::Repeat.as_gl_enum(),
            Wrap::Mirror => WrappingMode::MirroredRepeat.as_gl_enum(),
            Wrap::Clamp => WrappingMode::ClampToEdge.as_gl_enum(),
        });
        let sampler = document.add("samplers", json!({ "wrapS": across, "wrapT": down }));
        document.add("textures", json!({ "source": image, "sampler": sampler }))
    }
}
