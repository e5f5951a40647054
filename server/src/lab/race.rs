//! Plain A* and the game's router, traced and timed on one query.

use std::hint::black_box;
use std::time::{Duration, Instant};

use independencia_nav::movingai::Query;
use independencia_nav::{BASE_COST, BLOCKED, ExactSearch, Grid, Router, Stage};
use independencia_world::{Pos, TILE, Tile};

/// The fewest runs that have a median, and enough to steady that of a search of microseconds.
const TIMED_RUNS: std::ops::RangeInclusive<usize> = 3..=201;
/// Someone is waiting, so a long search gets only as many runs as fit in this.
const TIMING_BUDGET: Duration = Duration::from_millis(30);

pub struct Race {
    pub query: Query,
    pub outcome: Outcome,
    pub plain: Run,
    pub router: Run,
    /// All of the router's, searched or not.
    pub portals: Vec<Tile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Reached,
    StartBlocked,
    GoalBlocked,
    CutOff,
}

pub struct Run {
    pub stages: Vec<Stage>,
    /// Where there is no way to the goal, plain A* has none, and the router's ends as near as it can.
    pub route: Vec<Pos>,
    /// In tiles.
    pub length: f64,
    /// In tiles of grass.
    pub cost: f64,
    /// The median of several untraced runs.
    pub time: Duration,
}

pub fn in_tiles_of_grass(cost: u64) -> f64 {
    cost as f64 / f64::from(TILE * i32::from(BASE_COST))
}

impl Race {
    pub(super) fn run(mut router: Router, query @ Query { start, goal }: Query) -> Self {
        let (route, stages) = router.trace(start.centre(), goal.centre());
        let time = median_time(|| router.route(start.centre(), goal.centre()));
        let grid = router.grid();
        let mut exact = ExactSearch::new(grid);
        let (found, search) = exact.trace(start, goal);
        let outcome = match found {
            Some(_) => Outcome::Reached,
            None if grid.cost(start) == BLOCKED => Outcome::StartBlocked,
            None if grid.cost(goal) == BLOCKED => Outcome::GoalBlocked,
            None => Outcome::CutOff,
        };
        let walk = found.into_iter().flat_map(|(tiles, _)| tiles).map(Tile::centre).collect();
        let plain = Run::new(grid, vec![Stage::Tiles(search)], walk, median_time(|| exact.route(start, goal)));
        Self { query, outcome, plain, router: Run::new(grid, stages, route.points, time), portals: router.portals() }
    }
}

impl Run {
    fn new(grid: &Grid, stages: Vec<Stage>, route: Vec<Pos>, time: Duration) -> Self {
        let length = route.windows(2).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1]).to_tiles());
        // Only a first leg out of a blocked start has no cost.
        let cost = in_tiles_of_grass(route.windows(2).filter_map(|leg| grid.line_cost(leg[0], leg[1])).sum());
        Self { stages, route, length, cost, time }
    }
}

fn median_time<T>(mut search: impl FnMut() -> T) -> Duration {
    let mut times: Vec<Duration> = Vec::new();
    // The quickest run is the measure, since a busy machine holds some up and then more are needed, not fewer.
    let has_time =
        |times: &[Duration]| times.len() < *TIMED_RUNS.end() && times[0] * (times.len() as u32) < TIMING_BUDGET;
    while times.len() < *TIMED_RUNS.start() || has_time(&times) {
        let began = Instant::now();
        black_box(search());
        times.push(began.elapsed());
        times.sort();
    }
    times[times.len() / 2]
}
