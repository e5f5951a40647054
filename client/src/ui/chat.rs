//! What players say to each other, in the lobby and over the battle. Their words are only ever plain text.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use independencia_engine::egui::text::{LayoutJob, TextFormat};
use independencia_engine::egui::{self, Align2, FontId, Margin, Ui};
use independencia_protocol::limits::MAX_CHAT_CHARS;
use independencia_protocol::{ChatLine, ChatScope, Request};

use super::theme::{self, FADED_INK, INK, PALE};
use super::widgets::{area, line_edit, sheet, strong, was_entered};
use crate::text::Text;

/// More than anyone scrolls back through.
const MAX_LINES: usize = 200;
const LINES_OVER_BATTLE: usize = 6;
const LINGER: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Chat {
    lines: VecDeque<(ChatLine, Instant)>,
    draft: String,
    /// In a match, whom the line that is being written is for.
    writing: Option<ChatScope>,
}

fn laid_out(line: &ChatLine, text: &Text) -> LayoutJob {
    let key = if line.scope == ChatScope::Team { "chat-team-from" } else { "chat-from" };
    let from = TextFormat::simple(theme::bold(17.0), line.side.map_or(FADED_INK, theme::of_side));
    let mut job = LayoutJob::single_section(text.with(key, &[("name", line.from.as_str().into())]), from);
    job.append(&line.text, 6.0, TextFormat::simple(FontId::proportional(17.0), INK));
    job
}

impl Chat {
    pub fn hear(&mut self, line: ChatLine) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((line, Instant::now()));
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    pub fn start_writing(&mut self, context: &egui::Context, scope: ChatScope) {
        // The key that opens the line must not also send it.
        context.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
        self.writing = Some(scope);
    }

    fn take_draft(&mut self, scope: ChatScope) -> Option<Request> {
        let text = std::mem::take(&mut self.draft);
        (!text.trim().is_empty()).then_some(Request::Chat { scope, text })
    }

    pub fn in_lobby(&mut self, ui: &mut Ui, text: &Text, height: f32) -> Option<Request> {
        egui::Frame::new().fill(PALE.gamma_multiply(0.6)).inner_margin(6).show(ui, |ui| {
            ui.set_height(height);
            egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                self.lines.iter().for_each(|(line, _)| _ = ui.label(laid_out(line, text)));
            });
        });
        let edit = ui.add(line_edit(&mut self.draft, MAX_CHAT_CHARS).hint_text(text.get("chat-hint")));
        was_entered(ui, &edit).then(|| {
            edit.request_focus();
            self.take_draft(ChatScope::All)
        })?
    }

    /// `bottom` is how far above the foot of the screen it ends.
    pub fn over_battle(&mut self, context: &egui::Context, text: &Text, bottom: f32) -> Option<Request> {
        let writing = self.writing;
        let mut request = None;
        area("chat", Align2::LEFT_BOTTOM, [8.0, bottom]).interactable(writing.is_some()).show(context, |ui| {
            ui.set_width(420.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            let latest = self.lines.iter().skip(self.lines.len().saturating_sub(LINES_OVER_BATTLE));
            for (line, _) in latest.filter(|(_, heard)| writing.is_some() || heard.elapsed() < LINGER) {
                let slip = egui::Frame::new().fill(theme::PARCHMENT.gamma_multiply(0.9));
                slip.inner_margin(Margin::symmetric(8, 2)).show(ui, |ui| ui.label(laid_out(line, text)));
            }
            let Some(scope) = writing else { return };
            sheet(ui, 10, |ui| {
                ui.label(strong(text.get(if scope == ChatScope::Team { "chat-team" } else { "chat-all" }), 16.0, INK));
                let edit = ui.add(line_edit(&mut self.draft, MAX_CHAT_CHARS).id(egui::Id::unique("draft")));
                if was_entered(ui, &edit) {
                    request = self.take_draft(scope);
                }
                if edit.lost_focus() {
                    self.writing = None;
                } else if !edit.has_focus() {
                    edit.request_focus();
                }
            });
        });
        request
    }
}
