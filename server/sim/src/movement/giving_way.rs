//! How friends make room for each other.

use independencia_world::{Activity, Angle, Distance, Offset, TILE, Tick};
use serde::{Deserialize, Serialize};

use super::course::Course;
use super::crowd::SPACING;
use super::formation::Rank;
use super::steering::{Gait, Obstacle};
use crate::Sim;
use crate::agent::THINK_TICKS;
use crate::units::{Job, March, Purpose, Slot};

/// How long a push lasts. It must outlast its way through a crowd and back.
const SHOVE_TICKS: Tick = 12;
/// How long a unit is held up before it slips past its friends.
const PASS_AFTER_TICKS: Tick = 8;

/// The same for one who is only queueing, where a slip seldom helps.
const LONG_QUEUE_TICKS: Tick = 64;
/// A place farther off is not passed on, so a block is still a few seconds after its last unit comes.
const HAND_OVER_DISTANCE: Distance = Distance::tiles(6);

/// A request to an idle unit to step away.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shove {
    towards: Angle,
    until: Tick,
}

/// What a unit does about another that is in its way.
#[derive(Clone, Copy, PartialEq)]
pub enum Response {
    /// It has been settled for this tick.
    Done,
    /// The other is going the same way.
    Follow,
    /// The other is waiting to go the same way.
    Queue,
    /// The other will move sooner or later.
    Press,
    GoRound,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stance {
    Resting,
    Walking,
    Fighting,
    Firm,
}

impl Sim {
    pub(super) fn meet(&mut self, slot: Slot, other: Slot) -> Response {
        let (tick, units) = (self.state.tick, &self.state.units);
        let (body, gait) = (units.bodies[slot], units.minds[slot].gait);
        let other_body = units.bodies[other];
        let stuck_ticks = gait.stuck_ticks(tick);
        let bearing = (other_body.pos - body.pos).angle();
        let is_ahead = body.wish.turn_to(bearing).unsigned_abs() <= 48;
        let (stance, is_held_up) = (self.stance(other, slot), stuck_ticks >= PASS_AFTER_TICKS);
        // Those in a fight wait their turn; only blades push forward through their own ranged.
        let is_marching = units.minds[slot].target.is_none();
        let is_blade_behind_ranged = || self.rank(slot) == Rank::Melee && self.rank(other) == Rank::Ranged;
        let is_overtaking = is_ahead
            && match stance {
                Stance::Walking if is_marching => {
                    self.lag(slot).0 > -TILE / 2 && self.lag(other).0 < -TILE / 2 && self.rank(slot) < self.rank(other)
                }
                Stance::Walking | Stance::Fighting => other_body.velocity == Offset::ZERO && is_blade_behind_ranged(),
                Stance::Resting => is_held_up && !is_marching,
                Stance::Firm => false,
            };
        let is_behind = |wish: Angle| wish.turn_to(bearing).unsigned_abs() <= 44;
        let is_queue = stance == Stance::Walking && is_behind(body.wish) && is_behind(other_body.wish);
        let is_settling = stance == Stance::Resting && self.are_settling_together(slot, other);
        let is_wedged = (!is_queue || stuck_ticks >= LONG_QUEUE_TICKS)
            && is_held_up
            && is_marching
            && other_body.velocity == Offset::ZERO;
        if is_settling && self.hand_over_place(slot, other)
            || is_overtaking && self.change_places(slot, other)
            || is_wedged && stance != Stance::Firm && self.slip_past(slot)
        {
            return Response::Done;
        }
        match stance {
            Stance::Fighting
                if is_held_up && is_ahead && self.rank(slot) == Rank::Ranged && self.can_close_up(other) =>
            {
                self.shove(other, Shove { towards: other_body.facing, until: tick + THINK_TICKS });
                Response::GoRound
            }
            Stance::Firm | Stance::Fighting => Response::GoRound,
            Stance::Resting if is_settling => Response::Press,
            Stance::Resting => {
                // Aside rather than ahead, so that it is not pushed all the way.
                let outwards = if body.wish.turn_to(bearing) >= 0 { 24 } else { -24 };
                self.shove(other, Shove { towards: bearing.turned(outwards), until: tick + SHOVE_TICKS });
                Response::Press
            }
            Stance::Walking if other_body.velocity.dot(body.wish.offset(Distance(TILE))) > 0 => Response::Follow,
            Stance::Walking if is_queue => Response::Queue,
            Stance::Walking => Response::Press,
        }
    }

    /// One who is hemmed in by those who will not move changes places with any friend who will.
    pub(super) fn break_out(&mut self, slot: Slot, other: Slot) -> bool {
        let is_hemmed_in_too =
            self.stance(other, slot) == Stance::Walking && self.state.units.minds[other].target.is_none();
        self.stance(other, slot) != Stance::Firm && !is_hemmed_in_too && self.change_places(slot, other)
    }

