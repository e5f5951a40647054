//! Puts starts and towns on bare land, so that a match can be played on it.

use std::collections::VecDeque;

use independencia_world::{Distance, Ground, LandRules, Map, Offset, Side, Start, TILE, Tile, TileSet, Town};

const PLAZA_RADIUS: i32 = 4;
/// Room enough round a town. More than this does not make a place better.
const AMPLE_ROOM: u32 = 8;
const UNREACHED: u32 = u32::MAX;

/// For each tile, the number of steps from the nearest of some tiles.
struct Steps {
    width: u32,
    counts: Vec<u32>,
}

/// Gives each side a start and a home town at the two ends of the largest stretch of walkable land, and puts a free town
/// equally far from both. A map with no such land is left as it is.
pub fn settle(map: &mut Map, land: &LandRules) {
    let obstructed = map.obstructed(land);
    let mainland = mainland(map, &obstructed);
    let is_border =
        |tile: &Tile| obstructed.contains(*tile) || neighbours(*tile).iter().any(|&next| !map.contains(next));
    let room = Steps::from(map, map.tiles().filter(is_border), |_| true);
    let is_wide = map.width() >= map.height();
    let along = |tile: Tile| i64::from(if is_wide { tile.x } else { tile.y });
    let off_centre = |tile: Tile| {
        i64::from(if is_wide { 2 * tile.y - map.height() as i32 } else { 2 * tile.x - map.width() as i32 }).abs() / 2
    };
    // A step of room is worth going some way for.
    let roominess = |tile: Tile| i64::from(room.at(tile).min(AMPLE_ROOM) * map.width().max(map.height())) / 24;
    let best = |worth: &dyn Fn(Tile) -> i64| mainland.iter().copied().max_by_key(|&tile| roominess(tile) + worth(tile));
    let [Some(first), Some(last)] = [-1, 1].map(|way| best(&|tile| way * along(tile) - off_centre(tile) / 4)) else {
        return;
    };
    let [from_first, from_last] = [first, last].map(|home| Steps::from(map, [home], |tile| !obstructed.contains(tile)));
    let middle = best(&|tile| {
        let (one, other) = (i64::from(from_first.at(tile)), i64::from(from_last.at(tile)));
        -4 * (one - other).abs() - (one + other) / 2 - off_centre(tile) / 4
    });

    let facing = (last.centre() - first.centre()).angle();
    map.starts.comuneros = Start { at: first.centre(), facing };
    map.starts.spanish = Start { at: last.centre(), facing: facing.turned(i8::MIN) };
    let towns = [
        ("Puente Real", middle.unwrap_or(first), None),
        ("El Socorro", first, Some(Side::Comuneros)),
        ("Santafé", last, Some(Side::Spanish)),
    ];
    let radius = Distance::tiles(PLAZA_RADIUS);
    map.towns = towns.map(|(name, tile, owner)| Town { name: name.into(), plaza: tile.centre(), radius, owner }).into();
    for (_, centre, _) in towns {
        let reach = -PLAZA_RADIUS..=PLAZA_RADIUS;
        let offsets = reach.clone().flat_map(|y| reach.clone().map(move |x| Offset::new(x * TILE, y * TILE)));
        for tile in offsets.filter(|offset| offset.length() <= radius).map(|offset| (centre.centre() + offset).tile()) {
            if map.contains(tile) && !obstructed.contains(tile) && !map.ground(tile).is_wet() {
                map.set_ground(tile, Ground::Cobbles);
            }
        }
    }
}

/// The tiles of the largest stretch of walkable land.
fn mainland(map: &Map, obstructed: &TileSet) -> Vec<Tile> {
    let mut seen = obstructed.clone();
    let stretches = map.tiles().map(|first| stretch(map, first, &mut seen));
    stretches.fold(Vec::new(), |largest, stretch| if stretch.len() > largest.len() { stretch } else { largest })
}

/// The tiles that can be walked to from one.
pub fn reach(map: &Map, obstructed: &TileSet, from: Tile) -> TileSet {
    let mut reached = TileSet::new(map.width(), map.height());
    stretch(map, from, &mut obstructed.clone()).into_iter().for_each(|tile| reached.insert(tile));
    reached
}

/// The tiles joined to the first that are not yet in `seen`, to which it adds them.
fn stretch(map: &Map, first: Tile, seen: &mut TileSet) -> Vec<Tile> {
    let (mut stretch, mut waiting) = (Vec::new(), vec![first]);
    while let Some(tile) = waiting.pop() {
        if map.contains(tile) && !seen.contains(tile) {
            seen.insert(tile);
            stretch.push(tile);
            waiting.extend(neighbours(tile));
        }
    }
    stretch
}

fn neighbours(tile: Tile) -> [Tile; 4] {
    [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| Tile::new(tile.x + x, tile.y + y))
}

impl Steps {
    fn from(map: &Map, firsts: impl IntoIterator<Item = Tile>, is_open: impl Fn(Tile) -> bool) -> Self {
        let mut steps = Self { width: map.width(), counts: vec![UNREACHED; (map.width() * map.height()) as usize] };
        let mut waiting: VecDeque<_> = firsts.into_iter().map(|tile| (tile, 0)).collect();
        while let Some((tile, count)) = waiting.pop_front() {
            if map.contains(tile) && steps.at(tile) == UNREACHED && is_open(tile) {
                let index = steps.index(tile);
                steps.counts[index] = count;
                waiting.extend(neighbours(tile).map(|next| (next, count + 1)));
            }
        }
        steps
    }

    fn at(&self, tile: Tile) -> u32 {
        self.counts[self.index(tile)]
    }

    fn index(&self, tile: Tile) -> usize {
        tile.y as usize * self.width as usize + tile.x as usize
    }
}
