//! Cameras, and the sums that go between the world and the screen.

use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles, vec2, vec3};

use crate::Bounds;

/// A long lens keeps things the same size across the screen, and the land looking like a model.
const VERTICAL_FIELD_OF_VIEW: f32 = 0.6;
/// The nearest that a circling camera draws, as a share of the distance to its focus.
const NEAR: f32 = 0.1;
/// A free lens may stand in a crowd, and looks at what is a stone's throw away.
const FREE_NEAR: f32 = 0.1;
const FREE_FOCUS: f32 = 25.0;
/// Beyond these, in radians, a projection breaks down.
const FIELDS_OF_VIEW: (f32, f32) = (0.01, 3.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub focus: Vec3,
    pub distance: f32,
    /// Radians turned to the right from looking north.
    pub yaw: f32,
    /// Radians below the horizon.
    pub pitch: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

/// A camera fixed for one frame on a screen of a known size. Screen positions are in points from the top left.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub eye: Vec3,
    pub forward: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub screen: Vec2,
    pub(crate) focus_distance: f32,
    pub(crate) world_to_clip: Mat4,
    /// Points on the screen that one unit of length covers at a depth of one.
    pub(crate) focal_length: f32,
    near: f32,
    /// Takes a point to its distances inside the four sides of the view.
    sides: Mat4,
}

impl Camera {
    /// The direction on the ground, as (x, z), that is up on the screen.
    pub fn ahead(&self) -> Vec2 {
        vec2(self.yaw.sin(), -self.yaw.cos())
    }

    pub fn lens(&self, screen: Vec2) -> Lens {
        let (level, right) = (self.ahead() * self.pitch.cos(), self.ahead().perp());
        let forward = vec3(level.x, -self.pitch.sin(), level.y);
        let up = vec3(right.x, 0.0, right.y).cross(forward);
        let eye = self.focus - forward * self.distance;
        Lens::with_focus(eye, [forward, up], VERTICAL_FIELD_OF_VIEW, screen, self.distance, self.distance * NEAR)
    }
}

impl Lens {
    /// Looks from any place in any direction, with a level horizon. The field of view is vertical, in radians.
    pub fn new(eye: Vec3, direction: Vec3, field_of_view: f32, screen: Vec2) -> Self {
        let forward = direction.normalize_or(Vec3::NEG_Z);
        let up = forward.cross(Vec3::Y).normalize_or(Vec3::X).cross(forward);
        Self::with_focus(eye, [forward, up], field_of_view, screen, FREE_FOCUS, FREE_NEAR)
    }

    /// The same picture, with haze and shadows suited to a subject this far off.
    pub fn focused_at(self, focus_distance: f32) -> Self {
        Self { focus_distance: focus_distance.max(self.near), ..self }
    }

    /// Tilted about its line of sight, by radians towards its right.
    pub fn rolled(self, angle: f32) -> Self {
        let (up, field) = (self.up * angle.cos() + self.right * angle.sin(), self.field_of_view());
        Self::with_focus(self.eye, [self.forward, up], field, self.screen, self.focus_distance, self.near)
    }

    pub(crate) fn field_of_view(&self) -> f32 {
        2.0 * (self.screen.y / 2.0).atan2(self.focal_length)
    }

    fn with_focus(eye: Vec3, [forward, up]: [Vec3; 2], field: f32, screen: Vec2, focus: f32, near: f32) -> Self {
        let (screen, field) = (screen.max(Vec2::ONE), field.clamp(FIELDS_OF_VIEW.0, FIELDS_OF_VIEW.1));
        // Depth runs from 1 at the near plane to 0 at the horizon, which keeps it precise all the way.
        let world_to_clip = directx::perspective_infinite_reverse(field, screen.x / screen.y, near)
            * view::look_to_mat4(eye, forward, up);
        let [x, y, w] = [0, 1, 3].map(|row| world_to_clip.row(row));
        let sides = [w + x, w - x, w + y, w - y].map(|plane| plane / plane.xyz().length());
        Self {
            eye,
            forward,
            right: forward.cross(up),
            up,
            screen,
            focus_distance: focus,
            world_to_clip,
            focal_length: screen.y / 2.0 / (field / 2.0).tan(),
            near,
            sides: Mat4::from_cols(sides[0], sides[1], sides[2], sides[3]).transpose(),
        }
    }

