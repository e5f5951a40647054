//! The shape of the land: one height at each corner of a grid of unit squares.

use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles, ivec2, vec2, vec3};

use crate::{Image, Ray};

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
        let size = size.max(UVec2::ONE);
        let last = size.as_ivec2();
        let corners: Vec<f32> =
            (0..=last.y).flat_map(|y| (0..=last.x).map(move |x| ivec2(x, y))).map(height_of_corner).collect();
        let lowest = corners.iter().copied().fold(f32::MAX, f32::min);
        let highest = corners.iter().copied().fold(f32::MIN, f32::max);
        Self { size, corners, lowest, highest }
    }

    /// A corner for each texel, from 0 where it is black to 1 where it is white.
    pub fn of_picture(picture: &Image) -> Self {
        Self::new(picture.size - 1, |corner| picture.get(corner.as_uvec2()).truncate().element_sum() / 3.0)
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn lowest(&self) -> f32 {
        self.lowest
    }

    pub fn highest(&self) -> f32 {
        self.highest
    }

    pub(crate) fn corners(&self) -> &[f32] {
        &self.corners
    }

    /// One beyond the edge is ignored. [`Self::lowest`] and [`Self::highest`] only ever move apart.
    pub fn set_corner(&mut self, corner: IVec2, height: f32) {
        if corner.cmpge(IVec2::ZERO).all() && corner.cmple(self.size.as_ivec2()).all() {
            self.corners[(corner.y as u32 * (self.size.x + 1) + corner.x as u32) as usize] = height;
            (self.lowest, self.highest) = (self.lowest.min(height), self.highest.max(height));
        }
    }

    /// Corners beyond the edge repeat the nearest one.
    #[inline]
    pub fn corner(&self, corner: IVec2) -> f32 {
        let inside = corner.clamp(IVec2::ZERO, self.size.as_ivec2()).as_uvec2();
        self.corners[(inside.y * (self.size.x + 1) + inside.x) as usize]
    }

    /// The height of the surface as drawn, each square being split from its first corner to its last.
    #[inline]
    pub fn height(&self, at: Vec2) -> f32 {
        let (within, [first, east, south, last]) = self.square(at);
        let middle = if within.x > within.y { east } else { south };
        first + (middle - first) * within.max_element() + (last - middle) * within.min_element()
    }

    /// Where a place is in its square, and the heights of the square's corners, row by row.
    #[inline]
    fn square(&self, at: Vec2) -> (Vec2, [f32; 4]) {
        let at = at.clamp(Vec2::ZERO, self.size.as_vec2());
        let square = at.as_uvec2().min(self.size - 1);
        let row = self.size.x as usize + 1;
        let corners = &self.corners[square.y as usize * row + square.x as usize..][..row + 2];
        (at - square.as_vec2(), [corners[0], corners[1], corners[row], corners[row + 1]])
    }

    #[inline]
    pub fn point(&self, at: Vec2) -> Vec3 {
        vec3(at.x, self.height(at), at.y)
    }

    /// The rise for each unit east and south.
    #[inline]
    pub fn slope(&self, at: Vec2) -> Vec2 {
        let (within, [first, east, south, last]) = self.square(at);
        vec2(east - first, south - first) + vec2(within.y, within.x) * (last - south - east + first)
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
