//! The panel at the side: the map, the pointer, the crowd and the results.

use independencia_engine::egui::{self, Button, Label, RichText, Ui, vec2};

use super::crowd::{Crowd, PACES, SIZES};
use super::pointer::{BRUSHES, Hand, Pointer};
use super::results;
use super::study::Study;
use super::telling::count;
use super::transport::{Mark, sign_button, track};
use crate::text::Text;
use crate::ui::inputs::stepper;
use crate::ui::theme::{INK, PALE, WAX};
use crate::ui::widgets::{aside, section, split_row, strong};

const ROW_HEIGHT: f32 = 30.0;
const GAP: f32 = 5.0;
/// Two lines, whatever is said, so that nothing below them moves.
const NOTE_HEIGHT: f32 = 36.0;
const HANDS: [(Hand, &str); 4] = [
    (Hand::Goal, "pathlab-goal"),
    (Hand::Start, "pathlab-start"),
    (Hand::Draw, "pathlab-draw"),
    (Hand::Erase, "pathlab-erase"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Wish {
    OtherMap,
    Leave,
}

pub fn show(ui: &mut Ui, text: &Text, study: &mut Study, pointer: &mut Pointer, crowd: &mut Crowd) -> Option<Wish> {
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    ui.spacing_mut().button_padding = vec2(6.0, 3.0);
    name_map(ui, text, study);
    let mut wish = None;
    ui.horizontal(|ui| {
        for (it, key) in [(Wish::Leave, "menu-back"), (Wish::OtherMap, "pathlab-other-map")] {
            wish = ui.add(half_button(ui, text.get(key))).clicked().then_some(it).or(wish);
        }
    });
    choose_pointer(ui, text, study, pointer);
    choose_crowd(ui, text, study, crowd);
    section(ui, text.get("pathlab-results"));
    results::show(ui, text, study);
    if !study.lines.is_empty() && choose_line(ui, text, study) {
        crowd.send(study);
    }
    wish
}

fn half_width(ui: &Ui) -> f32 {
    (ui.max_rect().width() - GAP) / 2.0
}

fn half_button(ui: &Ui, words: impl Into<RichText>) -> Button<'static> {
    Button::new((egui::Atom::grow(), words.into(), egui::Atom::grow())).min_size(vec2(half_width(ui), ROW_HEIGHT))
}

fn note(ui: &mut Ui, words: String) {
    ui.scope(|ui| {
        ui.set_min_height(NOTE_HEIGHT);
        ui.label(aside(words));
    });
}

fn name_map(ui: &mut Ui, text: &Text, study: &Study) {
    let size = format!("{} × {}", study.lab.map().width(), study.lab.map().height());
    let name = Label::new(strong(text.name(&study.name), 19.0, WAX)).truncate();
    split_row(ui, 26.0, |ui| _ = ui.add(name), |ui| _ = ui.label(aside(size)));
}

fn choose_pointer(ui: &mut Ui, text: &Text, study: &mut Study, pointer: &mut Pointer) {
    section(ui, text.get("pathlab-pointer"));
    let mut hint = String::new();
    for row in HANDS.chunks(2) {
        ui.horizontal(|ui| {
            for &(hand, key) in row {
                let mut button = half_button(ui, text.get(key));
                if pointer.hand == hand {
                    hint = text.get(&format!("{key}-hint"));
                    button = half_button(ui, RichText::new(text.get(key)).color(PALE)).fill(INK);
                }
                if ui.add(button).on_hover_text(text.get("pathlab-keys")).clicked() {
                    pointer.hand = hand;
                }
            }
        });
    }
    ui.horizontal(|ui| {
        let name = |&side: &i32| text.with("pathlab-brush", &[("side", side.into())]);
        stepper(ui, half_width(ui), &mut pointer.brush, &BRUSHES, name);
        if ui.add_enabled(study.has_obstacles(), half_button(ui, text.get("pathlab-clear"))).clicked() {
            study.clear_obstacles();
        }
    });
    note(ui, hint);
}

fn choose_crowd(ui: &mut Ui, text: &Text, study: &mut Study, crowd: &mut Crowd) {
    section(ui, text.get("pathlab-crowd"));
    let mut is_sent = false;
    ui.horizontal(|ui| {
        let again = [Mark::Bar(-7.0), Mark::Back(-1.0), Mark::Back(6.0)];
        let size = |&size: &u32| text.with("pathlab-crowd-size", &[("size", size.into())]);
        is_sent = stepper(ui, half_width(ui), &mut crowd.size, &SIZES, size);
        let pace = |&pace: &u32| text.with("pathlab-pace", &[("pace", pace.into())]);
        stepper(ui, half_width(ui) - ROW_HEIGHT - GAP, &mut crowd.pace, &PACES, pace);
        is_sent |= sign_button(ui, egui::Vec2::splat(ROW_HEIGHT), &again, text.get("pathlab-send-again"));
    });
    if is_sent {
        crowd.send(study);
    }
    note(ui, crowd.report(text, &study.lab));
}

/// Says whether another has been chosen.
fn choose_line(ui: &mut Ui, text: &Text, study: &mut Study) -> bool {
    let (line, last, size) = (study.line, study.lines.len() - 1, egui::Vec2::splat(ROW_HEIGHT));
    let numbers = [("line", count(text, line + 1).into()), ("lines", count(text, last + 1).into())];
    ui.label(strong(text.with("pathlab-line", &numbers), 16.0, INK));
    let turned = ui.horizontal(|ui| {
        let back = sign_button(ui, size, &[Mark::Back(0.0)], text.get("pathlab-line-back"));
        let room = vec2(ui.available_width() - ROW_HEIGHT - GAP, 22.0);
        let (_, pointed) = track(ui, room, line as f32 / last.max(1) as f32);
        let on = sign_button(ui, size, &[Mark::On(0.0)], text.get("pathlab-line-on"));
        let dragged = pointed.map(|share| (share * last as f32).round() as isize - line as isize);
        dragged.unwrap_or(isize::from(on) - isize::from(back))
    });
    study.turn_lines(turned.inner)
}
