//! A picture of the whole map, with fog, units, towns, pings and the camera's frame.

use independencia_engine::Image;
use independencia_engine::egui::{
    self, Color32, ColorImage, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureHandle, TextureOptions,
};
use independencia_engine::glam::{UVec2, Vec2, Vec3Swizzles, uvec2, vec2};
use independencia_world::{SEATS_PER_SIDE, Side};

use super::Table;
use super::plates::{UNREST, goals, paint_goal, paint_owner};
use crate::art::palette::{self, DAYLIGHT, LINEN, WATER_DEEP, WATER_SHALLOW, rgb};
use crate::battlefield::{Battlefield, place_of};
use crate::ui::theme::{self, GILT, INK, PALE, SMOKE};
use crate::ui::widgets::WHOLE_TEXTURE;

/// The fog and the units are each painted afresh this often, and never in the same frame.
const REDRAW_SECONDS: f32 = 0.08;
/// Fog is soft, and needs no more texels a side than this.
const FOG_TEXELS: u32 = 128;
/// However large the screen is, so that painting the units stays cheap.
const MOST_UNIT_TEXELS: UVec2 = uvec2(480, 320);
const FOG: Color32 = Color32::from_rgb(0x2a, 0x20, 0x16);
/// The lie of the land is no secret, and the player must find the way on it.
const THICKEST_FOG: f32 = 0.62;

pub struct Minimap {
    land: TextureHandle,
    fog: TextureHandle,
    /// Units are painted into a picture, so that ten thousand cost the interface no more than ten.
    units: TextureHandle,
    since_redraw: f32,
    is_fog_next: bool,
    /// The last frame in which it was shown.
    shown_in: u64,
}

/// Where a map lies on the screen.
#[derive(Clone, Copy)]
pub struct Projection {
    pub rect: Rect,
    tiles: Vec2,
}

impl Projection {
    pub fn within(room: Rect, field: &Battlefield) -> Self {
        let tiles = field.land.size();
        let size = tiles * (vec2(room.width(), room.height()) / tiles).min_element();
        Self { rect: Rect::from_center_size(room.center(), size.round().max(Vec2::ONE).to_array().into()), tiles }
    }

    pub fn point(self, place: Vec2) -> Pos2 {
        self.rect.lerp_inside(egui::Vec2::from((place / self.tiles).to_array()))
    }

    pub fn place(self, point: Pos2) -> Vec2 {
        let share = (self.rect.clamp(point) - self.rect.min) / self.rect.size();
        vec2(share.x, share.y) * self.tiles
    }
}

fn picture(size: UVec2, pixels: Vec<Color32>) -> ColorImage {
    ColorImage::new([size.x as usize, size.y as usize], pixels)
}

impl Minimap {
    /// The room for the land's picture, in texels.
    pub const SMALL: Vec2 = vec2(216.0, 170.0);
    pub const LARGE: Vec2 = vec2(720.0, 480.0);

    pub fn new(field: &Battlefield, context: &egui::Context, room: Vec2) -> Self {
        let land = &field.land;
        let size = (land.size() * (room / land.size()).min_element()).as_uvec2().max(UVec2::ONE);
        let built_on = land.map().built_on();
        let picture = Image::paint(size, |texel| {
            let share = (texel.as_vec2() + 0.5) / size.as_vec2();
            let place = share * land.size();
            let depth = land.water_level - land.footing(place).y;
            let colour = if built_on.contains(land.pos_at(place).tile()) {
                rgb(0xb05a38)
            } else if depth > 0.0 {
                WATER_SHALLOW.lerp(WATER_DEEP, (depth * 1.5).min(1.0))
            } else {
                field.scene.terrain.as_ref().map(|terrain| terrain.colour(place)).unwrap_or_default()
                    * DAYLIGHT.light_on(land.heights.normal(place))
            };
            colour.extend(1.0)
        });
        let blank = || context.load_texture("minimap", ColorImage::filled([1, 1], FOG), TextureOptions::LINEAR);
        let land = context.load_texture("minimap", picture.to_egui(), TextureOptions::LINEAR);
        Self { land, fog: blank(), units: blank(), since_redraw: f32::INFINITY, is_fog_next: true, shown_in: 0 }
    }

