//! Flat translucent shapes: smoke, fire, rings, lines and bars.

use glam::{Vec2, Vec3, Vec4, vec3};

use crate::Lens;
use crate::image::to_bytes;

/// What lies on the ground is drawn this much nearer to the eye, so that uneven ground does not cut it.
const GROUND_LIFT: f32 = 0.22;
/// The sprite shader draws one with this lift over everything.
const ON_TOP: f32 = -1.0;
const BAR: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A disc whose outer part, this share of its radius, fades away.
    Disc { softness: f32 },
    /// A ring whose line takes this share of its radius.
    Ring { width: f32 },
    /// A dark-framed bar, coloured from the left up to this share, and drawn over everything.
    Bar { filled: f32 },
    /// A strip that fades towards its two long edges, over this share of its width.
    Band { softness: f32 },
    /// A billow, lit from above. Each seed from 0 to 1 gives another.
    Smoke { seed: f32 },
    /// A flickering tongue of fire, which stands on the sprite's lower edge.
    Flame { seed: f32 },
    /// A star of light, which adds to what is behind it.
    Flash { seed: f32 },
}

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Sprite {
    centre: Vec3,
    across: Vec3,
    along: Vec3,
    /// Moves opposite corners the same way, so that any four points can be the corners.
    twist: Vec3,
    colour: [u8; 4],
    shape: f32,
    parameter: f32,
    lift: f32,
}

impl Sprite {
    /// Reaches `across` and `along` from its centre, both ways.
    #[inline]
    pub fn new(shape: Shape, centre: Vec3, across: Vec3, along: Vec3, colour: Vec4) -> Self {
        // The sprite shader has the same numbers.
        let (shape, parameter) = match shape {
            Shape::Disc { softness } => (0.0, softness),
            Shape::Ring { width } => (1.0, width),
            Shape::Bar { filled } => (BAR, filled),
            Shape::Band { softness } => (3.0, softness),
            Shape::Smoke { seed } => (4.0, seed),
            Shape::Flame { seed } => (5.0, seed),
            Shape::Flash { seed } => (6.0, seed),
        };
        let lift = if shape == BAR { ON_TOP } else { 0.0 };
        Self { centre, across, along, twist: Vec3::ZERO, colour: to_bytes(colour), shape, parameter, lift }
    }

    #[inline]
    pub fn facing(lens: &Lens, shape: Shape, centre: Vec3, half_size: Vec2, colour: Vec4) -> Self {
        Self::new(shape, centre, lens.right * half_size.x, lens.up * half_size.y, colour)
    }

    /// Lies on ground that rises by `slope` to the east and to the south.
    #[inline]
    pub fn lying(shape: Shape, centre: Vec3, slope: Vec2, radius: f32, colour: Vec4) -> Self {
        Self::new(shape, centre, vec3(1.0, slope.x, 0.0) * radius, vec3(0.0, slope.y, 1.0) * radius, colour).grounded()
    }

    /// One length of a ribbon, from the two edges at its start to the two at its end.
    pub fn band(softness: f32, [a, b]: [Vec3; 2], [c, d]: [Vec3; 2], colour: Vec4) -> Self {
        let [centre, across, along, twist] =
            [a + b + c + d, c + d - a - b, b + d - a - c, a + d - b - c].map(|sum| sum / 4.0);
        Self { twist, ..Self::new(Shape::Band { softness }, centre, across, along, colour) }
    }

    /// A straight line that is `width` points wide on the screen.
    pub fn line(lens: &Lens, from: Vec3, to: Vec3, width: f32, colour: Vec4) -> Self {
        let sideways = (to - from).cross(from - lens.eye).normalize_or(lens.up) * (width + 1.0) / 2.0;
        let edges = |end: Vec3| [-1.0, 1.0].map(|side| end + sideways * side / lens.scale_at(end));
        Self::band(0.0, edges(from), edges(to), colour)
    }

    /// Keeps it clear of the ground that it lies on.
    #[inline]
    pub fn grounded(self) -> Self {
        self.lifted(GROUND_LIFT)
    }

    /// Is hidden only by what is more than this far in front of it.
    #[inline]
    pub fn lifted(self, lift: f32) -> Self {
        Self { lift, ..self }
    }

    /// Nothing hides it.
    pub fn on_top(self) -> Self {
        self.lifted(ON_TOP)
    }

    #[inline]
    pub(crate) fn is_seen_by(&self, lens: &Lens) -> bool {
        lens.sees_sphere(self.centre, (self.across.abs() + self.along.abs() + self.twist.abs()).element_sum())
    }

    #[inline]
    pub(crate) fn is_bar(&self) -> bool {
        self.shape == BAR
    }
}
