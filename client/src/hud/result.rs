//! The sheet that says how a match ended.

use independencia_engine::egui::{self, Ui};
use independencia_world::{Defeat, MissionView, Outcome, Side, View};

use super::menu::clicked;
use super::{Exit, Table, tasks};
use crate::text::clock;
use crate::ui::emblems::shield;
use crate::ui::theme::{self, INK, WAX};
use crate::ui::widgets::{flourish, page, plain_button, split_row, strong, wax_button};

fn cause(table: &Table, loser: Side, defeat: Defeat, mission: Option<&MissionView>) -> String {
    let (text, rules) = (table.text, &table.field.land.scenario.rules);
    match (defeat, loser) {
        (Defeat::Mission, _) => {
            let verdict = mission.and_then(|mission| mission.verdict.as_ref());
            verdict.map(|key| text.of_map(table.field.land.map(), key)).unwrap_or_default()
        }
        (Defeat::LeaderFell, _) => text
            .with("result-leader-fell", &[("leader", text.name(&rules.unit(rules.battle.leaders[loser]).id).into())]),
        (Defeat::Surrendered, Side::Comuneros) => text.get("result-comuneros-surrendered"),
        (Defeat::Surrendered, Side::Spanish) => text.get("result-spanish-surrendered"),
        (Defeat::ResolveRanOut, Side::Comuneros) => text.get("result-comuneros-lost-heart"),
        (Defeat::ResolveRanOut, Side::Spanish) => text.get("result-spanish-lost-heart"),
    }
}

pub fn show(context: &egui::Context, table: &Table, outcome: Outcome, view: &View, close: &mut bool) -> Option<Exit> {
    let (text, mission) = (table.text, view.mission.as_ref());
    let error = mission.and_then(|mission| mission.error.as_ref());
    let heading = match (outcome.winner, table.controls.seat) {
        _ if error.is_some() => "result-script-failed",
        (None, _) => "result-draw",
        (Some(winner), Some(seat)) if winner == seat.side => "result-victory",
        (Some(_), Some(_)) => "result-defeat",
        (Some(Side::Comuneros), None) => "result-comuneros-win",
        (Some(Side::Spanish), None) => "result-spanish-win",
    };
    page(context, "result", &text.get(heading), 560.0, |ui| {
        ui.vertical_centered(|ui| {
            let losers = Side::ALL.into_iter().filter(|&side| outcome.winner != Some(side));
            let mut causes: Vec<String> = losers.map(|loser| cause(table, loser, outcome.cause, mission)).collect();
            causes.dedup();
            causes.retain(|cause| !cause.is_empty());
            causes.into_iter().for_each(|cause| _ = ui.label(strong(cause, 21.0, INK)));
            error.inspect(|&error| _ = ui.colored_label(WAX, error));
            ui.label(text.with("result-duration", &[("time", clock(view.tick).into())]));
        });
        egui::ScrollArea::vertical().max_height(170.0).show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (3.0, 18.0);
            for objective in mission.iter().flat_map(|mission| tasks::objectives(table, &mission.objectives)) {
                tasks::line(ui, table, &objective);
            }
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
            let again = if table.session.is_solo() { "result-again" } else { "result-rematch" };
            if table.controls.seat.is_some() && clicked(ui, plain_button(text.get(again))) {
                exit = Some(Exit::Again);
            }
        };
        split_row(ui, 38.0, |ui| *close |= clicked(ui, plain_button(text.get("result-look"))), ways_on);
        exit
    })
}
