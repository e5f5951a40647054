//! The land: its heights, what is painted on it, and its water.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, Vec3, Vec4, ivec2, uvec2};

use super::next_revision;
use crate::image::to_bytes;
use crate::{Heightfield, Image};

/// How many textures can be painted with. The ground shader has the same number.
pub const LAYERS: usize = 8;
/// Changes are sent to the graphics card in blocks of this many squares a side.
const BLOCK_SIDE: u32 = 32;
/// The most texels on a side of a ground texture. A larger one is scaled down.
const MAX_TEXTURE_SIDE: u32 = 1024;

/// What one square looks like. It blends into its neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    /// The share of each texture. They should add up to 1.
    pub shares: [f32; LAYERS],
    /// Multiplies the colour, by up to 2.
    pub tint: Vec3,
    /// Towards 1 the cliff texture shows, however level the ground.
    pub bareness: f32,
}

/// The tiling textures of the ground. Where two meet, the lighter parts of each reach into the other.
pub struct Surfaces {
    /// The layers and then the cliff, all of one size, with their relief as alpha.
    pub(crate) images: Vec<Image>,
    /// The length of ground after which they repeat.
    pub(crate) span: f32,
    means: Vec<Vec3>,
}

/// Covers all land that is below its level.
#[derive(Clone, Copy, Debug)]
pub struct Water {
    pub level: f32,
    pub shallow: Vec3,
    pub deep: Vec3,
}

/// Beyond its edge the land runs on to the horizon, in the paint of the edge.
pub struct Terrain {
    pub water: Option<Water>,
    /// How high the land rises, far beyond its edge.
    pub mountains: f32,
    pub(crate) id: u64,
    pub(crate) origin: IVec2,
    pub(crate) heights: Heightfield,
    pub(crate) surfaces: Arc<Surfaces>,
    /// Four shares, four more, and the tint with the bareness.
    pub(crate) paint: [Vec<[u8; 4]>; 3],
    pub(crate) revision: u64,
    block_revisions: Vec<u64>,
}

impl Paint {
    /// One texture alone.
    pub fn of(layer: usize) -> Self {
        Self { shares: std::array::from_fn(|index| f32::from(index == layer)), tint: Vec3::ONE, bareness: 0.0 }
    }
}

impl Surfaces {
    /// `cliff` is seen from the side, wherever the land is steep.
    pub fn new(layers: [Image; LAYERS], cliff: Image, span: f32) -> Self {
        let images: Vec<Image> = layers.into_iter().chain([cliff]).collect();
        let side = images.iter().map(|image| image.size.max_element()).fold(1, u32::max).min(MAX_TEXTURE_SIDE);
        let (images, means) = images.into_iter().map(|image| with_relief(resized(image, side))).unzip();
        Self { images, span, means }
    }

    /// What paint looks like from afar, unlit.
    pub fn colour(&self, paint: &Paint) -> Vec3 {
        let painted: Vec3 = paint.shares.iter().zip(&self.means).map(|(&share, &mean)| mean * share).sum();
        painted.lerp(self.means[LAYERS], paint.bareness) * paint.tint
    }
}

fn resized(mut image: Image, side: u32) -> Image {
    while image.size.min_element() >= side * 2 {
        image = image.halved();
    }
    if image.size == UVec2::splat(side) {
        return image;
    }
    Image::paint(UVec2::splat(side), |at| image.get(at * image.size / side))
}

/// Also gives its mean colour.
fn with_relief(mut image: Image) -> (Image, Vec3) {
    let brightness = |texel: &[u8; 4]| f32::from(texel[0]) + f32::from(texel[1]) + f32::from(texel[2]);
    // A prime step meets every column.
    let some = || image.texels.iter().step_by(13);
    let count = some().len() as f32;
    let mean = some().map(|texel| Vec3::new(texel[0].into(), texel[1].into(), texel[2].into())).sum::<Vec3>() / count;
    let middle = mean.element_sum();
    let spread = some().map(|texel| (brightness(texel) - middle).abs()).sum::<f32>() / count;
    let contrast = 45.0 / spread.max(1.0);
    for texel in &mut image.texels {
        texel[3] = (128.0 + (brightness(texel) - middle) * contrast) as u8;
    }
    (image, mean / 255.0)
}

