//! Single steps. A step that would touch a wall or another unit is never taken: the unit turns aside or waits.

use independencia_nav::BLOCKED;
use independencia_world::{Activity, Angle, Distance, Offset, Pos, TICKS_PER_SECOND, TILE, Tick, Tile};
use serde::{Deserialize, Serialize};

use super::giving_way::{Response, Shove};
use crate::Sim;
use crate::agent::THINK_TICKS;
use crate::units::{Body, Job, Slot};

/// Each try turns this much farther from the wanted way: a sixteenth of a circle.
const TURN_STEP: i8 = 16;
/// Coming this much nearer counts as progress.
const PROGRESS: Distance = Distance(TILE / 4);
/// A unit that cannot reach its place makes do with being a few tiles from it, after a moment.
const SETTLE_TICKS: Tick = TICKS_PER_SECOND;
/// Farther off it tries for longer, and much longer if it is only queueing, since stopping would plug the way.
const SHUT_OUT_TICKS: Tick = 6 * TICKS_PER_SECOND;
const GIVE_UP_TICKS: Tick = 40 * TICKS_PER_SECOND;
/// Without progress for this long, a unit mostly waits for the way to open, and only now and then tries to go round.
const RESTLESS_TICKS: Tick = 30;
const CYCLE_TICKS: Tick = 128;
const LONGEST_COAST_TICKS: i32 = 16;
const LONGEST_WAIT_TICKS: Tick = 64;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Gait {
    /// The walk that it has left.
    remaining: Distance,
    /// The least that it has had left, and when.
    best: Option<(Distance, Tick)>,
    /// It goes round things to the right (1) or the left (-1), and keeps to that while they are in its way.
    hand: i8,
    /// The last to stand in its way will not move.
    is_shut_out: bool,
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

    pub fn restart(&mut self) {
        self.best = None;
    }

    pub fn was_deflected(&self) -> bool {
        self.hand != 0
    }

    fn note_progress(&mut self, remaining: Distance, may_change_aim: bool, tick: Tick) {
        // A jump means a new destination, which starts the count afresh.
        let has_new_aim = may_change_aim && remaining > self.remaining + Distance::tiles(1);
        if has_new_aim || self.best.is_none_or(|(best, _)| remaining + PROGRESS <= best) {
            self.best = Some((remaining, tick));
        }
        self.remaining = remaining;
    }
}

impl Sim {
    #[inline(always)]
    pub(crate) fn try_step(&mut self, slot: Slot, step: Offset) -> Result<(), Obstacle> {
        let body = &mut self.state.units.bodies[slot];
        let to = body.pos + step;
        if !self.land.grid(body.seat.side).fits(to) {
            return Err(Obstacle::Wall);
        }
        if let Some(other) = self.crowd.blocker(to, Some(body.pos)) {
            return Err(Obstacle::Unit(other));
        }
        self.crowd.lift(body.pos);
        self.crowd.place(to, slot);
        body.pos = to;
        Ok(())
    }

    /// Takes the step and keeps taking it until the unit next thinks.
    pub(super) fn set_off(&mut self, slot: Slot, step: Offset, facing: Angle) -> Result<(), Obstacle> {
        self.try_step(slot, step)?;
        let body = &mut self.state.units.bodies[slot];
        (body.velocity, body.facing) = (step, facing);
        Ok(())
    }

    pub(super) fn walk_towards(&mut self, slot: Slot, waypoint: Pos, beyond: Distance, speed: Distance) {
        let (tick, may_change_aim) = (self.state.tick, !self.state.units.minds[slot].course.is_on_last_stretch());
        let (body, gait) = (&mut self.state.units.bodies[slot], &mut self.state.units.minds[slot].gait);
        let way = waypoint - body.pos;
        let (distance, stride, wish) = (way.length(), self.land.stride(body, speed), way.angle());
        body.activity = Activity::Walking;
        body.wish = wish;
        gait.note_progress(distance + beyond, may_change_aim, tick);
        if distance == Distance(0) {
            return;
        }
        if distance.0 < stride.0 * THINK_TICKS as i32 {
            body.thinks_at = body.thinks_at.min(tick + (distance.0 / stride.0).max(1) as Tick);
        }
        match self.set_off(slot, way.scaled(stride.0.min(distance.0), distance.0), wish) {
            Ok(()) => {
                let gait = &mut self.state.units.minds[slot].gait;
                if gait.stuck_ticks(tick) == 0 {
                    (gait.hand, gait.is_shut_out) = (0, false);
                    self.coast(slot, distance, stride);
                }
            }
            Err(Obstacle::Wall) => match self.slide(slot, way, stride) {
                Ok(()) => self.state.units.minds[slot].gait.hand |= 1,
                Err(obstacle) => self.get_past(slot, obstacle, stride),
            },
            Err(obstacle) => self.get_past(slot, obstacle, stride),
        }
    }

