//! Models: one instanced draw call for each level of detail that is in view.

use std::ops::Range;

use glam::uvec2;

use super::resources::{Factory, PipelineRecipe, StreamBuffer, texture_binding, vertex_layout};
use crate::model::{BakedLevel, POSE_TEXTURE_WIDTH};
use crate::scene::{Batch, Instance};

pub struct ModelPass {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    /// The levels of every model, in the order of the scene's batches.
    levels: Vec<UploadedLevel>,
    gathered: Vec<Instance>,
    instances: StreamBuffer,
}

struct UploadedLevel {
    colours: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
    poses: wgpu::BindGroup,
    instances: Range<u32>,
}

impl ModelPass {
    pub fn new(factory: &Factory, globals: &wgpu::BindGroupLayout) -> Self {
        let layout = factory.layout(&[texture_binding(wgpu::TextureSampleType::Sint)]);
        let instance = wgpu::vertex_attr_array![1 => Float32x4, 2 => Float32x4, 3 => Uint32x2, 4 => Unorm8x4];
        let pipeline = factory.pipeline(&PipelineRecipe {
            name: "model",
            source: include_str!("models.wgsl"),
            layouts: &[Some(globals), Some(&layout)],
            buffers: &[
                vertex_layout::<[u8; 4]>(wgpu::VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Unorm8x4]),
                vertex_layout::<Instance>(wgpu::VertexStepMode::Instance, &instance),
            ],
            topology: wgpu::PrimitiveTopology::TriangleList,
            translucent: false,
        });
        Self { pipeline, layout, levels: Vec::new(), gathered: Vec::new(), instances: StreamBuffer::default() }
    }

    pub fn unload(&mut self) {
        self.levels.clear();
    }

    pub fn prepare(&mut self, factory: &Factory, batches: &[Batch]) {
        self.gathered.clear();
        let levels = batches.iter().flat_map(|batch| batch.model.levels.iter().zip(&batch.instances));
        for (index, (level, instances)) in levels.enumerate() {
            if index == self.levels.len() {
                self.levels.push(self.upload(factory, level));
            }
            let first = self.gathered.len() as u32;
            self.gathered.extend_from_slice(instances);
            self.levels[index].instances = first..self.gathered.len() as u32;
        }
        self.instances.fill(factory, &self.gathered);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        self.instances.bind(pass, 1);
        for level in self.levels.iter().filter(|level| !level.instances.is_empty()) {
            pass.set_bind_group(1, &level.poses, &[]);
            pass.set_vertex_buffer(0, level.colours.slice(..));
            pass.set_index_buffer(level.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..level.index_count, 0, level.instances.clone());
        }
    }

    fn upload(&self, factory: &Factory, level: &BakedLevel) -> UploadedLevel {
        let rows = level.poses.len().div_ceil(POSE_TEXTURE_WIDTH);
        let mut texels = level.poses.clone();
        texels.resize(rows * POSE_TEXTURE_WIDTH, [0; 4]);
        let size = uvec2(POSE_TEXTURE_WIDTH as u32, rows as u32);
        let poses = factory.texture(size, wgpu::TextureFormat::Rgba16Sint, 1, &texels).create_view(&Default::default());
        UploadedLevel {
            colours: factory.buffer(wgpu::BufferUsages::VERTEX, &level.colours),
            indices: factory.buffer(wgpu::BufferUsages::INDEX, &level.indices),
            index_count: level.indices.len() as u32,
            poses: factory.bind_group(&self.layout, &[wgpu::BindingResource::TextureView(&poses)]),
            instances: 0..0,
        }
    }
}
