//! Putting units on the map.

use independencia_nav::Router;
use independencia_world::{
    Activity, Angle, Distance, Kind, Offset, PerSide, Pos, Rules, Scenario, Seat, Side, Start, TILE,
};

use crate::agent::THINK_TICKS;
use crate::land::{flood, walking_grid};
use crate::movement::{Block, Rank, Stance};
use crate::units::{Body, Mind, Nap, Slot};
use crate::{Sim, chance};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub kind: Kind,
    pub seat: Seat,
    pub at: Pos,
    pub facing: Angle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the map has no room for the army of the {0} round its start")]
pub struct DoesNotFit(pub Side);

/// The ready armies of Battle mode, drawn up at the map's starts, with a wing for each seat.
/// `mixes` has for each seat the per cent of its army that shoots, or `None` for that of the rules.
pub fn deploy_armies(
    scenario: &Scenario,
    army_size: u32,
    mixes: &PerSide<Vec<Option<u8>>>,
) -> Result<Vec<Placement>, DoesNotFit> {
    let grid = walking_grid(scenario);
    let mut placements = Vec::new();
    for side in Side::ALL {
        let (start, enemy_start) = (scenario.map.starts[side], scenario.map.starts[side.enemy()]);
        let wing = |(&mix, index)| wing(&scenario.rules, side.seat(index), army_size / mixes[side].len() as u32, mix);
        let mut kinds: Vec<_> = mixes[side].iter().zip(0..).flat_map(wing).collect();
        kinds.sort_by_key(|&(kind, _)| (Rank::of(&scenario.rules, kind), kind));
        let block = Block::wide(start.at, start.facing, kinds.len());
        let places = block.places(&grid, kinds.len());
        // Each army keeps well within its own half, so that the two start out of each other's sight.
        let margin = Distance::tiles(2 * independencia_world::MAX_SIGHT_TILES);
        let is_at_home = |place: &Pos| place.distance(start.at) + margin < place.distance(enemy_start.at);
        if places.len() < kinds.len() || !places.iter().all(is_at_home) {
            return Err(DoesNotFit(side));
        }
        let army_begins = placements.len();
        let place = |((kind, seat), at)| Placement { kind, seat, at, facing: start.facing };
        placements.extend(kinds.into_iter().zip(centre_first(&block, places)).map(place));
        sort_into_wings(&mut placements[army_begins..], start.facing);
    }
    Ok(placements)
}

fn wing(rules: &Rules, seat: Seat, size: u32, ranged_percent: Option<u8>) -> Vec<(Kind, Seat)> {
    let shares = &rules.battle.shares[seat.side];
    let total = |is_ranged: bool| -> u64 {
        shares
            .iter()
            .filter(|(kind, _)| rules.unit(*kind).is_ranged() == is_ranged)
            .map(|&(_, share)| u64::from(share))
            .sum()
    };
    let mut kinds = vec![(rules.commander(seat), seat)];
    for &(kind, share) in shares {
        let unit = rules.unit(kind);
        let (part, whole) = match ranged_percent.map(|percent| u64::from(percent.min(100))) {
            Some(percent) => (if unit.is_ranged() { percent } else { 100 - percent }, 100 * total(unit.is_ranged())),
            None => (1, total(true) + total(false)),
        };
        let count = (u64::from(size * 10) * u64::from(share) * part).div_ceil(whole * u64::from(unit.army_cap_tenths));
        kinds.extend(std::iter::repeat_n((kind, seat), count as usize));
    }
    kinds
}

/// What each seat begins a Conquest with, side by side at the map's starts.
pub fn starting_units(Scenario { map, rules, .. }: &Scenario, seats: PerSide<u8>) -> Vec<Placement> {
    let mut placements = Vec::new();
    for (side, index) in Side::ALL.into_iter().flat_map(|side| (0..seats[side]).map(move |index| (side, index))) {
        let (seat, Start { at, facing }) = (side.seat(index), map.starts[side]);
        let at = map.nearest_inside(
            at + facing.turned(64).offset(Distance((2 * i32::from(index) + 1 - i32::from(seats[side])) * 5 * TILE / 2)),
        );
        let kinds = rules.conquest.start_units[side]
            .iter()
            .flat_map(|&(kind, count)| std::iter::repeat_n(kind, count as usize));
        placements.extend(std::iter::once(rules.commander(seat)).chain(kinds).map(|kind| Placement {
            kind,
            seat,
            at,
            facing,
        }));
    }
    placements
}

/// Rank after rank, each from its middle outwards.
fn centre_first(block: &Block, mut places: Vec<Pos>) -> Vec<Pos> {
    places.sort_by_key(|&place| {
        let (ahead, aside) = block.locate(place);
        (-(ahead + TILE / 4).div_euclid(TILE), aside.abs())
    });
    places
}

