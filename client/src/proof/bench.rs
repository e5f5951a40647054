//! One of the makers' tools by itself, with what the game would lend it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use independencia_engine::{Frame, Game, Scene, egui};

use super::{Sitting, Subject};
use crate::text::{Language, Text};
use crate::tools::{Ask, Desk, Tool};
use crate::ui::notices::Notices;
use crate::ui::{attention, theme};

pub struct Bench<T> {
    pub tool: T,
    text: Text,
    notices: Notices,
    pub asks: Vec<Ask>,
    /// On the window, in the next frame.
    pub dropped: Vec<PathBuf>,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl<T: Tool> Game for Bench<T> {
    fn set_up(&mut self, interface: &egui::Context) {
        theme::apply(interface);
    }

    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
        ui.input_mut(|input| {
            input.raw.dropped_files.extend(self.dropped.drain(..).map(|it| Arc::new(Dropped(it)) as _))
        });
        self.text.spell_keys(&Default::default(), frame.input);
        let mut desk = Desk { text: &self.text, settings: &Default::default(), notices: &mut self.notices };
        self.asks.extend(self.tool.frame(frame, ui.ctx(), &mut desk));
        self.notices.show(ui.ctx(), 12.0, None);
        attention::paint(ui.ctx());
    }

    fn scene(&self) -> Option<&Scene> {
        self.tool.scene()
    }
}

impl<T: Tool> Subject for Bench<T> {
    fn set_language(&mut self, language: Language) {
        self.text = Text::new(language);
    }
}

impl<T: Tool> Sitting<Bench<T>> {
    pub fn of_tool(tool: T) -> Self {
        let (text, notices) = (Text::new(Language::En), Notices::default());
        Self::new(Bench { tool, text, notices, asks: Vec::new(), dropped: Vec::new() }, false)
    }
}
