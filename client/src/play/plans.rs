//! Remembers the orders that were given, to show them as waypoints. A view does not say how far along its orders a unit
//! is, so that is judged from where a few of each party stand and from what has been built or has fallen.

use std::collections::VecDeque;

use independencia_engine::glam::{Vec2, Vec3Swizzles};
use independencia_world::{Activity, Handle, MAX_QUEUED_TASKS, Progress, TICKS_PER_SECOND, Task, Tick, View};

use super::selection::among;
use crate::battlefield::{Battlefield, place_of};

/// More parties than anyone keeps track of. The oldest is forgotten beyond it.
const MAX_PLANS: usize = 64;
/// So many of a party stand for all of it.
const SAMPLE: usize = 12;
/// A party that has stood idle this long has done all that it was told, or was refused.
const IDLE_TICKS: Tick = 2 * TICKS_PER_SECOND;
/// A party has arrived within this many tiles of a place, and more for the room that it takes.
const ARRIVAL_TILES: f32 = 1.5;

#[derive(Clone)]
pub struct Plan {
    /// In order of their handles.
    units: Vec<Handle>,
    pub tasks: VecDeque<Task>,
    busy_at: Tick,
}

#[derive(Default)]
pub struct Plans(VecDeque<Plan>);

/// Where a task sends those who get it.
pub fn goal_of(task: Task, field: &Battlefield) -> Option<Vec2> {
    match task {
        Task::Move(to) | Task::AttackMove(to) => Some(place_of(to.centre())),
        Task::Patrol(to) => Some(place_of(to)),
        Task::Attack(id) | Task::Guard(id) | Task::Repair(id) | Task::Arm { at: Some(id), .. } => {
            let unit = field.troops.get(id).map(|figure| figure.position);
            unit.or(field.works.get(id).map(|work| work.position)).map(|position| position.xz())
        }
        Task::Build { kind, corner } => Some(place_of(field.land.scenario.rules.structure(kind).centre(corner))),
        Task::Stop | Task::Hold | Task::Arm { at: None, .. } => None,
    }
}

impl Plan {
    fn sample(&self) -> impl Iterator<Item = Handle> {
        self.units.iter().copied().step_by(self.units.len().div_ceil(SAMPLE).max(1))
    }

    pub fn centre(&self, field: &Battlefield) -> Option<Vec2> {
        let places: Vec<Vec2> = self.sample().filter_map(|unit| Some(field.troops.get(unit)?.position.xz())).collect();
        (!places.is_empty()).then(|| places.iter().sum::<Vec2>() / places.len() as f32)
    }

    fn is_done(&self, task: Task, field: &Battlefield, view: &View) -> bool {
        let (Some(centre), Some(goal)) = (self.centre(field), goal_of(task, field)) else { return true };
        match task {
            Task::Move(_) | Task::AttackMove(_) => {
                centre.distance(goal) < ARRIVAL_TILES + (self.units.len() as f32).sqrt() / 4.0
            }
            Task::Build { corner, .. } => {
                view.structures.iter().any(|built| built.corner == corner && built.progress == Progress::Finished)
            }
            Task::Repair(id) => view.structure(id).is_none_or(|mended| {
                mended.progress == Progress::Finished
                    && mended.hp == field.land.scenario.rules.structure(mended.kind).hp
            }),
            _ => false,
        }
    }
}

impl Plans {
    /// `units` are in order of their handles.
    pub fn note(&mut self, units: &[Handle], task: Task, queue: bool, tick: Tick) {
        let mut fresh = units.to_vec();
        let mut parties = Vec::new();
        for plan in &mut self.0 {
            let mut is_told = among(units);
            let told: Vec<Handle> = plan.units.extract_if(.., |&mut unit| is_told(unit)).collect();
            if queue && !told.is_empty() {
                let mut has_plan = among(&told);
                fresh.retain(|&unit| !has_plan(unit));
                drop(has_plan);
                parties.push((told, plan.tasks.clone()));
            }
        }
        for (units, mut tasks) in parties.into_iter().chain([(fresh, VecDeque::new())]) {
            tasks.push_back(task);
            tasks.truncate(MAX_QUEUED_TASKS);
            self.0.push_back(Plan { units, tasks, busy_at: tick });
        }
        self.0.retain(|plan| !plan.units.is_empty());
        self.0.drain(..self.0.len().saturating_sub(MAX_PLANS));
    }

    /// To be called for each new view.
    pub fn follow(&mut self, field: &Battlefield, view: &View) {
        self.0.retain_mut(|plan| {
            let is_busy = |unit| view.unit(unit).is_some_and(|unit| unit.activity != Activity::Watching);
            if plan.sample().any(is_busy) {
                plan.busy_at = view.tick;
            }
            while plan.tasks.front().is_some_and(|&task| plan.is_done(task, field, view)) {
                plan.tasks.pop_front();
            }
            let lasts = matches!(plan.tasks.front(), Some(Task::Guard(_) | Task::Patrol(_)));
            !plan.tasks.is_empty() && (lasts || view.tick.saturating_sub(plan.busy_at) < IDLE_TICKS)
        });
    }

    /// The plans that any of these units, which are in order, follow.
    pub fn of<'a>(&'a self, units: &'a [Handle]) -> impl Iterator<Item = &'a Plan> {
        self.0.iter().filter(move |plan| {
            let (few, many) =
                if units.len() < plan.units.len() { (units, &*plan.units) } else { (&*plan.units, units) };
            few.iter().any(|unit| many.binary_search(unit).is_ok())
        })
    }
}

#[cfg(test)]
mod tests {
    use independencia_world::{Destination, Side, Tile, UnitView};

    use super::*;
    use crate::battlefield::fixtures::{showing, unit};

    fn walk(x: i32) -> Task {
        Task::Move(Destination::Point(Tile::new(x, 5).centre()))
    }

    fn tasks(plans: &Plans, unit: u32) -> Vec<Task> {
        plans.of(&[Handle(unit)]).flat_map(|plan| plan.tasks.clone()).collect()
    }

    #[test]
    fn each_unit_keeps_its_own_queue_until_it_gets_there_or_stands_idle() {
        let mut plans = Plans::default();
        plans.note(&[1, 2, 3].map(Handle), walk(10), false, 0);
        plans.note(&[2, 3, 4].map(Handle), walk(20), true, 0);
        plans.note(&[Handle(3)], walk(30), false, 0);
        let expected = [vec![walk(10)], vec![walk(10), walk(20)], vec![walk(30)], vec![walk(20)]];
        assert_eq!([1, 2, 3, 4].map(|unit| tasks(&plans, unit)), expected);

        let walker = UnitView { activity: Activity::Walking, ..unit(2, Side::Comuneros, 10, 5) };
        let view = View { tick: IDLE_TICKS, units: vec![walker, unit(3, Side::Comuneros, 2, 5)], ..View::default() };
        plans.follow(&showing(view.clone()), &view);
        assert_eq!([2, 3].map(|unit| tasks(&plans, unit)), [vec![walk(20)], vec![]]);
    }
}
