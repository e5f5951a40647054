//! A match with no window, whose views come from a [`Drill`]. From there on it is the code that players run.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use independencia_engine::glam::UVec2;
use independencia_engine::{Frame, Game, GraphicsOptions, Offscreen, Scene, egui};
use independencia_link::Setup;
use independencia_server::Embedded;
use independencia_world::{Map, Mode, Rules, Scenario, Side, TICKS_PER_SECOND, Tick, View};

use super::drill::Drill;
use crate::battlefield::Battlefield;
use crate::play::Play;
use crate::session::Session;
use crate::settings::Settings;
use crate::text::{Language, Text};
use crate::ui::notices::Notices;
use crate::ui::theme;

pub struct Show {
    pub field: Battlefield,
    pub drill: Drill,
    /// `None` until the interface is set up.
    pub play: Option<Play>,
    /// In place of the player's camera and interface.
    pub bare_lens: Option<independencia_engine::Lens>,
    /// Adds to each view.
    pub dress: fn(&mut View, &Scenario),
    session: Session,
    text: Text,
    settings: Settings,
    notices: Notices,
    tick: Tick,
    clock: Duration,
    /// Play needs a server to talk to, though this one is sent no match.
    _server: Embedded,
}

/// `map` is the name of a built-in one.
pub fn field(map: &str, mode: Mode) -> anyhow::Result<Battlefield> {
    let (_, text) = independencia_assets::MAPS.iter().find(|(name, _)| *name == map).context("no such map")?;
    let scenario = Scenario::new(Map::from_toml(text)?, Rules::from_toml(independencia_assets::RULES)?, mode);
    Ok(Battlefield::new(Arc::new(scenario)))
}

impl Show {
    pub fn open(
        (field, drill): (Battlefield, Drill),
        size: UVec2,
        graphics: &GraphicsOptions,
        language: Language,
    ) -> anyhow::Result<Offscreen<Self>> {
        let server = Embedded::start(independencia_assets::DEFAULT_MAP.as_ref(), None)?;
        let show = Self {
            field,
            drill,
            play: None,
            bare_lens: None,
            dress: |_, _| {},
            session: Session::connect(server.address.clone(), "Berbeo".into(), None),
            text: Text::new(language),
            settings: Settings::default(),
            notices: Notices::default(),
            tick: 0,
            clock: Duration::ZERO,
            _server: server,
        };
        Ok(Offscreen::new(show, size, 1.0, graphics)?)
    }

    /// Sends the views that are due by the end of the next frame.
    pub fn feed(&mut self, elapsed: Duration) {
        self.clock += elapsed;
        while f64::from(self.tick) <= self.clock.as_secs_f64() * f64::from(TICKS_PER_SECOND) + 1.0 {
            let mut view = self.drill.view(&self.field.land, self.tick);
            (self.dress)(&mut view, &self.field.land.scenario);
            self.field.receive(Arc::new(view));
            self.tick += 1;
        }
    }
}

/// Runs frames without drawing them.
pub fn skip(offscreen: &mut Offscreen<Show>, ticks: Tick) {
    let elapsed = Duration::from_secs(1) / TICKS_PER_SECOND;
    for _ in 0..ticks {
        offscreen.game.feed(elapsed);
        offscreen.frame(elapsed);
    }
}

impl Game for Show {
    fn set_up(&mut self, interface: &egui::Context) {
        theme::apply(interface);
        let scenario = Scenario::clone(&self.field.land.scenario);
        let setup = Setup { scenario, seat: Some(Side::Comuneros.seat(0)), delay_ticks: 0 };
        self.play = Some(Play::new(Arc::new(setup), &mut self.field, interface));
    }

    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
        let Self { field, play, session, text, settings, notices, .. } = self;
        if let Some(lens) = self.bare_lens {
            field.animate(frame.elapsed);
            field.draw(lens, frame.detail, |_, _, _, _| {});
        } else if let Some(play) = play {
            play.frame(frame, &ui.ctx().clone(), field, Some(session), text, settings, notices);
        }
    }

    fn scene(&self) -> Option<&Scene> {
        Some(&self.field.scene)
    }
}
