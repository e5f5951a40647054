//! Playing or watching a match: from the player's hands to orders on the link.

pub mod alerts;
pub mod bindings;
pub mod camera;
pub mod controls;
mod glances;
mod latency;
mod marks;
pub mod offers;
pub mod pacing;
mod selection;
mod site_marks;
mod sites;

use std::sync::Arc;
use std::time::Instant;

use independencia_engine::egui::{self, CursorIcon};
use independencia_engine::{Frame, InputEvent};
use independencia_link::Setup;
use independencia_protocol::{ChatScope, Pace, Request};
use independencia_world::{Distance, Mode, Order, TICKS_PER_SECOND};

use self::alerts::Alerts;
use self::bindings::{Aim, Command};
use self::camera::CameraRig;
use self::controls::{Controls, Target, Wish};
use self::glances::Glances;
use self::latency::Stopwatch;
use self::marks::Marks;
use self::pacing::Pacing;
use crate::battlefield::{Battlefield, heading_of, place_of};
use crate::hud::{Exit, Hud, Table};
use crate::session::Session;
use crate::settings::Settings;
use crate::text::Text;
use crate::ui::notices::Notices;

/// The camera opens this many tiles ahead of the army, so that there is ground to click on.
const OPENING_LEAD: f32 = 2.0;
/// A town this near to the start fits in the opening picture too.
const HOME_REACH: Distance = Distance::tiles(14);

