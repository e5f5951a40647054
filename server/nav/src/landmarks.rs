//! Estimates of the cost between two places, from what each costs to reach from a few landmarks.
//!
//! Two places are at least as far apart as their costs from any landmark differ. That stays true when
//! ground gets dearer, so barricades rise and fall without the landmarks being measured again.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Arc;

use independencia_world::Tile;
use wide::{i16x8, i16x32, i32x8};

use crate::graph::{Graph, Spot};
use crate::patch::UNREACHED;
use crate::reach::Components;
use crate::sector::{NO_WAY, Sector};

/// As many as fill one cache line. Each component of the map has its own, round its outline.
const LANDMARKS: usize = 32;

/// The cost of one place from each landmark, shifted down to fit.
pub(crate) type Bearings = i16x32;

pub(crate) struct Landmarks {
    /// The map as it was measured. No tile is cheaper now.
    pub graph: Graph,
    /// For each sector, the bearings of its portals.
    bearings: Vec<Arc<[Bearings]>>,
    shift: u32,
}

impl Landmarks {
    pub fn new(graph: Graph, components: &Components) -> Self {
        let sources = choose_sources(&graph, components);
        let mut shift = first_shift(&graph);
        let table = loop {
            match measure(&graph, &sources, shift) {
                Some(table) => break table,
                None => shift += 2,
            }
        };
        let of_sector = |(index, sector): (usize, &Arc<Sector>)| {
            sector.portals.iter().map(|&portal| table[graph.node(index, portal)]).collect()
        };
        let bearings = graph.sectors.iter().enumerate().map(of_sector).collect();
        Self { graph, bearings, shift }
    }

    /// The bearings of a sector's portals as they stand in `current`.
    pub fn of_portals(&self, current: &Graph, sector: usize) -> Arc<[Bearings]> {
        if Arc::ptr_eq(&current.sectors[sector], &self.graph.sectors[sector]) {
            return Arc::clone(&self.bearings[sector]);
        }
        current.sectors[sector]
            .portals
            .iter()
            .map(|portal| self.at(Spot { sector, cell: portal.cell.into() }))
            .collect()
    }

    pub fn at(&self, spot: Spot) -> Bearings {
        let sector = &self.graph.sectors[spot.sector];
        let through = |(portal, bearings): (usize, &Bearings)| {
            bearings.saturating_add(step(sector.cost_to(spot.cell, portal), self.shift))
        };
        self.bearings[spot.sector].iter().enumerate().map(through).fold(i16x32::splat(UNREACHED), i16x32::min)
    }

    /// Estimates from up to eight places to `target`, at most `limit`. Lanes past the last place repeat it.
    #[inline]
    pub fn estimates(&self, places: &[Bearings], target: Bearings, limit: u32) -> i32x8 {
        let gaps = std::array::from_fn(|lane| {
            let place = places[lane.min(places.len() - 1)];
            let gaps = (place.max(target) - place.min(target)).to_array();
            gaps.as_chunks().0.iter().map(|&part| i16x8::from_array(part)).fold(i16x8::splat(0), i16x8::max)
        });
        let largest = i16x8::transpose(gaps).into_iter().fold(i16x8::splat(0), i16x8::max);
        let limit = (limit >> self.shift).min(UNREACHED as u32) as i16;
        i32x8::from_i16x8(largest.min(i16x8::splat(limit))) << self.shift
    }
}

#[inline]
fn step(cost: u32, shift: u32) -> Bearings {
    i16x32::splat(if cost == NO_WAY { UNREACHED } else { (cost >> shift).min(UNREACHED as u32) as i16 })
}

/// Enough for a route along two sides of the map and back, over ground like the map's own.
fn first_shift(graph: &Graph) -> u32 {
    let crossings = graph.sectors.iter().flat_map(|sector| (0..sector.portals.len()).map(|to| sector.crossing(0, to)));
    let crossings = crossings.filter(|&cost| cost != NO_WAY);
    let (sum, count) = crossings.fold((0, 1), |(sum, count), cost| (sum + u64::from(cost), count + 1));
    let longest = sum / count * 2 * (graph.columns + graph.rows) as u64;
    (longest / UNREACHED as u64 + 1).next_power_of_two().ilog2()
}

/// A portal that may serve as a landmark. It is small, since a map can have very many components.
#[derive(Clone, Copy)]
struct Source {
    sector: u16,
    portal: u8,
    x: i16,
    y: i16,
}

