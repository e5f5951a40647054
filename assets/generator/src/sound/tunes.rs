//! The music. A guabina leans on a dotted first beat and sings in thirds. A torbellino runs round tonic, subdominant
//! and dominant every two bars, and its melody is a chain of variations.

use super::score::Lead::{Duet, Guitar, Requinto, Silent, Tremolo};
use super::score::{Groove, Part, Strain, Tune};

const PICKED: Groove = Groove { tiple: "123432", bass: "1.....", chucho: "......", tambora: "......" };
const GUABINA: Groove = Groove { tiple: "D.xud.", bass: "1..5w.", chucho: "......", tambora: "......" };
const FULL_GUABINA: Groove = Groove { tiple: "Duxudu", chucho: "X.xxX.", tambora: "O..to.", ..GUABINA };
const TORBELLINO: Groove = Groove { tiple: "D.xudu", bass: "1.3.5.", chucho: "X.xxXx", tambora: "......" };
const FULL_TORBELLINO: Groove = Groove { tambora: "t.o.O.", ..TORBELLINO };
/// Six-eight in the tiple against three-four in the bass.
const GALLOP: Groove = Groove { tiple: "DuxDux", bass: "1.5.w.", chucho: "XxxXxx", tambora: "O.ttOo" };
const LURKING: Groove = Groove { tiple: "x.xx.x", bass: "1.1.5.", chucho: "x..x..", tambora: "O...o." };
const LAST_CHORD: Groove = Groove { tiple: "D.....", bass: "1.....", chucho: "......", tambora: "......" };
const LAST_BLOW: Groove = Groove { chucho: "X.....", tambora: "O.....", ..LAST_CHORD };

const D_MAJOR: &str = "D E F# G A B C#";
const D_MINOR: &str = "D E F G A Bb C";
const G_MAJOR: &str = "G A B C D E F#";

pub const TUNES: &[Tune] = &[EL_COMUN, LA_VEGA, EL_ARRIERO, NIEBLA, EL_MOTIN, PUENTE_REAL, VICTORY, DEFEAT];

const fn strain(chords: &'static str, melody: &'static str) -> Strain {
    Strain { chords, melody }
}

const fn vamp(chords: &'static str) -> Strain {
    strain(chords, ". . . . . . | . . . . . .")
}

/// A guabina.
const EL_COMUN: Tune = {
    const THEME: Strain = strain(
        "D | G | A7 | D | Bm | Em | A7 | D",
        "A4 - - D5 F#5 - | G5 - - F#5 E5 D5 | C#5 - E5 - A5 G5 | F#5 - - - . A4 |
         B4 - - D5 F#5 - | B5 - - A5 G5 F#5 | E5 - G5 - E5 C#5 | D5 - - - - .",
    );
    const FLIGHT: Strain = strain(
        "D | G | A7 | D | Bm | Em | A7 | D",
        "A4 D5 F#5 A5 - F#5 | B5 - - A5 G5 B5 | A5 G5 E5 C#5 E5 G5 | F#5 - A5 - D6 - |
         D6 - - C#6 B5 F#5 | G5 A5 B5 - G5 E5 | A5 - G5 F#5 E5 C#5 | D5 - - - - .",
    );
    const BRIDGE: Strain = strain(
        "Bm | F#7 | F#7 | Bm | G | D | E7 | A7",
        "F#5 - - F#5 B5 - | A#5 - - F#5 C#5 - | E5 - - F#5 G5 E5 | D5 - F#5 - - . |
         G5 - - A5 B5 - | A5 - F#5 - D5 - | E5 - G#5 - B5 D6 | C#6 - - B5 A5 G5",
    );
    Tune {
        file: "title-1",
        beats_per_minute: 116.0,
        scale: D_MAJOR,
        level_db: -22.0,
        parts: &[
            Part(vamp("D | A7"), Silent, PICKED),
            Part(THEME, Requinto, GUABINA),
            Part(FLIGHT, Duet, FULL_GUABINA),
            Part(BRIDGE, Tremolo, PICKED),
            Part(THEME, Tremolo, FULL_GUABINA),
            Part(strain("G | A7", "B5 - - A5 G5 B5 | A5 - E5 G5 A5 C#6"), Duet, FULL_GUABINA),
            Part(strain("D", "D6 - - - - -"), Duet, LAST_BLOW),
        ],
    }
};

