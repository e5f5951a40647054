//! Gives each unit of a group its place at the destination.

use std::ops::Range;

use independencia_world::{Destination, Distance, Kind, Offset, Pos, Rules, Side, TILE};

use super::band::Lane;
use super::block::Block;
use super::course::is_a_short_walk;
use super::files::File;
use crate::Sim;
use crate::units::{March, Slot};

/// A company, which shares one route, is at most this many files wide and ranks deep.
const COMPANY_SIDE: usize = 32;
/// On a shorter walk nobody waits for the slow or changes rank, since a player who gives one wants haste.
const MARCH_DISTANCE: Distance = Distance::tiles(10);
/// Units claim their places this far before the rear rank.
const CLAIM_MARGIN: Distance = Distance::tiles(4);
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

/// A unit's part in an order.
pub struct Recruit {
    pub slot: Slot,
    pub march: March,
    pub from: Pos,
    /// The middle of its company as it sets out.
    pub company_from: Pos,
}

struct Plan {
    /// The frame in which the units are ranked where they stand.
    start: Block,
    block: Block,
    /// Rank after rank.
    places: Vec<Pos>,
    /// From the middle of the group.
    route: Option<Vec<Pos>>,
    is_march: bool,
    /// Whether melee go in front.
    keeps_ranks: bool,
    /// Whether the units can change order on the way.
    is_long: bool,
}

impl Rank {
    pub fn of(rules: &Rules, kind: Kind) -> Rank {
        match rules.unit(kind) {
            _ if rules.is_commander(kind) => Rank::Leader,
            unit if unit.is_ranged() => Rank::Ranged,
            unit if unit.weapon.is_some() => Rank::Melee,
            _ => Rank::Unarmed,
        }
    }
}

impl Sim {
    /// `members` are units and where they set out from. Those who cannot reach the destination go as near as they can.
    pub(crate) fn form_up(&mut self, mut members: Vec<(Slot, Pos)>, to: Destination, march: March) -> Vec<Recruit> {
        let mut recruits = Vec::with_capacity(members.len());
        let Some(side) = members.first().map(|&(slot, _)| self.state.units.bodies[slot].seat.side) else {
            return recruits;
        };
        for _ in 0..MAX_ISLANDS {
            let Some(&(_, first)) = members.first() else { break };
            let centre = self.land.routers[side].nearest_reachable(first, to.centre());
            let elsewhere =
                members.extract_if(1.., |(_, from)| !self.land.routers[side].are_connected(*from, centre)).collect();
            let together = std::mem::replace(&mut members, elsewhere);
            let plan = self.plan_block(&together, centre, to);
            self.fill_block(&together, &plan, march, &mut recruits);
        }
        let stays = |(slot, from)| Recruit {
            slot,
            march: March::alone(march.purpose, march.group, from),
            from,
            company_from: from,
        };
        recruits.extend(members.into_iter().map(stays));
        recruits
    }

    fn plan_block(&mut self, members: &[(Slot, Pos)], centre: Pos, to: Destination) -> Plan {
        let first = self.state.units.bodies[members[0].0];
        let side = first.seat.side;
        let origin = most_central(members.iter().map(|&(_, from)| from));
        let scouted = self.scout(side, origin, centre);
        let route = scouted.clone().unwrap_or_else(|| vec![origin, centre]);
        let middle = Pos::mean(members.iter().map(|&(_, from)| from)).unwrap_or(origin);
        let is_clear_way = |way: &Offset| way.length() > Distance(TILE / 4);
        let way = Some(centre - middle).filter(is_clear_way).unwrap_or(first.facing.offset(Distance::tiles(1)));
        // A block sets out along its route, wheels with it, and ends up facing the way that it came in.
        let (leaving, arriving) = if route.len() > 2 {
            (gist(route.iter().copied()), -gist(route.iter().rev().copied()))
        } else {
            (way, way)
        };
        let [leaving, arriving] = [leaving, arriving].map(|leg| Some(leg).filter(is_clear_way).unwrap_or(way));
        let (grid, count) = (self.land.grid(side), members.len());
        let length = Distance(route.windows(2).map(|leg| leg[0].distance(leg[1]).0).sum());
        let (block, places, is_line) = match to {
            Destination::Line(left, right) if count > 1 && left.distance(right) >= Distance::tiles(1) => {
                let block = line(centre, right - left, arriving, count);
                let suits = |_, place| grid.fits(place) && self.land.routers[side].are_connected(centre, place);
                (block, block.places_where(grid, count, suits), true)
            }
            _ => {
                let block = Block::new(centre, arriving, files_like(members, centre, leaving));
                (block, block.places(grid, count), false)
            }
        };
        let setting_out = if is_line && route.len() <= 2 { block.forward } else { leaving };
        let is_march = length >= MARCH_DISTANCE && count > 1;
        Plan {
            start: Block::new(middle, setting_out, block.files),
            places,
            block,
            route: scouted,
            is_march,
            keeps_ranks: is_march || is_line,
            is_long: length.0 > count.div_ceil(block.files) as i32 * TILE + MARCH_DISTANCE.0,
        }
    }

