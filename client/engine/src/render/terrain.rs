//! The ground and its water. Heights and paint are textures, over which one small grid is drawn many times: the leaves
//! of a quadtree that is finest near the eye and reaches the horizon.

use std::ops::Range;

use glam::{IVec2, Vec3Swizzles, ivec2};
use wgpu::BindingResource::{Sampler, TextureView};

use super::pipelines::{Pass, Way};
use super::resources::{FILTERED, Factory, RGBA, SAMPLER, Stream, UNFILTERED, view_of};
use crate::{Bounds, Quality, Scene, Terrain, grid};

pub const BINDINGS: [wgpu::BindingType; 6] = [
    UNFILTERED,
    FILTERED,
    FILTERED,
    FILTERED,
    wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2Array,
        multisampled: false,
    },
    SAMPLER,
];
/// The cells on a side of a patch. The ground shader has the same number.
const CELLS: i32 = 16;
const INDICES: u32 = (CELLS * CELLS * 6) as u32;
/// The side of the largest patch, and how many of them lie each way from the eye. Farther land is lost in the haze.
const ROOT_SIDE: i32 = 512;
const ROOTS_EACH_WAY: i32 = 3;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Patch {
    corner: IVec2,
    side: i32,
    /// A bit for each of west, east, north and south where the neighbour is twice as large, and the edge must fit it.
    seams: i32,
}

pub struct Ground {
    indices: wgpu::Buffer,
    uploaded: Option<Uploaded>,
    patches: Stream,
    seen: Range<u32>,
    casting: Range<u32>,
    /// Each of these is a single cell.
    wet: Range<u32>,
}

struct Uploaded {
    id: u64,
    revision: u64,
    heights: wgpu::Texture,
    paint: [wgpu::Texture; 3],
    bind_group: wgpu::BindGroup,
}

impl Uploaded {
    fn new(factory: &Factory, layout: &wgpu::BindGroupLayout, terrain: &Terrain) -> Self {
        let size = terrain.heights.size();
        let heights = factory.texture(size + 1, wgpu::TextureFormat::R32Float);
        let paint = [(); 3].map(|()| factory.texture(size, RGBA));
        let layers =
            wgpu::TextureViewDescriptor { dimension: Some(wgpu::TextureViewDimension::D2Array), ..Default::default() };
        let surfaces = factory.pictures(&terrain.surfaces.images).create_view(&layers);
        let [a, b, c, d] = [&heights, &paint[0], &paint[1], &paint[2]].map(view_of);
        let sampler = factory.sampler([wgpu::AddressMode::Repeat; 2]);
        let resources = [&[&a, &b, &c, &d, &surfaces].map(TextureView)[..], &[Sampler(&sampler)]].concat();
        let bind_group = factory.bind_group(layout, &resources);
        let uploaded = Self { id: terrain.id, revision: terrain.revision, heights, paint, bind_group };
        uploaded.write(factory, terrain, (glam::UVec2::ZERO, size + 1));
        uploaded
    }

    fn write(&self, factory: &Factory, terrain: &Terrain, (first, end): (glam::UVec2, glam::UVec2)) {
        factory.write(&self.heights, terrain.heights.corners(), first, end);
        self.paint.iter().zip(&terrain.paint).for_each(|(texture, plane)| factory.write(texture, plane, first, end));
    }
}

impl Ground {
    pub fn new(factory: &Factory) -> Self {
        let cell = |cell: IVec2| {
            let [north, south] = [cell.y, cell.y + 1].map(|row| (row * (CELLS + 1) + cell.x) as u16);
            [north, south, south + 1, north, south + 1, north + 1]
        };
        let indices: Vec<_> = grid(IVec2::ZERO, IVec2::splat(CELLS)).map(cell).collect();
        let indices = factory.buffer(wgpu::BufferUsages::INDEX, &indices);
        Self { indices, uploaded: None, patches: Stream::default(), seen: 0..0, casting: 0..0, wet: 0..0 }
    }

    pub fn prepare(&mut self, factory: &Factory, layout: &wgpu::BindGroupLayout, scene: &Scene) {
        self.uploaded.take_if(|uploaded| scene.terrain.as_ref().is_none_or(|terrain| terrain.id != uploaded.id));
        let Some(terrain) = &scene.terrain else { return };
        let uploaded = self.uploaded.get_or_insert_with(|| Uploaded::new(factory, layout, terrain));
        if uploaded.revision != terrain.revision {
            terrain.changed_since(uploaded.revision).for_each(|block| uploaded.write(factory, terrain, block));
            uploaded.revision = terrain.revision;
        }
        // A patch is split while the eye is within this many of its sides, whatever the lens's field of view.
        let fineness = if factory.quality == Quality::Low { 3.0 } else { 6.0 };
        let mut patches = patches(scene, terrain, fineness, |bounds| scene.lens.sees(bounds));
        self.seen = 0..patches.len() as u32;
        patches.extend(self::patches(scene, terrain, fineness, |bounds| scene.sun.holds(bounds)));
        self.casting = self.seen.end..patches.len() as u32;
        for index in self.seen.clone() {
            add_wet_cells(terrain, patches[index as usize], &mut patches);
        }
        self.wet = self.casting.end..patches.len() as u32;
        self.patches.fill(factory, &patches);
    }

