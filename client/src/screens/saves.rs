//! The saves that a player may load.

use std::time::{Duration, SystemTime};

use independencia_engine::egui::{self, Label, Ui};
use independencia_protocol::{Request, SaveId, SaveSummary};

use super::Answer;
use super::list::match_name;
use crate::session::Session;
use crate::text::{Text, clock};
use crate::ui::theme::{INK, WAX};
use crate::ui::widgets::{aside, back_only, icon, page, scroll, split_row, strong};

#[derive(Default)]
pub struct SaveShelf {
    /// The one that the player has asked once to delete.
    condemned: Option<SaveId>,
}

fn age(text: &Text, save: &SaveSummary) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let (key, count) = match now.saturating_sub(Duration::from_millis(save.saved_at_ms)).as_secs() / 60 {
        minutes @ ..120 => ("saves-minutes-ago", minutes),
        minutes @ ..2880 => ("saves-hours-ago", minutes / 60),
        minutes => ("saves-days-ago", minutes / 1440),
    };
    text.with(key, &[("count", count.into())])
}

impl SaveShelf {
    pub fn show(&mut self, context: &egui::Context, text: &Text, session: &Session) -> Option<Answer<Request>> {
        page(context, "saves", &text.get("saves-title"), 760.0, |ui| {
            let mut request = None;
            if !session.is_solo() {
                ui.label(aside(text.with("saves-whose", &[("name", session.name.as_str().into())])));
            }
            scroll(ui, "saves", 380.0, |ui| {
                let Some(list) = &session.saves else { return };
                if list.saves.is_empty() {
                    ui.add_space(90.0);
                    ui.vertical_centered(|ui| {
                        icon(ui, "icons/research", 88.0);
                        ui.label(text.get("saves-empty"));
                    });
                }
                list.saves.iter().for_each(|(id, save)| self.row(ui, text, session, *id, save, &mut request));
                list.unreadable.iter().for_each(|bad| _ = ui.colored_label(WAX, text.bad_save(bad)));
            });
            let back = back_only(ui, text.get("menu-back"));
            request.map(Answer::Done).or(back.then_some(Answer::Back))
        })
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        text: &Text,
        session: &Session,
        id: SaveId,
        save: &SaveSummary,
        request: &mut Option<Request>,
    ) {
        let name = match save.is_autosave {
            true => text.with("saves-auto", &[("name", text.name(&save.name).into())]),
            false => save.name.clone(),
        };
        let details = [text.name(&save.map), text.mode(save.mode), clock(save.tick), age(text, save)].join(" · ");
        let description = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(Label::new(strong(name, 20.0, INK)).truncate());
                ui.label(aside(details));
            });
        };
        split_row(ui, 42.0, description, |ui| {
            if ui.button(text.get("saves-load")).clicked() {
                let name = if session.is_solo() { save.map.clone() } else { match_name(text, session) };
                *request = Some(Request::Load { save: id, name });
            }
            let is_sure = self.condemned == Some(id);
            if ui.button(text.get(if is_sure { "saves-delete-sure" } else { "saves-delete" })).clicked() {
                (self.condemned, *request) = (Some(id), is_sure.then_some(Request::DeleteSave(id)));
            }
        });
        ui.separator();
    }
}
