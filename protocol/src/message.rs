//! The messages of a connection.
//!
//! The client opens one two-way stream. Both ends send a [`Greeting`], the client sends a [`Hello`], and from then on
//! it carries [`ClientMessage`]s and [`ServerMessage`]s. For each match that the client plays or watches, the server
//! opens a one-way stream with an [`Opening`], the packed scenario, and then [`crate::codec::Frame`]s.

use std::fmt;
use std::sync::Arc;

use independencia_world::{Order, Seat, Tick};
use serde::{Deserialize, Serialize};

use crate::replay::{Glance, Statistics};
use crate::{ChatLine, Fingerprint, MatchSummary, Password, Refusal, Request, RoomState, SaveList, SaveSummary};

/// Raise it with any change to what is sent.
const PROTOCOL_VERSION: u32 = 3;

/// Its layout never changes, so that any two releases can tell each other that they differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Greeting {
    pub protocol: u32,
    pub release: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Hello {
    Player {
        name: String,
        secret: PlayerSecret,
        password: Option<Password>,
    },
    /// The answer is a [`ServerStatus`], and nothing more.
    Status,
}

/// What anyone may know of a server, without its password.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerStatus {
    pub name: String,
    pub players: u32,
    pub matches: u32,
    pub has_password: bool,
}

/// Who a player is to one server. Whoever knows it can take that player's seat.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerSecret(pub [u8; 32]);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    Request(Request),
    /// Numbers rise within a match, so an order that is sent again after a reconnection is obeyed once.
    Order {
        number: u32,
        order: Order,
    },
    /// Confirms the frames up to this tick.
    Seen(Tick),
    /// For spectators to follow. It has no answer.
    Glance(Glance),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerMessage {
    Welcome {
        name: String,
        fingerprint: Fingerprint,
        maps: Vec<String>,
    },
    Matches(Vec<MatchSummary>),
    Room(RoomState),
    Chat(ChatLine),
    Team(crate::TeamNews),
    Refused(Refusal),
    OrderDone {
        number: u32,
        refusal: Option<Refusal>,
    },
    Saved(SaveSummary),
    Saves(SaveList),
    /// To each player, once the match is over.
    Statistics(Arc<Statistics>),
    Bulletin(Bulletin),
}

/// News from the server itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bulletin {
    /// The server has restarted, and the match stands still for a moment until its players are back.
    AwaitingPlayers,
    /// The computer leads this person's army until they return.
    StoodInFor {
        name: String,
    },
    Returned {
        name: String,
    },
    /// From whoever runs the server.
    Announcement {
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    /// How far spectators run behind.
    pub delay_ticks: Tick,
    /// The number of the last order that the server has from this seat.
    pub last_order: u32,
}

/// Why a server closes a connection. It travels as the QUIC error code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Dismissal {
    #[error("the server is shutting down")]
    ShuttingDown = 1,
    #[error("the server could not read a message from this client")]
    BadFrame = 2,
    #[error("this client did not read what the server sent")]
    NotReading = 3,
    #[error("the same player connected from somewhere else")]
    Replaced = 4,
    #[error("the match failed on the server")]
    MatchFailed = 5,
    #[error("{}", Refusal::BadName)]
    BadName = 6,
    #[error("{}", Refusal::ReservedName)]
    ReservedName = 20,
    #[error("this server needs a password")]
    PasswordNeeded = 21,
    #[error("that is not this server's password")]
    WrongPassword = 22,
    #[error("{}", Refusal::TooManyGuesses)]
    TooManyGuesses = 23,
    #[error("this server has all the players that it can hold")]
    ServerFull = 24,
    #[error("this server takes no more connections from your address")]
    AddressFull = 25,
    #[error("{}", Refusal::KeptOut)]
    KeptOut = 26,
    #[error("whoever runs this server has disconnected you")]
    Kicked = 30,
    #[error("you are banned from this server")]
    Banned = 31,
    #[error("whoever runs this server has ended the match")]
    MatchEnded = 32,
    #[error("{}", Refusal::Draining)]
    Draining = 33,
}

impl Greeting {
    pub fn ours() -> Self {
        Self { protocol: PROTOCOL_VERSION, release: env!("CARGO_PKG_VERSION").to_owned() }
    }
}

impl fmt::Display for Greeting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} (protocol {})", self.release.escape_debug(), self.protocol)
    }
}

impl fmt::Debug for PlayerSecret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("PlayerSecret(..)")
    }
}

impl Dismissal {
    pub fn close(self, connection: &quinn::Connection) {
        connection.close(self.code(), self.to_string().as_bytes());
    }

    pub fn code(self) -> quinn::VarInt {
        (self as u32).into()
    }

    pub fn from_code(code: quinn::VarInt) -> Option<Self> {
        [Self::ShuttingDown, Self::BadFrame, Self::NotReading, Self::Replaced, Self::MatchFailed, Self::BadName]
            .into_iter()
            .chain([Self::ReservedName, Self::PasswordNeeded, Self::WrongPassword, Self::TooManyGuesses])
            .chain([Self::ServerFull, Self::AddressFull, Self::KeptOut])
            .chain([Self::Kicked, Self::Banned, Self::MatchEnded, Self::Draining])
            .find(|dismissal| dismissal.code() == code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_greeting_keeps_its_layout() {
        let greeting = Greeting { protocol: 1, release: "0.1".into() };
        assert_eq!(*crate::framing::encode(&greeting), [1, 3, b'0', b'.', b'1']);
    }
}
