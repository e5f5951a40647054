//! Draws a search, its route and the crowd over the land.

use independencia_engine::egui::emath::TSTransform;
use independencia_engine::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use independencia_server::lab::{Run, SECTOR_TILES, Search, Stage};
use independencia_world::{Pos, Tile, UNIT_RADIUS};

use super::film::Flood;
use super::legend::{CLOSED_PORTAL, IDLE_PORTAL, OPEN, SECTOR, WALKER, diamond};
use super::lens::{point_of, square_of};
use super::telling::{stages_by, steps_of};
use crate::ui::theme::{INK, PALE, WAX};

/// Lines that would be closer together than this many points are left out.
const LEAST_PITCH: f32 = 12.0;
/// Portals that no search touched are shown once a sector is this wide.
const ROOM_FOR_PORTALS: f32 = 36.0;
/// Open tiles are drawn at least this large, or their thin line would vanish on a large map.
const FRONTIER_RADIUS: f32 = 1.6;
pub const FLAG_HEIGHT: f32 = 24.0;

pub struct Chart {
    pub painter: Painter,
    pub to_screen: TSTransform,
}

impl Chart {
    pub fn at(&self, pos: Pos) -> Pos2 {
        self.to_screen * point_of(pos)
    }

    fn sector_width(&self) -> f32 {
        self.to_screen.scaling * SECTOR_TILES as f32
    }

    fn portal_radius(&self) -> f32 {
        (self.sector_width() / 11.0).clamp(2.0, 7.0)
    }

    /// Lines every so many tiles. The first lie `offset` tiles in.
    pub fn rule(&self, map: Rect, tiles: i32, offset: f32, strength: f32) {
        if self.to_screen.scaling * (tiles as f32) < LEAST_PITCH {
            return;
        }
        let (shown, stroke) = (self.to_screen * map, Stroke::new(1.0, INK.gamma_multiply(strength)));
        let clip = self.painter.clip_rect();
        for place in (0..map.size().max_elem() as i32).step_by(tiles as usize).skip(1) {
            let at = self.to_screen * Pos2::new(place as f32 + offset, place as f32 + offset);
            if shown.intersect(clip).x_range().contains(at.x) {
                self.painter.vline(at.x, shown.y_range(), stroke);
            }
            if shown.intersect(clip).y_range().contains(at.y) {
                self.painter.hline(shown.x_range(), at.y, stroke);
            }
        }
    }

    /// Neighbouring sectors share a line of tiles, so their border runs down its middle.
    pub fn sectors(&self, map: Rect, portals: &[Tile]) {
        self.rule(map, SECTOR_TILES, 0.5, 0.22);
        if self.sector_width() >= ROOM_FOR_PORTALS {
            self.diamonds(portals.iter().copied(), &[(self.portal_radius() * 0.5, IDLE_PORTAL)]);
        }
    }

    pub fn run(&self, run: &Run, step: usize, map: Rect, mut flood: Option<&mut Flood>) {
        for (stage, done) in stages_by(run, step) {
            match (stage, &mut flood) {
                (Stage::Portals(search), _) => self.portal_search(search, done, map),
                (Stage::Tiles(search), Some(flood)) => {
                    flood.move_to(search, done);
                    flood.film.paint(&self.painter, self.to_screen);
                    if self.to_screen.scaling < FRONTIER_RADIUS {
                        self.diamonds(flood.frontier.iter().copied(), &[(FRONTIER_RADIUS, OPEN)]);
                    }
                }
                (Stage::NearestGoal(place), _) => self.ring(self.at(*place)),
                _ => {}
            }
        }
        match stages_by(run, step).last() {
            _ if step >= steps_of(run) => self.route(&run.route, WAX),
            Some((Stage::Portals(search) | Stage::Tiles(search), done @ 1..)) => {
                // The start is no portal, so a way through portals lacks it.
                let way = Vec::from_iter(search.way_back(done - 1).map(Tile::centre).chain(run.route.first().copied()));
                self.route(&way, INK);
                self.ring(self.at(way[0]));
            }
            Some((Stage::Line { ends, .. }, _)) => self.route(ends, INK),
            Some((Stage::Walk(points), _)) => self.route(points, INK),
            Some((Stage::Taut(points), _)) => self.route(points, WAX),
            _ => {}
        }
    }

