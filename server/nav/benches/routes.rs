//! Compares the router with plain A* on weighted ground, and its preparation and repair with
//! `hierarchical_pathfinding`, on one thread.
//!
//! `cargo bench -p independencia-nav -- MAP...`, with absolute paths, each with MAP.scen beside it.

#![allow(clippy::disallowed_types)]

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use hierarchical_pathfinding::prelude::{MooreNeighborhood, PathCache, PathCacheConfig};
use independencia_nav::movingai::{self, Query};
use independencia_nav::{BASE_COST, BLOCKED, Cost, ExactSearch, Grid, Router};
use independencia_world::Tile;

const QUERIES: usize = 100;
const EDITS: usize = 100;
const EDIT_SIDE: i32 = 4;
/// Each time is the least of this many runs, but for plain A* and the peer, which run once.
const RUNS: usize = 3;
/// Dear ground comes in squares of these sides: scattered tiles, copses and woods.
const PATCH_SIDES: [i32; 3] = [1, 6, 25];

/// The sides of the peer's chunks. Its default is 8, and it repairs larger ones much more slowly.
const PEER_CHUNKS: [usize; 2] = [8, 32];

/// Named figures for one map.
type Figures = Vec<(String, f64)>;

fn main() -> Result<()> {
    let paths: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    if paths.is_empty() {
        println!("skipped: name some Moving AI maps");
        return Ok(());
    }
    let columns: Vec<Figures> = paths.iter().map(|path| measure(path).context(path.clone())).collect::<Result<_>>()?;
    print!("{:44}", "");
    for name in paths.iter().filter_map(|path| path.rsplit('/').next()).chain(["mean"]) {
        print!(" {name:>9.9}");
    }
    for (row, (label, _)) in columns[0].iter().enumerate() {
        print!("\n{label:44}");
        let values = || columns.iter().map(|figures| figures[row].1);
        values().chain([mean(values())]).for_each(|value| print!(" {value:9.1}"));
    }
    println!();
    Ok(())
}

fn measure(path: &str) -> Result<Figures> {
    let grid = movingai::parse_map(&std::fs::read_to_string(path)?)?;
    let scenario = std::fs::read_to_string(format!("{path}.scen")).context("its .scen file")?;
    let mut queries = movingai::parse_scenario(&scenario, &grid)?;
    queries.retain(|query| query.start != query.goal && grid.cost(query.start).min(grid.cost(query.goal)) != BLOCKED);
    ensure!(!queries.is_empty(), "the scenario has no usable query");
    Rng::with_seed(1).shuffle(&mut queries);
    queries.truncate(QUERIES);
    let mut figures = edits(&grid, &queries)?;
    for side in PATCH_SIDES {
        figures.extend(weighted(&grid, &queries, side)?);
    }
    Ok(figures)
}

/// A third of the ground costs 1.5 to 3 times as much as grass.
fn weighted(plain: &Grid, queries: &[Query], patch_side: i32) -> Result<Figures> {
    let grid = Grid::new(plain.width(), plain.height(), |tile| {
        let mut rng = Rng::with_seed(((tile.y / patch_side) << 16 | (tile.x / patch_side)) as u64);
        if plain.cost(tile) != BLOCKED && rng.u8(..3) == 0 { rng.u8(15..=30) } else { plain.cost(tile) }
    });
    let (mut router, mut exact) = (Router::new(grid.clone()), ExactSearch::new(&grid));
    let (mut exact_micros, mut excess) = (Vec::new(), Vec::new());
    for query in queries {
        let mut best = None;
        exact_micros.push(micros(|| best = exact.route(query.start, query.goal)));
        let route = router.route(query.start.centre(), query.goal.centre());
        let cost: Option<u64> = route.points.windows(2).map(|leg| grid.line_cost(leg[0], leg[1])).sum();
        let (cost, (_, best)) = cost.zip(best).with_context(|| format!("no legal route for {query:?}"))?;
        excess.push(100.0 * (cost as f64 / best as f64 - 1.0));
    }
    let figures = [
        ("route, µs", route_micros(&mut router, queries)),
        ("plain A*, µs", mean(exact_micros)),
        ("mean cost over A*, %", mean(excess.iter().copied())),
        ("worst cost over A*, %", excess.into_iter().fold(f64::MIN, f64::max)),
    ];
    Ok(figures.map(|(label, value)| (format!("patches of {patch_side}: {label}"), value)).into())
}

