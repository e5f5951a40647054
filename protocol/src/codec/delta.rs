//! The changes of one tick.

use independencia_world::{
    Account, Activity, Angle, Cooldown, Event, Handle, Learning, MissionView, Offset, Outcome, PerSide, StructureView,
    TownView, UnitView, View,
};
use serde::{Deserialize, Serialize};

/// Corrections count in 32nds of a tile, so nearly all take one byte.
pub(super) const POSITION_STEP: i32 = 32;
/// The finest step at which a run along a road still takes one byte.
pub(super) const VELOCITY_STEP: i32 = 3;

/// Units are named by their place in the last view.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delta {
    pub(super) moved: Sparse<Motion>,
    pub(super) halted: Sparse<Steps>,
    pub(super) bearing: Sparse<Bearing>,
    pub(super) hp: Sparse<u16>,
    pub(super) gone: Sparse<()>,
    pub(super) appeared: Vec<UnitView>,
    /// The tiles, counted row after row, that came into sight or left it.
    pub(super) fog: PerSide<Sparse<()>>,
    pub(super) events: Vec<Event>,
    /// Those that are new or have changed, and the handles of those that have gone.
    pub(super) structures: Vec<StructureView>,
    pub(super) structures_gone: Vec<Handle>,
    pub(super) standing: Option<Standing>,
    pub(super) mission: Option<MissionView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Motion {
    pub correction: Steps,
    pub velocity: Steps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Bearing {
    pub activity: Activity,
    pub facing: Angle,
    pub inspired: bool,
}

/// The parts of a view that are small and seldom change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Standing {
    pub towns: Vec<TownView>,
    pub resolve: PerSide<u32>,
    pub cooldowns: Vec<Cooldown>,
    pub accounts: Vec<Account>,
    pub learning: PerSide<Learning>,
    pub outcome: Option<Outcome>,
}

/// An offset, rounded to whole steps of some size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Steps(i32, i32);

/// Values for a few of many places, each written with its distance from the one before.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Sparse<T> {
    entries: Vec<(u32, T)>,
    #[serde(skip)]
    next: usize,
}

impl Delta {
    /// Keeps its memory.
    pub(super) fn clear(&mut self) {
        let Self {
            moved,
            halted,
            bearing,
            hp,
            gone,
            appeared,
            fog,
            events,
            structures,
            structures_gone,
            standing,
            mission,
        } = self;
        moved.clear();
        halted.clear();
        bearing.clear();
        hp.clear();
        [gone, &mut fog.comuneros, &mut fog.spanish].into_iter().for_each(Sparse::clear);
        appeared.clear();
        events.clear();
        structures.clear();
        structures_gone.clear();
        (*standing, *mission) = (None, None);
    }
}

impl Standing {
    pub fn has_changed(before: &View, now: &View) -> bool {
        fn parts(view: &View) -> impl PartialEq {
            (&view.towns, &view.resolve, &view.cooldowns, &view.accounts, &view.learning, &view.outcome)
        }
        parts(before) != parts(now)
    }

    pub fn of(view: &View) -> Self {
        Self {
            towns: view.towns.clone(),
            resolve: view.resolve,
            cooldowns: view.cooldowns.clone(),
            accounts: view.accounts.clone(),
            learning: view.learning,
            outcome: view.outcome,
        }
    }
}

impl Steps {
    pub const ZERO: Steps = Steps(0, 0);

    #[inline]
    pub fn round(offset: Offset, step: i32) -> Self {
        let round = |value: i32| (value + step / 2).div_euclid(step);
        Self(round(offset.x), round(offset.y))
    }

    /// Bounded, so that no sum of what a peer sent can overflow.
    #[inline]
    pub fn offset(self, step: i32) -> Offset {
        let widen = |steps: i32| steps.clamp(-1 << 20, 1 << 20) * step;
        Offset::new(widen(self.0), widen(self.1))
    }
}

impl<T> Sparse<T> {
    /// Places must rise.
    #[inline]
    pub fn push(&mut self, place: usize, value: T) {
        self.entries.push(((place - self.next) as u32, value));
        self.next = place + 1;
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.next = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.entries.iter().scan(0_usize, |next, (gap, value)| {
            let place = next.saturating_add(*gap as usize);
            *next = place.saturating_add(1);
            Some((place, value))
        })
    }
}

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), next: 0 }
    }
}

impl<T: PartialEq> PartialEq for Sparse<T> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<T: Eq> Eq for Sparse<T> {}
