//! The player's camera: it pans, turns and zooms towards the pointer, and stays over the map.

use independencia_engine::glam::{FloatExt, Vec2, Vec3, Vec3Swizzles, vec2};
use independencia_engine::shots::Framing;
use independencia_engine::{Button, Camera, InputEvent, Lens};

use super::bindings::{BOOKMARKS, Command};
use crate::battlefield::Land;
use crate::settings::CameraOptions;

const NEAREST: f32 = 10.0;
const USUAL: f32 = 34.0;
const FARTHEST: f32 = 150.0;
/// Low when near, to see faces, and steep when far, to read the field.
const PITCHES: (f32, f32) = (0.6, 1.1);
const ZOOM_PER_NOTCH: f32 = 1.16;
const NOTCHES_PER_SECOND: f32 = 9.0;
/// Zoom and height close two thirds of their gap in this time.
const EASING_SECONDS: f32 = 0.09;
/// In distances to the focus, so that the land slides by as fast at every zoom.
const PAN_PER_SECOND: f32 = 1.0;
const TURN_RADIANS_PER_SECOND: f32 = 1.8;
const TURN_RADIANS_PER_POINT: f32 = 0.006;
/// A mission's camera closes two thirds of its way in this time.
const GLIDE_SECONDS: f32 = 0.35;
const EDGE_POINTS: f32 = 4.0;
/// A frame that took longer than this does not fling the camera.
const LONGEST_STEP_SECONDS: f32 = 0.2;

fn pitch_at(distance: f32) -> f32 {
    PITCHES.0.lerp(PITCHES.1, (distance / NEAREST).ln() / (FARTHEST / NEAREST).ln())
}

/// As a match begins, but over the origin.
pub fn usual() -> Camera {
    Camera { focus: Vec3::ZERO, distance: USUAL, yaw: 0.0, pitch: pitch_at(USUAL) }
}

pub struct CameraRig {
    pub options: CameraOptions,
    /// In place of the one that the player steers.
    pub held: Option<Camera>,
    /// In place of either.
    pub framing: Option<Framing>,
    focus: Vec3,
    yaw: f32,
    distance: f32,
    wanted_distance: f32,
    /// The point on the screen that stays still while zooming.
    zoom_anchor: Option<Vec2>,
    dragging: bool,
    /// Where it is going by itself, until the player moves it.
    glide: Option<Vec2>,
    /// Each one's focus, yaw and distance.
    bookmarks: [Option<(Vec3, f32, f32)>; BOOKMARKS],
}

/// The way that a pointer at the edge of the screen pushes.
fn edge_push(pointer: Vec2, screen: Vec2) -> Vec2 {
    let along = |at: f32, size: f32| f32::from(at >= size - EDGE_POINTS) - f32::from(at < EDGE_POINTS);
    vec2(along(pointer.x, screen.x), along(pointer.y, screen.y))
}

impl CameraRig {
    pub fn over(focus: Vec3) -> Self {
        Self {
            options: CameraOptions::default(),
            held: None,
            framing: None,
            focus,
            yaw: 0.0,
            distance: USUAL,
            wanted_distance: USUAL,
            zoom_anchor: None,
            dragging: false,
            glide: None,
            bookmarks: [None; BOOKMARKS],
        }
    }

    fn camera(&self) -> Camera {
        Camera { focus: self.focus, distance: self.distance, yaw: self.yaw, pitch: pitch_at(self.distance) }
    }

    pub fn lens(&self, screen: Vec2) -> Lens {
        self.framing.map_or_else(|| self.held.unwrap_or_else(|| self.camera()).lens(screen), |it| it.lens(screen))
    }

    pub fn look_at(&mut self, place: Vec2) {
        (self.focus.x, self.focus.z, self.zoom_anchor, self.glide) = (place.x, place.y, None, None);
    }

    pub fn glide_to(&mut self, place: Vec2) {
        self.glide = Some(place);
    }

