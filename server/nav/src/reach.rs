//! Which places can reach each other, and the nearest that can.

use independencia_world::{Pos, TILE, Tile, UNIT_RADIUS};

use crate::graph::{Graph, Spot};
use crate::patch::{SPAN, cell};
use crate::sector::Border;

/// Labels the regions of all sectors, so that two share a label when a route joins them.
#[derive(Clone)]
pub(crate) struct Components {
    /// Where each sector's labels start.
    starts: Vec<u32>,
    labels: Vec<u32>,
}

impl Components {
    pub fn new(graph: &Graph) -> Self {
        let mut starts = vec![0];
        for (index, sector) in graph.sectors.iter().enumerate() {
            starts.push(starts[index] + u32::from(sector.region_count));
        }
        // A union-find forest in which parents come before children, so that one pass flattens it.
        let mut parents: Vec<u32> = (0..starts[graph.sectors.len()]).collect();
        for sector in 0..graph.sectors.len() {
            for link in links(graph, sector).filter(|link| link.other < sector) {
                let here = root(&mut parents, starts[sector] + u32::from(link.region) - 1);
                let there = root(&mut parents, starts[link.other] + u32::from(link.other_region()) - 1);
                parents[here.max(there) as usize] = here.min(there);
            }
        }
        for index in 0..parents.len() {
            parents[index] = parents[parents[index] as usize];
        }
        Self { starts, labels: parents }
    }

    /// `None` for a blocked spot.
    #[inline]
    pub fn of(&self, graph: &Graph, spot: Spot) -> Option<u32> {
        let region = graph.sectors[spot.sector].region(spot.cell).checked_sub(1)?;
        Some(self.in_sector(spot.sector)[usize::from(region)])
    }

    /// The place nearest `to` where a unit stands wholly inside a tile whose label is wanted, and the work it took.
    pub fn nearest(&self, graph: &Graph, to: Pos, is_wanted: impl Fn(u32) -> bool) -> (Option<Pos>, u32) {
        let (columns, rows) = (graph.columns as i32, graph.rows as i32);
        let side = SPAN * TILE;
        // Far outside the map, only the direction matters. This keeps squared distances in range.
        let to = Pos::new(to.x.clamp(-FAR, FAR), to.y.clamp(-FAR, FAR));
        let (column, row) = ((to.x / side).min(columns - 1).max(0), (to.y / side).min(rows - 1).max(0));
        let (mut best, mut best_gap, mut work) = (None, i64::MAX, 0);
        for radius in 0..columns.max(rows) {
            let mut could_improve = false;
            for (x, y) in ring(column, row, radius).filter(|(x, y)| (0..columns).contains(x) && (0..rows).contains(y)) {
                work += 1;
                let origin = Tile::new(x * SPAN, y * SPAN);
                if (clamp_into(to, origin, SPAN) - to).length_squared() >= best_gap {
                    continue;
                }
                could_improve = true;
                let sector = (y * columns + x) as usize;
                let labels = self.in_sector(sector);
                if !labels.iter().any(|&label| is_wanted(label)) {
                    continue;
                }
                work += SCAN_WORK;
                for (dx, dy) in (0..SPAN).flat_map(|dy| (0..SPAN).map(move |dx| (dx, dy))) {
                    let region = usize::from(graph.sectors[sector].region(cell(dx as usize, dy as usize)));
                    let place = clamp_into(to, Tile::new(origin.x + dx, origin.y + dy), 1);
                    let gap = (place - to).length_squared();
                    if gap < best_gap && region > 0 && is_wanted(labels[region - 1]) {
                        (best, best_gap) = (Some(place), gap);
                    }
                }
            }
            if !could_improve {
                break;
            }
        }
        (best, work / CHECKS_PER_WORK)
    }

    #[inline]
    fn in_sector(&self, sector: usize) -> &[u32] {
        &self.labels[self.starts[sector] as usize..self.starts[sector + 1] as usize]
    }
}

const FAR: i32 = 1 << 29;
/// Looking at a sector is one check, and scanning its tiles is this many more.
const SCAN_WORK: u32 = 100;
const CHECKS_PER_WORK: u32 = 4;

/// All that components depend on in one sector. While it stays the same, so do they.
#[derive(PartialEq, Eq)]
pub(crate) struct Topology {
    region_count: u8,
    links: Vec<(u8, usize, u8)>,
}

impl Topology {
    pub fn of(graph: &Graph, sector: usize) -> Self {
        let mut links: Vec<_> =
            links(graph, sector).map(|link| (link.region, link.other, link.other_region())).collect();
        links.dedup();
        Self { region_count: graph.sectors[sector].region_count, links }
    }
}

/// A portal, as the join between regions of two sectors.
struct Link<'a> {
    graph: &'a Graph,
    region: u8,
    other: usize,
    border: Border,
    slot: u8,
}

impl Link<'_> {
    fn other_region(&self) -> u8 {
        let other = &self.graph.sectors[self.other];
        other.region(other.portals[other.portal_at(self.border.opposite(), self.slot)].cell.into())
    }
}

fn links(graph: &Graph, index: usize) -> impl Iterator<Item = Link<'_>> {
    let sector = &graph.sectors[index];
    sector.portals.iter().map(move |portal| Link {
        graph,
        region: sector.region(portal.cell.into()),
        other: graph.neighbour(index, portal.border),
        border: portal.border,
        slot: portal.slot,
    })
}

fn root(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        parents[item as usize] = parents[parents[item as usize] as usize];
        item = parents[item as usize];
    }
    item
}

/// The nearest place at which a unit is wholly inside a square of tiles.
#[inline]
pub(crate) fn clamp_into(pos: Pos, corner: Tile, side: i32) -> Pos {
    let clamp =
        |at: i32, first: i32| at.max(first * TILE + UNIT_RADIUS.0).min((first + side) * TILE - UNIT_RADIUS.0 - 1);
    Pos::new(clamp(pos.x, corner.x), clamp(pos.y, corner.y))
}

/// The outline of the square that reaches `radius` from a centre.
fn ring(x: i32, y: i32, radius: i32) -> impl Iterator<Item = (i32, i32)> {
    (-radius..=radius).flat_map(move |dy| {
        let step = if dy.abs() == radius { 1 } else { 2 * radius as usize };
        (-radius..=radius).step_by(step).map(move |dx| (x + dx, y + dy))
    })
}
