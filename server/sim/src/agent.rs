//! Each unit's state machine. A unit thinks five times a second, or at once when something gets in its way, and in
//! between it goes on as it was. One with nothing to decide naps for longer.

use independencia_world::{Activity, Distance, Offset, Pos, TILE, Tick};

use crate::Sim;
use crate::cache::prefetch;
use crate::combat::is_on_guard;
use crate::movement::{Course, Gait, Progress};
use crate::units::{Job, March, Nap, Purpose, Slot, UnitId};

pub const THINK_TICKS: Tick = 4;
const IDLE_NAP_TICKS: Tick = 256;
const FIGHTING_NAP_TICKS: Tick = 20;
/// How near a guard keeps to its ward.
const ESCORT_DISTANCE: Distance = Distance(5 * TILE / 2);
/// What a unit will read is fetched this many turns before its own.
const PREFETCH_TURNS: usize = 12;

impl Sim {
    pub(crate) fn run_agents(&mut self) {
        let count = self.state.units.living.len();
        // Whoever goes first gets the contested spot, so the two ends of the list take turns.
        let is_reversed = self.state.tick / 64 % 2 == 1;
        let place = |turn: usize| if is_reversed { count - 1 - turn } else { turn };
        for turn in 0..count {
            if turn + PREFETCH_TURNS < count {
                self.prefetch_turn(self.state.units.living[place(turn + PREFETCH_TURNS)]);
            }
            let slot = self.state.units.living[place(turn)];
            let body = &self.state.units.bodies[slot];
            let (velocity, ticks_left) = (body.velocity, body.thinks_at.saturating_sub(self.state.tick));
            if ticks_left.is_multiple_of(THINK_TICKS) && (ticks_left == 0 || self.wakes(slot))
                || velocity != Offset::ZERO && self.try_step(slot, velocity).is_err()
            {
                self.think(slot);
            }
        }
    }

    #[inline]
    fn prefetch_turn(&self, slot: Slot) {
        let body = &self.state.units.bodies[slot];
        let will_think = body.thinks_at <= self.state.tick;
        if will_think | (body.velocity != Offset::ZERO) {
            self.crowd.prefetch(body.pos);
            prefetch(&self.state.units.minds[slot]);
        }
    }

    #[inline]
    fn wakes(&self, slot: Slot) -> bool {
        let body = &self.state.units.bodies[slot];
        body.nap.until_enemy_is_near && self.targets[body.seat.side].are_any_near(body.pos)
            || body.nap.until_way_opens && self.has_way_opened(slot)
    }

    /// Puts off the unit's next thought, unless something comes up.
    pub(crate) fn nap(&mut self, slot: Slot, ticks: Tick, until_way_opens: bool) {
        let (body, mind) = (&mut self.state.units.bodies[slot], &self.state.units.minds[slot]);
        let ticks = if mind.target.is_some() { ticks.min(FIGHTING_NAP_TICKS) } else { ticks };
        // Whole rounds keep it out of step with the others.
        body.thinks_at += ticks.saturating_sub(THINK_TICKS) / THINK_TICKS * THINK_TICKS;
        body.nap = Nap { until_enemy_is_near: mind.target.is_none() && is_on_guard(mind.job), until_way_opens };
    }

    pub(crate) fn begin_job(&mut self, slot: Slot, job: Job) {
        let mind = &mut self.state.units.minds[slot];
        (mind.job, mind.target, mind.weary_until, mind.scans_at) = (job, None, 0, 0);
        mind.besieges = false;
        (mind.course, mind.gait) = (Course::default(), Gait::default());
        if let Job::March(march) = job {
            mind.group = march.group;
        }
        self.state.units.bodies[slot].thinks_at = 0;
        self.take_stance(slot);
    }

    #[inline(never)]
    fn think(&mut self, slot: Slot) {
        let (tick, key) = (self.state.tick, self.state.units.minds[slot].key);
        let body = &mut self.state.units.bodies[slot];
        // Units that were roused together fall out of step again, to spread their work over the ticks.
        body.thinks_at = tick + if body.thinks_at == 0 { 1 + key % THINK_TICKS } else { THINK_TICKS };
        (body.velocity, body.nap) = (Offset::ZERO, Nap::default());
        self.choose_target(slot);
        if !self.give_way(slot) && !self.fight(slot) && !self.besiege(slot) {
            self.do_job(slot);
        }
        self.take_stance(slot);
    }

    fn do_job(&mut self, slot: Slot) {
        match self.state.units.minds[slot].job {
            job @ (Job::Watch | Job::Hold) => {
                self.stand(slot, if job == Job::Hold { Activity::Holding } else { Activity::Watching });
                self.nap(slot, IDLE_NAP_TICKS, false);
            }
            Job::March(march) => {
                if self.march(slot, march) == Progress::Arrived {
                    self.finish_job(slot);
                }
            }
            Job::Raze(_) => self.finish_job(slot),
            Job::Work(structure) => self.work(slot, structure),
            Job::Arm { structure, kind } => self.go_to_arms(slot, structure, kind),
            Job::SetOut { towards, .. } => self.set_out(slot, towards),
            Job::Attack { last_seen, .. } => self.lose_quarry(slot, last_seen),
            Job::Guard { ward, settled_by } => self.guard(slot, ward, settled_by),
        }
    }

    pub(crate) fn stand(&mut self, slot: Slot, activity: Activity) {
        self.state.units.bodies[slot].activity = activity;
    }

    pub(crate) fn finish_job(&mut self, slot: Slot) {
        let mind = &mut self.state.units.minds[slot];
        if let Job::March(march @ March { purpose: Purpose::Patrol, .. }) = mind.job {
            mind.queue.push_back(Job::March(March { lag: Distance(0), ..march }));
        }
        let next = mind.queue.pop_front().unwrap_or_default();
        self.stand(slot, if next == Job::Watch { Activity::Watching } else { Activity::Walking });
        self.begin_job(slot, next);
    }

    /// A dead target and one that slipped into the fog are treated alike, so that neither can be told from the other.
    fn lose_quarry(&mut self, slot: Slot, last_seen: Pos) {
        let (body, mind) = (&self.state.units.bodies[slot], &self.state.units.minds[slot]);
        if body.activity == Activity::Attacking || !mind.queue.is_empty() {
            self.finish_job(slot);
        } else {
            let place = self.land.routers[body.seat.side].nearest_reachable(body.pos, last_seen);
            self.begin_job(slot, Job::March(March::alone(Purpose::AttackMove, mind.group, place)));
        }
    }

    fn guard(&mut self, slot: Slot, ward: UnitId, settled_by: Option<Pos>) {
        let units = &self.state.units;
        let Some(ward_body) = units.slot(ward).map(|ward| units.bodies[ward]) else { return self.finish_job(slot) };
        if settled_by.is_some_and(|then| then.is_within(Distance(TILE), ward_body.pos)) {
            return self.stand(slot, Activity::Watching);
        }
        let is_near = units.bodies[slot].pos.is_within(ESCORT_DISTANCE, ward_body.pos);
        let settles = ward_body.velocity == Offset::ZERO && (is_near || self.is_held_up(slot));
        let mind = &mut self.state.units.minds[slot];
        mind.job = Job::Guard { ward, settled_by: settles.then_some(ward_body.pos) };
        if settles {
            mind.gait = Gait::default();
            self.stand(slot, Activity::Watching);
        } else if is_near {
            self.keep_step(slot, &ward_body);
        } else {
            self.pursue(slot, ward_body.pos, None);
        }
    }
}
