//! Keeps the leader alive, near enough to be heard, and calling out at the right moment.

use independencia_world::{Activity, Destination, Distance, Mode, Order, Pos, TILE, Task, UnitView};
use serde::{Deserialize, Serialize};

use crate::planner::Plan;
use crate::situation::{Situation, near};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Leader {
    goal: Option<(Pos, bool)>,
    /// He stays out of the fighting until he has healed.
    is_wounded: bool,
}

impl Leader {
    pub fn command(&mut self, situation: &Situation<'_>, plan: &Plan, orders: &mut Vec<Order>) {
        let Some(leader) = situation.leader else { return };
        if situation.style.is_skilled && is_time_to_call(situation, leader) {
            orders.push(Order::UseAbility { units: vec![leader.id] });
        }
        let health_percent = u32::from(leader.hp) * 100 / u32::from(situation.rules_of(leader).hp);
        self.is_wounded = situation.style.is_skilled && health_percent < if self.is_wounded { 85 } else { 50 };
        let threat = situation
            .nearest_enemy(leader.pos)
            .map(|enemy| enemy.pos)
            .filter(|pos| pos.is_within(Distance::tiles(20), plan.heart));
        let (goal, fights) = match threat {
            _ if plan.is_retreat => (plan.goal, false),
            _ if self.is_wounded && situation.scenario.mode != Mode::Battle => {
                let plazas = situation.own_towns().map(|town| situation.plaza(town));
                let safe = plazas.filter(|&plaza| near(&situation.enemies, plaza, 20).is_empty());
                (safe.min_by_key(|plaza| plaza.distance(leader.pos)).unwrap_or(situation.home()), false)
            }
            Some(threat) if self.is_wounded && !situation.troops.is_empty() => (
                situation
                    .scenario
                    .map
                    .nearest_inside(plan.heart + (plan.heart - threat).with_length(Distance::tiles(12))),
                false,
            ),
            Some(threat) => (threat, true),
            // He is faster than some of his troops, and must not arrive alone.
            None if leader.pos.distance(plan.goal) < plan.heart.distance(plan.goal) || situation.troops.is_empty() => {
                (if situation.troops.is_empty() { plan.goal } else { plan.heart }, true)
            }
            None => (
                plan.heart
                    + (plan.goal - plan.heart).with_length(plan.heart.distance(plan.goal).min(Distance::tiles(3))),
                true,
            ),
        };
        let is_adrift = leader.activity == Activity::Watching
            && threat.is_none()
            && !leader.pos.is_within(Distance::tiles(6), goal);
        if is_adrift
            || self.goal.is_none_or(|(old, fought)| fought != fights || !old.is_within(Distance::tiles(4), goal))
        {
            self.goal = Some((goal, fights));
            orders.push(Order::now(
                vec![leader.id],
                if fights { Task::AttackMove } else { Task::Move }(Destination::Point(goal)),
            ));
        }
    }
}

/// When a third of those who would hear are fighting a force that is worth it.
fn is_time_to_call(situation: &Situation<'_>, leader: &UnitView) -> bool {
    let (Some(ability), view) = (&situation.rules_of(leader).ability, situation.view) else { return false };
    let is_known = situation.scenario.mode == Mode::Battle
        || ability.research.is_none_or(|id| view.learning[leader.seat.side].has(id));
    let is_ready = view.cooldowns.iter().any(|cooldown| cooldown.unit == leader.id && cooldown.ready_at <= view.tick);
    let hearers = near(&situation.friends, leader.pos, ability.radius.0 / TILE);
    let is_worth_it = 4 * near(&situation.enemies, leader.pos, 20).len() >= hearers.len();
    is_known
        && is_ready
        && is_worth_it
        && 3 * hearers.iter().filter(|unit| unit.activity == Activity::Attacking).count() > hearers.len()
}
