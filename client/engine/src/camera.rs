//! A camera that circles a point on the ground, and the sums that go between the world and the screen.

use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles, vec2, vec3};

/// A long lens keeps units the same size across the screen, and the land looking like a model.
const VERTICAL_FIELD_OF_VIEW: f32 = 0.6;
/// The clipping planes, as multiples of the distance to the focus, so depth is as precise at every zoom.
const NEAR: f32 = 0.1;
const FAR: f32 = 8.0;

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
    focal_length: f32,
    planes: [Vec4; 5],
}

impl Camera {
    /// The direction on the ground, as (x, z), that is up on the screen.
    pub fn ahead(&self) -> Vec2 {
        vec2(self.yaw.sin(), -self.yaw.cos())
    }

    pub fn lens(&self, screen: Vec2) -> Lens {
        let screen = screen.max(Vec2::ONE);
        let level = self.ahead() * self.pitch.cos();
        let forward = vec3(level.x, -self.pitch.sin(), level.y);
        let right = forward.cross(Vec3::Y).normalize();
        let eye = self.focus - forward * self.distance;
        let (near, far) = (self.distance * NEAR, self.distance * FAR);
        let world_to_clip = directx::perspective(VERTICAL_FIELD_OF_VIEW, screen.x / screen.y, near, far)
            * view::look_to_mat4(eye, forward, Vec3::Y);
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| world_to_clip.row(row));
        Lens {
            eye,
            forward,
            right,
            up: right.cross(forward),
            screen,
            focus_distance: self.distance,
            world_to_clip,
            focal_length: screen.y / 2.0 / (VERTICAL_FIELD_OF_VIEW / 2.0).tan(),
            planes: [w + x, w - x, w + y, w - y, w - z].map(|plane| plane / plane.xyz().length()),
        }
    }
}

impl Lens {
    /// Where a point is on the screen, or `None` if it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.world_to_clip * point.extend(1.0);
        (clip.w > 0.0).then(|| (vec2(clip.x, -clip.y) / clip.w + 1.0) * self.screen / 2.0)
    }

    pub fn ray(&self, on_screen: Vec2) -> Ray {
        let offset = (on_screen - self.screen / 2.0) / self.focal_length;
        Ray { origin: self.eye, direction: (self.forward + self.right * offset.x - self.up * offset.y).normalize() }
    }

    /// How many points on the screen one unit of length covers at a place.
    pub fn scale_at(&self, point: Vec3) -> f32 {
        self.focal_length / (point - self.eye).dot(self.forward).max(self.focus_distance * NEAR)
    }

    pub fn sees_sphere(&self, centre: Vec3, radius: f32) -> bool {
        self.planes.iter().all(|plane| plane.dot(centre.extend(1.0)) > -radius)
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
    fn a_screen_of_no_size_gives_finite_numbers() {
        assert!(CAMERA.lens(Vec2::ZERO).world_to_clip.is_finite());
    }
}
