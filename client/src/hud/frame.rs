//! The frame round a match: dark timber along the screen's edges, with gilt lines and inlays of parchment.

use std::f32::consts::TAU;

use independencia_engine::Image;
use independencia_engine::egui::epaint::{Mesh, Vertex};
use independencia_engine::egui::{
    self, Color32, Id, LayerId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureHandle, Ui, pos2, vec2,
};
use independencia_engine::glam::{UVec2, Vec3};

use crate::ui::paper;
use crate::ui::theme::GILT;

pub const BAR_HEIGHT: f32 = 30.0;
pub const PITCH: Color32 = Color32::from_rgb(0x17, 0x0e, 0x08);
const RAIL_HEIGHT: f32 = 12.0;
/// What is cut from a corner that stands out into the field.
const CHAMFER: f32 = 10.0;
/// Timber runs this far off the screen, where its edge is not seen.
const BLEED: f32 = 24.0;
const GRAIN_TEXELS: u32 = 128;
/// The grain repeats after so many points, across and down.
const GRAIN_SPAN: egui::Vec2 = vec2(620.0, 96.0);

/// It paints under every panel, in the order in which it is asked.
pub struct Timber {
    painter: Painter,
    grain: TextureHandle,
}

/// Takes the clicks in `rect`, which then do not reach the field.
pub fn panel<R>(context: &egui::Context, name: &str, rect: Rect, add: impl FnOnce(&mut Ui) -> R) -> R {
    let area = egui::Area::new(Id::unique(name)).fixed_pos(rect.min).constrain(false).fade_in(false);
    let shown = area.show(context, |ui| {
        ui.set_min_size(rect.size().max(egui::Vec2::ZERO));
        add(ui)
    });
    shown.inner
}

/// A convex outline, given clockwise, moved inward.
fn inset(outline: &[Pos2], by: f32) -> Vec<Pos2> {
    let corner = |index: usize| outline[index % outline.len()];
    let inward = |edge: usize| -(corner(edge + 1) - corner(edge)).normalized().rot90();
    let moved = |index: usize| {
        let (before, after) = (inward(index + outline.len() - 1), inward(index));
        corner(index) + (before + after) * by / (1.0 + before.dot(after))
    };
    (0..outline.len()).map(moved).collect()
}

pub fn stud(painter: &Painter, at: Pos2) {
    painter.circle(at, 2.8, GILT, Stroke::new(1.0, PITCH));
    painter.circle_filled(at - vec2(0.7, 0.8), 0.9, Color32::from_rgb(0xff, 0xf0, 0xc0));
}

/// A hollow in the timber.
pub fn recess(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect.translate(vec2(0.0, 1.0)), 3, Color32::from_white_alpha(16));
    painter.rect(rect, 3, Color32::from_black_alpha(150), Stroke::new(1.0, PITCH), StrokeKind::Inside);
}

/// Parchment let into the timber.
pub fn inlay(painter: &Painter, rect: Rect) {
    painter.add(paper::plain(painter.ctx(), rect));
    painter.rect_stroke(rect, 0, Stroke::new(1.5, PITCH), StrokeKind::Outside);
}

impl Timber {
    pub fn new(context: &egui::Context) -> Self {
        let grain = Image::paint(UVec2::splat(GRAIN_TEXELS), |texel| {
            let at = texel.as_vec2() / GRAIN_TEXELS as f32 * TAU;
            let drift = at.y + 0.16 * (at.x + 2.0 * at.y).sin() + 0.05 * (3.0 * at.x - at.y).sin();
            let lines = [(3.0, 0.1), (11.0, 0.07), (23.0, 0.06), (41.0, 0.05)];
            let shade: f32 = lines.iter().map(|(count, depth)| (drift * count + count).sin() * depth).sum();
            (Vec3::new(0.29, 0.175, 0.105) * (1.0 + shade * 0.8)).extend(1.0)
        });
        let grain = context.load_texture("timber", grain.to_egui(), egui::TextureOptions::LINEAR_REPEAT);
        Self { painter: context.layer_painter(LayerId::background()), grain }
    }

    /// To be called at the start of each frame, since the screen's size may have changed.
    pub fn begin(&mut self, context: &egui::Context) {
        self.painter = context.layer_painter(LayerId::background());
    }

    pub fn painter(&self) -> &Painter {
        &self.painter
    }

    /// `outline` is convex and clockwise.
    pub fn board(&self, outline: &[Pos2]) {
        for (reach, alpha) in [(14.0, 16), (9.0, 26), (5.0, 44)] {
            self.painter.add(Shape::closed_line(outline.into(), Stroke::new(reach, Color32::from_black_alpha(alpha))));
        }
        let (mut mesh, span) = (Mesh::with_texture(self.grain.id()), Rect::from_points(outline).y_range());
        for (index, &pos) in (0..).zip(outline) {
            let color = Color32::from_gray(egui::remap(pos.y, span, 255.0..=170.0) as u8);
            mesh.vertices.push(Vertex { pos, uv: (pos.to_vec2() / GRAIN_SPAN).to_pos2(), color });
            if index >= 2 {
                mesh.add_triangle(0, index - 1, index);
            }
        }
        self.painter.add(mesh);
        self.painter.add(Shape::closed_line(outline.into(), Stroke::new(2.0, PITCH)));
        self.painter.add(Shape::closed_line(inset(outline, 2.2), Stroke::new(1.6, GILT)));
        self.painter.add(Shape::closed_line(inset(outline, 3.8), Stroke::new(1.0, PITCH.gamma_multiply(0.8))));
    }

    /// Along the top of the screen and, if there is a console, along its foot.
    pub fn rails(&self, has_console: bool) {
        let screen = self.painter.ctx().content_rect();
        let wide = screen.expand(BLEED);
        let foot = has_console.then(|| wide.with_min_y(screen.bottom() - RAIL_HEIGHT));
        for rect in foot.into_iter().chain([wide.with_max_y(BAR_HEIGHT)]) {
            self.board(&[rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]);
        }
    }

    /// A block that stands on the foot of the screen.
    pub fn block(&self, rect: Rect) {
        let screen = self.painter.ctx().content_rect();
        let left = if rect.left() <= screen.left() { rect.left() - BLEED } else { rect.left() };
        let right = if rect.right() >= screen.right() { rect.right() + BLEED } else { rect.right() };
        let (top, shoulder, bottom) = (rect.top(), rect.top() + CHAMFER, rect.bottom() + BLEED);
        self.board(&[
            pos2(left, bottom),
            pos2(left, shoulder),
            pos2(left + CHAMFER, top),
            pos2(right - CHAMFER, top),
            pos2(right, shoulder),
            pos2(right, bottom),
        ]);
    }

    /// A board that hangs from above, and narrows by `taper` on each side.
    pub fn hanging(&self, rect: Rect, taper: f32) {
        let (top, shoulder) = (rect.top() - BLEED, rect.bottom() - taper);
        self.board(&[
            pos2(rect.left(), top),
            pos2(rect.right(), top),
            pos2(rect.right(), shoulder),
            pos2(rect.right() - taper, rect.bottom()),
            pos2(rect.left() + taper, rect.bottom()),
            pos2(rect.left(), shoulder),
        ]);
    }
}
