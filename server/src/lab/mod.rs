//! What the path lab needs of the router and the simulation, which the client does not link. Only views come out.

mod race;

use std::path::Path;

use anyhow::{Context, Result};
pub use independencia_nav::movingai::Query;
use independencia_nav::{BASE_COST, BLOCKED, movingai};
pub use independencia_nav::{SECTOR_TILES, Search, Stage};
use independencia_sim::Drill;
use independencia_world::{Audience, Kind, Map, Side, Tick, Tile, UnitView, View};

pub use self::race::{Outcome, Race, Run, in_tiles_of_grass};
use crate::catalogue::{load_rules, read_text};

pub struct Lab {
    drill: Drill,
    walker: Kind,
    view: View,
}

impl Lab {
    /// Prepares the router, which can take seconds.
    pub fn new(map: Map) -> Result<Self> {
        let rules = load_rules(None)?;
        let walker = rules.kind("machete").context("the rules have no machete")?;
        Ok(Self { drill: Drill::new(map, rules), walker, view: View::default() })
    }

    pub fn map(&self) -> &Map {
        &self.drill.sim().scenario().map
    }

    /// With grass as 1. `None` if it is blocked.
    pub fn cost(&self, tile: Tile) -> Option<f64> {
        let cost = self.drill.router().grid().cost(tile);
        (cost != BLOCKED).then(|| f64::from(cost) / f64::from(BASE_COST))
    }

    /// From one side's start to the other's, or as near as can be walked.
    pub fn first_query(&self) -> Query {
        let ([from, to], router) = (Side::ALL.map(|side| self.map().starts[side].at), self.drill.router());
        let start = router.nearest_reachable(from, from);
        Query { start: start.tile(), goal: router.nearest_reachable(start, to).tile() }
    }

    /// The lines of a Moving AI scenario.
    pub fn read_queries(&self, file: &Path) -> Result<Vec<Query>> {
        movingai::parse_scenario(&read_text(file)?, self.drill.router().grid())
            .with_context(|| file.display().to_string())
    }

    /// Both searches on the map as it is now, to be run on any thread.
    pub fn race(&self, query: Query) -> impl FnOnce() -> Race + Send + use<> {
        let router = self.drill.router().clone();
        move || Race::run(router, query)
    }

    /// Blocks or opens tiles as barricades do, and returns those that changed.
    pub fn set_obstacles(&mut self, tiles: impl IntoIterator<Item = Tile>, stand: bool) -> Vec<Tile> {
        if stand { self.drill.raise_obstacles(tiles) } else { self.drill.clear_obstacles(tiles) }
    }

    /// Replaces the crowd. Says whether there is room for it round the start.
    pub fn send(&mut self, count: u32, query: Query) -> bool {
        self.drill.send(self.walker, count, query.start.centre(), query.goal.centre()).is_ok()
    }

    /// One tick, unless everyone has stopped.
    pub fn step(&mut self) {
        if self.is_marching() {
            self.drill.step();
        }
    }

    pub fn is_marching(&self) -> bool {
        !self.drill.is_over()
    }

    /// Since the crowd was sent.
    pub fn ticks(&self) -> Tick {
        self.drill.sim().tick()
    }

    /// How many routes the crowd has asked for.
    pub fn searches(&self) -> u64 {
        self.drill.sim().searches(Drill::SIDE)
    }

    pub fn crowd(&mut self) -> &[UnitView] {
        self.drill.sim().view_into(Audience::Side(Drill::SIDE), &mut self.view);
        &self.view.units
    }
}
