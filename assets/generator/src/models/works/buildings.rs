//! The Crown's barracks and the rebels' weapons centre.

use independencia_engine::glam::{Vec2, Vec3, vec2, vec3};

use super::site::Site;
use crate::models::paint::{ADOBE, BLACK, DARK_WOOD, GOLD, IRON, LINEN, SANDSTONE, STEEL, STONE, WHITEWASH, WOOD, rgb};
use crate::models::shapes::{Detail, Shapes};
use crate::models::town::joinery::Joiner;
use crate::models::town::plaza::barrel;
use crate::models::town::roofs::Roof;
use crate::models::town::walls::{FOOTING, PROUD, arch, ashlar, bays, each_wall, ledge, panel, slab};

/// A blockhouse on a stone base, with a sentry box at each corner.
pub fn barracks(site: &mut Site) {
    let (half, eaves, detail, damage) = (Vec2::splat(site.half - 0.34), 1.75, site.detail, site.damage);
    site.shell(Roof::hipped(half, eaves), WHITEWASH);
    let (stone, is_whole, built) = (site.sooty(STONE), site.is_whole(), site.built);
    ashlar(site.builder, detail, stone, half + PROUD * 2.0, FOOTING, 0.45);
    let turret = site.sooty(SANDSTONE);
    each_wall(site.builder, half, |builder, wall, half_width| {
        if is_whole {
            panel(builder.tinted(Vec3::ONE), PROUD * 1.5, 0.0, half_width, (1.28, 1.46));
            for (bay, z) in bays(half_width - 0.15, 0.68).enumerate() {
                if wall % 2 == 0 && bay == 1 {
                    Joiner { builder, detail, trim: DARK_WOOD }.gate(z, 0.3, 1.08);
                } else {
                    panel(builder.colour(SANDSTONE), PROUD * 2.0, z, 0.12, (0.65, 1.15));
                    panel(builder.colour(BLACK), PROUD * 3.0, z, 0.055, (0.72, 1.08));
                }
            }
        }
        let is_capped = built >= 1.0 && wall + 1 >= damage * 2;
        let (corner, top) = (
            Vec3::Z * half_width,
            if is_capped { 2.2 } else { (1.7 - 0.25 * wall as f32 * f32::from(damage > 2)) * built },
        );
        let sides = detail.pick([4, 6, 6, 8]);
        builder.colour(turret).facets(
            corner,
            sides,
            &[(0.38, FOOTING), (0.27, top * 0.62), (0.33, top * 0.68), (0.33, top), (0.0, top)],
        );
        if is_capped {
            builder.tinted(Vec3::ONE).lathe(corner, sides, &[(0.41, top), (0.3, top + 0.22), (0.0, top + 0.48)]);
            builder.colour(GOLD).ball(corner + Vec3::Y * (top + 0.5), 0.06, 4);
            panel(builder.colour(BLACK), 0.335, half_width, 0.05, (1.72, 2.05));
        }
    });
    site.pennant(Vec3::Y * if is_whole { 2.3 } else { 0.0 }, if is_whole { 1.3 } else { 2.4 });
}

