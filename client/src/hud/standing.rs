//! The board at the top that says how the match stands: the clock on its seal, each side's resolve, and the towns.

use independencia_engine::egui::{self, Align2, FontId, Painter, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};
use independencia_world::{Mode, Pos, Side, View};

use super::Table;
use super::frame::{Timber, inlay, panel, stud};
use super::parts::{fitted, touch};
use super::plates::paint_owner;
use super::spots::town_standing;
use crate::battlefield::Spot;
use crate::play::controls::Wish;
use crate::text::clock;
use crate::ui::emblems::paint_shield;
use crate::ui::paper::paint_seal;
use crate::ui::theme::{self, GILT, INK, PALE, WAX};
use crate::ui::widgets::gauge;

pub const SIZE: Vec2 = vec2(500.0, 48.0);
const TAB_HEIGHT: f32 = 28.0;
const SEAL_RADIUS: f32 = 27.0;
const TOWN_PITCH: f32 = 22.0;
/// A mission's timer beats for its last minute.
const URGENT_TICKS: u32 = 60 * independencia_world::TICKS_PER_SECOND;

pub fn show(context: &egui::Context, table: &mut Table, view: &View, timber: &Timber) {
    let (text, scenario) = (table.text, table.field.land.scenario.clone());
    let board = Rect::from_min_size(pos2((context.content_rect().width() - SIZE.x).round() / 2.0, 0.0), SIZE);
    let battle_town = scenario.map.towns.first().zip(view.towns.first()).filter(|_| scenario.mode == Mode::Battle);
    let tab_width = match battle_town {
        Some(_) => 340.0,
        None => (view.towns.len() as f32 * TOWN_PITCH + 30.0).min(SIZE.x - 40.0),
    };
    let tab = Rect::from_center_size(board.center_bottom() + vec2(0.0, TAB_HEIGHT / 2.0), vec2(tab_width, TAB_HEIGHT));
    if !view.towns.is_empty() {
        timber.hanging(tab, 9.0);
        panel(context, "towns", tab, |ui| match battle_town {
            Some((town, state)) => {
                let place = (tab.center() - vec2(0.0, 1.0), Align2::CENTER_CENTER);
                let words = town_standing(text, town, state).0;
                fitted(ui.painter(), place, &words, FontId::proportional(15.0), PALE, tab.width() - 30.0);
            }
            None => towns(ui, tab.shrink2(vec2(15.0, 0.0)), table, view),
        });
    }
    timber.hanging(board, 12.0);
    let (painter, sheet) =
        (timber.painter(), Rect::from_min_max(board.min + vec2(20.0, 4.0), board.max - vec2(20.0, 8.0)));
    inlay(painter, sheet);
    stud(painter, sheet.left_center() - vec2(9.0, 0.0));
    stud(painter, sheet.right_center() + vec2(9.0, 0.0));

    panel(context, "standing", board, |ui| sheet_of(ui, sheet, table, view));
}

fn sheet_of(ui: &Ui, sheet: Rect, table: &Table, view: &View) {
    let (text, scenario, painter) = (table.text, &table.field.land.scenario, ui.painter());
    let timer = view.mission.as_ref().and_then(|mission| mission.timer.as_ref());
    let ticks = timer.map_or(view.tick, |timer| timer.ends_at.saturating_sub(view.tick));
    if let Mode::Mission(level) = scenario.mode {
        let recorded = table.watch.as_ref().and_then(|watch| watch.playback.summary()).map(|it| &it.title.map);
        let name = text.name(table.room().map(|room| &room.summary.map).or(recorded).unwrap_or(&scenario.map.name));
        let note = timer.map_or_else(|| text.level(level), |timer| text.of_map(&scenario.map, &timer.text));
        for (words, way, font, ink) in [(name, -1.0, theme::bold(19.0), WAX), (note, 1.0, theme::bold(17.0), INK)] {
            fitted(painter, (sheet.center() + vec2(128.0 * way, 0.0), Align2::CENTER_CENTER), &words, font, ink, 190.0);
        }
    } else {
        resolve(painter, sheet, table, view);
    }
    let is_urgent = timer.is_some() && ticks < URGENT_TICKS;
    let beat = if is_urgent { (ui.ctx().time() as f32 * 6.0).sin() * 1.5 } else { 0.0 };
    let seal = sheet.center() + vec2(0.0, 2.0);
    paint_seal(painter, seal, SEAL_RADIUS + beat, WAX, 3);
    fitted(
        painter,
        (seal, Align2::CENTER_CENTER),
        &clock(ticks),
        theme::bold(18.0),
        if is_urgent { GILT } else { PALE },
        36.0,
    );
    match scenario.mode {
        Mode::Battle => _ = touch(ui, sheet, "resolve").on_hover_text(text.get("hud-resolve")),
        Mode::Conquest => _ = touch(ui, sheet, "resolve").on_hover_text(text.get("hud-resolve-towns")),
        Mode::Mission(_) => {}
    }
}

