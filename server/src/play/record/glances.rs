//! Turns what players say of their screens into notes for spectators.

use std::collections::BTreeMap;

use independencia_protocol::replay::{GLANCE_TICKS, Glance, Look, MAX_SELECTED, Selection};
use independencia_sim::Sim;
use independencia_world::Seat;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Glances {
    /// A newer one takes the place of an older, so sending more of them costs the match nothing.
    waiting: BTreeMap<Seat, Glance>,
    noted: BTreeMap<Seat, Selection>,
}

impl Glances {
    pub fn hear(&mut self, seat: Seat, mut glance: Glance) {
        glance.selection.units.truncate(MAX_SELECTED);
        self.waiting.insert(seat, glance);
    }

    pub fn take_due(&mut self, sim: &Sim) -> Vec<Look> {
        if !sim.tick().is_multiple_of(GLANCE_TICKS) {
            return Vec::new();
        }
        let look = |(seat, Glance { viewpoint, selection }): (Seat, Glance)| {
            let translate = |handle| sim.to_spectators(seat.side, handle);
            let mut units: Vec<_> = selection.units.into_iter().filter_map(translate).collect();
            units.sort_unstable();
            units.dedup();
            let selection =
                Selection { units, structure: selection.structure.and_then(translate), town: selection.town };
            let is_new = self.noted.insert(seat, selection.clone()).as_ref() != Some(&selection);
            Look { tick: sim.tick(), seat, viewpoint, selection: is_new.then_some(selection) }
        };
        std::mem::take(&mut self.waiting).into_iter().map(look).collect()
    }
}
