//! What the player feels through a pad.

use std::time::Duration;

use independencia_engine::{Pad, Rumble};
use independencia_world::Event;

use crate::battlefield::Battlefield;

const fn rumble(heavy: f32, light: f32, ms: u64) -> Rumble {
    Rumble { heavy, light, length: Duration::from_millis(ms) }
}

pub(super) const CLICK: Rumble = rumble(0.0, 0.5, 70);
const ALERT: Rumble = rumble(0.35, 0.6, 220);
const CALL: Rumble = rumble(0.9, 0.5, 450);
const VOLLEY: Rumble = rumble(0.5, 0.2, 140);
/// So many muskets in one frame, within the picture, are a volley.
const VOLLEY_SHOTS: usize = 4;

/// Shakes the pad for an alert, and for what the last frame showed.
pub fn shake(pad: &Pad, field: &Battlefield, has_alert: bool) {
    if !pad.is_in_use() {
        return;
    }
    let seen = |unit| field.troops.get(unit).filter(|figure| field.scene.lens().sees_sphere(figure.position, 2.0));
    let is_musket_shot = |event: &&Event| {
        let Event::Shot { attacker, .. } = **event else { return false };
        let missile =
            seen(attacker).and_then(|figure| field.land.scenario.rules.unit(figure.unit.kind).weapon?.missile);
        missile.is_some_and(|missile| !missile.arcs)
    };
    let is_call = |event: &Event| matches!(*event, Event::UsedAbility { unit } if seen(unit).is_some());
    let felt = [
        (has_alert, ALERT),
        (field.news.iter().filter(is_musket_shot).nth(VOLLEY_SHOTS - 1).is_some(), VOLLEY),
        (field.news.iter().any(is_call), CALL),
    ];
    felt.into_iter().filter(|felt| felt.0).for_each(|(_, rumble)| pad.rumble(rumble));
}
