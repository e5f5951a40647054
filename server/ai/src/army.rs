//! Moves the troops: to the town, against whoever threatens it, and round a flank.

use independencia_world::{
    Activity, Destination, Distance, Ground, Handle, Level, Order, Pos, TICKS_PER_SECOND, Task, Tick, UnitView,
};
use serde::{Deserialize, Serialize};

use crate::situation::{Situation, handles, heart_of, near};

/// An army that holds the town goes this far from its plaza to meet an enemy.
const SALLY_TILES: i32 = 22;
/// A goal that has moved less than this is not worth a new order.
const SAME_GOAL: Distance = Distance::tiles(5);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Army {
    sets_out_at: Tick,
    /// Picks the ford and the size of the flanking party.
    dice: u64,
    has_set_out: bool,
    /// Those on their way round, who are left alone until they arrive.
    flankers: Vec<Handle>,
    goal: Option<Pos>,
    hunts_until: Tick,
}

impl Army {
    pub fn new(level: Level, dice: u64) -> Self {
        let (least_seconds, spread_seconds) = match level {
            Level::Easy => (25, 20),
            Level::Normal => (6, 8),
            Level::Hard => (0, 3),
        };
        let sets_out_at = least_seconds * TICKS_PER_SECOND + dice as Tick % (spread_seconds * TICKS_PER_SECOND);
        Self { sets_out_at, dice: dice >> 32, has_set_out: false, flankers: Vec::new(), goal: None, hunts_until: 0 }
    }

    pub fn command(&mut self, situation: &Situation<'_>, orders: &mut Vec<Order>) {
        if !self.has_set_out {
            if situation.view.tick < self.sets_out_at && situation.enemies.is_empty() {
                return;
            }
            self.has_set_out = true;
            self.send_flankers(situation, orders);
        } else {
            self.flankers.retain(|&id| situation.view.unit(id).is_some_and(|unit| unit.activity != Activity::Watching));
        }
        let mut main_body = situation.troops.clone();
        main_body.retain(|unit| self.flankers.binary_search(&unit.id).is_err());
        let Some(heart) = heart_of(&main_body) else { return };
        if situation.view.tick < self.hunts_until || self.hunt_leader(situation, &main_body, orders) {
            return;
        }
        let (goal, is_urgent) = choose_goal(situation, heart);
        let is_new = self.goal.is_none_or(|old| !old.is_within(SAME_GOAL, goal));
        // Those who are fighting are left to it.
        main_body.retain(|unit| match unit.activity {
            Activity::Attacking => false,
            Activity::Walking => is_new,
            Activity::Watching | Activity::Holding => is_new || is_urgent && situation.rules_of(unit).weapon.is_some(),
        });
        if !main_body.is_empty() {
            self.goal = Some(goal);
            orders.push(Order::now(handles(&main_body), Task::AttackMove(Destination::Point(goal))));
        }
    }

    /// Some of the blades wade a ford, and come at the town from the enemy's side.
    fn send_flankers(&mut self, situation: &Situation<'_>, orders: &mut Vec<Order>) {
        let map = &situation.scenario.map;
        let fords: Vec<_> = map.tiles().filter(|&tile| map.ground(tile) == Ground::Ford).collect();
        let sixths = if situation.level == Level::Easy { 0 } else { self.dice as usize % 3 };
        let (Some(plaza), false) = (situation.town_to_take(), fords.is_empty()) else { return };
        let ford = fords[(self.dice / 3) as usize % fords.len()].centre();
        let is_blade =
            |unit: &&UnitView| situation.rules_of(unit).weapon.is_some_and(|weapon| weapon.missile.is_none());
        let mut blades: Vec<_> = situation.troops.iter().copied().filter(is_blade).collect();
        blades.sort_by_key(|unit| unit.pos.distance(ford));
        blades.truncate(blades.len() * sixths / 6);
        self.flankers = handles(&blades);
        self.flankers.sort_unstable();
        let behind_town = situation.on_map(plaza + (situation.enemy_home() - plaza).with_length(Distance::tiles(12)));
        for (place, queue) in [(ford, false), (behind_town, true)].into_iter().filter(|_| !blades.is_empty()) {
            orders.push(Order::Units {
                units: self.flankers.clone(),
                task: Task::AttackMove(Destination::Point(place)),
                queue,
            });
        }
    }

    /// Throws everyone near at an enemy leader who has too few round him.
    fn hunt_leader(&mut self, situation: &Situation<'_>, troops: &[&UnitView], orders: &mut Vec<Order>) -> bool {
        let kind = situation.scenario.rules.battle.leaders[situation.seat.side.enemy()];
        let Some(leader) = situation.enemies.iter().find(|unit| unit.kind == kind) else { return false };
        let mut hunters = near(troops, leader.pos, 10);
        hunters.retain(|unit| situation.rules_of(unit).weapon.is_some());
        let is_exposed =
            situation.level != Level::Easy && hunters.len() >= 2 * near(&situation.enemies, leader.pos, 6).len() + 4;
        if is_exposed {
            (self.hunts_until, self.goal) = (situation.view.tick + 3 * TICKS_PER_SECOND, None);
            orders.push(Order::now(handles(&hunters), Task::Attack(leader.id)));
        }
        is_exposed
    }
}

/// Where the army should be, and whether there is an enemy there.
fn choose_goal(situation: &Situation<'_>, heart: Pos) -> (Pos, bool) {
    let plaza = situation.town_to_take().or_else(|| situation.scenario.map.towns.first().map(|town| town.plaza));
    let is_worth_it = |enemy: &&UnitView| {
        plaza.is_none_or(|plaza| {
            plaza.is_within(Distance::tiles(SALLY_TILES), enemy.pos)
                || situation.town_to_take().is_some() && heart.is_within(Distance::tiles(14), enemy.pos)
        })
    };
    match situation.nearest_enemy(heart).filter(is_worth_it) {
        Some(enemy) => (enemy.pos, true),
        None => (plaza.unwrap_or(situation.enemy_home()), false),
    }
}
