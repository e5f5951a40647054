//! Flat drawing over the scene, in the engine's own vectors and colours.

use std::sync::Arc;

use egui::{Align2, Color32, FontData, FontDefinitions, FontFamily, FontId, Painter, Pos2, Rect, Stroke};
use glam::{Vec2, Vec3, Vec4, vec2};

use crate::image::to_bytes;
use crate::rgb;

const PANEL: Vec3 = rgb(0x0b1020);

/// A sheet of a fixed size, shown as large as it fits in the middle of the window. Places are from its top left.
pub struct Canvas {
    pub size: Vec2,
    painter: Painter,
    corner: Vec2,
    scale: f32,
}

/// A `Vec4` with its alpha, or an opaque `Vec3`.
pub trait Ink: Copy {
    fn to_egui(self) -> Color32;
}

impl Ink for Vec4 {
    fn to_egui(self) -> Color32 {
        let [red, green, blue, alpha] = to_bytes(self);
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    }
}

impl Ink for Vec3 {
    fn to_egui(self) -> Color32 {
        self.extend(1.0).to_egui()
    }
}

/// Gives the interface the typeface Hack. It is inlined so that a game with a font of its own does not carry it.
#[inline]
pub fn use_plain_font(interface: &egui::Context) {
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("Hack".into(), Arc::new(FontData::from_static(epaint_default_fonts::HACK_REGULAR)));
    fonts
        .families
        .extend([FontFamily::Proportional, FontFamily::Monospace].map(|family| (family, vec!["Hack".into()])));
    interface.set_fonts(fonts);
}

impl Canvas {
    /// With [`crate::Frame::screen`] as its size, its places are the pointer's and the lens's.
    pub fn new(ui: &egui::Ui, size: Vec2) -> Self {
        let window = ui.ctx().content_rect().size();
        let (window, size) = (vec2(window.x, window.y), size.max(Vec2::splat(f32::EPSILON)));
        let scale = (window / size).min_element();
        Self { size, painter: ui.painter().clone(), corner: (window - size * scale) / 2.0, scale }
    }

    /// Covers the whole window, beyond the canvas too.
    pub fn fill(&self, ink: impl Ink) {
        self.painter.rect_filled(self.painter.ctx().content_rect(), 0.0, ink.to_egui());
    }

    pub fn rectangle(&self, centre: Vec2, size: Vec2, rounding: f32, ink: impl Ink) {
        let place = Rect::from_min_max(self.point(centre - size / 2.0), self.point(centre + size / 2.0));
        self.painter.rect_filled(place, rounding * self.scale, ink.to_egui());
    }

    /// A gauge, filled from the left up to a share of its width.
    pub fn bar(&self, centre: Vec2, size: Vec2, filled: f32, ink: impl Ink) {
        let width = size.x * filled.clamp(0.0, 1.0);
        self.rectangle(centre, size, 2.0, Vec3::ONE.extend(0.16));
        self.rectangle(centre - Vec2::X * (size.x - width) / 2.0, size.with_x(width), 2.0, ink);
    }

    pub fn disc(&self, centre: Vec2, radius: f32, ink: impl Ink) {
        self.painter.circle_filled(self.point(centre), radius * self.scale, ink.to_egui());
    }

    pub fn ring(&self, centre: Vec2, radius: f32, width: f32, ink: impl Ink) {
        self.painter.circle_stroke(self.point(centre), radius * self.scale, (width * self.scale, ink.to_egui()));
    }

    pub fn line(&self, points: impl IntoIterator<Item = Vec2>, width: f32, ink: impl Ink) {
        self.painter.line(self.points(points), Stroke::new(width * self.scale, ink.to_egui()));
    }

    /// It must be convex, with its corners clockwise.
    pub fn polygon(&self, corners: impl IntoIterator<Item = Vec2>, ink: impl Ink) {
        self.painter.add(egui::Shape::convex_polygon(self.points(corners), ink.to_egui(), Stroke::NONE));
    }

    pub fn text(&self, centre: Vec2, height: f32, words: impl ToString, ink: impl Ink) {
        let font = FontId::proportional((height * self.scale).max(1.0));
        self.painter.text(self.point(centre), Align2::CENTER_CENTER, words, font, ink.to_egui());
    }

    /// A line of text on a dark strip, which can be read against anything.
    pub fn label(&self, centre: Vec2, height: f32, words: &str, ink: impl Ink) {
        self.rectangle(
            centre,
            vec2(self.width_of(words, height) + height * 1.4, height * 1.7),
            8.0,
            PANEL.extend(0.75),
        );
        self.text(centre, height, words, ink);
    }

    /// A dark panel with a title and some lines, for the start or the end of a game.
    pub fn card(&self, centre: Vec2, title: &str, lines: &[&str], ink: impl Ink) {
        let widest = lines.iter().map(|line| self.width_of(line, 19.0)).fold(self.width_of(title, 52.0), f32::max);
        let size = vec2(widest + 64.0, 130.0 + 30.0 * lines.len() as f32);
        self.rectangle(centre, size + 4.0, 16.0, Vec3::ONE.extend(0.25));
        self.rectangle(centre, size, 14.0, PANEL.extend(0.94));
        let top = centre - Vec2::Y * size.y / 2.0;
        self.text(top + Vec2::Y * 56.0, 52.0, title, ink);
        for (row, line) in lines.iter().enumerate() {
            self.text(top + Vec2::Y * (118.0 + 30.0 * row as f32), 19.0, line, rgb(0xe6ecf5));
        }
    }

    fn width_of(&self, words: &str, height: f32) -> f32 {
        self.painter.layout_no_wrap(words.into(), FontId::proportional(height), Color32::WHITE).size().x
    }

    fn point(&self, place: Vec2) -> Pos2 {
        (self.corner + place * self.scale).to_array().into()
    }

    fn points(&self, places: impl IntoIterator<Item = Vec2>) -> Vec<Pos2> {
        places.into_iter().map(|place| self.point(place)).collect()
    }
}
