//! The page that offers the built-in maps, and leads on to files.

use std::path::{Path, PathBuf};

use independencia_assets::{MAPS, MISSIONS};
use independencia_engine::egui::{self, Button, vec2};

use crate::screens::Answer;
use crate::text::Text;
use crate::tools::picker::Picker;
use crate::ui::map_preview;
use crate::ui::widgets::{aside, back_or_on, page};

const SUFFIXES: &[&str] = &[".map.toml", ".map"];

#[derive(Default)]
pub struct Chooser {
    previewed: Option<&'static str>,
    picker: Option<Picker>,
}

impl Chooser {
    pub fn show(&mut self, context: &egui::Context, text: &Text, folder: &Path) -> Option<Answer<PathBuf>> {
        if let Some(picker) = &mut self.picker {
            return picker.show(context, text);
        }
        page(context, "built-in maps", &text.get("pathlab-choose"), 620.0, |ui| {
            let mut chosen = None;
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    for &(name, _) in MAPS.iter().chain(MISSIONS) {
                        let button = ui.add(Button::new(text.name(name)).min_size(vec2(266.0, 30.0)));
                        self.previewed = (button.hovered() || button.has_focus()).then_some(name).or(self.previewed);
                        chosen = button.clicked().then_some(name).or(chosen);
                    }
                });
                map_preview::built_in(ui, self.previewed.unwrap_or(MAPS[0].0), vec2(344.0, 334.0));
            });
            ui.label(aside(text.get("pathlab-drop")));
            let (went_back, wants_file) = back_or_on(ui, text.get("menu-cancel"), text.get("pathlab-open-file"));
            self.picker = wants_file.then(|| Picker::to_open("pathlab-choose", folder, SUFFIXES));
            went_back.then_some(Answer::Back).or(chosen.map(|name| Answer::Done(name.into())))
        })
    }
}
