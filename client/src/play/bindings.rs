//! What each key does. Keys are places on the keyboard, so every layout has the same hand position.

use independencia_engine::Key;
use independencia_engine::glam::Vec2;

/// A command that waits for a click to say where or whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Attack,
    Patrol,
    Guard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Aim(Aim),
    Stop,
    Hold,
    Ability,
    SelectLeader,
    SelectArmy,
    /// One of the ten control groups, by its digit.
    Group(usize),
    ResetCamera,
    LookAtAlert,
    Chat,
    Cancel,
}

const BINDINGS: [(Key, Command); 23] = [
    (Key::KeyA, Command::Aim(Aim::Attack)),
    (Key::KeyP, Command::Aim(Aim::Patrol)),
    (Key::KeyG, Command::Aim(Aim::Guard)),
    (Key::KeyS, Command::Stop),
    (Key::KeyH, Command::Hold),
    (Key::KeyQ, Command::Ability),
    (Key::F1, Command::SelectLeader),
    (Key::F2, Command::SelectArmy),
    (Key::Digit0, Command::Group(0)),
    (Key::Digit1, Command::Group(1)),
    (Key::Digit2, Command::Group(2)),
    (Key::Digit3, Command::Group(3)),
    (Key::Digit4, Command::Group(4)),
    (Key::Digit5, Command::Group(5)),
    (Key::Digit6, Command::Group(6)),
    (Key::Digit7, Command::Group(7)),
    (Key::Digit8, Command::Group(8)),
    (Key::Digit9, Command::Group(9)),
    (Key::Home, Command::ResetCamera),
    (Key::Space, Command::LookAtAlert),
    (Key::Enter, Command::Chat),
    (Key::NumpadEnter, Command::Chat),
    (Key::Escape, Command::Cancel),
];

/// While held, each pans this way on the screen.
pub const PAN_KEYS: [(Key, Vec2); 4] =
    [(Key::ArrowLeft, Vec2::NEG_X), (Key::ArrowRight, Vec2::X), (Key::ArrowUp, Vec2::NEG_Y), (Key::ArrowDown, Vec2::Y)];
pub const TURN_KEYS: [(Key, f32); 4] =
    [(Key::PageUp, -1.0), (Key::PageDown, 1.0), (Key::Comma, -1.0), (Key::Period, 1.0)];
pub const FULL_SCREEN_KEY: Key = Key::F11;

impl Command {
    pub fn of_key(key: Key) -> Option<Self> {
        BINDINGS.iter().find(|binding| binding.0 == key).map(|binding| binding.1)
    }

    pub fn key(self) -> Option<Key> {
        BINDINGS.iter().find(|binding| binding.1 == self).map(|binding| binding.0)
    }
}
