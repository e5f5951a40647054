//! One channel of samples, and the ways of shaping it. Times are in seconds and frequencies in hertz.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use fastrand::Rng;

pub const RATE: f32 = 48_000.0;

#[derive(Clone, Default)]
pub struct Signal(pub Vec<f32>);

pub type Stereo = [Signal; 2];

#[derive(Clone, Copy)]
pub enum Pass {
    Low,
    /// With the Q of the band, whose middle keeps its level.
    Band(f32),
    High,
}

pub fn samples_in(seconds: f32) -> usize {
    (seconds * RATE) as usize
}

pub fn gain_of(decibels: f32) -> f32 {
    10_f32.powf(decibels / 20.0)
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

/// An envelope that rises for `attack`, and falls by a factor of e in each `decay`.
pub fn strike(attack: f32, decay: f32) -> impl Fn(f32) -> f32 {
    move |time| (time / attack).min(1.0) * (-time / decay).exp()
}

/// An envelope that rises, holds and is back at nothing by `end`.
pub fn swell(attack: f32, release: f32, end: f32) -> impl Fn(f32) -> f32 {
    move |time| ((time / attack).min((end - time) / release).clamp(0.0, 1.0) * FRAC_PI_2).sin().powi(2)
}

/// Adds a signal somewhere between left, -1, and right, 1.
pub fn place(stereo: &mut Stereo, at: f32, gain: f32, pan: f32, signal: &Signal) {
    let (right, left) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
    stereo[0].add(at, gain * left, signal);
    stereo[1].add(at, gain * right, signal);
}

impl Signal {
    pub fn of(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        Self((0..samples_in(seconds)).map(|index| sample(index as f32 / RATE)).collect())
    }

    pub fn noise(rng: &mut Rng, seconds: f32) -> Self {
        Self::of(seconds, |_| between(rng, -1.0, 1.0))
    }

    /// Filtered noise that dies away, with a peak of 1.
    pub fn burst(rng: &mut Rng, pass: Pass, hertz: f32, decay: f32) -> Self {
        Self::noise(rng, decay * 8.0).filtered(pass, hertz).shaped(strike(0.0004, decay)).normalised()
    }

    /// `wave` is given the phase, from 0 to 1.
    pub fn wave(seconds: f32, mut hertz: impl FnMut(f32) -> f32, wave: impl Fn(f32) -> f32) -> Self {
        let mut phase = 0.0_f32;
        Self::of(seconds, |time| {
            phase = (phase + hertz(time) / RATE).fract();
            wave(phase)
        })
    }

    pub fn sine(seconds: f32, hertz: impl FnMut(f32) -> f32) -> Self {
        Self::wave(seconds, hertz, |phase| (phase * TAU).sin())
    }

    /// A struck body. Each mode is a multiple of `hertz`, a gain and a decay.
    pub fn modes(hertz: f32, modes: &[(f32, f32, f32)]) -> Self {
        modes.iter().fold(Self::default(), |sum, &(ratio, gain, decay)| {
            sum.with(0.0, gain, &Self::sine(decay * 8.0, |_| hertz * ratio).shaped(strike(0.0005, decay)))
        })
    }

    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / RATE
    }

    pub fn add(&mut self, at: f32, gain: f32, other: &Self) {
        let start = samples_in(at);
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        self.0[start..].iter_mut().zip(&other.0).for_each(|(sum, sample)| *sum += gain * sample);
    }

    pub fn with(mut self, at: f32, gain: f32, other: &Self) -> Self {
        self.add(at, gain, other);
        self
    }

    pub fn shaped(mut self, envelope: impl Fn(f32) -> f32) -> Self {
        self.0.iter_mut().enumerate().for_each(|(index, sample)| *sample *= envelope(index as f32 / RATE));
        self
    }

    pub fn filtered(self, pass: Pass, hertz: f32) -> Self {
        self.swept(pass, |_| hertz)
    }

    /// A state-variable filter, which stays stable while it moves.
    pub fn swept(mut self, pass: Pass, hertz: impl Fn(f32) -> f32) -> Self {
        const STEP: usize = 16;
        let damping = if let Pass::Band(q) = pass { 1.0 / q } else { 2_f32.sqrt() };
        let (mut first, mut second) = (0.0, 0.0);
        for (step, samples) in self.0.chunks_mut(STEP).enumerate() {
            let slope = (PI * hertz((step * STEP) as f32 / RATE) / RATE).tan();
            let scale = 1.0 / (1.0 + slope * (slope + damping));
            for sample in samples {
                // The offset keeps a silence from decaying into denormal numbers, which are slow.
                let high = (*sample + 1e-20 - (slope + damping) * first - second) * scale;
                let band = slope * high + first;
                let low = slope * band + second;
                (first, second) = (band + slope * high, low + slope * band);
                *sample = match pass {
                    Pass::Low => low,
                    Pass::Band(_) => band * damping,
                    Pass::High => high,
                };
            }
        }
        self
    }

    /// Through resonances side by side, each a frequency, a Q and a gain, with `direct` of itself.
    pub fn resonated(&self, direct: f32, resonances: &[(f32, f32, f32)]) -> Self {
        resonances.iter().fold(Self::default().with(0.0, direct, self), |sum, &(hertz, q, gain)| {
            sum.with(0.0, gain, &self.clone().filtered(Pass::Band(q), hertz))
        })
    }

    /// Rounds off its peaks, as the air and the ear do with a very loud sound.
    pub fn driven(self, drive: f32) -> Self {
        Self(self.normalised().0.iter().map(|sample| (sample * drive).tanh()).collect())
    }

    pub fn normalised(self) -> Self {
        let peak = self.peak();
        self.shaped(|_| 1.0 / peak)
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    pub fn loudest_rms(&self, window_seconds: f32) -> f32 {
        let window = samples_in(window_seconds).min(self.0.len().max(samples_in(1.0)));
        let energy = |start| self.0[start..].iter().take(window).map(|&sample| f64::from(sample).powi(2)).sum();
        let most = (0..self.0.len()).step_by(window / 4).map(energy).fold(0.0, f64::max);
        (most / window as f64).sqrt() as f32
    }

    /// With no offset, no tail too faint to hear, and no click at either end.
    pub fn tidied(self) -> Self {
        let mut tidy = self.filtered(Pass::High, 35.0);
        let faintest = tidy.peak() * gain_of(-54.0);
        tidy.0.truncate(tidy.0.iter().rposition(|sample| sample.abs() > faintest).unwrap_or(0));
        let seconds = tidy.seconds();
        // The encoder smears an attack a little way back.
        Self::default().with(0.004, 1.0, &tidy.shaped(swell(0.0005, seconds * 0.2, seconds)))
    }

    /// A loop of this length: what goes past its end is laid over its start.
    pub fn wrapped(&self, seconds: f32) -> Self {
        self.0.chunks(samples_in(seconds)).fold(Self::default(), |sum, lap| sum.with(0.0, 1.0, &Self(lap.to_vec())))
    }
}
