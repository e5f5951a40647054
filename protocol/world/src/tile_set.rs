//! A set of tiles, one bit each.

use serde::{Deserialize, Serialize};

use crate::Tile;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileSet {
    width: u32,
    height: u32,
    /// Row after row, each starting on a new word. Bits past the width stay clear.
    words: Vec<u64>,
}

impl TileSet {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, words: vec![0; (width.div_ceil(64) * height) as usize] }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether it is a sound set for a map of this size. Ask before using one that came from outside.
    pub fn has_size(&self, width: u32, height: u32) -> bool {
        (self.width, self.height) == (width, height) && self.words.len() == (width.div_ceil(64) * height) as usize
    }

    /// False outside the map.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.locate(tile).is_some_and(|(word, bit)| self.words[word] & bit != 0)
    }

    /// Tiles outside the map are ignored.
    #[inline]
    pub fn insert(&mut self, tile: Tile) {
        if let Some((word, bit)) = self.locate(tile) {
            self.words[word] |= bit;
        }
    }

    /// Tiles outside the map are ignored.
    #[inline]
    pub fn toggle(&mut self, tile: Tile) {
        if let Some((word, bit)) = self.locate(tile) {
            self.words[word] ^= bit;
        }
    }

    /// Inserts or removes it.
    pub fn set(&mut self, tile: Tile, is_in: bool) {
        if self.contains(tile) != is_in {
            self.toggle(tile);
        }
    }

    /// Inserts up to 32 tiles of each row: bit n of row m stands for the tile n east and m south of `first`.
    #[inline]
    pub fn insert_rows(&mut self, first: Tile, rows: &[u32]) {
        let (x, cut) = (first.x.max(0), first.x.min(0).unsigned_abs());
        let Some((word, _)) = self.locate(Tile::new(x, first.y.max(0))).filter(|_| cut < 32) else { return };
        let rows = rows.get(first.y.min(0).unsigned_abs() as usize..).unwrap_or_default();
        let (inside, shift) = (!u32::MAX.unbounded_shl(self.width - x as u32), x as u32 % 64);
        let (stride, bits) = (self.width.div_ceil(64) as usize, |row: u32| u64::from(row >> cut & inside));
        self.words[word..].iter_mut().step_by(stride).zip(rows).for_each(|(word, &row)| *word |= bits(row) << shift);
        if u64::from(inside).unbounded_shr(64 - shift) != 0 {
            let next_words = self.words[word + 1..].iter_mut().step_by(stride);
            next_words.zip(rows).for_each(|(word, &row)| *word |= bits(row) >> (64 - shift));
        }
    }

    /// Unlike `clone_from`, it keeps its memory.
    pub fn copy_from(&mut self, other: &TileSet) {
        (self.width, self.height) = (other.width, other.height);
        self.words.clone_from(&other.words);
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    pub fn union_with(&mut self, other: &TileSet) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }

    /// Row after row, from west to east.
    pub fn iter(&self) -> impl Iterator<Item = Tile> {
        self.tiles_of(self.words.iter().copied())
    }

    /// The tiles that are in just one of two sets of the same size, in the order of [`Self::iter`].
    pub fn differences(&self, other: &TileSet) -> impl Iterator<Item = Tile> {
        self.tiles_of(self.words.iter().zip(&other.words).map(|(word, other)| word ^ other))
    }

    fn tiles_of(&self, words: impl Iterator<Item = u64>) -> impl Iterator<Item = Tile> {
        let stride = self.width.div_ceil(64) as usize;
        words.enumerate().filter(|&(_, word)| word != 0).flat_map(move |(index, word)| {
            let (x, y) = ((index % stride * 64) as i32, (index / stride) as i32);
            std::iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0))
                .map(move |rest| Tile::new(x + rest.trailing_zeros() as i32, y))
        })
    }

    #[inline]
    fn locate(&self, tile: Tile) -> Option<(usize, u64)> {
        let (x, y) = (tile.x.cast_unsigned(), tile.y.cast_unsigned());
        (x < self.width && y < self.height)
            .then(|| (y as usize * self.width.div_ceil(64) as usize + x as usize / 64, 1 << (x % 64)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_equal_their_tiles_one_by_one_wherever_they_lie() {
        let rows = [0xB000_F0A7_u32, 0, u32::MAX];
        for first in (-40..140).flat_map(|x| (-4..6).map(move |y| Tile::new(x, y))) {
            let (mut by_row, mut by_tile) = (TileSet::new(100, 4), TileSet::new(100, 4));
            by_row.insert_rows(first, &rows);
            for (bits, y) in rows.into_iter().zip(first.y..) {
                (0..32).filter(|n| bits >> n & 1 == 1).for_each(|n| by_tile.insert(Tile::new(first.x + n, y)));
            }
            assert_eq!(by_row, by_tile, "{first:?}");
            assert!(by_row.iter().all(|tile| by_tile.contains(tile)));
        }
    }
}
