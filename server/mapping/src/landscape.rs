//! From a heightmap to land: its size, its relief, and ground to suit each slope.

use anyhow::{Result, ensure};
use independencia_world::{Ground, LandRules, Map, Tile};

use crate::{Crop, Heightmap};

pub const MAX_IMPORTED_SIDE: u32 = 1024;
/// Two armies need this much room between them.
const MIN_LENGTH: u32 = 64;
pub const MAX_RELIEF_METRES: f32 = 4000.0;
/// Left to itself, the relief keeps this share of the land gentle, so that armies can cross it.
const GENTLE_SHARE: f32 = 0.85;
/// And it stays within this, so that a plain does not become mountains.
const MAX_RELIEF_CM_PER_TILE: f32 = 30.0;
const FORD_DEPTH_CM: i32 = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shaping {
    pub crop: Option<Crop>,
    /// In tiles. Without it each sample is a tile's corner, unless that does not fit.
    pub size: Option<[u32; 2]>,
    /// From the lowest point to the highest. Without it, as much as leaves most of the land walkable.
    pub relief_metres: Option<f32>,
    /// How much of the land lies under water.
    pub water_percent: u8,
}

pub fn landscape(source: &Heightmap, shaping: &Shaping, land: &LandRules) -> Result<Map> {
    let heights = shaping.crop.map_or_else(|| Ok(source.clone()), |crop| source.cropped(crop))?;
    let [width, height] = shaping.size.unwrap_or_else(|| fitting_size(&heights));
    let sides = Map::MIN_SIDE..=MAX_IMPORTED_SIDE;
    ensure!(
        sides.contains(&width) && sides.contains(&height),
        "a side must be {} to {} tiles",
        sides.start(),
        sides.end()
    );
    ensure!(
        shaping.relief_metres.is_none_or(|metres| (0.0..=MAX_RELIEF_METRES).contains(&metres)),
        "the relief must be 0 to {MAX_RELIEF_METRES} metres"
    );
    ensure!(shaping.water_percent < 100, "the water must be under 100 per cent");

    let [lowest, highest] = heights.range().map(|value| value as f32);
    let heights = heights.filled().resized(width as usize + 1, height as usize + 1);
    let share = |tile: Tile| (heights.at(tile.x as usize, tile.y as usize) - lowest) / (highest - lowest).max(1e-20);
    let mut map = Map::flat("", width, height);
    let relief_cm = shaping.relief_metres.map(|metres| metres * 100.0).unwrap_or_else(|| {
        let rises = map
            .tiles()
            .map(|tile| corners(tile).map(share))
            .map(|shares| shares.into_iter().fold(f32::MIN, f32::max) - shares.into_iter().fold(f32::MAX, f32::min));
        let gentle_cm = land.steepest_rise_cm as f32 * 0.45;
        (gentle_cm / quantile(rises, GENTLE_SHARE)).min(width.max(height) as f32 * MAX_RELIEF_CM_PER_TILE)
    });
    for corner in (0..=height as i32).flat_map(|y| (0..=width as i32).map(move |x| Tile::new(x, y))) {
        map.set_corner_height_cm(corner, (share(corner).clamp(0.0, 1.0) * relief_cm).round() as i32);
    }
    if shaping.water_percent > 0 {
        let levels = map.tiles().map(|tile| map.corner_height_cm(tile) as f32);
        map.water_level_cm = quantile(levels, f32::from(shaping.water_percent) / 100.0) as i32 + 1;
    }
    map.tiles().for_each(|tile| map.set_ground(tile, natural_ground(&map, tile, land)));
    Ok(map)
}

fn fitting_size(heights: &Heightmap) -> [u32; 2] {
    let tiles = [heights.width(), heights.height()].map(|samples| (samples - 1) as f64);
    let length = tiles[0].max(tiles[1]);
    let scale = length.clamp(MIN_LENGTH.into(), MAX_IMPORTED_SIDE.into()) / length;
    tiles.map(|side| ((side * scale).round() as u32).max(Map::MIN_SIDE))
}

/// Deep water or a ford, if the tile lies under the water's level.
pub fn water_on(map: &Map, tile: Tile) -> Option<Ground> {
    match map.water_level_cm - map.corners_cm(tile).iter().sum::<i32>() / 4 {
        FORD_DEPTH_CM.. => Some(Ground::Water),
        1.. => Some(Ground::Ford),
        _ => None,
    }
}

/// What suits a tile's depth and slope.
pub fn natural_ground(map: &Map, tile: Tile, land: &LandRules) -> Ground {
    let heights = map.corners_cm(tile);
    let (low, high) = heights.into_iter().fold((i32::MAX, i32::MIN), |(low, high), cm| (low.min(cm), high.max(cm)));
    match water_on(map, tile) {
        Some(water) => water,
        _ if low < map.water_level_cm => Ground::Sand,
        _ if high - low > land.steepest_rise_cm * 3 / 4 => Ground::Rock,
        _ if high - low > land.steepest_rise_cm / 2 => Ground::Clay,
        _ => Ground::Grass,
    }
}

fn corners(tile: Tile) -> [Tile; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| Tile::new(tile.x + x, tile.y + y))
}

fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let index = ((values.len() - 1) as f32 * share) as usize;
    *values.select_nth_unstable_by(index, f32::total_cmp).1
}
