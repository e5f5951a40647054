//! The history and the credits.

use independencia_engine::egui::{self, RichText, Ui};

use super::valley::{self, MARCH, Valley};
use crate::text::Text;
use crate::ui::theme::{self, INK, WAX};
use crate::ui::widgets::{aside, back_only, page, scroll, section, strong};

/// What each does, and its names.
const LIBRARIES: [(&str, &str); 6] = [
    ("credits-graphics", "wgpu, winit, egui, glam, gltf, image"),
    ("credits-sound", "kira, Symphonia"),
    ("credits-network", "quinn, rustls, ring, tokio"),
    ("credits-data", "serde, postcard, toml, Zstandard"),
    ("credits-scripts", "Rhai"),
    ("credits-words", "Fluent, clap, tracing"),
];

const HISTORY: [&str; 4] = ["history-taxes", "history-rising", "history-terms", "history-liberties"];

/// A heading, and the text that has the same key with `-text`.
fn passage(ui: &mut Ui, text: &Text, key: &str) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        section(ui, text.get(key));
        ui.label(text.get(&format!("{key}-text")));
    });
}

/// Says whether the player has finished.
pub fn history(context: &egui::Context, text: &Text) -> bool {
    page(context, "history", &text.get("title-history"), 1180.0, |ui| {
        ui.horizontal_top(|ui| {
            let valley = Valley::show(ui, text);
            valley.march(MARCH, WAX);
            valley.towns();
            ui.add_space(12.0);
            ui.vertical(|ui| {
                scroll(ui, "history", valley::SIZE.y, |ui| HISTORY.iter().for_each(|key| passage(ui, text, key)));
            });
        });
        back_only(ui, text.get("menu-back"))
    })
}

/// Says whether the player has finished.
pub fn credits(context: &egui::Context, text: &Text) -> bool {
    page(context, "credits", &text.get("title-credits"), 680.0, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(strong(concat!("Independencia ", env!("CARGO_PKG_VERSION")), 26.0, WAX));
            ui.label(text.get("credits-project"));
        });
        section(ui, text.get("credits-libraries"));
        egui::Grid::new("libraries").min_col_width(200.0).min_row_height(20.0).spacing([8.0, 4.0]).show(ui, |ui| {
            for (key, names) in LIBRARIES {
                ui.label(strong(text.get(key), 18.0, INK));
                ui.label(names);
                ui.end_row();
            }
        });
        ui.label(aside(text.get("credits-more")));
        passage(ui, text, "credits-type");
        ui.add_space(4.0);
        ui.vertical_centered(|ui| ui.label(RichText::new(text.get("credits-memory")).font(theme::italic(19.0))));
        back_only(ui, text.get("menu-back"))
    })
}
