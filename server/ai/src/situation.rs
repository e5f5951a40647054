//! A view, sorted into what a commander asks about.

use independencia_world::{Distance, Handle, Level, Pos, Scenario, Seat, TILE, UnitRules, UnitView, View};

pub struct Situation<'a> {
    pub scenario: &'a Scenario,
    pub view: &'a View,
    pub seat: Seat,
    pub level: Level,
    pub leader: Option<&'a UnitView>,
    /// The seat's units, but for the leader.
    pub troops: Vec<&'a UnitView>,
    pub enemies: Vec<&'a UnitView>,
}

impl<'a> Situation<'a> {
    pub fn new(scenario: &'a Scenario, view: &'a View, seat: Seat, level: Level) -> Self {
        let own = || view.units.iter().filter(|unit| unit.seat == seat);
        let leader_kind = scenario.rules.battle.leaders[seat.side];
        Self {
            scenario,
            view,
            seat,
            level,
            leader: own().find(|unit| unit.kind == leader_kind),
            troops: own().filter(|unit| unit.kind != leader_kind).collect(),
            enemies: view.units.iter().filter(|unit| unit.seat.side != seat.side).collect(),
        }
    }

    pub fn rules_of(&self, unit: &UnitView) -> &'a UnitRules {
        self.scenario.rules.unit(unit.kind)
    }

    pub fn home(&self) -> Pos {
        self.scenario.map.starts[self.seat.side].at
    }

    pub fn enemy_home(&self) -> Pos {
        self.scenario.map.starts[self.seat.side.enemy()].at
    }

    /// The plaza nearest to home that is not safely ours.
    pub fn town_to_take(&self) -> Option<Pos> {
        let towns = self.scenario.map.towns.iter().zip(&self.view.towns);
        let wanted = towns.filter(|(_, town)| town.owner != Some(self.seat.side) || town.capture.is_some());
        wanted.map(|(site, _)| site.plaza).min_by_key(|plaza| plaza.distance(self.home()))
    }

    pub fn nearest_enemy(&self, to: Pos) -> Option<&'a UnitView> {
        self.enemies.iter().copied().min_by_key(|enemy| (enemy.pos - to).length_squared())
    }

    /// The nearest place that an order may name.
    pub fn on_map(&self, pos: Pos) -> Pos {
        let inside = |value: i32, tiles: u32| value.clamp(TILE, (tiles as i32 - 1) * TILE);
        Pos::new(inside(pos.x, self.scenario.map.width()), inside(pos.y, self.scenario.map.height()))
    }
}

pub fn handles<'a>(units: impl IntoIterator<Item = &'a &'a UnitView>) -> Vec<Handle> {
    units.into_iter().map(|unit| unit.id).collect()
}

/// The position of the unit nearest to the middle of them all, which is on walkable ground.
pub fn heart_of(units: &[&UnitView]) -> Option<Pos> {
    let middle = Pos::mean(units.iter().map(|unit| unit.pos))?;
    units.iter().map(|unit| unit.pos).min_by_key(|&pos| (pos - middle).length_squared())
}

pub fn near<'a>(units: &[&'a UnitView], pos: Pos, tiles: i32) -> Vec<&'a UnitView> {
    units.iter().copied().filter(|unit| unit.pos.is_within(Distance::tiles(tiles), pos)).collect()
}
