//! The sheet that says how a match ended, and how both sides fared through it.

use independencia_engine::egui::{self, Sense, Ui};
use independencia_world::{Defeat, MissionView, Outcome, Side, Tick, View};

use super::board::Board;
use super::graph::Graph;
use super::menu::clicked;
use super::{Exit, Table, tasks};
use crate::play::bindings::Command;
use crate::text::clock;
use crate::ui::theme::{INK, WAX};
use crate::ui::widgets::{aside, flourish, page, plain_button, split_row, strong, wax_button};
use crate::watch::commands::Watching;
use crate::watch::measure::Measure;

const BOARD_WIDTH: f32 = 380.0;
/// Of the graph with its heading, in a mode that has few figures.
const LEAST_HEIGHT: f32 = 230.0;

fn cause(table: &Table, loser: Side, defeat: Defeat, mission: Option<&MissionView>) -> String {
    let (text, rules) = (table.text, &table.field.land.scenario.rules);
    match (defeat, loser) {
        (Defeat::Mission, _) => {
            let verdict = mission.and_then(|mission| mission.verdict.as_ref());
            verdict.map(|key| text.of_map(table.field.land.map(), key)).unwrap_or_default()
        }
        (Defeat::LeaderFell, _) => text.with(
            "result-leader-fell",
            &[("leader", text.name_in(rules, &rules.unit(rules.battle.leaders[loser]).id).into())],
        ),
        (Defeat::Surrendered, Side::Comuneros) => text.get("result-comuneros-surrendered"),
        (Defeat::Surrendered, Side::Spanish) => text.get("result-spanish-surrendered"),
        (Defeat::ResolveRanOut, Side::Comuneros) => text.get("result-comuneros-lost-heart"),
        (Defeat::ResolveRanOut, Side::Spanish) => text.get("result-spanish-lost-heart"),
    }
}

pub fn show(
    context: &egui::Context,
    table: &mut Table,
    (outcome, view): (Outcome, &View),
    graphed: &mut Measure,
    close: &mut bool,
) -> Option<Exit> {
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
    page(context, "result", &text.get(heading), 900.0, |ui| {
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let losers = Side::ALL.into_iter().filter(|&side| outcome.winner != Some(side));
            let mut causes: Vec<String> = losers.map(|loser| cause(table, loser, outcome.cause, mission)).collect();
            causes.dedup();
            causes.retain(|cause| !cause.is_empty());
            causes.into_iter().for_each(|cause| _ = ui.label(strong(cause, 21.0, INK)));
            error.inspect(|&error| _ = ui.colored_label(WAX, error));
            ui.label(text.with("result-duration", &[("time", clock(view.tick).into())]));
        });
        egui::ScrollArea::vertical().max_height(106.0).show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (3.0, 18.0);
            for objective in mission.iter().flat_map(|mission| tasks::objectives(table, &mission.objectives)) {
                tasks::line(ui, table, &objective);
            }
        });
        if mission.is_some() {
            flourish(ui);
        }
        figures(ui, table, graphed);
        flourish(ui);
        ways_on(ui, table, close)
    })
}

/// The totals, and the graph of the one that is chosen among them.
fn figures(ui: &mut Ui, table: &Table, graphed: &mut Measure) {
    let sent = table.session.as_ref().and_then(|session| session.statistics.as_ref()).map(|it| &it.samples[..]);
    let samples = table.watch.as_ref().map(|watch| watch.playback.annals().samples()).or(sent).unwrap_or_default();
    ui.horizontal_top(|ui| {
        let board = ui.vertical(|ui| {
            ui.set_width(BOARD_WIDTH);
            Board { sample: samples.last(), chosen: Some(*graphed), scale: 1.1, sense: Sense::click() }.show(ui, table)
        });
        *graphed = board.inner.unwrap_or(*graphed);
        ui.add_space(10.0);
        ui.vertical(|ui| {
            let ((_, name, about), top) = (graphed.look(), ui.cursor().top());
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(strong(table.text.get(name), 19.0, WAX));
            ui.label(aside(table.text.get(about)));
            let height = board.response.rect.height().max(LEAST_HEIGHT) - (ui.cursor().top() - top);
            Graph { samples, measure: *graphed, now: Tick::MAX, type_size: 14.0 }.show(ui, table.text, height);
        });
    });
}

fn ways_on(ui: &mut Ui, table: &mut Table, close: &mut bool) -> Option<Exit> {
    let (text, mut exit, mut rewinds) = (table.text, None, false);
    let on = |ui: &mut Ui| {
        if clicked(ui, wax_button(text.get("result-continue"))) {
            exit = Some(Exit::Leave);
        }
        let again = if table.is_solo() { "result-again" } else { "result-rematch" };
        if table.controls.seat.is_some() && clicked(ui, plain_button(text.get(again))) {
            exit = Some(Exit::Again);
        }
    };
    let back = |ui: &mut Ui| {
        *close |= clicked(ui, plain_button(text.get("result-look")));
        rewinds =
            clicked(ui, plain_button(text.get(if table.watch.is_some() { "result-rewind" } else { "result-replay" })));
    };
    split_row(ui, 38.0, back, on);
    if rewinds && table.watch.is_some() {
        table.command(Command::Watch(Watching::Start));
    }
    exit.or((rewinds && table.watch.is_none()).then_some(Exit::Replay))
}
