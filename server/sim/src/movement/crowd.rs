//! Who stands where. No two units ever come closer than [`SPACING`].

use independencia_world::{Distance, Map, Pos, TILE};
use wide::bytemuck::cast;
use wide::{i16x8, i32x4};

use crate::cache::prefetch;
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

    /// Has the cells round `pos` brought into the processor's cache, without waiting for them.
    #[inline]
    pub fn prefetch(&self, pos: Pos) {
        let first = self.cell(pos.x, window_corner(pos).y);
        for row in 0..4 {
            let cell = first.wrapping_add(self.columns.wrapping_mul(row));
            self.places.get(cell).inspect(|place| prefetch(*place));
            self.slots.get(cell).inspect(|slot| prefetch(*slot));
        }
    }

    /// The nearest of those who leave no room for a unit at `pos`, which must be on the map.
    /// A unit that is asking from `own`, a step away, does not count itself.
    #[inline]
    pub fn blocker(&self, pos: Pos, own: Option<Pos>) -> Option<Slot> {
        let (squares, mut touching) = self.survey(pos, own)?;
        let mut nearest = (i32::MAX, 0);
        while touching != 0 {
            let n = touching.trailing_zeros() as usize % 16;
            nearest = nearest.min((squares[n], n));
            touching &= touching - 1;
        }
        let corner = window_corner(pos);
        Some(Slot(self.slots[self.cell(corner.x, corner.y) + nearest.1 / 4 * self.columns + nearest.1 % 4]))
    }

    #[inline]
    pub fn has_room(&self, pos: Pos, own: Option<Pos>) -> bool {
        self.survey(pos, own).is_none()
    }

    /// Four cells by four hold everyone in reach. Returns their squared distances and a bit for each who is too near,
    /// if any is.
    #[inline(always)]
    fn survey(&self, pos: Pos, own: Option<Pos>) -> Option<([i32; 16], u32)> {
        const STEP: i16 = CELL as i16;
        let corner = window_corner(pos);
        let first = self.cell(corner.x, corner.y);
        let from_pos = |corner: i32, pos: i32| corner.wrapping_sub(pos).wrapping_sub(OCCUPIED).cast_unsigned();
        let origin = from_pos(corner.x, pos.x) & 0xffff | from_pos(corner.y, pos.y) << 16;
        let mut cells = cast::<_, i16x8>([origin; 4]) + i16x8::from_array([0, 0, STEP, 0, 2 * STEP, 0, 3 * STEP, 0]);
        let (mut squares, mut touching) = ([i32x4::ZERO; 4], 0);
        let window = &self.places[first..first.wrapping_add(self.columns.wrapping_mul(3)).wrapping_add(4)];
        for (row, squares) in squares.iter_mut().enumerate() {
            let start = row.wrapping_mul(self.columns);
            let places: [u32; 4] = window[start..start.wrapping_add(4)].try_into().unwrap_or_default();
            let offsets = cast::<_, i16x8>(places) + cells;
            *squares = offsets.dot(offsets);
            touching |= (*squares - i32x4::splat(SPACING.0 * SPACING.0)).to_bitmask() << (4 * row);
            cells += i16x8::from_array([0, STEP, 0, STEP, 0, STEP, 0, STEP]);
        }
        if let Some(own) = own {
            let [x, y] = [own.x.wrapping_sub(corner.x), own.y.wrapping_sub(corner.y)]
                .map(|way| way.cast_unsigned() / CELL as u32);
            touching &= !(u32::from((x | y) < 4) << ((y * 4 + x) % 16));
        }
        (touching != 0).then(|| (cast(squares), touching))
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
        let cell = |value: i32| ((value >> CELL.ilog2()) + BORDER) as usize;
        cell(y).wrapping_mul(self.columns).wrapping_add(cell(x))
    }
}

#[inline]
fn window_corner(pos: Pos) -> Pos {
    Pos::new(pos.x.wrapping_sub(SPACING.0) & !(CELL - 1), pos.y.wrapping_sub(SPACING.0) & !(CELL - 1))
}
