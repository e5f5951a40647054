//! Hats. They are large, because they are most of what is seen from above.

use std::f32::consts::TAU;

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{Affine3A, FloatExt, Quat, Vec3, vec3};

use super::body::{Cloth, SKULL, TEAM, Tailor};
use super::rig::HEAD;
use crate::models::paint::CRIMSON;
use crate::models::shapes::{Detail, Shapes, share, spoke};

#[derive(Clone, Copy)]
pub struct Brimmed {
    pub colour: Vec3,
    pub brim: f32,
    /// How far the brim turns up at the sides, or hangs all round if it is negative.
    pub curl: f32,
    pub crown: f32,
}

impl Tailor<'_> {
    /// Hats sit back on the head, so that a camera above still sees a face.
    fn hat(&mut self, cloth: Cloth, add: impl FnOnce(&mut MeshBuilder)) -> &mut Self {
        // From afar there is no head, so the hat comes down to the shoulders.
        let height = if self.detail == Detail::Far { -0.06 } else { 0.068 };
        let space = Affine3A::from_rotation_translation(Quat::from_rotation_z(0.22), SKULL + vec3(-0.02, height, 0.0));
        self.on(HEAD, cloth).within(space, add);
        self
    }

    pub fn brimmed_hat(&mut self, Brimmed { colour, brim, curl, crown }: Brimmed) -> &mut Self {
        let (sides, detail) = (self.detail.pick([5, 6, 9, 14]), self.detail);
        let edge = move |side: usize, out: f32| {
            let outward = spoke(share(side, sides));
            let lift =
                if curl > 0.0 { curl * outward.z * outward.z } else { curl * (1.0 + 0.25 * (side as f32 * 2.7).sin()) };
            outward * 0.11.lerp(brim, out) + Vec3::Y * lift * out * out
        };
        // Each ring is how far out on the brim it is, and its shade.
        let rings: &[(f32, f32)] = detail.pick([
            &[(1.0, 1.0)],
            &[(1.0, 1.0), (0.0, 0.8)],
            &[(1.0, 1.04), (0.0, 0.84)],
            &[(1.0, 0.86), (0.8, 1.06), (0.45, 0.98), (0.0, 0.82)],
        ]);
        let has_tip = usize::from(detail <= Detail::Low);
        let brim = |builder: &mut MeshBuilder| {
            builder.grid((rings.len() + has_tip, sides), true, |ring, side| match rings.get(ring) {
                Some(&(out, shade)) => (edge(side, out), Vec3::splat(shade)),
                None => (Vec3::Y * crown * 0.95, Vec3::splat(1.08)),
            });
        };
        if detail <= Detail::Low {
            return self.hat(Some(colour), brim);
        }
        let top = if curl < 0.0 { 0.06 } else { 0.092 };
        self.hat(Some(colour), |builder| {
            builder.two_sided(brim).lathe(
                Vec3::ZERO,
                sides as u32,
                &[(0.112, 0.04), (top, crown), (0.0, crown + 0.012)],
            );
        });
        self.hat(TEAM, |builder| _ = builder.lathe(Vec3::ZERO, sides as u32, &[(0.122, -0.004), (0.114, 0.045)]))
    }

    pub fn headscarf(&mut self) -> &mut Self {
        let (sides, detail) = (self.round() as u32, self.detail);
        let outline: &[_] = if detail <= Detail::Low {
            &[(0.16, -0.04), (0.0, 0.12)]
        } else {
            &[(0.122, -0.035), (0.11, 0.035), (0.06, 0.08), (0.0, 0.09)]
        };
        self.hat(TEAM, |builder| {
            builder.lathe(Vec3::ZERO, sides, outline);
            for z in [-1.0, 1.0].into_iter().filter(|_| detail > Detail::Low) {
                let knot = vec3(-0.115, 0.0, 0.0);
                builder.sheet(&[
                    knot,
                    knot + vec3(-0.1, 0.0, 0.07 * z),
                    knot + vec3(-0.2, -0.07, 0.08 * z),
                    knot + vec3(-0.1, -0.04, 0.01 * z),
                ]);
            }
        })
    }

    pub fn tricorne(&mut self, felt: Vec3, lace: Vec3) -> &mut Self {
        let (sides, detail) = (self.detail.pick([3, 3, 6, 18]), self.detail);
        // The brim lies out at three corners, and is cocked up between them.
        let brim = move |up: f32, side: usize| {
            let corner = (0.5 + 0.5 * (share(side, sides) * TAU * 3.0).cos()).powf(1.6);
            let outward = spoke(share(side, sides));
            let edge = outward * 0.135.lerp(if sides == 3 { 0.28 } else { 0.245 }, corner)
                + Vec3::Y * 0.115.lerp(0.045, corner);
            (outward * 0.112 - Vec3::Y * 0.02).lerp(edge, up)
        };
        let inside = move |side| (brim(1.0, side) * vec3(0.8, 1.0, 0.8), Vec3::ONE);
        self.hat(Some(felt), |builder| {
            builder.grid((2, sides), true, |row, side| match (row, detail) {
                (0, Detail::Far) => (brim(1.0, side), Vec3::ONE),
                (0, _) => inside(side),
                _ => (Vec3::Y * if sides == 3 { 0.14 } else { 0.04 }, Vec3::splat(1.3)),
            });
            if detail > Detail::Low {
                builder.grid((2, sides), true, |row, side| (brim(row as f32, side), Vec3::ONE));
                builder.lathe(Vec3::ZERO, sides as u32 / 2 + 2, &[(0.105, 0.03), (0.08, 0.12), (0.0, 0.14)]);
                builder.colour(CRIMSON).blob(brim(0.7, sides / 6) * 1.08, Vec3::splat(0.035), (1, 4), 0.0, 0);
            }
            if detail > Detail::Far {
                builder.colour(lace).grid((2, sides), true, |row, side| {
                    if row == 0 { (brim(1.0, side), Vec3::ONE) } else { inside(side) }
                });
            }
        })
    }

    pub fn plume(&mut self, cloth: Cloth, size: f32) -> &mut Self {
        let bends =
            [(0.0, 0.0, 0.012), (-0.03, 0.13, 0.042), (-0.14, 0.21, 0.055), (-0.26, 0.19, 0.038), (-0.33, 0.1, 0.0)];
        let path = bends.map(|(x, y, radius)| (vec3(0.02, 0.05, -0.1) + vec3(x, y, -y * 0.3) * size, radius * size));
        let (sides, step) = (self.thin(), self.detail.pick([2, 2, 1, 1]));
        self.hat(cloth, |builder| _ = builder.tube(&Vec::from_iter(path.into_iter().step_by(step)), sides))
    }
}
