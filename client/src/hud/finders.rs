//! The buttons that find the player's people and places, and the tabs of the control groups.

use independencia_engine::egui::{self, Align2, FontId, Rect, Ui, Vec2, vec2};
use independencia_world::{Mode, View};

use super::Table;
use super::frame::panel;
use super::parts::{self, Face, fitted, tile, touch};
use super::pictures::{Picture, Portraits};
use crate::battlefield::Spot;
use crate::play::bindings::Command;
use crate::play::selection::{GROUPS, Group};
use crate::text::clock;
use crate::ui::emblems;
use crate::ui::theme::{self, LAUREL, WAX};
use crate::ui::widgets::gauge;

pub const WIDTH: f32 = 60.0;
const GAP: f32 = 2.0;
const TAB: Vec2 = vec2(56.0, 30.0);

/// A picture on the left, and on the right a key over a count.
fn button(
    ui: &Ui,
    table: &mut Table,
    rect: Rect,
    (command, face): (Command, Face),
    (picture, count): (Picture, &str),
    texts: [&str; 2],
) {
    let (response, painter) = (touch(ui, rect, ("finder", rect.left() as i32, rect.top() as i32)), ui.painter());
    let ink = tile(painter, &response, face);
    let side = (rect.height() - 6.0).min(28.0);
    let likeness = Rect::from_center_size(rect.left_center() + vec2(3.0 + side / 2.0, -1.0), Vec2::splat(side));
    picture.paint(painter, likeness, ink, if face == Face::Off { 0.45 } else { 1.0 });
    let (middle, room) = (rect.right_center() - vec2(4.0, 2.0), rect.right() - likeness.right() - 5.0);
    if !parts::pad_hint(painter, table, command, rect.right_top() + vec2(-3.0, 5.0)) {
        let key_ink = if face == Face::Ready { WAX } else { ink };
        fitted(painter, (middle, Align2::RIGHT_BOTTOM), &table.text.key(command), theme::bold(11.5), key_ink, room);
    }
    fitted(painter, (middle - vec2(0.0, 1.0), Align2::RIGHT_TOP), count, FontId::proportional(13.5), ink, room);
    parts::serve(table, response, command, texts);
}

pub fn show(ui: &Ui, table: &mut Table, view: &View, column: Rect, portraits: &Portraits) {
    let (Some(seat), scenario) = (table.controls.seat, table.field.land.scenario.clone()) else { return };
    let (rules, census) = (&scenario.rules, table.census);
    let leader = census.any_own(|kind| rules.is_commander(kind));
    let returns_at = view.account(seat).and_then(|account| account.leader_returns_at);
    let away = returns_at.map(|tick| clock(tick.saturating_sub(view.tick))).unwrap_or_default();
    let counted =
        |icon, count: usize, face| (Picture::Icon(icon), count.to_string(), if count > 0 { face } else { Face::Off });
    let likeness = portraits.unit(leader.map_or(rules.commander(seat), |leader| leader.kind));
    let finders = [
        (Command::SelectLeader, (likeness, away, if leader.is_some() { Face::Ready } else { Face::Off })),
        (Command::SelectArmy, counted(emblems::CROSSED_SWORDS, census.fighters(table.field) as usize, Face::Ready)),
        (Command::SelectIdle, counted(emblems::HAMMER, census.idle_builders(rules) as usize, Face::Ready)),
        (Command::SelectWorkshop, counted(emblems::BLADE, table.controls.workshops(table.field).len(), Face::Ready)),
        (Command::SelectTown, counted(emblems::HOUSE, table.controls.towns(table.field).len(), Face::Ready)),
    ];
    let texts = [
        ["command-leader", "command-leader-about"],
        ["command-army", "command-army-about"],
        ["command-idle", "command-idle-about"],
        ["command-workshop", "command-workshop-about"],
        ["command-town", "command-town-about"],
    ];
    let pitch = (column.height() + GAP) / finders.len() as f32;
    for (row, ((command, (picture, count, face)), texts)) in finders.into_iter().zip(texts).enumerate() {
        let rect = Rect::from_min_size(column.min + vec2(0.0, pitch * row as f32), vec2(WIDTH, pitch - GAP));
        if row >= 2 && scenario.mode == Mode::Battle {
            super::frame::recess(ui.painter(), rect);
            continue;
        }
        button(ui, table, rect, (command, face), (picture, &count), texts);
        if let Some(leader) = leader.filter(|_| command == Command::SelectLeader) {
            let health = Rect::from_min_size(rect.center() + vec2(1.0, 2.0), vec2(WIDTH / 2.0 - 5.0, 7.0));
            let share = f32::from(leader.hp) / f32::from(rules.unit(leader.kind).hp);
            gauge(ui.painter(), health, share, if share > 0.35 { LAUREL } else { WAX });
        }
    }
}

fn likeness_of(group: &Group, table: &Table, portraits: &Portraits) -> Option<Picture> {
    match group.spots.first() {
        Some(&Spot::Structure(id)) => {
            table.field.works.get(id).map(|work| portraits.structure(work.view.kind, work.view.seat.side))
        }
        Some(Spot::Town(_)) => Some(Picture::Icon(emblems::HOUSE)),
        None => Some(portraits.unit(table.field.troops.get(*group.units.get(group.units.len() / 2)?)?.unit.kind)),
    }
}

/// They stand on the top edge of `under`.
pub fn groups(context: &egui::Context, table: &mut Table, under: Rect, portraits: &Portraits) {
    let likeness =
        |digit: usize| Some((digit, likeness_of(&table.controls.selection.groups[digit], table, portraits)?));
    let shown: Vec<(usize, Picture)> = (1..GROUPS).chain([0]).filter_map(likeness).collect();
    if shown.is_empty() {
        return;
    }
    let size = vec2((TAB.x + GAP) * shown.len() as f32, TAB.y);
    let row = Rect::from_min_size(under.left_top() + vec2(11.0, 1.0 - TAB.y), size);
    panel(context, "groups", row, |ui| {
        for (place, (digit, picture)) in shown.into_iter().enumerate() {
            let (group, chosen) = (&table.controls.selection.groups[digit], &table.controls.selection.chosen);
            let (count, face) = (format!("×{}", group.count()), if group == chosen { Face::On } else { Face::Ready });
            let rect = Rect::from_min_size(row.min + vec2((TAB.x + GAP) * place as f32, 0.0), TAB);
            button(ui, table, rect, (Command::Group(digit), face), (picture, &count), ["hud-group", "hud-group-about"]);
        }
    });
}
