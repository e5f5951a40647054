//! Voices: a buzz from the throat, shaped by the mouth.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::signal::{Pass, Signal, between, swell};

/// The first three resonances of a man's mouth as he shouts.
pub type Vowel = [f32; 3];
pub const A: Vowel = [780.0, 1250.0, 2600.0];
pub const E: Vowel = [540.0, 1800.0, 2550.0];
pub const I: Vowel = [360.0, 2150.0, 2850.0];
pub const O: Vowel = [540.0, 920.0, 2500.0];

/// `hertz` is the pitch at each moment. The mouth passes from one vowel to the other round about `turns_at`.
pub fn voice(rng: &mut Rng, seconds: f32, hertz: impl Fn(f32) -> f32, vowels: [Vowel; 2], turns_at: f32) -> Signal {
    let (size, tremor, mut rasp) = (between(rng, 0.9, 1.15), between(rng, 4.0, 7.0), 0.0);
    let unsteady = |time: f32| {
        rasp += between(rng, -0.004, 0.004) - rasp * 0.004;
        hertz(time) * (1.0 + rasp + 0.012 * (time * tremor * TAU).sin())
    };
    let throat =
        Signal::wave(seconds, unsteady, |phase| 1.0 - 2.0 * phase).with(0.0, 0.5, &Signal::noise(rng, seconds));
    let formants = [(6.0, 1.0), (8.0, 0.9), (9.0, 0.5)].into_iter().enumerate();
    formants.fold(Signal::default(), |sum, (index, (q, gain))| {
        let [from, to] = vowels.map(|vowel| vowel[index] * size);
        let hertz = |time: f32| from + (to - from) * ((time - turns_at) / 0.1 + 0.5).clamp(0.0, 1.0);
        sum.with(0.0, gain, &throat.clone().swept(Pass::Band(q), hertz))
    })
}

/// One cry, which rises and falls away.
pub fn shout(rng: &mut Rng, seconds: f32) -> Signal {
    let (hertz, vowels) = (between(rng, 150.0, 300.0), [[A, E, O][rng.usize(..3)], [A, O][rng.usize(..2)]]);
    let pitch = |time: f32| hertz * (0.85 + 0.25 * (time / seconds * 3.6).sin());
    voice(rng, seconds, pitch, vowels, seconds / 2.0).shaped(swell(0.08, seconds * 0.6, seconds))
}

/// Men and women who cry "¡Viva!" together, and hold it.
pub fn viva(rng: &mut Rng) -> Signal {
    const SECOND_SYLLABLE: f32 = 0.42;
    let mut crowd = Signal::default();
    for index in 0..70 {
        let hertz = if index % 4 == 0 { between(rng, 300.0, 430.0) } else { between(rng, 160.0, 280.0) };
        let seconds = between(rng, 1.5, 2.7);
        let pitch = |time: f32| hertz * (0.8 + 0.3 * (time / 0.18).min(1.0) - 0.28 * (time / seconds).powi(2));
        let (whole, lips) = (swell(0.07, seconds * 0.55, seconds), |time: f32| (time - SECOND_SYLLABLE).abs() / 0.08);
        let cry = voice(rng, seconds, pitch, [I, A], SECOND_SYLLABLE);
        crowd.add(
            between(rng, 0.0, 0.11),
            between(rng, 0.4, 1.0),
            &cry.shaped(|time| whole(time) * lips(time).clamp(0.2, 1.0)),
        );
    }
    crowd.normalised()
}
