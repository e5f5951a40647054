//! What has been done to a draft, as the changes that would undo it.

use std::collections::VecDeque;

use independencia_engine::glam::IVec2;
use independencia_world::{Ground, Map, Prop, TileSet};

use super::Affairs;
use crate::tile_of;

/// Thousands of strokes, or some mirrorings of the largest map. Past it the oldest steps are forgotten.
const MAX_BYTES: usize = 256 << 20;

pub enum Change {
    Height(IVec2, i32),
    Ground(IVec2, Ground),
    Prop(u32, Box<Prop>),
    /// The prop that was at that place in the list goes to the end.
    Insert(u32, Box<Prop>),
    Remove(u32),
    Affairs(Box<Affairs>),
}

pub struct Step {
    pub changes: Vec<Change>,
    /// Of the map that it led to.
    version: u64,
    size_bytes: usize,
}

pub struct History {
    pub done: VecDeque<Step>,
    pub undone: Vec<Step>,
    open: Vec<Change>,
    /// The corners and the tiles whose first values the open step has already.
    noted: [TileSet; 2],
    oldest_version: u64,
    newest_version: u64,
    size_bytes: usize,
}

impl Change {
    fn size_bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Height(..) | Self::Ground(..) => 0,
                Self::Prop(..) | Self::Insert(..) | Self::Remove(_) => size_of::<Prop>(),
                Self::Affairs(affairs) => affairs.size_bytes(),
            }
    }

    /// Which of the sets of [`History::noted`] it belongs in, and where.
    fn cell(&self) -> Option<(usize, IVec2)> {
        match *self {
            Self::Height(corner, _) => Some((0, corner)),
            Self::Ground(cell, _) => Some((1, cell)),
            _ => None,
        }
    }
}

impl History {
    pub fn new(map: &Map) -> Self {
        Self {
            done: VecDeque::new(),
            undone: Vec::new(),
            open: Vec::new(),
            noted: [(); 2].map(|()| TileSet::new(map.width() + 1, map.height() + 1)),
            oldest_version: 0,
            newest_version: 0,
            size_bytes: 0,
        }
    }

    pub fn version(&self) -> u64 {
        match self.done.back() {
            _ if !self.open.is_empty() => self.newest_version + 1,
            Some(step) => step.version,
            None => self.oldest_version,
        }
    }

    /// However long a stroke or a drag lasts, only the first value of each thing is kept.
    pub fn note(&mut self, inverse: Change) {
        let is_noted = match (&inverse, self.open.last()) {
            (Change::Affairs(_), Some(Change::Affairs(_))) => true,
            (Change::Prop(index, _), Some(Change::Prop(last, _))) => index == last,
            _ => inverse.cell().is_some_and(|(set, cell)| self.noted[set].contains(tile_of(cell))),
        };
        if !is_noted {
            inverse.cell().into_iter().for_each(|(set, cell)| self.noted[set].insert(tile_of(cell)));
            self.open.push(inverse);
        }
    }

    pub fn take_open(&mut self) -> Vec<Change> {
        self.open.iter().filter_map(Change::cell).for_each(|(set, cell)| self.noted[set].toggle(tile_of(cell)));
        std::mem::take(&mut self.open)
    }

    pub fn commit(&mut self) {
        let mut changes = self.take_open();
        if changes.is_empty() {
            return;
        }
        changes.shrink_to_fit();
        let size_bytes = changes.iter().map(Change::size_bytes).sum();
        self.newest_version += 1;
        self.size_bytes += size_bytes;
        self.size_bytes -= self.undone.drain(..).map(|step| step.size_bytes).sum::<usize>();
        while self.size_bytes > MAX_BYTES
            && let Some(oldest) = self.done.pop_front()
        {
            (self.oldest_version, self.size_bytes) = (oldest.version, self.size_bytes - oldest.size_bytes);
        }
        self.done.push_back(Step { changes, version: self.newest_version, size_bytes });
    }
}
