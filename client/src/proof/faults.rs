//! What can be wrong with a frame of the interface.

use std::sync::Arc;

use independencia_engine::Image;
use independencia_engine::egui::epaint::{ClippedShape, TextShape};
use independencia_engine::egui::{self, Galley, LayerId, Order, Pos2, Rect, Shape};
use independencia_engine::glam::{Vec3, uvec2};

use crate::text;

/// As long and as wide as a name may be. It is the player's own doing, so it may be cut short with an ellipsis.
pub const LONG_NAME: &str = "Wenceslao Muñoz Mmmmmmmmmmmmmmmm";
/// Points by which the pen may stray.
const SLACK: f32 = 1.5;
/// A scroll bar is no wider than this.
const BAR_WIDTH: f32 = 24.0;
/// The least difference in lightness, from 0 to 1, between words and their ground.
const LEAST_CONTRAST: f32 = 0.15;

#[derive(Default)]
pub struct Layout {
    panels: Vec<Panel>,
    has_popup: bool,
}

struct Panel {
    layer: LayerId,
    rect: Rect,
    writings: Vec<Writing>,
    scroll_bars: Vec<Rect>,
}

struct Writing {
    galley: Arc<Galley>,
    rect: Rect,
    /// None if it is tilted.
    rows: Vec<Rect>,
    clip: Rect,
}

fn texts_in(shape: &Shape) -> Vec<&TextShape> {
    match shape {
        Shape::Text(text) if !text.galley.text().trim().is_empty() => vec![text],
        Shape::Vec(shapes) => shapes.iter().flat_map(texts_in).collect(),
        _ => Vec::new(),
    }
}

fn overlap(one: Rect, other: Rect) -> bool {
    one.intersect(other).size().min_elem() > SLACK * 2.0
}

impl Layout {
    /// Call it at the end of a frame, while egui still knows which panel each shape is on.
    pub fn of(context: &egui::Context) -> Self {
        let panel = |layer: LayerId| {
            let rect = context.memory(|memory| memory.area_rect(layer.id))?;
            let shapes = context.graphics(|layers| Some(Vec::from_iter(layers.get(layer)?.all_entries().cloned())))?;
            let writings = shapes.iter().flat_map(|clipped| {
                texts_in(&clipped.shape).into_iter().map(|text| Writing::new(text, clipped.clip_rect))
            });
            let widgets = context.viewport(|it| Vec::from_iter(it.this_pass.widgets.get_layer(layer).copied()));
            let bars = widgets.iter().filter(|widget| widget.sense.senses_drag() && widget.rect.width() < BAR_WIDTH);
            let (writings, scroll_bars) = (writings.collect(), bars.map(|bar| bar.rect).collect());
            (!shapes.is_empty() && layer.order != Order::Background).then_some(Panel {
                layer,
                rect,
                writings,
                scroll_bars,
            })
        };
        let layers = context.memory(|memory| Vec::from_iter(memory.layer_ids()));
        Self { panels: layers.into_iter().filter_map(panel).collect(), has_popup: context.any_popup_open() }
    }

    fn writings(&self) -> impl Iterator<Item = &Writing> {
        self.panels.iter().flat_map(|panel| &panel.writings)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.writings().map(|writing| writing.galley.text())
    }

    pub fn place_of(&self, words: &str) -> Option<Pos2> {
        self.writings().filter(|writing| writing.galley.text() == words).last().map(|writing| writing.rect.center())
    }

