//! Trees and bushes.

use std::f32::consts::TAU;

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{Vec3, vec3};
use independencia_engine::noise::ramp;

use crate::models::paint::{Foliage, LEAF, rgb, roll, swing};
use crate::models::shapes::{Detail, Leaf, Shapes, share, spoke, turned};

const BARK: Vec3 = rgb(0x7c5c3e);

/// Clumps of leaves round a middle.
#[derive(Clone, Copy)]
pub struct Crown {
    pub middle: Vec3,
    pub radii: Vec3,
    pub clumps: usize,
    pub foliage: Foliage,
    pub seed: usize,
}

/// Spread evenly over the upper part of a ball, the first at its top.
fn over_dome(index: usize, count: usize, lowest: f32, seed: usize) -> Vec3 {
    let up = 1.0 - (1.0 - lowest) * share(index, count.max(2) - 1).powf(0.8);
    spoke(index as f32 * 0.382 + roll(seed, 0)) * (1.0 - up * up).max(0.0).sqrt() + Vec3::Y * up
}

impl Crown {
    /// Each clump's middle and radius.
    fn clumps(self, detail: Detail) -> Vec<(Vec3, f32)> {
        let (count, width) = (detail.pick([1, 1, self.clumps.div_ceil(2), self.clumps]), self.radii.x);
        let clump = |index| {
            let place = self.middle + over_dome(index, count, -0.25, self.seed) * self.radii * 0.6;
            (place, width * detail.pick([0.0, 0.0, 0.6, 0.46]) * (1.0 + 0.16 * swing(index, self.seed)))
        };
        if count == 1 {
            vec![(self.middle + Vec3::Y * self.radii.y * 0.15, width * 1.05)]
        } else {
            (0..count).map(clump).collect()
        }
    }

    pub fn grow(self, builder: &mut MeshBuilder, detail: Detail) {
        let squat = vec3(1.0, if detail == Detail::Far { self.radii.y / self.radii.x } else { 0.8 }, 1.0);
        for (index, (middle, radius)) in self.clumps(detail).into_iter().enumerate() {
            let (seed, shape) = (self.seed * 17 + index, detail.pick([(2, 5), (2, 5), (2, 5), (3, 6)]));
            let add = |builder: &mut MeshBuilder| {
                builder.blob(middle, squat * radius, shape, 0.14, seed);
                for leaf in (0..9).filter(|_| detail == Detail::Near) {
                    sprig(builder, middle, over_dome(leaf, 9, -0.1, seed) * squat * radius, seed + leaf);
                }
            };
            // A clump is lit partly as itself and partly as the whole crown, which keeps it soft.
            builder.tinted(Vec3::ONE).edited(add, |vertex| {
                let (own, whole) = ((vertex.position - middle) / radius, (vertex.position - self.middle) / self.radii);
                let light = ramp(-0.7, 1.15, own.y * 0.6 + whole.y * 0.5) + 0.1 * swing(seed, 1);
                vertex.colour *= self.foliage[0].lerp(self.foliage[1], light);
                vertex.normal = (own + whole * 0.7 + Vec3::Y * 0.25).normalize_or(Vec3::Y);
            });
        }
    }

    /// Fruit, flowers or bolls.
    pub fn dot(self, builder: &mut MeshBuilder, detail: Detail, count: usize, radius: f32) {
        let clumps = self.clumps(detail);
        for (index, &(middle, size)) in clumps.iter().cycle().take(count).enumerate() {
            let place = middle + over_dome(index, count, 0.0, self.seed + 5) * vec3(1.0, 0.8, 1.0) * size * 0.92;
            builder.blob(place, Vec3::splat(radius), (1, 4), 0.1, index);
        }
    }
}

/// A pointed spray that breaks a clump's outline.
fn sprig(builder: &mut MeshBuilder, middle: Vec3, out: Vec3, seed: usize) {
    let away = (out.with_y(0.0) + spoke(roll(seed, 3)) * out.length() * 0.4).normalize() * out.length();
    let (root, across) = (middle + out * 0.95, away.cross(Vec3::Y) * 0.24);
    let (waist, tip) = (root + out * 0.12 + away * 0.12, root + out * 0.1 + away * 0.48);
    builder.tinted(Vec3::splat(1.06 + 0.12 * swing(seed, 4))).face(&[
        root - away * 0.2,
        waist + across,
        tip,
        waist - across,
    ]);
}

