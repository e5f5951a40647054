//! Finds routes on a grid that changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use independencia_world::{Distance, Pos, TILE, Tile};

use crate::exact::{Goal, TileSearch};
use crate::graph::{Graph, Spot};
use crate::landmarks::{Bearings, Landmarks};
use crate::patch::{STRAIGHT, tile_of};
use crate::reach::{Components, clamp_into};
use crate::search::{Gate, PortalSearch, Query};
use crate::straighten::Path;
use crate::trace::{Recorder, Stage, Witness};
use crate::{BLOCKED, Cost, Grid};

/// A detour to a portal can put a route on the wrong side of an obstacle, at a cost of a few tiles. That
/// matters on a route this short, so it is checked tile by tile.
const SHORT_TILES: i32 = 60;
/// The side of the window for that check. It holds both ends, and all of any sector that they share.
const WINDOW_TILES: u32 = 64;
/// The check looks only for routes that are cheaper by one part in this many.
const WORTHWHILE_SAVING: u64 = 32;
/// A check that has seen this many tiles is on a winding route, which a few tiles more or less hardly change.
const MAX_TILES_CHECKED: u32 = 400;
const WORK_PER_TILE: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The start, each turn, and the end.
    pub points: Vec<Pos>,
    /// False when the route ends at the nearest reachable place instead.
    pub reaches_goal: bool,
    /// The steps that the search took, each very roughly 20 ns, and as many on every machine.
    pub work: u32,
}

/// Routes and their work depend only on the grid it was made with, the grid now, and the query.
/// Clones share whatever edits have not touched.
#[derive(Clone)]
pub struct Router {
    grid: Grid,
    original: Arc<Grid>,
    graph: Graph,
    components: Components,
    /// Measured with each tile at the cheaper of its original and present costs.
    landmarks: Arc<Landmarks>,
    /// For each sector of `graph`, the bearings of its portals.
    bearings: Vec<Arc<[Bearings]>>,
    portal_search: PortalSearch,
    tile_search: TileSearch,
}

