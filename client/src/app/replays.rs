//! The ways into a replay: the browser, a server's list, and the result of a match.

use std::path::Path;

use independencia_engine::{Frame, egui};
use independencia_link::Playback;

use super::App;
use super::menus::Menu;
use crate::hud::Exit;
use crate::screens::Answer;
use crate::screens::replays::{Browser, Ending, Offered};
use crate::watch::Watch;

impl App {
    pub(super) fn watch(&mut self, playback: Playback) {
        self.stage.start_watching(Watch::new(playback, self.settings.value.hide_spoilers));
    }

    fn play_replay(&mut self, path: &Path) {
        match Playback::open(path) {
            Ok(playback) => self.watch(playback),
            Err(bad) => self.notices.add(self.text.bad_replay(&bad)),
        }
    }

    /// The lists and the timeline share one switch.
    pub(super) fn remember_spoilers(&mut self, are_hidden: bool) {
        if are_hidden != self.settings.value.hide_spoilers {
            self.remember(|settings| settings.hide_spoilers = are_hidden);
        }
    }

    pub(super) fn open_browser(&mut self) {
        (self.menu, self.browser) = (Menu::Replays, Browser::open(&self.data));
    }

    pub(super) fn show_browser(&mut self, context: &egui::Context) {
        let mut hides_spoilers = self.settings.value.hide_spoilers;
        match self.browser.show(context, &self.text, &mut hides_spoilers) {
            None => self.remember_spoilers(hides_spoilers),
            Some(Answer::Back) => (self.menu, self.browser) = (Menu::Title, Browser::default()),
            Some(Answer::Done(path)) => self.play_replay(&path),
        }
    }

    /// Says whether the server's finished matches are on the screen.
    pub(super) fn show_offered(&mut self, frame: &Frame, context: &egui::Context) -> bool {
        if std::mem::take(&mut self.list.wants_replays) {
            self.list.replays = Some(Offered::new(&self.data, None));
        }
        let Some((offered, session)) = self.list.replays.as_mut().zip(self.session.as_ref()) else { return false };
        let mut hides_spoilers = self.settings.value.hide_spoilers;
        match offered.show(context, &self.text, (&session.link, frame.now), &mut hides_spoilers) {
            None => self.remember_spoilers(hides_spoilers),
            Some(Answer::Back) => self.list.replays = None,
            Some(Answer::Done(path)) => self.play_replay(&path),
        }
        true
    }

    /// Leaves a match that is over, for its replay.
    pub(super) fn watch_own_replay(&mut self) {
        let Some(view) = self.stage.playing().and_then(|(_, field)| field.view()) else { return };
        let ending = Ending(view.tick, view.outcome);
        // Stopping the server of a match played alone finishes its file.
        self.leave_match(Exit::Leave);
        if self.session.is_some() {
            self.list.replays = Some(Offered::new(&self.data, Some(ending)));
        } else if let Some(path) = Browser::open(self.solo_folder()).find(ending) {
            self.play_replay(&path);
        } else {
            self.notices.add(self.text.get("replays-not-recorded"));
        }
    }
}