/// A slow guabina, begun by the guitar.
const LA_VEGA: Tune = {
    const VERSE: Strain = strain(
        "G | G | D7 | D7 | Am | D7 | C C D7 | G",
        "D5 - - B4 D5 - | G5 - - F#5 E5 D5 | C5 - - A4 C5 - | F#5 - - E5 D5 . |
         E5 - - C5 E5 - | A5 - - G5 F#5 D5 | E5 - C5 - A4 F#4 | G4 - - - - .",
    );
    const ANSWER: Strain = strain(
        "G | G7 | C | C | G | D7 | D7 | G",
        "B4 D5 G5 - B5 - | B5 - - A5 G5 F5 | E5 - - G5 C6 - | G5 - - - . E5 |
         D5 - - G5 B5 - | A5 - F#5 - D5 E5 | F#5 - A5 G5 F#5 - | G5 - - - - .",
    );
    const REFRAIN: Strain = strain(
        "Em | B7 | B7 | Em | C | G | A7 | D7",
        "B4 - - E5 G5 - | F#5 - - D#5 B4 - | A5 - - G5 F#5 A5 | G5 - E5 - - . |
         G5 - - E5 C5 - | D5 - - G5 B5 - | A5 - G5 - E5 C#5 | D5 - - - C5 A4",
    );
    Tune {
        file: "calm-1",
        beats_per_minute: 96.0,
        scale: G_MAJOR,
        level_db: -25.0,
        parts: &[
            Part(vamp("G | D7"), Silent, PICKED),
            Part(VERSE, Guitar, PICKED),
            Part(ANSWER, Requinto, GUABINA),
            Part(REFRAIN, Guitar, PICKED),
            Part(ANSWER, Duet, GUABINA),
            Part(strain("G", "G5 - - - - -"), Duet, LAST_CHORD),
        ],
    }
};

/// A torbellino at a mule's pace.
const EL_ARRIERO: Tune = {
    const CALL: Strain = strain(
        "D D G | A7 | D D G | A7 | D D G | A7 | D D G | A7",
        "F#5 - A5 F#5 G5 B5 | A5 - E5 - . E5 | F#5 - A5 F#5 G5 E5 | C#5 - E5 - . A4 |
         D5 F#5 A5 - B5 G5 | A5 - G5 F#5 E5 G5 | F#5 - D5 - B4 D5 | C#5 - A4 - - .",
    );
    const TROT: Strain = strain(
        "D D G | A7 | D D G | A7 | D D G | A7 | D D G | A7",
        "D5 F#5 A5 F#5 B5 G5 | E5 A5 C#6 A5 G5 E5 | F#5 A5 D6 A5 B5 G5 | A5 - - E5 G5 E5 |
         F#5 F#5 A5 A5 G5 G5 | E5 E5 G5 G5 C#5 E5 | D5 F#5 E5 D5 B4 D5 | E5 - - - . .",
    );
    const SONG: Strain = strain(
        "D D G | A7 | D D G | A7 | D D G | A7 | D D G | A7",
        "A5 - - - B5 - | A5 - - - G5 - | F#5 - - - G5 - | E5 - - - - . |
         D6 - - - B5 - | C#6 - A5 - G5 - | F#5 - A5 - G5 - | E5 - - C#5 E5 .",
    );
    Tune {
        file: "calm-2",
        beats_per_minute: 138.0,
        scale: D_MAJOR,
        level_db: -25.0,
        parts: &[
            Part(vamp("D D G | A7"), Silent, TORBELLINO),
            Part(CALL, Requinto, TORBELLINO),
            Part(TROT, Requinto, FULL_TORBELLINO),
            Part(CALL, Guitar, GUABINA),
            Part(SONG, Tremolo, TORBELLINO),
            Part(TROT, Duet, FULL_TORBELLINO),
            Part(strain("D", "F#5 - - - - -"), Duet, LAST_CHORD),
        ],
    }
};

/// A guabina in E minor.
const NIEBLA: Tune = {
    const VERSE: Strain = strain(
        "Em | Am | B7 | Em | C | Am | B7 | Em",
        "E5 - - G5 B5 - | A5 - - G5 E5 - | F#5 - - G5 A5 F#5 | G5 - E5 - - . |
         E5 - - G5 C6 - | C6 - - B5 A5 E5 | F#5 - B4 - D#5 F#5 | E5 - - - - .",
    );
    const CLEARING: Strain = strain(
        "D7 | G | D7 | G | Am | Em | B7 | B7",
        "A4 - - D5 F#5 - | G5 - - A5 B5 - | C6 - - B5 A5 F#5 | G5 - D5 - - . |
         C5 - - E5 A5 - | G5 - - F#5 E5 G5 | F#5 - - E5 D#5 - | B4 - - - - .",
    );
    Tune {
        file: "calm-3",
        beats_per_minute: 88.0,
        scale: G_MAJOR,
        level_db: -26.0,
        parts: &[
            Part(vamp("Em | B7"), Silent, PICKED),
            Part(VERSE, Guitar, PICKED),
            Part(CLEARING, Duet, GUABINA),
            Part(VERSE, Tremolo, PICKED),
            Part(strain("Em", "E5 - - - - -"), Requinto, LAST_CHORD),
        ],
    }
};

