//! The game's sound: answers to the player, the battle round the camera, and music that follows the action.

mod bank;
mod cue;
mod field;
mod moment;
mod music;
mod news;
mod player;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

pub use cue::{Cue, play};
use fastrand::Rng;
use independencia_engine::audio::{Audio, Volumes};
use independencia_engine::egui;
use independencia_world::{Side, TICKS_PER_SECOND, Tick, View};
pub use moment::Moment;

use self::bank::Bank;
use self::field::Field;
use self::music::{Mood, Programme, Tension};
use self::player::Player;
use crate::settings;

/// More of the match than this in one frame is a seek or a reconnection, and what was skipped is not heard.
const JUMP_TICKS: Tick = 3 * TICKS_PER_SECOND;
/// Faster than this, bells and fanfares would never stop.
const FASTEST_PACE_WITH_NEWS: f32 = 4.0;
/// The settings are changed during a pause, and the player must hear what they are doing.
const AUDITION_SECONDS: f32 = 2.5;

pub struct Sound {
    player: Player,
    /// Filled by a thread of its own, so that launch does not wait. Until then the game is silent.
    bank: Arc<OnceLock<Bank>>,
    programme: Programme,
    following: Option<Following>,
    audition_seconds: f32,
}

/// What lasts for one match.
struct Following {
    before: Arc<View>,
    field: Field,
    tension: Tension,
}

impl From<settings::Volumes> for Volumes {
    fn from(settings::Volumes { master, music, effects, interface }: settings::Volumes) -> Self {
        Self { master: master.share(), music: music.share(), effects: effects.share(), interface: interface.share() }
    }
}

impl Sound {
    pub fn open(volumes: Volumes) -> Self {
        let bank = Arc::new(OnceLock::new());
        let filled = bank.clone();
        std::thread::spawn(move || _ = filled.set(Bank::load(independencia_art::library())));
        Self::new(Audio::open("Independencia", volumes), bank, Rng::new())
    }

    fn new(audio: Audio, bank: Arc<OnceLock<Bank>>, mut rng: Rng) -> Self {
        let programme = Programme::new(rng.u8(..).into());
        Self { player: Player::new(audio, rng), bank, programme, following: None, audition_seconds: 0.0 }
    }

    /// Call it last in every frame. Outside a match there is no `moment`.
    pub fn frame(&mut self, seconds: f32, volumes: Volumes, moment: Option<Moment>) {
        let (mut asked, bank) = (cue::take_asked(), self.bank.clone());
        let Some(bank) = bank.get() else { return };
        self.player.advance(seconds);
        // A match that has ended stands still too, and has its last music to play.
        let is_paused = moment.as_ref().is_some_and(|moment| moment.pace == 0.0 && moment.view.outcome.is_none());
        self.follow_volumes(seconds, volumes, is_paused, bank);

        self.player.side = moment.as_ref().and_then(|moment| moment.eyes).unwrap_or(Side::Comuneros);
        // A button that has a sound of its own does not click as well.
        if asked.len() > 1 {
            asked.remove(&Cue::Click);
        }
        asked.into_iter().for_each(|cue| self.player.play(bank, cue));

        self.following.take_if(|_| moment.is_none());
        let seconds = if is_paused { 0.0 } else { seconds };
        let mood = moment.map_or(Mood::Title, |moment| self.follow_match(seconds, moment, bank));
        if !is_paused {
            self.programme.follow(seconds, mood, &mut self.player.audio, bank);
        }
    }

    fn follow_volumes(&mut self, seconds: f32, volumes: Volumes, is_paused: bool, bank: &Bank) {
        let before = self.player.audio.volumes();
        self.audition_seconds = if volumes == before { self.audition_seconds - seconds } else { AUDITION_SECONDS };
        self.player.audio.set_volumes(volumes);
        self.player.audio.set_paused(is_paused && self.audition_seconds <= 0.0);
        if volumes.effects != before.effects {
            self.player.play(bank, Cue::Musket);
        }
        if volumes.interface != before.interface {
            self.player.play(bank, Cue::Chat);
        }
    }

    fn follow_match(&mut self, seconds: f32, mut moment: Moment, bank: &Bank) -> Mood {
        let (player, view) = (&mut self.player, moment.view);
        // After a seek, the din and the music's tension are of another moment.
        let is_far = |it: &mut Following| view.tick.checked_sub(it.before.tick).is_none_or(|ticks| ticks > JUMP_TICKS);
        let has_jumped = self.following.take_if(is_far).is_some();
        let following = self.following.get_or_insert_with(|| Following {
            before: view.clone(),
            field: Field::default(),
            tension: Tension::default(),
        });
        let mut before = std::mem::replace(&mut following.before, view.clone());
        if moment.pace == 0.0 || has_jumped {
            (moment.events, before) = (&[], view.clone());
        }
        player.audio.listener = moment.listener;
        following.field.hear(seconds, &moment, &before, player, bank);
        if moment.pace <= FASTEST_PACE_WITH_NEWS {
            news::cues(&moment, &before).for_each(|cue| player.play(bank, cue));
        }
        match (view.outcome, moment.seat) {
            (None, _) => following.tension.follow(seconds, moment.events.iter().filter(field::is_blow).count()),
            (Some(outcome), Some(seat)) if outcome.winner != Some(seat.side) => Mood::Defeat,
            (Some(_), _) => Mood::Victory,
        }
    }
}

/// Clicks if a control was pressed in this frame, by pointer or by key.
pub fn hear_clicks(context: &egui::Context) {
    let is_press = |event: &egui::output::OutputEvent| matches!(event, egui::output::OutputEvent::Clicked(_));
    // Controls that paint themselves send no event. A panel takes clicks too, and is no control.
    let clicked = context.interaction_snapshot(|snapshot| snapshot.clicked).and_then(|id| context.read_response(id));
    if clicked.is_some_and(|widget| widget.id != widget.layer_id.id.with("move"))
        || context.output(|output| output.events.iter().any(is_press))
    {
        play(Cue::Click);
    }
}
