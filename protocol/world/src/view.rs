//! What one audience may know of a match at one tick. Clients and computer commanders get nothing else.

use serde::{Deserialize, Serialize};

use crate::{
    Account, Angle, Kind, Learning, Ledger, MissionView, Offset, PerSide, Pos, Product, Seat, Side, StructureView,
    Tick, TileSet,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    Side(Side),
    Spectators,
}

/// Names a unit within one audience's views. An enemy gets a new one each time it comes into sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Handle(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub tick: Tick,
    /// The living units in sight, in order of their handles.
    pub units: Vec<UnitView>,
    /// In order of their handles, which no unit shares.
    pub structures: Vec<StructureView>,
    /// Of the seats of the audience's side. A battle has none.
    pub accounts: Vec<Account>,
    /// Empty for the enemy's side.
    pub learning: PerSide<Learning>,
    pub mission: Option<MissionView>,
    /// A player gets their own side's; spectators get both.
    pub fog: PerSide<Option<Fog>>,
    /// In the order of the map's towns.
    pub towns: Vec<TownView>,
    pub resolve: PerSide<u32>,
    /// The abilities of the audience's own units.
    pub cooldowns: Vec<Cooldown>,
    /// What happened in this tick. It may name units that were in the last view and are not in this one.
    pub events: Vec<Event>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitView {
    pub id: Handle,
    pub kind: Kind,
    pub seat: Seat,
    pub pos: Pos,
    /// Per tick.
    pub velocity: Offset,
    pub facing: Angle,
    pub hp: u16,
    pub activity: Activity,
    /// Under the grito.
    pub inspired: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Activity {
    Watching,
    /// Watching under a hold order. Enemies see it as plain watching.
    Holding,
    Walking,
    /// In range of a target, striking it or waiting to strike again.
    Attacking,
    Building,
}

/// A tile is in sight if `visible`, remembered if only `explored`, and unexplored otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fog {
    pub visible: TileSet,
    pub explored: TileSet,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TownView {
    pub owner: Option<Side>,
    /// Who is taking it and how far they are, in per cent, if the plaza is in sight.
    pub capture: Option<(Side, u8)>,
    /// In per cent.
    pub unrest: u8,
    /// For the Crown's side, while it holds the town.
    pub ledger: Option<Ledger>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cooldown {
    pub unit: Handle,
    pub ready_at: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// A blow hand to hand. The target of this and of a shot is a unit or a structure.
    Struck {
        attacker: Handle,
        target: Handle,
    },
    /// A stone or a ball leaves; it lands after [`crate::Missile::flight_ticks`].
    Shot {
        attacker: Handle,
        target: Handle,
    },
    Died {
        unit: Handle,
    },
    /// A structure was seen to fall.
    Razed {
        structure: Handle,
    },
    /// One of the side's own structures is finished.
    Built {
        structure: Handle,
    },
    /// The side has a new unit or has finished some research.
    Produced {
        seat: Seat,
        product: Product,
    },
    /// The rebels took a town's chest.
    Looted {
        town: u8,
        reales: u32,
    },
    UsedAbility {
        unit: Handle,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` if both sides lost in the same tick.
    pub winner: Option<Side>,
    pub cause: Defeat,
    pub fallen: PerSide<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Defeat {
    LeaderFell,
    Surrendered,
    ResolveRanOut,
    /// The mission's script says why.
    Mission,
}

impl Audience {
    pub const ALL: [Audience; 3] =
        [Audience::Side(Side::Comuneros), Audience::Side(Side::Spanish), Audience::Spectators];

    /// Whether this audience shares the side's sight and secrets.
    #[inline]
    pub fn is_with(self, side: Side) -> bool {
        self != Audience::Side(side.enemy())
    }
}

impl View {
    pub fn structure(&self, id: Handle) -> Option<&StructureView> {
        self.structures.binary_search_by_key(&id, |structure| structure.id).ok().map(|index| &self.structures[index])
    }

    pub fn account(&self, seat: Seat) -> Option<&Account> {
        self.accounts.iter().find(|account| account.seat == seat)
    }

    pub fn unit(&self, id: Handle) -> Option<&UnitView> {
        self.units.binary_search_by_key(&id, |unit| unit.id).ok().map(|index| &self.units[index])
    }
}

impl Fog {
    pub fn new(width: u32, height: u32) -> Self {
        Self { visible: TileSet::new(width, height), explored: TileSet::new(width, height) }
    }
}
