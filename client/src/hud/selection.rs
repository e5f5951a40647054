//! The panel that says who is selected. With nobody, it shows all of the player's people.

use independencia_engine::egui::{self, Align2, Color32, FontId, Rect, Response, Stroke, StrokeKind, Ui, Vec2, vec2};
use independencia_world::{Kind, UnitView, View};

use super::frame::{PITCH, Timber, inlay, panel};
use super::parts::{badge, fitted, heading, touch};
use super::pictures::{Picture, Portraits};
use super::{Table, finders, spots, stats, watching};
use crate::battlefield::Spot;
use crate::play::census::Tally;
use crate::ui::theme::{self, FADED_INK, GILT, INK, LAUREL, WAX};
use crate::ui::widgets::{aside, gauge};

pub const BLOCK: Vec2 = vec2(600.0, 98.0);
const PORTRAIT: f32 = 66.0;
const GAUGE: f32 = 7.0;
const GAP: f32 = 6.0;

pub fn show(context: &egui::Context, table: &mut Table, view: &View, timber: &Timber, portraits: &Portraits) {
    let is_empty = table.controls.selection.chosen.count() == 0;
    if is_empty && table.controls.seat.is_none() {
        return;
    }
    let block = match table.watch {
        None => Align2::CENTER_BOTTOM.align_size_within_rect(BLOCK, context.content_rect()),
        Some(_) => Rect::from_min_size(watching::console(context).min + vec2(10.0, -BLOCK.y), BLOCK),
    };
    let sheet = Rect::from_min_max(block.min + vec2(11.0, 10.0), block.max - vec2(11.0, 5.0));
    finders::groups(context, table, block, portraits);
    timber.block(block);
    inlay(timber.painter(), sheet);
    let room = sheet.shrink2(vec2(6.0, 5.0));
    panel(context, "selection", block, |ui| {
        match (table.controls.selection.spot(), table.controls.selection.units()) {
            (Some(Spot::Town(town)), _) => spots::town(ui, room, table, view, town.into()),
            (Some(Spot::Structure(id)), _) => {
                view.structure(id).inspect(|structure| spots::structure(ui, room, table, view, structure, portraits));
            }
            (None, &[unit]) => _ = view.unit(unit).inspect(|unit| one(ui, room, table, unit, portraits)),
            (None, _) => several(ui, room, table, is_empty, portraits),
        }
    });
}

/// A portrait with a gauge of health under it, in the top left of `room`.
fn likeness(ui: &Ui, room: Rect, portrait: Picture, side: f32, health: f32) -> Response {
    let (picture, painter) = (Rect::from_min_size(room.min, Vec2::splat(side)), ui.painter());
    let response = touch(ui, picture, ("likeness", room.left() as i32));
    painter.rect_filled(picture, 0, Color32::from_rgb(0x8a, 0x9c, 0x94));
    portrait.paint(painter, picture, INK, 1.0);
    painter.rect_stroke(
        picture,
        0,
        Stroke::new(1.5, if response.hovered() { GILT } else { PITCH }),
        StrokeKind::Inside,
    );
    let under = Rect::from_min_size(picture.left_bottom(), vec2(side, GAUGE));
    gauge(painter, under, health, if health > 0.35 { LAUREL } else { WAX });
    response
}

/// The portrait of one thing, which looks at it when clicked. Returns the room that is left for words.
pub fn portrait(ui: &Ui, room: Rect, table: &mut Table, picture: Picture, health: f32) -> Rect {
    if likeness(ui, room, picture, PORTRAIT, health).on_hover_text(table.text.get("hud-look-there")).clicked() {
        table.controls.look_at_selection(table.field);
    }
    beside_portrait(room)
}

pub fn beside_portrait(room: Rect) -> Rect {
    Rect::from_min_max(room.min + vec2(PORTRAIT + 10.0, 0.0), room.max - vec2(4.0, 0.0))
}

/// A name with a note at the other end of its line, over a rule.
pub fn title(ui: &Ui, room: Rect, name: &str, colour: Color32, note: &str) {
    let (painter, line) = (ui.painter(), vec2(0.0, 11.0));
    let place = (room.right_top() + line, Align2::RIGHT_CENTER);
    let note = fitted(painter, place, note, FontId::proportional(16.0), INK, room.width() * 0.62);
    let width = note.left() - room.left() - 10.0;
    fitted(painter, (room.left_top() + line, Align2::LEFT_CENTER), name, theme::bold(20.0), colour, width);
    painter.hline(room.x_range(), room.top() + 25.0, Stroke::new(1.0, FADED_INK.gamma_multiply(0.6)));
}

