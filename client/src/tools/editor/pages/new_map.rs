//! The page that begins a map.

use std::sync::Arc;

use anyhow::Result;
use independencia_editing::{Document, flat, generate};
use independencia_engine::egui::{self, Ui, vec2};
use independencia_server::catalogue::built_in;
use independencia_world::{MAX_NAME_CHARS, Map, Rules};

use crate::screens::Answer;
use crate::text::Text;
use crate::tools::editor::errands::Next;
use crate::tools::job::Latest;
use crate::ui::inputs::stepper;
use crate::ui::map_preview;
use crate::ui::widgets::{aside, back_or_on, choice, field, line_edit, page, section};

const SIZES: [(u32, &str); 4] =
    [(64, "editor-small"), (128, "editor-medium"), (256, "editor-large"), (512, "editor-huge")];
const LANDS: [(Land, &str); 3] =
    [(Land::Generated, "editor-generated"), (Land::Flat, "editor-flat"), (Land::BuiltIn, "editor-built-in")];
/// Short enough to tell a friend.
const MAX_SEED: u32 = 999_999;

pub struct NewMap {
    name: String,
    plan: Plan,
    made: Latest<Plan, Result<Box<(Document, Map)>>>,
    is_wanted: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Plan {
    land: Land,
    side: u32,
    seed: u32,
    built_in: (&'static str, &'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Land {
    Generated,
    Flat,
    BuiltIn,
}

impl Plan {
    fn make(self, rules: &Rules) -> Result<Box<(Document, Map)>> {
        Ok(Box::new(match self.land {
            Land::Generated => (Document::default(), generate("?", self.side, self.seed, &rules.land)),
            Land::Flat => (Document::default(), flat("?", self.side, &rules.land)),
            Land::BuiltIn => Document::read(self.built_in.1, None)?,
        }))
    }
}

impl NewMap {
    pub fn new(text: &Text) -> Self {
        let (seed, built_in) = (fastrand::u32(..=MAX_SEED), independencia_assets::MAPS[0]);
        let plan = Plan { land: Land::Generated, side: SIZES[1].0, seed, built_in };
        Self { name: text.get("editor-new-name"), plan, made: Latest::default(), is_wanted: false }
    }

    pub fn show(&mut self, context: &egui::Context, text: &Text, rules: &Arc<Rules>) -> Option<Answer<Next>> {
        let (plan, rules) = (self.plan, rules.clone());
        if self.made.ask(plan, || move || plan.make(&rules)).is_some() && self.is_wanted {
            let mut made = self.made.answered.take()?.1.ok()?;
            let mut draft = independencia_editing::Draft::new(made.1);
            for name in [text.get("editor-new-name"), self.name.clone()] {
                draft.amend(|affairs| affairs.name = name);
            }
            made.1 = draft.into_map();
            return Some(Answer::Done(Next::Take(made)));
        }
        page(context, "new map", &text.get("editor-do-new"), 1040.0, |ui| {
            let columns = ui.horizontal_top(|ui| {
                let next = ui.vertical(|ui| self.form(ui, text)).inner;
                match self.made.last() {
                    Some(Ok(made)) => map_preview::of_map(ui, &made.1, vec2(390.0, 390.0)),
                    _ => map_preview::built_in(ui, "", vec2(390.0, 390.0)),
                }
                next
            });
            let (back, create) = back_or_on(ui, text.get("menu-back"), text.get("editor-create"));
            self.is_wanted |= create;
            if self.plan != plan {
                tracing::debug!(land = ?self.plan.land, side = self.plan.side, "map planned");
            }
            columns.inner.map(Answer::Done).or(back.then_some(Answer::Back))
        })
    }

    fn form(&mut self, ui: &mut Ui, text: &Text) -> Option<Next> {
        let plan = &mut self.plan;
        ui.set_width(640.0);
        field(ui, text.get("editor-name"), |ui| ui.add(line_edit(&mut self.name, MAX_NAME_CHARS)));
        field(ui, text.get("editor-land"), |ui| {
            LANDS.map(|(land, key)| choice(ui, &mut plan.land, land, text.get(key)))
        });
        ui.vertical(|ui| {
            ui.set_height(170.0);
            if plan.land == Land::BuiltIn {
                let maps: Vec<_> = built_in().copied().collect();
                field(ui, text.get("menu-map"), |ui| {
                    stepper(ui, 330.0, &mut plan.built_in, &maps, |map| text.name(map.0))
                });
                return;
            }
            field(ui, text.get("editor-size"), |ui| {
                SIZES.map(|(side, key)| choice(ui, &mut plan.side, side, text.get(key)))
            });
            field(ui, String::new(), |ui| ui.label(aside(super::facts::size_of(text, [plan.side; 2]))));
            if plan.land == Land::Generated {
                field(ui, text.get("editor-seed"), |ui| {
                    ui.add(egui::DragValue::new(&mut plan.seed).range(0..=MAX_SEED));
                    if ui.button(text.get("editor-another")).clicked() {
                        plan.seed = fastrand::u32(..=MAX_SEED);
                    }
                });
            }
        });
        section(ui, text.get("editor-from-file"));
        let buttons =
            ui.horizontal(|ui| ["editor-do-open", "editor-do-import"].map(|key| ui.button(text.get(key)).clicked()));
        ui.label(aside(text.get("editor-drop")));
        buttons.inner[0].then_some(Next::Open).or(buttons.inner[1].then_some(Next::Import))
    }
}
