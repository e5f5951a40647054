//! Asks for a password, and marks what has one.

use independencia_engine::egui::{self, Label, Rect, Sense, Stroke, StrokeKind, TextEdit, Ui, vec2};
use independencia_protocol::limits::MAX_PASSWORD_CHARS;
use independencia_protocol::{Password, Refusal};

use super::Answer;
use crate::session::Prompt;
use crate::text::Text;
use crate::ui::theme::{FADED_INK, PALE, WAX};
use crate::ui::widgets::{back_or_on, field, line_edit, page, was_entered};

pub fn show(context: &egui::Context, text: &Text, server: &str, prompt: &mut Prompt) -> Option<Answer<Password>> {
    page(context, "password", &text.get("connect-password"), 520.0, |ui| {
        let key = if prompt.match_name.is_some() { "connect-password-of-match" } else { "connect-password-of-server" };
        let name = prompt.match_name.as_deref().unwrap_or(server);
        ui.add(Label::new(text.with(key, &[("name", name.into())])).wrap());
        let typing = ui.add(edit(&mut prompt.typed));
        let entered = was_entered(ui, &typing);
        if ui.memory(|memory| memory.focused().is_none()) {
            typing.request_focus();
        }
        if let Some(refusal) = &prompt.refusal {
            ui.colored_label(WAX, text.refusal(refusal));
        }
        let (back, enter) = back_or_on(ui, text.get("menu-cancel"), text.get("connect-enter"));
        if enter || entered {
            let password = prompt.typed.parse::<Password>();
            prompt.refusal = password.clone().err();
            return password.ok().map(Answer::Done);
        }
        back.then_some(Answer::Back)
    })
}

fn edit(typed: &mut String) -> TextEdit<'_> {
    line_edit(typed, MAX_PASSWORD_CHARS).password(true)
}

/// For setting one. Left empty, there is none.
pub fn choose(ui: &mut Ui, text: &Text, typed: &mut String) -> Result<Option<Password>, Refusal> {
    field(ui, text.get("connect-password"), |ui| ui.add(edit(typed).hint_text(text.get("connect-password-none"))));
    (!typed.is_empty()).then(|| typed.parse()).transpose()
}

pub fn padlock(ui: &mut Ui, text: &Text) {
    let (room, response) = ui.allocate_exact_size(vec2(16.0, 20.0), Sense::hover());
    let part = |down, size| Rect::from_center_size(room.center() + vec2(0.0, down), size);
    ui.painter().rect_stroke(part(-1.0, vec2(10.0, 14.0)), 5, Stroke::new(2.0, FADED_INK), StrokeKind::Inside);
    ui.painter().rect_filled(part(4.0, vec2(14.0, 11.0)), 2, FADED_INK);
    ui.painter().circle_filled(room.center() + vec2(0.0, 4.0), 1.8, PALE);
    response.on_hover_text(text.get("connect-password-needed"));
}
