//! One measure of both sides through the match.

use independencia_engine::egui::{self, Align2, FontId, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};
use independencia_protocol::replay::Sample;
use independencia_world::{Side, TICKS_PER_SECOND, Tick};

use crate::text::{Text, clock};
use crate::ui::emblems::paint_shield;
use crate::ui::theme::{self, FADED_INK, INK, PALE};
use crate::ui::widgets::strong;
use crate::watch::measure::Measure;

/// Between the times along the foot, in seconds.
const TIME_STEPS: [Tick; 9] = [10, 30, 60, 120, 300, 600, 1200, 1800, 3600];
/// A line has a point for this many of the screen's, however long the match.
const POINT_PITCH: f32 = 2.0;

pub struct Graph<'a> {
    pub samples: &'a [Sample],
    pub measure: Measure,
    /// What comes after it is drawn faint.
    pub now: Tick,
    pub type_size: f32,
}

/// A round number that parts `most` into no more than `parts`.
fn round_step(most: u32, parts: u32) -> u64 {
    let steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.into_iter().find(|step| step * u64::from(parts) >= most.into()).unwrap_or(u64::MAX)
}

impl Graph<'_> {
    pub fn show(&self, ui: &mut Ui, text: &Text, height: f32) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let read = |sample: &Sample, side: Side| self.measure.read(&sample.sides[side]);
        let most = self.samples.iter().flat_map(|sample| Side::ALL.map(|side| read(sample, side))).max().unwrap_or(0);
        let step = round_step(most, (height / 42.0) as u32 + 1);
        let top = u64::from(most).div_ceil(step).max(1) * step;
        let first = self.samples.first().map_or(0, |sample| sample.tick);
        let length = self.samples.last().map_or(0, |sample| sample.tick.saturating_sub(first)).max(1);

        let margin = (top.to_string().len() as f32 * 0.55 + 0.6) * self.type_size;
        let plot = Rect::from_min_max(rect.min + vec2(margin, 9.0), rect.max - vec2(10.0, self.type_size + 5.0));
        let x = |tick: Tick| plot.left() + plot.width() * (tick.saturating_sub(first) as f32 / length as f32).min(1.0);
        let y = |value: u64| plot.bottom() - plot.height() * value as f32 / top as f32;
        let (painter, font) = (ui.painter(), FontId::proportional(self.type_size));
        let rule = Stroke::new(1.0, FADED_INK.gamma_multiply(0.22));
        painter.rect_filled(plot, 0, PALE.gamma_multiply(0.7));
        for value in (0..=top / step).map(|line| line * step) {
            painter.hline(plot.x_range(), y(value), rule);
            painter.text(pos2(plot.left() - 5.0, y(value)), Align2::RIGHT_CENTER, value, font.clone(), FADED_INK);
        }
        let room = (plot.width() / (self.type_size * 4.0)).max(1.0) as Tick;
        let every = TIME_STEPS.map(|seconds| seconds * TICKS_PER_SECOND).into_iter().find(|&it| length / it < room);
        for tick in (first..=first.saturating_add(length)).step_by(every.unwrap_or(length) as usize) {
            painter.vline(x(tick), plot.y_range(), rule);
            let at = pos2(x(tick).min(rect.right() - self.type_size * 1.4), plot.bottom() + 3.0);
            painter.text(at, Align2::CENTER_TOP, clock(tick), font.clone(), FADED_INK);
        }
        painter.line(vec![plot.left_top(), plot.left_bottom(), plot.right_bottom()], Stroke::new(1.2, INK));

        let stride = (self.samples.len() as f32 * POINT_PITCH / plot.width()).ceil().max(1.0) as usize;
        let (past, future) = self.samples.split_at(self.samples.partition_point(|sample| sample.tick <= self.now));
        let line = |samples: &[Sample], side| -> Vec<Pos2> {
            let kept = samples.iter().step_by(stride).chain(samples.last());
            let mut points: Vec<Pos2> = kept.map(|sample| pos2(x(sample.tick), y(read(sample, side).into()))).collect();
            points.dedup();
            points
        };
        // The first is the wider, so that both show where they run together.
        for (side, width) in Side::ALL.into_iter().zip([3.0, 1.8]) {
            let colour = theme::of_side(side);
            painter.add(wash(&line(past, side), plot.bottom(), colour.gamma_multiply(0.1)));
            painter.line(line(future, side), Stroke::new(1.5, colour.gamma_multiply(0.35)));
            painter.line(line(past, side), Stroke::new(width, colour));
        }
        if !future.is_empty() {
            painter.vline(x(self.now), plot.y_range(), Stroke::new(1.0, INK));
        }
        // Shields tell the lines apart for those to whom the colours do not.
        for (sample, side) in past.last().into_iter().flat_map(|sample| Side::ALL.map(|side| (sample, side))) {
            let end = pos2(x(sample.tick), y(read(sample, side).into()));
            paint_shield(painter, Rect::from_center_size(end, Vec2::splat(self.type_size + 3.0)), side);
        }
        let pointed = response.hover_pos().and_then(|at| self.samples.iter().find(|sample| x(sample.tick) >= at.x));
        if let Some(sample) = pointed {
            painter.vline(x(sample.tick), plot.y_range(), Stroke::new(1.0, FADED_INK));
            response.on_hover_ui_at_pointer(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(strong(clock(sample.tick), 17.0, INK));
                for side in Side::ALL {
                    ui.label(strong(
                        format!("{}: {}", text.side(side), read(sample, side)),
                        17.0,
                        theme::of_side(side),
                    ));
                }
            });
        }
    }
}

/// Fills from a line down to `floor`.
fn wash(line: &[Pos2], floor: f32, colour: egui::Color32) -> Shape {
    let mut mesh = egui::Mesh::default();
    for (at, &point) in (0..).step_by(2).zip(line) {
        mesh.colored_vertex(point, colour);
        mesh.colored_vertex(pos2(point.x, floor), colour);
        if at > 0 {
            mesh.add_triangle(at - 2, at - 1, at);
            mesh.add_triangle(at - 1, at, at + 1);
        }
    }
    mesh.into()
}

#[cfg(test)]
mod tests {
    use independencia_protocol::replay::Figures;
    use independencia_world::PerSide;

    use super::*;
    use crate::ui::widgets::page;

    #[test]
    fn a_graph_can_be_read_whatever_it_is_given() {
        assert_eq!([0, 3, 7, 1234, u32::MAX].map(|most| round_step(most, 4)), [1, 1, 2, 500, 2_000_000_000]);
        let sample = |tick, army| Sample { tick, sides: PerSide::from_fn(|_| Figures { army, ..Figures::default() }) };
        let day = (0..86_400).map(|second| sample(second * TICKS_PER_SECOND, second)).collect();
        for samples in [vec![], vec![sample(40, 0)], vec![sample(0, 1), sample(Tick::MAX, u32::MAX)], day] {
            let graph = Graph { samples: &samples, measure: Measure::Army, now: 100, type_size: 14.0 };
            let show = |context: &_, text: &_| page(context, "graph", "", 500.0, |ui| graph.show(ui, text, 200.0));
            let mut sitting = crate::proof::Sitting::of_screen(|_, context, text| show(context, text));
            assert!(sitting.says("0:0"));
            if samples.len() != 2 {
                sitting.proofread("graph");
            }
        }
    }
}
