//! Sheets of parchment, and what is written on them.

use independencia_engine::egui::{
    self, Align2, Button, Color32, Id, Margin, Pos2, Rect, Response, RichText, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, pos2, vec2,
};

use super::attention::{arrival, offer_keyboard, shade_scene, wants_back};
use super::emblems::Icon;
use super::paper::{self, lozenge};
use super::theme::{self, AGED, FADED_INK, GILT, INK, PALE, WAX};
use crate::art::pictures::Print;

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// A place on the screen, a little way in from the edges that it is anchored to.
pub fn area(name: &str, anchor: Align2, inset: impl Into<Vec2>) -> egui::Area {
    let inset = inset.into();
    let inward = |sign: f32| if sign == 0.0 { 1.0 } else { -sign };
    let offset = vec2(inset.x * inward(anchor.x().to_sign()), inset.y * inward(anchor.y().to_sign()));
    egui::Area::new(Id::unique(name)).anchor(anchor, offset).fade_in(false)
}

/// With a wide margin it is a leaf with a torn edge, and with a narrow one a framed panel.
pub fn sheet<R>(ui: &mut Ui, margin: i8, add: impl FnOnce(&mut Ui) -> R) -> R {
    let behind = ui.painter().add(Shape::Noop);
    let shown = egui::Frame::new().inner_margin(Margin::same(margin)).show(ui, add);
    let shapes = if margin > 16 { paper::torn } else { paper::framed };
    ui.painter().set(behind, shapes(ui.ctx(), shown.response.rect));
    shown.inner
}

/// A sheet in the middle of the screen, under a heading. It fades in, and the arrows move about it.
pub fn page<R>(context: &egui::Context, name: &str, heading: &str, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let arrived = arrival(context, name);
    shade_scene(context);
    let place = area(name, Align2::CENTER_CENTER, [0.0, (1.0 - arrived) * 18.0]);
    let shown = place.order(egui::Order::Foreground).show(context, |ui| {
        ui.multiply_opacity(arrived);
        offer_keyboard(context);
        sheet(ui, 30, |ui| {
            ui.set_width(width);
            title(ui, heading);
            add(ui)
        })
    });
    shown.inner
}

/// Between two rules.
fn title(ui: &mut Ui, words: &str) {
    let (across, room) = (ui.max_rect().x_range(), ui.available_width());
    let rect = ui.vertical_centered(|ui| ui.heading(words).rect).inner;
    let reach = ui.painter().layout_no_wrap(words.into(), theme::bold(32.0), INK).size().x / 2.0 + 18.0;
    for (end, way) in [(across.min, -1.0), (across.max, 1.0)].into_iter().filter(|_| reach * 2.0 + 40.0 < room) {
        let near = pos2(across.center() + way * reach, rect.center().y + 2.0);
        let taper = [near + Vec2::UP * 1.3, pos2(end, near.y), near + Vec2::DOWN * 1.3];
        ui.painter().add(Shape::convex_polygon(taper.into(), FADED_INK, Stroke::NONE));
        ui.painter().add(lozenge(near, 5.0));
    }
    ui.add_space(4.0);
}

/// A rule across the sheet.
pub fn flourish(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    for (end, gap) in [(rect.left_center(), -12.0), (rect.right_center(), 12.0)] {
        ui.painter().line_segment([end, rect.center() + vec2(gap, 0.0)], Stroke::new(1.0, FADED_INK));
    }
    ui.painter().add(lozenge(rect.center(), 4.5));
}

/// A lesser heading, with a rule that runs on from it.
pub fn section(ui: &mut Ui, words: impl Into<String>) {
    let words = ui.painter().layout_no_wrap(words.into(), theme::bold(21.0), WAX);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), words.size().y), Sense::hover());
    let rule = (rect.left() + words.size().x + 10.0).min(rect.right())..=rect.right();
    ui.painter().hline(rule, rect.center().y + 2.0, Stroke::new(1.0, FADED_INK.gamma_multiply(0.5)));
    ui.painter().galley(rect.min, words, WAX);
}

