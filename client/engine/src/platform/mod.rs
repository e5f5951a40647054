//! The window, the graphics adapter and the player's hands.

mod event_loop;
mod graphics;
mod input;

use std::time::Instant;

pub use event_loop::run;
pub use graphics::{GraphicsOptions, Quality};
pub use input::{Button, Input, InputEvent, Key, Modifiers};

use crate::Scene;

pub trait Game {
    /// Called once, before the first frame.
    fn set_up(&mut self, interface: &egui::Context);

    /// Moves the game on and lays out its interface. It is also called, less often, while the window is hidden.
    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui);

    /// What to draw under the interface.
    fn scene(&self) -> Option<&Scene>;

    /// The last frame has been handed to the window system.
    fn presented(&mut self) {}
}

pub struct Frame<'a> {
    pub input: &'a Input,
    pub now: Instant,
    /// Seconds since the last frame.
    pub elapsed: f32,
    /// The window's size in points.
    pub screen: glam::Vec2,
    /// Pixels in a point, or fewer where the adapter should be spared: the scale that levels of detail are chosen by.
    pub detail: f32,
    pub window: WindowRequests,
}

/// What the game wants of the window. All are off at the start of each frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct WindowRequests {
    /// Keeps the pointer inside, where the window system allows it.
    pub confine_pointer: bool,
    pub toggle_full_screen: bool,
    pub quit: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("no display: {0}")]
    NoDisplay(String),
    #[error("no usable graphics adapter: {0}")]
    NoGraphics(String),
    #[error("no graphics adapter is called \"{wanted}\"; there are: {}", .found.join(", "))]
    NoSuchAdapter { wanted: String, found: Vec<String> },
    #[error("the graphics adapter stopped working: {0}")]
    GraphicsLost(String),
}
