//! Playing or watching a match: from the player's hands to orders on the link.

pub mod alerts;
pub mod bindings;
pub mod camera;
pub mod census;
pub mod controls;
mod glances;
pub mod keymap;
mod latency;
mod marks;
pub mod offers;
pub mod pacing;
pub mod pad;
mod plans;
mod pointing;
pub mod selection;
mod sites;
mod watching;
mod wishes;

use std::collections::BTreeSet;
use std::sync::Arc;

use independencia_engine::{Frame, InputEvent, PadButton, egui};
use independencia_link::Setup;
use independencia_protocol::Pace;
use independencia_world::{Distance, Mode, Side, TICKS_PER_SECOND, Tick};

use self::alerts::Alerts;
use self::bindings::{Command, Whom};
use self::camera::CameraRig;
use self::census::Census;
use self::controls::{Controls, Wish};
use self::glances::Glances;
use self::latency::Stopwatch;
use self::marks::Marks;
use self::pacing::Pacing;
use self::pad::{PadPlay, Reach};
use self::plans::Plans;
use self::wishes::Outside;
use crate::battlefield::{Battlefield, heading_of, place_of};
use crate::hud::{Exit, Hud, Table};
use crate::session::Session;
use crate::settings::Settings;
use crate::text::Text;
use crate::ui::notices::Notices;
use crate::watch::Watch;

/// The camera opens this many tiles ahead of the army, so that there is ground to click on.
const OPENING_LEAD: f32 = 2.0;
/// A town this near to the start fits in the opening picture too.
const HOME_REACH: Distance = Distance::tiles(14);

pub struct Play {
    /// A spectator's.
    pub watch: Option<Watch>,
    setup: Arc<Setup>,
    camera: CameraRig,
    controls: Controls,
    pad: PadPlay,
    plans: Plans,
    marks: Marks,
    glances: Glances,
    alerts: Alerts,
    pacing: Pacing,
    hud: Hud,
    /// The names of those who have gone to a rematch.
    wants_rematch: BTreeSet<String>,
    stopwatch: Option<Stopwatch>,
    /// The number of the last move that a mission made with the camera.
    camera_move: Option<u32>,
    /// The tick and the point of view that the selection and the plans were last brought up to.
    followed: Option<(Tick, Option<Side>)>,
}

impl Play {
    pub fn new(setup: Arc<Setup>, field: &mut Battlefield, context: &egui::Context) -> Self {
        field.reset(setup.seat.map(|seat| seat.side));
        let map = field.land.map();
        let start = setup.seat.map(|seat| map.starts[seat.side]);
        let home = map.towns.iter().find(|town| start.is_some_and(|start| town.plaza.is_within(HOME_REACH, start.at)));
        let opening = start.map_or(field.land.size() / 2.0, |start| match home {
            Some(home) => place_of(start.at).midpoint(place_of(home.plaza)),
            None => place_of(start.at) + heading_of(start.facing) * OPENING_LEAD,
        });
        Self {
            camera: CameraRig::over(field.land.surface(opening)),
            controls: Controls::new(setup.seat),
            pad: PadPlay::default(),
            plans: Plans::default(),
            marks: Marks::default(),
            glances: Glances::default(),
            alerts: Alerts::default(),
            pacing: Pacing::default(),
            hud: Hud::new(field, context),
            wants_rematch: BTreeSet::new(),
            stopwatch: None,
            camera_move: None,
            followed: None,
            watch: None,
            setup,
        }
    }

    /// A replay has no session.
    #[expect(clippy::too_many_arguments)]
    pub fn frame(
        &mut self,
        frame: &mut Frame,
        context: &egui::Context,
        field: &mut Battlefield,
        mut session: Option<&mut Session>,
        text: &Text,
        settings: &Settings,
        notices: &mut Notices,
    ) -> Option<Exit> {
        // Clicks are read against the last frame, which is what the player saw when they made them.
        self.marks.animate(frame.elapsed);
        self.camera.options = settings.camera;
        let now = frame.now;
        for &event in frame.input.events() {
            self.take(event, frame, field, session.as_deref(), settings);
            self.grant_wishes(field, &mut Outside { now, context, session: session.as_deref_mut(), text, notices });
        }
        self.take_pad(frame, field, settings);
        self.grant_wishes(field, &mut Outside { now, context, session: session.as_deref_mut(), text, notices });

        if let Some(pace) = session.as_deref().filter(|_| self.watch.is_none()).map(Session::pace) {
            field.pace = if pace.is_paused { 0.0 } else { f32::from(pace.speed_percent) / 100.0 };
            field.animate(frame.elapsed);
        }
        self.play_back(frame.elapsed, field, session.as_deref(), notices);
        self.follow_view(field);
        self.alerts.age_pings(frame.elapsed);
        session.iter_mut().for_each(|session| self.hear_team(session, text));
        let alerts = self.alerts.watch(frame.elapsed * field.pace, field, &self.controls, text);
        pad::shake(&frame.input.pad, field, !alerts.is_empty());
        notices.extend(alerts);

        let census = &Census::take(&self.controls, field);
        let Self { controls, camera, pad, pacing, alerts, setup, watch, .. } = self;
        let watch = watch.as_mut();
        let exit = self.hud.show(
            context,
            &mut Table {
                frame,
                field,
                session: session.as_deref_mut(),
                watch,
                setup,
                controls,
                census,
                camera,
                pad,
                pacing,
                alerts,
                text,
            },
        );
        self.grant_wishes(field, &mut Outside { now, context, session: session.as_deref_mut(), text, notices });
        session.iter().for_each(|session| self.pacing.ask(session, self.hud.is_in_menu(field)));

        self.steer(frame, field, settings);
        self.follow_pointer(frame, context, field, census, settings);
        let (view, lens) = (field.view().filter(|_| !self.is_clean()).cloned(), self.camera.lens(frame.screen));
        if let Some(session) = session.filter(|_| self.setup.seat.is_some()) {
            self.glances.send(frame.now, &lens, &field.land, &self.controls.selection, &session.link);
        }
        field.draw(lens, frame.detail, |land, troops, works, scene| {
            view.inspect(|view| self.marks.draw(&self.controls, view, land, troops, works, scene));
        });
        exit
    }

