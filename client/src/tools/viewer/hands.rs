//! What the pointer and the keys do to the camera and to the model.

use std::f32::consts::FRAC_PI_2;

use independencia_engine::glam::{Vec2, Vec3, vec2};
use independencia_engine::{Button, Camera, Frame, InputEvent, Key, Lens, Modifiers};

use super::exhibit::{Exhibit, SCALES, Stance, from_file_axes};
use super::studio::{Studio, in_tiles};
use crate::art::METRES_PER_TILE;
use crate::art::people::HEIGHT;

/// From the front and a little to the sunny side.
const USUAL: Camera = Camera { focus: Vec3::ZERO, distance: 6.0, yaw: 0.55 - FRAC_PI_2, pitch: 0.3 };
/// In tiles. Beyond these the scene's numbers lose their precision.
const DISTANCES: (f32, f32) = (1e-4, 1e6);
/// A sphere this many radii off fits between the panels.
const FRAMING: f32 = 4.1;
const RADIANS_PER_POINT: f32 = 0.008;
const DEGREES_PER_POINT: f32 = 0.5;
const ARROW_POINTS_PER_SECOND: f32 = 220.0;
const ZOOM_PER_NOTCH: f32 = 1.15;
const NOTCHES_PER_SECOND: f32 = 8.0;
/// Over grass the camera stays above the ground.
const LOWEST_PITCH: f32 = 0.03;

pub struct Hands {
    pub camera: Camera,
    /// The button, and the keys that were held when it went down.
    drag: Option<(Button, Modifiers)>,
}

impl Hands {
    pub fn new() -> Self {
        Self { camera: USUAL, drag: None }
    }

    pub fn let_go(&mut self) {
        self.drag = None;
    }

    /// The soldier is included unless he would dwarf the model.
    pub fn frame_model(&mut self, exhibit: &Exhibit, has_soldier: bool) {
        let (min, max) = exhibit.placed_reach();
        let (mut min, mut max, feet) = (in_tiles(min), in_tiles(max), Studio::soldier_at(exhibit));
        if has_soldier && min.distance(max) > (HEIGHT / 4.0).max(min.y.abs() / 4.0) {
            (min, max) = (min.min(feet - Vec3::Z * HEIGHT / 4.0), max.max(feet + Vec3::Y * HEIGHT));
        }
        let distance = (min.distance(max) / 2.0 * FRAMING).clamp(DISTANCES.0, DISTANCES.1);
        let focus = min.midpoint(max).clamp(Vec3::splat(-DISTANCES.1), Vec3::splat(DISTANCES.1));
        self.camera = Camera { focus, distance, ..USUAL };
    }

    pub fn look_as_a_player(&mut self) {
        self.camera = Camera { yaw: self.camera.yaw, ..crate::play::camera::usual() };
    }

    pub fn follow(&mut self, frame: &Frame, stance: &mut Stance, is_over_grass: bool) {
        let (input, lens) = (frame.input, self.camera.lens(frame.screen));
        for event in input.events() {
            match (*event, self.drag) {
                (InputEvent::Press { button, modifiers, .. }, _) => self.drag = Some((button, modifiers)),
                (InputEvent::Release { .. } | InputEvent::FocusLost, _) => self.drag = None,
                (InputEvent::Move { from, to, .. }, Some(drag)) => self.drag(drag, to - from, &lens, stance),
                (InputEvent::Scroll { notches, .. }, _) if input.modifiers().control => {
                    stance.scale = (stance.scale * ZOOM_PER_NOTCH.powf(notches)).clamp(*SCALES.start(), *SCALES.end());
                }
                (InputEvent::Scroll { notches, .. }, _) => self.zoom(notches),
                _ => {}
            }
        }
        let axis = |less, more| (f32::from(input.is_held(more)) - f32::from(input.is_held(less))) * frame.elapsed;
        self.circle(
            vec2(axis(Key::ArrowRight, Key::ArrowLeft), axis(Key::ArrowDown, Key::ArrowUp)) * ARROW_POINTS_PER_SECOND,
        );
        self.zoom(axis(Key::PageDown, Key::PageUp) * NOTCHES_PER_SECOND);
        self.camera.pitch = self.camera.pitch.clamp(if is_over_grass { LOWEST_PITCH } else { -FRAC_PI_2 }, FRAC_PI_2);
        if is_over_grass {
            self.camera.focus.y = self.camera.focus.y.max(0.0);
        }
    }

    fn drag(&mut self, (button, held): (Button, Modifiers), points: Vec2, lens: &Lens, stance: &mut Stance) {
        let tiles = points / lens.scale_at(self.camera.focus);
        match button {
            Button::Left if held.control => {
                stance.degrees.y = (stance.degrees.y + points.x * DEGREES_PER_POINT + 180.0).rem_euclid(360.0) - 180.0
            }
            Button::Left if held.shift => {
                let ahead = Vec3::Y.cross(lens.right);
                stance.metres +=
                    from_file_axes().inverse() * (lens.right * tiles.x - ahead * tiles.y) * METRES_PER_TILE;
            }
            Button::Left => self.circle(points),
            _ => self.camera.focus += lens.up * tiles.y - lens.right * tiles.x,
        }
    }

    fn circle(&mut self, points: Vec2) {
        self.camera.yaw += points.x * RADIANS_PER_POINT;
        self.camera.pitch += points.y * RADIANS_PER_POINT;
    }

    fn zoom(&mut self, notches: f32) {
        self.camera.distance = (self.camera.distance / ZOOM_PER_NOTCH.powf(notches)).clamp(DISTANCES.0, DISTANCES.1);
    }
}
