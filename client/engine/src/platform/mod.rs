//! The window, the graphics adapter and the player's hands.

mod adapter;
mod driver;
mod event_loop;
mod gesture;
mod input;
mod key_labels;
mod offscreen;
mod pad_keys;
mod placing;
mod surface;
mod video;

use std::time::Instant;

pub use event_loop::run;
pub use gesture::Gesture;
pub use input::{Button, Input, InputEvent, Key, Modifiers};
pub use offscreen::Offscreen;
pub use video::{Display, GraphicsOptions, Quality, Video};

use crate::{Image, PadOptions, Scene};

pub trait Game {
    /// Called once, before the first frame. By default it gives the interface a plain font, since egui has none.
    fn set_up(&mut self, interface: &egui::Context) {
        crate::use_plain_font(interface);
    }

    /// Moves the game on and lays out its interface. It is also called, less often, while the window is hidden.
    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui);

    /// What to draw under the interface.
    fn scene(&self) -> Option<&Scene> {
        None
    }

    /// The last frame has been handed to the window system.
    fn presented(&mut self) {}

    /// The player wants to close the window. A game that says no should ask them something, and then quit by itself.
    fn may_close(&mut self) -> bool {
        true
    }

    /// Asked before every frame.
    fn video(&self) -> Video {
        Video::default()
    }

    /// Asked before every frame.
    fn gamepad(&self) -> PadOptions {
        PadOptions::default()
    }

    /// The window's, where the system takes one from a running program.
    fn icon(&self) -> Option<Image> {
        None
    }
}

pub struct Frame<'a> {
    pub input: &'a Input,
    pub display: &'a Display,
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
#[derive(Clone, Debug, Default)]
pub struct WindowRequests {
    /// Keeps the pointer inside, where the window system allows it.
    pub confine_pointer: bool,
    /// In the next frame a gamepad's directions are the interface's arrows, its south and east buttons Enter and
    /// Escape, and its bumpers Tab.
    pub pad_works_interface: bool,
    /// By default the system's.
    pub cursor: Option<Cursor>,
    pub quit: bool,
}

/// A picture for the pointer. Make it once and keep it: a clone is cheap, and is not sent to the system again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor(egui::CustomCursorImage);

impl Cursor {
    /// `hotspot` is the texel that points.
    pub fn new(image: &Image, hotspot: glam::UVec2) -> Self {
        let narrow = |pair: glam::UVec2| pair.to_array().map(|texels| texels as u16);
        let rgba = image.texels.as_flattened().into();
        Self(egui::CustomCursorImage { rgba, size: narrow(image.size), hotspot: narrow(hotspot) })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("no display: {0}")]
    NoDisplay(String),
    #[error("no usable graphics adapter: {0}")]
    NoGraphics(String),
    #[error("no graphics adapter is called \"{wanted}\"; there are: {}", .found.join(", "))]
    NoSuchAdapter { wanted: String, found: Vec<String> },
    #[error("this graphics adapter draws pictures of 1 to {most} pixels a side")]
    BadSize { most: u32 },
    #[error("the graphics adapter stopped working: {0}")]
    GraphicsLost(String),
}
