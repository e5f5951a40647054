//! The map from above, tile by tile, with its heights. The minimap shows the same picture whole.

use independencia_editing::{Draft, Region, tile_of};
use independencia_engine::egui::{
    self, Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Stroke, TextureHandle, TextureOptions,
};
use independencia_engine::glam::{IVec2, Vec2, Vec3, vec2};

use crate::art::palette::WATER_DEEP;
use crate::ui::map_preview::tile_colour;
use crate::ui::theme::{self, AGED, INK};
use crate::ui::widgets::WHOLE_TEXTURE;

const ZOOM_PER_NOTCH: f32 = 1.25;
const POINTS_PER_TILE: (f32, f32) = (0.25, 64.0);
const USUAL_POINTS_PER_TILE: f32 = 10.0;
/// Tiles are ruled from this size up.
const RULED_POINTS: f32 = 7.0;
/// Heights are written at corners that are this far apart, or more.
const HEIGHT_SPACING_POINTS: f32 = 38.0;
/// More regions than this are sent to the graphics card as one for each row of them.
const MAX_UPLOADS: usize = 128;
/// Land this far above the water is half as pale as it can get.
const HALF_PALE_CM: f32 = 1200.0;

pub struct Chart {
    picture: TextureHandle,
    points_per_tile: f32,
}

/// How a part of the map lies on the screen.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub rect: Rect,
    centre: Vec2,
    points_per_tile: f32,
}

fn colour(draft: &Draft, cell: IVec2) -> Color32 {
    let colour = tile_colour(draft.map(), tile_of(cell), draft.is_built_on(cell));
    let above_cm = (draft.height_cm(cell) - draft.map().water_level_cm) as f32;
    theme::from_scene(match draft.water_on(cell) {
        Some(_) if !draft.ground(cell).is_wet() => colour.lerp(WATER_DEEP, 0.5),
        _ => colour.lerp(Vec3::ONE, 0.5 * above_cm.max(0.0) / (above_cm.abs() + HALF_PALE_CM)),
    })
}

/// A texel for each tile.
pub fn picture(draft: &Draft, region: Region) -> ColorImage {
    let size = region.size().to_array().map(|side| side as usize);
    ColorImage::new(size, region.cells().map(|cell| colour(draft, cell)).collect())
}

impl Sheet {
    /// With the whole map as large as fits.
    pub fn fitting(rect: Rect, tiles: Vec2) -> Self {
        Self { rect, centre: tiles / 2.0, points_per_tile: (vec2(rect.width(), rect.height()) / tiles).min_element() }
    }

    pub fn point(self, place: Vec2) -> Pos2 {
        self.rect.center() + egui::Vec2::from(((place - self.centre) * self.points_per_tile).to_array())
    }

    pub fn place(self, point: Pos2) -> Vec2 {
        let off = point - self.rect.center();
        self.centre + vec2(off.x, off.y) / self.points_per_tile
    }

    pub fn rect_of(self, region: Region) -> Rect {
        Rect::from_min_max(self.point(region.first.as_vec2()), self.point(region.end.as_vec2()))
    }

    pub fn seen(self) -> Region {
        Region::between(self.place(self.rect.min), self.place(self.rect.max))
    }
}

impl Chart {
    pub fn new(context: &egui::Context, picture: ColorImage) -> Self {
        Self { picture: context.load_texture("chart", picture, Self::OPTIONS), points_per_tile: USUAL_POINTS_PER_TILE }
    }

    const OPTIONS: TextureOptions =
        TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };

    pub fn follow(&mut self, draft: &Draft, changed: &[Region]) {
        let mut regions = changed.to_vec();
        if regions.len() > MAX_UPLOADS {
            regions.sort_by_key(|region| region.first.y);
            let rows = regions.chunk_by(|one, other| one.first.y == other.first.y);
            regions = rows.filter_map(|row| row.iter().copied().reduce(Region::with)).collect();
        }
        for region in regions.iter().map(|region| region.widened(1).within(draft.whole())).filter(|it| !it.is_empty()) {
            self.picture.set_partial(
                region.first.to_array().map(|at| at as usize),
                picture(draft, region),
                Self::OPTIONS,
            );
        }
    }

    pub fn zoom(&mut self, notches: f32) {
        self.points_per_tile =
            (self.points_per_tile * ZOOM_PER_NOTCH.powf(notches)).clamp(POINTS_PER_TILE.0, POINTS_PER_TILE.1);
    }

    pub fn sheet(&self, rect: Rect, centre: Vec2) -> Sheet {
        Sheet { rect, centre, points_per_tile: self.points_per_tile }
    }

    pub fn paint_land(&self, painter: &Painter, sheet: Sheet, draft: &Draft) {
        painter.rect_filled(sheet.rect, 0, AGED);
        painter.image(self.picture.id(), sheet.rect_of(draft.whole()), WHOLE_TEXTURE, Color32::WHITE);
    }

    /// The lines between tiles, and the heights of corners in metres.
    pub fn paint_survey(painter: &Painter, sheet: Sheet, draft: &Draft) {
        let (seen, land) = (sheet.seen().corners().within(draft.whole().corners()), sheet.rect_of(draft.whole()));
        if sheet.points_per_tile >= RULED_POINTS {
            let (rule, at) =
                (Stroke::new(1.0, INK.gamma_multiply(0.12)), |line: i32| sheet.point(Vec2::splat(line as f32)));
            (seen.first.x..seen.end.x).for_each(|x| _ = painter.vline(at(x).x, land.y_range(), rule));
            (seen.first.y..seen.end.y).for_each(|y| _ = painter.hline(land.x_range(), at(y).y, rule));
        }
        let step = ((HEIGHT_SPACING_POINTS / sheet.points_per_tile).ceil() as u32).next_power_of_two() as i32;
        for corner in seen.in_squares(step).cells().map(|count| count * step).filter(|&corner| seen.contains(corner)) {
            let (at, metres) = (sheet.point(corner.as_vec2()), draft.height_cm(corner) as f32 / 100.0);
            let (words, ink) = (format!("{metres:.*}", if step == 1 { 2 } else { 1 }), INK.gamma_multiply(0.8));
            painter.circle_filled(at, 1.2, ink);
            painter.text(at + egui::vec2(2.0, 0.0), Align2::LEFT_TOP, words, FontId::proportional(12.0), ink);
        }
    }
}
