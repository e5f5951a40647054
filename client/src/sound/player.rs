//! Plays cues, spaced out and never twice alike.

use std::time::Duration;

use fastrand::Rng;
use independencia_engine::audio::{Audio, Bus, Voicing};
use independencia_engine::glam::Vec3;
use independencia_world::Side;

use super::bank::Bank;
use super::cue::{Cue, Origin};

/// The events of one tick are spread over it, or a battle would tick like a clock.
const LEAST_SPREAD_SECONDS: f32 = 0.05;
/// A slow frame's events are spread over the next, up to this long.
const MOST_SPREAD_SECONDS: f32 = 0.25;
/// How far the pitch of a sound on the field strays either way. It is about a semitone.
const PITCH_STRAY: f32 = 0.07;

pub struct Player {
    pub audio: Audio,
    /// Whose people answer.
    pub side: Side,
    pub rng: Rng,
    /// For each cue, the seconds until it may play again, and the variant that it played last.
    turns: [(f32, usize); Cue::ALL.len()],
    spread_seconds: f32,
}

impl Player {
    pub fn new(audio: Audio, rng: Rng) -> Self {
        Self { audio, side: Side::Comuneros, rng, turns: [(0.0, 0); Cue::ALL.len()], spread_seconds: 0.0 }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.turns.iter_mut().for_each(|(wait, _)| *wait = (*wait - seconds).max(0.0));
        self.spread_seconds = seconds.clamp(LEAST_SPREAD_SECONDS, MOST_SPREAD_SECONDS);
    }

    pub fn play(&mut self, bank: &Bank, cue: Cue) {
        if self.turns[cue as usize].0 == 0.0 {
            self.start(bank, cue, Voicing::default(), cue.manner().gap_seconds);
        }
    }

    pub fn play_at(&mut self, bank: &Bank, cue: Cue, place: Vec3, after_seconds: f32) {
        let wait = self.turns[cue as usize].0.max(self.rng.f32() * LEAST_SPREAD_SECONDS);
        if wait > self.spread_seconds {
            return;
        }
        let voicing = Voicing {
            place: Some(place),
            delay: Duration::from_secs_f32(wait + after_seconds),
            pitch: 1.0 + PITCH_STRAY * (2.0 * self.rng.f32() - 1.0),
            gain: 1.0 - 0.3 * self.rng.f32(),
            ..Voicing::default()
        };
        let gap = cue.manner().gap_seconds * (1.0 + self.rng.f32());
        self.start(bank, cue, voicing, wait + gap);
    }

    fn start(&mut self, bank: &Bank, cue: Cue, voicing: Voicing, wait_seconds: f32) {
        let (manner, variants) = (cue.manner(), bank.effects(cue, self.side));
        let (_, last) = self.turns[cue as usize];
        let variant = (last + self.rng.usize(1..variants.len().max(2))) % variants.len().max(1);
        let bus = if manner.origin == Origin::Field { Bus::Effects } else { Bus::Interface };
        let voicing = Voicing { bus, priority: manner.priority, ..voicing };
        if variants.get(variant).is_some_and(|sound| self.audio.play(sound, voicing)) {
            tracing::trace!(?cue, "played");
            self.turns[cue as usize] = (wait_seconds, variant);
        }
    }
}