    /// What the player must keep in mind for now: a pause, another speed, the seconds left to deploy, or a rematch.
    pub fn banner(&self, field: &Battlefield, session: Option<&Session>, text: &Text) -> Option<String> {
        if !self.wants_rematch.is_empty() {
            let names = Vec::from_iter(self.wants_rematch.iter().map(String::as_str)).join(", ");
            return Some(text.with("result-rematch-waits", &[("names", names.into())]));
        }
        let (view, scenario) = (field.view().filter(|_| !self.hud.has_page_open(field))?, &self.setup.scenario);
        if let Some(banner) = self.watch.as_ref().and_then(|watch| watch.banner(session, text)) {
            return Some(banner);
        }
        let session = session.filter(|_| self.watch.as_ref().is_none_or(|watch| watch.playback.is_live()))?;
        let deploying = scenario.rules.battle.deploy_ticks.saturating_sub(view.tick).div_ceil(TICKS_PER_SECOND);
        match session.pace() {
            Pace { is_paused: true, .. } => Some(pacing::pause_banner(session, text)),
            _ if scenario.mode == Mode::Battle && deploying > 0 && self.setup.seat.is_some() => {
                Some(text.with("hud-deploying", &[("seconds", deploying.into())]))
            }
            Pace::NORMAL => None,
            Pace { speed_percent, .. } => Some(text.with("hud-speed", &[("percent", speed_percent.into())])),
        }
    }

    /// Looks from there, whatever the player does.
    pub fn hold_camera(&mut self, camera: independencia_engine::Camera) {
        self.camera.held = Some(camera);
    }

    /// How many units the player has in hand.
    pub fn selected(&self) -> usize {
        self.controls.selection.units().len()
    }

    pub fn has_page_open(&self, field: &Battlefield) -> bool {
        self.hud.has_page_open(field)
    }

    fn follow_view(&mut self, field: &Battlefield) {
        let Some(view) = field.view() else { return };
        if self.followed.replace((view.tick, field.eyes)) != self.followed {
            self.controls.forget_the_gone(field);
            self.plans.follow(field, view);
        }
        if let Some((number, to)) = view.mission.as_ref().and_then(|mission| mission.camera)
            && self.camera_move.replace(number) != Some(number)
        {
            self.camera.glide_to(place_of(to));
        }
    }

    pub fn presented(&mut self, field: &Battlefield, session: &Session) {
        self.stopwatch.take_if(|stopwatch| stopwatch.check(field, session.link.round_trip()));
    }

    fn take(
        &mut self,
        event: InputEvent,
        frame: &Frame,
        field: &Battlefield,
        session: Option<&Session>,
        settings: &Settings,
    ) {
        let has_page_open = self.hud.has_page_open(field);
        let is_hidden = has_page_open || self.hud.has_map_open();
        if !(is_hidden && matches!(event, InputEvent::Press { .. } | InputEvent::Scroll { .. })) {
            self.controls.take(event, field, &self.camera.lens(frame.screen));
            self.take_for_camera(event, frame);
        }
        let InputEvent::Key { key, modifiers, time } = event else { return };
        let whom = if self.controls.seat.is_some() { Whom::Players } else { Whom::Spectators };
        match settings.keys.command(key, modifiers, whom).filter(|_| !session.is_some_and(|it| it.chat.is_writing())) {
            // The other keys move about the page.
            Some((command, _)) if has_page_open && !command.works_over_a_page() => {}
            Some((command, modifiers)) => self.controls.command(field, command, modifiers, time),
            None => {}
        }
    }

    fn take_pad(&mut self, frame: &Frame, field: &Battlefield, settings: &Settings) {
        let (controls, camera, hud, pad) = (&mut self.controls, &mut self.camera, &self.hud, &frame.input.pad);
        if hud.has_page_open(field) {
            controls.wishes.extend(
                [PadButton::Start, PadButton::East]
                    .into_iter()
                    .find(|&button| pad.was_pressed(button))
                    .map(|_| Wish::Command(Command::Menu, pad::modifiers(pad))),
            );
            return self.pad.put_down();
        }
        if self.watch.is_some() {
            return self.take_spectators_pad(frame, field);
        }
        let (screen, now, speed) = (frame.screen, frame.now, settings.gamepad.pointer_speed.share());
        let is_on_map = hud.has_map_open();
        self.pad.play(pad, frame.elapsed, &mut Reach { controls, camera, field, screen, now, speed, is_on_map });
    }

    fn steer(&mut self, frame: &mut Frame, field: &Battlefield, settings: &Settings) {
        let (is_absorbed, input) = (!self.hud.has_page_open(field), frame.input);
        frame.window.confine_pointer = is_absorbed && settings.camera.confine_pointer;
        self.film(frame, field, settings);
        if !self.is_overhead() {
            return;
        }
        if is_absorbed {
            let pointer = input.pointer().filter(|_| !self.hud.has_map_open() && !input.pad.is_in_use());
            self.camera.steer(settings.keys.held(input), pointer, frame.screen, frame.elapsed);
        }
        self.camera.settle(frame.elapsed, frame.screen, &field.land);
    }
}

#[cfg(test)]
mod proof;
