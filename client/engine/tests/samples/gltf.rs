//! Small glTF files, for the reader's tests and as the fuzzer's seeds.

use std::sync::Arc;

use base64::Engine;
use independencia_engine::glam::{Quat, UVec2, Vec3, Vec4, vec3};
use independencia_engine::{Channel, Clip, Image, Level, Material, MeshBuilder, Model, Morph, Texture, Track, Wrap};
use serde_json::{Value, json};

/// A square as a strip, whose node is moved 2 along glTF's x by a clip of two keys, at 0 and 1 s.
pub fn square() -> Value {
    let corners = [0., 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.];
    let (times, moves) = ([0., 1.], [0., 0., 0., 2., 0., 0.]);
    let spline = [[0.; 3], [0.; 3], [4., 0., 0.], [0.; 3], [2., 0., 0.], [0.; 3]];
    let numbers = [&corners[..], &times, &moves, spline.as_flattened()].concat();
    let bytes: Vec<u8> = numbers.into_iter().flat_map(f32::to_le_bytes).collect();
    let uri = format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(&bytes));
    let accessor = |first: u32, count: u32, shape| json!({ "bufferView": 0, "byteOffset": first * 4, "count": count, "type": shape, "componentType": 5126 });
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "children": [1], "scale": [1, 1, 1] }, { "mesh": 0, "name": "Square" }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 5, "material": 0 }] }],
        "materials": [{ "name": "Steam", "pbrMetallicRoughness": { "baseColorFactor": [0.214, 0, 1, 1] } }],
        "animations": [{
            "samplers": [{ "input": 1, "output": 2, "interpolation": "LINEAR" }],
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
        }],
        "accessors": [accessor(0, 4, "VEC3"), accessor(12, 2, "SCALAR"), accessor(14, 2, "VEC3"), accessor(20, 6, "VEC3")],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "byteLength": bytes.len(), "uri": uri }],
        "extensionsRequired": [],
    })
}

/// The square with what seldom comes together: sparse and interleaved numbers, a skin, a morph, a spline and lines.
pub fn odd_square() -> Value {
    let mut file = square();
    let places = json!({ "bufferView": 0, "componentType": 5121 });
    let sparse = json!({ "count": 1, "indices": places, "values": { "bufferView": 0, "byteOffset": 68 } });
    let bytes = json!({ "bufferView": 1, "count": 4, "type": "VEC4", "componentType": 5121, "normalized": true });
    let zeros = json!({ "count": 4, "type": "VEC4", "componentType": 5123 });
    let offsets = json!({ "count": 4, "type": "VEC3", "componentType": 5126, "sparse": sparse });
    file["accessors"].as_array_mut().unwrap().extend([offsets, bytes, zeros]);
    file["bufferViews"].as_array_mut().unwrap().push(json!({ "buffer": 0, "byteLength": 48, "byteStride": 12 }));
    let attributes = json!({ "POSITION": 0, "COLOR_0": 5, "JOINTS_0": 6, "WEIGHTS_0": 5 });
    let strip = json!({ "attributes": attributes, "mode": 5, "targets": [{ "POSITION": 4 }] });
    file["meshes"][0] =
        json!({ "primitives": [strip, { "attributes": { "POSITION": 0 }, "mode": 2 }], "weights": [0.5] });
    (file["skins"], file["nodes"][1]["skin"]) = (json!([{ "joints": [0] }]), json!(0));
    file["animations"][0]["samplers"][0] = json!({ "input": 1, "output": 3, "interpolation": "CUBICSPLINE" });
    file
}

/// It has two levels, a texture with holes, a tint, a skin, a part that nothing moves, and a morph.
pub fn rich_model() -> Model {
    let mut model = Model { sway: 0.25, morph_weights: vec![0.0], ..Model::default() };
    let hip = model.skeleton.add_pivot(None, Vec3::Y);
    let arm = model.skeleton.add_pivot(Some(hip), vec3(1.0, 1.0, 0.0));
    let mut builder = MeshBuilder::default();
    builder.colour(vec3(0.1, 0.5, 0.9)).joint(arm).cuboid(Vec3::ONE, Vec3::splat(2.0));
    let coarse = builder.finish();
    let mut fine = builder.tinted(Vec3::ONE).joint(hip).ball(Vec3::ZERO, 1.0, 5).finish();
    fine.vertices.iter_mut().for_each(|vertex| (vertex.material, vertex.uv) = (1, vertex.position.truncate()));
    fine.vertices[6].weights = [0.0; 4];
    fine.append(coarse.clone());
    fine.morphs.push(Morph { weight: 0, first_vertex: 7, offsets: vec![(Vec3::Z, Vec3::ZERO); 3] });
    model.levels =
        [(fine, 30.0), (coarse, 2.0)].map(|(mesh, min_pixels_per_unit)| Level { mesh, min_pixels_per_unit }).into();
    let image = Arc::new(Image::paint(UVec2::splat(4), |at| Vec4::splat(at.x as f32 / 3.0)));
    let texture = Some(Texture { image, wrap: [Wrap::Mirror, Wrap::Clamp] });
    let leaf = Material { base_colour: Vec3::splat(0.5), texture, alpha_cutoff: Some(0.25), double_sided: true };
    model.materials = vec![Material::PLAIN, leaf];
    let channels = vec![
        Channel { joint: hip, track: Track::Rotation(vec![(0.0, Quat::IDENTITY), (1.0, Quat::from_rotation_z(1.0))]) },
        Channel { joint: arm, track: Track::Scale(vec![(0.5, Vec3::ONE), (1.5, Vec3::splat(2.0))]) },
        Channel { joint: 0, track: Track::Weight(vec![(0.0, 0.0), (2.0, 1.0)]) },
    ];
    model.clips = vec![Clip { name: "wave".into(), seconds: 3.0, channels }, Clip::default()];
    model
}
