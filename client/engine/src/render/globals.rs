//! What every shader is given: the camera, the light, the veil and the land's textures.

use glam::{Mat4, Vec4};
use wgpu::BindingResource::{Sampler, TextureView};

use super::resources::{Factory, texture_binding};
use crate::{Image, Quality, Scene, Terrain};

/// `Globals` in `common.wgsl` says what the vectors hold.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Uniforms {
    world_to_clip: Mat4,
    vectors: [Vec4; 10],
}

pub struct Globals {
    pub layout: wgpu::BindGroupLayout,
    uniforms: wgpu::Buffer,
    loaded: Option<Loaded>,
}

struct Loaded {
    bind_group: wgpu::BindGroup,
    veil: wgpu::Texture,
    veil_revision: u64,
}

impl Globals {
    pub fn new(factory: &Factory) -> Self {
        let ty = wgpu::BufferBindingType::Uniform;
        let uniforms = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let texture = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        Self {
            layout: factory.layout(&[uniforms, sampler, sampler, texture, texture, texture]),
            uniforms: factory.buffer(usage, &[0u8; size_of::<Uniforms>()]),
            loaded: None,
        }
    }

    pub fn load(&mut self, factory: &Factory, terrain: &Terrain) {
        let linear = wgpu::FilterMode::Linear;
        let clamped = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let (mipmap_filter, anisotropy_clamp) = match factory.quality {
            Quality::Low => (wgpu::MipmapFilterMode::Nearest, 1),
            Quality::Medium | Quality::High => (wgpu::MipmapFilterMode::Linear, 4),
        };
        let tiled = wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mipmap_filter,
            anisotropy_clamp,
            ..clamped.clone()
        };
        let [clamped, tiled] = [clamped, tiled].map(|sampler| factory.device.create_sampler(&sampler));

        let smaller = |image: &Image| (image.size.max_element() > 1).then(|| image.halved());
        let mipmaps: Vec<Image> = std::iter::successors(Some(terrain.detail.clone()), smaller).collect();
        let texels: Vec<[u8; 4]> = mipmaps.iter().flat_map(|image| &image.texels).copied().collect();
        let rgba = wgpu::TextureFormat::Rgba8Unorm;
        let detail = factory.texture(terrain.detail.size, rgba, mipmaps.len() as u32, &texels);
        let colours = factory.texture(terrain.colours.size, rgba, 1, &terrain.colours.texels);
        let size = terrain.heights.size();
        let veil = factory.texture(size, wgpu::TextureFormat::R8Unorm, 1, &vec![0u8; size.element_product() as usize]);

        let [a, b, c] = [&veil, &colours, &detail].map(|texture| texture.create_view(&Default::default()));
        let uniforms = self.uniforms.as_entire_binding();
        let resources =
            [uniforms, Sampler(&clamped), Sampler(&tiled), TextureView(&a), TextureView(&b), TextureView(&c)];
        self.loaded = Some(Loaded { bind_group: factory.bind_group(&self.layout, &resources), veil, veil_revision: 0 });
    }

    pub fn prepare(&mut self, factory: &Factory, scene: &Scene) {
        let Scene { atmosphere, terrain, lens, .. } = scene;
        let per_land = terrain.heights.size().as_vec2().recip();
        let vectors = [
            lens.eye.extend(lens.focus_distance),
            atmosphere.towards_sun.extend(scene.seconds),
            atmosphere.sunlight.extend(0.0),
            atmosphere.skylight.extend(0.0),
            atmosphere.bounce.extend(0.0),
            atmosphere.haze.extend(0.0),
            atmosphere.veiled.extend(0.0),
            terrain.water.shallow.extend(0.0),
            terrain.water.deep.extend(0.0),
            per_land.extend(terrain.detail_span.recip()).extend(terrain.water.level),
        ];
        let uniforms = Uniforms { world_to_clip: lens.world_to_clip, vectors };
        factory.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));

        if let Some(Loaded { veil, veil_revision, .. }) = &mut self.loaded
            && std::mem::replace(veil_revision, scene.veil.revision) != scene.veil.revision
        {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(veil.width()), ..Default::default() };
            factory.queue.write_texture(veil.as_image_copy(), scene.veil.values(), layout, veil.size());
        }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, self.loaded.as_ref().map(|loaded| &loaded.bind_group), &[]);
    }
}
