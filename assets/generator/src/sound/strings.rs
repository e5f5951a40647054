//! Plucked strings, and the three instruments of the Andean trio. Pitches are MIDI notes.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::signal::{Pass, RATE, Signal, between, swell};

/// How long a finger takes to stop a string.
const DAMPING_SECONDS: f32 = 0.035;
/// Where an instrument's `dulling` is measured.
const TREBLE_HERTZ: f32 = 3000.0;

pub struct Instrument {
    /// How many times a second the fundamental of the A above middle C, and the treble, fall by a factor of e.
    fading: f32,
    dulling: f32,
    /// Where it is plucked, as a share of the string.
    plucked_at: f32,
    /// The brightest that the nail or the pick makes it, in hertz.
    edge: f32,
    /// The resonances of its box.
    body: &'static [(f32, f32, f32)],
}

/// Twelve steel strings in four courses, strummed with the nails.
pub const TIPLE: Instrument = Instrument {
    fading: 1.5,
    dulling: 2.2,
    plucked_at: 0.17,
    edge: 6500.0,
    body: &[(135.0, 9.0, 0.9), (255.0, 10.0, 1.1), (480.0, 8.0, 0.7), (1050.0, 4.0, 0.6), (3300.0, 1.2, 0.7)],
};

/// A smaller tiple whose courses are in unison, played with a pick.
pub const REQUINTO: Instrument = Instrument {
    fading: 1.3,
    dulling: 4.5,
    plucked_at: 0.18,
    edge: 5000.0,
    body: &[(165.0, 9.0, 0.9), (320.0, 9.0, 1.1), (610.0, 6.0, 0.6), (1300.0, 4.0, 0.5), (2600.0, 2.0, 0.35)],
};

/// Gut strings, played with the flesh of the thumb.
pub const GUITAR: Instrument = Instrument {
    fading: 2.2,
    dulling: 16.0,
    plucked_at: 0.21,
    edge: 2400.0,
    body: &[(100.0, 7.0, 0.9), (200.0, 9.0, 1.3), (390.0, 8.0, 0.9), (560.0, 6.0, 0.5), (1700.0, 2.0, 0.5)],
};

/// The open courses of the tiple, by the lowest string of each: D, G, B and E.
const TIPLE_COURSES: [i32; 4] = [50, 55, 59, 64];

pub fn hertz_of(pitch: f32) -> f32 {
    440.0 * ((pitch - 69.0) / 12.0).exp2()
}

impl Instrument {
    /// One string, stopped after `seconds`: a wave that runs round a delay, losing a little on every lap.
    pub fn string(&self, rng: &mut Rng, pitch: f32, force: f32, seconds: f32) -> Signal {
        let hertz = hertz_of(pitch);
        let [turn, treble_turn] = [hertz, TREBLE_HERTZ].map(|hertz| TAU * hertz / RATE);
        let dulling = ((2.0 * self.dulling / hertz).exp() - 1.0) / (2.0 - 2.0 * treble_turn.cos());
        let pole = (2.0 * dulling + 1.0 - (4.0 * dulling + 1.0).sqrt()) / (2.0 * dulling);
        let kept = (-self.fading * (hertz / 440.0).sqrt() / hertz).exp();
        // The low-pass delays the wave too, and an all-pass makes up the fraction of a sample that is left.
        let lap = RATE / hertz - (pole * turn.sin()).atan2(1.0 - pole * turn.cos()) / turn;
        let whole = (lap - 0.5).floor();
        let tuning = ((1.0 - (lap - whole)) * turn / 2.0).sin() / ((1.0 + (lap - whole)) * turn / 2.0).sin();

        // The bridge feels a pulse as wide as the part of the string behind the finger.
        let width = self.plucked_at * between(rng, 0.85, 1.15);
        let pulse = Signal::of(1.0 / hertz, |time| f32::from(time * hertz < width) + between(rng, -0.12, 0.12));
        let mean = pulse.0.iter().sum::<f32>() / pulse.0.len() as f32;
        let pulse = Signal(pulse.0.iter().map(|sample| sample - mean).chain([0.0; 200]).collect());
        let mut pluck = pulse.filtered(Pass::Low, self.edge * (0.45 + 0.55 * force)).0.into_iter();

        let (mut delay, mut at) = (vec![0.0; whole as usize], 0);
        let (mut dull, mut tuned) = (0.0_f32, 0.0_f32);
        let end = seconds + DAMPING_SECONDS;
        Signal::of(end, |time| {
            let before = dull;
            dull += (delay[at] * kept - dull) * (1.0 - pole);
            tuned = tuning * (dull - tuned) + before;
            let sample = tuned + pluck.next().unwrap_or(0.0);
            delay[at] = sample;
            at = if at + 1 == delay.len() { 0 } else { at + 1 };
            sample * force * ((end - time) / DAMPING_SECONDS).min(1.0)
        })
    }

