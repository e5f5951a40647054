//! The first screen.

use independencia_engine::egui::{self, Align2, RichText, vec2};
use independencia_world::Side;

use super::reading::Reading;
use crate::text::{Language, Text};
use crate::ui::emblems::shield;
use crate::ui::theme::{FADED_INK, WAX};
use crate::ui::widgets::{area, aside, choice, flourish, plain_button, sheet, strong, wax_button};

pub enum Chosen {
    Campaign,
    Skirmish,
    Multiplayer,
    Load,
    Reading(Reading),
    Language(Language),
    Quit,
}

pub fn show(context: &egui::Context, text: &Text) -> Option<Chosen> {
    let mut chosen = None;
    area("title", Align2::LEFT_CENTER, [56.0, 0.0]).show(context, |ui| {
        sheet(ui, 30, |ui| {
            ui.set_width(390.0);
            ui.vertical_centered(|ui| {
                shield(ui, 60.0, Side::Comuneros);
                ui.label(strong("Independencia", 56.0, WAX));
                ui.label(text.get("title-subtitle"));
                flourish(ui);
                ui.add_space(10.0);
                for (button, meaning) in [
                    (wax_button(text.get("title-campaign")), Chosen::Campaign),
                    (plain_button(text.get("title-skirmish")), Chosen::Skirmish),
                    (plain_button(text.get("title-multiplayer")), Chosen::Multiplayer),
                    (plain_button(text.get("title-load")), Chosen::Load),
                    (plain_button(text.get("title-instructions")), Chosen::Reading(Reading::Instructions)),
                    (plain_button(text.get("title-history")), Chosen::Reading(Reading::History)),
                    (plain_button(text.get("title-quit")), Chosen::Quit),
                ] {
                    if ui.add_sized(vec2(260.0, 38.0), button).clicked() {
                        chosen = Some(meaning);
                    }
                }
                ui.add_space(10.0);
                flourish(ui);
                ui.label(RichText::new(text.get("title-motto")).italics().color(FADED_INK));
            });
            ui.horizontal(|ui| {
                for language in Language::ALL {
                    if choice(ui, &mut { text.language }, language, language.name()) {
                        chosen = Some(Chosen::Language(language));
                    }
                }
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    ui.label(aside(env!("CARGO_PKG_VERSION")))
                });
            });
        });
    });
    chosen
}
