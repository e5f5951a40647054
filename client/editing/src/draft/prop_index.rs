//! Finds the props of a region without looking at the rest.

use std::collections::HashMap;

use independencia_engine::glam::IVec2;
use independencia_world::{Map, Prop};

use crate::{Region, cell_of};

const SQUARE_SIDE: i32 = 8;

pub struct PropIndex {
    whole: Region,
    /// Places in the map's list, by the square that holds the prop's middle.
    squares: HashMap<IVec2, Vec<usize>>,
    /// For each tile, how many props block it.
    blockers: Vec<u32>,
}

impl PropIndex {
    pub fn new(map: &Map) -> Self {
        let blockers = vec![0; (map.width() * map.height()) as usize];
        let mut index = Self { whole: Region::of(map), squares: HashMap::new(), blockers };
        map.props.iter().enumerate().for_each(|(place, prop)| index.file(place, prop, true));
        index
    }

    pub fn file(&mut self, index: usize, prop: &Prop, is_there: bool) {
        let square = self.squares.entry(cell_of(prop.at.tile()) / SQUARE_SIDE).or_default();
        if is_there {
            square.push(index)
        } else {
            square.retain(|&other| other != index)
        }
        for tile in prop.blocked_tiles() {
            if let Some(slot) = self.slot(cell_of(tile)) {
                self.blockers[slot] = if is_there { self.blockers[slot] + 1 } else { self.blockers[slot] - 1 };
            }
        }
    }

    pub fn blocks(&self, cell: IVec2) -> bool {
        self.slot(cell).is_some_and(|slot| self.blockers[slot] > 0)
    }

    /// All that are in the region, and some that are near it.
    pub fn near(&self, region: Region) -> impl Iterator<Item = usize> {
        let squares = region.within(self.whole).in_squares(SQUARE_SIDE).cells();
        squares.filter_map(|square| self.squares.get(&square)).flatten().copied()
    }

    fn slot(&self, cell: IVec2) -> Option<usize> {
        self.whole.contains(cell).then(|| (cell.y * self.whole.end.x + cell.x) as usize)
    }
}
