//! Models from their files, which are in metres.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use independencia_engine::glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec3};
use independencia_engine::{MeshBuilder, Model};

use super::palette::{BLACK, PLACEHOLDER};

pub const METRES_PER_TILE: f32 = 2.0;
/// A model may be this many times larger or smaller than its ground before it is stretched: eaves overhang.
const LOOSE_FIT: f32 = 1.35;

/// `name` is such as `units/rifle`.
pub fn load(name: &str) -> Option<Model> {
    let mut model = independencia_art::load(&format!("models/{name}"), independencia_art::MODEL, decode)?;
    model.transform(Affine3A::from_scale(Vec3::splat(1.0 / METRES_PER_TILE)));
    Some(model)
}

/// The built-in model is better than a replacement that lacks a texture, or could not be seen.
fn decode(file: &independencia_art::File) -> anyhow::Result<Model> {
    let mut model = Model::from_gltf(&file.bytes, |path| file.beside(path))?;
    anyhow::ensure!(!model.levels[0].mesh.indices.is_empty(), "it has no triangles");
    model.unread_pictures.pop().map_or(Ok(model), |unread| Err(unread.into()))
}

/// `name`, `name-2`, `name-3` and so on. They are read once, since a map asks for them many times.
pub fn variants(name: &str) -> Arc<[Model]> {
    static READ: Mutex<BTreeMap<String, Arc<[Model]>>> = Mutex::new(BTreeMap::new());
    let names = [name.into()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    read.entry(name.into()).or_insert_with(|| names.map_while(|name| load(&name)).collect()).clone()
}

pub fn load_or_placeholder(name: &str, size: Vec3) -> Model {
    load(name).unwrap_or_else(|| placeholder(name, size))
}

/// A block that cannot be missed, with a band in its owner's colour.
pub fn placeholder(name: &str, size: Vec3) -> Model {
    tracing::warn!(?name, "there is no such model");
    let mut builder = MeshBuilder::default();
    for (band, colour) in [Some(PLACEHOLDER), Some(BLACK), None, Some(PLACEHOLDER)].into_iter().enumerate() {
        let corner = |side: f32, band: usize| size * vec3(side, band as f32 / 4.0, side);
        if let Some(colour) = colour { builder.colour(colour) } else { builder.tinted(Vec3::ONE) }
            .cuboid(corner(-0.5, band), corner(0.5, band + 1));
    }
    builder.finish().into()
}

/// What a model's depth and width must be multiplied by to cover some ground.
pub fn stretch(model: &Model, ground: Vec2) -> Vec2 {
    let (min, max) = model.still().bounds();
    // A flat thing, such as a sign, keeps its depth.
    ground / (max - min).xz().max(Vec2::splat((max - min).max_element().max(f32::EPSILON) / 20.0))
}

/// Stretches a model that is far from the size of its ground.
pub fn fit(model: &mut Model, stretch: Vec2) {
    if stretch.max(stretch.recip()).max_element() > LOOSE_FIT {
        model.transform(Affine3A::from_scale(vec3(stretch.x, stretch.min_element(), stretch.y)));
    }
}

#[cfg(test)]
pub fn is_placeholder(model: &Model) -> bool {
    model.levels[0].mesh.vertices[0].colour == PLACEHOLDER
}

#[cfg(test)]
mod tests {
    use independencia_art::{Library, MODEL, PICTURE};
    use independencia_engine::Image;

    use super::*;

    #[test]
    fn every_built_in_file_loads() {
        let library = Library::default();
        for folder in ["units", "structures", "props", "plants", "flags", "bridge"] {
            let names = library.names(&format!("models/{folder}"), MODEL);
            assert!(!names.is_empty(), "{folder}");
            names.iter().for_each(|name| assert!(load(&name["models/".len()..]).is_some(), "{name}"));
        }
        for name in ["icons", "glyphs", "cursors", "portraits"].iter().flat_map(|folder| library.names(folder, PICTURE))
        {
            assert!(library.load(&name, PICTURE, |file| Image::decode(&file.bytes)).is_some(), "{name}");
        }
    }

    #[test]
    fn a_replacement_is_used_and_a_broken_one_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let (units, block) = (folder.path().join("models/units"), placeholder("", Vec3::ONE).to_glb());
        std::fs::create_dir_all(&units).unwrap();
        std::fs::write(units.join("rifle.glb"), &block).unwrap();
        std::fs::write(units.join("honda.glb"), &block[..100]).unwrap();
        let library = Library::with_folder(folder.path().into());
        let levels = |name| library.load(name, MODEL, decode).unwrap().levels.len();
        assert_eq!([levels("models/units/rifle"), levels("models/units/honda")], [1, 4]);
        let problem =
            format!("{}: it is cut short: its header gives another length", units.join("honda.glb").display());
        assert_eq!(library.take_problems(), [problem]);
    }
}
