//! What is planted in the fields. Four plants stand on a tile.

use std::f32::consts::TAU;

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{Vec3, vec3};

use super::trees::Crown;
use crate::models::paint::{LINEN, rgb, roll, swing};
use crate::models::shapes::{Detail, Leaf, Shapes, share, spoke, turned};

/// Leaves that wind up a stalk from `foot` to `head`. `leaf` is told how far up each is, from 0 to 1.
pub fn whorl(
    builder: &mut MeshBuilder,
    (foot, head): (Vec3, Vec3),
    count: usize,
    seed: usize,
    leaf: impl Fn(f32) -> Leaf,
) {
    for index in 0..count {
        let up = share(index, count.max(2) - 1);
        let leaf = Leaf { rise: leaf(up).rise + 0.12 * swing(seed, index), ..leaf(up) };
        builder.within(turned((index as f32 * 0.382 + roll(seed, 9)) * TAU, foot.lerp(head, up)), |builder| {
            _ = builder.leaf(leaf)
        });
    }
}

/// A leaf with as many segments as the detail calls for.
pub fn blade(detail: Detail, length: f32, half_width: f32, rise: f32, droop: f32) -> Leaf {
    let (segments, bolder) = if detail == Detail::Near { (3, 1.0) } else { (2, 1.35) };
    Leaf { length, half_width: half_width * bolder, rise, droop, segments, has_rib: false }
}

/// Where each of a plant's stalks stands.
fn feet(count: usize, seed: usize) -> impl Iterator<Item = (usize, Vec3)> {
    (0..count)
        .map(move |index| (seed * 7 + index, spoke(share(index, count) + roll(seed, 1)) * 0.1 * (count - 1) as f32))
}

pub fn plantain(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    let head = vec3(0.06, 0.95 + 0.2 * variant as f32, 0.0);
    builder.colour(rgb(0xa4a858)).tube(&[(Vec3::Y * -0.2, 0.11), (head, 0.05)], detail.pick([3, 3, 4, 6]));
    whorl(builder.tinted(rgb(0x80bc48)), (head * 0.85, head), detail.pick([5, 5, 7, 9]), variant, |up| Leaf {
        segments: detail.pick([2, 2, 3, 5]),
        has_rib: detail == Detail::Near,
        ..blade(Detail::Near, 1.1, 0.17, 0.6 + 0.8 * up, 1.9 - 0.7 * up)
    });
    if detail == Detail::Near {
        builder.colour(rgb(0xc8cc48)).blob(head + vec3(0.2, -0.2, 0.0), vec3(0.11, 0.18, 0.11), (3, 5), 0.25, 1);
        builder.colour(rgb(0x7c2c50)).blob(head + vec3(0.22, -0.46, 0.0), vec3(0.05, 0.09, 0.05), (1, 4), 0.0, 0);
    }
}

pub fn maize(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    for (seed, foot) in feet(1, variant) {
        let head = foot + vec3(0.04 * swing(seed, 1), 0.85 + 0.12 * swing(seed, 2), 0.04 * swing(seed, 3));
        builder.tinted(rgb(0xb4c058)).rod((foot - Vec3::Y * 0.1, 0.03), (head, 0.0), 3);
        whorl(
            builder.tinted(rgb(0x94bc48)),
            (foot.lerp(head, 0.25), foot.lerp(head, 0.72)),
            detail.pick([3, 3, 3, 6]),
            seed,
            |_| blade(detail, 0.55, 0.06, 1.0, 1.9),
        );
        builder.colour(rgb(0xf0d470)).rod((head - Vec3::Y * 0.1, 0.035), (head + Vec3::Y * 0.16, 0.0), 3);
        if detail == Detail::Near {
            builder.blob(foot.lerp(head, 0.5) + Vec3::X * 0.05, vec3(0.038, 0.1, 0.038), (1, 4), 0.0, 0);
        }
    }
}

pub fn cane(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    for (seed, foot) in feet(2, variant + 3) {
        let head = (foot * 1.25).with_y(0.8 + 0.16 * swing(seed, 2));
        builder.colour(rgb(0xc8b860).lerp(rgb(0x94605c), roll(seed, 4))).rod(
            (foot * 0.7 - Vec3::Y * 0.1, 0.03),
            (head, 0.02),
            3,
        );
        whorl(builder.tinted(rgb(0xa4d060)), (head - Vec3::Y * 0.2, head), detail.pick([3, 3, 3, 5]), seed, |up| {
            blade(detail, 0.66, 0.05, 1.0 + 0.4 * up, 1.7)
        });
    }
}

pub fn tobacco(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    whorl(builder.tinted(rgb(0x6cb04c)), (Vec3::Y * 0.04, Vec3::Y * 0.36), detail.pick([4, 4, 4, 8]), variant, |up| {
        blade(detail, 0.5 - 0.2 * up, 0.13 - 0.05 * up, 0.65 + 0.4 * up, 1.2)
    });
    if detail == Detail::Near {
        builder.rod((Vec3::ZERO, 0.025), (Vec3::Y * 0.58, 0.012), 3);
        builder.colour([rgb(0xf4b4c4), rgb(0xb8d870)][variant]).blob(
            Vec3::Y * 0.6,
            vec3(0.06, 0.05, 0.06),
            (1, 5),
            0.2,
            2,
        );
    }
}

pub fn cotton(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    let foliage = [rgb(0x4c5830), rgb(0x7c9848)];
    let crown = Crown { middle: Vec3::Y * 0.2, radii: vec3(0.27, 0.25, 0.27), clumps: 1, foliage, seed: variant + 30 };
    crown.grow(builder, Detail::Far);
    crown.dot(
        builder.colour(LINEN * 1.1),
        Detail::Far,
        detail.pick([2, 2, 2, 8]),
        detail.pick([0.14, 0.14, 0.14, 0.085]),
    );
}
