//! A match that has begun. It has no socket and no clock, and serialising it takes an exact snapshot.

mod broadcast;
mod delay;
mod game;
pub mod record;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use anyhow::ensure;
pub use broadcast::Broadcast;
use bytes::Bytes;
pub use game::{Game, Lineup, Player, opening_placements};
use independencia_protocol::codec::Replica;
use independencia_protocol::replay;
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
    record: Record,
    /// Of the layout of the frames in `delay` and `record`, which are the only parts whose fields have no names.
    frames_version: u32,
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
            frames_version: replay::VERSION,
        }
    }

    /// For a match from a file. The frames that it holds cannot be read by a release whose views have other fields, so
    /// spectators then wait out their delay afresh, and a new replay begins.
    pub fn drop_outdated_frames(&mut self) {
        if std::mem::replace(&mut self.frames_version, replay::VERSION) != replay::VERSION {
            self.delay = Delay::new(self.spectators.replica().clone(), self.delay.length_ticks);
            self.forget_replay();
        }
    }

    /// For a match from a file: whether what is kept round its simulation fits that.
    pub fn check(&self) -> anyhow::Result<()> {
        let sim = self.game.sim();
        let broadcasts = [&self.sides.comuneros, &self.sides.spanish, &self.spectators];
        let mut audiences = broadcasts.into_iter().zip(Audience::ALL);
        ensure!(audiences.all(|(broadcast, audience)| broadcast.follows(sim, audience)), "a view is not of its state");
        let waiting: Vec<_> = self.waiting.iter().map(|(seat, ..)| seat).collect();
        sim.check_numbers(&(waiting, &self.surrender_votes))?;
        self.game.check()?;
        self.record.check(sim)?;
        self.delay.check(sim, self.spectators.replica())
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
            debug_assert!(!is_tripwire(number), "order {number} was made to panic");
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

    pub fn has_orders_waiting(&self) -> bool {
        !self.waiting.is_empty()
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

/// Nothing that comes from outside makes a match panic, so the test of what follows a panic needs this. Only a debug
/// build asks.
fn is_tripwire(order_number: u32) -> bool {
    static TRIPWIRE: LazyLock<Option<u32>> = LazyLock::new(|| std::env::var("PANIC_AT_ORDER").ok()?.parse().ok());
    *TRIPWIRE == Some(order_number)
}
