//! The numbers of the game, in the integers that the simulation works in.

mod file;
mod realm;
mod realm_file;
mod text_file;

pub use realm::{
    ConquestRules, CrownRules, Price, RebelRules, ResearchId, ResearchRules, StructureKind, StructureRules,
};
use serde::{Deserialize, Serialize};

use crate::texts::{Texts, find_text};
use crate::{Distance, Ground, PerSide, Product, Seat, Side, Tick};

/// A row of a unit's sight then fits in 32 bits.
pub const MAX_SIGHT_TILES: i32 = 15;

/// A kind of unit: its place in [`Rules::units`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Kind(pub u8);

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// In order of their ids.
    pub units: Vec<UnitRules>,
    /// The least part of an attack that gets through armour.
    pub least_damage_percent: u32,
    /// How far a blow's damage strays either way.
    pub damage_spread_percent: u32,
    /// How far a unit follows an enemy that it was not told to attack.
    pub chase: Distance,
    /// How near an idle unit must be to a friend who is hit to come and help.
    pub help_radius: Distance,
    pub land: LandRules,
    pub battle: BattleRules,
    pub conquest: ConquestRules,
    /// In order of their ids.
    pub structures: Vec<StructureRules>,
    pub research: Vec<ResearchRules>,
    texts: Texts,
    source: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnitRules {
    pub id: String,
    pub side: Side,
    pub hp: u16,
    pub armour: u16,
    /// Per tick, on grass.
    pub speed: Distance,
    pub sight_tiles: i32,
    /// How much of an army's size it takes up, in tenths of a rebel.
    pub army_cap_tenths: u32,
    pub builds: bool,
    /// `None` if it cannot be trained.
    pub price: Option<Price>,
    /// The kind that becomes this one at a weapons centre. Without it, it is trained from nothing.
    pub made_from: Option<Kind>,
    pub weapon: Option<Weapon>,
    pub ability: Option<Ability>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weapon {
    pub attack: u16,
    pub cooldown_ticks: Tick,
    /// From centre to centre.
    pub range: Distance,
    /// `None` for a blade.
    pub missile: Option<Missile>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Missile {
    /// Per tick.
    pub speed: Distance,
    /// It flies over what would stop a straight shot.
    pub arcs: bool,
    pub min_range: Distance,
    /// The attack hand to hand, which takes the place of a shot at an enemy within the minimum range.
    pub close_attack: Option<u16>,
}

/// A leader's call to the friends within earshot.
#[derive(Clone, Debug, PartialEq)]
pub struct Ability {
    pub id: String,
    /// What it needs first, except in a battle.
    pub research: Option<ResearchId>,
    pub effect: Effect,
    pub radius: Distance,
    pub attack_bonus_percent: u32,
    pub duration_ticks: Tick,
    pub cooldown_ticks: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// They attack harder for the duration.
    Inspire,
    /// Those with muskets fire one harder shot at once, and take the duration to reload.
    Volley,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LandRules {
    /// A tile whose corners differ by more cannot be walked on.
    pub steepest_rise_cm: i32,
    /// Each such height above what is looked or shot at adds a tile of sight and range.
    pub high_ground_step_cm: i32,
    pub high_ground_most_tiles: i32,
    /// How many tiles of woods one can see into.
    pub woods_sight_tiles: i32,
    costs: [u8; Ground::COUNT],
}

#[derive(Clone, Debug, PartialEq)]
pub struct BattleRules {
    /// The size of each army unless the host chooses another, counted in rebels.
    pub army_size: u32,
    pub leaders: PerSide<Kind>,
    /// What the other seats of a team command, in every mode.
    pub captains: PerSide<Kind>,
    /// For this long, units that are sent to a place near their start are there at once.
    pub deploy_ticks: Tick,
    /// Each kind's share of an army's size.
    pub shares: PerSide<Vec<(Kind, u32)>>,
    /// A side loses one a second while the enemy holds the town.
    pub resolve: u32,
    pub capture_ticks: Tick,
}

impl Rules {
    #[inline]
    pub fn unit(&self, kind: Kind) -> &UnitRules {
        &self.units[usize::from(kind.0)]
    }

    pub fn kind(&self, id: &str) -> Option<Kind> {
        find_kind(&self.units, id)
    }

    pub fn structure(&self, kind: StructureKind) -> &StructureRules {
        &self.structures[usize::from(kind.0)]
    }

    pub fn structure_kind(&self, id: &str) -> Option<StructureKind> {
        self.structures
            .iter()
            .position(|rules| rules.id.eq_ignore_ascii_case(id))
            .map(|index| StructureKind(index as u8))
    }

    pub fn research(&self, id: ResearchId) -> &ResearchRules {
        &self.research[usize::from(id.0)]
    }

    pub fn research_id(&self, id: &str) -> Option<ResearchId> {
        self.research.iter().position(|rules| rules.id.eq_ignore_ascii_case(id)).map(|index| ResearchId(index as u8))
    }

    /// `None` for what these rules do not have, or do not sell.
    pub fn price(&self, product: Product) -> Option<Price> {
        match product {
            Product::Unit(kind) => self.units.get(usize::from(kind.0))?.price,
            Product::Research(id) => Some(self.research.get(usize::from(id.0))?.price),
        }
    }

    /// The leader for a side's first seat, and a captain for the others.
    pub fn commander(&self, seat: Seat) -> Kind {
        if seat.index == 0 { self.battle.leaders[seat.side] } else { self.battle.captains[seat.side] }
    }

    pub fn is_commander(&self, kind: Kind) -> bool {
        let side = self.unit(kind).side;
        kind == self.battle.leaders[side] || kind == self.battle.captains[side]
    }

    /// `name-ID` or `about-ID`, in the language if these rules have it, or else in any other.
    pub fn text(&self, language: &str, key: &str) -> Option<&str> {
        find_text(&self.texts, language, key)
    }

    /// Of all that they define.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        let abilities = self.units.iter().filter_map(|unit| Some(&unit.ability.as_ref()?.id));
        let ids = self.units.iter().map(|unit| &unit.id).chain(abilities);
        let ids = ids.chain(self.structures.iter().map(|structure| &structure.id));
        ids.chain(self.research.iter().map(|research| &research.id)).map(String::as_str)
    }

    /// The file that these rules were read from.
    pub fn to_toml(&self) -> String {
        self.source.clone()
    }
}

fn find_kind(units: &[UnitRules], id: &str) -> Option<Kind> {
    units.iter().position(|unit| unit.id.eq_ignore_ascii_case(id)).map(|index| Kind(index as u8))
}

impl UnitRules {
    pub fn is_ranged(&self) -> bool {
        self.weapon.is_some_and(|weapon| weapon.missile.is_some())
    }
}

impl Missile {
    pub fn flight_ticks(&self, distance: Distance) -> Tick {
        (distance.0 / self.speed.0).unsigned_abs()
    }
}

impl LandRules {
    /// The time that a tile takes to cross, in tenths of the time on grass; 0 where nobody can walk.
    #[inline]
    pub fn cost(&self, ground: Ground) -> u8 {
        self.costs[ground as usize]
    }
}

impl BattleRules {
    /// From a skirmish of a few dozen to ten thousand rebels.
    pub const ARMY_SIZES: std::ops::RangeInclusive<u32> = 20..=10_000;
}
