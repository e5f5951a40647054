//! The makers' tools. Each takes the whole window, and draws with the game's own renderer.

mod editor;
mod job;
mod pathlab;
pub mod picker;
pub mod viewer;

use std::path::Path;

use independencia_engine::{Frame, Scene, egui};

use crate::settings::Settings;
use crate::solo::Solo;
use crate::text::Text;
use crate::ui::notices::Notices;

pub trait Tool {
    fn frame(&mut self, frame: &mut Frame, context: &egui::Context, desk: &mut Desk) -> Option<Ask>;

    fn scene(&self) -> Option<&Scene>;

    /// The window is to be closed. A tool that says no asks the player something first.
    fn may_close(&mut self) -> bool {
        true
    }
}

/// What the game lends a tool for a frame.
pub struct Desk<'a> {
    pub text: &'a Text,
    pub settings: &'a Settings,
    pub notices: &'a mut Notices,
}

pub enum Ask {
    Leave,
    Settings,
    /// A trial, which earns nothing and keeps its saves and its replay in that folder. The tool comes back, as it was,
    /// when the match is left.
    Play(Solo, tempfile::TempDir),
}

#[derive(Clone, Copy, Debug)]
pub enum ToolName {
    Editor,
    Viewer,
    PathLab,
}

impl ToolName {
    pub fn open(self, file: Option<&Path>, data: &Path) -> anyhow::Result<Box<dyn Tool>> {
        match self {
            Self::Editor => Ok(Box::new(editor::Editor::open(file, data)?)),

            Self::Viewer => Ok(Box::new(viewer::Viewer::open(file)?)),

            Self::PathLab => Ok(Box::new(pathlab::PathLab::open(file)?)),
        }
    }
}