fn choose_sources(graph: &Graph, components: &Components) -> Vec<[Source; LANDMARKS]> {
    let mut by_component: BTreeMap<_, Vec<Source>> = BTreeMap::new();
    for (index, sector) in graph.sectors.iter().enumerate() {
        for (portal, place) in sector.portals.iter().enumerate() {
            if graph.neighbour(index, place.border) < index {
                let spot = Spot { sector: index, cell: place.cell.into() };
                let Tile { x, y } = graph.tile(spot);
                let source = Source { sector: index as u16, portal: portal as u8, x: x as i16, y: y as i16 };
                by_component.entry(components.of(graph, spot)).or_default().push(source);
            }
        }
    }
    by_component.values().map(|portals| spread_round(portals)).collect()
}

/// The portals nearest to points spread evenly round their bounding box.
fn spread_round(portals: &[Source]) -> [Source; LANDMARKS] {
    let range = |axis: fn(&Source) -> i16| {
        portals.iter().map(axis).fold((i16::MAX, 0), |(low, high), at| (low.min(at), high.max(at)))
    };
    let ((west, east), (north, south)) = (range(|portal| portal.x), range(|portal| portal.y));
    let per_side = LANDMARKS / 4;
    std::array::from_fn(|landmark| {
        let part = |length: i16| length * (landmark % per_side) as i16 / per_side as i16;
        let (dx, dy) = (part(east - west), part(south - north));
        let points = [(west + dx, north), (east, north + dy), (east - dx, south), (west, south - dy)];
        let (x, y) = points[landmark / per_side];
        let gap = |portal: &&Source| i32::from(portal.x - x).pow(2) + i32::from(portal.y - y).pow(2);
        *portals.iter().min_by_key(gap).unwrap_or(&portals[0])
    })
}

/// Every node's bearings, or `None` if some do not fit. Sweeps the sectors in turn from the four
/// corners, passing on what changed for all landmarks at once, until nothing does.
fn measure(graph: &Graph, sources: &[[Source; LANDMARKS]], shift: u32) -> Option<Vec<Bearings>> {
    let mut table = vec![i16x32::splat(UNREACHED); graph.node_count()];
    // For each sector, a bit for each portal whose bearings have not yet been passed on across it.
    let mut news = vec![0_u64; graph.sectors.len()];
    for (landmark, source) in sources.iter().flat_map(|sources| sources.iter().enumerate()) {
        let (home, index) = (usize::from(source.sector), usize::from(source.portal));
        let portal = graph.sectors[home].portals[index];
        table[graph.node(home, portal)].as_mut_array()[landmark] = 0;
        for (sector, portal) in [(home, index), graph.beyond(home, portal)] {
            news[sector] |= 1 << portal;
        }
    }
    let mut pass = 0;
    while news.iter().any(|&bits| bits != 0) {
        for row in 0..graph.rows {
            let row = if pass & 1 == 0 { row } else { graph.rows - 1 - row };
            for column in 0..graph.columns {
                let column = if (pass + 1) & 2 == 0 { column } else { graph.columns - 1 - column };
                pass_on(graph, row * graph.columns + column, shift, &mut table, &mut news);
            }
        }
        pass += 1;
    }
    let fits = |(index, sector): (usize, &Arc<Sector>)| {
        sector.portals.iter().all(|&portal| table[graph.node(index, portal)].reduce_max() < UNREACHED)
    };
    graph.sectors.iter().enumerate().all(fits).then_some(table)
}

#[inline]
fn pass_on(graph: &Graph, index: usize, shift: u32, table: &mut [Bearings], news: &mut [u64]) {
    let mut waiting = std::mem::take(&mut news[index]);
    let sector = &graph.sectors[index];
    while waiting != 0 {
        let joined = sector.portals_joined_to(waiting.trailing_zeros() as usize);
        let fresh = waiting & joined;
        waiting &= !joined;
        for to in set_bits(joined) {
            let node = graph.node(index, sector.portals[to]);
            let by = |from: usize| {
                table[graph.node(index, sector.portals[from])].saturating_add(step(sector.crossing(to, from), shift))
            };
            let best = set_bits(fresh).map(by).fold(table[node], i16x32::min);
            if best != table[node] {
                table[node] = best;
                let (other, there) = graph.beyond(index, sector.portals[to]);
                news[other] |= 1 << there;
            }
        }
    }
}

#[inline]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(lowest as usize)
    })
}
