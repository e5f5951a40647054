//! Draws lines and rings that lie on the land.

use independencia_engine::glam::{Vec2, Vec3};
use independencia_engine::{Scene, Shape, Sprite};

use crate::art::palette::BLACK;
use crate::battlefield::Land;

/// On the screen, in points, at every zoom.
const WIDTH_POINTS: f32 = 3.0;
const DASH_POINTS: f32 = 20.0;
/// The part of each dash that is drawn.
const INKED: f32 = 0.68;
/// However long a line is, it costs no more dashes than this.
const MAX_DASHES: f32 = 160.0;

pub struct Pen<'a> {
    pub land: &'a Land,
    pub scene: &'a mut Scene,
}

impl Pen<'_> {
    /// The tiles that a point on the screen covers at a place.
    pub fn point_at(&self, place: Vec2) -> f32 {
        1.0 / self.scene.lens().scale_at(self.land.surface(place))
    }

    pub fn decal(&mut self, shape: Shape, place: Vec2, radius: f32, colour: Vec3, opacity: f32) {
        self.scene.add_sprite(self.land.decal(shape, place, radius, colour, opacity));
    }

    /// On a dark ground, so that it shows on sand as on grass.
    fn dash(&mut self, from: Vec2, to: Vec2, colour: Vec3, opacity: f32) {
        let (lens, start, end) = (*self.scene.lens(), self.land.surface(from), self.land.surface(from.lerp(to, INKED)));
        for (width, colour) in
            [(WIDTH_POINTS + 2.0, BLACK.extend(opacity * 0.45)), (WIDTH_POINTS, colour.extend(opacity))]
        {
            self.scene.add_sprite(Sprite::line(&lens, start, end, width, colour).grounded());
        }
    }

    fn dashes(&self, near: Vec2, length: f32) -> f32 {
        (length / (DASH_POINTS * self.point_at(near))).ceil().clamp(1.0, MAX_DASHES)
    }

    pub fn line(&mut self, (from, to): (Vec2, Vec2), colour: Vec3, opacity: f32) {
        let (from, to) = (from.clamp(Vec2::ZERO, self.land.size()), to.clamp(Vec2::ZERO, self.land.size()));
        let count = self.dashes(from.midpoint(to), from.distance(to));
        for dash in 0..count as u32 {
            self.dash(from.lerp(to, dash as f32 / count), from.lerp(to, (dash + 1) as f32 / count), colour, opacity);
        }
    }

    pub fn square(&mut self, centre: Vec2, half: f32, colour: Vec3) {
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            self.line((centre + (side - side.perp()) * half, centre + (side + side.perp()) * half), colour, 0.95);
        }
    }

    /// The edge of all that these circles cover together, so that an army has one outline and not a tangle of rings.
    pub fn outline(&mut self, circles: &[(Vec2, f32)], colour: Vec3, opacity: f32) {
        for (index, &(centre, radius)) in circles.iter().enumerate() {
            let count = self.dashes(centre, radius * std::f32::consts::TAU).max(12.0);
            let (turn, mut spoke) = (Vec2::from_angle(std::f32::consts::TAU / count), Vec2::X * radius);
            for _ in 0..count as u32 {
                let from = centre + spoke;
                spoke = turn.rotate(spoke);
                let covers = |(other, &(at, reach)): (usize, &(Vec2, f32))| {
                    other != index && at.distance_squared(from) < reach * reach
                };
                if from.clamp(Vec2::ZERO, self.land.size()) == from && !circles.iter().enumerate().any(covers) {
                    self.dash(from, centre + spoke, colour, opacity);
                }
            }
        }
    }

    /// Marks a place, as large on the screen at every zoom.
    pub fn pin(&mut self, place: Vec2, points: f32, colour: Vec3, opacity: f32) {
        let radius = points * self.point_at(place);
        self.decal(Shape::Disc { softness: 0.4 }, place, radius * 1.35, BLACK, opacity * 0.4);
        self.decal(Shape::Ring { width: 0.24 }, place, radius, colour, opacity);
        self.decal(Shape::Disc { softness: 0.0 }, place, radius * 0.25, colour, opacity);
    }
}
