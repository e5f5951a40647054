//! The bar along the top: one's purse and army on the left, and the connection, the players and the menu on the right.

use independencia_engine::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Ui, Vec2, pos2, vec2};
use independencia_world::{Account, View};

use super::frame::{BAR_HEIGHT, panel, recess, stud};
use super::parts::{self, Face, fitted, tile, touch};
use super::{Table, standing, watching};
use crate::play::bindings::Command;
use crate::ui::emblems::{self, Icon};
use crate::ui::theme::{self, AGED, GILT, PALE};

const WELL_HEIGHT: f32 = 22.0;
/// The round trips, in milliseconds, beyond which play feels a little late, and then bad.
const LATE_MS: [u128; 2] = [100, 250];
const GOOD: Color32 = Color32::from_rgb(0x8c, 0xd0, 0x6c);
/// Wax would be lost on timber.
const WARNING: Color32 = Color32::from_rgb(0xff, 0x86, 0x6a);

pub fn show(context: &egui::Context, table: &mut Table, view: &View, shows_players: bool) {
    let bar = context.content_rect().with_max_y(BAR_HEIGHT);
    let (start, text) = (pos2(10.0, 2.0), table.text);
    let [left, right] = [
        bar.with_max_x(bar.center().x - standing::SIZE.x / 2.0),
        bar.with_min_x(bar.center().x + standing::SIZE.x / 2.0),
    ];
    panel(context, "purse", left, |ui| match table.controls.seat.map(|seat| view.account(seat)) {
        Some(Some(account)) => purse(ui, table, account, start),
        Some(None) => {
            let (rect, count) =
                (Rect::from_min_size(start, vec2(96.0, WELL_HEIGHT)), table.census.fighters(table.field));
            figure(ui.painter(), rect, emblems::PERSON, &count.to_string(), PALE, "");
            touch(ui, rect, "army").on_hover_text(text.get("command-army"));
        }
        None => watching::show_panel_buttons(ui, table),
    });
    panel(context, "top buttons", right, |ui| {
        let mut right = bar.right() - 8.0;
        let mut next = |width: f32| {
            right -= width + 6.0;
            Rect::from_min_size(pos2(right + 6.0, start.y), vec2(width, WELL_HEIGHT))
        };
        button(ui, table, next(72.0), (Command::Menu, true), ["hud-menu", "hud-menu-about"]);
        if let Some(session) = table.session.as_ref().filter(|_| table.controls.seat.is_some()) {
            let is_paused = session.pace().is_paused;
            let left = session.room.as_ref().filter(|_| !session.is_alone()).map(|room| room.pauses_left);
            let (rect, about) = (next(72.0), if left.is_some() { "hud-pauses-about" } else { "hud-pause-about" });
            button(ui, table, rect, (Command::Pause, is_paused), ["action-pause", about]);
            if let Some(left) = left {
                let tab = next(16.0).translate(vec2(5.0, 0.0));
                recess(ui.painter(), tab);
                let ink = if left == 0 { WARNING } else { PALE };
                fitted(
                    ui.painter(),
                    (tab.center(), Align2::CENTER_CENTER),
                    &left.to_string(),
                    theme::bold(15.0),
                    ink,
                    13.0,
                );
            }
        }
        if table.session.is_some() && !table.is_solo() {
            button(ui, table, next(88.0), (Command::Players, shows_players), ["action-players", "hud-players-about"]);
            latency(ui, table, next(80.0));
        }
    });
}

fn button(ui: &Ui, table: &mut Table, rect: Rect, (command, is_on): (Command, bool), texts: [&str; 2]) {
    let response = touch(ui, rect, texts[0]);
    let ink = tile(ui.painter(), &response, if is_on { Face::On } else { Face::Ready });
    let place = (rect.center() - vec2(0.0, 1.0), Align2::CENTER_CENTER);
    fitted(ui.painter(), place, &table.text.get(texts[0]), theme::bold(15.0), ink, rect.width() - 10.0);
    parts::pad_hint(ui.painter(), table, command, rect.right_center() - vec2(3.0, 0.0));
    parts::serve(table, response, command, texts);
}

fn figure(painter: &Painter, rect: Rect, icon: Icon, words: &str, colour: Color32, note: &str) {
    recess(painter, rect);
    icon.paint(painter, Rect::from_center_size(rect.left_center() + vec2(14.0, 0.0), Vec2::splat(20.0)), GILT);
    let note = painter.text(
        rect.right_center() - vec2(7.0, 0.0),
        Align2::RIGHT_CENTER,
        note,
        FontId::proportional(15.0),
        AGED,
    );
    let place = (rect.left_center() + vec2(29.0, 0.0), Align2::LEFT_CENTER);
    fitted(painter, place, words, theme::bold(19.0), colour, note.left() - place.0.x - 4.0);
}

/// Reales with income, and the army against its cap.
fn purse(ui: &Ui, table: &Table, account: &Account, at: Pos2) {
    let (text, reales) = (table.text, Rect::from_min_size(at, vec2(160.0, WELL_HEIGHT)));
    let income = text.with("hud-income", &[("reales", account.income_per_minute.into())]);
    figure(ui.painter(), reales, Icon("icons/reales"), &account.reales.to_string(), PALE, &income);
    touch(ui, reales, ("reales", account.seat)).on_hover_text(text.get("hud-reales-about"));
    stud(ui.painter(), reales.right_center() + vec2(9.0, 0.0));

    let people = Rect::from_min_size(reales.right_top() + vec2(18.0, 0.0), vec2(108.0, WELL_HEIGHT));
    let (army, cap) = (account.army_tenths.div_ceil(10), account.army_cap_tenths / 10);
    figure(
        ui.painter(),
        people,
        emblems::PERSON,
        &format!("{army}/{cap}"),
        if army + 1 >= cap { WARNING } else { PALE },
        "",
    );
    touch(ui, people, ("cap", account.seat)).on_hover_text(text.get("hud-cap-about"));
}

fn latency(ui: &Ui, table: &Table, rect: Rect) {
    let Some(session) = &table.session else { return };
    let ms = session.link.round_trip().as_millis();
    let lit = match session.trouble(table.frame.now) {
        Some(_) => 0,
        None => 3 - LATE_MS.iter().filter(|&&late| ms > late).count(),
    };
    recess(ui.painter(), rect);
    for bar in 0..3 {
        let foot = rect.left_bottom() + vec2(7.0 + 5.0 * bar as f32, -5.0);
        let colour = if bar < lit { [WARNING, GILT, GOOD][lit - 1] } else { AGED.gamma_multiply(0.25) };
        ui.painter().rect_filled(Rect::from_two_pos(foot, foot + vec2(3.0, -4.0 - 4.0 * bar as f32)), 0, colour);
    }
    let words = if lit == 0 { "—".into() } else { table.text.with("hud-round-trip", &[("ms", ms.into())]) };
    let place = (rect.right_center() - vec2(7.0, 0.0), Align2::RIGHT_CENTER);
    fitted(ui.painter(), place, &words, FontId::proportional(15.0), PALE, rect.width() - 32.0);
    touch(ui, rect, "latency").on_hover_text(table.text.get("hud-round-trip-about"));
}
