//! Short ways to make textures, buffers and their bindings.

use std::ops::Range;

use bytemuck::Pod;
use glam::{UVec2, uvec2};
use wgpu::util::DeviceExt;

use crate::{Image, Quality};

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const RGBA: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const FILTERED: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
pub const UNFILTERED: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Float { filterable: false });
pub const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub const UNIFORMS: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
/// So many of anything that is streamed fit the largest buffer that every adapter takes.
const PAGE_ITEMS: u32 = 1 << 20;

pub struct Factory {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub format: wgpu::TextureFormat,
    pub quality: Quality,
}

/// Instances that are sent anew every frame, in as many buffers as they need.
#[derive(Default)]
pub struct Stream {
    pages: Vec<Option<wgpu::Buffer>>,
}

pub const fn texture_binding(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

pub fn view_of(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&Default::default())
}

impl Factory {
    pub fn samples(&self) -> u32 {
        if self.quality == Quality::Low { 1 } else { 4 }
    }

    /// Bindings are numbered in order.
    pub fn layout(&self, bindings: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    pub fn bind_group(&self, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub fn buffer<T: Pod>(&self, usage: wgpu::BufferUsages, contents: &[T]) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(contents);
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// Writes to a buffer, which is made anew if it is missing or too small.
    pub fn refill<'a, T: Pod>(
        &self,
        buffer: &'a mut Option<wgpu::Buffer>,
        usage: wgpu::BufferUsages,
        items: &[T],
    ) -> &'a wgpu::Buffer {
        let size = (size_of_val(items) as u64).max(wgpu::COPY_BUFFER_ALIGNMENT).next_power_of_two();
        buffer.take_if(|buffer| buffer.size() < size);
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        let buffer = buffer.get_or_insert_with(|| self.device.create_buffer(&descriptor));
        self.queue.write_buffer(buffer, 0, bytemuck::cast_slice(items));
        buffer
    }

    /// For a texture that has mipmaps.
    pub fn sampler(&self, [address_mode_u, address_mode_v]: [wgpu::AddressMode; 2]) -> wgpu::Sampler {
        // With anisotropy, a software renderer takes minutes over one frame that shows the horizon.
        let is_software = self.device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        let (mipmap_filter, anisotropy_clamp) = match self.quality {
            Quality::Low => (wgpu::MipmapFilterMode::Nearest, 1),
            Quality::High if !is_software => (wgpu::MipmapFilterMode::Linear, 8),
            Quality::Medium | Quality::High => (wgpu::MipmapFilterMode::Linear, 1),
        };
        let address = wgpu::SamplerDescriptor { address_mode_u, address_mode_v, ..smooth() };
        self.device.create_sampler(&wgpu::SamplerDescriptor { mipmap_filter, anisotropy_clamp, ..address })
    }

    /// A blank one, for [`Self::write`] to fill.
    pub fn texture(&self, size: UVec2, format: wgpu::TextureFormat) -> wgpu::Texture {
        self.device.create_texture(&describe(size, format))
    }

