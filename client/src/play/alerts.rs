//! Notices what the player may be looking away from: a fight, a wounded leader, a town changing hands.

use independencia_engine::glam::{Vec2, Vec3Swizzles};
use independencia_world::Side;

use super::controls::Controls;
use crate::battlefield::{Battlefield, place_of};
use crate::text::Text;
use crate::ui::notices::Notices;

/// So that a long fight does not nag.
const SECONDS_BETWEEN_WARNINGS: f32 = 20.0;
const PING_SECONDS: f32 = 4.0;

#[derive(Default)]
pub struct Alerts {
    /// The place of the latest, and its age in seconds.
    latest: Option<(Vec2, f32)>,
    owners: Option<Vec<Option<Side>>>,
    quiet_for: f32,
}

impl Alerts {
    pub fn place(&self) -> Option<Vec2> {
        self.latest.map(|(place, _)| place)
    }

    /// The latest, while the minimap should point it out.
    pub fn ping(&self) -> Option<(Vec2, f32)> {
        self.latest.filter(|&(_, age)| age < PING_SECONDS)
    }

    pub fn watch(
        &mut self,
        seconds: f32,
        field: &Battlefield,
        controls: &Controls,
        text: &Text,
        notices: &mut Notices,
    ) {
        let Some(view) = field.view() else { return };
        self.latest = self.latest.map(|(place, age)| (place, age + seconds));
        self.quiet_for -= seconds;
        let leaders = field.land.scenario.rules.battle.leaders;
        for figure in controls.army(field).filter(|figure| figure.since_hurt <= seconds) {
            if self.ping().is_none() {
                self.latest = Some((figure.position.xz(), 0.0));
            }
            if figure.unit.kind == leaders[figure.unit.seat.side] && self.quiet_for <= 0.0 {
                (self.latest, self.quiet_for) = (Some((figure.position.xz(), 0.0)), SECONDS_BETWEEN_WARNINGS);
                notices.add(text.get("hud-leader-hurt"));
            }
        }
        let before = self.owners.replace(view.towns.iter().map(|town| town.owner).collect()).unwrap_or_default();
        for ((town, now), before) in field.land.map().towns.iter().zip(&view.towns).zip(before) {
            if let Some(side) = now.owner.filter(|_| now.owner != before) {
                self.latest = Some((place_of(town.plaza), 0.0));
                notices.add(
                    text.with(
                        "hud-town-won",
                        &[("town", town.name.as_str().into()), ("side", side.to_string().into())],
                    ),
                );
            }
        }
    }
}
