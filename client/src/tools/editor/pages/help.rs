//! The page that lists the editor's keys.

use independencia_engine::{Input, Key, egui};

use crate::text::Text;
use crate::tools::editor::commands::{BINDINGS, Command};
use crate::ui::theme::WAX;
use crate::ui::widgets::{back_only, page, split_row, strong};

const COLUMNS: usize = 3;

/// Says whether it has been left.
pub fn show(context: &egui::Context, text: &Text, input: &Input) -> bool {
    let mut commands: Vec<Command> = BINDINGS.iter().map(|binding| binding.0).collect();
    commands.dedup();
    let labels = |keys: &[Key]| keys.iter().map(|&key| input.label(key)).collect::<Vec<_>>().join(" ");
    let camera = [
        ("editor-help-pan", labels(&[Key::KeyW, Key::KeyA, Key::KeyS, Key::KeyD])),
        ("editor-help-turn", labels(&[Key::KeyQ, Key::KeyE])),
        ("editor-help-zoom", labels(&[Key::Minus, Key::Equal])),
        ("editor-help-cancel", "Esc".into()),
    ];
    let rows = commands.iter().map(|command| (command.words(text), command.key(input, text)));
    let rows: Vec<_> = rows.chain(camera.map(|(key, keys)| (text.get(key), keys))).collect();
    page(context, "editor keys", &text.get("editor-do-help"), 1120.0, |ui| {
        ui.spacing_mut().item_spacing.x = 36.0;
        ui.columns(COLUMNS, |columns| {
            for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(COLUMNS))) {
                ui.spacing_mut().item_spacing = egui::vec2(6.0, 0.0);
                for (words, keys) in rows {
                    let words = egui::RichText::new(words).size(16.0);
                    split_row(ui, 23.0, |ui| _ = ui.label(words), |ui| _ = ui.label(strong(keys, 16.0, WAX)));
                }
            }
        });
        ui.label(text.get("editor-help-pointer"));
        back_only(ui, text.get("menu-back"))
    })
}
