//! A recording that is playing.

use std::convert::Infallible;
use std::time::Duration;

use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::sound::{PlaybackState, Region};
use kira::track::TrackHandle;
use kira::{Easing, Tween};

use super::{Bus, GLIDE, Recording, decibels, over};

/// Fades run in decibels. With this curve two that cross keep about the same power.
const FADE_CURVE: i32 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Streaming {
    pub bus: Bus,
    pub gain: f32,
    /// Where in the recording to start.
    pub from: Duration,
    pub fade_in: Duration,
    pub loops: bool,
}

impl Default for Streaming {
    fn default() -> Self {
        Self { bus: Bus::Music, gain: 1.0, from: Duration::ZERO, fade_in: Duration::ZERO, loops: false }
    }
}

/// It stops when it is dropped.
pub struct Stream {
    /// `None` if the bus had no room.
    handle: Option<StreamingSoundHandle<Infallible>>,
    fade_out: Duration,
}

impl Stream {
    pub(super) fn start(track: &mut TrackHandle, recording: &Recording, streaming: Streaming) -> Self {
        let fade_in = Tween { easing: Easing::OutPowi(FADE_CURVE), ..over(streaming.fade_in) };
        let data = StreamingSoundData::from_decoder(recording.decoder())
            .volume(decibels(streaming.gain))
            .start_position(streaming.from.min(recording.duration()).as_secs_f64())
            .loop_region(streaming.loops.then(|| Region::from(..)))
            .fade_in_tween((!streaming.fade_in.is_zero()).then_some(fade_in));
        Self { handle: track.play(data).ok(), fade_out: GLIDE }
    }

    /// Until it has ended. A pause does not end it.
    pub fn is_playing(&self) -> bool {
        self.handle.as_ref().is_some_and(|handle| handle.state() != PlaybackState::Stopped)
    }

    /// How far the mixer has got, with or without a device. A picture can keep time by it.
    pub fn position(&self) -> Duration {
        self.handle.as_ref().map_or(Duration::ZERO, |handle| Duration::from_secs_f64(handle.position()))
    }

    pub fn set_gain(&mut self, gain: f32) {
        self.handle.iter_mut().for_each(|handle| handle.set_volume(decibels(gain), over(GLIDE)));
    }

    pub fn fade_out(mut self, fade: Duration) {
        self.fade_out = fade;
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let fade = Tween { easing: Easing::InPowi(FADE_CURVE), ..over(self.fade_out) };
        self.handle.iter_mut().for_each(|handle| handle.stop(fade));
    }
}
