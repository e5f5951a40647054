//! An open map with all that shows it, and the commands that act on it.

use independencia_editing::{Brush, Region, Thing, props};
use independencia_engine::egui::{self, ColorImage, Rect};
use independencia_engine::glam::Vec2;

use super::chart::{Chart, Sheet};
use super::commands::Command;
use super::hand::Hand;
use super::kit::{Kit, Tool};
use super::project::Project;
use crate::battlefield::Diorama;
use crate::play::camera::CameraRig;

const STRENGTH_STEP: f32 = 0.1;
pub const LEAST_STRENGTH: f32 = 0.02;

pub struct Workbench {
    pub project: Project,
    pub diorama: Diorama,
    pub chart: Chart,
    /// Where the chart was last laid out, if it is shown.
    pub chart_rect: Option<Rect>,
    pub camera: CameraRig,
    pub kit: Kit,
    pub hand: Hand,
    pub chosen: Option<Thing>,
    pub selection: Option<Region>,
    pub is_pasting: bool,
    /// The revision that the views have.
    followed: u64,
    /// How many faults have been visited, so that each visit is to the next.
    pub faults_visited: usize,
}

impl Workbench {
    pub fn new(project: Project, diorama: Diorama, picture: ColorImage, kit: Kit, context: &egui::Context) -> Self {
        let mut camera = CameraRig::over(diorama.land.surface(diorama.land.size() / 2.0));
        camera.push(Vec2::ZERO, 0.0, -2.0, 1.0);
        Self {
            followed: project.draft.revision(),
            project,
            camera,
            diorama,
            chart: Chart::new(context, picture),
            chart_rect: None,
            kit,
            hand: Hand::default(),
            chosen: None,
            selection: None,
            is_pasting: false,
            faults_visited: 0,
        }
    }

    pub fn sheet(&self) -> Option<Sheet> {
        self.chart_rect.map(|rect| self.chart.sheet(rect, self.camera.place()))
    }

    /// Brings the views up to date with the draft.
    pub fn follow(&mut self) {
        let draft = &mut self.project.draft;
        if std::mem::replace(&mut self.followed, draft.revision()) != draft.revision() {
            let changed = draft.take_stale();
            self.diorama.follow(draft, &changed);
            self.chart.follow(draft, &changed);
        }
        self.diorama.catch_up(draft, self.hand.place.unwrap_or(self.camera.place()));
        self.chosen.take_if(|thing| draft.extent(thing).is_none());
    }

    /// The selection, or else the whole map.
    pub fn scope(&self) -> Region {
        self.selection.unwrap_or(self.project.draft.whole())
    }

    pub fn obey(&mut self, command: Command) {
        let (kit, draft) = (&mut self.kit, &mut self.project.draft);
        match command {
            Command::Chart => kit.shows_chart ^= true,
            Command::Wireframe => kit.is_wireframe ^= true,
            Command::SeeThrough => kit.is_see_through ^= true,
            Command::Overlay(overlay) => kit.overlay = (kit.overlay != Some(overlay)).then_some(overlay),
            Command::ResetView => self.camera.reset(),
            Command::Turn(steps) => self.turn(steps),
            Command::Grow(steps) => self.grow(steps),
            Command::Strengthen(steps) => kit.brush_mut().into_iter().for_each(|brush| {
                brush.strength = (brush.strength + STRENGTH_STEP * f32::from(steps)).clamp(LEAST_STRENGTH, 1.0);
            }),
            Command::Cancel | Command::Undo if self.hand.is_busy() => self.drop_everything(),
            _ if self.hand.is_busy() => {}
            Command::Cancel if self.is_pasting => self.is_pasting = false,
            Command::Cancel => (self.chosen, self.selection) = (None, None),
            Command::Undo | Command::Redo => {
                let counts = |map: &independencia_world::Map| (map.props.len(), map.towns.len());
                let before = counts(draft.map());
                if command == Command::Undo {
                    draft.undo()
                } else {
                    draft.redo()
                }
                // Another thing may now have its place in the list.
                self.chosen.take_if(|_| counts(draft.map()) != before);
                tracing::debug!(version = draft.version(), "went through the history");
            }
            Command::Take(tool) => self.take(tool),
            Command::SelectAll => {
                self.take(Tool::Region);
                self.selection = Some(self.project.draft.whole());
            }
            Command::Copy | Command::Cut => {
                kit.clip = self.selection.map(|region| draft.copy(region)).or(kit.clip.take());
                self.selection.filter(|_| command == Command::Cut).inspect(|&region| draft.clear(region, kit.layers));
            }
            Command::Paste if kit.clip.is_some() => {
                self.take(Tool::Region);
                self.is_pasting = true;
            }
            Command::Delete => match (self.chosen.take(), self.selection) {
                (Some(thing), _) => draft.remove_thing(&thing),
                (None, Some(region)) => draft.clear(region, kit.layers),
                (None, None) => {}
            },
            Command::Sample => self.hand.place.into_iter().for_each(|place| self.sample(place)),
            _ => {}
        }
        if !self.hand.is_busy() {
            self.project.draft.commit();
        }
    }

    fn take(&mut self, tool: Tool) {
        (self.kit.tool, self.chosen, self.is_pasting) = (tool, None, false);
        self.selection.take_if(|_| tool != Tool::Region);
    }

    fn turn(&mut self, steps: i8) {
        match (&self.chosen, &mut self.kit) {
            (Some(thing), _) => self.project.draft.turn_thing(thing, steps),
            (None, Kit { clip: Some(clip), .. }) if self.is_pasting => {
                (0..steps.rem_euclid(4)).for_each(|_| *clip = clip.turned());
            }
            (None, Kit { tool: Tool::Prop, prop, .. }) => *prop = props::turned(prop, steps),
            _ => {}
        }
    }

    fn grow(&mut self, steps: i8) {
        if let Some(thing) = &self.chosen {
            self.project.draft.grow_thing(thing, steps);
        } else if let Some(brush) = self.kit.brush_mut() {
            let size = brush.size.saturating_add_signed(i32::from(steps) * (1 + brush.size as i32 / 8));
            brush.size = size.clamp(*Brush::SIZES.start(), *Brush::SIZES.end());
        } else if self.kit.tool == Tool::Prop {
            self.kit.prop = props::grown(&self.kit.prop, steps);
        }
    }

    /// Sets the tool to what is at a place: a height to flatten to, a prop, or else a ground.
    fn sample(&mut self, place: Vec2) {
        let draft = &self.project.draft;
        let (ground, thing) =
            (draft.ground(place.as_ivec2()), draft.thing_at(place, |it| matches!(it, Thing::Prop(_))));
        match thing {
            _ if self.kit.tool == Tool::Flatten => self.kit.level_cm = Some(draft.height_cm(place.round().as_ivec2())),
            Some(Thing::Prop(index)) if self.kit.tool != Tool::Paint => {
                self.kit.prop = draft.map().props[index].clone();
                self.take(Tool::Prop);
            }
            _ if ground.is_wet() => self.take(Tool::Water),
            _ => {
                self.kit.ground = ground;
                self.take(Tool::Paint);
            }
        }
    }
}
