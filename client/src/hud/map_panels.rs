//! The minimap in its corner and the map that fills the screen. Both take clicks, orders and pings.

use independencia_engine::InputEvent;
use independencia_engine::egui::{self, Align2, FontId, PointerButton, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use independencia_engine::glam::{Vec2, Vec3Swizzles};
use independencia_world::View;

use super::frame::{BAR_HEIGHT, PITCH, Timber, panel, recess};
use super::minimap::{Minimap, Projection};
use super::parts::{self, touch};
use super::pictures::Portraits;
use super::{Table, finders};
use crate::battlefield::Battlefield;
use crate::play::bindings::{Aim, Command};
use crate::play::controls::{Target, Wish};
use crate::ui::emblems::Icon;
use crate::ui::paper::{self, paint_seal};
use crate::ui::theme::{GILT, INK, PALE, WAX};

pub const BLOCK: egui::Vec2 = vec2(292.0, 178.0);
pub const SPECTATORS_WIDTH: f32 = BLOCK.x - finders::WIDTH - 4.0;
const WELL: egui::Vec2 = vec2(210.0, 162.0);
const SEAL_RADIUS: f32 = 15.0;
const SEAL_PITCH: f32 = 37.0;
/// On the full map, a drag of fewer points than this is a click.
const DRAG_POINTS: f32 = 10.0;

pub struct MapPanels {
    pub is_full: bool,
    small: Minimap,
    /// Painted when it is first opened.
    large: Option<Minimap>,
    /// The button that is down on a map, and where it went down.
    drag: Option<(PointerButton, Vec2)>,
}

impl MapPanels {
    pub fn new(field: &Battlefield, context: &egui::Context) -> Self {
        Self { is_full: false, small: Minimap::new(field, context, Minimap::SMALL), large: None, drag: None }
    }

    pub fn show_small(
        &mut self,
        context: &egui::Context,
        table: &mut Table,
        view: &View,
        timber: &Timber,
        portraits: &Portraits,
    ) {
        let width = if table.controls.seat.is_some() { BLOCK.x } else { SPECTATORS_WIDTH };
        let block = Align2::LEFT_BOTTOM.align_size_within_rect(vec2(width, BLOCK.y), context.content_rect());
        let well = Rect::from_min_size(block.min + vec2(7.0, 10.0), WELL);
        timber.block(block);
        recess(timber.painter(), well);
        let map = Projection::within(well.shrink(2.0), table.field);
        self.small.paint(timber.painter(), map, table, false);
        timber.painter().rect_stroke(map.rect, 0, Stroke::new(1.0, GILT.gamma_multiply(0.7)), StrokeKind::Outside);
        panel(context, "minimap", block, |ui| {
            self.take_clicks(ui, map, table);
            let column = Rect::from_min_size(well.right_top() + vec2(5.0, 0.0), vec2(finders::WIDTH, WELL.y));
            finders::show(ui, table, view, column, portraits);
        });
        let seals = Rect::from_min_size(block.min + vec2(8.0, -27.0), vec2(2.0 * SEAL_PITCH, 2.0 * SEAL_RADIUS));
        panel(context, "map seals", seals, |ui| map_seals(ui, table, seals));
    }

    pub fn show_full(&mut self, context: &egui::Context, table: &mut Table, timber: &Timber) {
        let (screen, painter) = (context.content_rect(), timber.painter());
        painter.rect_filled(screen.with_min_y(BAR_HEIGHT - 4.0), 0, PITCH.gamma_multiply(0.88));
        let room = Rect::from_min_max(pos2(40.0, 102.0), screen.max - vec2(40.0, 64.0));
        let map = Projection::within(room, table.field);
        painter.extend(paper::torn(context, map.rect.expand(24.0)));
        let large = self.large.get_or_insert_with(|| Minimap::new(table.field, context, Minimap::LARGE));
        large.paint(painter, map, table, true);
        painter.rect_stroke(map.rect, 0, Stroke::new(1.5, INK), StrokeKind::Outside);
        if table.frame.input.pad.is_in_use() {
            painter.circle(map.point(table.camera.place()), 6.0, WAX, Stroke::new(2.0, PALE));
        } else if table.controls.aim.is_none() {
            let key = if table.controls.seat.is_some() { "hud-map-how" } else { "hud-map-watching" };
            let foot = screen.center_bottom() - vec2(0.0, 20.0);
            painter.text(foot, Align2::CENTER_CENTER, table.text.get(key), FontId::proportional(17.0), PALE);
        }
        panel(context, "full map", map.rect, |ui| self.take_clicks(ui, map, table));
    }

    fn take_clicks(&mut self, ui: &Ui, map: Projection, table: &mut Table) {
        if table.frame.input.events().contains(&InputEvent::FocusLost) {
            self.drag = None;
        }
        let (events, is_top) =
            (ui.input(|input| input.events.clone()), |pos| ui.ctx().layer_id_at(pos) == Some(ui.layer_id()));
        for event in events {
            let egui::Event::PointerButton { pos, button, pressed, modifiers } = event else { continue };
            if pressed && map.rect.contains(pos) && is_top(pos) {
                self.press(button, map.place(pos), modifiers, table);
            } else if let Some((_, from)) = self.drag.take_if(|drag| !pressed && drag.0 == button) {
                let is_drag = self.is_full && map.point(from).distance(pos) > DRAG_POINTS;
                self.release(button, (from, is_drag.then(|| map.place(pos))), modifiers.shift, table);
            }
        }
        let Some(((button, from), to)) = self.drag.zip(ui.ctx().pointer_latest_pos()) else { return };
        let (from, to, stroke) = (map.point(from), map.rect.clamp(to), Stroke::new(2.0, PALE));
        match (button, self.is_full) {
            (PointerButton::Primary, false) => table.camera.look_at(map.place(to)),
            (PointerButton::Primary, true) => {
                _ = ui.painter().rect_stroke(Rect::from_two_pos(from, to), 0, stroke, StrokeKind::Inside)
            }
            (PointerButton::Secondary, true) => _ = ui.painter().line_segment([from, to], stroke),
            _ => {}
        }
    }

    fn press(&mut self, button: PointerButton, place: Vec2, modifiers: egui::Modifiers, table: &mut Table) {
        let (controls, field) = (&mut *table.controls, &*table.field);
        match (button, controls.aim) {
            (PointerButton::Primary, Some(_)) => controls.aim_at(field, Target::ground(place), modifiers.shift),
            (PointerButton::Secondary, Some(_)) => controls.aim = None,
            (PointerButton::Primary, None) if modifiers.alt && controls.seat.is_some() => {
                controls.wishes.push(Wish::Ping(field.land.pos_at(place)));
            }
            (PointerButton::Primary, None) if !self.is_full => {
                self.drag = Some((button, place));
                table.camera.look_at(place);
            }
            _ => self.drag = Some((button, place)),
        }
    }

    fn release(&mut self, button: PointerButton, (from, to): (Vec2, Option<Vec2>), shift: bool, table: &mut Table) {
        let (controls, field) = (&mut *table.controls, &*table.field);
        match (button, to) {
            (PointerButton::Primary, Some(to)) => controls.select_where(field, shift, |figure| {
                figure.position.xz().clamp(from.min(to), from.max(to)) == figure.position.xz()
            }),
            (PointerButton::Primary, None) if self.is_full => {
                self.is_full = false;
                table.camera.look_at(from);
            }
            (PointerButton::Secondary, Some(to)) => controls.form_line(field, (from, to), shift),
            (PointerButton::Secondary, None) => controls.order_by_context(field, Target::ground(from), shift),
            _ => {}
        }
    }
}

fn map_seals(ui: &Ui, table: &mut Table, row: Rect) {
    let map = (Command::FullMap, ["action-map", "hud-map-about"]);
    let ping = table.controls.seat.map(|_| (Command::Aim(Aim::Ping), ["command-ping", "command-ping-about"]));
    for (place, (command, texts)) in (0_u8..).zip([map].into_iter().chain(ping)) {
        let centre = row.left_center() + vec2(SEAL_RADIUS + f32::from(place) * SEAL_PITCH, 0.0);
        let response = touch(ui, Rect::from_center_size(centre, egui::Vec2::splat(2.0 * SEAL_RADIUS)), texts);
        let is_lit = response.hovered() || table.controls.aim.map(Command::Aim) == Some(command);
        let (painter, glyph) = (ui.painter(), if command == Command::FullMap { "glyphs/map" } else { "glyphs/ping" });
        paint_seal(painter, centre, SEAL_RADIUS, WAX, place.into());
        Icon(glyph).paint(painter, response.rect.shrink(7.0), if is_lit { GILT } else { PALE });
        parts::pad_hint(painter, table, command, centre + vec2(12.0, -6.5));
        parts::serve(table, response, command, texts);
    }
}
