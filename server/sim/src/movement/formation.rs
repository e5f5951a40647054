//! Gives each unit of a group its place at the destination.

use independencia_world::{Destination, Distance, Kind, Offset, Pos, Rules, TILE};

use super::block::Block;
use crate::Sim;
use crate::units::{March, Slot};

/// A company, which shares one route, is at most this many files wide and ranks deep.
const COMPANY_SIDE: usize = 32;
/// On a shorter walk nobody waits for the slow or changes rank, since a player who gives one wants haste.
const MARCH_DISTANCE: Distance = Distance::tiles(10);
/// An order to units on more islands than this leaves the rest where they are.
const MAX_ISLANDS: usize = 16;

/// Where in a block a kind belongs, from the front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Melee,
    Leader,
    Ranged,
    Unarmed,
}

pub struct Company {
    pub from: Pos,
    pub goal: Pos,
    /// Each with where it sets out from.
    pub members: Vec<(Slot, Pos, March)>,
}

impl Rank {
    pub fn of(rules: &Rules, kind: Kind) -> Rank {
        match rules.unit(kind) {
            unit if kind == rules.battle.leaders[unit.side] => Rank::Leader,
            unit if unit.is_ranged() => Rank::Ranged,
            unit if unit.weapon.is_some() => Rank::Melee,
            _ => Rank::Unarmed,
        }
    }
}

impl Sim {
    /// `members` are units and where they set out from. Those who cannot reach the destination go as near as they can.
    pub(crate) fn form_up(&self, mut members: Vec<(Slot, Pos)>, to: Destination, march: March) -> Vec<Company> {
        let mut companies = Vec::new();
        for _ in 0..MAX_ISLANDS {
            let Some(&(_, first)) = members.first() else { break };
            let centre = self.land.router.nearest_reachable(first, to.centre());
            let elsewhere = members.extract_if(1.., |(_, from)| !self.land.are_connected(*from, centre)).collect();
            self.form_block(&std::mem::replace(&mut members, elsewhere), centre, to, march, &mut companies);
        }
        companies
    }

    fn form_block(
        &self,
        members: &[(Slot, Pos)],
        centre: Pos,
        to: Destination,
        march: March,
        companies: &mut Vec<Company>,
    ) {
        let (rules, bodies, grid) = (&self.scenario.rules, &self.state.units.bodies, self.land.grid());
        let Some(origin) = Pos::mean(members.iter().map(|&(_, from)| from)) else { return };
        let way = Some(centre - origin).filter(|way| way.length() > Distance(TILE / 4));
        let way = way.unwrap_or_else(|| bodies[members[0].0].facing.offset(Distance::tiles(1)));
        let (block, places, is_line) = match to {
            Destination::Line(left, right) if members.len() > 1 && left.distance(right) >= Distance::tiles(1) => {
                let block = line(centre, right - left, way, members.len());
                let suits = |_, place| grid.fits(place) && self.land.are_connected(centre, place);
                (block, block.places_where(grid, members.len(), suits), true)
            }
            _ => {
                let block = block_like(members, centre, way);
                (block, block.places(grid, members.len()), false)
            }
        };
        let is_march = way.length() >= MARCH_DISTANCE && members.len() > 1;
        let ranks: Vec<_> = (0..rules.units.len()).map(|kind| Rank::of(rules, Kind(kind as u8))).collect();
        let rank_of =
            |slot: Slot| if is_march || is_line { ranks[usize::from(bodies[slot].kind.0)] } else { Rank::Melee };
        let members = in_ranks(&block, members, |&(slot, from)| (rank_of(slot), from));
        let places = in_ranks(&block, &places, |&place| (Rank::Melee, place));
        // A pen too small for all of them leaves some without a place; they stop where the crowd stops them.
        let place_of = |index: usize| places.get(index).copied().unwrap_or(centre);
        let slowest = members.iter().map(|&(slot, _)| rules.unit(bodies[slot].kind).speed).min();
        let march = March {
            pace: slowest.filter(|_| is_march),
            facing: (members.len() > 1).then(|| block.forward.angle()),
            ..march
        };
        let walk = block.locate(Pos::mean(places.iter().copied()).unwrap_or(centre)).0 - block.locate(origin).0;
        for indices in company_indices(members.len(), block.files) {
            let mut company = Company {
                from: most_central(indices.iter().map(|&index| members[index].1)),
                goal: most_central(indices.iter().map(|&index| place_of(index))),
                members: Vec::with_capacity(indices.len()),
            };
            for index in indices {
                let ((slot, from), place) = (members[index], place_of(index));
                let lag = Distance(block.locate(place).0 - block.locate(from).0 - walk);
                company.members.push((slot, from, March { goal: company.goal, place, lag, ..march }));
            }
            companies.push(company);
        }
    }
}

