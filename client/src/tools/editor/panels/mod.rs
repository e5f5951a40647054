//! The panels round the map: the bar of commands, the tools, the minimap with the verdict, and the line of facts.

pub mod controls;
mod inspector;
mod region;
mod toolbox;
pub mod water;

use independencia_editing::{place_of, tile_of};
use independencia_engine::egui::{self, Align2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use independencia_engine::{Frame, Input};
use independencia_world::Side;

use self::controls::{compact, ground_name, swatch};
use super::chart::Sheet;
use super::commands::Command;
use super::overlay::{self, Overlay};
use super::workbench::Workbench;
use crate::text::Text;
use crate::ui::emblems::{paint_blank_shield, paint_shield};
use crate::ui::theme::{self, FADED_INK, INK, LAUREL, PALE, WAX};
use crate::ui::widgets::{area, aside, scroll, sheet, split_row, strong};

const MARGIN: i8 = 8;
const BAR_HEIGHT: f32 = 48.0;
const FOOT_HEIGHT: f32 = 34.0;
const TOOLBOX_WIDTH: f32 = 244.0;
const MINIMAP_SIDE: f32 = 150.0;
/// The chart takes this share of the screen's width.
const CHART_SHARE: f32 = 0.28;
const BUTTON_SIDE: f32 = 32.0;

/// What the panels were asked for in a frame.
#[derive(Default)]
pub struct Wishes {
    pub commands: Vec<Command>,
    /// By its place in the verdict's list.
    pub fault: Option<usize>,
}

/// What a panel needs to name a command and its key, and to pass it on.
struct Clerk<'a> {
    text: &'a Text,
    input: &'a Input,
    wishes: Wishes,
}

pub fn show(context: &egui::Context, bench: &mut Workbench, text: &Text, frame: &Frame, is_live: bool) -> Wishes {
    let (mut clerk, screen) = (Clerk { text, input: frame.input, wishes: Wishes::default() }, context.content_rect());
    let (bar, rest) = screen.split_top_bottom_at_y(BAR_HEIGHT);
    let (middle, foot) = rest.split_top_bottom_at_y(screen.bottom() - FOOT_HEIGHT);
    let (_, right) = middle.split_left_right_at_fraction(1.0 - CHART_SHARE);
    let (chart, corner) = right.split_top_bottom_at_y(right.bottom() - MINIMAP_SIDE - 2.0 * f32::from(MARGIN));
    bench.chart_rect = bench.kit.shows_chart.then_some(chart.shrink(6.0));
    let mut panel = |name: &str, rect: Rect, add: &mut dyn FnMut(&mut Ui, &mut Clerk, &mut Workbench)| {
        area(name, Align2::LEFT_TOP, rect.min.to_vec2()).show(context, |ui| {
            sheet(ui, MARGIN, |ui| {
                let room = rect.size() - egui::Vec2::splat(2.0 * f32::from(MARGIN));
                ui.set_width(room.x);
                ui.set_height(room.y);
                compact(ui);
                if !is_live {
                    ui.visuals_mut().disabled_alpha = 1.0;
                    ui.disable();
                }
                add(ui, &mut clerk, bench);
            })
        });
    };
    panel("editor bar", bar, &mut top_bar);
    panel("editor tools", middle.split_left_right_at_x(TOOLBOX_WIDTH).0, &mut toolbox::show);
    panel("editor corner", corner, &mut |ui, clerk, bench| {
        ui.horizontal_top(|ui| {
            minimap(ui, bench, frame);
            ui.vertical(|ui| scroll(ui, "verdict", MINIMAP_SIDE, |ui| verdict(ui, clerk, bench)));
        });
    });
    panel("editor foot", foot, &mut facts);
    clerk.wishes
}

fn top_bar(ui: &mut Ui, clerk: &mut Clerk, bench: &mut Workbench) {
    let (kit, project) = (&bench.kit, &bench.project);
    let is_on = |command| match command {
        Command::Chart => kit.shows_chart,
        Command::Wireframe => kit.is_wireframe,
        Command::SeeThrough => kit.is_see_through,
        Command::Overlay(overlay) => kit.overlay == Some(overlay),
        _ => false,
    };
    let groups: [&[Command]; 5] = [
        &[Command::New, Command::Open, Command::Import, Command::Save, Command::SaveAs],
        &[Command::Undo, Command::Redo],
        &[Command::Facts, Command::Script],
        &[Command::Chart, Command::Wireframe, Command::SeeThrough],
        &[Overlay::Obstruction, Overlay::Cost, Overlay::Reach].map(Command::Overlay),
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for group in groups {
            for &command in group {
                let is_barred = (command == Command::Undo && !project.draft.can_undo())
                    || (command == Command::Redo && !project.draft.can_redo());
                clerk.sign(ui, command, egui::Vec2::splat(BUTTON_SIDE), is_on(command), !is_barred);
            }
            ui.add_space(10.0);
        }
        let name = |ui: &mut Ui| {
            let state = match &project.document.path {
                _ if project.is_unsaved() => aside(clerk.text.get("editor-unsaved")).color(WAX),
                Some(_) => aside(clerk.text.get("editor-all-saved")),
                None => aside(clerk.text.get("editor-never-saved")),
            };
            ui.scope(|ui| {
                ui.set_max_width(ui.available_width() - 150.0);
                let name = ui.add(egui::Label::new(strong(&project.draft.map().name, 20.0, INK)).truncate());
                project.document.path.as_ref().map(|path| name.on_hover_text(path.display().to_string()));
            });
            ui.add_space(6.0);
            ui.label(state);
        };
        let mut right = Clerk { wishes: Wishes::default(), ..*clerk };
        split_row(ui, BUTTON_SIDE, name, |ui| {
            for command in [Command::Leave, Command::Settings, Command::Help, Command::PlayAs] {
                right.sign(ui, command, egui::Vec2::splat(BUTTON_SIDE), false, true);
            }
            let play = egui::Button::new(strong(right.text.get("editor-play"), 18.0, PALE)).fill(WAX);
            right.offer(ui.add(play.min_size(vec2(90.0, BUTTON_SIDE))), Command::Play);
        });
        clerk.wishes.commands.extend(right.wishes.commands);
    });
}

