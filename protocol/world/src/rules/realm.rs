//! The numbers of Conquest: structures, research, towns and money.

use crate::{Distance, Kind, Offset, PerSide, Pos, Side, TILE, Tick, Tile};

/// A kind of structure: its place in [`crate::Rules::structures`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct StructureKind(pub u8);

/// Its place in [`crate::Rules::research`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct ResearchId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Price {
    pub reales: u32,
    /// Of training, of research, or of one builder's work.
    pub ticks: Tick,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StructureRules {
    pub id: String,
    /// `None` if both sides build it.
    pub side: Option<Side>,
    pub hp: u16,
    pub armour: u16,
    /// The side of its square, in tiles.
    pub size: i32,
    pub price: Price,
    /// 0 for a wall, which sees nothing and is attacked only when it is in the way.
    pub sight_tiles: i32,
    /// It can be built only in a town that its side holds, and research is done there.
    pub is_in_town: bool,
    pub trains: Vec<Kind>,
}

/// What one seat researches serves its whole side.
#[derive(Clone, Debug, PartialEq)]
pub struct ResearchRules {
    pub id: String,
    /// `None` if both sides can research it.
    pub side: Option<Side>,
    pub price: Price,
    pub requires: Option<ResearchId>,
    pub attack_percent: u32,
    pub armour: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConquestRules {
    pub start_reales: u32,
    /// Each seat's, beside its leader or captain.
    pub start_units: PerSide<Vec<(Kind, u32)>>,
    /// Each seat's army cap with no town, and what each town adds to a side's, counted in rebels.
    pub army_cap: u32,
    pub army_cap_per_town: u32,
    /// Each seat also draws on the countryside, which cannot be taken, as on this many low-taxed towns.
    pub countryside_towns: u32,
    /// How far beyond its plaza a town reaches, for building and healing.
    pub town_margin: Distance,
    pub heal_per_second: u16,
    pub resolve: u32,
    /// For each town fewer than the enemy has.
    pub drain_per_minute: u32,
    /// In its place, for a side with no town.
    pub landless_drain_per_minute: u32,
    pub late_after_ticks: Tick,
    pub late_drain_per_minute: u32,
    pub leader_fall_resolve: u32,
    pub leader_return_ticks: Tick,
    pub crown: CrownRules,
    pub rebels: RebelRules,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CrownRules {
    /// Each town's, at the low rate. The high rate pays double.
    pub tax_per_minute: u32,
    pub tax_holds_ticks: Tick,
    /// In per cent: the rise under the high rate, and the fall otherwise.
    pub unrest_rise_per_minute: u32,
    pub unrest_fade_per_minute: u32,
    /// A town's chest grows by this part of its tax, up to the most.
    pub chest_percent: u32,
    pub chest_most: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RebelRules {
    pub income_per_minute: u32,
    pub volunteer: Kind,
    /// Between the volunteers of a rebel town, and between those of a town in full unrest.
    pub volunteer_ticks: Tick,
    pub unrest_volunteer_ticks: Tick,
}

impl StructureRules {
    pub fn tiles(&self, corner: Tile) -> impl Iterator<Item = Tile> + use<> {
        let size = self.size;
        (0..size * size).map(move |n| Tile::new(corner.x + n % size, corner.y + n / size))
    }

    pub fn centre(&self, corner: Tile) -> Pos {
        corner.centre() + Offset::new(self.size - 1, self.size - 1).scaled(TILE, 2)
    }

    /// The corner of one that is centred as near to `pos` as it can be.
    pub fn corner_at(&self, pos: Pos) -> Tile {
        let back = (self.size - 1) * TILE / 2;
        Pos::new(pos.x.saturating_sub(back), pos.y.saturating_sub(back)).tile()
    }

    /// The centre of its tile that is nearest to `pos`.
    pub fn nearest_part(&self, corner: Tile, pos: Pos) -> Pos {
        let Tile { x, y } = pos.tile();
        Tile::new(x.clamp(corner.x, corner.x + self.size - 1), y.clamp(corner.y, corner.y + self.size - 1)).centre()
    }
}
