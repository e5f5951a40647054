//! Colours and lines that are laid over the land, to show what feet make of it.

use independencia_editing::{Region, tile_of};
use independencia_engine::egui::{self, Color32, Painter};
use independencia_engine::glam::{IVec2, Vec2, Vec3, Vec4, ivec2, vec2, vec4};
use independencia_engine::{Lens, Scene, Sprite, rgb};
use independencia_world::{Ground, Side};

use super::chart::Sheet;
use super::project::Verdict;
use crate::art::palette;
use crate::battlefield::Land;
use crate::ui::theme;

/// From far off, each square that is drawn stands for several tiles, so that there are no more than this many.
const MAX_SQUARES: i32 = 14_000;
const MAX_WIRE_SQUARES: i32 = 5_000;
/// The land is overlaid this many times as far as the middle of the view is from the eye.
const FARTHEST: f32 = 2.2;
const OPACITY: f32 = 0.48;
const WIRE: Vec4 = vec4(0.08, 0.06, 0.04, 0.55);
const BARRED: Vec3 = rgb(0xe0201c);
const OPEN: Vec3 = rgb(0x30d8b0);
const SHUT: Vec3 = rgb(0x201428);
const CUT_OFF: Vec3 = rgb(0xffa020);
/// By the most that each stands for, in per cent of the time that grass takes.
const COSTS: [(u32, &str, Vec3); 5] = [
    (99, "editor-legend-quick", rgb(0x40b0ff)),
    (100, "editor-legend-usual", rgb(0x60d060)),
    (150, "editor-legend-slow", rgb(0xf8e030)),
    (200, "editor-legend-slower", CUT_OFF),
    (u32::MAX, "editor-legend-slowest", BARRED),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Obstruction,
    Cost,
    Reach,
}

/// The time that a ground takes to cross, in per cent of that of grass.
pub fn cost_percent(land: &Land, ground: Ground) -> u32 {
    let cost = |ground| u32::from(land.scenario.rules.land.cost(ground));
    100 * cost(ground) / cost(Ground::Grass).max(1)
}

impl Overlay {
    /// The key of what each colour means.
    pub fn legend(self) -> Vec<(&'static str, Vec3)> {
        match self {
            Self::Obstruction => vec![("editor-legend-blocked", BARRED)],
            Self::Cost => COSTS
                .map(|(_, key, colour)| (key, colour))
                .into_iter()
                .chain([("editor-legend-blocked", SHUT)])
                .collect(),
            Self::Reach => vec![
                ("editor-legend-both", OPEN),
                ("side-comuneros", palette::of_side(Side::Comuneros)),
                ("side-spanish", palette::of_side(Side::Spanish)),
                ("editor-legend-nobody", CUT_OFF),
                ("editor-legend-blocked", SHUT),
            ],
        }
    }

    fn colour(self, land: &Land, verdict: Option<&Verdict>, cell: IVec2) -> Option<Vec3> {
        let tile = tile_of(cell);
        match (self, land.obstructed.contains(tile)) {
            (Self::Obstruction, is_obstructed) => is_obstructed.then_some(BARRED),
            (_, true) => Some(SHUT),
            (Self::Cost, _) => {
                let percent = cost_percent(land, land.map().ground(tile));
                COSTS.iter().find(|cost| percent <= cost.0).map(|cost| cost.2)
            }
            (Self::Reach, _) => verdict.map(|verdict| match Side::ALL.map(|side| verdict.reach[side].contains(tile)) {
                [true, true] => OPEN,
                [true, false] => palette::of_side(Side::Comuneros),
                [false, true] => palette::of_side(Side::Spanish),
                [false, false] => CUT_OFF,
            }),
        }
    }

    fn squares(self, land: &Land, verdict: Option<&Verdict>, seen: Region) -> impl Iterator<Item = (Region, Vec3)> {
        squares(land, seen, MAX_SQUARES)
            .filter_map(move |square| Some((square, self.colour(land, verdict, square.first)?)))
    }

    pub fn draw(self, land: &Land, verdict: Option<&Verdict>, scene: &mut Scene) {
        for (square, colour) in self.squares(land, verdict, seen_through(scene.lens(), land)) {
            let [a, b, c, d] = corners(square).map(|place| land.surface(place));
            let lift = 0.3 * square.size().x as f32;
            scene.add_sprite(Sprite::band(0.0, [a, c], [b, d], colour.extend(OPACITY)).lifted(lift));
        }
    }

    pub fn paint(self, land: &Land, verdict: Option<&Verdict>, painter: &Painter, sheet: Sheet) {
        let mut mesh = egui::Mesh::default();
        for (square, colour) in self.squares(land, verdict, sheet.seen()) {
            mesh.add_colored_rect(sheet.rect_of(square), Color32::gamma_multiply(theme::from_scene(colour), OPACITY));
        }
        painter.add(mesh);
    }
}

/// The edges of the land's triangles.
pub fn draw_wireframe(land: &Land, scene: &mut Scene) {
    let lens = *scene.lens();
    for square in squares(land, seen_through(&lens, land), MAX_WIRE_SQUARES) {
        let [first, others @ ..] = corners(square).map(|place| land.heights.point(place));
        others.into_iter().for_each(|other| scene.add_sprite(Sprite::line(&lens, first, other, 0.6, WIRE).grounded()));
    }
}

/// Row by row.
fn corners(Region { first, end }: Region) -> [Vec2; 4] {
    [first, ivec2(end.x, first.y), ivec2(first.x, end.y), end].map(|corner| corner.as_vec2())
}

fn squares(land: &Land, seen: Region, most: i32) -> impl Iterator<Item = Region> + use<> {
    let (whole, seen) = (Region::of(land.map()), seen.within(Region::of(land.map())));
    let side = (seen.size().element_product() / most).isqrt() + 1;
    seen.in_squares(side).cells().map(move |square| Region::of_square(square, side).within(whole))
}

/// Where the corners of the view meet the land, clockwise from the top left.
pub fn footprint(lens: &Lens, land: &Land) -> [Vec2; 4] {
    let (eye, middle) = (vec2(lens.eye.x, lens.eye.z), land.surface(land.hit(lens.ray(lens.screen / 2.0))));
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| {
        eye + (land.hit(lens.ray(corner * lens.screen)) - eye).clamp_length_max(middle.distance(lens.eye) * FARTHEST)
    })
}

fn seen_through(lens: &Lens, land: &Land) -> Region {
    let [a, b, c, d] = footprint(lens, land);
    Region::between(a, c).with(Region::between(b, d)).widened(2)
}
