//! The parts of a view that Conquest adds: structures, purses and taxes.

use serde::{Deserialize, Serialize};

use crate::{Handle, Kind, Pos, ResearchId, Seat, StructureKind, Tick, Tile};

/// An enemy's structure keeps its handle, and is shown as last seen, until its ground is seen empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StructureView {
    pub id: Handle,
    pub kind: StructureKind,
    pub seat: Seat,
    /// Its north-west tile.
    pub corner: Tile,
    pub hp: u16,
    pub progress: Progress,
    /// The first is being worked on. Enemies see neither this nor the rally point.
    pub queue: Vec<Product>,
    /// When the first of the queue is done; `None` while it waits for room in the army.
    pub done_at: Option<Tick>,
    pub rally: Option<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    /// Paid for, and waiting for a builder. It blocks nothing, and enemies do not see it.
    Planned,
    Rising {
        percent: u8,
    },
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Product {
    Unit(Kind),
    Research(ResearchId),
}

/// One seat's means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub seat: Seat,
    pub reales: u32,
    pub income_per_minute: u32,
    /// Both in tenths of a rebel, like [`crate::UnitRules::army_cap_tenths`].
    pub army_tenths: u32,
    pub army_cap_tenths: u32,
    pub volunteers: Volunteers,
    /// When its fallen leader or captain returns.
    pub leader_returns_at: Option<Tick>,
}

/// What a seat's volunteers do when they come.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Volunteers {
    #[default]
    Stay,
    Gather(Pos),
    /// They go to the seat's nearest weapons centre, and take up these arms in turn.
    Arm(Vec<Kind>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tax {
    #[default]
    Low,
    High,
}

/// What the Crown knows of a town that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    pub tax: Tax,
    /// The rate cannot change before this.
    pub fixed_until: Tick,
    /// What the rebels get if they take the town.
    pub chest: u32,
}

/// What a side has researched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Learning(u64);

impl Learning {
    pub fn has(self, research: ResearchId) -> bool {
        self.0.unbounded_shr(research.0.into()) & 1 == 1
    }

    pub fn add(&mut self, research: ResearchId) {
        self.0 |= 1_u64.unbounded_shl(research.0.into());
    }
}

/// 0 for a sound structure, up to 3 for one about to fall.
pub fn damage_stage(hp: u16, full_hp: u16) -> u8 {
    (u32::from(full_hp.saturating_sub(hp)) * 4 / u32::from(full_hp).max(1)).min(3) as u8
}
