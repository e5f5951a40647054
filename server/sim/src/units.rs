//! Units, in flat arrays. What every tick reads is in a small [`Body`], and the rest in a [`Mind`].

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use independencia_world::{Activity, Angle, Distance, Handle, Kind, Map, Offset, Pos, Seat, TILE, Tick};
use serde::{Deserialize, Serialize};

use crate::movement::{Course, File, Gait, Lane, Stance};
use crate::realm::StructureId;

/// The generation of an empty slot. Real ones count from 1.
const GONE: u32 = 0;

/// A place in the arrays. It may pass to a new unit from the tick after a death.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot(pub u32);

/// Names one unit for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitId {
    slot: Slot,
    generation: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Body {
    pub pos: Pos,
    /// It takes this step every tick until it next thinks.
    pub velocity: Offset,
    pub thinks_at: Tick,
    pub nap: Nap,
    pub hp: u16,
    pub facing: Angle,
    /// The way that it wants to go.
    pub wish: Angle,
    /// Towards its friends.
    pub stance: Stance,
    pub kind: Kind,
    pub seat: Seat,
    pub activity: Activity,
    pub inspired_until: Tick,
}

/// What makes a unit think before its time. It looks for these five times a second, which costs far less than thinking.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Nap {
    pub until_enemy_is_near: bool,
    pub until_way_opens: bool,
}

