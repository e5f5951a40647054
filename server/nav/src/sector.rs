//! One square of the map: where routes may cross its borders, and what walking to those portals costs.

use wide::i32x8;

use crate::patch::{CELLS, Cell, Field, Patch, SIDE, UNREACHED, cell};
use crate::{BLOCKED, Cost};

/// Open and blocked tiles can alternate along a border, and each opening needs a portal.
pub(crate) const MAX_PORTALS_PER_BORDER: usize = SIDE.div_ceil(2);
/// The most tiles of an opening that one portal stands for. Straightening removes the detour to it.
const PORTAL_SPACING: usize = 9;
/// No walk within a sector costs more than this.
pub(crate) const MAX_CROSSING: u32 = 1 << 20;
/// Stands for the cost of a walk that does not exist, and leaves a search room to add to it.
pub(crate) const NO_WAY: u32 = (1 << 24) - 1;
/// Portals are searched in groups of this many.
pub(crate) const LANES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Border {
    West,
    North,
    East,
    South,
}

impl Border {
    pub const ALL: [Border; 4] = [Border::West, Border::North, Border::East, Border::South];

    pub fn opposite(self) -> Border {
        Self::ALL[(self as usize + 2) % 4]
    }

    fn cell(self, along: usize) -> Cell {
        match self {
            Border::West => cell(0, along),
            Border::North => cell(along, 0),
            Border::East => cell(SIDE - 1, along),
            Border::South => cell(along, SIDE - 1),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Portal {
    pub cell: u16,
    pub border: Border,
    /// Its place among the portals of its border, on which the sectors either side agree.
    pub slot: u8,
}

/// Everything that a sector depends on, so that equal sectors can be shared.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ground {
    pub patch: Patch,
    pub has_west: bool,
    pub has_north: bool,
}

#[repr(C)] // What a search reads comes first, on one cache line.
pub(crate) struct Sector {
    pub portals: Box<[Portal]>,
    /// The cost from each portal to each portal.
    crossings: Box<[i32x8]>,
    fields: Box<[Field]>,
    shift: u32,
    first_portal: [u8; 4],
    pub has_no_obstacle: bool,
    pub region_count: u8,
    regions: [u8; CELLS],
    patch: Patch,
}

impl Sector {
    pub fn new(Ground { patch, has_west, has_north }: Ground) -> Self {
        let (mut portals, mut first_portal) = (Vec::new(), [0; 4]);
        // Past the east and south edges of the map everything is blocked, so no portal opens there.
        for (border, has_neighbour) in Border::ALL.into_iter().zip([has_west, has_north, true, true]) {
            first_portal[border as usize] = portals.len() as u8;
            if has_neighbour {
                let places = portal_places(&std::array::from_fn(|along| patch.cost(border.cell(along))));
                let portal = |(along, slot)| Portal { cell: border.cell(along) as u16, border, slot };
                portals.extend(places.into_iter().zip(0..).map(portal));
            }
        }
        let cells: Vec<Cell> = portals.iter().map(|portal| portal.cell.into()).collect();
        let (fields, shift) = patch.fields(&cells);
        let group = |field: &Field, cells: &[Cell]| {
            i32x8::from_array(std::array::from_fn(|lane| {
                cells.get(lane).map_or(NO_WAY, |&to| unshift(field[to], shift)) as i32
            }))
        };
        let crossings = fields.iter().flat_map(|field| cells.chunks(LANES).map(|cells| group(field, cells))).collect();
        let (regions, region_count) = patch.regions();
        let (portals, fields) = (portals.into(), fields.into());
        let has_no_obstacle = patch.has_no_obstacle();
        Self { portals, crossings, fields, shift, first_portal, has_no_obstacle, region_count, regions, patch }
    }

    #[inline]
    pub fn portal_at(&self, border: Border, slot: u8) -> usize {
        usize::from(self.first_portal[border as usize]) + usize::from(slot)
    }

    /// The cost from one portal to each of them, or `NO_WAY`.
    #[inline]
    pub fn crossings_from(&self, portal: usize) -> &[i32x8] {
        &self.crossings[portal * self.lane_groups()..][..self.lane_groups()]
    }

    #[inline]
    pub fn crossing(&self, from: usize, to: usize) -> u32 {
        self.crossings_from(from)[to / LANES].as_array()[to % LANES] as u32
    }

    /// A bit for each portal that this one can reach inside the sector, itself included.
    #[inline]
    pub fn portals_joined_to(&self, portal: usize) -> u64 {
        let bits = |group: &i32x8| u64::from(group.simd_lt(i32x8::splat(NO_WAY as i32)).to_bitmask());
        self.crossings_from(portal).iter().rfold(0, |higher, group| higher << LANES | bits(group))
    }

    #[inline]
    pub fn lane_groups(&self) -> usize {
        self.portals.len().div_ceil(LANES)
    }

    /// The cost from a cell to a portal, or `NO_WAY`.
    #[inline]
    pub fn cost_to(&self, cell: Cell, portal: usize) -> u32 {
        unshift(self.fields[portal][cell], self.shift)
    }

    /// Reports each turn of the cheapest walk from a cell to a portal.
    pub fn walk(&self, from: Cell, portal: usize, turn: impl FnMut(Cell)) {
        self.patch.descend(&self.fields[portal], self.shift, from, turn);
    }

    /// Cells that connect inside the sector share a number from 1 up. Blocked cells have 0.
    #[inline]
    pub fn region(&self, cell: Cell) -> u8 {
        self.regions[cell]
    }
}

#[inline]
fn unshift(cost: i16, shift: u32) -> u32 {
    if cost == UNREACHED { NO_WAY } else { (cost as u32) << shift }
}

/// Cuts each opening into stretches, and takes the cheapest tile nearest the middle of each: a road gets its portal.
fn portal_places(costs: &[Cost; SIDE]) -> Vec<usize> {
    let mut places = Vec::new();
    let mut start = 0;
    for run in costs.chunk_by(|a, b| (*a == BLOCKED) == (*b == BLOCKED)) {
        let stretches = if run[0] == BLOCKED { 0 } else { run.len().div_ceil(PORTAL_SPACING) };
        for stretch in 0..stretches {
            let [first, end] = [stretch, stretch + 1].map(|cut| start + run.len() * cut / stretches);
            places.extend((first..end).min_by_key(|&along| (costs[along], (2 * along).abs_diff(first + end))));
        }
        start += run.len();
    }
    places
}
