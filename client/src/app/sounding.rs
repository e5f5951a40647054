//! Tells the sound what the game is showing.

use independencia_engine::{Frame, egui};

use super::App;
use crate::sound::{self, Moment, Sound};

impl App {
    pub fn open_sound(&mut self) {
        self.sound = Some(Sound::open(self.settings.value.volume.into()));
    }

    pub(super) fn make_sound(&mut self, frame: &Frame, context: &egui::Context) {
        let Some(sound) = &mut self.sound else { return };
        sound::hear_clicks(context);
        let seat = self.session.as_ref().and_then(|session| session.room.as_ref()?.seat);
        let moment = self.stage.playing().and_then(|(_, field)| Moment::of(field, seat));
        sound.frame(frame.elapsed, self.settings.value.volume.into(), moment);
    }
}
