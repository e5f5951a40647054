//! The small controls that the editor's panels are made of.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use independencia_engine::egui::emath::Numeric;
use independencia_engine::egui::{
    self, Align2, Color32, DragValue, FontId, Id, Painter, Rect, Response, Sense, Stroke, StrokeKind, TextStyle, Ui,
    vec2,
};
use independencia_engine::glam::Vec3;
use independencia_world::{Ground, MAX_HEIGHT_CM, Side};

use super::Clerk;
use crate::art::pictures::Print;
use crate::text::Text;
use crate::tools::editor::commands::Command;
use crate::ui::map_preview::wash;
use crate::ui::paper::paint_seal;
use crate::ui::theme::{self, AGED, FADED_INK, GILT, INK, PALE, WAX};
use crate::ui::widgets::{choice, gauge, line_edit, split_row, strong};

const ROW_HEIGHT: f32 = 22.0;
/// These commands have signs that the rest of the game uses too.
const COMMON_SIGNS: [&str; 4] = ["map", "menu", "gear", "cross"];

pub fn compact(ui: &mut Ui) {
    let style = ui.style_mut();
    for name in [TextStyle::Body, TextStyle::Button, TextStyle::Monospace] {
        style.text_styles.insert(name, FontId::proportional(16.0));
    }
    (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(4.0, 4.0), vec2(7.0, 1.0));
    style.spacing.interact_size = vec2(44.0, ROW_HEIGHT);
}

impl Clerk<'_> {
    /// Its words and its key.
    pub fn hint(&self, command: Command) -> String {
        format!("{}  ({})", command.words(self.text), command.key(self.input, self.text))
    }

    pub fn offer(&mut self, button: Response, command: Command) {
        if button.on_hover_ui(|ui| _ = ui.label(self.hint(command))).clicked() {
            self.wishes.commands.push(command);
        }
    }

    pub fn button(&mut self, ui: &mut Ui, command: Command, is_enabled: bool) {
        self.offer(ui.add_enabled(is_enabled, egui::Button::new(command.words(self.text))), command);
    }

    /// A button with the command's sign on it.
    pub fn sign(&mut self, ui: &mut Ui, command: Command, size: egui::Vec2, is_on: bool, is_enabled: bool) {
        let response = tile(ui, size, is_on);
        let (name, rect) = (command.name(), response.rect);
        let folder = if COMMON_SIGNS.contains(&name) { "glyphs" } else { "glyphs/editor" };
        let ink = if is_on { WAX } else { INK.gamma_multiply(if is_enabled { 1.0 } else { 0.3 }) };
        if let Some(print) = Print::named(ui.ctx(), &format!("{folder}/{name}")) {
            print.paint(ui.painter(), rect.shrink(size.y * 0.18), ink);
        }
        if let Command::Take(_) = command {
            let (corner, key) = (rect.left_top() + vec2(3.0, 1.0), command.key(self.input, self.text));
            ui.painter().text(corner, Align2::LEFT_TOP, key, FontId::proportional(12.0), FADED_INK);
        }
        self.offer(response, command);
    }
}

/// An empty button, for the caller to paint on.
pub fn tile(ui: &mut Ui, size: egui::Vec2, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let (fill, edge) = match (is_chosen, response.hovered()) {
        (true, _) => (PALE, Stroke::new(2.0, WAX)),
        (false, true) => (PALE, Stroke::new(1.5, GILT)),
        (false, false) => (AGED.gamma_multiply(0.45), Stroke::new(1.0, FADED_INK.gamma_multiply(0.6))),
    };
    ui.painter().rect(rect, 3, fill, edge, StrokeKind::Inside);
    response
}

/// One of some pictures, each with its name as its tooltip.
pub fn picture(ui: &mut Ui, print: Option<Print>, name: String, is_chosen: bool) -> bool {
    let response = tile(ui, egui::Vec2::splat(39.0), is_chosen);
    print.inspect(|print| print.paint(ui.painter(), response.rect.shrink(2.5), Color32::WHITE));
    response.on_hover_text(name).clicked()
}

pub fn swatch(painter: &Painter, rect: Rect, colour: Vec3) {
    painter.rect(rect, 2, theme::from_scene(colour), Stroke::new(1.0, INK), StrokeKind::Inside);
}

pub fn ground_name(text: &Text, ground: Ground) -> String {
    text.get(&format!("editor-ground-{ground:?}").to_lowercase())
}

