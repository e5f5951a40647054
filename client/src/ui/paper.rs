//! Parchment and sealing wax, as shapes.

use std::f32::consts::TAU;

use independencia_engine::Image;
use independencia_engine::egui::epaint::{Mesh, Vertex};
use independencia_engine::egui::{self, Color32, Id, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use independencia_engine::glam::{self, UVec2};

use super::theme::{self, FADED_INK, GILT, INK, WAX};
use crate::art::noise::{smooth, tiling};
use crate::art::palette::rgb;

const TEXELS: u32 = 256;
/// The pattern repeats after this many points.
const SPAN: f32 = 512.0;
/// Multiplies the paper where hands have held it.
const THUMBED: Color32 = Color32::from_rgb(0xd8, 0xbc, 0x8c);
/// Points between the corners of a torn edge.
const TEAR_STEP: f32 = 9.0;

pub fn load(context: &egui::Context) {
    let paper = Image::paint(UVec2::splat(TEXELS), |texel| {
        let at = texel.as_vec2() / TEXELS as f32;
        let layers = [(4, 0.17), (16, 0.1), (64, 0.05), (256, 0.06)];
        let stain: f32 = layers.iter().map(|&(cells, depth)| tiling(at * cells as f32, cells, 1) * depth).sum();
        rgb(0xfcf3d9).lerp(rgb(0xd2b27a), stain).extend(1.0)
    });
    let paper = context.load_texture("paper", paper.to_egui(), egui::TextureOptions::LINEAR_REPEAT);
    context.data_mut(|data| data.insert_temp(Id::unique("paper"), paper));
}

/// Paper within an outline that goes round `rect`, darker for `wear` points in from its edge.
fn leaf(context: &egui::Context, rect: Rect, outline: &[Pos2], wear: f32) -> Shape {
    let texture = context.data(|data| data.get_temp::<egui::TextureHandle>(Id::unique("paper")));
    let mut mesh = Mesh::with_texture(texture.map(|paper| paper.id()).unwrap_or_default());
    let vertex = |pos: Pos2, color| Vertex { pos, uv: ((pos - rect.min) / SPAN).to_pos2(), color };
    let (wear, count) = (wear.min(rect.size().min_elem() / 2.0), outline.len() as u32);
    let (worn, clean) = (rect.shrink(wear * 0.25), rect.shrink(wear));
    for (index, &point) in (0..).zip(outline) {
        let half_clean = vertex(worn.clamp(point), THUMBED.lerp_to_gamma(Color32::WHITE, 0.68));
        mesh.vertices.extend([vertex(point, THUMBED), half_clean, vertex(clean.clamp(point), Color32::WHITE)]);
        for (here, next) in [0, 1].map(|ring| (index * 3 + ring, (index + 1) % count * 3 + ring)) {
            mesh.indices.extend([here, next, here + 1, here + 1, next, next + 1]);
        }
    }
    let first = count * 3;
    mesh.vertices.extend(corners(clean).map(|corner| vertex(corner, Color32::WHITE)));
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    Shape::mesh(mesh)
}

fn corners(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

/// A large sheet with a torn edge and a ruled border, which lies over the scene.
pub fn torn(context: &egui::Context, rect: Rect) -> Vec<Shape> {
    let (ends, mut outline) = (corners(rect), Vec::new());
    for side in 0..ends.len() {
        let (from, along) = (ends[side], ends[(side + 1) % ends.len()] - ends[side]);
        let steps = (along.length() / TEAR_STEP).ceil().max(1.0);
        outline.extend((0..steps as u32).map(|step| {
            let at = glam::vec2(step as f32, side as f32 * 7.0);
            let depth = smooth(at * 0.13, 5) * 3.0 + smooth(at * 0.9, 6).powi(3) * 3.0;
            from + along * (step as f32 / steps) - along.normalized().rot90() * depth
        }));
    }
    let shadow = egui::Shadow { offset: [0, 7], blur: 26, spread: 0, color: Color32::from_black_alpha(130) };
    let rule = rect.shrink(13.0);
    let mut shapes = vec![
        shadow.as_shape(rect, 4).into(),
        leaf(context, rect, &outline, 70.0),
        Shape::closed_line(outline, Stroke::new(1.2, FADED_INK)),
        Shape::rect_stroke(rule, 0, Stroke::new(1.5, INK.gamma_multiply(0.8)), StrokeKind::Inside),
        Shape::rect_stroke(rule.shrink(4.0), 0, Stroke::new(0.7, FADED_INK), StrokeKind::Inside),
    ];
    shapes.extend(corners(rule.shrink(2.0)).map(|corner| lozenge(corner, 7.0)));
    shapes
}

/// With no edge of its own, for what has a frame already.
pub fn plain(context: &egui::Context, rect: Rect) -> Shape {
    leaf(context, rect, &corners(rect), 12.0)
}

/// A small sheet in a frame of dark wood and gilt.
pub fn framed(context: &egui::Context, rect: Rect) -> Vec<Shape> {
    let mut shapes = vec![
        leaf(context, rect, &corners(rect), 18.0),
        Shape::rect_stroke(rect, 1, Stroke::new(3.0, INK), StrokeKind::Inside),
        Shape::rect_stroke(rect.shrink(3.0), 0, Stroke::new(1.2, GILT), StrokeKind::Inside),
    ];
    shapes.extend(corners(rect.shrink(4.0)).map(|corner| lozenge(corner, 4.0)));
    shapes
}

pub fn lozenge(centre: Pos2, radius: f32) -> Shape {
    let points = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius);
    Shape::convex_polygon(points.into(), WAX, Stroke::NONE)
}

/// A blob of wax with a ring pressed into it. Each `salt` gives it another outline.
pub fn paint_seal(painter: &Painter, centre: Pos2, radius: f32, wax: Color32, salt: u32) {
    const POINTS: u32 = 48;
    let toned = |towards, share| wax.lerp_to_gamma(towards, share);
    let blob = |centre: Pos2| -> Vec<Pos2> {
        let point = |step: u32| {
            let turn = step as f32 / POINTS as f32;
            let spill = tiling(glam::vec2(turn * 16.0, 0.0), 16, salt) + tiling(glam::vec2(turn * 4.0, 0.0), 4, !salt);
            centre + Vec2::angled(turn * TAU) * radius * (0.9 + 0.075 * spill)
        };
        (0..POINTS).map(point).collect()
    };
    let line = (radius * 0.06).clamp(1.0, 4.0);
    painter.add(Shape::convex_polygon(
        blob(centre + vec2(0.6, 1.6) * line),
        Color32::from_black_alpha(70),
        Stroke::NONE,
    ));
    painter.add(Shape::convex_polygon(blob(centre), wax, Stroke::new(1.0, toned(Color32::BLACK, 0.4))));
    let (ring, relief) = (radius * 0.72, Vec2::splat(line * 0.55));
    painter.circle_stroke(centre + relief, ring, Stroke::new(line, toned(Color32::WHITE, 0.22)));
    painter.circle(centre, ring, toned(Color32::BLACK, 0.14), Stroke::new(line, toned(Color32::BLACK, 0.42)));
    let gleam = (0..10).map(|step| centre + Vec2::angled(3.45 + step as f32 * 0.11) * radius * 0.85);
    painter.add(Shape::line(gleam.collect(), Stroke::new(line * 0.8, toned(Color32::WHITE, 0.35))));
}

/// The game's own, with its year.
pub fn paint_great_seal(painter: &Painter, centre: Pos2, radius: f32) {
    paint_seal(painter, centre, radius, WAX, 7);
    let year = painter.layout_no_wrap("1781".into(), theme::bold(48.0), GILT);
    let mut year = Shape::galley((year.size() / -2.0).to_pos2(), year, GILT);
    // Scaled as a picture, since every new size of type would have to be cut afresh.
    year.transform(egui::emath::TSTransform::new(centre.to_vec2(), radius / 90.0));
    painter.add(year);
    for way in [Vec2::UP, Vec2::DOWN] {
        let points =
            [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|tip| centre + (way * 0.42 + tip * 0.1) * radius);
        painter.add(Shape::convex_polygon(points.into(), GILT, Stroke::NONE));
    }
}
