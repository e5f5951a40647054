//! Materials, of which the engine draws the base colour.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, WrappingMode};
use gltf::json::{self, Index};

use super::source::{Source, item, known};
use super::{Result, fail, property, to_srgb};
use crate::{Image, Material, Texture, Wrap};

/// A material with this in its name takes each placement's tint.
pub const TEAM: &str = "team";

/// What a material does to the vertices that use it.
#[derive(Clone, Copy, Default)]
pub struct Surface {
    pub material: u16,
    pub tinted: f32,
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

/// Those that are in use. Other textures are never opened.
#[derive(Default)]
pub struct Materials {
    pub list: Vec<Material>,
    surfaces: HashMap<Option<usize>, Surface>,
    images: HashMap<usize, Arc<Image>>,
}

impl Materials {
    pub fn surface(&mut self, source: &Source, index: Option<Index<json::Material>>) -> Result<Surface> {
        let key = index.map(|index| index.value());
        if let Some(&surface) = self.surfaces.get(&key) {
            return Ok(surface);
        }
        let Ok(material) = u16::try_from(self.list.len()) else { return fail("it has over 65,536 materials") };
        let plain = json::Material::default();
        let json = index.map_or(Ok(&plain), |index| item(&source.root.materials, index, "material"))?;
        let base = &json.pbr_metallic_roughness;
        let texture = base.base_color_texture.as_ref().map(|info| self.texture(source, info)).transpose()?;
        // Nothing solid is blended, so the nearest thing is to cut out.
        let has_holes = known(&json.alpha_mode, "alpha mode")? != AlphaMode::Opaque && texture.is_some();
        self.list.push(Material {
            base_colour: to_srgb(Vec3::from_slice(&base.base_color_factor.0)),
            texture,
            alpha_cutoff: has_holes.then(|| json.alpha_cutoff.unwrap_or_default().0),
            double_sided: json.double_sided,
        });
        let is_team = json.name.as_ref().is_some_and(|name| {
            name.split(|letter: char| !letter.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(TEAM))
        });
        let tinted = property(&json.extras, "tint").unwrap_or(f32::from(is_team)).clamp(0.0, 1.0);
        let (uv_set, uv_transform) = base.base_color_texture.as_ref().map(mapping).unwrap_or_default();
        Ok(*self.surfaces.entry(key).or_insert(Surface { material, tinted, uv_set, uv_transform }))
    }

    fn texture(&mut self, source: &Source, info: &Info) -> Result<Texture> {
        let texture = item(&source.root.textures, info.index, "texture")?;
        let mut wrap = [Wrap::Repeat; 2];
        if let Some(sampler) = texture.sampler {
            let sampler = item(&source.root.samplers, sampler, "sampler")?;
            for (wrap, mode) in wrap.iter_mut().zip([&sampler.wrap_s, &sampler.wrap_t]) {
                *wrap = match known(mode, "wrapping mode")? {
                    WrappingMode::Repeat => Wrap::Repeat,
                    WrappingMode::MirroredRepeat => Wrap::Mirror,
                    WrappingMode::ClampToEdge => Wrap::Clamp,
                };
            }
        }
        let image = match self.images.get(&texture.source.value()) {
            Some(image) => image.clone(),
            None => Arc::new(image(source, texture.source)?),
        };
        self.images.insert(texture.source.value(), image.clone());
        Ok(Texture { image, wrap })
    }
}

fn image(source: &Source, index: Index<json::Image>) -> Result<Image> {
    let json = item(&source.root.images, index, "image")?;
    let decoded = match (&json.uri, json.buffer_view) {
        (Some(uri), _) => Image::decode(&source.fetch(uri)?),
        (None, Some(view)) => Image::decode(source.view(view)?.0),
        (None, None) => return fail(format!("image {index} has no data")),
    };
    let image = decoded.or_else(|error| match json.uri.as_ref().filter(|uri| !uri.starts_with("data:")) {
        Some(file) => fail(format!("{file:?}: {error}")),
        None => fail(format!("image {index}: {error}")),
    })?;
    source.spend::<[u8; 4]>(image.texels.len())?;
    Ok(image)
}

/// Which set of texture coordinates is used, and how `KHR_texture_transform` moves them.
fn mapping(info: &Info) -> (u32, Affine2) {
    let extension = info.extensions.as_ref().and_then(|extensions| extensions.others.get("KHR_texture_transform"));
    let number = |pointer: &str, usual: f32| {
        extension.and_then(|extension| extension.pointer(pointer)?.as_f64()).map_or(usual, |number| number as f32)
    };
    let scale = Vec2::new(number("/scale/0", 1.0), number("/scale/1", 1.0));
    let offset = Vec2::new(number("/offset/0", 0.0), number("/offset/1", 0.0));
    let transform = Affine2::from_scale_angle_translation(scale, -number("/rotation", 0.0), offset);
    (number("/texCoord", info.tex_coord as f32) as u32, transform)
}
