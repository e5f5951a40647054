//! The computer commander. It gets the view that a person in its seat would get, and nothing else, so it cannot cheat.

#![deny(clippy::float_arithmetic, clippy::iter_over_hash_type, clippy::disallowed_types)]

mod army;
mod leader;
mod situation;

use independencia_world::{Level, Order, Scenario, Seat, Tick, View};
use serde::{Deserialize, Serialize};

use crate::army::Army;
use crate::leader::Leader;
use crate::situation::Situation;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Commander {
    seat: Seat,
    level: Level,
    thinks_at: Tick,
    army: Army,
    leader: Leader,
}

impl Commander {
    /// The seed varies its opening.
    pub fn new(seat: Seat, level: Level, seed: u64) -> Self {
        let dice = xxhash_rust::xxh3::xxh3_64_with_seed(&[seat.side as u8, seat.index], seed);
        Self { seat, level, thinks_at: 0, army: Army::new(level, dice), leader: Leader::default() }
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Whether it wants to see the view of this tick.
    pub fn is_due(&self, tick: Tick) -> bool {
        tick >= self.thinks_at
    }

    pub fn think(&mut self, scenario: &Scenario, view: &View) -> Vec<Order> {
        let mut orders = Vec::new();
        if self.is_due(view.tick) && view.outcome.is_none() {
            self.thinks_at = view.tick
                + match self.level {
                    Level::Easy => 60,
                    Level::Normal => 20,
                    Level::Hard => 10,
                };
            let situation = Situation::new(scenario, view, self.seat, self.level);
            self.army.command(&situation, &mut orders);
            self.leader.command(&situation, &mut orders);
        }
        orders
    }
}
