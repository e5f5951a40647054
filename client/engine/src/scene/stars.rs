//! A night sky.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, ivec2};

use crate::noise::chance;
use crate::{Scene, Shape, Sprite, rgb};

/// Behind anything that a game is likely to place.
const DISTANCE: f32 = 5000.0;
const COLOURS: [Vec3; 2] = [rgb(0xa9c4ff), rgb(0xffe9c8)];

impl Scene {
    /// So many over the whole sky, the same in every frame. Add them before other sprites.
    pub fn add_stars(&mut self, count: u16) {
        let lens = self.lens;
        for star in 0..i32::from(count) {
            let [round, up, size, warmth] = [0, 1, 2, 3].map(|salt| chance(ivec2(star, star * 7), salt));
            // Equal bands of height have equal areas.
            let direction = (Vec2::from_angle(round * TAU) * 2.0 * (up - up * up).sqrt()).extend(up * 2.0 - 1.0);
            if !lens.sees_sphere(lens.eye + direction, 0.01) {
                continue;
            }
            let (place, brightness) = (lens.eye + direction * DISTANCE, size.powi(6));
            let radius = Vec2::splat((1.4 + brightness * 1.8) / lens.scale_at(place));
            let colour = COLOURS[0].lerp(COLOURS[1], warmth).extend(0.45 + 0.55 * size);
            self.add_sprite(Sprite::facing(&lens, Shape::Disc { softness: 0.8 }, place, radius, colour));
        }
    }
}
