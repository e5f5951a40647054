//! The valley of the Suárez, as a mapmaker of the time might have drawn it. Places are in degrees north and west.

use std::f32::consts::TAU;

use independencia_engine::egui::{
    Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, epaint, pos2, vec2,
};
use independencia_engine::glam::{self, ivec2};

use crate::art::noise::{chance, chance_point, smooth};
use crate::text::Text;
use crate::ui::theme::{self, AGED, FADED_INK, INK, LAUREL, PALE, PARCHMENT, WAX};

pub type Place = (f32, f32);

pub const SIZE: Vec2 = vec2(520.0, 500.0);
const MIDDLE: Place = (6.16, 73.49);
/// This near the equator a degree is as long either way.
const POINTS_PER_DEGREE: f32 = 480.0;
const LEAGUES_PER_DEGREE: f32 = 20.0;
const WATER: Color32 = Color32::from_rgb(0x4c, 0x84, 0x92);

const SOCORRO: Place = (6.467, 73.267);
const OIBA: Place = (6.264, 73.299);
const VELEZ: Place = (6.013, 73.674);
const PUENTE_REAL: Place = (5.883, 73.683);
const SABOYA: Place = (5.696, 73.765);

pub const MARCH: &[Place] =
    &[SOCORRO, (6.37, 73.26), OIBA, (6.16, 73.41), (6.08, 73.54), VELEZ, (5.95, 73.69), PUENTE_REAL];
pub const COLUMN: &[Place] = &[(5.64, 73.8), SABOYA, (5.78, 73.75), (5.83, 73.72), PUENTE_REAL];

/// With the corner of its name that lies towards it, and whether it is on the march.
const TOWNS: [(&str, Place, Align2, bool); 8] = [
    ("El Socorro", SOCORRO, Align2::LEFT_CENTER, true),
    ("Oiba", OIBA, Align2::LEFT_CENTER, true),
    ("Vélez", VELEZ, Align2::RIGHT_CENTER, true),
    ("Puente Real", PUENTE_REAL, Align2::RIGHT_CENTER, true),
    ("San Gil", (6.555, 73.134), Align2::LEFT_CENTER, false),
    ("Charalá", (6.285, 73.147), Align2::LEFT_CENTER, false),
    ("Moniquirá", (5.876, 73.573), Align2::LEFT_CENTER, false),
    ("Saboyá", SABOYA, Align2::LEFT_CENTER, false),
];

/// Each runs downstream, with its width at its mouth.
const RIVERS: [(&[Place], f32); 4] = [
    (
        &[
            (5.63, 73.78),
            (5.76, 73.72),
            (5.875, 73.675),
            (5.94, 73.6),
            (6.04, 73.54),
            (6.14, 73.49),
            (6.25, 73.43),
            (6.34, 73.38),
            (6.46, 73.31),
            (6.56, 73.28),
            (6.69, 73.25),
        ],
        5.0,
    ),
    (&[(6.15, 73.17), (6.29, 73.16), (6.44, 73.12), (6.54, 73.15), (6.53, 73.22), (6.56, 73.28)], 2.6),
    (&[(6.14, 73.25), (6.22, 73.27), (6.275, 73.325), (6.34, 73.38)], 2.2),
    (&[(5.72, 73.53), (5.86, 73.58), (5.94, 73.6)], 2.0),
];

/// Each name, where it lies, and its tilt in radians.
const NAMES: [(&str, Place, f32); 3] =
    [("Río Suárez", (6.27, 73.465), -1.03), ("Río Fonce", (6.385, 73.1), -1.35), ("Oibita", (6.16, 73.225), 1.3)];

pub struct Valley {
    pub rect: Rect,
    painter: Painter,
}

impl Valley {
    /// Draws the land. Roads and then [`Valley::towns`] go over it.
    pub fn show(ui: &mut Ui, text: &Text) -> Self {
        let (rect, _) = ui.allocate_exact_size(SIZE, Sense::hover());
        let valley = Self { rect, painter: ui.painter_at(rect) };
        valley.painter.rect_filled(rect, 0, AGED.gamma_multiply(0.5));
        valley.land();
        valley.furniture(text);
        ui.painter().rect_stroke(rect, 0, Stroke::new(2.0, INK), StrokeKind::Inside);
        ui.painter().rect_stroke(rect.shrink(5.0), 0, Stroke::new(0.8, INK), StrokeKind::Inside);
        valley
    }

    pub fn point(&self, (north, west): Place) -> Pos2 {
        self.rect.center() + vec2(MIDDLE.1 - west, MIDDLE.0 - north) * POINTS_PER_DEGREE
    }

