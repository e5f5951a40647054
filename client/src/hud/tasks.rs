//! The list of things to do: a mission's objectives, or the first steps of Conquest.

use independencia_engine::egui::{self, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use independencia_world::{Event, Mode, Objective, ObjectiveState, Product, Seat, Side, Tax, View, Volunteers};

use super::Table;
use crate::battlefield::{Battlefield, place_of};
use crate::play::controls::Wish;
use crate::ui::emblems;
use crate::ui::theme::{FADED_INK, INK, LAUREL, WAX};
use crate::ui::widgets::{aside, split_row, strong};

const STEPS: usize = 4;
/// So many first steps show at once, to leave the field in view.
const STEPS_SHOWN: usize = 2;

#[derive(Default)]
pub struct Tasks {
    is_folded: bool,
    /// A first step stays done, even if what was built is lost.
    steps_done: [bool; STEPS],
}

/// Each step's text, and whether the view shows it done.
fn first_steps(field: &Battlefield, view: &View, seat: Seat) -> [(&'static str, bool); STEPS] {
    let (rules, towns) = (&field.land.scenario.rules, &field.land.map().towns);
    let own = || view.structures.iter().filter(|structure| structure.seat == seat);
    let has_workshop = own().any(|structure| !rules.structure(structure.kind).trains.is_empty());
    let is_taken =
        towns.iter().zip(&view.towns).any(|(town, now)| now.owner == Some(seat.side) && town.owner != now.owner);
    let has_produced = field.news.iter().any(|&event| match event {
        Event::Produced { seat: whose, product: Product::Unit(kind) } => {
            whose == seat && rules.unit(kind).weapon.is_some()
        }
        _ => false,
    });
    match seat.side {
        Side::Comuneros => {
            let has_called = view.account(seat).is_some_and(|account| account.volunteers != Volunteers::Stay);
            [
                ("step-centre", has_workshop),
                ("step-take", is_taken),
                ("step-arm", has_produced),
                ("step-volunteers", has_called),
            ]
        }
        Side::Spanish => {
            let has_taxed = view.towns.iter().any(|town| town.ledger.is_some_and(|ledger| ledger.tax == Tax::High));
            [
                ("step-barracks", has_workshop),
                ("step-tax", has_taxed),
                ("step-take", is_taken),
                ("step-train", has_produced),
            ]
        }
    }
}

impl Tasks {
    fn first_steps(&mut self, table: &Table, view: &View) -> Vec<Objective> {
        let Some(seat) = table.controls.seat.filter(|_| table.setup.scenario.mode == Mode::Conquest) else {
            return Vec::new();
        };
        // Someone who loads a match has taken them already.
        let is_loaded = table.room().is_some_and(|room| room.loaded_tick.is_some());
        if is_loaded || !self.steps_done.contains(&false) {
            return Vec::new();
        }
        let steps =
            first_steps(table.field, view, seat).into_iter().zip(&mut self.steps_done).map(|((key, is_done), done)| {
                *done |= is_done;
                let state = if *done { ObjectiveState::Done } else { ObjectiveState::Open };
                Objective { text: table.text.get(key), is_required: true, state, count: None, at: None }
            });
        steps.filter(|step| step.state == ObjectiveState::Open).take(STEPS_SHOWN).collect()
    }

    /// The key of a heading and what stands under it, if there is anything to do.
    pub fn list(&mut self, table: &Table, view: &View) -> Option<(&'static str, Vec<Objective>)> {
        let (heading, tasks) = match &view.mission {
            Some(mission) => ("hud-objectives", objectives(table, &mission.objectives)),
            None => ("hud-first-steps", self.first_steps(table, view)),
        };
        (!tasks.is_empty()).then_some((heading, tasks))
    }

    /// It scrolls beyond `height`.
    pub fn show(&mut self, ui: &mut Ui, table: &mut Table, (heading, tasks): (&str, Vec<Objective>), height: f32) {
        let fold = aside(table.text.get(if self.is_folded { "hud-unfold" } else { "hud-fold" }));
        split_row(
            ui,
            20.0,
            |ui| _ = ui.label(strong(table.text.get(heading), 18.0, WAX)),
            |ui| self.is_folded ^= ui.add(Label::new(fold.underline()).sense(Sense::CLICK)).clicked(),
        );
        if !self.is_folded {
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for task in &tasks {
                    if let (true, Some(at)) = (line(ui, table, task), task.at) {
                        table.controls.wishes.push(Wish::LookAt(place_of(at)));
                    }
                }
            });
        }
    }
}

/// In the player's language, with those that are required first.
pub fn objectives(table: &Table, objectives: &[Objective]) -> Vec<Objective> {
    let worded =
        |goal: &Objective| Objective { text: table.text.of_map(&table.setup.scenario.map, &goal.text), ..goal.clone() };
    let mut objectives: Vec<Objective> = objectives.iter().map(worded).collect();
    objectives.sort_by_key(|goal| !goal.is_required);
    objectives
}

/// Says whether it was clicked.
pub fn line(ui: &mut Ui, table: &Table, task: &Objective) -> bool {
    let row = ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(14.0, 18.0), Sense::hover());
        let tick_box = Rect::from_center_size(rect.center(), Vec2::splat(12.0));
        ui.painter().rect_stroke(tick_box, 0, Stroke::new(1.0, FADED_INK), StrokeKind::Inside);
        match task.state {
            ObjectiveState::Open => {}
            ObjectiveState::Done => emblems::TICK.paint(ui.painter(), tick_box.expand(2.0), LAUREL),
            ObjectiveState::Failed => emblems::CROSS.paint(ui.painter(), tick_box, WAX),
        }
        let mut words = match task.count {
            Some((count, of)) => format!("{} ({count}/{of})", task.text),
            None => task.text.clone(),
        };
        if !task.is_required {
            words = table.text.with("hud-optional", &[("objective", words.into())]);
        }
        let colour = if task.state == ObjectiveState::Open { INK } else { FADED_INK };
        let label = ui.add(Label::new(RichText::new(words).size(16.0).color(colour)).wrap().sense(Sense::CLICK));
        task.at.is_some() && label.on_hover_text(table.text.get("hud-look-there")).clicked()
    });
    row.inner
}
