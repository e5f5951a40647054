//! Pads on Windows and macOS, through gilrs.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};

use super::{PadAxis, PadButton, PadSignal, Rumble, magnitude};

pub struct Devices {
    gilrs: Option<Gilrs>,
    last_used: Option<GamepadId>,
    /// It stops when it is dropped.
    effect: Option<Effect>,
}

impl Default for Devices {
    fn default() -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| tracing::warn!(%error, "gamepads cannot be used")).ok();
        Self { gilrs, last_used: None, effect: None }
    }
}

fn button_of(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}

fn signal_of(event: EventType) -> Option<PadSignal> {
    Some(match event {
        EventType::Connected => PadSignal::Connected,
        EventType::Disconnected => PadSignal::Disconnected,
        EventType::ButtonPressed(button, _) => PadSignal::Button(button_of(button)?, true),
        EventType::ButtonReleased(button, _) => PadSignal::Button(button_of(button)?, false),
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => PadSignal::Axis(PadAxis::LeftTrigger, value),
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => PadSignal::Axis(PadAxis::RightTrigger, value),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => PadSignal::Axis(PadAxis::LeftX, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => PadSignal::Axis(PadAxis::LeftY, -value),
        EventType::AxisChanged(Axis::RightStickX, value, _) => PadSignal::Axis(PadAxis::RightX, value),
        EventType::AxisChanged(Axis::RightStickY, value, _) => PadSignal::Axis(PadAxis::RightY, -value),
        _ => return None,
    })
}

impl Devices {
    pub fn poll(&mut self, report: &mut dyn FnMut(PadSignal)) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            if let Some(signal) = signal_of(event.event) {
                self.last_used = Some(event.id);
                report(signal);
            }
        }
    }

    pub fn rumble(&mut self, Rumble { heavy, light, length }: Rumble) {
        let (Some(gilrs), Some(pad)) = (&mut self.gilrs, self.last_used) else { return };
        let play_for = Ticks::from_ms(length.as_millis() as u32);
        let motor =
            |kind| BaseEffect { kind, scheduling: Replay { play_for, ..Replay::default() }, ..Default::default() };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: magnitude(heavy) }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: magnitude(light) }))
            .repeat(Repeat::For(play_for))
            .gamepads(&[pad])
            .finish(gilrs);
        // A pad with no motors refuses, and is left still.
        self.effect = effect.and_then(|effect| effect.play().map(|()| effect)).ok();
    }
}
