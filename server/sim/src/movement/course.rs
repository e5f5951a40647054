//! Which way a unit heads: it follows a trail in its own lane, and leaves it for the last stretch.

use independencia_nav::Grid;
use independencia_world::{Distance, Pos, TILE};
use serde::{Deserialize, Serialize};

use super::band::Lane;
use super::trails::Trail;
use crate::Sim;
use crate::agent::THINK_TICKS;
use crate::land::is_in_line;
use crate::units::{Job, March, Slot};

/// What is this near and in a clear line is walked to straight, whatever the ground.
const STRAIGHT_DISTANCE: Distance = Distance::tiles(12);
/// A unit this near its waypoint looks for the next.
const TURN_DISTANCE: Distance = Distance(3 * TILE / 2);
/// It then takes the farthest that it can see of this many marks.
const LOOK_AHEAD_MARKS: usize = 2;
const ARRIVAL_DISTANCE: Distance = Distance(TILE / 16);
/// How near a mark must be for a unit to join the trail there: more than half a company's depth.
const JOIN_DISTANCE: Distance = Distance::tiles(24);
const JOIN_TRIES: usize = 12;
/// How much farther than the nearest mark a unit goes to join. More would cut across slow ground.
const SHORT_CUT: Distance = Distance::tiles(4);
const GLIMPSE_DISTANCE: Distance = Distance::tiles(4);
/// A straggler's own branch has few on it, and needs no wide swings.
const BRANCH_WIDTH: Distance = Distance::tiles(4);
/// The most that a unit dawdles or hurries by to reach its rank.
const MAX_LAG: Distance = Distance::tiles(8);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Course {
    /// Where the trail that it follows leads.
    goal: Pos,
    /// The trail's serial number and the mark that it heads for.
    pub(super) mark: Option<(u32, u32)>,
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

pub fn is_a_short_walk(grid: &Grid, from: Pos, to: Pos) -> bool {
    from.is_within(STRAIGHT_DISTANCE, to) && grid.is_clear(from, to)
}

impl Sim {
    pub(crate) fn march(&mut self, slot: Slot, mut march: March) -> Progress {
        let (body, grid) = (self.state.units.bodies[slot], self.land.grid(self.state.units.bodies[slot].seat.side));
        if march.file.is_none()
            && (body.pos.is_within(ARRIVAL_DISTANCE, march.place) || self.gives_up_on(slot, march.place))
        {
            self.state.units.bodies[slot].facing = march.facing.unwrap_or(body.facing);
            return Progress::Arrived;
        }
        let mind = &mut self.state.units.minds[slot];
        let (course, was_deflected) = (&mut mind.course, mind.gait.was_deflected());
        let is_on_trail = course.mark.is_some() && course.goal == march.goal;
        let is_near_end = |reach: Distance| {
            is_on_trail
                && course.beyond <= reach
                && body.pos.is_within(Distance(reach.0 - course.beyond.0), course.waypoint)
        };
        let leaves_trail = match march.file {
            Some(file) => is_near_end(file.claim_distance),
            None => is_near_end(TURN_DISTANCE + TURN_DISTANCE) || is_a_short_walk(grid, body.pos, march.place),
        };
        if leaves_trail && !course.is_on_last_stretch {
            course.is_on_last_stretch = true;
            mind.gait.restart();
        }
        if let Some(file) = march.file.take_if(|_| leaves_trail) {
            march.place = self.state.files[body.seat.side].claim(march.group, file).unwrap_or(march.place);
        }
        if !course.is_on_last_stretch {
            self.follow_trail(slot, march.goal, march.lane);
        } else if course.mark.is_some() || course.waypoint != march.place || was_deflected {
            if grid.is_clear(body.pos, march.place) {
                course.go_straight(march.place);
            } else {
                self.follow_trail(slot, march.place, Lane::default());
            }
        }
        let speed = marching_speed(&mut march, self.scenario.rules.unit(body.kind).speed);
        self.state.units.minds[slot].job = Job::March(march);
        self.head_on(slot, speed);
        Progress::Underway
    }

    /// Heads for someone who may be moving, unless the walk would be longer than `limit`.
    pub(crate) fn pursue(&mut self, slot: Slot, quarry: Pos, limit: Option<Distance>) -> Progress {
        let (body, course) = (self.state.units.bodies[slot], &mut self.state.units.minds[slot].course);
        // After a chase the way back may be another, so it finds the trail again unless it is still near.
        course.is_on_last_stretch = false;
        if body.pos.is_within(JOIN_DISTANCE, quarry) && self.land.grid(body.seat.side).is_clear(body.pos, quarry) {
            course.go_straight(quarry);
        } else {
            // The old route serves until the quarry has strayed from it by a good part of the way there.
            let slack = Distance((body.pos.distance(quarry).0 / 4).max(2 * TILE));
            let is_current =
                course.mark.is_some() && course.goal.is_within(slack, quarry) && course.goal.tile() != body.pos.tile();
            let goal = if is_current { course.goal } else { quarry.tile().centre() };
            if limit.is_some() && !self.land.routers[body.seat.side].are_connected(body.pos, goal) {
                return Progress::TooFar;
            }
            self.follow_trail(slot, goal, Lane::default());
            let course = &self.state.units.minds[slot].course;
            if limit.is_some_and(|limit| body.pos.distance(course.waypoint) + course.beyond > limit) {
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

    /// Sets the unit's waypoint. While route work is used up, it heads straight for its place.
    fn follow_trail(&mut self, slot: Slot, goal: Pos, lane: Lane) {
        let (tick, body, mind) = (self.state.tick, &self.state.units.bodies[slot], &mut self.state.units.minds[slot]);
        let (pos, trails, course) = (body.pos, &mut self.state.trails[body.seat.side], &mut mind.course);
        let was_deflected = mind.gait.was_deflected();
        let on_trail = course.mark.filter(|_| course.goal == goal);
        if on_trail.is_some() && !was_deflected && !pos.is_within(TURN_DISTANCE, course.waypoint) {
            return;
        }
        let walker = Walker { grid: self.land.grid(body.seat.side), pos, lane };
        let mut leg = on_trail.and_then(|(serial, mark)| {
            walker.go_on(trails.get(goal, tick).filter(|trail| trail.serial == serial)?, mark as usize, course.waypoint)
        });
        if leg.is_none() && trails.can_work() {
            let (joined, marks) =
                trails.get(goal, tick).map_or((None, 0), |trail| (walker.join(trail), trail.marks.len()));
            trails.spend(marks / 4 + if joined.is_some() { 4 } else { 4 * JOIN_TRIES });
            leg = joined.or_else(|| {
                let route = trails.search(&mut self.land.routers[body.seat.side], pos, goal);
                let (trail, first) =
                    trails.add_branch(self.land.grid(body.seat.side), &route, goal, lane.width.min(BRANCH_WIDTH), tick);
                let mark = first + usize::from(!trail.marks[first].is_last);
                Some(Leg::to(trail, mark, trail.marks[mark].pos))
            });
        }
        course.goal = goal;
        match (leg, mind.job) {
            (Some(leg), _) => {
                (course.mark, course.waypoint, course.beyond) = (Some(leg.mark), leg.waypoint, leg.beyond)
            }
            (None, Job::March(march)) if march.goal == goal => course.go_straight(march.place),
            (None, _) => course.go_straight(goal),
        }
    }
}

/// The group's pace; but one who is ahead of its rank dawdles, and one who is behind hurries.
fn marching_speed(march: &mut March, own: Distance) -> Distance {
    let Some(pace) = march.pace.filter(|_| !march.is_in_step()) else { return march.pace.unwrap_or(own) };
    let speed = if march.lag.0 > 0 { own } else { Distance(pace.0 * 5 / 8) };
    let gained = (speed.0 - pace.0).abs().max(pace.0 / 8) * THINK_TICKS as i32;
    march.lag = Distance(march.lag.0.signum() * (march.lag.0.abs().min(MAX_LAG.0) - gained));
    speed
}

struct Leg {
    mark: (u32, u32),
    waypoint: Pos,
    beyond: Distance,
}

impl Leg {
    fn to(trail: &Trail, mark: usize, waypoint: Pos) -> Self {
        Self { mark: (trail.serial, mark as u32), waypoint, beyond: trail.marks[mark].remaining }
    }
}

struct Walker<'a> {
    grid: &'a Grid,
    pos: Pos,
    lane: Lane,
}

impl Walker<'_> {
    /// `None` if the unit has been pushed out of sight of the trail.
    fn go_on(&self, trail: &Trail, mark: usize, waypoint: Pos) -> Option<Leg> {
        let here = &trail.marks[mark];
        let ahead = trail.marks[mark..].iter().take(LOOK_AHEAD_MARKS).take_while(|mark| !mark.is_last).count();
        // A crowd can sweep a unit past its waypoint, and it must not turn back for it.
        let is_past = || (trail.marks[mark + 1].pos - here.pos).dot(self.pos - waypoint) > 0;
        if ahead > 0 && (self.pos.is_within(TURN_DISTANCE, waypoint) || is_past()) {
            let onward = (1..=ahead).rev().find_map(|step| self.in_lane(trail, mark + step));
            if let Some(leg) = onward.or_else(|| self.on_route(trail, mark + 1)).or_else(|| self.on_route(trail, mark))
            {
                return Some(leg);
            }
        }
        let is_in_sight = self.sees(waypoint) || self.glimpses(waypoint);
        let back = || (mark > 0 && !trail.marks[mark - 1].is_last).then(|| self.reach(trail, mark - 1))?;
        is_in_sight.then(|| Leg::to(trail, mark, waypoint)).or_else(|| self.reach(trail, mark)).or_else(back)
    }

    /// A little ahead of the nearest mark.
    fn join(&self, trail: &Trail) -> Option<Leg> {
        let mut near: Vec<_> = (trail.marks.iter().enumerate())
            .map(|(index, mark)| (index, mark.in_lane(self.lane)))
            .filter(|(_, spot)| spot.is_within(JOIN_DISTANCE, self.pos))
            .map(|(index, spot)| (self.pos.distance(spot), index))
            .collect();
        near.sort_unstable();
        let (distance, _) = *near.first()?;
        let handy = near.iter().take_while(|(other, _)| *other <= distance + SHORT_CUT);
        let &(_, best) = handy.min_by_key(|&&(distance, mark)| distance.0 * 15 / 16 + trail.marks[mark].remaining.0)?;
        self.reach(trail, best).or_else(|| {
            let nearest = near.iter().take(JOIN_TRIES).filter_map(|&(_, mark)| self.reach(trail, mark));
            nearest.min_by_key(|leg| self.pos.distance(leg.waypoint) + leg.beyond)
        })
    }

    fn reach(&self, trail: &Trail, mark: usize) -> Option<Leg> {
        self.in_lane(trail, mark).or_else(|| self.on_route(trail, mark))
    }

    fn in_lane(&self, trail: &Trail, mark: usize) -> Option<Leg> {
        let spot = trail.marks[mark].in_lane(self.lane);
        self.sees(spot).then(|| Leg::to(trail, mark, spot))
    }

    fn on_route(&self, trail: &Trail, mark: usize) -> Option<Leg> {
        let spot = trail.marks[mark].pos;
        (self.sees(spot) || self.glimpses(spot)).then(|| Leg::to(trail, mark, spot))
    }

    fn sees(&self, spot: Pos) -> bool {
        self.grid.is_clear(self.pos, spot)
    }

    /// Whether the spot is near and only a shoulder would catch on the way, which steering mends. Without this
    /// slack everyone would have to tread the very same spot to round a corner.
    fn glimpses(&self, spot: Pos) -> bool {
        self.pos.is_within(GLIMPSE_DISTANCE, spot) && is_in_line(self.grid, self.pos, spot)
    }
}
