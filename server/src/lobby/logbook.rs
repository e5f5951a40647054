//! The one door by which anything enters a running match. Each thing is noted first, so that the journal holds even
//! what makes the match panic.

use std::collections::BTreeMap;

use independencia_protocol::replay::{GLANCE_TICKS, Glance, MAX_SELECTED};
use independencia_world::{Order, Seat, TICKS_PER_SECOND, Tick};

use crate::journal::{Entry, Roll};
use crate::play::{Dispatches, Match};

/// A hash costs about as much as a tick.
const HASH_EVERY_TICKS: Tick = 5 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Logbook {
    pub entries: Vec<Entry>,
    glances: BTreeMap<Seat, Glance>,
    /// As they were last noted.
    present: Option<Vec<Seat>>,
    roll: Option<Roll>,
}

impl Logbook {
    pub fn submit(&mut self, play: &mut Match, seat: Seat, number: u32, order: Order) {
        self.entries.push(Entry::Order { seat, number, order: order.clone() });
        play.submit(seat, number, order);
    }

    /// Only the last before the match looks at them enters it, so a flood costs the journal nothing.
    pub fn glance(&mut self, seat: Seat, mut glance: Glance) {
        glance.selection.units.truncate(MAX_SELECTED);
        self.glances.insert(seat, glance);
    }

    pub fn set_stand_in(&mut self, play: &mut Match, seat: Seat, is_on: bool) {
        self.entries.push(Entry::StandIn { seat, is_on });
        play.set_stand_in(seat, is_on);
    }

    pub fn tick(&mut self, play: &mut Match, present: &[Seat]) -> Dispatches {
        if self.present.as_deref() != Some(present) {
            self.entries.push(Entry::Present(self.present.insert(present.to_vec()).clone()));
        }
        if play.game().sim().tick() % GLANCE_TICKS == GLANCE_TICKS - 1 {
            for (seat, glance) in std::mem::take(&mut self.glances) {
                self.entries.push(Entry::Glance { seat, glance: glance.clone() });
                play.glance(seat, glance);
            }
        }
        self.entries.push(Entry::Tick);
        let dispatches = play.tick(present);
        if play.game().sim().tick().is_multiple_of(HASH_EVERY_TICKS) && !play.is_over() {
            self.entries.push(Entry::Hash(play.game().sim().hash()));
        }
        dispatches
    }

    pub fn note_roll(&mut self, roll: Roll) {
        if self.roll.as_ref() != Some(&roll) {
            self.entries.push(Entry::Roll(Box::new(self.roll.insert(roll).clone())));
        }
    }

    /// What follows must make sense without what went before.
    pub fn turn_page(&mut self) {
        self.present = None;
    }
}