/// A box that can be chosen by a click anywhere in it. The chosen one is edged in `colour`.
pub fn card(ui: &mut Ui, is_chosen: bool, colour: Color32, add: impl FnOnce(&mut Ui)) -> Response {
    let behind = ui.painter().add(Shape::Noop);
    let shown = egui::Frame::new().inner_margin(Margin::symmetric(10, 7)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        add(ui);
    });
    let response = ui.allocate_rect(shown.response.rect, Sense::click());
    let (fill, edge) = match (is_chosen, response.hovered()) {
        (true, _) => (PALE, Stroke::new(2.5, colour)),
        (false, true) => (PALE.gamma_multiply(0.7), Stroke::new(1.5, GILT)),
        (false, false) => (AGED.gamma_multiply(0.35), Stroke::new(1.0, FADED_INK.gamma_multiply(0.6))),
    };
    ui.painter().set(behind, egui::epaint::RectShape::new(response.rect, 3, fill, edge, StrokeKind::Inside));
    response
}

/// A part of a page of a fixed height, which scrolls if need be and follows the keyboard.
pub fn scroll<R>(ui: &mut Ui, name: &str, height: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let focused = ui.memory(|memory| memory.focused().filter(|_| memory.focused_via().is_some()));
    let is_laid_out = |ui: &Ui| focused.is_some_and(|id| ui.ctx().viewport(|it| it.this_pass.widgets.contains(id)));
    let shown = ui.scope(|ui| {
        ui.set_height(height);
        egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
            let (was_laid_out, inner) = (is_laid_out(ui), add(ui));
            let last = Id::unique(("last scrolled to", name));
            let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(last, None), focused)) != focused;
            if has_moved && !was_laid_out && is_laid_out(ui) {
                focused.and_then(|id| ui.ctx().read_response(id)).inspect(|response| response.scroll_to_me(None));
            }
            inner
        })
    });
    shown.inner.inner
}

pub fn icon(ui: &mut Ui, name: &'static str, size: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    Icon(name).paint(ui.painter(), rect, INK);
}

/// In a gilt frame.
pub fn portrait(ui: &mut Ui, id: &str, size: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    if let Some(print) = Print::named(ui.ctx(), &format!("portraits/{id}")) {
        print.paint(ui.painter(), rect.shrink(2.0), Color32::WHITE);
    }
    ui.painter().rect_stroke(rect, 2, Stroke::new(1.5, INK), StrokeKind::Inside);
    ui.painter().rect_stroke(rect.shrink(1.5), 1, Stroke::new(1.5, GILT), StrokeKind::Inside);
}

pub fn strong(words: impl Into<String>, size: f32, colour: Color32) -> RichText {
    RichText::new(words).font(theme::bold(size)).color(colour)
}

pub fn aside(words: impl Into<String>) -> RichText {
    RichText::new(words).small().color(FADED_INK)
}

/// The button that a screen is there for.
pub fn wax_button(words: String) -> Button<'static> {
    Button::new(strong(words, 20.0, PALE)).fill(WAX).stroke(Stroke::new(1.5, GILT)).min_size(vec2(150.0, 38.0))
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
    (went_back || wants_back(ui.ctx()), went_on)
}

/// The foot of a page that leads nowhere. Says whether the player left it.
pub fn back_only(ui: &mut Ui, back: String) -> bool {
    flourish(ui);
    ui.horizontal(|ui| ui.add(plain_button(back))).inner.clicked() || wants_back(ui.ctx())
}

pub fn gauge(painter: &egui::Painter, rect: Rect, share: f32, colour: Color32) {
    painter.rect_filled(rect, 0, theme::AGED);
    painter.rect_filled(rect.split_left_right_at_fraction(share.clamp(0.0, 1.0)).0, 0, colour);
    painter.rect_stroke(rect, 0, Stroke::new(1.0, INK), StrokeKind::Inside);
}
