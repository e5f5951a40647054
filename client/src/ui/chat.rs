//! What players say to each other, in the lobby and over the battle. Their words are only ever plain text.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use independencia_engine::egui::text::{LayoutJob, TextFormat};
use independencia_engine::egui::{self, Align2, FontId, Margin, Ui};
use independencia_protocol::limits::MAX_CHAT_CHARS;
use independencia_protocol::{ChatLine, ChatScope, Request};

use super::theme::{self, FADED_INK, INK, PALE};
use super::widgets::{area, line_edit, sheet, strong, was_entered};
use crate::sound::{self, Cue};
use crate::text::Text;

/// More than anyone scrolls back through.
const MAX_LINES: usize = 200;
const LINES_OVER_BATTLE: usize = 6;
/// Long lines leave room for fewer, so that chat never climbs the screen. The newest is always shown.
const LETTERS_OVER_BATTLE: usize = 300;
const LINGER: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Chat {
    lines: VecDeque<(ChatLine, Instant)>,
    draft: String,
    /// By name. Neither their words nor their pings are shown.
    muted: BTreeSet<String>,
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
        if self.is_muted(&line.from) {
            return;
        }
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        sound::play(Cue::Chat);
        self.lines.push_back((line, Instant::now()));
    }

    /// For the next match. Those who are muted stay so.
    pub fn fresh(&self) -> Self {
        Self { muted: self.muted.clone(), ..Self::default() }
    }

    pub fn is_muted(&self, name: &str) -> bool {
        self.muted.contains(name)
    }

    /// Muting also takes away what they have said.
    pub fn toggle_mute(&mut self, name: &str) {
        if !self.muted.remove(name) {
            self.muted.insert(name.to_owned());
            self.lines.retain(|(line, _)| line.from != name);
        }
    }

    /// Those who have spoken lately or are muted.
    pub fn speakers(&self) -> BTreeSet<String> {
        self.lines.iter().map(|(line, _)| &line.from).chain(&self.muted).cloned().collect()
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    pub fn start_writing(&mut self, context: &egui::Context, scope: ChatScope) {
        // The key that opens the line must neither send it nor be typed into it.
        let is_typed = |event: &egui::Event| matches!(event, egui::Event::Key { .. } | egui::Event::Text(_));
        context.input_mut(|input| input.events.retain(|event| !is_typed(event)));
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
                self.offer_muting(ui, text);
            });
        });
        let edit = ui.add(line_edit(&mut self.draft, MAX_CHAT_CHARS).hint_text(text.get("chat-hint")));
        was_entered(ui, &edit).then(|| {
            edit.request_focus();
            self.take_draft(ChatScope::All)
        })?
    }

    /// The lines, each of which mutes its speaker by a right-click, and a way back for each who is muted.
    fn offer_muting(&mut self, ui: &mut Ui, text: &Text) {
        let mut toggled = None;
        let named = |key, name: &String| format!("{}: {name}", text.get(key));
        for (line, _) in &self.lines {
            ui.add(egui::Label::new(laid_out(line, text)).sense(egui::Sense::CLICK)).context_menu(|ui| {
                toggled = ui.button(named("chat-mute", &line.from)).clicked().then(|| line.from.clone());
            });
        }
        for name in self.muted.iter().filter(|name| ui.small_button(named("chat-unmute", name)).clicked()) {
            toggled = Some(name.clone());
        }
        toggled.inspect(|name| self.toggle_mute(name));
    }

    /// `bottom` is how far above the foot of the screen it ends.
    pub fn over_battle(
        &mut self,
        context: &egui::Context,
        text: &Text,
        bottom: f32,
        is_watching: bool,
    ) -> Option<Request> {
        let writing = self.writing;
        let mut request = None;
        area("chat", Align2::LEFT_BOTTOM, [8.0, bottom]).interactable(writing.is_some()).show(context, |ui| {
            ui.set_width(420.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            let mut letters = 0;
            let fitting = self.lines.iter().rev().take(LINES_OVER_BATTLE).take_while(|(line, _)| {
                letters += line.text.chars().count() + line.from.chars().count();
                letters <= LETTERS_OVER_BATTLE
            });
            let latest = self.lines.iter().skip(self.lines.len().saturating_sub(fitting.count().max(1)));
            for (line, _) in latest.filter(|(_, heard)| writing.is_some() || heard.elapsed() < LINGER) {
                let slip = egui::Frame::new().fill(theme::PARCHMENT.gamma_multiply(0.9));
                slip.inner_margin(Margin::symmetric(8, 2)).show(ui, |ui| ui.label(laid_out(line, text)));
            }
            let Some(scope) = writing else { return };
            sheet(ui, 10, |ui| {
                let to = if scope == ChatScope::Team { "chat-team" } else { "chat-all" };
                ui.label(strong(text.get(if is_watching { "chat-spectators" } else { to }), 16.0, INK));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_muted_player_is_not_heard_until_unmuted() {
        let line =
            |from: &str| ChatLine { from: from.into(), side: None, scope: ChatScope::All, text: "¡Hola!".into() };
        let heard = |chat: &Chat| chat.lines.iter().map(|(line, _)| line.from.clone()).collect::<Vec<_>>();
        let mut chat = Chat::default();
        ["Ana", "Luis"].into_iter().for_each(|name| chat.hear(line(name)));
        chat.toggle_mute("Luis");
        chat.hear(line("Luis"));
        assert_eq!((heard(&chat), chat.speakers().len()), (vec!["Ana".to_owned()], 2));
        chat.toggle_mute("Luis");
        chat.hear(line("Luis"));
        assert_eq!(heard(&chat), ["Ana", "Luis"]);
    }
}
