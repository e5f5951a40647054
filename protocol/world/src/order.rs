//! What a player can tell their army, and why it may be refused.

use serde::{Deserialize, Serialize};

use crate::{Handle, Pos};

/// Far more waypoints than anyone clicks; it bounds what a unit stores.
pub const MAX_QUEUED_TASKS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Units that are dead or not the sender's are skipped, and the rest obey.
    /// With `queue`, they first finish what they were told before.
    Units { units: Vec<Handle>, task: Task, queue: bool },
    /// Those of the units that have an ability use it now, and go on with their tasks.
    UseAbility { units: Vec<Handle> },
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
    Attack(Handle),
    /// Follow a friend and fight those who come near.
    Guard(Handle),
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
    pub fn centre(self) -> Pos {
        match self {
            Self::Point(place) => place,
            Self::Line(from, to) => from + (to - from).scaled(1, 2),
        }
    }
}
