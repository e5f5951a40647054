//! What only players are told, and never spectators. Until the match is over it stays within one side.

use independencia_world::{Pos, Seat};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TeamNews {
    /// A player points at a place. They are told too.
    Ping { from: Seat, at: Pos },
    /// It comes whenever it changes, and on a return to the match.
    Surrender(SurrenderVote),
    /// This player has gone to a rematch, where the others are awaited.
    Rematch(Seat),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SurrenderVote {
    /// Those who are connected and have voted.
    pub voters: Vec<Seat>,
    pub needed: u8,
}
