//! Leads the player from screen to screen. Which one shows follows from what the session knows.

mod menus;
mod online;
mod preferences;
mod replays;
mod sounding;
#[cfg(test)]
mod tests;
mod tools;

use std::path::PathBuf;
use std::time::Instant;

use independencia_engine::{Frame, Game, GraphicsOptions, Image, Scene, Video, egui};
use independencia_protocol::stored::StoreError;
use independencia_protocol::{Address, Request, Role};
use independencia_world::{Mode, View};

use self::menus::Menu;
use self::preferences::{Preferences, report_trouble};
use crate::cli::Launch;
use crate::hud::Exit;
use crate::kept::Kept;
use crate::own_maps::OwnMaps;
use crate::record::{Record, Victory};
use crate::screens::campaign::Campaign;
use crate::screens::connect::ConnectForm;
use crate::screens::list::MatchList;
use crate::screens::replays::Browser;
use crate::screens::splash::Splash;
use crate::servers::ServerBook;
use crate::session::{News, Session};
use crate::settings::Settings;
use crate::solo::{Skirmish, Solo};
use crate::sound::{self, Cue, Sound};
use crate::stage::Stage;
use crate::text::{Language, Text};
use crate::tools::{Tool, ToolName};
use crate::ui::frame_counter::FrameCounter;
use crate::ui::notices::Notices;
use crate::ui::{attention, theme};

pub struct App {
    /// Why what the command line asked for could not begin.
    pub launch_failure: Option<String>,
    /// The session that the command line asked for has not got as far as its own screens.
    is_launching: bool,
    /// Until the first frame of a match has been timed.
    launched: Option<Instant>,
    data: PathBuf,
    settings: Kept<Settings>,
    preferences: Preferences,
    frame_counter: FrameCounter,
    record: Kept<Record>,
    servers: Kept<ServerBook>,
    text: Text,
    notices: Notices,
    /// The key of a notice that waits for the match to be seen.
    greeting: Option<&'static str>,
    menu: Menu,
    skirmish: Skirmish,
    own_maps: OwnMaps,
    /// Read when it is first shown.
    campaign: Option<Campaign>,
    /// What was last played alone.
    solo: Option<Solo>,
    connect: ConnectForm,
    list: MatchList,
    browser: Browser,
    session: Option<Session>,
    stage: Stage,
    tool: Option<Box<dyn Tool>>,
    /// The folder of a match that a tool has started. Declared after the session, which autosaves there as it ends.
    trial: Option<tempfile::TempDir>,
    /// Only the game in its window has it.
    sound: Option<Sound>,
}

impl App {
    pub fn new(data: PathBuf, language: Option<Language>, graphics: &GraphicsOptions, launched: Instant) -> Self {
        let (settings, unread) = Kept::<Settings>::open(&data);
        tracing::trace!(settings = ?settings.value);
        let (record, unread_record) = Kept::open(&data);
        let Settings { name, language: chosen, .. } = settings.value.clone();
        let text = Text::new(language.or(chosen).unwrap_or_else(Language::of_system));
        let mut notices = Notices::default();
        notices.extend(unread.map(|trouble| report_trouble(&text, "settings", trouble)));
        notices.extend(unread_record.map(|trouble| report_trouble(&text, "record", trouble)));
        let (servers, unread_servers) = Kept::open(&data);
        notices.extend(unread_servers.map(|trouble| report_trouble(&text, "servers", trouble)));
        let name = name.unwrap_or_else(|| text.get("menu-default-name"));
        Self {
            launch_failure: None,
            is_launching: false,
            launched: Some(launched),
            data,
            preferences: Preferences::new(&settings.value.video, graphics),
            frame_counter: FrameCounter::default(),
            settings,
            record,
            servers,
            campaign: None,
            solo: None,
            text,
            notices,
            greeting: None,
            menu: Menu::Splash(Splash::default()),
            skirmish: Skirmish::default(),
            own_maps: OwnMaps::default(),
            connect: ConnectForm { name, ..ConnectForm::default() },
            list: MatchList::default(),
            browser: Browser::default(),
            session: None,
            stage: Stage::default(),
            tool: None,
            trial: None,
            sound: None,
        }
    }

