//! The top of the screen: how the battle stands, one's army or one's point of view, and the menu.

use independencia_engine::egui::{self, Align2, FontId, Rect, Sense, Ui, vec2};
use independencia_world::{Side, View};

use super::{INSET, Table};
use crate::play::bindings::Command;
use crate::text::clock;
use crate::ui::emblems::paint_shield;
use crate::ui::theme::{self, FADED_INK, INK};
use crate::ui::widgets::{area, aside, choice, gauge, sheet};

/// More would hide the field. The minimap shows who holds the rest.
const MAX_TOWN_ROWS: usize = 3;

pub fn show(context: &egui::Context, table: &mut Table, view: &View) {
    area("standing", Align2::CENTER_TOP, [0.0, INSET]).show(context, |ui| sheet(ui, 9, |ui| resolve(ui, table, view)));
    area("corner", Align2::LEFT_TOP, [INSET, INSET]).show(context, |ui| {
        sheet(ui, 9, |ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
            if table.controls.seat.is_some() { army(ui, table) } else { point_of_view(ui, table) }
        });
    });
}

fn resolve(ui: &mut Ui, table: &Table, view: &View) {
    let (text, scenario) = (table.text, &table.field.land.scenario);
    let height = 36.0 + 18.0 * view.towns.len().min(MAX_TOWN_ROWS) as f32;
    let (response, painter) = ui.allocate_painter(vec2(460.0, height), Sense::hover());
    let rect = response.on_hover_text(text.get("hud-resolve")).rect;
    painter.text(rect.center_top() + vec2(0.0, 17.0), Align2::CENTER_CENTER, clock(view.tick), theme::bold(24.0), INK);
    for (side, way) in [(Side::Comuneros, -1.0), (Side::Spanish, 1.0)] {
        let (at, colour) = (|x: f32, y: f32| rect.center_top() + vec2(x * way, y), theme::of_side(side));
        let (outer, inner) =
            if way < 0.0 { (Align2::LEFT_TOP, Align2::RIGHT_TOP) } else { (Align2::RIGHT_TOP, Align2::LEFT_TOP) };
        paint_shield(&painter, Rect::from_center_size(at(211.0, 19.0), vec2(32.0, 32.0)), side);
        painter.text(at(190.0, 0.0), outer, text.side(side), theme::bold(17.0), colour);
        painter.text(at(46.0, 0.0), inner, view.resolve[side], FontId::proportional(17.0), INK);
        let share = view.resolve[side] as f32 / scenario.rules.battle.resolve as f32;
        gauge(&painter, Rect::from_two_pos(at(46.0, 21.0), at(190.0, 32.0)), share, colour);
    }
    for (row, (town, state)) in scenario.map.towns.iter().zip(&view.towns).take(MAX_TOWN_ROWS).enumerate() {
        let (key, side, percent) = match (state.capture, state.owner) {
            (Some((side, percent)), _) => ("hud-town-taking", Some(side), percent),
            (None, Some(side)) => ("hud-town-held", Some(side), 0),
            (None, None) => ("hud-town-free", None, 0),
        };
        let side_id = side.map(|side| side.to_string()).unwrap_or_default();
        let words = text
            .with(key, &[("town", town.name.as_str().into()), ("side", side_id.into()), ("percent", percent.into())]);
        let at = rect.center_top() + vec2(0.0, 35.0 + 18.0 * row as f32);
        painter.text(at, Align2::CENTER_TOP, words, FontId::proportional(16.0), side.map_or(FADED_INK, theme::of_side));
    }
}

fn army(ui: &mut Ui, table: &mut Table) {
    let (text, count) = (table.text, table.controls.army(table.field).count());
    ui.horizontal(|ui| {
        for (command, words, about) in [
            (Command::SelectLeader, text.get("command-leader"), "command-leader-about"),
            (Command::SelectArmy, text.with("hud-army", &[("count", count.into())]), "command-army-about"),
        ] {
            let button = egui::Button::new(words).shortcut_text(aside(table.key_label(command)));
            if ui.add(button).on_hover_text(text.get(about)).clicked() {
                table.command(command);
            }
        }
    });
}

fn point_of_view(ui: &mut Ui, table: &mut Table) {
    let text = table.text;
    ui.horizontal(|ui| {
        choice(ui, &mut table.field.eyes, None, text.get("hud-sees-all"));
        for side in Side::ALL {
            choice(ui, &mut table.field.eyes, Some(side), text.side(side));
        }
    });
    if table.setup.delay_ticks > 0 {
        ui.label(aside(text.with("hud-delay", &[("time", clock(table.setup.delay_ticks).into())])));
    }
}

/// Says whether it was clicked.
pub fn menu_button(context: &egui::Context, table: &Table) -> bool {
    let row = |ui: &mut Ui| {
        let clicked = ui.button(table.text.get("hud-menu")).clicked();
        if !table.session.is_skirmish() {
            let ms = table.session.link.round_trip().as_millis();
            ui.label(aside(table.text.with("hud-round-trip", &[("ms", ms.into())])));
        }
        clicked
    };
    area("menu", Align2::RIGHT_TOP, [INSET, INSET])
        .show(context, |ui| sheet(ui, 9, |ui| ui.horizontal(row).inner))
        .inner
}
