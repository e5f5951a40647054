//! Shows the moment that a playback chooses, in place of the newest view.

use independencia_link::Playback;

use super::Battlefield;

impl Battlefield {
    /// Call it once a frame in place of [`Battlefield::animate`]. Returns whether the show has jumped.
    pub fn play_back(&mut self, playback: &mut Playback, seconds: f32) -> bool {
        let due = playback.advance(seconds);
        if due.has_jumped {
            self.reset(self.eyes);
        }
        due.views.into_iter().for_each(|view| self.receive(view));
        self.timeline.hold_at(playback.moment());
        self.pace = if playback.is_paused() || playback.is_loading() { 0.0 } else { playback.speed() };
        self.animate(seconds);
        due.has_jumped
    }
}