    pub fn launch(&mut self, launch: Launch) -> anyhow::Result<()> {
        self.is_launching = true;
        match launch {
            Launch::Skirmish { map, mode, side, ai, army } => {
                let mode = mode.map_or(if army.is_some() { Mode::Battle } else { Mode::default() }, Mode::from);
                anyhow::ensure!(army.is_none() || mode == Mode::Battle, "--army is for --mode battle");
                self.skirmish = Skirmish { map, mode, side, level: ai, army_size: army, ranged_percent: None };
                self.menu = Menu::Skirmish;
                // Its field is built while the server starts and the window opens.
                self.skirmish.scenario().inspect(|scenario| self.stage.prepare(scenario));
                return self.open_solo(Solo::Skirmish(self.skirmish.clone()));
            }
            Launch::Campaign { mission, difficulty } => {
                let next = self.record.value.next_mission().unwrap_or(independencia_assets::MISSIONS[0].0);
                self.menu = Menu::Campaign;
                return self.open_solo(Solo::Mission(mission.unwrap_or(next.to_owned()), difficulty));
            }
            Launch::Join { address, match_name, side, name, passwords } => {
                self.connect.name = name.unwrap_or(self.player_name());
                let address = Address { match_name: match_name.or(address.match_name), ..address };
                self.visit(address, Role::Player(side), passwords.read()?);
            }
            Launch::Spectate { address, match_name, passwords } => {
                let address = Address { match_name: match_name.or(address.match_name), ..address };
                self.visit(address, Role::Spectator, passwords.read()?);
            }
            Launch::Invited(address) => {
                // It was clicked, so there is no terminal to tell of a failure.
                self.is_launching = false;
                self.visit(address, Role::Player(None), Default::default());
            }
            Launch::Editor { file } => return self.open_tool(ToolName::Editor, file.as_deref()),
            Launch::Viewer(viewer) => return self.open_tool(ToolName::Viewer, viewer.file.as_deref()),
            Launch::Pathlab { file } => return self.open_tool(ToolName::PathLab, file.as_deref()),
            Launch::Replay { file } => {
                self.menu = Menu::Title;
                self.watch(independencia_link::Playback::open(&file)?);
            }
        }
        Ok(())
    }

    /// The form may hold a half-typed name, which must not keep a match from starting.
    fn player_name(&self) -> String {
        independencia_protocol::clean_player_name(&self.connect.name)
            .unwrap_or_else(|_| self.text.get("menu-default-name"))
    }

    fn remember(&mut self, change: impl FnOnce(&mut Settings)) {
        self.save_settings();
        let stored = self.settings.change(change);
        self.report(stored);
    }

    fn report(&mut self, stored: Result<(), StoreError>) {
        if let Err(error) = stored {
            self.notices.add(self.text.with("failed-store", &[("cause", error.to_string().into())]));
        }
    }

    fn note_victory(&mut self, last_view: &View) {
        let session = self.session.as_ref().filter(|_| self.trial.is_none());
        let Some(room) = session.and_then(|session| session.room.as_ref()) else { return };
        let winner = last_view.outcome.and_then(|outcome| outcome.winner);
        let Some(side) = winner.filter(|&side| room.seat.is_some_and(|seat| seat.side == side)) else { return };
        let victory = Victory { map: &room.summary.map, mode: room.summary.mode, side, last_view };
        let stored = self.record.change(|record| {
            for name in record.note(&victory) {
                let name = self.text.get(&format!("feat-{name}"));
                self.notices.add(self.text.with("campaign-achieved", &[("name", name.into())]));
            }
        });
        // It opens again at the next mission.
        self.campaign = None;
        self.report(stored);
    }

