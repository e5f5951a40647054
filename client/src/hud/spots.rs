//! The selection panel of a structure or a town.

use independencia_engine::egui::{Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use independencia_world::{Order, Product, Progress, Side, StructureView, Tax, Town, TownView, View, Volunteers};

use super::Table;
use super::pictures::{Picture, Portraits, id_of};
use super::selection::{TEXT_WIDTH, likeness};
use crate::play::controls::Wish;
use crate::text::Text;
use crate::ui::emblems::{self, paint_shield};
use crate::ui::theme::{self, FADED_INK, GILT, INK, LAUREL, PALE, WAX};
use crate::ui::widgets::{aside, gauge, strong};

const SLOT: f32 = 34.0;

pub fn structure(ui: &mut Ui, table: &mut Table, view: &View, structure: &StructureView, portraits: &Portraits) {
    let (text, scenario) = (table.text, table.field.land.scenario.clone());
    let (rules, side) = (scenario.rules.structure(structure.kind), structure.seat.side);
    likeness(ui, portraits.structure(structure.kind, side), 84.0, f32::from(structure.hp) / f32::from(rules.hp));
    ui.vertical(|ui| {
        ui.set_width(TEXT_WIDTH);
        ui.label(strong(text.name(&rules.id), 21.0, theme::of_side(side)));
        ui.label(match structure.progress {
            Progress::Planned => text.get("hud-planned"),
            Progress::Rising { percent } => text.with("hud-rising", &[("percent", percent.into())]),
            Progress::Finished => match (structure.queue.first(), structure.done_at) {
                (Some(Product::Unit(_)), None) => text.get("hud-no-room"),
                _ => text.with("hud-health", &[("hp", structure.hp.into()), ("most", rules.hp.into())]),
            },
        });
        if structure.queue.is_empty() {
            ui.label(aside(text.about(&rules.id).unwrap_or_default()));
        } else {
            ui.horizontal(|ui| queue(ui, table, view, structure, portraits));
        }
    });
}

fn queue(ui: &mut Ui, table: &mut Table, view: &View, structure: &StructureView, portraits: &Portraits) {
    let (text, rules) = (table.text, &table.field.land.scenario.rules);
    ui.spacing_mut().item_spacing.x = 3.0;
    for (index, &product) in (0..=u8::MAX).zip(&structure.queue) {
        let (response, painter) = ui.allocate_painter(vec2(SLOT, SLOT + 7.0), Sense::click());
        let picture = response.rect.with_max_y(response.rect.top() + SLOT);
        painter.rect(
            picture,
            0,
            PALE,
            Stroke::new(1.0, if response.hovered() { WAX } else { INK }),
            StrokeKind::Inside,
        );
        portraits.product(product, rules).paint(&painter, picture, INK, 1.0);
        if let (0, Some(done_at), Some(price)) = (index, structure.done_at, rules.price(product)) {
            let left = done_at.saturating_sub(view.tick) as f32 / price.ticks.max(1) as f32;
            gauge(&painter, response.rect.with_min_y(picture.bottom()), 1.0 - left, LAUREL);
        }
        let response =
            response.on_hover_text(text.with("hud-cancel", &[("name", text.name(id_of(product, rules)).into())]));
        if response.clicked() && table.controls.seat == Some(structure.seat) {
            table.controls.wishes.push(Wish::Order(Order::Cancel { structure: structure.id, index }));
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

pub fn town(ui: &mut Ui, table: &Table, view: &View, index: usize) {
    let (text, scenario) = (table.text, &table.field.land.scenario);
    let (Some(town), Some(state)) = (scenario.map.towns.get(index), view.towns.get(index)) else { return };
    let (response, painter) = ui.allocate_painter(Vec2::splat(84.0), Sense::hover());
    match state.owner {
        Some(side) => paint_shield(&painter, response.rect.shrink(8.0), side),
        None => Picture::Icon(emblems::HOUSE).paint(&painter, response.rect, FADED_INK, 1.0),
    }
    ui.vertical(|ui| {
        ui.set_width(TEXT_WIDTH);
        let (words, side) = town_standing(text, town, state);
        ui.label(strong(words, 21.0, side.map_or(INK, theme::of_side)));
        let account =
            table.controls.seat.filter(|seat| state.owner == Some(seat.side)).and_then(|seat| view.account(seat));
        ui.label(match (state.ledger, account.map(|account| &account.volunteers)) {
            (Some(ledger), _) => {
                let key = if ledger.tax == Tax::High { "hud-tax-high" } else { "hud-tax-low" };
                text.with(key, &[("chest", ledger.chest.into())])
            }
            (None, Some(Volunteers::Stay)) => text.get("hud-volunteers-stay"),
            (None, Some(Volunteers::Gather(_))) => text.get("hud-volunteers-gather"),
            (None, Some(Volunteers::Arm(_))) => text.get("hud-volunteers-arm"),
            (None, None) => text.get("hud-town-how"),
        });
        if state.owner == Some(Side::Spanish) || state.unrest > 0 {
            let (rect, _) = ui.allocate_exact_size(vec2(TEXT_WIDTH, 8.0), Sense::hover());
            gauge(ui.painter(), rect, f32::from(state.unrest) / 100.0, if state.unrest < 50 { GILT } else { WAX });
            ui.label(aside(text.with("hud-unrest", &[("percent", state.unrest.into())])));
        } else if account.is_some() {
            ui.label(aside(text.get("hud-volunteers-all")));
        }
    });
}