    pub fn reset(&mut self) {
        (self.yaw, self.wanted_distance, self.zoom_anchor) = (0.0, USUAL, None);
    }

    pub fn place(&self) -> Vec2 {
        self.focus.xz()
    }

    /// By so many tiles east and south.
    pub fn slide(&mut self, by: Vec2) {
        self.look_at(self.place() + by);
    }

    pub fn set_bookmark(&mut self, index: usize) {
        self.bookmarks[index] = Some((self.focus, self.yaw, self.wanted_distance));
    }

    /// Says whether it was ever set.
    pub fn go_to_bookmark(&mut self, index: usize) -> bool {
        let Some((focus, yaw, distance)) = self.bookmarks[index] else { return false };
        self.look_at(focus.xz());
        (self.focus, self.yaw, self.distance, self.wanted_distance) = (focus, yaw, distance, distance);
        true
    }

    fn zoom(&mut self, notches: f32, anchor: Option<Vec2>) {
        let notches = notches * self.options.zoom_speed.share();
        self.wanted_distance = (self.wanted_distance / ZOOM_PER_NOTCH.powf(notches)).clamp(NEAREST, FARTHEST);
        self.zoom_anchor = anchor;
    }

    fn under(&self, at: Vec2, screen: Vec2) -> Vec3 {
        self.lens(screen).ray(at).at_height(self.focus.y)
    }

    pub fn take(&mut self, event: InputEvent, screen: Vec2) {
        match event {
            InputEvent::Press { button: Button::Middle, .. } => self.dragging = true,
            InputEvent::Release { button: Button::Middle, .. } | InputEvent::FocusLost => self.dragging = false,
            InputEvent::Move { from, to, modifiers } if self.dragging && modifiers.control => {
                self.yaw += (to.x - from.x) * TURN_RADIANS_PER_POINT;
            }
            InputEvent::Move { from, to, .. } if self.dragging => {
                self.focus += self.under(from, screen) - self.under(to, screen)
            }
            InputEvent::Scroll { notches, at } => {
                let notches = if self.options.invert_zoom { -notches } else { notches };
                self.zoom(notches, self.options.zoom_to_cursor.then_some(at));
            }
            _ => {}
        }
    }

    /// Follows the commands that are held, and a pointer at the screen's edge.
    pub fn steer(&mut self, held: impl Iterator<Item = Command>, pointer: Option<Vec2>, screen: Vec2, seconds: f32) {
        let mut pan =
            pointer.filter(|_| self.options.edge_pan && !self.dragging).map_or(Vec2::ZERO, |at| edge_push(at, screen));
        let (mut turn, mut zoom) = (0.0, 0.0);
        for command in held {
            match command {
                Command::Pan(right, down) => pan += vec2(right.into(), down.into()),
                Command::Turn(way) => turn += f32::from(way),
                Command::Zoom(way) => zoom += f32::from(way),
                _ => {}
            }
        }
        self.push(pan.normalize_or_zero() * self.options.pan_speed.share(), turn, zoom, seconds);
    }

    /// Each is at its full speed at 1.
    pub fn push(&mut self, pan: Vec2, turn: f32, zoom: f32, seconds: f32) {
        let seconds = seconds.min(LONGEST_STEP_SECONDS);
        self.glide.take_if(|to| self.dragging || pan != Vec2::ZERO || to.distance(self.focus.xz()) < 0.1);
        let ahead = self.camera().ahead();
        let step = (ahead.perp() * pan.x - ahead * pan.y) * self.distance * PAN_PER_SECOND * seconds;
        self.focus += Vec3::new(step.x, 0.0, step.y);
        self.yaw += turn * TURN_RADIANS_PER_SECOND * seconds;
        if zoom != 0.0 {
            self.zoom(zoom * NOTCHES_PER_SECOND * seconds, None);
        }
    }

