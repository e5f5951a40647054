//! Who stands where. No two units ever come closer than [`SPACING`].

use independencia_world::{Distance, Map, Pos, TILE};

use crate::units::Slot;

const CELL: i32 = TILE / 2;
/// A hair over a unit's width, and over a cell's diagonal, so a cell holds one unit at most.
pub const SPACING: Distance = Distance(725);
/// Cells round the map, so that looking near its edge needs no special case.
const BORDER: i32 = 2;
/// Added to places within a cell, so that an empty cell's zeros read as someone far away.
const OCCUPIED: i32 = 8 * TILE;

pub struct Crowd {
    columns: usize,
    rows: usize,
    /// Where in each cell its unit stands: x in the low half, y in the high.
    places: Vec<u32>,
    slots: Vec<u32>,
}

impl Crowd {
    pub fn new(map: &Map) -> Self {
        let cells = |tiles: u32| (tiles as i32 * TILE / CELL + 2 * BORDER + 1) as usize;
        let (columns, rows) = (cells(map.width()), cells(map.height()));
        Self { columns, rows, places: vec![0; columns * rows], slots: vec![0; columns * rows] }
    }

    #[inline]
    pub fn place(&mut self, pos: Pos, slot: Slot) {
        let cell = self.cell(pos.x, pos.y);
        self.places[cell] = (((pos.x & (CELL - 1)) + OCCUPIED) | ((pos.y & (CELL - 1)) + OCCUPIED) << 16) as u32;
        self.slots[cell] = slot.0;
    }

    #[inline]
    pub fn lift(&mut self, pos: Pos) {
        let cell = self.cell(pos.x, pos.y);
        self.places[cell] = 0;
    }

    /// The nearest of those who leave no room for a unit at `pos`, which must be on the map.
    #[inline]
    pub fn blocker(&self, pos: Pos) -> Option<Slot> {
        let corner = Pos::new((pos.x - SPACING.0) & !(CELL - 1), (pos.y - SPACING.0) & !(CELL - 1));
        let first = self.cell(corner.x, corner.y);
        let (left, top) = (corner.x - pos.x - OCCUPIED, corner.y - pos.y - OCCUPIED);
        // Four cells by four hold everyone in reach. The loop has no branch, and becomes vector code.
        let mut squares = [0_i32; 16];
        for (row, squares) in squares.chunks_exact_mut(4).enumerate() {
            let places = &self.places[first + row * self.columns..][..4];
            for column in 0..4 {
                let x = (places[column] as i16).wrapping_add(left.wrapping_add(column as i32 * CELL) as i16);
                let y = ((places[column] >> 16) as i16).wrapping_add(top.wrapping_add(row as i32 * CELL) as i16);
                squares[column] = (i32::from(x) * i32::from(x)).wrapping_add(i32::from(y) * i32::from(y));
            }
        }
        let limit = SPACING.0 * SPACING.0;
        if squares.iter().fold(true, |is_free, &square| is_free & (square >= limit)) {
            return None;
        }
        let nearest = squares.iter().zip(0..).map(|(&square, n)| square.min(limit) << 4 | n).fold(i32::MAX, i32::min);
        let n = nearest as usize % 16;
        Some(Slot(self.slots[first + n / 4 * self.columns + n % 4]))
    }

    /// Row after row.
    pub fn within(&self, centre: Pos, radius: Distance) -> impl Iterator<Item = Slot> {
        let span = move |middle: i32, count: usize| {
            let cell = |value: i32| (value.div_euclid(CELL) + BORDER).clamp(0, count as i32 - 1) as usize;
            cell(middle - radius.0)..cell(middle + radius.0) + 1
        };
        span(centre.y, self.rows).flat_map(move |row| {
            let columns = span(centre.x, self.columns);
            let places = &self.places[row * self.columns..][columns.clone()];
            places.iter().zip(columns).filter(|(place, _)| **place != 0).filter_map(move |(&place, column)| {
                let along = |cell: usize, half: u32| (cell as i32 - BORDER) * CELL + (half & 0xffff) as i32 - OCCUPIED;
                let pos = Pos::new(along(column, place), along(row, place >> 16));
                centre.is_within(radius, pos).then(|| Slot(self.slots[row * self.columns + column]))
            })
        })
    }

    #[inline]
    fn cell(&self, x: i32, y: i32) -> usize {
        (y.div_euclid(CELL) + BORDER) as usize * self.columns + (x.div_euclid(CELL) + BORDER) as usize
    }
}
