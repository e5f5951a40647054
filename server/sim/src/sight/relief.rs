//! The land as it stands in the way of sight, and what can be seen from a tile of it.

use std::sync::LazyLock;

use independencia_world::{Ground, MAX_SIGHT_TILES as REACH, Offset, Scenario, Tile};

pub const SPAN: usize = 2 * REACH as usize + 1;
const EYE_CM: i32 = 170;
/// Of trees, houses and crags. From a hill one can see over them.
const COVER_CM: i32 = 600;
const DISTRICT_TILES: i32 = REACH + 1;

/// Bit x of row y stands for the tile at (x - 15, y - 15) from the viewer.
pub type Mask = [u32; SPAN];

#[derive(Clone, Copy, PartialEq)]
enum Cover {
    None,
    Woods,
    Solid,
}

#[derive(Clone, PartialEq)]
pub struct Relief {
    width: i32,
    height: i32,
    heights_cm: Vec<i32>,
    cover: Vec<Cover>,
    /// For each district, whether all that can be seen from it is level and bare.
    open_districts: Vec<bool>,
    step_cm: i32,
    most_high_ground_tiles: i32,
    woods_sight_tiles: i32,
}

/// The line to one tile, from the viewer's.
struct Ray {
    offset: Offset,
    /// Turns a height into a slope.
    per_distance: i64,
    /// The tiles in between, as places in [`RAYS`].
    crosses: Vec<u16>,
}

/// Nearest first.
static RAYS: LazyLock<Vec<Ray>> = LazyLock::new(|| {
    let mut offsets: Vec<_> = (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| Offset::new(x, y))).collect();
    offsets.sort_by_key(|offset| offset.length_squared());
    let mut places = [[0; SPAN]; SPAN];
    for (place, offset) in offsets.iter().enumerate() {
        places[(offset.y + REACH) as usize][(offset.x + REACH) as usize] = place as u16;
    }
    let ray = |&offset: &Offset| {
        let steps = offset.x.abs().max(offset.y.abs());
        let along =
            |value: i32, step: i32| ((2 * value * step + value.signum() * steps) / (2 * steps) + REACH) as usize;
        Ray {
            offset,
            per_distance: (1 << 20) / i64::from(offset.scaled(256, 1).length().0.max(1)),
            crosses: (1..steps).map(|step| places[along(offset.y, step)][along(offset.x, step)]).collect(),
        }
    };
    offsets.iter().map(ray).collect()
});

/// The mask of each radius on open ground.
pub static DISCS: LazyLock<Vec<Mask>> = LazyLock::new(|| {
    let row = |radius, y| (-REACH..=REACH).filter(move |&x| is_inside(Offset::new(x, y), radius));
    let disc = |radius| std::array::from_fn(|y| row(radius, y as i32 - REACH).map(|x| 1 << (x + REACH)).sum());
    (0..=REACH).map(disc).collect()
});

/// Half a tile is added to the radius, which rounds the disc's outline.
fn is_inside(offset: Offset, radius: i32) -> bool {
    offset.length_squared() <= i64::from(radius * (radius + 1))
}

impl Relief {
    pub fn new(Scenario { map, rules, .. }: &Scenario) -> Self {
        let built_on = map.built_on();
        let cover_of = |tile| match map.ground(tile) {
            _ if built_on.contains(tile) => Cover::Solid,
            Ground::Crag => Cover::Solid,
            Ground::Woods => Cover::Woods,
            _ => Cover::None,
        };
        let mut relief = Self {
            width: map.width() as i32,
            height: map.height() as i32,
            heights_cm: map.tiles().map(|tile| map.surface_height_cm(tile.centre())).collect(),
            cover: map.tiles().map(cover_of).collect(),
            open_districts: Vec::new(),
            step_cm: rules.land.high_ground_step_cm,
            most_high_ground_tiles: rules.land.high_ground_most_tiles,
            woods_sight_tiles: rules.land.woods_sight_tiles,
        };
        relief.open_districts = relief.find_open_districts();
        relief
    }

