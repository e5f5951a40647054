//! Things that are struck or shaken. Each has a peak of 1.

use fastrand::Rng;

use super::signal::{Pass, Signal, between, strike};

/// A blow to something heavy, whose pitch sags.
pub fn thump(hertz: f32, decay: f32) -> Signal {
    Signal::sine(decay * 8.0, |time| hertz * (1.0 + (-time / 0.02).exp())).shaped(strike(0.001, decay)).normalised()
}

/// A deep drum with a hide head.
pub fn tambora(rng: &mut Rng) -> Signal {
    let hertz = between(rng, 71.0, 75.0);
    let head = Signal::modes(hertz, &[(1.59, 0.5, 0.08), (2.14, 0.4, 0.06), (2.65, 0.25, 0.04), (3.5, 0.15, 0.03)]);
    let beater = Signal::burst(rng, Pass::Low, 1100.0, 0.012);
    thump(hertz, 0.11).with(0.0, 0.7, &head).with(0.0, 0.35, &beater).normalised()
}

/// Wood on wood: a drum's rim when high, a beam when low.
pub fn knock(rng: &mut Rng, hertz: f32) -> Signal {
    let (hertz, decay) = (hertz * between(rng, 0.94, 1.06), 0.5 / hertz.sqrt());
    let modes = [(1.0, 1.0, decay), (1.72, 0.7, decay * 0.7), (2.83, 0.5, decay * 0.5), (4.4, 0.3, decay * 0.3)];
    Signal::modes(hertz, &modes).with(0.0, 0.8, &Signal::burst(rng, Pass::Band(0.8), hertz * 3.0, 0.005)).normalised()
}

/// Seeds in a length of cane.
pub fn chucho(rng: &mut Rng) -> Signal {
    let envelope = strike(0.018, 0.026);
    let seeds = Signal::of(0.2, |time| if rng.f32() < 0.25 * envelope(time) { between(rng, -1.0, 1.0) } else { 0.0 });
    seeds.resonated(0.0, &[(3400.0, 3.0, 0.7), (6200.0, 2.0, 1.0)]).normalised()
}

/// The Crown's side drum, with gut snares.
pub fn snare(rng: &mut Rng) -> Signal {
    let head = Signal::modes(between(rng, 182.0, 190.0), &[(1.0, 1.0, 0.04), (1.6, 0.6, 0.03), (2.3, 0.4, 0.02)]);
    head.with(0.001, 1.5, &Signal::burst(rng, Pass::Band(0.6), 2600.0, 0.045)).normalised()
}

/// A thin piece of metal, whose modes lie anyhow.
pub fn clink(rng: &mut Rng, hertz: f32, decay: f32) -> Signal {
    let modes = [1.0, 1.47, 2.09, 2.56, 3.2, 3.9]
        .map(|ratio: f32| (ratio * between(rng, 0.94, 1.06), between(rng, 0.4, 1.0) / ratio, decay / ratio.sqrt()));
    Signal::modes(hertz, &modes).with(0.0, 0.9, &Signal::burst(rng, Pass::High, 2500.0, 0.003)).normalised()
}

/// A church bell: hum, prime, minor third, fifth, nominal and above. No bell is quite round, so each of them beats.
pub fn bell(rng: &mut Rng, hertz: f32, decay: f32) -> Signal {
    let partials =
        [(0.5, 0.4), (1.0, 0.6), (1.19, 0.7), (1.5, 0.2), (2.0, 1.0), (2.52, 0.3), (3.0, 0.5), (4.15, 0.3), (5.4, 0.2)];
    let pairs = partials.map(|(ratio, gain): (f32, f32)| {
        let decay = decay / ratio.powf(0.8);
        [(ratio, gain, decay), (ratio + between(rng, 1.0, 3.0) / hertz, gain * 0.4, decay)]
    });
    let clapper = Signal::burst(rng, Pass::Band(1.0), 2500.0, 0.008);
    Signal::modes(hertz, pairs.as_flattened()).with(0.0, 1.5, &clapper).normalised()
}

/// Many of a thing within `seconds`, thinning out and growing fainter.
pub fn scatter(rng: &mut Rng, count: u32, seconds: f32, make: impl Fn(&mut Rng) -> Signal) -> Signal {
    let add = |sum: Signal, index| {
        let late = if index == 0 { 0.0 } else { rng.f32().powf(1.5) };
        sum.with(late * seconds, between(rng, 0.5, 1.0) * (1.0 - 0.6 * late), &make(rng))
    };
    (0..count).fold(Signal::default(), add).normalised()
}