fn resolve(painter: &Painter, sheet: Rect, table: &Table, view: &View) {
    let (text, scenario) = (table.text, &table.field.land.scenario);
    let full =
        if scenario.mode == Mode::Battle { scenario.rules.battle.resolve } else { scenario.rules.conquest.resolve };
    let held = |side| view.towns.iter().filter(|town| town.owner == Some(side)).count();
    let is_late = scenario.mode == Mode::Conquest && view.tick >= scenario.rules.conquest.late_after_ticks;
    for (side, way) in [(Side::Comuneros, -1.0), (Side::Spanish, 1.0)] {
        let (at, colour) = (|x: f32, y: f32| sheet.center_top() + vec2(x * way, y), theme::of_side(side));
        let (outer, inner) =
            if way < 0.0 { (Align2::LEFT_TOP, Align2::RIGHT_TOP) } else { (Align2::RIGHT_TOP, Align2::LEFT_TOP) };
        paint_shield(painter, Rect::from_center_size(at(212.0, 18.0), Vec2::splat(28.0)), side);
        painter.text(at(194.0, 2.0), outer, text.side(side), theme::bold(16.0), colour);
        painter.text(at(34.0, 2.0), inner, view.resolve[side], theme::bold(16.0), INK);
        let share = view.resolve[side] as f32 / full as f32;
        gauge(painter, Rect::from_two_pos(at(34.0, 21.0), at(194.0, 31.0)), share, colour);
        if is_late || held(side) < held(side.enemy()) {
            painter.add(Shape::convex_polygon(vec![at(72.0, 7.0), at(84.0, 7.0), at(78.0, 16.0)], WAX, Stroke::NONE));
        }
    }
}

/// A shield for each town, from the rebels' end of the map to the Crown's. A click selects the town and looks at it.
fn towns(ui: &mut Ui, rect: Rect, table: &mut Table, view: &View) {
    let scenario = table.field.land.scenario.clone();
    let pitch = TOWN_PITCH.min(rect.width() / view.towns.len().max(1) as f32);
    let mut towns: Vec<_> = (0..=u8::MAX).zip(&scenario.map.towns).zip(&view.towns).collect();
    let from_start = |side: Side, plaza: Pos| scenario.map.starts[side].at.distance(plaza).0;
    towns.sort_by_key(|((_, town), _)| from_start(Side::Comuneros, town.plaza) - from_start(Side::Spanish, town.plaza));
    for (rank, ((index, town), state)) in towns.into_iter().enumerate() {
        let along = (rank as f32 - (view.towns.len() - 1) as f32 / 2.0) * pitch;
        let place = Rect::from_center_size(rect.center() + vec2(along, -1.0), Vec2::splat(pitch * 0.85));
        if state.capture.is_some() {
            let glow = 0.6 + 0.4 * (ui.ctx().time() as f32 * 6.0).sin();
            ui.painter().circle_filled(place.center(), pitch * 0.55, GILT.gamma_multiply(glow));
        }
        paint_owner(ui.painter(), place, state.owner);
        if touch(ui, place, ("town", index)).on_hover_text(town_standing(table.text, town, state).0).clicked() {
            table.controls.select_spots(vec![Spot::Town(index)]);
            table.controls.wishes.extend(table.field.place_of_spot(Spot::Town(index)).map(Wish::LookAt));
        }
    }
}
