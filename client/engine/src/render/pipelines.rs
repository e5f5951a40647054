//! Every way of drawing. Each is compiled when it is first used, so a scene pays only for what it shows.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use wgpu::CompareFunction::{GreaterEqual, Less};
use wgpu::PrimitiveTopology::{LineList, TriangleList, TriangleStrip};

use super::resources::{DEPTH_FORMAT, Factory, Stream};
use super::{Workload, globals, models, terrain};
use crate::model::BakedVertex;
use crate::scene::Instance;
use crate::{Quality, Sprite};

const SOURCE: &str = concat!(
    include_str!("common.wgsl"),
    include_str!("models.wgsl"),
    include_str!("terrain.wgsl"),
    include_str!("water.wgsl"),
    include_str!("sky.wgsl"),
    include_str!("sprites.wgsl"),
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Model { is_textured: bool },
    ModelShadow { is_cut_out: bool },
    Silhouette,
    Wireframe,
    SeeThrough,
    Ground,
    GroundShadow,
    Water,
    Sky,
    Sprite,
}

pub struct Pipelines {
    pub globals_layout: wgpu::BindGroupLayout,
    pub model_layout: wgpu::BindGroupLayout,
    pub terrain_layout: wgpu::BindGroupLayout,
    shaders: wgpu::ShaderModule,
    made: RefCell<HashMap<Way, wgpu::RenderPipeline>>,
}

/// A render pass that counts its work.
pub struct Pass<'a> {
    pub raw: wgpu::RenderPass<'a>,
    factory: &'a Factory,
    pipelines: &'a Pipelines,
    workload: &'a mut Workload,
    way: Option<Way>,
}

impl Way {
    /// The vertex shader's and the fragment shader's.
    fn entry_points(self) -> (&'static str, Option<&'static str>) {
        match self {
            Way::Model { is_textured: false } | Way::Wireframe => ("model_vertex", Some("model_fragment")),
            Way::Model { is_textured: true } => ("textured_vertex", Some("textured_fragment")),
            Way::SeeThrough => ("textured_vertex", Some("see_through_fragment")),
            Way::ModelShadow { is_cut_out } => ("caster_vertex", is_cut_out.then_some("caster_fragment")),
            Way::Silhouette => ("silhouette_vertex", Some("silhouette_fragment")),
            Way::Ground => ("ground_vertex", Some("ground_fragment")),
            Way::GroundShadow => ("ground_caster_vertex", None),
            Way::Water => ("water_vertex", Some("water_fragment")),
            Way::Sky => ("sky_vertex", Some("sky_fragment")),
            Way::Sprite => ("sprite_vertex", Some("sprite_fragment")),
        }
    }
}

pub fn buffer<T>(
    step: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode: step, attributes })
}

impl Pipelines {
    pub fn new(factory: &Factory) -> Self {
        let quality = Quality::ALL.iter().take_while(|&&lower| lower < factory.quality).count();
        let source = wgpu::ShaderSource::Wgsl(format!("const QUALITY = {quality};\n{SOURCE}").into());
        Self {
            globals_layout: factory.layout(&globals::BINDINGS),
            model_layout: factory.layout(&models::BINDINGS),
            terrain_layout: factory.layout(&terrain::BINDINGS),
            shaders: factory.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            made: RefCell::default(),
        }
    }

    fn make(&self, factory: &Factory, way: Way) -> wgpu::RenderPipeline {
        use wgpu::VertexStepMode::{Instance as EachCopy, Vertex as EachVertex};
        let vertex = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4, 3 => Float32x2, 4 => Uint32x4, 5 => Unorm16x4
        ];
        let instance = wgpu::vertex_attr_array![
            6 => Float32x4, 7 => Float32x4, 8 => Float32x2, 9 => Uint16x2, 10 => Unorm8x4, 11 => Unorm8x4
        ];
        let sprite = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Unorm8x4, 5 => Float32x3
        ];
        let patch = wgpu::vertex_attr_array![0 => Sint32x4];
        let (buffers, own_layout) = match way {
            Way::Sky => (vec![], None),
            Way::Sprite => (vec![buffer::<Sprite>(EachCopy, &sprite)], None),
            Way::Ground | Way::GroundShadow | Way::Water => {
                (vec![buffer::<terrain::Patch>(EachCopy, &patch)], Some(&self.terrain_layout))
            }
            _ => {
                let buffers = vec![buffer::<Instance>(EachCopy, &instance), buffer::<BakedVertex>(EachVertex, &vertex)];
                (buffers, Some(&self.model_layout))
            }
        };
        let topology = match way {
            Way::Wireframe => LineList,
            Way::Sprite | Way::Water => TriangleStrip,
            _ => TriangleList,
        };
        // Land shades something only where it faces away from the sun, which is a small part of it.
        let culled = if way == Way::GroundShadow { wgpu::Face::Front } else { wgpu::Face::Back };
        let is_shadow = matches!(way, Way::ModelShadow { .. } | Way::GroundShadow);
        let is_blended = matches!(way, Way::Silhouette | Way::SeeThrough | Way::Water | Way::Sprite);
        let blend = is_blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = [Some(wgpu::ColorTargetState { blend, ..factory.format.into() })];
        let ((vertex_entry, fragment_entry), module) = (way.entry_points(), &self.shaders);
        let (label, bind_group_layouts) = (Some(vertex_entry), &[Some(&self.globals_layout), own_layout]);
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts, immediate_size: 0 };
        factory.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&factory.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex_entry),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            fragment: fragment_entry.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: if is_shadow { &[] } else { &targets },
            }),
            primitive: wgpu::PrimitiveState {
                topology,
                cull_mode: (topology == TriangleList).then_some(culled),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!is_blended && way != Way::Sky),
                depth_compare: Some(if way == Way::Silhouette { Less } else { GreaterEqual }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: if is_shadow { 1 } else { factory.samples() },
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

impl<'a> Pass<'a> {
    pub fn new(
        raw: wgpu::RenderPass<'a>,
        factory: &'a Factory,
        pipelines: &'a Pipelines,
        load: &'a mut Workload,
    ) -> Self {
        Self { raw, factory, pipelines, workload: load, way: None }
    }

    pub fn set_way(&mut self, way: Way) {
        if self.way.replace(way) != Some(way) {
            let mut made = self.pipelines.made.borrow_mut();
            self.raw.set_pipeline(made.entry(way).or_insert_with(|| self.pipelines.make(self.factory, way)));
        }
    }

    /// Draws copies of the bound indices.
    pub fn draw_indexed(&mut self, indices: u32, stream: &Stream, copies: Range<u32>) {
        for (page, copies) in stream.pages(copies) {
            self.count(indices / 3, copies.len());
            self.raw.set_vertex_buffer(0, page.slice(..));
            self.raw.draw_indexed(0..indices, 0, copies);
        }
    }

    pub fn draw_quads(&mut self, stream: &Stream, copies: Range<u32>) {
        for (page, copies) in stream.pages(copies) {
            self.count(2, copies.len());
            self.raw.set_vertex_buffer(0, page.slice(..));
            self.raw.draw(0..4, copies);
        }
    }

    /// One triangle that covers the screen.
    pub fn draw_screen(&mut self) {
        self.count(1, 1);
        self.raw.draw(0..3, 0..1);
    }

    fn count(&mut self, triangles: u32, copies: usize) {
        self.workload.triangles += u64::from(triangles) * copies as u64;
        self.workload.draw_calls += 1;
    }
}
