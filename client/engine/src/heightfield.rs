//! The shape of the land: one height at each corner of a grid of unit squares.

use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles, ivec2, vec2, vec3};

use crate::Ray;

/// Short enough that a ray cannot pass through a ridge one square wide.
const RAY_STEP: f32 = 0.4;

#[derive(Clone, Debug)]
pub struct Heightfield {
    size: UVec2,
    corners: Vec<f32>,
    lowest: f32,
    highest: f32,
}

impl Heightfield {
    /// `size` counts squares, so there is one more corner each way.
    pub fn new(size: UVec2, height_of_corner: impl Fn(IVec2) -> f32) -> Self {
        let last = size.as_ivec2();
        let corners: Vec<f32> =
            (0..=last.y).flat_map(|y| (0..=last.x).map(move |x| ivec2(x, y))).map(height_of_corner).collect();
        let lowest = corners.iter().copied().fold(f32::MAX, f32::min);
        let highest = corners.iter().copied().fold(f32::MIN, f32::max);
        Self { size, corners, lowest, highest }
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn lowest(&self) -> f32 {
        self.lowest
    }

    /// Corners beyond the edge repeat the nearest one.
    pub fn corner(&self, corner: IVec2) -> f32 {
        let inside = corner.clamp(IVec2::ZERO, self.size.as_ivec2()).as_uvec2();
        self.corners[(inside.y * (self.size.x + 1) + inside.x) as usize]
    }

    /// The height of the surface as drawn, each square being split from its first corner to its last.
    pub fn height(&self, at: Vec2) -> f32 {
        let at = at.clamp(Vec2::ZERO, self.size.as_vec2());
        let square = at.as_ivec2();
        let within = at - square.as_vec2();
        let (first, last) = (self.corner(square), self.corner(square + 1));
        let middle = self.corner(square + if within.x > within.y { IVec2::X } else { IVec2::Y });
        first + (middle - first) * within.max_element() + (last - middle) * within.min_element()
    }

    pub fn point(&self, at: Vec2) -> Vec3 {
        vec3(at.x, self.height(at), at.y)
    }

    /// The rise for each unit east and south.
    pub fn slope(&self, at: Vec2) -> Vec2 {
        let rise = |step: Vec2| self.height(at + step) - self.height(at - step);
        vec2(rise(vec2(0.5, 0.0)), rise(vec2(0.0, 0.5)))
    }

    pub fn normal(&self, at: Vec2) -> Vec3 {
        let slope = self.slope(at);
        vec3(-slope.x, 1.0, -slope.y).normalize()
    }

    /// Where a ray first meets the land, which is taken to run on beyond its edges.
    pub fn hit(&self, ray: Ray) -> Vec3 {
        let (top, bottom) = (ray.at_height(self.highest.min(ray.origin.y)), ray.at_height(self.lowest));
        let steps = (top.distance(bottom) / RAY_STEP).ceil().max(1.0) as u32;
        let clearance = |point: Vec3| point.y - self.height(point.xz());
        let mut above = top;
        for step in 1..=steps {
            let point = top.lerp(bottom, step as f32 / steps as f32);
            if clearance(point) <= 0.0 {
                let fall = (clearance(above) - clearance(point)).max(f32::EPSILON);
                return above.lerp(point, (clearance(above) / fall).clamp(0.0, 1.0));
            }
            above = point;
        }
        bottom
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_stops_at_the_near_face_of_a_ridge() {
        let land = Heightfield::new(UVec2::splat(20), |corner| if corner.x == 10 { 4.0 } else { 0.0 });
        assert_eq!(land.height(vec2(9.5, 3.2)), 2.0);
        let origin = vec3(0.0, 11.5, 5.0);
        let hit = land.hit(Ray { origin, direction: vec3(1.0, -1.0, 0.0).normalize() });
        assert!(hit.abs_diff_eq(vec3(9.5, 2.0, 5.0), 0.01), "{hit}");
    }

    #[test]
    fn flat_land_is_hit_even_beyond_its_edge() {
        let land = Heightfield::new(UVec2::splat(4), |_| 1.0);
        let hit = land.hit(Ray { origin: vec3(-9.0, 5.0, 2.0), direction: Vec3::NEG_Y });
        assert_eq!(hit, vec3(-9.0, 1.0, 2.0));
    }
}
