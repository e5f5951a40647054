//! Keeps the ground true to the water: land that sinks becomes a ford and then deep, and a bed that rises becomes sand.

use independencia_engine::glam::IVec2;
use independencia_mapping::water_on;
use independencia_world::Ground;

use crate::{Draft, Region, tile_of};

impl Draft {
    pub fn water_on(&self, cell: IVec2) -> Option<Ground> {
        water_on(self.map(), tile_of(cell))
    }

    /// It looks at every tile, and what it floods loses its paint, so it is not for each frame of a drag.
    pub fn set_water_level_cm(&mut self, level_cm: i32) {
        if level_cm != self.map().water_level_cm {
            let symmetry = self.symmetry.take();
            self.minding_shore(&[self.whole()], |draft| _ = draft.amend(|affairs| affairs.water_level_cm = level_cm));
            self.symmetry = symmetry;
        }
    }

    /// Sets corners, which come row by row, to heights.
    pub(crate) fn reshape(&mut self, mut heights_cm: Vec<(IVec2, i32)>) {
        let tiles_round = |&(corner, _): &(IVec2, i32)| Region { first: corner - 1, end: corner + 1 };
        let rows = heights_cm.chunk_by(|one, other| one.0.y == other.0.y);
        let touched: Vec<_> = rows.filter_map(|row| row.iter().map(tiles_round).reduce(Region::with)).collect();
        if self.symmetry.is_some() {
            // Where a stroke meets its twin, the greater change wins, which leaves no seam.
            heights_cm.sort_by_key(|&(corner, height_cm)| (height_cm - self.height_cm(corner)).abs());
        }
        self.minding_shore(&touched, |draft| {
            heights_cm.into_iter().for_each(|(corner, height_cm)| draft.set_height_cm(corner, height_cm));
        });
    }

    /// Makes a change to the depth of these regions, which may overlap, and then suits their ground to it.
    pub(crate) fn minding_shore(&mut self, regions: &[Region], change: impl FnOnce(&mut Self)) {
        let (whole, symmetry) = (self.whole(), self.symmetry);
        let cells = regions.iter().flat_map(|region| region.within(whole).cells());
        let cells = cells.flat_map(|cell| std::iter::once(cell).chain(symmetry.map(|it| it.twin_cell(whole, cell))));
        let before: Vec<_> = cells.clone().map(|cell| self.water_on(cell)).collect();
        change(self);
        // Twins need not have been alike, so each is judged by its own depth.
        self.symmetry = None;
        for (cell, before) in cells.zip(before) {
            self.set_ground(cell, self.suited(cell, self.ground(cell), before));
        }
        self.symmetry = symmetry;
    }

    /// What a ground that lay under `water` becomes on this tile. As deep as before it stays, however it was chosen.
    pub(crate) fn suited(&self, cell: IVec2, ground: Ground, water: Option<Ground>) -> Ground {
        match (ground, self.water_on(cell)) {
            (Ground::Bridge | Ground::Crag, _) => ground,
            (_, here) if here == water => ground,
            (_, Some(here)) => here,
            (_, None) if ground.is_wet() => Ground::Sand,
            (_, None) => ground,
        }
    }
}
