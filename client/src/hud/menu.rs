//! The sheets that interrupt a match: the wait for its first view, and its menu.

use independencia_engine::PadButton;
use independencia_engine::egui::{self, Ui};
use independencia_protocol::Request;
use independencia_protocol::limits::MAX_NAME_CHARS;
use independencia_world::Order;

use super::{Exit, Table};
use crate::play::pacing::SPEEDS;
use crate::screens::instructions::{controls_help, watching_help};
use crate::screens::settings;
use crate::text::clock;
use crate::ui::inputs::tabs;
use crate::ui::theme::WAX;
use crate::ui::widgets::{
    aside, choice, field, flourish, line_edit, page, plain_button, scroll, split_row, strong, was_entered, wax_button,
};

#[derive(Default)]
pub struct Menu {
    surrender: Surrender,
    /// Once the player has been offered one.
    save_name: Option<String>,
    shows_briefing: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Surrender {
    #[default]
    Unasked,
    Asked,
    Voted,
}

pub fn clicked(ui: &mut Ui, button: egui::Button) -> bool {
    ui.add(button).clicked()
}

pub fn waiting(context: &egui::Context, table: &Table) -> Option<Exit> {
    if let Some(fault) = table.watch.as_ref().and_then(|watch| watch.playback.fault()) {
        return crate::screens::please_wait(context, table.text, &table.text.replay_fault(fault))
            .then_some(Exit::Leave);
    }
    let (text, ticks_left) = (table.text, table.session.as_ref()?.ticks_left?);
    let name = table.room().map_or("", |room| &room.summary.name);
    page(context, "waiting", name, 440.0, |ui| {
        let column = ui.vertical_centered(|ui| {
            ui.label(text.get("hud-waiting"));
            ui.label(strong(clock(ticks_left), 56.0, WAX));
            clicked(ui, plain_button(text.get("pause-leave")))
        });
        column.inner.then_some(Exit::Leave)
    })
}

impl Menu {
    pub fn show(&mut self, context: &egui::Context, table: &mut Table, close: &mut bool) -> Option<Exit> {
        let (text, map, can_pace) =
            (table.text, &table.setup.scenario.map, table.session.as_ref().is_some_and(|it| it.is_alone()));
        let stands_still = can_pace || table.session.is_none();
        if settings::is_open(context) {
            return None;
        }
        page(context, "pause", &text.get(if stands_still { "pause-paused" } else { "hud-menu" }), 860.0, |ui| {
            ui.memory_mut(|memory| memory.set_modal_layer(ui.layer_id()));
            if map.mission.is_some() {
                let names = [(false, "help-controls"), (true, "campaign-briefing")];
                tabs(ui, &mut self.shows_briefing, names.map(|(tab, key)| (tab, text.get(key))));
            }
            scroll(ui, "pause", 250.0, |ui| match map.mission.as_ref().filter(|_| self.shows_briefing) {
                Some(mission) => _ = ui.label(egui::RichText::new(text.of_map(map, &mission.briefing)).size(20.0)),
                None if table.watch.is_some() => watching_help(ui, text),
                None => controls_help(ui, text),
            });
            if table.session.is_some() {
                flourish(ui);
            }
            if can_pace {
                field(ui, text.get("pause-speed"), |ui| {
                    for speed in SPEEDS {
                        choice(ui, &mut table.pacing.speed_percent, speed, format!("{speed} %"));
                    }
                });
            }
            let mut exit = self.offer_saving(ui, table);
            if self.surrender == Surrender::Voted || !stands_still {
                let note = if self.surrender == Surrender::Voted { "pause-voted" } else { "pause-running" };
                ui.vertical_centered(|ui| ui.label(aside(text.get(note))));
            }
            flourish(ui);
            let (mut has_given_up, mut wants_settings) = (false, false);
            let ways_out = |ui: &mut Ui| {
                exit = exit.or(clicked(ui, plain_button(text.get("pause-leave"))).then_some(Exit::Leave));
                has_given_up = table.controls.seat.is_some() && self.offer_surrender(ui, table);
            };
            split_row(ui, 38.0, ways_out, |ui| {
                *close |= clicked(ui, wax_button(text.get("pause-resume")));
                wants_settings = clicked(ui, plain_button(text.get("title-settings")));
            });
            *close |= table.frame.input.pad.was_pressed(PadButton::East);
            // Orders wait while a match is paused.
            if has_given_up && can_pace {
                (*close, table.pacing.is_held) = (true, false);
            }
            exit.or(wants_settings.then_some(Exit::Settings))
        })
    }

    fn offer_saving(&mut self, ui: &mut Ui, table: &Table) -> Option<Exit> {
        let session = table.session.as_ref()?;
        let (text, room) = (table.text, session.room.as_ref().filter(|room| room.seat.is_some())?);
        let time = clock(table.field.view().map_or(0, |view| view.tick));
        let suggested = || format!("{} {time}", text.name(&room.summary.map)).chars().take(MAX_NAME_CHARS).collect();
        let name = self.save_name.get_or_insert_with(suggested);
        field(ui, text.get("saves-name"), |ui| {
            let edit = ui.add(line_edit(name, MAX_NAME_CHARS).desired_width(300.0));
            if ui.button(text.get("saves-save")).clicked() || was_entered(ui, &edit) {
                session.link.request(Request::Save { name: name.clone() });
            }
            (session.is_solo() && ui.button(text.get("saves-other")).clicked()).then_some(Exit::Load)
        })
    }

    /// Says whether the vote has just been cast.
    fn offer_surrender(&mut self, ui: &mut Ui, table: &Table) -> bool {
        match self.surrender {
            Surrender::Unasked if clicked(ui, plain_button(table.text.get("pause-surrender"))) => {
                self.surrender = Surrender::Asked;
            }
            Surrender::Asked if clicked(ui, wax_button(table.text.get("pause-surrender-sure"))) => {
                table.session.iter().for_each(|session| session.link.order(Order::Surrender));
                self.surrender = Surrender::Voted;
                return true;
            }
            _ => {}
        }
        false
    }
}
