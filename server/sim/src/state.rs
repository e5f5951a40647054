//! Everything that changes in a match.

use std::collections::BTreeMap;

use independencia_world::{Fog, Outcome, PerSide, Scenario, Tick};
use serde::{Deserialize, Serialize};

use crate::battle::Town;
use crate::combat::Blow;
use crate::movement::{Files, Musters, Trails};
use crate::sight::Roster;
use crate::units::{Slot, UnitId, Units};

#[derive(Serialize, Deserialize)]
pub struct State {
    pub seed: u64,
    pub tick: Tick,
    pub units: Units,
    pub leaders: PerSide<Option<UnitId>>,
    pub orders_given: PerSide<u32>,
    pub trails: PerSide<Trails>,
    pub musters: PerSide<Musters>,
    pub files: PerSide<Files>,
    /// Blows and missiles, by the tick on which they land.
    pub blows: BTreeMap<Tick, Vec<Blow>>,
    pub fog: PerSide<Fog>,
    pub rosters: PerSide<Roster>,
    pub happenings: Vec<Happening>,
    pub towns: Vec<Town>,
    pub resolve: PerSide<u32>,
    pub fallen: PerSide<u32>,
    pub has_surrendered: PerSide<bool>,
    pub outcome: Option<Outcome>,
}

/// An event of this tick, before it is put in an audience's handles.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Happening {
    Struck { attacker: Slot, target: Slot },
    Shot { attacker: Slot, target: Slot },
    Died(Slot),
    UsedAbility(Slot),
}

impl State {
    pub fn new(Scenario { map, rules }: &Scenario, seed: u64) -> Self {
        Self {
            seed,
            tick: 0,
            units: Units::default(),
            leaders: PerSide::default(),
            orders_given: PerSide::default(),
            trails: PerSide::default(),
            musters: PerSide::default(),
            files: PerSide::default(),
            blows: BTreeMap::new(),
            fog: PerSide::from_fn(|_| Fog::new(map.width(), map.height())),
            rosters: PerSide::default(),
            happenings: Vec::new(),
            towns: vec![Town::default(); map.towns.len()],
            resolve: PerSide::from_fn(|_| rules.battle.resolve),
            fallen: PerSide::default(),
            has_surrendered: PerSide::default(),
            outcome: None,
        }
    }
}
