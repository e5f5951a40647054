//! One map under study: its obstacles, the query, and the last race of the two searches.

use independencia_engine::egui::{self, Color32, Rect};
use independencia_server::lab::{Lab, Query, Race, Run};
use independencia_world::{Ground, Tile, TileSet};

use super::film::{Film, Flood};
use super::legend::{BLOCKED, OBSTACLE};
use super::lens::{Lens, point_of};
use super::telling::steps_of;
use super::timeline::Timeline;
use crate::tools::job::Job;
use crate::ui::map_preview;
use crate::ui::theme::PALE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contender {
    Plain,
    Router,
}

impl Contender {
    pub const BOTH: [Self; 2] = [Self::Plain, Self::Router];

    pub fn run_in(self, race: &Race) -> &Run {
        match self {
            Self::Plain => &race.plain,
            Self::Router => &race.router,
        }
    }
}

/// A race, with a picture of each contender's search from tile to tile.
pub struct Heat {
    pub race: Race,
    pub floods: [Option<Flood>; 2],
}

pub struct Study {
    pub name: String,
    pub lab: Lab,
    pub land: Film,
    /// The land without its obstacles.
    bare: Film,
    obstacles: TileSet,
    query: Query,
    /// The queries of the scenario, and the one that was last chosen.
    pub lines: Vec<Query>,
    pub line: usize,
    pub heat: Option<Heat>,
    /// One at a time, so that a quick hand piles up no work.
    running: Option<Job<Heat>>,
    is_stale: bool,
    /// The view is to move to the next race.
    follows_race: bool,
    pub timeline: Timeline,
    pub lens: Lens,
}

impl Study {
    pub fn new(name: String, lab: Lab, lines: Vec<Query>) -> Self {
        let (width, height, line) = (lab.map().width(), lab.map().height(), lines.len() / 2);
        let bare = paint_land(&lab);
        Self {
            name,
            land: bare.clone(),
            bare,
            obstacles: TileSet::new(width, height),
            query: lines.get(line).copied().unwrap_or_else(|| lab.first_query()),
            lab,
            lines,
            line,
            heat: None,
            running: None,
            is_stale: true,
            follows_race: false,
            timeline: Timeline::new([1, 1]),
            lens: Lens::new(egui::vec2(width as f32, height as f32)),
        }
    }

    pub fn query(&self) -> Query {
        self.query
    }

    pub fn ask(&mut self, query: Query) {
        self.is_stale |= std::mem::replace(&mut self.query, query) != query;
    }

    /// Moves along the scenario, and says whether that has changed the query.
    pub fn turn_lines(&mut self, by: isize) -> bool {
        let line = self.line.saturating_add_signed(by).min(self.lines.len().saturating_sub(1));
        let Some(&query) = self.lines.get(line).filter(|_| by != 0) else { return false };
        let is_new = query != self.query;
        (self.line, self.follows_race) = (line, self.follows_race || is_new);
        self.ask(query);
        is_new
    }

    pub fn set_obstacles(&mut self, tiles: impl IntoIterator<Item = Tile>, stand: bool) {
        for tile in self.lab.set_obstacles(tiles, stand) {
            self.obstacles.toggle(tile);
            self.land.set(tile, if stand { OBSTACLE } else { self.bare.get(tile) });
            self.is_stale = true;
        }
    }

    pub fn has_obstacles(&self) -> bool {
        self.obstacles.iter().next().is_some()
    }

    pub fn clear_obstacles(&mut self) {
        self.set_obstacles(Vec::from_iter(self.obstacles.iter()), false);
    }

    pub fn is_searching(&self) -> bool {
        self.is_stale || self.running.is_some()
    }

    pub fn advance(&mut self, seconds: f32) {
        self.timeline.advance(seconds);
        if let Some(heat) = self.running.take_if(|job| job.is_done()).map(Job::finish) {
            self.timeline.replace(Contender::BOTH.map(|it| steps_of(it.run_in(&heat.race))));
            if self.follows_race {
                self.lens.show_round(bounds_of(&heat.race));
                self.follows_race = self.is_stale;
            }
            self.heat = Some(heat);
        }
        if self.running.is_none() && std::mem::take(&mut self.is_stale) {
            let race = self.lab.race(self.query);
            self.running = Some(Job::start(|| {
                let race = race();
                Heat { floods: Contender::BOTH.map(|it| Flood::of(it.run_in(&race))), race }
            }));
        }
    }
}

fn bounds_of(race: &Race) -> Rect {
    let places = race.plain.route.iter().chain(&race.router.route).copied().chain([race.query.goal.centre()]);
    Rect::from_points(&Vec::from_iter(places.map(point_of)))
}

/// Open ground is paled, so that a search shows on it, and whatever cannot be walked on is darkened.
fn paint_land(lab: &Lab) -> Film {
    let (map, wash) = (lab.map(), map_preview::by_tile(lab.map()));
    let colours = map.tiles().zip(wash.texels).map(|(tile, [red, green, blue, _])| {
        let (towards, share) = match (lab.cost(tile), map.ground(tile)) {
            (Some(_), _) => (PALE, 0.32),
            (None, Ground::Water) => (BLOCKED, 0.25),
            (None, _) => (BLOCKED, 0.8),
        };
        Color32::from_rgb(red, green, blue).lerp_to_gamma(towards, share)
    });
    Film::new(Tile::default(), egui::ColorImage::new([map.width() as usize, map.height() as usize], colours.collect()))
}
