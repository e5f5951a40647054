//! Remembers where the enemy was seen in what strength, and sends someone to look where that is oldest.

use independencia_world::{Activity, Destination, Distance, Handle, Order, TICKS_PER_SECOND, Task, Tick};
use serde::{Deserialize, Serialize};

use crate::situation::{Situation, near};

/// Enemies this near a plaza count as being at that town.
pub const TOWN_TILES: i32 = 18;
/// A force that has not been seen for this long may be anywhere.
const MEMORY_TICKS: Tick = 60 * TICKS_PER_SECOND;
const SCOUT_EVERY_TICKS: Tick = 50 * TICKS_PER_SECOND;
/// A smaller army cannot spare a man.
const LEAST_TROOPS: usize = 12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scouting {
    reports: Vec<Report>,
    /// The most that the enemy has shown at once lately.
    greatest: Report,
    scout: Option<Handle>,
    sent_at: Tick,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Report {
    strength: u32,
    made_at: Tick,
}

impl Report {
    fn faded(self, tick: Tick, memory_ticks: Tick) -> u32 {
        let left = memory_ticks.saturating_sub(tick.saturating_sub(self.made_at));
        (u64::from(self.strength) * u64::from(left) / u64::from(memory_ticks)) as u32
    }
}

impl Scouting {
    pub fn observe(&mut self, situation: &Situation<'_>) {
        let tick = situation.view.tick;
        self.reports.resize(situation.towns().len(), Report::default());
        for town in situation.towns() {
            let plaza = situation.plaza(town);
            let strength = situation.strength(&near(&situation.enemies, plaza, TOWN_TILES));
            let is_occupied = near(&situation.friends, plaza, 8).len() >= 3;
            if is_occupied || strength >= self.threat(town, tick) && strength > 0 {
                self.reports[town] = Report { strength, made_at: tick };
            }
        }
        let strength = situation.strength(&situation.enemies);
        if strength >= self.enemy_army(tick) {
            self.greatest = Report { strength, made_at: tick };
        }
    }

    pub fn threat(&self, town: usize, tick: Tick) -> u32 {
        self.reports[town].faded(tick, MEMORY_TICKS)
    }

    pub fn enemy_army(&self, tick: Tick) -> u32 {
        self.greatest.faded(tick, 3 * MEMORY_TICKS)
    }

    pub fn command(&mut self, situation: &mut Situation<'_>, orders: &mut Vec<Order>) {
        let tick = situation.view.tick;
        let is_out = |id: &Handle| {
            situation
                .view
                .unit(*id)
                .is_some_and(|unit| unit.activity == Activity::Walking || tick < self.sent_at + TICKS_PER_SECOND)
        };
        self.scout = self.scout.filter(is_out);
        let is_due = situation.style.is_skilled && situation.style.expands && tick >= self.sent_at + SCOUT_EVERY_TICKS;
        if is_due && self.scout.is_none() && situation.troops.len() >= LEAST_TROOPS {
            self.send_scout(situation, orders);
        }
        situation.reserve(self.scout.as_slice());
    }

    /// He goes as far as the edge of the town, and comes straight back.
    fn send_scout(&mut self, situation: &Situation<'_>, orders: &mut Vec<Order>) -> Option<()> {
        let town =
            situation.towns().filter(|&town| !situation.holds(town)).min_by_key(|&town| self.reports[town].made_at)?;
        let plaza = situation.plaza(town);
        let blades = situation
            .troops
            .iter()
            .filter(|unit| !situation.rules_of(unit).is_ranged() && unit.activity != Activity::Attacking);
        let scout = blades.min_by_key(|unit| unit.pos.distance(plaza))?;
        let edge = situation.scenario.map.nearest_inside(plaza + (scout.pos - plaza).with_length(Distance::tiles(9)));
        for (place, queue) in [(edge, false), (scout.pos, true)] {
            orders.push(Order::Units { units: vec![scout.id], task: Task::Move(Destination::Point(place)), queue });
        }
        (self.scout, self.sent_at) = (Some(scout.id), situation.view.tick);
        self.reports[town] = Report { strength: self.threat(town, self.sent_at), made_at: self.sent_at };
        Some(())
    }
}
