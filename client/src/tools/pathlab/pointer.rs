//! What the pointer does on the map: it plants and drags flags, draws and erases, pans and zooms.

use std::collections::BTreeSet;

use independencia_engine::egui::emath::TSTransform;
use independencia_engine::egui::{PointerButton, Pos2, Rect, Response, Vec2};
use independencia_server::lab::Query;
use independencia_world::Tile;

use super::chart::FLAG_HEIGHT;
use super::lens::{point_of, square_of};
use super::study::Study;

/// In tiles a side.
pub const BRUSHES: [i32; 5] = [1, 3, 5, 9, 17];
/// Scrolling so many points doubles the scale.
const POINTS_PER_DOUBLING: f32 = 160.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Hand {
    Goal,
    Start,
    Draw,
    Erase,
}

pub struct Pointer {
    pub hand: Hand,
    pub brush: i32,
    /// The flag that is being dragged, and where its foot is from the pointer.
    held: Option<(Hand, Vec2)>,
    /// Where the stroke has come to, in tiles.
    stroke: Option<Pos2>,
}

impl Default for Pointer {
    fn default() -> Self {
        Self { hand: Hand::Goal, brush: 3, held: None, stroke: None }
    }
}

impl Pointer {
    fn has_brush(&self) -> bool {
        matches!(self.hand, Hand::Draw | Hand::Erase)
    }

    /// The tiles that a click on this one would act on.
    pub fn reach(&self, tile: Tile) -> Rect {
        square_of(tile, 1).expand(if self.has_brush() { (self.brush / 2) as f32 } else { 0.0 })
    }

    /// Says whether a flag has been put down, so that the crowd is to be sent.
    pub fn act(&mut self, pane: &Response, study: &mut Study) -> bool {
        let to_screen = study.lens.to_screen(pane.rect);
        let (to_map, origin) = (to_screen.inverse(), pane.ctx.input(|input| input.pointer.press_origin()));
        if let Some(at) = pane.hover_pos() {
            let (scrolled, pinched) = pane.ctx.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta()));
            study.lens.zoom(pinched * (scrolled / POINTS_PER_DOUBLING).exp2(), to_map * at);
        }
        let Some(at) = pane.interact_pointer_pos() else { return false };
        let (is_down, was_released) = pane.ctx.input(|it| (it.pointer.primary_down(), it.pointer.primary_released()));
        if self.has_brush() && (is_down || was_released) {
            let from = self.stroke.unwrap_or(to_map * origin.unwrap_or(at));
            study.set_obstacles(self.swept(from, to_map * at), self.hand == Hand::Draw);
            self.stroke = is_down.then_some(to_map * at);
            return false;
        }
        self.stroke = None;
        if pane.drag_started() {
            self.held = origin.filter(|_| is_down).and_then(|origin| flag_at(origin, study.query(), to_screen));
        }
        let planted = match self.held {
            Some((flag, to_foot)) => Some((flag, at + to_foot)),
            None if pane.clicked_by(PointerButton::Secondary) => Some((Hand::Start, at)),
            None => pane.clicked_by(PointerButton::Primary).then_some((self.hand, at)),
        };
        let Some((flag, foot)) = planted else {
            study.lens.pan(-pane.drag_delta() / to_screen.scaling);
            return false;
        };
        let (tile, query) = (study.lens.tile_at(to_map * foot), study.query());
        study.ask(if flag == Hand::Start { Query { start: tile, ..query } } else { Query { goal: tile, ..query } });
        self.held = self.held.filter(|_| is_down);
        self.held.is_none()
    }

    /// A quick stroke leaves no gap.
    fn swept(&self, from: Pos2, to: Pos2) -> BTreeSet<Tile> {
        let (dabs, half) = (from.distance(to).ceil().max(1.0), self.brush / 2);
        let centres = (0..=dabs as u32).map(|dab| from.lerp(to, dab as f32 / dabs).floor());
        let dab = |centre: Pos2| {
            let row = move |y| (-half..=half).map(move |x| Tile::new(centre.x as i32 + x, centre.y as i32 + y));
            (-half..=half).flat_map(row)
        };
        centres.flat_map(dab).collect()
    }
}

fn flag_at(at: Pos2, query: Query, to_screen: TSTransform) -> Option<(Hand, Vec2)> {
    let feet = [(Hand::Goal, query.goal), (Hand::Start, query.start)];
    let flags = feet.map(|(flag, tile)| (flag, to_screen * point_of(tile.centre()) - at));
    flags.into_iter().find(|&(_, to_foot)| (to_foot + Vec2::UP * FLAG_HEIGHT / 2.0).length() < FLAG_HEIGHT * 0.8)
}