/// Within each kind, the first seat's stand on the left and the last seat's on the right.
fn sort_into_wings(army: &mut [Placement], facing: Angle) {
    let forward = facing.offset(Distance::tiles(1));
    let mut seats: Vec<_> = army.iter().map(|unit| (unit.kind, unit.seat)).collect();
    seats.sort_unstable();
    army.sort_by_key(|unit| (unit.kind, forward.cross(unit.at - Pos::default())));
    army.iter_mut().zip(seats).for_each(|(unit, (_, seat))| unit.seat = seat);
}

impl Sim {
    /// Those who are placed on one spot spread round it.
    pub(crate) fn place_all(&mut self, placements: &[Placement]) -> Result<(), DoesNotFit> {
        let routers = self.land.routers.clone();
        for same_spot in placements.chunk_by(|one, next| (one.at, one.seat.side) == (next.at, next.seat.side)) {
            let mut spots = spots_round(&routers[same_spot[0].seat.side], same_spot[0].at);
            for placement in same_spot {
                let at = spots.find(|&pos| self.crowd.has_room(pos, None)).ok_or(DoesNotFit(placement.seat.side))?;
                self.spawn(Placement { at, ..*placement });
            }
        }
        Ok(())
    }

    /// `None` if there is no free ground that way.
    pub(crate) fn spawn_near(&mut self, placement: Placement) -> Option<Slot> {
        let at = self.free_spot(placement.seat.side, placement.at, |_| true)?;
        Some(self.spawn(Placement { at, ..placement }))
    }

    /// The nearest that `suits`. It is clear of hidden structures too, since a unit must never stand in one.
    pub(crate) fn free_spot(&self, side: Side, near: Pos, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        let rules = &self.scenario.rules;
        let is_built_on = |pos: Pos| {
            let mut hidden = self.state.structures.values().filter(|it| it.seat.side != side && it.work.is_some());
            hidden
                .any(|it| rules.structure(it.kind).nearest_part(it.corner, pos).is_within(Distance(5 * TILE / 4), pos))
        };
        spots_round(&self.land.routers[side], near)
            .find(|&pos| suits(pos) && self.crowd.has_room(pos, None) && !is_built_on(pos))
    }

    pub(crate) fn move_at_once(&mut self, slot: Slot, to: Pos) {
        let body = &mut self.state.units.bodies[slot];
        self.crowd.lift(body.pos);
        self.crowd.place(to, slot);
        (body.pos, body.velocity, body.thinks_at) = (to, Offset::ZERO, body.thinks_at.min(self.state.tick + 1));
    }

    /// Takes it off the map, dead or gone indoors.
    pub(crate) fn remove_unit(&mut self, slot: Slot) {
        let Body { pos, seat, kind, .. } = self.state.units.bodies[slot];
        let tenths = self.scenario.rules.unit(kind).army_cap_tenths;
        self.purse(seat).army_tenths -= tenths;
        self.crowd.lift(pos);
        self.state.units.kill(slot);
    }

    fn spawn(&mut self, Placement { kind, seat, at: pos, facing }: Placement) -> Slot {
        let tenths = self.scenario.rules.unit(kind).army_cap_tenths;
        self.purse(seat).army_tenths += tenths;
        let rules = &self.scenario.rules;
        let key = chance::roll(u64::from(self.state.tick), pos.x.cast_unsigned(), pos.y.cast_unsigned()) as u32;
        let body = Body {
            pos,
            velocity: Offset::ZERO,
            thinks_at: self.state.tick + 1 + key % THINK_TICKS,
            nap: Nap::default(),
            hp: rules.unit(kind).hp,
            facing,
            wish: facing,
            stance: Stance::Resting,
            kind,
            seat,
            activity: Activity::Watching,
            inspired_until: 0,
        };
        let units = &mut self.state.units;
        let slot = units.add(body, Mind { key, ..Mind::default() });
        self.crowd.place(pos, slot);
        units.names[slot].to_friends = self.state.rosters[seat.side].enrol_friend(slot);
        if rules.unit(kind).ability.is_some() {
            units.gifted.push(slot);
        }
        if kind == rules.battle.leaders[seat.side] {
            self.state.leaders[seat.side].get_or_insert(units.id(slot));
        }
        slot
    }
}

/// The place itself if a unit fits there, and then the middles of the tiles round it.
fn spots_round(router: &Router, near: Pos) -> impl Iterator<Item = Pos> {
    let (grid, first) = (router.grid(), router.nearest_reachable(near, near));
    let around = std::iter::once_with(move || flood(grid, first.tile()).map(|tile| tile.centre())).flatten();
    std::iter::once(first).chain(around).filter(|&pos| grid.fits(pos))
}
