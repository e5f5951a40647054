//! How far the selection shoots, and how far its leader is heard.

use independencia_engine::glam::{Vec2, Vec3Swizzles};

use super::pen::Pen;
use super::{GOLD, LINEN};
use crate::battlefield::Battlefield;
use crate::play::controls::Controls;

/// The outline is drawn round no more circles than this. More shooters are thinned to one for each patch of ground.
const MAX_CIRCLES: usize = 48;
/// Of a larger army, an even sample of this many is looked at.
const MAX_LOOKED_AT: usize = 600;

/// Centres and radii, in tiles. High ground adds to a range, by how far it stands above each target, and is not shown.
#[derive(Default)]
pub struct Ranges {
    shots: Vec<(Vec2, f32)>,
    calls: Vec<(Vec2, f32)>,
}

fn thin(circles: &mut Vec<(Vec2, f32)>) {
    let mut patch_tiles = 1.0;
    while circles.len() > MAX_CIRCLES {
        let patch = |&(centre, _): &(Vec2, f32)| (centre / patch_tiles).as_ivec2().to_array();
        circles.sort_by_key(|circle| (patch(circle), -(circle.1 as i32)));
        circles.dedup_by_key(|circle| patch(circle));
        patch_tiles *= 2.0;
    }
}

impl Ranges {
    pub fn of_selection(controls: &Controls, field: &Battlefield) -> Self {
        let (rules, units) = (&field.land.scenario.rules, controls.selection.units());
        let sample = units.iter().step_by(units.len().div_ceil(MAX_LOOKED_AT).max(1));
        let mut ranges = Self::default();
        for figure in sample.filter_map(|&unit| field.troops.get(unit)) {
            let (kind, place) = (rules.unit(figure.unit.kind), figure.position.xz());
            let weapon = kind.weapon.filter(|weapon| weapon.missile.is_some());
            ranges.shots.extend(weapon.map(|weapon| (place, weapon.range.to_tiles() as f32)));
            ranges.calls.extend(kind.ability.as_ref().map(|ability| (place, ability.radius.to_tiles() as f32)));
        }
        thin(&mut ranges.shots);
        ranges
    }

    /// Of the player's own leader, whoever is selected.
    pub fn of_call(controls: &Controls, field: &Battlefield) -> Self {
        let calls = controls.army(field).filter_map(|figure| {
            let ability = field.land.scenario.rules.unit(figure.unit.kind).ability.as_ref()?;
            Some((figure.position.xz(), ability.radius.to_tiles() as f32))
        });
        Self { shots: Vec::new(), calls: calls.take(MAX_CIRCLES).collect() }
    }

    pub(super) fn draw(&self, pen: &mut Pen) {
        pen.outline(&self.shots, LINEN, 0.85);
        pen.outline(&self.calls, GOLD, 0.85);
    }
}
