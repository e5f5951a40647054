//! Words laid over whatever screen is showing: refusals, alerts and failures.

use std::time::{Duration, Instant};

use independencia_engine::egui::{self, Align2, Margin, RichText, Stroke};

use super::theme::{GILT, PALE, SMOKE};
use super::widgets::area;

const MAX_SHOWN: usize = 3;
/// It fits between the panels at the sides of a match.
const MAX_WIDTH: f32 = 400.0;
/// A notice stays long enough to be noticed, and then to be read slowly.
const NOTICING: Duration = Duration::from_millis(2500);
const READING_A_LETTER: Duration = Duration::from_millis(60);

#[derive(Default)]
pub struct Notices {
    shown: Vec<(String, Instant)>,
}

pub fn reading_time(words: &str) -> Duration {
    NOTICING + READING_A_LETTER * words.len() as u32
}

impl Notices {
    pub fn add(&mut self, words: String) {
        self.shown.retain(|(shown, _)| *shown != words);
        if self.shown.len() == MAX_SHOWN {
            self.shown.remove(0);
        }
        let until = Instant::now() + reading_time(&words);
        self.shown.push((words, until));
    }

    pub fn extend(&mut self, all: impl IntoIterator<Item = String>) {
        all.into_iter().for_each(|words| self.add(words));
    }

    /// `standing` is shown first, for as long as it is given.
    pub fn show(&mut self, context: &egui::Context, mut top: f32, standing: Option<String>) {
        self.shown.retain(|&(_, until)| Instant::now() < until);
        for words in standing.iter().chain(self.shown.iter().map(|(words, _)| words)) {
            // A new area is unseen for a frame, so a countdown keeps its own.
            let name: String = words.chars().filter(|letter| !letter.is_ascii_digit()).collect();
            let place =
                area(if Some(words) == standing.as_ref() { &name } else { words }, Align2::CENTER_TOP, [0.0, top]);
            let shown = place.order(egui::Order::Tooltip).interactable(false).show(context, |ui| {
                let frame = egui::Frame::new().fill(SMOKE).stroke(Stroke::new(1.0, GILT));
                frame.inner_margin(Margin::symmetric(16, 6)).show(ui, |ui| {
                    ui.set_max_width(MAX_WIDTH);
                    ui.label(RichText::new(words).size(19.0).color(PALE));
                });
            });
            top += shown.response.rect.height() + 4.0;
        }
    }
}
