//! The page that offers the game's own models.

use independencia_art::MODEL;
use independencia_engine::egui::{self, Button, vec2};

use crate::screens::Answer;
use crate::text::Text;
use crate::ui::inputs::tabs;
use crate::ui::widgets::{aside, back_or_on, page, scroll};

const FOLDERS: [&str; 6] = ["units", "structures", "props", "plants", "flags", "bridge"];
const COLUMNS: usize = 3;

pub struct Gallery {
    folder: &'static str,
    names: Vec<String>,
}

pub enum Choice {
    /// Such as `models/units/rifle`.
    Own(String),
    File,
}

impl Gallery {
    pub fn new() -> Self {
        Self::of(FOLDERS[0])
    }

    fn of(folder: &'static str) -> Self {
        Self { folder, names: independencia_art::library().names(&format!("models/{folder}"), MODEL) }
    }

    pub fn show(&mut self, context: &egui::Context, text: &Text) -> Option<Answer<Choice>> {
        page(context, "gallery", &text.get("tools-viewer"), 820.0, |ui| {
            if tabs(ui, &mut self.folder, FOLDERS.map(|folder| (folder, text.get(&format!("viewer-{folder}"))))) {
                *self = Self::of(self.folder);
            }
            let mut chosen = None;
            scroll(ui, self.folder, 300.0, |ui| {
                let width = (ui.available_width() + 8.0) / COLUMNS as f32 - 8.5;
                for row in self.names.chunks(COLUMNS) {
                    ui.horizontal(|ui| {
                        for name in row {
                            let button = Button::new(name.rsplit('/').next().unwrap_or(name)).truncate();
                            if ui.add_sized(vec2(width, 32.0), button).clicked() {
                                chosen = Some(Answer::Done(Choice::Own(name.clone())));
                            }
                        }
                    });
                }
            });
            ui.label(aside(text.get("viewer-welcome")));
            match back_or_on(ui, text.get("menu-back"), text.get("viewer-open")) {
                (true, _) => Some(Answer::Back),
                (_, true) => Some(Answer::Done(Choice::File)),
                _ => chosen,
            }
        })
    }
}
