//! How a room goes on without its server, and without its players.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use independencia_protocol::{Bulletin, MatchSummary, Occupant, Pace, Phase, Refusal, ServerMessage};
use independencia_world::{SEATS_PER_SIDE, Seat, Side, TICKS_PER_SECOND, Tick};

use super::Room;
use crate::config::Config;
use crate::journal::{Entry, Roll, Snapshot};
use crate::lobby::plan::Plan;
use crate::lobby::saver::Saver;
use crate::lobby::seats::Seats;
use crate::play::Match;
use crate::saves::container;

/// Twice what a client needs to find a restarted server.
pub const RETURN_WAIT_TICKS: Tick = 10 * TICKS_PER_SECOND;
/// From the last view that a player confirmed. Longer than a router takes to restart its Wi-Fi.
pub const STAND_IN_TICKS: Tick = 30 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Attendance {
    /// After a restart: the match stands still until its people are back, or the room's clock reaches this.
    waits_until: Option<Tick>,
    /// The last tick that each person is known to have seen.
    seen: BTreeMap<Seat, Tick>,
    has_no_stand_ins: bool,
}

impl Room {
    /// The room of a match that was running when its server stopped.
    pub fn resume(roll: Roll, play: Match, config: &Config) -> Result<Self, Refusal> {
        let was_played = roll.holders.iter().any(|(seat, _)| !play.game().has_stand_in(*seat));
        let saver = Saver::resumed(roll.lineage, roll.origin, play.game().sim().tick(), was_played);
        let (plan, seats) = (Plan::resumed(&roll.summary, &play), Seats::resumed(&roll.summary.seats, &roll.holders));
        let mut room = Self::open(&roll.summary.name, plan, seats, saver, roll.guard)?;
        room.apply_limits(config);
        room.company.pauses.restore(roll.pauses);
        room.pacer.set(roll.pace)?;
        room.attendance.waits_until = Some(RETURN_WAIT_TICKS);
        room.play = Some(play);
        Ok(room)
    }

    /// For single-player, where nobody wants the computer to play for them.
    pub fn forbid_stand_ins(&mut self) {
        self.attendance.has_no_stand_ins = true;
    }

    /// What has entered the match since the last call.
    pub fn take_entries(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.logbook.entries)
    }

    /// Take the entries first. `None` before the start.
    pub fn snapshot(&mut self) -> Option<Snapshot> {
        self.logbook.turn_page();
        Some(Snapshot { roll: self.roll(), bytes: container::encode(self.play.as_ref()?) })
    }

    /// How the writing of the journal stands. Players hear of a failure once.
    pub fn report_journal(&mut self, failure: Option<ErrorKind>) {
        if let Some(message) = self.saver.report_journal(failure) {
            self.members.tell(&message, |member| !member.is_spectator);
        }
    }

    /// Whether it has a match that anyone has still to see the end of.
    pub fn is_running(&self) -> bool {
        self.phase() == Phase::Playing
    }

    /// Whether its ticks do nothing but count time, until someone speaks.
    pub fn is_idle(&self) -> bool {
        !self.is_running() || ((self.pacer.pace().is_paused || self.is_unattended()) && !self.is_waiting())
    }

    /// A match that all its people have left, and that nobody watches, stands still. Stand-ins would otherwise decide
    /// it, and its replay would show all of a match that its players had saved for later.
    pub(super) fn is_unattended(&self) -> bool {
        // Someone may surrender and leave within one tick.
        let can_wait = |play: &Match| !play.is_over() && !play.has_orders_waiting();
        self.members.list.is_empty() && self.play.as_ref().is_some_and(can_wait) && !self.seats.holders().is_empty()
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.attendance.waits_until.is_some()
    }

    /// To clients, the wait after a restart is a pause.
    pub(super) fn shown_pace(&self) -> Pace {
        Pace { is_paused: self.pacer.pace().is_paused || self.is_waiting(), ..self.pacer.pace() }
    }

    pub(super) fn roll(&self) -> Roll {
        Roll {
            summary: MatchSummary { spectators: 0, ..self.summary() },
            holders: self.seats.holders(),
            lineage: self.saver.lineage,
            origin: self.saver.origin,
            pace: self.pacer.pace(),
            pauses: self.company.pauses.record(),
            guard: self.company.guard.clone(),
        }
    }

    /// Call it before each tick.
    pub(super) fn attend(&mut self, present: &[Seat]) {
        let Some(play) = &self.play else { return };
        let (tick, clock) = (play.game().sim().tick(), self.pacer.clock());
        if let Some(until) = self.attendance.waits_until {
            let is_awaited = |(seat, _): &(Seat, _)| !present.contains(seat) && !play.game().has_stand_in(*seat);
            // Once it is over, only its spectators are still to see the end.
            let are_back = match play.is_over() {
                true => !self.members.list.is_empty(),
                false => !self.seats.holders().iter().any(is_awaited),
            };
            if are_back || clock >= until {
                (self.attendance.waits_until, self.has_changed) = (None, true);
            } else if clock > 0 && clock.is_multiple_of(2 * TICKS_PER_SECOND) {
                self.members.tell(&ServerMessage::Bulletin(Bulletin::AwaitingPlayers), |_| true);
            }
        } else if !play.is_over() {
            self.attendance.seen.extend(self.members.confirmations());
            for side in Side::ALL {
                (0..SEATS_PER_SIDE).for_each(|index| self.mind_seat(side.seat(index), tick));
            }
        }
    }

    /// Passes an absent person's army to the computer, and back.
    fn mind_seat(&mut self, seat: Seat, tick: Tick) {
        let (Some(play), Some(Occupant::Person { name, .. })) = (&mut self.play, self.seats.occupant(seat)) else {
            return;
        };
        let has_stand_in = play.game().has_stand_in(seat);
        if !has_stand_in {
            self.attendance.seen.entry(seat).or_insert(tick);
        }
        let is_absent = self.attendance.seen.get(&seat).is_none_or(|seen| tick.saturating_sub(*seen) >= STAND_IN_TICKS);
        let is_on = is_absent && !self.attendance.has_no_stand_ins;
        if is_on != has_stand_in {
            self.logbook.set_stand_in(play, seat, is_on);
            let name = name.clone();
            let bulletin = if is_on { Bulletin::StoodInFor { name } } else { Bulletin::Returned { name } };
            // To spectators who run behind it would be news from ahead.
            let is_live = play.delay_ticks() == 0;
            self.members.tell(&ServerMessage::Bulletin(bulletin), |member| is_live || !member.is_spectator);
        }
    }
}
