//! Who is in the match, with a way to mute each of them, and a side's vote to surrender.

use independencia_engine::egui::{self, Button, Label, Sense, Ui, vec2};
use independencia_protocol::{Occupant, SurrenderVote};
use independencia_world::{Order, Side};

use super::Table;
use crate::art::palette;
use crate::play::controls::Wish;
use crate::session::Session;
use crate::ui::theme::{self, INK, PALE, WAX};
use crate::ui::widgets::{aside, split_row, strong};

const ROW: f32 = 24.0;

fn small_button(ui: &mut Ui, words: String, is_wax: bool) -> bool {
    ui.spacing_mut().button_padding = vec2(8.0, 1.0);
    let button = Button::new(egui::RichText::new(words).size(16.0).color(if is_wax { PALE } else { INK }));
    ui.add(if is_wax { button.fill(WAX) } else { button }.sense(Sense::CLICK)).clicked()
}

fn row(ui: &mut Ui, table: &mut Table, colour: egui::Color32, name: &str, can_mute: bool) {
    let (text, Some(Session { chat, .. })) = (table.text, &mut table.session) else { return };
    let label = |ui: &mut Ui| {
        let (swatch, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
        ui.painter().circle(swatch.center(), 5.0, colour, egui::Stroke::new(1.0, INK));
        ui.add(Label::new(egui::RichText::new(name).size(16.0)).truncate());
    };
    split_row(ui, ROW, label, |ui| {
        let is_muted = chat.is_muted(name);
        if can_mute && small_button(ui, text.get(if is_muted { "chat-unmute" } else { "chat-mute" }), is_muted) {
            chat.toggle_mute(name);
        }
    });
}

pub fn roster(ui: &mut Ui, table: &mut Table) {
    let (text, Some(room)) = (table.text, table.room().cloned()) else { return };
    let Some(session) = &table.session else { return };
    let mut others = session.chat.speakers();
    others.retain(|other| *other != session.name);
    for side in Side::ALL.into_iter().filter(|&side| !room.summary.seats[side].is_empty()) {
        ui.label(strong(text.side(side), 18.0, theme::of_side(side)));
        for (occupant, index) in room.summary.seats[side].iter().zip(0..) {
            let colour = theme::from_scene(palette::of_seat(side.seat(index)));
            match occupant {
                Occupant::Person { name, .. } | Occupant::Awaited { name } => {
                    others.retain(|other| other != name);
                    row(ui, table, colour, name, room.seat != Some(side.seat(index)));
                }
                Occupant::Computer(level) => {
                    row(
                        ui,
                        table,
                        colour,
                        &text.with("lobby-computer", &[("level", text.level(*level).into())]),
                        false,
                    );
                }
                Occupant::Free => {}
            }
        }
    }
    ui.label(aside(text.with("hud-watching", &[("count", room.summary.spectators.into())])));
    others.iter().for_each(|name| row(ui, table, PALE, name, true));
}

/// Says whether the player has turned it down.
pub fn vote(ui: &mut Ui, table: &mut Table, vote: &SurrenderVote) -> bool {
    let text = table.text;
    let names: Vec<&str> = vote.voters.iter().filter_map(|&seat| table.session.as_ref()?.name_at(seat)).collect();
    ui.label(strong(text.get("hud-vote"), 18.0, WAX));
    let values =
        [("names", names.join(", ").into()), ("count", vote.voters.len().into()), ("needed", vote.needed.into())];
    ui.label(egui::RichText::new(text.with("hud-vote-count", &values)).size(16.0));
    // When those against have left, the vote is carried by being cast again.
    let can_vote =
        vote.voters.len() >= vote.needed.into() || table.controls.seat.is_some_and(|seat| !vote.voters.contains(&seat));
    let row = ui.horizontal(|ui| {
        if can_vote && small_button(ui, text.get("pause-surrender"), true) {
            table.controls.wishes.push(Wish::Order(Order::Surrender));
        }
        small_button(ui, text.get(if can_vote { "hud-vote-no" } else { "hud-vote-hide" }), false)
    });
    row.inner
}