    /// Where a point is on the screen, or `None` if it is behind the camera.
    #[inline]
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.world_to_clip * point.extend(1.0);
        (clip.w > 0.0).then(|| (vec2(clip.x, -clip.y) / clip.w + 1.0) * self.screen / 2.0)
    }

    pub fn ray(&self, on_screen: Vec2) -> Ray {
        let offset = (on_screen - self.screen / 2.0) / self.focal_length;
        Ray { origin: self.eye, direction: (self.forward + self.right * offset.x - self.up * offset.y).normalize() }
    }

    /// How far a point is in front of the eye, and never less than the nearest that is drawn.
    #[inline]
    pub fn depth_of(&self, point: Vec3) -> f32 {
        (point - self.eye).dot(self.forward).max(self.near)
    }

    /// How many points on the screen one unit of length covers at a place.
    #[inline]
    pub fn scale_at(&self, point: Vec3) -> f32 {
        self.focal_length / self.depth_of(point)
    }

    #[inline]
    pub fn sees_sphere(&self, centre: Vec3, radius: f32) -> bool {
        (self.sides * centre.extend(1.0)).cmpgt(Vec4::splat(-radius)).all()
    }

    pub fn sees(&self, bounds: &Bounds) -> bool {
        let reach = self.sides.abs() * bounds.half_size().extend(0.0);
        (self.sides * bounds.centre().extend(1.0)).cmpgt(-reach).all()
    }
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where the ray comes down to a level. One that looks over the horizon gives a point far away.
    pub fn at_height(&self, height: f32) -> Vec3 {
        self.at((height - self.origin.y) / self.direction.y.min(-0.01))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CAMERA: Camera = Camera { focus: vec3(10.0, 1.0, 20.0), distance: 30.0, yaw: 0.0, pitch: 0.9 };

    #[test]
    fn north_is_up_and_east_is_right() {
        let lens = CAMERA.lens(vec2(800.0, 600.0));
        assert!(lens.project(CAMERA.focus).unwrap().abs_diff_eq(vec2(400.0, 300.0), 0.01));
        let north_east = lens.project(CAMERA.focus + vec3(1.0, 0.0, -1.0)).unwrap();
        assert!(north_east.x > 400.0 && north_east.y < 300.0);
    }

    #[test]
    fn a_ray_comes_back_to_its_place_on_the_screen() {
        let lens = Camera { yaw: 2.0, ..CAMERA }.lens(vec2(1280.0, 720.0));
        for place in [vec2(1.0, 1.0), vec2(1279.0, 719.0), vec2(300.0, 500.0)] {
            let ground = lens.ray(place).at_height(0.0);
            assert!(lens.project(ground).unwrap().abs_diff_eq(place, 0.1));
            assert!(lens.sees_sphere(ground, 0.01));
        }
        assert!(!lens.sees_sphere(lens.ray(vec2(-200.0, 300.0)).at_height(0.0), 1.0));
    }

    #[test]
    fn a_free_lens_spans_its_field_of_view_in_any_direction() {
        for direction in [Vec3::X, Vec3::NEG_Y, Vec3::Y, vec3(1.0, 0.3, -2.0)] {
            let lens = Lens::new(vec3(3.0, 1.0, 4.0), direction, 1.2, vec2(800.0, 600.0));
            assert!(lens.project(lens.eye + direction).unwrap().abs_diff_eq(vec2(400.0, 300.0), 0.01));
            let [top, bottom] = [0.0, 600.0].map(|y| lens.ray(vec2(400.0, y)).direction);
            assert!((top.angle_between(bottom) - 1.2).abs() < 1e-3);
            assert!(!lens.sees_sphere(lens.eye - direction * 5.0, 1.0));
        }
    }

    #[test]
    fn a_lens_rolled_to_the_right_sees_the_horizon_rise_on_its_right() {
        let lens = Lens::new(Vec3::ZERO, Vec3::NEG_Z, 1.0, vec2(800.0, 600.0));
        let [level, rolled] = [lens, lens.rolled(0.5)].map(|lens| lens.project(vec3(1.0, 0.0, -5.0)).unwrap());
        let middle = lens.screen / 2.0;
        assert!((rolled - middle).abs_diff_eq(Vec2::from_angle(-0.5).rotate(level - middle), 0.01), "{rolled}");
    }

    #[test]
    fn a_screen_of_no_size_gives_finite_numbers() {
        assert!(CAMERA.lens(Vec2::ZERO).world_to_clip.is_finite());
    }
}
