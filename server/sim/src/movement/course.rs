//! Which way a unit heads: it follows a trail in its own lane, and leaves it for the last stretch.

use independencia_nav::Grid;
use independencia_world::{Distance, Offset, Pos, Side, TICKS_PER_SECOND, TILE, Tick};
use serde::{Deserialize, Serialize};

use super::trails::{LEG, Mark, Trail};
use crate::Sim;
use crate::agent::THINK_TICKS;
use crate::units::{Job, March, Slot};

/// What is this near and in a clear line is walked to straight, whatever the ground.
const STRAIGHT_DISTANCE: Distance = Distance::tiles(12);
/// A unit this near its waypoint turns for the next as soon as it can see it.
const TURN_DISTANCE: Distance = Distance(LEG.0 / 2);
const ARRIVAL_DISTANCE: Distance = Distance(TILE / 16);
/// How near a mark must be for a unit to join the trail there, and how many it tries.
const JOIN_DISTANCE: Distance = Distance::tiles(12);
const JOIN_TRIES: usize = 5;
/// Eighths of its full offset that a unit tries as its lane, so a block narrows no more than it must.
const LANE_EIGHTHS: [i32; 5] = [8, 6, 4, 2, 0];
/// The route work that trying one lane counts as.
const LANE_WORK: usize = 8;
/// The longest that a unit dawdles or hurries to reach its rank.
const MAX_LAG: Distance = Distance::tiles(8);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Course {
    /// Where the trail that it follows leads.
    goal: Pos,
    /// The trail's serial number and the mark that it heads for.
    mark: Option<(u32, u32)>,
    waypoint: Pos,
    /// The walk from the waypoint on.
    beyond: Distance,
    /// It has left its company's trail for its own place.
    is_on_last_stretch: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Underway,
    Arrived,
    TooFar,
}

impl Course {
    pub fn is_on_last_stretch(&self) -> bool {
        self.is_on_last_stretch
    }

    pub fn last_stretch() -> Self {
        Self { is_on_last_stretch: true, ..Self::default() }
    }

    fn go_straight(&mut self, to: Pos) {
        (self.mark, self.waypoint, self.beyond) = (None, to, Distance(0));
    }
}

impl Sim {
    /// Searches from the middle of a company, before any of its members asks from its edge.
    pub(crate) fn lay_trail(&mut self, side: Side, from: Pos, goal: Pos) {
        let trails = &mut self.state.trails[side];
        if !is_a_short_walk(self.land.grid(), from, goal) && trails.can_work() {
            trails.add_branch(&mut self.land.router, from, goal, self.state.tick);
        }
    }

    pub(crate) fn march(&mut self, slot: Slot, march: &March) -> Progress {
        let (pos, grid) = (self.state.units.bodies[slot].pos, self.land.grid());
        if pos.is_within(ARRIVAL_DISTANCE, march.place) || self.gives_up_on(slot, march.place) {
            let body = &mut self.state.units.bodies[slot];
            body.facing = march.facing.unwrap_or(body.facing);
            return Progress::Arrived;
        }
        let (course, offset) = (&mut self.state.units.minds[slot].course, march.place - march.goal);
        let is_heading_there = course.mark.is_none() && course.waypoint == march.place;
        let is_near = course.is_on_last_stretch || pos.is_within(STRAIGHT_DISTANCE, march.place);
        let was_deflected = self.state.units.minds[slot].gait.was_deflected();
        let course = &mut self.state.units.minds[slot].course;
        if is_near
            && ((is_heading_there && course.is_on_last_stretch && !was_deflected) || grid.is_clear(pos, march.place))
        {
            course.is_on_last_stretch = true;
            course.go_straight(march.place);
        } else if course.is_on_last_stretch
            && pos.is_within(LEG + LEG + STRAIGHT_DISTANCE + offset.length(), march.place)
        {
            self.follow_trail(slot, march.place, Offset::ZERO);
        } else {
            course.is_on_last_stretch = false;
            self.follow_trail(slot, march.goal, offset);
            let course = &mut self.state.units.minds[slot].course;
            // In a winding place its own spot may lie well before the trail's end.
            let is_narrowed = course.waypoint != march.place && course.beyond <= offset.length();
            course.is_on_last_stretch =
                course.mark.is_some() && (course.beyond == Distance(0) || is_narrowed && !grid_is_lane(course, march));
        }
        let speed = self.marching_speed(slot, march);
        self.head_on(slot, speed);
        Progress::Underway
    }