fn minimap(ui: &mut Ui, bench: &mut Workbench, frame: &Frame) {
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(MINIMAP_SIDE), Sense::click_and_drag());
    let (land, map) = (&bench.diorama.land, bench.project.draft.map());
    let (sheet, painter) = (Sheet::fitting(rect, land.size()), ui.painter_at(rect));
    bench.chart.paint_land(&painter, sheet, &bench.project.draft);
    let square = |place, side| Rect::from_center_size(sheet.point(place), egui::Vec2::splat(side));
    for town in &map.towns {
        paint_blank_shield(&painter, square(place_of(town.plaza), 10.0), town.owner.map_or(PALE, theme::of_side));
    }
    Side::ALL.into_iter().for_each(|side| paint_shield(&painter, square(place_of(map.starts[side].at), 13.0), side));
    for place in bench.project.verdict().iter().flat_map(|verdict| &verdict.flaws).filter_map(|flaw| flaw.place) {
        painter.circle_stroke(sheet.point(place), 9.0, Stroke::new(2.5, WAX));
    }
    let seen = overlay::footprint(&bench.camera.lens(frame.screen), land).map(|place| sheet.point(place));
    painter.add(Shape::closed_line(seen.into(), Stroke::new(1.5, PALE)));
    painter.rect_stroke(rect, 0, Stroke::new(1.0, INK), egui::StrokeKind::Inside);
    response.interact_pointer_pos().inspect(|&at| bench.camera.look_at(sheet.place(at)));
}

fn verdict(ui: &mut Ui, clerk: &mut Clerk, bench: &Workbench) {
    let (text, flaws) = (clerk.text, bench.project.verdict().map_or(&[][..], |verdict| &verdict.flaws));
    let (key, colour) = match flaws {
        _ if !bench.project.is_checked() => ("editor-checking", FADED_INK),
        [] => ("editor-playable", LAUREL),
        _ => ("editor-unplayable", WAX),
    };
    ui.label(strong(text.get(key), 16.0, colour));
    for (index, flaw) in flaws.iter().enumerate() {
        let row = ui.add(egui::Button::new(egui::RichText::new(flaw.words(text)).size(14.0)).wrap());
        if row.on_hover_text(clerk.hint(Command::NextFault)).clicked() {
            clerk.wishes.fault = Some(index);
        }
    }
    if flaws.is_empty() {
        let map = bench.project.draft.map();
        ui.label(aside(
            text.with("editor-census", &[("towns", map.towns.len().into()), ("props", map.props.len().into())]),
        ));
        if map.mission.is_none() && map.towns.len().is_multiple_of(2) {
            ui.label(aside(text.get("editor-even-towns")));
        }
    }
}

/// What is under the pointer, and what the overlay's colours mean.
fn facts(ui: &mut Ui, clerk: &mut Clerk, bench: &mut Workbench) {
    let (text, draft, land) = (clerk.text, &bench.project.draft, &bench.diorama.land);
    let (row, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let write = |at, anchor, words: String| ui.painter().text(at, anchor, words, egui::FontId::proportional(15.0), INK);
    if let Some(place) = bench.hand.place.filter(|place| draft.whole().contains(place.floor().as_ivec2())) {
        let (cell, metres) = (place.as_ivec2(), draft.height_cm(place.round().as_ivec2()) as f32 / 100.0);
        let cost = match land.obstructed.contains(tile_of(cell)) {
            true => text.get("editor-legend-blocked"),
            false => text.with("editor-cost", &[("percent", overlay::cost_percent(land, draft.ground(cell)).into())]),
        };
        let words = format!(
            "{}, {}   ·   {metres:.2} m   ·   {}   ·   {cost}",
            cell.x,
            cell.y,
            ground_name(text, draft.ground(cell))
        );
        write(row.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, words);
    }
    let mut right = row.right_center() - vec2(6.0, 0.0);
    let Some(overlay) = bench.kit.overlay else {
        write(
            right,
            Align2::RIGHT_CENTER,
            text.with("editor-foot", &[("key", Command::Help.key(clerk.input, text).into())]),
        );
        return;
    };
    for (key, colour) in overlay.legend().into_iter().rev() {
        let left = write(right, Align2::RIGHT_CENTER, text.get(key)).left();
        swatch(ui.painter(), Rect::from_center_size(pos2(left - 11.0, right.y), egui::Vec2::splat(13.0)), colour);
        right.x = left - 32.0;
    }
}
