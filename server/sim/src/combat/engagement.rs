//! Whom a unit fights, and how it gets to them.

use independencia_world::{Activity, Distance, MAX_SIGHT_TILES, Pos, TICKS_PER_SECOND, Tick, Weapon};

use crate::Sim;
use crate::agent::THINK_TICKS;
use crate::movement::Progress;
use crate::sight::Sight;
use crate::units::{Body, Job, March, Purpose, Slot, UnitId};

/// How long a unit that gave up a chase leaves distant enemies alone.
const WEARY_TICKS: Tick = 3 * TICKS_PER_SECOND;
/// A unit on its way to one enemy looks this often for a nearer one, and less often while it is not yet close.
const RESCAN_TICKS: Tick = 2 * THINK_TICKS;
const CLOSE: Distance = Distance::tiles(3);
/// How many friends, how near, let a leader stay out of a fight.
const ESCORT: usize = 8;
const ESCORT_RADIUS: Distance = Distance::tiles(6);

/// What a weapon can do from one place to another.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Blow { attack: u16 },
    Shot { flight_ticks: Tick },
    TooClose,
    TooFar,
}

impl Sim {
    pub(crate) fn choose_target(&mut self, slot: Slot) {
        let (tick, units) = (self.state.tick, &mut self.state.units);
        let (body, job) = (units.bodies[slot], units.minds[slot].job);
        if let Job::Attack { target, last_seen } = job {
            let seen_at = units.sighted_slot(target).map(|target| units.bodies[target].pos);
            units.minds[slot].job = Job::Attack { target, last_seen: seen_at.unwrap_or(last_seen) };
            units.minds[slot].target = seen_at.and(Some(target));
            return;
        }
        let was_engaged = units.minds[slot].target.is_some();
        if units.minds[slot].target.is_some_and(|target| units.sighted_slot(target).is_none()) {
            (units.minds[slot].target, units.minds[slot].scans_at) = (None, 0);
        }
        let mind = &mut units.minds[slot];
        // One who shoots looks again before each shot, in case a blade has come up to him.
        let is_loaded = self.scenario.rules.unit(body.kind).is_ranged() && tick >= mind.weapon_ready_at;
        let is_busy = mind.target.is_some() && body.activity == Activity::Attacking && !is_loaded;
        let targets = &self.targets[body.seat.side];
        if is_busy || tick < mind.scans_at || !is_on_guard(job) || !targets.are_any_near(body.pos) {
            return;
        }
        let rules = self.scenario.rules.unit(body.kind);
        let Some(weapon) = rules.weapon else { return };
        let (sight, may_chase) = (&mut self.sight, job != Job::Hold && tick >= mind.weary_until);
        let mut can_hit = |pos| matches!(reach(sight, &weapon, &body, pos), Reach::Blow { .. } | Reach::Shot { .. });
        let high_ground = Distance::tiles(self.scenario.rules.land.high_ground_most_tiles);
        let in_sight = Distance::tiles(rules.sight_tiles);
        let found = match weapon.missile {
            None => targets.nearest(body.pos, if may_chase { in_sight } else { weapon.range }, |_| true),
            Some(missile) => {
                targets.nearest(body.pos, in_sight.max(weapon.range + high_ground), |_| true).and_then(|nearest| {
                    // When the nearest is behind a house, another may do without a step. One too close cannot be ignored.
                    let pos = units.bodies[nearest].pos;
                    let is_awkward = pos.is_within(weapon.range, body.pos)
                        && !pos.is_within(missile.min_range, body.pos)
                        && !can_hit(pos);
                    let other = is_awkward.then(|| targets.nearest(body.pos, weapon.range, &mut can_hit)).flatten();
                    other.or((may_chase || can_hit(pos)).then_some(nearest))
                })
            }
        };
        let is_close = |enemy: Slot| units.bodies[enemy].pos.is_within(CLOSE, body.pos);
        mind.scans_at =
            tick + found.map_or(THINK_TICKS - 1, |enemy| if is_close(enemy) { RESCAN_TICKS } else { 3 * RESCAN_TICKS });
        if let Some(found) = found {
            self.engage(slot, self.state.units.id(found), was_engaged);
        }
    }

    /// A watching unit remembers its place, to return there afterwards.
    pub(crate) fn remember_post(&mut self, slot: Slot) {
        let (body, mind) = (&self.state.units.bodies[slot], &mut self.state.units.minds[slot]);
        if mind.job == Job::Watch {
            let back = March::alone(Purpose::Return, mind.group, body.pos);
            mind.job = Job::March(March { facing: Some(body.facing), ..back });
        }
    }

    pub(super) fn engage(&mut self, slot: Slot, target: UnitId, was_engaged: bool) {
        self.remember_post(slot);
        let (body, mind) = (&self.state.units.bodies[slot], &mut self.state.units.minds[slot]);
        if !was_engaged || body.activity == Activity::Attacking {
            mind.chase_began = body.pos;
        }
        mind.target = Some(target);
    }

