//! Checks orders, and turns them into units' jobs.

use independencia_world::{Destination, Handle, MAX_QUEUED_TASKS, Order, OrderRefusal, Seat, Side, Task};

use crate::Sim;
use crate::units::{Job, March, Purpose, Slot};

impl Sim {
    pub(crate) fn obey(&mut self, seat: Seat, order: &Order) -> Result<(), OrderRefusal> {
        match order {
            Order::Units { units, task, queue } => self.assign(seat.side, self.own_units(seat, units)?, *task, *queue),
            Order::UseAbility { units } => self.use_abilities(&self.own_units(seat, units)?),
            Order::Surrender => {
                self.state.has_surrendered[seat.side] = true;
                Ok(())
            }
        }
    }

    /// Each once, and never none.
    fn own_units(&self, seat: Seat, handles: &[Handle]) -> Result<Vec<Slot>, OrderRefusal> {
        let mut slots = self.state.rosters[seat.side].slots_of(handles);
        slots.retain(|&slot| self.state.units.bodies[slot].seat == seat);
        if slots.is_empty() { Err(OrderRefusal::NoUnits) } else { Ok(slots) }
    }

    fn assign(&mut self, side: Side, mut slots: Vec<Slot>, task: Task, queue: bool) -> Result<(), OrderRefusal> {
        let units = &self.state.units;
        if queue && slots.iter().any(|&slot| units.minds[slot].queue.len() >= MAX_QUEUED_TASKS) {
            return Err(OrderRefusal::QueueFull);
        }
        let sighted = |handle| self.state.rosters[side].slot(handle).ok_or(OrderRefusal::TargetNotInSight);
        let job = match task {
            Task::Move(destination) => return self.order_march(&slots, Purpose::Move, destination, queue),
            Task::AttackMove(destination) => return self.order_march(&slots, Purpose::AttackMove, destination, queue),
            Task::Patrol(to) => return self.order_march(&slots, Purpose::Patrol, Destination::Point(to), queue),
            Task::Stop => Job::Watch,
            Task::Hold => Job::Hold,
            Task::Attack(handle) => {
                let target = sighted(handle)?;
                if units.bodies[target].seat.side == side {
                    return Err(OrderRefusal::TargetIsFriend);
                }
                slots.retain(|&slot| self.scenario.rules.unit(units.bodies[slot].kind).weapon.is_some());
                if slots.is_empty() {
                    return Err(OrderRefusal::Unarmed);
                }
                Job::Attack { target: units.id(target), last_seen: units.bodies[target].pos }
            }
            Task::Guard(handle) => {
                let ward = sighted(handle)?;
                if units.bodies[ward].seat.side != side {
                    return Err(OrderRefusal::TargetIsEnemy);
                }
                slots.retain(|&slot| slot != ward);
                if slots.is_empty() {
                    return Err(OrderRefusal::GuardsItself);
                }
                Job::Guard { ward: units.id(ward), settled_by: None }
            }
        };
        for slot in slots {
            self.give_job(slot, job, queue);
        }
        Ok(())
    }

    fn order_march(
        &mut self,
        slots: &[Slot],
        purpose: Purpose,
        to: Destination,
        queue: bool,
    ) -> Result<(), OrderRefusal> {
        let ends = match to {
            Destination::Point(place) => [place, place],
            Destination::Line(from, to) => [from, to],
        };
        if !ends.iter().all(|end| self.scenario.map.contains(end.tile())) {
            return Err(OrderRefusal::OutsideMap);
        }
        let side = self.state.units.bodies[slots[0]].seat.side;
        self.state.orders_given[side] += 1;
        let group = self.state.orders_given[side];
        self.send(slots, to, March::alone(purpose, group, to.centre()), queue);
        Ok(())
    }

    pub(crate) fn give_job(&mut self, slot: Slot, job: Job, queue: bool) {
        let mind = &mut self.state.units.minds[slot];
        let has_an_end = match mind.job {
            Job::March(march) => march.purpose != Purpose::Return,
            Job::Attack { .. } | Job::SetOut { .. } => true,
            Job::Watch | Job::Hold | Job::Guard { .. } => false,
        };
        if queue && has_an_end {
            mind.queue.push_back(job);
        } else {
            mind.queue.clear();
            self.begin_job(slot, job);
        }
    }
}
