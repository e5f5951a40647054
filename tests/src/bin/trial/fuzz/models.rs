//! Models and their textures. One that is accepted is baked for drawing, and now and then saved as GLB.

#[path = "../../../../../client/engine/tests/samples/directx.rs"]
mod directx_samples;
#[path = "../../../../../client/engine/tests/samples/gltf.rs"]
mod gltf_samples;
#[path = "../../../../../client/engine/tests/samples/pictures.rs"]
mod picture_samples;

use std::io;

use fastrand::Rng;
use independencia_engine::glam::Vec3;
use independencia_engine::{Atmosphere, Model, Scene};

use self::directx_samples::{ROOF, forms, zipped};
use super::mutation::{Encoding, Seed};
use super::{Target, pick};

const X_HEADER_BYTES: usize = 16;
/// The file's header and its first chunk's.
const GLB_OPENING_BYTES: usize = 20;

fn read(bytes: &[u8], picture: Option<&[u8]>, random: &mut Rng) -> Option<Model> {
    let beside = |_: &str| picture.map(<[u8]>::to_vec).ok_or(io::ErrorKind::NotFound.into());
    let model = Model::from_file(bytes, beside).ok()?;
    let [towards_sun, sunlight, skylight, bounce, haze, background, veiled] = [Vec3::Y; 7];
    Scene::new(Atmosphere { towards_sun, sunlight, skylight, bounce, haze, background, veiled }).add_model(&model);
    if random.u8(..16) == 0 {
        drop(Model::from_file(&model.to_glb(), beside));
    }
    Some(model)
}

pub fn directx() -> Target {
    let is_text = |file: &[u8]| str::from_utf8(file).is_ok_and(|text| text.contains("txt "));
    let files = forms().into_iter().chain([ROOF.into(), ROOF.into()]);
    let seeds = Vec::from_iter(
        files.map(|file| Seed::new(if is_text(&file) { Encoding::Text } else { Encoding::Words }, file)),
    );
    let [picture, ..] = picture_samples::with_a_hole();
    Box::new(move |random| {
        let mut bytes = pick(&seeds, random).mutate(random);
        // Some changes lie beneath the compression.
        if bytes.starts_with(b"xof 0303txt 0032") && random.u8(..16) == 0 {
            bytes = zipped("xof 0303tzip0032", &bytes[X_HEADER_BYTES..], random.usize(200..2000));
        }
        read(&bytes, Some(&picture), random).is_some()
    })
}

pub fn gltf() -> Target {
    let glb = gltf_samples::rich_model().to_glb();
    let json_bytes = u32::from_le_bytes([glb[12], glb[13], glb[14], glb[15]]) as usize;
    let (json, chunk) = glb[GLB_OPENING_BYTES..].split_at(json_bytes);
    let (json, chunk, whole) =
        (Seed::new(Encoding::Text, json), Seed::new(Encoding::Words, chunk), Seed::new(Encoding::Words, &glb));
    let texts =
        [gltf_samples::square(), gltf_samples::odd_square()].map(|file| Seed::new(Encoding::Text, file.to_string()));
    let assemble = |json: &[u8], chunk: &[u8]| {
        let [whole, first] =
            [GLB_OPENING_BYTES + json.len() + chunk.len(), json.len()].map(|it| (it as u32).to_le_bytes());
        [&b"glTF\x02\0\0\0"[..], &whole, &first, b"JSON", json, chunk].concat()
    };
    Box::new(move |random| {
        let bytes = match random.u8(..10) {
            0 => whole.mutate(random),
            1..=2 => assemble(&json.bytes, &chunk.mutate(random)),
            3..=5 => assemble(&json.mutate(random), &chunk.bytes),
            _ => pick(&texts, random).mutate(random),
        };
        read(&bytes, None, random).is_some()
    })
}

pub fn textures() -> Target {
    let seeds = picture_samples::with_a_hole().map(|file| Seed::new(Encoding::Words, file));
    let file = ROOF.split("AnimationSet").next().unwrap_or(ROOF);
    Box::new(move |random| {
        let picture = pick(&seeds, random).mutate(random);
        read(file.as_bytes(), Some(&picture), random).is_some_and(|model| model.unread_pictures.is_empty())
    })
}
