//! Every short sound of the game, and the one call that plays it from anywhere in the interface.

use std::cell::RefCell;
use std::collections::BTreeSet;

use independencia_world::{Order, Side, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A place on the map.
    Field,
    Interface,
    /// The player's own people, whose files end in the side's name.
    Troops,
}

pub struct Manner {
    pub name: &'static str,
    pub origin: Origin,
    pub priority: u8,
    /// The least time between two of them. This is what keeps a great battle, or a fast replay, from being a blur.
    pub gap_seconds: f32,
}

macro_rules! cues {
    ($($cue:ident: $name:literal, $origin:ident, $priority:literal, $gap_seconds:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Cue { $($cue),* }

        impl Cue {
            pub const ALL: &[Self] = &[$(Self::$cue),*];

            pub fn manner(self) -> Manner {
                match self {
                    $(Self::$cue => Manner {
                        name: $name, origin: Origin::$origin, priority: $priority, gap_seconds: $gap_seconds
                    }),*
                }
            }
        }
    };
}

cues! {
    Musket: "musket", Field, 1, 0.13;
    Volley: "volley", Field, 2, 1.1;
    Descarga: "descarga", Field, 3, 1.0;
    Grito: "grito", Field, 3, 1.5;
    Sling: "sling", Field, 1, 0.2;
    Stone: "stone", Field, 1, 0.15;
    Blade: "blade", Field, 1, 0.09;
    Chop: "chop", Field, 1, 0.18;
    Death: "death", Field, 1, 0.35;
    Hammer: "hammer", Field, 0, 0.3;
    Collapse: "collapse", Field, 2, 0.6;

    Select: "select", Troops, 2, 0.05;
    Move: "move", Troops, 3, 0.05;
    Attack: "attack", Troops, 3, 0.05;
    Hold: "hold", Troops, 3, 0.05;
    Guard: "guard", Troops, 3, 0.05;
    Work: "work", Troops, 3, 0.05;
    Arm: "arm", Troops, 3, 0.05;
    Decree: "decree", Troops, 3, 0.05;

    Click: "click", Interface, 1, 0.03;
    Refusal: "refusal", Interface, 3, 0.25;
    Chat: "chat", Interface, 1, 0.5;
    Ping: "ping", Interface, 3, 0.5;
    Ready: "ready", Interface, 0, 2.5;
    Research: "research", Interface, 2, 1.0;
    Built: "built", Interface, 1, 3.0;
    Coins: "coins", Interface, 1, 0.5;
    Bell: "bell", Interface, 3, 3.0;
    Toll: "toll", Interface, 4, 3.0;
    Alert: "alert", Interface, 4, 3.0;
    Danger: "danger", Interface, 4, 3.0;
}

thread_local! {
    /// A set, so that it stays small where nothing takes from it.
    static ASKED: RefCell<BTreeSet<Cue>> = RefCell::default();
}

/// Plays a cue at the end of this frame. Call it from the thread that draws the interface.
pub fn play(cue: Cue) {
    ASKED.with_borrow_mut(|asked| asked.insert(cue));
}

pub(super) fn take_asked() -> BTreeSet<Cue> {
    ASKED.take()
}

impl Cue {
    pub fn answer_to(order: &Order) -> Self {
        match order {
            Order::Units { task, .. } => match task {
                Task::Move(_) => Self::Move,
                Task::AttackMove(_) | Task::Attack(_) => Self::Attack,
                Task::Patrol(_) | Task::Guard(_) => Self::Guard,
                Task::Build { .. } | Task::Repair(_) => Self::Work,
                Task::Arm { .. } => Self::Arm,
                Task::Stop | Task::Hold => Self::Hold,
            },
            Order::UseAbility { .. } => Self::Attack,
            Order::Rally { .. } => Self::Move,
            Order::Cancel { .. } | Order::SetTax { .. } => Self::Coins,
            _ => Self::Decree,
        }
    }

    /// The name of its files, without the number of a variant.
    pub(super) fn file(self, side: Side) -> String {
        match self.manner() {
            Manner { name, origin: Origin::Troops, .. } => format!("sounds/{name}-{side}"),
            Manner { name, .. } => format!("sounds/{name}"),
        }
    }
}
