//! Forming a very large army takes longer than a tick should. So its units set out at once, straight for the
//! destination, and get their places and routes a tick or two later, one army at a time.

use std::collections::VecDeque;

use independencia_world::{Activity, Angle, Destination, Distance, Mode, Pos, Side};
use serde::{Deserialize, Serialize};

use super::band::Lane;
use super::formation::Recruit;
use crate::Sim;
use crate::agent::THINK_TICKS;
use crate::units::{Job, March, Nap, Purpose, Slot, UnitId};

/// Up to this many are formed within the tick of their order.
const MOST_AT_ONCE: usize = 2048;
/// How far in front of its start an army may deploy.
const DEPLOY_MARGIN: Distance = Distance::tiles(8);

/// The orders that wait to be formed, oldest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Musters(VecDeque<Muster>);

#[derive(Serialize, Deserialize)]
struct Muster {
    units: Vec<UnitId>,
    to: Destination,
    march: March,
}

impl Sim {
    /// `march` holds what all the units have in common.
    pub(crate) fn send(&mut self, slots: &[Slot], to: Destination, march: March, queue: bool) {
        if !queue && march.purpose == Purpose::Move && self.deploy(slots, to, march) {
            return;
        }
        if queue || slots.len() <= MOST_AT_ONCE {
            let members = slots.iter().map(|&slot| (slot, self.sets_out_from(slot, queue))).collect();
            for recruit in self.form_up(members, to, march) {
                self.give_job(recruit.slot, Job::March(recruit.march), queue);
                self.state.units.minds[recruit.slot].queue.extend(way_back(&recruit));
            }
            return;
        }
        let units = &mut self.state.units;
        let middle = Pos::mean(slots.iter().map(|&slot| units.bodies[slot].pos)).unwrap_or_default();
        let (side, towards) = (units.bodies[slots[0]].seat.side, (to.centre() - middle).angle());
        self.state.musters[side].0.push_back(Muster {
            units: slots.iter().map(|&slot| units.id(slot)).collect(),
            to,
            march,
        });
        let slowest =
            slots.iter().map(|&slot| self.scenario.rules.unit(units.bodies[slot].kind).speed).min().unwrap_or_default();
        for &slot in slots {
            self.give_job(slot, Job::SetOut { group: march.group, towards }, false);
            let (body, key) = (&mut self.state.units.bodies[slot], self.state.units.minds[slot].key);
            body.velocity = towards.offset(self.land.stride(body, slowest));
            (body.facing, body.wish, body.activity, body.nap) = (towards, towards, Activity::Walking, Nap::default());
            body.thinks_at = self.state.tick + THINK_TICKS + key % (2 * THINK_TICKS);
        }
    }

    /// In the first seconds of a battle, units are at once wherever they are sent, if that is no nearer the enemy.
    fn deploy(&mut self, slots: &[Slot], to: Destination, march: March) -> bool {
        let (side, starts) = (self.state.units.bodies[slots[0]].seat.side, self.scenario.map.starts);
        let is_opening =
            self.scenario.mode == Mode::Battle && self.state.tick <= self.scenario.rules.battle.deploy_ticks;
        let enemy = starts[side.enemy()].at;
        let is_at_home = |pos: Pos| pos.distance(enemy) + DEPLOY_MARGIN >= starts[side].at.distance(enemy);
        if !is_opening
            || self.state.leaders[side.enemy()].is_none()
            || !to.ends().into_iter().chain([to.centre()]).all(is_at_home)
        {
            return false;
        }
        let recruits =
            self.form_up(slots.iter().map(|&slot| (slot, self.state.units.bodies[slot].pos)).collect(), to, march);
        recruits.iter().for_each(|recruit| self.crowd.lift(recruit.from));
        for Recruit { slot, march, from, .. } in recruits {
            let pos = self.free_spot(side, march.place, |_| true).unwrap_or(from);
            let body = &mut self.state.units.bodies[slot];
            (body.pos, body.facing) = (pos, march.facing.unwrap_or(body.facing));
            self.crowd.place(pos, slot);
            self.give_job(slot, Job::Watch, false);
        }
        true
    }

    /// Call it before the tick's orders.
    pub(crate) fn muster(&mut self, side: Side) {
        while let Some(Muster { units, to, march }) = self.state.musters[side].0.pop_front() {
            let all = &self.state.units;
            let still_waits =
                |&slot: &Slot| matches!(all.minds[slot].job, Job::SetOut { group, .. } if group == march.group);
            let waiting = units.into_iter().filter_map(|id| all.slot(id)).filter(still_waits);
            let members: Vec<_> = waiting.map(|slot| (slot, all.bodies[slot].pos)).collect();
            let is_large = members.len() > MOST_AT_ONCE;
            for recruit in self.form_up(members, to, march) {
                let mind = &mut self.state.units.minds[recruit.slot];
                (mind.job, mind.group) = (Job::March(recruit.march), march.group);
                if let Some(back) = way_back(&recruit) {
                    mind.queue.push_front(back);
                }
            }
            if is_large {
                break;
            }
        }
    }

    pub(crate) fn set_out(&mut self, slot: Slot, towards: Angle) {
        let body = &self.state.units.bodies[slot];
        let speed = self.scenario.rules.unit(body.kind).speed;
        self.walk_towards(slot, body.pos + towards.offset(Distance::tiles(1)), Distance(0), speed);
    }

    /// Where the unit will be when it takes up a new job.
    fn sets_out_from(&self, slot: Slot, queue: bool) -> Pos {
        let (body, mind) = (&self.state.units.bodies[slot], &self.state.units.minds[slot]);
        match queue.then(|| mind.queue.back().unwrap_or(&mind.job)) {
            Some(Job::March(march)) => march.place,
            _ => body.pos,
        }
    }
}

/// The second leg of a patrol.
fn way_back(&Recruit { march, from, company_from, .. }: &Recruit) -> Option<Job> {
    let lane = Lane { share: u8::MAX - march.lane.share, ..march.lane };
    let back = March { goal: company_from, place: from, lane, file: None, facing: None, lag: Distance(0), ..march };
    (march.purpose == Purpose::Patrol).then_some(Job::March(back))
}
