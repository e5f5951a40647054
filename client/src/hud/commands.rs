//! The buttons for commands, each with its key.

use independencia_engine::egui::{self, Align2, FontId, Rect, Sense, StrokeKind, Ui, Vec2, vec2};
use independencia_world::{TICKS_PER_SECOND, View};

use super::{INSET, Table};
use crate::play::bindings::{Aim, Command};
use crate::ui::emblems::{self, Icon};
use crate::ui::theme::{self, FADED_INK, INK, PALE, SMOKE, WAX};
use crate::ui::widgets::{area, sheet, strong};

const BUTTON: Vec2 = vec2(68.0, 54.0);
const COLUMNS: usize = 3;

const ORDERS: [(Command, Icon, &str); 5] = [
    (Command::Aim(Aim::Attack), emblems::CROSSED_SWORDS, "command-attack"),
    (Command::Stop, emblems::BARRED, "command-stop"),
    (Command::Hold, emblems::PLANTED_FLAG, "command-hold"),
    (Command::Aim(Aim::Patrol), emblems::TO_AND_FRO, "command-patrol"),
    (Command::Aim(Aim::Guard), emblems::BUCKLER, "command-guard"),
];

struct Entry {
    command: Command,
    icon: Icon,
    name: String,
    about: String,
    can_be_used: bool,
    /// Drawn in wax: an ability that is ready, or a command that waits for its target.
    stands_out: bool,
    /// The seconds left until it is ready, and their share of the whole wait.
    wait: Option<(u32, f32)>,
}

pub fn show(context: &egui::Context, table: &mut Table, view: &View) {
    if table.controls.seat.is_none() {
        return;
    }
    let (text, aim) = (table.text, table.controls.aim.map(Command::Aim));
    let can_be_used = table.controls.commanded(table.field).next().is_some();
    let orders = ORDERS.map(|(command, icon, key)| {
        let (name, about) = (text.get(key), text.get(&format!("{key}-about")));
        Entry { command, icon, name, about, can_be_used, stands_out: aim == Some(command), wait: None }
    });
    let entries: Vec<Entry> = orders.into_iter().chain(ability(table, view)).collect();
    area("commands", Align2::RIGHT_BOTTOM, [INSET, INSET]).show(context, |ui| {
        sheet(ui, 10, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            for row in entries.chunks(COLUMNS) {
                ui.horizontal(|ui| row.iter().for_each(|entry| button(ui, table, entry)));
            }
        });
    });
    if let Some(entry) = entries.iter().find(|entry| Some(entry.command) == aim) {
        let words = text.with("hud-choose-target", &[("command", entry.name.as_str().into())]);
        area(&words, Align2::CENTER_BOTTOM, [0.0, 130.0]).interactable(false).show(context, |ui| {
            egui::Frame::new().fill(SMOKE).inner_margin(6).show(ui, |ui| ui.colored_label(PALE, &words));
        });
    }
}

fn ability(table: &Table, view: &View) -> Option<Entry> {
    let rules = &table.field.land.scenario.rules;
    let (unit, ability) = table
        .controls
        .army(table.field)
        .find_map(|figure| Some((figure.unit.id, rules.unit(figure.unit.kind).ability.as_ref()?)))?;
    let ready_at = view.cooldowns.iter().find(|cooldown| cooldown.unit == unit).map_or(0, |cooldown| cooldown.ready_at);
    let ticks = ready_at.saturating_sub(view.tick);
    Some(Entry {
        command: Command::Ability,
        icon: emblems::HORN,
        name: table.text.name(&ability.id),
        about: table.text.about(&ability.id).unwrap_or_default(),
        can_be_used: ticks == 0,
        stands_out: ticks == 0,
        wait: (ticks > 0).then(|| (ticks.div_ceil(TICKS_PER_SECOND), ticks as f32 / ability.cooldown_ticks as f32)),
    })
}

fn button(ui: &mut Ui, table: &mut Table, entry: &Entry) {
    let (response, painter) = ui.allocate_painter(BUTTON, Sense::click());
    let (rect, look, key) = (response.rect, ui.style().interact(&response), table.key_label(entry.command));
    let (fill, ink) = match (entry.stands_out, entry.can_be_used) {
        (true, _) => (WAX, PALE),
        (false, true) => (look.bg_fill, INK),
        (false, false) => (theme::PARCHMENT, FADED_INK.gamma_multiply(0.7)),
    };
    painter.rect(rect, 2, fill, look.bg_stroke, StrokeKind::Inside);
    entry.icon.paint(&painter, Rect::from_center_size(rect.center_top() + vec2(0.0, 20.0), Vec2::splat(24.0)), ink);
    painter.text(
        rect.center_bottom() - vec2(0.0, 2.0),
        Align2::CENTER_BOTTOM,
        &entry.name,
        FontId::proportional(15.0),
        ink,
    );
    painter.text(
        rect.left_top() + vec2(4.0, 2.0),
        Align2::LEFT_TOP,
        &key,
        theme::bold(14.0),
        if ink == INK { WAX } else { ink },
    );
    if let Some((seconds, share)) = entry.wait {
        painter.rect_filled(rect.split_top_bottom_at_fraction(1.0 - share.min(1.0)).1, 2, INK.gamma_multiply(0.3));
        painter.text(rect.right_top() + vec2(-4.0, 2.0), Align2::RIGHT_TOP, seconds, theme::bold(14.0), INK);
    }
    let response = response.on_hover_ui(|ui| {
        ui.label(strong(format!("{} ({key})", entry.name), 18.0, INK));
        ui.label(&entry.about);
    });
    if response.clicked() {
        table.command(entry.command);
    }
}
