//! Saved matches: their file, the folder that holds them, and which are kept.

pub mod container;
pub mod file;
mod keeping;
mod store;

use independencia_protocol::{PlayerSecret, SaveId, SaveSummary, random_bytes};
use independencia_world::Seat;
use ring::digest;
use serde::{Deserialize, Serialize};
pub use store::{Access, Store};

use crate::lobby::Guard;
use crate::play::Match;

/// Who a player is. Unlike their secret it cannot be used to pose as them, so a save is safe to pass on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerKey([u8; 32]);

/// Shared by a match, its saves, and every match that is loaded from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Lineage(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    AskedBy(PlayerKey),
    /// An autosave in the course of play.
    Interval,
    /// An autosave as the last player leaves or the server stops.
    Parting,
}

/// All that is known of a save without unpacking it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub summary: SaveSummary,
    pub occasion: Occasion,
    pub lineage: Lineage,
    pub holders: Vec<(Seat, PlayerKey)>,
    pub army_size: u32,
    pub guard: Guard,
}

/// A save on its way to the disk. The store gives it its date.
pub struct Draft {
    pub header: Header,
    pub snapshot: Vec<u8>,
    /// The save that the match was loaded from. No autosave pushes it out, so one can try again and again.
    pub origin: Option<SaveId>,
}

pub struct Loaded {
    pub id: SaveId,
    pub header: Header,
    pub play: Match,
}

impl PlayerKey {
    pub fn of(secret: PlayerSecret) -> Self {
        Self(digest::digest(&digest::SHA256, &secret.0).as_ref().try_into().expect("SHA-256 has 32 bytes"))
    }
}

impl std::fmt::Display for PlayerKey {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

impl Draft {
    /// This is all of saving that holds the match up.
    pub fn new(header: Header, play: &Match, origin: Option<SaveId>) -> Self {
        Self { header, snapshot: container::encode(play), origin }
    }
}

pub(crate) fn random_number() -> u64 {
    u64::from_le_bytes(random_bytes())
}