    /// A line through the places, rounded off, that wanders by so many points.
    fn curve(&self, places: &[Place], wander: f32) -> Vec<Pos2> {
        let mut points: Vec<Pos2> = places.iter().map(|&place| self.point(place)).collect();
        for _ in 0..3 {
            let cut = points.windows(2).flat_map(|pair| [0.25, 0.75].map(|along| pair[0].lerp(pair[1], along)));
            points = points.first().copied().into_iter().chain(cut).chain(points.last().copied()).collect();
        }
        let wobble = |point: Pos2| {
            let at = glam::Vec2::from(<[f32; 2]>::from(point - self.rect.min)) * 0.06;
            point + (vec2(smooth(at, 1), smooth(at, 2)) - Vec2::splat(0.5)) * wander
        };
        points.into_iter().map(wobble).collect()
    }

    fn land(&self) {
        let rivers = RIVERS.map(|(places, width)| (self.curve(places, 13.0), width));
        let mut wash = epaint::Mesh::default();
        for &centre in rivers.iter().flat_map(|(course, width)| course.iter().step_by(if *width > 3.0 { 3 } else { 6 }))
        {
            let first = wash.vertices.len() as u32;
            wash.colored_vertex(centre, LAUREL.gamma_multiply(0.075));
            for step in 0..12 {
                wash.colored_vertex(centre + Vec2::angled(step as f32 * TAU / 12.0) * 70.0, Color32::TRANSPARENT);
                wash.add_triangle(first, first + 1 + step, first + 1 + (step + 1) % 12);
            }
        }
        self.painter.add(wash);
        let roads = [MARCH, COLUMN].map(|road| self.curve(road, 0.0));
        let lines = rivers.iter().map(|(course, _)| course).chain(&roads);
        let busy: Vec<Pos2> = lines.flat_map(|line| line.iter().step_by(3).copied()).collect();
        self.relief(&busy);
        for (course, width) in &rivers {
            let reaches = course.windows(9).step_by(7).chain(course.rchunks(9).take(1));
            let count = (course.len() / 7) as f32;
            for (index, reach) in reaches.enumerate() {
                let width = 1.0 + (width - 1.0) * (index as f32 / count).min(1.0);
                self.painter.add(Shape::line(reach.to_vec(), Stroke::new(width, WATER)));
            }
        }
        self.painter.extend(roads.iter().flat_map(|road| Shape::dotted_line(road, FADED_INK, 6.0, 1.2)));
    }

    /// Hills, which grow with their distance from the `busy` points, and trees among the nearer ones.
    fn relief(&self, busy: &[Pos2]) {
        const STEP: Vec2 = vec2(34.0, 21.0);
        let names = TOWNS.map(|(name, place, corner, is_chief)| {
            let size = vec2(name.len() as f32 * if is_chief { 10.5 } else { 7.5 } + 40.0, 24.0);
            corner.anchor_size(self.point(place), size).expand2(vec2(14.0, 10.0)).translate(vec2(0.0, 8.0))
        });
        let clearings = [self.cartouche().expand(14.0), self.rose_and_scale().expand(10.0), self.way_out()];
        for cell in
            (1..=(SIZE.y / STEP.y) as i32).flat_map(|y| (0..=(SIZE.x / STEP.x) as i32).map(move |x| ivec2(x, y)))
        {
            let within =
                cell.as_vec2() + chance_point(cell, 1) * 0.7 + glam::vec2((cell.y % 2) as f32 * 0.5 - 0.5, 0.0);
            let foot = self.rect.min + vec2(within.x, within.y) * STEP;
            let distance = busy.iter().map(|point| point.distance(foot)).fold(f32::MAX, f32::min);
            let ridge = smooth(cell.as_vec2() * glam::vec2(0.45, 0.25), 9);
            if names.iter().chain(&clearings).any(|taken| taken.contains(foot)) || distance < 30.0 {
                continue;
            } else if distance > 48.0 && ridge > 0.3 {
                self.hill(foot, (9.0 + distance * 0.06).min(17.0) + ridge * 9.0, chance(cell, 2) - 0.5);
            } else if chance(cell, 3) > 0.35 {
                [vec2(-5.0, 0.0), vec2(5.0, -3.0)].into_iter().for_each(|step| self.tree(foot + step));
            }
        }
    }

    fn hill(&self, foot: Pos2, size: f32, lean: f32) {
        let at = |x: f32, y: f32| foot + vec2(x + lean * y * 0.4, -y) * size;
        let outline = [at(-1.1, 0.0), at(-0.55, 0.55), at(-0.12, 0.97), at(0.08, 1.0), at(0.5, 0.6), at(1.1, 0.0)];
        self.painter.add(Shape::convex_polygon(outline.into(), PARCHMENT, Stroke::NONE));
        let shaded = vec![at(0.08, 1.0), at(0.5, 0.6), at(1.1, 0.0), at(0.2, 0.0)];
        self.painter.add(Shape::convex_polygon(shaded, FADED_INK.gamma_multiply(0.28), Stroke::NONE));
        self.painter.add(Shape::line(outline.into(), Stroke::new(1.1, FADED_INK)));
        for (x, y) in [(0.12, 0.85), (0.36, 0.62), (0.6, 0.4)] {
            self.painter.line_segment([at(x, y), at(x + 0.04, y * 0.3)], Stroke::new(0.7, FADED_INK));
        }
    }

