//! Materials, of which the engine draws the base colour.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde::Deserialize;

use super::source::{Source, item, known, path_in};
use super::{Result, fail, property, to_srgb};
use crate::model::pictures::{Picture, Pictures};
use crate::{Image, Material, Texture, Wrap};

/// A material with this in its name takes each placement's tint.
pub const TEAM: &str = "team";
/// The engine blends between texels, so a picture that is meant to show them is enlarged to about this size.
const CRISP_SIDE: u32 = 512;
/// A cutoff that no alpha reaches.
const ALL_HOLE: f32 = 2.0;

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
    pub pictures: Pictures,
    surfaces: HashMap<Option<usize>, Surface>,
    crisp: HashMap<*const Image, Arc<Image>>,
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
        let (colour, info) = base_colour(json);
        let (texture, picture) = info.as_ref().map(|info| self.texture(source, info)).transpose()?.unzip();
        // Nothing solid is blended, so the nearest thing is to cut out.
        let cutoff = json.alpha_cutoff.unwrap_or_default().0;
        let cutoff = match known(&json.alpha_mode, "alpha mode")? {
            AlphaMode::Opaque => None,
            AlphaMode::Mask if colour.w < cutoff => Some(ALL_HOLE),
            AlphaMode::Blend if colour.w <= 0.0 => Some(ALL_HOLE),
            AlphaMode::Mask => picture.map(|_| (cutoff / colour.w.max(f32::EPSILON)).max(0.0)),
            AlphaMode::Blend => picture.filter(|picture| picture.has_holes_at(cutoff)).map(|_| cutoff),
        };
        // A lamp is often black but for its glow.
        let glow = Vec3::from(json.emissive_factor.0) * f32::from(json.emissive_texture.is_none());
        self.list.push(Material {
            base_colour: to_srgb(colour.truncate().max(glow)),
            texture,
            alpha_cutoff: cutoff,
            double_sided: json.double_sided,
        });
        let is_team = json.name.as_ref().is_some_and(|name| {
            name.split(|letter: char| !letter.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(TEAM))
        });
        let tinted = property(&json.extras, "tint").unwrap_or(f32::from(is_team)).clamp(0.0, 1.0);
        let (uv_set, uv_transform) = info.as_ref().map(mapping).unwrap_or_default();
        Ok(*self.surfaces.entry(key).or_insert(Surface { material, tinted, uv_set, uv_transform }))
    }

    fn texture(&mut self, source: &Source, info: &Info) -> Result<(Texture, Picture)> {
        let texture = item(&source.root.textures, info.index, "texture")?;
        let picture = self.picture(source, texture)?;
        let (mut image, mut wrap) = (picture.image.clone(), [Wrap::Repeat; 2]);
        if let Some(sampler) = texture.sampler {
            let sampler = item(&source.root.samplers, sampler, "sampler")?;
            if sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest)) {
                image = self.crisp(source, &image)?;
            }
            for (wrap, mode) in wrap.iter_mut().zip([&sampler.wrap_s, &sampler.wrap_t]) {
                *wrap = match known(mode, "wrapping mode")? {
                    WrappingMode::Repeat => Wrap::Repeat,
                    WrappingMode::MirroredRepeat => Wrap::Mirror,
                    WrappingMode::ClampToEdge => Wrap::Clamp,
                };
            }
        }
        Ok((Texture { image, wrap }, picture))
    }

    fn picture(&mut self, source: &Source, texture: &json::Texture) -> Result<Picture> {
        let webp = texture.extensions.as_ref().and_then(|all| all.others.get("EXT_texture_webp")?.get("source"));
        let index = webp.and_then(|index| Index::deserialize(index).ok()).unwrap_or(texture.source);
        let json = item(&source.root.images, index, "image")?;
        let name = json.uri.as_deref().and_then(path_in).unwrap_or(format!("image {index}").into());
        let stored = json.buffer_view.map(|view| source.view(view)).transpose()?;
        self.pictures.get(&name, &source.budget, || match (&json.uri, stored) {
            (Some(uri), _) => source.picture(uri),
            (None, Some((bytes, _))) => Ok(bytes.to_vec()),
            (None, None) => Err(io::Error::other("it has no data")),
        })
    }

    fn crisp(&mut self, source: &Source, image: &Arc<Image>) -> Result<Arc<Image>> {
        let times = CRISP_SIDE / image.size.max_element();
        if times > 1 && !self.crisp.contains_key(&Arc::as_ptr(image)) {
            source.budget.spend::<[u8; 4]>((image.size * times).element_product() as usize)?;
            let enlarged = Image::paint(image.size * times, |at| image.get(at / times));
            self.crisp.insert(Arc::as_ptr(image), Arc::new(enlarged));
        }
        Ok(self.crisp.get(&Arc::as_ptr(image)).unwrap_or(image).clone())
    }
}

/// Older exporters give it as the diffuse colour of an extension.
fn base_colour(material: &json::Material) -> (Vec4, Option<Info>) {
    let older = material.extensions.as_ref().and_then(|all| all.others.get("KHR_materials_pbrSpecularGlossiness"));
    let base = &material.pbr_metallic_roughness;
    let Some(older) = older else { return (base.base_color_factor.0.into(), base.base_color_texture.clone()) };
    let colour = <[f32; 4]>::deserialize(&older["diffuseFactor"]).map_or(Vec4::ONE, Vec4::from);
    (colour, Info::deserialize(&older["diffuseTexture"]).ok())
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