    /// Heads for someone who may be moving, unless the walk would be longer than `limit`.
    pub(crate) fn pursue(&mut self, slot: Slot, quarry: Pos, limit: Option<Distance>) -> Progress {
        let (body, course) = (self.state.units.bodies[slot], &mut self.state.units.minds[slot].course);
        course.is_on_last_stretch = false;
        if body.pos.is_within(STRAIGHT_DISTANCE + LEG, quarry) && self.land.grid().is_clear(body.pos, quarry) {
            course.go_straight(quarry);
        } else {
            // The old route serves until the quarry has strayed from it by a good part of the way there.
            let slack = Distance((body.pos.distance(quarry).0 / 4).max(2 * TILE));
            let is_current =
                course.mark.is_some() && course.goal.is_within(slack, quarry) && course.goal.tile() != body.pos.tile();
            let goal = if is_current { course.goal } else { quarry.tile().centre() };
            self.follow_trail(slot, goal, Offset::ZERO);
            let course = &self.state.units.minds[slot].course;
            let is_cut_off = course.beyond == Distance(0) && course.waypoint != goal;
            if limit.is_some_and(|limit| is_cut_off || body.pos.distance(course.waypoint) + course.beyond > limit) {
                return Progress::TooFar;
            }
        }
        self.head_on(slot, self.scenario.rules.unit(body.kind).speed);
        Progress::Underway
    }

    fn head_on(&mut self, slot: Slot, speed: Distance) {
        let Course { waypoint, beyond, .. } = self.state.units.minds[slot].course;
        self.walk_towards(slot, waypoint, beyond, speed);
    }

    /// The group's pace; but one who is ahead of its rank dawdles, and one who is behind hurries.
    fn marching_speed(&mut self, slot: Slot, march: &March) -> Distance {
        let own = self.scenario.rules.unit(self.state.units.bodies[slot].kind).speed;
        let Some(pace) = march.pace else { return own };
        let speed = match march.lag.0 {
            lag if lag > TILE / 2 => own,
            lag if lag < -TILE / 2 => Distance(pace.0 * 5 / 8),
            _ => return pace,
        };
        // Those who dawdle let the others gain too, even on their equals in speed.
        let gained = ((speed.0 - pace.0).abs().max(pace.0 / 8)) * THINK_TICKS as i32;
        let lag = march.lag.0.signum() * (march.lag.0.abs().min(MAX_LAG.0) - gained);
        self.state.units.minds[slot].job = Job::March(March { lag: Distance(lag), ..*march });
        speed
    }

    /// Sets the unit's waypoint. While route work is used up, that is straight ahead.
    fn follow_trail(&mut self, slot: Slot, goal: Pos, offset: Offset) {
        let (tick, body, mind) = (self.state.tick, &self.state.units.bodies[slot], &mut self.state.units.minds[slot]);
        let (pos, trails, course) = (body.pos, &mut self.state.trails[body.seat.side], &mut mind.course);
        let was_deflected = mind.gait.was_deflected();
        let on_trail = course.mark.filter(|_| course.goal == goal);
        let is_due =
            pos.is_within(TURN_DISTANCE, course.waypoint) || (tick + mind.key % 64) % REFRESH_TICKS < THINK_TICKS;
        if on_trail.is_some() && !is_due && !was_deflected {
            return;
        }
        let walker = Walker { grid: self.land.grid(), pos, offset };
        let mut leg = on_trail.and_then(|(serial, mark)| {
            let trail = trails.get(goal, tick).filter(|trail| trail.serial == serial)?;
            Some(walker.go_on(trail, mark as usize, course.waypoint)?.on(trail))
        });
        if leg.is_none() && trails.can_work() {
            let joined =
                trails.get(goal, tick).map(|trail| (walker.join(trail).map(|leg| leg.on(trail)), trail.marks.len()));
            let (joined, marks) = joined.unwrap_or_default();
            trails.spend(marks / 8 + LANE_WORK * if joined.is_some() { 2 } else { JOIN_TRIES * LANE_EIGHTHS.len() });
            leg = joined.or_else(|| {
                let (trail, first) = trails.add_branch(&mut self.land.router, pos, goal, tick);
                let mark = first + usize::from(!trail.marks[first].is_last);
                Some(Leg { mark, waypoint: trail.marks[mark].pos }.on(trail))
            });
        }
        course.goal = goal;
        match leg {
            Some((mark, waypoint, beyond)) => {
                (course.mark, course.waypoint, course.beyond) = (Some(mark), waypoint, beyond)
            }
            None => course.go_straight(goal + offset),
        }
    }
}

