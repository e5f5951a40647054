//! The sheets that lie over a match: the wait for its first view, its menu, and its result.

use independencia_engine::egui::{self, Ui};
use independencia_world::{Defeat, Order, Outcome, Side, Tick};

use super::{Exit, Table};
use crate::text::clock;
use crate::ui::emblems::shield;
use crate::ui::theme::{self, INK, WAX};
use crate::ui::widgets::{aside, flourish, page, plain_button, split_row, strong, wax_button};

const HELP: [&str; 5] = ["help-select", "help-order", "help-groups", "help-camera", "help-chat"];

#[derive(Default)]
pub struct Pause {
    surrender: Surrender,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Surrender {
    #[default]
    Unasked,
    Asked,
    Voted,
}

fn clicked(ui: &mut Ui, button: egui::Button) -> bool {
    ui.add(button).clicked()
}

pub fn waiting(context: &egui::Context, table: &Table) -> Option<Exit> {
    let (text, ticks_left) = (table.text, table.session.ticks_left?);
    let name = table.session.room.as_ref().map_or("", |room| &room.summary.name);
    page(context, "waiting", name, 440.0, |ui| {
        let column = ui.vertical_centered(|ui| {
            ui.label(text.get("hud-waiting"));
            ui.label(strong(clock(ticks_left), 56.0, WAX));
            clicked(ui, plain_button(text.get("pause-leave")))
        });
        column.inner.then_some(Exit::Leave)
    })
}

impl Pause {
    pub fn show(&mut self, context: &egui::Context, table: &Table, close: &mut bool) -> Option<Exit> {
        let text = table.text;
        page(context, "pause", &text.get("hud-menu"), 660.0, |ui| {
            egui::Grid::new("help").min_row_height(20.0).show(ui, |ui| {
                for key in HELP {
                    ui.label(strong(text.get(key), 18.0, INK));
                    ui.label(text.get(&format!("{key}-keys")));
                    ui.end_row();
                }
            });
            flourish(ui);
            let note = if self.surrender == Surrender::Voted { "pause-voted" } else { "pause-running" };
            ui.vertical_centered(|ui| ui.label(aside(text.get(note))));
            let mut exit = None;
            let ways_out = |ui: &mut Ui| {
                exit = clicked(ui, plain_button(text.get("pause-leave"))).then_some(Exit::Leave);
                if table.controls.seat.is_some() {
                    self.offer_surrender(ui, table);
                }
            };
            split_row(ui, 38.0, ways_out, |ui| *close |= clicked(ui, wax_button(text.get("pause-resume"))));
            exit
        })
    }

    fn offer_surrender(&mut self, ui: &mut Ui, table: &Table) {
        match self.surrender {
            Surrender::Unasked if clicked(ui, plain_button(table.text.get("pause-surrender"))) => {
                self.surrender = Surrender::Asked;
            }
            Surrender::Asked if clicked(ui, wax_button(table.text.get("pause-surrender-sure"))) => {
                table.session.link.order(Order::Surrender);
                self.surrender = Surrender::Voted;
            }
            _ => {}
        }
    }
}

fn cause(table: &Table, loser: Side, defeat: Defeat) -> String {
    let (text, rules) = (table.text, &table.field.land.scenario.rules);
    match (defeat, loser) {
        (Defeat::LeaderFell, _) => text
            .with("result-leader-fell", &[("leader", text.name(&rules.unit(rules.battle.leaders[loser]).id).into())]),
        (Defeat::Surrendered, Side::Comuneros) => text.get("result-comuneros-surrendered"),
        (Defeat::Surrendered, Side::Spanish) => text.get("result-spanish-surrendered"),
        (Defeat::ResolveRanOut, Side::Comuneros) => text.get("result-comuneros-lost-heart"),
        (Defeat::ResolveRanOut, Side::Spanish) => text.get("result-spanish-lost-heart"),
    }
}

pub fn result(context: &egui::Context, table: &Table, outcome: Outcome, ticks: Tick, close: &mut bool) -> Option<Exit> {
    let text = table.text;
    let heading = match (outcome.winner, table.controls.seat) {
        (None, _) => "result-draw",
        (Some(winner), Some(seat)) if winner == seat.side => "result-victory",
        (Some(_), Some(_)) => "result-defeat",
        (Some(Side::Comuneros), None) => "result-comuneros-win",
        (Some(Side::Spanish), None) => "result-spanish-win",
    };
    page(context, "result", &text.get(heading), 500.0, |ui| {
        ui.vertical_centered(|ui| {
            for loser in Side::ALL.into_iter().filter(|&side| outcome.winner != Some(side)) {
                ui.label(strong(cause(table, loser, outcome.cause), 21.0, INK));
            }
            ui.label(text.with("result-duration", &[("time", clock(ticks).into())]));
        });
        ui.columns(2, |columns| {
            for (ui, side) in columns.iter_mut().zip(Side::ALL) {
                ui.vertical_centered(|ui| {
                    shield(ui, 56.0, side);
                    ui.label(strong(text.side(side), 20.0, theme::of_side(side)));
                    ui.label(text.with("result-fallen", &[("count", outcome.fallen[side].into())]));
                });
            }
        });
        flourish(ui);
        let mut exit = None;
        let ways_on = |ui: &mut Ui| {
            if clicked(ui, wax_button(text.get("result-continue"))) {
                exit = Some(Exit::Leave);
            }
            if table.session.is_skirmish() && clicked(ui, plain_button(text.get("result-again"))) {
                exit = Some(Exit::Again);
            }
        };
        split_row(ui, 38.0, |ui| *close |= clicked(ui, plain_button(text.get("result-look"))), ways_on);
        exit
    })
}
