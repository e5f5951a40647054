//! The kinds of ground.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    Grass,
    Clay,
    Field,
    Road,
    Cobbles,
    Rock,
    Sand,
    /// Hides those who stand in it, and what lies behind.
    Woods,
    Ford,
    /// Too deep to wade.
    Water,
    /// Water below, and a deck to walk on.
    Bridge,
    /// Bare rock that nobody climbs or sees through.
    Crag,
}

const SYMBOLS: [(Ground, char); 12] = [
    (Ground::Grass, '.'),
    (Ground::Clay, ','),
    (Ground::Field, 'f'),
    (Ground::Road, '='),
    (Ground::Cobbles, '+'),
    (Ground::Rock, '^'),
    (Ground::Sand, ':'),
    (Ground::Woods, 't'),
    (Ground::Ford, '-'),
    (Ground::Water, '~'),
    (Ground::Bridge, 'b'),
    (Ground::Crag, '#'),
];

impl Ground {
    pub const COUNT: usize = SYMBOLS.len();

    pub fn all() -> impl Iterator<Item = Ground> {
        SYMBOLS.into_iter().map(|(ground, _)| ground)
    }

    pub fn is_walkable(self) -> bool {
        !matches!(self, Ground::Water | Ground::Crag)
    }

    pub fn is_wet(self) -> bool {
        matches!(self, Ground::Ford | Ground::Water | Ground::Bridge)
    }

    /// How it is written in a map file.
    pub fn symbol(self) -> char {
        SYMBOLS[self as usize].1
    }

    pub fn from_symbol(symbol: char) -> Option<Ground> {
        Self::all().find(|ground| ground.symbol().eq_ignore_ascii_case(&symbol))
    }
}
