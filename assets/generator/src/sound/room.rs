//! What the surroundings add to a sound.

use super::signal::{Pass, RATE, Signal, Stereo, samples_in};

/// In samples, with no common factors, so that echoes do not fall together.
const PATHS: [usize; 8] = [887, 1117, 1381, 1613, 1907, 2203, 2539, 2851];
/// The share of the high notes that each wall swallows.
const DULLNESS: f32 = 0.4;

/// Only the echoes, which fall by 60 dB in `seconds`. They come from a network of delays that feed each other.
pub fn echoes(signal: &Signal, seconds: f32) -> Stereo {
    let mut paths = PATHS.map(|length| vec![0.0_f32; length]);
    let losses = PATHS.map(|length| 0.001_f32.powf(length as f32 / RATE / seconds));
    let (mut arrived, mut ears) = ([0.0_f32; PATHS.len()], Stereo::default());
    let source = signal.clone().filtered(Pass::High, 160.0).0;
    for (index, sample) in source.into_iter().chain(vec![0.0; samples_in(seconds)]).enumerate() {
        for (arrived, path) in arrived.iter_mut().zip(&paths) {
            *arrived += (path[index % path.len()] - *arrived) * (1.0 - DULLNESS);
        }
        let shared = arrived.iter().sum::<f32>() * 2.0 / PATHS.len() as f32;
        for (which, path) in paths.iter_mut().enumerate() {
            let sign = if which % 3 == 0 { -1.0 } else { 1.0 };
            path[index % PATHS[which]] = sign * sample + (arrived[(which + 3) % PATHS.len()] - shared) * losses[which];
        }
        for (side, ear) in ears.iter_mut().enumerate() {
            ear.0.push((arrived[side] - arrived[side + 2] + arrived[side + 4] - arrived[side + 6]) / 4.0);
        }
    }
    ears
}

pub fn indoors(signal: Signal) -> Signal {
    let [wet, _] = echoes(&signal, 0.6);
    signal.with(0.0, 0.22, &wet)
}

/// Comes back dull from the hillsides.
pub fn in_the_valley(signal: Signal) -> Signal {
    let [wet, _] = echoes(&signal, 1.5);
    let far = wet.clone().filtered(Pass::Low, 900.0);
    signal.with(0.0, 0.25, &wet).with(0.17, 0.2, &far).with(0.39, 0.1, &far)
}
