//! The map's shape in the engine's terms, where one unit of length is a tile.

use std::f32::consts::TAU;
use std::sync::Arc;

pub use independencia_editing::place_of;
use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles, Vec4, ivec2, uvec2};
use independencia_engine::{Heightfield, Ray, Scene, Shape, Sprite};
use independencia_world::{Angle, Ground, Kind, Map, Offset, Pos, Scenario, Tile, TileSet};

pub const CM_PER_TILE: f32 = 200.0;
/// A line on the ground bends this often, which is enough to follow any slope.
const RIBBON_STEP: f32 = 0.5;

pub struct Land {
    pub scenario: Arc<Scenario>,
    pub heights: Arc<Heightfield>,
    pub obstructed: TileSet,
    pub water_level: f32,
    pub deck_level: f32,
}

pub fn step_of(offset: Offset) -> Vec2 {
    place_of(Pos::default() + offset)
}

pub fn heading_of(angle: Angle) -> Vec2 {
    Vec2::from_angle(f32::from(angle.0) * TAU / 256.0)
}

pub fn tile_at(place: Vec2) -> Tile {
    // `floor` is a call into the maths library on most builds, and this is asked of every unit in every frame.
    let below = |value: f32| value as i32 - i32::from(value < (value as i32) as f32);
    Tile::new(below(place.x), below(place.y))
}

/// Places along a share of a circle, clockwise from the north, for [`Land::ribbon`].
pub fn circle(centre: Vec2, radius: f32, share: f32) -> impl Iterator<Item = Vec2> + Clone {
    let steps = ((radius * TAU / RIBBON_STEP).max(24.0) * share).ceil().max(1.0);
    (0..=steps as u32).map(move |step| centre + Vec2::from_angle((step as f32 / steps * share - 0.25) * TAU) * radius)
}

impl Land {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        let (map, tiles) = (&scenario.map, |cm: i32| cm as f32 / CM_PER_TILE);
        let size = uvec2(map.width(), map.height());
        let heights = Heightfield::new(size, |corner| tiles(map.corner_height_cm(Tile::new(corner.x, corner.y))));
        let (water_level, deck_level) = (tiles(map.water_level_cm), tiles(map.deck_height_cm()));
        Self {
            obstructed: map.obstructed(&scenario.rules.land),
            scenario,
            heights: Arc::new(heights),
            water_level,
            deck_level,
        }
    }

    /// Takes a tile and its north-west corner from a later state of its map.
    pub fn follow_tile(&mut self, map: &Map, tile: Tile, is_built_on: bool) {
        let (scenario, height_cm) = (Arc::make_mut(&mut self.scenario), map.corner_height_cm(tile));
        scenario.map.set_ground(tile, map.ground(tile));
        scenario.map.set_corner_height_cm(tile, height_cm);
        Arc::make_mut(&mut self.heights).set_corner(ivec2(tile.x, tile.y), height_cm as f32 / CM_PER_TILE);
        self.obstructed.set(tile, is_built_on || map.is_impassable(tile, &scenario.rules.land));
    }

    /// Takes the water and the towns from a later state of its map.
    pub fn follow_places(&mut self, map: &Map) {
        let own = &mut Arc::make_mut(&mut self.scenario).map;
        own.towns.clone_from(&map.towns);
        own.water_level_cm = map.water_level_cm;
        [self.water_level, self.deck_level] =
            [map.water_level_cm, map.deck_height_cm()].map(|cm| cm as f32 / CM_PER_TILE);
    }

    pub fn map(&self) -> &Map {
        &self.scenario.map
    }

    /// The id under which a kind is named and drawn: its own, unless a mission casts it as someone else.
    pub fn role_of(&self, kind: Kind) -> &str {
        let id = &self.scenario.rules.unit(kind).id;
        self.map().mission.as_ref().and_then(|mission| mission.cast.get(id)).unwrap_or(id)
    }

    pub fn size(&self) -> Vec2 {
        self.heights.size().as_vec2()
    }

    /// The nearest position that is on the map.
    pub fn pos_at(&self, place: Vec2) -> Pos {
        Pos::from_tiles(place.clamp(Vec2::splat(0.5), self.size() - 0.5).to_array().map(f64::from))
    }

    fn is_bridge(&self, place: Vec2) -> bool {
        self.map().ground(tile_at(place)) == Ground::Bridge
    }

    /// The height of the deck on a bridge, and of the water anywhere else.
    fn level_at(&self, place: Vec2) -> f32 {
        if self.is_bridge(place) { self.deck_level } else { self.water_level }
    }

    /// Where the feet of someone at that place are.
    #[inline]
    pub fn footing(&self, place: Vec2) -> Vec3 {
        let ground = self.heights.point(place);
        if ground.y < self.deck_level && self.is_bridge(place) { ground.with_y(self.deck_level) } else { ground }
    }

    /// The top of whatever is there: ground, deck or water.
    pub fn surface(&self, place: Vec2) -> Vec3 {
        let ground = self.heights.point(place);
        ground.with_y(ground.y.max(self.level_at(place)))
    }

    /// The place that the player sees along a ray.
    pub fn hit(&self, ray: Ray) -> Vec2 {
        let (ground, deck) = (self.heights.hit(ray), ray.at_height(self.deck_level).xz());
        if ground.y < self.deck_level && self.is_bridge(deck) {
            deck
        } else if ground.y < self.water_level {
            ray.at_height(self.water_level).xz()
        } else {
            ground.xz()
        }
    }

    /// A shape that lies on the surface.
    pub fn decal(&self, shape: Shape, place: Vec2, radius: f32, colour: Vec3, opacity: f32) -> Sprite {
        let (ground, level) = (self.heights.point(place), self.level_at(place));
        let (centre, slope) =
            if ground.y < level { (ground.with_y(level), Vec2::ZERO) } else { (ground, self.heights.slope(place)) };
        Sprite::lying(shape, centre, slope, radius, colour.extend(opacity))
    }

    /// Lays a line of some width over the surface, through places that are near each other.
    pub fn ribbon(&self, scene: &mut Scene, places: impl Iterator<Item = Vec2>, width: f32, colour: Vec4) {
        let places: Vec<Vec2> = places.collect();
        let edges = |index: usize| {
            let along = places[(index + 1).min(places.len() - 1)] - places[index.saturating_sub(1)];
            [-0.5, 0.5].map(|side| self.surface(places[index] + along.normalize_or_zero().perp() * width * side))
        };
        let edges: Vec<[Vec3; 2]> = (0..places.len()).map(edges).collect();
        edges.windows(2).for_each(|pair| scene.add_sprite(Sprite::band(0.0, pair[0], pair[1], colour).grounded()));
    }
}
