//! Pictures with a texel for each tile, so that a million tiles are as cheap to draw as one.

use independencia_engine::egui::emath::TSTransform;
use independencia_engine::egui::{Color32, ColorImage, Painter, TextureFilter, TextureHandle, TextureOptions};
use independencia_server::lab::{Run, Search, Stage};
use independencia_world::Tile;

use super::legend::{CLOSED_FIRST, CLOSED_LAST, OPEN};
use super::lens::square_of;
use crate::ui::widgets::WHOLE_TEXTURE;

const CRISP: TextureOptions = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

#[derive(Clone)]
pub struct Film {
    /// The tile of its first texel.
    corner: Tile,
    image: ColorImage,
    texture: Option<TextureHandle>,
    /// The first and the last corner of the texels that the texture lacks.
    changed: Option<[[usize; 2]; 2]>,
}

impl Film {
    pub fn new(corner: Tile, image: ColorImage) -> Self {
        Self { corner, image, texture: None, changed: None }
    }

    fn texel(&self, tile: Tile) -> [usize; 2] {
        [(tile.x - self.corner.x) as usize, (tile.y - self.corner.y) as usize]
    }

    pub fn get(&self, tile: Tile) -> Color32 {
        self.image[self.texel(tile).into()]
    }

    pub fn set(&mut self, tile: Tile, colour: Color32) {
        let [x, y] = self.texel(tile);
        self.image[(x, y)] = colour;
        let [[left, top], [right, bottom]] = self.changed.unwrap_or([[x, y]; 2]);
        self.changed = Some([[left.min(x), top.min(y)], [right.max(x), bottom.max(y)]]);
    }

    pub fn paint(&mut self, painter: &Painter, to_screen: TSTransform) {
        if let (Some([first, last]), Some(texture)) = (self.changed.take(), &mut self.texture) {
            let size = [0, 1].map(|axis| last[axis] + 1 - first[axis]);
            texture.set_partial(first, self.image.region_by_pixels(first, size), CRISP);
        }
        let texture =
            self.texture.get_or_insert_with(|| painter.ctx().load_texture("tiles", self.image.clone(), CRISP));
        let mut place = square_of(self.corner, 1);
        place.max = place.min + texture.resolution_vec2();
        painter.image(texture.id(), to_screen * place, WHOLE_TEXTURE, Color32::WHITE);
    }
}

/// The open and closed tiles of a search. Moving it to another step repaints only the tiles in between.
pub struct Flood {
    pub film: Film,
    /// The open tiles.
    pub frontier: Vec<Tile>,
    opened: usize,
    closed: usize,
}

impl Flood {
    /// Of the run's search from tile to tile, at its end.
    pub fn of(run: &Run) -> Option<Self> {
        let search =
            run.stages.iter().find_map(|it| if let Stage::Tiles(search) = it { Some(search) } else { None })?;
        let tiles = || search.opened.iter().map(|found| found.tile);
        let first = tiles().reduce(|a, b| Tile::new(a.x.min(b.x), a.y.min(b.y)))?;
        let last = tiles().reduce(|a, b| Tile::new(a.x.max(b.x), a.y.max(b.y)))?;
        let size = [last.x - first.x, last.y - first.y].map(|span| span as usize + 1);
        let film = Film::new(first, ColorImage::filled(size, Color32::TRANSPARENT));
        let mut flood = Self { film, frontier: Vec::new(), opened: 0, closed: 0 };
        flood.move_to(search, search.closed.len());
        Some(flood)
    }

    pub fn move_to(&mut self, search: &Search, closed: usize) {
        let (opened, film) = (search.opened_by(closed).len(), &mut self.film);
        if closed < self.closed {
            search.closed[closed..self.closed].iter().for_each(|node| film.set(node.tile, OPEN));
            self.frontier.extend(search.closed[closed..self.closed].iter().map(|node| node.tile));
            search.opened[opened..self.opened].iter().for_each(|found| film.set(found.tile, Color32::TRANSPARENT));
        } else {
            search.opened[self.opened..opened].iter().for_each(|found| film.set(found.tile, OPEN));
            self.frontier.extend(search.opened[self.opened..opened].iter().map(|found| found.tile));
            for step in self.closed..closed {
                let lateness = step as f32 / search.closed.len() as f32;
                film.set(search.closed[step].tile, CLOSED_FIRST.lerp_to_gamma(CLOSED_LAST, lateness));
            }
        }
        self.frontier.retain(|&tile| film.get(tile) == OPEN);
        (self.opened, self.closed) = (opened, closed);
    }
}
