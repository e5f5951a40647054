//! Keys and the pointer. Keys are named by where they are on the keyboard, whatever its layout.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use glam::Vec2;
pub use winit::event::MouseButton as Button;
pub use winit::keyboard::KeyCode as Key;

use super::{Gesture, key_labels};
use crate::{Pad, PadButton};

const DIRECTIONS: [([Key; 2], PadButton, Vec2); 4] = [
    ([Key::ArrowUp, Key::KeyW], PadButton::Up, Vec2::NEG_Y),
    ([Key::ArrowDown, Key::KeyS], PadButton::Down, Vec2::Y),
    ([Key::ArrowLeft, Key::KeyA], PadButton::Left, Vec2::NEG_X),
    ([Key::ArrowRight, Key::KeyD], PadButton::Right, Vec2::X),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    /// Control, or Command on a Mac.
    pub control: bool,
    pub alt: bool,
}

/// Each event carries the state of its own moment, so that a slow frame cannot change what a click meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    Key {
        key: Key,
        modifiers: Modifiers,
        time: Instant,
    },
    Press {
        button: Button,
        at: Vec2,
        modifiers: Modifiers,
        time: Instant,
    },
    Release {
        button: Button,
        at: Vec2,
        modifiers: Modifiers,
    },
    Move {
        from: Vec2,
        to: Vec2,
        modifiers: Modifiers,
    },
    /// Positive is away from the player.
    Scroll {
        notches: f32,
        at: Vec2,
    },
    /// Whatever was being held or dragged is over, and must come to nothing.
    FocusLost,
}

/// What is meant for the world: presses on the interface and keys typed into it are left out. Places are in points.
#[derive(Debug, Default)]
pub struct Input {
    pub pad: Pad,
    events: Vec<InputEvent>,
    held: HashSet<Key>,
    held_buttons: HashSet<Button>,
    labels: HashMap<Key, String>,
    modifiers: Modifiers,
    pointer: Vec2,
    pointer_inside: bool,
    unfocused: bool,
}

