//! The tiles that can be seen from a tile. They depend only on the map, so each is worked out once for all its matches.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use independencia_world::{MAX_SIGHT_TILES as REACH, PerSide, Pos, Scenario, Side, TILE, Tile, TileSet};

use super::relief::{DISCS, Mask, Relief, SPAN};
use crate::cache::prefetch;

/// Neighbours' masks lie together, in square pages, since an army looks from neighbouring tiles.
const PAGE_SIDE: usize = 4;
/// Bounds an atlas at about 64 MB. Past it, its matches start another.
const MAX_PAGES: usize = 32_000;

/// Those in use. Sharing one saves each match a megabyte, and keeps it in the processor's cache.
static ATLASES: Mutex<Vec<Weak<Atlas>>> = Mutex::new(Vec::new());

pub struct Sight {
    atlas: Arc<Atlas>,
    /// For each side, the tiles of the enemy structures that it knows of, and how many they are.
    enemy_walls: PerSide<(TileSet, u32)>,
}

struct Atlas {
    relief: Relief,
    by_radius: [OnceLock<Sheet>; REACH as usize + 1],
    pages_known: AtomicUsize,
}

/// A mask for each tile.
type Sheet = Vec<OnceLock<Box<Page>>>;
type Page = [OnceLock<Mask>; PAGE_SIDE * PAGE_SIDE];

impl Atlas {
    fn of(relief: Relief) -> Arc<Self> {
        let mut atlases = ATLASES.lock().unwrap_or_else(PoisonError::into_inner);
        atlases.retain(|atlas| atlas.strong_count() > 0);
        let shared = atlases.iter().filter_map(Weak::upgrade).find(|atlas| !atlas.is_full() && atlas.relief == relief);
        shared.unwrap_or_else(|| {
            let atlas = Arc::new(Self { relief, by_radius: Default::default(), pages_known: AtomicUsize::new(0) });
            atlases.push(Arc::downgrade(&atlas));
            atlas
        })
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.pages_known.load(Ordering::Relaxed) > MAX_PAGES
    }

    /// The page of the tile's mask, and its place there.
    #[inline]
    fn locate(&self, tile: Tile, radius: i32) -> (&Page, usize) {
        let [columns, rows] = self.relief.size().map(|tiles| tiles.div_ceil(PAGE_SIDE));
        let (x, y) = (tile.x as usize, tile.y as usize);
        let sheet = self.by_radius[radius as usize].get_or_init(|| vec![OnceLock::new(); columns * rows]);
        let page = sheet[y / PAGE_SIDE * columns + x / PAGE_SIDE].get_or_init(|| {
            self.pages_known.fetch_add(1, Ordering::Relaxed);
            Box::default()
        });
        (page, y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE)
    }
}

impl Sight {
    pub fn new(scenario: &Scenario) -> Self {
        let enemy_walls = PerSide::from_fn(|_| (TileSet::new(scenario.map.width(), scenario.map.height()), 0));
        Self { atlas: Atlas::of(Relief::new(scenario)), enemy_walls }
    }

    #[inline]
    pub fn relief(&self) -> &Relief {
        &self.atlas.relief
    }

    /// Whether no ridge, house or wood stands in between.
    #[inline]
    pub fn is_line_clear(&mut self, from: Tile, to: Tile) -> bool {
        let (x, y) = ((to.x - from.x + REACH) as usize, (to.y - from.y + REACH) as usize);
        x < SPAN && y < SPAN && self.mask(from, REACH)[y] >> x & 1 == 1
    }

    pub fn set_enemy_wall(&mut self, side: Side, tile: Tile, stands: bool) {
        let (walls, count) = &mut self.enemy_walls[side];
        if walls.contains(tile) != stands {
            walls.toggle(tile);
            *count = if stands { *count + 1 } else { *count - 1 };
        }
    }

    /// Whether an enemy's structure stands in the way of a straight shot.
    #[inline]
    pub fn is_walled_off(&self, side: Side, from: Pos, to: Pos) -> bool {
        let (walls, count) = &self.enemy_walls[side];
        let samples = ((to - from).x.abs() + (to - from).y.abs()) / (TILE / 2) + 1;
        *count > 0 && (1..samples).any(|sample| walls.contains((from + (to - from).scaled(sample, samples)).tile()))
    }

    #[inline]
    pub fn mask(&mut self, tile: Tile, radius: i32) -> &Mask {
        if self.relief().is_open(tile) {
            return &DISCS[radius as usize];
        }
        if self.atlas.is_full() {
            self.atlas = Atlas::of(self.relief().clone());
        }
        let (page, place) = self.atlas.locate(tile, radius);
        page[place].get_or_init(|| self.atlas.relief.survey(tile, radius))
    }

    /// Has the mask brought into the processor's cache, without waiting for it.
    #[inline]
    pub fn prefetch_mask(&self, tile: Tile, radius: i32) {
        if !self.relief().is_open(tile) {
            let (page, place) = self.atlas.locate(tile, radius);
            prefetch(&page[place]);
        }
    }
}

#[cfg(test)]
mod tests {
    use independencia_world::{Ground, Map, Mode, Rules};

    use super::*;

    #[test]
    fn only_matches_on_the_same_land_share_what_they_have_worked_out() {
        let sight_past = |crag_y| {
            let mut map = Map::flat("Llano", 23, 9);
            map.set_ground(Tile::new(5, crag_y), Ground::Crag);
            Sight::new(&Scenario::new(map, Rules::from_toml(independencia_assets::RULES).unwrap(), Mode::Conquest))
        };
        let mut sights = [4, 4, 8].map(sight_past);
        assert_eq!(
            sights.each_mut().map(|sight| sight.is_line_clear(Tile::new(2, 4), Tile::new(9, 4))),
            [false, false, true]
        );
        assert!(Arc::ptr_eq(&sights[0].atlas, &sights[1].atlas));
    }
}
