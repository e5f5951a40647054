//! How to play.

use independencia_engine::egui::{self, Ui};

use super::reading::passage;
use crate::text::Text;
use crate::ui::inputs::tabs;
use crate::ui::theme::INK;
use crate::ui::widgets::{back_only, page, scroll, strong};

const CONTROLS: [&str; 8] =
    ["help-select", "help-find", "help-order", "help-build", "help-groups", "help-camera", "help-time", "help-chat"];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Instructions {
    #[default]
    Rules,
    Controls,
}

pub fn controls_help(ui: &mut Ui, text: &Text) {
    egui::Grid::new("help").min_row_height(20.0).spacing([14.0, 5.0]).show(ui, |ui| {
        for key in CONTROLS {
            ui.label(strong(text.get(key), 18.0, INK));
            ui.add(egui::Label::new(text.get(&format!("{key}-keys"))).wrap());
            ui.end_row();
        }
    });
}

impl Instructions {
    /// Says whether the player has finished.
    pub fn show(&mut self, context: &egui::Context, text: &Text) -> bool {
        page(context, "instructions", &text.get("title-instructions"), 1000.0, |ui| {
            let names = [(Self::Rules, "guide-rules"), (Self::Controls, "help-controls")];
            tabs(ui, self, names.map(|(tab, key)| (tab, text.get(key))));
            scroll(ui, "instructions", 420.0, |ui| match self {
                Self::Rules => rules(ui, text),
                Self::Controls => controls_help(ui, text),
            });
            back_only(ui, text.get("menu-back"))
        })
    }
}

fn rules(ui: &mut Ui, text: &Text) {
    ui.spacing_mut().item_spacing = egui::vec2(32.0, 14.0);
    for pair in [["guide-win", "guide-fight"], ["guide-rebels", "guide-crown"]] {
        ui.columns(2, |columns| columns.iter_mut().zip(pair).for_each(|(ui, key)| passage(ui, text, key)));
    }
}
