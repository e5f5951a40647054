//! The page that makes a map from a heightmap: which part of it, how large, how high and how wet.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use independencia_engine::egui::{
    self, Color32, ColorImage, DragValue, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, vec2,
};
use independencia_mapping::{Crop, Heightmap, MAX_IMPORTED_SIDE, MAX_RELIEF_METRES, Shaping, Source};
use independencia_protocol::clean_name;
use independencia_world::{Map, Rules};

use crate::own_maps;
use crate::screens::Answer;
use crate::text::Text;
use crate::tools::job::Latest;
use crate::ui::inputs::{percent_slider, toggle};
use crate::ui::map_preview;
use crate::ui::theme::{AGED, GILT, INK, PALE, WAX};
use crate::ui::widgets::{WHOLE_TEXTURE, aside, back_or_on, field, page};

pub const SUFFIXES: &[&str] =
    &[".png", ".tif", ".tiff", ".hgt", ".r16", ".raw", ".asc", ".txt", ".csv", ".tsv", ".map"];
const PICTURE: egui::Vec2 = vec2(470.0, 290.0);
const NO_DATA: Color32 = Color32::from_rgb(0x5c, 0x98, 0xa8);
/// A heightmap needs this many samples each way.
const LEAST_CROP: usize = 2;

pub struct Import {
    file: PathBuf,
    /// For a file with no header that is not square.
    raw_width: Option<usize>,
    source: Latest<Option<usize>, Result<Arc<Source>>>,
    /// With the size of the source that it shows.
    picture: Option<([usize; 2], TextureHandle)>,
    shaping: Shaping,
    made: Latest<([usize; 2], Shaping), Result<Box<Map>>>,
    is_wanted: bool,
}

fn picture(heights: &Heightmap) -> ColorImage {
    let (samples, [lowest, highest]) = (vec2(heights.width() as f32, heights.height() as f32), heights.range());
    let size = (samples * (PICTURE / samples).min_elem().min(1.0)).ceil();
    let (width, height) = (size.x as usize, size.y as usize);
    let texel = |index: usize| match heights
        .at(index % width * heights.width() / width, index / width * heights.height() / height)
    {
        sample if sample.is_nan() => NO_DATA,
        sample => INK
            .lerp_to_gamma(PALE, ((f64::from(sample) - lowest) / (highest - lowest).max(1e-9)).clamp(0.0, 1.0) as f32),
    };
    ColorImage::new([width, height], (0..width * height).map(texel).collect())
}

impl Import {
    pub fn new(file: PathBuf) -> Self {
        let (source, made) = Default::default();
        Self { file, raw_width: None, source, picture: None, shaping: Shaping::default(), made, is_wanted: false }
    }

    pub fn show(&mut self, context: &egui::Context, text: &Text, rules: &Arc<Rules>) -> Option<Answer<Map>> {
        let (file, raw_width, shaping, rules) = (self.file.clone(), self.raw_width, self.shaping, rules.clone());
        let name = clean_name(own_maps::name_of(&file)).unwrap_or_else(|_| text.get("editor-new-name"));
        let source = self.source.ask(raw_width, || move || Source::open(&file, raw_width).map(Arc::new));
        let mut trouble = source.and_then(|source| source.as_ref().err()).map(|error| format!("{error:#}"));
        let source = source.and_then(|source| source.as_ref().ok()).cloned();
        if let Some(source) = source.clone() {
            match self
                .made
                .ask((source.size(), shaping), || move || source.to_map(&name, &shaping, &rules).map(Box::new))
            {
                Some(Ok(map)) if self.is_wanted => return Some(Answer::Done(Map::clone(map))),
                Some(Err(error)) => trouble = Some(format!("{error:#}")),
                _ => {}
            }
        }
        page(context, "import", &text.get("editor-do-import"), 960.0, |ui| {
            ui.horizontal(|ui| {
                self.show_source(ui, source.as_deref());
                match self.made.last() {
                    Some(Ok(map)) if source.is_some() => map_preview::of_map(ui, map, PICTURE),
                    _ => map_preview::built_in(ui, "", PICTURE),
                }
            });
            ui.vertical(|ui| {
                ui.set_height(190.0);
                match (&trouble, source.as_deref()) {
                    (Some(trouble), _) => ui.label(aside(trouble).color(WAX)),
                    (None, Some(source)) => ui.label(aside(about(text, source, self.made.last()))),
                    (None, None) => ui.label(aside(text.get("editor-reading"))),
                };
                if let Some(Source::Heights(heights)) = source.as_deref() {
                    self.form(ui, text, heights);
                } else {
                    ui.horizontal(|ui| self.raw_width(ui, text));
                }
            });
            let (back, create) = back_or_on(ui, text.get("menu-back"), text.get("editor-create"));
            self.is_wanted = (self.is_wanted || create) && trouble.is_none();
            back.then_some(Answer::Back)
        })
    }

    fn raw_width(&mut self, ui: &mut Ui, text: &Text) {
        let extension = self.file.extension().unwrap_or_default();
        if ["r16", "raw", "hgt"].iter().any(|raw| extension.eq_ignore_ascii_case(raw)) {
            let found = self.picture.as_ref().map_or(0, |([width, _], _)| *width);
            let mut width = self.raw_width.unwrap_or(found);
            ui.label(text.get("editor-raw-width"));
            if ui.add(DragValue::new(&mut width).update_while_editing(false)).changed() {
                (self.raw_width, self.shaping.crop) = (Some(width), None);
            }
        }
    }

