//! Replaces stretches of a path by straight lines, where those are clear and cost no more.

use independencia_world::{Distance, Offset, Pos, TILE};

use crate::{BASE_COST, Grid};

/// What a straight line may cost beyond the path that it replaces: a little, to be rid of a turn.
const SLACK: i64 = TILE as i64 * BASE_COST as i64 / 16;
/// How closely a turn is placed along a leg. A turn that moves far is placed more roughly, until the next pass.
const PRECISION: i32 = TILE;
/// Testing a line is one step of work, and another for each so much of its length. So is summing its cost.
const LENGTH_PER_TEST_WORK: u32 = 48 * TILE as u32;
const LENGTH_PER_SUM_WORK: u32 = 12 * TILE as u32;

#[derive(Clone, Copy)]
struct Point {
    pos: Pos,
    /// The cost of the path from its start to here, or 0 on a plain grid.
    cost: i64,
}

/// A path of clear legs, with the work spent on it.
pub(crate) struct Path<'a> {
    grid: &'a Grid,
    is_plain: bool,
    points: Vec<Point>,
    pub work: u32,
}

/// A straight line from a turn to a point further along the path.
#[derive(Clone, Copy)]
struct Shortcut {
    end: Point,
    cost: i64,
    /// What it saves on the path.
    gain: i64,
}

impl<'a> Path<'a> {
    pub fn new(grid: &'a Grid, start: Pos) -> Self {
        let mut points = Vec::with_capacity(128);
        points.push(Point { pos: start, cost: 0 });
        Self { grid, is_plain: grid.is_plain(), points, work: 0 }
    }

    pub fn cost(&self) -> u64 {
        self.points.windows(2).map(|leg| self.grid.clear_line_cost(leg[0].pos, leg[1].pos)).sum()
    }

    pub fn is_within(&self, length: Distance) -> bool {
        let mut left = length.0;
        self.points.windows(2).all(|leg| {
            left -= leg[0].pos.distance(leg[1].pos).0;
            left >= 0
        })
    }

    pub fn positions(&self) -> Vec<Pos> {
        self.points.iter().map(|point| point.pos).collect()
    }

    /// Adds a leg that is known to be clear.
    pub fn push(&mut self, pos: Pos) {
        self.push_within(pos, u64::MAX);
    }

    /// Adds a leg that is known to be clear, if it costs no more than `limit`.
    pub fn push_within(&mut self, pos: Pos, limit: u64) -> bool {
        let last = self.last();
        debug_assert!(self.grid.is_clear(last.pos, pos));
        let cost = self.cost_of(last.pos, pos);
        if cost as u64 <= limit && pos != last.pos {
            self.points.push(Point { pos, cost: last.cost + cost });
        }
        cost as u64 <= limit
    }

    pub fn is_clear_to(&mut self, pos: Pos) -> bool {
        self.is_clear(self.last().pos, pos)
    }

    /// Forgets all but the start.
    pub fn restart(&mut self) {
        self.points.truncate(1);
    }

    /// Adds the last leg, and pulls the path taut from each end in turn. The first pull overshoots corners,
    /// and the second takes that back.
    pub fn finish_at(&mut self, end: Pos) {
        self.push(end);
        for _ in 0..2 {
            self.pull();
            let total = self.last().cost;
            self.points.reverse();
            self.points.iter_mut().for_each(|point| point.cost = total - point.cost);
        }
    }

    fn pull(&mut self) {
        let old = std::mem::take(&mut self.points);
        let mut turn = old[0];
        self.points.reserve(old.len());
        self.points.push(turn);
        let mut next = 1;
        while next < old.len() {
            let (reached, mut line) = self.skip_points(turn, &old[next..]);
            next += reached + 1;
            if let Some(&beyond) = old.get(next) {
                line = self.slide_along(turn, line, beyond);
            }
            turn = line.end;
            let cost = self.last().cost + line.cost;
            self.points.push(Point { pos: turn.pos, cost });
        }
    }

    /// A shortcut to as late a point as doubling and then halving the stride finds, and that point's index.
    fn skip_points(&mut self, turn: Point, ahead: &[Point]) -> (usize, Shortcut) {
        let mut best = Shortcut { end: ahead[0], cost: ahead[0].cost - turn.cost, gain: 0 };
        let (mut good, mut bad) = (0, ahead.len());
        while good + 1 < bad {
            let probe = if bad == ahead.len() { (2 * good + 1).min(bad - 1) } else { good.midpoint(bad) };
            let cost = self.line_cost(turn.pos, ahead[probe].pos);
            match cost.and_then(|cost| best.improved(turn, ahead[probe], cost, SLACK)) {
                Some(better) => (good, best) = (probe, better),
                None => bad = probe,
            }
        }
        (good, best)
    }

    /// Moves the end of a shortcut along the leg to `beyond`, for as long as that pays.
    fn slide_along(&mut self, turn: Point, line: Shortcut, beyond: Point) -> Shortcut {
        let (from, leg) = (line.end, beyond.pos - line.end.pos);
        let length = span(leg);
        let (mut good, mut bad, mut best) = (0, length, line);
        while bad - good > PRECISION.max(good / 2) {
            // Most turns are at their corner already, which the first small step shows.
            let probe = if good == 0 { PRECISION } else { (4 * good).min(good.midpoint(bad)) };
            let pos = from.pos + leg.scaled(probe, length);
            let better = self.line_cost(turn.pos, pos).and_then(|cost| {
                let end = Point { pos, cost: from.cost + self.cost_of(from.pos, pos) };
                best.improved(turn, end, cost, 0)
            });
            match better {
                Some(better) => (good, best) = (probe, better),
                None => bad = probe,
            }
        }
        // The new turn is rounded, so it may lie just off the leg, and the rest must be tested again.
        let rest = if good > 0 { self.line_cost(best.end.pos, beyond.pos) } else { None };
        rest.map_or(line, |rest| Shortcut { end: Point { pos: best.end.pos, cost: beyond.cost - rest }, ..best })
    }

    #[inline]
    fn line_cost(&mut self, from: Pos, to: Pos) -> Option<i64> {
        self.is_clear(from, to).then(|| self.cost_of(from, to))
    }

    #[inline]
    fn is_clear(&mut self, from: Pos, to: Pos) -> bool {
        self.work += 1 + span(to - from) as u32 / LENGTH_PER_TEST_WORK;
        self.grid.is_clear(from, to)
    }

    /// Where all ground costs the same, every clear shortcut pays, so legs are not weighed at all.
    #[inline]
    fn cost_of(&mut self, from: Pos, to: Pos) -> i64 {
        if self.is_plain {
            return 0;
        }
        self.work += 1 + span(to - from) as u32 / LENGTH_PER_SUM_WORK;
        self.grid.clear_line_cost(from, to) as i64
    }

    fn last(&self) -> Point {
        self.points[self.points.len() - 1]
    }
}

impl Shortcut {
    fn improved(self, turn: Point, end: Point, cost: i64, slack: i64) -> Option<Shortcut> {
        let gain = end.cost - turn.cost - cost;
        (gain + slack >= self.gain).then_some(Shortcut { end, cost, gain })
    }
}

fn span(offset: Offset) -> i32 {
    offset.x.abs().max(offset.y.abs())
}
