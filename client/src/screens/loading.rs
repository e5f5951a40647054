//! The wait before a match, and how much of it is left.

use independencia_engine::egui::{self, RichText, Sense, Ui, vec2};
use independencia_world::{Map, Mode};

use crate::text::Text;
use crate::ui::attention::wants_back;
use crate::ui::map_preview;
use crate::ui::paper::paint_seal;
use crate::ui::theme::{self, WAX};
use crate::ui::widgets::{flourish, gauge, page, plain_button, split_row};

/// The part of the bar that the download fills. Building the field fills the rest.
const DOWNLOAD_SHARE: f32 = 0.3;

/// Each with how far it has got, from 0 to 1.
#[derive(Clone, Copy)]
pub enum Step {
    Mustering,
    Downloading(f32),
    Building(f32),
}

pub struct Loading<'a> {
    /// The name under which the server offers the map, and then the map itself once it has come.
    pub name: &'a str,
    pub map: Option<&'a Map>,
    pub mode: Option<Mode>,
    pub step: Step,
}

impl Loading<'_> {
    /// Says whether the player gave up.
    pub fn show(&self, context: &egui::Context, text: &Text) -> bool {
        let (key, share) = match self.step {
            Step::Mustering => ("skirmish-preparing", 0.0),
            Step::Downloading(share) => ("loading-download", share * DOWNLOAD_SHARE),
            Step::Building(share) => ("loading-land", egui::lerp(DOWNLOAD_SHARE..=1.0, share)),
        };
        let heading = if self.name.is_empty() { "Independencia".into() } else { text.name(self.name) };
        page(context, "loading", &heading, 620.0, |ui| {
            let size = vec2(ui.available_width(), 360.0);
            match self.map.filter(|_| text.about(self.name).is_none()) {
                Some(map) => map_preview::of_map(ui, map, size),
                None => map_preview::built_in(ui, self.name, size),
            }
            let goal = match self.mode {
                Some(Mode::Conquest) => text.get("mode-conquest-goal"),
                Some(Mode::Battle) => text.get("mode-battle-goal"),
                Some(Mode::Mission(_)) | None => text.about(self.name).unwrap_or_default(),
            };
            ui.vertical_centered(|ui| ui.label(RichText::new(goal).font(theme::italic(19.0))));
            flourish(ui);
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
            let bar = rect.shrink2(vec2(12.0, 7.0));
            gauge(ui.painter(), bar, share, WAX);
            paint_seal(ui.painter(), bar.lerp_inside(vec2(share, 0.5)), 13.0, WAX, 2);
            let mut gave_up = wants_back(context);
            let cancel = |ui: &mut Ui| gave_up |= ui.add(plain_button(text.get("menu-cancel"))).clicked();
            split_row(ui, 38.0, |ui| _ = ui.label(text.get(key)), cancel);
            gave_up
        })
    }
}