    /// A marcher with an open way and even ground ahead need not think until it nears its waypoint.
    fn coast(&mut self, slot: Slot, distance: Distance, stride: Distance) {
        let (body, mind, grid) = (
            &self.state.units.bodies[slot],
            &self.state.units.minds[slot],
            self.land.grid(self.state.units.bodies[slot].seat.side),
        );
        let is_steady = matches!(mind.job, Job::March(march) if march.is_in_step()) && mind.target.is_none();
        let ticks = ((distance.0 - TILE) / stride.0).min(LONGEST_COAST_TICKS);
        let is_even =
            |ticks: i32| grid.cost((body.pos + body.velocity.scaled(ticks, 1)).tile()) == grid.cost(body.pos.tile());
        if is_steady && ticks > 0 && is_even(ticks) && is_even(ticks / 2) {
            self.nap(slot, ticks as Tick, false);
        }
    }

    #[inline]
    pub(crate) fn has_way_opened(&self, slot: Slot) -> bool {
        let body = &self.state.units.bodies[slot];
        let to = body.pos + body.wish.offset(Distance(TILE / 8));
        self.land.grid(body.seat.side).fits(to) && self.crowd.has_room(to, Some(body.pos))
    }

    pub(crate) fn back_away(&mut self, slot: Slot, from: Pos) {
        let body = &self.state.units.bodies[slot];
        let to = body.pos + (body.pos - from).with_length(Distance::tiles(1));
        // Backwards is slower, or no swordsman could ever catch a slinger.
        self.walk_towards(slot, to, Distance(0), Distance(self.scenario.rules.unit(body.kind).speed.0 * 5 / 8));
    }

    /// Walks beside someone, the way that they are going.
    pub(crate) fn keep_step(&mut self, slot: Slot, with: &Body) {
        let (body, rules) = (&self.state.units.bodies[slot], &self.scenario.rules);
        let speed = rules.unit(body.kind).speed.min(rules.unit(with.kind).speed);
        self.walk_towards(slot, body.pos + with.velocity.with_length(Distance::tiles(1)), Distance(0), speed);
        self.state.units.minds[slot].gait.restart();
    }

    /// Slides along a wall, or steps clear of a corner that its shoulder has caught on.
    fn slide(&mut self, slot: Slot, way: Offset, stride: Distance) -> Result<(), Obstacle> {
        let (pos, grid) = (self.state.units.bodies[slot].pos, self.land.grid(self.state.units.bodies[slot].seat.side));
        let (tile, step) = (pos.tile(), way.with_length(stride));
        let to_centre = tile.centre() - pos;
        let is_open = |x: i32, y: i32| grid.cost(Tile::new(tile.x + x.signum(), tile.y + y.signum())) != BLOCKED;
        let along = |ahead_is_open: bool, to_centre: i32, wanted: i32| {
            if ahead_is_open { to_centre.clamp(-stride.0, stride.0) } else { wanted.signum() * stride.0 }
        };
        let is_stopped_in_x = !grid.fits(pos + Offset::new(step.x, 0));
        let is_stopped_in_y = !grid.fits(pos + Offset::new(0, step.y));
        let step = match (is_stopped_in_x, is_stopped_in_y) {
            (true, _) if way.x.abs() >= way.y.abs() => Offset::new(0, along(is_open(way.x, 0), to_centre.y, way.y)),
            (_, true) if way.y.abs() >= way.x.abs() => Offset::new(along(is_open(0, way.y), to_centre.x, way.x), 0),
            _ if way.x.abs() >= way.y.abs() => Offset::new(way.x.signum() * stride.0, 0),
            _ => Offset::new(0, way.y.signum() * stride.0),
        };
        self.set_off(slot, step, step.angle())?;
        let body = &mut self.state.units.bodies[slot];
        body.thinks_at = body.thinks_at.min(self.state.tick + 2);
        Ok(())
    }

