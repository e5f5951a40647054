//! A gamepad as a keyboard for menus.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers};
use glam::Vec2;

use crate::{Pad, PadButton};

/// A direction that is held repeats after the first of these, and then at the second.
const REPEAT: (Duration, Duration) = (Duration::from_millis(400), Duration::from_millis(110));
/// A stick that leans this far is a direction.
const LEAN: f32 = 0.6;

const DIRECTIONS: [(PadButton, Vec2, Key); 4] = [
    (PadButton::Up, Vec2::NEG_Y, Key::ArrowUp),
    (PadButton::Down, Vec2::Y, Key::ArrowDown),
    (PadButton::Left, Vec2::NEG_X, Key::ArrowLeft),
    (PadButton::Right, Vec2::X, Key::ArrowRight),
];
const BUTTONS: [(PadButton, Key, Modifiers); 4] = [
    (PadButton::South, Key::Enter, Modifiers::NONE),
    (PadButton::East, Key::Escape, Modifiers::NONE),
    (PadButton::LeftBumper, Key::Tab, Modifiers::SHIFT),
    (PadButton::RightBumper, Key::Tab, Modifiers::NONE),
];

#[derive(Default)]
pub struct PadKeys {
    /// The direction that is held, and when it next repeats.
    held: Option<(Key, Instant)>,
}

impl PadKeys {
    pub fn events(&mut self, pad: &Pad, now: Instant) -> Vec<Event> {
        let leaning =
            DIRECTIONS.iter().find(|&&(button, way, _)| pad.is_held(button) || pad.left_stick().dot(way) > LEAN);
        let before = self.held;
        self.held = leaning.map(|&(.., key)| match before.filter(|&(held, _)| held == key) {
            None => (key, now + REPEAT.0),
            Some((_, due)) => (key, if now < due { due } else { now + REPEAT.1 }),
        });
        // A button may go down and up again between two frames.
        let tapped = DIRECTIONS.iter().find(|&&(button, ..)| pad.was_pressed(button));
        let step = tapped.or(leaning.filter(|_| self.held != before)).map(|&(.., key)| (key, Modifiers::NONE));
        let pressed =
            BUTTONS.iter().filter(|&&(button, ..)| pad.was_pressed(button)).map(|&(_, key, held)| (key, held));
        let tap = |(key, modifiers)| {
            [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
        };
        step.into_iter().chain(pressed).flat_map(tap).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{PadAxis, PadSignal};

    #[test]
    fn a_stick_that_is_held_steps_once_and_then_repeats() {
        let (mut keys, mut pad, start) = (PadKeys::default(), Pad::default(), Instant::now());
        pad.take(PadSignal::Axis(PadAxis::LeftY, 1.0));
        let steps =
            [0, 100, 390, 400, 450, 520].map(|ms| keys.events(&pad, start + Duration::from_millis(ms)).len() / 2);
        assert_eq!(steps, [1, 0, 0, 1, 0, 1]);
    }
}
