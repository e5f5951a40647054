//! Shows the moment that a playback chooses, in place of the newest view.

use independencia_link::Playback;
use independencia_world::TileSet;

use super::Battlefield;

impl Battlefield {
    /// The tiles under anything that could hide someone.
    pub fn shelter(&self) -> &TileSet {
        &self.scenery.shelter
    }

    /// Call it once a frame in place of [`Battlefield::animate`]. Returns whether the show has jumped.
    pub fn play_back(&mut self, playback: &mut Playback, seconds: f32) -> bool {
        let due = playback.advance(seconds);
        if due.has_jumped {
            self.reset(self.eyes);
        }
        // A pause gives the fog no time to fade after a step.
        self.painted_for.take_if(|_| playback.is_paused() && !due.views.is_empty());
        due.views.into_iter().for_each(|view| self.receive(view));
        // While it loads, the moment is one that the view in hand knows nothing of.
        self.timeline.hold_at(if playback.is_loading() { self.timeline.shown_tick() } else { playback.moment() });
        self.pace = if playback.is_paused() || playback.is_loading() { 0.0 } else { playback.speed() };
        self.animate(seconds);
        due.has_jumped
    }
}