    #[inline]
    pub fn size(&self) -> [usize; 2] {
        [self.width as usize, self.height as usize]
    }

    /// Whether sight from here is a plain disc.
    #[inline]
    pub fn is_open(&self, tile: Tile) -> bool {
        self.open_districts[(tile.y / DISTRICT_TILES * self.district_columns() + tile.x / DISTRICT_TILES) as usize]
    }

    /// The tiles of sight and range that one gains over the other.
    #[inline]
    pub fn high_ground_tiles(&self, from: Tile, to: Tile) -> i32 {
        let drop_cm = self.heights_cm[self.index(from)] - self.heights_cm[self.index(to)];
        if drop_cm < self.step_cm { 0 } else { (drop_cm / self.step_cm).min(self.most_high_ground_tiles) }
    }

    pub fn survey(&self, from: Tile, radius: i32) -> Mask {
        let eye_cm = self.heights_cm[self.index(from)] + EYE_CM;
        let farthest = (radius + self.most_high_ground_tiles).min(REACH);
        let (mut mask, mut skyline) = ([0; SPAN], [i64::MIN; SPAN * SPAN]);
        for (place, ray) in RAYS.iter().take_while(|ray| is_inside(ray.offset, farthest)).enumerate() {
            let tile = Tile::new(from.x + ray.offset.x, from.y + ray.offset.y);
            if !(0..self.width).contains(&tile.x) || !(0..self.height).contains(&tile.y) {
                continue;
            }
            let slope_to =
                |above_cm| i64::from(self.heights_cm[self.index(tile)] + above_cm - eye_cm) * ray.per_distance;
            // Nearby trees do not count, so that those at the edge of a wood see out of it unseen.
            skyline[place] = match self.cover[self.index(tile)] {
                Cover::None => slope_to(0),
                Cover::Woods if is_inside(ray.offset, self.woods_sight_tiles - 1) => slope_to(0),
                Cover::Woods | Cover::Solid => slope_to(COVER_CM),
            };
            let head = slope_to(EYE_CM);
            if is_inside(ray.offset, radius + self.high_ground_tiles(from, tile))
                && ray.crosses.iter().all(|&between| skyline[usize::from(between)] <= head)
            {
                mask[(ray.offset.y + REACH) as usize] |= 1 << (ray.offset.x + REACH);
            }
        }
        mask
    }

    fn find_open_districts(&self) -> Vec<bool> {
        let (columns, rows) = (self.district_columns(), (self.height + DISTRICT_TILES - 1) / DISTRICT_TILES);
        let districts = || (0..rows).flat_map(move |y| (0..columns).map(move |x| (x, y)));
        let level_of = |(x, y)| {
            let span =
                |district: i32, size: i32| district * DISTRICT_TILES..((district + 1) * DISTRICT_TILES).min(size);
            let tiles =
                span(y, self.height).flat_map(|y| span(x, self.width).map(move |x| self.index(Tile::new(x, y))));
            let mut levels = tiles.map(|index| (self.cover[index] == Cover::None).then_some(self.heights_cm[index]));
            levels.next().flatten().filter(|&first| levels.all(|level| level == Some(first)))
        };
        let levels: Vec<_> = districts().map(level_of).collect();
        let level = |x: i32, y: i32| levels[(y.clamp(0, rows - 1) * columns + x.clamp(0, columns - 1)) as usize];
        let is_open =
            |(x, y)| level(x, y).is_some() && (0..9).all(|n| level(x + n % 3 - 1, y + n / 3 - 1) == level(x, y));
        districts().map(is_open).collect()
    }

    #[inline]
    fn district_columns(&self) -> i32 {
        (self.width + DISTRICT_TILES - 1) / DISTRICT_TILES
    }

    #[inline]
    fn index(&self, tile: Tile) -> usize {
        (tile.y * self.width + tile.x) as usize
    }
}
