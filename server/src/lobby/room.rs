//! What the people in one match may ask for, and what happens on each tick.

mod company;
mod gallery;
mod recording;
pub(super) mod rematch;
mod survival;

use std::sync::Arc;
use std::time::Duration;

use independencia_protocol::{
    ClientMessage, MatchSettings, MatchSummary, Phase, Refusal, Request, Role, RoomState, SaveSummary, ServerMessage,
    clean_name,
};
use independencia_world::{Order, TICKS_PER_SECOND, Tick, Volunteers};

use self::company::Company;
use self::gallery::Gallery;
use self::survival::Attendance;
pub use self::survival::{RETURN_WAIT_TICKS, STAND_IN_TICKS};
use super::logbook::Logbook;
use super::members::Members;
use super::pacer::Pacer;
use super::plan::Plan;
use super::rates::Act;
use super::saver::Saver;
use super::seats::Seats;
use super::team::Teams;
use super::{ClientId, Guard, Guest, Mail};
use crate::catalogue::Offer;
use crate::config::Config;
use crate::play::Match;
use crate::saves::{Draft, Lineage, Loaded, Occasion};

/// A running match waits this long for anyone to come back to it.
const ABANDONED_TICKS: Tick = 5 * 60 * TICKS_PER_SECOND;
/// More than a lobby has room to show.
const MAX_NAMED_SPECTATORS: usize = 32;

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

    pub fn hear(&mut self, client: ClientId, message: ClientMessage) {
        let Some(index) = self.members.index_of(client) else { return };
        let answer = match message {
            ClientMessage::Request(request) => self.grant(index, request).err().map(ServerMessage::Refused),
            ClientMessage::Order { number, order } => {
                let refusal = self.take_order(index, number, order).err();
                refusal.is_some().then_some(ServerMessage::OrderDone { number, refusal })
            }
            ClientMessage::Glance(glance) => {
                let seat = self.members.list[index].seat(&self.seats).filter(|_| self.play.is_some());
                return seat.into_iter().for_each(|seat| self.logbook.glance(seat, glance.clone()));
            }
            ClientMessage::Seen(tick) => return self.members.list[index].confirm(tick),
        };
        self.members.mail.extend(answer.map(|answer| (client, Mail::Message(answer))));
    }

    /// Call it once in each [`Room::tick_length`]. Returns the room's summary if that has changed.
    pub fn tick(&mut self) -> Option<MatchSummary> {
        let (phase, present) = (self.phase(), self.members.playing());
        let has_players = !present.is_empty();
        self.attend(&present);
        if let Some(play) = &self.play
            && !self.is_waiting()
            && let Some(occasion) = self.saver.autosave_due(play, has_players, self.pacer.clock())
        {
            self.saver.save(occasion, self.summary(), (&self.seats, &self.company.guard), play);
        }
        self.watch_host();
        self.keep_shared_pace();
        let is_moving = self.pacer.tick() && !self.is_waiting();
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

    /// Call it after the last tick, and then take the drafts.
    pub fn close(&mut self) {
        if let Some(play) = self.play.as_ref().filter(|play| self.saver.has_news() && !play.is_over()) {
            self.saver.save(Occasion::Parting, self.summary(), (&self.seats, &self.company.guard), play);
        }
    }

    pub fn take_mail(&mut self) -> Vec<(ClientId, Mail)> {
        std::mem::take(&mut self.members.mail)
    }

    /// The saves to store. Answer each with [`Room::report_save`].
    pub fn take_drafts(&mut self) -> Vec<Draft> {
        std::mem::take(&mut self.saver.drafts)
    }

    pub fn report_save(&mut self, occasion: Occasion, result: Result<SaveSummary, Refusal>) {
        let Some(message) = self.saver.report(occasion, result) else { return };
        self.members.tell(&message, |member| match occasion {
            Occasion::AskedBy(key) => member.guest.key == key,
            Occasion::Interval | Occasion::Parting => !member.is_spectator,
        });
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

    pub fn summary(&self) -> MatchSummary {
        MatchSummary {
            name: self.name.clone(),
            map: self.plan.map.clone(),
            mode: self.plan.mode,
            army_size: self.plan.army_size,
            phase: self.phase(),
            seats: self.seats.occupants(),
            spectators: self.members.list.iter().filter(|member| member.is_spectator).count() as u32,
            has_password: self.company.guard.lock.is_some(),
            keeps_your_seat: false,
        }
    }

    fn phase(&self) -> Phase {
        match &self.play {
            None => Phase::Gathering,
            Some(play) if play.is_over_for_spectators() => Phase::Finished,
            Some(_) => Phase::Playing,
        }
    }

    fn grant(&mut self, index: usize, request: Request) -> Result<(), Refusal> {
        let member = &self.members.list[index];
        let (guest, seat) = (member.guest.clone(), member.seat(&self.seats).ok_or(Refusal::NotSeated));
        let (is_loaded, clock) = (self.saver.origin.is_some(), self.pacer.clock());
        if index == 0 {
            self.company.host_idle_ticks = 0;
        }
        match request {
            Request::Chat { scope, text } => {
                self.company.rates.spend(guest.key, Act::Chat, 1, clock)?;
                self.admit_crowd_chat(index)?;
                return self.members.chat(index, (scope, &text), &self.seats, self.phase() == Phase::Playing);
            }
            Request::Ping(at) => {
                return self.teams.ping((seat?, at), self.play.as_ref(), (&mut self.members, &self.seats), clock);
            }
            Request::Save { name } => {
                let (seat, play, name) = (seat?, self.play.as_ref().ok_or(Refusal::NotStarted)?, clean_name(&name)?);
                if play.is_over() {
                    return Err(Refusal::MatchOver);
                }
                self.saver.admit(Some(seat), clock)?;
                self.saver.save(
                    Occasion::AskedBy(guest.key),
                    MatchSummary { name, ..self.summary() },
                    (&self.seats, &self.company.guard),
                    play,
                );
                return Ok(());
            }
            Request::SetPace(pace) => self.set_pace(seat?, pace)?,
            // Someone who returns to their seat says so again; that needs no answer.
            Request::SetReady(true) if self.play.is_some() => return Ok(()),
            _ if self.play.is_some() => return Err(Refusal::AlreadyStarted),
            Request::SetRole(role) => {
                self.check_role(guest.key, role, true)?;
                self.change_seat(&guest, role)?;
                self.members.list[index].is_spectator = role == Role::Spectator;
            }
            Request::SetReady(is_ready) => self.seats.set_ready(seat?, is_ready),
            Request::Kick(_) if index > 0 => return Err(Refusal::NotHost),
            Request::Kick(name) => self.kick(&name, is_loaded)?,
            // Not for the host, since that role can pass to a stranger who came to watch.
            Request::ClearSeat(awaited) if is_loaded || self.seats.is_awaited(awaited) => {
                seat.and_then(|_| self.seats.release(awaited))?
            }
            _ if is_loaded => return Err(Refusal::FixedBySave),
            Request::SetMix { ranged_percent } => self.seats.set_mix(seat?, ranged_percent),
            _ if index > 0 => return Err(Refusal::NotHost),
            Request::AddSeat(side) => _ = self.seats.add(side)?,
            Request::AddComputer(side, level) => self.seats.add_computer(side, level)?,
            Request::ClearSeat(seat) => self.seats.clear(seat)?,
            // These are not for a room; the connection answers them.
            Request::ListMatches | Request::Create { .. } | Request::Join { .. } | Request::Leave => return Ok(()),
            Request::Rematch | Request::ListSaves | Request::Load { .. } | Request::DeleteSave(_) => return Ok(()),
        }
        self.has_changed = true;
        Ok(())
    }

    fn change_seat(&mut self, guest: &Guest, role: Role) -> Result<(), Refusal> {
        match role {
            Role::Player(side) => self.seats.take(guest, side)?,
            Role::Spectator => self.seats.vacate(guest.key),
        }
        Ok(())
    }

    fn take_order(&mut self, index: usize, number: u32, order: Order) -> Result<(), Refusal> {
        let (member, play) = (&self.members.list[index], self.play.as_mut().ok_or(Refusal::NotStarted)?);
        let seat = member.seat(&self.seats).ok_or(Refusal::NotSeated)?;
        let units = match &order {
            Order::Units { units, .. } | Order::UseAbility { units } => units.len(),
            Order::SetVolunteers(Volunteers::Arm(kinds)) => kinds.len(),
            _ => 0,
        };
        self.company.rates.spend(member.guest.key, Act::Order, 1 + (units / 1000) as u32, self.pacer.clock())?;
        self.pacer.admit_order(units)?;
        self.logbook.submit(play, seat, number, order);
        self.saver.note_play();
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

    fn announce(&mut self) -> MatchSummary {
        self.logbook.note_roll(self.roll());
        let (summary, pace, loaded_tick) = (self.summary(), self.shown_pace(), self.saver.origin.map(|(_, tick)| tick));
        let (people, pauses) = (&self.members.list, &self.company.pauses);
        let host = people.first().map(|member| member.guest.name.clone()).unwrap_or_default();
        let spectators = people.iter().filter(|member| member.is_spectator && self.play.is_none());
        let watching: Vec<_> = spectators.take(MAX_NAMED_SPECTATORS).map(|member| member.guest.name.clone()).collect();
        for (index, member) in self.members.list.iter_mut().enumerate().filter(|(_, member)| !member.is_told) {
            member.is_told = true;
            let seat = member.seat(&self.seats);
            let state = RoomState {
                summary: summary.clone(),
                seat,
                is_host: index == 0,
                host: host.clone(),
                watching: watching.clone(),
                pace,
                pause: pauses.current(self.pacer.clock()),
                pauses_left: seat.map_or(0, |seat| pauses.left(seat)),
                loaded_tick,
            };
            self.members.mail.push((member.guest.id, Mail::Message(ServerMessage::Room(state))));
        }
        summary
    }
}
