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

fn fitted(line: Line, rect: Rect) -> Vec<Pos2> {
    line.iter().map(|&(x, y)| rect.center() + vec2(x, y) * rect.size() / 2.0).collect()
}

impl Icon {
    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        painter.extend(self.0.iter().map(|line| Shape::line(fitted(line, rect), Stroke::new(2.2, colour))));
    }
}

pub fn paint_shield(painter: &Painter, rect: Rect, side: Side) {
    painter.add(Shape::convex_polygon(fitted(SHIELD, rect), theme::of_side(side), Stroke::new(1.5, INK)));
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
