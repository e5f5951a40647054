//! A spectator's gamepad. Holding the left bumper gives each button a second meaning.

use independencia_engine::PadButton::{self, *};
use independencia_engine::glam::{Vec2, vec3};
use independencia_engine::{Pad, PadEvent};

use super::cameras::{Push, Vantage};
use super::commands::Watching;
use crate::play::bindings::Command;

/// It selects the soldier in the middle of the screen, or lets go of whoever is selected.
pub const PICK: PadButton = East;

pub fn is_shifted(pad: &Pad) -> bool {
    pad.is_held(LeftBumper)
}

fn command(button: PadButton, is_shifted: bool) -> Option<Command> {
    Some(Command::Watch(match (button, is_shifted) {
        (Start, _) => return Some(Command::Menu),
        (Select, false) => return Some(Command::FullMap),
        (Up, false) => return Some(Command::ChangeSpeed(1)),
        (Down, false) => return Some(Command::ChangeSpeed(-1)),
        (RightStick, true) => return Some(Command::ResetCamera),
        (South, false) => Watching::Play,
        (Left, false) => Watching::Skip(-10),
        (Right, false) => Watching::Skip(10),
        (West, false) => Watching::NextVantage,
        (North, false) => Watching::Vantage(Vantage::Director),
        (RightBumper, false) => Watching::NextPanel,
        (LeftStick, false) => Watching::NextEyes,
        (RightStick, false) => Watching::NextPlayer,
        (Left, true) => Watching::NextMark(false),
        (Right, true) => Watching::NextMark(true),
        (Up, true) => Watching::Live,
        (Down, true) => Watching::Start,
        (South, true) => Watching::Step(1),
        (East, true) => Watching::Step(-1),
        (West, true) => Watching::Spoilers,
        (North, true) => Watching::CleanFeed,
        (RightBumper, true) => Watching::LargeText,
        _ => return None,
    }))
}

pub fn commands(pad: &Pad) -> impl Iterator<Item = Command> {
    pad.events().iter().filter_map(|event| match *event {
        PadEvent::Pressed(button) => command(button, is_shifted(pad)),
        _ => None,
    })
}

/// The sticks are squared, so that a light touch makes a slow pan. The triggers sink and rise, or else zoom.
pub fn push(pad: &Pad) -> Push {
    let [left, right] = [pad.left_stick(), pad.right_stick()].map(|stick: Vec2| stick * stick.length());
    let triggers = f32::from(pad.is_held(RightTrigger)) - f32::from(pad.is_held(LeftTrigger));
    let (rise, zoom) = if is_shifted(pad) { (0.0, triggers) } else { (triggers, 0.0) };
    Push { travel: vec3(left.x, rise, -left.y), turn: right, zoom }
}

/// Buttons, and the key of the text that says what they do.
pub fn hints(pad: &Pad) -> &'static [(&'static [PadButton], &'static str)] {
    match is_shifted(pad) {
        false => &[
            (&[South], "action-pause"),
            (&[Left, Right], "pad-skip"),
            (&[Up, Down], "pause-speed"),
            (&[West], "keys-camera"),
            (&[North], "camera-director"),
            (&[PICK], "pad-soldier"),
            (&[RightBumper], "pad-panel"),
            (&[LeftStick], "pad-fog"),
            (&[RightStick], "watch-follow"),
            (&[LeftBumper], "pad-more"),
        ],
        true => &[
            (&[Left, Right], "pad-marks"),
            (&[Down, Up], "pad-ends"),
            (&[East, South], "pad-step"),
            (&[West], "watch-spoilers"),
            (&[North], "pad-clean"),
            (&[RightBumper], "action-large-text"),
            (&[LeftTrigger, RightTrigger], "pad-zoom"),
        ],
    }
}
