//! The part of the world in which shadows are drawn: a box along the sun's rays, round the land in view.

use glam::{Mat3A, Mat4, Vec2, Vec3, Vec3A, Vec3Swizzles, ivec2, vec3};

use super::{Terrain, grid};
use crate::{Bounds, Lens};

/// Shadows end this many times as far off as the lens's focus.
const REACH: f32 = 2.6;
/// A ray is followed to the ground in this many steps.
const STEPS: u32 = 64;
/// Room for what stands on the ground at the edge of the view, as a share of the distance to the focus.
const MARGIN: f32 = 0.07;
/// The box grows in steps of this ratio. Between steps its texels keep their size, so shadows do not crawl.
const GROWTH: f32 = 1.125;

#[derive(Clone, Copy, Debug)]
pub struct SunBox {
    /// To the sun's own axes, of which z points at it.
    to_sun: Mat3A,
    centre: Vec3A,
    half_size: Vec3A,
}

impl SunBox {
    pub fn new(lens: &Lens, towards_sun: Vec3, terrain: Option<&Terrain>) -> Self {
        let towards_sun = towards_sun.normalize_or(Vec3::Y);
        let across = Vec3::Y.cross(towards_sun).normalize_or(Vec3::X);
        let to_sun = Mat3A::from_cols(across.into(), towards_sun.cross(across).into(), towards_sun.into()).transpose();
        let seen = grid(ivec2(0, 0), ivec2(4, 4)).flat_map(|step| {
            let ray = lens.ray(step.as_vec2() / 3.0 * lens.screen);
            let Some(terrain) = terrain else { return [0.3, 1.8].map(|share| ray.at(lens.focus_distance * share)) };
            let mut way = (1..=STEPS).map(|step| ray.at(lens.focus_distance * REACH * step as f32 / STEPS as f32));
            let end = way.find(|point| point.y < terrain.height(point.xz()));
            let end = end.unwrap_or(ray.at(lens.focus_distance * REACH));
            [end.with_y(terrain.height(end.xz())); 2]
        });
        let points = seen.map(|point| Bounds::around(to_sun * point, Vec3::splat(lens.focus_distance * MARGIN)));
        let bounds = points.reduce(|all, point| all.with(&point)).expect("the grid has rays");
        let stepped = |half: f32| GROWTH.powf(half.log(GROWTH).ceil());
        let half = bounds.half_size();
        // Whatever stands between the land and the sun casts, though it be out of view.
        let half_size = vec3(stepped(half.x), stepped(half.y), stepped(half.z + lens.focus_distance * REACH));
        Self { to_sun, centre: bounds.centre().into(), half_size: half_size.into() }
    }

    #[inline]
    pub fn holds_sphere(&self, centre: Vec3, radius: f32) -> bool {
        (self.to_sun * Vec3A::from(centre) - self.centre).abs().cmplt(self.half_size + radius).all()
    }

    pub fn holds(&self, bounds: &Bounds) -> bool {
        let reach = self.half_size + self.to_sun.abs() * Vec3A::from(bounds.half_size());
        (self.to_sun * Vec3A::from(bounds.centre()) - self.centre).abs().cmplt(reach).all()
    }

    /// The size of a texel in a shadow map of so many on a side.
    pub fn texel(&self, side: u32) -> Vec2 {
        self.half_size.xy() * 2.0 / side as f32
    }

    /// Depth is 1 nearest to the sun. The box moves by whole texels, so shadows stay still as the camera pans.
    pub fn world_to_clip(&self, side: u32) -> Mat4 {
        let texel = self.texel(side);
        let corner = ((self.centre.xy() / texel).round() * texel).extend(self.centre.z - self.half_size.z);
        Mat4::from_scale((Vec3::from(self.half_size) * vec3(1.0, 1.0, 2.0)).recip())
            * Mat4::from_translation(-corner)
            * Mat4::from_mat3a(self.to_sun)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::Camera;

    #[test]
    fn a_point_keeps_its_place_in_its_texel_as_the_camera_pans() {
        let within_texel = |focus| {
            let lens = Camera { focus, distance: 30.0, yaw: 0.3, pitch: 0.9 }.lens(vec2(1280.0, 720.0));
            let to_clip = SunBox::new(&lens, vec3(-0.5, 0.7, 0.4), None).world_to_clip(1024);
            (to_clip.transform_point3(vec3(1.0, 0.0, 2.0)).xy() * 512.0).fract_gl()
        };
        for step in 1..20 {
            assert!(within_texel(vec3(0.137, 0.0, 0.291) * step as f32).abs_diff_eq(within_texel(Vec3::ZERO), 0.01));
        }
    }
}
