//! What a search did, step by step, for showing to people. A search that nobody watches pays nothing for it.

use independencia_world::{Pos, Tile};

/// One thing that the router did on its way to a route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The goal is blocked or cut off, and this place stands in for it.
    NearestGoal(Pos),
    /// The straight line was tried. One that is clear is still not taken if other ground may be cheaper.
    Line { ends: [Pos; 2], is_clear: bool, is_taken: bool },
    /// A* from portal to portal.
    Portals(Search),
    /// A* from tile to tile.
    Tiles(Search),
    /// The way that the last search found.
    Walk(Vec<Pos>),
    /// The last walk, pulled taut.
    Taut(Vec<Pos>),
}

/// An A* search, of which each step closes one node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Search {
    pub opened: Vec<Found>,
    pub closed: Vec<Closed>,
    /// The north-west tiles of the sectors that it entered.
    pub sectors: Vec<Found>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    pub tile: Tile,
    /// How many nodes had been closed by then.
    pub step: u32,
}

/// Costs are as `Grid::line_cost` counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Closed {
    pub tile: Tile,
    /// The place in `closed` of the node that it was reached from.
    pub before: Option<u32>,
    pub cost: u64,
    /// What the rest of the way was taken to cost.
    pub estimate: u64,
}

impl Search {
    /// The nodes that had been opened after so many steps, those closed since included.
    pub fn opened_by(&self, steps: usize) -> &[Found] {
        found_by(&self.opened, steps)
    }

    pub fn sectors_by(&self, steps: usize) -> &[Found] {
        found_by(&self.sectors, steps)
    }

    /// From the node at this place in `closed` back to the first on its way.
    pub fn way_back(&self, index: usize) -> impl Iterator<Item = Tile> {
        std::iter::successors(self.closed.get(index), |node| self.closed.get(node.before? as usize)).map(|it| it.tile)
    }
}

fn found_by(all: &[Found], steps: usize) -> &[Found] {
    &all[..all.partition_point(|found| found.step as usize <= steps)]
}

/// Searches are generic over this. With `()` the notes are never compiled into them.
pub(crate) trait Witness {
    fn tell(&mut self, note: impl FnOnce(&mut Recorder));
}

impl Witness for () {
    #[inline(always)]
    fn tell(&mut self, _: impl FnOnce(&mut Recorder)) {}
}

#[derive(Default)]
pub(crate) struct Recorder {
    pub stages: Vec<Stage>,
    /// The one under way.
    pub search: Search,
    /// By the search's own numbers for its nodes.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    was_opened: bool,
    closed_as: Option<u32>,
}

impl Witness for Recorder {
    fn tell(&mut self, note: impl FnOnce(&mut Recorder)) {
        note(self);
    }
}

impl Recorder {
    /// Only the first time counts.
    pub fn open(&mut self, node: usize, tile: Tile) {
        if !std::mem::replace(&mut self.node(node).was_opened, true) {
            self.search.opened.push(self.found(tile));
        }
    }

    pub fn enter_sector(&mut self, corner: Tile) {
        self.search.sectors.push(self.found(corner));
    }

    pub fn close(&mut self, node: usize, tile: Tile, before: Option<usize>, cost: u64, estimate: u64) {
        let before = before.and_then(|before| self.node(before).closed_as);
        self.node(node).closed_as = Some(self.search.closed.len() as u32);
        self.search.closed.push(Closed { tile, before, cost, estimate });
    }

    pub fn end_search(&mut self, stage: fn(Search) -> Stage) {
        self.stages.push(stage(std::mem::take(&mut self.search)));
        self.nodes.clear();
    }

    fn found(&self, tile: Tile) -> Found {
        Found { tile, step: self.search.closed.len() as u32 }
    }

    fn node(&mut self, node: usize) -> &mut Node {
        self.nodes.resize(self.nodes.len().max(node + 1), Node::default());
        &mut self.nodes[node]
    }
}
