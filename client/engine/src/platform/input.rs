//! Keys and the pointer. Keys are named by where they are on the keyboard, whatever its layout.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use glam::{Vec2, vec2};
pub use winit::event::MouseButton as Button;
use winit::event::{MouseScrollDelta, WindowEvent};
pub use winit::keyboard::KeyCode as Key;
use winit::keyboard::PhysicalKey;

/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 50.0;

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
    events: Vec<InputEvent>,
    held: HashSet<Key>,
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

    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// `None` while the pointer is elsewhere or another window has the focus.
    pub fn pointer(&self) -> Option<Vec2> {
        (self.pointer_inside && !self.unfocused).then_some(self.pointer)
    }

    /// What is printed on a key. The layout cannot be asked, so until the key is pressed this is its QWERTY name.
    pub fn label(&self, key: Key) -> String {
        let qwerty = || format!("{key:?}").trim_start_matches("Key").trim_start_matches("Digit").to_owned();
        self.labels.get(&key).cloned().unwrap_or_else(qwerty)
    }

    pub(super) fn is_focused(&self) -> bool {
        !self.unfocused
    }

    pub(super) fn end_frame(&mut self) {
        self.events.clear();
    }

    pub(super) fn take(&mut self, event: &WindowEvent, pixels_per_point: f32, interface: &egui::Context) {
        let (at, modifiers, time) = (self.pointer, self.modifiers, Instant::now());
        let on_interface = || {
            interface.layer_id_at(egui::pos2(at.x, at.y)).is_some_and(|layer| layer.order != egui::Order::Background)
        };
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return };
                if !event.state.is_pressed() {
                    self.held.remove(&key);
                } else if !event.repeat && !interface.text_edit_focused() {
                    if let winit::keyboard::Key::Character(text) = &event.logical_key
                        && modifiers == Modifiers::default()
                    {
                        self.labels.insert(key, text.to_uppercase());
                    }
                    self.held.insert(key);
                    self.events.push(InputEvent::Key { key, modifiers, time });
                }
            }
            WindowEvent::ModifiersChanged(changed) => {
                let state = changed.state();
                let control = state.control_key() || (cfg!(target_os = "macos") && state.super_key());
                self.modifiers = Modifiers { shift: state.shift_key(), control, alt: state.alt_key() };
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = vec2(position.x as f32, position.y as f32) / pixels_per_point;
                self.pointer_inside = true;
                self.events.push(InputEvent::Move { from: at, to: self.pointer, modifiers });
            }
            WindowEvent::CursorLeft { .. } => self.pointer_inside = false,
            WindowEvent::MouseInput { state, button, .. } if !state.is_pressed() => {
                self.events.push(InputEvent::Release { button, at, modifiers });
            }
            WindowEvent::MouseInput { button, .. } if !on_interface() => {
                self.events.push(InputEvent::Press { button, at, modifiers, time });
            }
            WindowEvent::MouseWheel { delta, .. } if !on_interface() => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / pixels_per_point / POINTS_PER_NOTCH,
                };
                self.events.push(InputEvent::Scroll { notches, at });
            }
            WindowEvent::Focused(true) => self.unfocused = false,
            WindowEvent::Focused(false) => {
                (self.unfocused, self.modifiers) = (true, Modifiers::default());
                self.held.clear();
                self.events.push(InputEvent::FocusLost);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use winit::dpi::PhysicalPosition;
    use winit::event::DeviceId;

    use super::*;

    #[test]
    fn the_pointer_is_in_points_and_losing_focus_lets_go_of_everything() {
        let (mut input, interface) = (Input::default(), egui::Context::default());
        let position = PhysicalPosition::new(300.0, 150.0);
        input.take(&WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position }, 1.5, &interface);
        assert_eq!(input.pointer(), Some(vec2(200.0, 100.0)));

        input.held.insert(Key::ArrowLeft);
        input.modifiers.shift = true;
        input.take(&WindowEvent::Focused(false), 1.5, &interface);
        assert!(!input.is_held(Key::ArrowLeft) && !input.modifiers().shift);
        assert_eq!((input.pointer(), input.events().last()), (None, Some(&InputEvent::FocusLost)));
    }
}
