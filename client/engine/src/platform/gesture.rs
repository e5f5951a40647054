//! One thing that the player's hands do, from a real window or from a script.

use glam::{Vec2, vec2};
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::{Button, Key, Modifiers};

/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 50.0;

/// Places are in points.
#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    /// With what the key types, if that is known.
    KeyDown(Key, Option<String>),
    KeyUp(Key),
    Modifiers(Modifiers),
    /// Into whichever field has the keyboard.
    Type(String),
    Move(Vec2),
    Leave,
    ButtonDown(Button),
    ButtonUp(Button),
    /// In notches. Positive is away from the player.
    Scroll(f32),
    Focus(bool),
    Pad(crate::PadSignal),
}

impl Gesture {
    pub(super) fn of(event: &WindowEvent, pixels_per_point: f32) -> Option<Self> {
        Some(match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } if !event.repeat => {
                let PhysicalKey::Code(key) = event.physical_key else { return None };
                match &event.logical_key {
                    _ if !event.state.is_pressed() => Self::KeyUp(key),
                    winit::keyboard::Key::Character(text) => Self::KeyDown(key, Some(text.to_string())),
                    _ => Self::KeyDown(key, None),
                }
            }
            WindowEvent::ModifiersChanged(changed) => {
                let state = changed.state();
                let control = state.control_key() || (cfg!(target_os = "macos") && state.super_key());
                Self::Modifiers(Modifiers { shift: state.shift_key(), control, alt: state.alt_key() })
            }
            WindowEvent::CursorMoved { position, .. } => {
                Self::Move(vec2(position.x as f32, position.y as f32) / pixels_per_point)
            }
            WindowEvent::CursorLeft { .. } => Self::Leave,
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => Self::ButtonDown(button),
            WindowEvent::MouseInput { button, .. } => Self::ButtonUp(button),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => Self::Scroll(lines),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                Self::Scroll(pixels.y as f32 / pixels_per_point / POINTS_PER_NOTCH)
            }
            WindowEvent::Focused(focused) => Self::Focus(focused),
            _ => return None,
        })
    }

    /// The same for the interface, which a real window tells by itself. `at` and `held` are from just after it.
    pub(super) fn to_egui(&self, at: Vec2, held: Modifiers) -> Option<egui::Event> {
        let Modifiers { shift, control, alt } = held;
        let modifiers = egui::Modifiers { shift, ctrl: control, command: control, alt, mac_cmd: false };
        let pos = egui::pos2(at.x, at.y);
        let pressed = matches!(self, Self::KeyDown(..) | Self::ButtonDown(_));
        Some(match *self {
            Self::KeyDown(key, _) | Self::KeyUp(key) => {
                let key = egui::Key::from_name(&format!("{key:?}"))?;
                egui::Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers }
            }
            Self::Modifiers(_) => egui::Event::ModifiersChanged(modifiers),
            Self::Type(ref text) => egui::Event::Text(text.clone()),
            Self::Move(_) => egui::Event::PointerMoved(pos),
            Self::Leave => egui::Event::PointerGone,
            Self::ButtonDown(button) | Self::ButtonUp(button) => {
                let button = match button {
                    Button::Left => egui::PointerButton::Primary,
                    Button::Right => egui::PointerButton::Secondary,
                    Button::Middle => egui::PointerButton::Middle,
                    _ => return None,
                };
                egui::Event::PointerButton { pos, button, pressed, modifiers }
            }
            Self::Scroll(notches) => egui::Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: egui::vec2(0.0, notches),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Wheel,
                modifiers,
            },
            Self::Focus(focused) => egui::Event::WindowFocused(focused),
            Self::Pad(_) => return None,
        })
    }
}