    /// Steps away if the unit has been pushed, or passes the push on. False if it has not been.
    pub(crate) fn give_way(&mut self, slot: Slot) -> bool {
        let (tick, mind) = (self.state.tick, &mut self.state.units.minds[slot]);
        let Some(shove) = mind.gait.shove.take().filter(|shove| tick < shove.until) else { return false };
        let body = self.state.units.bodies[slot];
        let stride = self.land.stride(&body, self.scenario.rules.unit(body.kind).speed);
        let mut in_the_way = None;
        for turn in [0, 20, -20, 40, -40, 60, -60] {
            let facing = shove.towards.turned(turn);
            match self.set_off(slot, facing.offset(stride), facing) {
                Ok(()) => {
                    self.state.units.bodies[slot].thinks_at = tick + 3;
                    self.state.units.bodies[slot].activity = Activity::Walking;
                    return true;
                }
                Err(Obstacle::Unit(other)) if self.yields(other, slot) => _ = in_the_way.get_or_insert(other),
                Err(_) => {}
            }
        }
        if let Some(other) = in_the_way {
            let bearing = (self.state.units.bodies[other].pos - body.pos).angle();
            self.shove(other, Shove { towards: bearing, ..shove });
        }
        self.state.units.minds[slot].gait.shove = Some(shove);
        self.state.units.bodies[slot].thinks_at = tick + 2;
        true
    }

    #[inline]
    pub(super) fn stance(&self, slot: Slot, towards: Slot) -> Stance {
        let bodies = &self.state.units.bodies;
        if bodies[slot].seat.side == bodies[towards].seat.side { bodies[slot].stance } else { Stance::Firm }
    }

    /// Shows in the unit's body what its neighbours need to know of its mind.
    pub(crate) fn take_stance(&mut self, slot: Slot) {
        let (body, mind) = (&mut self.state.units.bodies[slot], &self.state.units.minds[slot]);
        body.stance = match mind.job {
            Job::Hold => Stance::Firm,
            _ if matches!(body.activity, Activity::Attacking | Activity::Building) => Stance::Fighting,
            Job::Watch => Stance::Resting,
            Job::Arm { .. } if body.activity == Activity::Watching => Stance::Resting,
            Job::Guard { settled_by: Some(_), .. } if mind.target.is_none() => Stance::Resting,
            _ => Stance::Walking,
        };
    }

    /// Whether one who is shooting could step forward, to let those behind get in range too.
    fn can_close_up(&self, slot: Slot) -> bool {
        let (units, body) = (&self.state.units, &self.state.units.bodies[slot]);
        let target = units.minds[slot].target.and_then(|target| units.slot(target));
        let weapon = self.scenario.rules.unit(body.kind).weapon.filter(|weapon| weapon.missile.is_some());
        target.zip(weapon).is_some_and(|(target, weapon)| {
            !body.pos.is_within(Distance(weapon.range.0 * 5 / 8), units.bodies[target].pos)
        })
    }

    fn yields(&self, slot: Slot, to: Slot) -> bool {
        self.state.units.minds[slot].gait.shove.is_none() && self.stance(slot, to) == Stance::Resting
    }

    fn shove(&mut self, slot: Slot, shove: Shove) {
        self.state.units.minds[slot].gait.shove.get_or_insert(shove);
        self.state.units.bodies[slot].thinks_at = self.state.tick;
    }

    /// Whether the unit is about to reach its place in a block in which the other already stands.
    fn are_settling_together(&self, slot: Slot, other: Slot) -> bool {
        let (mind, other_mind) = (&self.state.units.minds[slot], &self.state.units.minds[other]);
        let (Job::March(march), Job::Watch) = (mind.job, other_mind.job) else { return false };
        let is_final = march.purpose != Purpose::Patrol && mind.queue.is_empty() && mind.target.is_none();
        other_mind.group == march.group && is_final && mind.course.is_on_last_stretch()
    }

    /// The comrade walks on to this unit's place and leaves it its own; one of another rank lets it by instead.
    fn hand_over_place(&mut self, slot: Slot, other: Slot) -> bool {
        let units = &self.state.units;
        let (Job::March(march), other_pos) = (units.minds[slot].job, units.bodies[other].pos) else { return false };
        let gain = units.bodies[slot].pos.distance(march.place).0 - other_pos.distance(march.place).0;
        let is_a_help = gain >= TILE / 4 && !other_pos.is_within(SPACING, march.place);
        if !is_a_help
            || !other_pos.is_within(HAND_OVER_DISTANCE, march.place)
            || !self.land.grid(self.state.units.bodies[slot].seat.side).is_clear(other_pos, march.place)
        {
            return false;
        }
        let (own_place, other_place) = match self.rank(slot) == self.rank(other) {
            true => (other_pos, march.place),
            false if self.change_places(slot, other) => (march.place, other_pos),
            false => return false,
        };
        for (unit, place) in [(slot, own_place), (other, other_place)] {
            let mind = &mut self.state.units.minds[unit];
            mind.job = Job::March(March { place, pace: None, ..march });
            (mind.course, mind.gait) = (Course::last_stretch(), Gait::default());
            let body = &mut self.state.units.bodies[unit];
            (body.activity, body.stance) = (Activity::Walking, Stance::Walking);
            body.thinks_at = body.thinks_at.min(self.state.tick + THINK_TICKS / 2);
        }
        true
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
