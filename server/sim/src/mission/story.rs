//! All that a mission remembers. A script keeps nothing itself, so this is what a snapshot needs.

use std::collections::BTreeMap;

use independencia_world::{Area, Kind, MissionView, ResearchId, Side, StructureKind, Tick};
use serde::{Deserialize, Serialize};

use crate::units::UnitId;

#[derive(Default, Serialize, Deserialize)]
pub struct Story {
    /// How many seats the players have.
    pub players: u8,
    /// The seat that got the last unit.
    pub dealt: u8,
    pub shown: MissionView,
    pub lines_said: u32,
    /// Oldest first, which is the order in which they fire.
    pub triggers: Vec<Trigger>,
    pub triggers_set: u32,
    pub notes: BTreeMap<String, i64>,
    pub groups: BTreeMap<String, Vec<UnitId>>,
    pub has_won: Option<bool>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Trigger {
    pub number: u32,
    pub condition: Condition,
    /// The name of the script's function.
    pub action: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Condition {
    Time {
        at: Tick,
        again_ticks: Option<Tick>,
    },
    TimerEnds,
    Enters(Who, Area),
    AtLeast(Who, i64),
    NoneLeft(Who),
    Holds {
        town: usize,
        side: Side,
    },
    Researched(ResearchId),
    /// The script's function of this name returns true.
    Test(String),
}

/// What a name in a script picks out.
#[derive(Clone, Serialize, Deserialize)]
pub enum Who {
    Side(Side),
    Kind(Kind),
    Group(String),
    /// Finished ones, of the players' side.
    Structures(StructureKind),
}

impl Story {
    /// `None` if it was cancelled, or the mission is over.
    pub fn trigger(&self, number: u32) -> Option<Trigger> {
        self.triggers.iter().find(|trigger| trigger.number == number && !self.is_over()).cloned()
    }

    pub fn spend_trigger(&mut self, number: u32, now: Tick) {
        let Some(index) = self.triggers.iter().position(|trigger| trigger.number == number) else { return };
        match &mut self.triggers[index].condition {
            Condition::Time { at, again_ticks: Some(ticks) } => return *at = now + *ticks,
            Condition::TimerEnds => self.shown.timer = None,
            _ => {}
        }
        self.triggers.remove(index);
    }

    pub fn is_over(&self) -> bool {
        self.has_won.is_some() || self.shown.error.is_some()
    }
}
