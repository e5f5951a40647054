//! The people who are connected to a room, and what each is sent.

use std::sync::Arc;

use bytes::Bytes;
use independencia_protocol::codec::Frame;
use independencia_protocol::{
    ChatLine, ChatScope, Dismissal, Opening, Refusal, ServerMessage, clean_chat, framing, outline,
};
use independencia_world::{Audience, Seat, TICKS_PER_SECOND, Tick};

use super::feed::{Due, Feed};
use super::seats::Seats;
use super::{ClientId, Guest, Mail};
use crate::play::{Dispatches, Match};

/// With more people than this, a room saves on what it sends its spectators.
const CROWD: usize = 24;
/// A crowd gets its frames this many at a time, since a packet costs the server far more than its bytes do.
const BATCH_TICKS: u64 = 4;

#[derive(Default)]
pub struct Members {
    /// The first is the host.
    pub list: Vec<Member>,
    pub mail: Vec<(ClientId, Mail)>,
    /// Someone has yet to be told how the room stands.
    pub has_news: bool,
}

pub struct Member {
    pub guest: Guest,
    pub is_spectator: bool,
    /// Whether they know how the room stands.
    pub is_told: bool,
    /// Of their name. It is slow to work out, and each newcomer is compared with everyone.
    pub outline: String,
    /// A spectator's frames that wait to go together.
    batch: Vec<Bytes>,
    /// Set once the match runs: their seat, if they play, and how their stream stands.
    viewing: Option<(Option<Seat>, Feed)>,
}

impl Member {
    pub fn seat(&self, seats: &Seats) -> Option<Seat> {
        seats.held_by(self.guest.key).filter(|_| !self.is_spectator)
    }

    pub fn confirm(&mut self, tick: Tick) {
        self.viewing.iter_mut().for_each(|(_, feed)| feed.confirm(tick));
    }
}

impl Members {
    pub fn add(&mut self, guest: Guest, is_spectator: bool) {
        let outline = outline(&guest.name);
        let member = Member { guest, viewing: None, is_spectator, is_told: false, outline, batch: Vec::new() };
        self.has_news = true;
        // After a change of address the old connection lingers until it times out.
        match self.list.iter_mut().find(|old| old.guest.key == member.guest.key) {
            Some(old) => self.mail.push((std::mem::replace(old, member).guest.id, Mail::Dismiss(Dismissal::Replaced))),
            None => self.list.push(member),
        }
    }

    pub fn is_crowd(&self) -> bool {
        self.list.len() > CROWD
    }

    pub fn index_of(&self, client: ClientId) -> Option<usize> {
        self.list.iter().position(|member| member.guest.id == client)
    }

    /// The seats whose people are being sent the match.
    pub fn playing(&self) -> Vec<Seat> {
        self.list.iter().filter_map(|member| member.viewing?.0).collect()
    }

    /// The last tick that each of them has confirmed.
    pub fn confirmations(&self) -> impl Iterator<Item = (Seat, Tick)> {
        self.list.iter().filter_map(|member| member.viewing.and_then(|(seat, feed)| Some((seat?, feed.confirmed()))))
    }

    pub fn tell(&mut self, message: &ServerMessage, hears: impl Fn(&Member) -> bool) {
        let hearers = self.list.iter().filter(|member| hears(member));
        self.mail.extend(hearers.map(|member| (member.guest.id, Mail::Message(message.clone()))));
    }

    pub fn chat(
        &mut self,
        index: usize,
        (scope, text): (ChatScope, &str),
        seats: &Seats,
        is_running: bool,
    ) -> Result<(), Refusal> {
        let side_of = |member: &Member| Some(member.seat(seats)?.side);
        let (from, side) = (self.list[index].guest.name.clone(), side_of(&self.list[index]));
        let line = ChatLine { from, side, scope, text: clean_chat(text)? };
        self.tell(&ServerMessage::Chat(line), |member| match scope {
            ChatScope::Team => side_of(member) == side,
            ChatScope::All => !is_running || member.is_spectator == side.is_none(),
        });
        Ok(())
    }

    /// `scenario` is packed, for newcomers.
    pub fn dispatch(&mut self, play: &Match, dispatches: &Dispatches, seats: &Seats, scenario: &Bytes) {
        let mut whole_frames: Vec<(Audience, Bytes)> = Vec::new();
        // Nothing waits when no more is coming, as in a pause or at the end.
        let is_batching = self.is_crowd() && dispatches.frame(Audience::Spectators).is_some();
        let spectators_tick = play.replica(Audience::Spectators).map_or(0, |replica| u64::from(replica.view().tick));
        for member in &mut self.list {
            let (seat, is_new) = member.viewing.map_or((member.seat(seats), true), |(seat, _)| (seat, false));
            let mut send = |mail| self.mail.push((member.guest.id, mail));
            if is_new {
                let last_order = seat.map_or(0, |seat| play.last_order(seat));
                let opening = Opening { seat, delay_ticks: play.delay_ticks(), last_order };
                send(Mail::OpenFeed);
                send(Mail::Frame(framing::encode(&opening)));
                send(Mail::Frame(scenario.clone()));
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
            let is_keeping_up = frame.is_some();
            member.batch.extend(frame);
            // One who lags is sent no notes, and fetches them later.
            member.batch.extend(dispatches.notes.iter().filter(|_| seat.is_none() && is_keeping_up).cloned());
            // They take turns, so that every tick costs the same.
            let is_turn = (spectators_tick + member.guest.id.0).is_multiple_of(BATCH_TICKS);
            if seat.is_some() || is_new || !is_batching || is_turn || play.is_over_for_spectators() {
                member.batch.drain(..).for_each(|frame| send(Mail::Frame(frame)));
            }
            if seat.is_some()
                && (is_new || dispatches.frame(audience).is_some())
                && let Some(statistics) = play.statistics()
            {
                send(Mail::Message(ServerMessage::Statistics(Arc::new(statistics.clone()))));
            }
            for &(_, number, answer) in dispatches.answers.iter().filter(|answer| Some(answer.0) == seat) {
                send(Mail::Message(ServerMessage::OrderDone { number, refusal: answer.err().map(Refusal::Order) }));
            }
        }
    }
}
