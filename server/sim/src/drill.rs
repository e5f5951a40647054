//! One crowd alone on a map, with obstacles that rise and fall on command: for benchmarks and the path lab.

use std::sync::Arc;

use independencia_nav::{BLOCKED, Router};
use independencia_world::{
    Activity, Angle, Audience, Destination, Kind, Map, Mode, Offset, Order, Pos, Rules, Scenario, Seat, Side, Task,
    Tile, TileSet, UNIT_RADIUS,
};

use crate::state::State;
use crate::{DoesNotFit, Placement, Sim};

const SEED: u64 = 1;

pub struct Drill {
    sim: Sim,
    orders: Vec<(Seat, Order)>,
}

impl Drill {
    pub const SIDE: Side = Side::Comuneros;

    pub fn new(map: Map, rules: Rules) -> Self {
        let mut scenario = Scenario::new(map, rules, Mode::Battle);
        // With nobody to contest it, taking a town would win the match and end the march.
        scenario.map.towns.clear();
        Self { sim: Sim::around(State::new(&scenario, SEED), Arc::new(scenario)), orders: Vec::new() }
    }

    /// The obstacles are not in its state, so its hash and its snapshot leave them out.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    pub fn router(&self) -> &Router {
        &self.sim.land.routers[Self::SIDE]
    }

    /// Starts over with a new crowd, packed round `from`, that gets one move order. The obstacles stay.
    pub fn send(&mut self, kind: Kind, count: u32, from: Pos, to: Pos) -> Result<(), DoesNotFit> {
        self.dismiss();
        let seat = Self::SIDE.seat(0);
        let placements = vec![Placement { kind, seat, at: from, facing: Angle(0) }; count as usize];
        self.sim.begin_with(&placements).inspect_err(|_| self.dismiss())?;
        let crowd = self.sim.view(Audience::Side(Self::SIDE)).units.iter().map(|unit| unit.id).collect();
        self.orders.extend((count > 0).then(|| (seat, Order::now(crowd, Task::Move(Destination::Point(to))))));
        Ok(())
    }

    fn dismiss(&mut self) {
        let Sim { state, crowd, scenario, .. } = &mut self.sim;
        state.units.living.iter().for_each(|&slot| crowd.lift(state.units.bodies[slot].pos));
        *state = State::new(scenario, SEED);
        self.orders.clear();
    }

    pub fn step(&mut self) {
        self.sim.step(&std::mem::take(&mut self.orders));
    }

    /// Whether everyone has stopped.
    pub fn is_over(&self) -> bool {
        let units = &self.sim.state.units;
        self.orders.is_empty() && units.living.iter().all(|&slot| units.bodies[slot].activity != Activity::Walking)
    }

    /// As when a barricade is laid: those on the site are moved off it, and nothing rises if one has nowhere to go.
    /// Returns the tiles that it blocked.
    pub fn raise_obstacles(&mut self, tiles: impl IntoIterator<Item = Tile>) -> Vec<Tile> {
        let grid = self.router().grid();
        let mut site = TileSet::new(grid.width(), grid.height());
        tiles.into_iter().filter(|&tile| grid.cost(tile) != BLOCKED).for_each(|tile| site.insert(tile));
        let is_off_site = |pos: Pos| {
            let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
            corners
                .iter()
                .all(|(x, y)| !site.contains((pos + Offset::new(x * UNIT_RADIUS.0, y * UNIT_RADIUS.0)).tile()))
        };
        for slot in self.sim.state.units.living.clone() {
            let pos = self.sim.state.units.bodies[slot].pos;
            if !is_off_site(pos) {
                let Some(spot) = self.sim.free_spot(Self::SIDE, pos, is_off_site) else { return Vec::new() };
                self.sim.move_at_once(slot, spot);
            }
        }
        self.chart(site.iter().map(|tile| (tile, BLOCKED)).collect())
    }

    /// What the map itself blocks stays blocked. Returns the tiles that it opened.
    pub fn clear_obstacles(&mut self, tiles: impl IntoIterator<Item = Tile>) -> Vec<Tile> {
        let Scenario { map, rules, .. } = &*self.sim.scenario;
        let is_raised = |&tile: &Tile| {
            map.contains(tile) && self.router().grid().cost(tile) == BLOCKED && !self.sim.land.obstructed.contains(tile)
        };
        let edits = tiles.into_iter().filter(is_raised).map(|tile| (tile, rules.land.cost(map.ground(tile))));
        self.chart(edits.collect())
    }

    fn chart(&mut self, edits: Vec<(Tile, u8)>) -> Vec<Tile> {
        if !edits.is_empty() {
            self.sim.land.routers[Self::SIDE].set_costs(&edits);
            self.sim.state.trails[Self::SIDE].fell_all();
        }
        edits.into_iter().map(|(tile, _)| tile).collect()
    }
}
