//! Flat translucent shapes: smoke, shadows, rings and bars.

use glam::{Vec2, Vec3, Vec4, vec3};

use crate::Lens;
use crate::image::to_bytes;

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A disc whose outer part, this share of its radius, fades away.
    Disc { softness: f32 },
    /// A ring whose line takes this share of its radius.
    Ring { width: f32 },
    /// A dark-framed bar, coloured from the left up to this share, and drawn over everything.
    Bar { filled: f32 },
}

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Sprite {
    centre: Vec3,
    across: Vec3,
    along: Vec3,
    colour: [u8; 4],
    shape: u32,
    parameter: f32,
}

impl Sprite {
    /// Reaches `across` and `along` from its centre, both ways.
    pub fn new(shape: Shape, centre: Vec3, across: Vec3, along: Vec3, colour: Vec4) -> Self {
        // The sprite shader has the same numbers.
        let (shape, parameter) = match shape {
            Shape::Disc { softness } => (0, softness),
            Shape::Ring { width } => (1, width),
            Shape::Bar { filled } => (2, filled),
        };
        Self { centre, across, along, colour: to_bytes(colour), shape, parameter }
    }

    pub fn facing(lens: &Lens, shape: Shape, centre: Vec3, half_size: Vec2, colour: Vec4) -> Self {
        Self::new(shape, centre, lens.right * half_size.x, lens.up * half_size.y, colour)
    }

    /// Lies on ground that rises by `slope` to the east and to the south.
    pub fn lying(shape: Shape, centre: Vec3, slope: Vec2, radius: f32, colour: Vec4) -> Self {
        Self::new(shape, centre, vec3(1.0, slope.x, 0.0) * radius, vec3(0.0, slope.y, 1.0) * radius, colour)
    }

    pub(crate) fn is_seen_by(&self, lens: &Lens) -> bool {
        lens.sees_sphere(self.centre, (self.across + self.along).length())
    }
}
