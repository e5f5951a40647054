//! What tells the player's hands what to do next: the box, the prompt for a target, and a pad's reticle and hints.

use independencia_engine::egui::{self, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::Table;
use super::commands::face;
use super::frame::PITCH;
use super::parts::pad_button;
use super::pictures::Portraits;
use crate::play::bindings::{Aim, Command};
use crate::ui::theme::{GILT, PALE, SMOKE};

const STRIP_HEIGHT: f32 = 30.0;
const PAD_BUTTON: f32 = 11.0;

pub fn paint_box(painter: &Painter, table: &Table) {
    if let Some(to) = table.frame.input.pointer()
        && let Some(from) = table.controls.box_from(to)
    {
        let rect = Rect::from_two_pos(pos2(from.x, from.y), pos2(to.x, to.y));
        painter.rect(rect, 0, PALE.gamma_multiply(0.1), Stroke::new(1.5, PALE), StrokeKind::Inside);
    }
}

pub fn paint_reticle(painter: &Painter, table: &Table) {
    let Some(target) = table.pad.target.filter(|_| table.pad.focus.is_none()) else { return };
    let (centre, troops) = (painter.ctx().content_rect().center(), &table.field.troops);
    if let Some(radius) = table.pad.brush(table.controls) {
        painter.circle(centre, radius, PALE.gamma_multiply(0.12), Stroke::new(2.0, PALE));
    }
    let lens = table.camera.lens(table.frame.screen);
    let snapped = target.unit.and_then(|unit| troops.on_screen(troops.get(unit)?, &lens)).map(|at| pos2(at.x, at.y));
    let colour = match table.controls.enemy_at(table.field, target) {
        Some(_) => Color32::from_rgb(0xff, 0x5a, 0x44),
        None if table.controls.aim.is_some() => GILT,
        None => PALE,
    };
    for stroke in [Stroke::new(4.5, PITCH.gamma_multiply(0.7)), Stroke::new(2.0, colour)] {
        painter.circle_filled(centre, stroke.width * 0.6 + 1.2, stroke.color);
        let (at, reach) = snapped.map_or((centre, 13.0), |at| (at, 21.0));
        for way in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            let bracket = [vec2(reach - 8.0, reach), Vec2::splat(reach), vec2(reach, reach - 8.0)];
            painter.line(bracket.map(|point| at + point * way).into(), stroke);
        }
    }
}

/// One line, centred on `centre`: what a pad's buttons do now, or else what the command in hand waits for.
pub fn paint_strip(painter: &Painter, table: &Table, centre: Pos2, portraits: &Portraits) {
    let (text, pad) = (table.text, &table.frame.input.pad);
    let name = table.controls.aim.map(|aim| face(table, Command::Aim(aim), portraits).name);
    let items: Vec<(&[_], String)> = match (table.controls.aim, name) {
        (_, name) if pad.is_in_use() => {
            let layer = table.pad.layer(pad, table.controls);
            let hints = if table.watch.is_some() { crate::watch::pad::hints(pad) } else { layer.hints() };
            let hints = hints.iter().map(|&(buttons, key)| (buttons, text.get(key)));
            name.map(|name| (&[][..], name)).into_iter().chain(hints).collect()
        }
        (Some(aim), Some(name)) => {
            let key = match aim {
                Aim::Build(kind) if table.field.land.scenario.rules.structure(kind).size == 1 => "hud-choose-run",
                Aim::Build(_) => "hud-choose-site",
                _ => "hud-choose-target",
            };
            vec![(&[], text.with(key, &[("command", name.into())]))]
        }
        _ => return,
    };
    let laid_out = |(buttons, words)| (buttons, painter.layout_no_wrap(words, FontId::proportional(16.0), PALE));
    let items: Vec<(&[_], _)> = items.into_iter().map(laid_out).collect();
    let (pitch, gap) = (2.0 * PAD_BUTTON + 4.0, 13.0);
    let width: f32 = items.iter().map(|(buttons, words)| buttons.len() as f32 * pitch + words.size().x + gap).sum();
    let strip = Rect::from_center_size(centre, vec2(width + gap, STRIP_HEIGHT));
    let place = egui::Area::new(egui::Id::unique("strip")).fixed_pos(strip.min).constrain(false).fade_in(false);
    let shown = place.interactable(false).show(painter.ctx(), |ui| {
        ui.set_min_size(strip.size());
        ui.painter().clone()
    });
    let painter = &shown.inner;
    painter.rect(strip, 4, SMOKE, Stroke::new(1.0, GILT), StrokeKind::Inside);
    let mut at = strip.left_center() + vec2(gap, 0.0);
    for (buttons, words) in items {
        for &button in buttons {
            pad_button(painter, at + vec2(PAD_BUTTON, 0.0), button, PAD_BUTTON);
            at.x += pitch;
        }
        let size = words.size();
        painter.galley(at - vec2(0.0, size.y / 2.0), words, PALE);
        at.x += size.x + gap;
    }
}
