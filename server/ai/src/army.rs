//! Moves the troops: the main body to the plan's goal, and small parties on raids.

use independencia_world::{
    Activity, Destination, Distance, Handle, Mode, Order, Pos, TICKS_PER_SECOND, Task, Tick, UnitView,
};
use serde::{Deserialize, Serialize};

use crate::planner::{FIELD_TILES, Plan};
use crate::scouting::{Scouting, TOWN_TILES};
use crate::situation::{Situation, handles, near};

/// A goal that has moved less than this is not worth a new order.
const SAME_GOAL: Distance = Distance::tiles(5);
const HUNT_TICKS: Tick = 3 * TICKS_PER_SECOND;
/// A party that has not taken its town by then has been stopped.
const RAID_TICKS: Tick = 90 * TICKS_PER_SECOND;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Army {
    /// The main body's last order, and whether it was to run.
    goal: Option<(Pos, bool)>,
    hunts_until: Tick,
    raids: Vec<Raid>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Raid {
    town: usize,
    units: Vec<Handle>,
    ends_at: Tick,
}

impl Army {
    /// Those whose raid is over, or hopeless, go back to the main body.
    pub fn set_raiders_aside(&mut self, situation: &mut Situation<'_>, scouting: &Scouting) {
        let (view, count) = (situation.view, self.raids.len());
        self.raids.retain(|raid| {
            let party: Vec<_> = raid.units.iter().filter_map(|&id| view.unit(id)).collect();
            let threat = scouting.threat(raid.town, view.tick);
            let is_done = situation.holds(raid.town) && threat == 0 && view.towns[raid.town].capture.is_none();
            !is_done && view.tick < raid.ends_at && threat < 2 * situation.strength(&party)
        });
        if self.raids.len() < count {
            self.goal = None;
        }
        self.raids.iter().for_each(|raid| situation.reserve(&raid.units));
    }

    pub fn raided_towns(&self) -> Vec<usize> {
        self.raids.iter().map(|raid| raid.town).collect()
    }

    pub fn command(&mut self, situation: &mut Situation<'_>, plan: &Plan, orders: &mut Vec<Order>) {
        let foe = situation.nearest_enemy(plan.heart).map(|enemy| enemy.pos);
        let foe = foe.filter(|&foe| {
            foe.is_within(Distance::tiles(FIELD_TILES + situation.troops.len().isqrt() as i32), plan.heart)
        });
        if foe.is_none() && !plan.is_retreat {
            self.send_raid(situation, plan, orders);
        }
        if !plan.is_retreat && (situation.view.tick < self.hunts_until || self.hunt_leader(situation, orders)) {
            return;
        }
        // A stray scout is no reason to turn an army aside.
        let is_force = |&foe: &Pos| {
            situation.strength(&near(&situation.enemies, foe, 10)) * 8 >= situation.strength(&situation.troops)
        };
        let is_engaged = situation.troops.iter().any(|unit| unit.activity == Activity::Attacking);
        let is_in_the_way = |foe: &Pos| (plan.is_attack || is_engaged) && is_force(foe);
        let foe = foe.filter(|foe| {
            !plan.is_retreat && (foe.is_within(Distance::tiles(TOWN_TILES), plan.goal) || is_in_the_way(foe))
        });
        let goal = foe.unwrap_or(plan.goal);
        let is_new = self
            .goal
            .is_none_or(|(old, was_retreat)| was_retreat != plan.is_retreat || !old.is_within(SAME_GOAL, goal));
        let in_place = Distance::tiles(if foe.is_some() { 2 } else { 4 + situation.troops.len().isqrt() as i32 });
        let mut sent = situation.troops.clone();
        if situation.scenario.mode == Mode::Battle && foe.is_none() {
            sent.extend(&situation.hands);
        }
        sent.retain(|unit| match unit.activity {
            Activity::Attacking => is_new && plan.is_retreat,
            Activity::Walking | Activity::Building => is_new,
            Activity::Watching | Activity::Holding => is_new || !unit.pos.is_within(in_place, goal),
        });
        // Reinforcements go in batches, not one by one to their deaths.
        let is_fresh = |unit: &&UnitView| {
            unit.activity == Activity::Watching
                && [plan.heart, goal].iter().all(|&pos| !unit.pos.is_within(Distance::tiles(FIELD_TILES), pos))
        };
        if sent.iter().copied().filter(is_fresh).count() < situation.troops.len() / 6 {
            sent.retain(|unit| !is_fresh(unit));
        }
        if is_new {
            self.goal = Some((goal, plan.is_retreat));
        }
        if !sent.is_empty() {
            let task = if plan.is_retreat { Task::Move } else { Task::AttackMove };
            orders.push(Order::now(handles(&sent), task(Destination::Point(goal))));
        }
    }

    fn send_raid(&mut self, situation: &mut Situation<'_>, plan: &Plan, orders: &mut Vec<Order>) {
        let Some(&town) = plan.raids.first().filter(|_| self.raids.len() < situation.style.raiding_parties) else {
            return;
        };
        let is_empty = situation.view.towns[town].owner.is_none();
        let size = if is_empty { 2 } else { (situation.troops.len() / 7).clamp(3, 12) };
        if situation.troops.len() >= size * if is_empty { 2 } else { 5 } {
            let mut party = situation.troops.clone();
            party.sort_by_key(|unit| (situation.rules_of(unit).is_ranged(), unit.pos.distance(situation.plaza(town))));
            let units = handles(&party[..size]);
            situation.reserve(&units);
            orders.push(Order::now(units.clone(), Task::AttackMove(Destination::Point(situation.plaza(town)))));
            self.raids.push(Raid { town, units, ends_at: situation.view.tick + RAID_TICKS });
        }
    }

    /// Throws everyone near at an enemy leader who has too few round him.
    fn hunt_leader(&mut self, situation: &Situation<'_>, orders: &mut Vec<Order>) -> bool {
        let is_leader = |unit: &&&UnitView| situation.scenario.rules.is_commander(unit.kind);
        let Some(leader) = situation.enemies.iter().find(is_leader).filter(|_| situation.style.is_skilled) else {
            return false;
        };
        let hunters = near(&situation.troops, leader.pos, 9);
        let is_exposed = hunters.len() >= 3 * near(&situation.enemies, leader.pos, 9).len() + 4;
        if is_exposed {
            (self.hunts_until, self.goal) = (situation.view.tick + HUNT_TICKS, None);
            orders.push(Order::now(handles(&hunters), Task::Attack(leader.id)));
        }
        is_exposed
    }
}
