//! One contender's half of the window: its map, the key to it, and what it is doing.

use independencia_engine::egui::{Align2, FontId, Id, Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, vec2};
use independencia_world::Tile;

use super::chart::Chart;
use super::crowd::Crowd;
use super::legend;
use super::pointer::Pointer;
use super::study::{Contender, Study};
use super::telling::{figure, place_name, tell};
use crate::text::Text;
use crate::ui::theme::{self, AGED, FADED_INK, INK, LAUREL, WAX};

const HEADING_HEIGHT: f32 = 30.0;
/// Three lines.
const TELLING_HEIGHT: f32 = 60.0;
const GAP: f32 = 6.0;

pub fn show(ui: &mut Ui, text: &Text, who: Contender, study: &mut Study, pointer: &mut Pointer, crowd: &mut Crowd) {
    let room = ui.max_rect();
    let (heading, rest) = room.split_top_bottom_at_y(room.top() + HEADING_HEIGHT);
    let (rest, telling) = rest.split_top_bottom_at_y(rest.bottom() - TELLING_HEIGHT);
    let (window, key) = rest.split_top_bottom_at_y(rest.bottom() - legend::HEIGHT - 2.0 * GAP);
    let response = ui.interact(window, Id::unique(("pane", who as u8)), Sense::CLICK | Sense::DRAG);
    if pointer.act(&response, study) {
        crowd.send(study);
    }

    let chart = Chart { painter: ui.painter_at(window), to_screen: study.lens.to_screen(window) };
    paint_map(&chart, who, study, crowd);
    let hovered = response.hover_pos().map(|at| chart.to_screen.inverse() * at);
    let hovered = hovered.filter(|&at| study.lens.map().contains(at)).map(|at| study.lens.tile_at(at));
    hovered.inspect(|&tile| chart.outline(pointer.reach(tile)));

    let painter = ui.painter();
    painter.rect_stroke(window, 0, Stroke::new(1.5, INK), StrokeKind::Outside);
    let title = text.get(if who == Contender::Plain { "pathlab-plain" } else { "pathlab-router" });
    painter.text(heading.left_top(), Align2::LEFT_TOP, title, theme::bold(21.0), WAX);
    let note = match hovered {
        Some(tile) => describe(text, study, tile),
        None if study.is_searching() => text.get("pathlab-searching"),
        None => String::new(),
    };
    painter.text(heading.right_top() + vec2(0.0, 5.0), Align2::RIGHT_TOP, note, theme::italic(15.0), FADED_INK);
    legend::paint(painter, text, who, key.shrink2(vec2(0.0, GAP)));
    paint_telling(ui, text, who, study, telling);
    if who == Contender::Plain && !study.lens.shows_all() {
        let mut corner = ui.new_child(UiBuilder::new().max_rect(window.shrink(GAP)));
        if corner.button(text.get("pathlab-whole-map")).on_hover_text(text.get("pathlab-keys")).clicked() {
            study.lens.show_all();
        }
    }
}

fn paint_map(chart: &Chart, who: Contender, study: &mut Study, crowd: &Crowd) {
    let map = study.lens.map();
    chart.painter.rect_filled(chart.painter.clip_rect(), 0, AGED);
    study.land.paint(&chart.painter, chart.to_screen);
    chart.painter.rect_stroke(chart.to_screen * map, 0, (1.0, FADED_INK), StrokeKind::Outside);
    chart.rule(map, 1, 0.0, 0.14);
    if let Some(heat) = &mut study.heat {
        if who == Contender::Router {
            chart.sectors(map, &heat.race.portals);
        }
        chart.run(who.run_in(&heat.race), study.timeline.step(), map, heat.floods[who as usize].as_mut());
    }
    if who == Contender::Router {
        chart.walkers(crowd.places());
    }
    chart.flag(study.query().start, LAUREL);
    chart.flag(study.query().goal, WAX);
}

fn describe(text: &Text, study: &Study, tile: Tile) -> String {
    let place = ("tile", place_name(tile).into());
    match study.lab.cost(tile) {
        Some(cost) => text.with("pathlab-tile-costs", &[place, ("cost", figure(text, cost, 1).into())]),
        None => text.with("pathlab-tile-blocked", &[place]),
    }
}

fn paint_telling(ui: &Ui, text: &Text, who: Contender, study: &Study, room: Rect) {
    ui.painter().hline(room.x_range(), room.top(), Stroke::new(1.0, FADED_INK.gamma_multiply(0.5)));
    if let Some(heat) = &study.heat {
        let words = tell(text, who, &heat.race, study.timeline.step());
        let words = ui.painter().layout(words, FontId::proportional(16.0), INK, room.width());
        ui.painter().galley(room.min + vec2(0.0, 4.0), words, INK);
    }
}
