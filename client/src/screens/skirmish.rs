//! Setting up a match against the computer.

use independencia_assets::MAPS;
use independencia_engine::egui::{self, Ui, vec2};
use independencia_world::{Mode, Side};

use super::{Answer, choose_army_size, choose_level, choose_mix, choose_mode, people_of};
use crate::own_maps::{self, OwnMaps};
use crate::solo::{Skirmish, Solo};
use crate::text::Text;
use crate::ui::emblems::shield;
use crate::ui::inputs::stepper;
use crate::ui::map_preview;
use crate::ui::theme;
use crate::ui::widgets::{aside, back_or_on, card, page, portrait, section, strong};

const MAP_WIDTH: f32 = 400.0;
/// Three lines under the map.
const MAX_ABOUT_CHARS: usize = 140;

pub fn show(context: &egui::Context, text: &Text, skirmish: &mut Skirmish, own: &mut OwnMaps) -> Option<Answer<Solo>> {
    page(context, "skirmish", &text.get("title-skirmish"), 1140.0, |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(MAP_WIDTH);
                ui.set_min_height(480.0);
                map(ui, text, &mut skirmish.map, own);
            });
            ui.add_space(20.0);
            ui.vertical(|ui| terms(ui, text, skirmish));
        });
        let (back, start) = back_or_on(ui, text.get("menu-back"), text.get("skirmish-start"));
        let solo = || match own.read(&skirmish.map) {
            Some(Ok(map)) if map.mission.is_some() => Solo::Mission(skirmish.map.clone(), skirmish.level),
            _ => Solo::Skirmish(skirmish.clone()),
        };
        start.then(solo).map(Answer::Done).or(back.then_some(Answer::Back))
    })
}

fn map(ui: &mut Ui, text: &Text, chosen: &mut String, own: &mut OwnMaps) {
    section(ui, text.get("menu-map"));
    let names: Vec<String> = MAPS.iter().map(|&(name, _)| name.to_owned()).chain(own.files().iter().cloned()).collect();
    stepper(ui, MAP_WIDTH, chosen, &names, |name| text.name(own_maps::name_of(name.as_ref())));
    let (size, read) = (vec2(MAP_WIDTH, 370.0), own.read(chosen));
    match read {
        Some(Ok(map)) => map_preview::of_map(ui, map, size),
        _ => map_preview::built_in(ui, chosen, size),
    }
    let about = match read {
        None => text.about(chosen).unwrap_or_default(),
        Some(Err(fault)) => fault.clone(),
        Some(Ok(map)) if map.mission.is_some() => text.get("skirmish-own-mission"),
        Some(Ok(map)) if map.text("", "description") == "description" => text.get("skirmish-own-map"),
        Some(Ok(map)) => text.of_map(map, "description"),
    };
    let about: String = about.lines().next().unwrap_or_default().chars().take(MAX_ABOUT_CHARS).collect();
    ui.vertical_centered(|ui| ui.label(about));
}

fn terms(ui: &mut Ui, text: &Text, skirmish: &mut Skirmish) {
    section(ui, text.get("skirmish-side"));
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(Side::ALL) {
            if card(ui, skirmish.side == side, theme::of_side(side), |ui| about_side(ui, text, side)).clicked() {
                skirmish.side = side;
            }
        }
    });
    ui.add_space(4.0);
    section(ui, text.get("skirmish-terms"));
    choose_level(ui, text, "skirmish-opponent", &mut skirmish.level);
    choose_mode(ui, text, &mut skirmish.mode, false);
    if skirmish.mode == Mode::Battle {
        choose_army_size(ui, text, &mut skirmish.army_size);
        choose_mix(ui, text, &mut skirmish.ranged_percent, true);
    }
}

fn about_side(ui: &mut Ui, text: &Text, side: Side) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
        ui.horizontal(|ui| {
            shield(ui, 40.0, side);
            ui.label(strong(text.side(side), 26.0, theme::of_side(side)));
        });
        ui.horizontal(|ui| people_of(side).for_each(|id| portrait(ui, id, 74.0)));
        ui.label(aside(text.get(&format!("side-{side}-about"))).size(16.0));
    });
}
