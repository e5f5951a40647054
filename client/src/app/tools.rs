//! Opens the makers' tools, and does what they ask of the game.

use std::path::Path;

use independencia_engine::{Frame, egui};

use super::App;
use super::menus::Menu;
use crate::screens::{self, Answer};
use crate::tools::{Ask, Desk, ToolName};

impl App {
    pub(super) fn open_tool(&mut self, name: ToolName, file: Option<&Path>) -> anyhow::Result<()> {
        self.tool = Some(name.open(file, &self.data)?);
        (self.menu, self.is_launching) = (Menu::Tools, false);
        Ok(())
    }

    /// An open tool gives way to a match that it started, and to its replay.
    pub(super) fn is_at_tool(&self) -> bool {
        self.tool.is_some() && self.session.is_none() && self.stage.replay().is_none()
    }

    /// Where a match that is played alone has its saves and its replay.
    pub(super) fn solo_folder(&self) -> &Path {
        self.trial.as_ref().map_or(&self.data, |scratch| scratch.path())
    }

    /// A tool that has something to ask first is brought out from behind a trial or the settings.
    pub(super) fn may_close_tool(&mut self) -> bool {
        let may_close = self.tool.as_mut().is_none_or(|tool| tool.may_close());
        if !may_close {
            self.preferences.close();
            self.stage.end_match();
            self.end_session();
        }
        may_close
    }

    pub(super) fn show_tools(&mut self, context: &egui::Context) {
        match screens::tools::show(context, &self.text) {
            None => {}
            Some(Answer::Back) => self.menu = Menu::Title,
            Some(Answer::Done(name)) => {
                if let Err(error) = self.open_tool(name, None) {
                    self.notices.add(format!("{error:#}"));
                }
            }
        }
    }

    pub(super) fn show_tool(&mut self, frame: &mut Frame, context: &egui::Context) {
        self.trial = None;
        let mut desk = Desk { text: &self.text, settings: &self.settings.value, notices: &mut self.notices };
        match self.tool.as_mut().and_then(|tool| tool.frame(frame, context, &mut desk)) {
            None => {}
            Some(Ask::Leave) => self.tool = None,
            Some(Ask::Settings) => self.preferences.page = Some(Default::default()),
            Some(Ask::Play(solo, scratch)) => {
                self.trial = Some(scratch);
                self.start_solo(solo);
            }
        }
    }
}
