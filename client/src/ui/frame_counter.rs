//! How fast frames come.

use independencia_engine::egui::{self, Align2, Margin, RichText};

use super::theme::{PALE, SMOKE};
use super::widgets::area;
use crate::text::Text;

/// Figures that changed more often could not be read.
const PERIOD_SECONDS: f32 = 0.5;

#[derive(Default)]
pub struct FrameCounter {
    frames: u32,
    seconds: f32,
    slowest: f32,
    /// Frames a second, and the slowest one in milliseconds.
    shown: (u32, u32),
}

impl FrameCounter {
    pub fn count(&mut self, elapsed: f32) {
        self.frames += u32::from(elapsed > 0.0);
        (self.seconds, self.slowest) = (self.seconds + elapsed, self.slowest.max(elapsed));
        if self.seconds >= PERIOD_SECONDS {
            let shown = ((self.frames as f32 / self.seconds).round() as u32, (self.slowest * 1000.0).round() as u32);
            *self = Self { shown, ..Self::default() };
        }
    }

    pub fn show(&self, context: &egui::Context, text: &Text) {
        let words = text.with("settings-frames", &[("rate", self.shown.0.into()), ("ms", self.shown.1.into())]);
        area("frames", Align2::RIGHT_CENTER, [0.0, 60.0]).order(egui::Order::Tooltip).interactable(false).show(
            context,
            |ui| {
                egui::Frame::new().fill(SMOKE).inner_margin(Margin::symmetric(8, 2)).show(ui, |ui| {
                    ui.add(egui::Label::new(RichText::new(words).size(15.0).color(PALE)).extend());
                });
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_shows_the_rate_and_the_worst_frame_of_the_last_period() {
        let mut counter = FrameCounter::default();
        [0.125, 0.0, 0.25, 0.0625, 0.0625, 0.01].into_iter().for_each(|elapsed| counter.count(elapsed));
        assert_eq!(counter.shown, (8, 250));
    }
}
