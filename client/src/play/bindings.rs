//! The commands that a player can give, and the keys that they have until the player chooses others.

use independencia_protocol::ChatScope;
use independencia_world::{Kind, Product, StructureKind, Tax};

use crate::watch::commands::{self, Watching};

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
    /// A place to point out to one's side.
    Ping,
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
    /// Whatever the grid offers to build, make or choose at this place.
    Slot(usize),
    SelectLeader,
    SelectArmy,
    SelectIdle,
    SelectWorkshop,
    SelectTown,
    /// One of the ten control groups, by its digit.
    Group(usize),
    Bookmark(usize),
    /// While held, rightward and downward on the screen.
    Pan(i8, i8),
    /// While held.
    Turn(i8),
    /// While held. Positive is nearer.
    Zoom(i8),
    /// While held, every health bar and the selection's range.
    ShowDetails,
    ResetCamera,
    LookAtAlert,
    FullMap,
    Players,
    Pause,
    /// By so many steps.
    ChangeSpeed(isize),
    QuickSave,
    Chat(ChatScope),
    Menu,
    FullScreen,
    Watch(Watching),
    /// Escape, which cannot be given away: it backs out of whatever is in hand, or else opens the menu.
    Cancel,
}

/// For whom a key works. A players' command and a spectators' may share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whom {
    Everyone,
    Players,
    Spectators,
}

/// Commands that stand together on the page of keys.
pub struct Section {
    /// The key of its text.
    pub heading: &'static str,
    pub whom: Whom,
    /// Each command, its name in the settings file and in texts, and its usual keys.
    pub actions: &'static [(Command, &'static str, &'static [&'static str])],
}

pub const BOOKMARKS: usize = 4;

pub const SECTIONS: &[Section] = &[
    Section {
        heading: "keys-orders",
        whom: Whom::Players,
        actions: &[
            (Command::Aim(Aim::Attack), "attack", &["A"]),
            (Command::Stop, "stop", &["S"]),
            (Command::Hold, "hold", &["H"]),
            (Command::Aim(Aim::Patrol), "patrol", &["P"]),
            (Command::Aim(Aim::Guard), "guard", &["G"]),
            (Command::Ability, "ability", &["Q"]),
            (Command::Aim(Aim::Repair), "repair", &["R"]),
            (Command::Aim(Aim::Rally), "rally", &["Y"]),
            (Command::Demolish, "demolish", &["Delete"]),
            (Command::Aim(Aim::Ping), "ping", &["T"]),
            (Command::Slot(0), "slot_1", &["Z"]),
            (Command::Slot(1), "slot_2", &["X"]),
            (Command::Slot(2), "slot_3", &["C"]),
            (Command::Slot(3), "slot_4", &["V"]),
            (Command::Slot(4), "slot_5", &["B"]),
            (Command::Slot(5), "slot_6", &["N"]),
        ],
    },
    Section {
        heading: "keys-selection",
        whom: Whom::Players,
        actions: &[
            (Command::SelectLeader, "leader", &["F1"]),
            (Command::SelectArmy, "army", &["F2"]),
            (Command::SelectIdle, "idle", &["F3"]),
            (Command::SelectWorkshop, "workshop", &["F4"]),
            (Command::SelectTown, "town", &["F5"]),
            (Command::LookAtAlert, "last_alert", &["Space"]),
            (Command::Group(1), "group_1", &["1"]),
            (Command::Group(2), "group_2", &["2"]),
            (Command::Group(3), "group_3", &["3"]),
            (Command::Group(4), "group_4", &["4"]),
            (Command::Group(5), "group_5", &["5"]),
            (Command::Group(6), "group_6", &["6"]),
            (Command::Group(7), "group_7", &["7"]),
            (Command::Group(8), "group_8", &["8"]),
            (Command::Group(9), "group_9", &["9"]),
            (Command::Group(0), "group_10", &["0"]),
        ],
    },
    Section {
        heading: "keys-camera",
        whom: Whom::Everyone,
        actions: &[
            (Command::Pan(0, -1), "pan_up", &["ArrowUp"]),
            (Command::Pan(0, 1), "pan_down", &["ArrowDown"]),
            (Command::Pan(-1, 0), "pan_left", &["ArrowLeft"]),
            (Command::Pan(1, 0), "pan_right", &["ArrowRight"]),
            (Command::Turn(-1), "turn_left", &["PageUp", "Comma"]),
            (Command::Turn(1), "turn_right", &["PageDown", "Period"]),
            (Command::Zoom(1), "zoom_in", &["BracketRight"]),
            (Command::Zoom(-1), "zoom_out", &["BracketLeft"]),
            (Command::ResetCamera, "reset_camera", &["Home"]),
            (Command::Bookmark(0), "bookmark_1", &["I"]),
            (Command::Bookmark(1), "bookmark_2", &["O"]),
            (Command::Bookmark(2), "bookmark_3", &["K"]),
            (Command::Bookmark(3), "bookmark_4", &["L"]),
            (Command::FullMap, "map", &["M"]),
            (Command::ShowDetails, "details", &["AltLeft", "AltRight"]),
        ],
    },
    Section {
        heading: "keys-match",
        whom: Whom::Everyone,
        actions: &[
            (Command::Chat(ChatScope::All), "chat", &["Enter", "NumpadEnter"]),
            (Command::Chat(ChatScope::Team), "team_chat", &["Shift+Enter", "Shift+NumpadEnter"]),
            (Command::Players, "players", &["F7"]),
            (Command::Pause, "pause", &["F9", "Pause"]),
            (Command::ChangeSpeed(-1), "slower", &["Minus", "NumpadSubtract"]),
            (Command::ChangeSpeed(1), "faster", &["Equal", "NumpadAdd"]),
            (Command::QuickSave, "quick_save", &["F6"]),
            (Command::Menu, "menu", &["F10"]),
            (Command::FullScreen, "full_screen", &["F11"]),
        ],
    },
    commands::KEYS,
];

impl Command {
    /// It means something only while the grid offers it.
    pub fn needs_an_offer(self) -> bool {
        match self {
            Command::Aim(aim) => aim != Aim::Ping,
            Command::Stop | Command::Hold | Command::Demolish | Command::Slot(_) => true,
            _ => false,
        }
    }

    /// It lasts while its key is down, whatever else is.
    pub fn is_held(self) -> bool {
        matches!(self, Command::Pan(..) | Command::Turn(_) | Command::Zoom(_) | Command::ShowDetails)
            || matches!(self, Command::Watch(Watching::Fly(..)))
    }

    pub fn works_over_a_page(self) -> bool {
        matches!(self, Command::Cancel | Command::Menu | Command::QuickSave | Command::Chat(_))
            || matches!(self, Command::Watch(command) if command.goes_back())
    }

    /// Ctrl with its key sets it.
    pub fn is_set_with_control(self) -> bool {
        matches!(self, Command::Group(_) | Command::Bookmark(_))
    }
}

impl Whom {
    pub fn meets(self, other: Self) -> bool {
        self == other || self == Whom::Everyone || other == Whom::Everyone
    }
}