impl Input {
    /// What has happened since the last frame, in order.
    pub fn events(&self) -> &[InputEvent] {
        &self.events
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// Since the last frame.
    pub fn was_pressed(&self, wanted: Key) -> bool {
        self.events.iter().any(|event| matches!(*event, InputEvent::Key { key, .. } if key == wanted))
    }

    pub fn is_button_held(&self, button: Button) -> bool {
        self.held_buttons.contains(&button)
    }

    /// Whether it has gone down since the last frame.
    pub fn was_clicked(&self, wanted: Button) -> bool {
        self.events.iter().any(|event| matches!(*event, InputEvent::Press { button, .. } if button == wanted))
    }

    /// The arrows, WASD, and a pad's cross and left stick together: rightward and downward, from -1 to 1 each way.
    pub fn direction(&self) -> Vec2 {
        let is_held = |keys: &[Key; 2], button| keys.iter().any(|&key| self.is_held(key)) || self.pad.is_held(button);
        let pushed = DIRECTIONS.iter().filter(|(keys, button, _)| is_held(keys, *button)).map(|&(.., way)| way);
        (pushed.sum::<Vec2>() + self.pad.left_stick()).clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// `None` while the pointer is elsewhere or another window has the focus.
    pub fn pointer(&self) -> Option<Vec2> {
        (self.pointer_inside && !self.unfocused).then_some(self.pointer)
    }

    /// What is printed on a key. Where the layout cannot be asked, it is the QWERTY name until the key is pressed.
    pub fn label(&self, key: Key) -> String {
        self.labels.get(&key).cloned().unwrap_or_else(|| key_labels::usual(key))
    }

    /// The same keyboard with nobody at it, for whatever lies behind a dialogue.
    pub fn muted(&self) -> Self {
        Self { labels: self.labels.clone(), ..Self::default() }
    }

    pub(super) fn last_pointer(&self) -> Vec2 {
        self.pointer
    }

    pub(super) fn is_focused(&self) -> bool {
        !self.unfocused
    }

    pub(super) fn end_frame(&mut self) {
        self.events.clear();
        self.pad.end_frame();
    }

    /// From what each key types.
    pub fn learn_labels(&mut self, typed: impl IntoIterator<Item = (Key, String)>) {
        self.labels.extend(typed.into_iter().filter_map(|(key, text)| Some((key, key_labels::local(key, &text)?))));
    }

    pub(super) fn take(&mut self, gesture: &Gesture, time: Instant, interface: &egui::Context) {
        let (at, modifiers) = (self.pointer, self.modifiers);
        let on_interface = || {
            interface.layer_id_at(egui::pos2(at.x, at.y)).is_some_and(|layer| layer.order != egui::Order::Background)
        };
        if matches!(gesture, Gesture::KeyDown(..) | Gesture::ButtonDown(_) | Gesture::Move(_)) {
            self.pad.set_aside();
        }
        match *gesture {
            Gesture::Pad(signal) => self.pad.take(signal),
            Gesture::KeyDown(key, ref typed) if !interface.text_edit_focused() => {
                self.learn_labels(typed.clone().filter(|_| modifiers == Modifiers::default()).map(|text| (key, text)));
                self.held.insert(key);
                self.events.push(InputEvent::Key { key, modifiers, time });
            }
            Gesture::KeyUp(key) => _ = self.held.remove(&key),
            Gesture::Modifiers(modifiers) => self.modifiers = modifiers,
            Gesture::Move(to) => {
                (self.pointer, self.pointer_inside) = (to, true);
                self.events.push(InputEvent::Move { from: at, to, modifiers });
            }
            Gesture::Leave => self.pointer_inside = false,
            Gesture::ButtonUp(button) => {
                self.held_buttons.remove(&button);
                self.events.push(InputEvent::Release { button, at, modifiers });
            }
            Gesture::ButtonDown(button) if !on_interface() => {
                self.held_buttons.insert(button);
                self.events.push(InputEvent::Press { button, at, modifiers, time });
            }
            Gesture::Scroll(notches) if !on_interface() => self.events.push(InputEvent::Scroll { notches, at }),
            Gesture::Focus(true) => self.unfocused = false,
            Gesture::Focus(false) => {
                (self.unfocused, self.modifiers) = (true, Modifiers::default());
                self.held.clear();
                self.held_buttons.clear();
                self.events.push(InputEvent::FocusLost);
            }
            Gesture::KeyDown(..) | Gesture::Type(_) | Gesture::ButtonDown(_) | Gesture::Scroll(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use winit::dpi::PhysicalPosition;
    use winit::event::{DeviceId, WindowEvent};

    use super::*;

    #[test]
    fn the_pointer_is_in_points_and_losing_focus_lets_go_of_everything() {
        let (mut input, interface) = (Input::default(), egui::Context::default());
        let position = PhysicalPosition::new(300.0, 150.0);
        let moved = Gesture::of(&WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position }, 1.5).unwrap();
        input.take(&moved, Instant::now(), &interface);
        assert_eq!(input.pointer(), Some(vec2(200.0, 100.0)));

        input.held.insert(Key::ArrowLeft);
        input.modifiers.shift = true;
        input.take(&Gesture::ButtonDown(Button::Left), Instant::now(), &interface);
        assert!(input.is_button_held(Button::Left) && input.direction() == Vec2::NEG_X);
        input.take(&Gesture::Focus(false), Instant::now(), &interface);
        assert!(!input.is_held(Key::ArrowLeft) && !input.modifiers().shift && !input.is_button_held(Button::Left));
        assert_eq!((input.pointer(), input.events().last()), (None, Some(&InputEvent::FocusLost)));
    }

    #[test]
    fn a_key_is_called_by_what_is_printed_on_it() {
        let typed = [(Key::KeyQ, "a"), (Key::Digit1, "&"), (Key::Minus, "ß"), (Key::Space, " "), (Key::Enter, "\r")];
        let mut input = Input::default();
        input.learn_labels(typed.map(|(key, text)| (key, text.to_owned())));
        assert_eq!(typed.map(|(key, _)| input.label(key)), ["A", "1", "ß", "Space", "Enter"]);
        assert_eq!([Key::KeyZ, Key::Comma].map(|key| input.label(key)), ["Z", ","]);
    }
}
