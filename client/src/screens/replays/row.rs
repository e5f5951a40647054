//! One replay in a list.

use independencia_engine::egui::{self, Label, Rect, Ui, vec2};
use independencia_protocol::replay::Summary;
use independencia_world::Side;
use jiff::Timestamp;

use crate::screens::list::entry;
use crate::text::{Text, clock};
use crate::ui::map_preview;
use crate::ui::theme::{self, FADED_INK, INK};
use crate::ui::widgets::{aside, strong};
use crate::watch::name_of;

const HEIGHT: f32 = 62.0;
/// With the box round it.
const BOXED_HEIGHT: f32 = HEIGHT + 12.0;

fn date(summary: &Summary) -> String {
    crate::text::date(Timestamp::from_millisecond(summary.title.started_at_ms.cast_signed()).unwrap_or_default())
}

fn result(text: &Text, summary: &Summary) -> egui::RichText {
    let (key, colour) = match summary.outcome.map(|outcome| outcome.winner) {
        Some(Some(side @ Side::Comuneros)) => ("result-comuneros-win", theme::of_side(side)),
        Some(Some(side @ Side::Spanish)) => ("result-spanish-win", theme::of_side(side)),
        Some(None) => ("result-draw", INK),
        None if summary.is_cut_short => ("replays-cut-short", FADED_INK),
        None => ("replays-unfinished", FADED_INK),
    };
    strong(format!("{} · {}", text.get(key), clock(summary.last_tick.saturating_sub(summary.first_tick))), 16.0, colour)
}

/// `buttons` are laid from the right.
pub fn show(ui: &mut Ui, text: &Text, summary: &Summary, hides_spoilers: bool, buttons: impl FnOnce(&mut Ui)) {
    // Of thousands, only those in sight are laid out, and their neighbours for the keyboard to move to.
    let place = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), BOXED_HEIGHT));
    if !ui.clip_rect().intersects(place.expand(2.0 * BOXED_HEIGHT)) {
        ui.allocate_space(place.size());
        return;
    }
    let title = &summary.title;
    let names = |side: Side| Vec::from_iter(title.seats[side].iter().map(|it| name_of(it, text))).join(", ");
    let [one, other] = Side::ALL.map(|side| if title.seats[side].is_empty() { text.side(side) } else { names(side) });
    let description = |ui: &mut Ui| {
        map_preview::built_in(ui, &title.map, vec2(88.0, HEIGHT));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(strong(text.name(&title.map), 20.0, INK)).truncate());
            ui.add(Label::new(aside(format!("{} · {}", date(summary), text.mode(title.mode)))).truncate());
            let players = text.with("replays-against", &[("one", one.into()), ("other", other.into())]);
            ui.add(Label::new(aside(players).color(INK)).truncate());
        });
    };
    entry(ui, HEIGHT, description, |ui| {
        buttons(ui);
        ui.add_space(6.0);
        if !hides_spoilers {
            ui.label(result(text, summary));
        }
    });
}
