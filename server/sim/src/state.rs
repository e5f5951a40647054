//! Everything that changes in a match.

use std::collections::BTreeMap;

use independencia_world::{
    Event, Fog, Handle, Learning, Mode, Outcome, PerSide, Scenario, Seat, Side, StructureView, Tick,
};
use serde::{Deserialize, Serialize};

use crate::combat::Blow;
use crate::mission::Story;
use crate::movement::{Files, Musters, Trails};
use crate::realm::{PARTS, Purse, Structure, StructureBlow, StructureId, Town};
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
    pub structures: BTreeMap<StructureId, Structure>,
    /// The enemy's, as each side last saw them.
    pub known_structures: PerSide<BTreeMap<StructureId, StructureView>>,
    pub structure_blows: BTreeMap<Tick, Vec<StructureBlow>>,
    pub purses: BTreeMap<Seat, Purse>,
    pub learning: PerSide<Learning>,
    /// In [`PARTS`].
    pub resolve: PerSide<u32>,
    pub fallen: PerSide<u32>,
    pub has_surrendered: PerSide<bool>,
    pub story: Option<Story>,
    pub outcome: Option<Outcome>,
}

/// An event of this tick, before it is put in an audience's handles.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Happening {
    Struck {
        attacker: Slot,
        target: Slot,
    },
    Shot {
        attacker: Slot,
        target: Slot,
    },
    Died(Slot),
    UsedAbility(Slot),
    Battered {
        attacker: Slot,
        target: StructureId,
        is_shot: bool,
    },
    Built(StructureId),
    Razed {
        id: StructureId,
        side: Side,
        to_friends: Handle,
        to_enemies: Option<Handle>,
    },
    /// These name no unit or structure.
    Public(Event),
    Private(Side, Event),
}

impl State {
    pub fn new(Scenario { map, rules, mode }: &Scenario, seed: u64) -> Self {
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
            towns: map.towns.iter().map(|town| Town::held_by(town.owner)).collect(),
            structures: BTreeMap::new(),
            known_structures: PerSide::default(),
            structure_blows: BTreeMap::new(),
            purses: BTreeMap::new(),
            learning: PerSide::default(),
            resolve: PerSide::from_fn(|_| {
                PARTS * if *mode == Mode::Battle { rules.battle.resolve } else { rules.conquest.resolve }
            }),
            fallen: PerSide::default(),
            has_surrendered: PerSide::default(),
            story: None,
            outcome: None,
        }
    }
}
