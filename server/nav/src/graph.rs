//! The sectors of a map, joined at their portals.

use std::collections::BTreeMap;
use std::sync::Arc;

use independencia_world::Tile;

use crate::patch::{Cell, Patch, SPAN, cell, tile_of};
use crate::sector::{Border, Ground, MAX_PORTALS_PER_BORDER, Portal, Sector};
use crate::{Cost, Grid};

/// Each sector numbers the portals of its west and north borders, used or not, so an edit renumbers no others.
const NODES_PER_SECTOR: usize = 2 * MAX_PORTALS_PER_BORDER;

/// A cell of a sector.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub sector: usize,
    pub cell: Cell,
}

#[derive(Clone)]
pub(crate) struct Graph {
    pub columns: usize,
    pub rows: usize,
    pub sectors: Vec<Arc<Sector>>,
    /// For each border, how far its portals' numbers lie from the sector's first.
    node_offsets: [usize; 4],
}

impl Graph {
    pub fn new(grid: &Grid) -> Self {
        let [columns, rows] = [grid.width(), grid.height()].map(|side| side.div_ceil(SPAN as u32) as usize);
        let north = MAX_PORTALS_PER_BORDER;
        let node_offsets = [0, north, NODES_PER_SECTOR, columns * NODES_PER_SECTOR + north];
        let mut graph = Self { columns, rows, sectors: Vec::with_capacity(columns * rows), node_offsets };
        let mut known = BTreeMap::new();
        for index in 0..columns * rows {
            let ground = graph.ground(index, |tile| grid.cost(tile));
            let sector = known.entry(ground).or_insert_with_key(|ground| Arc::new(Sector::new(ground.clone())));
            graph.sectors.push(Arc::clone(sector));
        }
        graph
    }

    pub fn rebuild(&mut self, sector: usize, cost_of: impl Fn(Tile) -> Cost) {
        self.sectors[sector] = Arc::new(Sector::new(self.ground(sector, cost_of)));
    }

    /// The sectors that hold any of these tiles of the grid, in order.
    pub fn sectors_holding(&self, tiles: &[Tile]) -> Vec<usize> {
        let either_side = |at: i32| [(at - 1).max(0), at];
        let corners = |tile: &Tile| either_side(tile.y).map(|y| either_side(tile.x).map(|x| Tile::new(x, y)));
        let mut sectors: Vec<_> = tiles.iter().flat_map(corners).flatten().map(|tile| self.spot(tile).sector).collect();
        sectors.dedup();
        sectors.sort_unstable();
        sectors.dedup();
        sectors
    }

    /// Where a tile of the grid is. A tile on a border counts to the sector east or south of it.
    #[inline]
    pub fn spot(&self, tile: Tile) -> Spot {
        let (x, y, span) = (tile.x as usize, tile.y as usize, SPAN as usize);
        Spot { sector: y / span * self.columns + x / span, cell: cell(x % span, y % span) }
    }

    #[inline]
    pub fn origin(&self, sector: usize) -> Tile {
        let (sector, columns) = (sector as i32, self.columns as i32);
        Tile::new(sector % columns * SPAN, sector / columns * SPAN)
    }

    #[inline]
    pub fn tile(&self, spot: Spot) -> Tile {
        tile_of(spot.cell, self.origin(spot.sector))
    }

    /// The number and the tile of a sector's portal.
    pub fn portal(&self, sector: usize, index: usize) -> (usize, Tile) {
        let portal = self.sectors[sector].portals[index];
        (self.node(sector, portal), self.tile(Spot { sector, cell: portal.cell.into() }))
    }

    pub fn node_count(&self) -> usize {
        self.sectors.len() * NODES_PER_SECTOR
    }

    /// The number of a portal, the same from both its sectors.
    #[inline]
    pub fn node(&self, sector: usize, portal: Portal) -> usize {
        let offset = self.node_offsets[portal.border as usize].wrapping_add(portal.slot.into());
        sector.wrapping_mul(NODES_PER_SECTOR).wrapping_add(offset)
    }

    /// The sector on the other side of a portal, and the portal's index there.
    #[inline]
    pub fn beyond(&self, sector: usize, portal: Portal) -> (usize, usize) {
        let other = self.neighbour(sector, portal.border);
        (other, self.sectors[other].portal_at(portal.border.opposite(), portal.slot))
    }

    /// The sector across a border that has a portal.
    #[inline]
    pub fn neighbour(&self, sector: usize, border: Border) -> usize {
        let columns = self.columns as isize;
        sector.wrapping_add_signed([-1, -columns, 1, columns][border as usize])
    }

    fn ground(&self, sector: usize, cost_of: impl Fn(Tile) -> Cost) -> Ground {
        let origin = self.origin(sector);
        Ground { patch: Patch::new(origin, cost_of), has_west: origin.x > 0, has_north: origin.y > 0 }
    }
}