    fn tree(&self, foot: Pos2) {
        self.painter.vline(foot.x, foot.y - 4.0..=foot.y, Stroke::new(1.0, FADED_INK));
        self.painter.circle(foot - vec2(0.0, 7.0), 3.6, LAUREL.lerp_to_gamma(AGED, 0.5), Stroke::new(0.7, FADED_INK));
    }

    fn cartouche(&self) -> Rect {
        Rect::from_min_size(self.rect.min + vec2(18.0, 18.0), vec2(230.0, 74.0))
    }

    fn rose_and_scale(&self) -> Rect {
        Rect::from_min_max(self.rect.max - vec2(150.0, 165.0), self.rect.max)
    }

    fn way_out(&self) -> Rect {
        Rect::from_min_size(self.rect.left_bottom() - vec2(0.0, 46.0), vec2(130.0, 70.0))
    }

    fn furniture(&self, text: &Text) {
        let (painter, cartouche) = (&self.painter, self.cartouche());
        let write = |at, words: String, font, colour| painter.text(at, Align2::CENTER_CENTER, words, font, colour);
        painter.rect(cartouche, 8, PALE, Stroke::new(1.5, INK), StrokeKind::Inside);
        painter.rect_stroke(cartouche.shrink(4.0), 6, Stroke::new(0.7, WAX), StrokeKind::Inside);
        write(cartouche.center() - vec2(0.0, 11.0), text.get("valley-title"), theme::bold(21.0), WAX);
        write(cartouche.center() + vec2(0.0, 14.0), text.get("valley-subtitle"), theme::italic(15.0), INK);
        write(self.way_out().center() - vec2(8.0, 8.0), text.get("valley-to-santafe"), theme::italic(15.0), INK);
        for (name, place, angle) in NAMES {
            let words = painter.layout_no_wrap(name.into(), theme::italic(15.0), WATER.lerp_to_gamma(INK, 0.4));
            let shape = epaint::TextShape::new(self.point(place) - words.size() / 2.0, words, INK);
            painter.add(shape.with_angle_and_anchor(angle, Align2::CENTER_CENTER));
        }

        let rose = self.rose_and_scale().center() - vec2(0.0, 14.0);
        painter.circle_stroke(rose, 25.0, Stroke::new(0.8, INK));
        for point in [1, 3, 5, 7, 0, 2, 4, 6] {
            let way = Vec2::angled(point as f32 * TAU / 8.0);
            let tip = rose + way * if point % 2 == 0 { 40.0 } else { 24.0 };
            for (side, fill) in [(1.0, if point == 6 { WAX } else { INK }), (-1.0, PALE)] {
                let half = vec![rose, rose + (way + way.rot90() * side) * 6.0, tip];
                painter.add(Shape::convex_polygon(half.clone(), fill, Stroke::NONE));
                painter.add(Shape::line(half[1..].to_vec(), Stroke::new(0.7, INK)));
            }
        }
        write(rose - vec2(0.0, 51.0), "N".into(), theme::bold(16.0), WAX);
        let league = POINTS_PER_DEGREE / LEAGUES_PER_DEGREE;
        for index in 0..4 {
            let mark =
                Rect::from_min_size(pos2(rose.x + (index - 2) as f32 * league, rose.y + 54.0), vec2(league, 5.0));
            painter.rect(mark, 0, if index % 2 == 0 { INK } else { PALE }, Stroke::new(0.8, INK), StrokeKind::Middle);
        }
        write(rose + vec2(0.0, 72.0), text.get("valley-scale"), theme::italic(14.0), INK);
    }

    /// Dashes that march along a road.
    pub fn march(&self, road: &[Place], colour: Color32) {
        let offset = (self.painter.ctx().time() * 12.0 % 15.0) as f32;
        let course = self.curve(road, 0.0);
        self.painter.add(Shape::line(course.clone(), Stroke::new(6.0, PALE.gamma_multiply(0.8))));
        self.painter.extend(Shape::dashed_line_with_offset(&course, Stroke::new(3.2, colour), &[9.0], &[6.0], offset));
    }

    pub fn towns(&self) {
        for (name, place, corner, is_chief) in TOWNS {
            let (at, size) = (self.point(place), if is_chief { 1.25 } else { 0.8 });
            let point = |(x, y): (f32, f32)| at + vec2(x, y) * size;
            let pen = Stroke::new(1.0, INK);
            for (from, to) in [((-7.0, -1.0), (2.0, 6.0)), ((2.0, -6.0), (7.0, 6.0))] {
                let wall = Rect::from_min_max(point(from), point(to));
                let roof = [wall.left_top(), wall.center_top() - vec2(0.0, 5.0 * size), wall.right_top()];
                self.painter.rect(wall, 0, PALE, pen, StrokeKind::Middle);
                self.painter.add(Shape::convex_polygon(roof.into(), WAX, pen));
            }
            let font = if is_chief { theme::bold(18.0) } else { theme::italic(15.0) };
            self.painter.text(at - corner.to_sign() * 12.0 * size, corner, name, font, INK);
        }
    }
}
