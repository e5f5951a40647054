//! A match that has begun. It has no socket and no clock, and serialising it takes an exact snapshot.

mod broadcast;
mod delay;
mod game;
pub mod record;

use std::collections::{BTreeMap, BTreeSet};

pub use broadcast::Broadcast;
use bytes::Bytes;
pub use game::{Game, Lineup, Player, opening_placements};
use independencia_protocol::codec::Replica;
use independencia_world::{Audience, Order, OrderRefusal, PerSide, Seat, Side, Tick};
use serde::{Deserialize, Serialize};

use self::delay::Delay;
use self::record::Record;

/// Raise it with any change to what the same orders lead to, in the simulation or the computer commander.
pub const SIMULATION_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Match {
    game: Game,
    sides: PerSide<Broadcast>,
    spectators: Broadcast,
    delay: Delay,
    /// For the next tick.
    waiting: Vec<(Seat, u32, Order)>,
    last_orders: BTreeMap<Seat, u32>,
    surrender_votes: BTreeSet<Seat>,
    #[serde(default)]
    record: Record,
}

/// What one tick gives to send.
#[derive(Default)]
pub struct Dispatches {
    /// Each order's seat and number, and whether it was obeyed.
    pub answers: Vec<(Seat, u32, Result<(), OrderRefusal>)>,
    sides: PerSide<Option<Bytes>>,
    spectators: Option<Bytes>,
    /// For spectators, after their frame.
    pub notes: Option<Bytes>,
}

impl Dispatches {
    pub fn frame(&self, audience: Audience) -> Option<&Bytes> {
        match audience {
            Audience::Side(side) => self.sides[side].as_ref(),
            Audience::Spectators => self.spectators.as_ref(),
        }
    }
}

impl Match {
    pub fn new(game: Game, delay_ticks: Tick) -> Self {
        let spectators = Broadcast::new(game.sim(), Audience::Spectators);
        Self {
            sides: PerSide::from_fn(|side| Broadcast::new(game.sim(), Audience::Side(side))),
            delay: Delay::new(spectators.replica().clone(), delay_ticks),
            record: Record::new(&game, spectators.replica()),
            spectators,
            game,
            waiting: Vec::new(),
            last_orders: BTreeMap::new(),
            surrender_votes: BTreeSet::new(),
        }
    }

    /// For a match from a file: whether what is kept round its simulation fits that.
    pub fn is_sound(&self) -> bool {
        let sim = self.game.sim();
        let waiting: Vec<_> = self.waiting.iter().map(|(seat, ..)| seat).collect();
        [&self.sides.comuneros, &self.sides.spanish, &self.spectators]
            .into_iter()
            .zip(Audience::ALL)
            .all(|(broadcast, audience)| broadcast.follows(sim, audience))
            && self.game.is_sound()
            && self.delay.is_sound(sim)
            && self.record.is_sound(sim)
            && sim.can_hold(&waiting)
    }

    /// Keeps the order for the next tick, unless it has had that number before.
    pub fn submit(&mut self, seat: Seat, number: u32, order: Order) {
        if number > self.last_order(seat) {
            self.last_orders.insert(seat, number);
            self.waiting.push((seat, number, order));
        }
    }

    /// Passes a person's army to the computer, or gives it back.
    pub fn set_stand_in(&mut self, seat: Seat, is_on: bool) {
        self.game.set_stand_in(seat, is_on);
    }

    /// `present` are the seats whose people are connected; they are the ones who vote.
    pub fn tick(&mut self, present: &[Seat]) -> Dispatches {
        let mut dispatches = Dispatches::default();
        let (mut orders, mut numbers) = (Vec::new(), Vec::new());
        for (seat, number, order) in std::mem::take(&mut self.waiting) {
            if order == Order::Surrender && !self.vote_to_surrender(seat, present) {
                dispatches.answers.push((seat, number, Ok(())));
            } else {
                orders.push((seat, order));
                numbers.push((seat, number));
            }
        }
        let was_over = self.is_over();
        let answers = numbers.into_iter().zip(self.game.step(orders));
        dispatches.answers.extend(answers.map(|((seat, number), answer)| (seat, number, answer)));
        if !was_over {
            dispatches.sides = PerSide::from_fn(|side| Some(self.sides[side].encode(self.game.sim())));
            let frame = self.spectators.encode(self.game.sim());
            let notes = self.record.tick(&self.game, &frame, self.spectators.replica());
            self.delay.push(frame, notes.map(|notes| (self.game.sim().tick(), notes)));
        }
        dispatches.spectators = self.delay.tick();
        dispatches.notes = self.delay.take_notes();
        dispatches
    }

    /// Whether the vote is now carried.
    fn vote_to_surrender(&mut self, seat: Seat, present: &[Seat]) -> bool {
        self.surrender_votes.insert(seat);
        let has_voted = |other: &&Seat| self.surrender_votes.contains(other);
        let allies = || present.iter().filter(|other| other.side == seat.side && **other != seat);
        2 * (1 + allies().filter(has_voted).count()) > 1 + allies().count()
    }

    pub fn surrender_votes(&self) -> &BTreeSet<Seat> {
        &self.surrender_votes
    }

    /// What the audience holds after its last frame. `None` for spectators until the delay has passed.
    pub fn replica(&self, audience: Audience) -> Option<&Replica> {
        match audience {
            Audience::Side(side) => Some(self.sides[side].replica()),
            Audience::Spectators => self.delay.replica(),
        }
    }

    pub fn last_order(&self, seat: Seat) -> u32 {
        self.last_orders.get(&seat).copied().unwrap_or(0)
    }

    pub fn delay_ticks(&self) -> Tick {
        self.delay.length_ticks
    }

    /// Until spectators get their first view.
    pub fn delay_ticks_left(&self) -> Tick {
        self.delay.ticks_left
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_over(&self) -> bool {
        self.game.sim().outcome().is_some()
    }

    pub fn is_over_for_spectators(&self) -> bool {
        self.delay.replica().is_some_and(|replica| replica.view().outcome.is_some())
    }

    pub fn winner(&self) -> Option<Side> {
        self.game.sim().outcome()?.winner
    }
}
