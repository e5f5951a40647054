//! The panels at the sides: the file and its statistics, and how it is shown and placed.

use independencia_engine::egui::{self, Align2, Button, DragValue, Label, Ui, vec2};
use independencia_engine::glam::Vec3;
use independencia_world::Side;

use super::Command;
use super::exhibit::{Exhibit, SCALES, Stance};
use super::figures::size_of_box;
use super::studio::Options;
use crate::text::Text;
use crate::ui::inputs::{stepper, toggle};
use crate::ui::theme::{INK, WAX};
use crate::ui::widgets::{area, aside, choice, scroll, section, sheet, split_row, strong};

const WIDTH: f32 = 250.0;
const INSET: f32 = 8.0;
/// What the file's panel takes besides the part of it that scrolls.
const FIXED_HEIGHT: f32 = 255.0;
const TALLEST_LIST: f32 = 400.0;
/// No model stands farther than this from its origin.
const MOST_METRES: f32 = 1e6;

/// To three figures, or all that it has before the point.
pub fn metres(length: f32) -> String {
    let decimals = if length > 0.0 { (2.0 - length.log10().floor()).clamp(0.0, 6.0) } else { 0.0 };
    format!("{length:.0$}", decimals as usize)
}

fn panel(context: &egui::Context, name: &str, corner: Align2, add: impl FnOnce(&mut Ui)) {
    area(name, corner, [INSET; 2]).show(context, |ui| {
        sheet(ui, 14, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 4.0;
            add(ui);
        });
    });
}

/// Buttons that share a row.
fn commands(ui: &mut Ui, text: &Text, row: &[(&str, Command)], given: &mut Vec<Command>) {
    let width = (WIDTH + 6.0) / row.len() as f32 - 6.0;
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (6.0, 4.0);
        for &(key, command) in row {
            given.extend(ui.add_sized(vec2(width, 30.0), Button::new(text.get(key))).clicked().then_some(command));
        }
    });
}

pub fn file(context: &egui::Context, text: &Text, exhibit: &Exhibit, given: &mut Vec<Command>) {
    panel(context, "viewer file", Align2::LEFT_TOP, |ui| {
        ui.add(Label::new(strong(&exhibit.name, 20.0, INK)).truncate());
        commands(ui, text, &[("viewer-open", Command::Open)], given);
        commands(ui, text, &[("viewer-gallery", Command::Gallery)], given);
        commands(ui, text, &[("viewer-save", Command::Save)], given);
        ui.add_space(4.0);
        scroll(ui, "figures", (context.content_rect().height() - FIXED_HEIGHT).min(TALLEST_LIST), |ui| {
            troubles(ui, text, exhibit);
            figures(ui, text, exhibit);
            section(ui, text.get("viewer-controls"));
            ui.label(aside(text.get("viewer-help")));
        });
        commands(ui, text, &[("menu-back", Command::Leave), ("settings-video", Command::Settings)], given);
    });
}

fn troubles(ui: &mut Ui, text: &Text, exhibit: &Exhibit) {
    let stale = exhibit.trouble.iter().map(|cause| text.with("viewer-stale", &[("cause", cause.into())]));
    let unread = exhibit.model.unread_pictures.iter().map(|picture| {
        let key = if picture.is_missing { "viewer-texture-missing" } else { "viewer-texture-unread" };
        text.with(key, &[("name", (&picture.name).into()), ("cause", (&picture.cause).into())])
    });
    stale.chain(unread).for_each(|words| _ = ui.label(strong(words, 16.0, WAX)));
}

fn figures(ui: &mut Ui, text: &Text, exhibit: &Exhibit) {
    let figures = &exhibit.figures;
    let counts = [
        ("viewer-triangles", figures.triangles_by_level[exhibit.cut.level.unwrap_or(0)], true),
        ("viewer-vertices", exhibit.model.levels[exhibit.cut.level.unwrap_or(0)].mesh.vertices.len(), true),
        ("viewer-lines", figures.lines_and_points, false),
        ("viewer-materials", figures.materials, true),
        ("viewer-textures", figures.textures, false),
        ("viewer-bones", figures.bones, false),
        ("viewer-morphs", figures.morphs, false),
        ("viewer-animations", figures.animations, true),
    ];
    let counts = counts.into_iter().filter(|&(_, count, always)| always || count > 0);
    let size = size_of_box(exhibit.placed_bounds()).map(metres).join(" × ") + " m";
    section(ui, text.get("viewer-figures"));
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 21.0);
        for (key, value) in counts.map(|(key, count, _)| (key, count.to_string())).chain([("viewer-size", size)]) {
            split_row(ui, 21.0, |ui| _ = ui.label(text.get(key)), |ui| _ = ui.label(strong(value, 17.0, INK)));
        }
    });
}

