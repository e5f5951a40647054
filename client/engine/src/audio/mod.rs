//! Sound: short effects placed round a listener, and long recordings that stream.
//!
//! [`Audio`] never waits and never fails. Without a device it goes on muted, and takes the device up when one comes.

mod decode;
mod device;
mod limiter;
mod listener;
mod mixer;
mod notes;
mod stream;
#[cfg(test)]
pub(crate) mod tests;
mod voices;

use std::time::Duration;

pub use decode::{AudioError, Recording, Sound};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Tween};
pub use listener::Listener;
pub use mixer::{Levels, Mixer, SAMPLE_RATE};
pub use notes::{Note, Wave};
pub use stream::{Stream, Streaming};
pub use voices::Voicing;

use self::device::Device;
use self::limiter::Limiter;
use self::mixer::Detached;
use self::voices::Voices;

/// Leaves room for what resampling adds between the samples.
const CEILING: Decibels = Decibels(-1.0);
/// Effects are held down by themselves, so that however many there are they do not push down music and interface.
const EFFECTS_CEILING: Decibels = Decibels(-6.0);
/// More than this many at once are heard as noise.
const EFFECT_VOICES: usize = 32;
const OTHER_VOICES: usize = 8;
/// Long enough not to click, and short enough to seem at once.
const GLIDE: Duration = Duration::from_millis(60);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bus {
    Music,
    #[default]
    Effects,
    /// Goes on during a pause.
    Interface,
}

/// As sliders stand, from 0 to 1. Half way is 12 dB down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
    pub interface: f32,
}

impl Volumes {
    pub const FULL: Self = Self { master: 1.0, music: 1.0, effects: 1.0, interface: 1.0 };
}

pub struct Audio {
    pub listener: Listener,
    manager: AudioManager<Detached>,
    /// In the order of [`Bus`].
    buses: [(TrackHandle, Voices); 3],
    music: Option<Stream>,
    volumes: Volumes,
    is_paused: bool,
    _device: Option<Device>,
}

impl Audio {
    /// Plays on the system's default device, where its mixer shows `name`.
    pub fn open(name: &str, volumes: Volumes) -> Self {
        let (audio, mixer) = Self::offline(volumes);
        Self { _device: Some(Device::open(name, mixer)), ..audio }
    }

    /// Plays only as far as the mixer is rendered.
    pub fn offline(volumes: Volumes) -> (Self, Mixer) {
        let Ok(mut manager) = AudioManager::<Detached>::new(AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: MainTrackBuilder::new()
                .volume(loudness(volumes.master))
                .with_built_effect(Box::new(Limiter::new(CEILING))),
            internal_buffer_size: mixer::BLOCK_FRAMES,
            backend_settings: (),
        });
        let effects = TrackBuilder::new().with_built_effect(Box::new(Limiter::new(EFFECTS_CEILING)));
        let buses = [
            (TrackBuilder::new(), volumes.music, OTHER_VOICES),
            (effects, volumes.effects, EFFECT_VOICES),
            (TrackBuilder::new(), volumes.interface, OTHER_VOICES),
        ];
        let buses = buses.map(|(track, volume, voices)| {
            (manager.add_sub_track(track.volume(loudness(volume))).expect("three tracks fit"), Voices::new(voices))
        });
        let mixer = manager.backend_mut().take_mixer();
        let listener = Listener::default();
        (Self { listener, manager, buses, music: None, volumes, is_paused: false, _device: None }, mixer)
    }

    pub fn volumes(&self) -> Volumes {
        self.volumes
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) == volumes {
            return;
        }
        self.manager.main_track().set_volume(loudness(volumes.master), over(GLIDE));
        for ((track, _), volume) in self.buses.iter_mut().zip([volumes.music, volumes.effects, volumes.interface]) {
            track.set_volume(loudness(volume), over(GLIDE));
        }
    }

    /// Holds music and effects where they are. Effects that are asked for meanwhile are dropped.
    pub fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) == is_paused {
            return;
        }
        for bus in [Bus::Music, Bus::Effects] {
            let (track, _) = &mut self.buses[bus as usize];
            if is_paused { track.pause(over(GLIDE)) } else { track.resume(over(GLIDE)) }
        }
    }

    /// Says whether it plays: it may be out of earshot, or matter less than all that is playing.
    pub fn play(&mut self, sound: &Sound, voicing: Voicing) -> bool {
        if self.is_paused && voicing.bus != Bus::Interface {
            return false;
        }
        let (track, voices) = &mut self.buses[voicing.bus as usize];
        voices.play(track, sound, voicing, &self.listener)
    }

    /// It plays until it ends or the stream is dropped.
    pub fn stream(&mut self, recording: &Recording, streaming: Streaming) -> Stream {
        Stream::start(&mut self.buses[streaming.bus as usize].0, recording, streaming)
    }

    /// Cross-fades from the music that is playing, if any, to this or to silence.
    pub fn set_music(&mut self, recording: Option<&Recording>, fade: Duration) {
        let old = self.music.take().filter(Stream::is_playing);
        let fade_in = if old.is_some() { fade } else { Duration::ZERO };
        old.into_iter().for_each(|old| old.fade_out(fade));
        self.music = recording.map(|new| self.stream(new, Streaming { fade_in, ..Streaming::default() }));
    }

    pub fn has_music(&self) -> bool {
        self.music.as_ref().is_some_and(Stream::is_playing)
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

fn loudness(slider: f32) -> Decibels {
    decibels(slider.clamp(0.0, 1.0).powi(2))
}

fn over(duration: Duration) -> Tween {
    Tween { duration, ..Tween::default() }
}