    fn get_past(&mut self, slot: Slot, obstacle: Obstacle, stride: Distance) {
        let tick = self.state.tick;
        let (Body { pos, wish, .. }, mind) = (self.state.units.bodies[slot], &self.state.units.minds[slot]);
        let (gait, key, has_target) = (mind.gait, mind.key, mind.target.is_some());
        let (response, nearer_hand) = match obstacle {
            Obstacle::Wall => (Response::GoRound, 1),
            Obstacle::Unit(other) => {
                // Those who meet head on both keep to the right.
                let bearing = wish.turn_to((self.state.units.bodies[other].pos - pos).angle());
                (self.meet(slot, other), if bearing > TURN_STEP / 2 { -1 } else { 1 })
            }
        };
        let hand = if gait.hand == 0 { nearer_hand } else { gait.hand };
        let stuck_ticks = gait.stuck_ticks(tick);
        let patient_after = if response == Response::GoRound && !has_target { CYCLE_TICKS } else { RESTLESS_TICKS };
        let is_patient =
            stuck_ticks > patient_after && (stuck_ticks + key % CYCLE_TICKS) % CYCLE_TICKS > RESTLESS_TICKS;
        let own = &mut self.state.units.minds[slot].gait;
        (own.hand, own.is_shut_out) = (hand, response == Response::GoRound);
        let widest = match response {
            Response::Done => return,
            Response::Follow => 2,
            Response::Press | Response::Queue if is_patient => 2,
            Response::Press | Response::Queue => 4,
            Response::GoRound if is_patient => 0,
            Response::GoRound => 6,
        };
        let is_trapped = response == Response::GoRound && !has_target && stuck_ticks >= RESTLESS_TICKS / 2;
        // It keeps to one hand for as long as it can, or it would dither.
        for turn in (1..=widest).map(|steps| hand * steps).chain((1..=widest.min(4)).map(|steps| -hand * steps)) {
            let facing = wish.turned(turn * TURN_STEP);
            match self.set_off(slot, facing.offset(stride), facing) {
                Ok(()) => return self.state.units.minds[slot].gait.hand = turn.signum(),
                Err(Obstacle::Unit(other)) if is_trapped && self.break_out(slot, other) => return,
                Err(_) => {}
            }
        }
        let body = &mut self.state.units.bodies[slot];
        match response {
            Response::Follow => body.thinks_at = tick + 2,
            Response::Queue | Response::GoRound if !is_trapped => {
                self.nap(slot, (stuck_ticks / 2 + THINK_TICKS).min(LONGEST_WAIT_TICKS), true);
            }
            _ => {}
        }
    }

    /// Whether the unit has got no nearer for a while.
    pub(crate) fn is_held_up(&self, slot: Slot) -> bool {
        self.state.units.minds[slot].gait.stuck_ticks(self.state.tick) >= 2 * SETTLE_TICKS
    }

    pub(crate) fn cannot_get_there(&self, slot: Slot) -> bool {
        self.state.units.minds[slot].gait.stuck_ticks(self.state.tick) >= GIVE_UP_TICKS / 2
    }

    pub(super) fn gives_up_on(&self, slot: Slot, place: Pos) -> bool {
        let mind = &self.state.units.minds[slot];
        let stuck_ticks = mind.gait.stuck_ticks(self.state.tick);
        let near_enough = Distance::tiles(1 + (stuck_ticks / SETTLE_TICKS).min(3) as i32);
        let is_near = || self.state.units.bodies[slot].pos.is_within(near_enough, place);
        let patience = if mind.gait.is_shut_out { SHUT_OUT_TICKS } else { GIVE_UP_TICKS };
        stuck_ticks >= SETTLE_TICKS && is_near() || stuck_ticks >= patience && mind.course.is_on_last_stretch()
    }
}
