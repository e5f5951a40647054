//! What stands behind the interface: a match, or the menus' backdrop. A map that both use is built once.

mod builder;

use std::sync::Arc;

use independencia_engine::{Frame, Scene, egui};
use independencia_link::Setup;
use independencia_protocol::replay::Summary;
use independencia_world::{Scenario, View};

use self::builder::Builder;
use crate::battlefield::Battlefield;
use crate::play::Play;
use crate::screens::backdrop::{self, Backdrop};
use crate::ui::attention::paint_curtain;
use crate::watch::Watch;

const CURTAIN_SECONDS: f32 = 0.45;

#[derive(Default)]
pub struct Stage {
    field: Option<Battlefield>,
    builder: Option<Builder>,
    awaited: Option<Awaited>,
    play: Option<Play>,
    backdrop: Option<Backdrop>,
    /// From 0, which hides the scene, to 1.
    curtain_raised: f32,
}

/// What is to be shown once its field is ready.
enum Awaited {
    /// With its latest view.
    Match(Arc<Setup>, Option<Arc<View>>),
    Watch(Box<Watch>),
}

impl Stage {
    /// Keeps the field if it is of this scenario, and otherwise has one built.
    pub fn prepare(&mut self, scenario: &Scenario) {
        self.field.take_if(|field| *field.land.scenario != *scenario);
        self.builder.take_if(|builder| *builder.scenario != *scenario);
        if self.field.is_none() && self.builder.is_none() {
            self.builder = Some(Builder::start(Arc::new(scenario.clone())));
        }
    }

    pub fn start_match(&mut self, setup: Arc<Setup>) {
        self.prepare(&setup.scenario);
        (self.awaited, self.play, self.backdrop) = (Some(Awaited::Match(setup, None)), None, None);
    }

    pub fn start_watching(&mut self, watch: Watch) {
        self.prepare(&watch.playback.setup().scenario);
        (self.awaited, self.play, self.backdrop) = (Some(Awaited::Watch(Box::new(watch))), None, None);
    }

    /// The one that is being shown or made ready.
    pub fn replay(&self) -> Option<&Summary> {
        match &self.awaited {
            Some(Awaited::Watch(watch)) => watch.playback.summary(),
            _ => self.play.as_ref()?.watch.as_ref()?.playback.summary(),
        }
    }

    pub fn end_match(&mut self) {
        (self.play, self.awaited) = (None, None);
    }

    /// Opens the awaited match once its field is ready.
    pub fn advance(&mut self, context: &egui::Context) {
        if let Some(builder) = self.builder.take_if(|builder| builder.is_done()) {
            self.field = Some(builder.finish());
        }
        let Some(field) = &mut self.field else { return };
        match self.awaited.take() {
            None => return,
            Some(Awaited::Watch(watch)) => self.play = Some(Play::watching(*watch, field, context)),
            Some(Awaited::Match(setup, view)) => {
                self.play = Some(Play::new(setup, field, context));
                view.into_iter().for_each(|view| self.receive(view));
            }
        }
        self.curtain_raised = 0.0;
    }

    /// The match that is awaited, and how much of its field has been built.
    pub fn loading(&self) -> Option<(&Setup, f32)> {
        let setup = match self.awaited.as_ref()? {
            Awaited::Match(setup, _) => setup,
            Awaited::Watch(watch) => watch.playback.setup(),
        };
        Some((setup, self.builder.as_ref().map_or(1.0, Builder::progress)))
    }

    pub fn receive(&mut self, view: Arc<View>) {
        // A spectator's views come through their playback.
        if let Some((_, field)) = self.playing().filter(|(play, _)| play.watch.is_none()) {
            field.receive(view);
        } else if let Some(Awaited::Match(_, latest)) = &mut self.awaited {
            *latest = Some(view);
        }
    }

    pub fn playing(&mut self) -> Option<(&mut Play, &mut Battlefield)> {
        self.play.as_mut().zip(self.field.as_mut())
    }

    pub fn show_backdrop(&mut self, frame: &Frame) {
        if self.backdrop.is_none() && self.builder.is_none() && self.awaited.is_none() && self.play.is_none() {
            self.prepare(&backdrop::scenario());
            (self.backdrop, self.curtain_raised) = (self.field.as_mut().map(Backdrop::new), 0.0);
        }
        if let (Some(backdrop), Some(field)) = (&mut self.backdrop, &mut self.field) {
            backdrop.frame(frame, field);
        }
    }

    /// The curtain hides a stage with nothing on it, and rises on each new scene unless it is held down.
    pub fn show_curtain(&mut self, frame: &Frame, context: &egui::Context, is_held_down: bool) {
        let has_scene = (self.play.is_some() || self.backdrop.is_some()) && !is_held_down;
        let raised = (self.curtain_raised + frame.elapsed / CURTAIN_SECONDS).clamp(f32::EPSILON, 1.0);
        self.curtain_raised = if has_scene { raised } else { 0.0 };
        paint_curtain(context, 1.0 - self.curtain_raised);
    }

    pub fn raise_curtain_at_once(&mut self) {
        self.curtain_raised = 1.0;
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.field.as_ref().filter(|_| self.curtain_raised > 0.0).map(|field| &field.scene)
    }
}
