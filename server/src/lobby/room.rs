//! The people in one match, and what each may say and hear.

use std::sync::Arc;

use bytes::Bytes;
use independencia_protocol::codec::Frame;
use independencia_protocol::{
    ChatLine, ChatScope, ClientMessage, Dismissal, MatchSettings, MatchSummary, Opening, Phase, Refusal, Request, Role,
    RoomState, ServerMessage, clean_chat, clean_name, framing,
};
use independencia_world::{Audience, BattleRules, Order, PerSide, Seat, Side, TICKS_PER_SECOND, Tick};

use super::feed::{Due, Feed};
use super::seats::Seats;
use super::{Allowance, ClientId, Guest, Mail};
use crate::catalogue::Offer;
use crate::play::{Dispatches, Game, Match, Player, opening_placements};

/// A running match waits this long for anyone to come back to it.
const ABANDONED_TICKS: Tick = 5 * 60 * TICKS_PER_SECOND;

pub struct Room {
    name: String,
    offer: Arc<Offer>,
    army_size: u32,
    seed: u64,
    spectator_delay_ticks: Tick,
    seats: Seats,
    /// In order of arrival. The first is the host.
    members: Vec<Member>,
    play: Option<Match>,
    /// Counts from the room's opening, unlike the match's ticks.
    clock: Tick,
    emptied_at: Tick,
    has_changed: bool,
    mail: Vec<(ClientId, Mail)>,
}

struct Member {
    guest: Guest,
    /// Set once the match runs: their seat, if they play, and how their stream stands.
    viewing: Option<(Option<Seat>, Feed)>,
    is_spectator: bool,
    orders: Allowance,
    chat: Allowance,
}

impl Room {
    pub fn new(
        settings: &MatchSettings,
        offer: Arc<Offer>,
        seed: u64,
        spectator_delay_ticks: Tick,
    ) -> Result<Self, Refusal> {
        let army_size = settings.army_size.unwrap_or(offer.scenario.rules.battle.army_size);
        if !BattleRules::ARMY_SIZES.contains(&army_size) {
            return Err(Refusal::BadArmySize);
        }
        let offer = offer.in_mode(settings.mode);
        let lineup = PerSide::from_fn(|_| vec![Player::default()]);
        opening_placements(&offer.scenario, army_size, &lineup).map_err(|_| Refusal::ArmyDoesNotFit)?;
        Ok(Self {
            name: clean_name(&settings.name)?,
            seats: Seats::new(settings.seats_per_side)?,
            offer,
            army_size,
            seed,
            spectator_delay_ticks,
            members: Vec::new(),
            play: None,
            clock: 0,
            emptied_at: 0,
            has_changed: false,
            mail: Vec::new(),
        })
    }

    pub fn join(&mut self, guest: Guest, role: Role) -> Result<(), Refusal> {
        match (role, &self.play) {
            (_, None) => self.change_seat(&guest, role)?,
            (Role::Spectator, Some(_)) => {}
            (Role::Player(side), Some(_)) => {
                let seat = self.seats.held_by(guest.secret).ok_or(Refusal::AlreadyStarted)?;
                if side.is_some_and(|side| side != seat.side) {
                    return Err(Refusal::SeatedOnOtherSide(seat.side));
                }
            }
        }
        let is_spectator = role == Role::Spectator;
        let member =
            Member { guest, viewing: None, is_spectator, orders: Allowance::ORDERS, chat: Allowance::CHAT_LINES };
        // After a change of address the old connection lingers until it times out.
        match self.members.iter_mut().find(|old| old.guest.secret == member.guest.secret) {
            Some(old) => self.mail.push((std::mem::replace(old, member).guest.id, Mail::Dismiss(Dismissal::Replaced))),
            None => self.members.push(member),
        }
        self.has_changed = true;
        Ok(())
    }

    /// A seat in a running match is kept for its holder's return.
    pub fn leave(&mut self, client: ClientId) {
        let Some(index) = self.index_of(client) else { return };
        let member = self.members.remove(index);
        if self.play.is_none() {
            self.seats.vacate(member.guest.secret);
        }
        (self.has_changed, self.emptied_at) = (true, self.clock);
    }

