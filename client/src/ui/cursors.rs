//! The pointer's picture, which says what a click would do.

use std::sync::OnceLock;

use independencia_engine::Cursor;

use crate::art::pictures;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Plain,
    Attack,
    Build,
    Repair,
    Guard,
    Rally,
    Forbidden,
}

/// The files, in the order of the variants.
const NAMES: [&str; 7] = ["pointer", "attack", "build", "repair", "guard", "rally", "forbidden"];

impl Pointer {
    /// `None`, which is the system's own, if its file cannot be read.
    pub fn cursor(self) -> Option<Cursor> {
        static MADE: [OnceLock<Option<Cursor>>; NAMES.len()] = [const { OnceLock::new() }; NAMES.len()];
        let make = || pictures::cursor(NAMES[self as usize]).map(|(image, tip)| Cursor::new(&image, tip));
        MADE[self as usize].get_or_init(make).clone()
    }
}