    /// Copies a region of a picture, given row by row, to the same place in a texture of its size.
    pub fn write<T: Pod>(&self, texture: &wgpu::Texture, texels: &[T], first: UVec2, end: UVec2) {
        let size = end.min(uvec2(texture.width(), texture.height())).saturating_sub(first);
        if size.min_element() > 0 {
            let origin = wgpu::Origin3d { x: first.x, y: first.y, z: 0 };
            let bytes_per_row = Some(texture.width() * size_of::<T>() as u32);
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                bytemuck::cast_slice(&texels[(first.y * texture.width() + first.x) as usize..]),
                wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
                extent(size),
            );
        }
    }

    /// A texture with mipmaps, and a layer for each of some pictures of one size.
    pub fn pictures(&self, images: &[Image]) -> wgpu::Texture {
        let (mut texels, size) = (Vec::new(), images[0].size);
        for image in images {
            texels.extend(&image.texels);
            let smaller = |image: &Image| (image.size.max_element() > 1).then(|| halved(image));
            std::iter::successors(smaller(image), smaller).for_each(|image| texels.extend(image.texels));
        }
        let descriptor = wgpu::TextureDescriptor {
            size: wgpu::Extent3d { depth_or_array_layers: images.len() as u32, ..extent(size) },
            mip_level_count: size.max_element().ilog2() + 1,
            ..describe(size, RGBA)
        };
        self.device.create_texture_with_data(&self.queue, &descriptor, Default::default(), texels.as_flattened())
    }

    /// A smaller copy, if the picture is too large for the adapter.
    pub fn shrunk(&self, image: &Image) -> Option<Image> {
        let is_large = image.size.max_element() > self.device.limits().max_texture_dimension_2d;
        is_large.then(|| halved(image)).map(|half| self.shrunk(&half).unwrap_or(half))
    }

    pub fn attachment(&self, size: UVec2, format: wgpu::TextureFormat, sample_count: u32) -> wgpu::TextureView {
        let read = if sample_count == 1 { wgpu::TextureUsages::TEXTURE_BINDING } else { wgpu::TextureUsages::empty() };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | read;
        view_of(&self.device.create_texture(&wgpu::TextureDescriptor { sample_count, usage, ..describe(size, format) }))
    }
}

pub fn smooth() -> wgpu::SamplerDescriptor<'static> {
    let linear = wgpu::FilterMode::Linear;
    wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() }
}

/// [`Image::halved`] in whole numbers, which is quick enough for every texture at launch.
fn halved(image: &Image) -> Image {
    let (size, last) = ((image.size / 2).max(UVec2::ONE), (image.size - 1).to_array().map(|last| last as usize));
    // Each channel is given sixteen bits, so that all four are added at once.
    let spread = |texel: [u8; 4]| {
        let bits = u64::from(u32::from_le_bytes(texel));
        (bits | bits << 24) & 0x00ff_00ff_00ff_00ff
    };
    let mut texels = Vec::with_capacity(size.element_product() as usize);
    for y in 0..size.y as usize {
        let [upper, lower] = [y * 2, (y * 2 + 1).min(last[1])].map(|y| &image.texels[y * (last[0] + 1)..]);
        for left in (0..size.x as usize).map(|x| x * 2) {
            let right = (left + 1).min(last[0]);
            let sum = spread(upper[left]) + spread(upper[right]) + spread(lower[left]) + spread(lower[right]);
            let mean = (sum + 0x0002_0002_0002_0002) >> 2 & 0x00ff_00ff_00ff_00ff;
            texels.push(((mean | mean >> 24) as u32).to_le_bytes());
        }
    }
    Image { size, texels }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

fn describe(size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    }
}

impl Stream {
    pub fn fill<T: Pod>(&mut self, factory: &Factory, items: &[T]) {
        self.pages.resize(items.len().div_ceil(PAGE_ITEMS as usize).max(self.pages.len()), None);
        for (page, items) in self.pages.iter_mut().zip(items.chunks(PAGE_ITEMS as usize)) {
            factory.refill(page, wgpu::BufferUsages::VERTEX, items);
        }
    }

    /// The buffers that hold some of the items, and which of their items those are.
    pub fn pages(&self, items: Range<u32>) -> impl Iterator<Item = (&wgpu::Buffer, Range<u32>)> {
        let within = move |page: u32, item: u32| item.saturating_sub(page * PAGE_ITEMS).min(PAGE_ITEMS);
        let part = move |(page, buffer)| (buffer, within(page, items.start)..within(page, items.end));
        (0..).zip(self.pages.iter().flatten()).map(part).filter(|(_, part)| !part.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec4;

    use super::*;
    use crate::noise::chance;

    #[test]
    fn a_mipmap_is_the_mean_of_four_texels_at_any_size() {
        for size in [uvec2(8, 8), uvec2(7, 3), uvec2(1, 5)] {
            let image = Image::paint(size, |at| Vec4::from_array([0, 1, 2, 3].map(|salt| chance(at.as_ivec2(), salt))));
            let (quick, plain) = (halved(&image), image.halved());
            assert_eq!(quick.size, plain.size);
            assert!(
                quick.texels.as_flattened().iter().zip(plain.texels.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1)
            );
        }
    }
}