    /// Three strings that are never quite in tune or plucked quite together, which is what makes a course shimmer.
    pub fn course(&self, rng: &mut Rng, pitches: [i32; 3], force: f32, seconds: f32) -> Signal {
        let mut sum = Signal::default();
        for (pitch, (cents, gain)) in pitches.into_iter().zip([(-3.0, 0.3), (0.0, 0.55), (3.0, 0.2)]) {
            let pitch = pitch as f32 + cents * between(rng, 0.5, 1.3) / 100.0;
            sum.add(between(rng, 0.0, 0.00015), gain, &self.string(rng, pitch, force, seconds));
        }
        sum
    }

    pub fn through_body(&self, strings: &Signal) -> Signal {
        strings.resonated(0.55, self.body).filtered(Pass::High, 60.0)
    }

    /// Notes that follow each other, `gap` apart, and all ring until `ring` after the last.
    pub fn run(&self, rng: &mut Rng, pitches: &[i32], gap: f32, ring: f32) -> Signal {
        let mut sum = Signal::default();
        for (index, &pitch) in pitches.iter().enumerate() {
            let seconds = ring + gap * (pitches.len() - 1 - index) as f32;
            let note = self.course(rng, [pitch; 3], 0.8, seconds).shaped(swell(0.0001, ring * 0.8, seconds));
            sum.add(gap * index as f32, 1.0, &note);
        }
        self.through_body(&sum)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Down,
    Up,
    /// The *aplatillado*: the nails rake the strings and the hand stops them, like a cymbal.
    Slapped,
}

/// The tiple's strings, before its body. A chord is its pitch classes, and is fingered near the nut.
pub fn strum(rng: &mut Rng, chord: &[i32], stroke: Stroke, force: f32, seconds: f32) -> Signal {
    let mut sum = Signal::default();
    let (gap, seconds) = match stroke {
        Stroke::Down => (between(rng, 0.005, 0.009), seconds),
        Stroke::Up => (between(rng, 0.004, 0.007), seconds),
        Stroke::Slapped => (0.003, 0.03),
    };
    for (index, open) in TIPLE_COURSES.into_iter().enumerate() {
        let low = (open..open + 12).find(|pitch| chord.contains(&(pitch % 12))).unwrap_or(open);
        // But for the first course, the outer strings sound an octave above the middle one.
        let outer = if index == 3 { low } else { low + 12 };
        let turn = if stroke == Stroke::Up { 3 - index } else { index } as f32;
        let force = force * between(rng, 0.85, 1.0) * (1.0 - 0.07 * turn);
        sum.add(gap * turn, 1.0, &TIPLE.course(rng, [outer, low, outer], force, seconds));
    }
    if stroke == Stroke::Slapped {
        sum.add(0.002, 0.45 * force, &Signal::burst(rng, Pass::Band(1.0), 4200.0, 0.022));
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_string_is_in_tune_to_a_cent() {
        for (instrument, pitches) in [(GUITAR, 40..65), (TIPLE, 50..77), (REQUINTO, 60..91)] {
            for pitch in pitches.step_by(3).map(|pitch| pitch as f32) {
                let note = instrument.string(&mut Rng::with_seed(1), pitch, 1.0, 1.0).shaped(swell(0.5, 0.5, 1.0));
                let strength = |cents: i32| {
                    let turn = f64::from(TAU * hertz_of(pitch + cents as f32 / 100.0) / RATE);
                    let parts =
                        (0..).zip(&note.0).map(|(index, &sample)| ((f64::from(index) * turn).sin_cos(), sample));
                    let sum = |(a, b): (f64, f64), ((sin, cos), sample): ((f64, f64), f32)| {
                        (a + sin * f64::from(sample), b + cos * f64::from(sample))
                    };
                    let (a, b) = parts.fold((0.0, 0.0), sum);
                    a.hypot(b)
                };
                assert!(strength(0) > strength(-2).max(strength(2)), "{pitch}");
            }
        }
    }
}
