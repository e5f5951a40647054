//! The panel that says who is selected.

use std::collections::BTreeMap;

use independencia_engine::egui::{self, Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use independencia_world::{Kind, UnitView, View};

use super::pictures::{Picture, Portraits};
use super::{INSET, Table, spots};
use crate::battlefield::Spot;
use crate::play::bindings::Command;
use crate::ui::theme::{self, AGED, GILT, INK, LAUREL, PALE};
use crate::ui::widgets::{area, aside, gauge, sheet, strong};

pub const TEXT_WIDTH: f32 = 450.0;

#[derive(Default)]
struct Tally {
    count: u32,
    hp: u32,
}

pub fn show(context: &egui::Context, table: &mut Table, view: &View, portraits: &Portraits) {
    let mut kinds: BTreeMap<Kind, Tally> = BTreeMap::new();
    let mut last = None;
    for figure in table.controls.selected(table.field) {
        let tally = kinds.entry(figure.unit.kind).or_default();
        (tally.count, tally.hp, last) = (tally.count + 1, tally.hp + u32::from(figure.unit.hp), Some(figure.unit));
    }
    let has_groups = table.controls.selection.groups.iter().any(|group| !group.is_empty());
    if has_groups {
        area("groups", Align2::LEFT_TOP, [INSET, 92.0]).show(context, |ui| groups(ui, table));
    }
    if last.is_none() && table.controls.selection.spot.is_none() {
        return;
    }
    area("selection", Align2::CENTER_BOTTOM, [0.0, INSET]).show(context, |ui| {
        sheet(ui, 10, |ui| {
            ui.spacing_mut().item_spacing = vec2(8.0, 2.0);
            ui.horizontal(|ui| match (table.controls.selection.spot, last) {
                (Some(Spot::Town(town)), _) => spots::town(ui, table, view, town.into()),
                (Some(Spot::Structure(id)), _) => {
                    view.structure(id).inspect(|structure| spots::structure(ui, table, view, structure, portraits));
                }
                (_, Some(last)) if table.controls.selection.units.len() == 1 => one(ui, table, &last, portraits),
                _ => kinds.iter().for_each(|(&kind, tally)| card(ui, table, kind, tally, portraits)),
            });
        });
    });
}

fn groups(ui: &mut Ui, table: &mut Table) {
    ui.spacing_mut().item_spacing.y = 3.0;
    for digit in (1..10).chain([0]) {
        let (group, selected) = (&table.controls.selection.groups[digit], &table.controls.selection.units);
        let button = egui::Button::new(strong(digit.to_string(), 17.0, INK)).right_text(aside(group.len().to_string()));
        if !group.is_empty() && ui.add(button.fill(if group == selected { PALE } else { AGED })).clicked() {
            table.command(Command::Group(digit));
        }
    }
}

/// A portrait with a gauge of health under it.
pub fn likeness(ui: &mut Ui, portrait: Picture, side: f32, health: f32) -> (Rect, egui::Response) {
    let (response, painter) = ui.allocate_painter(vec2(side, side + 8.0), Sense::click());
    let picture = Rect::from_min_size(response.rect.min, Vec2::splat(side));
    painter.rect_filled(picture, 0, Color32::from_rgb(0x8a, 0x9c, 0x94));
    portrait.paint(&painter, picture, INK, 1.0);
    painter.rect_stroke(picture, 0, Stroke::new(1.5, if response.hovered() { GILT } else { INK }), StrokeKind::Inside);
    gauge(&painter, response.rect.with_min_y(picture.bottom()), health, LAUREL);
    (picture, response)
}

fn one(ui: &mut Ui, table: &Table, unit: &UnitView, portraits: &Portraits) {
    let (text, rules) = (table.text, table.field.land.scenario.rules.unit(unit.kind));
    let role = table.field.land.role_of(unit.kind);
    likeness(ui, portraits.unit(unit.kind), 84.0, f32::from(unit.hp) / f32::from(rules.hp));
    ui.vertical(|ui| {
        ui.set_width(TEXT_WIDTH);
        ui.label(strong(text.name(role), 21.0, theme::of_side(rules.side)));
        ui.label(text.with("hud-health", &[("hp", unit.hp.into()), ("most", rules.hp.into())]));
        let armour = ("armour", rules.armour.into());
        ui.label(match rules.weapon {
            Some(weapon) => {
                let range = weapon.range.to_tiles().round();
                text.with("hud-armed", &[("attack", weapon.attack.into()), ("range", range.into()), armour])
            }
            None => text.with("hud-unarmed", &[armour]),
        });
        ui.label(aside(text.about(role).unwrap_or_default()));
    });
}

fn card(ui: &mut Ui, table: &mut Table, kind: Kind, tally: &Tally, portraits: &Portraits) {
    let (text, rules) = (table.text, table.field.land.scenario.rules.unit(kind));
    let health = tally.hp as f32 / (tally.count as f32 * f32::from(rules.hp));
    let (picture, response) = likeness(ui, portraits.unit(kind), 72.0, health);
    let count = ui.painter().layout_no_wrap(tally.count.to_string(), theme::bold(17.0), PALE);
    let badge = Align2::RIGHT_BOTTOM.align_size_within_rect(count.size() + vec2(10.0, 0.0), picture);
    ui.painter().rect_filled(badge, 0, INK);
    ui.painter().galley(badge.min + vec2(5.0, 0.0), count, PALE);
    let response = response.on_hover_ui(|ui| {
        ui.label(strong(text.name(table.field.land.role_of(kind)), 18.0, INK));
        ui.label(text.about(table.field.land.role_of(kind)).unwrap_or_default());
        ui.label(aside(text.get("hud-narrow")));
    });
    if response.clicked() {
        let of_kind = table.controls.selected(table.field).filter(|figure| figure.unit.kind == kind);
        let units: Vec<_> = of_kind.map(|figure| figure.unit.id).collect();
        table.controls.selection.choose(units, table.frame.input.modifiers().shift);
    }
}
