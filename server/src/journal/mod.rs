//! What lets a match outlive its server. A journal is a snapshot and all that entered the match after it, so
//! re-running it gives the match again.

mod file;
mod incidents;
mod log;
mod rerun;
mod vault;

pub use file::{Journal, Preface, assemble};
use independencia_protocol::replay::Glance;
use independencia_protocol::{MatchSummary, Pace, SaveId};
use independencia_world::{Order, Seat, Tick};
pub use log::Log;
pub use rerun::Rerun;
use serde::{Deserialize, Serialize};
pub use vault::{JournalId, Recovered, Vault};

use crate::lobby::{Guard, PauseRecord};
use crate::saves::{Lineage, PlayerKey};

/// One thing that entered a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Order {
        seat: Seat,
        number: u32,
        order: Order,
    },
    /// Where a player looks. It changes only the replay.
    Glance {
        seat: Seat,
        glance: Glance,
    },
    /// The seats whose people are connected, from now on.
    Present(Vec<Seat>),
    /// The computer takes an absent person's army, or gives it back.
    StandIn {
        seat: Seat,
        is_on: bool,
    },
    Tick,
    /// Of the state at this point, so that a re-run can tell that it agrees.
    Hash(u64),
    Roll(Box<Roll>),
}

/// What a room knows of its match that the match itself does not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub summary: MatchSummary,
    pub holders: Vec<(Seat, PlayerKey)>,
    pub lineage: Lineage,
    /// The save that the match was loaded from, and its tick.
    pub origin: Option<(SaveId, Tick)>,
    pub pace: Pace,
    pub pauses: PauseRecord,
    pub guard: Guard,
}

/// The beginning of a journal, on its way to the disk.
pub struct Snapshot {
    pub roll: Roll,
    /// The match, serialised.
    pub bytes: Vec<u8>,
}
