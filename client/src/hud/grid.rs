//! The grid of commands, each with its key and its price, and the card that explains the one in hand.

use independencia_engine::egui::{self, Align2, Rect, Response, RichText, Stroke, StrokeKind, Ui, Vec2, vec2};
use independencia_world::{OrderRefusal, Product, TICKS_PER_SECOND};

use super::commands::face;
use super::frame::{PITCH, Timber, panel, recess};
use super::parts::{Face, badge, heading, tile, touch};
use super::pictures::Portraits;
use super::{INSET, Table, stats};
use crate::play::bindings::{Aim, Call, Command};
use crate::play::offers::{self, Offer};
use crate::ui::emblems::Icon;
use crate::ui::theme::{self, GILT, PALE, WAX};
use crate::ui::widgets::{area, aside, sheet, strong};

const BUTTON: f32 = 48.0;
const GAP: f32 = 3.0;
/// Empty places are drawn too, so that the frame keeps its shape.
const LEAST_ROWS: usize = 2;
const CARD_WIDTH: f32 = 296.0;

/// If it `explains`, it shows and returns the command that the pointer or the pad is on.
pub fn show(
    context: &egui::Context,
    table: &mut Table,
    timber: &Timber,
    portraits: &Portraits,
    explains: bool,
) -> Option<Command> {
    table.controls.seat?;
    let (rows, columns) = (offers::rows(table.controls, table.field, table.census), offers::columns(table.field));
    let height = rows.len().max(LEAST_ROWS);
    let size = vec2(columns as f32, height as f32) * (BUTTON + GAP) + vec2(15.0, 12.0);
    let block = Align2::RIGHT_BOTTOM.align_size_within_rect(size, context.content_rect());
    timber.block(block);
    // The orders that are always the same keep the bottom row.
    let is_lowered = table.controls.selection.spot().is_none();
    let first_row = if is_lowered { height - rows.len() } else { 0 };
    let mut in_hand = None;
    panel(context, "commands", block, |ui| {
        for (row, column) in (0..height).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let corner = block.min + vec2(11.0, 10.0) + vec2(column as f32, row as f32) * (BUTTON + GAP);
            let rect = Rect::from_min_size(corner, Vec2::splat(BUTTON));
            let Some(offer) = row.checked_sub(first_row).and_then(|row| rows.get(row)?.get(column)) else {
                recess(ui.painter(), rect);
                continue;
            };
            let (response, has_pad) =
                (touch(ui, rect, (row, column)), table.pad.focus == Some((row - first_row, column)));
            button(ui, table, offer, &response, portraits);
            if has_pad {
                ui.painter().rect_stroke(rect, 3, Stroke::new(3.0, PALE), StrokeKind::Outside);
                ui.painter().rect_stroke(rect, 3, Stroke::new(3.0, WAX), StrokeKind::Inside);
            }
            if has_pad || (response.hovered() && !table.frame.input.pad.is_in_use()) {
                in_hand = Some(offer);
            }
            if response.clicked() {
                table.command(offer.command);
            }
        }
    });
    let offer = in_hand.filter(|_| explains)?;
    let place = area("command card", Align2::RIGHT_BOTTOM, [INSET, block.height() + INSET]);
    place.order(egui::Order::Tooltip).interactable(false).show(context, |ui| {
        sheet(ui, 13, |ui| card(ui, table, offer, portraits));
    });
    Some(offer.command)
}

fn button(ui: &Ui, table: &Table, offer: &Offer, response: &Response, portraits: &Portraits) {
    let (rect, painter) = (response.rect, ui.painter());
    let is_pending = table.controls.aim.map(Command::Aim) == Some(offer.command)
        || (offer.command == Command::Demolish && table.controls.selection.is_condemned);
    let look = match offer.hindrance {
        _ if offer.is_on || is_pending => Face::On,
        None => Face::Ready,
        Some(_) => Face::Off,
    };
    let ink = tile(painter, response, look);
    let picture = rect.shrink(4.0).translate(vec2(0.0, -1.0));
    face(table, offer.command, portraits).picture.paint(
        painter,
        picture,
        ink,
        if look == Face::Off { 0.45 } else { 1.0 },
    );
    if let Some((left, whole)) = offer.wait {
        let share = (left as f32 / whole as f32).min(1.0);
        painter.rect_filled(rect.split_top_bottom_at_fraction(1.0 - share).1, 3, PITCH.gamma_multiply(0.55));
        badge(painter, rect, Align2::RIGHT_BOTTOM, &left.div_ceil(TICKS_PER_SECOND).to_string(), 14.0, PITCH);
    } else if offer.hindrance == Some(OrderRefusal::ForbiddenByMission) {
        painter.circle_filled(rect.right_bottom() - Vec2::splat(12.0), 11.0, PITCH);
        Icon("glyphs/lock").paint(
            painter,
            Rect::from_center_size(rect.right_bottom() - Vec2::splat(12.0), Vec2::splat(15.0)),
            GILT,
        );
    } else if let Some(price) = offer.price.filter(|_| offer.hindrance != Some(OrderRefusal::AlreadyResearched)) {
        let ground = if offer.hindrance == Some(OrderRefusal::CannotAfford) { WAX } else { theme::FADED_INK };
        badge(painter, rect.shrink(1.0), Align2::RIGHT_BOTTOM, &price.reales.to_string(), 13.0, ground);
    }
    if !table.frame.input.pad.is_in_use() {
        badge(
            painter,
            rect.shrink(1.0),
            Align2::LEFT_TOP,
            &table.text.key(offer.binding),
            12.0,
            PITCH.gamma_multiply(0.85),
        );
    }
}

fn card(ui: &mut Ui, table: &Table, offer: &Offer, portraits: &Portraits) {
    let (text, rules, face) = (table.text, &table.field.land.scenario.rules, face(table, offer.command, portraits));
    ui.set_width(CARD_WIDTH);
    heading(ui, &face.name, &text.key(offer.binding));
    if let Some(price) = offer.price {
        let values = [("reales", price.reales.into()), ("seconds", (price.ticks / TICKS_PER_SECOND).into())];
        ui.label(strong(text.with("hud-price", &values), 16.0, WAX));
    }
    let stats = match offer.command {
        Command::Produce(Product::Unit(kind)) | Command::Arm(kind) | Command::Call(Call::Arm(kind)) => {
            [vec![("stat-health", rules.unit(kind).hp.to_string())], stats::of_unit(table, kind)].concat()
        }
        Command::Produce(Product::Research(id)) => stats::of_research(rules.research(id)),
        Command::Aim(Aim::Build(kind)) => stats::of_structure(table, kind),
        Command::Ability => {
            let able = table.census.any_own(|kind| rules.unit(kind).ability.is_some());
            let ability = able.and_then(|able| rules.unit(able.kind).ability.as_ref());
            ability.map(|ability| stats::of_ability(table, ability)).unwrap_or_default()
        }
        _ => Vec::new(),
    };
    if !stats.is_empty() {
        ui.label(stats::laid_out(table, &stats));
    }
    ui.label(RichText::new(face.about).size(16.0));
    if matches!(offer.command, Command::Produce(Product::Unit(_))) {
        ui.label(aside(text.get("hud-batch")));
    }
    if let Some(refusal) = offer.hindrance {
        let slip = egui::Frame::new().fill(WAX).corner_radius(2).inner_margin(egui::Margin::symmetric(6, 2));
        slip.show(ui, |ui| ui.label(RichText::new(text.refusal(&refusal.into())).size(16.0).color(PALE)));
    }
}
