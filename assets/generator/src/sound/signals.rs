//! What the interface tells the player. The notes belong to D major, like most of the music.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::Effect;
use super::percussion::{bell, clink, knock, scatter, tambora};
use super::room::{in_the_valley, indoors};
use super::signal::{Pass, Signal, between, swell};
use super::strings::{GUITAR, REQUINTO, hertz_of};

pub const EFFECTS: &[Effect] = &[
    ("click", 2, -33.0, |rng| knock(rng, 1150.0)),
    ("refusal", 1, -22.0, |rng| {
        GUITAR.run(rng, &[51, 57], 0.0, 0.11).with(0.12, 1.0, &GUITAR.run(rng, &[45, 51], 0.0, 0.2))
    }),
    ("chat", 1, -26.0, |rng| indoors(REQUINTO.run(rng, &[81, 78], 0.08, 0.3))),
    ("ping", 1, -21.0, |rng| indoors(handbell(rng).with(0.14, 0.7, &handbell(rng)))),
    ("ready", 2, -26.0, |rng| indoors(REQUINTO.run(rng, &[69, 74], 0.1, 0.45).with(0.0, 0.2, &knock(rng, 700.0)))),
    ("research", 1, -20.0, |rng| indoors(REQUINTO.run(rng, &[62, 69, 74, 78, 81, 86], 0.075, 1.2))),
    ("built", 1, -21.0, built),
    ("coins", 2, -24.0, coins),
    ("bell", 1, -17.0, peal),
    ("toll", 1, -18.0, |rng| bell(rng, hertz_of(57.0), 0.6).with(1.1, 0.8, &bell(rng, hertz_of(57.0), 0.7))),
    ("alert", 1, -18.0, |rng| in_the_valley(horn(rng, 57.0, 0.22).with(0.24, 1.0, &horn(rng, 62.0, 0.6)))),
    ("danger", 1, -16.0, danger),
];

fn handbell(rng: &mut Rng) -> Signal {
    bell(rng, hertz_of(86.0), 0.16)
}

fn built(rng: &mut Rng) -> Signal {
    let chord = REQUINTO.run(rng, &[62, 66, 69, 74], 0.02, 0.8).normalised();
    indoors(knock(rng, 420.0).with(0.14, 1.0, &knock(rng, 420.0)).with(0.3, 0.9, &chord))
}

fn coins(rng: &mut Rng) -> Signal {
    indoors(scatter(rng, 14, 0.5, |rng| {
        let hertz = between(rng, 2700.0, 3900.0);
        clink(rng, hertz, 0.06)
    }))
}

/// The *repique* of a feast day, on two bells.
fn peal(rng: &mut Rng) -> Signal {
    [(0.0, 74.0), (0.22, 74.0), (0.44, 69.0), (0.88, 74.0), (1.1, 69.0)]
        .into_iter()
        .fold(Signal::default(), |sum, (at, pitch)| {
            sum.with(at, between(rng, 0.8, 1.0), &bell(rng, hertz_of(pitch), 0.45))
        })
}

/// A cow's horn, which scoops up to its note.
fn horn(rng: &mut Rng, pitch: f32, seconds: f32) -> Signal {
    let (envelope, hertz) = (swell(0.04, seconds * 0.35, seconds), |time: f32| hertz_of(pitch - (-time / 0.03).exp()));
    let lips = |phase: f32| (1..12_u8).map(f32::from).map(|partial| (phase * partial * TAU).sin() / partial).sum();
    Signal::wave(seconds, hertz, lips)
        .with(0.0, 0.25, &Signal::noise(rng, seconds))
        .swept(Pass::Low, |time| 400.0 + 1300.0 * envelope(time))
        .resonated(0.6, &[(620.0, 3.0, 1.0), (1250.0, 4.0, 0.6)])
        .shaped(&envelope)
        .normalised()
}

fn danger(rng: &mut Rng) -> Signal {
    let calls = [(0.0, 62.0, 0.16), (0.2, 62.0, 0.16), (0.4, 65.0, 0.7)];
    in_the_valley(calls.into_iter().fold(Signal::default(), |sum, (at, pitch, seconds)| {
        sum.with(at, 1.0, &horn(rng, pitch, seconds)).with(at, 0.6, &tambora(rng))
    }))
}
