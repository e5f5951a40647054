//! The two sides' figures, side by side, for a spectator's panel and for the result.

use independencia_engine::egui::{Align2, FontId, Id, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use independencia_protocol::replay::Sample;
use independencia_world::{SEATS_PER_SIDE, Side};

use super::Table;
use super::parts::fitted;
use crate::ui::emblems::paint_shield;
use crate::ui::theme::{self, AGED, FADED_INK, GILT, INK, PALE};
use crate::watch::measure::Measure;
use crate::watch::name_at;

const ROW: f32 = 24.0;
const HEAD: f32 = 38.0;
/// A longer name is cut, since it would be too small to read.
const NAME_LETTERS: usize = 21;
/// Each side, and the way from the middle to its figures.
const WAYS: [(Side, f32); 2] = [(Side::Comuneros, -1.0), (Side::Spanish, 1.0)];

pub struct Board<'a> {
    pub sample: Option<&'a Sample>,
    pub chosen: Option<Measure>,
    pub scale: f32,
    pub sense: Sense,
}

/// A side's first player, and how many more there are.
fn players(table: &Table, side: Side) -> String {
    let name = |index| name_at(side.seat(index), table.session.as_deref(), table.watch.as_deref(), table.text);
    let names: Vec<String> = (0..SEATS_PER_SIDE).filter_map(name).collect();
    let mut first = names.first().cloned().unwrap_or_default();
    if let Some((cut, _)) = first.char_indices().nth(NAME_LETTERS) {
        first.replace_range(cut.., "…");
    }
    if names.len() > 1 { format!("{first} +{}", names.len() - 1) } else { first }
}

fn outward(at: Pos2, way: f32) -> (Pos2, Align2) {
    (at, if way < 0.0 { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER })
}

impl Board<'_> {
    /// Returns the measure whose row was clicked.
    pub fn show(&self, ui: &mut Ui, table: &Table) -> Option<Measure> {
        let (scale, width, measures) = (self.scale, ui.available_width(), Measure::of(table.setup.scenario.mode));
        let measures: Vec<Measure> = measures.collect();
        let (rect, _) =
            ui.allocate_exact_size(vec2(width, (HEAD + ROW * measures.len() as f32) * scale), Sense::hover());
        for (side, way) in WAYS {
            let (painter, room) = (ui.painter(), width / 2.0 - 36.0 * scale);
            let at = |inset: f32, y: f32| rect.center_top() + vec2((width / 2.0 - inset * scale) * way, y * scale);
            paint_shield(painter, Rect::from_center_size(at(15.0, 17.0), Vec2::splat(30.0 * scale)), side);
            let (name, colour) = (table.text.side(side), theme::of_side(side));
            fitted(painter, outward(at(33.0, 9.0), way), &name, theme::bold(17.0 * scale), colour, room);
            let font = FontId::proportional(14.0 * scale);
            fitted(painter, outward(at(33.0, 26.0), way), &players(table, side), font, INK, room);
        }
        let mut clicked = None;
        for (index, measure) in measures.into_iter().enumerate() {
            let corner = rect.min + vec2(0.0, (HEAD + ROW * index as f32) * scale);
            if self.row(ui, table, Rect::from_min_size(corner, vec2(width, ROW * scale - 1.0)), measure) {
                clicked = Some(measure);
            }
        }
        clicked
    }

    /// Bars grow outward from the name, the longer for the side that has more.
    fn row(&self, ui: &Ui, table: &Table, rect: Rect, measure: Measure) -> bool {
        let response = ui.interact(rect, Id::unique(("board", ui.layer_id(), measure as u8)), self.sense);
        let (painter, scale, (_, name, about)) = (ui.painter(), self.scale, measure.look());
        let (fill, edge) = match self.chosen == Some(measure) {
            true => (PALE, Stroke::new(1.5, INK)),
            false if response.hovered() => (PALE, Stroke::new(1.0, GILT)),
            false => (AGED.gamma_multiply(0.35), Stroke::NONE),
        };
        painter.rect(rect, 2, fill, edge, StrokeKind::Inside);
        let (middle, figure) = (44.0 * scale, 48.0 * scale);
        let place = (rect.center(), Align2::CENTER_CENTER);
        fitted(painter, place, &table.text.get(name), FontId::proportional(16.0 * scale), INK, 2.0 * middle - 6.0);
        let value = |side| self.sample.map(|sample| measure.read(&sample.sides[side]));
        let most = Side::ALL.into_iter().filter_map(value).fold(1, u32::max);
        for (side, way) in WAYS {
            let (at, colour) = (|x: f32, y: f32| rect.center() + vec2(x * way, y * scale), theme::of_side(side));
            let length = rect.width() / 2.0 - figure - middle - 4.0;
            let filled = length * value(side).unwrap_or(0) as f32 / most as f32;
            for (length, colour) in [(length, FADED_INK.gamma_multiply(0.15)), (filled, colour)] {
                painter.rect_filled(Rect::from_two_pos(at(middle, -3.5), at(middle + length, 3.5)), 1, colour);
            }
            let (words, end) = (value(side).map_or("–".into(), |it| it.to_string()), at(rect.width() / 2.0 - 6.0, 0.0));
            fitted(painter, outward(end, way), &words, theme::bold(18.0 * scale), colour, figure - 6.0);
        }
        response.on_hover_text(table.text.get(about)).clicked()
    }
}
