//! A spatial hierarchy over the ground, for culling and picking.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, uvec2};

use crate::Ray;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

/// Things are filed under the square that holds their middle, and each square's box grows to hold them whole.
pub struct Quadtree<T> {
    origin: Vec2,
    leaves_per_unit: f32,
    /// The leaves on a side are two to this power.
    depth: u32,
    /// From the leaves up to the root, each row by row.
    levels: Vec<Vec<Bounds>>,
    leaves: Vec<Vec<T>>,
}

impl Bounds {
    const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    #[inline]
    pub fn around(centre: Vec3, reach: Vec3) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    #[inline]
    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    #[inline]
    pub fn half_size(&self) -> Vec3 {
        (self.max - self.min) / 2.0
    }

    #[inline]
    pub fn with(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn widened(&self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn nearest_to(&self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    /// How far along the ray it enters.
    pub fn hit(&self, ray: Ray) -> Option<f32> {
        let [a, b] = [self.min, self.max].map(|corner| (corner - ray.origin) / ray.direction);
        let enters = a.min(b).max_element().max(0.0);
        (enters <= a.max(b).min_element()).then_some(enters)
    }
}

impl<T> Quadtree<T> {
    /// Covers the ground from `origin` for `size`, as (x, z). Things outside are filed under the nearest square.
    pub fn new(origin: Vec2, size: Vec2, leaf_side: f32) -> Self {
        let depth = ((size.max_element() / leaf_side).ceil() as u32).next_power_of_two().ilog2();
        let levels = (0..=depth).rev().map(|depth| vec![Bounds::EMPTY; 1 << (2 * depth)]).collect();
        let leaves = (0..1 << (2 * depth)).map(|_| Vec::new()).collect();
        Self { origin, leaves_per_unit: leaf_side.recip(), depth, levels, leaves }
    }

    /// Replaces all that it holds.
    pub fn fill(&mut self, things: impl IntoIterator<Item = (Bounds, T)>) {
        self.leaves.iter_mut().for_each(Vec::clear);
        self.levels[0].fill(Bounds::EMPTY);
        for (bounds, thing) in things {
            let index = self.index(0, self.leaf_at(bounds.centre().xz()));
            self.levels[0][index] = self.levels[0][index].with(&bounds);
            self.leaves[index].push(thing);
        }
        for level in 1..=self.depth {
            let side = 1 << (self.depth - level);
            for square in (0..side * side).map(|index| uvec2(index % side, index / side)) {
                let children = [0, 1, 2, 3].map(|child| self.bounds(level - 1, square * 2 + corner(child)));
                let index = self.index(level, square);
                self.levels[level as usize][index] = children.iter().fold(Bounds::EMPTY, |all, child| all.with(child));
            }
        }
    }

    /// Makes room for a thing that has grown. `filed_at` is where its middle was.
    pub fn grow(&mut self, filed_at: Vec2, bounds: &Bounds) {
        let leaf = self.leaf_at(filed_at);
        for level in 0..=self.depth {
            let index = self.index(level, leaf >> level);
            self.levels[level as usize][index] = self.levels[level as usize][index].with(bounds);
        }
    }

    #[inline]
    fn leaf_at(&self, place: Vec2) -> UVec2 {
        ((place - self.origin) * self.leaves_per_unit).as_uvec2().min(UVec2::splat((1 << self.depth) - 1))
    }

    /// The things of each leaf whose box, and every box above it, is wanted: nearer squares to `from` first.
    pub fn search<F: Fn(&Bounds) -> bool>(&self, from: Vec3, is_wanted: F) -> impl Iterator<Item = &T> + use<'_, T, F> {
        let from = (from.xz() - self.origin) * self.leaves_per_unit;
        let mut waiting = vec![(self.depth, UVec2::ZERO)];
        let next_leaf = move || loop {
            let (level, square) = waiting.pop()?;
            let bounds = self.bounds(level, square);
            if bounds.min.x > bounds.max.x || !is_wanted(&bounds) {
                continue;
            }
            if level == 0 {
                return Some(&self.leaves[self.index(0, square)]);
            }
            let nearest = from.cmpgt((square.as_vec2() + 0.5) * (1 << level) as f32).bitmask();
            waiting.extend([3, 2, 1, 0].map(|child| (level - 1, square * 2 + corner(child ^ nearest))));
        };
        std::iter::from_fn(next_leaf).flatten()
    }

    #[inline]
    fn index(&self, level: u32, square: UVec2) -> usize {
        (square.y << (self.depth - level) | square.x) as usize
    }

    fn bounds(&self, level: u32, square: UVec2) -> Bounds {
        self.levels[level as usize][self.index(level, square)]
    }
}

fn corner(bits: u32) -> UVec2 {
    uvec2(bits & 1, bits >> 1)
}

#[cfg(test)]
mod tests {
    use glam::{ivec2, vec2, vec3};

    use super::*;
    use crate::Lens;
    use crate::noise::{chance, chance_point};

    #[test]
    fn culling_and_picking_equal_brute_force() {
        let boxes: Vec<Bounds> = (0..3000)
            .map(|index| {
                let (seed, place) = (ivec2(index, 0), chance_point(ivec2(index, 0), 1) * 140.0 - 20.0);
                Bounds::around(vec3(place.x, chance(seed, 2) * 9.0, place.y), Vec3::splat(0.2 + chance(seed, 3) * 3.0))
            })
            .collect();
        let mut tree = Quadtree::new(Vec2::ZERO, vec2(100.0, 70.0), 8.0);
        tree.fill(boxes.iter().copied().zip(0..));
        for seed in (0..40).map(|index| ivec2(index, 1)) {
            let (place, way) = (chance_point(seed, 4) * 100.0, chance_point(seed, 5) - 0.5);
            let lens = Lens::new(vec3(place.x, 20.0, place.y), vec3(way.x, -0.4, way.y), 0.7, vec2(640.0, 360.0));
            let tests: [&dyn Fn(&Bounds) -> bool; 2] =
                [&|bounds| lens.sees(bounds), &|bounds| bounds.hit(lens.ray(lens.screen / 2.0)).is_some()];
            for is_wanted in tests {
                let mut offered: Vec<usize> = tree.search(lens.eye, is_wanted).copied().collect();
                assert!(offered.len() < boxes.len() * 3 / 4);
                offered.retain(|&index| is_wanted(&boxes[index]));
                offered.sort_unstable();
                assert_eq!(offered, (0..boxes.len()).filter(|&index| is_wanted(&boxes[index])).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn nearer_squares_come_first() {
        let mut tree = Quadtree::new(Vec2::ZERO, Vec2::splat(64.0), 8.0);
        tree.fill((0..8).map(|step| (Bounds::around(vec3(step as f32 * 8.0 + 4.0, 0.0, 4.0), Vec3::ONE), step)));
        let order: Vec<i32> = tree.search(vec3(70.0, 0.0, 0.0), |_| true).copied().collect();
        assert_eq!(order, [7, 6, 5, 4, 3, 2, 1, 0]);
    }
}
