//! The grid of commands, each with its key and its price.

use independencia_engine::egui::{self, Align2, FontId, Rect, Sense, StrokeKind, Ui, Vec2, vec2};
use independencia_world::{Effect, OrderRefusal, Product, Side, TICKS_PER_SECOND, Tax};

use super::pictures::{Picture, Portraits, id_of};
use super::{INSET, Table};
use crate::play::bindings::{Aim, Call, Command};
use crate::play::offers::{self, Offer};
use crate::ui::emblems;
use crate::ui::theme::{self, FADED_INK, INK, PALE, SMOKE, WAX};
use crate::ui::widgets::{area, aside, sheet, strong};

const BUTTON: Vec2 = vec2(78.0, 56.0);
const COLUMNS: usize = 4;
const GAP: f32 = 4.0;

/// How a command is shown.
struct Face {
    picture: Picture,
    name: String,
    about: String,
}

pub fn show(context: &egui::Context, table: &mut Table, portraits: &Portraits) {
    let rows = offers::rows(table.controls, table.field);
    if rows.is_empty() {
        return;
    }
    area("commands", Align2::RIGHT_BOTTOM, [INSET, INSET]).show(context, |ui| {
        sheet(ui, 10, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            ui.set_width((BUTTON.x + GAP) * COLUMNS as f32 - GAP);
            for row in rows.iter().flat_map(|row| row.chunks(COLUMNS)) {
                ui.horizontal(|ui| row.iter().for_each(|offer| button(ui, table, offer, portraits)));
            }
        });
    });
    if let Some(aim) = table.controls.aim {
        let key = match aim {
            Aim::Build(kind) if table.field.land.scenario.rules.structure(kind).size == 1 => "hud-choose-run",
            Aim::Build(_) => "hud-choose-site",
            _ => "hud-choose-target",
        };
        let words = table.text.with(key, &[("command", face(table, Command::Aim(aim), portraits).name.into())]);
        area(&words, Align2::CENTER_BOTTOM, [0.0, 136.0]).interactable(false).show(context, |ui| {
            egui::Frame::new().fill(SMOKE).inner_margin(6).show(ui, |ui| ui.colored_label(PALE, &words));
        });
    }
}

fn face(table: &Table, command: Command, portraits: &Portraits) -> Face {
    let (text, rules) = (table.text, &table.field.land.scenario.rules);
    let thing = |picture, id: &str| Face { picture, name: text.name(id), about: text.about(id).unwrap_or_default() };
    let product = |product| thing(portraits.product(product, rules), id_of(product, rules));
    let arming = |kind, key| {
        let face = product(Product::Unit(kind));
        Face { about: format!("{}\n{}", text.get(key), face.about), ..face }
    };
    let (icon, key) = match command {
        Command::Aim(Aim::Build(kind)) => {
            let side = table.controls.seat.map_or(Side::Comuneros, |seat| seat.side);
            return thing(portraits.structure(kind, side), &rules.structure(kind).id);
        }
        Command::Produce(Product::Unit(kind)) if rules.unit(kind).made_from.is_some() => {
            return arming(kind, "command-call-about");
        }
        Command::Produce(what) => return product(what),
        Command::Arm(kind) => return arming(kind, "command-arm-about"),
        Command::Call(Call::Arm(kind)) => return arming(kind, "command-arm-all-about"),
        Command::Ability => {
            let ability =
                table.controls.army(table.field).find_map(|figure| rules.unit(figure.unit.kind).ability.as_ref());
            let is_volley = ability.is_some_and(|ability| ability.effect == Effect::Volley);
            let icon = if is_volley { emblems::VOLLEY } else { emblems::HORN };
            return thing(Picture::Icon(icon), ability.map_or("", |ability| &ability.id));
        }
        Command::Call(Call::ArmInTurn) => (emblems::CROSSED_SWORDS, "command-arm-in-turn"),
        Command::Call(Call::Stay) => (emblems::HOUSE, "command-stay"),
        Command::Aim(Aim::Gather) => (emblems::PLANTED_FLAG, "command-gather"),
        Command::Aim(Aim::Rally) => (emblems::PLANTED_FLAG, "command-rally"),
        Command::Aim(Aim::Attack) => (emblems::CROSSED_SWORDS, "command-attack"),
        Command::Aim(Aim::Patrol) => (emblems::TO_AND_FRO, "command-patrol"),
        Command::Aim(Aim::Guard) => (emblems::BUCKLER, "command-guard"),
        Command::Aim(Aim::Repair) => (emblems::HAMMER, "command-repair"),
        Command::SetTax(Tax::Low) => (emblems::FEW_COINS, "command-tax-low"),
        Command::SetTax(Tax::High) => (emblems::MANY_COINS, "command-tax-high"),
        Command::Demolish if table.controls.selection.is_condemned => (emblems::RUIN, "command-demolish-sure"),
        Command::Demolish => (emblems::RUIN, "command-demolish"),
        Command::Hold => (emblems::PLANTED_FLAG, "command-hold"),
        _ => (emblems::BARRED, "command-stop"),
    };
    Face { picture: Picture::Icon(icon), name: text.get(key), about: text.get(&format!("{key}-about")) }
}

