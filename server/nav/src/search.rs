//! A* from portal to portal. Each sector that it enters keeps its own exits in order, eight at a time,
//! so the queue holds only the best exit of each sector.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use independencia_world::TILE;
use wide::i32x8;

use crate::graph::{Graph, Spot};
use crate::landmarks::{Bearings, Landmarks};
use crate::patch::STRAIGHT;
use crate::sector::{LANES, MAX_CROSSING, NO_WAY, Sector};
use crate::trace::{Recorder, Stage, Witness};

/// Estimates are raised by a sixteenth, which settles the many near ties in favour of going on.
/// Much more than that, and routes start to take the wrong side of obstacles.
const HASTE_SHIFT: u32 = 4;
const WORK_PER_EXPANSION: u32 = 3;

/// A lane holds a cost above the index of a portal, so that one minimum finds both.
const PORTAL_BITS: u32 = 6;
const PORTAL_MASK: i32 = (1 << PORTAL_BITS) - 1;
const FROM_START: usize = PORTAL_MASK as usize;
/// An exit that is not yet reached, or already taken. Two of these still add up without overflow.
const SHUT: i32 = (NO_WAY << PORTAL_BITS) as i32;
/// Costs stop rising here, at some 70,000 tiles of grass. A dearer route is found, but may not be the cheapest.
const MAX_COST: u32 = NO_WAY / 2 - MAX_CROSSING;
const NONE: u32 = u32::MAX;

/// A portal, as one of its two sectors knows it.
#[derive(Clone, Copy)]
pub(crate) struct Gate {
    pub sector: usize,
    pub portal: usize,
}

pub(crate) struct Query<'a> {
    pub graph: &'a Graph,
    pub landmarks: &'a Landmarks,
    pub bearings: &'a [Arc<[Bearings]>],
    pub start: Spot,
    pub goal: Spot,
}

/// Eight portals of a sector.
#[derive(Clone, Copy)]
struct Exits {
    /// The cost from the start, above the portal by which that way enters the sector.
    reached: i32x8,
    /// The estimate from here to the goal, above the portal's own index.
    left: i32x8,
    /// The move that entered the sector by each portal.
    entered_by: [u32; LANES],
}

/// The sum of an exit's two lanes, above its sector.
type Key = u64;

#[derive(Clone, Copy)]
struct Move {
    through: Gate,
    before: u32,
}

/// Working memory, which keeps nothing from one search to the next.
#[derive(Clone)]
pub(crate) struct PortalSearch {
    /// Where each sector's exits start.
    first_exits: Vec<u32>,
    entered: Vec<usize>,
    exits: Vec<Exits>,
    moves: Vec<Move>,
    open: BinaryHeap<Reverse<Key>>,
}

impl PortalSearch {
    pub fn new(graph: &Graph) -> Self {
        let first_exits = vec![NONE; graph.sectors.len()];
        Self { first_exits, entered: Vec::new(), exits: Vec::new(), moves: Vec::new(), open: BinaryHeap::new() }
    }

    /// The portals on the way, each as the sector before it knows it. Empty if no way passes through any.
    pub fn run(&mut self, query: &Query, work: &mut u32, witness: &mut impl Witness) -> Vec<Gate> {
        let Query { graph, start, goal, .. } = *query;
        let target = query.landmarks.at(goal);
        let mut newest = self.leave_start(query, target);
        witness.tell(|recorder| self.note_opened(recorder, graph, start.sector));
        let (mut best_cost, mut best_move) = (NO_WAY, NONE);
        while let Some(key) = self.least(newest.take()) {
            let (total, sector) = ((key >> 32) as u32, key as u32 as usize);
            if total >> PORTAL_BITS >= best_cost {
                break;
            }
            let through = Gate { sector, portal: total as usize & FROM_START };
            let Some(cost) = self.take_exit(through, &graph.sectors[sector]) else { continue };
            witness.tell(|recorder| self.note_closed(recorder, graph, cost, total >> PORTAL_BITS));
            let this_move = self.moves.len() as u32 - 1;
            let (ahead, entrance) = graph.beyond(sector, graph.sectors[sector].portals[through.portal]);
            if ahead == goal.sector || start.sector == goal.sector && sector == goal.sector {
                let portal = if ahead == goal.sector { entrance } else { through.portal };
                let whole = cost + graph.sectors[goal.sector].cost_to(goal.cell, portal);
                (best_cost, best_move) = if whole < best_cost { (whole, this_move) } else { (best_cost, best_move) };
            }
            let exits = self.exits_of(query, target, ahead);
            // Nothing is gained by turning back.
            exits[entrance / LANES].shut(entrance % LANES);
            exits[entrance / LANES].entered_by[entrance % LANES] = this_move;
            let so_far = i32x8::splat((cost << PORTAL_BITS) as i32 | entrance as i32);
            for (exits, &crossings) in exits.iter_mut().zip(graph.sectors[ahead].crossings_from(entrance)) {
                exits.reached = exits.reached.min(so_far + (crossings << PORTAL_BITS));
            }
            newest = best_exit(exits, ahead);
            witness.tell(|recorder| self.note_opened(recorder, graph, ahead));
        }
        witness.tell(|recorder| recorder.end_search(Stage::Portals));
        *work += WORK_PER_EXPANSION * self.moves.len() as u32;

        let gates = self.gates_to(best_move);
        self.clear();
        gates
    }

