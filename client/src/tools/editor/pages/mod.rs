//! The pages that are laid over the map, and where each leads.

mod facts;
mod help;
pub mod import;
pub mod mission;
pub mod new_map;
pub mod trial;

use std::path::PathBuf;

use independencia_editing::{Document, Orphan};
use independencia_engine::{Frame, egui};

use self::import::Import;
use self::new_map::NewMap;
use super::Editor;
use super::errands::Next;
use crate::screens::Answer;
use crate::text::{Text, date};
use crate::tools::picker::Picker;
use crate::tools::{Ask, Desk};
use crate::ui::attention::wants_back;
use crate::ui::widgets::{back_only, flourish, page, plain_button, scroll, split_row, wax_button};

/// A reader's error quotes the line that it is on, which may be a whole row of the map.
const MAX_FAILURE_CHARS: usize = 900;

pub enum Page {
    New(NewMap),
    Pick(Picker),
    Import(Box<Import>),
    /// These three have what is to be done once the map is saved.
    SaveAs(Picker, Option<Next>),
    Overwrite(PathBuf, Option<Next>),
    Unsaved(Next),
    Recover(Box<Orphan>),
    Failure(String),
    Facts,
    Mission,
    Trial,
    Help,
}

enum Reply {
    Back,
    Other,
    Yes,
}

impl Page {
    pub fn lets_save(&self) -> bool {
        matches!(self, Self::Facts | Self::Mission | Self::Help)
    }

    /// To a file that is dropped on the window.
    pub fn gives_way(&self) -> bool {
        !matches!(self, Self::SaveAs(..) | Self::Overwrite(..) | Self::Unsaved(_) | Self::Recover(_))
    }
}

/// `keys` are those of its heading and of its three buttons.
fn question(context: &egui::Context, text: &Text, words: String, keys: [&str; 4]) -> Option<Reply> {
    let [heading, back, other, yes] = keys.map(|key| text.get(key));
    page(context, keys[0], &heading, 620.0, |ui| {
        ui.label(words);
        flourish(ui);
        let (mut went_back, mut reply) = (wants_back(context), None);
        let replies = |ui: &mut egui::Ui| {
            let buttons = [(wax_button(yes), Reply::Yes), (plain_button(other), Reply::Other)];
            reply =
                buttons.map(|(button, reply)| ui.add(button).clicked().then_some(reply)).into_iter().flatten().next();
        };
        split_row(ui, 38.0, |ui| went_back |= ui.add(plain_button(back)).clicked(), replies);
        reply.or(went_back.then_some(Reply::Back))
    })
}

impl Editor {
    pub(super) fn show_page(&mut self, frame: &mut Frame, context: &egui::Context, desk: &mut Desk) -> Option<Ask> {
        let (text, mut shown) = (desk.text, self.page.take()?);
        let name = self.bench.as_ref().map(|bench| bench.project.draft.map().name.clone()).unwrap_or_default();
        let stays = match shown {
            Page::New(ref mut form) => match form.show(context, text, &self.rules) {
                None => true,
                Some(Answer::Back) => return self.bench.is_none().then_some(Ask::Leave),
                Some(Answer::Done(next)) => return self.go_on(next, frame, desk),
            },
            Page::Pick(ref mut picker) => match picker.show(context, text) {
                Some(Answer::Done(file)) => return self.go_on(Next::Read(file), frame, desk),
                answer => answer.is_none(),
            },
            Page::Import(ref mut form) => match form.show(context, text, &self.rules) {
                Some(Answer::Done(map)) => {
                    return self.go_on(Next::Take((Document::default(), map).into()), frame, desk);
                }
                answer => answer.is_none(),
            },
            Page::SaveAs(ref mut picker, ref mut then) => match picker.show(context, text) {
                Some(Answer::Done(file)) => {
                    self.save_to(file, true, then.take());
                    false
                }
                answer => answer.is_none(),
            },
            Page::Overwrite(ref file, ref mut then) => {
                let words = text.with("editor-changed-text", &[("name", file.display().to_string().into())]);
                let reply = question(
                    context,
                    text,
                    words,
                    ["editor-changed", "menu-cancel", "editor-do-save-as", "picker-replace"],
                );
                match reply {
                    Some(Reply::Yes) => self.save_to(file.clone(), true, then.take()),
                    Some(Reply::Other) => self.page = Some(Page::SaveAs(self.save_picker(), then.take())),
                    _ => {}
                }
                reply.is_none()
            }
            Page::Unsaved(next) => {
                let words = text.with("editor-unsaved-text", &[("name", name.into())]);
                match question(context, text, words, ["editor-unsaved", "menu-cancel", "editor-discard", "picker-save"])
                {
                    None => self.page = Some(Page::Unsaved(next)),
                    Some(Reply::Yes) => self.save(Some(next)),
                    Some(Reply::Other) => return self.go_on(next, frame, desk),
                    Some(Reply::Back) => {}
                }
                return None;
            }
            Page::Recover(orphan) => {
                self.offer(orphan, context, text);
                return None;
            }
            Page::Failure(ref cause) => !page(context, "failure", &text.get("editor-failed"), 700.0, |ui| {
                scroll(ui, "cause", 130.0, |ui| ui.label(String::from_iter(cause.chars().take(MAX_FAILURE_CHARS))));
                if self.bench.is_some() {
                    ui.label(text.get("editor-failed-text"));
                }
                back_only(ui, text.get("menu-back"))
            }),
            Page::Facts => !facts::show(context, text, &mut self.bench.as_mut()?.project.draft),
            Page::Mission => !mission::show(context, text, &mut self.bench.as_mut()?.project),
            Page::Help => !help::show(context, text, frame.input),
            Page::Trial => {
                let answer = self.trial.show(context, text, self.bench.as_ref()?.project.draft.map().mission.is_some());
                if let Some(Answer::Done(())) = answer {
                    self.play();
                }
                answer.is_none()
            }
        };
        if stays {
            self.page = Some(shown);
        }
        None
    }

    fn offer(&mut self, orphan: Box<Orphan>, context: &egui::Context, text: &Text) {
        let kept_at = date(orphan.kept_at.try_into().unwrap_or_default());
        let values = [("name", orphan.map.name.as_str().into()), ("time", kept_at.into())];
        let keys = ["editor-recover", "editor-later", "editor-discard", "editor-recover-it"];
        match question(context, text, text.with("editor-recover-text", &values), keys) {
            None => self.page = Some(Page::Recover(orphan)),
            Some(Reply::Back) => {}
            Some(Reply::Other) => orphan.locker.empty(),
            Some(Reply::Yes) => {
                let Orphan { locker, document, map, .. } = *orphan;
                (self.orphans, self.next) = (Vec::new(), None);
                self.take_up(Some(locker), move || Ok((document, map)));
            }
        }
    }
}
