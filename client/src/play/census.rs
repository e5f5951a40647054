//! Counts the selection and the player's army in one pass, for every panel to read.

use independencia_engine::glam::{Vec2, Vec3Swizzles};
use independencia_world::{Activity, Kind, Mode, Rules, UnitView};

use super::controls::Controls;
use crate::battlefield::Battlefield;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub count: u32,
    pub hp: u32,
}

#[derive(Clone, Copy, Default)]
pub struct OfKind {
    pub selected: Tally,
    /// Those of the selected that take this player's orders.
    pub commanded: u32,
    pub own: Tally,
    idle: u32,
    is_leader: bool,
    first_own: Option<UnitView>,
}

pub struct Census {
    /// In the order of the rules.
    kinds: Vec<OfKind>,
    /// Where every leader and captain in sight stands.
    pub leaders: Vec<Vec2>,
}

impl Tally {
    fn add(&mut self, unit: &UnitView) {
        (self.count, self.hp) = (self.count + 1, self.hp.saturating_add(unit.hp.into()));
    }
}

impl Census {
    pub fn take(controls: &Controls, field: &Battlefield) -> Self {
        let rules = &field.land.scenario.rules;
        let of_kind = |(kind, _)| OfKind { is_leader: rules.is_commander(Kind(kind)), ..OfKind::default() };
        let (mut kinds, mut leaders): (Vec<_>, _) =
            ((0..=u8::MAX).zip(&rules.units).map(of_kind).collect(), Vec::new());
        for (figure, is_selected) in controls.flagged(&field.troops) {
            let (unit, kind) = (&figure.unit, &mut kinds[usize::from(figure.unit.kind.0)]);
            if kind.is_leader {
                leaders.push(figure.position.xz());
            }
            if is_selected {
                kind.selected.add(unit);
            }
            if controls.seat == Some(unit.seat) {
                kind.own.add(unit);
                kind.commanded += u32::from(is_selected);
                kind.idle += u32::from(unit.activity == Activity::Watching);
                kind.first_own.get_or_insert(*unit);
            }
        }
        Self { kinds, leaders }
    }

    pub fn kinds(&self) -> impl Iterator<Item = (Kind, &OfKind)> + Clone {
        (0..=u8::MAX).map(Kind).zip(&self.kinds)
    }

    /// The kinds in the selection that take this player's orders.
    pub fn commanded(&self) -> impl Iterator<Item = Kind> {
        self.kinds().filter(|(_, of)| of.commanded > 0).map(|(kind, _)| kind)
    }

    /// One of the player's own units of such a kind.
    pub fn any_own(&self, is_wanted: impl Fn(Kind) -> bool) -> Option<UnitView> {
        self.kinds().filter(|&(kind, _)| is_wanted(kind)).find_map(|(_, of)| of.first_own)
    }

    pub fn fighters(&self, field: &Battlefield) -> u32 {
        self.kinds().filter(|&(kind, _)| fights(field, kind)).map(|(_, of)| of.own.count).sum()
    }

    pub fn idle_builders(&self, rules: &Rules) -> u32 {
        self.kinds().filter(|&(kind, _)| rules.unit(kind).builds).map(|(_, of)| of.idle).sum()
    }
}

/// In a battle, everyone does.
pub fn fights(field: &Battlefield, kind: Kind) -> bool {
    field.land.scenario.mode == Mode::Battle || field.land.scenario.rules.unit(kind).weapon.is_some()
}
