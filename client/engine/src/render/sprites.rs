//! All sprites, in one draw call.

use super::resources::{Factory, PipelineRecipe, StreamBuffer, vertex_layout};
use crate::Sprite;

pub struct SpritePass {
    pipeline: wgpu::RenderPipeline,
    instances: StreamBuffer,
    count: u32,
}

impl SpritePass {
    pub fn new(factory: &Factory, globals: &wgpu::BindGroupLayout) -> Self {
        let attributes = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Unorm8x4, 4 => Uint32, 5 => Float32
        ];
        let pipeline = factory.pipeline(&PipelineRecipe {
            name: "sprite",
            source: include_str!("sprites.wgsl"),
            layouts: &[Some(globals)],
            buffers: &[vertex_layout::<Sprite>(wgpu::VertexStepMode::Instance, &attributes)],
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            translucent: true,
        });
        Self { pipeline, instances: StreamBuffer::default(), count: 0 }
    }

    pub fn prepare(&mut self, factory: &Factory, sprites: &[Sprite]) {
        self.instances.fill(factory, sprites);
        self.count = sprites.len() as u32;
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        self.instances.bind(pass, 0);
        pass.draw(0..4, 0..self.count);
    }
}
