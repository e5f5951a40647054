//! The figures of the two searches, side by side, and what they come to.

use std::time::Duration;

use independencia_engine::egui::{Align2, FontId, Response, Sense, Ui, vec2};
use independencia_server::lab::{Outcome, Race, Run};

use super::study::{Contender, Study};
use super::telling::{count, figure, nodes_by};
use crate::text::Text;
use crate::ui::theme::{self, AGED, INK, WAX};

const ROW_HEIGHT: f32 = 21.0;
const COLUMN_WIDTH: f32 = 86.0;
/// Three lines.
const VERDICT_HEIGHT: f32 = 56.0;

pub fn show(ui: &mut Ui, text: &Text, study: &Study) {
    let race = study.heat.as_ref().map(|heat| &heat.race);
    let both = |tell: &dyn Fn(&Run) -> Option<String>| {
        Contender::BOTH.map(|it| race.and_then(|race| tell(it.run_in(race))).unwrap_or_else(|| "—".into()))
    };
    let of_route = |run: &Run, value: f64| (!run.route.is_empty()).then(|| figure(text, value, 1));
    let nodes = |run: &Run| nodes_by(run, study.timeline.step()).map(|nodes| Some(count(text, nodes)));
    let rows = [
        ("pathlab-length", both(&|run| of_route(run, run.length))),
        ("pathlab-cost", both(&|run| of_route(run, run.cost))),
        ("pathlab-closed", both(&|run| nodes(run)[0].take())),
        ("pathlab-open", both(&|run| nodes(run)[1].take())),
        ("pathlab-time", both(&|run| Some(duration(text, run.time)))),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        row(ui, String::new(), ["A*".into(), text.get("pathlab-router-column")], theme::bold(16.0));
        for (key, values) in rows {
            row(ui, text.get(key), values, FontId::proportional(16.0)).on_hover_text(text.get(&format!("{key}-hint")));
        }
    });
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), VERDICT_HEIGHT), Sense::hover());
    if let Some(race) = race {
        let (font, ink) =
            if race.outcome == Outcome::Reached { (theme::italic(16.0), INK) } else { (theme::bold(16.0), WAX) };
        ui.painter().galley(room.min, ui.painter().layout(verdict(text, race), font, ink, room.width()), ink);
    }
}

fn row(ui: &mut Ui, caption: String, values: [String; 2], font: FontId) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, AGED));
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, caption, font.clone(), INK);
    for (value, inset) in values.into_iter().zip([COLUMN_WIDTH, 0.0]) {
        ui.painter().text(rect.right_center() - vec2(inset, 0.0), Align2::RIGHT_CENTER, value, font.clone(), INK);
    }
    response
}

fn duration(text: &Text, time: Duration) -> String {
    let micros = time.as_secs_f64() * 1e6;
    let (value, unit) = if micros < 1e3 { (micros, "µs") } else { (micros / 1e3, "ms") };
    format!("{} {unit}", figure(text, value, usize::from(value < 100.0)))
}

fn verdict(text: &Text, Race { outcome, plain, router, .. }: &Race) -> String {
    match outcome {
        Outcome::StartBlocked => return text.get("pathlab-start-blocked"),
        Outcome::GoalBlocked => return text.get("pathlab-goal-blocked"),
        Outcome::CutOff => return text.get("pathlab-cut-off"),
        Outcome::Reached => {}
    }
    let [faster, slower] = [plain.time.min(router.time), plain.time.max(router.time)];
    let times = slower.div_duration_f64(faster.max(Duration::from_nanos(1)));
    let quicker = if router.time <= plain.time { "pathlab-router-faster" } else { "pathlab-plain-faster" };
    let percent = if plain.cost > 0.0 { (router.cost / plain.cost - 1.0) * 100.0 } else { 0.0 };
    let dearer = match percent {
        ..-0.05 => "pathlab-costs-less",
        0.05.. => "pathlab-costs-more",
        _ => "pathlab-costs-the-same",
    };
    let speed = text.with(quicker, &[("times", figure(text, times, usize::from(times < 10.0)).into())]);
    format!("{speed} {}", text.with(dearer, &[("percent", figure(text, percent.abs(), 1).into())]))
}
