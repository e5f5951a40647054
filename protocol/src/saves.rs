//! Saved matches, as a client knows them. The files stay with the server.
//!
//! For single-player, `Embedded::start(map, Some(data_folder))` keeps them in the player's data folder, and every one
//! is the player's. A save holds its own map and rules, so a server that was started with any map can load it.

use independencia_world::{Mode, PerSide, Tick};
use serde::{Deserialize, Serialize};

use crate::Occupant;

/// Names one save among a server's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SaveId(pub u64);

/// The saves that a client may load.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveList {
    /// Newest first.
    pub saves: Vec<(SaveId, SaveSummary)>,
    /// In single-player: the files that cannot even be listed.
    pub unreadable: Vec<BadSave>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveSummary {
    /// An autosave has the name of its match.
    pub name: String,
    pub is_autosave: bool,
    /// The name under which the map was offered.
    pub map: String,
    pub mode: Mode,
    pub tick: Tick,
    /// The date, in milliseconds since 1970 began in UTC.
    pub saved_at_ms: u64,
    pub seats: PerSide<Vec<Occupant>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("the save {name:?} cannot be loaded: {fault}")]
pub struct BadSave {
    /// The save's name, or its file's if that cannot be read.
    pub name: String,
    pub fault: SaveFault,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum SaveFault {
    #[error("it is damaged")]
    Damaged,
    #[error("it is cut short")]
    Truncated,
    #[error("it is larger than any save may be")]
    Oversized,
    #[error("a newer release wrote it, in format version {0}")]
    Newer(u32),
    #[error("an older release wrote it, in format version {0}")]
    Older(u32),
    /// With the system's own words.
    #[error("its file cannot be read: {0}")]
    Unreadable(String),
    /// Its checksums are right, so it was edited. With what is wrong.
    #[error("no play leads to what it holds: {0}")]
    Unsound(String),
}
