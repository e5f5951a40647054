//! Single steps. A step that would touch a wall or another unit is never taken: the unit turns aside or waits.

use independencia_world::{Activity, Angle, Distance, Offset, Pos, TICKS_PER_SECOND, TILE, Tick};
use serde::{Deserialize, Serialize};

use super::giving_way::{Response, Shove};
use crate::Sim;
use crate::units::Slot;

/// Each try turns this much farther from the wanted way: a sixteenth of a circle.
const TURN_STEP: i8 = 16;
/// Coming this much nearer counts as progress.
const PROGRESS: Distance = Distance(TILE / 4);
/// A unit that cannot reach its place makes do with being this near, after a moment.
const NEAR_ENOUGH: Distance = Distance::tiles(2);
const SETTLE_TICKS: Tick = TICKS_PER_SECOND;
const GIVE_UP_TICKS: Tick = 6 * TICKS_PER_SECOND;
/// Without progress for this long, a unit mostly waits for the way to open, and only now and then tries to go round.
const RESTLESS_TICKS: Tick = 30;
const CYCLE_TICKS: Tick = 128;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Gait {
    /// The way that it wants to go.
    pub wish: Angle,
    /// The walk that it has left.
    pub remaining: Distance,
    /// The least that it has had left, and when.
    best: Option<(Distance, Tick)>,
    /// It goes round things to the right (1) or the left (-1), and keeps to that while they are in its way.
    hand: i8,
    /// It cannot go straight on, and whoever is in the way will not move.
    is_walled_in: bool,
    pub shove: Option<Shove>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Obstacle {
    Wall,
    Unit(Slot),
}

impl Gait {
    pub fn stuck_ticks(&self, tick: Tick) -> Tick {
        self.best.map_or(0, |(_, since)| tick - since)
    }

    pub fn was_deflected(&self) -> bool {
        self.hand != 0
    }

    fn note_progress(&mut self, remaining: Distance, tick: Tick) {
        // A jump means a new destination, which starts the count afresh.
        let has_new_aim = remaining > self.remaining + Distance::tiles(1);
        if has_new_aim || self.best.is_none_or(|(best, _)| remaining + PROGRESS <= best) {
            self.best = Some((remaining, tick));
        }
        self.remaining = remaining;
    }
}

impl Sim {
    #[inline]
    pub(crate) fn try_step(&mut self, slot: Slot, step: Offset) -> Result<(), Obstacle> {
        let body = &mut self.state.units.bodies[slot];
        let to = body.pos + step;
        if !self.land.grid().fits(to) {
            return Err(Obstacle::Wall);
        }
        self.crowd.lift(body.pos);
        let blocker = self.crowd.blocker(to);
        if blocker.is_none() {
            body.pos = to;
        }
        self.crowd.place(body.pos, slot);
        blocker.map_or(Ok(()), |other| Err(Obstacle::Unit(other)))
    }

    /// Takes the step and keeps taking it until the unit next thinks.
    pub(super) fn set_off(&mut self, slot: Slot, step: Offset, facing: Angle) -> Result<(), Obstacle> {
        self.try_step(slot, step)?;
        let body = &mut self.state.units.bodies[slot];
        (body.velocity, body.facing) = (step, facing);
        Ok(())
    }

    pub(super) fn walk_towards(&mut self, slot: Slot, waypoint: Pos, beyond: Distance, speed: Distance) {
        let tick = self.state.tick;
        let (body, gait) = (&mut self.state.units.bodies[slot], &mut self.state.units.minds[slot].gait);
        let way = waypoint - body.pos;
        let (distance, stride, wish) = (way.length(), self.land.stride(body.pos, speed), way.angle());
        body.activity = Activity::Walking;
        gait.wish = wish;
        gait.note_progress(distance + beyond, tick);
        if distance == Distance(0) {
            return;
        }
        if distance.0 < stride.0 * crate::agent::THINK_TICKS as i32 {
            body.thinks_at = body.thinks_at.min(tick + (distance.0 / stride.0).max(1) as Tick);
        }
        match self.set_off(slot, way.scaled(stride.0.min(distance.0), distance.0), wish) {
            Ok(()) => {
                let gait = &mut self.state.units.minds[slot].gait;
                if gait.stuck_ticks(tick) == 0 {
                    (gait.hand, gait.is_walled_in) = (0, false);
                }
            }
            Err(obstacle) => self.get_past(slot, obstacle, stride),
        }
    }

    pub(crate) fn back_away(&mut self, slot: Slot, from: Pos) {
        let body = &self.state.units.bodies[slot];
        let to = body.pos + (body.pos - from).with_length(Distance::tiles(1));
        self.walk_towards(slot, to, Distance(0), self.scenario.rules.unit(body.kind).speed);
    }

    fn get_past(&mut self, slot: Slot, obstacle: Obstacle, stride: Distance) {
        let tick = self.state.tick;
        let (pos, mind) = (self.state.units.bodies[slot].pos, &self.state.units.minds[slot]);
        let (gait, key) = (mind.gait, mind.key);
        let (response, nearer_hand) = match obstacle {
            Obstacle::Wall => (Response::GoRound, 1),
            Obstacle::Unit(other) => {
                // Those who meet head on both keep to the right.
                let bearing = gait.wish.turn_to((self.state.units.bodies[other].pos - pos).angle());
                (self.meet(slot, other), if bearing > TURN_STEP / 2 { -1 } else { 1 })
            }
        };
        let hand = if gait.hand == 0 { nearer_hand } else { gait.hand };
        let stuck_ticks = gait.stuck_ticks(tick);
        let is_patient =
            stuck_ticks > RESTLESS_TICKS && (stuck_ticks + key % CYCLE_TICKS) % CYCLE_TICKS > RESTLESS_TICKS;
        let gait = &mut self.state.units.minds[slot].gait;
        (gait.hand, gait.is_walled_in) = (hand, response == Response::GoRound);
        let (wish, widest) = match response {
            Response::Done => return,
            Response::Follow => (gait.wish, 2),
            Response::Press => (gait.wish, if is_patient { 2 } else { 4 }),
            Response::GoRound => (gait.wish, if is_patient && obstacle != Obstacle::Wall { 0 } else { 6 }),
        };
        // Along a wall the smallest turn is right. Round a unit it keeps to one hand, or it would dither.
        let turns = (1..=widest).map(|steps| hand * steps).chain((1..=widest.min(4)).map(|steps| -hand * steps));
        let mut turns: Vec<i8> = turns.collect();
        if obstacle == Obstacle::Wall {
            turns.sort_by_key(|turn| turn.abs());
        }
        for turn in turns {
            let facing = wish.turned(turn * TURN_STEP);
            if self.set_off(slot, facing.offset(stride), facing).is_ok() {
                self.state.units.minds[slot].gait.hand = turn.signum();
                return;
            }
        }
        if response == Response::Follow {
            self.state.units.bodies[slot].thinks_at = tick + 2;
        }
    }

    /// Whether the unit has got no nearer for a while.
    pub(crate) fn is_held_up(&self, slot: Slot) -> bool {
        self.state.units.minds[slot].gait.stuck_ticks(self.state.tick) >= 2 * SETTLE_TICKS
    }

    pub(super) fn gives_up_on(&self, slot: Slot, place: Pos) -> bool {
        let mind = &self.state.units.minds[slot];
        let stuck_ticks = mind.gait.stuck_ticks(self.state.tick);
        let is_near = || self.state.units.bodies[slot].pos.is_within(NEAR_ENOUGH, place);
        stuck_ticks >= SETTLE_TICKS && is_near() || stuck_ticks >= GIVE_UP_TICKS && mind.course.is_on_last_stretch()
    }
}
