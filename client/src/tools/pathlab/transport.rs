//! The buttons and the track that step, play and scrub through both searches.

use independencia_engine::egui::{self, Align2, Button, FontId, Rect, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};

use super::study::Study;
use super::telling::{count, figure};
use super::timeline::Timeline;
use crate::text::Text;
use crate::ui::inputs::stepper;
use crate::ui::paper::paint_seal;
use crate::ui::theme::{self, FADED_INK, GILT, INK, WAX};
use crate::ui::widgets::gauge;

const SPEEDS: [f32; 4] = [0.1, 0.3, 1.0, 3.0];
const SPEED_WIDTH: f32 = 96.0;
const COUNTER_WIDTH: f32 = 150.0;
const SEAL_RADIUS: f32 = 9.0;

/// The parts of a button's sign, each at so many points from its middle.
#[derive(Clone, Copy)]
pub enum Mark {
    Bar(f32),
    Back(f32),
    On(f32),
}

pub fn show(ui: &mut Ui, text: &Text, study: &mut Study) {
    let timeline = &mut study.timeline;
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        step_button(
            ui,
            text,
            timeline,
            &[Mark::Bar(-8.0), Mark::Back(-2.0), Mark::Back(6.0)],
            "pathlab-first",
            isize::MIN,
        );
        step_button(ui, text, timeline, &[Mark::Back(-3.0), Mark::Bar(5.0)], "pathlab-step-back", -1);
        let (marks, key): (&[Mark], _) = match timeline.is_playing() {
            true => (&[Mark::Bar(-3.0), Mark::Bar(3.0)], "pathlab-pause"),
            false => (&[Mark::On(1.0)], "pathlab-play"),
        };
        if sign_button(ui, vec2(56.0, 34.0), marks, text.get(key)) {
            timeline.play_or_pause();
        }
        step_button(ui, text, timeline, &[Mark::Bar(-5.0), Mark::On(3.0)], "pathlab-step-on", 1);
        step_button(ui, text, timeline, &[Mark::On(-6.0), Mark::On(2.0), Mark::Bar(8.0)], "pathlab-last", isize::MAX);
        let name = |&speed: &f32| format!("×{}", figure(text, speed.into(), usize::from(speed < 1.0)));
        stepper(ui, SPEED_WIDTH, &mut timeline.speed, &SPEEDS, name);
        scrubber(ui, text, timeline);
        counter(ui, text, timeline);
    });
}

fn step_button(ui: &mut Ui, text: &Text, timeline: &mut Timeline, marks: &[Mark], key: &str, steps: isize) {
    if sign_button(ui, vec2(38.0, 34.0), marks, text.get(key)) {
        timeline.step_by(steps);
    }
}

pub fn sign_button(ui: &mut Ui, size: Vec2, marks: &[Mark], tip: String) -> bool {
    let response = ui.add(Button::new("").min_size(size)).on_hover_text(tip);
    let (centre, half) = (response.rect.center(), size.y / 5.0);
    let arrow = |x: f32, way: f32| {
        let corners = [vec2(-way, -way * 1.5), vec2(way, 0.0), vec2(-way, way * 1.5)];
        Shape::convex_polygon(corners.map(|it| centre + vec2(x, 0.0) + it * half / 1.5).into(), WAX, Stroke::NONE)
    };
    ui.painter().extend(marks.iter().map(|&mark| match mark {
        Mark::Bar(x) => Shape::vline(centre.x + x, centre.y - half..=centre.y + half, (3.0, WAX)),
        Mark::Back(x) => arrow(x, -1.0),
        Mark::On(x) => arrow(x, 1.0),
    }));
    response.clicked()
}

/// A seal on a groove along the foot of `size`. Returns the groove, and the share of it that is being pointed at.
pub fn track(ui: &mut Ui, size: Vec2, share: f32) -> (Rect, Option<f32>) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let middle = pos2(rect.center().x, rect.bottom() - SEAL_RADIUS - 2.0);
    let groove = Rect::from_center_size(middle, vec2(rect.width() - 3.0 * SEAL_RADIUS, 7.0));
    gauge(ui.painter(), groove, share, GILT);
    paint_seal(ui.painter(), groove.lerp_inside(vec2(share, 0.5)), SEAL_RADIUS, WAX, 3);
    (groove, response.interact_pointer_pos().map(|at| egui::remap_clamp(at.x, groove.x_range(), 0.0..=1.0)))
}

/// Each search's end is marked on it, if there is room.
fn scrubber(ui: &mut Ui, text: &Text, timeline: &mut Timeline) {
    let size = vec2(ui.available_width() - COUNTER_WIDTH, ui.available_height());
    let (groove, pointed) = track(ui, size, timeline.share_of(timeline.step()));
    pointed.inspect(|&share| timeline.scrub(share));
    let mut ends = Vec::from_iter(timeline.ends().into_iter().zip(["pathlab-plain-ends", "pathlab-router-ends"]));
    ends.sort_unstable();
    let mut room_ends = f32::INFINITY;
    for (end, key) in ends.into_iter().rev() {
        let top = groove.lerp_inside(vec2(timeline.share_of(end), 0.0)) + Vec2::UP * 20.0;
        if top.x < room_ends {
            ui.painter().vline(top.x, top.y + 2.0..=groove.top() - 6.0, (1.2, FADED_INK));
            let at = top + vec2(-4.0, -2.0);
            room_ends = ui.painter().text(at, Align2::RIGHT_TOP, text.get(key), theme::italic(14.0), FADED_INK).left();
        }
    }
}

fn counter(ui: &mut Ui, text: &Text, timeline: &Timeline) {
    let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let step = text.with("pathlab-step", &[("step", count(text, timeline.step()).into())]);
    let last = text.with("pathlab-of-steps", &[("steps", count(text, timeline.last()).into())]);
    ui.painter().text(rect.center(), Align2::CENTER_BOTTOM, step, theme::bold(17.0), INK);
    ui.painter().text(rect.center(), Align2::CENTER_TOP, last, FontId::proportional(15.0), FADED_INK);
}