/// The first or the second line under a title.
pub fn line(ui: &Ui, room: Rect, row: u8, words: &str) {
    let (font, ink) = if row == 0 { (FontId::proportional(16.0), INK) } else { (theme::italic(15.5), FADED_INK) };
    let place = (room.left_top() + vec2(0.0, 40.0 + 22.0 * f32::from(row)), Align2::LEFT_CENTER);
    fitted(ui.painter(), place, words, font, ink, room.width());
}

pub fn stats_line(ui: &Ui, room: Rect, table: &Table, stats: &stats::Stats) {
    ui.painter().galley(room.left_top() + vec2(0.0, 31.0), ui.painter().layout_job(stats::laid_out(table, stats)), INK);
}

fn one(ui: &Ui, room: Rect, table: &mut Table, unit: &UnitView, portraits: &Portraits) {
    let (text, scenario) = (table.text, table.field.land.scenario.clone());
    let rules = scenario.rules.unit(unit.kind);
    let room = portrait(ui, room, table, portraits.unit(unit.kind), f32::from(unit.hp) / f32::from(rules.hp));
    let (role, health) = (table.field.land.role_of(unit.kind), [("hp", unit.hp.into()), ("most", rules.hp.into())]);
    title(
        ui,
        room,
        &text.name_in(&scenario.rules, role),
        theme::of_side(rules.side),
        &text.with("hud-health", &health),
    );
    stats_line(ui, room, table, &stats::of_unit(table, unit.kind));
    line(ui, room, 1, &text.about_in(&scenario.rules, role));
}

fn several(ui: &Ui, mut room: Rect, table: &mut Table, is_everyone: bool, portraits: &Portraits) {
    let tallies = table.census.kinds().map(|(kind, of)| (kind, if is_everyone { of.own } else { of.selected }));
    let tallies: Vec<(Kind, Tally)> = tallies.filter(|(_, tally)| tally.count > 0).collect();
    let side = PORTRAIT.min((room.width() + GAP) / tallies.len() as f32 - GAP).floor();
    for &(kind, tally) in &tallies {
        card(ui, room, table, (kind, tally), side, portraits);
        room.min.x += side + GAP;
    }
    let room = room.shrink2(vec2(4.0, 0.0));
    if let ([(kind, tally)], false) = (&tallies[..], is_everyone) {
        let (text, land) = (table.text, &table.field.land);
        let (rules, role) = (&land.scenario.rules, land.role_of(*kind));
        let colour = theme::of_side(rules.unit(*kind).side);
        title(ui, room, &format!("{} ×{}", text.name_in(rules, role), tally.count), colour, "");
        stats_line(ui, room, table, &stats::of_unit(table, *kind));
        line(ui, room, 1, &text.about_in(rules, role));
    } else if room.width() > 190.0 {
        let count: u32 = tallies.iter().map(|(_, tally)| tally.count).sum();
        let [name, how] =
            if is_everyone { ["hud-your-people", "hud-pick-kind"] } else { ["hud-selected", "hud-narrow"] };
        title(ui, room, &table.text.get(name), if is_everyone { FADED_INK } else { WAX }, &count.to_string());
        let how = ui.painter().layout(table.text.get(how), theme::italic(15.0), FADED_INK, room.width());
        ui.painter().galley(room.left_top() + vec2(0.0, 31.0), how, FADED_INK);
    }
}

fn card(ui: &Ui, room: Rect, table: &mut Table, (kind, tally): (Kind, Tally), side: f32, portraits: &Portraits) {
    let (text, most) = (table.text, table.field.land.scenario.rules.unit(kind).hp);
    let response =
        likeness(ui, room, portraits.unit(kind), side, tally.hp as f32 / (tally.count as f32 * f32::from(most)));
    badge(ui.painter(), response.rect, Align2::RIGHT_BOTTOM, &tally.count.to_string(), 16.0, PITCH);
    let response = response.on_hover_ui(|ui| {
        let (rules, role) = (&table.field.land.scenario.rules, table.field.land.role_of(kind));
        heading(ui, &text.name_in(rules, role), "");
        ui.label(stats::laid_out(table, &stats::of_unit(table, kind)));
        ui.label(aside(text.about_in(rules, role)));
    });
    if response.clicked() {
        let (controls, held) = (&mut *table.controls, table.frame.input.modifiers());
        if held.control || controls.selection.units().is_empty() {
            controls.select_where(table.field, false, |figure| figure.unit.kind == kind);
        } else {
            let of_kind = controls.selected(table.field).filter(|figure| figure.unit.kind == kind);
            let units: Vec<_> = of_kind.map(|figure| figure.unit.id).collect();
            controls.selection.choose(units, held.shift);
        }
    }
}