/// A unit looks at its trail at least this often, which keeps the trail from being forgotten.
const REFRESH_TICKS: Tick = 2 * TICKS_PER_SECOND;

fn grid_is_lane(course: &Course, march: &March) -> bool {
    course.waypoint.is_within(course.beyond + Distance::tiles(1), march.place)
}

fn is_a_short_walk(grid: &Grid, from: Pos, to: Pos) -> bool {
    from.is_within(STRAIGHT_DISTANCE, to) && grid.is_clear(from, to)
}

#[derive(Clone, Copy)]
struct Leg {
    mark: usize,
    waypoint: Pos,
}

impl Leg {
    fn on(self, trail: &Trail) -> ((u32, u32), Pos, Distance) {
        ((trail.serial, self.mark as u32), self.waypoint, trail.marks[self.mark].remaining)
    }
}

/// A unit, and where it belongs relative to its company's middle.
struct Walker<'a> {
    grid: &'a Grid,
    pos: Pos,
    offset: Offset,
}

impl Walker<'_> {
    /// `None` if the unit has been pushed out of sight of the trail.
    fn go_on(&self, trail: &Trail, mark: usize, waypoint: Pos) -> Option<Leg> {
        let here = trail.marks[mark];
        // A crowd can sweep a unit past its waypoint, and it must not turn back for it.
        let is_past = |next: &Mark| (next.pos - here.pos).dot(self.pos - waypoint) > 0;
        if !here.is_last
            && (self.pos.is_within(TURN_DISTANCE, waypoint) || is_past(&trail.marks[mark + 1]))
            && let Some(leg) = self.lane(trail, mark + 1)
        {
            return Some(leg);
        }
        let is_stranded = self.pos.is_within(ARRIVAL_DISTANCE, waypoint) && !here.is_last;
        if is_stranded {
            // Rounding can put a mark a hair's breadth out of sight; steering slides past such a corner.
            return (waypoint == here.pos).then(|| Leg { mark: mark + 1, waypoint: trail.marks[mark + 1].pos });
        }
        if self.grid.is_clear(self.pos, waypoint) { Some(Leg { mark, waypoint }) } else { self.lane(trail, mark) }
    }

    /// At the nearby mark that leaves the least to walk.
    fn join(&self, trail: &Trail) -> Option<Leg> {
        let middle = self.pos - self.offset;
        let mut near: Vec<_> = (trail.marks.iter().enumerate())
            .filter(|(_, mark)| {
                mark.pos.is_within(JOIN_DISTANCE, middle) || mark.pos.is_within(JOIN_DISTANCE, self.pos)
            })
            .map(|(index, mark)| (middle.distance(mark.pos).0 * 15 / 16 + mark.remaining.0, index))
            .collect();
        near.sort_unstable();
        near.iter().take(JOIN_TRIES).find_map(|&(_, mark)| self.lane(trail, mark))
    }

    /// The widest lane beside the mark that the unit can walk to, and on from.
    fn lane(&self, trail: &Trail, mark: usize) -> Option<Leg> {
        let (grid, here) = (self.grid, trail.marks[mark]);
        let next = if here.is_last { here } else { trail.marks[mark + 1] };
        let suits = |offset: Offset| {
            let beside = here.pos + offset;
            grid.is_clear(self.pos, beside)
                && (offset == Offset::ZERO
                    || grid.is_clear(beside, next.pos + offset) && grid.is_clear(next.pos + offset, next.pos))
        };
        let tries = if self.offset == Offset::ZERO { 1 } else { LANE_EIGHTHS.len() };
        let offset = LANE_EIGHTHS[..tries]
            .iter()
            .map(|&eighths| self.offset.scaled(eighths, 8))
            .find(|&offset| suits(offset))?;
        Some(Leg { mark, waypoint: here.pos + offset })
    }
}
