//! Chooses the music.

use std::time::Duration;

use independencia_engine::audio::Audio;

use super::bank::Bank;

/// A blow is two thirds forgotten after this long.
const MEMORY_SECONDS: f32 = 5.0;
/// In remembered blows. A duel never gets there, and six against six do in a few seconds.
const URGENT_HEAT: f32 = 20.0;
const CALM_HEAT: f32 = 4.0;
/// However great the battle, the music calms down in the same time.
const MOST_HEAT: f32 = 2.0 * URGENT_HEAT;
/// A lull shorter than this is still part of the fight.
const LULL_SECONDS: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Title,
    Calm,
    Urgent,
    Victory,
    Defeat,
}

impl Mood {
    pub const ALL: [Self; 5] = [Self::Title, Self::Calm, Self::Urgent, Self::Victory, Self::Defeat];

    pub fn file(self) -> &'static str {
        ["music/title", "music/calm", "music/urgent", "music/victory", "music/defeat"][self as usize]
    }

    fn fade(self) -> Duration {
        Duration::from_millis(match self {
            Self::Calm => 3000,
            Self::Title | Self::Urgent => 1500,
            Self::Victory | Self::Defeat => 300,
        })
    }

    /// The silence between two pieces. The end of a match has only one.
    fn rest_seconds(self) -> f32 {
        match self {
            Self::Title => 4.0,
            Self::Calm => 15.0,
            Self::Urgent => 0.0,
            Self::Victory | Self::Defeat => f32::INFINITY,
        }
    }
}

/// Whether there is a fight on.
#[derive(Default)]
pub struct Tension {
    heat: f32,
    urgent_for_seconds: f32,
}

impl Tension {
    pub fn follow(&mut self, seconds: f32, blows: usize) -> Mood {
        self.heat = (self.heat * (-seconds / MEMORY_SECONDS).exp() + blows as f32).min(MOST_HEAT);
        let enough = if self.urgent_for_seconds > 0.0 { CALM_HEAT } else { URGENT_HEAT };
        self.urgent_for_seconds = if self.heat >= enough { LULL_SECONDS } else { self.urgent_for_seconds - seconds };
        if self.urgent_for_seconds > 0.0 { Mood::Urgent } else { Mood::Calm }
    }
}

/// Plays each mood's pieces in turn.
pub struct Programme {
    pub mood: Option<Mood>,
    turns: [usize; Mood::ALL.len()],
    rested_seconds: f32,
}

impl Programme {
    pub fn new(first_turn: usize) -> Self {
        Self { mood: None, turns: [first_turn; Mood::ALL.len()], rested_seconds: 0.0 }
    }

    pub fn follow(&mut self, seconds: f32, mood: Mood, audio: &mut Audio, bank: &Bank) {
        self.rested_seconds = if audio.has_music() { 0.0 } else { self.rested_seconds + seconds };
        if self.mood.replace(mood) == Some(mood) && self.rested_seconds <= mood.rest_seconds() {
            return;
        }
        let (pieces, turn) = (bank.music(mood), &mut self.turns[mood as usize]);
        (*turn, self.rested_seconds) = ((*turn + 1) % pieces.len().max(1), 0.0);
        tracing::debug!(?mood, "music");
        audio.set_music(pieces.get(*turn), mood.fade());
    }
}
