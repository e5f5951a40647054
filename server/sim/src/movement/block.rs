//! A block of ranks and files, fitted to the land.

use independencia_nav::Grid;
use independencia_world::{Angle, Distance, Offset, Pos, TILE, Tile, TileSet};

use super::crowd::SPACING;
use crate::land::flood;

#[derive(Clone, Copy)]
pub struct Block {
    pub centre: Pos,
    /// One rank's depth.
    pub forward: Offset,
    /// One file's width.
    pub aside: Offset,
    pub files: usize,
}

impl Block {
    pub fn new(centre: Pos, forward: Offset, files: usize) -> Self {
        let forward = forward.with_length(Distance::tiles(1));
        Self { centre, forward, aside: forward.right(), files: files.max(1) }
    }

    /// Twice as wide as deep.
    pub fn wide(centre: Pos, facing: Angle, count: usize) -> Self {
        Self::new(centre, facing.offset(Distance::tiles(1)), (2 * count).isqrt())
    }

    /// How far a place lies ahead of the centre, and to its right.
    #[inline]
    pub fn locate(&self, pos: Pos) -> (i32, i32) {
        let offset = pos - self.centre;
        ((self.forward.dot(offset) / i64::from(TILE)) as i32, (self.forward.cross(offset) / i64::from(TILE)) as i32)
    }

    /// Places for `count` units, rank after rank and from left to right; fewer only if the land has no more. Those of
    /// the block that an obstacle takes or cuts off are made up for with the nearest free tiles.
    pub fn places(&self, grid: &Grid, count: usize) -> Vec<Pos> {
        let joined = self.joined_to_centre(grid, count.div_ceil(self.files));
        self.places_where(grid, count, |index, _| joined[index])
    }

    /// The same, keeping those places of the block, counted rank after rank, that `suits`.
    pub fn places_where(&self, grid: &Grid, count: usize, suits: impl Fn(usize, Pos) -> bool) -> Vec<Pos> {
        let ranks = count.div_ceil(self.files);
        let short_by = ranks * self.files - count;
        let last_rank = short_by / 2..self.files - short_by.div_ceil(2);
        let mut places = Vec::with_capacity(count);
        for rank in 0..ranks {
            for file in if rank + 1 == ranks { last_rank.clone() } else { 0..self.files } {
                let place = self.place(rank, file, ranks);
                if suits(rank * self.files + file, place) {
                    places.push(place);
                }
            }
        }
        if places.len() < count {
            let mut taken = TileSet::new(grid.width(), grid.height());
            for &place in &places {
                let Tile { x, y } = (place - Offset::new(TILE / 2, TILE / 2)).tile();
                let around = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| Tile::new(x + east, y + south));
                around
                    .into_iter()
                    .filter(|tile| tile.centre().is_within(ROOM, place))
                    .for_each(|tile| taken.insert(tile));
            }
            let missing = count - places.len();
            places.extend(
                flood(grid, self.centre.tile()).filter(|&tile| !taken.contains(tile)).map(Tile::centre).take(missing),
            );
            return self.in_ranks(&places, |&place| (0, place));
        }
        places
    }

    /// Sorted by class, then from the front to the rear, and within each rank from left to right. Matching units to places in this
    /// order keeps their paths from crossing.
    pub fn in_ranks<T: Copy>(&self, items: &[T], describe: impl Fn(&T) -> (u8, Pos)) -> Vec<T> {
        // Sort keys, with the item's index in the low half.
        let key = |value: i32, index: usize| u64::from((value + (1 << 23)).cast_unsigned()) << 32 | index as u64;
        let index_of = |key: u64| key as u32 as usize;
        let by_depth = |(index, item)| {
            let (class, pos) = describe(item);
            u64::from(class) << 60 | key(-self.locate(pos).0, index)
        };
        let mut keys: Vec<_> = items.iter().enumerate().map(by_depth).collect();
        keys.sort_unstable();
        for rank in keys.chunks_mut(self.files) {
            rank.iter_mut()
                .for_each(|old| *old = key(self.locate(describe(&items[index_of(*old)]).1).1, index_of(*old)));
            rank.sort_unstable();
        }
        keys.into_iter().map(|key| items[index_of(key)]).collect()
    }

    #[inline]
    fn place(&self, rank: usize, file: usize, ranks: usize) -> Pos {
        let half_steps = |index: usize, count: usize| 2 * index as i32 + 1 - count as i32;
        self.centre - self.forward.scaled(half_steps(rank, ranks), 2)
            + self.aside.scaled(half_steps(file, self.files), 2)
    }

    /// For each place of the full block, whether one can walk to it from the centre without leaving the block.
    fn joined_to_centre(&self, grid: &Grid, ranks: usize) -> Vec<bool> {
        let is_clear = |from: (usize, usize), to: (usize, usize)| {
            grid.is_clear(self.place(from.0, from.1, ranks), self.place(to.0, to.1, ranks))
        };
        let (last_rank, last_file) = (ranks.saturating_sub(1), self.files - 1);
        if is_clear((0, last_file / 2), (last_rank, last_file / 2))
            && (0..ranks).all(|rank| is_clear((rank, 0), (rank, last_file)))
        {
            return vec![true; ranks * self.files];
        }
        let mut joined = vec![false; ranks * self.files];
        let mut frontier = Vec::new();
        let mut visit = |from: Pos, rank: usize, file: usize, frontier: &mut Vec<_>| {
            if rank < ranks && file < self.files && !joined[rank * self.files + file] {
                let place = self.place(rank, file, ranks);
                if grid.is_clear(from, place) {
                    joined[rank * self.files + file] = true;
                    frontier.push((place, rank, file));
                }
            }
        };
        visit(self.centre, ranks / 2, self.files / 2, &mut frontier);
        visit(self.centre, ranks.saturating_sub(1) / 2, (self.files - 1) / 2, &mut frontier);
        while let Some((from, rank, file)) = frontier.pop() {
            for (rank, file) in
                [(rank + 1, file), (rank.wrapping_sub(1), file), (rank, file + 1), (rank, file.wrapping_sub(1))]
            {
                visit(from, rank, file, &mut frontier);
            }
        }
        joined
    }
}

/// Kept between places, so that a unit which stops a little off its own does not take its neighbour's.
const ROOM: Distance = Distance(SPACING.0 + TILE / 8);
