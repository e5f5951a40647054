//! Setting up a match against the computer.

use independencia_engine::egui::{self, Sense, Stroke, Ui};
use independencia_world::{Mode, Side};

use super::{Answer, choose_army_size, choose_level, choose_map, choose_mix, choose_mode};
use crate::solo::{Skirmish, Solo};
use crate::text::Text;
use crate::ui::emblems::shield;
use crate::ui::theme::{self, FADED_INK, PALE};
use crate::ui::widgets::{back_or_on, page, strong};

pub fn show(context: &egui::Context, text: &Text, skirmish: &mut Skirmish) -> Option<Answer<Solo>> {
    page(context, "skirmish", &text.get("title-skirmish"), 740.0, |ui| {
        ui.columns(2, |columns| {
            columns.iter_mut().zip(Side::ALL).for_each(|(ui, side)| side_card(ui, text, side, &mut skirmish.side));
        });
        ui.add_space(4.0);
        choose_mode(ui, text, &mut skirmish.mode, false);
        choose_map(ui, text, &mut skirmish.map, independencia_assets::MAPS.iter().map(|&(name, _)| name));
        choose_level(ui, text, "skirmish-opponent", &mut skirmish.level);
        if skirmish.mode == Mode::Battle {
            choose_army_size(ui, text, &mut skirmish.army_size);
            choose_mix(ui, text, &mut skirmish.ranged_percent, true);
        }
        let (back, start) = back_or_on(ui, text.get("menu-back"), text.get("skirmish-start"));
        start.then(|| Answer::Done(Solo::Skirmish(skirmish.clone()))).or(back.then_some(Answer::Back))
    })
}

fn side_card(ui: &mut Ui, text: &Text, side: Side, chosen: &mut Side) {
    let colour = theme::of_side(side);
    let frame = if *chosen == side {
        egui::Frame::new().fill(PALE).stroke(Stroke::new(3.0, colour)).inner_margin(10)
    } else {
        egui::Frame::new().stroke(Stroke::new(1.0, FADED_INK)).inner_margin(12)
    };
    let card = frame.show(ui, |ui| {
        ui.vertical_centered(|ui| {
            shield(ui, 52.0, side);
            ui.label(strong(text.side(side), 24.0, colour));
            ui.label(text.get(&format!("side-{side}-about")));
        });
    });
    if card.response.interact(Sense::click()).clicked() {
        *chosen = side;
    }
}
