//! How a room stands, for the list of matches and for each of its people.

use independencia_protocol::{MatchSummary, RoomState, ServerMessage};

use super::Room;
use crate::lobby::{ClientId, Mail};

/// More than a lobby has room to show.
const MAX_NAMED_SPECTATORS: usize = 32;

impl Room {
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

    pub fn clients(&self) -> Vec<ClientId> {
        self.members.list.iter().map(|member| member.guest.id).collect()
    }

    pub(super) fn announce(&mut self) -> MatchSummary {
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