    /// `shapes` also hold the words that lie on the scene, which may leave the screen but must be there.
    pub fn faults(&self, context: &egui::Context, shapes: &[ClippedShape]) -> Vec<String> {
        let mut faults: Vec<String> = text::take_misses().iter().map(|miss| format!("missing text: {miss}")).collect();
        let galleys: Vec<_> = shapes.iter().flat_map(|clipped| texts_in(&clipped.shape)).map(|it| &it.galley).collect();
        if galleys.is_empty() {
            faults.push("nothing is written".into());
        }
        for galley in galleys {
            let (words, sections) = (galley.text(), &galley.job.sections);
            let is_cut = |letter| {
                context.fonts_mut(|fonts| sections.iter().any(|it| fonts.has_glyph(&it.format.font_id, letter)))
            };
            let lacking = words.chars().filter(|&letter| letter != '\n' && !is_cut(letter));
            faults.extend(lacking.map(|letter| format!("no glyph for {letter:?} in {words:?}")));
            if galley.elided && !words.contains(LONG_NAME) {
                faults.push(format!("elided: {words:?}"));
            }
        }
        for (index, panel) in self.panels.iter().enumerate() {
            faults.extend(panel.faults(context.content_rect()));
            let is_alike = |other: &&Panel| other.layer.order == panel.layer.order && !self.has_popup;
            for other in self.panels[..index].iter().filter(is_alike).filter(|other| overlap(panel.rect, other.rect)) {
                faults.push(format!("panels overlap: {} and {}", panel.name(), other.name()));
            }
        }
        faults
    }

    /// Words that do not show in the picture. Those behind a page or a notice are not meant to.
    pub fn unseen(&self, picture: &Image, scale: f32) -> Vec<String> {
        let has_page = self.panels.iter().any(|panel| panel.layer.order == Order::Foreground);
        let in_front = self.panels.iter().filter(|panel| !has_page || panel.layer.order >= Order::Foreground);
        let is_unseen = |writing: &&Writing| {
            let [from, to] =
                [writing.rect.min, writing.rect.max].map(|at| uvec2((at.x * scale) as u32, (at.y * scale) as u32));
            let texels = (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| uvec2(x, y)));
            let lightness = texels.map(|at| picture.get(at).truncate().dot(Vec3::new(0.3, 0.6, 0.1)));
            let (darkest, lightest) = lightness.fold((1.0, 0.0), |(least, most), it| (it.min(least), it.max(most)));
            writing.clip.contains_rect(writing.rect) && lightest - darkest < LEAST_CONTRAST
        };
        let unseen = in_front.flat_map(|panel| &panel.writings).filter(is_unseen);
        unseen.map(|writing| format!("cannot be seen: {:?}", writing.galley.text())).collect()
    }
}

impl Writing {
    fn new(text: &TextShape, clip: Rect) -> Self {
        let rows = text.galley.rows.iter().filter(|_| text.angle == 0.0);
        let rows = rows.map(|row| row.visuals.mesh_bounds.translate(text.pos.to_vec2() + row.pos.to_vec2()));
        Self { galley: text.galley.clone(), rect: text.visual_bounding_rect(), rows: rows.collect(), clip }
    }

    /// The same words twice are a shadow or an outline.
    fn runs_into(&self, other: &Self) -> bool {
        let clip = self.clip.intersect(other.clip);
        self.galley.text() != other.galley.text()
            && self.rows.iter().any(|row| other.rows.iter().any(|&theirs| overlap(row.intersect(clip), theirs)))
    }
}

impl Panel {
    fn name(&self) -> String {
        format!("{:?} at {}", self.writings.first().map_or("", |writing| writing.galley.text()), self.rect)
    }

    fn faults(&self, screen: Rect) -> Vec<String> {
        let mut faults = Vec::new();
        if !screen.expand(SLACK).contains_rect(self.rect) {
            faults.push(format!("panel off the screen: {}", self.name()));
        }
        for (index, writing) in self.writings.iter().enumerate() {
            let (words, clip) = (writing.galley.text(), writing.clip);
            let is_beside =
                |bar: &Rect| (bar.top() - clip.top()).abs() + (bar.bottom() - clip.bottom()).abs() < BAR_WIDTH;
            let mut rect = writing.rect.shrink(SLACK);
            if self.scroll_bars.iter().any(is_beside) {
                rect = Rect::from_x_y_ranges(rect.x_range(), clip.center().y..=clip.center().y);
            }
            let bounds = [(screen, "off the screen"), (clip, "clipped"), (self.rect, "off its panel")];
            if let Some((_, fault)) = bounds.iter().find(|(bound, _)| !bound.contains_rect(rect)) {
                faults.push(format!("{fault}: {words:?}"));
            }
            let earlier = self.writings[..index].iter().filter(|other| writing.runs_into(other));
            faults.extend(earlier.map(|other| format!("words overlap: {words:?} and {:?}", other.galley.text())));
        }
        faults
    }
}