/// Two to a row.
pub fn grounds(ui: &mut Ui, text: &Text, chosen: &mut Ground, offered: impl Iterator<Item = Ground>) {
    let size = vec2((ui.available_width() / 2.0 - 3.0).floor(), 24.0);
    ui.horizontal_wrapped(|ui| {
        for ground in offered {
            let response = tile(ui, size, *chosen == ground);
            let left = response.rect.left_center();
            swatch(ui.painter(), Rect::from_center_size(left + vec2(13.0, 0.0), egui::Vec2::splat(15.0)), wash(ground));
            ui.painter().text(
                left + vec2(25.0, 0.0),
                Align2::LEFT_CENTER,
                ground_name(text, ground),
                FontId::proportional(15.0),
                INK,
            );
            *chosen = if response.clicked() { ground } else { *chosen };
        }
    });
}

pub fn heading(ui: &mut Ui, words: String) {
    ui.add_space(2.0);
    ui.label(strong(words, 18.0, WAX));
}

/// A caption, with its control against the right edge.
pub fn row<R: Default>(ui: &mut Ui, caption: String, add: impl FnOnce(&mut Ui) -> R) -> R {
    let mut result = R::default();
    split_row(ui, ROW_HEIGHT, |ui| _ = ui.label(caption), |ui| result = add(ui));
    result
}

/// A number that can be typed, over a seal that slides along a rule. Says whether it has changed.
pub fn slider<T: Numeric>(ui: &mut Ui, caption: String, value: &mut T, range: RangeInclusive<T>, unit: &str) -> bool {
    let (before, least, most) = (*value, range.start().to_f64(), range.end().to_f64());
    let number = DragValue::new(value).range(range).clamp_existing_to_range(false).speed((most - least) / 200.0);
    row(ui, caption, |ui| _ = ui.add(number.suffix(unit).max_decimals(usize::from(!T::INTEGRAL))));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::CLICK | Sense::DRAG);
    let track = rect.shrink2(vec2(8.0, 4.5));
    if let Some(pointer) = response.interact_pointer_pos() {
        *value = T::from_f64(
            egui::lerp(least..=most, f64::from(egui::remap_clamp(pointer.x, track.x_range(), 0.0..=1.0))).round(),
        );
    }
    let share = egui::remap_clamp(value.to_f64(), least..=most, 0.0..=1.0) as f32;
    gauge(ui.painter(), track, share, WAX);
    paint_seal(ui.painter(), track.lerp_inside(vec2(share, 0.5)), 7.5, WAX, 3);
    *value != before
}

/// For a share from 0 to 1.
pub fn percent(ui: &mut Ui, caption: String, share: &mut f32, least: f32) {
    let mut percent = (*share * 100.0).round() as u32;
    if slider(ui, caption, &mut percent, (least * 100.0) as u32..=100, " %") {
        *share = percent as f32 / 100.0;
    }
}

/// Gives the height, if it has been changed.
pub fn metres(ui: &mut Ui, height_cm: i32) -> Option<i32> {
    let (mut metres, most) = (f64::from(height_cm) / 100.0, f64::from(MAX_HEIGHT_CM) / 100.0);
    let number = DragValue::new(&mut metres).range(-most..=most).speed(0.02).fixed_decimals(2).suffix(" m");
    ui.add(number.update_while_editing(false));
    Some((metres * 100.0).round() as i32).filter(|&changed| changed != height_cm)
}

pub fn owner(ui: &mut Ui, text: &Text, owner: &mut Option<Side>) -> bool {
    let owners = [None, Some(Side::Comuneros), Some(Side::Spanish)];
    let name = |side: Option<Side>| side.map_or_else(|| text.get("editor-free"), |side| text.side(side));
    ui.horizontal_wrapped(|ui| owners.map(|side| choice(ui, owner, side, name(side)))).inner.contains(&true)
}

/// A line that shows what is typed while it has the keyboard, though what it stands for may refuse or tidy that.
/// Gives the words whenever they change.
pub fn live_edit(ui: &mut Ui, name: impl Hash + Debug, words: &str, most_chars: usize) -> Option<String> {
    let id = Id::unique(("live edit", name));
    let typed = ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut words = typed.unwrap_or_else(|| words.to_owned());
    let most_chars = most_chars.max(words.chars().count());
    let has_changed = ui.add(line_edit(&mut words, most_chars).id(id)).changed();
    ui.data_mut(|data| data.insert_temp(id, words.clone()));
    has_changed.then_some(words)
}