    fn redraw_fog(&mut self, field: &Battlefield) {
        let (tiles, veil) = (field.land.heights.size(), field.scene.veil.values());
        let size = tiles.min(UVec2::splat(FOG_TEXELS));
        let shades: Vec<Color32> =
            (0..=u8::MAX).map(|clear| FOG.gamma_multiply(THICKEST_FOG * (1.0 - f32::from(clear) / 255.0))).collect();
        let mut pixels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            let row = &veil[(y * tiles.y / size.y * tiles.x) as usize..];
            pixels.extend((0..size.x).map(|x| shades[usize::from(row[(x * tiles.x / size.x) as usize])]));
        }
        self.fog.set(picture(size, pixels), TextureOptions::LINEAR);
    }

    /// `texel_points` is the size of a unit's dot.
    fn redraw_units(&mut self, table: &Table, map: Projection, texel_points: f32) {
        let size =
            (vec2(map.rect.width(), map.rect.height()) / texel_points).as_uvec2().clamp(UVec2::ONE, MOST_UNIT_TEXELS);
        let of_side = |side: Side| -> [Color32; SEATS_PER_SIDE as usize] {
            std::array::from_fn(|index| theme::from_scene(palette::of_seat(side.seat(index as u8)) * 1.25))
        };
        let (colours, selected, scale) = (Side::ALL.map(of_side), theme::from_scene(LINEN), size.as_vec2() / map.tiles);
        let mut pixels = vec![Color32::TRANSPARENT; size.element_product() as usize];
        for (figure, is_selected) in table.controls.flagged(&table.field.troops) {
            let (at, seat) = ((figure.position.xz() * scale).as_uvec2().min(size - 1), figure.unit.seat);
            let own = colours[seat.side as usize][usize::from(seat.index % SEATS_PER_SIDE)];
            pixels[(at.y * size.x + at.x) as usize] = if is_selected { selected } else { own };
        }
        self.units.set(picture(size, pixels), TextureOptions::NEAREST);
    }

    pub fn paint(&mut self, painter: &Painter, map: Projection, table: &Table, is_large: bool) {
        let frame = painter.ctx().cumulative_frame_nr();
        let is_stale = std::mem::replace(&mut self.shown_in, frame) + 1 < frame || self.since_redraw.is_infinite();
        self.since_redraw += table.frame.elapsed;
        if is_stale || self.since_redraw >= REDRAW_SECONDS {
            (self.since_redraw, self.is_fog_next) = (0.0, !self.is_fog_next);
            if is_stale || self.is_fog_next {
                self.redraw_fog(table.field);
            }
            if is_stale || !self.is_fog_next {
                self.redraw_units(table, map, if is_large { 4.0 } else { 2.0 });
            }
        }
        let painter = &painter.with_clip_rect(map.rect);
        for texture in [&self.land, &self.fog] {
            painter.image(texture.id(), map.rect, WHOLE_TEXTURE, Color32::WHITE);
        }
        paint_towns(painter, map, table, is_large);
        // A shadow lifts pale dots off a pale road.
        painter.image(self.units.id(), map.rect.translate(egui::Vec2::ONE), WHOLE_TEXTURE, Color32::BLACK);
        painter.image(self.units.id(), map.rect, WHOLE_TEXTURE, Color32::WHITE);
        paint_over(painter, map, table, if is_large { 2.0 } else { 1.0 });
    }
}

fn paint_towns(painter: &Painter, map: Projection, table: &Table, is_large: bool) {
    let (field, scale) = (&*table.field, map.rect.width() / map.tiles.x);
    for (town, view) in field.land.map().towns.iter().zip(field.view().iter().flat_map(|view| &view.towns)) {
        let (centre, radius) = (map.point(place_of(town.plaza)), (town.radius.to_tiles() as f32 * scale).max(9.0));
        let shield = Rect::from_center_size(centre, egui::Vec2::splat(if is_large { 26.0 } else { 13.0 }));
        paint_owner(painter, shield, view.owner);
        let capture = view.capture.map(|(side, percent)| (percent, theme::from_scene(palette::of_side(side))));
        let (percent, colour) = capture.unwrap_or((view.unrest, UNREST));
        let arc = (0..=percent / 5)
            .map(|step| centre + egui::Vec2::angled((f32::from(step) / 20.0 - 0.25) * std::f32::consts::TAU) * radius);
        painter.add(Shape::line(arc.collect(), Stroke::new(2.0, colour)));
        if is_large {
            let name = painter.layout_no_wrap(town.name.clone(), theme::bold(16.0), PALE);
            let (size, under) =
                (name.size() + egui::vec2(12.0, 2.0), centre + egui::vec2(0.0, radius.max(16.0) + 10.0));
            let plate =
                Rect::from_center_size(under.min(map.rect.max - size / 2.0).max(map.rect.min + size / 2.0), size);
            painter.rect_filled(plate, 2, SMOKE);
            painter.galley(plate.min + egui::vec2(6.0, 1.0), name, PALE);
        }
    }
}

/// `size` scales the marks.
fn paint_over(painter: &Painter, map: Projection, table: &Table, size: f32) {
    let (field, screen, scale) = (&*table.field, table.frame.screen, map.rect.width() / map.tiles.x);
    for work in field.works.all().filter(|work| !work.is_planned()) {
        let side = egui::Vec2::splat((work.half * 2.0 * scale).max(2.0));
        let edge = if side.x > 4.0 { Stroke::new(1.0, INK) } else { Stroke::NONE };
        let colour = theme::from_scene(palette::of_seat(work.view.seat));
        painter.rect(Rect::from_center_size(map.point(work.position.xz()), side), 0, colour, edge, StrokeKind::Outside);
    }
    for (pos, is_required) in field.view().iter().flat_map(|view| goals(view)) {
        paint_goal(painter, map.point(place_of(pos)), 8.0 * size, is_required);
    }
    for &leader in &table.census.leaders {
        painter.circle(map.point(leader), 2.5 * size, GILT, Stroke::new(1.0, INK));
    }
    for ping in table.alerts.pings.iter().copied().chain(table.alerts.ping()) {
        let colour = ping.from.map_or(rgb(0xff5032), |seat| palette::of_seat(seat).lerp(LINEN, 0.4));
        let (centre, radius) = (map.point(ping.place), (18.0 * (1.0 - ping.age.fract()) + 3.0) * size);
        painter.circle_stroke(centre, radius, Stroke::new(4.0, INK.gamma_multiply(0.6)));
        painter.circle_stroke(centre, radius, Stroke::new(2.0, theme::from_scene(colour)));
        ping.from.inspect(|_| _ = painter.circle(centre, 3.0 * size, PALE, Stroke::new(1.0, INK)));
    }
    let lens = table.camera.lens(screen);
    let height = field.land.surface(table.camera.place()).y;
    let corners = [Vec2::ZERO, screen.with_y(0.0), screen, screen.with_x(0.0)];
    let frame = corners.map(|corner| map.point(lens.ray(corner).at_height(height).xz()));
    painter.add(Shape::closed_line(frame.into(), Stroke::new(1.2, PALE)));
}
