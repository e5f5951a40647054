//! A spectator's point of view, and the purses that can be seen from it.

use independencia_engine::egui::{self, Align2, Rect, Sense, Vec2, vec2};
use independencia_world::{Side, View};

use super::frame::PITCH;
use super::{BELOW_BAR, INSET, Table, top};
use crate::text::clock;
use crate::ui::emblems::paint_shield;
use crate::ui::widgets::{area, aside, choice, sheet};

pub fn show(context: &egui::Context, table: &mut Table, view: &View) {
    let text = table.text;
    area("spectator", Align2::LEFT_TOP, [INSET, BELOW_BAR]).show(context, |ui| {
        sheet(ui, 10, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.horizontal(|ui| {
                choice(ui, &mut table.field.eyes, None, text.get("hud-sees-all"));
                for side in Side::ALL {
                    choice(ui, &mut table.field.eyes, Some(side), text.side(side));
                }
            });
            if table.setup.delay_ticks > 0 {
                ui.label(aside(text.with("hud-delay", &[("time", clock(table.setup.delay_ticks).into())])));
            }
            let eyes = table.field.eyes;
            for account in view.accounts.iter().filter(|account| eyes.is_none_or(|side| side == account.seat.side)) {
                let (row, _) = ui.allocate_exact_size(vec2(318.0, 26.0), Sense::hover());
                ui.painter().rect_filled(row, 3, PITCH.gamma_multiply(0.85));
                let shield = Rect::from_min_size(row.min + vec2(4.0, 3.0), Vec2::splat(20.0));
                paint_shield(ui.painter(), shield, account.seat.side);
                top::purse(ui, table, account, row.min + vec2(28.0, 2.0));
            }
        });
    });
}
