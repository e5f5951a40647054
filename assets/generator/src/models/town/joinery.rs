//! Doors, windows and balconies, on a wall that faces along x.

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{Vec3, vec3};

use super::walls::{PROUD, arch, bays, ledge, panel};
use crate::models::paint::{BLACK, DARK_WOOD, GOLD, SANDSTONE, STONE, WOOD};
use crate::models::shapes::{Detail, Shapes};

/// Adds woodwork in one colour.
pub struct Joiner<'a> {
    pub builder: &'a mut MeshBuilder,
    pub detail: Detail,
    pub trim: Vec3,
}

impl Joiner<'_> {
    pub fn door(&mut self, z: f32, floor: f32) {
        let (half_width, top) = (0.25, floor + 1.02);
        if self.detail < Detail::Near {
            return panel(self.builder.colour(self.trim * 0.85), PROUD * 3.0, z, half_width, (floor, top));
        }
        ledge(self.builder.colour(SANDSTONE), 0.04, z, half_width + 0.06, (floor, top + 0.06));
        panel(self.builder.colour(self.trim * 0.5), 0.05, z, half_width, (floor, top));
        for side in [-0.5, 0.5] {
            for heights in [(floor + 0.1, floor + 0.44), (floor + 0.48, top - 0.04)] {
                panel(self.builder.colour(self.trim), 0.06, z + side * half_width, half_width * 0.42, heights);
            }
        }
        ledge(
            self.builder.colour(STONE),
            0.17,
            z,
            half_width + 0.08,
            (floor - 0.3 * f32::from(floor == 0.0), floor + 0.06),
        );
    }

    /// With open shutters.
    pub fn window(&mut self, z: f32, floor: f32) {
        let heights = (floor + 0.52, floor + 0.98);
        panel(self.builder.colour(self.trim), PROUD * 2.0, z, 0.23, heights);
        if self.detail > Detail::Far {
            panel(self.builder.colour(BLACK), PROUD * 3.0, z, 0.11, (heights.0 + 0.03, heights.1 - 0.03));
        }
        if self.detail == Detail::Near {
            ledge(self.builder.colour(DARK_WOOD), 0.08, z, 0.2, (heights.0 - 0.05, heights.0));
            bays(0.11, 0.073)
                .for_each(|bar| panel(self.builder.colour(self.trim * 1.25), PROUD * 4.0, z + bar, 0.012, heights));
        }
    }

    /// A window in a cage of turned bars, which stands out over the street on a whitewashed sill.
    pub fn caged_window(&mut self, z: f32, floor: f32) {
        if self.detail < Detail::Near {
            return self.window(z, floor);
        }
        let (sill, head) = (floor + 0.42, floor + 1.0);
        ledge(self.builder.colour(BLACK), 0.1, z, 0.17, (sill, head));
        for y in [sill - 0.04, sill + 0.24, head] {
            ledge(self.builder.colour(self.trim), 0.14, z, 0.21, (y, y + 0.05));
        }
        bays(0.22, 0.11)
            .for_each(|bar| panel(self.builder.colour(self.trim * 1.15), 0.125, z + bar, 0.024, (sill, head)));
    }

    pub fn gate(&mut self, z: f32, half_width: f32, top: f32) {
        arch(self.builder.colour(SANDSTONE * 1.1), PROUD * 3.0, z, half_width + 0.11, (0.0, top + 0.11));
        arch(self.builder.colour(self.trim), PROUD * 4.0, z, half_width, (0.0, top));
        if self.detail == Detail::Near {
            panel(self.builder.colour(BLACK), PROUD * 5.0, z, 0.012, (0.0, top));
            for (y, stud) in [0.2, 0.45, 0.7]
                .into_iter()
                .flat_map(|y| bays(half_width, half_width / 2.0).map(move |at| (y * top, at)))
            {
                panel(self.builder.colour(GOLD * 0.8), PROUD * 5.0, z + stud, 0.018, (y, y + 0.036));
            }
        }
    }

    pub fn railing(&mut self, from: Vec3, to: Vec3) {
        let rise = Vec3::Y * 0.36;
        self.builder.colour(self.trim).beam(from + rise, to + rise, 0.032);
        let (gap, along) = (self.detail.pick([1.0, 0.26, 0.26, 0.13]), (to - from).normalize());
        for at in bays(from.distance(to) / 2.0, gap).map(|bay| from.midpoint(to) + along * bay) {
            let half = along * gap * 0.2;
            self.builder
                .two_sided(|builder| _ = builder.face(&[at - half, at + half, at + half + rise, at - half + rise]));
        }
    }

    /// With posts up to `eaves`.
    pub fn balcony(&mut self, half_width: f32, depth: f32, floor: f32, eaves: f32) {
        ledge(self.builder.colour(WOOD), depth, 0.0, half_width, (floor - 0.08, floor));
        let (out, end) = (depth - 0.03, half_width - 0.03);
        let corners = [vec3(0.0, floor, end), vec3(out, floor, end), vec3(out, floor, -end), vec3(0.0, floor, -end)];
        corners.windows(2).for_each(|side| self.railing(side[0], side[1]));
        let gaps = (half_width * 2.2).round();
        for z in (0..=gaps as u8).map(|post| end * (f32::from(post) / gaps * 2.0 - 1.0)) {
            self.builder.colour(self.trim * 0.85).beam(vec3(out, floor, z), vec3(out, eaves, z), 0.036);
            if self.detail == Detail::Near {
                self.builder.colour(DARK_WOOD).beam(vec3(0.0, floor - 0.3, z), vec3(out, floor - 0.08, z), 0.03);
            }
        }
    }
}
