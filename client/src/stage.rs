//! What stands behind the interface: a match, or the menus' backdrop. A map that both use is built once.

use std::sync::Arc;

use independencia_engine::{Frame, Scene, egui};
use independencia_link::{Playback, Setup};
use independencia_world::{Scenario, View};

use crate::battlefield::Battlefield;
use crate::play::Play;
use crate::screens::backdrop::{self, Backdrop};
use crate::watch::Watch;

#[derive(Default)]
pub struct Stage {
    field: Option<Battlefield>,
    play: Option<Play>,
    watch: Option<Watch>,
    backdrop: Option<Backdrop>,
}

impl Stage {
    fn field_for(&mut self, scenario: &Scenario) -> &mut Battlefield {
        self.field.take_if(|field| *field.land.scenario != *scenario);
        self.field.get_or_insert_with(|| Battlefield::new(Arc::new(scenario.clone())))
    }

    pub fn start_match(&mut self, setup: Arc<Setup>, context: &egui::Context) {
        let field = self.field_for(&setup.scenario);
        (self.play, self.backdrop) = (Some(Play::new(setup, field, context)), None);
    }

    pub fn start_watching(&mut self, playback: Playback) {
        let field = self.field_for(&playback.setup().scenario);
        (self.watch, self.backdrop) = (Some(Watch::new(playback, field)), None);
    }

    pub fn watching(&mut self) -> Option<(&mut Watch, &mut Battlefield)> {
        self.watch.as_mut().zip(self.field.as_mut())
    }

    pub fn end_match(&mut self) {
        self.play = None;
    }

    pub fn receive(&mut self, view: Arc<View>) {
        if let Some((_, field)) = self.playing() {
            field.receive(view);
        }
    }

    pub fn playing(&mut self) -> Option<(&mut Play, &mut Battlefield)> {
        self.play.as_mut().zip(self.field.as_mut())
    }

    pub fn show_backdrop(&mut self, frame: &Frame) {
        if self.backdrop.is_none() {
            self.backdrop = Some(Backdrop::new(self.field_for(&backdrop::scenario())));
        }
        if let (Some(backdrop), Some(field)) = (&mut self.backdrop, &mut self.field) {
            backdrop.frame(frame, field);
        }
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.field.as_ref().map(|field| &field.scene)
    }
}
