//! How friends make room for each other.

use independencia_world::{Activity, Angle, Distance, Offset, TILE, Tick};
use serde::{Deserialize, Serialize};

use super::course::Course;
use super::formation::Rank;
use super::steering::{Gait, Obstacle};
use crate::Sim;
use crate::units::{Job, March, Purpose, Slot};

/// How long a push lasts. It must outlast its way through a crowd and back.
const SHOVE_TICKS: Tick = 12;
/// How long a unit is held up before it pushes a friend who is walking too.
const PUSH_AFTER_TICKS: Tick = 12;
/// How long before it changes places with a friend who wants to go the other way, or with one who does not.
const PASS_AFTER_TICKS: Tick = 8;
const SQUEEZE_AFTER_TICKS: Tick = 24;

/// A request to step away.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shove {
    towards: Angle,
    until: Tick,
    /// That of whoever began it.
    precedence: Precedence,
}

/// The older order goes first, and within an order whoever has less to walk. Less is first.
type Precedence = (u32, Distance);

/// What a unit does about another that is in its way.
#[derive(Clone, Copy, PartialEq)]
pub enum Response {
    /// It has been settled for this tick.
    Done,
    /// The other is going the same way.
    Follow,
    /// The other will move sooner or later.
    Press,
    GoRound,
}

enum Stance {
    Resting,
    Walking,
    Shooting,
    Firm,
}

impl Sim {
    pub(super) fn meet(&mut self, slot: Slot, other: Slot) -> Response {
        let (tick, units) = (self.state.tick, &self.state.units);
        let (body, gait) = (units.bodies[slot], units.minds[slot].gait);
        let (other_body, other_gait) = (units.bodies[other], units.minds[other].gait);
        let stuck_ticks = gait.stuck_ticks(tick);
        let bearing = (other_body.pos - body.pos).angle();
        let is_ahead = gait.wish.turn_to(bearing).unsigned_abs() <= 48;
        match self.stance(other, slot) {
            Stance::Firm => Response::GoRound,
            Stance::Shooting => {
                let is_eager = self.rank(slot) == Rank::Melee || units.minds[slot].target.is_none();
                if is_eager && is_ahead && stuck_ticks >= PASS_AFTER_TICKS && self.change_places(slot, other) {
                    return Response::Done;
                }
                Response::GoRound
            }
            Stance::Resting => {
                if self.hand_over_place(slot, other)
                    || is_ahead && stuck_ticks >= SQUEEZE_AFTER_TICKS && self.change_places(slot, other)
                {
                    return Response::Done;
                }
                // Aside rather than ahead, so that it is not pushed all the way.
                let outwards = if gait.wish.turn_to(bearing) >= 0 { 24 } else { -24 };
                self.shove(other, bearing.turned(outwards), tick + SHOVE_TICKS, self.precedence(slot));
                Response::Press
            }
            Stance::Walking => {
                let is_oncoming = other_gait.wish.turn_to(bearing).unsigned_abs() >= 72;
                let overtakes =
                    self.lag(slot).0 > -TILE / 2 && self.lag(other).0 < -TILE / 2 && self.rank(slot) < self.rank(other);
                if is_ahead
                    && (overtakes || is_oncoming && stuck_ticks >= PASS_AFTER_TICKS)
                    && self.change_places(slot, other)
                {
                    return Response::Done;
                }
                if other_body.velocity.dot(gait.wish.offset(Distance(TILE))) > 0 {
                    return Response::Follow;
                }
                // Two who wedge each other in a doorway: the one with farther to go steps back.
                let is_wedged = other_gait.wish.turn_to(bearing).unsigned_abs() >= 48;
                if is_wedged && stuck_ticks >= PUSH_AFTER_TICKS && self.state.units.minds[slot].target.is_none() {
                    self.shove(other, bearing, tick + SHOVE_TICKS, self.precedence(slot));
                }
                Response::Press
            }
        }
    }

    /// Steps away if the unit has been pushed, or passes the push on. False if it has not been.
    pub(crate) fn give_way(&mut self, slot: Slot) -> bool {
        let (tick, mind) = (self.state.tick, &mut self.state.units.minds[slot]);
        let Some(shove) = mind.gait.shove.take().filter(|shove| tick < shove.until) else { return false };
        let body = self.state.units.bodies[slot];
        let stride = self.land.stride(body.pos, self.scenario.rules.unit(body.kind).speed);
        let mut in_the_way = None;
        for turn in [0, 20, -20, 40, -40, 60, -60] {
            let facing = shove.towards.turned(turn);
            match self.set_off(slot, facing.offset(stride), facing) {
                Ok(()) => {
                    self.state.units.bodies[slot].thinks_at = tick + 3;
                    self.state.units.bodies[slot].activity = Activity::Walking;
                    return true;
                }
                Err(Obstacle::Unit(other)) if self.yields(other, slot, shove.precedence) => {
                    _ = in_the_way.get_or_insert(other)
                }
                Err(_) => {}
            }
        }
        if let Some(other) = in_the_way {
            let bearing = (self.state.units.bodies[other].pos - body.pos).angle();
            self.shove(other, bearing, shove.until, shove.precedence);
        }
        self.state.units.minds[slot].gait.shove = Some(shove);
        self.state.units.bodies[slot].thinks_at = tick + 2;
        true
    }

