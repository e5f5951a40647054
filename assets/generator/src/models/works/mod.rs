//! What players build, at each step from the stakes that mark it out to its rubble.

mod buildings;
mod defences;
mod site;

use independencia_engine::MeshBuilder;

use self::site::Site;
use super::Catalogue;
use super::shapes::Detail;
use super::town::building;

const RISING_STEPS: usize = 3;
/// The last stage of damage, in which the roof is gone.
const GUTTED: usize = 3;

/// A kind's id in the rules, half the side of its square, the height of its scaffold, and its shape.
type Work = (&'static str, f32, f32, fn(&mut Site));

const WORKS: [Work; 4] = [
    ("barracks", 1.5, 2.1, buildings::barracks),
    ("weapons-centre", 1.5, 1.9, buildings::weapons_centre),
    ("watchtower", 1.0, 2.8, defences::watchtower),
    ("barricade", 0.5, 0.0, defences::barricade),
];

pub fn list(catalogue: &mut Catalogue) {
    for (kind, half, height, shape) in WORKS {
        let mut add = |state: String, damage: usize, built: f32, draw: fn(&mut Site, fn(&mut Site), f32)| {
            let draw = move |builder: &mut MeshBuilder, detail: Detail| {
                draw(&mut Site { builder, detail, half, damage, built }, shape, height)
            };
            catalogue.add(format!("structures/{kind}{state}"), move || building(draw));
        };
        for damage in 0..=GUTTED {
            let state = if damage == 0 { String::new() } else { format!("-damaged-{damage}") };
            add(state, damage, 1.0, |site, shape, _| {
                shape(site);
                site.debris(site.damage * site.damage * 2, 1.05);
            });
        }
        for step in 1..=RISING_STEPS {
            add(format!("-rising-{step}"), 0, step as f32 / RISING_STEPS as f32 - 0.08, |site, shape, height| {
                shape(site);
                site.scaffold(height);
            });
        }
        add("-planned".into(), 0, 0.0, |site, _, _| site.stakes());
        add("-rubble".into(), GUTTED, 0.0, |site, _, _| site.rubble());
    }
}
