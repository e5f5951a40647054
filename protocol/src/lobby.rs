//! Finding a match, and gathering in it.

use std::ops::RangeInclusive;

use independencia_world::{Level, Mode, PerSide, Seat, Side, Tick};
use serde::{Deserialize, Serialize};

use crate::{Password, SaveId};

/// What a client can ask for, orders aside. A refusal is the only direct answer to most of them:
/// success shows in the next [`RoomState`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    ListMatches,
    /// Opens a match and joins it as its host.
    Create {
        settings: MatchSettings,
        role: Role,
    },
    /// Someone who has a seat in a running match gets it back.
    Join {
        name: String,
        role: Role,
        /// Nobody needs it who has been in the match before.
        password: Option<Password>,
    },
    Leave,
    /// For a player, once the match is over: goes to a new one with the same seats and settings, which the first who
    /// asks opens. Like `Create` and `Join`, it leaves the match that one is in even if it is refused.
    Rematch,
    /// Before the start: changes side, or between playing and watching.
    SetRole(Role),
    /// The match starts when every seat is taken and ready.
    SetReady(bool),
    /// For a battle: the part of one's army that shoots, in per cent.
    SetMix {
        ranged_percent: u8,
    },
    /// For the host: opens another seat.
    AddSeat(Side),
    /// For the host: fills a free seat, or a new one if there is none.
    AddComputer(Side, Level),
    /// For the host: a computer's seat becomes free, and a free one is closed.
    /// In a loaded match it is for anyone seated, and frees the seat of someone who is awaited for anyone to take.
    ClearSeat(Seat),
    /// For the host, before the start: the player or spectator of this name must leave, and cannot come back.
    Kick(String),
    Chat {
        scope: ChatScope,
        text: String,
    },
    /// For a player in a running match: points a place out to their side.
    Ping(independencia_world::Pos),
    /// For anyone with a seat in a running match. It replaces their own save of that name, if they have one.
    /// The answer is `Saved`, once the file is safe, or a refusal.
    Save {
        name: String,
    },
    /// The answer is `Saves`: those of matches in which the client had a seat, or in single-player all of them.
    ListSaves,
    /// Opens a match from a save, and joins it as its host in the seat that one had. It gathers like any other:
    /// the other people return with `Join`, and play goes on when all have sent `SetReady`.
    /// Like `Create` and `Join`, it leaves the match that one is in even if it is refused.
    Load {
        save: SaveId,
        /// For the new match.
        name: String,
    },
    /// For one's own saves. The answer is `Saves`.
    DeleteSave(SaveId),
    /// The only person with a seat sets it freely, and before the start sets the pace that the match begins with.
    /// Among several people the speed is fixed, and it begins or ends a [`Pause`].
    SetPace(Pace),
}

/// How fast a match runs. While it is paused no views come, and orders wait for play to resume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    pub is_paused: bool,
    /// Within [`Pace::SPEEDS`]. At 200, twice as many ticks pass in a second, each with its view.
    pub speed_percent: u16,
}

/// A pause in a match with several people. The room's state comes again each second while it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pause {
    pub by: Seat,
    /// Until play resumes by itself.
    pub seconds_left: u32,
    /// Until any player may resume. The one who paused may at once.
    pub seconds_reserved: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSettings {
    pub name: String,
    /// One of the names in the server's welcome.
    pub map: String,
    /// A mission seats people on its own side only, and on as many seats as `seats_per_side`.
    pub mode: Mode,
    pub seats_per_side: u8,
    /// For a battle. `None` takes the size that the rules give.
    pub army_size: Option<u32>,
    /// Others need it to play or watch.
    pub password: Option<Password>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// `None` takes any free seat.
    Player(Option<Side>),
    Spectator,
}

/// What anyone on the server may know of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSummary {
    pub name: String,
    pub map: String,
    pub mode: Mode,
    pub army_size: u32,
    pub phase: Phase,
    pub seats: PerSide<Vec<Occupant>>,
    pub spectators: u32,
    pub has_password: bool,
    /// In a list of matches: a seat is kept for the client who asked.
    pub keeps_your_seat: bool,
}

/// As spectators see it, so that a list of matches tells no more than they know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Gathering,
    Playing,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    Free,
    Person {
        name: String,
        ready: bool,
    },
    Computer(Level),
    /// In a loaded match that is gathering: the seat is kept for someone who has not come back yet.
    Awaited {
        name: String,
    },
}

/// The match that a client is in, and their place in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomState {
    pub summary: MatchSummary,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    pub is_host: bool,
    /// The host's name.
    pub host: String,
    /// The spectators' names, until the start.
    pub watching: Vec<String>,
    pub pace: Pace,
    pub pause: Option<Pause>,
    /// How many more this seat may begin, among several people.
    pub pauses_left: u8,
    /// For a match that was loaded: the tick of its save. Its seats and settings cannot be changed.
    pub loaded_tick: Option<Tick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChatScope {
    /// While a match runs, players and spectators do not hear each other.
    All,
    Team,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    pub from: String,
    /// `None` for a spectator.
    pub side: Option<Side>,
    pub scope: ChatScope,
    pub text: String,
}

impl Request {
    /// Without a password.
    pub fn join(name: &str, role: Role) -> Self {
        Self::Join { name: name.to_owned(), role, password: None }
    }
}

impl Pace {
    pub const NORMAL: Self = Self { is_paused: false, speed_percent: 100 };
    /// Slower would no longer look smooth, and faster cannot be played.
    pub const SPEEDS: RangeInclusive<u16> = 50..=400;
}

impl MatchSettings {
    /// One seat a side, in the default mode.
    pub fn duel(name: &str, map: &str) -> Self {
        Self {
            name: name.to_owned(),
            map: map.to_owned(),
            mode: Mode::default(),
            seats_per_side: 1,
            army_size: None,
            password: None,
        }
    }
}

impl Occupant {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Person { name, .. } | Self::Awaited { name } => Some(name),
            Self::Free | Self::Computer(_) => None,
        }
    }
}

impl MatchSummary {
    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.seats[seat.side].get(usize::from(seat.index))
    }

    pub fn is_ready(&self, seat: Seat) -> bool {
        matches!(self.occupant(seat), Some(Occupant::Person { ready: true, .. } | Occupant::Computer(_)))
    }
}
