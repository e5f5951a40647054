//! The answers to a player's orders: tiple, chucho and tambora for the rebels, and fife and drum for the Crown.
//! They are heard thousands of times, so they are short and soft. A kind of order has the same shape on both sides.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::Effect;
use super::percussion::{chucho, clink, knock, snare, tambora, thump};
use super::room::indoors;
use super::signal::{Pass, Signal, swell};
use super::strings::{REQUINTO, Stroke, TIPLE, hertz_of, strum};

pub const EFFECTS: &[Effect] = &[
    ("select-comuneros", 2, -28.0, |rng| tiple(rng, &[69]).with(0.0, 0.3, &chucho(rng))),
    ("select-spanish", 2, -28.0, |rng| drum(rng, &[0.0]).with(0.01, 0.3, &clink(rng, 2300.0, 0.03))),
    ("move-comuneros", 3, -25.0, |rng| {
        either(rng, &[[69, 74], [66, 69], [62, 69]], tiple).with(0.0, 0.3, &chucho(rng))
    }),
    ("move-spanish", 3, -25.0, |rng| {
        either(rng, &[[81, 86], [78, 81], [74, 81]], fife).with(0.0, 0.8, &drum(rng, &[0.0]))
    }),
    ("attack-comuneros", 2, -20.0, rasgueo),
    ("attack-spanish", 2, -21.0, |rng| drum(rng, &[0.0, 0.04, 0.08, 0.15]).with(0.08, 0.7, &fife(rng, &[81, 86]))),
    ("hold-comuneros", 1, -24.0, |rng| tiple(rng, &[69, 62]).with(0.07, 0.6, &tambora(rng))),
    ("hold-spanish", 1, -24.0, |rng| {
        fife(rng, &[81, 74]).with(0.07, 1.0, &drum(rng, &[0.0])).with(0.07, 0.6, &thump(95.0, 0.04))
    }),
    ("guard-comuneros", 1, -25.0, |rng| tiple(rng, &[69, 74, 69])),
    ("guard-spanish", 1, -25.0, |rng| fife(rng, &[81, 86, 81]).with(0.0, 0.6, &drum(rng, &[0.0, 0.14]))),
    ("work-comuneros", 2, -25.0, |rng| mallet(rng).with(0.1, 0.6, &tiple(rng, &[74]))),
    ("work-spanish", 2, -25.0, |rng| mallet(rng).with(0.1, 0.8, &fife(rng, &[86]))),
    ("arm-comuneros", 2, -24.0, |rng| clink(rng, 1500.0, 0.08).with(0.05, 1.0, &tiple(rng, &[62, 69]))),
    ("arm-spanish", 2, -24.0, |rng| clink(rng, 1900.0, 0.05).with(0.05, 1.0, &drum(rng, &[0.0, 0.09]))),
    ("decree-comuneros", 1, -26.0, |rng| seal(rng).with(0.02, 0.6, &tiple(rng, &[62]))),
    ("decree-spanish", 1, -26.0, |rng| seal(rng).with(0.03, 0.35, &clink(rng, 3100.0, 0.06))),
];

const NOTE_SECONDS: f32 = 0.07;

fn either(rng: &mut Rng, calls: &[[i32; 2]], play: fn(&mut Rng, &[i32]) -> Signal) -> Signal {
    let call = calls[rng.usize(..calls.len())];
    play(rng, &call)
}

fn tiple(rng: &mut Rng, pitches: &[i32]) -> Signal {
    indoors(REQUINTO.run(rng, pitches, NOTE_SECONDS, 0.22)).normalised()
}

fn rasgueo(rng: &mut Rng) -> Signal {
    const D_AND_A: &[i32] = &[2, 9];
    let last = strum(rng, D_AND_A, Stroke::Down, 1.0, 0.35).shaped(swell(0.0001, 0.3, 0.38));
    let strings = strum(rng, D_AND_A, Stroke::Slapped, 0.9, 0.0).with(0.08, 1.0, &last);
    indoors(TIPLE.through_body(&strings).normalised().with(0.08, 0.5, &tambora(rng)))
}

fn fife(rng: &mut Rng, pitches: &[i32]) -> Signal {
    let mut call = Signal::default();
    for (index, &pitch) in pitches.iter().enumerate() {
        let (hertz, seconds) =
            (hertz_of(pitch as f32), NOTE_SECONDS * if index + 1 == pitches.len() { 2.0 } else { 1.1 });
        let pipe =
            |phase: f32| (phase * TAU).sin() + 0.2 * (phase * 2.0 * TAU).sin() + 0.12 * (phase * 3.0 * TAU).sin();
        let breath = Signal::noise(rng, seconds).resonated(0.06, &[(hertz, 12.0, 3.0), (hertz * 2.0, 12.0, 1.5)]);
        let note =
            Signal::wave(seconds, |time| hertz * (1.0 - 0.02 * (-time / 0.012).exp()), pipe).with(0.0, 1.0, &breath);
        call.add(index as f32 * NOTE_SECONDS, 0.25, &note.shaped(swell(0.015, seconds * 0.5, seconds)));
    }
    indoors(call)
}

/// The last stroke is the strongest.
fn drum(rng: &mut Rng, strokes: &[f32]) -> Signal {
    let force = |at| if Some(at) == strokes.last() { 1.0 } else { 0.55 };
    indoors(strokes.iter().fold(Signal::default(), |sum, at| sum.with(*at, force(at), &snare(rng))))
}

fn mallet(rng: &mut Rng) -> Signal {
    knock(rng, 480.0).with(0.1, 0.8, &knock(rng, 520.0))
}

/// A seal pressed on paper.
fn seal(rng: &mut Rng) -> Signal {
    knock(rng, 210.0).with(0.0, 0.4, &Signal::burst(rng, Pass::Band(0.8), 3500.0, 0.025))
}
