//! Small pictures drawn with a pen: the sides' shields and the commands' icons.

use independencia_engine::egui::{Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};
use independencia_world::Side;

use super::theme::{self, GILT, INK, PALE, WAX};

type Line = &'static [(f32, f32)];

const SHIELD: Line = &[(-0.8, -0.9), (0.8, -0.9), (0.8, 0.15), (0.55, 0.65), (0.0, 1.0), (-0.55, 0.65), (-0.8, 0.15)];

/// Lines in a square from -1 to 1.
#[derive(Clone, Copy)]
pub struct Icon(&'static [Line]);

pub const CROSSED_SWORDS: Icon = Icon(&[
    &[(-0.9, 0.9), (0.9, -0.9)],
    &[(0.9, 0.9), (-0.9, -0.9)],
    &[(-0.85, 0.25), (-0.25, 0.85)],
    &[(0.85, 0.25), (0.25, 0.85)],
]);
pub const BARRED: Icon = Icon(&[
    &[
        (-0.4, -0.9),
        (0.4, -0.9),
        (0.9, -0.4),
        (0.9, 0.4),
        (0.4, 0.9),
        (-0.4, 0.9),
        (-0.9, 0.4),
        (-0.9, -0.4),
        (-0.4, -0.9),
    ],
    &[(-0.45, 0.0), (0.45, 0.0)],
]);
pub const PLANTED_FLAG: Icon =
    Icon(&[&[(-0.4, 0.9), (-0.4, -0.9), (0.8, -0.45), (-0.4, 0.0)], &[(-0.9, 0.9), (0.2, 0.9)]]);
pub const TO_AND_FRO: Icon = Icon(&[
    &[(-0.9, -0.45), (0.85, -0.45)],
    &[(0.45, -0.85), (0.9, -0.45), (0.45, -0.05)],
    &[(0.9, 0.45), (-0.85, 0.45)],
    &[(-0.45, 0.05), (-0.9, 0.45), (-0.45, 0.85)],
]);
pub const BUCKLER: Icon = Icon(&[SHIELD, &[(-0.8, 0.15), (-0.8, -0.9)], &[(0.0, -0.9), (0.0, 1.0)]]);
pub const HORN: Icon = Icon(&[
    &[(-0.95, -0.15), (0.2, -0.65), (0.2, 0.65), (-0.95, 0.15), (-0.95, -0.15)],
    &[(0.5, -0.4), (0.95, -0.7)],
    &[(0.5, 0.0), (1.0, 0.0)],
    &[(0.5, 0.4), (0.95, 0.7)],
]);
pub const VOLLEY: Icon = Icon(&[
    &[(-0.95, -0.45), (0.4, -0.7)],
    &[(-0.95, 0.1), (0.4, -0.05)],
    &[(-0.95, 0.65), (0.4, 0.6)],
    &[(0.65, -0.75), (1.0, -0.8)],
    &[(0.65, -0.08), (1.0, -0.12)],
    &[(0.65, 0.6), (1.0, 0.58)],
]);
pub const BLADE: Icon =
    Icon(&[&[(-0.9, 0.9), (0.9, -0.9), (0.8, -0.4), (-0.25, 0.55)], &[(-0.85, 0.15), (-0.15, 0.85)]]);
pub const HAMMER: Icon =
    Icon(&[&[(-0.85, 0.9), (0.25, -0.2)], &[(-0.2, -0.6), (0.15, -0.95), (0.95, -0.15), (0.6, 0.2), (-0.2, -0.6)]]);
pub const HOUSE: Icon =
    Icon(&[&[(-1.0, 0.0), (0.0, -0.9), (1.0, 0.0)], &[(-0.7, -0.25), (-0.7, 0.9), (0.7, 0.9), (0.7, -0.25)]]);
pub const RUIN: Icon =
    Icon(&[&[(-0.8, 0.9), (-0.8, -0.8), (-0.3, -0.2), (0.0, -0.5), (0.3, 0.3), (0.8, 0.1), (0.8, 0.9), (-0.8, 0.9)]]);
pub const FEW_COINS: Icon = Icon(&[&[(-0.55, 0.75), (0.55, 0.75)], &[(-0.55, 0.35), (0.55, 0.35)]]);
pub const MANY_COINS: Icon = Icon(&[
    &[(-1.0, 0.75), (-0.1, 0.75)],
    &[(-1.0, 0.35), (-0.1, 0.35)],
    &[(-0.95, -0.05), (-0.05, -0.05)],
    &[(0.1, 0.75), (1.0, 0.75)],
    &[(0.1, 0.35), (1.0, 0.35)],
    &[(0.15, -0.05), (1.0, -0.05)],
    &[(0.05, -0.45), (0.95, -0.45)],
    &[(0.1, -0.85), (1.0, -0.85)],
]);
pub const PERSON: Icon = Icon(&[
    &[(-0.8, -0.45), (0.8, -0.45)],
    &[(-0.35, -0.45), (-0.25, -0.9), (0.25, -0.9), (0.35, -0.45), (0.0, 0.05), (-0.35, -0.45)],
    &[(-0.8, 0.95), (-0.6, 0.3), (0.0, 0.1), (0.6, 0.3), (0.8, 0.95)],
]);
pub const TICK: Icon = Icon(&[&[(-0.8, 0.0), (-0.2, 0.7), (0.95, -0.85)]]);
pub const CROSS: Icon = Icon(&[&[(-0.9, -0.9), (0.9, 0.9)], &[(0.9, -0.9), (-0.9, 0.9)]]);

fn fitted(line: Line, rect: Rect) -> Vec<Pos2> {
    line.iter().map(|&(x, y)| rect.center() + vec2(x, y) * rect.size() / 2.0).collect()
}

impl Icon {
    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        painter.extend(self.0.iter().map(|line| Shape::line(fitted(line, rect), Stroke::new(2.2, colour))));
    }
}

pub fn paint_blank_shield(painter: &Painter, rect: Rect, colour: Color32) {
    painter.add(Shape::convex_polygon(fitted(SHIELD, rect), colour, Stroke::new(1.5, INK)));
}

pub fn paint_shield(painter: &Painter, rect: Rect, side: Side) {
    paint_blank_shield(painter, rect, theme::of_side(side));
    match side {
        Side::Comuneros => {
            let lozenge: Line = &[(0.0, -0.6), (0.4, -0.05), (0.0, 0.5), (-0.4, -0.05)];
            painter.add(Shape::convex_polygon(fitted(lozenge, rect), GILT, Stroke::NONE));
        }
        Side::Spanish => {
            let arms: [Line; 2] = [&[(-0.5, -0.62), (0.45, 0.45)], &[(0.5, -0.62), (-0.45, 0.45)]];
            for (width, colour) in [(0.17, PALE), (0.08, WAX)] {
                painter
                    .extend(arms.map(|arm| Shape::line(fitted(arm, rect), Stroke::new(rect.width() * width, colour))));
            }
        }
    }
}

pub fn shield(ui: &mut Ui, size: f32, side: Side) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    paint_shield(ui.painter(), rect, side);
}
