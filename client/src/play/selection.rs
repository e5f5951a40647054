//! Which units, structures or town the player has in hand, and the control groups.

use independencia_world::Handle;

use crate::battlefield::Spot;
use crate::sound::{self, Cue};

pub const GROUPS: usize = 10;

/// Units or spots, never both.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    /// In order of their handles, like the field's figures, so that one pass matches the two however many they are.
    pub units: Vec<Handle>,
    /// The first is the one that the panel shows.
    pub spots: Vec<Spot>,
}

#[derive(Default)]
pub struct Selection {
    pub chosen: Group,
    /// The player has asked once to pull the structure down, and is asked to say so again.
    pub is_condemned: bool,
    pub groups: [Group; GROUPS],
}

/// Says whether each handle that it is given, in rising order, is among the sorted ones.
pub fn among(mut sorted: &[Handle]) -> impl FnMut(Handle) -> bool {
    move |handle| {
        while let [first, rest @ ..] = sorted
            && *first < handle
        {
            sorted = rest;
        }
        sorted.first() == Some(&handle)
    }
}

impl Group {
    pub fn count(&self) -> usize {
        self.units.len() + self.spots.len()
    }

    /// Units do not join structures, nor structures units.
    pub fn add(&mut self, other: &Group) {
        if self.spots.is_empty() {
            self.units.extend(&other.units);
            self.units.sort();
            self.units.dedup();
        }
        for spot in other.spots.iter().filter(|_| self.units.is_empty()) {
            if !self.spots.contains(spot) {
                self.spots.push(*spot);
            }
        }
    }
}

impl Selection {
    pub fn units(&self) -> &[Handle] {
        &self.chosen.units
    }

    pub fn spot(&self) -> Option<Spot> {
        self.chosen.spots.first().copied()
    }

    /// With `toggle`, they join the selection, or leave it if all of them are in it already.
    pub fn choose(&mut self, units: impl IntoIterator<Item = Handle>, toggle: bool) {
        let mut given = Group::default();
        given.add(&Group { units: units.into_iter().collect(), spots: Vec::new() });
        self.chosen.spots.clear();
        if !toggle {
            self.chosen = given;
        } else if given.units.iter().copied().all(among(&self.chosen.units)) {
            let mut is_given = among(&given.units);
            self.chosen.units.retain(|&unit| !is_given(unit));
        } else {
            self.chosen.add(&given);
        }
        tracing::debug!(units = self.chosen.units.len(), "selected");
        self.answer();
    }

    pub fn choose_spots(&mut self, spots: Vec<Spot>) {
        spots.first().inspect(|spot| tracing::debug!(?spot, "selected"));
        (self.chosen, self.is_condemned) = (Group { units: Vec::new(), spots }, false);
        self.answer();
    }

    fn answer(&self) {
        if self.chosen.count() > 0 {
            sound::play(Cue::Select);
        }
    }

    /// `present` are in order of their handles.
    pub fn forget_all_but(&mut self, present: &[Handle], stands: impl Fn(Spot) -> bool) {
        let shown = self.spot();
        for group in self.groups.iter_mut().chain([&mut self.chosen]) {
            let mut is_present = among(present);
            group.units.retain(|&unit| is_present(unit));
            group.spots.retain(|&spot| stands(spot));
        }
        self.is_condemned &= shown == self.spot();
    }
}