    /// False if the unit has nobody to fight.
    pub(crate) fn fight(&mut self, slot: Slot) -> bool {
        let units = &self.state.units;
        let Some(target) = units.minds[slot].target.and_then(|target| units.slot(target)) else { return false };
        let (body, enemy_pos) = (units.bodies[slot], units.bodies[target].pos);
        let Some(weapon) = self.scenario.rules.unit(body.kind).weapon else { return false };
        let goes_on = match reach(&mut self.sight, &weapon, &body, enemy_pos) {
            reach @ (Reach::Blow { .. } | Reach::Shot { .. }) => {
                self.state.units.bodies[slot].facing = (enemy_pos - body.pos).angle();
                self.stand(slot, Activity::Attacking);
                self.attack(slot, target, &weapon, reach);
                // Nothing can be done until the weapon is ready, but a blade must not let its enemy walk away.
                let ready_at = self.state.units.minds[slot].weapon_ready_at;
                let longest = if weapon.missile.is_some() { 4 * THINK_TICKS } else { 2 * THINK_TICKS };
                self.state.units.bodies[slot].thinks_at = ready_at.min(self.state.tick + longest);
                true
            }
            _ if self.leash(slot).is_some_and(|left| left <= Distance(0)) => false,
            Reach::TooClose => {
                self.back_away(slot, enemy_pos);
                true
            }
            Reach::TooFar if self.hangs_back(slot, enemy_pos) => {
                self.stand(slot, Activity::Watching);
                true
            }
            Reach::TooFar => self.pursue(slot, enemy_pos, self.leash(slot)) != Progress::TooFar,
        };
        if !goes_on {
            self.grow_weary(slot);
        }
        goes_on
    }

    pub(crate) fn grow_weary(&mut self, slot: Slot) {
        let mind = &mut self.state.units.minds[slot];
        (mind.target, mind.scans_at, mind.weary_until) = (None, 0, self.state.tick + WEARY_TICKS);
    }

    /// A leader who has not been told to attack lets his troops go first, for as long as he has some round him.
    fn hangs_back(&self, slot: Slot, enemy: Pos) -> bool {
        let bodies = &self.state.units.bodies;
        let Body { pos, kind, seat, .. } = bodies[slot];
        let is_armed_friend = |&other: &Slot| {
            bodies[other].seat.side == seat.side && self.scenario.rules.unit(bodies[other].kind).weapon.is_some()
        };
        self.scenario.rules.is_commander(kind)
            && is_on_guard(self.state.units.minds[slot].job)
            && !pos.is_within(CLOSE, enemy)
            && self.crowd.within(pos, ESCORT_RADIUS).filter(is_armed_friend).count() > ESCORT
    }

    /// How much farther the unit will go after its target. `None` if it was told to attack it.
    pub(crate) fn leash(&self, slot: Slot) -> Option<Distance> {
        let units = &self.state.units;
        let (pos, mind) = (units.bodies[slot].pos, &units.minds[slot]);
        let anchor = match mind.job {
            Job::Attack { .. } | Job::Raze(_) => return None,
            Job::Hold => return Some(Distance(0)),
            _ if self.state.tick < mind.weary_until => return Some(Distance(0)),
            Job::March(March { purpose: Purpose::Return, place, .. }) => place,
            Job::Guard { ward, .. } => units.slot(ward).map_or(pos, |ward| units.bodies[ward].pos),
            Job::March(_) | Job::SetOut { .. } | Job::Watch | Job::Work(_) | Job::Arm { .. } => mind.chase_began,
        };
        let chase = self.scenario.rules.chase;
        Some(if anchor.is_within(chase, pos) { chase + Distance::tiles(MAX_SIGHT_TILES / 2) } else { Distance(0) })
    }
}

/// Whether a unit with this job picks its own targets.
pub fn is_on_guard(job: Job) -> bool {
    !matches!(
        job,
        Job::Attack { .. } | Job::Raze(_) | Job::SetOut { .. } | Job::March(March { purpose: Purpose::Move, .. })
    )
}

#[inline]
pub(super) fn reach(sight: &mut Sight, weapon: &Weapon, &Body { pos: from, seat, .. }: &Body, to: Pos) -> Reach {
    let squared = (to - from).length_squared();
    let Some(missile) = weapon.missile else {
        return if squared <= weapon.range.squared() { Reach::Blow { attack: weapon.attack } } else { Reach::TooFar };
    };
    if squared < missile.min_range.squared() {
        return missile.close_attack.map_or(Reach::TooClose, |attack| Reach::Blow { attack });
    }
    let range = weapon.range + Distance::tiles(sight.relief().high_ground_tiles(from.tile(), to.tile()));
    if squared <= range.squared()
        && (missile.arcs || sight.is_line_clear(from.tile(), to.tile()) && !sight.is_walled_off(seat.side, from, to))
    {
        Reach::Shot { flight_ticks: missile.flight_ticks(from.distance(to)) }
    } else {
        Reach::TooFar
    }
}
