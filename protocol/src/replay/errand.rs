//! Fetching from a server's replays. Each errand has a two-way stream of its own, so none holds up a match: the client
//! sends an [`Errand`], and the server sends [`Reply`]s up to `Done` or `Refused`.

use independencia_world::Tick;
use serde::{Deserialize, Serialize};

use super::{Section, Summary};

/// Names one replay among a server's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ReplayId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Errand {
    /// For a spectator of that match: the earliest chunk that holds the tick, once spectators have seen all of it.
    Views {
        room: String,
        tick: Tick,
    },
    /// For the same: the notes of each such chunk that ends after the tick.
    Notes {
        room: String,
        after: Tick,
    },
    /// The finished matches that this client may download, newest first.
    List,
    Download(ReplayId),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Section(Section),
    Listed(ReplayId, Summary),
    /// The next part of a file. A download begins with its `Listed`.
    Bytes(bytes::Bytes),
    Done,
    /// The same for what is not there and what is not allowed.
    Refused,
}
