//! What a game asks of the window and the graphics adapter, and what it has been given.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// Spares a software renderer all that it can.
    Low,
    Medium,
    High,
}

/// A player's choices, which the window follows from frame to frame. What cannot be had gives way to what can.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Video {
    /// Any part of an adapter's name. By default the best that there is.
    pub adapter: Option<String>,
    /// By default the one that suits the adapter.
    pub quality: Option<Quality>,
    pub vsync: bool,
    pub full_screen: bool,
    /// In pixels.
    pub window_size: Option<[u32; 2]>,
    /// In pixels. By default the desktop's.
    pub full_screen_size: Option<[u32; 2]>,
    /// In per cent, on top of the system's own scale. By default it follows the size of the window.
    pub interface_scale: Option<i32>,
}

/// What a command line asks for. At the start it comes before the game's [`Video`].
#[derive(Clone, Debug, Default)]
pub struct GraphicsOptions {
    /// Any part of an adapter's name or of its backend's, in any letter case. It is an error if there is none such.
    pub adapter: Option<String>,
    pub quality: Option<Quality>,
    /// Asks the least of the driver: low quality, and OpenGL first where there is a choice.
    pub safe_mode: bool,
}

/// What the game is being shown on.
#[derive(Clone, Debug)]
pub struct Display {
    pub adapter: String,
    /// All that could be used, best first.
    pub adapters: Vec<String>,
    pub quality: Quality,
    pub suited_quality: Quality,
    /// The window's, in pixels.
    pub size: [u32; 2],
    /// The sizes that the monitor can be set to, largest first.
    pub modes: Vec<[u32; 2]>,
    /// The largest interface scale that the window has room for, as a factor.
    pub room: f32,
}

impl Quality {
    pub const ALL: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];

    /// Models are chosen as if they were this much smaller.
    pub(super) fn detail(self) -> f32 {
        match self {
            Quality::Low => 0.6,
            Quality::Medium => 0.8,
            Quality::High => 1.0,
        }
    }
}

impl Video {
    /// These choices, but with the other's adapter, size and way of filling the screen.
    pub fn on_screen_of(&self, other: Video) -> Video {
        Video { quality: self.quality, vsync: self.vsync, interface_scale: self.interface_scale, ..other }
    }
}

impl Default for Video {
    fn default() -> Self {
        Self {
            adapter: None,
            quality: None,
            vsync: true,
            full_screen: false,
            window_size: None,
            full_screen_size: None,
            interface_scale: None,
        }
    }
}

impl Default for Display {
    fn default() -> Self {
        Self {
            adapter: String::new(),
            adapters: Vec::new(),
            quality: Quality::Low,
            suited_quality: Quality::Low,
            size: [0, 0],
            modes: Vec::new(),
            room: 1.0,
        }
    }
}

impl Display {
    /// Whether the adapter in use is one that this name means.
    pub fn is_on(&self, wanted: &str) -> bool {
        is_called(&self.adapter, wanted)
    }
}

pub(super) fn is_called(adapter: &str, wanted: &str) -> bool {
    adapter.to_lowercase().contains(&wanted.to_lowercase())
}
