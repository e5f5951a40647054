//! Turns a side's fog into the engine's veil, with edges that are soft in space and in time.

use independencia_engine::Veil;
use independencia_engine::glam::{IVec2, ivec2, uvec2};
use independencia_world::{Fog, Map, Tile};

pub const IN_SIGHT: u8 = 255;
pub const REMEMBERED: u8 = 128;
pub const UNEXPLORED: u8 = 0;
/// The country round the map, for one who sees everything.
pub const OUTLYING: u8 = 225;
/// A tile goes from remembered to in sight in a quarter of a second.
const LEVELS_PER_SECOND: f32 = 512.0;

/// Only the tiles near a change are worked on, so the cost follows the armies and not the map.
pub struct FogPainter {
    size: IVec2,
    /// `None` shows everything.
    known: Option<Fog>,
    /// The tiles of each prop that blocks sight.
    buildings: Vec<Vec<Tile>>,
    levels: Vec<u8>,
    settling: Vec<IVec2>,
    is_settling: Vec<bool>,
}

impl FogPainter {
    pub fn new(map: &Map) -> Self {
        let size = uvec2(map.width(), map.height());
        let footprints = map.props.iter().map(|prop| prop.blocked_tiles().collect::<Vec<_>>());
        let buildings = footprints.filter(|tiles| tiles.len() > 1).collect();
        let count = size.element_product() as usize;
        let (levels, is_settling) = (vec![IN_SIGHT; count], vec![false; count]);
        Self { size: size.as_ivec2(), known: None, buildings, levels, settling: Vec::new(), is_settling }
    }

    fn index(&self, cell: IVec2) -> usize {
        let cell = cell.clamp(IVec2::ZERO, self.size - 1);
        (cell.y * self.size.x + cell.x) as usize
    }

    /// Sight stops at a wall, but a building with one wall in sight is shown whole.
    fn with_whole_buildings(&self, fog: &Fog) -> Fog {
        let mut fog = fog.clone();
        for known in [&mut fog.visible, &mut fog.explored] {
            for tiles in &self.buildings {
                if tiles.iter().any(|&tile| known.contains(tile)) {
                    tiles.iter().for_each(|&tile| known.insert(tile));
                }
            }
        }
        fog
    }

    pub fn follow(&mut self, fog: Option<&Fog>) {
        let (size, fog) = (self.size, fog.map(|fog| self.with_whole_buildings(fog)));
        let changed: Vec<Tile> = match (&self.known, &fog) {
            (None, None) => return,
            (Some(old), Some(new)) => {
                old.visible.differences(&new.visible).chain(old.explored.differences(&new.explored)).collect()
            }
            _ => (0..size.y).flat_map(|y| (0..size.x).map(move |x| Tile::new(x, y))).collect(),
        };
        for tile in changed {
            let (cell, level) = (ivec2(tile.x, tile.y), level_of(fog.as_ref(), tile));
            let index = self.index(cell);
            self.levels[index] = level;
            for neighbour in neighbourhood(cell) {
                let index = self.index(neighbour);
                if !std::mem::replace(&mut self.is_settling[index], true) {
                    self.settling.push(neighbour.clamp(IVec2::ZERO, size - 1));
                }
            }
        }
        self.known = fog;
    }

    pub fn paint(&mut self, seconds: f32, veil: &mut Veil) {
        if self.settling.is_empty() {
            return;
        }
        let (values, step) = (veil.values_mut(), (seconds * LEVELS_PER_SECOND).ceil() as u8);
        let mut settling = std::mem::take(&mut self.settling);
        settling.retain(|&cell| {
            let sum: u32 = neighbourhood(cell).map(|near| u32::from(self.levels[self.index(near)])).sum();
            let (index, target) = (self.index(cell), (sum / 9) as u8);
            values[index] = target.clamp(values[index].saturating_sub(step), values[index].saturating_add(step));
            self.is_settling[index] = values[index] != target;
            self.is_settling[index]
        });
        self.settling = settling;
    }
}

fn level_of(fog: Option<&Fog>, tile: Tile) -> u8 {
    match fog {
        Some(fog) if !fog.visible.contains(tile) && fog.explored.contains(tile) => REMEMBERED,
        Some(fog) if !fog.visible.contains(tile) => UNEXPLORED,
        _ => IN_SIGHT,
    }
}

fn neighbourhood(cell: IVec2) -> impl Iterator<Item = IVec2> {
    (0..9).map(move |index| cell + ivec2(index % 3 - 1, index / 3 - 1))
}
