//! The watchtower and the barricade.

use independencia_engine::glam::{Vec2, Vec3, vec3};

use super::GUTTED;
use super::site::Site;
use crate::models::paint::{ADOBE, DARK_WOOD, FRESH_WOOD, STONE, STRAW, WOOD, roll, swing};
use crate::models::shapes::{Detail, Shapes, share};
use crate::models::town::roofs::Roof;
use crate::models::town::walls::{FOOTING, ashlar, bays, each_wall, slab};

const FLOOR: f32 = 2.5;
const EAVES: f32 = 3.45;

/// A timber lookout on a stone base.
pub fn watchtower(site: &mut Site) {
    let (detail, damage, built) = (site.detail, site.damage, site.built);
    let (foot, head, stone, wood) = (site.half - 0.32, site.half * 0.55, site.sooty(STONE), site.sooty(WOOD));
    let (brace, top) = (site.sooty(FRESH_WOOD * 0.85), (FLOOR * built / 0.9).min(FLOOR));
    ashlar(site.builder, detail, stone, Vec2::splat(foot + 0.12), FOOTING, 0.55);
    slab(site.builder.colour(stone * 1.05), Vec2::splat(foot + 0.16), 0.55, 0.62);
    each_wall(site.builder, Vec2::ZERO, |builder, wall, _| {
        let leg = |y: f32, side: f32| vec3(foot, 0.0, foot * side).lerp(vec3(head, FLOOR, head * side), y / FLOOR);
        builder.colour(wood).rod((leg(0.5, 1.0), 0.11), (leg(top, 1.0), 0.085), 4);
        for (tier, (low, high)) in [(0.65, 1.5), (1.5, 2.35)].into_iter().enumerate().filter(|(_, tier)| tier.1 < top) {
            builder.colour(wood).beam(leg(high, 1.0), leg(high, -1.0), 0.05);
            for side in [1.0, -1.0].into_iter().filter(|&side| {
                detail > Detail::Far && roll(wall, tier * 2 + usize::from(side > 0.0)) >= 0.22 * damage as f32
            }) {
                builder.colour(brace).beam(leg(low, side), leg(high, -side), 0.04);
            }
        }
        if built < 1.0 {
            return;
        }
        let stump = if damage == GUTTED { 0.3 + 0.6 * roll(wall, 5) } else { 1.0 };
        builder.colour(wood * 0.8).beam(leg(FLOOR, 1.0), leg(FLOOR, 1.0) + Vec3::Y * (EAVES - FLOOR) * stump, 0.055);
        for (index, z) in
            bays(head + 0.14, 0.23).enumerate().filter(|(index, _)| roll(*index, wall + 20) >= 0.22 * damage as f32)
        {
            let (x, rise) = (head + 0.14, FLOOR + 0.42 + 0.03 * swing(index, wall));
            builder.tinted(Vec3::splat([1.0, 0.86][index % 2] - 0.1 * damage as f32));
            builder.sheet(&[
                vec3(x, FLOOR - 0.1, z + 0.11),
                vec3(x, FLOOR - 0.1, z - 0.11),
                vec3(x, rise, z - 0.11),
                vec3(x, rise, z + 0.11),
            ]);
        }
    });
    if built > 0.9 {
        slab(site.builder.colour(wood), Vec2::splat(head + 0.13), FLOOR - 0.1, FLOOR);
    }
    if site.is_whole() {
        Roof { holes: [0.0, 0.3, 0.6][damage], ..Roof::hipped(Vec2::splat(head + 0.06), EAVES) }
            .lay(site.builder, detail);
    }
    if detail == Detail::Near && built > 0.9 {
        let rail = |up: f32, z: f32| vec3(site.half - 0.02, -0.1, z).lerp(vec3(head + 0.2, FLOOR, z), up);
        site.builder.colour(brace).beam(rail(0.0, 0.14), rail(1.0, 0.14), 0.026).beam(
            rail(0.0, -0.14),
            rail(1.0, -0.14),
            0.026,
        );
        for up in (1..9 - damage * 2).map(|rung| share(rung, 9)) {
            site.builder.beam(rail(up, 0.14), rail(up, -0.14), 0.02);
        }
    }
}

/// Logs and sacks on a bank of earth, with sharpened stakes. It runs along z, and joins its neighbours.
pub fn barricade(site: &mut Site) {
    let (detail, half, wood) = (site.detail, site.half, site.sooty(WOOD));
    let left = if site.is_finished() { 4 - site.damage } else { (site.built * 3.5) as usize };
    let (sides, stake, builder) = (detail.pick([3, 4, 4, 6]), site.sooty(FRESH_WOOD), &mut *site.builder);
    let bank = [(0.46, -0.2), (0.26, 0.1), (-0.26, 0.1), (-0.46, -0.2)];
    builder
        .colour(ADOBE * 0.72)
        .grid((4, 2), false, |row, end| (vec3(bank[row].0, bank[row].1, [half, -half][end]), Vec3::ONE));
    for (index, (x, y)) in [(-0.11, 0.18), (0.11, 0.18), (0.0, 0.37), (0.0, 0.57)].into_iter().take(left).enumerate() {
        let sag = if site.damage > 0 && index + 1 == left { 0.12 } else { 0.015 * swing(index, 1) };
        let (from, to) = (vec3(x, y, -half), vec3(x + sag, y - sag, half));
        builder.colour(wood * (0.9 + 0.25 * roll(index, 2))).tube(&[(from, 0.115), (to, 0.11)], sides);
        for (end, out) in [(from, -0.02), (to, 0.02)].into_iter().filter(|_| detail > Detail::Far) {
            builder.colour(stake).tube(&[(end, 0.11), (end + Vec3::Z * out, 0.0)], sides);
        }
    }
    for (index, (side, z)) in
        [(1.0, 0.27), (-1.0, -0.2), (1.0, -0.27), (-1.0, 0.3)].into_iter().take(left + 1).enumerate()
    {
        let (foot, tip) = (
            vec3(-0.22 * side, 0.0, z),
            vec3(0.46 * side, 0.82 + 0.08 * swing(index, 3) - 0.12 * site.damage as f32, z),
        );
        builder.colour(DARK_WOOD * 1.4).rod((foot, 0.055), (foot.lerp(tip, 0.78), 0.05), 4);
        builder.colour(stake * 1.1).rod((foot.lerp(tip, 0.78), 0.05), (tip, 0.0), 4);
        if detail > Detail::Far && index < 2 {
            builder.colour(STRAW * 0.82).blob(vec3(0.3 * side, 0.14, 0.0), vec3(0.14, 0.12, 0.25), (2, 6), 0.06, index);
        }
    }
    let y = [0.1, 0.18, 0.18, 0.37, 0.57][left];
    builder.tinted(Vec3::ONE).tube(&[(vec3(0.0, y, -0.09), 0.14), (vec3(0.0, y, 0.09), 0.14)], sides);
}
