//! What all structures share as they rise and fall: walls, scars, scaffolds and rubble.

use std::f32::consts::TAU;

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::GUTTED;
use crate::models::paint::{ADOBE, CHARRED, CLAY_TILE, DARK_WOOD, FRESH_WOOD, STONE, WHITEWASH, blotch, roll, swing};
use crate::models::shapes::{Detail, Shapes, share, spoke, turned};
use crate::models::town::roofs::Roof;
use crate::models::town::walls::{FOOTING, PROUD, each_wall, plaster, slab};

const THICKNESS: f32 = 0.16;

pub struct Site<'a> {
    pub builder: &'a mut MeshBuilder,
    pub detail: Detail,
    /// Half the side of its square.
    pub half: f32,
    pub damage: usize,
    /// From 0 to 1, when it is finished.
    pub built: f32,
}

impl Site<'_> {
    pub fn is_finished(&self) -> bool {
        self.built >= 1.0
    }

    /// Whether its walls stand to their full height.
    pub fn is_whole(&self) -> bool {
        self.is_finished() && self.damage < GUTTED
    }

    /// A colour as sooty as the damage has left it.
    pub fn sooty(&self, colour: Vec3) -> Vec3 {
        colour.lerp(CHARRED, [0.0, 0.06, 0.2, 0.42][self.damage])
    }

    /// Walls and roof. Until it is finished the walls are bare adobe.
    pub fn shell(&mut self, roof: Roof, colour: Vec3) {
        let colour = if self.is_finished() { self.sooty(colour) } else { ADOBE };
        if self.is_whole() {
            plaster(self.builder.colour(colour), self.detail, roof.half, FOOTING, roof.eaves);
            self.scars(roof.half, roof.eaves);
            return Roof { holes: [0.0, 0.2, 0.45][self.damage], ..roof }.lay(self.builder, self.detail);
        }
        self.open_walls(roof.half, roof.eaves * (self.built / 0.9).min(1.0), colour);
        if self.built > 0.9 && !self.is_finished() {
            Roof { holes: 0.7, soot: 0.0, gables: None, ..roof }.lay(self.builder, self.detail);
        }
        for fallen in (0..5).filter(|_| self.is_finished()).collect::<Vec<_>>() {
            let out = spoke(share(fallen, 5) + 0.07) * vec3(roof.half.x, 0.0, roof.half.y);
            self.builder.colour(CHARRED * 1.3).beam(
                out * -0.3,
                out.with_y(roof.eaves * (0.7 + 0.5 * roll(fallen, 1))),
                0.055,
            );
        }
    }

    /// Walls whose tops show: in steps as they are laid, and jagged as they fall.
    fn open_walls(&mut self, half: Vec2, height: f32, colour: Vec3) {
        let (ruin, columns) = (if self.damage == GUTTED { 0.75 } else { 0.14 }, self.detail.pick([2, 5, 5, 10]));
        slab(
            self.builder.colour(if self.damage == GUTTED { CHARRED * 1.5 } else { ADOBE * 0.8 }),
            half - 0.05,
            FOOTING,
            0.06,
        );
        each_wall(self.builder, half, |builder, wall, half_width| {
            let crest = |column: usize| {
                let z = half_width * (1.0 - 2.0 * share(column, columns));
                let lost = (blotch(vec3(wall as f32 * 1.7, 0.4, z * 1.3)) * 0.5 + 0.35 + 0.3 * roll(column, wall))
                    .clamp(0.0, 1.0);
                vec3(0.0, height * (1.0 - ruin * if column.is_multiple_of(columns) { 0.15 } else { lost }), z)
            };
            let inward = Vec3::X * -THICKNESS;
            for (left, right) in (0..columns).map(|column| (crest(column), crest(column + 1))) {
                builder.colour(colour).face(&[left.with_y(FOOTING), right.with_y(FOOTING), right, left]);
                builder.colour(ADOBE * 1.08).face(&[left, right, right + inward, left + inward]);
                builder
                    .colour(colour * 0.85)
                    .face(&[left, right, right.with_y(0.0), left.with_y(0.0)].map(|corner| corner + inward));
            }
        });
    }

    /// Patches where the plaster has fallen, and cracks.
    fn scars(&mut self, half: Vec2, eaves: f32) {
        let (count, size) =
            (if self.detail == Detail::Far { 0 } else { self.damage * 2 }, 0.13 + 0.06 * self.damage as f32);
        each_wall(self.builder, half, |builder, wall, half_width| {
            for scar in 0..count {
                let seed = wall * 9 + scar;
                let middle = vec3(
                    PROUD * (0.5 + 0.1 * scar as f32),
                    eaves * (0.55 + 0.2 * swing(seed, 1)),
                    (half_width - 0.35) * swing(seed, 2),
                );
                let rim = (0..7)
                    .map(|at| spoke(share(at, 7)) * size * (1.0 + 0.4 * swing(seed, at)))
                    .map(|out| middle - vec3(0.0, out.z, out.x));
                builder.colour([ADOBE * 0.8, CHARRED * 1.4][scar % 2]).face(&rim.collect::<Vec<_>>());
            }
        });
    }

    /// A flag in the colour of the owner's seat, which leans and tears as the damage grows.
    pub fn pennant(&mut self, foot: Vec3, height: f32) {
        if !self.is_finished() {
            return;
        }
        let (head, length) = (foot + vec3(0.0, height, 0.1 * self.damage as f32), 1.0 - 0.17 * self.damage as f32);
        self.builder.colour(DARK_WOOD).beam(foot, head, 0.032).tinted(Vec3::ONE).two_sided(|builder| {
            builder.grid((2, 6), false, |row, column| {
                let (along, wave) = (share(column, 5), (column as f32 * 1.9).sin());
                let down = 0.25 + (0.5 - row as f32) * 0.46 * (1.0 - along * 0.85);
                (
                    head + vec3(0.07 * wave - 0.25 * along + down * 0.3, -down, -along * length),
                    Vec3::splat(0.9 + 0.1 * wave),
                )
            });
        });
    }

    pub fn stakes(&mut self) {
        each_wall(self.builder, Vec2::splat(self.half - 0.08), |builder, _, half| {
            builder.colour(FRESH_WOOD).rod((vec3(0.0, -0.4, half), 0.06), (vec3(0.0, 0.55, half), 0.035), 4);
            builder
                .tinted(Vec3::ONE)
                .tube(&[(0.38, half), (0.28, 0.0), (0.38, -half)].map(|(y, z)| (vec3(0.0, y, z), 0.025)), 3);
            builder.sheet(&[vec3(0.0, 0.55, half), vec3(0.0, 0.38, half), vec3(-0.05, 0.46, half - 0.25)]);
        });
    }

    pub fn scaffold(&mut self, height: f32) {
        let top = height * (self.built * 0.75 + 0.2);
        each_wall(self.builder, Vec2::splat(self.half - 0.06), |builder, wall, half| {
            if height == 0.0 {
                return;
            }
            for z in [half, 0.0] {
                builder.colour(FRESH_WOOD).beam(vec3(0.0, FOOTING, z), vec3(0.0, top + 0.3, z), 0.04);
            }
            builder.beam(vec3(0.0, top, half), vec3(0.0, top, -half), 0.032).beam(
                vec3(0.0, 0.0, half),
                vec3(0.0, top, 0.0),
                0.025,
            );
            builder
                .colour(FRESH_WOOD * 1.08)
                .block(vec3(-0.2, top * 0.6, -half), vec3(0.04, top * 0.6 + 0.04, half * [1.0, 0.1][wall % 2]));
            builder.tinted(Vec3::ONE).sheet(&[
                vec3(0.0, top + 0.3, half),
                vec3(0.0, top + 0.08, half),
                vec3(-0.05, top + 0.2, half - 0.35),
            ]);
        });
    }

    /// Pieces that lie within a share of its square.
    pub fn debris(&mut self, pieces: usize, reach: f32) {
        let (pieces, size) = ((pieces as f32 * self.half / 1.5) as usize, 0.6 + self.half * 0.3);
        for piece in (0..pieces).step_by(self.detail.pick([6, 2, 2, 1])) {
            let outward = spoke(roll(piece, 11));
            let out = if self.built > 0.0 { 0.9 / outward.abs().max_element() } else { roll(piece, 14).sqrt() };
            let place =
                (outward * out * self.half * reach).with_y((1.0 - out * out).max(0.0).sqrt() * 0.21 * self.half);
            let (colour, half) = [
                (CLAY_TILE, vec3(0.13, 0.04, 0.08)),
                (CHARRED * 1.3, vec3(0.4, 0.045, 0.045)),
                (STONE, vec3(0.15, 0.11, 0.12)),
                (WHITEWASH * 0.85, vec3(0.17, 0.07, 0.12)),
                (DARK_WOOD, vec3(0.3, 0.04, 0.06)),
            ][if self.half > 1.0 { piece % 5 } else { [1, 4, 2][piece % 3] }];
            let tilt = Affine3A::from_quat(Quat::from_rotation_z(0.35 * swing(piece, 13)));
            self.builder.colour(colour).within(turned(roll(piece, 12) * TAU, place) * tilt, |builder| {
                _ = builder.block(-half * size, half * size)
            });
        }
    }

    pub fn rubble(&mut self) {
        let radii = vec3(0.95, 0.19, 0.95) * self.half;
        self.builder.colour(STONE.lerp(CHARRED, 0.6)).blob(
            Vec3::ZERO,
            radii,
            self.detail.pick([(1, 5), (3, 7), (3, 7), (5, 10)]),
            0.15,
            3,
        );
        self.debris(48, 0.9);
    }
}