/// A torbellino in D minor.
const EL_MOTIN: Tune = {
    const CALL: Strain = strain(
        "Dm Dm Gm | A7 | Dm Dm Gm | A7 | Dm Dm Gm | A7 | Dm Dm Gm | A7",
        "D5 D5 F5 A5 G5 Bb5 | A5 - E5 - C#5 E5 | D5 D5 F5 A5 Bb5 G5 | A5 - - - . A5 |
         D6 A5 F5 A5 Bb5 G5 | A5 G5 E5 G5 C#5 E5 | F5 E5 D5 F5 G5 Bb4 | A4 - C#5 - E5 .",
    );
    const WHIRL: Strain = strain(
        "Dm Dm Gm | A7 | Dm Dm Gm | A7 | Dm Dm Gm | A7 | Dm Dm Gm | A7",
        "A5 F5 D5 A5 Bb5 G5 | E5 G5 A5 E5 C#5 A4 | A5 F5 D5 A5 Bb5 D6 | C#6 - A5 - E5 . |
         F5 G5 A5 F5 G5 Bb5 | E5 F5 G5 E5 A5 G5 | F5 D5 A4 D5 Bb4 D5 | C#5 E5 A5 - - .",
    );
    const CRY: Strain = strain(
        "C7 | F | C7 | F | Gm | Dm | Bb | A7",
        "G5 - - Bb5 - - | A5 - - F5 - - | E5 - G5 - C6 - | A5 - - - - . |
         Bb5 - - D6 - - | A5 - - F5 - - | F5 - Bb5 - D6 - | C#6 - - A5 G5 E5",
    );
    Tune {
        file: "urgent-1",
        beats_per_minute: 186.0,
        scale: D_MINOR,
        level_db: -22.0,
        parts: &[
            Part(vamp("Dm Dm Gm | A7"), Silent, GALLOP),
            Part(CALL, Requinto, FULL_TORBELLINO),
            Part(WHIRL, Requinto, GALLOP),
            Part(CRY, Tremolo, GALLOP),
            Part(CALL, Guitar, LURKING),
            Part(WHIRL, Duet, FULL_TORBELLINO),
            Part(CRY, Tremolo, GALLOP),
            Part(CALL, Duet, GALLOP),
            Part(strain("Dm", "D6 - - - - -"), Duet, LAST_BLOW),
        ],
    }
};

/// In E minor, with bars in two and in three by turns.
const PUENTE_REAL: Tune = {
    const CHARGE: Strain = strain(
        "Em | Em Em Am | B7 | B7 | Em | D | C | B7",
        "E5 - E5 G5 - G5 | B5 - G5 - A5 - | F#5 - F#5 A5 - A5 | B5 - F#5 - D#5 - |
         E5 - G5 B5 - G5 | A5 - F#5 - D5 - | G5 - E5 C5 - E5 | D#5 - F#5 - B4 -",
    );
    const MELEE: Strain = strain(
        "Em Em Am | B7 | Em Em Am | B7 | Em Em Am | B7 | Em Em Am | B7",
        "B4 E5 G5 B5 C6 A5 | B5 A5 F#5 A5 D#5 F#5 | G5 E5 B4 E5 A5 C6 | B5 - - F#5 - . |
         E6 B5 G5 B5 C6 A5 | F#5 A5 B5 F#5 D#5 F#5 | G5 F#5 E5 G5 E5 C5 | B4 D#5 F#5 A5 B5 .",
    );
    const BANNER: Strain = strain(
        "G | D7 | D7 | G | Am | Em | B7 | B7",
        "B5 - - - D6 - | C6 - - A5 - - | F#5 - A5 - C6 - | B5 - - G5 - - |
         A5 - - - C6 - | B5 - - G5 - - | F#5 - A5 - F#5 - | D#5 - - B4 - .",
    );
    Tune {
        file: "urgent-2",
        beats_per_minute: 198.0,
        scale: G_MAJOR,
        level_db: -22.0,
        parts: &[
            Part(vamp("Em | B7"), Silent, LURKING),
            Part(CHARGE, Guitar, LURKING),
            Part(CHARGE, Duet, GALLOP),
            Part(MELEE, Requinto, FULL_TORBELLINO),
            Part(BANNER, Tremolo, GALLOP),
            Part(MELEE, Guitar, LURKING),
            Part(BANNER, Tremolo, FULL_TORBELLINO),
            Part(CHARGE, Duet, GALLOP),
            Part(strain("Em", "E5 - - - - -"), Duet, LAST_BLOW),
        ],
    }
};

/// The title's first notes, quickened.
const VICTORY: Tune = {
    const FANFARE: Strain =
        strain("D | G | D D G | A7", "A4 - - D5 F#5 A5 | B5 - - A5 G5 B5 | A5 F#5 A5 D6 B5 D6 | C#6 - - A5 B5 C#6");
    Tune {
        file: "victory-1",
        beats_per_minute: 168.0,
        scale: D_MAJOR,
        level_db: -20.0,
        parts: &[Part(FANFARE, Tremolo, GALLOP), Part(strain("D", "D6 - - - - -"), Duet, LAST_BLOW)],
    }
};

/// The same in the minor, and slow.
const DEFEAT: Tune = {
    const LAMENT: Strain = strain("Dm | Gm Gm A7", "A4 - - D5 F5 - | G5 - - F5 E5 C#5");
    Tune {
        file: "defeat-1",
        beats_per_minute: 84.0,
        scale: D_MINOR,
        level_db: -23.0,
        parts: &[Part(LAMENT, Tremolo, PICKED), Part(strain("Dm", "D5 - - - - -"), Requinto, LAST_BLOW)],
    }
};
