//! What every shader is given: the camera, the light, the shadow map and the veil.

use glam::{Mat4, UVec2, Vec2, Vec4, vec4};
use wgpu::BindingResource::{Sampler, TextureView};

use super::resources::{DEPTH_FORMAT, FILTERED, Factory, RGBA, SAMPLER, UNIFORMS, smooth, texture_binding, view_of};
use crate::noise::layered;
use crate::{Image, Quality, Scene};

pub const BINDINGS: [wgpu::BindingType; 7] = [
    UNIFORMS,
    SAMPLER,
    SAMPLER,
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
    FILTERED,
    FILTERED,
    texture_binding(wgpu::TextureSampleType::Depth),
];
const NOISE_SIDE: u32 = 128;

/// `Globals` in `common.wgsl` says what the vectors hold.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Uniforms {
    world_to_clip: Mat4,
    world_to_sun: Mat4,
    vectors: [Vec4; 16],
}

pub struct Globals {
    pub shadow_map: wgpu::TextureView,
    uniforms: wgpu::Buffer,
    noise: wgpu::TextureView,
    bound: Option<Bound>,
}

struct Bound {
    for_picture: wgpu::BindGroup,
    /// The shadow map cannot be read while it is drawn.
    for_shadows: wgpu::BindGroup,
    veil: wgpu::Texture,
    veil_size: UVec2,
    veil_revision: u64,
}

fn shadow_side(quality: Quality) -> u32 {
    match quality {
        Quality::Low => 1024,
        Quality::Medium => 2048,
        Quality::High => 4096,
    }
}

fn shadow_side_on(factory: &Factory) -> u32 {
    shadow_side(factory.quality).min(factory.device.limits().max_texture_dimension_2d)
}

/// Clouds in red and green, and gentler swells in blue and alpha.
fn noise() -> Image {
    Image::paint(UVec2::splat(NOISE_SIDE), |texel| {
        let at = texel.as_vec2() / NOISE_SIDE as f32;
        let [cloud, swell] = [(4, 4), (8, 2)].map(|(period, octaves)| {
            [10, 20].map(|salt| layered(at * period as f32, period, octaves, salt * period as u32))
        });
        vec4(cloud[0], cloud[1], swell[0], swell[1])
    })
}

impl Globals {
    pub fn new(factory: &Factory) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let texture = factory.texture(UVec2::splat(NOISE_SIDE), RGBA);
        factory.write(&texture, &noise().texels, UVec2::ZERO, UVec2::MAX);
        Self {
            shadow_map: factory.attachment(UVec2::splat(shadow_side_on(factory)), DEPTH_FORMAT, 1),
            uniforms: factory.buffer(usage, &[0u8; size_of::<Uniforms>()]),
            noise: view_of(&texture),
            bound: None,
        }
    }

    fn bind_to(&self, factory: &Factory, layout: &wgpu::BindGroupLayout, veil_size: UVec2) -> Bound {
        let repeat = wgpu::AddressMode::Repeat;
        let tiled = wgpu::SamplerDescriptor { address_mode_u: repeat, address_mode_v: repeat, ..smooth() };
        let comparing = wgpu::SamplerDescriptor { compare: Some(wgpu::CompareFunction::GreaterEqual), ..smooth() };
        let [clamped, tiled, comparing] = [smooth(), tiled, comparing].map(|kind| factory.device.create_sampler(&kind));
        let veil = factory.texture(veil_size.max(UVec2::ONE), wgpu::TextureFormat::R8Unorm);
        let [for_picture, for_shadows] =
            [&self.shadow_map, &factory.attachment(UVec2::ONE, DEPTH_FORMAT, 1)].map(|shadows| {
                let (uniforms, veil) = (self.uniforms.as_entire_binding(), view_of(&veil));
                let samplers = [&clamped, &tiled, &comparing].map(Sampler);
                let textures = [&veil, &self.noise, shadows].map(TextureView);
                factory.bind_group(layout, &[&[uniforms][..], &samplers, &textures].concat())
            });
        Bound { for_picture, for_shadows, veil, veil_size, veil_revision: 0 }
    }

    /// `pixels` is the size of the picture.
    pub fn prepare(&mut self, factory: &Factory, layout: &wgpu::BindGroupLayout, scene: &Scene, pixels: UVec2) {
        let Scene { atmosphere, terrain, lens, veil, .. } = scene;
        let (side, water) = (shadow_side_on(factory), terrain.as_ref().and_then(|terrain| terrain.water));
        let land = terrain.as_ref().map(|terrain| (terrain.origin.as_vec2(), terrain.heights.size().as_vec2()));
        let (origin, size) = land.unwrap_or((Vec2::ZERO, Vec2::ZERO));
        let (span, mountains) = terrain.as_ref().map_or((1.0, 0.0), |land| (land.surfaces.span, land.mountains));
        let half_view = lens.screen / 2.0 / lens.focal_length;
        let vectors = [
            lens.eye.extend(lens.focus_distance),
            atmosphere.towards_sun.extend(scene.seconds),
            atmosphere.sunlight.extend(scene.sun.texel(side).max_element()),
            atmosphere.skylight.extend((side as f32).recip()),
            atmosphere.bounce.extend(0.0),
            atmosphere.haze.extend(0.0),
            atmosphere.background.extend(f32::from(atmosphere.background != atmosphere.haze)),
            atmosphere.veiled.extend(f32::from(veil.beyond) / 255.0),
            water.map_or(Vec4::ZERO, |water| water.shallow.extend(0.0)),
            water.map_or(Vec4::W * f32::MIN.cbrt(), |water| water.deep.extend(water.level)),
            vec4(origin.x, origin.y, size.x, size.y),
            veil.size().as_vec2().extend(span.recip()).extend(mountains),
            pixels.as_vec2().extend(0.0).extend(0.0),
            (lens.right * half_view.x).extend(0.0),
            (lens.up * half_view.y).extend(0.0),
            lens.forward.extend(0.0),
        ];
        let uniforms =
            Uniforms { world_to_clip: lens.world_to_clip, world_to_sun: scene.sun.world_to_clip(side), vectors };
        factory.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let kept = self.bound.take().filter(|bound| bound.veil_size == veil.size());
        let mut bound = kept.unwrap_or_else(|| self.bind_to(factory, layout, veil.size()));
        if std::mem::replace(&mut bound.veil_revision, veil.revision) != veil.revision {
            factory.write(&bound.veil, veil.values(), UVec2::ZERO, veil.size());
        }
        self.bound = Some(bound);
    }

    pub fn for_picture(&self) -> Option<&wgpu::BindGroup> {
        self.bound.as_ref().map(|bound| &bound.for_picture)
    }

    pub fn for_shadows(&self) -> Option<&wgpu::BindGroup> {
        self.bound.as_ref().map(|bound| &bound.for_shadows)
    }
}
