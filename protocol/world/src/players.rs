//! Sides, seats and the levels of computer players.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

pub const SEATS_PER_SIDE: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Comuneros,
    Spanish,
}

/// A player's place in a match. Seat 0 of a side commands its leader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat {
    pub side: Side,
    pub index: u8,
}

/// How well a computer commander plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerSide<T> {
    pub comuneros: T,
    pub spanish: T,
}

impl Side {
    pub const ALL: [Side; 2] = [Side::Comuneros, Side::Spanish];

    #[inline]
    pub fn enemy(self) -> Side {
        match self {
            Side::Comuneros => Side::Spanish,
            Side::Spanish => Side::Comuneros,
        }
    }

    pub fn seat(self, index: u8) -> Seat {
        Seat { side: self, index }
    }
}

impl Level {
    pub const ALL: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];
}

/// Sides and levels are spelt on the command line as they are in files.
macro_rules! spelt_as_in_files {
    ($name:ty) => {
        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(formatter)
            }
        }

        impl FromStr for $name {
            type Err = serde::de::value::Error;
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::deserialize(text.to_lowercase().into_deserializer())
            }
        }
    };
}
spelt_as_in_files!(Side);
spelt_as_in_files!(Level);

impl<T> PerSide<T> {
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self { comuneros: value(Side::Comuneros), spanish: value(Side::Spanish) }
    }

    pub fn try_from_fn<E>(mut value: impl FnMut(Side) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self { comuneros: value(Side::Comuneros)?, spanish: value(Side::Spanish)? })
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;
    #[inline]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::Comuneros => &self.comuneros,
            Side::Spanish => &self.spanish,
        }
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Comuneros => &mut self.comuneros,
            Side::Spanish => &mut self.spanish,
        }
    }
}
