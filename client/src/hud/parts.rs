//! The small things that the panels are made of: tiles, labels that fit, keys, pad buttons and tooltips.

use independencia_engine::PadButton;
use independencia_engine::egui::{
    self, Align2, Color32, FontId, Id, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::Table;
use super::frame::PITCH;
use crate::play::bindings::Command;
use crate::play::pad::Layer;
use crate::ui::theme::{self, AGED, FADED_INK, GILT, INK, PALE, PARCHMENT, WAX};
use crate::ui::widgets::strong;

/// The face of a tile.
#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Ready,
    On,
    Off,
}

/// It takes no focus, so that no key of the match can press it.
pub fn touch(ui: &Ui, rect: Rect, name: impl std::hash::Hash + std::fmt::Debug) -> Response {
    ui.interact(rect, Id::unique(("hud", name)), Sense::CLICK)
}

/// A raised button. Returns the colour to write on it in.
pub fn tile(painter: &Painter, response: &Response, face: Face) -> Color32 {
    let (rect, is_down) = (response.rect, response.is_pointer_button_down_on());
    let (fill, ink) = match face {
        Face::On => (WAX, PALE),
        Face::Off => (Color32::from_rgb(0x8d, 0x79, 0x5c), INK.gamma_multiply(0.75)),
        Face::Ready if is_down => (AGED, INK),
        Face::Ready => (if response.hovered() { PALE } else { PARCHMENT }, INK),
    };
    painter.rect_filled(rect, 3, fill.lerp_to_gamma(PITCH, 0.4));
    painter.rect_filled(if is_down { rect } else { rect.with_max_y(rect.bottom() - 3.0) }, 3, fill);
    painter.rect_stroke(rect.shrink(1.0), 2, Stroke::new(1.0, Color32::from_white_alpha(36)), StrokeKind::Inside);
    let edge = if response.hovered() { Stroke::new(2.0, GILT) } else { Stroke::new(1.0, PITCH) };
    painter.rect_stroke(rect, 3, edge, StrokeKind::Inside);
    ink
}

/// On one line, in smaller type if that is what it takes to keep within `width`.
pub fn fitted(
    painter: &Painter,
    (at, anchor): (Pos2, Align2),
    words: &str,
    font: FontId,
    ink: Color32,
    width: f32,
) -> Rect {
    let natural = painter.layout_no_wrap(words.to_owned(), font.clone(), ink).size().x;
    let size = if natural > width { (font.size * width / natural * 2.0).floor().max(2.0) / 2.0 } else { font.size };
    painter.text(at, anchor, words, FontId { size, ..font }, ink)
}

/// A few pale letters on a dark ground, in a corner of `rect`.
pub fn badge(painter: &Painter, rect: Rect, corner: Align2, words: &str, size: f32, ground: Color32) {
    if !words.is_empty() {
        let natural = painter.layout_no_wrap(words.to_owned(), theme::bold(size), PALE).size();
        let place = corner.align_size_within_rect(vec2((natural.x + 6.0).min(rect.width()), size + 1.0), rect);
        painter.rect_filled(place, 2, ground);
        fitted(painter, (place.center(), Align2::CENTER_CENTER), words, theme::bold(size), PALE, place.width() - 4.0);
    }
}

/// Face buttons are drawn by their place, so the picture is right for any make of pad.
pub fn pad_button(painter: &Painter, centre: Pos2, button: PadButton, radius: f32) {
    let ways = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT];
    let place = |among: [PadButton; 4]| among.iter().position(|&other| other == button);
    painter.circle(centre, radius, PITCH, Stroke::new(1.0, GILT));
    if let Some(own) = place([PadButton::North, PadButton::East, PadButton::South, PadButton::West]) {
        for (index, way) in ways.into_iter().enumerate() {
            let (size, colour) = if index == own { (0.3, PALE) } else { (0.17, FADED_INK) };
            painter.circle_filled(centre + way * radius * 0.5, radius * size, colour);
        }
    } else if let Some(own) = place([PadButton::Up, PadButton::Right, PadButton::Down, PadButton::Left]) {
        let way = ways[own] * radius * 0.6;
        let points =
            vec![centre + way, centre - way * 0.5 - way.rot90() * 0.85, centre - way * 0.5 + way.rot90() * 0.85];
        painter.add(Shape::convex_polygon(points, PALE, Stroke::NONE));
    } else if button == PadButton::Start {
        for row in [-0.35, 0.0, 0.35] {
            painter.hline(
                centre.x - radius * 0.5..=centre.x + radius * 0.5,
                centre.y + row * radius,
                Stroke::new(1.4, PALE),
            );
        }
    } else if button == PadButton::Select {
        let window = Rect::from_center_size(centre, vec2(1.0, 0.75) * radius);
        painter.rect_stroke(window, 1, Stroke::new(1.4, PALE), StrokeKind::Inside);
    } else {
        let letters = match button {
            PadButton::LeftBumper => "LB",
            PadButton::RightBumper => "RB",
            PadButton::LeftTrigger => "LT",
            PadButton::RightTrigger => "RT",
            PadButton::LeftStick => "LS",
            _ => "RS",
        };
        painter.text(centre, Align2::CENTER_CENTER, letters, theme::bold(radius * 1.1), PALE);
    }
}

/// With a pad in hand, paints the button that gives a command, and says that no key need be shown.
pub fn pad_hint(painter: &Painter, table: &Table, command: Command, centre: Pos2) -> bool {
    let button = Layer::Field.button(command).or(Layer::Groups.button(command));
    button.filter(|_| table.frame.input.pad.is_in_use()).inspect(|&button| pad_button(painter, centre, button, 8.5));
    table.frame.input.pad.is_in_use()
}

/// The first line of a tooltip.
pub fn heading(ui: &mut Ui, name: &str, key: &str) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal_wrapped(|ui| {
        ui.label(strong(name, 19.0, INK));
        if !key.is_empty() {
            let cap = egui::Frame::new().fill(INK).corner_radius(3).inner_margin(egui::Margin::symmetric(6, 0));
            cap.show(ui, |ui| ui.label(strong(key, 15.0, PALE)));
        }
    });
}

/// Gives a button its tooltip, from the texts `name` and `about`, and its command.
pub fn serve(table: &mut Table, response: Response, command: Command, [name, about]: [&str; 2]) {
    let response = response.on_hover_ui(|ui| {
        heading(ui, &table.text.get(name), &table.text.key(command));
        ui.label(egui::RichText::new(table.text.get(about)).size(16.0));
    });
    if response.clicked() {
        table.command(command);
    }
}
