//! What each key does. Keys are places on the keyboard, so every layout has the same hand position.

use independencia_engine::Key;
use independencia_engine::glam::Vec2;
use independencia_world::{Kind, Product, StructureKind, Tax};

/// A command that waits for a click to say where or whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Attack,
    Patrol,
    Guard,
    Repair,
    Build(StructureKind),
    /// Where a structure's new units go.
    Rally,
    /// Where volunteers go.
    Gather,
}

/// What volunteers are told to do as they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Stay,
    Arm(Kind),
    ArmInTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Aim(Aim),
    Stop,
    Hold,
    Ability,
    Arm(Kind),
    Produce(Product),
    Demolish,
    SetTax(Tax),
    Call(Call),
    SelectLeader,
    SelectArmy,
    SelectIdle,
    SelectWorkshop,
    SelectTown,
    /// One of the ten control groups, by its digit.
    Group(usize),
    ResetCamera,
    LookAtAlert,
    Pause,
    /// By so many steps.
    ChangeSpeed(isize),
    QuickSave,
    Chat,
    Cancel,
}

/// These mean something only while the grid offers them.
const OFFERED: [(Key, Command); 9] = [
    (Key::KeyA, Command::Aim(Aim::Attack)),
    (Key::KeyP, Command::Aim(Aim::Patrol)),
    (Key::KeyG, Command::Aim(Aim::Guard)),
    (Key::KeyS, Command::Stop),
    (Key::KeyH, Command::Hold),
    (Key::KeyR, Command::Aim(Aim::Repair)),
    (Key::KeyY, Command::Aim(Aim::Rally)),
    (Key::KeyY, Command::Aim(Aim::Gather)),
    (Key::Delete, Command::Demolish),
];

/// For what the rules define, in the order in which the grid offers it.
pub const GRID_KEYS: [Key; 7] = [Key::KeyZ, Key::KeyX, Key::KeyC, Key::KeyV, Key::KeyB, Key::KeyN, Key::KeyM];

const BINDINGS: &[(Key, Command)] = &[
    (Key::KeyQ, Command::Ability),
    (Key::F1, Command::SelectLeader),
    (Key::F2, Command::SelectArmy),
    (Key::F3, Command::SelectIdle),
    (Key::F4, Command::SelectWorkshop),
    (Key::F5, Command::SelectTown),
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
    (Key::F6, Command::QuickSave),
    (Key::F9, Command::Pause),
    (Key::Pause, Command::Pause),
    (Key::Minus, Command::ChangeSpeed(-1)),
    (Key::NumpadSubtract, Command::ChangeSpeed(-1)),
    (Key::Equal, Command::ChangeSpeed(1)),
    (Key::NumpadAdd, Command::ChangeSpeed(1)),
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
        BINDINGS.iter().chain(&OFFERED).find(|binding| binding.1 == self).map(|binding| binding.0)
    }
}
