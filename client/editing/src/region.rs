//! Rectangles of cells, and the ways between the map's geometry and the editor's.

use independencia_engine::glam::{IVec2, Vec2, ivec2, vec2};
use independencia_engine::grid;
use independencia_world::{Map, Pos, TILE, Tile};

/// What is placed by hand lands on this many steps to a tile, which are short numbers in the file.
pub(crate) const STEPS_PER_TILE: f32 = 4.0;

/// The cells from `first` up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub first: IVec2,
    pub end: IVec2,
}

pub fn tile_of(cell: IVec2) -> Tile {
    Tile::new(cell.x, cell.y)
}

pub fn cell_of(tile: Tile) -> IVec2 {
    ivec2(tile.x, tile.y)
}

#[inline]
pub fn place_of(pos: Pos) -> Vec2 {
    vec2(pos.x as f32, pos.y as f32) / TILE as f32
}

pub fn pos_of(place: Vec2) -> Pos {
    Pos::from_tiles(((place * STEPS_PER_TILE).round() / STEPS_PER_TILE).to_array().map(f64::from))
}

impl Region {
    pub fn of(map: &Map) -> Self {
        Self { first: IVec2::ZERO, end: ivec2(map.width() as i32, map.height() as i32) }
    }

    /// The tiles that two places are in, and all between.
    pub fn between(one: Vec2, other: Vec2) -> Self {
        Self { first: one.min(other).floor().as_ivec2(), end: one.max(other).floor().as_ivec2() + 1 }
    }

    pub fn round(centre: Vec2, reach: f32) -> Self {
        Self::between(centre - reach, centre + reach)
    }

    pub fn size(self) -> IVec2 {
        (self.end - self.first).max(IVec2::ZERO)
    }

    pub fn is_empty(self) -> bool {
        self.size().min_element() == 0
    }

    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.first).all() && cell.cmplt(self.end).all()
    }

    pub fn cells(self) -> impl Iterator<Item = IVec2> + Clone {
        grid(self.first, self.end)
    }

    /// The corners of its tiles.
    pub fn corners(self) -> Self {
        Self { end: self.end + 1, ..self }
    }

    pub fn widened(self, by: i32) -> Self {
        Self { first: self.first - by, end: self.end + by }
    }

    pub fn within(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), end: self.end.min(other.end) }
    }

    pub fn with(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), end: self.end.max(other.end) }
    }

    /// The squares of this side that it touches, counted in squares.
    pub fn in_squares(self, side: i32) -> Self {
        let side = IVec2::splat(side);
        Self { first: self.first.div_euclid(side), end: (self.end - 1).div_euclid(side) + 1 }
    }

    /// The cells of one such square.
    pub fn of_square(square: IVec2, side: i32) -> Self {
        Self { first: square * side, end: (square + 1) * side }
    }
}
