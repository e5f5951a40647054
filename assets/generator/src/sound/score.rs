//! How tunes are written down. Every bar is in three-four and has six eighths.

pub const EIGHTHS: usize = 6;

pub struct Tune {
    pub file: &'static str,
    pub beats_per_minute: f32,
    /// The notes of its key, from which the second voice is drawn.
    pub scale: &'static str,
    /// Its RMS level.
    pub level_db: f32,
    pub parts: &'static [Part],
}

/// A strain, how its melody is played, and how it is accompanied.
pub struct Part(pub Strain, pub Lead, pub Groove);

#[derive(Clone, Copy)]
pub struct Strain {
    /// Bars are parted by `|`. A bar has one chord, or one for each beat.
    pub chords: &'static str,
    /// A word for each eighth: a note such as `F#5`, `-` to hold the last, or `.` for a rest.
    pub melody: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lead {
    Silent,
    Requinto,
    /// With a second voice in thirds and sixths.
    Duet,
    /// A duet whose long notes are picked fast and often.
    Tremolo,
    /// An octave down.
    Guitar,
}

/// A letter for each eighth. A dot does nothing.
#[derive(Clone, Copy)]
pub struct Groove {
    /// `D`own, `u`p or slapped, `x`. A small `d` is softer, and a digit picks that note of the chord.
    pub tiple: &'static str,
    /// The chord's root, third or fifth as `1`, `3` or `5`, and `w` to walk to the next bar's root.
    pub bass: &'static str,
    /// `X` hard and `x` soft.
    pub chucho: &'static str,
    /// `O` on the head, `o` softer, and `t` on the rim.
    pub tambora: &'static str,
}

pub struct Note {
    /// In eighths from the start of the strain.
    pub at: usize,
    pub eighths: usize,
    pub pitch: i32,
}

/// Its pitch classes: root, third, fifth and perhaps seventh.
pub type Chord = Vec<i32>;

/// The pitch class that a word starts with, and the rest of the word.
fn class_of(word: &str) -> (i32, &str) {
    let natural = "C D EF G A B".find(&word[..1]).unwrap_or_else(|| panic!("{word} is no note")) as i32;
    match word[1..].split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, &word[1..]),
    }
}

fn chord_of(word: &str) -> Chord {
    let (root, kind) = class_of(word);
    let steps: &[i32] = match kind {
        "" => &[0, 4, 7],
        "m" => &[0, 3, 7],
        "7" => &[0, 4, 7, 10],
        _ => panic!("{word} is no chord"),
    };
    steps.iter().map(|step| (root + step) % 12).collect()
}

impl Strain {
    /// One for each eighth.
    pub fn harmony(&self) -> Vec<Chord> {
        let bar = |bar: &str| {
            let chords: Vec<Chord> = bar.split_whitespace().map(chord_of).collect();
            (0..EIGHTHS).map(move |eighth| chords[eighth * chords.len() / EIGHTHS].clone())
        };
        self.chords.split('|').flat_map(bar).collect()
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut notes: Vec<Note> = Vec::new();
        for (at, word) in self.melody.split_whitespace().filter(|&word| word != "|").enumerate() {
            match (word, notes.last_mut()) {
                (".", _) => {}
                ("-", Some(note)) => note.eighths += 1,
                _ => {
                    let (class, octave) = class_of(word);
                    let octave: i32 = octave.parse().unwrap_or_else(|_| panic!("{word} has no octave"));
                    notes.push(Note { at, eighths: 1, pitch: 12 * (octave + 1) + class });
                }
            }
        }
        notes
    }
}

impl Tune {
    /// Under a note of the chord, the next one down. Under a passing note, a third in the key as the chord bends it.
    pub fn second_voice(&self, pitch: i32, chord: &Chord) -> i32 {
        let scale: Vec<i32> = self.scale.split(' ').map(|word| class_of(word).0).collect();
        let bent = |&class: &i32| {
            let raised = (class + 1) % 12;
            if chord.contains(&raised) && !scale.contains(&raised) { raised } else { class }
        };
        let classes = if chord.contains(&(pitch % 12)) { chord.clone() } else { scale.iter().map(bent).collect() };
        // Thirds first, then sixths.
        let mut below = [3, 4, 8, 9, 5].into_iter().map(|steps| pitch - steps);
        below.find(|lower| classes.contains(&(lower % 12))).unwrap_or(pitch - 12)
    }
}

#[cfg(test)]
mod tests {
    use super::super::tunes::TUNES;
    use super::*;

    #[test]
    fn every_bar_is_full_and_every_long_note_belongs_to_its_chord() {
        for (file, Part(strain, ..)) in TUNES.iter().flat_map(|tune| tune.parts.iter().map(|part| (tune.file, part))) {
            let (harmony, bars) = (strain.harmony(), strain.melody.split('|'));
            assert!(bars.clone().all(|bar| bar.split_whitespace().count() == EIGHTHS), "{file}: {}", strain.melody);
            assert_eq!(bars.count() * EIGHTHS, harmony.len(), "{file}: {}", strain.melody);
            for Note { at, pitch, .. } in strain.notes().into_iter().filter(|note| note.eighths > 1) {
                assert!(harmony[at].contains(&(pitch % 12)), "{file}: bar {} of {}", at / EIGHTHS + 1, strain.melody);
            }
        }
    }
}
