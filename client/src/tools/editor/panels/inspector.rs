//! The fields of the thing that has been picked.

use independencia_editing::{Draft, Thing, mission, place_of, props};
use independencia_engine::egui::{DragValue, Label, Ui};
use independencia_world::{Angle, Distance, MAX_AREA_RADIUS_TILES, MAX_NAME_CHARS, MAX_PROP_SIDE, Prop, Town};

use super::Clerk;
use super::controls::{self, heading, live_edit, row, slider};
use super::toolbox::{MAX_TROOP, prop_name};
use crate::text::Text;
use crate::tools::editor::commands::Command;
use crate::tools::editor::workbench::Workbench;
use crate::ui::widgets::aside;

/// The slider's own range. The keys and the file go further.
const SCALES_PERCENT: std::ops::RangeInclusive<u16> = 10..=400;

pub fn show(ui: &mut Ui, clerk: &mut Clerk, bench: &mut Workbench, thing: &Thing) {
    let (text, draft) = (clerk.text, &mut bench.project.draft);
    let Some((mut place, _)) = draft.extent(thing) else { return };
    match *thing {
        Thing::Prop(index) => {
            let mut prop = draft.map().props[index].clone();
            heading(ui, prop_name(text, &prop.kind));
            if prop_fields(ui, text, &mut prop) {
                draft.set_prop(index, props::within(&prop, place_of(prop.at), draft.whole()));
            }
        }
        Thing::Town(index) => {
            let mut town = draft.map().towns[index].clone();
            town.name = live_edit(ui, ("town", index), &town.name, MAX_NAME_CHARS).unwrap_or(town.name);
            controls::owner(ui, text, &mut town.owner);
            radius(ui, text, &mut town.radius, Town::RADII_TILES);
            if town != draft.map().towns[index] {
                draft.amend(|affairs| affairs.towns[index] = town);
            }
        }
        Thing::Start(side) => {
            heading(ui, text.get(&format!("editor-start-{side}")));
            if let Some(facing) = facing(ui, text, draft.map().starts[side].facing) {
                draft.amend(|affairs| affairs.starts[side].facing = facing);
            }
        }
        Thing::Area(ref name) => {
            let typed = live_edit(ui, "area", name, MAX_NAME_CHARS);
            if let Some(new) = typed.filter(|new| mission::rename_area(draft, name, new)) {
                return bench.chosen = Some(Thing::Area(new));
            }
            area(ui, text, draft, name);
        }
    }
    let coordinate = |ui: &mut Ui, value: &mut f32| ui.add(DragValue::new(value).speed(0.1).max_decimals(2)).changed();
    if row(ui, text.get("editor-place"), |ui| coordinate(ui, &mut place.y) | coordinate(ui, &mut place.x)) {
        draft.move_thing(thing, place.clamp(Default::default(), draft.whole().end.as_vec2()));
    }
    clerk.button(ui, Command::Delete, !matches!(thing, Thing::Start(_)));
}

/// Says whether it has changed.
pub fn prop_fields(ui: &mut Ui, text: &Text, prop: &mut Prop) -> bool {
    let before = prop.clone();
    facing(ui, text, prop.facing).inspect(|&facing| *prop = props::facing(prop, facing));
    scale(ui, text, prop);
    row(ui, text.get("editor-blocks"), |ui| {
        ui.add(DragValue::new(&mut prop.blocks[1]).range(0..=MAX_PROP_SIDE).speed(0.05));
        ui.label("×");
        ui.add(DragValue::new(&mut prop.blocks[0]).range(0..=MAX_PROP_SIDE).speed(0.05));
    });
    *prop != before
}

pub fn scale(ui: &mut Ui, text: &Text, prop: &mut Prop) {
    slider(ui, text.get("editor-scale"), &mut prop.scale_percent, SCALES_PERCENT, " %");
}

fn facing(ui: &mut Ui, text: &Text, Angle(steps): Angle) -> Option<Angle> {
    let mut degrees = (u32::from(steps) * 360).div_ceil(256);
    slider(ui, text.get("editor-facing"), &mut degrees, 0..=359, "°").then_some(Angle((degrees * 256 / 360) as u8))
}

fn radius(ui: &mut Ui, text: &Text, radius: &mut Distance, range: std::ops::RangeInclusive<f64>) -> bool {
    let mut tiles = radius.to_tiles();
    let has_changed = slider(ui, text.get("editor-radius"), &mut tiles, range, "");
    *radius = Distance::from_tiles(tiles);
    has_changed
}

fn area(ui: &mut Ui, text: &Text, draft: &mut Draft, name: &str) {
    let Some(mut area) = draft.map().mission.as_ref().and_then(|it| it.script.areas.get(name).copied()) else { return };
    if radius(ui, text, &mut area.radius, 0.0..=MAX_AREA_RADIUS_TILES) {
        mission::change_area(draft, name, |changed| *changed = area);
    }
    for mut troop in mission::troops(draft).into_iter().filter(|troop| troop.area == name) {
        let before = troop.clone();
        let is_removed = row(ui, String::new(), |ui| {
            let is_removed = ui.button("×").on_hover_text(text.get("editor-do-delete")).clicked();
            match troop.count.parse::<u32>().ok().filter(|_| troop.group.is_some()) {
                Some(mut count) => {
                    ui.add(DragValue::new(&mut count).range(1..=MAX_TROOP).clamp_existing_to_range(false).speed(0.1));
                    troop.count = count.to_string();
                }
                None => _ = ui.label(aside("…")).on_hover_text(&troop.count),
            }
            ui.add(Label::new(text.name(&troop.kind)).wrap());
            is_removed
        });
        if let Some(group) = &mut troop.group {
            let typed = ui.horizontal(|ui| {
                ui.label(text.get("editor-group"));
                live_edit(ui, ("group", before.line), group, MAX_NAME_CHARS)
            });
            typed.inner.filter(|typed| mission::is_plain(typed)).into_iter().for_each(|typed| *group = typed);
        }
        if is_removed {
            return mission::remove_troop(draft, &troop);
        } else if troop != before {
            mission::set_troop(draft, &troop);
        }
    }
}