    fn portal_search(&self, search: &Search, done: usize, map: Rect) {
        let (mut sectors, clip) = (Mesh::default(), self.painter.clip_rect());
        for found in search.sectors_by(done) {
            let square = square_of(found.tile, SECTOR_TILES).translate(Vec2::splat(0.5)).intersect(map);
            sectors.add_colored_rect(self.to_screen * square, SECTOR);
        }
        self.painter.add(sectors);
        let closed = &search.closed[..done];
        let links = closed.iter().filter_map(|node| Some([closed[node.before? as usize].tile, node.tile]));
        let links = links.map(|ends| ends.map(|tile| self.at(tile.centre())));
        let is_seen = |[from, to]: &[Pos2; 2]| clip.intersects(Rect::from_two_pos(*from, *to));
        self.painter.extend(links.filter(is_seen).map(|ends| Shape::line_segment(ends, (1.2, CLOSED_PORTAL))));
        let outlined = |fill| [(self.portal_radius() * 1.15 + 0.6, INK), (self.portal_radius(), fill)];
        self.diamonds(search.opened_by(done).iter().map(|found| found.tile), &outlined(OPEN));
        self.diamonds(closed.iter().map(|node| node.tile), &outlined(CLOSED_PORTAL));
    }

    /// In one mesh, since there can be tens of thousands. Each layer has a radius and a colour, and the widest is first.
    fn diamonds(&self, tiles: impl Iterator<Item = Tile>, layers: &[(f32, Color32)]) {
        let (mut mesh, clip) = (Mesh::default(), self.painter.clip_rect().expand(layers[0].0));
        for centre in tiles.map(|tile| self.at(tile.centre())).filter(|&centre| clip.contains(centre)) {
            for &(radius, colour) in layers {
                let first = mesh.vertices.len() as u32;
                diamond(centre, radius).into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
                mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            }
        }
        self.painter.add(mesh);
    }

    fn route(&self, places: &[Pos], colour: Color32) {
        // Legs of less than a point or two make spikes at their joints.
        let mut points = Vec::from_iter(places.iter().map(|&place| self.at(place)));
        let end = points.pop();
        points.dedup_by(|next, kept| kept.distance(*next) < 2.0);
        points.extend(end);
        self.painter.add(Shape::line(points.clone(), (4.6, PALE)));
        self.painter.add(Shape::line(points, (2.4, colour)));
    }

    fn ring(&self, centre: Pos2) {
        let radius = (self.to_screen.scaling * 0.7).max(7.0);
        self.painter.circle_stroke(centre, radius, (4.0, PALE));
        self.painter.circle_stroke(centre, radius, (2.0, WAX));
    }

    pub fn walkers(&self, places: impl Iterator<Item = Pos2>) {
        let radius = (self.to_screen.scaling * UNIT_RADIUS.to_tiles() as f32).max(2.4);
        let places = Vec::from_iter(places.map(|place| self.to_screen * place));
        // All the outlines first, so that a distant crowd is one green patch and not a blot of ink.
        for (radius, colour) in [(radius + 0.6, INK), (radius - 0.6, WALKER)] {
            self.painter.extend(places.iter().map(|&place| Shape::circle_filled(place, radius, colour)));
        }
    }

    pub fn flag(&self, tile: Tile, colour: Color32) {
        let foot = self.at(tile.centre());
        let top = foot + Vec2::UP * FLAG_HEIGHT;
        self.painter.line_segment([foot, top], (4.0, PALE));
        let cloth = vec![top, top + vec2(18.0, 6.5), top + vec2(0.0, 13.0)];
        self.painter.add(Shape::convex_polygon(cloth, colour, Stroke::new(1.2, PALE)));
        self.painter.line_segment([foot, top], (2.0, INK));
        self.painter.circle(foot, 3.5, colour, (1.2, PALE));
    }

    pub fn outline(&self, tiles: Rect) {
        for stroke in [Stroke::new(3.0, PALE), Stroke::new(1.2, INK)] {
            self.painter.rect_stroke(self.to_screen * tiles, 0, stroke, StrokeKind::Middle);
        }
    }
}