pub fn showing(
    context: &egui::Context,
    text: &Text,
    exhibit: &mut Exhibit,
    options: &mut Options,
    given: &mut Vec<Command>,
) {
    panel(context, "viewer showing", Align2::RIGHT_TOP, |ui| {
        section(ui, text.get("viewer-view"));
        ui.horizontal(|ui| {
            choice(ui, &mut options.is_wireframe, false, text.get("viewer-solid"));
            choice(ui, &mut options.is_wireframe, true, text.get("viewer-wireframe"));
        });
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            toggle(ui, &mut options.is_lit, text.get("viewer-light"));
            toggle(ui, &mut options.has_sphere, text.get("viewer-sphere"));
            toggle(ui, &mut options.has_soldier, text.get("viewer-soldier"));
            toggle(ui, &mut options.has_grass, text.get("viewer-grass"));
        });
        colour_and_level(ui, text, exhibit, options);
        commands(ui, text, &[("viewer-frame", Command::Frame), ("viewer-as-played", Command::AsPlayed)], given);
        ui.add_space(4.0);
        section(ui, text.get("viewer-stance"));
        stance(ui, text, exhibit);
        commands(ui, text, &[("viewer-fit", Command::Fit), ("viewer-reset", Command::Reset)], given);
    });
}

fn colour_and_level(ui: &mut Ui, text: &Text, exhibit: &mut Exhibit, options: &mut Options) {
    if exhibit.figures.has_side_colour {
        let name = |side: &Option<Side>| side.map_or(text.get("viewer-foliage"), |side| text.side(side));
        stepper(ui, WIDTH, &mut options.side, &[Some(Side::Comuneros), Some(Side::Spanish), None], name);
    } else {
        ui.label(aside(text.get("viewer-no-side-colour")));
    }
    let count = exhibit.model.levels.len();
    if count > 1 {
        let name = |level: &Option<usize>| match level {
            Some(level) => text.with("viewer-level", &[("level", (level + 1).into()), ("count", count.into())]),
            None => text.get("viewer-level-by-distance"),
        };
        stepper(ui, WIDTH, &mut exhibit.cut.level, &Vec::from_iter((0..count).map(Some).chain([None])), name);
    }
}

fn stance(ui: &mut Ui, text: &Text, exhibit: &mut Exhibit) {
    let ((min, max), stance) = (exhibit.placed_bounds(), &mut exhibit.stance);
    let pace = (min.distance(max) / 300.0).min(MOST_METRES);
    axes(ui, text.get("viewer-move"), &mut stance.metres, MOST_METRES, pace);
    axes(ui, text.get("viewer-turn"), &mut stance.degrees, 360.0, 1.0);
    let pace = stance.scale / 150.0;
    let scale = DragValue::new(&mut stance.scale).range(SCALES).speed(pace).max_decimals(5);
    let scale = |ui: &mut Ui| _ = ui.add_sized(vec2(100.0, 30.0), scale.update_while_editing(false));
    split_row(ui, 30.0, |ui| _ = ui.label(text.get("viewer-scale")), scale);
    // "nan" can be typed.
    if !stance.transform().is_finite() {
        *stance = Stance::AS_MADE;
    }
}

fn axes(ui: &mut Ui, caption: String, values: &mut Vec3, most: f32, pace: f32) {
    ui.label(aside(caption));
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (5.0, 2.0);
        for (value, axis) in values.as_mut().iter_mut().zip(["x ", "y ", "z "]) {
            let field = DragValue::new(value).range(-most..=most).speed(pace).prefix(axis).max_decimals(2);
            ui.add_sized(vec2(80.0, 30.0), field.update_while_editing(false));
        }
    });
}
