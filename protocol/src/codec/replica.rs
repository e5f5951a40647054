//! A view that is kept up to date by deltas.

use independencia_world::{Offset, Pos, SEATS_PER_SIDE, Scenario, Side, TILE, Tile, UnitView, View};
use serde::{Deserialize, Serialize};

use super::Frame;
use super::delta::{Delta, POSITION_STEP, Sparse, Standing, VELOCITY_STEP};
use crate::framing::{FrameError, encode, undecodable};

/// Whatever it is fed, its view stays sound: units of known kinds, inside the map, in order of their handles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replica {
    view: View,
    width: u32,
    height: u32,
    kinds: usize,
}

impl Replica {
    pub fn new(view: View, Scenario { map, rules }: &Scenario) -> Result<Self, FrameError> {
        let replica = Self { view, width: map.width(), height: map.height(), kinds: rules.units.len() };
        replica.check_units(0)?;
        let mut fogs = Side::ALL.into_iter().filter_map(|side| replica.view.fog[side].as_ref());
        let fits =
            fogs.all(|fog| [&fog.visible, &fog.explored].iter().all(|set| set.has_size(map.width(), map.height())));
        if fits && replica.view.towns.len() == map.towns.len() {
            Ok(replica)
        } else {
            Err(undecodable("the view is of another map"))
        }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// The frame that gives a newcomer this same replica.
    pub fn whole_frame(&self) -> bytes::Bytes {
        encode(&Frame::Whole(Box::new(self.view.clone())))
    }

    /// After an error the replica is of no further use.
    pub fn apply(&mut self, delta: &Delta) -> Result<(), FrameError> {
        let far_corner = self.far_corner();
        let moved_by = |pos: Pos, offset: Offset| {
            let Pos { x, y } = pos + offset;
            Pos::new(x.max(0).min(far_corner.x), y.max(0).min(far_corner.y))
        };
        let units = &mut self.view.units;
        for unit in units.iter_mut().filter(|unit| unit.velocity != Offset::ZERO) {
            unit.pos = moved_by(unit.pos, unit.velocity);
        }
        update(units, &delta.moved, |unit, motion| {
            unit.pos = moved_by(unit.pos, motion.correction.offset(POSITION_STEP));
            unit.velocity = motion.velocity.offset(VELOCITY_STEP);
            unit.facing = unit.velocity.angle();
        })?;
        update(units, &delta.halted, |unit, correction| {
            (unit.pos, unit.velocity) = (moved_by(unit.pos, correction.offset(POSITION_STEP)), Offset::ZERO);
        })?;
        update(units, &delta.bearing, |unit, bearing| {
            (unit.activity, unit.facing, unit.inspired) = (bearing.activity, bearing.facing, bearing.inspired);
        })?;
        update(units, &delta.hp, |unit, &hp| unit.hp = hp)?;
        if !delta.gone.is_empty() {
            let (mut gone, mut places) = (delta.gone.iter().map(|(place, ())| place).peekable(), 0..);
            units.retain(|_| gone.next_if_eq(&places.next().unwrap_or_default()).is_none());
        }
        let known = units.len();
        units.extend_from_slice(&delta.appeared);
        self.check_units(known.saturating_sub(1))?;
        self.apply_fog(delta);
        if let Some(Standing { towns, resolve, cooldowns, outcome }) = delta.standing.clone() {
            if towns.len() != self.view.towns.len() {
                return Err(undecodable("the number of towns changed"));
            }
            (self.view.towns, self.view.cooldowns) = (towns, cooldowns);
            (self.view.resolve, self.view.outcome) = (resolve, outcome);
        }
        self.view.events.clone_from(&delta.events);
        self.view.tick = self.view.tick.checked_add(1).ok_or_else(|| undecodable("the ticks ran out"))?;
        Ok(())
    }

    fn apply_fog(&mut self, delta: &Delta) {
        let width = self.width as usize;
        for side in Side::ALL {
            let Some(fog) = &mut self.view.fog[side] else { continue };
            for (place, ()) in delta.fog[side].iter() {
                let tile = Tile::new((place % width) as i32, (place / width) as i32);
                fog.visible.toggle(tile);
                fog.explored.insert(tile);
            }
        }
    }

    fn far_corner(&self) -> Pos {
        Pos::new(self.width as i32 * TILE - 1, self.height as i32 * TILE - 1)
    }

    fn check_units(&self, first: usize) -> Result<(), FrameError> {
        let (units, far_corner) = (&self.view.units[first..], self.far_corner());
        let is_sound = |UnitView { kind, seat, pos, velocity, .. }: &UnitView| {
            usize::from(kind.0) < self.kinds
                && seat.index < SEATS_PER_SIDE
                && (0..=far_corner.x).contains(&pos.x)
                && (0..=far_corner.y).contains(&pos.y)
                && velocity.x.unsigned_abs().max(velocity.y.unsigned_abs()) <= TILE.unsigned_abs()
        };
        if units.iter().all(is_sound) && units.is_sorted_by(|one, next| one.id < next.id) {
            Ok(())
        } else {
            Err(undecodable("a unit in the view is impossible"))
        }
    }
}

fn update<T>(
    units: &mut [UnitView],
    changes: &Sparse<T>,
    change: impl Fn(&mut UnitView, &T),
) -> Result<(), FrameError> {
    for (place, value) in changes.iter() {
        change(units.get_mut(place).ok_or_else(|| undecodable("a change names no unit"))?, value);
    }
    Ok(())
}
