//! Leads the player from screen to screen. Which one shows follows from what the session knows.

use std::path::PathBuf;
use std::time::Instant;

use independencia_engine::{Frame, Game, InputEvent, Scene, egui};
use independencia_protocol::{Phase, Request, Role};

use crate::cli::Launch;
use crate::hud::Exit;
use crate::play::bindings::FULL_SCREEN_KEY;
use crate::screens::connect::ConnectForm;
use crate::screens::list::MatchList;
use crate::screens::title::Chosen;
use crate::screens::{self, Answer, please_wait};
use crate::session::{News, Session, Skirmish};
use crate::settings::{Settings, SettingsFile};
use crate::stage::Stage;
use crate::text::{Language, Text};
use crate::ui::notices::Notices;
use crate::ui::theme;

/// What shows while there is no session, and so what a session ends in.
#[derive(Clone, Copy)]
enum Menu {
    Title,
    Skirmish,
    Connect,
}

pub struct App {
    /// Why what the command line asked for could not begin.
    pub launch_failure: Option<String>,
    /// The session that the command line asked for has not got as far as its own screens.
    is_launching: bool,
    /// Until the first frame of a match has been timed.
    launched: Option<Instant>,
    data: PathBuf,
    settings: SettingsFile,
    text: Text,
    notices: Notices,
    menu: Menu,
    skirmish: Skirmish,
    connect: ConnectForm,
    list: MatchList,
    session: Option<Session>,
    stage: Stage,
}

impl App {
    pub fn new(data: PathBuf, language: Option<Language>, launched: Instant) -> Self {
        let (settings, unread) = SettingsFile::open(&data);
        let Settings { name, language: chosen, last_server } = settings.settings.clone();
        let text = Text::new(language.or(chosen).unwrap_or_else(Language::of_system));
        let mut notices = Notices::default();
        if let Some(error) = unread {
            tracing::warn!("the settings are not used: {error}");
            notices.add(text.with("failed-settings", &[("cause", error.to_string().into())]));
        }
        let name = name.unwrap_or_else(|| text.get("menu-default-name"));
        Self {
            launch_failure: None,
            is_launching: false,
            launched: Some(launched),
            data,
            settings,
            text,
            notices,
            menu: Menu::Title,
            skirmish: Skirmish::default(),
            connect: ConnectForm { name, address: last_server.unwrap_or_default(), failure: None },
            list: MatchList::default(),
            session: None,
            stage: Stage::default(),
        }
    }

    pub fn launch(&mut self, launch: Launch) -> anyhow::Result<()> {
        self.is_launching = true;
        let (address, match_name, side, role) = match launch {
            Launch::Skirmish { map, side, ai, army } => {
                (self.skirmish, self.menu) = (Skirmish { map, side, level: ai, army_size: army }, Menu::Skirmish);
                self.session = Some(Session::skirmish(&self.skirmish, self.player_name())?);
                return Ok(());
            }
            Launch::Join { address, match_name, side, name } => {
                self.connect.name = name.unwrap_or(self.player_name());
                (address, match_name, side, Role::Player(side))
            }
            Launch::Spectate { address, match_name } => (address, match_name, None, Role::Spectator),
        };
        (self.connect.address, self.menu) = (address.to_string(), Menu::Connect);
        let session = self.session.insert(Session::connect(address, self.connect.name.clone(), Some(&self.data)));
        session.preferred_side = side;
        if let Some(name) = match_name {
            session.join(name, role, side.is_some());
        }
        Ok(())
    }

    /// The form may hold a half-typed name, which must not keep a skirmish from starting.
    fn player_name(&self) -> String {
        independencia_protocol::clean_name(&self.connect.name).unwrap_or_else(|_| self.text.get("menu-default-name"))
    }

    fn remember(&mut self, change: impl FnOnce(&mut Settings)) {
        if let Err(error) = self.settings.change(change) {
            self.notices.add(self.text.with("failed-store", &[("cause", error.to_string().into())]));
        }
    }

    fn end_session(&mut self) {
        self.stage.end_match();
        (self.session, self.list, self.is_launching) = (None, MatchList::default(), false);
    }

    /// Someone who typed a command gets its failure in their terminal, and anyone else on the screen.
    fn fail(&mut self, reason: String) {
        match self.menu {
            _ if self.is_launching => self.launch_failure = Some(reason),
            Menu::Connect => self.connect.failure = Some(reason),
            Menu::Title | Menu::Skirmish => self.notices.add(reason),
        }
        self.end_session();
    }

    fn start_skirmish(&mut self) {
        self.end_session();
        match Session::skirmish(&self.skirmish, self.player_name()) {
            Ok(session) => self.session = Some(session),
            Err(error) => self.fail(self.text.with("failed-skirmish", &[("cause", format!("{error:#}").into())])),
        }
    }

