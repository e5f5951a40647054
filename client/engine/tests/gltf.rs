//! Reading and writing glTF.

#[path = "samples/gltf.rs"]
mod samples;

use std::io;
use std::path::Path;

use independencia_engine::glam::{UVec2, Vec3, Vec4, vec3};
use independencia_engine::{Channel, Clip, Image, Material, Mesh, MeshBuilder, Model, Morph, Track};
use samples::{odd_square, rich_model, square};
use serde_json::{Value, json};

fn read(bytes: &[u8]) -> Result<Model, String> {
    Model::from_gltf(bytes, |_| Err(io::ErrorKind::NotFound.into())).map_err(|error| error.to_string())
}

fn square_with(changes: &[(&str, Value)]) -> Result<Model, String> {
    let mut file = square();
    changes.iter().for_each(|(pointer, value)| *file.pointer_mut(pointer).unwrap() = value.clone());
    read(file.to_string().as_bytes())
}

#[test]
fn a_plain_model_faces_along_x_in_srgb_even_if_mirrored_or_saved_with_a_byte_order_mark() {
    let mirrored = square_with(&[("/nodes/0/scale", json!([-1, 1, 1]))]);
    for model in [read(format!("\u{feff}{:#}", square()).replace('\n', "\r\n").as_bytes()), mirrored] {
        let (model, mut triangles) = (model.unwrap(), 0);
        for [a, b, c] in model.still().triangles() {
            assert!((b.position - a.position).cross(c.position - a.position).abs_diff_eq(Vec3::X, 1e-5));
            assert!(a.normal.abs_diff_eq(Vec3::X, 1e-5) && a.tinted == 0.0);
            triangles += 1;
        }
        assert_eq!((triangles, model.levels.len(), model.levels[0].min_pixels_per_unit), (2, 1, 0.0));
        assert!(model.materials[0].base_colour.abs_diff_eq(vec3(0.5, 0.0, 1.0), 0.01));
    }
}

#[test]
fn names_mark_levels_and_team_colour() {
    let nodes = json!([{ "children": [1], "mesh": 0 }, { "mesh": 0, "name": "Far_LOD1.001" }]);
    let fan = ("/meshes/0/primitives/0/mode", json!(6));
    let model = square_with(&[("/nodes", nodes), ("/materials/0/name", json!("Coat Team.002")), fan]).unwrap();
    let levels = model.levels.iter().map(|level| (level.min_pixels_per_unit.round(), level.mesh.triangles().count()));
    assert_eq!(Vec::from_iter(levels), [(24.0, 2), (0.0, 2)]);
    assert_eq!(model.levels[1].mesh.vertices[0].tinted, 1.0);
}

#[test]
fn every_interpolation_is_followed_and_survives_writing() {
    for (interpolation, output, halfway) in [("LINEAR", 2, 1.0), ("STEP", 2, 0.0), ("CUBICSPLINE", 3, 1.5)] {
        let sampler = json!({ "input": 1, "output": output, "interpolation": interpolation });
        let model = square_with(&[("/animations/0/samplers/0", sampler)]).unwrap();
        for model in [read(&model.to_glb()).unwrap(), model] {
            let moved = |time| -model.levels[0].mesh.points(&model.pose(&model.clips[0], time))[0].0.z;
            assert!((moved(0.5) - halfway).abs() < 1e-3 && (moved(1.0) - 2.0).abs() < 1e-3, "{interpolation}");
        }
    }
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    for (pointer, value, message) in [
        ("/asset/version", json!("1.0"), "it is glTF \"1.0\", and only version 2 is read"),
        ("", json!({ "asset": { "version": "1.0" }, "nodes": {} }), "it is glTF \"1.0\""),
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "it needs the extension \"KHR_draco"),
        ("/accessors/0/count", json!(4_000_000_000u64), "it would take more than 768 MiB"),
        ("/accessors/0/count", json!(400), "accessor 0 reaches beyond its buffer view"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "it uses accessor 9, but has only 4"),
        ("/scenes/0/nodes", json!([]), "its scene has nothing to draw"),
        (
            "/accessors/0",
            json!({ "count": 900_000, "type": "VEC3", "componentType": 5126 }),
            "accessor 0 has 900000 elements, and no data",
        ),
        ("/nodes/1", json!({ "children": [0] }), "a node is its own ancestor"),
        ("/buffers/0/uri", json!("my%20data.bin"), "cannot read \"my data.bin\""),
        ("/buffers/0/byteLength", json!(999), "buffer 0 has 152 of its 999 bytes"),
        ("/animations/0/samplers/0/output", json!(3), "accessor 3 does not have a value for each time"),
    ] {
        let error = square_with(&[(pointer, value)]).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn what_the_format_allows_is_read() {
    let mut file = odd_square();
    file["nodes"][0]["scale"][0] = json!(-1);
    file["scenes"].as_array_mut().unwrap().push(json!({ "name": "Empty" }));
    file["animations"][0]["channels"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "sampler": 0, "target": { "path": "pointer" } }));
    let model = read(file.to_string().as_bytes()).unwrap();
    let rest = model.levels[0].mesh.posed(&model.pose(&Clip::default(), 0.0));
    assert!(rest.vertices[0].position.abs_diff_eq(vec3(0.0, 0.0, -1.0), 1e-4), "{:?}", rest.vertices[0]);
    assert_eq!((rest.triangles().count(), model.clips[0].channels.len(), model.lines.len()), (2, 1, 4));
}

