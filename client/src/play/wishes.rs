//! The one door through which orders leave and feedback is given, and what the player's side has to say.

use std::time::Instant;

use independencia_engine::{Modifiers, egui};
use independencia_protocol::{Pace, Refusal, Request, TeamNews};
use independencia_world::Order;

use super::Play;
use super::bindings::Command;
use super::controls::Wish;
use super::latency::Stopwatch;
use crate::battlefield::{Battlefield, place_of};
use crate::session::Session;
use crate::sound::{self, Cue};
use crate::text::Text;
use crate::ui::attention::has_keyboard;
use crate::ui::notices::Notices;

/// What a wish may reach beyond the match.
pub struct Outside<'a> {
    pub now: Instant,
    pub context: &'a egui::Context,
    pub session: Option<&'a mut Session>,
    pub text: &'a Text,
    pub notices: &'a mut Notices,
}

impl Play {
    pub(super) fn grant_wishes(&mut self, field: &Battlefield, outside: &mut Outside) {
        for wish in std::mem::take(&mut self.controls.wishes) {
            match wish {
                Wish::LookAt(place) => self.camera.look_at(place),
                Wish::Refuse(refusal) => {
                    sound::play(Cue::Refusal);
                    outside.notices.add(outside.text.refusal(&refusal.into()));
                }
                Wish::Ping(at) => {
                    sound::play(Cue::Ping);
                    outside.session.iter().for_each(|session| session.link.request(Request::Ping(at)));
                }
                Wish::Command(command, modifiers) => self.obey(command, modifiers, field, outside),
                Wish::Order(order) => {
                    if let Order::Units { units, task, queue } = &order {
                        tracing::debug!(
                            units = units.len(),
                            ?task,
                            tick = field.view().map(|view| view.tick),
                            "ordered"
                        );
                        self.marks.answer(*task, field);
                        self.plans.note(units, *task, *queue, field.view().map_or(0, |view| view.tick));
                        self.stopwatch = Stopwatch::start(units, field, outside.now);
                    } else {
                        tracing::debug!(?order, "ordered");
                    }
                    sound::play(Cue::answer_to(&order));
                    if let Some(session) = &outside.session {
                        session.link.order(order);
                    }
                }
            }
        }
    }

    fn obey(&mut self, command: Command, modifiers: Modifiers, field: &Battlefield, outside: &mut Outside) {
        let Some(command) = self.obey_as_spectator(command, outside) else { return };
        let Outside { context, session, text, notices, .. } = outside;
        match command {
            // Over a page, the key may be meant for the button that has the keyboard.
            Command::Chat(_) if self.hud.is_in_menu(field) || has_keyboard(context) => {}
            Command::Chat(scope) => session.iter_mut().for_each(|session| session.chat.start_writing(context, scope)),
            Command::Cancel if self.controls.aim.is_some() => self.controls.aim = None,
            Command::Cancel if self.hud.has_map_open() => self.hud.toggle_map(),
            Command::Cancel if self.hud.shows_players => self.hud.shows_players = false,
            Command::Cancel | Command::Menu => self.hud.toggle_page(field),
            Command::FullMap => self.hud.toggle_map(),
            Command::Players => self.hud.shows_players ^= session.is_some(),
            Command::Pause if let Some(session) = session.as_ref().filter(|session| !session.is_alone()) => {
                session.link.request(Request::SetPace(Pace { is_paused: !session.pace().is_paused, ..Pace::NORMAL }));
            }
            Command::ChangeSpeed(_) if session.as_ref().is_some_and(|session| !session.is_alone()) => {
                notices.add(text.refusal(&Refusal::NotAlone))
            }
            Command::Pause => self.pacing.is_held ^= true,
            Command::ChangeSpeed(steps) => self.pacing.step(steps),
            Command::QuickSave if let Some(session) = session => {
                session.link.request(Request::Save { name: text.get("saves-quick") })
            }
            Command::ResetCamera => self.camera.reset(),
            Command::LookAtAlert => self.alerts.place().into_iter().for_each(|place| self.camera.look_at(place)),
            Command::Bookmark(index) if modifiers.control => {
                self.camera.set_bookmark(index);
                notices.add(text.with("hud-bookmark-set", &[("key", text.key(command).into())]));
            }
            Command::Bookmark(index) if !self.camera.go_to_bookmark(index) => {
                notices.add(text.with("hud-bookmark-unset", &[("key", text.key(command).into())]));
            }
            _ => {}
        }
    }

    pub(super) fn hear_team(&mut self, session: &mut Session, text: &Text) {
        for news in std::mem::take(&mut session.team_news) {
            match news {
                TeamNews::Surrender(vote) => self.hud.vote = vote,
                TeamNews::Rematch(seat) => self.wants_rematch.extend(session.name_at(seat).map(str::to_owned)),
                TeamNews::Ping { from, at } => {
                    let ally = session.name_at(from).filter(|_| Some(from) != self.setup.seat);
                    if !ally.is_some_and(|name| session.chat.is_muted(name)) {
                        let words = ally.map(|name| text.with("alert-ping", &[("name", name.into())]));
                        if ally.is_some() {
                            sound::play(Cue::Ping);
                        }
                        self.alerts.hear_ping(from, place_of(at), words);
                    }
                }
            }
        }
    }
}
