//! A mission's lines, one at a time and each for long enough to be read.

use independencia_engine::egui::{self, Align2, Sense};
use independencia_world::{Speech, TICKS_PER_SECOND, Tick, View};

use super::pictures::Picture;
use super::{BELOW_BAR, INSET, Table};
use crate::ui::notices::reading_time;
use crate::ui::theme::WAX;
use crate::ui::widgets::{area, aside, sheet, split_row, strong};

/// A line that has waited this long, as after a load, is about something that is over.
const STALE_TICKS: Tick = 45 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Dialogue {
    /// The number of the first line that has not been read.
    next: u32,
    seconds_shown: f32,
}

impl Dialogue {
    pub fn show(&mut self, context: &egui::Context, table: &Table, view: &View) {
        let is_due = |speech: &&Speech| {
            speech.number >= self.next
                && (self.seconds_shown > 0.0 || view.tick.saturating_sub(speech.said_at) < STALE_TICKS)
        };
        let Some(speech) = view.mission.iter().flat_map(|mission| &mission.dialogue).find(is_due) else { return };
        let (text, map) = (table.text, &table.setup.scenario.map);
        let words = text.of_map(map, &speech.text);
        let shown = area("dialogue", Align2::LEFT_TOP, [INSET, BELOW_BAR]).show(context, |ui| {
            sheet(ui, 12, |ui| {
                ui.set_width(356.0);
                ui.spacing_mut().item_spacing.y = 2.0;
                let speaker = |ui: &mut egui::Ui| _ = ui.label(strong(text.of_map(map, &speech.speaker), 19.0, WAX));
                split_row(ui, 22.0, speaker, |ui| _ = ui.label(aside(text.get("hud-skip"))));
                ui.horizontal_top(|ui| {
                    if let Some(portrait) = Picture::of_speaker(context, &speech.speaker) {
                        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(72.0), Sense::hover());
                        portrait.paint(ui.painter(), rect, WAX, 1.0);
                    }
                    ui.add(egui::Label::new(&words).wrap());
                });
            });
        });
        if std::mem::replace(&mut self.next, speech.number) != speech.number {
            self.seconds_shown = 0.0;
        }
        self.seconds_shown += table.frame.elapsed * table.field.pace.min(1.0);
        if shown.response.interact(Sense::CLICK).clicked() || self.seconds_shown > reading_time(&words).as_secs_f32() {
            (self.next, self.seconds_shown) = (speech.number.saturating_add(1), 0.0);
        }
    }
}
