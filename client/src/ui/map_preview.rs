//! A map as a surveyor would wash it in colour, with its towns and where each side starts.

use std::sync::Arc;

use independencia_assets::{MAPS, MISSIONS};
use independencia_engine::Image;
use independencia_engine::egui::{self, Align2, Color32, Id, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui};
use independencia_engine::glam::{UVec2, Vec2, Vec3, uvec2, vec2};
use independencia_world::{Ground, Map, Pos, Side, Tile};

use super::emblems::{paint_blank_shield, paint_shield};
use super::theme::{self, AGED, FADED_INK, INK, PALE};
use super::widgets::WHOLE_TEXTURE;
use crate::art::noise::smooth;
use crate::art::palette::rgb;
use crate::battlefield::place_of;

/// Sharp at the size at which it is shown, and quick enough to paint between two frames.
const LONGER_SIDE_TEXELS: f32 = 440.0;
/// In a narrower picture the towns' names would hide the land.
const ROOM_FOR_NAMES: f32 = 300.0;

struct Preview {
    picture: TextureHandle,
    /// Places run from 0 to 1.
    towns: Vec<(Vec2, Option<Side>, String)>,
    starts: [Vec2; 2],
}

/// A built-in map or mission by its name, in a box of that size. Any other name leaves the box blank.
pub fn built_in(ui: &mut Ui, name: &str, size: egui::Vec2) {
    let text = MAPS.iter().chain(MISSIONS).find(|(known, _)| *known == name).map(|&(_, text)| text);
    show(ui, Id::unique(("built-in map", name)), size, |ui| Some(Preview::new(ui, &Map::from_toml(text?).ok()?)));
}

/// Any map, which is painted once for as long as it is shown in every frame and stays where it is in memory.
pub fn of_map(ui: &mut Ui, map: &Map, size: egui::Vec2) {
    let (id, address, frame) = (Id::unique("any map"), std::ptr::from_ref(map).addr(), ui.ctx().cumulative_frame_nr());
    ui.data_mut(|data| {
        if data.get_temp::<(usize, u64)>(id).is_none_or(|(shown, last)| shown != address || last + 1 < frame) {
            data.remove::<Arc<Preview>>(id);
        }
        data.insert_temp(id, (address, frame));
    });
    show(ui, id, size, |ui| Some(Preview::new(ui, map)));
}

fn show(ui: &mut Ui, id: Id, size: egui::Vec2, make: impl FnOnce(&Ui) -> Option<Preview>) {
    let (room, _) = ui.allocate_exact_size(size, Sense::hover());
    let preview = ui.data(|data| data.get_temp::<Arc<Preview>>(id)).or_else(|| make(ui).map(Arc::new));
    let Some(preview) = preview else {
        ui.painter().rect(room, 0, AGED, Stroke::new(1.0, FADED_INK), StrokeKind::Inside);
        ui.painter().text(room.center(), Align2::CENTER_CENTER, "?", theme::bold(size.min_elem() / 2.0), FADED_INK);
        return;
    };
    preview.paint(ui.painter(), room.shrink(4.0));
    ui.data_mut(|data| data.insert_temp(id, preview));
}

pub fn wash(ground: Ground) -> Vec3 {
    rgb(match ground {
        Ground::Grass => 0xb4bc74,
        Ground::Clay => 0xd4a468,
        Ground::Field => 0xd6c672,
        Ground::Road | Ground::Bridge => 0x94683e,
        Ground::Cobbles => 0xe6d6b0,
        Ground::Rock => 0xb89c7c,
        Ground::Sand => 0xe6d29a,
        Ground::Woods => 0x62864e,
        Ground::Ford => 0x9cc4bc,
        Ground::Water => 0x5c98a8,
        Ground::Crag => 0x8a705a,
    })
}

