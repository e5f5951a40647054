//! Checks orders, and turns them into units' jobs.

use independencia_world::{Destination, Handle, MAX_QUEUED_TASKS, Mode, Order, OrderRefusal, Seat, Task};

use crate::Sim;
use crate::units::{Job, March, Purpose, Slot};

impl Sim {
    pub(crate) fn obey(&mut self, seat: Seat, order: &Order) -> Result<(), OrderRefusal> {
        match *order {
            Order::Units { ref units, task, queue } => self.assign(seat, self.own_units(seat, units)?, task, queue),
            Order::UseAbility { ref units } => self.use_abilities(&self.own_units(seat, units)?),
            Order::Surrender => {
                self.state.has_surrendered[seat.side] = true;
                Ok(())
            }
            _ if self.scenario.mode == Mode::Battle => Err(OrderRefusal::NotInThisMode),
            Order::Produce { structure, product } => self.produce(self.own_structure(seat, structure)?, product),
            Order::Cancel { structure, index } => self.cancel(self.own_structure(seat, structure)?, index.into()),
            Order::Rally { structure, to } => self.set_rally(self.own_structure(seat, structure)?, to),
            Order::Demolish { structure } => self.own_structure(seat, structure).map(|id| self.demolish(id)),
            Order::SetTax { town, tax } => self.set_tax(seat.side, town, tax),
            Order::SetVolunteers(ref volunteers) => self.set_volunteers(seat, volunteers),
        }
    }

    /// Each once, and never none.
    fn own_units(&self, seat: Seat, handles: &[Handle]) -> Result<Vec<Slot>, OrderRefusal> {
        let mut slots = self.state.rosters[seat.side].slots_of(handles);
        slots.retain(|&slot| self.state.units.bodies[slot].seat == seat);
        if slots.is_empty() { Err(OrderRefusal::NoUnits) } else { Ok(slots) }
    }

    fn assign(&mut self, seat: Seat, mut slots: Vec<Slot>, task: Task, queue: bool) -> Result<(), OrderRefusal> {
        let (side, units) = (seat.side, &self.state.units);
        if queue && slots.iter().any(|&slot| units.minds[slot].queue.len() >= MAX_QUEUED_TASKS) {
            return Err(OrderRefusal::QueueFull);
        }
        let sighted = |handle| self.state.rosters[side].slot(handle).ok_or(OrderRefusal::TargetNotInSight);
        let job = match task {
            Task::Move(destination) => return self.order_march(&slots, Purpose::Move, destination, queue),
            Task::AttackMove(destination) => return self.order_march(&slots, Purpose::AttackMove, destination, queue),
            Task::Patrol(to) => return self.order_march(&slots, Purpose::Patrol, Destination::Point(to), queue),
            Task::Build { .. } | Task::Repair(_) | Task::Arm { .. } if self.scenario.mode == Mode::Battle => {
                return Err(OrderRefusal::NotInThisMode);
            }
            Task::Build { kind, .. } if self.is_forbidden(kind) => return Err(OrderRefusal::ForbiddenByMission),
            Task::Build { kind, corner } => return self.order_building(seat, &slots, kind, corner, queue),
            Task::Repair(handle) => return self.order_repair(seat, &slots, handle, queue),
            Task::Arm { kind, at } => return self.order_to_arms(seat, &slots, kind, at, queue),
            Task::Stop => Job::Watch,
            Task::Hold => Job::Hold,
            Task::Attack(handle) => {
                let job = match self.known_enemy_structure(side, handle) {
                    Some(structure) => Job::Raze(structure),
                    None if self.side_structure(side, handle).is_some() => return Err(OrderRefusal::TargetIsFriend),
                    None => match sighted(handle)? {
                        target if units.bodies[target].seat.side == side => return Err(OrderRefusal::TargetIsFriend),
                        target => Job::Attack { target: units.id(target), last_seen: units.bodies[target].pos },
                    },
                };
                slots.retain(|&slot| self.scenario.rules.unit(units.bodies[slot].kind).weapon.is_some());
                if slots.is_empty() {
                    return Err(OrderRefusal::Unarmed);
                }
                job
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
        if !to.ends().iter().all(|end| self.scenario.map.contains(end.tile())) {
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
            Job::Attack { .. } | Job::SetOut { .. } | Job::Raze(_) | Job::Work(_) | Job::Arm { .. } => true,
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
