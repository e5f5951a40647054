//! Gamepads. All that are plugged in act as one, and the last one used is the one that rumbles.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod devices;

use std::cell::Cell;
use std::time::Duration;

use glam::{Vec2, vec2};

/// No stick at rest leans this far, however worn.
const SURE_LEAN: f32 = 0.5;
/// A trigger counts as a button from the second of these, until it is back under the first.
const TRIGGER_TRAVEL: (f32, f32) = (0.3, 0.5);

/// Named by place, since makers letter them differently. South is A on an Xbox pad and the cross on a PlayStation's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
}

/// Sticks run from -1 to 1, rightward and downward like the screen. Triggers run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

/// What a device reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadSignal {
    Connected,
    Disconnected,
    Button(PadButton, bool),
    Axis(PadAxis, f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadEvent {
    Connected,
    /// Whatever was held is over, with no `Released`, and must come to nothing.
    Disconnected,
    Pressed(PadButton),
    Released(PadButton),
}

/// The strength of each motor, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    pub heavy: f32,
    pub light: f32,
    pub length: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PadOptions {
    pub is_enabled: bool,
    pub rumbles: bool,
    /// The part of a stick's travel that does nothing, under 1.
    pub dead_zone: f32,
}

#[derive(Debug, Default)]
pub struct Pad {
    pub(crate) options: PadOptions,
    events: Vec<PadEvent>,
    held: Vec<PadButton>,
    axes: [f32; 6],
    is_in_use: bool,
    rumble: Cell<Option<Rumble>>,
}

/// The pads of this computer, as they come and go.
#[derive(Default)]
pub(crate) struct Gamepads(devices::Devices);

impl Default for PadOptions {
    fn default() -> Self {
        Self { is_enabled: true, rumbles: true, dead_zone: 0.15 }
    }
}

impl Pad {
    /// What has happened since the last frame, in order.
    pub fn events(&self) -> &[PadEvent] {
        &self.events
    }

    pub fn was_pressed(&self, button: PadButton) -> bool {
        self.events.contains(&PadEvent::Pressed(button))
    }

    pub fn is_held(&self, button: PadButton) -> bool {
        self.held.contains(&button)
    }

    /// Zero at rest, and at most 1 long.
    pub fn left_stick(&self) -> Vec2 {
        self.stick(PadAxis::LeftX, PadAxis::LeftY)
    }

    pub fn right_stick(&self) -> Vec2 {
        self.stick(PadAxis::RightX, PadAxis::RightY)
    }

    /// With no dead zone.
    pub fn axis(&self, axis: PadAxis) -> f32 {
        self.axes[axis as usize]
    }

    /// Whether a pad has been touched since the mouse and the keyboard last were.
    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    /// Shakes the pad, if it is in use. The strongest of a frame is the one that is felt.
    pub fn rumble(&self, rumble: Rumble) {
        let stronger = self.rumble.get().filter(|asked| asked.heavy > rumble.heavy);
        self.rumble.set(stronger.or(Some(rumble)).filter(|_| self.is_in_use && self.options.rumbles));
    }

    pub fn take_rumble(&mut self) -> Option<Rumble> {
        self.rumble.take()
    }

    pub fn take(&mut self, signal: PadSignal) {
        match signal {
            PadSignal::Connected => self.events.push(PadEvent::Connected),
            PadSignal::Disconnected => {
                self.let_go();
                self.events.push(PadEvent::Disconnected);
            }
            PadSignal::Button(button, is_down) if is_down == self.is_held(button) => {}
            PadSignal::Button(button, true) => {
                self.held.push(button);
                self.events.push(PadEvent::Pressed(button));
                self.is_in_use = true;
            }
            PadSignal::Button(button, false) => {
                self.held.retain(|&held| held != button);
                self.events.push(PadEvent::Released(button));
            }
            PadSignal::Axis(axis, value) => {
                self.axes[axis as usize] = value;
                self.is_in_use |= value.abs() > SURE_LEAN;
                let trigger = match axis {
                    PadAxis::LeftTrigger => PadButton::LeftTrigger,
                    PadAxis::RightTrigger => PadButton::RightTrigger,
                    _ => return,
                };
                let threshold = if self.is_held(trigger) { TRIGGER_TRAVEL.0 } else { TRIGGER_TRAVEL.1 };
                self.take(PadSignal::Button(trigger, value > threshold));
            }
        }
    }

    pub fn end_frame(&mut self) {
        self.events.clear();
    }

    /// The player has turned to the mouse or the keyboard.
    pub(crate) fn set_aside(&mut self) {
        self.is_in_use = false;
    }

    fn let_go(&mut self) {
        (self.held, self.axes, self.is_in_use) = (Vec::new(), [0.0; 6], false);
    }

    fn stick(&self, x: PadAxis, y: PadAxis) -> Vec2 {
        let (way, lean) = vec2(self.axis(x), self.axis(y)).normalize_and_length();
        way * ((lean - self.options.dead_zone) / (1.0 - self.options.dead_zone)).clamp(0.0, 1.0)
    }
}

impl Gamepads {
    /// Call it before each frame. A pad speaks to every program at once, so only the one with the focus listens.
    pub fn exchange(&mut self, pad: &mut Pad, has_focus: bool) {
        if let Some(rumble) = pad.take_rumble() {
            self.0.rumble(rumble);
        }
        if !has_focus || !pad.options.is_enabled {
            pad.let_go();
        }
        if !pad.options.is_enabled {
            return;
        }
        self.0.poll(&mut |signal| {
            if has_focus || matches!(signal, PadSignal::Connected | PadSignal::Disconnected) {
                pad.take(signal);
            }
        });
    }
}

fn magnitude(strength: f32) -> u16 {
    (strength * f32::from(u16::MAX)) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resting_stick_is_still_and_a_full_one_is_one_long() {
        let mut pad = Pad::default();
        pad.take(PadSignal::Axis(PadAxis::LeftX, 0.1));
        assert_eq!((pad.left_stick(), pad.is_in_use()), (Vec2::ZERO, false));
        pad.take(PadSignal::Axis(PadAxis::LeftX, 1.0));
        pad.take(PadSignal::Axis(PadAxis::LeftY, -1.0));
        assert!(pad.left_stick().abs_diff_eq(vec2(1.0, -1.0).normalize(), 1e-6) && pad.is_in_use());
    }

    #[test]
    fn a_trembling_trigger_presses_once() {
        let mut pad = Pad::default();
        for value in [0.4, 0.55, 0.45, 0.6, 0.35, 0.1] {
            pad.take(PadSignal::Axis(PadAxis::RightTrigger, value));
        }
        assert_eq!(pad.events(), [PadEvent::Pressed, PadEvent::Released].map(|event| event(PadButton::RightTrigger)));
    }

    #[test]
    fn unplugging_lets_go_without_a_release_and_ends_the_rumble() {
        let (mut pad, rumble) = (Pad::default(), Rumble { heavy: 1.0, light: 0.0, length: Duration::from_millis(9) });
        pad.take(PadSignal::Button(PadButton::South, true));
        pad.take(PadSignal::Axis(PadAxis::RightY, 1.0));
        pad.rumble(rumble);
        pad.rumble(Rumble { heavy: 0.2, ..rumble });
        assert_eq!(pad.take_rumble(), Some(rumble));

        pad.take(PadSignal::Disconnected);
        pad.rumble(rumble);
        assert_eq!(pad.events(), [PadEvent::Pressed(PadButton::South), PadEvent::Disconnected]);
        assert_eq!((pad.is_held(PadButton::South), pad.right_stick(), pad.take_rumble()), (false, Vec2::ZERO, None));
    }
}
