//! The screens outside a match, and where each leads.

use independencia_engine::{Frame, egui};
use independencia_protocol::Phase;
use independencia_world::Level;

use super::App;
use crate::screens::campaign::Campaign;
use crate::screens::list::MatchList;
use crate::screens::reading::Reading;
use crate::screens::title::Chosen;
use crate::screens::{self, Answer, please_wait};
use crate::session::Session;
use crate::solo::Solo;
use crate::text::Text;

/// What shows while there is no session, and so what a session ends in.
#[derive(Clone, Copy)]
pub enum Menu {
    Title,
    Campaign,
    Skirmish,
    Connect,
    Reading(Reading),
}

impl App {
    pub(super) fn show_menu(&mut self, frame: &mut Frame, context: &egui::Context) {
        let text = &self.text;
        let answer = match self.menu {
            Menu::Title => return self.show_title(frame, context),
            Menu::Connect => return self.show_connect(context),
            Menu::Reading(reading) => reading.show(context, text).then_some(Answer::Back),
            Menu::Skirmish => screens::skirmish::show(context, text, &mut self.skirmish),
            Menu::Campaign => {
                let level = if let Some(Solo::Mission(_, level)) = self.solo { level } else { Level::Normal };
                let record = &self.record.value;
                self.campaign.get_or_insert_with(|| Campaign::new(record, level)).show(context, text, record)
            }
        };
        match answer {
            None => {}
            Some(Answer::Back) => self.menu = Menu::Title,
            Some(Answer::Done(solo)) => self.start_solo(solo),
        }
    }

    fn show_title(&mut self, frame: &mut Frame, context: &egui::Context) {
        match screens::title::show(context, &self.text) {
            None => {}
            Some(Chosen::Campaign) => self.menu = Menu::Campaign,
            Some(Chosen::Skirmish) => self.menu = Menu::Skirmish,
            Some(Chosen::Multiplayer) => self.menu = Menu::Connect,
            Some(Chosen::Load) => self.start_solo(Solo::Load),
            Some(Chosen::Reading(reading)) => self.menu = Menu::Reading(reading),
            Some(Chosen::Quit) => frame.window.quit = true,
            Some(Chosen::Language(language)) => {
                let default_name = std::mem::replace(&mut self.text, Text::new(language)).get("menu-default-name");
                if self.connect.name == default_name {
                    self.connect.name = self.text.get("menu-default-name");
                }
                self.remember(|settings| settings.language = Some(language));
            }
        }
    }

    fn show_connect(&mut self, context: &egui::Context) {
        match self.connect.show(context, &self.text) {
            None => {}
            Some(Answer::Back) => (self.menu, self.connect.failure) = (Menu::Title, None),
            Some(Answer::Done(address)) => {
                let (name, last_server) = (self.connect.name.clone(), Some(address.to_string()));
                self.session = Some(Session::connect(address, name.clone(), Some(&self.data)));
                self.remember(|settings| (settings.name, settings.last_server) = (Some(name), last_server));
            }
        }
    }

    /// The screens between a connection and a match.
    pub(super) fn show_server(&mut self, frame: &Frame, context: &egui::Context) {
        let (Some(session), text) = (&mut self.session, &self.text) else { return };
        let answer = match &session.room {
            Some(room) if room.summary.phase == Phase::Gathering && !session.is_solo() => {
                (self.list, self.is_launching) = (MatchList::default(), false);
                screens::lobby::show(context, text, room, &mut session.chat, &mut session.ranged_percent)
                    .map(Answer::Done)
            }
            None if session.is_picking_a_save() => self.list.saves.show(context, text, session),
            None if session.has_connected && !session.is_solo() && !session.is_joining() => {
                self.is_launching = false;
                session.keep_list_fresh(frame.now);
                self.list.show(context, text, session)
            }
            None if !session.is_solo() => {
                let words = text.with("connect-connecting", &[("address", session.address.host_and_port().into())]);
                please_wait(context, text, &words).then_some(Answer::Back)
            }
            _ => please_wait(context, text, &text.get("skirmish-preparing")).then_some(Answer::Back),
        };
        match answer {
            None => {}
            Some(Answer::Back) => self.end_session(),
            Some(Answer::Done(request)) => session.request(request),
        }
    }
}
