//! `route`: times the game's router, or plain A*, on a Moving AI scenario.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use independencia_nav::movingai::{self, Query};
use independencia_nav::{ExactSearch, Grid, Router};
use independencia_server::catalogue::{load_map, load_rules, read_text};
use independencia_sim::walking_grid;
use independencia_world::{Mode, Pos, Scenario, Tile};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Moving AI map, a game map, or a built-in map's name
    map: PathBuf,
    /// A Moving AI scenario, with one start and goal on each line
    #[arg(long, value_name = "FILE")]
    scen: PathBuf,
    /// Use plain A*, whose routes go from tile to tile
    #[arg(long)]
    exact: bool,
    /// Print one JSON object, with every route
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    prepare_ms: f64,
    routes: Vec<TimedRoute>,
}

#[derive(Serialize)]
struct TimedRoute {
    /// Empty if no route joins the two tiles.
    points: Vec<[f64; 2]>,
    micros: f64,
}

#[derive(Serialize)]
struct Summary {
    prepare_ms: f64,
    queries: usize,
    routes_found: usize,
    mean_micros: f64,
    worst_micros: f64,
}

pub fn run(Arguments { map, scen, exact, json }: &Arguments) -> Result<()> {
    let grid = load_grid(map)?;
    let queries = movingai::parse_scenario(&read_text(scen)?, &grid).with_context(|| scen.display().to_string())?;
    let report = if *exact {
        measure(&queries, || ExactSearch::new(&grid), exact_route)
    } else {
        measure(&queries, || Router::new(grid), game_route)
    };
    if *json { super::report(&report, true) } else { super::report(&report.summary(), false) }
}

fn load_grid(map: &Path) -> Result<Grid> {
    if map.is_file() {
        let text = read_text(map)?;
        if movingai::is_map(&text) {
            return movingai::parse_map(&text).with_context(|| map.display().to_string());
        }
    }
    Ok(walking_grid(&Scenario::new(load_map(map)?, load_rules(None)?, Mode::Battle)))
}

fn game_route(router: &mut Router, query: Query) -> Vec<Pos> {
    let start = query.start.centre();
    let route = router.route(start, query.goal.centre());
    if route.reaches_goal && router.grid().fits(start) { route.points } else { Vec::new() }
}

fn exact_route(search: &mut ExactSearch, query: Query) -> Vec<Pos> {
    search.route(query.start, query.goal).into_iter().flat_map(|(tiles, _)| tiles).map(Tile::centre).collect()
}

fn measure<S>(queries: &[Query], prepare: impl FnOnce() -> S, route: fn(&mut S, Query) -> Vec<Pos>) -> Report {
    let (mut search, prepare_micros) = timed(prepare);
    let routes = queries.iter().map(|&query| {
        let (points, micros) = timed(|| route(&mut search, query));
        TimedRoute { points: points.into_iter().map(Pos::to_tiles).collect(), micros }
    });
    Report { prepare_ms: prepare_micros.round() / 1e3, routes: routes.collect() }
}

/// The result, and the microseconds that it took.
fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (job(), start.elapsed().as_nanos() as f64 / 1e3)
}

impl Report {
    fn summary(&self) -> Summary {
        let micros = || self.routes.iter().map(|route| route.micros);
        Summary {
            prepare_ms: self.prepare_ms,
            queries: self.routes.len(),
            routes_found: self.routes.iter().filter(|route| !route.points.is_empty()).count(),
            mean_micros: (1e3 * micros().sum::<f64>() / self.routes.len().max(1) as f64).round() / 1e3,
            worst_micros: micros().fold(0.0, f64::max),
        }
    }
}
