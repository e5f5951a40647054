//! Sounds and tunes made from plain notes, for a game that has no recordings.

use std::f32::consts::TAU;
use std::io::Cursor;

use glam::{FloatExt, ivec2};

use super::{Recording, Sound};
use crate::noise::chance;

/// Enough for such plain waves, and quick to make.
const SAMPLE_RATE: u32 = 24_000;
/// A note that began at once would click.
const ATTACK_SECONDS: f32 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    /// A rumble when it is low, and a hiss when it is high.
    Noise,
}

/// It is struck, and dies away.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub wave: Wave,
    /// It slides from the first to the second.
    pub hertz: [f32; 2],
    /// In seconds.
    pub start: f32,
    pub seconds: f32,
    pub gain: f32,
}

impl Note {
    /// `key` counts semitones as MIDI does: 60 is middle C.
    pub fn new(wave: Wave, key: i32, seconds: f32, gain: f32) -> Self {
        Self { wave, hertz: [hertz_of(key); 2], start: 0.0, seconds, gain }
    }

    pub fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub fn sliding_to(self, key: i32) -> Self {
        Self { hertz: [self.hertz[0], hertz_of(key)], ..self }
    }

    fn samples(self) -> impl Iterator<Item = f32> {
        let (count, mut cycle, mut phase) = (samples_in(self.seconds), 0, 0.0_f32);
        (0..count).map(move |sample| {
            let done = sample as f32 / count as f32;
            phase += self.hertz[0].lerp(self.hertz[1], done) / SAMPLE_RATE as f32;
            (cycle, phase) = (i32::wrapping_add(cycle, phase as i32), phase.fract());
            let level = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => (phase * 4.0 - 2.0).abs() - 1.0,
                Wave::Square => (0.5 - phase).signum(),
                Wave::Saw => phase * 2.0 - 1.0,
                Wave::Noise => {
                    chance(ivec2(cycle, 0), 1).lerp(chance(ivec2(cycle.wrapping_add(1), 0), 1), phase) * 2.0 - 1.0
                }
            };
            level * self.gain * (done * self.seconds / ATTACK_SECONDS).min(1.0) * (1.0 - done).powi(2)
        })
    }
}

fn hertz_of(key: i32) -> f32 {
    440.0 * ((key as f32 - 69.0) / 12.0).exp2()
}

fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

fn mixed(notes: impl IntoIterator<Item = Note>) -> Vec<f32> {
    let mut mix = vec![0.0];
    for note in notes {
        let first = samples_in(note.start);
        mix.resize(mix.len().max(first + samples_in(note.seconds)), 0.0);
        mix[first..].iter_mut().zip(note.samples()).for_each(|(sum, sample)| *sum += sample);
    }
    mix
}

impl Sound {
    pub fn of_notes(notes: impl IntoIterator<Item = Note>) -> Self {
        Self::from_samples(SAMPLE_RATE, mixed(notes).into_iter().map(|sample| [sample; 2]))
    }
}

impl Recording {
    /// It lasts so many seconds. What rings on past its end is heard at its start, so that it loops without a seam.
    pub fn of_notes(seconds: f32, notes: impl IntoIterator<Item = Note>) -> Self {
        let (mix, length) = (mixed(notes), samples_in(seconds).max(1));
        let sample_format = hound::SampleFormat::Int;
        let format = hound::WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format };
        let mut bytes = Cursor::new(Vec::new());
        let written = hound::WavWriter::new(&mut bytes, format).and_then(|mut writer| {
            let sample = |at| (mix.iter().skip(at).step_by(length).sum::<f32>() * f32::from(i16::MAX)) as i16;
            (0..length).try_for_each(|at| writer.write_sample(sample(at)))?;
            writer.finalize()
        });
        written.expect("memory can be written");
        Self::open(bytes.into_inner()).expect("it is a WAV file with a sample in it")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_has_its_pitch_and_its_place_and_rings_on_into_the_next_lap() {
        let tune = Recording::of_notes(2.0, [Note::new(Wave::Triangle, 69, 1.0, 0.5).at(1.5)]).samples().unwrap();
        let cycles = |half: &[[f32; 2]]| half.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
        let halves: Vec<usize> = tune.chunks(samples_in(0.5)).map(cycles).collect();
        assert!(matches!(halves[..], [210..=221, 0, 0, 219..=221]), "{halves:?}");
    }
}
