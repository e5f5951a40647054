//! The top of the screen: how the match stands, one's people or one's point of view, one's purse, and the menu.

use independencia_engine::egui::{self, Align2, FontId, Painter, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};
use independencia_world::{Account, Mode, Pos, Side, View};

use super::spots::town_standing;
use super::{INSET, Table};
use crate::battlefield::Spot;
use crate::play::bindings::Command;
use crate::play::controls::Wish;
use crate::text::clock;
use crate::ui::emblems::{self, Icon, paint_shield};
use crate::ui::theme::{self, FADED_INK, GILT, INK, PALE, WAX};
use crate::ui::widgets::{area, aside, choice, gauge, sheet, strong};

const WIDTH: f32 = 460.0;
const TOWN_PITCH: f32 = 24.0;
/// A mission's timer turns red for its last minute.
const URGENT_TICKS: u32 = 60 * independencia_world::TICKS_PER_SECOND;

pub fn show(context: &egui::Context, table: &mut Table, view: &View) {
    area("standing", Align2::CENTER_TOP, [0.0, INSET]).show(context, |ui| sheet(ui, 9, |ui| standing(ui, table, view)));
    area("corner", Align2::LEFT_TOP, [INSET, INSET]).show(context, |ui| {
        sheet(ui, 9, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            if table.controls.seat.is_some() { people(ui, table) } else { point_of_view(ui, table, view) }
        });
    });
}

fn standing(ui: &mut Ui, table: &mut Table, view: &View) {
    let (text, scenario) = (table.text, table.field.land.scenario.clone());
    let is_mission = matches!(scenario.mode, Mode::Mission(_));
    let (response, painter) = ui.allocate_painter(vec2(if is_mission { 340.0 } else { WIDTH }, 58.0), Sense::hover());
    let rect = response.rect;
    let (time, colour) = match view.mission.as_ref().and_then(|mission| mission.timer.as_ref()) {
        Some(timer) => {
            let left = timer.ends_at.saturating_sub(view.tick);
            let words = format!("{} · {}", text.of_map(&scenario.map, &timer.text), clock(left));
            (words, if left < URGENT_TICKS { WAX } else { INK })
        }
        None => (clock(view.tick), INK),
    };
    let size = if is_mission { 20.0 } else { 24.0 };
    painter.text(rect.center_top() + vec2(0.0, 17.0), Align2::CENTER_CENTER, time, theme::bold(size), colour);
    if !is_mission {
        resolve(&painter, rect, table, view);
        response.on_hover_text(text.get(if scenario.mode == Mode::Battle {
            "hud-resolve"
        } else {
            "hud-resolve-towns"
        }));
    }
    if scenario.mode != Mode::Battle {
        towns(ui, rect.with_min_y(rect.top() + 36.0), table, view);
    } else if let Some((town, state)) = scenario.map.towns.first().zip(view.towns.first()) {
        let (words, side) = town_standing(text, town, state);
        let colour = side.map_or(FADED_INK, theme::of_side);
        painter.text(rect.center_bottom(), Align2::CENTER_BOTTOM, words, FontId::proportional(16.0), colour);
    }
}

