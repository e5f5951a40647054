//! What the people in a room may ask for.

use independencia_protocol::{ClientMessage, Phase, Refusal, Request, Role, ServerMessage};
use independencia_world::{Order, Volunteers};

use super::Room;
use crate::lobby::rates::Act;
use crate::lobby::{ClientId, Mail};

/// An order counts once more for each this many units that it names, which take time to check and memory to hold.
const UNITS_PER_ORDER: usize = 1000;

impl Room {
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
            Request::Save { name } => return self.save_for((seat?, guest.key), &name),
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

    fn take_order(&mut self, index: usize, number: u32, order: Order) -> Result<(), Refusal> {
        let (member, play) = (&self.members.list[index], self.play.as_mut().ok_or(Refusal::NotStarted)?);
        let (seat, cost) = (member.seat(&self.seats).ok_or(Refusal::NotSeated)?, cost_of(&order));
        self.company.rates.spend(member.guest.key, Act::Order, cost, self.pacer.clock())?;
        self.pacer.admit_order(cost)?;
        self.logbook.submit(play, seat, number, order);
        self.saver.note_play();
        Ok(())
    }
}

/// Towards the limits on orders in a second and in a pause.
fn cost_of(order: &Order) -> u32 {
    let named = match order {
        Order::Units { units, .. } | Order::UseAbility { units } => units.len(),
        Order::SetVolunteers(Volunteers::Arm(kinds)) => kinds.len(),
        _ => 0,
    };
    1 + (named / UNITS_PER_ORDER) as u32
}