#[test]
fn points_and_lines_are_kept_apart_from_triangles() {
    for (mode, lines) in [(0, 4), (1, 2), (2, 4), (3, 3)] {
        let model = square_with(&[("/meshes/0/primitives/0/mode", json!(mode))]).unwrap();
        assert_eq!((model.still().triangles().count(), model.lines.len()), (0, lines));
        assert!(model.lines[0][1].abs_diff_eq(Vec3::NEG_Z * f32::from(mode > 0), 1e-5));
    }
}

#[test]
fn an_older_materials_texture_is_found_or_named() {
    let mut file = square();
    let older = json!({ "diffuseFactor": [1, 0, 0, 1], "diffuseTexture": { "index": 0 } });
    file["materials"][0] =
        json!({ "alphaMode": "BLEND", "extensions": { "KHR_materials_pbrSpecularGlossiness": older } });
    (file["textures"], file["samplers"]) = (json!([{ "source": 0, "sampler": 0 }]), json!([{ "magFilter": 9728 }]));
    file["images"] = json!([{ "uri": "C:\\Art\\old%20glass.png" }]);
    let (file, glass) = (file.to_string(), Image::paint(UVec2::splat(2), |_| Vec4::splat(0.2)).to_png());
    assert_eq!(read(file.as_bytes()).unwrap().unread_pictures[0].name, r"C:\Art\old glass.png");
    let material = Model::from_gltf(file.as_bytes(), |_| Ok(glass.clone())).unwrap().materials.remove(0);
    assert!(material.base_colour.abs_diff_eq(Vec3::X, 1e-3) && material.alpha_cutoff.is_none());
    assert_eq!(material.texture.unwrap().image.size.x, 512);
}

/// Each corner of each triangle at a moment must have its like in the other model.
fn assert_alike(before: &Model, after: &Model) {
    let clips = |model: &Model| Vec::from_iter(model.clips.iter().map(|clip| (clip.name.clone(), clip.seconds)));
    assert_eq!((clips(before), before.sway, before.levels.len()), (clips(after), after.sway, after.levels.len()));
    for (level, (was, is)) in before.levels.iter().zip(&after.levels).enumerate() {
        assert!((was.min_pixels_per_unit - is.min_pixels_per_unit).abs() < 1e-3);
        assert_eq!(was.mesh.indices.len(), is.mesh.indices.len());
        let [was, is] = [before, after].map(|model| {
            model.levels[level].mesh.posed(&model.clips.first().map(|clip| model.pose(clip, 0.7)).unwrap_or_default())
        });
        let near = was.bounds().0.distance(was.bounds().1) * 1e-3;
        for a in was.triangles().flatten() {
            let found = is.vertices.iter().find(|b| {
                let (was, is) = (before.material(a.material), after.material(b.material));
                let texel = |material: &Material, uv| material.texture.as_ref().map(|texture| texture.at(uv));
                (a.position.distance(b.position) < near && a.normal.distance(b.normal) < 0.01)
                    && (a.colour * was.base_colour).distance(b.colour * is.base_colour) < 0.01
                    && (a.tinted, was.alpha_cutoff, was.double_sided) == (b.tinted, is.alpha_cutoff, is.double_sided)
                    && texel(was, a.uv) == texel(is, b.uv)
            });
            assert!(found.is_some(), "{a:?}");
        }
    }
}

#[test]
fn a_model_comes_back_from_its_file() {
    let bytes = rich_model().to_glb();
    assert_alike(&rich_model(), &read(&bytes).unwrap());
    gltf::Gltf::from_slice(&bytes).unwrap();
}

