//! Tells a side's players of their pings and of their vote to surrender.

use std::collections::BTreeMap;

use independencia_protocol::{Refusal, ServerMessage, SurrenderVote, TeamNews};
use independencia_world::{OrderRefusal, Pos, Seat, Tick};

use super::members::Members;
use super::seats::Seats;
use super::{Allowance, ClientId, Mail};
use crate::play::Match;

#[derive(Default)]
pub struct Teams {
    /// By seat, so that coming back does not renew it.
    pings: BTreeMap<Seat, Allowance>,
    /// The last that each player was told of a vote.
    told: BTreeMap<ClientId, SurrenderVote>,
}

impl Teams {
    pub fn ping(
        &mut self,
        (from, at): (Seat, Pos),
        play: Option<&Match>,
        (members, seats): (&mut Members, &Seats),
        clock: Tick,
    ) -> Result<(), Refusal> {
        if !play.ok_or(Refusal::NotStarted)?.game().sim().scenario().map.contains(at.tile()) {
            return Err(OrderRefusal::OutsideMap.into());
        }
        self.pings.entry(from).or_insert(Allowance::PINGS).spend(1, clock)?;
        let ping = ServerMessage::Team(TeamNews::Ping { from, at });
        members.tell(&ping, |member| member.seat(seats).is_some_and(|seat| seat.side == from.side));
        Ok(())
    }

    pub fn report_votes(&mut self, play: &Match, members: &mut Members, seats: &Seats) {
        if play.surrender_votes().is_empty() || play.is_over() {
            return;
        }
        let (present, told) = (members.playing(), std::mem::take(&mut self.told));
        for member in &members.list {
            let Some(Seat { side, .. }) = member.seat(seats) else { continue };
            let allies = || present.iter().copied().filter(|seat| seat.side == side);
            let voters: Vec<Seat> = allies().filter(|seat| play.surrender_votes().contains(seat)).collect();
            let needed = if voters.is_empty() { 0 } else { allies().count() as u8 / 2 + 1 };
            let (client, vote) = (member.guest.id, SurrenderVote { voters, needed });
            if told.get(&client).unwrap_or(&SurrenderVote::default()) != &vote {
                members.mail.push((client, Mail::Message(ServerMessage::Team(TeamNews::Surrender(vote.clone())))));
            }
            self.told.insert(client, vote);
        }
    }
}
