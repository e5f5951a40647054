//! What the dry land and the meadows grow by themselves, and their rocks.

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{Vec3, vec3};
use independencia_engine::noise::ramp;

use super::crops::{blade, whorl};
use crate::models::paint::{LINEN, rgb, roll, swing};
use crate::models::shapes::{Detail, Leaf, Shapes, share, spoke, turned};

const CACTUS: Vec3 = rgb(0x68a068);

pub fn fique(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    whorl(builder.tinted(rgb(0x8cbc98)), (Vec3::ZERO, Vec3::Y * 0.08), detail.pick([8, 8, 8, 18]), variant, |up| {
        Leaf { segments: 2, has_rib: detail == Detail::Near, ..blade(detail, 0.58, 0.052, 0.4 + 1.0 * up, 0.25) }
    });
    if variant == 1 {
        builder.colour(rgb(0xa8a060)).rod((Vec3::ZERO, 0.028), (Vec3::Y * 1.4, 0.012), 3);
        for tuft in 0..detail.pick([2, 2, 2, 5]) {
            let place = spoke(tuft as f32 * 0.382) * 0.02 * tuft as f32 + Vec3::Y * (1.4 - 0.1 * tuft as f32);
            builder.colour(rgb(0xe8dc78)).blob(place, vec3(0.08, 0.045, 0.08), (1, 4), 0.1, tuft);
        }
    }
}

pub fn cactus(builder: &mut MeshBuilder, detail: Detail, variant: usize) {
    if variant == 2 {
        return prickly_pear(builder, detail);
    }
    let (sides, height) = (detail.pick([4, 4, 4, 7]), 1.25 - 0.25 * variant as f32);
    let mut column = |path: &[(Vec3, f32)]| {
        builder
            .tinted(CACTUS)
            .edited(|builder| _ = builder.tube(path, sides), |vertex| vertex.colour *= 0.8 + 0.3 * vertex.position.y);
    };
    column(&[(Vec3::Y * -0.2, 0.085), (Vec3::Y * (height - 0.08), 0.095), (Vec3::Y * height, 0.0)]);
    for arm in 0..2 + variant * 2 {
        let (out, low) = (
            spoke(share(arm, 2 + variant * 2) + 0.1) * 0.25,
            height * (0.34 - 0.2 * variant as f32 + 0.1 * roll(arm, 1)),
        );
        let top = height * (0.74 + 0.14 * swing(arm, variant));
        column(&[
            (Vec3::Y * low, 0.055),
            (out.with_y(low + 0.1), 0.068),
            ((out * 1.1).with_y(top - 0.06), 0.07),
            ((out * 1.1).with_y(top), 0.0),
        ]);
    }
}

fn prickly_pear(builder: &mut MeshBuilder, detail: Detail) {
    let pads = [(0.0, 0.12), (0.17, 0.34), (-0.15, 0.33), (0.3, 0.12), (0.1, 0.58), (-0.3, 0.52)];
    for (index, (x, y)) in pads.into_iter().enumerate().take(detail.pick([4, 4, 4, 6])) {
        builder.within(turned(swing(index, 2), vec3(x, y, 0.0)), |builder| {
            builder.tinted(CACTUS * (0.95 + y * 0.4)).blob(
                Vec3::ZERO,
                vec3(0.13, 0.17, 0.045),
                detail.pick([(2, 4), (2, 4), (2, 4), (3, 6)]),
                0.0,
                0,
            );
            if index > 3 {
                builder.colour(rgb(0xe0485c)).blob(Vec3::Y * 0.19, Vec3::splat(0.04), (1, 4), 0.0, 0);
            }
        });
    }
}

/// Blades of grass, lit as the ground is so that they blend with it.
fn grass(builder: &mut MeshBuilder, colour: Vec3, count: usize, seed: usize) {
    for index in 0..count {
        let (out, height) = (spoke(index as f32 * 0.382), 0.22 + 0.09 * swing(seed, index));
        let (foot, across) = (out * 0.07, out.cross(Vec3::Y) * 0.036);
        builder.tinted(colour).edited(
            |builder| {
                _ = builder
                    .two_sided(|builder| _ = builder.face(&[foot - across, foot + across, (out * 0.2).with_y(height)]))
            },
            |vertex| (vertex.normal, vertex.colour) = (Vec3::Y, vertex.colour * (0.85 + vertex.position.y * 1.5)),
        );
    }
}

pub fn tuft(builder: &mut MeshBuilder, _: Detail, variant: usize) {
    grass(builder, [rgb(0x7ca644), rgb(0x94ac4c), rgb(0xb4ac5c)][variant], 7, variant);
}

pub fn flowers(builder: &mut MeshBuilder, _: Detail, variant: usize) {
    grass(builder, rgb(0x6c9c40), 4, variant);
    for index in 0..5 {
        let head =
            (spoke(index as f32 * 0.382) * (0.08 + 0.045 * index as f32)).with_y(0.15 + 0.05 * swing(index, variant));
        builder.colour([rgb(0xfad848), LINEN, rgb(0xc878dc)][variant]).lathe(head, 4, &[(0.052, 0.0), (0.0, 0.02)]);
    }
}

/// One large stone and smaller ones against it, with flat faces.
pub fn rocks(builder: &mut MeshBuilder, detail: Detail, seed: usize, radius: f32) {
    for (index, size) in
        [1.0, 0.55, 0.36].into_iter().enumerate().take(detail.pick([1, 1, 1 + usize::from(radius > 0.3), 3]))
    {
        let seed = seed * 3 + index;
        let middle = spoke(roll(seed, 1)) * radius * (1.0 - size) * 1.5 + Vec3::Y * radius * size * 0.25;
        let radii = vec3(1.0, 0.9 + 0.25 * swing(seed, 2), 0.85) * radius * size;
        let shape = if index == 0 && detail == Detail::Near { (3, 7) } else { (2, 5) };
        for corners in MeshBuilder::default().blob(middle, radii, shape, 0.17, seed).finish().triangles() {
            let corners = corners.map(|vertex| vertex.position.with_y(vertex.position.y.min(middle.y + radii.y * 0.8)));
            let top = corners.iter().map(|corner| corner.y).fold(f32::MIN, f32::max);
            let colour =
                rgb(0x80746a).lerp(rgb(0xaca494), ramp(0.0, radius, top)) * (1.0 + 0.05 * (corners[0].x * 90.0).sin());
            if top > -0.05 {
                builder.colour(colour).face(&corners);
            }
        }
    }
}
