//! A view that is kept up to date by deltas.

use independencia_world::{
    Account, Event, Offset, Pos, Product, SEATS_PER_SIDE, Scenario, Side, StructureView, TILE, Tile, UnitView, View,
    Volunteers,
};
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
    structure_kinds: usize,
    research_kinds: usize,
}

impl Replica {
    pub fn new(view: View, Scenario { map, rules, .. }: &Scenario) -> Result<Self, FrameError> {
        let replica = Self {
            view,
            width: map.width(),
            height: map.height(),
            kinds: rules.units.len(),
            structure_kinds: rules.structures.len(),
            research_kinds: rules.research.len(),
        };
        replica.check_units(0)?;
        replica.check_realm()?;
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

    /// For one that came from a file.
    pub fn fits(&self, scenario: &Scenario) -> bool {
        let mut fogs = Side::ALL.into_iter().filter_map(|side| self.view.fog[side].as_ref());
        Self::new(self.view.clone(), scenario).is_ok_and(|sound| sound == *self)
            && fogs.all(|fog| fog.visible.iter().all(|tile| scenario.map.contains(tile)))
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
        if let Some(Standing { towns, resolve, cooldowns, accounts, learning, outcome }) = delta.standing.clone() {
            if towns.len() != self.view.towns.len() {
                return Err(undecodable("the number of towns changed"));
            }
            (self.view.towns, self.view.cooldowns) = (towns, cooldowns);
            (self.view.accounts, self.view.learning) = (accounts, learning);
            (self.view.resolve, self.view.outcome) = (resolve, outcome);
        }
        self.view.events.clone_from(&delta.events);
        self.apply_structures(delta);
        if let Some(mission) = &delta.mission {
            self.view.mission = Some(mission.clone());
        }
        self.check_realm()?;
        self.view.tick = self.view.tick.checked_add(1).ok_or_else(|| undecodable("the ticks ran out"))?;
        Ok(())
    }

    fn apply_structures(&mut self, delta: &Delta) {
        let structures = &mut self.view.structures;
        for id in &delta.structures_gone {
            if let Ok(place) = structures.binary_search_by_key(id, |old| old.id) {
                structures.remove(place);
            }
        }
        for structure in &delta.structures {
            match structures.binary_search_by_key(&structure.id, |old| old.id) {
                Ok(place) => structures[place] = structure.clone(),
                Err(place) => structures.insert(place, structure.clone()),
            }
        }
    }

    /// Whether everything that names a rule or a place names one that there is.
    fn check_realm(&self) -> Result<(), FrameError> {
        let View { structures, accounts, events, towns, .. } = &self.view;
        let is_product = |product: &Product| match *product {
            Product::Unit(kind) => usize::from(kind.0) < self.kinds,
            Product::Research(id) => usize::from(id.0) < self.research_kinds,
        };
        let is_structure = |StructureView { kind, seat, corner, queue, .. }: &StructureView| {
            let is_inside = corner.x.cast_unsigned() < self.width && corner.y.cast_unsigned() < self.height;
            usize::from(kind.0) < self.structure_kinds
                && seat.index < SEATS_PER_SIDE
                && is_inside
                && queue.iter().all(is_product)
        };
        let is_account = |account: &Account| match &account.volunteers {
            Volunteers::Arm(kinds) => kinds.iter().all(|&kind| is_product(&Product::Unit(kind))),
            Volunteers::Stay | Volunteers::Gather(_) => true,
        };
        let is_event = |event: &Event| match event {
            Event::Produced { product, .. } => is_product(product),
            Event::Looted { town, .. } => usize::from(*town) < towns.len(),
            _ => true,
        };
        let is_sound =
            structures.iter().all(is_structure) && accounts.iter().all(is_account) && events.iter().all(is_event);
        if is_sound { Ok(()) } else { Err(undecodable("a structure or a product in the view is impossible")) }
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