    fn hear_news(&mut self, context: &egui::Context) {
        while let Some(session) = &mut self.session
            && let Some(news) = session.next_news(Instant::now())
        {
            let is_setting_out = session.room.is_none() && (self.is_launching || session.is_skirmish());
            match news {
                // After a reconnection the match simply goes on.
                News::Started(_) if self.stage.playing().is_some() => {}
                News::Started(setup) => {
                    if setup.seat.is_some() {
                        self.notices.add(self.text.get("skirmish-goal"));
                    }
                    self.stage.start_match(setup, context);
                }
                News::View(view) => self.stage.receive(view),
                News::Refused(refusal) if is_setting_out => self.fail(self.text.refusal(&refusal)),
                News::Refused(refusal) => self.notices.add(self.text.refusal(&refusal)),
                News::Failed(error) => {
                    self.is_launching &= is_setting_out;
                    self.fail(self.text.link_error(&error));
                }
            }
        }
    }

    fn show_menu(&mut self, frame: &mut Frame, context: &egui::Context) {
        match self.menu {
            Menu::Title => match screens::title::show(context, &self.text) {
                None => {}
                Some(Chosen::Skirmish) => self.menu = Menu::Skirmish,
                Some(Chosen::Multiplayer) => self.menu = Menu::Connect,
                Some(Chosen::Quit) => frame.window.quit = true,
                Some(Chosen::Language(language)) => {
                    let default_name = std::mem::replace(&mut self.text, Text::new(language)).get("menu-default-name");
                    if self.connect.name == default_name {
                        self.connect.name = self.text.get("menu-default-name");
                    }
                    self.remember(|settings| settings.language = Some(language));
                }
            },
            Menu::Skirmish => match screens::skirmish::show(context, &self.text, &mut self.skirmish) {
                None => {}
                Some(Answer::Back) => self.menu = Menu::Title,
                Some(Answer::Done(())) => self.start_skirmish(),
            },
            Menu::Connect => match self.connect.show(context, &self.text) {
                None => {}
                Some(Answer::Back) => (self.menu, self.connect.failure) = (Menu::Title, None),
                Some(Answer::Done(address)) => {
                    let (name, last_server) = (self.connect.name.clone(), Some(address.to_string()));
                    self.session = Some(Session::connect(address, name.clone(), Some(&self.data)));
                    self.remember(|settings| (settings.name, settings.last_server) = (Some(name), last_server));
                }
            },
        }
    }

    /// The screens between a connection and a match.
    fn show_server(&mut self, frame: &Frame, context: &egui::Context) {
        let (Some(session), text) = (&mut self.session, &self.text) else { return };
        let answer = match &session.room {
            Some(room) if room.summary.phase == Phase::Gathering && !session.is_skirmish() => {
                (self.list, self.is_launching) = (MatchList::default(), false);
                screens::lobby::show(context, text, room, &mut session.chat).map(Answer::Done)
            }
            None if session.has_connected && !session.is_skirmish() && !session.is_joining() => {
                self.is_launching = false;
                session.keep_list_fresh(frame.now);
                self.list.show(context, text, session)
            }
            None if !session.is_skirmish() => {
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

    fn leave_match(&mut self, exit: Exit) {
        match (exit, &mut self.session) {
            (Exit::Again, _) => self.start_skirmish(),
            (Exit::Leave, Some(session)) if !session.is_skirmish() => {
                session.request(Request::Leave);
                self.stage.end_match();
            }
            (Exit::Leave, _) => self.end_session(),
        }
    }
}

impl Game for App {
    fn set_up(&mut self, interface: &egui::Context) {
        theme::apply(interface);
    }

    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
        let context = &ui.ctx().clone();
        self.hear_news(context);
        frame.window.quit = self.launch_failure.is_some();
        frame.window.toggle_full_screen =
            frame.input.events().iter().any(|event| matches!(event, InputEvent::Key { key: FULL_SCREEN_KEY, .. }));

        if let Some(((play, field), session)) = self.stage.playing().zip(self.session.as_mut()) {
            self.is_launching = false;
            if let Some(exit) = play.frame(frame, context, field, session, &self.text, &mut self.notices) {
                self.leave_match(exit);
            }
        } else {
            if self.session.is_some() {
                self.show_server(frame, context)
            } else {
                self.show_menu(frame, context)
            }
            // A launch goes straight to its own map, without building the backdrop's.
            if !self.is_launching && !frame.window.quit {
                self.stage.show_backdrop(frame);
            }
        }
        let trouble = self.session.as_ref().and_then(|session| session.trouble(frame.now));
        let top = if self.stage.playing().is_some() { 92.0 } else { 12.0 };
        self.notices.show(context, top, trouble.map(|key| self.text.get(key)));
    }

    fn scene(&self) -> Option<&Scene> {
        self.stage.scene()
    }

    fn presented(&mut self) {
        let Some(((play, field), session)) = self.stage.playing().zip(self.session.as_ref()) else { return };
        play.presented(field, session);
        if let Some(launched) = self.launched.take_if(|_| field.view().is_some()) {
            tracing::debug!(ms_since_launch = launched.elapsed().as_millis(), "playable");
        }
    }
}
