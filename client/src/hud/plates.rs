//! What hangs over the field: the towns' names and the marks of a mission's objectives.

use independencia_engine::egui::{self, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use independencia_engine::glam::Vec3;
use independencia_world::{ObjectiveState, Pos, Side, Tax, View};

use super::Table;
use crate::art::palette;
use crate::battlefield::{place_of, plate_of};
use crate::ui::emblems::{self, paint_shield};
use crate::ui::theme::{self, GILT, INK, PALE, SMOKE};
use crate::ui::widgets::gauge;

pub const UNREST: Color32 = Color32::from_rgb(0xee, 0x7a, 0x1c);

/// The places of the objectives that are still open, and whether each is required.
pub fn goals(view: &View) -> impl Iterator<Item = (Pos, bool)> {
    let objectives = view.mission.iter().flat_map(|mission| &mission.objectives);
    objectives.filter(|goal| goal.state == ObjectiveState::Open).filter_map(|goal| Some((goal.at?, goal.is_required)))
}

/// A pointer whose tip is at `tip`.
pub fn paint_goal(painter: &Painter, tip: Pos2, size: f32, is_required: bool) {
    let points = [Vec2::ZERO, vec2(-0.6, -1.2), vec2(0.0, -1.7), vec2(0.6, -1.2)].map(|point| tip + point * size);
    painter.add(Shape::convex_polygon(points.into(), if is_required { GILT } else { PALE }, Stroke::new(1.5, INK)));
}

/// A town's shield where it is small. The sides' arms could not be told apart there, so it has the owner's colour.
pub fn paint_owner(painter: &Painter, rect: Rect, owner: Option<Side>) {
    emblems::paint_blank_shield(painter, rect, owner.map_or(PALE, |side| theme::from_scene(palette::of_side(side))));
}

pub fn paint(context: &egui::Context, table: &Table, view: &View) {
    let (land, lens) = (&table.field.land, table.camera.lens(table.frame.screen));
    let painter = context.layer_painter(egui::LayerId::background());
    for (town, state) in land.map().towns.iter().zip(&view.towns) {
        let Some(at) = plate_of(land, town, &lens) else { continue };
        let name = painter.layout_no_wrap(town.name.clone(), theme::bold(17.0), PALE);
        let is_squeezed = state.ledger.is_some_and(|ledger| ledger.tax == Tax::High);
        let [before, after] = [state.owner.is_some(), is_squeezed].map(|has_badge| if has_badge { 28.0 } else { 8.0 });
        let plate = Rect::from_center_size(pos2(at.x, at.y), vec2(before + name.size().x + after, 24.0));
        let badge = |anchor: Align2| anchor.align_size_within_rect(Vec2::splat(17.0), plate.shrink2(vec2(6.0, 0.0)));
        painter.rect_filled(plate, 2, SMOKE);
        painter.galley(plate.left_center() + vec2(before, -name.size().y / 2.0), name, PALE);
        state.owner.inspect(|&side| paint_shield(&painter, badge(Align2::LEFT_CENTER), side));
        if is_squeezed {
            emblems::MANY_COINS.paint(&painter, badge(Align2::RIGHT_CENTER), GILT);
        }
        let capture = state.capture.map(|(side, percent)| (percent, theme::from_scene(palette::of_side(side))));
        let unrest = (state.unrest > 0).then_some((state.unrest, UNREST));
        for (row, (percent, colour)) in capture.into_iter().chain(unrest).enumerate() {
            let rect = Rect::from_min_size(plate.left_bottom() + vec2(0.0, row as f32 * 7.0), vec2(plate.width(), 7.0));
            gauge(&painter, rect, f32::from(percent) / 100.0, colour);
        }
    }
    let bob = (context.input(|input| input.time) * 3.0).sin() as f32 * 0.2;
    for (pos, is_required) in goals(view) {
        if let Some(at) = lens.project(land.surface(place_of(pos)) + Vec3::Y * (2.2 + bob)) {
            paint_goal(&painter, pos2(at.x, at.y), 16.0, is_required);
        }
    }
}
