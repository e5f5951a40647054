//! Keeps the leader alive, near enough to be heard, and crying out at the right moment.

use independencia_world::{Activity, Destination, Distance, Level, Order, Pos, TILE, Task, UnitView};
use serde::{Deserialize, Serialize};

use crate::situation::{Situation, heart_of, near};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Leader {
    goal: Option<Pos>,
}

impl Leader {
    pub fn command(&mut self, situation: &Situation<'_>, orders: &mut Vec<Order>) {
        let Some(leader) = situation.leader else { return };
        if situation.level != Level::Easy && is_time_to_cry(situation, leader) {
            orders.push(Order::UseAbility { units: vec![leader.id] });
        }
        let threat = situation.nearest_enemy(leader.pos).map(|enemy| enemy.pos);
        let is_fit = leader.hp > situation.rules_of(leader).hp / 2;
        let (goal, fights) = match heart_of(&situation.troops) {
            // With no army left, the town is all that there is to play for.
            None => (situation.town_to_take().unwrap_or(leader.pos), true),
            Some(heart) if situation.level == Level::Easy => (heart, true),
            Some(heart) => {
                let back = threat.map_or(situation.home() - heart, |threat| heart - threat);
                let tiles = if is_fit { 3 } else { 12 };
                (situation.on_map(heart + back.with_length(Distance::tiles(tiles))), false)
            }
        };
        if self.goal.is_none_or(|old| !old.is_within(Distance::tiles(3), goal)) {
            self.goal = Some(goal);
            let order = |task, queue| Order::Units { units: vec![leader.id], task, queue };
            let to = Destination::Point(goal);
            // Holding, he strikes those who reach him but is not drawn into the press.
            orders.extend(match fights {
                true => vec![order(Task::AttackMove(to), false)],
                false => vec![order(Task::Move(to), false), order(Task::Hold, true)],
            });
        }
    }
}

/// When a third of those who would hear are fighting.
fn is_time_to_cry(situation: &Situation<'_>, leader: &UnitView) -> bool {
    let Some(ability) = &situation.rules_of(leader).ability else { return false };
    let view = situation.view;
    let is_ready = view.cooldowns.iter().any(|cooldown| cooldown.unit == leader.id && cooldown.ready_at <= view.tick);
    let hearers = near(&situation.troops, leader.pos, ability.radius.0 / TILE);
    is_ready && 3 * hearers.iter().filter(|unit| unit.activity == Activity::Attacking).count() > hearers.len()
}