pub struct Play {
    setup: Arc<Setup>,
    camera: CameraRig,
    controls: Controls,
    marks: Marks,
    glances: Glances,
    alerts: Alerts,
    pacing: Pacing,
    hud: Hud,
    stopwatch: Option<Stopwatch>,
    /// The number of the last move that a mission made with the camera.
    camera_move: Option<u32>,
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
            marks: Marks::default(),
            glances: Glances::default(),
            alerts: Alerts::default(),
            pacing: Pacing::default(),
            hud: Hud::new(field, context),
            stopwatch: None,
            camera_move: None,
            setup,
        }
    }

    #[expect(clippy::too_many_arguments)]
    pub fn frame(
        &mut self,
        frame: &mut Frame,
        context: &egui::Context,
        field: &mut Battlefield,
        session: &mut Session,
        text: &Text,
        settings: &Settings,
        notices: &mut Notices,
    ) -> Option<Exit> {
        // Clicks are read against the last frame, which is what the player saw when they made them.
        self.marks.animate(frame.elapsed);
        frame.input.events().iter().for_each(|&event| self.take(event, frame, context, field, session, text));
        self.grant_wishes(frame.now, field, session, text, notices);

        let pace = session.pace();
        field.pace = if pace.is_paused { 0.0 } else { f32::from(pace.speed_percent) / 100.0 };
        field.animate(frame.elapsed);
        self.controls.forget_the_gone(field);
        self.alerts
            .watch(frame.elapsed * field.pace, field, &self.controls, text)
            .into_iter()
            .for_each(|words| notices.add(words));
        self.follow_mission(field);

        let Self { controls, camera, pacing, alerts, setup, .. } = self;
        let exit = self.hud.show(
            context,
            &mut Table { frame, field, session, setup, controls, camera, pacing, alerts, text, settings },
        );
        self.pacing.ask(session, self.hud.is_in_menu(field));
        self.grant_wishes(frame.now, field, session, text, notices);

        let is_absorbed = !self.hud.has_page_open(field);
        frame.window.confine_pointer = is_absorbed && settings.camera.confine_pointer;
        self.camera.steer(frame, is_absorbed);
        self.camera.settle(frame.elapsed, frame.screen, &field.land);
        self.follow_pointer(frame, context, field);
        if self.setup.seat.is_some() {
            self.glances.send(
                frame.now,
                &self.camera.lens(frame.screen),
                &field.land,
                &self.controls.selection,
                &session.link,
            );
        }
        let view = field.view().cloned();
        field.draw(self.camera.lens(frame.screen), frame.detail, |land, troops, works, scene| {
            view.inspect(|view| self.marks.draw_spots(&self.controls, view, land, works, scene));
            self.marks.draw(&self.controls, land, troops, works, scene);
        });
        exit
    }

    /// What the player must keep in mind for now: a pause, another speed, or the seconds left to deploy.
    pub fn banner(&self, field: &Battlefield, session: &Session, text: &Text) -> Option<String> {
        let (view, scenario) = (field.view().filter(|_| !self.hud.has_page_open(field))?, &self.setup.scenario);
        let deploying = scenario.rules.battle.deploy_ticks.saturating_sub(view.tick).div_ceil(TICKS_PER_SECOND);
        match session.pace() {
            Pace { is_paused: true, .. } => Some(text.get("hud-paused")),
            _ if scenario.mode == Mode::Battle && deploying > 0 && self.setup.seat.is_some() => {
                Some(text.with("hud-deploying", &[("seconds", deploying.into())]))
            }
            Pace::NORMAL => None,
            Pace { speed_percent, .. } => Some(text.with("hud-speed", &[("percent", speed_percent.into())])),
        }
    }

    pub fn has_page_open(&self, field: &Battlefield) -> bool {
        self.hud.has_page_open(field)
    }

    fn follow_mission(&mut self, field: &Battlefield) {
        if let Some((number, to)) = field.view().and_then(|view| view.mission.as_ref()?.camera)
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
        context: &egui::Context,
        field: &Battlefield,
        session: &mut Session,
        text: &Text,
    ) {
        self.controls.take(event, field, &self.camera.lens(frame.screen));
        self.camera.take(event, frame.screen);
        let InputEvent::Key { key, modifiers, time } = event else { return };
        let offered = offers::rows(&self.controls, field).into_iter().flatten().find(|offer| offer.key == Some(key));
        match offered.map(|offer| offer.command).or(Command::of_key(key)).filter(|_| !session.chat.is_writing()) {
            None => {}
            Some(Command::Chat) => {
                session.chat.start_writing(context, if modifiers.shift { ChatScope::Team } else { ChatScope::All });
            }
            Some(Command::Cancel) if self.controls.aim.is_some() => self.controls.aim = None,
            Some(Command::Cancel) => self.hud.toggle_page(field),
            // The server answers with the reason why not.
            Some(Command::Pause | Command::ChangeSpeed(_)) if !session.is_alone() => {
                session.link.request(Request::SetPace(Pace::NORMAL));
            }
            Some(Command::Pause) => self.pacing.is_held ^= true,
            Some(Command::ChangeSpeed(steps)) => self.pacing.step(steps),
            Some(Command::QuickSave) => session.link.request(Request::Save { name: text.get("saves-quick") }),
            Some(Command::ResetCamera) => self.camera.reset(),
            Some(Command::LookAtAlert) => self.controls.wishes.extend(self.alerts.place().map(Wish::LookAt)),
            Some(command) => self.controls.command(field, command, modifiers, time),
        }
    }

    fn grant_wishes(
        &mut self,
        now: Instant,
        field: &Battlefield,
        session: &Session,
        text: &Text,
        notices: &mut Notices,
    ) {
        for wish in self.controls.wishes.drain(..) {
            match wish {
                Wish::LookAt(place) => self.camera.look_at(place),
                Wish::Refuse(refusal) => notices.add(text.refusal(&refusal.into())),
                Wish::Order(order) => {
                    if let Order::Units { units, task, .. } = &order {
                        tracing::debug!(units = units.len(), ?task, "ordered");
                        self.marks.answer(*task);
                        self.stopwatch = Stopwatch::start(units, field, now);
                    } else {
                        tracing::debug!(?order, "ordered");
                    }
                    session.link.order(order);
                }
            }
        }
    }

    fn follow_pointer(&mut self, frame: &Frame, context: &egui::Context, field: &Battlefield) {
        let (lens, pointer) = (self.camera.lens(frame.screen), frame.input.pointer());
        let hovered = pointer.filter(|_| !context.is_pointer_over_egui()).map(|at| Target::under(field, &lens, at));
        self.marks.hovered = hovered.and_then(|target| target.unit);
        self.marks.hovered_spot = hovered.filter(|target| target.unit.is_none()).and_then(|target| target.spot);
        self.marks.preview = match (self.controls.aim, self.controls.seat, hovered) {
            (Some(Aim::Build(kind)), Some(seat), Some(Target { place, .. })) => {
                Some((kind, sites::survey(field, seat, kind, (self.controls.run_from().unwrap_or(place), place))))
            }
            _ => None,
        };
        self.marks.shows_all_bars = frame.input.modifiers().alt;
        let can_order = self.controls.commanded(field).next().is_some();
        let line = |at| Some((self.controls.line_from(at)?, field.land.hit(lens.ray(at))));
        self.marks.line = pointer.filter(|_| can_order).and_then(line);
        if self.controls.aim.is_some()
            || (can_order && hovered.is_some_and(|target| self.controls.enemy_at(field, target).is_some()))
        {
            context.set_cursor_icon(CursorIcon::Crosshair);
        }
    }
}
