//! The music and the effects, written as notes.

use independencia_engine::audio::Wave::{Noise, Saw, Sine, Square, Triangle};
use independencia_engine::audio::{Note, Recording, Sound};

use crate::battle::Event;

const BEAT: f32 = 0.45;
/// A minor, F, C and G, a bar each.
const CHORDS: [[i32; 3]; 4] = [[57, 60, 64], [53, 57, 60], [55, 60, 64], [55, 59, 62]];
const ROOTS: [i32; 4] = [45, 41, 48, 43];
/// A key for each beat. A zero holds the one before.
#[rustfmt::skip]
const MELODY: [i32; 32] = [
    76, 0, 74, 72, 69, 0, 72, 74, 76, 0, 79, 76, 74, 0, 0, 0,
    76, 0, 81, 79, 77, 0, 76, 72, 76, 0, 74, 72, 71, 0, 74, 0,
];

pub struct Sounds {
    pub music: Recording,
    /// In the order of [`Event`].
    effects: [Sound; 6],
}

impl Sounds {
    pub fn new() -> Self {
        let blast = |key, seconds| {
            vec![Note::new(Noise, key, seconds, 0.7).sliding_to(40), Note::new(Sine, 45, seconds, 0.4).sliding_to(24)]
        };
        let effects = [
            vec![Note::new(Square, 91, 0.14, 0.08).sliding_to(62)],
            vec![Note::new(Saw, 55, 0.3, 0.16).sliding_to(76)],
            vec![Note::new(Noise, 110, 0.08, 0.3)],
            blast(96, 0.6),
            blast(78, 1.2),
            arpeggio([69, 72, 76, 81], 0.0, 0.11).collect(),
        ];
        Self { music: music(), effects: effects.map(Sound::of_notes) }
    }

    pub fn of(&self, event: Event) -> &Sound {
        &self.effects[event as usize]
    }
}

fn arpeggio(keys: [i32; 4], start: f32, step: f32) -> impl Iterator<Item = Note> {
    (0..4).map(move |index| Note::new(Triangle, keys[index], 1.2, 0.16).at(start + index as f32 * step))
}

fn music() -> Recording {
    let bars = MELODY.into_iter().enumerate().flat_map(|(beat, key)| {
        let (bar, start) = (beat / 4 % 4, beat as f32 * BEAT);
        let drum = [Note::new(Sine, 52, 0.18, 0.3).sliding_to(24), Note::new(Noise, 112, 0.14, 0.12)][beat % 2];
        let halves = [0, 1].into_iter().flat_map(move |half| {
            let bass = Note::new(Saw, ROOTS[bar] - 12 + 12 * half as i32, BEAT * 0.6, 0.09);
            let chord = Note::new(Square, CHORDS[bar][(beat * 2 + half) % 3], BEAT * 0.7, 0.03);
            [bass, chord].map(|note| note.at(start + half as f32 * BEAT / 2.0))
        });
        halves.chain([drum.at(start)]).chain((key > 0).then(|| Note::new(Triangle, key, BEAT * 2.6, 0.16).at(start)))
    });
    Recording::of_notes(MELODY.len() as f32 * BEAT, bars)
}

/// A drone, the rush of the ships as they pass, and a chord under the title.
pub fn opening(seconds: f32) -> Recording {
    let drone = (0..8).map(|beat| Note::new(Saw, 33 + beat % 2, 0.9, 0.18).at(beat as f32 * 0.35));
    let rush = Note::new(Noise, 105, 1.8, 0.4).sliding_to(60).at(crate::opening::SHIPS_PASS);
    let title = [45, 57, 64, 69, 73].map(|key| Note::new(Saw, key, 1.9, 0.07).at(crate::opening::TITLE_SHOWS));
    Recording::of_notes(seconds, drone.chain([rush]).chain(title).chain(arpeggio([69, 73, 76, 81], 4.2, 0.14)))
}