fn trunk_and_crown(builder: &mut MeshBuilder, detail: Detail, crown: Crown, bark: Vec3, girth: f32) {
    let fork = (crown.middle * 0.5).with_y((crown.middle.y - crown.radii.y * 0.75).max(0.3));
    let path = [
        (Vec3::Y * -0.3, girth * 1.9),
        (Vec3::Y * 0.14, girth * 1.1),
        (fork, girth * 0.85),
        (crown.middle, girth * 0.4),
    ];
    match detail {
        Detail::Near => builder.colour(bark).tube(&path, 6),
        _ => builder
            .colour(bark)
            .tube(&[(path[0].0, girth * 1.4), (crown.middle, girth * 0.6)], detail.pick([3, 3, 4, 4])),
    };
    for (clump, _) in crown.clumps(detail).into_iter().rev().take(4).filter(|_| detail == Detail::Near) {
        builder.tube(
            &[
                (fork - Vec3::Y * 0.15, girth * 0.6),
                (fork.lerp(clump, 0.6) - Vec3::Y * 0.08, girth * 0.42),
                (clump, girth * 0.25),
            ],
            4,
        );
    }
    crown.grow(builder, detail);
}

pub fn tree(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    let (middle, radii, foliage) = [
        (vec3(0.08, 1.7, 0.0), vec3(1.0, 0.8, 1.0), LEAF),
        (vec3(-0.1, 1.85, 0.1), vec3(1.2, 0.5, 1.2), [rgb(0x386a34), rgb(0xa8c24e)]),
        (vec3(0.0, 1.8, -0.06), vec3(0.8, 1.15, 0.8), [rgb(0x24563a), rgb(0x6ea64c)]),
        (vec3(0.14, 1.4, 0.08), vec3(0.88, 0.68, 0.88), [rgb(0x2c5e40), rgb(0x82b458)]),
    ][variant % 4];
    trunk_and_crown(builder, detail, Crown { middle, radii, clumps: 8, foliage, seed: variant }, BARK, 0.11);
}

pub fn guayacan(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    let foliage = [[rgb(0xb88420), rgb(0xffdc48)], [rgb(0xa8507c), rgb(0xfcb0cc)]][variant];
    let crown =
        Crown { middle: vec3(0.06, 1.75, 0.0), radii: vec3(0.98, 0.62, 0.98), clumps: 8, foliage, seed: variant + 9 };
    trunk_and_crown(builder, detail, crown, BARK * 0.8, 0.09);
}

pub fn guava(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    let foliage = [rgb(0x447438), rgb(0xa4c45c)];
    let crown =
        Crown { middle: vec3(0.1, 1.1, 0.05), radii: vec3(0.7, 0.52, 0.7), clumps: 6, foliage, seed: variant + 12 };
    trunk_and_crown(builder, detail, crown, rgb(0xb08c64), 0.065);
    crown.dot(builder.colour(rgb(0xf4d858)), detail, detail.pick([0, 0, 0, 16]), 0.06);
}

pub fn bush(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    let foliage = [LEAF, [rgb(0x4a6a38), rgb(0xa8b860)], [rgb(0x2a5c3c), rgb(0x74a850)]][variant];
    let crown = Crown { middle: Vec3::Y * 0.14, radii: vec3(0.42, 0.26, 0.42), clumps: 4, foliage, seed: variant + 20 };
    crown.grow(builder, if detail == Detail::Near { detail } else { Detail::Far });
    crown.dot(builder.colour(rgb(0xf0566a)), detail, if variant == 2 && detail == Detail::Near { 7 } else { 0 }, 0.04);
}

pub fn palm(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    let head = vec3(0.3, 2.5 + 0.5 * variant as f32, 0.0);
    let path = [(Vec3::Y * -0.3, 0.12), (vec3(0.06, head.y * 0.45, 0.0), 0.07), (head, 0.055)];
    builder.colour(rgb(0xb8a484)).tube(&path, detail.pick([3, 3, 4, 6]));
    for frond in 0..detail.pick([6, 6, 9, 15]) {
        let (old, segments) = (share(frond % 3, 2), detail.pick([2, 2, 3, 5]));
        let leaf = Leaf {
            length: 1.15,
            half_width: 0.14,
            rise: 1.15 - old * 0.9,
            droop: 1.6,
            segments,
            has_rib: detail == Detail::Near,
        };
        builder.tinted(rgb(0x86b848).lerp(rgb(0x4c8c3c), old));
        builder.within(turned(frond as f32 * TAU * 0.382, head), |builder| _ = builder.leaf(leaf));
    }
}
