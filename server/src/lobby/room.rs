//! One match and its people: their coming and going, and what happens on each tick.

mod company;
mod gallery;
mod news;
mod recording;
pub(super) mod rematch;
mod requests;
mod saving;
mod survival;

use std::sync::Arc;
use std::time::Duration;

use independencia_protocol::{MatchSettings, MatchSummary, Phase, Refusal, Role, ServerMessage, clean_name};
use independencia_world::{TICKS_PER_SECOND, Tick};

use self::company::Company;
use self::gallery::Gallery;
use self::survival::Attendance;
pub use self::survival::{RETURN_WAIT_TICKS, STAND_IN_TICKS};
use super::logbook::Logbook;
use super::members::Members;
use super::pacer::Pacer;
use super::plan::Plan;
use super::saver::Saver;
use super::seats::Seats;
use super::team::Teams;
use super::{ClientId, Guard, Guest, Mail};
use crate::catalogue::Offer;
use crate::config::Config;
use crate::play::Match;
use crate::saves::{Lineage, Loaded};

/// A running match waits this long for anyone to come back to it.
const ABANDONED_TICKS: Tick = 5 * 60 * TICKS_PER_SECOND;

pub struct Room {
    name: String,
    plan: Plan,
    seats: Seats,
    company: Company,
    members: Members,
    teams: Teams,
    gallery: Gallery,
    sequel: rematch::Sequel,
    play: Option<Match>,
    pacer: Pacer,
    saver: Saver,
    logbook: Logbook,
    attendance: Attendance,
    emptied_at: Tick,
    has_changed: bool,
}

impl Room {
    pub fn new(
        settings: &MatchSettings,
        offer: Arc<Offer>,
        seed: u64,
        spectator_delay_ticks: Tick,
    ) -> Result<Self, Refusal> {
        let seats = Seats::new(settings.seats_per_side, &offer.scenario.map)?;
        let plan = Plan::new(settings, offer, seed, spectator_delay_ticks)?;
        Self::open(&settings.name, plan, seats, Saver::new(Lineage(seed), None), Guard::new(settings.password.as_ref()))
    }

    pub fn load(name: &str, Loaded { id, header, mut play }: Loaded) -> Result<Self, Refusal> {
        play.forget_replay();
        let saver = Saver::new(header.lineage, Some((id, header.summary.tick)));
        Self::open(name, Plan::saved(&header, play), Seats::saved(&header), saver, header.guard)
    }

    fn open(name: &str, plan: Plan, seats: Seats, saver: Saver, guard: Guard) -> Result<Self, Refusal> {
        let (name, members, pacer) = (clean_name(name)?, Members::default(), Pacer::NORMAL);
        let company = Company::new(&Config::default(), guard);
        Ok(Self {
            name,
            plan,
            seats,
            company,
            members,
            teams: Teams::default(),
            gallery: Gallery::NEW,
            sequel: rematch::Sequel::default(),
            play: None,
            pacer,
            saver,
            logbook: Logbook::default(),
            attendance: Attendance::default(),
            emptied_at: 0,
            has_changed: false,
        })
    }

    pub fn join(&mut self, guest: Guest, role: Role) -> Result<(), Refusal> {
        let guest = self.screen(guest, role)?;
        match (role, &self.play) {
            (_, None) => self.change_seat(&guest, role)?,
            (Role::Spectator, Some(_)) => {}
            (Role::Player(side), Some(_)) => {
                let seat = self.seats.held_by(guest.key).ok_or(Refusal::AlreadyStarted)?;
                if side.is_some_and(|side| side != seat.side) {
                    return Err(Refusal::SeatedOnOtherSide(seat.side));
                }
            }
        }
        self.note_coming_or_going(
            role == Role::Spectator && self.members.list.iter().all(|old| old.guest.key != guest.key),
        );
        self.members.add(guest, role == Role::Spectator);
        Ok(())
    }

    /// A seat in a running match is kept for its holder's return.
    pub fn leave(&mut self, client: ClientId) {
        let Some(index) = self.members.index_of(client) else { return };
        let member = self.members.list.remove(index);
        if self.play.is_none() {
            self.seats.vacate(member.guest.key);
        }
        if index == 0 {
            self.choose_host();
        }
        self.note_coming_or_going(member.is_spectator && index > 0);
        self.emptied_at = self.pacer.clock();
    }

    /// Call it once in each [`Room::tick_length`]. Returns the room's summary if that has changed.
    pub fn tick(&mut self) -> Option<MatchSummary> {
        let (phase, present) = (self.phase(), self.members.playing());
        let has_players = !present.is_empty();
        self.attend(&present);
        self.autosave(has_players);
        self.watch_host();
        self.keep_shared_pace();
        let is_moving = self.pacer.tick() && !self.is_waiting() && !self.is_unattended();
        let play = self.play.as_mut().filter(|_| is_moving);
        let dispatches = play.map(|play| self.logbook.tick(play, &present)).unwrap_or_default();
        if is_moving && has_players {
            self.saver.note_play();
        }
        if self.play.is_none() && self.seats.are_all_ready() {
            self.start();
        }
        if std::mem::take(&mut self.has_changed) | self.take_recount() || phase != self.phase() {
            self.members.list.iter_mut().for_each(|member| member.is_told = false);
            self.members.has_news = true;
        }
        let summary = std::mem::take(&mut self.members.has_news).then(|| self.announce());
        if let Some(play) = &self.play {
            self.members.dispatch(play, &dispatches, &self.seats, &self.plan.packed_scenario);
            self.teams.report_votes(play, &mut self.members, &self.seats);
        }
        summary
    }

    pub fn tick_length(&self) -> Duration {
        self.pacer.tick_length()
    }

    pub fn take_mail(&mut self) -> Vec<(ClientId, Mail)> {
        std::mem::take(&mut self.members.mail)
    }

    pub fn is_deserted(&self) -> bool {
        let is_running = self.play.as_ref().is_some_and(|play| !play.is_over()) || self.is_waiting();
        // Spectators cannot end a pause, so they do not keep a paused match open.
        let is_stuck = is_running && self.pacer.pace().is_paused && self.members.list.iter().all(|it| it.is_spectator);
        (self.members.list.is_empty() || is_stuck)
            && (!is_running || self.pacer.clock() - self.emptied_at > ABANDONED_TICKS)
    }

    pub fn play(&self) -> Option<&Match> {
        self.play.as_ref()
    }

    pub fn lineage(&self) -> Lineage {
        self.saver.lineage
    }

    fn phase(&self) -> Phase {
        match &self.play {
            None => Phase::Gathering,
            Some(play) if play.is_over_for_spectators() => Phase::Finished,
            Some(_) => Phase::Playing,
        }
    }

    fn change_seat(&mut self, guest: &Guest, role: Role) -> Result<(), Refusal> {
        match role {
            Role::Player(side) => self.seats.take(guest, side)?,
            Role::Spectator => self.seats.vacate(guest.key),
        }
        Ok(())
    }

    fn start(&mut self) {
        match self.plan.start(&self.seats) {
            Ok(play) => self.play = Some(play),
            Err(refusal) => {
                self.seats.holders().into_iter().for_each(|(seat, _)| self.seats.set_ready(seat, false));
                self.members.tell(&ServerMessage::Refused(refusal), |_| true);
                self.has_changed = true;
            }
        }
    }
}
