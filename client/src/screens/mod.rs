//! The screens before a match. Each shows itself and says what the player chose.

pub mod backdrop;
pub mod campaign;
pub mod connect;
pub mod host;
pub mod instructions;
mod invite;
pub mod list;
pub mod loading;
pub mod lobby;
mod new_match;
pub mod password;
pub mod reading;
pub mod records;
pub mod replays;
pub mod saves;
pub mod settings;
pub mod skirmish;
pub mod splash;
pub mod title;
pub mod tools;
mod valley;

use std::sync::LazyLock;

use independencia_engine::egui::{self, Ui};
use independencia_protocol::MatchSummary;
use independencia_world::{BattleRules, Level, Mode, Rules, Side};

use crate::text::Text;
use crate::ui::attention::wants_back;
use crate::ui::widgets::{aside, choice, field, page, plain_button};

/// Offered beside the size that the rules give. Any other can be typed.
const ARMY_SIZES: [u32; 5] = [40, 300, 1000, 3000, 10_000];
/// The parts of an army that may shoot, in per cent.
const MIXES: [u8; 5] = [0, 25, 50, 75, 100];

/// How a player leaves a form.
pub enum Answer<T> {
    Back,
    Done(T),
}

/// The ids of a side's people in the built-in rules: its leader, those that it trains, and its volunteers.
fn people_of(side: Side) -> impl Iterator<Item = &'static str> {
    static RULES: LazyLock<Rules> =
        LazyLock::new(|| Rules::from_toml(independencia_assets::RULES).expect("the built-in rules are sound"));
    let trained = RULES.structures.iter().flat_map(|structure| &structure.trains);
    let kinds = [&RULES.battle.leaders[side]].into_iter().chain(trained).chain([&RULES.conquest.rebels.volunteer]);
    kinds.map(|&kind| RULES.unit(kind)).filter(move |unit| unit.side == side).map(|unit| &*unit.id)
}

/// A match's map and mode, in a line.
fn terms(text: &Text, summary: &MatchSummary) -> String {
    let mode = match summary.mode {
        Mode::Battle => text.with("mode-battle-of", &[("size", summary.army_size.into())]),
        mode => text.mode(mode),
    };
    format!("{} · {mode}", text.name(&summary.map))
}

fn note(ui: &mut Ui, words: String) {
    ui.add_space(-10.0);
    field(ui, String::new(), |ui| ui.add(egui::Label::new(aside(words)).wrap()));
    ui.add_space(-6.0);
}

pub fn choose_level(ui: &mut Ui, text: &Text, caption: &str, chosen: &mut Level) {
    field(ui, text.get(caption), |ui| {
        for level in Level::ALL {
            choice(ui, chosen, level, text.level(level));
        }
    });
}

pub fn choose_mode(ui: &mut Ui, text: &Text, chosen: &mut Mode, offers_missions: bool) {
    let mission = if let Mode::Mission(_) = chosen { *chosen } else { Mode::Mission(Level::Normal) };
    let modes = [(Mode::Conquest, "mode-conquest"), (Mode::Battle, "mode-battle"), (mission, "mode-mission")];
    field(ui, text.get("menu-mode"), |ui| {
        for (mode, key) in modes.into_iter().filter(|&(mode, _)| offers_missions || mode != mission) {
            choice(ui, chosen, mode, text.get(key));
        }
    });
    modes.iter().find(|(mode, _)| mode == chosen).inspect(|(_, key)| note(ui, text.get(&format!("{key}-goal"))));
}

fn choose_map<'a>(ui: &mut Ui, text: &Text, chosen: &mut String, maps: impl Iterator<Item = &'a str>) {
    field(ui, text.get("menu-map"), |ui| {
        egui::ComboBox::from_id_salt("map").width(200.0).height(320.0).selected_text(text.name(chosen)).show_ui(
            ui,
            |ui| {
                maps.for_each(|map| _ = ui.selectable_value(chosen, map.to_owned(), text.name(map)));
            },
        );
        ui.add_space(6.0);
        ui.label(aside(text.about(chosen).unwrap_or_default()));
    });
}

/// Returns the mix that has just been chosen. Unless `offers_usual`, there is no way back to the rules' own.
fn choose_mix(ui: &mut Ui, text: &Text, mix: &mut Option<u8>, offers_usual: bool) -> Option<u8> {
    let before = *mix;
    field(ui, text.get("menu-mix"), |ui| {
        if offers_usual || mix.is_none() {
            choice(ui, mix, None, text.get("menu-army-usual"));
        }
        for percent in MIXES {
            choice(ui, mix, Some(percent), format!("{percent} %"));
        }
    });
    mix.filter(|_| *mix != before)
}

pub fn choose_army_size(ui: &mut Ui, text: &Text, size: &mut Option<u32>) {
    field(ui, text.get("menu-army-size"), |ui| {
        choice(ui, size, None, text.get("menu-army-usual"));
        for offered in ARMY_SIZES {
            choice(ui, size, Some(offered), offered.to_string());
        }
        if let Some(size) = size {
            ui.add_space(12.0);
            ui.add(egui::DragValue::new(size).range(BattleRules::ARMY_SIZES).speed(10).update_while_editing(false))
                .on_hover_text(text.get("menu-army-type"));
        }
    });
    note(ui, text.get("menu-army-size-hint"));
}

/// A sheet that says what is being waited for. Says whether the player gave up.
pub fn please_wait(context: &egui::Context, text: &Text, words: &str) -> bool {
    page(context, "wait", "Independencia", 440.0, |ui| {
        let column = ui.vertical_centered(|ui| {
            ui.label(words);
            ui.add(plain_button(text.get("menu-cancel"))).clicked()
        });
        column.inner || wants_back(context)
    })
}
