//! Where the player's attention is: how a page arrives, the shade behind it, and the keyboard's place on it.

use independencia_engine::egui::{self, Color32, FocusDirection, Id, Key, LayerId, Order, Stroke, StrokeKind};

use super::theme::WAX;

/// Long enough to be seen, and over before a hand has reached the next button.
pub const ARRIVAL_SECONDS: f32 = 0.22;
const SHADE: Color32 = Color32::from_rgba_premultiplied(0x0c, 0x08, 0x04, 0x58);
const PAGES: &str = "any page";
const MENUS: &str = "any menu";

#[derive(Clone, Copy)]
struct Showing {
    since: f64,
    last_frame: u64,
}

fn showing(context: &egui::Context, name: &str) -> Option<Showing> {
    let showing = context.data(|data| data.get_temp::<Showing>(Id::unique(name)));
    showing.filter(|showing| showing.last_frame + 1 >= context.cumulative_frame_nr())
}

/// Whether [`arrival`] has been asked about this name in this frame or the last.
pub fn is_showing(context: &egui::Context, name: &str) -> bool {
    showing(context, name).is_some()
}

/// Eases from 0 to 1 over the first frames in a row in which it is asked.
pub fn arrival(context: &egui::Context, name: &str) -> f32 {
    let (now, last_frame) = (context.time(), context.cumulative_frame_nr());
    let since = showing(context, name).map_or(now, |showing| showing.since);
    context.data_mut(|data| data.insert_temp(Id::unique(name), Showing { since, last_frame }));
    egui::emath::easing::cubic_out(((now - since) as f32 / ARRIVAL_SECONDS).min(1.0))
}

/// Shades the scene for as long as it is called in every frame.
pub fn shade_scene(context: &egui::Context) {
    arrival(context, PAGES);
}

/// Call it before a menu's first button, which then takes the keyboard when an arrow is pressed and nothing has it.
pub fn offer_keyboard(context: &egui::Context) {
    arrival(context, MENUS);
    let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
    if context.input(|input| arrows.iter().any(|&key| input.key_pressed(key))) && !has_keyboard(context) {
        context.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
    }
}

/// Whether a menu has offered itself to the keyboard in this frame or the last.
pub fn has_menu(context: &egui::Context) -> bool {
    is_showing(context, MENUS)
}

pub fn has_keyboard(context: &egui::Context) -> bool {
    context.memory(|memory| memory.focused().is_some())
}

/// Escape, unless it is closing a list that has dropped down.
pub fn wants_back(context: &egui::Context) -> bool {
    !context.any_popup_open() && context.input(|input| input.key_pressed(Key::Escape))
}

/// Hides the scene and the panels round it, though not a page, behind a dark cloth.
pub fn paint_curtain(context: &egui::Context, opacity: f32) {
    const FOLDS: u32 = 24;
    if opacity > 0.0 {
        let (screen, mut cloth) = (context.content_rect(), egui::Mesh::default());
        cloth.colored_vertex(screen.center(), Color32::from_rgb(0x42, 0x2c, 0x1a).gamma_multiply(opacity));
        for fold in 0..FOLDS {
            let way = egui::Vec2::angled(fold as f32 * std::f32::consts::TAU / FOLDS as f32);
            let edge = Color32::from_rgb(0x12, 0x0b, 0x06).gamma_multiply(opacity);
            cloth.colored_vertex(screen.center() + way * screen.size() * 0.73, edge);
            cloth.add_triangle(0, 1 + fold, 1 + (fold + 1) % FOLDS);
        }
        context.layer_painter(LayerId::new(Order::Middle, Id::unique("shade"))).add(cloth);
    }
}

/// Call it when all else has been laid out.
pub fn paint(context: &egui::Context) {
    let shade = context.animate_bool_with_time(Id::unique("shade"), is_showing(context, PAGES), ARRIVAL_SECONDS);
    if shade > 0.0 {
        let painter = context.layer_painter(LayerId::new(Order::Middle, Id::unique("shade")));
        painter.rect_filled(context.content_rect(), 0, SHADE.gamma_multiply(shade));
    }
    let focused = context.memory(|memory| memory.focused()).filter(|_| !context.text_edit_focused());
    if let Some(focused) = focused.and_then(|id| context.read_response(id)) {
        let (painter, ring) = (context.layer_painter(focused.layer_id), focused.interact_rect.expand(1.5));
        painter.rect_stroke(ring, 4, Stroke::new(2.0, WAX), StrokeKind::Outside);
    }
}
