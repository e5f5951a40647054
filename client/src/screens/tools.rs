//! The list of the makers' tools.

use independencia_engine::egui;

use super::Answer;
use crate::text::Text;
use crate::tools::ToolName;
use crate::ui::theme::WAX;
use crate::ui::widgets::{back_only, card, page, strong};

const TOOLS: [(ToolName, &str); 3] =
    [(ToolName::Editor, "tools-editor"), (ToolName::Viewer, "tools-viewer"), (ToolName::PathLab, "tools-pathlab")];

pub fn show(context: &egui::Context, text: &Text) -> Option<Answer<ToolName>> {
    page(context, "tools", &text.get("title-tools"), 620.0, |ui| {
        let mut chosen = None;
        for (tool, key) in TOOLS {
            let offer = card(ui, false, WAX, |ui| {
                ui.label(strong(text.get(key), 22.0, WAX));
                ui.label(text.get(&format!("{key}-text")));
            });
            chosen = chosen.or(offer.clicked().then_some(Answer::Done(tool)));
        }
        back_only(ui, text.get("menu-back")).then_some(Answer::Back).or(chosen)
    })
}