    /// The route, unless it is too short to need a search or this tick's route work is used up.
    fn scout(&mut self, side: Side, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        let trails = &mut self.state.trails[side];
        let is_needed = !is_a_short_walk(self.land.grid(side), from, to);
        (is_needed && trails.can_work()).then(|| trails.search(&mut self.land.routers[side], from, to))
    }

    fn fill_block(&mut self, members: &[(Slot, Pos)], plan: &Plan, march: March, recruits: &mut Vec<Recruit>) {
        let (rules, bodies, block) = (&self.scenario.rules, &self.state.units.bodies, &plan.block);
        let side = bodies[members[0].0].seat.side;
        let ranks: Vec<_> = (0..rules.units.len()).map(|kind| Rank::of(rules, Kind(kind as u8))).collect();
        let rank_of = |slot: Slot| if plan.keeps_ranks { ranks[usize::from(bodies[slot].kind.0)] } else { Rank::Melee };
        let ranked: Vec<_> = members.iter().map(|&(slot, from)| (slot, from, rank_of(slot))).collect();
        let members = plan.start.in_ranks(&ranked, |&(_, from, rank)| (rank as u8, from));
        let slowest = members.iter().map(|&(slot, ..)| rules.unit(bodies[slot].kind).speed).min();
        let facing = (members.len() > 1).then(|| block.forward.angle());
        let march = March { pace: slowest.filter(|_| plan.is_march), facing, ..march };
        // A pen too small for all of them leaves some without a place; they stop where the crowd stops them.
        let place_of = |index: usize| plan.places.get(index).copied().unwrap_or(block.centre);
        let depth = members.len().div_ceil(block.files) as i32;
        let is_one_company = block.files.max(depth as usize) <= COMPANY_SIDE;
        for (ranks, files) in companies(members.len(), block.files) {
            let in_file =
                |file| ranks.clone().map(move |rank| rank * block.files + file).filter(|&index| index < members.len());
            let indices = || files.clone().flat_map(in_file);
            let from = most_central(indices().map(|index| members[index].1));
            let goal = if is_one_company { block.centre } else { most_central(indices().map(place_of)) };
            let width = Distance(block.aside.length().0 * (files.len() as i32 - 1));
            let route = if is_one_company { plan.route.clone() } else { self.scout(side, from, goal) };
            if let Some(route) = route {
                self.state.trails[side].add_branch(self.land.grid(side), &route, goal, width, self.state.tick);
            }
            let claim_distance = Distance(ranks.len() as i32 * TILE / 2) + CLAIM_MARGIN;
            for file in files.clone() {
                let lane = Lane { width, share: ((file - files.start) * 255 / (files.len() - 1).max(1)) as u8 };
                let in_file: Vec<_> = in_file(file).collect();
                for equals in in_file.chunk_by(|&one, &next| members[one].2 == members[next].2) {
                    let file = (plan.is_long && equals.len() > 1).then(|| File {
                        number: self.state.files[side].add(march.group, equals.iter().map(|&index| place_of(index))),
                        claim_distance,
                    });
                    recruits.extend(equals.iter().map(|&index| {
                        let (slot, start, _) = members[index];
                        let belongs = (depth - 1 - 2 * (index / block.files) as i32) * TILE / 2;
                        let lag = Distance(belongs - plan.start.locate(start).0);
                        let march = March { goal, place: place_of(index), lane, file, lag, ..march };
                        Recruit { slot, march, from: start, company_from: from }
                    }));
                }
            }
        }
    }
}

/// The way that a route begins, with its first small bends left out.
fn gist(mut route: impl Iterator<Item = Pos>) -> Offset {
    let start = route.next().unwrap_or_default();
    let mut way = Offset::ZERO;
    for point in route {
        way = point - start;
        if way.length() >= Distance::tiles(6) {
            break;
        }
    }
    way
}

/// Spread evenly along the line, and facing away from where they come from.
fn line(centre: Pos, along: Offset, way: Offset, count: usize) -> Block {
    let files = count.min((along.length().0 / TILE) as usize + 1);
    let forward = if along.cross(way) >= 0 { along.right() } else { -along.right() };
    let block = Block::new(centre, forward, files);
    Block { aside: forward.right().scaled(1, files as i32 - 1), ..block }
}

/// A group that stands together keeps its front, unless that is narrower than it is deep. Others form a wide block.
fn files_like(members: &[(Slot, Pos)], centre: Pos, way: Offset) -> usize {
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
        return wide.files;
    }
    let files = ((4 * count * width / depth).isqrt()).div_ceil(2);
    files.clamp(count.isqrt(), count)
}

/// Cuts a block into companies of about equal size: their ranks and their files.
fn companies(count: usize, files: usize) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let parts = |size: usize| {
        let parts = size.div_ceil(COMPANY_SIDE);
        (0..parts).map(move |part| part * size / parts..(part + 1) * size / parts)
    };
    parts(count.div_ceil(files)).flat_map(move |ranks| parts(files).map(move |files| (ranks.clone(), files)))
}

fn most_central(places: impl Iterator<Item = Pos> + Clone) -> Pos {
    let mean = Pos::mean(places.clone()).unwrap_or_default();
    places.min_by_key(|&place| (place - mean).length_squared()).unwrap_or(mean)
}
