//! Colours and type.

use std::sync::Arc;

use independencia_engine::egui::{self, Color32, FontFamily, FontId, Stroke, TextStyle, vec2};
use independencia_engine::glam::Vec3;
use independencia_world::Side;

use crate::settings::Palette;

pub const PARCHMENT: Color32 = Color32::from_rgb(0xf0, 0xe1, 0xbc);
pub const PALE: Color32 = Color32::from_rgb(0xfb, 0xf3, 0xdc);
pub const AGED: Color32 = Color32::from_rgb(0xdd, 0xc6, 0x96);
pub const INK: Color32 = Color32::from_rgb(0x33, 0x22, 0x16);
pub const FADED_INK: Color32 = Color32::from_rgb(0x72, 0x58, 0x3a);
pub const WAX: Color32 = Color32::from_rgb(0x9c, 0x22, 0x1e);
pub const GILT: Color32 = Color32::from_rgb(0xd9, 0xa8, 0x3e);
pub const LAUREL: Color32 = Color32::from_rgb(0x3c, 0x70, 0x2c);
/// Behind pale words that lie straight on the scene.
pub const SMOKE: Color32 = Color32::from_rgba_premultiplied(0x1c, 0x13, 0x0c, 0xd0);

pub fn of_side(side: Side) -> Color32 {
    let [_, red, green, blue] = Palette::in_use().ink(side).to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub fn from_scene(colour: Vec3) -> Color32 {
    let [red, green, blue] = (colour * 255.0).to_array().map(|channel| channel as u8);
    Color32::from_rgb(red, green, blue)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn italic(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("italic".into()))
}

pub fn apply(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::empty();
    let regular: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/regular.otf"));
    let heavy: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/bold.otf"));
    let slanted: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/italic.otf"));
    for (family, face) in [
        (FontFamily::Proportional, regular),
        (FontFamily::Monospace, regular),
        (bold(1.0).family, heavy),
        (italic(1.0).family, slanted),
    ] {
        fonts.font_data.insert(family.to_string(), Arc::new(egui::FontData::from_static(face)));
        fonts.families.insert(family.clone(), vec![family.to_string()]);
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Light);
    context.all_styles_mut(style);
    super::paper::load(context);
}

fn style(style: &mut egui::Style) {
    let sizes =
        [(TextStyle::Small, 15.0), (TextStyle::Body, 18.0), (TextStyle::Button, 18.0), (TextStyle::Monospace, 18.0)];
    style.text_styles = sizes.map(|(name, size)| (name, FontId::proportional(size))).into();
    style.text_styles.insert(TextStyle::Heading, bold(32.0));
    style.spacing.item_spacing = vec2(8.0, 8.0);
    style.spacing.button_padding = vec2(12.0, 4.0);
    style.spacing.interact_size.y = 30.0;
    style.spacing.tooltip_width = 320.0;
    style.spacing.scroll = egui::style::ScrollStyle { foreground_color: true, ..egui::style::ScrollStyle::solid() };
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;

    let visuals = &mut style.visuals;
    (visuals.window_fill, visuals.window_stroke) = (PARCHMENT, Stroke::new(1.5, INK));
    (visuals.extreme_bg_color, visuals.weak_text_color) = (PALE, Some(FADED_INK));
    (visuals.selection.bg_fill, visuals.selection.stroke) = (GILT, Stroke::new(1.5, WAX));
    visuals.text_cursor.stroke = Stroke::new(2.0, WAX);
    visuals.menu_corner_radius = 2.into();
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, PARCHMENT, Stroke::new(1.0, AGED)),
        (&mut widgets.inactive, Color32::from_rgb(0xe9, 0xd5, 0xa6), Stroke::new(1.0, FADED_INK)),
        (&mut widgets.hovered, PALE, Stroke::new(1.5, GILT)),
        (&mut widgets.active, GILT, Stroke::new(1.5, INK)),
        (&mut widgets.open, PALE, Stroke::new(1.5, INK)),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, edge);
        (widget.fg_stroke, widget.corner_radius) = (Stroke::new(1.5, INK), 3.into());
    }
}