fn resolve(painter: &Painter, rect: Rect, table: &Table, view: &View) {
    let (text, scenario) = (table.text, &table.field.land.scenario);
    let full =
        if scenario.mode == Mode::Battle { scenario.rules.battle.resolve } else { scenario.rules.conquest.resolve };
    let held = |side| view.towns.iter().filter(|town| town.owner == Some(side)).count();
    let is_late = scenario.mode == Mode::Conquest && view.tick >= scenario.rules.conquest.late_after_ticks;
    for (side, way) in [(Side::Comuneros, -1.0), (Side::Spanish, 1.0)] {
        let (at, colour) = (|x: f32, y: f32| rect.center_top() + vec2(x * way, y), theme::of_side(side));
        let (outer, inner) =
            if way < 0.0 { (Align2::LEFT_TOP, Align2::RIGHT_TOP) } else { (Align2::RIGHT_TOP, Align2::LEFT_TOP) };
        paint_shield(painter, Rect::from_center_size(at(211.0, 19.0), vec2(32.0, 32.0)), side);
        painter.text(at(190.0, 0.0), outer, text.side(side), theme::bold(17.0), colour);
        painter.text(at(46.0, 0.0), inner, view.resolve[side], FontId::proportional(17.0), INK);
        gauge(
            painter,
            Rect::from_two_pos(at(46.0, 21.0), at(190.0, 32.0)),
            view.resolve[side] as f32 / full as f32,
            colour,
        );
        if is_late || held(side) < held(side.enemy()) {
            painter.add(Shape::convex_polygon(vec![at(76.0, 6.0), at(88.0, 6.0), at(82.0, 16.0)], WAX, Stroke::NONE));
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
        let place = Rect::from_center_size(rect.center() + vec2(along, 0.0), Vec2::splat(pitch - 4.0));
        match state.owner {
            Some(side) => paint_shield(ui.painter(), place, side),
            None => emblems::paint_blank_shield(ui.painter(), place, PALE),
        }
        if state.capture.is_some() {
            ui.painter().circle_stroke(place.center(), pitch / 2.0, Stroke::new(2.0, GILT));
        }
        let response = ui.interact(place, ui.scope_id().with(index), Sense::click());
        if response.on_hover_text(town_standing(table.text, town, state).0).clicked() {
            table.controls.select_spot(Spot::Town(index));
            table.controls.wishes.extend(table.field.place_of_spot(Spot::Town(index)).map(Wish::LookAt));
        }
    }
}

fn people(ui: &mut Ui, table: &mut Table) {
    let (text, controls, field) = (table.text, &*table.controls, &*table.field);
    let counted = |key, count: usize| text.with(key, &[("count", count.into())]);
    let returns_at = field
        .view()
        .zip(controls.seat)
        .and_then(|(view, seat)| view.account(seat)?.leader_returns_at.map(|tick| tick.saturating_sub(view.tick)));
    let leader = returns_at
        .map_or(text.get("command-leader"), |left| text.with("hud-leader-returns", &[("time", clock(left).into())]));
    let mut rows = vec![vec![
        (Command::SelectLeader, leader, "command-leader-about"),
        (Command::SelectArmy, counted("hud-army", controls.fighters(field).count()), "command-army-about"),
    ]];
    if field.land.scenario.mode != Mode::Battle {
        rows.push(vec![
            (Command::SelectIdle, counted("hud-idle", controls.idle_builders(field).count()), "command-idle-about"),
            (Command::SelectWorkshop, text.get("command-workshop"), "command-workshop-about"),
            (Command::SelectTown, text.get("command-town"), "command-town-about"),
        ]);
    }
    (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (26.0, vec2(8.0, 2.0));
    for row in rows {
        ui.horizontal(|ui| {
            for (command, words, about) in row {
                let button = egui::Button::new(words).shortcut_text(aside(table.key_label(command)));
                if ui.add(button).on_hover_text(text.get(about)).clicked() {
                    table.command(command);
                }
            }
        });
    }
}

fn point_of_view(ui: &mut Ui, table: &mut Table, view: &View) {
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
    for account in view.accounts.iter().filter(|account| table.field.eyes.is_none_or(|side| side == account.seat.side))
    {
        ui.horizontal(|ui| {
            emblems::shield(ui, 20.0, account.seat.side);
            purse(ui, table, account);
        });
    }
}

fn purse(ui: &mut Ui, table: &Table, account: &Account) {
    let figure = |ui: &mut Ui, icon: Icon, words: String, colour, note: String, about: &str| {
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
            icon.paint(ui.painter(), rect, FADED_INK);
            ui.label(strong(words, 21.0, colour));
            ui.label(aside(note));
        });
        row.response.on_hover_text(table.text.get(about));
    };
    let income = table.text.with("hud-income", &[("reales", account.income_per_minute.into())]);
    figure(ui, emblems::MANY_COINS, account.reales.to_string(), INK, income, "hud-reales-about");
    let (army, cap) = (account.army_tenths.div_ceil(10), account.army_cap_tenths / 10);
    figure(
        ui,
        emblems::PERSON,
        format!("{army}/{cap}"),
        if army + 1 >= cap { WAX } else { INK },
        String::new(),
        "hud-cap-about",
    );
}

/// One's purse and the menu's button. Says whether that was clicked.
pub fn menu_button(context: &egui::Context, table: &Table, view: &View) -> bool {
    let row = |ui: &mut Ui| {
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_height(30.0);
            table.controls.seat.and_then(|seat| view.account(seat)).inspect(|account| purse(ui, table, account));
            if !table.session.is_solo() {
                let ms = table.session.link.round_trip().as_millis();
                ui.label(aside(table.text.with("hud-round-trip", &[("ms", ms.into())])));
            }
            ui.button(table.text.get("hud-menu")).clicked()
        })
        .inner
    };
    area("menu", Align2::RIGHT_TOP, [INSET, INSET])
        .show(context, |ui| sheet(ui, 9, |ui| ui.horizontal(row).inner))
        .inner
}
