//! Which units, structure or town the player has in hand, and the control groups.

use std::collections::BTreeSet;

use independencia_world::Handle;

use crate::battlefield::Spot;

pub const GROUPS: usize = 10;

#[derive(Default)]
pub struct Selection {
    pub units: BTreeSet<Handle>,
    /// Never beside units.
    pub spot: Option<Spot>,
    /// The player has asked once to pull the structure down, and is asked to say so again.
    pub is_condemned: bool,
    pub groups: [BTreeSet<Handle>; GROUPS],
}

impl Selection {
    /// With `toggle`, they join the selection, or leave it if all of them are in it already.
    pub fn choose(&mut self, chosen: impl IntoIterator<Item = Handle>, toggle: bool) {
        let chosen: BTreeSet<Handle> = chosen.into_iter().collect();
        self.spot = None;
        self.units = match toggle {
            false => chosen,
            true if chosen.is_subset(&self.units) => &self.units - &chosen,
            true => &self.units | &chosen,
        };
        tracing::debug!(units = self.units.len(), "selected");
    }

    pub fn choose_spot(&mut self, spot: Spot) {
        (self.units, self.spot, self.is_condemned) = (BTreeSet::new(), Some(spot), false);
        tracing::debug!(?spot, "selected");
    }

    pub fn forget_all_but(&mut self, is_there: impl Fn(Handle) -> bool) {
        for units in self.groups.iter_mut().chain([&mut self.units]) {
            units.retain(|&unit| is_there(unit));
        }
    }
}