/// What each audience calls a unit.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Names {
    pub generation: u32,
    pub to_spectators: Handle,
    pub to_friends: Handle,
    /// `None` while the enemy cannot see it.
    pub to_enemies: Option<Handle>,
    /// A unit that attacks shows itself, even from the fog.
    pub revealed_until: Tick,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mind {
    /// Keys its chance. It comes from where and when the unit appeared, so it counts no other units.
    pub key: u32,
    pub job: Job,
    pub queue: VecDeque<Job>,
    /// The number of the last order that it began. Units with the same one are a group.
    pub group: u32,
    pub target: Option<UnitId>,
    /// Where it left its way to chase the target.
    pub chase_began: Pos,
    pub scans_at: Tick,
    /// Until then it has had enough of chasing, and fights only what is in range.
    pub weary_until: Tick,
    /// It is attacking a structure of its own accord.
    pub besieges: bool,
    pub works_at: Tick,
    pub calls_help_at: Tick,
    pub weapon_ready_at: Tick,
    pub ability_ready_at: Tick,
    /// While inspired.
    pub attack_bonus_percent: u32,
    /// It has just slipped past a friend.
    pub slips_again_at: Tick,
    pub course: Course,
    pub gait: Gait,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Job {
    #[default]
    Watch,
    Hold,
    March(March),
    /// Waits, walking, for its place in a very large army.
    SetOut {
        group: u32,
        towards: Angle,
    },
    Raze(StructureId),
    /// Builds or mends.
    Work(StructureId),
    Arm {
        structure: StructureId,
        kind: Kind,
    },
    Attack {
        target: UnitId,
        last_seen: Pos,
    },
    Guard {
        ward: UnitId,
        /// Where the ward stood when this unit came as near as it could.
        settled_by: Option<Pos>,
    },
}

/// One unit's part in a group's walk.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct March {
    pub purpose: Purpose,
    pub group: u32,
    /// Where its company's route leads.
    pub goal: Pos,
    /// Its own place at the end.
    pub place: Pos,
    pub lane: Lane,
    /// Set until it comes near enough to claim its final place.
    pub file: Option<File>,
    /// Where it looks once there.
    pub facing: Option<Angle>,
    /// The speed of the group's slowest.
    pub pace: Option<Distance>,
    /// How far it must gain on the group to reach its rank; negative if it must fall back.
    pub lag: Distance,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Purpose {
    Move,
    AttackMove,
    /// Goes to the back of the queue when done.
    Patrol,
    /// Back to where it was watching.
    Return,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Column<T>(Vec<T>);

#[derive(Default, Serialize, Deserialize)]
pub struct Units {
    pub bodies: Column<Body>,
    pub names: Column<Names>,
    pub minds: Column<Mind>,
    /// Oldest first. Slots are never gone through in their own order, which hidden deaths could change.
    pub living: Vec<Slot>,
    /// Those whose kind has an ability.
    pub gifted: Vec<Slot>,
    dying: Vec<Slot>,
    free: Vec<Slot>,
    spawned: u32,
}

impl March {
    /// Whether it neither dawdles nor hurries.
    pub fn is_in_step(&self) -> bool {
        self.pace.is_none() || self.lag.0.abs() <= TILE / 2
    }

    /// A walk that one unit takes by itself.
    pub fn alone(purpose: Purpose, group: u32, place: Pos) -> Self {
        Self {
            purpose,
            group,
            goal: place,
            place,
            lane: Lane::default(),
            file: None,
            facing: None,
            pace: None,
            lag: Distance(0),
        }
    }
}

impl Units {
    /// Spectators' handles for units and structures come from this one count.
    pub fn next_serial(&mut self) -> Handle {
        self.spawned += 1;
        Handle(self.spawned)
    }

    pub fn add(&mut self, body: Body, mind: Mind) -> Slot {
        let serial = self.next_serial();
        let names = Names { generation: serial.0, to_spectators: serial, ..Names::default() };
        let slot = self.free.pop().unwrap_or(Slot(self.bodies.0.len() as u32));
        self.bodies.put(slot, body);
        self.names.put(slot, names);
        self.minds.put(slot, mind);
        self.living.push(slot);
        slot
    }

    #[inline]
    pub fn id(&self, slot: Slot) -> UnitId {
        UnitId { slot, generation: self.names[slot].generation }
    }

    /// `None` once the unit is dead.
    #[inline]
    pub fn slot(&self, id: UnitId) -> Option<Slot> {
        (self.names[id.slot].generation == id.generation && id.generation != GONE).then_some(id.slot)
    }

    /// The same, and also `None` while the unit's enemies cannot see it.
    #[inline]
    pub fn sighted_slot(&self, id: UnitId) -> Option<Slot> {
        self.slot(id).filter(|&slot| self.names[slot].to_enemies.is_some())
    }

    /// Its body and handles stay for this tick's events.
    pub fn kill(&mut self, slot: Slot) {
        self.names[slot].generation = GONE;
        self.bodies[slot].hp = 0;
        self.minds[slot] = Mind::default();
        self.dying.push(slot);
    }

    pub fn have_any_died(&self) -> bool {
        !self.dying.is_empty()
    }

    pub fn bury(&mut self) {
        if self.have_any_died() {
            self.living.retain(|&slot| self.bodies[slot].hp > 0);
            self.gifted.retain(|&slot| self.bodies[slot].hp > 0);
        }
    }

    pub fn slots(&self) -> usize {
        self.bodies.0.len()
    }

    /// For a state from a file, whose slots and kinds are known to be in range.
    pub fn is_sound(&self, map: &Map) -> bool {
        let mut all: Vec<u32> =
            [&self.living, &self.dying, &self.free].into_iter().flatten().map(|slot| slot.0).collect();
        all.sort_unstable();
        let is_body = |Body { pos, velocity, .. }: &Body| {
            map.contains(pos.tile()) && velocity.x.abs().max(velocity.y.abs()) <= TILE
        };
        let is_alive = |&slot: &Slot| {
            let Names { generation, to_spectators, .. } = self.names[slot];
            self.bodies[slot].hp > 0 && generation == to_spectators.0 && (1..=self.spawned).contains(&generation)
        };
        let is_dead = |&slot: &Slot| self.bodies[slot].hp == 0 && self.names[slot].generation == GONE;
        [self.names.0.len(), self.minds.0.len()] == [self.slots(); 2]
            && all.into_iter().eq(0..self.slots() as u32)
            && self.bodies.0.iter().all(is_body)
            && self.living.iter().chain(&self.gifted).all(is_alive)
            && self.living.is_sorted_by(|&one, &next| self.names[one].generation < self.names[next].generation)
            && self.dying.iter().chain(&self.free).all(is_dead)
    }

    pub fn recycle(&mut self) {
        self.free.append(&mut self.dying);
    }
}

impl<T> Column<T> {
    fn put(&mut self, slot: Slot, value: T) {
        match self.0.get_mut(slot.0 as usize) {
            Some(old) => *old = value,
            None => self.0.push(value),
        }
    }
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Index<Slot> for Column<T> {
    type Output = T;
    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.0[slot.0 as usize]
    }
}

impl<T> IndexMut<Slot> for Column<T> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot.0 as usize]
    }
}
