//! A room holds one match, from the gathering of its players to its end. It has no socket and no clock:
//! its owner passes on what clients say, calls [`Room::tick`], delivers the mail, and stores the saves.

mod allowance;
mod feed;
mod guard;
mod logbook;
mod members;
mod pacer;
mod pauses;
mod plan;
mod rates;
mod room;
mod saver;
mod seats;
mod team;

pub use allowance::Allowance;
use bytes::Bytes;
pub use guard::{Guard, Lock};
use independencia_protocol::{Dismissal, ServerMessage};
pub use pacer::TICK;
pub use pauses::PauseRecord;
pub use room::rematch::Rematch;
pub use room::{RETURN_WAIT_TICKS, Room, STAND_IN_TICKS};
pub use saver::AUTOSAVE_TICKS;

use crate::saves::PlayerKey;

/// Names one connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClientId(pub u64);

#[derive(Clone, Debug)]
pub struct Guest {
    pub id: ClientId,
    pub name: String,
    pub key: PlayerKey,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mail {
    Message(ServerMessage),
    /// The frames that follow go on a new stream.
    OpenFeed,
    Frame(Bytes),
    Dismiss(Dismissal),
}