    pub fn hear(&mut self, client: ClientId, message: ClientMessage) {
        let Some(index) = self.index_of(client) else { return };
        let answer = match message {
            ClientMessage::Request(request) => self.grant(index, request).err().map(ServerMessage::Refused),
            ClientMessage::Order { number, order } => {
                let refusal = self.take_order(index, number, order).err();
                refusal.is_some().then_some(ServerMessage::OrderDone { number, refusal })
            }
            ClientMessage::Seen(tick) => {
                self.members[index].viewing.iter_mut().for_each(|(_, feed)| feed.confirm(tick));
                None
            }
        };
        self.mail.extend(answer.map(|answer| (client, Mail::Message(answer))));
    }

    /// Call it 20 times a second. Returns the room's summary if that has changed.
    pub fn tick(&mut self) -> Option<MatchSummary> {
        self.clock += 1;
        let phase = self.phase();
        let present: Vec<_> = self.members.iter().filter_map(|member| member.viewing?.0).collect();
        let dispatches = self.play.as_mut().map(|play| play.tick(&present)).unwrap_or_default();
        if self.play.is_none() && self.seats.are_all_ready() {
            self.start();
        }
        let summary = (std::mem::take(&mut self.has_changed) || phase != self.phase()).then(|| self.announce());
        self.dispatch(dispatches);
        summary
    }

    pub fn take_mail(&mut self) -> Vec<(ClientId, Mail)> {
        std::mem::take(&mut self.mail)
    }

    pub fn is_deserted(&self) -> bool {
        let is_running = self.play.as_ref().is_some_and(|play| !play.is_over());
        self.members.is_empty() && (!is_running || self.clock - self.emptied_at > ABANDONED_TICKS)
    }

    pub fn play(&self) -> Option<&Match> {
        self.play.as_ref()
    }