/// A smithy, with its forge alight and a rack of blades under an awning.
pub fn weapons_centre(site: &mut Site) {
    let (half, eaves, detail, damage) = (vec2(0.8, site.half - 0.22), 1.5, site.detail, site.damage);
    let (front, is_whole, built, stone) =
        (half.x * 2.0 + 0.2 - site.half, site.is_whole(), site.built, site.sooty(STONE));
    let (plaster, ground) = (ADOBE.lerp(WHITEWASH, 0.4), site.half);
    site.builder.at(Vec3::X * (front - half.x), |builder| {
        let mut house = Site { builder, detail, half: ground, damage, built };
        house.shell(Roof { gables: Some(house.sooty(plaster)), ..Roof::hipped(half, eaves) }, plaster);
        builder.at(vec3(0.3, 0.0, 0.72), |builder| {
            let top = (2.7 - 0.22 * damage as f32) * built;
            ashlar(builder, detail, stone, vec2(0.26, 0.3), 0.0, top);
            slab(builder.colour(stone * 0.8), vec2(0.31, 0.35), top, top + 0.08);
            slab(builder.colour(BLACK), vec2(0.19, 0.23), top, top + 0.09);
        });
        each_wall(builder, half, |builder, wall, half_width| {
            if is_whole {
                panel(builder.tinted(Vec3::ONE), PROUD * 1.5, 0.0, half_width, (FOOTING, 0.3));
                bays(half_width, 1.2)
                    .filter(|_| wall > 0)
                    .for_each(|z| Joiner { builder, detail, trim: WOOD }.window(z, 0.0));
            }
        });
    });
    if site.is_finished() {
        site.builder.at(Vec3::X * front, |builder| yard(&mut Site { builder, detail, half: ground, damage, built }));
    }
    site.pennant(vec3(ground - 0.15, -0.3, ground - 0.12), 3.1);
}

/// What stands before the smithy's front wall, which is at x = 0.
fn yard(site: &mut Site) {
    let (damage, detail, is_whole, builder) = (site.damage, site.detail, site.is_whole(), &mut *site.builder);
    if is_whole {
        ledge(builder.colour(STONE), 0.1, 0.68, 0.5, (FOOTING, 1.12));
        arch(builder.colour(BLACK), 0.11, 0.68, 0.38, (0.2, 1.0));
        arch(builder.colour(rgb(0xff7a20)), 0.12, 0.68, 0.28, (0.2, 0.68));
        arch(builder.colour(rgb(0xffe070)), 0.13, 0.68, 0.15, (0.2, 0.46));
        Joiner { builder, detail, trim: WOOD }.door(-0.55, 0.0);
    }
    for (stripe, z) in bays(0.66, 0.22)
        .enumerate()
        .filter(|(stripe, _)| is_whole && (stripe + 2) % 4 >= damage * damage / 2 + damage % 2)
    {
        let edge = [(0.72, 0.98), (0.7, 1.1), (0.35, 1.18), (0.0, 1.34)];
        if stripe % 2 == 0 { builder.tinted(Vec3::ONE) } else { builder.colour(LINEN) }.two_sided(|builder| {
            builder.grid((4, 2), false, |row, side| {
                (vec3(edge[row].0, edge[row].1, z - 0.6 + [0.11, -0.11][side]), Vec3::ONE)
            });
        });
    }
    for z in [-1.24, 0.04] {
        builder.colour(WOOD).beam(vec3(0.7, FOOTING, z), vec3(0.7, 1.12, z), 0.045);
    }
    builder.beam(vec3(0.74, 0.52, -1.24), vec3(0.74, 0.52, 0.04), 0.035);
    for z in bays(0.55, 0.22).skip(damage).map(|z| z - 0.6).filter(|_| detail > Detail::Far) {
        builder.colour(STEEL).sheet(&[
            vec3(0.95, 0.12, z),
            vec3(0.8, 0.66, z - 0.06),
            vec3(0.75, 0.84, z + 0.04),
            vec3(0.95, 0.12, z + 0.05),
        ]);
        builder.colour(DARK_WOOD).beam(vec3(0.99, -0.05, z + 0.025), vec3(0.95, 0.14, z + 0.025), 0.03);
    }
    builder.colour(WOOD).facets(vec3(0.7, 0.0, 0.6), 6, &[(0.22, FOOTING), (0.19, 0.26), (0.0, 0.26)]);
    builder
        .colour(IRON)
        .block(vec3(0.64, 0.26, 0.52), vec3(0.76, 0.36, 0.68))
        .block(vec3(0.6, 0.36, 0.42), vec3(0.8, 0.46, 0.76));
    builder.rod((vec3(0.7, 0.41, 0.76), 0.06), (vec3(0.7, 0.44, 0.98), 0.0), 4);
    if detail == Detail::Near {
        barrel(builder, vec3(0.35, 0.0, 1.22));
    }
}
