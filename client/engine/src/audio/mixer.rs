//! The end of the mixer that samples are drawn from, by a device or by a test.

use std::convert::Infallible;
use std::time::Duration;

use kira::backend::{Backend, Renderer};

/// Unless the device wants another.
pub const SAMPLE_RATE: u32 = 48_000;
/// How often fades are worked out.
pub(super) const BLOCK_FRAMES: usize = 128;

pub struct Mixer {
    renderer: Renderer,
    sample_rate: u32,
}

impl Mixer {
    /// The next samples, left and right.
    pub fn render(&mut self, duration: Duration) -> Vec<[f32; 2]> {
        let mut samples = vec![[0.0; 2]; (duration.as_secs_f64() * f64::from(self.sample_rate)).round() as usize];
        self.fill(samples.as_flattened_mut(), 2);
        samples
    }

    pub(super) fn fill(&mut self, interleaved: &mut [f32], channels: u16) {
        self.renderer.on_start_processing();
        self.renderer.process(interleaved, channels);
    }

    pub(super) fn set_sample_rate(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate;
        self.renderer.on_change_sample_rate(sample_rate);
    }
}

/// In decibels from full scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    pub peak: f32,
    pub rms: f32,
}

impl Levels {
    pub fn of(samples: &[[f32; 2]]) -> Self {
        let samples = samples.as_flattened();
        let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        let power = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / samples.len().max(1) as f64;
        Self { peak: 20.0 * peak.log10(), rms: 10.0 * power.log10() as f32 }
    }
}

/// A backend that only hands the renderer over, so that it outlives any one device.
pub(super) struct Detached(Option<Renderer>);

impl Detached {
    pub fn take_mixer(&mut self) -> Mixer {
        Mixer { renderer: self.0.take().expect("a manager starts its backend"), sample_rate: SAMPLE_RATE }
    }
}

impl Backend for Detached {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
