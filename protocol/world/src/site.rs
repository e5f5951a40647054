//! Where a structure may stand. The server, the placement preview and the computer commander all ask here.

use crate::{OrderRefusal, Scenario, Side, StructureKind, StructureView, Tile, TileSet};

/// What a side knows of the land.
pub struct Survey<'a> {
    pub scenario: &'a Scenario,
    pub side: Side,
    /// From [`crate::Map::obstructed`].
    pub obstructed: &'a TileSet,
    pub explored: &'a TileSet,
}

impl Survey<'_> {
    /// `owners` are those of the map's towns.
    pub fn check<'a>(
        &self,
        kind: StructureKind,
        corner: Tile,
        mut structures: impl Iterator<Item = &'a StructureView>,
        owners: impl Iterator<Item = Option<Side>>,
    ) -> Result<(), OrderRefusal> {
        let Scenario { map, rules, .. } = self.scenario;
        let wanted = rules.structure(kind);
        if !map.contains(corner) || !wanted.tiles(corner).all(|tile| map.contains(tile)) {
            return Err(OrderRefusal::OutsideMap);
        }
        if !wanted.tiles(corner).all(|tile| self.explored.contains(tile)) {
            return Err(OrderRefusal::Unexplored);
        }
        let overlaps = |other: &StructureView| {
            let meet =
                |own: i32, theirs: i32| own < theirs + rules.structure(other.kind).size && theirs < own + wanted.size;
            meet(corner.x, other.corner.x) && meet(corner.y, other.corner.y)
        };
        // A building on a bridge or a ford would close it far more firmly than a barricade does.
        let is_unfit = |tile| self.obstructed.contains(tile) || wanted.size > 1 && map.ground(tile).is_wet();
        if wanted.tiles(corner).any(is_unfit) || structures.any(overlaps) {
            return Err(OrderRefusal::SiteBlocked);
        }
        let mut held = map.towns.iter().zip(owners).filter(|(_, owner)| *owner == Some(self.side));
        if wanted.is_in_town
            && !held
                .any(|(town, _)| town.plaza.is_within(town.radius + rules.conquest.town_margin, wanted.centre(corner)))
        {
            return Err(OrderRefusal::NotInOwnTown);
        }
        Ok(())
    }
}
