//! The routes that a side's units share. All routes to one goal form a tree: a unit joins it wherever it can see a
//! mark, and only one that sees none costs a search, which adds a branch for those near it.

use std::collections::BTreeMap;

use independencia_nav::{Grid, Router};
use independencia_world::{Distance, Pos, TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

use super::Course;
use super::band::{Mark, marks_along};

/// A side's route work in a tick, in the router's steps: about a millisecond.
const WORK_PER_TICK: i64 = 50_000;
const UNUSED_TICKS: Tick = 10 * TICKS_PER_SECOND;
/// The route work that measuring the room at one mark counts as.
const MARK_WORK: usize = 12;
/// A tree that has grown this large is felled, since joining it takes a look at every mark.
const MAX_MARKS: usize = 8192;

#[derive(Default, Serialize, Deserialize)]
pub struct Trails {
    by_goal: BTreeMap<Pos, Trail>,
    /// A search is never cut short; one that overdraws this is paid for in the next ticks.
    work_left: i64,
    planted: u32,
    pub searches: u64,
    pub has_pending: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Trail {
    /// Tells this tree from an earlier one with the same goal.
    pub serial: u32,
    pub marks: Vec<Mark>,
    used_at: Tick,
}

impl Trails {
    pub fn start_tick(&mut self, tick: Tick) {
        self.work_left = self.work_left.min(0) + WORK_PER_TICK;
        self.has_pending = false;
        if tick.is_multiple_of(TICKS_PER_SECOND) {
            self.by_goal.retain(|_, trail| tick - trail.used_at < UNUSED_TICKS);
        }
    }

    /// For a state from a file: whether every trail has an end, and those who follow one are at one of its marks.
    pub fn is_sound<'a>(&self, mut courses: impl Iterator<Item = &'a Course>) -> bool {
        let lengths: BTreeMap<_, _> = self.by_goal.values().map(|trail| (trail.serial, trail.marks.len())).collect();
        let is_mark = |(serial, mark): (u32, u32)| {
            serial <= self.planted && lengths.get(&serial).is_none_or(|length| (mark as usize) < *length)
        };
        self.by_goal
            .values()
            .all(|trail| trail.marks.last().is_some_and(|mark| mark.is_last) && trail.serial <= self.planted)
            && lengths.len() == self.by_goal.len()
            && courses.all(|course| course.mark.is_none_or(is_mark))
    }

    /// The land has changed, so every route is in doubt.
    pub fn fell_all(&mut self) {
        self.by_goal.clear();
    }

    pub fn get(&mut self, goal: Pos, tick: Tick) -> Option<&Trail> {
        let trail = self.by_goal.get_mut(&goal)?;
        trail.used_at = tick;
        Some(trail)
    }

    /// False if this tick's work is used up, and the caller must ask again in the next.
    pub fn can_work(&mut self) -> bool {
        self.has_pending |= self.work_left <= 0;
        self.work_left > 0
    }

    pub fn spend(&mut self, work: usize) {
        self.work_left -= work as i64;
    }

    pub fn search(&mut self, router: &mut Router, from: Pos, goal: Pos) -> Vec<Pos> {
        let route = router.route(from, goal);
        self.work_left -= i64::from(route.work);
        self.searches += 1;
        route.points
    }

    /// Returns the tree, and the place in it of the new branch's first mark.
    pub fn add_branch(
        &mut self,
        grid: &Grid,
        route: &[Pos],
        goal: Pos,
        width: Distance,
        tick: Tick,
    ) -> (&Trail, usize) {
        let marks = marks_along(grid, route, width);
        self.spend(marks.len() * MARK_WORK);
        self.planted += 1;
        let fresh = || Trail { serial: self.planted, marks: Vec::new(), used_at: tick };
        let trail = self.by_goal.entry(goal).or_insert_with(fresh);
        if trail.marks.len() > MAX_MARKS {
            *trail = fresh();
        }
        let first = trail.marks.len();
        trail.marks.extend(marks);
        trail.used_at = tick;
        (trail, first)
    }
}
