//! Short ways to make pipelines, textures and buffers.

use bytemuck::Pod;
use glam::UVec2;
use wgpu::util::DeviceExt;

use crate::Quality;

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub struct Factory {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub format: wgpu::TextureFormat,
    pub quality: Quality,
}

pub struct PipelineRecipe<'a> {
    /// The shader's entry points are this with `_vertex` and `_fragment`.
    pub name: &'a str,
    pub source: &'a str,
    pub layouts: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub topology: wgpu::PrimitiveTopology,
    pub translucent: bool,
}

/// A vertex buffer that is refilled every frame and grows to fit.
#[derive(Default)]
pub struct StreamBuffer(Option<wgpu::Buffer>);

pub fn vertex_layout<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

pub fn texture_binding(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

impl Factory {
    pub fn samples(&self) -> u32 {
        match self.quality {
            Quality::Low => 1,
            Quality::Medium | Quality::High => 4,
        }
    }

    pub fn pipeline(&self, recipe: &PipelineRecipe) -> wgpu::RenderPipeline {
        let label = Some(recipe.name);
        let high_quality = self.quality == Quality::High;
        let source = format!("const HIGH_QUALITY = {high_quality};\n{}{}", include_str!("common.wgsl"), recipe.source);
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: recipe.layouts, immediate_size: 0 };
        let blend = recipe.translucent.then_some(wgpu::BlendState::ALPHA_BLENDING);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(&format!("{}_vertex", recipe.name)),
                compilation_options: Default::default(),
                buffers: recipe.buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(&format!("{}_fragment", recipe.name)),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: recipe.topology,
                cull_mode: (!recipe.translucent).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!recipe.translucent),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples(), ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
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

    /// `texels` holds each of the mipmaps in turn.
    pub fn texture<T: Pod>(
        &self,
        size: UVec2,
        format: wgpu::TextureFormat,
        mipmaps: u32,
        texels: &[T],
    ) -> wgpu::Texture {
        let size = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let descriptor = wgpu::TextureDescriptor { mip_level_count: mipmaps, ..describe(size, format, usage) };
        self.device.create_texture_with_data(&self.queue, &descriptor, Default::default(), bytemuck::cast_slice(texels))
    }

    pub fn attachment(&self, size: wgpu::Extent3d, format: wgpu::TextureFormat) -> wgpu::TextureView {
        let plain = describe(size, format, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor { sample_count: self.samples(), ..plain });
        texture.create_view(&Default::default())
    }
}

fn describe(
    size: wgpu::Extent3d,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    let dimension = wgpu::TextureDimension::D2;
    wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension,
        format,
        usage,
        view_formats: &[],
    }
}

impl StreamBuffer {
    pub fn fill<T: Pod>(&mut self, factory: &Factory, items: &[T]) {
        let size = size_of_val(items) as u64;
        self.0.take_if(|buffer| buffer.size() < size);
        let buffer = self.0.get_or_insert_with(|| {
            factory.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size.max(wgpu::COPY_BUFFER_ALIGNMENT).next_power_of_two(),
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        factory.queue.write_buffer(buffer, 0, bytemuck::cast_slice(items));
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass, slot: u32) {
        if let Some(buffer) = &self.0 {
            pass.set_vertex_buffer(slot, buffer.slice(..));
        }
    }
}
