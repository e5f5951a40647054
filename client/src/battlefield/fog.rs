//! Turns a side's fog into the engine's veil, with edges that are soft in space and in time.

use independencia_engine::glam::{IVec2, ivec2, uvec2};
use independencia_engine::{Veil, grid};
use independencia_world::{Fog, Map, Tile};

pub const IN_SIGHT: u8 = 255;
pub const REMEMBERED: u8 = 128;
pub const UNEXPLORED: u8 = 0;
/// The country round the map, for one who sees everything.
pub const OUTLYING: u8 = 225;
/// A tile goes from remembered to in sight in a quarter of a second.
const LEVELS_PER_SECOND: f32 = 512.0;
/// Tiles are worked on in blocks of this many a side, a row at a time, so that a whole map can be revealed in a frame.
const BLOCK: i32 = 16;

/// Only the blocks near a change are worked on, so the cost follows the armies and not the map.
pub struct FogPainter {
    size: IVec2,
    /// `None` shows everything.
    known: Option<Fog>,
    /// The tiles of each prop that blocks sight.
    buildings: Vec<Vec<Tile>>,
    /// The tiles' levels with their edges softened, which the veil fades to.
    targets: Vec<u8>,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Settled,
    Changed,
    Fading,
}

impl FogPainter {
    pub fn new(map: &Map) -> Self {
        let size = uvec2(map.width(), map.height()).as_ivec2();
        let footprints = map.props.iter().map(|prop| prop.blocked_tiles().collect::<Vec<_>>());
        let buildings = footprints.filter(|tiles| tiles.len() > 1).collect();
        let targets = vec![IN_SIGHT; size.element_product() as usize];
        let blocks = vec![Block::Settled; (size / BLOCK + 1).element_product() as usize];
        Self { size, known: None, buildings, targets, blocks }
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
        let fog = fog.map(|fog| self.with_whole_buildings(fog));
        match (self.known.take(), &fog) {
            (None, None) => {}
            (Some(old), Some(new)) => {
                let mut last = IVec2::MIN;
                for tile in old.visible.differences(&new.visible).chain(old.explored.differences(&new.explored)) {
                    // Most changes are beside the last one, and touch the same blocks.
                    let (first, end) = ((ivec2(tile.x, tile.y) - 1) / BLOCK, (ivec2(tile.x, tile.y) + 1) / BLOCK);
                    if std::mem::replace(&mut last, first + end) != first + end {
                        let row = self.size.x / BLOCK + 1;
                        grid(first, end + 1).for_each(|at| self.blocks[(at.y * row + at.x) as usize] = Block::Changed);
                    }
                }
            }
            _ => self.blocks.fill(Block::Changed),
        }
        self.known = fog;
    }

    pub fn paint(&mut self, seconds: f32, veil: &mut Veil) {
        let step = (seconds * LEVELS_PER_SECOND).ceil() as u8;
        for (index, at) in grid(IVec2::ZERO, self.size / BLOCK + 1).enumerate() {
            let (first, end) = (at * BLOCK, ((at + 1) * BLOCK).min(self.size));
            match self.blocks[index] {
                Block::Settled => continue,
                Block::Changed => self.soften(first, end),
                Block::Fading => {}
            }
            let (values, mut is_settled) = (veil.values_mut(), true);
            for y in first.y..end.y {
                let row = (y * self.size.x + first.x) as usize..(y * self.size.x + end.x) as usize;
                for (value, &target) in values[row.clone()].iter_mut().zip(&self.targets[row]) {
                    *value = target.max(value.saturating_sub(step)).min(value.saturating_add(step));
                    is_settled &= *value == target;
                }
            }
            self.blocks[index] = if is_settled { Block::Settled } else { Block::Fading };
        }
    }

    /// Each target is the mean of nine tiles.
    fn soften(&mut self, first: IVec2, end: IVec2) {
        let level = |x: i32, y: i32| {
            u16::from(level_of(
                self.known.as_ref(),
                Tile::new(x.clamp(0, self.size.x - 1), y.clamp(0, self.size.y - 1)),
            ))
        };
        let sums_of_three = |y: i32| {
            let levels: [u16; BLOCK as usize + 2] = std::array::from_fn(|x| level(first.x + x as i32 - 1, y));
            std::array::from_fn::<u16, { BLOCK as usize }, _>(|x| levels[x] + levels[x + 1] + levels[x + 2])
        };
        let mut rows = [[0; BLOCK as usize], sums_of_three(first.y - 1), sums_of_three(first.y)];
        for y in first.y..end.y {
            rows = [rows[1], rows[2], sums_of_three(y + 1)];
            let targets = &mut self.targets[(y * self.size.x + first.x) as usize..(y * self.size.x + end.x) as usize];
            for (x, target) in targets.iter_mut().enumerate() {
                *target = ((rows[0][x] + rows[1][x] + rows[2][x]) / 9) as u8;
            }
        }
    }
}

fn level_of(fog: Option<&Fog>, tile: Tile) -> u8 {
    match fog {
        Some(fog) if !fog.visible.contains(tile) => REMEMBERED * u8::from(fog.explored.contains(tile)),
        _ => IN_SIGHT,
    }
}
