//! Stamps each unit's sight on its side's fog.

use independencia_world::{MAX_SIGHT_TILES, Side, Tile, TileSet};

use crate::Sim;

/// For each radius of sight, the tiles from which someone looks that far. It is kept only for its memory.
#[derive(Default)]
pub struct Viewpoints(Vec<Option<TileSet>>);

impl Sim {
    pub(crate) fn lift_fog(&mut self, side: Side) {
        let (map, rules) = (&self.scenario.map, &self.scenario.rules);
        let Viewpoints(by_radius) = &mut self.viewpoints;
        by_radius.resize(MAX_SIGHT_TILES as usize + 1, None);
        by_radius.iter_mut().flatten().for_each(TileSet::clear);
        let units = self.state.rosters[side].friends().iter().map(|&slot| &self.state.units.bodies[slot]);
        let structures =
            self.state.structures.values().filter(|it| it.seat.side == side && it.work.is_some()).map(|it| {
                // Until it is finished, and for a wall always, it shows only itself.
                let site = rules.structure(it.kind);
                (
                    site.centre(it.corner),
                    site.sight_tiles.min(if it.is_finished(rules) { MAX_SIGHT_TILES } else { site.size }),
                )
            });
        units.map(|body| (body.pos, rules.unit(body.kind).sight_tiles)).chain(structures).for_each(|(pos, radius)| {
            self.sight.prefetch_mask(pos.tile(), radius);
            by_radius[radius as usize]
                .get_or_insert_with(|| TileSet::new(map.width(), map.height()))
                .insert(pos.tile());
        });
        let fog = &mut self.state.fog[side];
        fog.visible.clear();
        for (viewpoints, radius) in by_radius.iter().zip(0..).filter_map(|(set, radius)| Some((set.as_ref()?, radius)))
        {
            for tile in viewpoints.iter() {
                // On open ground, someone with a friend on each side sees nothing that they do not.
                let covers = |(x, y)| {
                    let next = Tile::new(tile.x + x, tile.y + y);
                    viewpoints.contains(next) && self.sight.relief().is_open(next)
                };
                if self.sight.relief().is_open(tile) && [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().all(covers) {
                    continue;
                }
                let corner = Tile::new(tile.x - MAX_SIGHT_TILES, tile.y - MAX_SIGHT_TILES);
                fog.visible.insert_rows(corner, self.sight.mask(tile, radius));
            }
        }
        fog.explored.union_with(&fog.visible);
    }
}