    fn end_session(&mut self) {
        // A replay needs no server, and outlasts the one that it came from.
        if self.stage.replay().is_none() {
            self.stage.end_match();
        }
        (self.session, self.list, self.is_launching) = (None, MatchList::default(), false);
    }

    /// Someone who typed a command gets its failure in their terminal, and anyone else on the screen.
    fn fail(&mut self, reason: String) {
        match self.menu {
            _ if self.is_launching => self.launch_failure = Some(reason),
            Menu::Connect => self.connect.failure = Some(reason),
            _ => self.notices.add(reason),
        }
        self.end_session();
    }

    fn open_solo(&mut self, solo: Solo) -> anyhow::Result<()> {
        self.session = Some(Session::solo(&solo, self.player_name(), self.solo_folder())?);
        self.solo = Some(solo);
        Ok(())
    }

    fn start_solo(&mut self, solo: Solo) {
        self.end_session();
        if let Err(error) = self.open_solo(solo) {
            self.fail(self.text.with("failed-skirmish", &[("cause", format!("{error:#}").into())]));
        }
    }

    fn hear_news(&mut self) {
        while let Some(session) = &mut self.session
            && let Some(news) = session.next_news(Instant::now())
        {
            let is_setting_out =
                session.room.is_none() && (self.is_launching || session.is_solo()) && !session.is_picking_a_save();
            match news {
                News::Connected => self.note_visit(),
                // After a reconnection the match simply goes on.
                News::Started(setup)
                    if self.stage.playing().is_some_and(|(_, field)| *field.land.scenario == setup.scenario) => {}
                News::Started(setup) if setup.seat.is_none() => {
                    let playback = session.link.playback(setup);
                    self.watch(playback);
                }
                News::Started(setup) => {
                    match setup.scenario.mode {
                        Mode::Mission(_) if session.is_solo() && self.tool.is_none() => self.menu = Menu::Campaign,
                        Mode::Conquest => self.greeting = Some("mode-conquest-goal"),
                        Mode::Battle => self.greeting = Some("mode-battle-goal"),
                        _ => {}
                    }
                    self.stage.start_match(setup);
                }
                News::View(view) => {
                    self.note_victory(&view);
                    self.stage.receive(view);
                }
                News::Saved(save) => self.notices.add(self.text.with("saves-saved", &[("name", save.name.into())])),
                News::Bulletin(bulletin) => self.notices.add(self.text.bulletin(&bulletin)),
                News::Refused(refusal) if is_setting_out => self.fail(self.text.refusal(&refusal)),
                News::Refused(refusal) => {
                    sound::play(Cue::Refusal);
                    self.notices.add(self.text.refusal(&refusal));
                }
                News::Failed(error) => {
                    self.is_launching &= is_setting_out;
                    self.fail(self.text.link_error(&error));
                }
            }
        }
    }

    fn show_match(&mut self, frame: &mut Frame, context: &egui::Context) {
        let session = self.session.as_mut().filter(|_| self.stage.replay().is_none());
        let Some((play, field)) = self.stage.playing() else { return };
        self.notices.extend(self.greeting.take().map(|key| self.text.get(key)));
        let exit = play.frame(frame, context, field, session, &self.text, &self.settings.value, &mut self.notices);
        if let Some(are_hidden) = play.watch.as_ref().map(|watch| watch.hides_spoilers) {
            self.remember_spoilers(are_hidden);
        }
        if std::mem::take(&mut self.is_launching) {
            self.stage.raise_curtain_at_once();
        }
        exit.into_iter().for_each(|exit| self.leave_match(exit));
    }

