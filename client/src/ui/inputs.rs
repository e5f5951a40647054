//! Ways to change a value. Each takes the pointer, or the arrows and Enter, and says whether it has changed.

use std::ops::RangeInclusive;

use independencia_engine::egui::{
    self, Align2, Color32, EventFilter, FontId, Key, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::paper::{lozenge, paint_seal};
use super::theme::{self, AGED, FADED_INK, GILT, INK, PALE, WAX};

const HEIGHT: f32 = 30.0;
const BOX: f32 = 20.0;
const TRACK: f32 = 260.0;

fn edge(response: &Response) -> Stroke {
    if response.hovered() { Stroke::new(2.0, GILT) } else { Stroke::new(1.2, FADED_INK) }
}

/// How far the left and right arrows have moved a control that has the keyboard.
fn nudge(response: &Response) -> i32 {
    if !response.has_focus() {
        return 0;
    }
    let filter = EventFilter { horizontal_arrows: true, ..Default::default() };
    response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    response.ctx.input(|input| input.num_presses(Key::ArrowRight) as i32 - input.num_presses(Key::ArrowLeft) as i32)
}

/// A box to tick, with its words beside it.
pub fn toggle(ui: &mut Ui, is_on: &mut bool, words: impl Into<String>) -> bool {
    let words = ui.painter().layout_no_wrap(words.into(), FontId::proportional(18.0), INK);
    let (rect, response) = ui.allocate_exact_size(vec2(BOX + 16.0 + words.size().x, HEIGHT), Sense::click());
    *is_on ^= response.clicked();
    let square = Rect::from_center_size(rect.left_center() + vec2(BOX / 2.0 + 1.0, 0.0), Vec2::splat(BOX));
    ui.painter().rect(square, 2, PALE, edge(&response), StrokeKind::Inside);
    if *is_on {
        let tick = [vec2(-6.0, -1.0), vec2(-1.5, 5.5), vec2(10.0, -11.0)].map(|point| square.center() + point);
        ui.painter().add(Shape::line(tick.into(), Stroke::new(3.0, WAX)));
    }
    ui.painter().galley(square.right_center() + vec2(10.0, -words.size().y / 2.0), words, INK);
    response.clicked()
}

/// A seal that slides along a rule in steps of five per cent, with its value beside it.
pub fn percent_slider(ui: &mut Ui, percent: &mut i32, range: RangeInclusive<i32>) -> bool {
    const STEP: i32 = 5;
    let (before, (least, most)) = (*percent, range.into_inner());
    let (rect, response) = ui.allocate_exact_size(vec2(TRACK, HEIGHT), Sense::click_and_drag());
    let track = Rect::from_center_size(rect.center(), vec2(TRACK - 24.0, 6.0));
    if let Some(pointer) = response.interact_pointer_pos() {
        let value = egui::remap_clamp(pointer.x, track.x_range(), least as f32..=most as f32);
        *percent = (value / STEP as f32).round() as i32 * STEP;
    }
    *percent = (*percent + nudge(&response) * STEP).clamp(least, most);
    let share = (*percent - least) as f32 / (most - least).max(1) as f32;
    super::widgets::gauge(ui.painter(), track, share, WAX);
    let radius = if response.hovered() { 12.5 } else { 11.0 };
    paint_seal(ui.painter(), track.lerp_inside(vec2(share, 0.5)), radius, WAX, 3);
    ui.label(format!("{percent} %"));
    *percent != before
}

/// One of many things, shown one at a time between two arrows. A value that is not among them is shown as it is.
pub fn stepper<T: PartialEq + Clone>(
    ui: &mut Ui,
    width: f32,
    chosen: &mut T,
    values: &[T],
    name: impl Fn(&T) -> String,
) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
    let is_backwards = response.interact_pointer_pos().is_some_and(|at| at.x < rect.left() + width / 3.0);
    let steps = nudge(&response) + i32::from(response.clicked()) * if is_backwards { -1 } else { 1 };
    let index = values.iter().position(|value| value == chosen).map_or(0, |index| index as i32 + steps);
    let next = values.get(index.rem_euclid(values.len().max(1) as i32) as usize);
    let changed = next.filter(|&next| steps != 0 && next != chosen).map(|next| *chosen = next.clone()).is_some();

    let painter = ui.painter();
    painter.rect(rect, 2, PALE, edge(&response), StrokeKind::Inside);
    for (end, way) in [(rect.left_center(), 1.0), (rect.right_center(), -1.0)] {
        let arrow = [(9.0, 0.0), (19.0, -7.0), (19.0, 7.0)].map(|(x, y)| end + vec2(x, y) * way);
        painter.add(Shape::convex_polygon(arrow.into(), if values.len() > 1 { WAX } else { AGED }, Stroke::NONE));
    }
    let mut words = egui::text::LayoutJob::simple_singleline(name(chosen), FontId::proportional(18.0), INK);
    words.wrap = egui::text::TextWrapping::truncate_at_width(width - 50.0);
    let words = painter.layout_job(words);
    painter.galley(rect.center() - words.size() / 2.0, words, INK);
    changed
}

/// Headings across the page, of which one is open.
pub fn tabs<T: PartialEq>(ui: &mut Ui, open: &mut T, tabs: impl IntoIterator<Item = (T, String)>) -> bool {
    let (tabs, mut changed) = (Vec::from_iter(tabs), false);
    let size = vec2((ui.available_width() / tabs.len() as f32).floor(), 34.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (tab, words) in tabs {
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            let (painter, is_open) = (ui.painter(), *open == tab);
            let fill = if is_open || response.hovered() { AGED.gamma_multiply(0.55) } else { Color32::TRANSPARENT };
            painter.rect_filled(rect, egui::CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 }, fill);
            let colour = if is_open { WAX } else { FADED_INK };
            painter.text(rect.center() - vec2(0.0, 1.0), Align2::CENTER_CENTER, words, theme::bold(19.0), colour);
            painter.hline(rect.x_range(), rect.bottom(), Stroke::new(if is_open { 2.5 } else { 1.0 }, colour));
            if is_open {
                painter.add(lozenge(rect.center_bottom(), 4.5));
            } else if response.clicked() {
                (*open, changed) = (tab, true);
            }
        }
    });
    ui.add_space(4.0);
    changed
}
