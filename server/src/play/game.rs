//! A simulation and the computer commanders who play in it.

use std::sync::Arc;

use independencia_ai::Commander;
use independencia_sim::{DoesNotFit, Placement, Sim, Unsound, deploy_armies, starting_units};
use independencia_world::{Audience, Level, Mode, Order, OrderRefusal, PerSide, Scenario, Seat, Side};
use serde::{Deserialize, Serialize};

/// Who sits in a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// `None` for a person.
    pub computer: Option<Level>,
    /// In a battle, the part of their army that shoots. `None` for that of the rules.
    pub ranged_percent: Option<u8>,
}

pub type Lineup = PerSide<Vec<Player>>;

impl Player {
    pub fn computer(level: Level) -> Self {
        Self { computer: Some(level), ranged_percent: None }
    }
}

/// The units that a match begins with. `army_size` counts only in a battle.
pub fn opening_placements(scenario: &Scenario, army_size: u32, lineup: &Lineup) -> Result<Vec<Placement>, DoesNotFit> {
    match scenario.mode {
        Mode::Battle => deploy_armies(
            scenario,
            army_size,
            &PerSide::from_fn(|side| lineup[side].iter().map(|player| player.ranged_percent).collect()),
        ),
        Mode::Conquest => Ok(starting_units(scenario, PerSide::from_fn(|side| lineup[side].len() as u8))),
        Mode::Mission(_) => Ok(Vec::new()),
    }
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    sim: Sim,
    commanders: Vec<Commander>,
    #[serde(skip)]
    last_orders: Vec<(Seat, Order)>,
    /// For people who are away.
    stand_ins: Vec<Commander>,
}

impl Game {
    pub fn new(scenario: Arc<Scenario>, seed: u64, army_size: u32, lineup: &Lineup) -> Result<Self, DoesNotFit> {
        let placements = opening_placements(&scenario, army_size, lineup)?;
        let commanders = Side::ALL.into_iter().flat_map(|side| {
            let commander =
                move |(player, index): (&Player, u8)| Some(Commander::new(side.seat(index), player.computer?, seed));
            lineup[side].iter().zip(0..).filter_map(commander)
        });
        let mut sim = Sim::new(scenario, seed, &placements)?;
        sim.begin_mission(PerSide::from_fn(|side| lineup[side].len() as u8));
        Ok(Self { sim, commanders: commanders.collect(), stand_ins: Vec::new(), last_orders: Vec::new() })
    }

    /// Seats a commander of the caller's own making.
    pub fn add_commander(&mut self, commander: Commander) {
        self.commanders.push(commander);
    }

    pub(super) fn check(&self) -> Result<(), Unsound> {
        self.sim.check_numbers(&(&self.commanders, &self.stand_ins))
    }

    pub fn set_stand_in(&mut self, seat: Seat, is_on: bool) {
        self.stand_ins.retain(|commander| commander.seat() != seat);
        self.stand_ins.extend(is_on.then(|| Commander::new(seat, Level::Normal, self.sim.tick().into())));
    }

    pub fn has_stand_in(&self, seat: Seat) -> bool {
        self.stand_ins.iter().any(|commander| commander.seat() == seat)
    }

    /// Returns the answers to these orders.
    pub fn step(&mut self, mut orders: Vec<(Seat, Order)>) -> Vec<Result<(), OrderRefusal>> {
        let from_people = orders.len();
        let commanders = self.commanders.iter_mut().chain(&mut self.stand_ins);
        for commander in commanders.filter(|commander| commander.is_due(self.sim.tick())) {
            let seat = commander.seat();
            let view = self.sim.view(Audience::Side(seat.side));
            orders.extend(commander.think(self.sim.scenario(), &view).into_iter().map(|order| (seat, order)));
        }
        let mut answers = self.sim.step(&orders);
        answers.truncate(from_people);
        self.last_orders = orders;
        answers
    }

    /// All that the last step gave the simulation, the computer's orders included.
    pub fn last_orders(&self) -> &[(Seat, Order)] {
        &self.last_orders
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }
}
