//! Which places can reach each other, and the nearest that can.

use independencia_world::{Pos, TILE, Tile, UNIT_RADIUS};

use crate::graph::{Graph, Spot};
use crate::patch::{SPAN, cell};

/// Further outside the map than this, only direction matters. It keeps squared distances in range.
const FAR: i32 = 1 << 29;
/// Looking at a sector is one check, and scanning its tiles is this many more.
const CHECKS_PER_SCAN: u32 = 100;
const CHECKS_PER_WORK: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Region {
    sector: u16,
    /// From 1, within the sector.
    number: u8,
}

/// Two regions that share a portal, that of the later sector first.
type Link = [Region; 2];

/// Labels the regions of all sectors, so that two share a label when a route joins them.
#[derive(Clone)]
pub(crate) struct Components {
    /// These two, in order of sector, are all that labels depend on, so labelling reads no sector.
    region_counts: Vec<u8>,
    links: Vec<Link>,
    /// Where each sector's labels start.
    starts: Vec<u32>,
    labels: Vec<u32>,
}

impl Components {
    pub fn new(graph: &Graph) -> Self {
        let region_counts = graph.sectors.iter().map(|sector| sector.region_count).collect();
        let links = (0..graph.sectors.len()).flat_map(|sector| links(graph, sector)).collect();
        let mut components = Self { region_counts, links, starts: Vec::new(), labels: Vec::new() };
        components.label();
        components
    }

    /// Most edits leave every link as it was, and then the labels stand.
    pub fn repair(&mut self, graph: &Graph, rebuilt: &[usize]) {
        let mut has_changed = false;
        let linked = rebuilt.iter().flat_map(|&sector| [sector, sector + 1, sector + graph.columns]);
        for sector in linked.filter(|&sector| sector < graph.sectors.len()) {
            let first_of = |sector: usize| self.links.partition_point(|link| usize::from(link[0].sector) < sector);
            let (old, new) = (first_of(sector)..first_of(sector + 1), links(graph, sector));
            let region_count = graph.sectors[sector].region_count;
            if self.links[old.clone()] != new || self.region_counts[sector] != region_count {
                self.links.splice(old, new);
                self.region_counts[sector] = region_count;
                has_changed = true;
            }
        }
        if has_changed {
            self.label();
        }
    }

    fn label(&mut self) {
        let Self { region_counts, links, starts, labels: parents } = self;
        let mut total = 0;
        starts.clear();
        starts.push(0);
        starts.extend(region_counts.iter().map(|&count| {
            total += u32::from(count);
            total
        }));
        // A union-find forest in which parents come before children, so that one pass flattens it.
        parents.clear();
        parents.extend(0..total);
        for link in links {
            let [a, b] = link.map(|end| root(parents, starts[usize::from(end.sector)] + u32::from(end.number) - 1));
            parents[a.max(b) as usize] = a.min(b);
        }
        for index in 0..parents.len() {
            parents[index] = parents[parents[index] as usize];
        }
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
                work += CHECKS_PER_SCAN;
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

/// A sector's links to the west and north.
fn links(graph: &Graph, index: usize) -> Vec<Link> {
    let region = |sector: usize, portal: usize| {
        let cell = graph.sectors[sector].portals[portal].cell;
        Region { sector: sector as u16, number: graph.sectors[sector].region(cell.into()) }
    };
    let portals = graph.sectors[index].portals.iter().enumerate();
    let backward = portals.filter(|(_, portal)| graph.neighbour(index, portal.border) < index);
    let mut links: Vec<Link> = backward
        .map(|(here, &portal)| {
            let (other, there) = graph.beyond(index, portal);
            [region(index, here), region(other, there)]
        })
        .collect();
    links.dedup();
    links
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
