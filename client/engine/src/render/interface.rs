//! Paints egui's triangles. egui-wgpu keeps the textures, but its shader has a second way of filtering them, which a
//! software renderer would run for every pixel as well.

use std::collections::HashMap;
use std::ops::Range;

use egui::epaint::{ImageDelta, Mesh, Primitive, WHITE_UV};
use egui::{TextureFilter, TextureId, TextureWrapMode};
use glam::{UVec2, Vec2, vec2};
use wgpu::BindingResource::{Sampler, TextureView};

use super::resources::{FILTERED, Factory, SAMPLER, view_of};

/// A plain triangle of more than this many points is worth a draw call that reads no texture.
const LARGE_AREA: f32 = 2000.0;

/// One frame of egui's output.
pub struct Interface {
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub pixels_per_point: f32,
}

pub struct Painter {
    textures: egui_wgpu::Renderer,
    layout: wgpu::BindGroupLayout,
    bound: HashMap<TextureId, wgpu::BindGroup>,
    plain: wgpu::RenderPipeline,
    textured: wgpu::RenderPipeline,
    /// Vertices and indices.
    buffers: [Option<wgpu::Buffer>; 2],
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Corner {
    place: Vec2,
    uv: Vec2,
    colour: [u8; 4],
}

/// Runs of a mesh's indices, and whether each can do without the texture.
fn runs(mesh: &Mesh) -> Vec<(Range<u32>, bool)> {
    let mut runs: Vec<(Range<u32>, bool)> = Vec::new();
    for (start, triangle) in (0..).step_by(3).zip(mesh.indices.as_chunks::<3>().0) {
        let [a, b, c] = triangle.map(|index| &mesh.vertices[index as usize]);
        let is_plain = mesh.texture_id == TextureId::default() && [a.uv, b.uv, c.uv] == [WHITE_UV; 3];
        let is_large = || (b.pos - a.pos).rot90().dot(c.pos - a.pos).abs() > LARGE_AREA * 2.0;
        match runs.last_mut() {
            Some((run, was_plain)) if *was_plain == is_plain || (is_plain && !is_large()) => run.end += 3,
            _ => runs.push((start..start + 3, is_plain)),
        }
    }
    runs
}

impl Painter {
    pub fn new(factory: &Factory) -> Self {
        let (device, layout) = (&factory.device, factory.layout(&[FILTERED, SAMPLER]));
        let module = &device.create_shader_module(wgpu::include_wgsl!("interface.wgsl"));
        let attributes = &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4];
        let buffers = &[super::pipelines::buffer::<Corner>(wgpu::VertexStepMode::Vertex, attributes)];
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = &[Some(wgpu::ColorTargetState { blend, ..factory.format.into() })];
        let groups =
            wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &[Some(&layout)], immediate_size: 0 };
        let [plain, textured] = [Some("plain"), Some("textured")].map(|entry_point| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: entry_point,
                layout: Some(&device.create_pipeline_layout(&groups)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point,
                    compilation_options: Default::default(),
                    targets,
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        });
        let textures = egui_wgpu::Renderer::new(device, factory.format, Default::default());
        Self { textures, layout, bound: HashMap::new(), plain, textured, buffers: [None, None] }
    }

    pub fn set_texture(&mut self, factory: &Factory, id: TextureId, change: &ImageDelta) {
        self.textures.update_texture(&factory.device, &factory.queue, id, change);
        let Some(texture) = self.textures.texture(&id).and_then(|kept| kept.texture.as_ref()) else { return };
        let [mag_filter, min_filter] =
            [change.options.magnification, change.options.minification].map(|filter| match filter {
                TextureFilter::Nearest => wgpu::FilterMode::Nearest,
                TextureFilter::Linear => wgpu::FilterMode::Linear,
            });
        let wrap = match change.options.wrap_mode {
            TextureWrapMode::ClampToEdge => wgpu::AddressMode::ClampToEdge,
            TextureWrapMode::Repeat => wgpu::AddressMode::Repeat,
            TextureWrapMode::MirroredRepeat => wgpu::AddressMode::MirrorRepeat,
        };
        let filtered = wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() };
        let sampler = factory.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wrap,
            address_mode_v: wrap,
            ..filtered
        });
        self.bound.insert(id, factory.bind_group(&self.layout, &[TextureView(&view_of(texture)), Sampler(&sampler)]));
    }

    pub fn free_texture(&mut self, id: TextureId) {
        self.bound.remove(&id);
        self.textures.free_texture(&id);
    }

    /// `size` is the target's, in pixels.
    pub fn paint(&mut self, factory: &Factory, pass: &mut wgpu::RenderPass, interface: &Interface, size: UVec2) {
        let in_pixels = |at: egui::Pos2| vec2(at.x, at.y) * interface.pixels_per_point;
        let (mut corners, mut indices, mut calls) = (Vec::new(), Vec::new(), Vec::new());
        for egui::ClippedPrimitive { clip_rect, primitive } in &interface.primitives {
            let [first, end] = [clip_rect.min, clip_rect.max].map(|at| (in_pixels(at) + 0.5).as_uvec2().min(size));
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.bound.get(&mesh.texture_id).filter(|_| end.cmpgt(first).all()) else { continue };
            calls.push((first, end - first, texture, indices.len() as u32, runs(mesh)));
            indices.extend(mesh.indices.iter().map(|index| index + corners.len() as u32));
            corners.extend(mesh.vertices.iter().map(|vertex| Corner {
                place: (in_pixels(vertex.pos) / size.as_vec2() * 2.0 - 1.0) * vec2(1.0, -1.0),
                uv: vec2(vertex.uv.x, vertex.uv.y),
                colour: vertex.color.to_array(),
            }));
        }
        let [vertex_buffer, index_buffer] = &mut self.buffers;
        pass.set_vertex_buffer(0, factory.refill(vertex_buffer, wgpu::BufferUsages::VERTEX, &corners).slice(..));
        let index_buffer = factory.refill(index_buffer, wgpu::BufferUsages::INDEX, &indices);
        pass.set_index_buffer(index_buffer.slice(..), wgpu::IndexFormat::Uint32);
        for (first, size, texture, start, runs) in calls {
            pass.set_scissor_rect(first.x, first.y, size.x, size.y);
            pass.set_bind_group(0, texture, &[]);
            for (run, is_plain) in runs {
                pass.set_pipeline(if is_plain { &self.plain } else { &self.textured });
                pass.draw_indexed(start + run.start..start + run.end, 0, 0..1);
            }
        }
    }
}
