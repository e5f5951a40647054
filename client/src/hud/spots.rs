//! The selection panel of a structure or a town.

use independencia_engine::egui::{Align2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use independencia_world::{
    MAX_QUEUED_PRODUCTS, Order, Product, Progress, Side, StructureView, Tax, Town, TownView, View, Volunteers,
};

use super::parts::touch;
use super::pictures::{Portraits, id_of};
use super::selection::{beside_portrait, line, portrait, stats_line, title};
use super::{Table, stats};
use crate::play::controls::Wish;
use crate::text::Text;
use crate::ui::emblems::{paint_blank_shield, paint_shield};
use crate::ui::theme::{self, FADED_INK, GILT, INK, LAUREL, PALE, WAX};
use crate::ui::widgets::gauge;

const SLOT: f32 = 37.0;

pub fn structure(
    ui: &Ui,
    room: Rect,
    table: &mut Table,
    view: &View,
    structure: &StructureView,
    portraits: &Portraits,
) {
    let (text, scenario) = (table.text, table.field.land.scenario.clone());
    let (rules, side) = (scenario.rules.structure(structure.kind), structure.seat.side);
    let health = f32::from(structure.hp) / f32::from(rules.hp);
    let room = portrait(ui, room, table, portraits.structure(structure.kind, side), health);
    let state = match structure.progress {
        Progress::Planned => text.get("hud-planned"),
        Progress::Rising { percent } => text.with("hud-rising", &[("percent", percent.into())]),
        Progress::Finished => match (structure.queue.first(), structure.done_at) {
            (Some(Product::Unit(_)), None) => text.get("hud-no-room"),
            _ => text.with("hud-health", &[("hp", structure.hp.into()), ("most", rules.hp.into())]),
        },
    };
    let name =
        match (text.name_in(&table.field.land.scenario.rules, &rules.id), table.controls.selection.chosen.count()) {
            (name, 1) => name,
            (name, count) => format!("{name} ×{count}"),
        };
    title(ui, room, &name, theme::of_side(side), &state);
    if table.controls.selected_structures(table.field).all(|selected| selected.queue.is_empty()) {
        stats_line(ui, room, table, &stats::of_structure(table, structure.kind));
        line(ui, room, 1, &text.about_in(&table.field.land.scenario.rules, &rules.id));
    } else {
        queue(ui, room.with_min_y(room.top() + 29.0), table, view, portraits);
    }
}

/// The queues of all the selected structures as one: what each is working on, and then what waits.
fn queue(ui: &Ui, room: Rect, table: &mut Table, view: &View, portraits: &Portraits) {
    let (text, field, painter) = (table.text, &*table.field, ui.painter());
    let (rules, structures) =
        (&field.land.scenario.rules, table.controls.selected_structures(field).collect::<Vec<_>>());
    let mut queued = (0..MAX_QUEUED_PRODUCTS).flat_map(|index| {
        structures.iter().filter_map(move |&structure| Some((structure, index, *structure.queue.get(index)?)))
    });
    for place in 0..MAX_QUEUED_PRODUCTS {
        let slot = Rect::from_min_size(room.min + vec2((SLOT + 3.5) * place as f32, 0.0), Vec2::splat(SLOT));
        let Some((structure, index, product)) = queued.next() else {
            painter.rect_stroke(slot, 0, Stroke::new(1.0, FADED_INK.gamma_multiply(0.3)), StrokeKind::Inside);
            continue;
        };
        let response = touch(ui, slot, ("queue", place));
        painter.rect_filled(slot, 0, PALE);
        portraits.product(product, rules).paint(painter, slot, INK, 1.0);
        let edge = if response.hovered() { Stroke::new(2.0, WAX) } else { Stroke::new(1.0, INK) };
        painter.rect_stroke(slot, 0, edge, StrokeKind::Inside);
        if let (0, Some(done_at), Some(price)) = (index, structure.done_at, rules.price(product)) {
            let left = done_at.saturating_sub(view.tick) as f32 / price.ticks.max(1) as f32;
            gauge(painter, Rect::from_min_size(slot.left_bottom(), vec2(SLOT, 7.0)), 1.0 - left, LAUREL);
        }
        let name = text.name_in(rules, id_of(product, rules));
        if table.controls.seat == Some(structure.seat)
            && response.on_hover_text(text.with("hud-cancel", &[("name", name.into())])).clicked()
        {
            table.controls.wishes.push(Wish::Order(Order::Cancel { structure: structure.id, index: index as u8 }));
        }
    }
}

/// Who holds the town or is taking it, and in whose colour to say so.
pub fn town_standing(text: &Text, town: &Town, state: &TownView) -> (String, Option<Side>) {
    let (key, side, percent) = match (state.capture, state.owner) {
        (Some((side, percent)), _) => ("hud-town-taking", Some(side), percent),
        (None, Some(side)) => ("hud-town-held", Some(side), 0),
        (None, None) => ("hud-town-free", None, 0),
    };
    let side_id = side.map(|side| side.to_string()).unwrap_or_default();
    (
        text.with(key, &[("town", town.name.as_str().into()), ("side", side_id.into()), ("percent", percent.into())]),
        side,
    )
}

pub fn town(ui: &Ui, room: Rect, table: &Table, view: &View, index: usize) {
    let (text, scenario) = (table.text, &table.field.land.scenario);
    let (Some(town), Some(state)) = (scenario.map.towns.get(index), view.towns.get(index)) else { return };
    let (shield, room) = (Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(64.0), room), beside_portrait(room));
    match state.owner {
        Some(side) => paint_shield(ui.painter(), shield, side),
        None => paint_blank_shield(ui.painter(), shield, PALE),
    }
    let (words, side) = town_standing(text, town, state);
    title(ui, room, &words, side.map_or(INK, theme::of_side), "");
    let account = table.controls.seat.filter(|seat| state.owner == Some(seat.side)).and_then(|seat| view.account(seat));
    let affairs = match (state.ledger, account.map(|account| &account.volunteers)) {
        (Some(ledger), _) => {
            let key = if ledger.tax == Tax::High { "hud-tax-high" } else { "hud-tax-low" };
            text.with(key, &[("chest", ledger.chest.into())])
        }
        (None, Some(Volunteers::Stay)) => text.get("hud-volunteers-stay"),
        (None, Some(Volunteers::Gather(_))) => text.get("hud-volunteers-gather"),
        (None, Some(Volunteers::Arm(_))) => text.get("hud-volunteers-arm"),
        (None, None) => text.get("hud-town-how"),
    };
    line(ui, room, 0, &affairs);
    if state.owner == Some(Side::Spanish) || state.unrest > 0 {
        let rule = Rect::from_min_size(room.min + vec2(0.0, 23.0), vec2(room.width(), 7.0));
        gauge(ui.painter(), rule, f32::from(state.unrest) / 100.0, if state.unrest < 50 { GILT } else { WAX });
        line(ui, room, 1, &text.with("hud-unrest", &[("percent", state.unrest.into())]));
    } else if account.is_some() {
        line(ui, room, 1, &text.get("hud-volunteers-all"));
    }
}
