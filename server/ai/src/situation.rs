//! A view, sorted into what a commander asks about.

use independencia_world::{Distance, Handle, Pos, Scenario, Seat, StructureView, UnitRules, UnitView, View};

use crate::Style;

/// An army of more than this is wider than any one knot of it, so its heart is simply its middle.
const LARGE_ARMY: usize = 400;

pub struct Situation<'a> {
    pub scenario: &'a Scenario,
    pub view: &'a View,
    pub seat: Seat,
    pub style: &'a Style,
    /// Or captain.
    pub leader: Option<&'a UnitView>,
    /// The seat's armed units, but for the leader.
    pub troops: Vec<&'a UnitView>,
    /// The seat's unarmed units.
    pub hands: Vec<&'a UnitView>,
    pub structures: Vec<&'a StructureView>,
    /// The whole side.
    pub friends: Vec<&'a UnitView>,
    pub enemies: Vec<&'a UnitView>,
}

impl<'a> Situation<'a> {
    pub fn new(scenario: &'a Scenario, view: &'a View, seat: Seat, style: &'a Style) -> Self {
        let (friends, enemies): (Vec<&UnitView>, _) = view.units.iter().partition(|unit| unit.seat.side == seat.side);
        let own = || friends.iter().copied().filter(|unit| unit.seat == seat);
        let is_leader = |unit: &&UnitView| scenario.rules.is_commander(unit.kind);
        let (troops, hands) =
            own().filter(|unit| !is_leader(unit)).partition(|unit| scenario.rules.unit(unit.kind).weapon.is_some());
        let structures = view.structures.iter().filter(|structure| structure.seat == seat).collect();
        Self { scenario, view, seat, style, leader: own().find(is_leader), troops, hands, structures, friends, enemies }
    }

    pub fn rules_of(&self, unit: &UnitView) -> &'a UnitRules {
        self.scenario.rules.unit(unit.kind)
    }

    /// A measure that adds up: two forces of equal strength fight about evenly.
    pub fn strength(&self, units: &[&UnitView]) -> u32 {
        let of_one = |unit: &&UnitView| {
            let rules = self.rules_of(unit);
            match rules.weapon {
                None => 0,
                Some(_) if self.scenario.rules.is_commander(unit.kind) => 2 * u32::from(unit.hp) / 3,
                // The army cap is what the rules themselves take a unit to be worth. Wounds take half of that.
                Some(_) => 4 * rules.army_cap_tenths * (u32::from(rules.hp) + u32::from(unit.hp)) / u32::from(rules.hp),
            }
        };
        units.iter().map(of_one).sum()
    }

    /// How much of its army cap its troops fill.
    pub fn armed_tenths(&self) -> u32 {
        let own = self.friends.iter().filter(|unit| unit.seat == self.seat).map(|unit| self.rules_of(unit));
        own.filter(|rules| rules.weapon.is_some()).map(|rules| rules.army_cap_tenths).sum()
    }

    pub fn home(&self) -> Pos {
        self.scenario.map.starts[self.seat.side].at
    }

    pub fn enemy_home(&self) -> Pos {
        self.scenario.map.starts[self.seat.side.enemy()].at
    }

    pub fn plaza(&self, town: usize) -> Pos {
        self.scenario.map.towns[town].plaza
    }

    pub fn holds(&self, town: usize) -> bool {
        self.view.towns[town].owner == Some(self.seat.side)
    }

    pub fn towns(&self) -> std::ops::Range<usize> {
        0..self.view.towns.len()
    }

    pub fn own_towns(&self) -> impl Iterator<Item = usize> {
        self.towns().filter(|&town| self.holds(town))
    }

    pub fn centre_of(&self, structure: &StructureView) -> Pos {
        self.scenario.rules.structure(structure.kind).centre(structure.corner)
    }

    pub fn nearest_enemy(&self, to: Pos) -> Option<&'a UnitView> {
        self.enemies.iter().copied().min_by_key(|enemy| (enemy.pos - to).length_squared())
    }

    /// Keeps these units from the managers that come after.
    pub fn reserve(&mut self, units: &[Handle]) {
        self.troops.retain(|unit| !units.contains(&unit.id));
        self.hands.retain(|unit| !units.contains(&unit.id));
    }
}

pub fn handles(units: &[&UnitView]) -> Vec<Handle> {
    units.iter().map(|unit| unit.id).collect()
}

/// A place in the thick of the units, where one of them stands.
pub fn heart_of(units: &[&UnitView]) -> Option<Pos> {
    let nearest_to_mean = |units: &[&UnitView]| {
        let middle = Pos::mean(units.iter().map(|unit| unit.pos))?;
        units.iter().map(|unit| unit.pos).min_by_key(|&pos| (pos - middle).length_squared())
    };
    if units.len() > LARGE_ARMY {
        return nearest_to_mean(units);
    }
    let busiest =
        units.iter().step_by(units.len() / 8 + 1).map(|unit| near(units, unit.pos, 18)).max_by_key(Vec::len)?;
    nearest_to_mean(&busiest)
}

pub fn near<'a>(units: &[&'a UnitView], pos: Pos, tiles: i32) -> Vec<&'a UnitView> {
    units.iter().copied().filter(|unit| unit.pos.is_within(Distance::tiles(tiles), pos)).collect()
}
