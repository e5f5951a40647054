//! A thread that keeps the mixer running: into the device while there is one, and into nothing while there is not.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod system;

use std::error::Error;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Mixer;

const RETRY: Duration = Duration::from_secs(2);
const MUTED_STEP: Duration = Duration::from_millis(20);
/// Nobody hears these samples, so few will do.
const MUTED_SAMPLE_RATE: u32 = 4000;

type Failure = Box<dyn Error>;

/// The thread ends soon after this is dropped. Nothing waits for it.
pub struct Device {
    _alive: Arc<()>,
}

/// What a system plays from.
#[derive(Clone)]
struct Source {
    name: String,
    mixer: Arc<Mutex<Mixer>>,
    device: std::sync::Weak<()>,
}

impl Source {
    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_wanted(&self) -> bool {
        self.device.strong_count() > 0
    }

    fn keep_playing(&self, play: fn(&Self) -> Result<(), Failure>) {
        let mut last_failure = String::new();
        while self.is_wanted() {
            let Err(failure) = play(self).map_err(|failure| failure.to_string()) else { continue };
            if failure != last_failure {
                tracing::warn!("playing without sound: {failure}");
                last_failure = failure;
            }
            self.play_muted();
        }
    }

    /// Sounds still end and music still advances.
    fn play_muted(&self) {
        self.mixer().set_sample_rate(MUTED_SAMPLE_RATE);
        let (start, mut played) = (Instant::now(), Duration::ZERO);
        while self.is_wanted() && played < RETRY {
            self.mixer().render(MUTED_STEP);
            played += MUTED_STEP;
            std::thread::sleep(played.saturating_sub(start.elapsed()));
        }
    }
}

impl Device {
    pub fn open(name: &str, mixer: Mixer) -> Self {
        Self::playing_with(system::play, name, mixer)
    }

    fn playing_with(play: fn(&Source) -> Result<(), Failure>, name: &str, mixer: Mixer) -> Self {
        let alive = Arc::new(());
        let source = Source { name: name.to_owned(), mixer: Arc::new(mixer.into()), device: Arc::downgrade(&alive) };
        if let Err(error) = std::thread::Builder::new().name("audio".into()).spawn(move || source.keep_playing(play)) {
            tracing::warn!("playing without sound: {error}");
        }
        Self { _alive: alive }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{tone, wait_until, wav};
    use super::super::{Audio, Recording, Sound, Voicing, Volumes};
    use super::*;

    #[test]
    fn without_a_device_sounds_and_music_still_run_their_course() {
        let (mut audio, mixer) = Audio::offline(Volumes::FULL);
        let _device = Device::playing_with(|_| Err("there is none".into()), "test", mixer);
        audio.set_music(Some(&Recording::open(wav(1, 8000, &[1000; 800])).unwrap()), Duration::ZERO);
        let sound: Sound = tone(0.5, 0.1);
        while audio.play(&sound, Voicing { priority: 1, ..Voicing::default() }) {}
        wait_until(|| !audio.has_music() && audio.play(&sound, Voicing::default()));
    }
}