    fn note_opened(&self, recorder: &mut Recorder, graph: &Graph, sector: usize) {
        for &entered in &self.entered[recorder.search.sectors.len()..] {
            recorder.enter_sector(graph.origin(entered));
        }
        let exits = &self.exits[self.first_exits[sector] as usize..];
        for index in 0..graph.sectors[sector].portals.len() {
            if exits[index / LANES].reached.as_array()[index % LANES] < SHUT {
                let (node, tile) = graph.portal(sector, index);
                recorder.open(node, tile);
            }
        }
    }

    /// Of the last move.
    fn note_closed(&self, recorder: &mut Recorder, graph: &Graph, cost: u32, total: u32) {
        let portal_of = |step: &Move| graph.portal(step.through.sector, step.through.portal);
        let on_line = |cost: u32| u64::from(cost) * TILE as u64 / u64::from(2 * STRAIGHT);
        let last = &self.moves[self.moves.len() - 1];
        let ((node, tile), before) = (portal_of(last), self.moves.get(last.before as usize).map(|it| portal_of(it).0));
        recorder.close(node, tile, before, on_line(cost), on_line(total.saturating_sub(cost)));
    }

    #[inline(always)]
    fn leave_start(&mut self, query: &Query, target: Bearings) -> Option<Key> {
        let Spot { sector: index, cell } = query.start;
        let sector = &query.graph.sectors[index];
        let exits = self.exits_of(query, target, index);
        for portal in 0..sector.portals.len() {
            let reached = (sector.cost_to(cell, portal) << PORTAL_BITS) as i32 | FROM_START as i32;
            exits[portal / LANES].reached.as_mut_array()[portal % LANES] = reached;
        }
        best_exit(exits, index)
    }

    /// Records the move through a gate, queues the sector's next exit, and returns the cost so far.
    /// `None` if the gate was already passed.
    #[inline(always)]
    fn take_exit(&mut self, through: Gate, sector: &Sector) -> Option<u32> {
        let exits = &mut self.exits[self.first_exits[through.sector] as usize..][..sector.lane_groups()];
        let (group, lane) = (&mut exits[through.portal / LANES], through.portal % LANES);
        if group.left.as_array()[lane] == SHUT {
            return None;
        }
        group.shut(lane);
        let reached = group.reached.as_array()[lane];
        let entrance = (reached & PORTAL_MASK) as usize;
        let before = exits.get(entrance / LANES).map_or(NONE, |group| group.entered_by[entrance % LANES]);
        if let Some(key) = best_exit(exits, through.sector) {
            self.open.push(Reverse(key));
        }
        self.moves.push(Move { through, before });
        Some((reached as u32 >> PORTAL_BITS).min(MAX_COST))
    }

    #[inline]
    fn exits_of(&mut self, query: &Query, target: Bearings, sector: usize) -> &mut [Exits] {
        if self.first_exits[sector] == NONE {
            self.first_exits[sector] = self.exits.len() as u32;
            self.entered.push(sector);
            for (group, bearings) in query.bearings[sector].chunks(LANES).enumerate() {
                let estimates = query.landmarks.estimates(bearings, target, MAX_COST / 2);
                let hasty = estimates + (estimates >> HASTE_SHIFT);
                let portals = i32x8::from_array(std::array::from_fn(|lane| (group * LANES + lane) as i32));
                let left = hasty << PORTAL_BITS | portals;
                self.exits.push(Exits { reached: i32x8::splat(SHUT), left, entered_by: [NONE; LANES] });
            }
        }
        &mut self.exits[self.first_exits[sector] as usize..][..query.graph.sectors[sector].lane_groups()]
    }

    /// Adds `newest` to the queue and takes the least. Often that is `newest`, and the queue is spared.
    #[inline(always)]
    fn least(&mut self, newest: Option<Key>) -> Option<Key> {
        let Some(newest) = newest else { return self.open.pop().map(|Reverse(key)| key) };
        match self.open.peek_mut() {
            Some(mut least) if least.0 < newest => Some(std::mem::replace(&mut least.0, newest)),
            _ => Some(newest),
        }
    }

    fn gates_to(&self, last: u32) -> Vec<Gate> {
        let moves = std::iter::successors(self.moves.get(last as usize), |step| self.moves.get(step.before as usize));
        let mut gates = Vec::with_capacity(self.moves.len());
        gates.extend(moves.map(|step| step.through));
        gates.reverse();
        gates
    }

    fn clear(&mut self) {
        for sector in self.entered.drain(..) {
            self.first_exits[sector] = NONE;
        }
        self.exits.clear();
        self.moves.clear();
        self.open.clear();
    }
}

impl Exits {
    /// Changes the whole vector, since reading it just after a store to one lane would stall.
    #[inline]
    fn shut(&mut self, lane: usize) {
        const ONE_LANE: [[i32; LANES]; LANES] = {
            let (mut table, mut lane) = ([[0; LANES]; LANES], 0);
            while lane < LANES {
                table[lane][lane] = SHUT;
                lane += 1;
            }
            table
        };
        self.left = self.left.max(ONE_LANE[lane].into());
    }
}

#[inline]
fn best_exit(exits: &[Exits], sector: usize) -> Option<Key> {
    let totals = exits.iter().map(|group| (group.reached & i32x8::splat(!PORTAL_MASK)) + group.left);
    let best = totals.reduce(i32x8::min)?.reduce_min();
    (best < SHUT).then_some((best as u64) << 32 | sector as u64)
}
