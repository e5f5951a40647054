//! Five players who read a tune. None keeps perfect time or plays two notes alike.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

use super::percussion::{chucho, knock, tambora};
use super::room::echoes;
use super::score::{Chord, EIGHTHS, Groove, Lead, Note, Part, Tune};
use super::signal::{Signal, Stereo, between, gain_of, place, samples_in, swell};
use super::strings::{GUITAR, REQUINTO, Stroke, TIPLE, strum};

/// Silence at the start, so that nobody who comes in early is cut off.
const LEAD_IN_SECONDS: f32 = 0.08;
const LAST_CHORD_SECONDS: f32 = 2.6;
const TREMOLO_SECONDS: f32 = 0.085;
/// The weight of each eighth of a bar.
const ACCENTS: [f32; EIGHTHS] = [1.0, 0.78, 0.88, 0.82, 0.92, 0.78];
/// The guitar's lowest string.
const LOW_E: i32 = 40;

struct Band<'a> {
    rng: &'a mut Rng,
    tune: &'a Tune,
    /// The chord and the groove of each eighth of the tune, and when it begins.
    harmony: Vec<Chord>,
    grooves: Vec<Groove>,
    times: Vec<f32>,
}

pub fn play(tune: &Tune, rng: &mut Rng) -> Stereo {
    let harmony: Vec<Chord> = tune.parts.iter().flat_map(|part| part.0.harmony()).collect();
    let grooves = tune.parts.iter().flat_map(|part| vec![part.2; part.0.harmony().len()]).collect();
    let mut band = Band { times: times(tune, harmony.len()), rng, tune, harmony, grooves };
    let [first, second, low] = band.melody();
    let stems = [
        (REQUINTO.through_body(&first), 0.0, 0.15),
        (REQUINTO.through_body(&second), -6.0, 0.5),
        (GUITAR.through_body(&low), -0.5, -0.1),
        (TIPLE.through_body(&band.tiple()), -5.0, -0.5),
        (GUITAR.through_body(&band.bass()), -4.0, 0.0),
        (band.chucho(), -21.0, 0.6),
        (band.tambora(), -10.0, -0.15),
    ];
    let mut mix = Stereo::default();
    for (stem, level_db, pan) in stems.iter().filter(|(stem, ..)| !stem.0.is_empty()) {
        place(&mut mix, 0.0, gain_of(*level_db) / stem.loudest_rms(3.0), *pan, stem);
    }
    let wet = echoes(&mix[0].clone().with(0.0, 1.0, &mix[1]), 1.2);
    let end = wet[0].seconds() - 0.8;
    [0, 1].map(|side| {
        let mut heard = wet[side].clone().shaped(|_| 0.17).with(0.0, 1.0, &mix[side]).shaped(swell(0.01, 1.6, end));
        heard.0.truncate(samples_in(end));
        heard
    })
}

/// The pace breathes with each phrase, the off-beats lean late, and the end is held back.
fn times(tune: &Tune, eighths: usize) -> Vec<f32> {
    let (mut time, plain) = (LEAD_IN_SECONDS, 30.0 / tune.beats_per_minute);
    let mut times = Vec::new();
    for index in 0..eighths {
        times.push(time);
        let breath = 0.018 * (index as f32 / (8 * EIGHTHS) as f32 * TAU).cos();
        let lilt = if index % 2 == 0 { 0.04 } else { -0.04 };
        let slowing = (1.0 - (eighths - index) as f32 / (3 * EIGHTHS) as f32).max(0.0).powi(2) * 0.45;
        time += plain * (1.0 + breath + lilt + slowing);
    }
    times.push(times[eighths - EIGHTHS] + LAST_CHORD_SECONDS.max(time - times[eighths - EIGHTHS]));
    times
}

