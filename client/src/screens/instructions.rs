//! How to play.

use independencia_engine::egui::{self, Label, RichText, Ui, vec2};
use independencia_world::Side;

use super::people_of;
use crate::text::Text;
use crate::ui::inputs::tabs;
use crate::ui::theme::{self, INK};
use crate::ui::widgets::{back_only, icon, page, portrait, scroll, section, strong};

const CONTROLS: [&str; 8] =
    ["help-select", "help-find", "help-order", "help-build", "help-groups", "help-camera", "help-time", "help-chat"];
const WATCHING: [&str; 6] = ["help-timeline", "help-marks", "help-sight", "help-cameras", "help-flying", "help-panels"];
const PAD_CONTROLS: [&str; 3] = ["help-pad-field", "help-pad-more", "help-pad-menus"];
/// Each passage and its picture, in rows.
const RULES: [[(&str, &str); 2]; 2] = [
    [("guide-win", "icons/town"), ("guide-fight", "icons/attack")],
    [("guide-rebels", "icons/comuneros"), ("guide-crown", "icons/spanish")],
];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Instructions {
    #[default]
    Rules,
    Armies,
    Controls,
}

/// With the keys as the player has set them.
pub fn controls_help(ui: &mut Ui, text: &Text) {
    table(ui, text, &CONTROLS);
}

pub fn watching_help(ui: &mut Ui, text: &Text) {
    table(ui, text, &WATCHING);
}

fn table(ui: &mut Ui, text: &Text, keys: &[&str]) {
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (5.0, 20.0);
        for key in keys {
            ui.horizontal_top(|ui| {
                let caption = ui.label(strong(text.get(key), 18.0, INK));
                ui.add_space((112.0 - caption.rect.width()).max(0.0));
                ui.add(Label::new(text.get(&format!("{key}-keys"))).wrap());
            });
        }
    });
}

impl Instructions {
    /// Says whether the player has finished.
    pub fn show(&mut self, context: &egui::Context, text: &Text) -> bool {
        page(context, "instructions", &text.get("title-instructions"), 1040.0, |ui| {
            let names =
                [(Self::Rules, "guide-rules"), (Self::Armies, "guide-armies"), (Self::Controls, "help-controls")];
            tabs(ui, self, names.map(|(tab, key)| (tab, text.get(key))));
            scroll(ui, "instructions", 420.0, |ui| match self {
                Self::Rules => rules(ui, text),
                Self::Armies => {
                    ui.spacing_mut().item_spacing.x = 32.0;
                    ui.columns(2, |columns| {
                        columns.iter_mut().zip(Side::ALL).for_each(|(ui, side)| army(ui, text, side))
                    });
                }
                Self::Controls => {
                    section(ui, text.get("help-hands"));
                    controls_help(ui, text);
                    section(ui, text.get("settings-gamepad"));
                    table(ui, text, &PAD_CONTROLS);
                }
            });
            back_only(ui, text.get("menu-back"))
        })
    }
}

fn rules(ui: &mut Ui, text: &Text) {
    ui.spacing_mut().item_spacing = vec2(32.0, 8.0);
    for row in RULES {
        ui.add_space(18.0);
        ui.columns(2, |columns| {
            for (ui, (key, picture)) in columns.iter_mut().zip(row) {
                ui.spacing_mut().item_spacing = vec2(16.0, 4.0);
                ui.horizontal_top(|ui| {
                    icon(ui, picture, 72.0);
                    ui.vertical(|ui| {
                        section(ui, text.get(key));
                        ui.label(RichText::new(text.get(&format!("{key}-text"))).size(20.0).line_height(Some(26.0)));
                    });
                });
            }
        });
    }
}

fn army(ui: &mut Ui, text: &Text, side: Side) {
    ui.spacing_mut().item_spacing = vec2(14.0, 10.0);
    ui.vertical_centered(|ui| ui.label(strong(text.side(side), 24.0, theme::of_side(side))));
    for id in people_of(side) {
        ui.horizontal_top(|ui| {
            portrait(ui, id, 82.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.add_space(6.0);
                ui.label(strong(text.name(id), 20.0, INK));
                ui.label(text.about(id).unwrap_or_default());
            });
        });
    }
}
