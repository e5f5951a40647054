//! What each button of a pad does, and the hints that say so.

use independencia_engine::PadButton::{self, *};

use crate::play::bindings::{Aim, Command};

/// The buttons mean different things in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Field,
    /// A command waits for its target.
    Aiming,
    /// The left bumper is held.
    Groups,
    /// The grid of commands is open.
    Grid,
}

impl Layer {
    /// For the buttons that simply give a command.
    pub(super) fn command(self, button: PadButton) -> Option<Command> {
        Some(match (self, button) {
            (_, Start) => Command::Menu,
            (_, Select) => Command::FullMap,
            (Layer::Groups, Up) => Command::Group(1),
            (Layer::Groups, Right) => Command::Group(2),
            (Layer::Groups, Down) => Command::Group(3),
            (Layer::Groups, Left) => Command::Group(4),
            (Layer::Groups, North) => Command::Ability,
            (Layer::Groups, West) => Command::Stop,
            (Layer::Groups, East) => Command::Hold,
            (Layer::Groups, RightStick) => Command::ResetCamera,
            (Layer::Field, North) => Command::Aim(Aim::Attack),
            (Layer::Field, RightBumper) => Command::SelectArmy,
            (Layer::Field, Up) => Command::SelectLeader,
            (Layer::Field, Down) => Command::SelectIdle,
            (Layer::Field, Left) => Command::SelectWorkshop,
            (Layer::Field, Right) => Command::SelectTown,
            (Layer::Field, LeftStick) => Command::Aim(Aim::Ping),
            (Layer::Field, RightStick) => Command::LookAtAlert,
            _ => return None,
        })
    }

    /// The button that gives a command, for a panel to show in place of its key.
    pub fn button(self, command: Command) -> Option<PadButton> {
        let buttons = [Up, Down, Left, Right, RightBumper, LeftStick, Select, Start];
        buttons.into_iter().find(|&button| self.command(button) == Some(command))
    }

    /// Buttons, and the key of the text that says what they do. The panels show the rest.
    pub fn hints(self) -> &'static [(&'static [PadButton], &'static str)] {
        match self {
            Layer::Field => &[
                (&[South], "pad-select"),
                (&[West], "pad-order"),
                (&[North], "command-attack"),
                (&[RightTrigger], "pad-grid"),
                (&[LeftTrigger], "pad-queue"),
                (&[LeftBumper], "pad-more"),
            ],
            Layer::Aiming => &[(&[South], "pad-here"), (&[East], "menu-cancel"), (&[LeftTrigger], "pad-queue")],
            Layer::Groups => &[
                (&[Up, Right, Down, Left], "pad-groups"),
                (&[North], "pad-ability"),
                (&[West], "command-stop"),
                (&[East], "command-hold"),
            ],
            Layer::Grid => {
                &[(&[South], "pad-use"), (&[West], "pad-unqueue"), (&[LeftTrigger], "pad-five"), (&[East], "menu-back")]
            }
        }
    }
}
