//! Where players gather, take seats and say that they are ready.

use independencia_engine::egui::{self, Label, RichText, Sense, Stroke, Ui, vec2};
use independencia_protocol::{Occupant, Request, Role, RoomState};
use independencia_world::{Level, Mode, SEATS_PER_SIDE, Seat, Side};

use super::list::small_button;
use super::password::padlock;
use super::{choose_mix, invite};
use crate::art::palette;
use crate::session::Session;
use crate::text::Text;
use crate::ui::emblems::shield;
use crate::ui::map_preview;
use crate::ui::theme::{self, FADED_INK, INK, LAUREL};
use crate::ui::widgets::{aside, flourish, page, plain_button, scroll, split_row, strong, wax_button};

const SEAT_HEIGHT: f32 = 30.0;

struct Lobby<'a> {
    text: &'a Text,
    room: &'a RoomState,
    request: Option<Request>,
}

pub fn show(context: &egui::Context, text: &Text, session: &mut Session) -> Option<Request> {
    let room = &session.room.clone()?;
    let (mut lobby, summary) = (Lobby { text, room, request: None }, &room.summary);
    page(context, "lobby", &summary.name, 1100.0, |ui| {
        let mut said = None;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(780.0);
                ui.scope(|ui| {
                    ui.spacing_mut().item_spacing.x = 20.0;
                    ui.columns(2, |sides| sides.iter_mut().zip(Side::ALL).for_each(|(ui, side)| lobby.side(ui, side)));
                });
                let mut chat_height = 130.0;
                if summary.mode == Mode::Battle && room.seat.is_some() && room.loaded_tick.is_none() {
                    let chosen = choose_mix(ui, text, &mut session.ranged_percent, false);
                    said = chosen.map(|ranged_percent| Request::SetMix { ranged_percent });
                    chat_height -= 38.0;
                }
                said = session.chat.in_lobby(ui, text, chat_height).or(said.take());
            });
            ui.add_space(4.0);
            ui.vertical(|ui| lobby.terms(ui));
        });
        invite::show(ui, text, session);
        flourish(ui);
        lobby.foot(ui);
        lobby.request.or(said)
    })
}