    fn leave_match(&mut self, exit: Exit) {
        match (exit, &mut self.session) {
            (Exit::Settings, _) => self.preferences.page = Some(Default::default()),
            _ if self.stage.replay().is_some() => self.stage.end_match(),
            (Exit::Replay, _) => self.watch_own_replay(),
            (Exit::Again, Some(session)) if !session.is_solo() => {
                session.request(Request::Rematch);
                self.stage.end_match();
            }
            (Exit::Again, _) => self.start_solo(self.solo.clone().unwrap_or(Solo::Load)),
            (Exit::Load, _) => self.start_solo(Solo::Load),
            (Exit::Leave, Some(session)) if !session.is_solo() => {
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
        frame.window.cursor = crate::ui::cursors::Pointer::Plain.cursor();
        self.miss_adapter(frame);
        self.follow_settings(frame);
        self.hear_news();
        for problem in independencia_art::library().take_problems() {
            self.notices.add(self.text.with("failed-store", &[("cause", problem.into())]));
        }
        self.stage.advance(context);
        frame.window.quit = self.launch_failure.is_some();

        if self.preferences.page.is_some() {
            self.show_settings(frame, context);
            // A match goes on behind the page, deaf to the player.
            self.show_match(&mut Frame { input: &frame.input.muted(), window: Default::default(), ..*frame }, context);
        } else if self.is_at_tool() {
            self.show_tool(frame, context);
        } else if self.stage.playing().is_some() {
            self.show_match(frame, context);
        } else if self.session.is_some() || self.stage.loading().is_some() {
            self.show_server(frame, context);
        } else {
            self.show_menu(frame, context);
        }
        // A launch goes straight to its own map, without building the backdrop's.
        if !self.is_launching && !frame.window.quit && self.tool.is_none() {
            self.stage.show_backdrop(frame);
        }
        if !self.is_at_tool() {
            self.stage.show_curtain(frame, context, matches!(self.menu, Menu::Splash(_)));
        }
        self.frame_counter.count(frame.elapsed);
        let is_clean = self.stage.playing().is_some_and(|(play, _)| play.is_clean());
        if self.settings.value.frame_counter && !is_clean {
            self.frame_counter.show(context, &self.text);
        }
        let trouble = self.session.as_ref().and_then(|session| session.trouble(frame.now));
        let trouble = trouble.filter(|_| self.stage.replay().is_none());
        let is_under_hud = self.stage.playing().is_some_and(|(play, field)| !play.has_page_open(field));
        let top = if is_under_hud || self.is_at_tool() { 92.0 } else { 12.0 };
        let standing =
            self.stage.playing().and_then(|(play, field)| play.banner(field, self.session.as_ref(), &self.text));
        if !is_clean {
            self.notices.show(context, top, trouble.map(|key| self.text.get(key)).or(standing));
        }
        frame.window.pad_works_interface = attention::has_menu(context);
        attention::paint(context);
        self.make_sound(frame, context);
    }

    fn may_close(&mut self) -> bool {
        self.may_close_tool()
    }

    fn video(&self) -> Video {
        self.preferences.video.clone()
    }

    fn icon(&self) -> Option<Image> {
        crate::art::pictures::image("icons/game")
    }

    fn gamepad(&self) -> independencia_engine::PadOptions {
        let pad = self.settings.value.gamepad;
        independencia_engine::PadOptions {
            is_enabled: pad.enabled,
            rumbles: pad.rumble,
            dead_zone: pad.dead_zone.share(),
        }
    }

    fn scene(&self) -> Option<&Scene> {
        self.tool.as_ref().filter(|_| self.is_at_tool()).map_or_else(|| self.stage.scene(), |tool| tool.scene())
    }

    fn presented(&mut self) {
        let Some((play, field)) = self.stage.playing() else { return };
        self.session.iter().for_each(|session| play.presented(field, session));
        if let Some(launched) = self.launched.take_if(|_| field.view().is_some()) {
            tracing::debug!(ms_since_launch = launched.elapsed().as_millis(), "playable");
        }
    }
}