fn button(ui: &mut Ui, table: &mut Table, offer: &Offer, portraits: &Portraits) {
    let (response, painter) = ui.allocate_painter(BUTTON, Sense::click());
    let (rect, look, face) = (response.rect, ui.style().interact(&response), face(table, offer.command, portraits));
    let key = offer.key.map(|key| table.frame.input.label(key)).unwrap_or_default();
    let is_pending = table.controls.aim.map(Command::Aim) == Some(offer.command)
        || (offer.command == Command::Demolish && table.controls.selection.is_condemned);
    let (fill, ink, opacity) = match offer.hindrance {
        _ if offer.is_on || is_pending => (WAX, PALE, 1.0),
        None => (look.bg_fill, INK, 1.0),
        Some(_) => (theme::PARCHMENT, FADED_INK.gamma_multiply(0.7), 0.4),
    };
    painter.rect(rect, 2, fill, look.bg_stroke, StrokeKind::Inside);
    face.picture.paint(
        &painter,
        Rect::from_center_size(rect.center_top() + vec2(0.0, 21.0), Vec2::splat(38.0)),
        ink,
        opacity,
    );
    let width = painter.layout_no_wrap(face.name.clone(), FontId::proportional(15.0), ink).size().x;
    let font = FontId::proportional((15.0 * (BUTTON.x - 4.0) / width).min(15.0).floor());
    painter.text(rect.center_bottom() - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, &face.name, font, ink);
    let (left, right) = (rect.left_top() + vec2(4.0, 2.0), rect.right_top() + vec2(-4.0, 2.0));
    let short_key: String = key.chars().take(3).collect();
    painter.text(left, Align2::LEFT_TOP, short_key, theme::bold(14.0), if ink == INK { WAX } else { ink });
    if let Some((left, whole)) = offer.wait {
        let share = (left as f32 / whole as f32).min(1.0);
        painter.rect_filled(rect.split_top_bottom_at_fraction(1.0 - share).1, 2, INK.gamma_multiply(0.3));
        painter.text(right, Align2::RIGHT_TOP, left.div_ceil(TICKS_PER_SECOND), theme::bold(14.0), INK);
    } else if let Some(price) = offer.price.filter(|_| offer.hindrance != Some(OrderRefusal::AlreadyResearched)) {
        let colour = if offer.hindrance == Some(OrderRefusal::CannotAfford) { WAX } else { ink };
        painter.text(right, Align2::RIGHT_TOP, price.reales, FontId::proportional(14.0), colour);
    }
    let response = response.on_hover_ui(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(strong(format!("{} ({key})", face.name), 18.0, INK));
        if let Some(price) = offer.price {
            let values = [("reales", price.reales.into()), ("seconds", (price.ticks / TICKS_PER_SECOND).into())];
            ui.label(strong(table.text.with("hud-price", &values), 16.0, FADED_INK));
        }
        ui.label(&face.about);
        if matches!(offer.command, Command::Produce(Product::Unit(_))) {
            ui.label(aside(table.text.get("hud-batch")));
        }
        offer.hindrance.inspect(|&refusal| _ = ui.colored_label(WAX, table.text.refusal(&refusal.into())));
    });
    if response.clicked() {
        table.command(offer.command);
    }
}