    pub fn draw(&self, pass: &mut Pass, way: Way) {
        let Some(uploaded) = self.uploaded.as_ref().filter(|_| way != Way::Water || !self.wet.is_empty()) else {
            return;
        };
        pass.set_way(way);
        pass.raw.set_bind_group(1, &uploaded.bind_group, &[]);
        pass.raw.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        match way {
            Way::Water => pass.draw_quads(&self.patches, self.wet.clone()),
            Way::GroundShadow => pass.draw_indexed(INDICES, &self.patches, self.casting.clone()),
            _ => pass.draw_indexed(INDICES, &self.patches, self.seen.clone()),
        }
    }
}

/// The cells of a patch that have a corner under water.
fn add_wet_cells(terrain: &Terrain, Patch { corner, side, .. }: Patch, cells: &mut Vec<Patch>) {
    let Some(water) = terrain.water.filter(|water| water.level > terrain.heights.lowest()) else { return };
    let at = |x: i32, y: i32| corner + ivec2(x, y) * (side / CELLS);
    let is_wet = |x, y| terrain.heights.corner(at(x, y) - terrain.origin) < water.level;
    let rows: [u32; CELLS as usize + 1] =
        std::array::from_fn(|y| (0..=CELLS).map(|x| u32::from(is_wet(x, y as i32)) << x).sum());
    for (y, pair) in (0..).zip(rows.windows(2)).filter(|(_, pair)| pair[0] | pair[1] != 0) {
        let wet = (0..CELLS).filter(|x| (pair[0] | pair[1]) >> x & 3 != 0);
        cells.extend(wet.map(|x| Patch { corner: at(x, y), side, seams: 0 }));
    }
}

/// Nearest first.
fn patches(scene: &Scene, terrain: &Terrain, fineness: f32, is_wanted: impl Fn(&Bounds) -> bool) -> Vec<Patch> {
    let (eye, heights) = (scene.lens.eye, &terrain.heights);
    let altitude = eye.y - terrain.height(eye.xz());
    let distance = |corner: IVec2, side: i32| {
        (eye.xz().max(corner.as_vec2()).min((corner + side).as_vec2()) - eye.xz()).extend(altitude).length()
    };
    let is_split = |corner: IVec2, side: i32| side > CELLS && distance(corner, side) < side as f32 * fineness;
    let top = heights.highest().max(terrain.water.map_or(f32::MIN, |water| water.level));
    let bounds = |corner: IVec2, side: i32| {
        let is_inside = corner.cmpge(terrain.origin).all()
            && (corner + side).cmple(terrain.origin + heights.size().as_ivec2()).all();
        let top = if is_inside { top } else { top + terrain.mountains };
        Bounds {
            min: corner.as_vec2().extend(heights.lowest()).xzy(),
            max: (corner + side).as_vec2().extend(top).xzy(),
        }
    };
    // An eye that is absurdly far off must not overflow the sums.
    let home = (eye.xz() / ROOT_SIDE as f32).floor().as_ivec2().clamp(IVec2::splat(-1 << 16), IVec2::splat(1 << 16));
    let roots = grid(home - ROOTS_EACH_WAY, home + ROOTS_EACH_WAY + 1);
    let mut waiting: Vec<(IVec2, i32)> = roots.map(|root| (root * ROOT_SIDE, ROOT_SIDE)).collect();
    let mut patches = Vec::new();
    while let Some((corner, side)) = waiting.pop() {
        if !is_wanted(&bounds(corner, side)) {
            continue;
        }
        if is_split(corner, side) {
            waiting.extend(grid(IVec2::ZERO, ivec2(2, 2)).map(|child| (corner + child * (side / 2), side / 2)));
            continue;
        }
        let is_coarser = |way: IVec2| side < ROOT_SIDE && !is_split((corner + way * side) & !(side * 2 - 1), side * 2);
        let ways = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];
        let seams = (0..).zip(ways).map(|(bit, way)| i32::from(is_coarser(way)) << bit).sum();
        patches.push(Patch { corner, side, seams });
    }
    patches.sort_by_cached_key(|patch| distance(patch.corner, patch.side) as u32);
    patches
}
