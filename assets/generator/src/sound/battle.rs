//! What is heard on the field.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::Effect;
use super::crowd::{self, A, E, O};
use super::percussion::{clink, knock, scatter, snare, tambora, thump};
use super::room::{echoes, in_the_valley};
use super::signal::{Pass, Signal, Stereo, between, place, strike, swell};

const DIN_SECONDS: f32 = 12.0;

pub const EFFECTS: &[Effect] = &[
    ("musket", 4, -16.0, |rng| in_the_valley(shot(rng))),
    ("volley", 3, -14.0, |rng| in_the_valley(scatter(rng, 11, 0.55, shot).driven(1.5))),
    ("descarga", 1, -10.0, descarga),
    ("grito", 2, -13.0, |rng| in_the_valley(crowd::viva(rng).with(0.0, 0.5, &tambora(rng)))),
    ("sling", 3, -27.0, sling),
    ("stone", 4, -24.0, stone),
    ("blade", 6, -24.0, blade),
    ("chop", 3, -24.0, |rng| knock(rng, 230.0).with(0.004, 0.4, &gravel(rng, 0.08))),
    ("death", 4, -24.0, death),
    ("hammer", 3, -27.0, |rng| knock(rng, 420.0).with(between(rng, 0.2, 0.27), 0.8, &knock(rng, 440.0))),
    ("collapse", 2, -15.0, collapse),
];

/// Black powder: the flint, a crack, and a soft, long boom.
fn shot(rng: &mut Rng) -> Signal {
    let (depth, bark) = (between(rng, 62.0, 84.0), between(rng, 750.0, 1200.0));
    let blast = Signal::burst(rng, Pass::High, 900.0, 0.011)
        .with(0.0, 1.2, &Signal::burst(rng, Pass::Band(0.7), bark, 0.04))
        .with(0.0, 0.9, &Signal::burst(rng, Pass::Low, 420.0, 0.11))
        .with(0.0, 0.6, &thump(depth, 0.05));
    clink(rng, 2600.0, 0.006).shaped(|_| 0.1).with(0.018, 1.0, &blast.driven(2.6))
}

fn descarga(rng: &mut Rng) -> Signal {
    let muskets = scatter(rng, 26, 0.2, shot).with(0.02, 0.5, &Signal::burst(rng, Pass::Low, 160.0, 0.35));
    in_the_valley(snare(rng).shaped(|_| 0.4).with(0.06, 1.0, &muskets.driven(2.2)))
}

/// The last turn of the cord, and its snap.
fn sling(rng: &mut Rng) -> Signal {
    let (top, turns) = (between(rng, 1300.0, 1900.0), between(rng, 8.0, 10.0));
    let (whole, whirl) = (swell(0.16, 0.16, 0.34), |time: f32| 0.65 - 0.35 * (time * turns * TAU).cos());
    let air = Signal::noise(rng, 0.34).swept(Pass::Band(3.5), |time| 450.0 + top * whole(time) * whirl(time));
    let snap = Signal::burst(rng, Pass::Band(1.0), 2800.0, 0.004);
    air.shaped(|time| whole(time) * whirl(time)).normalised().with(0.17, 0.6, &snap)
}

fn gravel(rng: &mut Rng, seconds: f32) -> Signal {
    scatter(rng, (seconds * 90.0) as u32, seconds, |rng| {
        let hertz = between(rng, 1200.0, 4200.0);
        Signal::burst(rng, Pass::Band(3.0), hertz, 0.004)
    })
}

fn stone(rng: &mut Rng) -> Signal {
    let clack = between(rng, 700.0, 1300.0);
    thump(between(rng, 120.0, 170.0), 0.022).with(0.0, 1.0, &Signal::burst(rng, Pass::Band(1.5), clack, 0.014)).with(
        0.02,
        0.25,
        &gravel(rng, 0.16),
    )
}

/// Steel meets steel and slides off.
fn blade(rng: &mut Rng) -> Signal {
    let (hertz, ring) = (between(rng, 1150.0, 2100.0), between(rng, 0.03, 0.11));
    let scrape = Signal::noise(rng, 0.3).swept(Pass::Band(5.0), |time| hertz * (2.0 + time * 5.0));
    clink(rng, hertz, ring)
        .with(0.0, 0.5, &clink(rng, hertz * 0.63, ring * 0.6))
        .with(0.0, 0.3, &scrape.shaped(strike(0.02, 0.04)).normalised())
        .with(0.0, 0.5, &Signal::burst(rng, Pass::Low, 500.0, 0.015))
}

/// A breath knocked out, and a body and its gear on the ground.
fn death(rng: &mut Rng) -> Signal {
    let (hertz, seconds) = (between(rng, 125.0, 185.0), between(rng, 0.22, 0.34));
    let vowels = [if rng.bool() { A } else { E }, O];
    let groan = crowd::voice(rng, seconds, |time| hertz * (1.1 - 0.45 * time / seconds), vowels, seconds * 0.6);
    let body = thump(75.0, 0.04).with(0.0, 0.9, &Signal::burst(rng, Pass::Low, 650.0, 0.045));
    (groan.shaped(swell(0.015, seconds * 0.8, seconds)).normalised()).with(seconds + 0.05, 0.55, &body).with(
        seconds + 0.09,
        0.12,
        &gravel(rng, 0.15),
    )
}

/// Beams split, walls come down, and tiles go on falling.
fn collapse(rng: &mut Rng) -> Signal {
    let rumble = Signal::noise(rng, 3.0).filtered(Pass::Low, 210.0).shaped(strike(0.25, 0.45)).normalised();
    let beams = scatter(rng, 22, 1.3, |rng| {
        let hertz = between(rng, 110.0, 380.0);
        knock(rng, hertz)
    });
    let tiles = scatter(rng, 30, 1.6, |rng| knock(rng, 1500.0));
    let fall = beams.with(0.05, 0.9, &rumble).with(0.3, 0.7, &thump(55.0, 0.14)).with(0.3, 0.25, &tiles);
    in_the_valley(fall.with(0.0, 0.3, &gravel(rng, 1.9)))
}

/// A loop of many people fighting, for all the blows that are too many to play.
pub fn din(rng: &mut Rng) -> Stereo {
    let mut field = Stereo::default();
    let cry: fn(&mut Rng) -> Signal = |rng| {
        let seconds = between(rng, 0.4, 1.3);
        crowd::shout(rng, seconds)
    };
    for (count, gain, make) in [(260, 1.0, cry), (130, 0.3, blade), (160, 0.16, stone)] {
        for index in 0..count {
            let at = (index as f32 + between(rng, 0.0, 3.0)) / count as f32 * DIN_SECONDS;
            place(&mut field, at, gain * between(rng, 0.3, 1.0), between(rng, -0.9, 0.9), &make(rng));
        }
    }
    field.map(|side| {
        let [wet, _] = echoes(&side, 1.4);
        side.with(0.0, 0.8, &wet).filtered(Pass::Low, 3600.0).filtered(Pass::High, 60.0).wrapped(DIN_SECONDS)
    })
}