/// Spread evenly along the line, and facing away from where they come from.
fn line(centre: Pos, along: Offset, way: Offset, count: usize) -> Block {
    let files = count.min((along.length().0 / TILE) as usize + 1);
    let forward = if along.cross(way) >= 0 { along.right() } else { -along.right() };
    let block = Block::new(centre, forward, files);
    Block { aside: forward.right().scaled(1, files as i32 - 1), ..block }
}

/// A group that stands together keeps its front, unless that is narrower than it is deep. Others form a wide block.
fn block_like(members: &[(Slot, Pos)], centre: Pos, way: Offset) -> Block {
    let count = members.len();
    let wide = Block::new(centre, way, (2 * count).isqrt());
    let (mut least, mut most) = ((i32::MAX, i32::MAX), (i32::MIN, i32::MIN));
    for (ahead, aside) in members.iter().map(|&(_, from)| wide.locate(from)) {
        (least, most) = ((least.0.min(ahead), least.1.min(aside)), (most.0.max(ahead), most.1.max(aside)));
    }
    let tiles = |span: i32| ((span + TILE / 2) / TILE + 1) as usize;
    let (depth, width) = (tiles(most.0 - least.0), tiles(most.1 - least.1));
    let is_gathering = (least.0..=most.0).contains(&0) && (least.1..=most.1).contains(&0);
    if is_gathering || depth * width > 3 * count {
        return wide;
    }
    let files = ((4 * count * width / depth).isqrt()).div_ceil(2);
    Block { files: files.clamp(count.isqrt(), count), ..wide }
}

/// Sorted from the front rank to the rear, and within each rank from left to right. Matching units to places in this
/// order keeps their paths from crossing.
fn in_ranks<T: Copy>(block: &Block, items: &[T], describe: impl Fn(&T) -> (Rank, Pos)) -> Vec<T> {
    // Sort keys, with the item's index in the low half.
    let key = |value: i32, index: usize| u64::from((value + (1 << 23)).cast_unsigned()) << 32 | index as u64;
    let index_of = |key: u64| key as u32 as usize;
    let by_depth = |(index, item)| {
        let (rank, pos) = describe(item);
        (rank as u64) << 60 | key(-block.locate(pos).0, index)
    };
    let mut keys: Vec<_> = items.iter().enumerate().map(by_depth).collect();
    keys.sort_unstable();
    for rank in keys.chunks_mut(block.files) {
        rank.iter_mut().for_each(|old| *old = key(block.locate(describe(&items[index_of(*old)]).1).1, index_of(*old)));
        rank.sort_unstable();
    }
    keys.into_iter().map(|key| items[index_of(key)]).collect()
}

/// Cuts a block, counted rank after rank, into companies of about equal size.
fn company_indices(count: usize, files: usize) -> impl Iterator<Item = Vec<usize>> {
    let parts = |size: usize| {
        let parts = size.div_ceil(COMPANY_SIDE);
        (0..parts).map(move |part| part * size / parts..(part + 1) * size / parts)
    };
    parts(count.div_ceil(files)).flat_map(move |ranks| {
        parts(files).filter_map(move |across| {
            let indices = ranks.clone().flat_map(|rank| across.clone().map(move |file| rank * files + file));
            Some(indices.filter(|&index| index < count).collect::<Vec<_>>()).filter(|indices| !indices.is_empty())
        })
    })
}

fn most_central(places: impl Iterator<Item = Pos> + Clone) -> Pos {
    let mean = Pos::mean(places.clone()).unwrap_or_default();
    places.min_by_key(|&place| (place - mean).length_squared()).unwrap_or(mean)
}
