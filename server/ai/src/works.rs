//! Builds and mends.

use independencia_world::{
    Activity, Angle, Distance, Ground, Handle, Order, Pos, Progress, StructureKind, StructureView, Survey,
    TICKS_PER_SECOND, TILE, Task, Tick, Tile, UnitView,
};
use serde::{Deserialize, Serialize};

use crate::situation::{Situation, handles, near};

const CREW_SIZE: usize = 3;
/// Between two starts, so that the first shows in the view before the next is weighed.
const PAUSE_TICKS: Tick = 4 * TICKS_PER_SECOND;
/// Money that piles up beyond this means too few workshops.
const SURPLUS_REALES: u32 = 300;
/// About what one that never rests spends in a minute.
const REALES_PER_WORKSHOP: u32 = 400;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Works {
    crew: Vec<Handle>,
    rests_until: Tick,
}

impl Works {
    /// Takes out of `budget` what it spends or is saving for.
    pub fn command(&mut self, situation: &mut Situation<'_>, budget: &mut u32, orders: &mut Vec<Order>) {
        let view = situation.view;
        let site = situation.structures.iter().copied().find(|structure| needs_work(situation, structure));
        if view.tick >= self.rests_until {
            self.crew
                .retain(|&id| site.is_some() && view.unit(id).is_some_and(|unit| unit.activity != Activity::Watching));
            let job = match site {
                _ if !self.crew.is_empty() => None,
                Some(site) => Some((situation.centre_of(site), Task::Repair(site.id))),
                None => self.new_work(situation, budget),
            };
            if let Some((place, task)) = job {
                self.crew = crew_for(situation, place);
                self.rests_until = view.tick + PAUSE_TICKS;
                orders.extend((!self.crew.is_empty()).then(|| Order::now(self.crew.clone(), task)));
            }
        }
        situation.reserve(&self.crew);
    }

    fn new_work(&mut self, situation: &Situation<'_>, budget: &mut u32) -> Option<(Pos, Task)> {
        let (kind, town) = wanted(situation, *budget)?;
        let rules = situation.scenario.rules.structure(kind);
        let can_pay = *budget >= rules.price.reales;
        *budget = budget.saturating_sub(rules.price.reales);
        if !can_pay {
            return None;
        }
        self.rests_until = situation.view.tick + PAUSE_TICKS;
        let corner = find_site(situation, kind, town)?;
        Some((rules.centre(corner), Task::Build { kind, corner }))
    }
}

fn needs_work(situation: &Situation<'_>, structure: &StructureView) -> bool {
    let is_damaged = u32::from(structure.hp) * 3 < u32::from(situation.scenario.rules.structure(structure.kind).hp) * 2;
    (structure.progress != Progress::Finished || is_damaged) && is_quiet(situation, situation.centre_of(structure))
}

fn is_quiet(situation: &Situation<'_>, pos: Pos) -> bool {
    near(&situation.enemies, pos, 20).len() < 2
}

/// A workshop of each kind, another as it grows, and then a watchtower on its front.
fn wanted(situation: &Situation<'_>, budget: u32) -> Option<(StructureKind, usize)> {
    let (rules, side) = (&situation.scenario.rules, situation.seat.side);
    let kinds = || {
        rules.structures.iter().zip((0..).map(StructureKind)).filter(|(it, _)| it.side.is_none_or(|only| only == side))
    };
    let owned = |kind| situation.structures.iter().filter(|it| it.kind == kind).count();
    let (workshop_rules, workshop) =
        kinds().filter(|(it, _)| !it.trains.is_empty()).min_by_key(|&(_, kind)| owned(kind))?;
    let count_near = |kind, town: usize| {
        let is_there = |it: &&&StructureView| {
            it.kind == kind && situation.centre_of(it).is_within(Distance::tiles(24), situation.plaza(town))
        };
        situation.structures.iter().filter(is_there).count()
    };
    let towns: Vec<_> = situation.own_towns().filter(|&town| is_quiet(situation, situation.plaza(town))).collect();
    let workshops: usize = situation.own_towns().map(|town| count_near(workshop, town)).sum();
    let from_home = |town: usize| situation.plaza(town).distance(situation.home());
    // Volunteers walk to be armed, so the rebels need their centres near their towns.
    let arms_volunteers = rules.unit(workshop_rules.trains[0]).made_from.is_some();
    let is_spread_out = arms_volunteers && situation.style.is_skilled && towns.len() > workshops && workshops < 3;
    let is_busy = situation.structures.iter().filter(|it| it.kind == workshop).all(|it| it.done_at.is_some());
    let can_feed_more =
        situation.view.account(situation.seat)?.income_per_minute > workshops as u32 * REALES_PER_WORKSHOP;
    if workshops == 0
        || is_spread_out
        || situation.style.is_skilled && is_busy && can_feed_more && budget > SURPLUS_REALES / 2
    {
        return towns
            .into_iter()
            .min_by_key(|&town| (count_near(workshop, town), from_home(town)))
            .map(|town| (workshop, town));
    }
    let (_, tower) = kinds().filter(|(it, _)| it.trains.is_empty()).max_by_key(|(it, _)| it.sight_tiles)?;
    let front = towns.into_iter().max_by_key(|&town| from_home(town))?;
    (situation.style.is_skilled && budget > SURPLUS_REALES && count_near(tower, front) == 0).then_some((tower, front))
}

/// Round the plaza, off the roads, with room to walk all round.
fn find_site(situation: &Situation<'_>, kind: StructureKind, town: usize) -> Option<Tile> {
    let (scenario, view, side) = (situation.scenario, situation.view, situation.seat.side);
    let (map, rules, town) = (&scenario.map, scenario.rules.structure(kind), &scenario.map.towns[town]);
    let obstructed = map.obstructed(&scenario.rules.land);
    let survey = Survey { scenario, side, obstructed: &obstructed, explored: &view.fog[side].as_ref()?.explored };
    let fits =
        |corner| survey.check(kind, corner, view.structures.iter(), view.towns.iter().map(|town| town.owner)).is_ok();
    let suits = |&corner: &Tile| {
        let nudged = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| Tile::new(corner.x + x, corner.y + y));
        rules.tiles(corner).all(|tile| map.ground(tile) != Ground::Road) && fits(corner) && nudged.into_iter().all(fits)
    };
    // Workshops go behind the plaza and towers in front of it.
    let ahead = (situation.enemy_home() - town.plaza).angle();
    let best = if rules.is_in_town { Angle(ahead.0.wrapping_add(128)) } else { ahead };
    let radii = (town.radius.0 / 2 + 2 * TILE..(town.radius + scenario.rules.conquest.town_margin).0)
        .step_by(2 * TILE as usize);
    let turns = (0..16).map(|n: i32| ((n + 1) / 2 * 16 * (n % 2 * 2 - 1)) as i8);
    let spots =
        turns.flat_map(|turn| radii.clone().map(move |radius| town.plaza + best.turned(turn).offset(Distance(radius))));
    spots.map(|spot| rules.corner_at(spot)).find(suits)
}

fn crew_for(situation: &Situation<'_>, place: Pos) -> Vec<Handle> {
    let is_free = |unit: &&UnitView| situation.rules_of(unit).builds && unit.activity != Activity::Attacking;
    let mut builders: Vec<_> = situation.hands.iter().chain(&situation.troops).copied().filter(is_free).collect();
    builders.sort_by_key(|unit| unit.pos.distance(place));
    builders.truncate(if situation.hands.is_empty() { CREW_SIZE - 1 } else { CREW_SIZE });
    handles(&builders)
}