    fn stance(&self, slot: Slot, towards: Slot) -> Stance {
        let (bodies, mind) = (&self.state.units.bodies, &self.state.units.minds[slot]);
        match (bodies[slot].activity, mind.job) {
            _ if bodies[slot].seat.side != bodies[towards].seat.side => Stance::Firm,
            (_, Job::Hold) => Stance::Firm,
            (Activity::Attacking, _) if self.rank(slot) == Rank::Ranged => Stance::Shooting,
            (Activity::Attacking, _) => Stance::Firm,
            (_, Job::Watch) => Stance::Resting,
            (_, Job::Guard { settled_by: Some(_), .. }) if mind.target.is_none() => Stance::Resting,
            _ => Stance::Walking,
        }
    }

    fn yields(&self, slot: Slot, to: Slot, precedence: Precedence) -> bool {
        self.state.units.minds[slot].gait.shove.is_none()
            && match self.stance(slot, to) {
                Stance::Resting => true,
                Stance::Walking => precedence < self.precedence(slot),
                Stance::Shooting | Stance::Firm => false,
            }
    }

    fn shove(&mut self, slot: Slot, towards: Angle, until: Tick, precedence: Precedence) {
        if self.yields(slot, slot, precedence) {
            self.state.units.minds[slot].gait.shove = Some(Shove { towards, until, precedence });
            self.state.units.bodies[slot].thinks_at = self.state.tick;
        }
    }

    /// A comrade who has arrived and stands in the way walks on to this unit's place, and leaves it its own.
    fn hand_over_place(&mut self, slot: Slot, other: Slot) -> bool {
        let units = &self.state.units;
        let (mind, other_mind, other_pos) = (&units.minds[slot], &units.minds[other], units.bodies[other].pos);
        let (Job::March(march), Job::Watch) = (mind.job, other_mind.job) else { return false };
        let gain = units.bodies[slot].pos.distance(march.place).0 - other_pos.distance(march.place).0;
        let is_in_the_place = other_pos.is_within(super::crowd::SPACING, march.place);
        let is_comrade = other_mind.group == march.group && march.purpose != Purpose::Patrol && mind.queue.is_empty();
        if !is_comrade || mind.target.is_some() || gain <= 0 || !mind.course.is_on_last_stretch() {
            return false;
        }
        let (own_place, other_place) = match self.rank(slot) == self.rank(other) || is_in_the_place {
            true => (other_pos, march.place),
            false if self.change_places(slot, other) => (march.place, other_pos),
            false => return false,
        };
        for (unit, place) in [(slot, own_place), (other, other_place)] {
            let mind = &mut self.state.units.minds[unit];
            mind.job = Job::March(March { place, pace: None, ..march });
            (mind.course, mind.gait) = (Course::last_stretch(), Gait::default());
        }
        self.state.units.bodies[other].thinks_at = self.state.units.bodies[other].thinks_at.min(self.state.tick + 4);
        true
    }

    /// Two friends who touch slip past each other, and then stand for as long as the walk would have taken.
    fn change_places(&mut self, slot: Slot, other: Slot) -> bool {
        let (tick, bodies) = (self.state.tick, &mut self.state.units.bodies);
        let (pos, other_pos) = (bodies[slot].pos, bodies[other].pos);
        let is_recovering = |unit: Slot| tick < self.state.units.minds[unit].slips_again_at;
        if is_recovering(slot) || is_recovering(other) || !self.land.grid().is_clear(pos, other_pos) {
            return false;
        }
        for (unit, to) in [(slot, other_pos), (other, pos)] {
            let body = &mut bodies[unit];
            let ticks = (pos.distance(other_pos).0 / self.scenario.rules.unit(body.kind).speed.0) as Tick + 1;
            (body.pos, body.velocity, body.thinks_at) = (to, Offset::ZERO, tick + ticks.min(crate::agent::THINK_TICKS));
            self.state.units.minds[unit].slips_again_at = tick + ticks;
            self.crowd.place(to, unit);
        }
        true
    }

    fn precedence(&self, slot: Slot) -> Precedence {
        let mind = &self.state.units.minds[slot];
        (mind.group, mind.gait.remaining)
    }

    fn lag(&self, slot: Slot) -> Distance {
        match self.state.units.minds[slot].job {
            Job::March(march) if march.pace.is_some() => march.lag,
            _ => Distance(0),
        }
    }

    fn rank(&self, slot: Slot) -> Rank {
        Rank::of(&self.scenario.rules, self.state.units.bodies[slot].kind)
    }
}
