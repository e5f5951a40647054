//! A square painting whose edges meet, so that it tiles.

use std::f32::consts::TAU;

use independencia_engine::glam::{IVec2, UVec2, Vec2, Vec3, ivec2, vec2};
use independencia_engine::noise::{chance, chance_point, layered, ramp};
pub use independencia_engine::rgb;
use independencia_engine::{Image, grid};

/// 64 texels to a tile, in a texture that spans eight.
pub const SIDE: i32 = 512;
/// Where the game's sun stands, so that painted highlights agree with real shadows.
pub const TOWARDS_LIGHT: Vec2 = vec2(-0.88, 0.47);

pub struct Canvas {
    texels: Vec<Vec3>,
    throws: i32,
}

/// A point's place among stones that fill the ground.
pub struct Stone {
    /// From 0 to 1, and the same all over the stone.
    pub quirks: Vec2,
    /// Texels to the nearest joint.
    pub inside: f32,
    /// The way to that joint.
    pub outward: Vec2,
}

/// From about 0 to 1, with `across` blotches, a power of two, from edge to edge.
pub fn mottle(at: Vec2, across: i32, salt: u32) -> f32 {
    ramp(0.15, 0.85, layered(at / SIDE as f32 * across as f32, across, 3, salt))
}

/// Stones lie in `counts` columns and rows, every other row set over by half. `disorder` is from 0 to 1.
pub fn stone_at(at: Vec2, counts: IVec2, disorder: f32, salt: u32) -> Stone {
    let size = SIDE as f32 / counts.as_vec2();
    let at = at / size;
    let middle = |cell: IVec2| {
        let wander = (chance_point(cell.rem_euclid(counts), salt) - 0.5) * disorder;
        cell.as_vec2() + vec2((cell.y & 1) as f32 * 0.5, 0.0) + 0.5 + wander
    };
    let near = grid(at.floor().as_ivec2() - 2, at.floor().as_ivec2() + 3);
    let own =
        near.clone().min_by(|&a, &b| middle(a).distance(at).total_cmp(&middle(b).distance(at))).unwrap_or_default();
    // A smooth minimum of the distances to the joints rounds the corners.
    let (mut closeness, mut outward) = (0.0, Vec2::ZERO);
    for other in near.filter(|&cell| cell != own) {
        let way = (middle(other) - middle(own)).normalize();
        let weight = (-(middle(other).midpoint(middle(own)) - at).dot(way) * 16.0).exp();
        (closeness, outward) = (closeness + weight, outward + way * weight);
    }
    let (quirks, inside) = (chance_point(own.rem_euclid(counts), salt + 1), -closeness.ln() / 16.0);
    Stone { quirks, inside: inside * size.min_element(), outward: outward / closeness }
}

impl Canvas {
    pub fn new(colour: impl Fn(Vec2) -> Vec3) -> Self {
        Self { texels: grid(IVec2::ZERO, IVec2::splat(SIDE)).map(|at| colour(at.as_vec2())).collect(), throws: 0 }
    }

    /// Another number from `least` to `most` each time.
    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        self.throws += 1;
        least + chance(ivec2(self.throws, self.throws / 7), 77) * (most - least)
    }

    pub fn anywhere(&mut self) -> Vec2 {
        vec2(self.between(0.0, SIDE as f32), self.between(0.0, SIDE as f32))
    }

    pub fn any_way(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }

    pub fn colour_at(&self, at: Vec2) -> Vec3 {
        self.texels[index(at.as_ivec2())]
    }

    /// An oval of paint that reaches `along` from its centre, and `width` to each side.
    pub fn dab(&mut self, centre: Vec2, along: Vec2, width: f32, colour: Vec3, opacity: f32) {
        let (length, way) = (along.length(), along.normalize());
        let reach = length.max(width) + 1.0;
        for texel in grid((centre - reach).floor().as_ivec2(), (centre + reach).as_ivec2() + 1) {
            let offset = texel.as_vec2() - centre;
            let inside = 1.0 - vec2(offset.dot(way) / length, offset.perp_dot(way) / width).length();
            let cover = (inside * width.min(length) + 0.5).clamp(0.0, 1.0) * opacity;
            self.texels[index(texel)] = self.texels[index(texel)].lerp(colour, cover);
        }
    }

    /// Goes over the picture in strokes of its own colours, a little off, which leaves the marks of a brush.
    pub fn brush(&mut self, strokes: u32, length: f32, unevenness: f32, way: Option<Vec2>) {
        for _ in 0..strokes {
            let (at, size, any_way) = (self.anywhere(), self.between(0.5, 1.0) * length, self.any_way());
            let (light, warmth) = (self.between(-unevenness, unevenness), self.between(-unevenness, unevenness) / 2.0);
            let colour = self.colour_at(at) * (Vec3::new(warmth, 0.0, -warmth) + 1.0 + light);
            let way = way.map_or(any_way, |way| (way + any_way * 0.3).normalize());
            self.dab(at, way * size, size * 0.42, colour, 0.7);
        }
    }

    pub fn pebbles(&mut self, count: u32, largest: f32, colours: [Vec3; 2]) {
        for _ in 0..count {
            let (at, way, size) = (self.anywhere(), self.any_way(), largest * self.between(0.55, 1.0).powi(2));
            let colour = colours[0].lerp(colours[1], self.between(0.0, 1.0));
            let shade = self.colour_at(at) * Vec3::new(0.62, 0.64, 0.72);
            self.dab(at - TOWARDS_LIGHT * size * 0.45, way * size, size * 0.75, shade, 0.75);
            self.dab(at, way * size, size * 0.72, colour, 1.0);
            self.dab(at + TOWARDS_LIGHT * size * 0.25, way * size * 0.55, size * 0.38, colour * 1.12, 0.8);
        }
    }

    pub fn finish(&self) -> Image {
        Image::paint(UVec2::splat(SIDE as u32), |at| self.texels[index(at.as_ivec2())].extend(1.0))
    }
}

fn index(texel: IVec2) -> usize {
    (texel.y.rem_euclid(SIDE) * SIDE + texel.x.rem_euclid(SIDE)) as usize
}
