//! Draws the map and what the editor marks on it. The marks are the same in the scene and on the chart.

use std::f32::consts::TAU;

use independencia_editing::{Region, Thing, mission, place_of, pos_of, props};
use independencia_engine::egui::{self, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, pos2};
use independencia_engine::glam::{Vec2, vec2};
use independencia_engine::{Frame, Style};
use independencia_world::Side;

use super::chart::Chart;
use super::hand::Grip;
use super::kit::Tool;
use super::overlay;
use super::workbench::Workbench;
use crate::battlefield::{circle, heading_of};
use crate::text::Text;
use crate::ui::emblems::{Icon, paint_shield};
use crate::ui::theme::{self, INK, PALE, SMOKE};

const AREA: Color32 = Color32::from_rgb(0xc8, 0xa8, 0xff);
const CHOSEN: Color32 = Color32::from_rgb(0xff, 0xe8, 0x40);
const ALARM: Color32 = Color32::from_rgb(0xff, 0x48, 0x30);
/// A straight line bends this many times to follow the land.
const MAX_BENDS: f32 = 48.0;
/// More of one troop than this would say no more.
const MAX_FIGURES: u32 = 60;
/// Figures stand in a spiral, each this far round from the last.
const GOLDEN_ANGLE: f32 = TAU * 0.382;

struct Pen<'a> {
    painter: Painter,
    point: &'a dyn Fn(Vec2) -> Option<Pos2>,
}

fn straight(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let steps = from.distance(to).ceil().clamp(1.0, MAX_BENDS);
    (0..=steps as u32).map(move |step| from.lerp(to, step as f32 / steps))
}

impl Pen<'_> {
    fn line(&self, places: impl Iterator<Item = Vec2>, colour: Color32) {
        let mut points: Vec<Pos2> = places.filter_map(self.point).collect();
        points.dedup();
        self.painter.add(Shape::line(points.clone(), Stroke::new(4.0, INK.gamma_multiply(0.6))));
        self.painter.add(Shape::line(points, Stroke::new(2.0, colour)));
    }

    fn ring(&self, centre: Vec2, radius: f32, colour: Color32) {
        self.line(circle(centre, radius, 1.0), colour);
    }

    fn frame(&self, first: Vec2, end: Vec2, colour: Color32) {
        let corners = [first, vec2(end.x, first.y), end, vec2(first.x, end.y), first];
        self.line(corners.windows(2).flat_map(|ends| straight(ends[0], ends[1])), colour);
    }

    fn region(&self, region: Region, colour: Color32) {
        self.frame(region.first.as_vec2(), region.end.as_vec2(), colour);
    }

    fn square(&self, place: Vec2, side: f32) -> Option<Rect> {
        (self.point)(place).map(|at| Rect::from_center_size(at, egui::Vec2::splat(side)))
    }

    fn label(&self, place: Vec2, words: &str, colour: Color32) {
        let Some(at) = (self.point)(place).filter(|&at| self.painter.clip_rect().expand(80.0).contains(at)) else {
            return;
        };
        let words = self.painter.layout_no_wrap(words.into(), theme::bold(14.0), colour);
        let rect = Align2::CENTER_TOP.anchor_size(at + egui::vec2(0.0, 3.0), words.size());
        self.painter.rect_filled(rect.expand2(egui::vec2(5.0, 0.0)), 3, SMOKE);
        self.painter.galley(rect.min, words, colour);
    }
}

impl Workbench {
    /// `hovered` is what a click would pick up.
    pub fn draw(&mut self, frame: &Frame, context: &egui::Context, text: &Text, hovered: Option<&Thing>) {
        let lens = self.camera.lens(frame.screen);
        let style =
            self.kit.is_see_through.then_some(Style::SeeThrough).or(self.kit.is_wireframe.then_some(Style::Wireframe));
        self.diorama.draw(lens, frame.detail, frame.elapsed, style);
        self.draw_troops();
        if let Some(place) = self.hand.place.filter(|_| self.kit.tool == Tool::Prop && !self.hand.is_busy()) {
            self.diorama.draw_sample(&props::within(&self.kit.prop, place, self.project.draft.whole()));
        }
        let (land, verdict, draft) = (&self.diorama.land, self.project.verdict(), &self.project.draft);
        self.kit.overlay.inspect(|overlay| overlay.draw(land, verdict, &mut self.diorama.scene));
        if self.kit.is_wireframe {
            overlay::draw_wireframe(land, &mut self.diorama.scene);
        }

        let painter = context.layer_painter(egui::LayerId::background());
        let in_scene = |place| lens.project(land.surface(place)).map(|at| pos2(at.x, at.y));
        self.mark(&Pen { painter: painter.clone(), point: &in_scene }, text, hovered);
        if let Some(sheet) = self.sheet() {
            painter.extend(crate::ui::paper::framed(context, sheet.rect.expand(6.0)));
            let painter = painter.with_clip_rect(sheet.rect);
            self.chart.paint_land(&painter, sheet, draft);
            self.kit.overlay.inspect(|overlay| overlay.paint(land, verdict, &painter, sheet));
            Chart::paint_survey(&painter, sheet, draft);
            let small = draft.props_in(sheet.seen()).filter(|(_, prop)| prop.blocks == [0, 0]);
            for (_, prop) in small.take(if sheet.seen().size().x < 100 { usize::MAX } else { 0 }) {
                painter.circle(sheet.point(place_of(prop.at)), 2.5, theme::LAUREL, Stroke::new(0.7, INK));
            }
            self.mark(&Pen { painter, point: &|place| Some(sheet.point(place)) }, text, hovered);
        }
    }