#[test]
fn mirrored_parts_face_outward_however_often_they_are_saved() {
    for mirrored in [[true, false], [false, true], [true, true]] {
        let mut model = Model { clips: vec![Clip::default()], ..Mesh::default().into() };
        for is_mirrored in mirrored {
            let joint = model.skeleton.add_pivot(None, Vec3::ZERO);
            let mut part = MeshBuilder::default().joint(joint).cuboid(-Vec3::ONE, Vec3::ONE).finish();
            if is_mirrored {
                model.skeleton.joints[joint].scale.x = -1.0;
                part.indices.reverse();
            }
            model.levels[0].mesh.append(part);
        }
        for saves in 0..3 {
            let faces_out = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).dot(a) > 0.0;
            let outward = model.still().triangles().filter(|it| faces_out(it.map(|corner| corner.position))).count();
            assert_eq!(outward, 24, "{mirrored:?} after {saves} saves");
            model = read(&model.to_glb()).unwrap();
        }
    }
}

#[test]
fn each_part_is_saved_with_its_own_morphs_alone() {
    let (mut mesh, mut clip) = (Mesh::default(), Clip { seconds: 1.0, ..Clip::default() });
    for number in 0..20 {
        let corner = Vec3::X * number as f32 * 2.0;
        let mut part = MeshBuilder::default().cuboid(corner, corner + 1.0).finish();
        // Every other part has two morphs, of which the clip moves the second.
        for weight in (number..number + 2).filter(|_| number % 2 == 0) {
            let offsets = vec![(Vec3::Y * weight as f32, Vec3::ZERO); part.vertices.len()];
            part.morphs.push(Morph { weight, first_vertex: 0, offsets });
        }
        let track = Track::Weight(vec![(0.0, 0.0), (1.0, number as f32 / 20.0)]);
        clip.channels.extend((number % 2 == 1).then_some(Channel { joint: number, track }));
        mesh.append(part);
    }
    let model = Model { morph_weights: vec![0.5; 20], clips: vec![clip], ..mesh.into() };
    let (bytes, offsets) =
        (model.to_glb(), |it: &Model| it.levels[0].mesh.morphs.iter().map(|morph| morph.offsets.len()).sum::<usize>());
    let copy = read(&bytes).unwrap();
    assert_eq!((copy.morph_weights.len(), offsets(&copy)), (20, offsets(&model)));
    assert_alike(&model, &copy);
    gltf::Gltf::from_slice(&bytes).unwrap();
}

#[test]
fn a_material_that_is_clear_all_over_is_invisible_and_stays_so() {
    for (mode, alpha, is_invisible) in
        [("MASK", 0.4, true), ("MASK", 0.5, false), ("BLEND", 0.0, true), ("BLEND", 0.2, false), ("OPAQUE", 0.0, false)]
    {
        let material = json!({ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, alpha] } });
        let model = square_with(&[("/materials/0", material)]).unwrap();
        for model in [read(&model.to_glb()).unwrap(), model] {
            assert_eq!(model.materials[0].is_invisible(), is_invisible, "{mode} {alpha}");
        }
    }
}

#[test]
fn no_cut_and_no_changed_byte_causes_a_panic() {
    let whole = rich_model().to_glb();
    for at in 0..whole.len() {
        assert!(read(&whole[..at]).is_err());
        let mut changed = whole.clone();
        changed[at] = if whole[at].is_ascii_digit() { b"9017"[at % 4] } else { [0xff, 0, 0x7f][at % 3] };
        if (at % 3 == 0 || at < 32 || whole[at].is_ascii_digit())
            && let Ok(model) = read(&changed)
        {
            assert!(model.still().triangles().flatten().all(|vertex| vertex.position.is_finite()));
        }
    }
}

#[test]
fn the_public_samples_have_their_published_counts() {
    let Some(data) = std::env::var_os("INDEPENDENCIA_TEST_DATA") else {
        println!("skipped: INDEPENDENCIA_TEST_DATA is not set");
        return;
    };
    let folder = Path::new(&data).join("models");
    let table = std::fs::read_to_string(folder.join("SOURCES.md")).unwrap();
    let rows: Vec<&str> = table.lines().filter(|row| row.starts_with("| `gltf/")).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let (path, cells) =
            (folder.join(row.split('`').nth(1).unwrap()), Vec::from_iter(row.split('|').map(str::trim)));
        let beside = |name: &str| std::fs::read(path.with_file_name(name));
        let model =
            Model::from_gltf(&std::fs::read(&path).unwrap(), beside).unwrap_or_else(|e| panic!("{path:?}: {e}"));
        let counts = [model.levels[0].mesh.triangles().count(), model.clips.len()];
        assert_eq!(counts.map(|count| count.to_string()), cells[5..7], "{path:?}");
        assert_alike(&model, &read(&model.to_glb()).unwrap());
        if row.contains("SparseAccessor") {
            assert_eq!(model.still().bounds().1.y, 4.0);
        }
    }
}
