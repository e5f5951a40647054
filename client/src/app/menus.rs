//! The screens outside a match, and where each leads.

use independencia_engine::{Frame, egui};
use independencia_protocol::Phase;
use independencia_world::Level;

use super::App;
use crate::hud::Exit;
use crate::screens::campaign::Campaign;
use crate::screens::instructions::Instructions;
use crate::screens::list::MatchList;
use crate::screens::loading::{Loading, Step};
use crate::screens::reading;
use crate::screens::splash::Splash;
use crate::screens::title::Chosen;
use crate::screens::{self, Answer, please_wait};
use crate::solo::Solo;

/// What shows while there is no session, and so what a session ends in.
#[derive(Clone, Copy)]
pub enum Menu {
    Splash(Splash),
    Title,
    Campaign,
    Skirmish,
    Connect,
    Replays,
    Tools,
    Records,
    Instructions(Instructions),
    History,
    Credits,
}

impl App {
    pub(super) fn show_menu(&mut self, frame: &mut Frame, context: &egui::Context) {
        let text = &self.text;
        let answer = match &mut self.menu {
            Menu::Title => return self.show_title(frame, context),
            Menu::Connect => return self.show_connect(frame, context),
            Menu::Replays => return self.show_browser(context),
            Menu::Tools => return self.show_tools(context),
            Menu::Splash(splash) => splash.show(frame, context, text).then_some(Answer::Back),
            Menu::Records => screens::records::show(context, text, &self.record.value).then_some(Answer::Back),
            Menu::Instructions(page) => page.show(context, text).then_some(Answer::Back),
            Menu::History => reading::history(context, text).then_some(Answer::Back),
            Menu::Credits => reading::credits(context, text).then_some(Answer::Back),
            Menu::Skirmish => {
                self.own_maps.follow(context, &self.data);
                screens::skirmish::show(context, text, &mut self.skirmish, &mut self.own_maps)
            }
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
            Some(Chosen::Replays) => self.open_browser(),
            Some(Chosen::Tools) => self.menu = Menu::Tools,
            Some(Chosen::Records) => self.menu = Menu::Records,
            Some(Chosen::Settings) => self.preferences.page = Some(Default::default()),
            Some(Chosen::Instructions) => self.menu = Menu::Instructions(Instructions::default()),
            Some(Chosen::History) => self.menu = Menu::History,
            Some(Chosen::Credits) => self.menu = Menu::Credits,
            Some(Chosen::Quit) => frame.window.quit = true,
            Some(Chosen::Language(language)) => {
                self.speak(language);
                self.remember(|settings| settings.language = Some(language));
            }
        }
    }

    /// From a match's start until its field is ready. Says whether there is such a match.
    fn show_loading(&mut self, context: &egui::Context) -> bool {
        let summary = self.session.as_ref().and_then(|session| session.room.as_ref()).map(|room| &room.summary);
        let has_begun = self.session.as_ref().is_some_and(|session| {
            (session.is_solo() && !session.is_picking_a_save())
                || summary.is_some_and(|it| it.phase != Phase::Gathering)
        });
        let download = self.session.as_ref().and_then(|session| session.download);
        let (map, step) = match self.stage.loading() {
            Some((setup, share)) => (Some(&setup.scenario.map), Step::Building(share)),
            None if has_begun => (None, download.map_or(Step::Mustering, Step::Downloading)),
            None => return false,
        };
        let asked_for = self.solo.as_ref().map(Solo::map).filter(|map| self.text.about(map).is_some());
        let recorded = self.stage.replay().map(|replay| (replay.title.map.as_str(), replay.title.mode));
        let (offered, mode) = summary.map(|summary| (summary.map.as_str(), summary.mode)).or(recorded).unzip();
        let name = offered.or(asked_for).or(map.map(|map| map.name.as_str())).unwrap_or_default();
        if (Loading { name, map, mode, step }).show(context, &self.text) {
            self.is_launching = false;
            self.leave_match(Exit::Leave);
        }
        true
    }

    /// The screens between a connection and a match.
    pub(super) fn show_server(&mut self, frame: &Frame, context: &egui::Context) {
        if self.show_loading(context) || self.show_offered(frame, context) {
            return;
        }
        let (Some(session), text) = (&mut self.session, &self.text) else { return };
        if session.prompt.is_some() {
            return self.show_prompt(context);
        }
        let answer = match &session.room {
            Some(room) if room.summary.phase == Phase::Gathering && !session.is_solo() => {
                (self.list, self.is_launching) = (MatchList::default(), false);
                screens::lobby::show(context, text, session).map(Answer::Done)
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