    pub fn summary(&self) -> MatchSummary {
        MatchSummary {
            name: self.name.clone(),
            map: self.offer.name.clone(),
            mode: self.offer.scenario.mode,
            army_size: self.army_size,
            phase: self.phase(),
            seats: self.seats.occupants(),
            spectators: self.members.iter().filter(|member| member.is_spectator).count() as u32,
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
        let guest = self.members[index].guest.clone();
        match request {
            Request::Chat { scope, text } => return self.chat(index, scope, &text),
            // Someone who returns to their seat says so again; that needs no answer.
            Request::SetReady(true) if self.play.is_some() => return Ok(()),
            _ if self.play.is_some() => return Err(Refusal::AlreadyStarted),
            Request::SetRole(role) => {
                self.change_seat(&guest, role)?;
                self.members[index].is_spectator = role == Role::Spectator;
            }
            Request::SetReady(is_ready) => self.seats.set_ready(guest.secret, is_ready)?,
            Request::SetMix { ranged_percent } => self.seats.set_mix(guest.secret, ranged_percent)?,
            _ if index > 0 => return Err(Refusal::NotHost),
            Request::AddSeat(side) => _ = self.seats.add(side)?,
            Request::AddComputer(side, level) => self.seats.add_computer(side, level)?,
            Request::ClearSeat(seat) => self.seats.clear(seat)?,
            // These are not for a room; the connection answers them.
            _ => return Ok(()),
        }
        self.has_changed = true;
        Ok(())
    }

    fn change_seat(&mut self, guest: &Guest, role: Role) -> Result<(), Refusal> {
        match role {
            Role::Player(side) => self.seats.take(guest, side)?,
            Role::Spectator => self.seats.vacate(guest.secret),
        }
        Ok(())
    }

    fn chat(&mut self, index: usize, scope: ChatScope, text: &str) -> Result<(), Refusal> {
        self.members[index].chat.spend(1, self.clock)?;
        let side_of = |member: &Member| -> Option<Side> { Some(seat_of(&self.seats, member)?.side) };
        let (from, side) = (self.members[index].guest.name.clone(), side_of(&self.members[index]));
        let line = ChatLine { from, side, scope, text: clean_chat(text)? };
        let is_running = self.phase() == Phase::Playing;
        let hears = |member: &&Member| match scope {
            ChatScope::Team => side_of(member) == side,
            ChatScope::All => !is_running || member.is_spectator == side.is_none(),
        };
        let letter = |member: &Member| (member.guest.id, Mail::Message(ServerMessage::Chat(line.clone())));
        self.mail.extend(self.members.iter().filter(hears).map(letter));
        Ok(())
    }

    fn take_order(&mut self, index: usize, number: u32, order: Order) -> Result<(), Refusal> {
        let (member, play) = (&mut self.members[index], self.play.as_mut().ok_or(Refusal::NotStarted)?);
        let seat = seat_of(&self.seats, member).ok_or(Refusal::NotSeated)?;
        let units = match &order {
            Order::Units { units, .. } | Order::UseAbility { units } => units.len(),
            _ => 0,
        };
        member.orders.spend(1 + (units / 1000) as u32, self.clock)?;
        play.submit(seat, number, order);
        Ok(())
    }

    fn start(&mut self) {
        let delay_ticks = if self.seats.has_people_on_both_sides() { self.spectator_delay_ticks } else { 0 };
        let game = Game::new(Arc::clone(&self.offer.scenario), self.seed, self.army_size, &self.seats.lineup());
        match game {
            Ok(game) => self.play = Some(Match::new(game, delay_ticks)),
            Err(_) => {
                for member in &self.members {
                    let _ = self.seats.set_ready(member.guest.secret, false);
                    self.mail.push((member.guest.id, Mail::Message(ServerMessage::Refused(Refusal::ArmyDoesNotFit))));
                }
                self.has_changed = true;
            }
        }
    }

    fn announce(&mut self) -> MatchSummary {
        let summary = self.summary();
        for (index, member) in self.members.iter().enumerate() {
            let state = RoomState {
                summary: summary.clone(),
                seat: seat_of(&self.seats, member),
                is_host: index == 0,
                loaded_tick: None,
                pace: independencia_protocol::Pace::NORMAL,
            };
            self.mail.push((member.guest.id, Mail::Message(ServerMessage::Room(state))));
        }
        summary
    }

    fn dispatch(&mut self, dispatches: Dispatches) {
        let Some(play) = &self.play else { return };
        let mut whole_frames: Vec<(Audience, Bytes)> = Vec::new();
        for member in &mut self.members {
            let (seat, is_new) = member.viewing.map_or((seat_of(&self.seats, member), true), |(seat, _)| (seat, false));
            let mut send = |mail| self.mail.push((member.guest.id, mail));
            if is_new {
                let last_order = seat.map_or(0, |seat| play.last_order(seat));
                let opening = Opening { seat, delay_ticks: play.delay_ticks(), last_order };
                send(Mail::OpenFeed);
                send(Mail::Frame(framing::encode(&opening)));
                send(Mail::Frame(self.offer.packed()));
            }
            let audience = seat.map_or(Audience::Spectators, |seat| Audience::Side(seat.side));
            let (_, feed) = member.viewing.get_or_insert((seat, Feed::default()));
            let frame = match play.replica(audience) {
                None => {
                    let ticks_left = play.delay_ticks_left();
                    let is_due = is_new || ticks_left.is_multiple_of(TICKS_PER_SECOND / 2);
                    is_due.then(|| framing::encode(&Frame::Waiting { ticks_left }))
                }
                Some(replica) => match feed.due(replica.view().tick) {
                    Due::Nothing => None,
                    Due::Delta => dispatches.frame(audience).cloned(),
                    Due::Whole => {
                        if !whole_frames.iter().any(|(made_for, _)| *made_for == audience) {
                            whole_frames.push((audience, replica.whole_frame()));
                        }
                        whole_frames.iter().find(|(made_for, _)| *made_for == audience).map(|(_, frame)| frame.clone())
                    }
                },
            };
            if let Some(frame) = frame {
                send(Mail::Frame(frame));
            }
            for &(_, number, answer) in dispatches.answers.iter().filter(|answer| Some(answer.0) == seat) {
                send(Mail::Message(ServerMessage::OrderDone { number, refusal: answer.err().map(Refusal::Order) }));
            }
        }
    }

    fn index_of(&self, client: ClientId) -> Option<usize> {
        self.members.iter().position(|member| member.guest.id == client)
    }
}

fn seat_of(seats: &Seats, member: &Member) -> Option<Seat> {
    seats.held_by(member.guest.secret).filter(|_| !member.is_spectator)
}