    /// A drag over it chooses the part to keep.
    fn show_source(&mut self, ui: &mut Ui, source: Option<&Source>) {
        let (room, response) = ui.allocate_exact_size(PICTURE, Sense::drag());
        let Some(Source::Heights(heights)) = source else {
            ui.painter().rect_filled(room, 0, AGED);
            return;
        };
        let (size, painter) = ([heights.width(), heights.height()], ui.painter());
        self.picture.take_if(|(shown, _)| *shown != size);
        let load = || (size, ui.ctx().load_texture("heightmap", picture(heights), egui::TextureOptions::LINEAR));
        let (samples, texture) = (vec2(size[0] as f32, size[1] as f32), self.picture.get_or_insert_with(load).1.id());
        let scale = (room.size() / samples).min_elem();
        let rect = Rect::from_center_size(room.center(), samples * scale);
        painter.image(texture, rect, WHOLE_TEXTURE, Color32::WHITE);
        if let Some((from, to)) = ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos()) {
            let sample = |point: Pos2| ((rect.clamp(point) - rect.min) / scale).round().min(samples).to_pos2();
            let part = Rect::from_two_pos(sample(from), sample(to));
            let [x, y, width, height] = [part.left(), part.top(), part.width(), part.height()].map(|it| it as usize);
            self.shaping.crop = (width.min(height) >= LEAST_CROP).then_some(Crop { x, y, width, height });
        }
        if let Some(Crop { x, y, width, height }) = self.shaping.crop {
            let part = Rect::from_min_size(
                rect.min + vec2(x as f32, y as f32) * scale,
                vec2(width as f32, height as f32) * scale,
            );
            painter.rect_stroke(part, 0, Stroke::new(4.0, INK), StrokeKind::Middle);
            painter.rect_stroke(part, 0, Stroke::new(2.0, GILT), StrokeKind::Middle);
        }
    }

    fn form(&mut self, ui: &mut Ui, text: &Text, heights: &Heightmap) {
        let (shaping, made) = (&mut self.shaping, self.made.last().and_then(|made| made.as_ref().ok()));
        let all = Crop { x: 0, y: 0, width: heights.width(), height: heights.height() };
        optional(ui, text, ["editor-crop", "editor-crop-all"], &mut shaping.crop, all, |ui, crop| {
            ui.add(DragValue::new(&mut crop.x).range(0..=all.width - LEAST_CROP).prefix("x "));
            ui.add(DragValue::new(&mut crop.y).range(0..=all.height - LEAST_CROP).prefix("y "));
            ui.add(DragValue::new(&mut crop.width).range(LEAST_CROP..=all.width - crop.x));
            ui.label("×");
            ui.add(DragValue::new(&mut crop.height).range(LEAST_CROP..=all.height - crop.y));
        });
        let size = made.map_or([Map::MIN_SIDE; 2], |map| [map.width(), map.height()]);
        optional(ui, text, ["editor-size", "editor-automatic"], &mut shaping.size, size, |ui, [width, height]| {
            ui.add(DragValue::new(width).range(Map::MIN_SIDE..=MAX_IMPORTED_SIDE).update_while_editing(false));
            ui.label("×");
            ui.add(DragValue::new(height).range(Map::MIN_SIDE..=MAX_IMPORTED_SIDE).update_while_editing(false));
        });
        let relief = size[0].max(size[1]) as f32 / 8.0;
        optional(ui, text, ["editor-relief", "editor-automatic"], &mut shaping.relief_metres, relief, |ui, metres| {
            ui.add(DragValue::new(metres).range(0.0..=MAX_RELIEF_METRES).speed(0.2).max_decimals(1).suffix(" m"));
        });
        let mut percent = shaping.water_percent.into();
        field(ui, text.get("editor-flooded"), |ui| {
            percent_slider(ui, &mut percent, 0..=90);
            ui.add_space(40.0);
            self.raw_width(ui, text);
        });
        self.shaping.water_percent = percent as u8;
    }
}

/// A value that is left to the importer unless it is set. It is `usual` until it is changed.
fn optional<T: Copy + PartialEq>(
    ui: &mut Ui,
    text: &Text,
    [caption, unset]: [&str; 2],
    value: &mut Option<T>,
    usual: T,
    edit: impl FnOnce(&mut Ui, &mut T),
) {
    field(ui, text.get(caption), |ui| {
        let (mut is_unset, mut edited) = (value.is_none(), value.unwrap_or(usual));
        ui.scope(|ui| {
            ui.set_min_width(150.0);
            toggle(ui, &mut is_unset, text.get(unset));
        });
        if !is_unset {
            edit(ui, &mut edited);
        }
        *value = (!is_unset).then_some(edited);
    });
}

fn about(text: &Text, source: &Source, made: Option<&Result<Box<Map>>>) -> String {
    let [lowest, highest] = source.range().map(|value| ((value * 100.0).round() / 100.0).to_string());
    let [width, height] = source.size();
    let values =
        [("width", width.into()), ("height", height.into()), ("lowest", lowest.into()), ("highest", highest.into())];
    let samples = matches!(source, Source::Heights(_)).then(|| text.with("editor-samples", &values));
    let tiles =
        made.and_then(|made| made.as_ref().ok()).map(|map| super::facts::size_of(text, [map.width(), map.height()]));
    Vec::from_iter(samples.into_iter().chain(tiles)).join("  ·  ")
}
