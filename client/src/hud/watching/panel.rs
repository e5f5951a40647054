//! A spectator's sheet of figures, with the graph of one of them and what lies behind it.

use std::collections::BTreeMap;

use independencia_engine::egui::{Align2, Rect, Sense, Ui, Vec2, vec2};
use independencia_world::{Product, ResearchId, Rules, Side, View};

use crate::hud::board::Board;
use crate::hud::frame::PITCH;
use crate::hud::graph::Graph;
use crate::hud::parts::{badge, touch};
use crate::hud::pictures::{Portraits, id_of};
use crate::hud::{SHEET_WIDTH, Table};
use crate::play::bindings::Command;
use crate::ui::theme::{AGED, INK};
use crate::ui::widgets::{aside, sheet};
use crate::watch::commands::Watching;
use crate::watch::measure::Measure;

/// Large text can be read in a stream's small picture, and still leaves the middle of the screen clear.
const LARGE: f32 = 1.38;
const GRAPH_HEIGHT: f32 = 112.0;
/// Of one side's people or products. The most numerous are shown.
const PICTURES: usize = 4;

pub fn show(ui: &mut Ui, table: &mut Table, view: &View, portraits: &Portraits) {
    let Some(watch) = table.watch.as_deref() else { return };
    let scale = if watch.is_large { LARGE } else { 1.0 };
    let clicked = sheet(ui, 12, |ui| {
        ui.set_width(SHEET_WIDTH * scale);
        ui.spacing_mut().item_spacing.y = 3.0;
        let sample = watch.playback.annals().samples_until(view.tick).last();
        let clicked = Board { sample, chosen: watch.measure, scale, sense: Sense::CLICK }.show(ui, table);
        if let Some(measure) = watch.measure {
            let graph = Graph { samples: watch.samples(), measure, now: view.tick, type_size: 13.0 * scale };
            graph.show(ui, table.text, GRAPH_HEIGHT);
            details(
                ui,
                table,
                Side::ALL.map(|side| behind(measure, side, view, &table.setup.scenario.rules)),
                measure,
                portraits,
            );
        }
        clicked
    });
    clicked.into_iter().for_each(|measure| table.command(Command::Watch(Watching::Panel(measure))));
}

/// A side's army by kind, what is in its queues, or what it has learnt.
fn behind(measure: Measure, side: Side, view: &View, rules: &Rules) -> Vec<(Product, usize)> {
    let mut counts = BTreeMap::new();
    let mut count = |product: Product| {
        let key = match product {
            Product::Unit(kind) => (0, kind.0),
            Product::Research(id) => (1, id.0),
        };
        counts.entry(key).or_insert((product, 0)).1 += 1;
    };
    match measure {
        Measure::Army => {
            view.units.iter().filter(|it| it.seat.side == side).for_each(|it| count(Product::Unit(it.kind)))
        }
        Measure::Production => {
            let own = view.structures.iter().filter(|structure| structure.seat.side == side);
            own.flat_map(|structure| &structure.queue).copied().for_each(count);
        }
        Measure::Research => {
            let learnt =
                (0..=u8::MAX).take(rules.research.len()).map(ResearchId).filter(|&id| view.learning[side].has(id));
            learnt.map(Product::Research).for_each(count);
        }
        _ => {}
    }
    let mut counts: Vec<_> = counts.into_values().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.truncate(PICTURES);
    counts
}

fn details(ui: &mut Ui, table: &Table, sides: [Vec<(Product, usize)>; 2], measure: Measure, portraits: &Portraits) {
    let caption = match measure {
        Measure::Army => "watch-in-the-field",
        Measure::Production => "watch-in-the-queues",
        Measure::Research => "watch-learnt",
        _ => return,
    };
    ui.vertical_centered(|ui| ui.label(aside(table.text.get(caption))));
    let (pitch, rules) = ((ui.available_width() - 10.0) / (2 * PICTURES) as f32, &table.setup.scenario.rules);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), pitch), Sense::hover());
    for (products, way) in sides.into_iter().zip([-1.0, 1.0]) {
        for place in 0..PICTURES {
            let centre = rect.center() + vec2((rect.width() / 2.0 - pitch * (place as f32 + 0.5)) * way, 0.0);
            let (picture, painter) = (Rect::from_center_size(centre, Vec2::splat(pitch - 2.0)), ui.painter());
            painter.rect_filled(picture, 2, AGED.gamma_multiply(0.6));
            let Some(&(product, count)) = products.get(place) else { continue };
            portraits.product(product, rules).paint(painter, picture, INK, 1.0);
            if measure != Measure::Research {
                badge(painter, picture, Align2::RIGHT_BOTTOM, &count.to_string(), pitch * 0.38, PITCH);
            }
            touch(ui, picture, ("detail", picture.left() as i32))
                .on_hover_text(table.text.name_in(rules, id_of(product, rules)));
        }
    }
}