impl Router {
    pub fn new(grid: Grid) -> Router {
        let graph = Graph::new(&grid);
        let components = Components::new(&graph);
        let landmarks = Landmarks::new(graph.clone(), &components);
        Router {
            original: Arc::new(grid.clone()),
            bearings: (0..graph.sectors.len()).map(|sector| landmarks.of_portals(&graph, sector)).collect(),
            landmarks: Arc::new(landmarks),
            portal_search: PortalSearch::new(&graph),
            tile_search: TileSearch::new(WINDOW_TILES, WINDOW_TILES),
            grid,
            graph,
            components,
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A route to `to`, or to the nearest reachable place. Every leg is clear, except that where `from`
    /// does not fit the first leg leads to the nearest place that does.
    pub fn route(&mut self, from: Pos, to: Pos) -> Route {
        self.find_route(from, to, &mut ())
    }

    /// The same route, and what was done to find it.
    pub fn trace(&mut self, from: Pos, to: Pos) -> (Route, Vec<Stage>) {
        let mut recorder = Recorder::default();
        (self.find_route(from, to, &mut recorder), recorder.stages)
    }

    /// The tile of each portal.
    pub fn portals(&self) -> Vec<Tile> {
        let of_sector = |sector: usize| (0..self.graph.sectors[sector].portals.len()).map(move |it| (sector, it));
        let all = (0..self.graph.sectors.len()).flat_map(of_sector).map(|(sector, it)| self.graph.portal(sector, it));
        BTreeMap::from_iter(all).into_values().collect()
    }

    fn find_route(&mut self, from: Pos, to: Pos, witness: &mut impl Witness) -> Route {
        let mut work = 1;
        let Some((start, end)) = self.ends(from, to, &mut work) else {
            return Route { points: vec![from], reaches_goal: false, work };
        };
        witness.tell(|recorder| recorder.stages.extend((end != to).then_some(Stage::NearestGoal(end))));
        let mut points = self.join(start, end, &mut work, witness);
        if start != from {
            points.insert(0, from);
        }
        Route { points, reaches_goal: end == to, work }
    }

    /// Where `route` would end.
    pub fn nearest_reachable(&self, from: Pos, to: Pos) -> Pos {
        self.ends(from, to, &mut 0).map_or(from, |(_, end)| end)
    }

    /// Whether one can walk between the tiles of the two places.
    pub fn are_connected(&self, one: Pos, other: Pos) -> bool {
        self.component(one.tile()).is_some_and(|label| self.component(other.tile()) == Some(label))
    }

    /// Changes some tiles' costs, and repairs the sectors that hold them. Tiles outside the grid are ignored.
    pub fn set_costs(&mut self, edits: &[(Tile, Cost)]) {
        let (mut changed, mut cheapest_changed) = (Vec::new(), Vec::new());
        for &(tile, cost) in edits {
            let (original, old) = (self.original.cost(tile), self.grid.cost(tile));
            if self.grid.set_cost(tile, cost) {
                changed.push(tile);
                cheapest_changed.extend((cheaper(original, old) != cheaper(original, cost)).then_some(tile));
            }
        }
        let mut stale = self.graph.sectors_holding(&changed);
        for &sector in &stale {
            self.graph.rebuild(sector, |tile| self.grid.cost(tile));
        }
        self.components.repair(&self.graph, &stale);
        if !cheapest_changed.is_empty() {
            self.measure_landmarks(&cheapest_changed);
            stale = (0..self.graph.sectors.len()).collect();
        }
        for sector in stale {
            self.bearings[sector] = self.landmarks.of_portals(&self.graph, sector);
        }
    }

    /// Ground cheaper than the original can be a shortcut, which old landmarks would lead searches away from.
    fn measure_landmarks(&mut self, changed: &[Tile]) {
        let mut cheapest = self.landmarks.graph.clone();
        for sector in cheapest.sectors_holding(changed) {
            cheapest.rebuild(sector, |tile| cheaper(self.original.cost(tile), self.grid.cost(tile)));
        }
        let components = Components::new(&cheapest);
        self.landmarks = Arc::new(Landmarks::new(cheapest, &components));
    }

    /// Two connected places that fit, as near as can be to those asked for. `None` if no tile is open.
    fn ends(&self, from: Pos, to: Pos, work: &mut u32) -> Option<(Pos, Pos)> {
        let start = self.nearest(from, |_| true, work)?;
        let component = self.component(start.tile())?;
        Some((start, self.nearest(to, |label| label == component, work)?))
    }

    fn nearest(&self, pos: Pos, is_wanted: impl Fn(u32) -> bool, work: &mut u32) -> Option<Pos> {
        if self.component(pos.tile()).is_some_and(&is_wanted) {
            return Some(if self.grid.fits(pos) { pos } else { clamp_into(pos, pos.tile(), 1) });
        }
        let (place, spent) = self.components.nearest(&self.graph, pos, is_wanted);
        *work += spent;
        place
    }

    fn component(&self, tile: Tile) -> Option<u32> {
        self.grid.index(tile).and_then(|_| self.components.of(&self.graph, self.graph.spot(tile)))
    }

    fn join(&mut self, start: Pos, end: Pos, work: &mut u32, witness: &mut impl Witness) -> Vec<Pos> {
        let Router { grid, graph, landmarks, bearings, portal_search, tile_search, .. } = self;
        let (from, to) = (start.tile(), end.tile());
        let mut path = Path::new(grid, start);
        let least_cost = start.distance(end).0 as u64 * u64::from(grid.lowest_cost());
        let is_clear = path.is_clear_to(end);
        let is_taken = is_clear && path.push_within(end, least_cost);
        witness.tell(|recorder| recorder.stages.push(Stage::Line { ends: [start, end], is_clear, is_taken }));
        if !is_taken {
            let query = Query { graph, landmarks, bearings, start: graph.spot(from), goal: graph.spot(to) };
            let gates = portal_search.run(&query, work, witness);
            if !gates.is_empty() {
                follow_gates(&mut path, &query, &gates);
                finish(&mut path, end, witness);
            }
            if path.is_within(Distance::tiles(SHORT_TILES))
                && let to_beat = (!gates.is_empty()).then(|| path.cost())
                && let Some(tiles) = search_tiles(tile_search, grid, from, to, to_beat, work, witness)
            {
                path.restart();
                tiles.iter().for_each(|tile| path.push(tile.centre()));
                finish(&mut path, end, witness);
            }
        }
        *work += path.work;
        path.positions()
    }
}

fn finish(path: &mut Path, end: Pos, witness: &mut impl Witness) {
    witness.tell(|recorder| recorder.stages.push(Stage::Walk(path.positions())));
    path.finish_at(end);
    witness.tell(|recorder| recorder.stages.push(Stage::Taut(path.positions())));
}

/// A walk that is notably cheaper than `to_beat`. Without one to beat, no portal lies on the way, so the
/// tiles share a sector and a walk is sure to be found.
fn search_tiles(
    search: &mut TileSearch,
    grid: &Grid,
    from: Tile,
    to: Tile,
    to_beat: Option<u64>,
    work: &mut u32,
    witness: &mut impl Witness,
) -> Option<Vec<Tile>> {
    let mut goal = Goal::unbounded(to, grid.commonest_cost());
    if let Some(cost) = to_beat {
        (goal.cost_limit, goal.tile_limit) = (cost - cost / WORTHWHILE_SAVING, MAX_TILES_CHECKED);
    }
    let half = WINDOW_TILES as i32 / 2;
    let corner = Tile::new(from.x.midpoint(to.x) - half, from.y.midpoint(to.y) - half);
    let found = search.run(grid, corner, from, goal, witness);
    witness.tell(|recorder| recorder.end_search(Stage::Tiles));
    *work += WORK_PER_TILE * (1 + search.tiles_seen());
    found.map(|(tiles, _)| tiles)
}

/// Extends a path from the start through each gate to the centre of the goal's tile.
fn follow_gates(path: &mut Path, query: &Query, gates: &[Gate]) {
    let graph = query.graph;
    let mut cell = query.start.cell;
    path.push(graph.tile(query.start).centre());
    let mut last_portal = 0;
    for &Gate { sector: index, portal } in gates {
        let (sector, origin) = (&graph.sectors[index], graph.origin(index));
        let target = tile_of(sector.portals[portal].cell.into(), origin).centre();
        let is_clear = sector.has_no_obstacle || path.is_clear_to(target);
        if !(is_clear && path.push_within(target, as_line_cost(sector.cost_to(cell, portal)))) {
            sector.walk(cell, portal, |turn| path.push(tile_of(turn, origin).centre()));
            path.push(target);
        }
        let (ahead, there) = graph.beyond(index, sector.portals[portal]);
        cell = graph.sectors[ahead].portals[there].cell.into();
        last_portal = if ahead == query.goal.sector { there } else { portal };
    }
    let (goal, mut turns) = (query.goal, Vec::new());
    graph.sectors[goal.sector].walk(goal.cell, last_portal, |turn| turns.push(turn));
    for cell in turns.into_iter().rev().chain([goal.cell]) {
        path.push(graph.tile(Spot { cell, ..goal }).centre());
    }
}

/// A cost within a sector as `Grid::line_cost` counts, rounded up to cover the short diagonals of sectors.
fn as_line_cost(cost: u32) -> u64 {
    u64::from(cost) * (TILE + TILE / 64) as u64 / u64::from(2 * STRAIGHT)
}

fn cheaper(a: Cost, b: Cost) -> Cost {
    if a == BLOCKED || b == BLOCKED { a.max(b) } else { a.min(b) }
}
