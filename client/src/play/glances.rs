//! Tells the server where the player looks and what they have in hand, for spectators and the replay to follow.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use independencia_engine::Lens;
use independencia_link::Link;
use independencia_protocol::replay::{self, GLANCE_TICKS, Glance, MAX_SELECTED, Viewpoint};
use independencia_world::{Angle, Distance, TICKS_PER_SECOND};

use super::selection::Selection;
use crate::battlefield::{Land, Spot};

const EVERY: Duration = Duration::from_millis((1000 * GLANCE_TICKS / TICKS_PER_SECOND) as u64);
/// One that has not changed is still repeated, in case the connection or the server has been replaced.
const REPEAT_EVERY: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Glances {
    sent: Option<(Instant, Glance)>,
}

impl Glances {
    pub fn send(&mut self, now: Instant, lens: &Lens, land: &Land, selection: &Selection, link: &Link) {
        if self.sent.as_ref().is_some_and(|(sent_at, _)| now - *sent_at < EVERY) {
            return;
        }
        let (structure, town) = match selection.spot() {
            Some(Spot::Structure(id)) => (Some(id), None),
            Some(Spot::Town(index)) => (None, Some(index)),
            None => (None, None),
        };
        let units = selection.units().iter().copied().take(MAX_SELECTED).collect();
        let glance =
            Glance { viewpoint: viewpoint(lens, land), selection: replay::Selection { units, structure, town } };
        if self.sent.as_ref().is_none_or(|(sent_at, sent)| *sent != glance || now - *sent_at >= REPEAT_EVERY) {
            link.glance(glance.clone());
            self.sent = Some((now, glance));
        }
    }
}

fn viewpoint(lens: &Lens, land: &Land) -> Viewpoint {
    let focus = land.hit(lens.ray(lens.screen / 2.0));
    let angle = |radians: f32| Angle((radians / TAU * 256.0).round() as i32 as u8);
    Viewpoint {
        focus: land.pos_at(focus),
        distance: Distance::from_tiles(lens.eye.distance(land.surface(focus)).into()),
        yaw: angle(lens.forward.x.atan2(-lens.forward.z)),
        pitch: angle((-lens.forward.y).asin()),
    }
}