#[cfg(test)]
mod tests {
    use independencia_engine::egui::{Align2, FontId, Label, Ui, vec2};

    use super::super::{Screen, Sitting};
    use crate::text::{Language, Text};
    use crate::ui::theme::{INK, PARCHMENT};
    use crate::ui::widgets::{area, page, scroll, sheet};

    const PROSE: &str = "Viva el rey y muera el mal gobierno";

    /// The kinds of fault that are found on a page of 200 points with this on it.
    fn found(paints: bool, add: impl Fn(&mut Ui, &Text)) -> Vec<String> {
        let show = |_: &mut independencia_engine::Frame, context: &independencia_engine::egui::Context, text: &Text| {
            page(context, "faulty", "Proof", 200.0, |ui| add(ui, text));
        };
        let faults = Sitting::new(Screen(show, Text::new(Language::En)), paints).faults("faulty");
        let mut kinds: Vec<String> = faults.iter().map(|fault| fault.split(": ").nth(1).unwrap().to_owned()).collect();
        kinds.sort();
        kinds.dedup();
        kinds
    }

    fn write(ui: &Ui, across: f32, words: &str) {
        ui.painter().text(
            ui.cursor().min + vec2(across, 0.0),
            Align2::LEFT_TOP,
            words,
            FontId::proportional(18.0),
            INK,
        );
    }

    #[test]
    fn words_that_wrap_or_scroll_are_no_fault() {
        assert_eq!(found(false, |ui, _| _ = scroll(ui, "long", 90.0, |ui| ui.label(PROSE.repeat(9)))), [""; 0]);
    }

    #[test]
    fn missing_text_is_caught() {
        assert_eq!(found(false, |ui, text| _ = ui.label(text.get("nonsense"))), ["missing text"]);
        assert_eq!(found(false, |ui, text| _ = ui.label(text.get("campaign-best"))), ["missing text"]);
        assert_eq!(found(false, |ui, _| _ = ui.label("漢")), ["no glyph for '漢' in \"漢\""]);
        assert_eq!(found(true, |ui, _| _ = ui.colored_label(PARCHMENT, "Oiba")), ["cannot be seen"]);
    }

    #[test]
    fn words_without_room_are_caught_in_either_language() {
        let in_spanish =
            |ui: &mut Ui, text: &Text| _ = ui.add(Label::new(text.get("pause-surrender-sure") + " Oiba").truncate());
        assert_eq!(found(false, in_spanish), ["elided"]);
        let clipped = |ui: &mut Ui, _: &Text| {
            ui.set_clip_rect(ui.cursor().with_max_y(ui.cursor().top() + 10.0));
            ui.label("Oiba");
        };
        assert_eq!(found(false, clipped), ["clipped"]);
        assert_eq!(found(false, |ui, _| write(ui, 0.0, PROSE)), ["off its panel"]);
        assert_eq!(found(false, |ui, _| write(ui, 600.0, PROSE)), ["off the screen"]);
        assert_eq!(found(false, |ui, _| _ = ["Oiba", "Vélez"].map(|town| write(ui, 0.0, town))), ["words overlap"]);
    }

    #[test]
    fn panels_without_room_are_caught() {
        assert_eq!(found(false, |ui, _| ui.set_min_height(700.0)), ["off the screen", "panel off the screen"]);
        let two_panels = |ui: &mut Ui, _: &Text| {
            for (name, inset) in [("one", 0.0), ("other", 20.0)] {
                area(name, Align2::LEFT_TOP, [inset, inset]).show(ui.ctx(), |ui| sheet(ui, 9, |ui| ui.label(name)));
            }
        };
        assert_eq!(found(false, two_panels), ["panels overlap"]);
    }
}
