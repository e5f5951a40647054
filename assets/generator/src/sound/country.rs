//! A loop of the open country: wind, and birds some way off.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

use super::room::in_the_valley;
use super::signal::{Pass, Signal, Stereo, between, place, swell};

const SECONDS: f32 = 26.0;
/// The wind's end fades into its start over this long.
const OVERLAP_SECONDS: f32 = 2.0;

pub fn ambience(rng: &mut Rng) -> Stereo {
    let mut country = [0.0, 0.7].map(|lag| wind(rng, lag));
    for (index, at) in [1.5, 5.0, 7.2, 12.5, 16.0, 17.8, 22.5].into_iter().enumerate() {
        let song = if index % 2 == 0 { sparrow(rng) } else { chirps(rng) };
        place(&mut country, at, between(rng, 0.06, 0.16), between(rng, -0.8, 0.8), &in_the_valley(song));
    }
    country.map(|side| side.wrapped(SECONDS))
}

fn wind(rng: &mut Rng, lag: f32) -> Signal {
    let gust = |time: f32| {
        let turn = (time + lag) / SECONDS * TAU;
        0.6 + 0.25 * (turn * 2.0).sin() + 0.15 * (turn * 5.0 + 1.0).sin()
    };
    let seconds = SECONDS + OVERLAP_SECONDS;
    let leaves = Signal::noise(rng, seconds).filtered(Pass::Band(0.8), 2800.0).shaped(|time| gust(time).powi(3));
    let air = Signal::noise(rng, seconds).swept(Pass::Low, |time| 180.0 + 520.0 * gust(time)).shaped(gust);
    let ends = swell(OVERLAP_SECONDS, OVERLAP_SECONDS, seconds);
    air.with(0.0, 0.08, &leaves).filtered(Pass::High, 90.0).shaped(|time| ends(time).sqrt())
}

fn whistle(seconds: f32, from: f32, to: f32) -> Signal {
    Signal::sine(seconds, |time| from + (to - from) * time / seconds).shaped(|time| (time / seconds * PI).sin().powi(2))
}

/// The copetón: two slurred whistles and a trill.
fn sparrow(rng: &mut Rng) -> Signal {
    let hertz = between(rng, 3300.0, 4000.0);
    let call = whistle(0.22, hertz, hertz * 1.3).with(0.3, 1.0, &whistle(0.3, hertz * 1.45, hertz));
    (0..rng.u8(6..11)).fold(call, |song, note| {
        song.with(0.7 + f32::from(note) * 0.062, 0.6, &whistle(0.045, hertz * 1.3, hertz * 0.95))
    })
}

fn chirps(rng: &mut Rng) -> Signal {
    let hertz = between(rng, 1900.0, 2700.0);
    (0..rng.u8(2..5)).fold(Signal::default(), |song, note| {
        song.with(f32::from(note) * 0.21, 0.8, &whistle(0.11, hertz * between(rng, 1.2, 1.4), hertz))
    })
}
