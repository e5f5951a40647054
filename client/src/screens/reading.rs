//! The instructions and the history.

use independencia_engine::egui::{self, Ui};

use crate::text::Text;
use crate::ui::theme::{INK, WAX};
use crate::ui::widgets::{back_only, page, strong};

const CONTROLS: [&str; 8] =
    ["help-select", "help-find", "help-order", "help-build", "help-groups", "help-camera", "help-time", "help-chat"];

#[derive(Clone, Copy)]
pub enum Reading {
    Instructions,
    History,
}

pub fn controls_help(ui: &mut Ui, text: &Text) {
    egui::Grid::new("help").min_row_height(20.0).spacing([14.0, 5.0]).show(ui, |ui| {
        for key in CONTROLS {
            ui.label(strong(text.get(key), 18.0, INK));
            ui.label(text.get(&format!("{key}-keys")));
            ui.end_row();
        }
    });
}

impl Reading {
    /// Says whether the player has finished.
    pub fn show(self, context: &egui::Context, text: &Text) -> bool {
        let (title, sections) = match self {
            Reading::Instructions => {
                ("title-instructions", ["guide-win", "guide-fight", "guide-rebels", "guide-crown"])
            }
            Reading::History => {
                ("title-history", ["history-taxes", "history-rising", "history-terms", "history-liberties"])
            }
        };
        page(context, title, &text.get(title), 1000.0, |ui| {
            for pair in sections.chunks(2) {
                ui.spacing_mut().item_spacing = egui::vec2(28.0, 4.0);
                ui.columns(2, |columns| {
                    for (ui, key) in columns.iter_mut().zip(pair) {
                        ui.vertical(|ui| {
                            ui.label(strong(text.get(key), 21.0, WAX));
                            ui.label(text.get(&format!("{key}-text")));
                        });
                    }
                });
                ui.add_space(6.0);
            }
            if matches!(self, Reading::Instructions) {
                controls_help(ui, text);
            }
            back_only(ui, text.get("menu-back"))
        })
    }
}
