//! What a player can tell their army, and why it may be refused.

use serde::{Deserialize, Serialize};

use crate::{Handle, Kind, Pos, Product, StructureKind, Tax, Tile, Volunteers};

/// Far more waypoints than anyone clicks; it bounds what a unit stores.
pub const MAX_QUEUED_TASKS: usize = 64;
pub const MAX_QUEUED_PRODUCTS: usize = 12;
/// For each side: enough to wall in several towns.
pub const MAX_STRUCTURES: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Units that are dead or not the sender's are skipped, and the rest obey.
    /// With `queue`, they first finish what they were told before.
    Units {
        units: Vec<Handle>,
        task: Task,
        queue: bool,
    },
    /// Those of the units that have an ability use it now, and go on with their tasks.
    UseAbility {
        units: Vec<Handle>,
    },
    /// Pays for it and queues it. At a weapons centre, a unit is paid for when the campesino whom this calls gets there.
    Produce {
        structure: Handle,
        product: Product,
    },
    /// Takes back the product at this place in the queue, and its price.
    Cancel {
        structure: Handle,
        index: u8,
    },
    /// Where new units go. `None` leaves them at the door.
    Rally {
        structure: Handle,
        to: Option<Pos>,
    },
    /// Pulls a structure down. What is only planned is paid back in full.
    Demolish {
        structure: Handle,
    },
    /// The town is named by its place in the map's list.
    SetTax {
        town: u8,
        tax: Tax,
    },
    SetVolunteers(Volunteers),
    /// A vote. A side gives up when more than half of its people have voted.
    Surrender,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// Walk there and ignore enemies.
    Move(Destination),
    /// Walk there and fight whoever is met.
    AttackMove(Destination),
    /// Attack-move to and fro between here and there.
    Patrol(Pos),
    /// A unit or a structure.
    Attack(Handle),
    /// Follow a friend and fight those who come near.
    Guard(Handle),
    /// Pays for a structure with this north-west tile, and sends those of the units that build.
    Build {
        kind: StructureKind,
        corner: Tile,
    },
    /// Mends a structure of one's side, or goes on building it.
    Repair(Handle),
    /// Sends campesinos to become `kind`, at the weapons centre named or else at the nearest.
    Arm {
        kind: Kind,
        at: Option<Handle>,
    },
    Stop,
    /// Stand firm: strike what is in range, never chase and never give way.
    Hold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Destination {
    /// Form a block round this place.
    Point(Pos),
    /// Form ranks along this line.
    Line(Pos, Pos),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum OrderRefusal {
    #[error("none of those units is alive and yours")]
    NoUnits,
    #[error("that place is outside the map")]
    OutsideMap,
    /// The same for a target that is hidden, dead or never was.
    #[error("no such target is in sight")]
    TargetNotInSight,
    #[error("the target is on your side")]
    TargetIsFriend,
    #[error("only a friend can be guarded")]
    TargetIsEnemy,
    #[error("a unit cannot guard itself")]
    GuardsItself,
    #[error("none of those units has a weapon")]
    Unarmed,
    #[error("none of those units has an ability")]
    NoAbility,
    #[error("the ability is not ready yet")]
    AbilityNotReady,
    #[error("a unit can queue at most {MAX_QUEUED_TASKS} orders")]
    QueueFull,
    #[error("the ability must be researched first")]
    AbilityNotResearched,
    #[error("no musket near has anyone in range")]
    NothingToFireAt,
    #[error("this mode has no towns to run")]
    NotInThisMode,
    #[error("none of those units can build")]
    NoBuilders,
    #[error("none of those units can take up arms")]
    NoVolunteers,
    #[error("that needs a finished weapons centre of yours")]
    NoWeaponsCentre,
    #[error("you have no such structure")]
    NoSuchStructure,
    #[error("the structure is not finished")]
    NotFinished,
    #[error("that cannot be made there, or not by your side")]
    NotAvailable,
    #[error("the mission does not allow that yet")]
    ForbiddenByMission,
    #[error("that is researched, or being researched")]
    AlreadyResearched,
    #[error("that needs other research first")]
    NeedsResearch,
    #[error("not enough reales")]
    CannotAfford,
    #[error("a structure can queue at most {MAX_QUEUED_PRODUCTS} things")]
    ProductionFull,
    #[error("a side can have at most {MAX_STRUCTURES} structures")]
    TooManyStructures,
    #[error("there is nothing at that place in the queue")]
    NothingToCancel,
    #[error("the structure needs no work")]
    NothingToRepair,
    #[error("that ground is unexplored")]
    Unexplored,
    #[error("something is in the way")]
    SiteBlocked,
    #[error("that must be built in a town that your side holds")]
    NotInOwnTown,
    #[error("only the Crown taxes, and only its own towns")]
    NotCrownTown,
    #[error("the tax was changed too recently")]
    TaxFixed,
    #[error("the match is over")]
    MatchOver,
}

impl Order {
    /// An order that replaces whatever the units were doing.
    pub fn now(units: Vec<Handle>, task: Task) -> Self {
        Self::Units { units, task, queue: false }
    }
}

impl Destination {
    pub fn ends(self) -> [Pos; 2] {
        match self {
            Self::Point(place) => [place, place],
            Self::Line(from, to) => [from, to],
        }
    }

    pub fn centre(self) -> Pos {
        match self {
            Self::Point(place) => place,
            Self::Line(from, to) => from + (to - from).scaled(1, 2),
        }
    }
}
