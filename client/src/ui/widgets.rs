//! Sheets of parchment, and what is written on them.

use independencia_engine::egui::{
    self, Align2, Button, Color32, Id, Margin, Pos2, Rect, Response, RichText, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, pos2, vec2,
};

use super::theme::{self, FADED_INK, INK, PALE, WAX};

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// A place on the screen, a little way in from the edges that it is anchored to.
pub fn area(name: &str, anchor: Align2, inset: impl Into<Vec2>) -> egui::Area {
    let inset = inset.into();
    let inward = |sign: f32| if sign == 0.0 { 1.0 } else { -sign };
    let offset = vec2(inset.x * inward(anchor.x().to_sign()), inset.y * inward(anchor.y().to_sign()));
    egui::Area::new(Id::unique(name)).anchor(anchor, offset).fade_in(false)
}

pub fn sheet<R>(ui: &mut Ui, margin: i8, add: impl FnOnce(&mut Ui) -> R) -> R {
    let behind = ui.painter().add(Shape::Noop);
    let shown = egui::Frame::new().inner_margin(Margin::same(margin)).show(ui, add);
    let (edge, rule) = (shown.response.rect, shown.response.rect.shrink(if margin > 16 { 8.0 } else { 4.0 }));
    let mut shapes = vec![
        Shape::image(theme::paper(ui.ctx()), edge, WHOLE_TEXTURE, Color32::WHITE),
        Shape::rect_stroke(edge, 0, Stroke::new(2.0, INK), StrokeKind::Inside),
        Shape::rect_stroke(rule, 0, Stroke::new(1.0, FADED_INK), StrokeKind::Inside),
    ];
    let corners = [rule.left_top(), rule.right_top(), rule.left_bottom(), rule.right_bottom()];
    shapes.extend(corners.map(|corner| lozenge(corner, if margin > 16 { 5.0 } else { 3.5 })));
    ui.painter().set(behind, shapes);
    shown.inner
}

/// A sheet in the middle of the screen, under a heading.
pub fn page<R>(context: &egui::Context, name: &str, heading: &str, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = area(name, Align2::CENTER_CENTER, Vec2::ZERO).order(egui::Order::Foreground).show(context, |ui| {
        sheet(ui, 28, |ui| {
            ui.set_width(width);
            ui.vertical_centered(|ui| ui.heading(heading));
            flourish(ui);
            add(ui)
        })
    });
    shown.inner
}

fn lozenge(centre: Pos2, radius: f32) -> Shape {
    let points = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius);
    Shape::convex_polygon(points.into(), WAX, Stroke::NONE)
}

/// A rule across the sheet.
pub fn flourish(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    for (end, gap) in [(rect.left_center(), -12.0), (rect.right_center(), 12.0)] {
        ui.painter().line_segment([end, rect.center() + vec2(gap, 0.0)], Stroke::new(1.0, FADED_INK));
    }
    ui.painter().add(lozenge(rect.center(), 4.5));
}

pub fn strong(words: impl Into<String>, size: f32, colour: Color32) -> RichText {
    RichText::new(words).font(theme::bold(size)).color(colour)
}

pub fn aside(words: impl Into<String>) -> RichText {
    RichText::new(words).small().color(FADED_INK)
}

/// The button that a screen is there for.
pub fn wax_button(words: String) -> Button<'static> {
    Button::new(strong(words, 20.0, PALE)).fill(WAX).min_size(vec2(150.0, 38.0))
}

pub fn plain_button(words: String) -> Button<'static> {
    Button::new(RichText::new(words).size(20.0)).min_size(vec2(110.0, 38.0))
}

/// One of a few things to choose from. Says whether it has just been chosen.
pub fn choice<T: PartialEq>(ui: &mut Ui, chosen: &mut T, value: T, words: impl Into<String>) -> bool {
    let button = if *chosen == value {
        Button::new(RichText::new(words).color(PALE)).fill(INK)
    } else {
        Button::new(words.into())
    };
    let clicked = ui.add(button).clicked();
    if clicked {
        *chosen = value;
    }
    clicked
}

pub fn line_edit(words: &mut String, most_chars: usize) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(words)
        .char_limit(most_chars)
        .margin(Margin::symmetric(8, 5))
        .desired_width(f32::INFINITY)
}

pub fn was_entered(ui: &Ui, edit: &Response) -> bool {
    edit.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A caption with its controls beside it.
pub fn field<R>(ui: &mut Ui, caption: String, add: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(170.0, 30.0), Sense::hover());
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, caption, theme::bold(18.0), INK);
        ui.spacing_mut().item_spacing.x = 5.0;
        add(ui)
    });
    row.inner
}

/// A row whose second part is set against the right edge, last thing first. The first part has the room that is left.
pub fn split_row(ui: &mut Ui, height: f32, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.set_min_size(size);
        right(ui);
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), left);
    });
}

/// The foot of a page: the way back, which Escape also takes, and the way on. Says which of the two was taken.
pub fn back_or_on(ui: &mut Ui, back: String, on: String) -> (bool, bool) {
    let (mut went_back, mut went_on) = (false, false);
    flourish(ui);
    split_row(
        ui,
        38.0,
        |ui| went_back = ui.add(plain_button(back)).clicked(),
        |ui| went_on = ui.add(wax_button(on)).clicked(),
    );
    (went_back || ui.input(|input| input.key_pressed(egui::Key::Escape)), went_on)
}

/// The foot of a page that leads nowhere. Says whether the player left it.
pub fn back_only(ui: &mut Ui, back: String) -> bool {
    flourish(ui);
    ui.horizontal(|ui| ui.add(plain_button(back))).inner.clicked()
        || ui.input(|input| input.key_pressed(egui::Key::Escape))
}

pub fn gauge(painter: &egui::Painter, rect: Rect, share: f32, colour: Color32) {
    painter.rect_filled(rect, 0, theme::AGED);
    painter.rect_filled(rect.split_left_right_at_fraction(share.clamp(0.0, 1.0)).0, 0, colour);
    painter.rect_stroke(rect, 0, Stroke::new(1.0, INK), StrokeKind::Inside);
}
