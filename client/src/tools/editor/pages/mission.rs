//! The page of a mission's script and words.

use independencia_editing::{Draft, mission};
use independencia_engine::egui::{self, Ui};
use independencia_server::playable::Fault;
use independencia_world::{Rules, Side};

use super::facts::edit_text;
use crate::text::{Language, Text};
use crate::tools::editor::project::Project;
use crate::ui::attention::wants_back;
use crate::ui::inputs::tabs;
use crate::ui::theme::{FADED_INK, LAUREL, WAX};
use crate::ui::widgets::{aside, back_only, field, flourish, line_edit, page, plain_button, scroll, split_row};

const HEIGHT: f32 = 400.0;

pub fn begin_mission(draft: &mut Draft, side: Side, rules: &Rules) {
    let name = draft.map().name.clone();
    let texts = Language::ALL.map(|language| {
        let text = Text::new(language);
        let words = |key| text.with(&format!("editor-mission-{key}"), &[("name", name.as_str().into())]);
        (language.tag().to_owned(), mission::TEXT_KEYS.map(|key| (key.to_owned(), words(key))).into())
    });
    mission::begin(draft, side, rules, texts.into());
}

/// Says whether it has been left.
pub fn show(context: &egui::Context, text: &Text, project: &mut Project) -> bool {
    let width = if project.draft.map().mission.is_some() { 980.0 } else { 640.0 };
    page(context, "mission", &text.get("editor-do-script"), width, |ui| {
        if project.draft.map().mission.is_none() {
            ui.label(text.get("editor-no-mission"));
            for side in Side::ALL {
                if ui.button(text.get(&format!("editor-mission-for-{side}"))).clicked() {
                    begin_mission(&mut project.draft, side, &project.rules);
                }
            }
            return back_only(ui, text.get("menu-back"));
        }
        let id = egui::Id::unique("mission tab");
        let mut tab: Option<Language> = ui.data(|data| data.get_temp(id)).flatten();
        let languages =
            Language::ALL.map(|it| (Some(it), text.with("editor-words-in", &[("language", it.name().into())])));
        tabs(ui, &mut tab, [(None, text.get("editor-script"))].into_iter().chain(languages));
        ui.data_mut(|data| data.insert_temp(id, tab));
        match tab {
            None => scroll(ui, "script", HEIGHT, |ui| script(ui, &mut project.draft)),
            Some(language) => scroll(ui, "words", HEIGHT, |ui| words(ui, text, &mut project.draft, language)),
        }
        let flaws = project.verdict().into_iter().flat_map(|verdict| &verdict.flaws);
        match flaws.min_by_key(|flaw| !matches!(flaw.fault, Fault::Script(_))) {
            _ if !project.is_checked() => ui.label(aside(text.get("editor-checking"))),
            Some(flaw) => ui.label(aside(flaw.words(text)).color(WAX)),
            None => ui.label(aside(text.get("editor-script-runs")).color(LAUREL)),
        };
        flourish(ui);
        let (mut went_back, mut is_removed) = (wants_back(context), false);
        let back = |ui: &mut Ui| went_back |= ui.add(plain_button(text.get("menu-back"))).clicked();
        split_row(ui, 38.0, back, |ui| is_removed = ui.add(plain_button(text.get("editor-remove-mission"))).clicked());
        if is_removed {
            project.draft.amend(|affairs| affairs.mission = None);
        }
        went_back
    })
}

/// With its lines numbered, since errors name them.
fn script(ui: &mut Ui, draft: &mut Draft) {
    const GUTTER: i8 = 44;
    let mut source = draft.map().mission.as_ref().map(|mission| mission.script.source.clone()).unwrap_or_default();
    let edit = egui::TextEdit::multiline(&mut source).code_editor().desired_width(f32::INFINITY).desired_rows(18);
    let shown = edit.margin(egui::Margin { left: GUTTER, ..egui::Margin::same(6) }).show(ui);
    let mut line = 1;
    let mut begins_line = true;
    for row in &shown.galley.rows {
        let at = shown.galley_pos + row.pos.to_vec2() + egui::vec2(-10.0, 3.0);
        if begins_line && ui.clip_rect().y_range().contains(at.y) {
            ui.painter().text(at, egui::Align2::RIGHT_TOP, line, egui::FontId::proportional(14.0), FADED_INK);
        }
        (line, begins_line) = (line + u32::from(row.ends_with_newline), row.ends_with_newline);
    }
    if shown.response.changed() {
        draft.amend(|affairs| affairs.mission.iter_mut().for_each(|mission| mission.script.source.clone_from(&source)));
    }
}

fn words(ui: &mut Ui, text: &Text, draft: &mut Draft, language: Language) {
    let keys: std::collections::BTreeSet<String> =
        draft.map().texts.values().flat_map(|it| it.keys().cloned()).collect();
    for key in keys {
        field(ui, key.clone(), |ui| edit_text(ui, draft, language, &key));
    }
    let id = egui::Id::unique("new text");
    let mut key: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.horizontal(|ui| {
        ui.add(line_edit(&mut key, independencia_world::MAX_NAME_CHARS).desired_width(160.0));
        let is_new = mission::is_plain(&key) && draft.map().texts.values().all(|texts| !texts.contains_key(&key));
        if ui.add_enabled(is_new, egui::Button::new(text.get("editor-add-text"))).clicked() {
            let key = std::mem::take(&mut key);
            draft.amend(|affairs| affairs.set_text(language.tag(), &key, &key));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, key));
}