    fn draw_troops(&mut self) {
        let (draft, rules) = (&self.project.draft, &self.project.rules);
        let (map, mut counts) = (draft.map(), std::collections::BTreeMap::<String, u32>::new());
        for troop in mission::troops(draft) {
            let town = map.towns.iter().position(|town| town.name == troop.area).map(Thing::Town);
            let extent = draft.extent(&Thing::Area(troop.area.clone())).or_else(|| draft.extent(&town?));
            let Some(((middle, _), kind)) = extent.zip(rules.kind(&troop.kind)) else { continue };
            let (first, count) =
                (counts.entry(troop.area).or_default(), troop.count.parse().unwrap_or(1).min(MAX_FIGURES));
            for index in (*first..*first + count).map(|index| index as f32) {
                let place = middle + Vec2::from_angle(index * GOLDEN_ANGLE) * index.sqrt() * 0.55;
                self.diorama.draw_person(kind, place, heading_of(map.starts[rules.unit(kind).side].facing));
            }
            *first += count;
        }
    }

    fn mark(&self, pen: &Pen, text: &Text, hovered: Option<&Thing>) {
        let (draft, map) = (&self.project.draft, self.project.draft.map());
        let outline = |thing: &Thing, colour| match (thing, draft.extent(thing)) {
            (Thing::Prop(_), Some((middle, reach))) => pen.frame(middle - reach, middle + reach, colour),
            (_, Some((middle, reach))) => pen.ring(middle, reach.x, colour),
            (_, None) => {}
        };
        for town in &map.towns {
            pen.label(place_of(town.plaza) + Vec2::Y * town.radius.to_tiles() as f32, &town.name, PALE);
        }
        for (name, area) in map.mission.iter().flat_map(|mission| &mission.script.areas) {
            outline(&Thing::Area(name.clone()), AREA);
            pen.label(place_of(area.at) - Vec2::Y * area.radius.to_tiles() as f32, name, AREA);
        }
        for side in Side::ALL {
            let (at, ahead) = (place_of(map.starts[side].at), heading_of(map.starts[side].facing));
            let arrow =
                [at + ahead * 2.2 + ahead.perp() * 0.8, at + ahead * 3.2, at + ahead * 2.2 - ahead.perp() * 0.8];
            pen.line(arrow.into_iter(), theme::of_side(side));
            outline(&Thing::Start(side), theme::of_side(side));
            pen.square(at, 20.0).inspect(|&rect| paint_shield(&pen.painter, rect, side));
        }
        for place in self.project.verdict().iter().flat_map(|verdict| &verdict.flaws).filter_map(|flaw| flaw.place) {
            pen.ring(place, 3.0, ALARM);
            pen.square(place - Vec2::Y * 3.0, 26.0)
                .inspect(|&rect| Icon("glyphs/warning").paint(&pen.painter, rect, ALARM));
        }
        hovered.inspect(|thing| outline(thing, PALE));
        self.chosen.as_ref().inspect(|thing| outline(thing, CHOSEN));
        self.selection.inspect(|&region| pen.region(region, CHOSEN));
        self.hand.place.inspect(|&place| self.mark_tool(pen, text, place));
    }

    fn mark_tool(&self, pen: &Pen, text: &Text, place: Vec2) {
        let (kit, draft) = (&self.kit, &self.project.draft);
        if let Some((brush, effect)) = kit.brush().zip(kit.effect([0; 2], false)) {
            let middle = brush.snap(&effect, place);
            pen.ring(middle, brush.radius(), PALE);
            if let Some(mirror) = draft.symmetry.filter(|_| kit.tool != Tool::Scatter) {
                pen.ring(place_of(mirror.twin_pos(draft.whole(), pos_of(middle))), brush.radius(), AREA);
            }
            pen.square(middle, 1.0)
                .inspect(|rect| _ = pen.painter.circle(rect.center(), 2.5, PALE, Stroke::new(1.0, INK)));
            if let Some(Grip::Line(from)) = self.hand.grip {
                let aside = (place - from).normalize_or_zero().perp() * brush.radius();
                [aside, -aside].into_iter().for_each(|aside| pen.line(straight(from + aside, place + aside), CHOSEN));
                pen.ring(from, brush.radius(), CHOSEN);
                let [low, high] = [from, place].map(|end| draft.height_cm(end.round().as_ivec2()) as f32);
                // A slope that runs across the tiles rises more from corner to corner.
                let rise_cm =
                    ((place - from).normalize_or_zero() * (high - low)).abs().element_sum() / from.distance(place);
                if kit.tool == Tool::Ramp && rise_cm > self.project.rules.land.steepest_rise_cm as f32 {
                    pen.label(place, &text.get("editor-too-steep"), ALARM);
                }
            }
        } else if let Some(clip) = kit.clip.as_ref().filter(|_| self.is_pasting) {
            pen.region(clip.region_at(place), PALE);
        } else if kit.tool == Tool::Prop && !self.hand.is_busy() {
            let prop = props::within(&kit.prop, place, self.project.draft.whole());
            let half = (vec2(prop.blocks[0].into(), prop.blocks[1].into()) / 2.0).max(Vec2::splat(0.2));
            pen.frame(place_of(prop.at) - half, place_of(prop.at) + half, PALE);
        }
    }
}
