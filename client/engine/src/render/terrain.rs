//! The ground and the water on it, in square chunks so that only those in view are drawn.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec3, uvec2};

use super::resources::{Factory, PipelineRecipe, vertex_layout};
use crate::{Lens, Terrain};

/// Small enough to cull closely, large enough that a wide view is a few hundred draw calls.
const CHUNK_SIDE: u32 = 16;

pub struct TerrainPass {
    ground: wgpu::RenderPipeline,
    water: wgpu::RenderPipeline,
    /// Vertices and indices.
    buffers: Option<[wgpu::Buffer; 2]>,
    chunks: Vec<Chunk>,
}

struct Chunk {
    centre: Vec3,
    radius: f32,
    ground: Range<u32>,
    water: Range<u32>,
}

impl TerrainPass {
    pub fn new(factory: &Factory, globals: &wgpu::BindGroupLayout) -> Self {
        let attributes = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3];
        let ground = PipelineRecipe {
            name: "ground",
            source: include_str!("terrain.wgsl"),
            layouts: &[Some(globals)],
            buffers: &[vertex_layout::<[Vec3; 2]>(wgpu::VertexStepMode::Vertex, &attributes)],
            topology: wgpu::PrimitiveTopology::TriangleList,
            translucent: false,
        };
        let water = PipelineRecipe { name: "water", translucent: true, ..ground };
        Self { ground: factory.pipeline(&ground), water: factory.pipeline(&water), buffers: None, chunks: Vec::new() }
    }

    pub fn load(&mut self, factory: &Factory, Terrain { heights, water, .. }: &Terrain) {
        let size = heights.size();
        let vertices: Vec<[Vec3; 2]> =
            grid(UVec2::ZERO, size + 1).map(|at| [heights.point(at.as_vec2()), heights.normal(at.as_vec2())]).collect();
        let mut indices: Vec<u32> = Vec::new();
        let mut add_squares = |squares: &mut dyn Iterator<Item = UVec2>| {
            let start = indices.len() as u32;
            for square in squares {
                let [north, south] = [square.y, square.y + 1].map(|row| row * (size.x + 1) + square.x);
                indices.extend([north, south, south + 1, north, south + 1, north + 1]);
            }
            start..indices.len() as u32
        };
        let is_wet = |square: &UVec2| {
            let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
            corners.iter().any(|&step| heights.corner(square.as_ivec2() + step) < water.level)
        };
        let chunks = grid(UVec2::ZERO, (size + CHUNK_SIDE - 1) / CHUNK_SIDE).map(|chunk| {
            let (first, end) = (chunk * CHUNK_SIDE, ((chunk + 1) * CHUNK_SIDE).min(size));
            let centre = heights.point((first + end).as_vec2() / 2.0);
            let reach = grid(first, end + 1).map(|at| heights.point(at.as_vec2()).distance(centre)).fold(0.0, f32::max);
            Chunk {
                centre,
                radius: reach + (water.level - centre.y).max(0.0),
                ground: add_squares(&mut grid(first, end)),
                water: add_squares(&mut grid(first, end).filter(is_wet)),
            }
        });
        self.chunks = chunks.collect();
        self.buffers = Some([
            factory.buffer(wgpu::BufferUsages::VERTEX, &vertices),
            factory.buffer(wgpu::BufferUsages::INDEX, &indices),
        ]);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, lens: &Lens) {
        let Some([vertices, indices]) = &self.buffers else { return };
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        let seen = self.chunks.iter().filter(|chunk| lens.sees_sphere(chunk.centre, chunk.radius));
        pass.set_pipeline(&self.ground);
        seen.clone().for_each(|chunk| pass.draw_indexed(chunk.ground.clone(), 0, 0..1));
        pass.set_pipeline(&self.water);
        seen.filter(|chunk| !chunk.water.is_empty()).for_each(|chunk| pass.draw_indexed(chunk.water.clone(), 0, 0..1));
    }
}

fn grid(first: UVec2, end: UVec2) -> impl Iterator<Item = UVec2> {
    (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| uvec2(x, y)))
}
