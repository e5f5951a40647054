//! Decides what the army is for: which town to take or defend, when to fall back, and where to raid.

use independencia_world::{Distance, Mode, Pos, TICKS_PER_SECOND, TILE, Tick};
use serde::{Deserialize, Serialize};

use crate::scouting::Scouting;
use crate::situation::{Situation, heart_of, near};

/// Long enough to get clear of a fight.
const RETREAT_TICKS: Tick = 12 * TICKS_PER_SECOND;
const STORM_AFTER_TICKS: Tick = 10 * 60 * TICKS_PER_SECOND;
/// Those this near the heart of the army, or the enemy this near, count in a fight there.
pub const FIELD_TILES: i32 = 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Planner {
    objective: Option<usize>,
    retreat: Option<(Pos, Tick)>,
}

pub struct Plan {
    pub heart: Pos,
    pub goal: Pos,
    /// Otherwise it only guards the goal.
    pub is_attack: bool,
    pub is_retreat: bool,
    /// Towns that a few could take.
    pub raids: Vec<usize>,
}

impl Planner {
    /// `raided` are the towns that raiders are already going to.
    pub fn plan(&mut self, situation: &Situation<'_>, scouting: &Scouting, raided: &[usize]) -> Plan {
        let tick = situation.view.tick;
        let heart =
            heart_of(&situation.troops).or(situation.leader.map(|leader| leader.pos)).unwrap_or(situation.home());
        let field = FIELD_TILES + situation.troops.len().isqrt() as i32;
        let [own, enemy] =
            [&situation.friends, &situation.enemies].map(|units| situation.strength(&near(units, heart, field)));
        self.retreat = self.retreat.filter(|&(_, until)| tick < until);
        let may_retreat =
            situation.style.is_skilled && situation.scenario.mode != Mode::Battle && self.retreat.is_none();
        if may_retreat && 3 * own < 2 * enemy {
            self.retreat = refuge(situation, heart).map(|refuge| (refuge, tick + RETREAT_TICKS));
        }
        let is_wanted = |&town: &usize| {
            !situation.holds(town) || scouting.threat(town, tick) > 0 || situation.view.towns[town].capture.is_some()
        };
        let may_go = |&town: &usize| situation.holds(town) || situation.style.expands && tick >= sets_out_at(situation);
        let wanted: Vec<_> = situation.towns().filter(is_wanted).filter(may_go).collect();
        let is_within_reach = |&town: &usize| {
            100 * u64::from(own)
                >= u64::from(needed(situation, scouting, town))
                    * u64::from(odds_percent(situation, town) * situation.style.caution_percent / 100)
        };
        let worth = |&town: &usize| self.worth(situation, town, heart) - if raided.contains(&town) { 60 } else { 0 };
        self.objective = wanted.iter().copied().filter(is_within_reach).max_by_key(worth);

        // It waits at the front if it could hold there, and otherwise well back.
        let is_weak = 10 * situation.strength(&situation.friends) < 7 * scouting.enemy_army(tick);
        let base = if is_weak { situation.home() } else { situation.enemy_home() };
        let front = situation.own_towns().map(|town| situation.plaza(town)).min_by_key(|plaza| plaza.distance(base));
        let rest = if situation.scenario.map.towns.is_empty() { situation.enemy_home() } else { situation.home() };
        let goal = self.retreat.map(|(refuge, _)| refuge).or(self.objective.map(|town| situation.plaza(town)));
        let is_open = |&town: &usize| {
            Some(town) != self.objective && !raided.contains(&town) && scouting.threat(town, tick) * 6 <= own
        };
        let mut raids: Vec<_> = wanted.into_iter().filter(is_open).collect();
        raids.sort_by_key(|&town| -self.worth(situation, town, heart));
        Plan {
            is_attack: self.objective.is_some(),
            heart,
            goal: goal.or(front).unwrap_or(rest),
            is_retreat: self.retreat.is_some(),
            raids,
        }
    }

    /// In tiles of extra walking that it would be worth.
    fn worth(&self, situation: &Situation<'_>, town: usize, from: Pos) -> i32 {
        let plaza = situation.plaza(town);
        let has_buildings =
            situation.structures.iter().any(|it| situation.centre_of(it).is_within(Distance::tiles(18), plaza));
        let stake = match situation.view.towns[town].owner {
            None => 25,
            Some(side) if side == situation.seat.side => 20 + 30 * i32::from(has_buildings),
            Some(_) => 0,
        };
        let liking = (situation.style.dice.rotate_right(16 + 5 * town as u32) % 24) as i32;
        stake + liking + 20 * i32::from(self.objective == Some(town))
            - from.distance(plaza).0 / TILE
            - plaza.distance(situation.home()).0 / TILE / 4
    }
}

/// A battle is too short to wait as long as in a war.
fn sets_out_at(situation: &Situation<'_>) -> Tick {
    situation.style.sets_out_at / if situation.scenario.mode == Mode::Battle { 3 } else { 1 }
}

/// The strength that it expects to meet there. An enemy town may have its whole army near.
fn needed(situation: &Situation<'_>, scouting: &Scouting, town: usize) -> u32 {
    let (tick, is_enemys) =
        (situation.view.tick, situation.view.towns[town].owner == Some(situation.seat.side.enemy()));
    let is_home = situation.plaza(town).is_within(Distance::tiles(25), situation.enemy_home());
    let army = scouting.enemy_army(tick);
    let garrison = if is_home { (3 * army / 2).max(2500) } else { army };
    scouting.threat(town, tick).max(if is_enemys {
        garrison.max(situation.strength(&situation.troops) * 2 / 3)
    } else {
        0
    })
}

/// It gathers its strength before it attacks. A side that is ahead can wait longer for good odds; one that is behind,
/// or can grow no more, must take worse.
fn odds_percent(situation: &Situation<'_>, town: usize) -> u32 {
    let (view, side) = (situation.view, situation.seat.side);
    let Some(account) = view.account(situation.seat) else { return 0 };
    let enemy_towns = view.towns.iter().filter(|town| town.owner == Some(side.enemy())).count();
    let is_behind = situation.own_towns().count() < enemy_towns;
    let filled_percent = 100 * 100 * u64::from(situation.armed_tenths())
        / u64::from(account.army_cap_tenths * situation.style.army_percent);
    match filled_percent {
        _ if is_behind && view.resolve[side] * 4 < view.resolve[side.enemy()] => 50,
        _ if view.towns[town].owner != Some(side.enemy()) => 105,
        // The enemy's last town is where they are strongest, and a side that is ahead can wait for its best arms.
        _ if enemy_towns == 1 && !is_behind && view.tick < STORM_AFTER_TICKS => 700,
        85.. if is_behind => 80,
        85.. => 130,
        60.. if is_behind => 120,
        _ => 260,
    }
}

/// The nearest of its towns that is well clear of the fight.
fn refuge(situation: &Situation<'_>, heart: Pos) -> Option<Pos> {
    let threat = situation.nearest_enemy(heart)?.pos;
    let is_clear = |plaza: &Pos| {
        !plaza.is_within(Distance::tiles(FIELD_TILES), heart) && plaza.distance(heart) < plaza.distance(threat)
    };
    situation.own_towns().map(|town| situation.plaza(town)).filter(is_clear).min_by_key(|plaza| plaza.distance(heart))
}
