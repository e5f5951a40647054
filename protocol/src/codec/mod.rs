//! Views on the wire.
//!
//! Both ends keep a [`Replica`] in which every unit goes on at its last known velocity. The [`Encoder`] compares its
//! own with the truth and sends what has drifted, so a unit that stands or walks straight costs nothing.

mod delta;
mod encoder;
mod replica;

pub use delta::Delta;
pub use encoder::Encoder;
use independencia_world::{Distance, TILE, Tick, View};
pub use replica::Replica;
use serde::{Deserialize, Serialize};

/// How far a replica's walking unit may be from the truth.
pub const MAX_DRIFT: Distance = Distance(TILE / 8);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Frame {
    /// What changed in the tick after the last frame's.
    Delta(Box<Delta>),
    /// Starts a stream, and catches up a client that fell behind.
    Whole(Box<View>),
    /// For a spectator who comes before the delayed match begins.
    Waiting { ticks_left: Tick },
    /// For spectators, after the view of the tick that they were made in.
    Notes(Box<crate::replay::Notes>),
}