    pub fn settle(&mut self, seconds: f32, screen: Vec2, land: &Land) {
        let eased = 1.0 - (-seconds / EASING_SECONDS).exp();
        let anchor = self.zoom_anchor.unwrap_or(screen / 2.0);
        let before = self.under(anchor, screen);
        self.distance = self.distance.lerp(self.wanted_distance, eased);
        self.focus += before - self.under(anchor, screen);

        let glided =
            self.focus.xz().lerp(self.glide.unwrap_or(self.focus.xz()), 1.0 - (-seconds / GLIDE_SECONDS).exp());
        let place = glided.clamp(Vec2::ZERO, land.size());
        // The eye keeps clear of a hill behind it, too.
        let eye = self.lens(screen).eye;
        let height = land.surface(place).y.max(land.surface(eye.xz()).y + 2.0 - (eye.y - self.focus.y));
        self.focus = Vec3::new(place.x, self.focus.y.lerp(height, eased / 3.0), place.y);
    }
}

#[cfg(test)]
mod tests {
    use independencia_engine::Modifiers;
    use independencia_world::View;

    use super::*;
    use crate::battlefield::fixtures::showing;

    const SCREEN: Vec2 = vec2(1280.0, 720.0);

    #[test]
    fn zooming_keeps_the_ground_under_the_pointer() {
        let (land, at) = (showing(View::default()).land, vec2(900.0, 200.0));
        let mut rig = CameraRig::over(Vec3::new(12.0, 0.0, 20.0));
        let before = rig.under(at, SCREEN);
        rig.take(InputEvent::Scroll { notches: 4.0, at }, SCREEN);
        (0..60).for_each(|_| rig.settle(0.016, SCREEN, &land));
        assert!(rig.distance < USUAL * 0.6 && rig.under(at, SCREEN).distance(before) < 0.01);
    }

    #[test]
    fn a_drag_ends_when_the_focus_is_lost() {
        let (mut rig, modifiers) = (CameraRig::over(Vec3::ZERO), Modifiers::default());
        let drag = InputEvent::Move { from: SCREEN / 2.0, to: SCREEN / 2.0 - vec2(100.0, 0.0), modifiers };
        let time = std::time::Instant::now();
        rig.take(InputEvent::Press { button: Button::Middle, at: SCREEN / 2.0, modifiers, time }, SCREEN);
        rig.take(drag, SCREEN);
        let dragged = rig.focus;
        rig.take(InputEvent::FocusLost, SCREEN);
        rig.take(drag, SCREEN);
        assert!(dragged.x > 1.0 && rig.focus == dragged);
    }

    #[test]
    fn the_outermost_pixels_scroll_at_every_scale() {
        for scale in [1.0, 1.1, 1.25, 1.5, 1.75, 2.0] {
            let way = |pixel: Vec2| {
                let mut rig = CameraRig::over(Vec3::ZERO);
                rig.steer(std::iter::empty(), Some(pixel / scale), SCREEN / scale, 0.1);
                rig.place().normalize_or_zero().round()
            };
            let edges = [vec2(0.0, 360.0), vec2(1279.0, 360.0), vec2(640.0, 0.0), vec2(640.0, 719.0), SCREEN / 2.0];
            assert_eq!(edges.map(way), [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y, Vec2::ZERO]);
        }
    }

    #[test]
    fn a_bookmark_brings_back_the_place_the_turn_and_the_zoom() {
        let mut rig = CameraRig::over(Vec3::new(12.0, 0.0, 20.0));
        let before = rig.camera();
        rig.set_bookmark(2);
        rig.steer([Command::Pan(1, 0), Command::Turn(1), Command::Zoom(1)].into_iter(), None, SCREEN, 0.2);
        rig.settle(1.0, SCREEN, &showing(View::default()).land);
        let after = rig.camera();
        assert!(after.focus != before.focus && after.yaw != before.yaw && after.distance < before.distance);
        assert!(!rig.go_to_bookmark(1) && rig.go_to_bookmark(2) && rig.camera() == before);
    }
}
