//! Structures, and what each side knows of the other's. A side routes only round those that it knows of.

use independencia_nav::BLOCKED;
use independencia_world::{
    Handle, OrderRefusal, Pos, Product, Progress, Rules, Seat, Side, StructureKind, StructureView, Tick, Tile,
};
use serde::{Deserialize, Serialize};

use crate::Sim;

/// It is also the structure's handle for spectators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StructureId(pub Handle);

#[derive(Clone, Serialize, Deserialize)]
pub struct Structure {
    pub to_friends: Handle,
    pub kind: StructureKind,
    pub seat: Seat,
    pub corner: Tile,
    pub hp: u16,
    /// The work done on it. `None` while it is only planned.
    pub work: Option<Tick>,
    pub queue: Vec<Product>,
    pub done_at: Option<Tick>,
    pub rally: Option<Pos>,
}

impl Structure {
    pub fn progress(&self, rules: &Rules) -> Progress {
        match (self.work, rules.structure(self.kind).price.ticks) {
            (None, _) => Progress::Planned,
            (Some(work), needed) if work < needed => Progress::Rising { percent: (work * 100 / needed) as u8 },
            _ => Progress::Finished,
        }
    }

    pub fn is_finished(&self, rules: &Rules) -> bool {
        self.progress(rules) == Progress::Finished
    }

    /// The room that it holds in the army: for the unit in training, and for those who went in to be armed.
    pub fn army_tenths(&self, rules: &Rules) -> u32 {
        let held = |(product, index): (&Product, usize)| match *product {
            Product::Unit(kind) if rules.unit(kind).made_from.is_some() || index == 0 && self.done_at.is_some() => {
                rules.unit(kind).army_cap_tenths
            }
            _ => 0,
        };
        self.queue.iter().zip(0..).map(held).sum()
    }

    /// As anyone sees it from outside.
    pub fn outside(&self, id: Handle, rules: &Rules) -> StructureView {
        let Self { kind, seat, corner, hp, .. } = *self;
        StructureView {
            id,
            kind,
            seat,
            corner,
            hp,
            progress: self.progress(rules),
            queue: Vec::new(),
            done_at: None,
            rally: None,
        }
    }

    pub fn inside(&self, id: Handle, rules: &Rules) -> StructureView {
        StructureView { queue: self.queue.clone(), done_at: self.done_at, rally: self.rally, ..self.outside(id, rules) }
    }
}

impl Sim {
    pub(crate) fn plan_structure(&mut self, seat: Seat, kind: StructureKind, corner: Tile) -> StructureId {
        let (id, to_friends) =
            (StructureId(self.state.units.next_serial()), self.state.rosters[seat.side].next_handle());
        let structure = Structure {
            to_friends,
            kind,
            seat,
            corner,
            hp: 1,
            work: None,
            queue: Vec::new(),
            done_at: None,
            rally: None,
        };
        self.state.structures.insert(id, structure);
        id
    }

    pub(crate) fn side_structure(&self, side: Side, handle: Handle) -> Option<StructureId> {
        let mut all = self.state.structures.iter();
        all.find(|(_, structure)| structure.seat.side == side && structure.to_friends == handle).map(|(&id, _)| id)
    }

    pub(crate) fn own_structure(&self, seat: Seat, handle: Handle) -> Result<StructureId, OrderRefusal> {
        let id = self.side_structure(seat.side, handle);
        id.filter(|id| self.state.structures[id].seat == seat).ok_or(OrderRefusal::NoSuchStructure)
    }

    pub(crate) fn known_enemy_structure(&self, side: Side, handle: Handle) -> Option<StructureId> {
        self.state.known_structures[side].iter().find(|(_, known)| known.id == handle).map(|(&id, _)| id)
    }

    /// Whatever was queued in it is lost.
    pub(super) fn remove_structure(&mut self, id: StructureId) {
        if let Some(Structure { seat, kind, corner, work: Some(_), .. }) = self.state.structures.remove(&id) {
            self.chart(seat.side, kind, corner, None);
        }
    }

    /// Brings the side's knowledge of enemy structures up to date with its fog.
    pub(crate) fn survey_structures(&mut self, side: Side) {
        let (rules, state) = (&self.scenario.rules, &mut self.state);
        let is_in_sight =
            |kind, corner| rules.structure(kind).tiles(corner).any(|tile| state.fog[side].visible.contains(tile));
        let known = &mut state.known_structures[side];
        let is_gone = |id: &StructureId, old: &mut StructureView| {
            !state.structures.contains_key(id) && is_in_sight(old.kind, old.corner)
        };
        let gone: Vec<_> = known.extract_if(.., is_gone).collect();
        let mut found = Vec::new();
        for (&id, structure) in state.structures.iter().filter(|(_, structure)| structure.seat.side != side) {
            if structure.work.is_some() && is_in_sight(structure.kind, structure.corner) {
                match known.get_mut(&id) {
                    Some(old) => *old = structure.outside(old.id, rules),
                    None => found.push((structure.corner, id, structure.kind)),
                }
            }
        }
        // By place, since the order in which they were built is the enemy's secret.
        found.sort_unstable();
        for &(_, id, _) in &found {
            known.insert(id, state.structures[&id].outside(state.rosters[side].next_handle(), rules));
        }
        for (_, old) in &gone {
            self.chart(side, old.kind, old.corner, None);
        }
        if !gone.is_empty() {
            // A newer structure may stand on part of the ground that was just cleared.
            self.chart_all_for(side);
        }
        for (corner, _, kind) in found {
            self.chart(side, kind, corner, Some(side.enemy()));
        }
    }

    /// Tells the side's router and muskets that a structure of `owner`'s stands there now, or that none does.
    pub(super) fn chart(&mut self, side: Side, kind: StructureKind, corner: Tile, owner: Option<Side>) {
        self.mark_ground(side, kind, corner, owner);
        self.state.trails[side].fell_all();
    }

    pub(crate) fn chart_all_for(&mut self, side: Side) {
        let own = self.state.structures.values().filter(|own| own.seat.side == side && own.work.is_some());
        let enemy = self.state.known_structures[side].values().map(|known| (known.kind, known.corner, side.enemy()));
        for (kind, corner, owner) in own.map(|own| (own.kind, own.corner, side)).chain(enemy).collect::<Vec<_>>() {
            self.mark_ground(side, kind, corner, Some(owner));
        }
    }

    fn mark_ground(&mut self, side: Side, kind: StructureKind, corner: Tile, owner: Option<Side>) {
        let (map, rules) = (&self.scenario.map, &self.scenario.rules);
        let cost = |tile| if owner.is_some() { BLOCKED } else { rules.land.cost(map.ground(tile)) };
        let edits: Vec<_> = rules.structure(kind).tiles(corner).map(|tile| (tile, cost(tile))).collect();
        self.land.routers[side].set_costs(&edits);
        for (tile, _) in edits {
            self.sight.set_enemy_wall(side, tile, owner == Some(side.enemy()));
        }
    }
}
