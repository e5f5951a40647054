//! The part of the map that both panes show. Places on the map are in tiles.

use independencia_engine::egui::emath::TSTransform;
use independencia_engine::egui::{Pos2, Rect, Vec2, pos2};
use independencia_world::{Pos, Tile};

use crate::battlefield::place_of;

/// A sector and a little more.
const FEWEST_TILES: f32 = 20.0;

pub struct Lens {
    map: Rect,
    /// A pane shows all of this, and more along one axis.
    seen: Rect,
}

impl Lens {
    pub fn new(map_size: Vec2) -> Self {
        let map = Rect::from_min_size(Pos2::ZERO, map_size);
        Self { map, seen: map }
    }

    pub fn map(&self) -> Rect {
        self.map
    }

    pub fn show_all(&mut self) {
        self.seen = self.map;
    }

    pub fn shows_all(&self) -> bool {
        self.seen.expand(0.5).contains_rect(self.map)
    }

    /// With room about it.
    pub fn show_round(&mut self, part: Rect) {
        self.seen = part.expand(FEWEST_TILES / 2.0 + part.size().max_elem() / 6.0).intersect(self.map);
    }

    pub fn to_screen(&self, pane: Rect) -> TSTransform {
        let scale = (pane.size() / self.seen.size()).min_elem();
        TSTransform::new(pane.center() - self.seen.center() * scale, scale)
    }

    /// The middle of the pane stays on the map.
    pub fn pan(&mut self, tiles: Vec2) {
        self.seen = Rect::from_center_size(self.map.clamp(self.seen.center() + tiles), self.seen.size());
    }

    /// `about` keeps its place in the pane.
    pub fn zoom(&mut self, factor: f32, about: Pos2) {
        let (span, widest) = (self.seen.size().max_elem(), self.map.size().max_elem() * 1.25);
        let growth = (span / factor).max(FEWEST_TILES).min(widest) / span;
        self.seen = Rect::from_center_size(about + (self.seen.center() - about) * growth, self.seen.size() * growth);
        self.pan(Vec2::ZERO);
    }

    /// The nearest on the map.
    pub fn tile_at(&self, point: Pos2) -> Tile {
        let inside = self.map.shrink(0.5).clamp(point);
        Tile::new(inside.x as i32, inside.y as i32)
    }
}

pub fn point_of(pos: Pos) -> Pos2 {
    place_of(pos).to_array().into()
}

pub fn square_of(corner: Tile, side: i32) -> Rect {
    Rect::from_min_size(pos2(corner.x as f32, corner.y as f32), Vec2::splat(side as f32))
}
