//! The page of the map's own name, words and water.

use independencia_editing::Draft;
use independencia_engine::egui::{self, Ui};
use independencia_world::MAX_NAME_CHARS;

use crate::text::{Language, Text};
use crate::tools::editor::panels::controls::live_edit;
use crate::tools::editor::panels::water;
use crate::ui::widgets::{aside, back_only, field, page, section};

/// A briefing is a few paragraphs. Longer ones can be written in the file.
const MAX_TEXT_CHARS: usize = 2000;

pub fn size_of(text: &Text, [width, height]: [u32; 2]) -> String {
    text.with("editor-tiles", &[("width", width.into()), ("height", height.into())])
}

/// A field for one of the map's texts.
pub fn edit_text(ui: &mut Ui, draft: &mut Draft, language: Language, key: &str) {
    let words = draft.map().texts.get(language.tag()).and_then(|texts| texts.get(key)).cloned().unwrap_or_default();
    if let Some(words) = live_edit(ui, (language.tag(), key), &words, MAX_TEXT_CHARS) {
        draft.amend(|affairs| affairs.set_text(language.tag(), key, &words));
    }
}

/// Says whether it has been left.
pub fn show(context: &egui::Context, text: &Text, draft: &mut Draft) -> bool {
    page(context, "facts", &text.get("editor-do-map"), 780.0, |ui| {
        if let Some(name) =
            field(ui, text.get("editor-name"), |ui| live_edit(ui, "map", &draft.map().name, MAX_NAME_CHARS))
        {
            draft.amend(|affairs| affairs.name = name);
        }
        field(ui, text.get("editor-size"), |ui| ui.label(size_of(text, [draft.map().width(), draft.map().height()])));
        field(ui, text.get("editor-water-level"), |ui| {
            water::level(ui, draft);
            ui.label(aside(text.get("editor-water-level-text")));
        });
        section(ui, text.get("editor-description"));
        for language in Language::ALL {
            field(ui, language.name().into(), |ui| edit_text(ui, draft, language, "description"));
        }
        back_only(ui, text.get("menu-back"))
    })
}
