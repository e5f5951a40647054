//! The lockstep simulation: the same scenario, seed and orders give the same state on any machine.
//! It knows nothing of sockets, clocks or floats.

#![deny(clippy::float_arithmetic, clippy::iter_over_hash_type, clippy::disallowed_types)]

mod agent;
mod cache;
mod chance;
mod combat;
mod deploy;
mod drill;
mod land;
mod mission;
mod movement;
mod orders;
mod realm;
mod sight;
mod soundness;
mod state;
mod units;
mod victory;
mod witness;

use std::sync::Arc;

pub use deploy::{DoesNotFit, Placement, deploy_armies, starting_units};
use independencia_world::{Order, OrderRefusal, Outcome, PerSide, Scenario, Seat, Side, Tick};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::combat::Targets;
pub use crate::drill::Drill;
use crate::land::Land;
pub use crate::land::walking_grid;
use crate::mission::Host;
use crate::movement::Crowd;
use crate::sight::{Sight, Viewpoints};
pub use crate::soundness::Unsound;
use crate::state::State;

/// Serialising it takes an exact snapshot. All but `state` follows from the scenario and the state.
pub struct Sim {
    scenario: Arc<Scenario>,
    state: State,
    land: Land,
    sight: Sight,
    viewpoints: Viewpoints,
    crowd: Crowd,
    /// The enemies that each side can see.
    targets: PerSide<Targets>,
    host: Option<Arc<Host>>,
}

impl Sim {
    /// Each unit goes to the free spot nearest to its placement.
    pub fn new(scenario: Arc<Scenario>, seed: u64, placements: &[Placement]) -> Result<Sim, DoesNotFit> {
        let mut sim = Sim::around(State::new(&scenario, seed), scenario);
        sim.begin_with(placements)?;
        Ok(sim)
    }

    fn begin_with(&mut self, placements: &[Placement]) -> Result<(), DoesNotFit> {
        self.place_all(placements)?;
        for side in Side::ALL {
            self.lift_fog(side);
        }
        self.update_rosters();
        Ok(())
    }

    fn around(state: State, scenario: Arc<Scenario>) -> Sim {
        let land = Land::new(&scenario);
        let mut crowd = Crowd::new(&scenario.map);
        for &slot in &state.units.living {
            crowd.place(state.units.bodies[slot].pos, slot);
        }
        let targets = PerSide::from_fn(|_| Targets::new(&scenario.map));
        let mut sim = Sim {
            sight: Sight::new(&scenario),
            viewpoints: Viewpoints::default(),
            host: Host::new(&scenario),
            land,
            crowd,
            targets,
            state,
            scenario,
        };
        Side::ALL.into_iter().for_each(|side| sim.chart_all_for(side));
        sim
    }

    /// Advances one tick. Returns the answer to each order.
    pub fn step(&mut self, orders: &[(Seat, Order)]) -> Vec<Result<(), OrderRefusal>> {
        if self.state.outcome.is_some() {
            return vec![Err(OrderRefusal::MatchOver); orders.len()];
        }
        self.state.tick += 1;
        self.state.happenings.clear();
        self.state.units.recycle();
        for side in Side::ALL {
            self.state.trails[side].start_tick(self.state.tick);
            self.targets[side].rebuild(
                &self.state.rosters[side],
                &self.state.units,
                self.state.known_structures[side].values(),
            );
        }
        // The sides take turns at the heaviest work, which delays a sighting by one tick at most.
        let turn = Side::ALL[self.state.tick as usize % 2];
        self.forget_old_files();
        self.muster(turn);
        let answers = orders.iter().map(|(seat, order)| self.obey(*seat, order)).collect();
        self.run_agents();
        self.land_blows();
        self.run_realm();
        self.state.units.bury();
        self.lift_fog(turn);
        self.update_rosters();
        self.run_mission();
        self.judge();
        answers
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn tick(&self) -> Tick {
        self.state.tick
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    /// Covers the whole state.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&postcard::to_stdvec(&self.state).expect("postcard can hold the state"))
    }

    /// How many route searches the side has had since the start.
    pub fn searches(&self, side: Side) -> u64 {
        self.state.trails[side].searches
    }

    /// Whether units of the side are waiting for a route because this tick's work is used up.
    pub fn has_pending_searches(&self, side: Side) -> bool {
        self.state.trails[side].has_pending
    }
}

#[derive(Serialize, Deserialize)]
struct Snapshot<S> {
    scenario: Arc<Scenario>,
    state: S,
}

impl Serialize for Sim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Snapshot { scenario: Arc::clone(&self.scenario), state: &self.state }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sim {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Snapshot::<State> { scenario, state } = Snapshot::deserialize(deserializer)?;
        state.check(&scenario).map_err(serde::de::Error::custom)?;
        Ok(Sim::around(state, scenario))
    }
}