/// Lit from the north-west.
pub fn tile_colour(map: &Map, tile: Tile, is_built_on: bool) -> Vec3 {
    let rise = map.corner_height_cm(Tile::new(tile.x + 1, tile.y + 1)) - map.corner_height_cm(tile);
    let light = if map.ground(tile).is_wet() { 0.0 } else { (rise as f32 / 330.0).clamp(-0.38, 0.2) };
    let colour = if is_built_on { rgb(0xb05a38) } else { wash(map.ground(tile)) };
    colour * (1.0 + light)
}

/// With one texel for each tile.
pub fn by_tile(map: &Map) -> Image {
    let built_on = map.built_on();
    Image::paint(uvec2(map.width(), map.height()), |at| {
        let tile = Tile::new(at.x as i32, at.y as i32);
        tile_colour(map, tile, built_on.contains(tile)).extend(1.0)
    })
}

fn picture(map: &Map) -> Image {
    let (tiles, by_tile) = (uvec2(map.width(), map.height()), by_tile(map));
    let scale = LONGER_SIDE_TEXELS / tiles.max_element() as f32;
    Image::paint((tiles.as_vec2() * scale).as_uvec2().max(UVec2::ONE), |texel| {
        let at = ((texel.as_vec2() + 0.5) / scale - 0.5).max(Vec2::ZERO);
        let (tile, within) = (at.as_uvec2(), at.fract());
        let row = |y| by_tile.get(tile + uvec2(0, y)).lerp(by_tile.get(tile + uvec2(1, y)), within.x);
        let grain = 0.96 + 0.08 * smooth(texel.as_vec2() * 0.35, 4);
        (row(0).lerp(row(1), within.y).truncate() * grain).extend(1.0)
    })
}

impl Preview {
    fn new(ui: &Ui, map: &Map) -> Self {
        let share = |pos: Pos| place_of(pos) / vec2(map.width() as f32, map.height() as f32);
        Self {
            picture: ui.ctx().load_texture("map preview", picture(map).to_egui(), egui::TextureOptions::LINEAR),
            towns: map.towns.iter().map(|town| (share(town.plaza), town.owner, town.name.clone())).collect(),
            starts: Side::ALL.map(|side| share(map.starts[side].at)),
        }
    }

    fn paint(&self, painter: &egui::Painter, room: Rect) {
        let size = self.picture.resolution_vec2();
        let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
        painter.image(self.picture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
        painter.rect_stroke(rect, 0, Stroke::new(1.5, INK), StrokeKind::Outside);
        painter.rect_stroke(rect.expand(3.0), 0, Stroke::new(0.8, FADED_INK), StrokeKind::Outside);
        let point = |share: Vec2| rect.lerp_inside(egui::Vec2::from(share.to_array()));
        let mark = (rect.width() / 16.0).clamp(12.0, 22.0);
        let mut taken = Vec::new();
        for (place, owner, _) in &self.towns {
            let shield = Rect::from_center_size(point(*place), egui::Vec2::splat(mark * 0.7));
            paint_blank_shield(painter, shield, owner.map_or(PALE, theme::of_side));
            taken.push(shield);
        }
        for (side, start) in Side::ALL.into_iter().zip(self.starts) {
            let shield = Rect::from_center_size(point(start), egui::Vec2::splat(mark));
            paint_shield(painter, shield, side);
            taken.push(shield.shrink(3.0));
        }
        for (place, _, name) in self.towns.iter().filter(|_| room.width() >= ROOM_FOR_NAMES) {
            let words = painter.layout_no_wrap(name.clone(), theme::italic(14.0), INK);
            let size = words.size() + egui::vec2(6.0, 0.0);
            let inside = rect.shrink2(size / 2.0 + egui::Vec2::splat(2.0));
            let centres = [1.0, -1.0, 2.0].map(|way| point(*place) + egui::vec2(0.0, way * mark * 0.9));
            let mut labels = centres.into_iter().map(|at| Rect::from_center_size(inside.clamp(at), size));
            if let Some(label) = labels.find(|label| !taken.iter().any(|other| other.intersects(*label))) {
                painter.rect_filled(label, 2, PALE.gamma_multiply(0.75));
                painter.galley(label.min + egui::vec2(3.0, 0.0), words, INK);
                taken.push(label);
            }
        }
    }
}