impl Terrain {
    /// The first corner of `heights` is at `origin`, as (x, z). All of it starts in the first layer's texture.
    pub fn new(origin: IVec2, heights: Heightfield, surfaces: Arc<Surfaces>) -> Self {
        let (squares, blocks) = (heights.size().element_product(), blocks_in(heights.size()).element_product());
        let (id, paint) = (next_revision(), pack(&Paint::of(0)).map(|texel| vec![texel; squares as usize]));
        let block_revisions = vec![id; blocks as usize];
        Self { water: None, mountains: 0.0, id, origin, heights, surfaces, paint, revision: id, block_revisions }
    }

    pub fn height(&self, at: Vec2) -> f32 {
        self.heights.height(at - self.origin.as_vec2())
    }

    /// The rise for each unit east and south.
    pub fn slope(&self, at: Vec2) -> Vec2 {
        self.heights.slope(at - self.origin.as_vec2())
    }

    /// The unlit colour of the square at a place, from afar.
    pub fn colour(&self, at: Vec2) -> Vec3 {
        let size = self.heights.size();
        let square = (at - self.origin.as_vec2()).as_uvec2().min(size - 1);
        let texel = |plane: &Vec<[u8; 4]>| plane[(square.y * size.x + square.x) as usize].map(f32::from);
        let [first, second, tint] = self.paint.each_ref().map(|plane| Vec4::from_array(texel(plane)) / 255.0);
        let shares = bytemuck::cast([first.to_array(), second.to_array()]);
        self.surfaces.colour(&Paint { shares, tint: tint.truncate() * 2.0, bareness: tint.w })
    }

    /// Sets the corners from `first` up to but not including `end`. The cost follows the region, not the terrain.
    pub fn reshape(&mut self, first: IVec2, end: IVec2, mut height_of_corner: impl FnMut(IVec2) -> f32) {
        for corner in self.change(first, end, self.heights.size() + 1) {
            self.heights.set_corner(corner, height_of_corner(corner + self.origin));
        }
    }

    /// As [`Self::reshape`], for the paint of squares.
    pub fn repaint(&mut self, first: IVec2, end: IVec2, mut paint_of_square: impl FnMut(IVec2) -> Paint) {
        let size = self.heights.size();
        for square in self.change(first, end, size) {
            for (plane, texel) in self.paint.iter_mut().zip(pack(&paint_of_square(square + self.origin))) {
                plane[(square.y * size.x as i32 + square.x) as usize] = texel;
            }
        }
    }

    /// Notes that a region changes, and gives the part of it that is inside `size`, counted from the origin.
    fn change(&mut self, first: IVec2, end: IVec2, size: UVec2) -> impl Iterator<Item = IVec2> + use<> {
        let [first, end] = [first, end].map(|at| (at - self.origin).clamp(IVec2::ZERO, size.as_ivec2()));
        let (side, row) = (BLOCK_SIDE as i32, blocks_in(self.heights.size()).x as i32);
        self.revision = next_revision();
        for block in grid(first / side, (end + side - 1) / side) {
            self.block_revisions[(block.y * row + block.x) as usize] = self.revision;
        }
        grid(first, end)
    }

    /// The first corner and the end of each block that has changed since a revision.
    pub(crate) fn changed_since(&self, revision: u64) -> impl Iterator<Item = (UVec2, UVec2)> {
        let row = blocks_in(self.heights.size()).x;
        (0..).zip(&self.block_revisions).filter(move |&(_, &changed)| changed > revision).map(move |(index, _)| {
            let first = uvec2(index % row, index / row) * BLOCK_SIDE;
            (first, first + BLOCK_SIDE)
        })
    }
}

/// Enough to hold every corner.
fn blocks_in(squares: UVec2) -> UVec2 {
    squares / BLOCK_SIDE + 1
}

fn pack(paint: &Paint) -> [[u8; 4]; 3] {
    let [first, second] = [&paint.shares[..4], &paint.shares[4..]].map(Vec4::from_slice);
    [first, second, (paint.tint / 2.0).extend(paint.bareness)].map(to_bytes)
}

/// The cells from `first` up to but not including `end`, row by row.
pub fn grid(first: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| ivec2(x, y)))
}
