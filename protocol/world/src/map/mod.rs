//! The land that a match is fought on.

mod file;
mod ground;
mod mission;

use std::collections::BTreeMap;

pub use file::{MAX_HEIGHT_CM, MAX_NAME_CHARS, MAX_PROP_SIDE, MAX_PROPS, MAX_TOWNS};
pub use ground::Ground;
pub use mission::{Area, MAX_AREA_RADIUS_TILES, MAX_AREAS, MAX_SCRIPT_BYTES, Mission, Origin, Script};

use crate::texts::{Texts, find_text};
use crate::{Angle, Distance, LandRules, Offset, PerSide, Pos, Side, TILE, Tile, TileSet};

/// Twice the largest map that people make, so that benchmarks can line up very wide armies.
pub const MAX_MAP_SIDE: u32 = 2048;

/// How far a bridge's deck lies above the water.
const DECK_CLEARANCE_CM: i32 = 120;

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub name: String,
    /// Land below this height is under water.
    pub water_level_cm: i32,
    pub props: Vec<Prop>,
    pub towns: Vec<Town>,
    pub starts: PerSide<Start>,
    /// A map that has one is played only as that mission.
    pub mission: Option<Mission>,
    pub texts: Texts,
    width: u32,
    height: u32,
    ground: Vec<Ground>,
    corner_heights_cm: Vec<i32>,
}

/// A thing that stands on the map from the start and never changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// Names its model.
    pub kind: String,
    pub at: Pos,
    /// Where its front looks.
    pub facing: Angle,
    /// How large it is drawn. What it blocks does not follow.
    pub scale_percent: u16,
    /// The tiles from west to east and from north to south, centred on `at`, that stop feet, sight and muskets.
    pub blocks: [u8; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Town {
    pub name: String,
    pub plaza: Pos,
    pub radius: Distance,
    /// Who holds it when a match begins.
    pub owner: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    pub at: Pos,
    pub facing: Angle,
}

impl Map {
    /// The least that a map file may have.
    pub const MIN_SIDE: u32 = 8;

    /// Level grass, with the starts to the west and east.
    pub fn flat(name: &str, width: u32, height: u32) -> Self {
        let start = |x: u32, facing| Start { at: Tile::new(x as i32, height as i32 / 2).centre(), facing };
        Self {
            name: name.to_owned(),
            water_level_cm: -100,
            props: Vec::new(),
            towns: Vec::new(),
            starts: PerSide { comuneros: start(width / 8, Angle(0)), spanish: start(width * 7 / 8, Angle(128)) },
            mission: None,
            texts: BTreeMap::new(),
            width,
            height,
            ground: vec![Ground::Grass; (width * height) as usize],
            corner_heights_cm: vec![0; ((width + 1) * (height + 1)) as usize],
        }
    }

    /// In the language if the map has it, or else in any other. A key that has no text stands for itself.
    pub fn text<'a>(&'a self, language: &str, key: &'a str) -> &'a str {
        find_text(&self.texts, language, key).unwrap_or(key)
    }

    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        tile.x.cast_unsigned() < self.width && tile.y.cast_unsigned() < self.height
    }

    /// At least a tile from the edge.
    pub fn nearest_inside(&self, pos: Pos) -> Pos {
        let inside = |value: i32, tiles: u32| value.min((tiles as i32 - 1) * TILE).max(TILE);
        Pos::new(inside(pos.x, self.width), inside(pos.y, self.height))
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let width = self.width as i32;
        (0..self.height as i32).flat_map(move |y| (0..width).map(move |x| Tile::new(x, y)))
    }

    /// Past the edge, the nearest tile's.
    #[inline]
    pub fn ground(&self, tile: Tile) -> Ground {
        self.ground[clamped_index(tile, self.width, self.height)]
    }

    pub fn set_ground(&mut self, tile: Tile, ground: Ground) {
        self.ground[clamped_index(tile, self.width, self.height)] = ground;
    }

    /// The height of the tile's north-west corner. Past the edge, the nearest corner's.
    #[inline]
    pub fn corner_height_cm(&self, tile: Tile) -> i32 {
        self.corner_heights_cm[clamped_index(tile, self.width + 1, self.height + 1)]
    }

    pub fn set_corner_height_cm(&mut self, tile: Tile, height_cm: i32) {
        self.corner_heights_cm[clamped_index(tile, self.width + 1, self.height + 1)] = height_cm;
    }

    pub fn deck_height_cm(&self) -> i32 {
        self.water_level_cm + DECK_CLEARANCE_CM
    }

    /// The height of the feet of someone who stands there.
    pub fn surface_height_cm(&self, pos: Pos) -> i32 {
        let [north_west, north_east, south_west, south_east] = self.corners_cm(pos.tile());
        let blend = |from: i32, to: i32, along: i32| from + (to - from) * along.rem_euclid(TILE) / TILE;
        let land = blend(blend(north_west, north_east, pos.x), blend(south_west, south_east, pos.x), pos.y);
        if self.ground(pos.tile()) == Ground::Bridge { land.max(self.deck_height_cm()) } else { land }
    }

    /// The tiles that props stand on.
    pub fn built_on(&self) -> TileSet {
        let mut built_on = TileSet::new(self.width, self.height);
        self.props.iter().flat_map(Prop::blocked_tiles).for_each(|tile| built_on.insert(tile));
        built_on
    }

    /// The tiles that nobody can walk on: deep water, crags, steep slopes and those under props.
    pub fn obstructed(&self, land: &LandRules) -> TileSet {
        let mut obstructed = self.built_on();
        self.tiles().filter(|&tile| self.is_impassable(tile, land)).for_each(|tile| obstructed.insert(tile));
        obstructed
    }

    /// By its ground or its slope, whatever stands on it.
    pub fn is_impassable(&self, tile: Tile, land: &LandRules) -> bool {
        let (ground, [a, b, c, d]) = (self.ground(tile), self.corners_cm(tile));
        let rise_cm = a.max(b).max(c).max(d) - a.min(b).min(c).min(d);
        !ground.is_walkable() || (ground != Ground::Bridge && rise_cm > land.steepest_rise_cm)
    }

    /// North-west, north-east, south-west and south-east.
    pub fn corners_cm(&self, tile: Tile) -> [i32; 4] {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| self.corner_height_cm(Tile::new(tile.x + x, tile.y + y)))
    }
}

impl Town {
    pub const RADII_TILES: std::ops::RangeInclusive<f64> = 1.0..=32.0;
}

impl Prop {
    pub const SCALES_PERCENT: std::ops::RangeInclusive<u16> = 10..=1000;

    pub fn blocked_tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let [across, down] = self.blocks.map(i32::from);
        let first = (self.at - Offset::new(across - 1, down - 1).scaled(TILE, 2)).tile();
        (0..down).flat_map(move |y| (0..across).map(move |x| Tile::new(first.x + x, first.y + y)))
    }
}

#[inline]
fn clamped_index(tile: Tile, width: u32, height: u32) -> usize {
    let clamp = |value: i32, size: u32| value.max(0).min(size as i32 - 1) as usize;
    clamp(tile.y, height) * width as usize + clamp(tile.x, width)
}
