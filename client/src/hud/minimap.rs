//! The whole map in small, with fog, units, towns and the camera's frame. It takes clicks and orders.

use independencia_engine::Image;
use independencia_engine::egui::{
    self, Align2, Color32, PointerButton, Pos2, Rect, Sense, Shape, Stroke, TextureHandle,
};
use independencia_engine::glam::{UVec2, Vec2, Vec3Swizzles, uvec2, vec2};

use super::plates::{UNREST, goals, paint_goal};
use super::{INSET, Table};
use crate::art::palette::{self, DAYLIGHT, LINEN, WATER_DEEP, WATER_SHALLOW, rgb};
use crate::battlefield::{Battlefield, place_of};
use crate::play::controls::Target;
use crate::ui::emblems::paint_blank_shield;
use crate::ui::theme::{self, GILT, INK, PALE};
use crate::ui::widgets::{WHOLE_TEXTURE, area, sheet};

const ROOM: Vec2 = vec2(216.0, 170.0);
const REDRAW_SECONDS: f32 = 0.2;

pub struct Minimap {
    land: Image,
    texture: TextureHandle,
    since_redraw: f32,
}

impl Minimap {
    pub fn new(field: &Battlefield, context: &egui::Context) -> Self {
        let (land, colours) = (&field.land, &field.scene.terrain().colours);
        let size = (land.size() * (ROOM / land.size()).min_element()).as_uvec2().max(UVec2::ONE);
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
                colours.get((share * colours.size.as_vec2()).as_uvec2()).truncate()
                    * DAYLIGHT.light_on(land.heights.normal(place))
            };
            colour.extend(1.0)
        });
        let texture = context.load_texture("minimap", picture.to_egui(), egui::TextureOptions::LINEAR);
        Self { land: picture, texture, since_redraw: REDRAW_SECONDS }
    }

    pub fn size(&self) -> egui::Vec2 {
        self.land.size.as_vec2().to_array().into()
    }

    /// Units are painted into the picture, so that ten thousand cost the interface no more than ten.
    fn redraw(&mut self, table: &Table) {
        let (field, size) = (&*table.field, self.land.size);
        let (tiles, veil) = (field.land.heights.size(), field.scene.veil.values());
        let mut picture = Image::paint(size, |texel| {
            let tile = texel * tiles / size;
            let clear = f32::from(veil[(tile.y * tiles.x + tile.x) as usize]) / 255.0;
            let colour = self.land.get(texel).truncate();
            // The lie of the land is no secret, and the player must find the way on it.
            let veiled = DAYLIGHT.veiled * 0.35 + colour * 0.33;
            veiled.lerp(colour, clear).extend(1.0)
        });
        for figure in field.troops.in_sight() {
            let is_selected = table.controls.selection.units.contains(&figure.unit.id);
            let colour = if is_selected { LINEN } else { palette::of_seat(figure.unit.seat) * 1.2 };
            let at = (figure.position.xz() / field.land.size() * size.as_vec2() - 0.5).as_uvec2();
            for texel in [uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)].map(|step| (at + step).min(size - 1)) {
                picture.texels[(texel.y * size.x + texel.x) as usize] = theme::from_scene(colour).to_array();
            }
        }
        self.texture.set(picture.to_egui(), egui::TextureOptions::LINEAR);
    }

    pub fn show(&mut self, context: &egui::Context, table: &mut Table) {
        self.since_redraw += table.frame.elapsed;
        if self.since_redraw >= REDRAW_SECONDS {
            self.since_redraw = 0.0;
            self.redraw(table);
        }
        area("minimap", Align2::LEFT_BOTTOM, [INSET, INSET]).show(context, |ui| {
            sheet(ui, 9, |ui| {
                let (response, painter) = ui.allocate_painter(self.size(), Sense::click_and_drag());
                painter.image(self.texture.id(), response.rect, WHOLE_TEXTURE, Color32::WHITE);
                paint_over(&painter, response.rect, table);
                take_clicks(&response, table);
            });
        });
    }
}

fn paint_over(painter: &egui::Painter, rect: Rect, table: &Table) {
    let (field, screen) = (&*table.field, table.frame.screen);
    let point = |place: Vec2| -> Pos2 { rect.lerp_inside(egui::Vec2::from((place / field.land.size()).to_array())) };
    let scale = rect.width() / field.land.size().x;
    for (town, view) in field.land.map().towns.iter().zip(field.view().iter().flat_map(|view| &view.towns)) {
        let colour = view.owner.map_or(PALE, |side| theme::from_scene(palette::of_side(side)));
        let (centre, radius) = (point(place_of(town.plaza)), (town.radius.to_tiles() as f32 * scale).max(9.0));
        paint_blank_shield(painter, Rect::from_center_size(centre, egui::Vec2::splat(11.0)), colour);
        let capture = view.capture.map(|(side, percent)| (percent, theme::from_scene(palette::of_side(side))));
        let (percent, colour) = capture.unwrap_or((view.unrest, UNREST));
        let arc = (0..=percent / 5)
            .map(|step| centre + egui::Vec2::angled((f32::from(step) / 20.0 - 0.25) * std::f32::consts::TAU) * radius);
        painter.add(Shape::line(arc.collect(), Stroke::new(2.0, colour)));
    }
    for work in field.works.all().filter(|work| !work.is_planned()) {
        let square =
            Rect::from_center_size(point(work.position.xz()), egui::Vec2::splat((work.half * 2.0 * scale).max(2.0)));
        painter.rect_filled(square, 0, theme::from_scene(palette::of_seat(work.view.seat)));
    }
    for (pos, is_required) in field.view().iter().flat_map(|view| goals(view)) {
        paint_goal(painter, point(place_of(pos)), 8.0, is_required);
    }
    for leader in field.troops.in_sight().filter(|figure| field.land.scenario.rules.is_commander(figure.unit.kind)) {
        painter.circle(point(leader.position.xz()), 2.5, GILT, Stroke::new(1.0, INK));
    }
    if let Some((place, age)) = table.alerts.ping() {
        painter.circle_stroke(
            point(place),
            16.0 * (1.0 - age.fract()) + 2.0,
            Stroke::new(2.0, Color32::from_rgb(255, 80, 50)),
        );
    }
    let lens = table.camera.lens(screen);
    let height = field.land.surface(field.land.hit(lens.ray(screen / 2.0))).y;
    let corners = [Vec2::ZERO, screen.with_y(0.0), screen, screen.with_x(0.0)];
    let frame = corners.map(|corner| point(lens.ray(corner).at_height(height).xz()));
    painter.add(Shape::closed_line(frame.into(), Stroke::new(1.2, PALE)));
}

fn take_clicks(response: &egui::Response, table: &mut Table) {
    let Some(at) = response.interact_pointer_pos() else { return };
    let share = (at - response.rect.min) / response.rect.size();
    let (place, queue) = (vec2(share.x, share.y) * table.field.land.size(), table.frame.input.modifiers().shift);
    let was_released = |button| response.clicked_by(button) || response.drag_stopped_by(button);
    let is_held = response.ctx.input(|input| input.pointer.primary_down());
    match table.controls.aim {
        Some(_) if was_released(PointerButton::Primary) => {
            table.controls.aim_at(table.field, Target::ground(place), queue)
        }
        Some(_) if was_released(PointerButton::Secondary) => table.controls.aim = None,
        None if was_released(PointerButton::Secondary) => {
            table.controls.order_by_context(table.field, Target::ground(place), queue)
        }
        None if is_held || was_released(PointerButton::Primary) => table.camera.look_at(place),
        _ => {}
    }
}
