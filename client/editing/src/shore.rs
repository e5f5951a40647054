//! Keeps the ground true to the water: land that sinks becomes a ford and then deep, and a bed that rises becomes sand.

use independencia_engine::glam::IVec2;
use independencia_mapping::water_on;
use independencia_world::Ground;

use crate::{Draft, Region, tile_of};

impl Draft {
    pub fn water_on(&self, cell: IVec2) -> Option<Ground> {
        water_on(self.map(), tile_of(cell))
    }

    pub fn set_water_level_cm(&mut self, level_cm: i32) {
        let symmetry = self.symmetry.take();
        self.minding_shore(self.whole(), |draft| _ = draft.amend(|affairs| affairs.water_level_cm = level_cm));
        self.symmetry = symmetry;
    }

    /// Sets corners to heights.
    pub(crate) fn reshape(&mut self, mut heights_cm: Vec<(IVec2, i32)>) {
        let touched = heights_cm.iter().map(|&(corner, _)| Region { first: corner - 1, end: corner + 1 });
        let Some(touched) = touched.reduce(Region::with) else { return };
        if self.symmetry.is_some() {
            // Where a stroke meets its twin, the greater change wins, which leaves no seam.
            heights_cm.sort_by_key(|&(corner, height_cm)| (height_cm - self.height_cm(corner)).abs());
        }
        self.minding_shore(touched.within(self.whole()), |draft| {
            heights_cm.into_iter().for_each(|(corner, height_cm)| draft.set_height_cm(corner, height_cm));
        });
    }

    /// After heights or ground have come from elsewhere: nobody walks on a deep bed, and no dry land stops feet.
    pub(crate) fn mend_shore(&mut self, region: Region) {
        for cell in region.cells() {
            match (self.ground(cell), self.water_on(cell)) {
                (Ground::Water, None) => self.set_ground(cell, Ground::Sand),
                (Ground::Bridge | Ground::Crag | Ground::Ford, _) => {}
                (_, Some(Ground::Water)) => self.set_ground(cell, Ground::Water),
                _ => {}
            }
        }
    }

    /// A tile whose water is as deep as before keeps its ground, however that was chosen.
    fn minding_shore(&mut self, region: Region, change: impl FnOnce(&mut Self)) {
        let before: Vec<_> = region.cells().map(|cell| self.water_on(cell)).collect();
        change(self);
        for (cell, before) in region.cells().zip(before) {
            match (self.ground(cell), self.water_on(cell)) {
                (Ground::Bridge | Ground::Crag, _) => {}
                (_, after) if after == before => {}
                (_, Some(water)) => self.set_ground(cell, water),
                (ground, None) if ground.is_wet() => self.set_ground(cell, Ground::Sand),
                (_, None) => {}
            }
        }
    }
}
