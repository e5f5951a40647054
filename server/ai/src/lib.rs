//! The computer commander. It gets the view that a person in its seat would get, and nothing else, so it cannot cheat.
//!
//! A planner picks the towns to take or hold from what the scouts know. The army, the leader and the economy each
//! turn that plan into orders.

#![deny(clippy::float_arithmetic, clippy::iter_over_hash_type, clippy::disallowed_types)]

mod army;
mod economy;
mod leader;
mod planner;
mod scouting;
mod situation;
mod style;
mod works;

use independencia_world::{Level, Order, Scenario, Seat, Tick, View};
use serde::{Deserialize, Serialize};
pub use style::{Style, TaxPolicy};

use crate::army::Army;
use crate::leader::Leader;
use crate::planner::Planner;
use crate::scouting::Scouting;
use crate::situation::Situation;
use crate::works::Works;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Commander {
    seat: Seat,
    style: Style,
    thinks_at: Tick,
    scouting: Scouting,
    planner: Planner,
    works: Works,
    army: Army,
    leader: Leader,
}

impl Commander {
    /// The seed varies its opening.
    pub fn new(seat: Seat, level: Level, seed: u64) -> Self {
        Self::with_style(seat, Style::new(seat, level, seed))
    }

    pub fn with_style(seat: Seat, style: Style) -> Self {
        Self {
            seat,
            style,
            thinks_at: 0,
            scouting: Scouting::default(),
            planner: Planner::default(),
            works: Works::default(),
            army: Army::default(),
            leader: Leader::default(),
        }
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
        if !self.is_due(view.tick) || view.outcome.is_some() {
            return orders;
        }
        self.thinks_at = view.tick + self.style.think_ticks;
        // Each manager takes the units that it needs out of the situation's idle hands and troops.
        let mut situation = Situation::new(scenario, view, self.seat, &self.style);
        self.scouting.observe(&situation);
        if let Some(account) = view.account(self.seat) {
            let mut budget = account.reales;
            self.works.command(&mut situation, &mut budget, &mut orders);
            economy::command(&situation, account, budget, &mut orders);
            self.scouting.command(&mut situation, &mut orders);
        }
        self.army.set_raiders_aside(&mut situation, &self.scouting);
        let plan = self.planner.plan(&situation, &self.scouting, &self.army.raided_towns());
        self.army.command(&mut situation, &plan, &mut orders);
        self.leader.command(&situation, &plan, &mut orders);
        orders
    }
}
