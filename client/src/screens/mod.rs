//! The screens before a match. Each shows itself and says what the player chose.

pub mod backdrop;
pub mod connect;
pub mod list;
pub mod lobby;
pub mod skirmish;
pub mod title;

use independencia_engine::egui::{self, Ui};
use independencia_world::BattleRules;

use crate::text::Text;
use crate::ui::widgets::{aside, choice, field, page, plain_button};

/// Offered beside the size that the rules give. They all fit on the built-in map; any other can be typed.
const ARMY_SIZES: [u32; 4] = [40, 300, 1000, 3000];

/// How a player leaves a form.
pub enum Answer<T> {
    Back,
    Done(T),
}

fn choose_army_size(ui: &mut Ui, text: &Text, size: &mut Option<u32>) {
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
    field(ui, String::new(), |ui| ui.label(aside(text.get("menu-army-size-hint"))));
}

/// A sheet that says what is being waited for. Says whether the player gave up.
pub fn please_wait(context: &egui::Context, text: &Text, words: &str) -> bool {
    page(context, "wait", "Independencia", 440.0, |ui| {
        let column = ui.vertical_centered(|ui| {
            ui.label(words);
            ui.add(plain_button(text.get("menu-cancel"))).clicked()
        });
        column.inner
    })
}
