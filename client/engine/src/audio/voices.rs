//! Keeps the sounds that play at once few, by dropping those that matter least.

use std::time::Duration;

use glam::Vec3;
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::TrackHandle;

use super::{Bus, GLIDE, Listener, Sound, decibels, over};

/// 46 dB down, where a sound is not worth a voice.
const FAINTEST: f32 = 0.005;
/// Four octaves either way. The mixer's work grows with the pitch.
const PITCHES: (f32, f32) = (1.0 / 16.0, 16.0);

#[derive(Clone, Copy, Debug)]
pub struct Voicing {
    pub bus: Bus,
    pub gain: f32,
    /// 2 is an octave up, and twice as fast.
    pub pitch: f32,
    pub delay: Duration,
    /// When voices run out, the higher wins, and then the louder.
    pub priority: u8,
    /// `None` is heard the same from anywhere.
    pub place: Option<Vec3>,
}

impl Default for Voicing {
    fn default() -> Self {
        Self { bus: Bus::Effects, gain: 1.0, pitch: 1.0, delay: Duration::ZERO, priority: 0, place: None }
    }
}

struct Voice {
    handle: StaticSoundHandle,
    priority: u8,
    gain: f32,
    seconds: f64,
}

impl Voice {
    /// Effects die away, so what is left of one matters less and less.
    fn worth(&self) -> (u8, f32) {
        (self.priority, self.gain * (1.0 - self.handle.position() / self.seconds).max(0.0) as f32)
    }
}

pub(super) struct Voices {
    playing: Vec<Voice>,
    most: usize,
}

impl Voices {
    pub fn new(most: usize) -> Self {
        Self { playing: Vec::with_capacity(most), most }
    }

    pub fn play(&mut self, track: &mut TrackHandle, sound: &Sound, voicing: Voicing, listener: &Listener) -> bool {
        let Voicing { priority, place, .. } = voicing;
        let gain = voicing.gain * place.map_or(1.0, |place| listener.gain(place));
        if !(gain * voicing.pitch).is_finite() || gain < FAINTEST {
            return false;
        }
        self.playing.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        if self.playing.len() == self.most {
            let worths = self.playing.iter().map(Voice::worth).enumerate();
            let least = worths.min_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            let Some((index, _)) = least.filter(|&(_, worth)| worth < (priority, gain)) else { return false };
            self.playing.swap_remove(index).handle.stop(over(GLIDE));
        }
        let data = (sound.0.volume(decibels(gain)))
            .panning(place.map_or(0.0, |place| listener.pan(place)))
            .playback_rate(f64::from(voicing.pitch.clamp(PITCHES.0, PITCHES.1)))
            .start_time(voicing.delay);
        // A track holds a fixed number, so nothing piles up while the device is stuck.
        let Ok(handle) = track.play(data) else { return false };
        self.playing.push(Voice { handle, priority, gain, seconds: sound.duration().as_secs_f64() });
        true
    }
}
