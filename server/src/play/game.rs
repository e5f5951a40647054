//! A simulation and the computer commanders who play in it.

use std::sync::Arc;

use independencia_ai::Commander;
use independencia_sim::{DoesNotFit, Sim, deploy_armies};
use independencia_world::{Audience, Level, Order, OrderRefusal, PerSide, Scenario, Seat, Side};
use serde::{Deserialize, Serialize};

/// For each seat, the level of its computer commander, or `None` for a person.
pub type Lineup = PerSide<Vec<Option<Level>>>;

#[derive(Serialize, Deserialize)]
pub struct Game {
    sim: Sim,
    commanders: Vec<Commander>,
}

impl Game {
    pub fn battle(scenario: Arc<Scenario>, seed: u64, army_size: u32, lineup: &Lineup) -> Result<Self, DoesNotFit> {
        let placements = deploy_armies(&scenario, army_size, PerSide::from_fn(|side| lineup[side].len() as u8))?;
        let commanders = Side::ALL.into_iter().flat_map(|side| {
            let commander =
                move |(level, index): (&Option<Level>, u8)| Some(Commander::new(side.seat(index), (*level)?, seed));
            lineup[side].iter().zip(0..).filter_map(commander)
        });
        Ok(Self { sim: Sim::new(scenario, seed, &placements)?, commanders: commanders.collect() })
    }

    /// Returns the answers to these orders.
    pub fn step(&mut self, mut orders: Vec<(Seat, Order)>) -> Vec<Result<(), OrderRefusal>> {
        let from_people = orders.len();
        for commander in self.commanders.iter_mut().filter(|commander| commander.is_due(self.sim.tick())) {
            let seat = commander.seat();
            let view = self.sim.view(Audience::Side(seat.side));
            orders.extend(commander.think(self.sim.scenario(), &view).into_iter().map(|order| (seat, order)));
        }
        let mut answers = self.sim.step(&orders);
        answers.truncate(from_people);
        answers
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }
}
