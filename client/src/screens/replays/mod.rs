//! The replays on this computer, and those that a server offers.

mod offered;
mod row;

use std::path::{Path, PathBuf};

use independencia_engine::egui::{self, Ui};
use independencia_protocol::replay::{BadReplay, FOLDER, Summary, list_folder};
use independencia_server::replays::SERVER_FOLDER;
use independencia_world::{Outcome, Tick};
pub use offered::Offered;

use super::Answer;
use crate::session::HOSTED_FOLDER;
use crate::text::Text;
use crate::ui::attention::wants_back;
use crate::ui::theme::WAX;
use crate::ui::widgets::{flourish, icon, page, plain_button, scroll, split_row};

const WIDTH: f32 = 940.0;
const LIST_HEIGHT: f32 = 420.0;

/// How a match ended, by which its replay is known from the others.
#[derive(Clone, Copy, PartialEq)]
pub struct Ending(pub Tick, pub Option<Outcome>);

#[derive(Default)]
pub struct Browser {
    replays: Vec<(PathBuf, Summary)>,
    unreadable: Vec<BadReplay>,
    /// The one that the player has asked once to delete.
    condemned: Option<PathBuf>,
    failure: Option<String>,
}

impl Ending {
    fn of(summary: &Summary) -> Self {
        Self(summary.last_tick, summary.outcome)
    }
}

impl Browser {
    /// Those that were played alone or downloaded, and those of the games hosted from here.
    pub fn open(data: &Path) -> Self {
        let mut browser = Self::default();
        let folders = [data.join(FOLDER), data.join(SERVER_FOLDER), data.join(HOSTED_FOLDER).join(SERVER_FOLDER)];
        for (replays, unreadable) in folders.map(|folder| list_folder(&folder)) {
            browser.replays.extend(replays);
            browser.unreadable.extend(unreadable);
        }
        browser.replays.sort_by_key(|(_, summary)| std::cmp::Reverse(summary.title.started_at_ms));
        browser
    }

    pub fn find(&self, ending: Ending) -> Option<PathBuf> {
        self.replays.iter().find(|(_, summary)| Ending::of(summary) == ending).map(|(path, _)| path.clone())
    }

    pub fn show(&mut self, context: &egui::Context, text: &Text, hides_spoilers: &mut bool) -> Option<Answer<PathBuf>> {
        page(context, "replays", &text.get("title-replays"), WIDTH, |ui| {
            let (mut played, mut doomed) = (None, None);
            scroll(ui, "replays", LIST_HEIGHT, |ui| {
                ui.spacing_mut().item_spacing.y = 5.0;
                for (path, summary) in &self.replays {
                    row::show(ui, text, summary, *hides_spoilers, |ui| {
                        if ui.button(text.get("replays-play")).clicked() {
                            played = Some(path.clone());
                        }
                        let is_sure = self.condemned.as_ref() == Some(path);
                        if ui.button(text.get(if is_sure { "replays-delete-sure" } else { "saves-delete" })).clicked() {
                            doomed = Some(path.clone());
                        }
                    });
                }
                self.unreadable.iter().for_each(|bad| _ = ui.colored_label(WAX, text.bad_replay(bad)));
                if self.replays.is_empty() && self.unreadable.is_empty() {
                    nothing(ui, text.get("replays-empty"));
                }
            });
            doomed.into_iter().for_each(|path| self.delete(path, text));
            let back = foot(ui, text, self.failure.as_deref(), hides_spoilers);
            played.map(Answer::Done).or(back.then_some(Answer::Back))
        })
    }

    /// At the second asking.
    fn delete(&mut self, path: PathBuf, text: &Text) {
        if self.condemned.replace(path.clone()).as_ref() == Some(&path) {
            let deleted = std::fs::remove_file(&path);
            self.replays.retain(|(other, _)| *other != path || deleted.is_err());
            self.failure = deleted.err().map(|error| text.with("replays-kept", &[("cause", error.to_string().into())]));
            self.condemned = None;
        }
    }
}

fn nothing(ui: &mut Ui, words: String) {
    ui.add_space(110.0);
    ui.vertical_centered(|ui| {
        icon(ui, "icons/clock", 88.0);
        ui.label(words);
    });
}

/// Says whether the player left.
fn foot(ui: &mut Ui, text: &Text, failure: Option<&str>, hides_spoilers: &mut bool) -> bool {
    failure.inspect(|&failure| _ = ui.colored_label(WAX, failure));
    flourish(ui);
    let mut back = wants_back(ui.ctx());
    let leave = |ui: &mut Ui| back |= ui.add(plain_button(text.get("menu-back"))).clicked();
    split_row(ui, 38.0, leave, |ui| _ = ui.checkbox(hides_spoilers, text.get("replays-hide-spoilers")));
    back
}