/// Raises barricades one after another, takes them down again, and then digs holes in the map's own walls.
fn edits(grid: &Grid, queries: &[Query]) -> Result<Figures> {
    let mut rng = Rng::with_seed(2);
    let mut squares = |has_cost: fn(Cost) -> bool| {
        let corners = (0..grid.height() as i32 - EDIT_SIDE)
            .flat_map(|y| (0..grid.width() as i32 - EDIT_SIDE).map(move |x| Tile::new(x, y)));
        let square =
            |at: Tile| (0..EDIT_SIDE.pow(2)).map(move |i| Tile::new(at.x + i % EDIT_SIDE, at.y + i / EDIT_SIDE));
        let beside_ground = |at: &Tile| has_cost(grid.cost(*at)) && square(*at).any(|tile| grid.cost(tile) != BLOCKED);
        let mut corners: Vec<Tile> = corners.filter(beside_ground).collect();
        rng.shuffle(&mut corners);
        corners.into_iter().take(EDITS).map(|at| square(at).collect()).collect::<Vec<Vec<Tile>>>()
    };
    let (on_ground, on_walls) = (squares(|cost| cost != BLOCKED), squares(|cost| cost == BLOCKED));
    ensure!(!on_ground.is_empty() && !on_walls.is_empty(), "the map needs both ground and walls");
    let with_costs = |squares: &[Vec<Tile>], cost: &dyn Fn(Tile) -> Cost| -> Vec<Vec<(Tile, Cost)>> {
        squares.iter().map(|tiles| tiles.iter().map(|&tile| (tile, cost(tile))).collect()).collect()
    };
    let phases = [
        ("barricade up", with_costs(&on_ground, &|_| BLOCKED)),
        ("barricade down", with_costs(&on_ground, &|tile| grid.cost(tile))),
        ("hole in a wall", with_costs(&on_walls, &|_| BASE_COST)),
    ];

    let mut router = Router::new(grid.clone());
    let mut figures = vec![("prepare, ms".into(), least(|| micros(|| Router::new(grid.clone()))) / 1e3)];
    let mut peers = Vec::new();
    for chunk in PEER_CHUNKS {
        figures.push((format!("prepare, peer {chunk}, ms"), micros(|| peers.push(Peer::new(grid, chunk))) / 1e3));
    }
    figures.push(("route, µs".into(), route_micros(&mut router, queries)));
    for (name, edits) in phases {
        let before = router.clone();
        let repair = least(|| {
            router = before.clone();
            mean(edits.iter().map(|edit| micros(|| router.set_costs(edit))))
        });
        figures.push((format!("{name}: repair, µs"), repair));
        for (peer, chunk) in peers.iter_mut().zip(PEER_CHUNKS) {
            let repair = mean(edits.iter().map(|edit| micros(|| peer.set_costs(edit))));
            figures.push((format!("{name}: repair, peer {chunk}, µs"), repair));
        }
        figures.push((format!("{name}: route afterwards, µs"), route_micros(&mut router, queries)));
    }
    Ok(figures)
}

struct Peer {
    width: usize,
    costs: Vec<isize>,
    cache: PathCache<MooreNeighborhood>,
}

impl Peer {
    fn new(grid: &Grid, chunk: usize) -> Self {
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        let tile = |index: usize| Tile::new((index % width) as i32, (index / width) as i32);
        let costs: Vec<isize> = (0..width * height).map(|index| Self::cost(grid.cost(tile(index)))).collect();
        let (neighbours, config) = (MooreNeighborhood::new(width, height), PathCacheConfig::with_chunk_size(chunk));
        let cache = PathCache::new((width, height), |(x, y)| costs[y * width + x], neighbours, config);
        Self { width, costs, cache }
    }

    fn set_costs(&mut self, edit: &[(Tile, Cost)]) {
        let points: Vec<_> = edit.iter().map(|(tile, _)| (tile.x as usize, tile.y as usize)).collect();
        for (&(x, y), &(_, cost)) in points.iter().zip(edit) {
            self.costs[y * self.width + x] = Self::cost(cost);
        }
        self.cache.tiles_changed(&points, |(x, y)| self.costs[y * self.width + x]);
    }

    fn cost(cost: Cost) -> isize {
        if cost == BLOCKED { -1 } else { 1 }
    }
}

fn route_micros(router: &mut Router, queries: &[Query]) -> f64 {
    least(|| mean(queries.iter().map(|query| micros(|| router.route(query.start.centre(), query.goal.centre())))))
}

/// Leaves out the time to drop the result.
fn micros<T>(job: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = black_box(job());
    start.elapsed().as_secs_f64() * 1e6
}

fn least(run: impl FnMut() -> f64) -> f64 {
    std::iter::repeat_with(run).take(RUNS).fold(f64::MAX, f64::min)
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