impl Band<'_> {
    /// When an eighth is really played, and how hard. Each phrase of four bars swells a little.
    fn touch(&mut self, eighth: usize) -> (f32, f32) {
        let phrase = 0.88 + 0.12 * ((eighth % (4 * EIGHTHS)) as f32 / (4 * EIGHTHS) as f32 * PI).sin();
        let slip = (self.rng.f32() - self.rng.f32()) * 0.011;
        (self.times[eighth] + slip, ACCENTS[eighth % EIGHTHS] * phrase * between(self.rng, 0.88, 1.0))
    }

    /// Each stroke of one player's line: its eighth, its letter and the seconds until the next.
    fn strokes(&self, line: fn(&Groove) -> &'static str) -> Vec<(usize, u8, f32)> {
        let letter = |eighth: usize| line(&self.grooves[eighth]).as_bytes()[eighth % EIGHTHS];
        let (count, is_stroke) = (self.grooves.len(), |&eighth: &usize| letter(eighth) != b'.');
        let next = |eighth| (eighth + 1..count).take(EIGHTHS).find(is_stroke).unwrap_or(count.min(eighth + EIGHTHS));
        let stroke = |eighth| (eighth, letter(eighth), self.times[next(eighth)] - self.times[eighth]);
        (0..count).filter(is_stroke).map(stroke).collect()
    }

    /// The first and second requintos, and the guitar.
    fn melody(&mut self) -> [Signal; 3] {
        let ([mut first, mut second, mut low], mut start) = (<[Signal; 3]>::default(), 0);
        for &Part(strain, lead, _) in self.tune.parts {
            for Note { at, eighths, pitch } in strain.notes() {
                let (at, span) = (start + at, self.times[start + at + eighths] - self.times[start + at]);
                let has_tremolo = lead == Lead::Tremolo && eighths > 2;
                match lead {
                    Lead::Silent => {}
                    Lead::Requinto => self.pick(&mut first, at, pitch, span, false),
                    Lead::Duet | Lead::Tremolo => {
                        self.pick(&mut first, at, pitch, span, has_tremolo);
                        let lower = self.tune.second_voice(pitch, &self.harmony[at]);
                        self.pick(&mut second, at, lower, span, has_tremolo);
                    }
                    Lead::Guitar => {
                        let (time, force) = self.touch(at);
                        low.add(time, 1.0, &GUITAR.string(self.rng, (pitch - 12) as f32, force, span));
                    }
                }
            }
            start += strain.harmony().len();
        }
        [first, second, low]
    }

    fn pick(&mut self, stem: &mut Signal, eighth: usize, pitch: i32, seconds: f32, has_tremolo: bool) {
        let (time, force) = self.touch(eighth);
        let picks = if has_tremolo { (seconds / TREMOLO_SECONDS).round() } else { 1.0 };
        for pick in 0..picks as u32 {
            let softer = if pick == 0 { 1.0 } else { between(self.rng, 0.55, 0.7) - 0.1 * (pick % 2) as f32 };
            let at = time + pick as f32 * seconds / picks + between(self.rng, 0.0, 0.005);
            stem.add(at, 1.0, &REQUINTO.course(self.rng, [pitch; 3], force * softer, seconds / picks));
        }
    }

    fn tiple(&mut self) -> Signal {
        let mut stem = Signal::default();
        for (eighth, letter, seconds) in self.strokes(|groove| groove.tiple) {
            let ((time, force), chord) = (self.touch(eighth), &self.harmony[eighth]);
            let strings = match letter {
                b'D' => strum(self.rng, chord, Stroke::Down, force, seconds),
                b'd' => strum(self.rng, chord, Stroke::Down, force * 0.75, seconds),
                b'u' => strum(self.rng, chord, Stroke::Up, force * 0.7, seconds),
                b'x' => strum(self.rng, chord, Stroke::Slapped, force, seconds),
                digit => {
                    let mut tones = (52..).filter(|pitch| chord.contains(&(pitch % 12)));
                    let low = tones.nth(usize::from(digit - b'1')).expect("a chord has notes");
                    let ring = self.times[(eighth / EIGHTHS + 1) * EIGHTHS] - self.times[eighth];
                    TIPLE.course(self.rng, [low + 12, low, low + 12], force, ring)
                }
            };
            // A strum starts early, so that its middle falls on the beat.
            stem.add(time - 0.008, 1.0, &strings);
        }
        stem
    }

    fn bass(&mut self) -> Signal {
        let mut stem = Signal::default();
        let lowest = |class: i32| LOW_E + (class - LOW_E).rem_euclid(12);
        for (eighth, letter, seconds) in self.strokes(|groove| groove.bass) {
            let ((time, force), chord) = (self.touch(eighth), &self.harmony[eighth]);
            let pitch = match letter {
                _ if eighth > 0 && self.harmony[eighth - 1] != *chord => lowest(chord[0]),
                b'w' => {
                    let goal = lowest(self.harmony.get((eighth / EIGHTHS + 1) * EIGHTHS).unwrap_or(chord)[0]);
                    let steps = chord.iter().map(|&class| lowest(class)).filter(|&pitch| pitch != goal);
                    steps.min_by_key(|pitch| pitch.abs_diff(goal)).unwrap_or(goal)
                }
                digit => lowest(chord[usize::from(digit - b'1') / 2]),
            };
            stem.add(time, 1.0, &GUITAR.string(self.rng, pitch as f32, force, seconds * 0.92));
        }
        stem
    }

    fn chucho(&mut self) -> Signal {
        let mut stem = Signal::default();
        for (eighth, letter, _) in self.strokes(|groove| groove.chucho) {
            let (time, force) = self.touch(eighth);
            stem.add(time - 0.012, force * if letter == b'X' { 1.0 } else { 0.55 }, &chucho(self.rng));
        }
        stem
    }

    fn tambora(&mut self) -> Signal {
        let mut stem = Signal::default();
        for (eighth, letter, _) in self.strokes(|groove| groove.tambora) {
            let (time, force) = self.touch(eighth);
            match letter {
                b't' => stem.add(time, force * 0.45, &knock(self.rng, 880.0)),
                _ => stem.add(time, force * if letter == b'O' { 1.0 } else { 0.6 }, &tambora(self.rng)),
            }
        }
        stem
    }
}
