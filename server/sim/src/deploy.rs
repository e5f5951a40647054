//! Putting units on the map.

use independencia_world::{Activity, Angle, Distance, Kind, Offset, PerSide, Pos, Scenario, Seat, Side, TILE};

use crate::agent::THINK_TICKS;
use crate::land::{flood, walking_grid};
use crate::movement::{Block, Rank, Stance};
use crate::units::{Body, Mind, Nap};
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

/// The ready armies of Battle mode, drawn up at the map's starts. A side's seats each get a wing with the same mix.
pub fn deploy_armies(scenario: &Scenario, army_size: u32, seats: PerSide<u8>) -> Result<Vec<Placement>, DoesNotFit> {
    let grid = walking_grid(scenario);
    let mut placements = Vec::new();
    for side in Side::ALL {
        let (start, enemy_start) = (scenario.map.starts[side], scenario.map.starts[side.enemy()]);
        let kinds = army(scenario, side, army_size);
        let block = Block::wide(start.at, start.facing, kinds.len());
        let places = block.places(&grid, kinds.len());
        // Each army keeps well within its own half, so that the two start out of each other's sight.
        let margin = Distance::tiles(2 * independencia_world::MAX_SIGHT_TILES);
        let is_at_home = |place: &Pos| place.distance(start.at) + margin < place.distance(enemy_start.at);
        if places.len() < kinds.len() || !places.iter().all(is_at_home) {
            return Err(DoesNotFit(side));
        }
        let army_begins = placements.len();
        let place = |(kind, at)| Placement { kind, seat: side.seat(0), at, facing: start.facing };
        placements.extend(kinds.into_iter().zip(centre_first(&block, places)).map(place));
        share_out(&mut placements[army_begins..], seats[side], start.facing);
    }
    Ok(placements)
}

/// The kinds of an army, front rank first.
fn army(Scenario { rules, .. }: &Scenario, side: Side, army_size: u32) -> Vec<Kind> {
    let shares = &rules.battle.shares[side];
    let total: u32 = shares.iter().map(|(_, share)| share).sum();
    let mut kinds = vec![rules.battle.leaders[side]];
    for &(kind, share) in shares {
        let count = (army_size * 10 * share).div_ceil(total * rules.unit(kind).army_cap_tenths);
        kinds.extend(std::iter::repeat_n(kind, count as usize));
    }
    kinds.sort_by_key(|&kind| Rank::of(rules, kind));
    kinds
}

/// Rank after rank, each from its middle outwards.
fn centre_first(block: &Block, mut places: Vec<Pos>) -> Vec<Pos> {
    places.sort_by_key(|&place| {
        let (ahead, aside) = block.locate(place);
        (-(ahead + TILE / 4).div_euclid(TILE), aside.abs())
    });
    places
}

/// Deals each kind out among the seats, from left to right.
fn share_out(army: &mut [Placement], seats: u8, facing: Angle) {
    let forward = facing.offset(Distance::tiles(1));
    army.sort_by_key(|unit| (unit.kind, forward.cross(unit.at - Pos::default())));
    for same_kind in army.chunk_by_mut(|one, next| one.kind == next.kind) {
        let count = same_kind.len();
        for (index, unit) in same_kind.iter_mut().enumerate() {
            unit.seat.index = (index * usize::from(seats) / count) as u8;
        }
    }
}

impl Sim {
    /// Those who are placed on one spot spread round it.
    pub(crate) fn place_all(&mut self, placements: &[Placement]) -> Result<(), DoesNotFit> {
        let grid = self.land.grid().clone();
        for same_spot in placements.chunk_by(|one, next| one.at == next.at) {
            let at = same_spot[0].at;
            let around = std::iter::once_with(|| flood(&grid, at.tile()).map(|tile| tile.centre())).flatten();
            let mut spots = std::iter::once(at).chain(around).filter(|&pos| grid.fits(pos));
            for placement in same_spot {
                let at = spots.find(|&pos| self.crowd.has_room(pos, None)).ok_or(DoesNotFit(placement.seat.side))?;
                self.spawn(Placement { at, ..*placement });
            }
        }
        Ok(())
    }

    fn spawn(&mut self, Placement { kind, seat, at: pos, facing }: Placement) {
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
    }
}