impl Lobby<'_> {
    fn offer(&mut self, ui: &mut Ui, button: egui::Button, request: Request) {
        if ui.add(button).clicked() {
            self.request = Some(request);
        }
    }

    fn small(&self, key: &str) -> egui::Button<'static> {
        small_button(self.text.get(key))
    }

    /// It takes two clicks, since it cannot be undone.
    fn offer_kick(&mut self, ui: &mut Ui, name: &str) {
        if self.room.is_host && name != self.room.host {
            let words = self.text.with("lobby-kick", &[("name", name.into())]);
            let cross = ui.add(egui::Button::new(strong("×", 19.0, theme::WAX))).on_hover_text(&words);
            egui::Popup::menu(&cross).show(|ui| self.offer(ui, egui::Button::new(words), Request::Kick(name.into())));
        }
    }

    fn terms(&mut self, ui: &mut Ui) {
        let (text, room) = (self.text, self.room);
        ui.spacing_mut().item_spacing.y = 3.0;
        map_preview::built_in(ui, &room.summary.map, vec2(ui.available_width(), 220.0));
        ui.add(Label::new(strong(super::terms(text, &room.summary), 18.0, INK)).wrap());
        let host =
            |ui: &mut Ui| _ = ui.add(Label::new(text.with("lobby-host", &[("name", (&room.host).into())])).truncate());
        split_row(ui, 24.0, host, |ui| {
            if room.summary.has_password {
                padlock(ui, text);
            }
        });
        if !room.watching.is_empty() {
            ui.label(aside(text.with("lobby-watching", &[("count", room.watching.len().into())])));
            scroll(ui, "watching", 96.0, |ui| {
                for name in &room.watching {
                    split_row(
                        ui,
                        SEAT_HEIGHT,
                        |ui| _ = ui.add(Label::new(name).truncate()),
                        |ui| self.offer_kick(ui, name),
                    );
                }
            });
        }
    }

    fn side(&mut self, ui: &mut Ui, side: Side) {
        let (text, seats) = (self.text, &self.room.summary.seats[side]);
        ui.spacing_mut().item_spacing = vec2(8.0, 5.0);
        ui.horizontal(|ui| {
            shield(ui, 30.0, side);
            ui.label(strong(text.side(side), 24.0, theme::of_side(side)));
        });
        (0..).zip(seats).for_each(|(index, occupant)| self.seat(ui, side.seat(index), occupant));
        let unopened = usize::from(SEATS_PER_SIDE).saturating_sub(seats.len());
        if seats.is_empty() {
            ui.label(aside(text.get("lobby-scripted")));
            return;
        }
        ui.add_space((SEAT_HEIGHT + 5.0) * unopened as f32);
        if !self.room.is_host || self.room.loaded_tick.is_some() {
            return;
        }
        ui.horizontal(|ui| {
            if unopened > 0 {
                self.offer(ui, self.small("lobby-add-seat"), Request::AddSeat(side));
            }
            let is_mission = matches!(self.room.summary.mode, Mode::Mission(_));
            if !is_mission && (unopened > 0 || seats.contains(&Occupant::Free)) {
                egui::Popup::menu(&ui.add(self.small("lobby-add-computer"))).show(|ui| {
                    for level in Level::ALL {
                        self.offer(ui, egui::Button::new(text.level(level)), Request::AddComputer(side, level));
                    }
                });
            }
        });
    }

    fn seat(&mut self, ui: &mut Ui, seat: Seat, occupant: &Occupant) {
        let (text, room) = (self.text, self.room);
        let name = match occupant {
            Occupant::Free => RichText::new(text.get("lobby-free")).italics().color(FADED_INK),
            Occupant::Computer(level) => text.with("lobby-computer", &[("level", text.level(*level).into())]).into(),
            Occupant::Person { name, .. } if room.seat == Some(seat) => {
                strong(text.with("lobby-you", &[("name", name.into())]), 18.0, INK)
            }
            Occupant::Person { name, .. } => name.into(),
            Occupant::Awaited { name } => {
                RichText::new(text.with("lobby-awaited", &[("name", name.into())])).color(FADED_INK)
            }
        };
        let who = |ui: &mut Ui| {
            let (swatch, _) = ui.allocate_exact_size(vec2(30.0, 20.0), Sense::hover());
            ui.painter().circle(swatch.center(), 7.0, theme::from_scene(palette::of_seat(seat)), Stroke::new(1.0, INK));
            ui.add(Label::new(name).truncate());
        };
        split_row(ui, SEAT_HEIGHT, who, |ui| {
            let is_last_seat = room.summary.seats[seat.side].len() == 1;
            if let (Occupant::Person { name, .. }, None) = (occupant, room.loaded_tick) {
                self.offer_kick(ui, name);
            }
            match occupant {
                Occupant::Person { ready: true, .. } => _ = ui.label(strong(text.get("lobby-is-ready"), 17.0, LAUREL)),
                Occupant::Person { .. } => _ = ui.label(aside(text.get("lobby-not-ready"))),
                Occupant::Awaited { .. } if room.seat.is_some() => {
                    self.offer(ui, self.small("lobby-give-away"), Request::ClearSeat(seat));
                }
                _ if room.loaded_tick.is_some() => {}
                Occupant::Free if is_last_seat => {}
                _ if room.is_host => self.offer(ui, self.small("lobby-remove"), Request::ClearSeat(seat)),
                _ => {}
            }
            if *occupant == Occupant::Free && room.seat.is_none_or(|mine| mine.side != seat.side) {
                self.offer(ui, self.small("lobby-sit"), Request::SetRole(Role::Player(Some(seat.side))));
            }
        });
    }

    fn foot(&mut self, ui: &mut Ui) {
        let (text, room) = (self.text, self.room);
        let mut left = false;
        let leave = |ui: &mut Ui| {
            left = ui.add(plain_button(text.get("lobby-leave"))).clicked();
            ui.add_space(8.0);
            ui.label(aside(text.get("lobby-hint")));
        };
        split_row(ui, 38.0, leave, |ui| {
            let Some(seat) = room.seat else { return };
            if room.summary.is_ready(seat) {
                self.offer(ui, plain_button(text.get("lobby-unready")), Request::SetReady(false));
            } else {
                self.offer(ui, wax_button(text.get("lobby-ready")), Request::SetReady(true));
            }
            self.offer(ui, plain_button(text.get("lobby-spectate")), Request::SetRole(Role::Spectator));
        });
        if left {
            self.request = Some(Request::Leave);
        }
    }
}
