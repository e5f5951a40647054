//! White signs for the interface, which colours them as it draws them.

use super::Drawing;
use super::pen::{Pen, WHITE, circle};

pub const ALL: &[Drawing] = &[
    ("tick", |pen| bold(pen, "M12 54L38 82L90 14")),
    ("cross", |pen| bold(pen, "M14 14L86 86M86 14L14 86")),
    ("plus", |pen| bold(pen, "M50 14V86M14 50H86")),
    ("minus", |pen| bold(pen, "M14 50H86")),
    ("menu", |pen| bold(pen, "M14 22H86M14 50H86M14 78H86")),
    ("left", |pen| bold(pen, "M66 14L30 50L66 86")),
    ("right", |pen| bold(pen, "M34 14L70 50L34 86")),
    ("play", |pen| solid(pen, "M24 12L86 50L24 88Z")),
    ("pause", |pen| solid(pen, "M22 14H40V86H22ZM60 14H78V86H60Z")),
    ("step", |pen| solid(pen, "M16 16L62 50L16 84ZM72 16H84V84H72Z")),
    ("step-back", |pen| solid(pen, "M84 16L38 50L84 84ZM28 16H16V84H28Z")),
    ("faster", |pen| solid(pen, "M8 22L48 50L8 78ZM52 22L92 50L52 78Z")),
    ("slower", |pen| solid(pen, "M92 22L52 50L92 78ZM48 22L8 50L48 78Z")),
    ("bookmark", |pen| solid(pen, "M25 9H75V91L50 68L25 91Z")),
    ("ping", |pen| {
        both(pen, &circle(50.0, 50.0, 11.0), &(circle(50.0, 50.0, 31.0) + "M50 6V19M50 94V81M6 50H19M94 50H81"))
    }),
    ("map", |pen| thin(pen, "M8 22L36 12L64 22L92 12V78L64 88L36 78L8 88ZM36 12V78M64 22V88")),
    ("sound", |pen| both(pen, SPEAKER, "M64 36Q73 50 64 64M77 22Q98 50 77 78")),
    ("mute", |pen| both(pen, SPEAKER, "M66 37L92 63M92 37L66 63")),
    ("eye", |pen| both(pen, &circle(50.0, 50.0, 12.0), "M6 50Q50 -4 94 50Q50 104 6 50Z")),
    ("camera", |pen| {
        solid(pen, &format!("M8 44H64V84H8ZM70 64L92 48V80Z{}{}", circle(22.0, 25.0, 12.0), circle(51.0, 23.0, 14.0)))
    }),
    ("lock", |pen| {
        both(pen, &format!("M20 46H80V90H20Z{}", circle(50.0, 67.0, 10.0)), "M32 46V30A18 18 0 0 1 68 30V46")
    }),
    ("trophy", |pen| {
        both(
            pen,
            "M28 10H72Q74 54 53 60V78L70 90H30L47 78V60Q26 54 28 10Z",
            "M28 20H10Q10 46 34 48M72 20H90Q90 46 66 48",
        )
    }),
    ("gear", gear),
    ("chat", |pen| solid(pen, "M20 14H80Q91 14 91 26V58Q91 70 80 70H46L24 90V70Q9 70 9 58V26Q9 14 20 14Z")),
    ("graph", |pen| thin(pen, "M10 10V88H92M26 68L44 40L62 56L88 20")),
    ("warning", |pen| _ = pen.fill(WHITE, &format!("M50 4L98 92H2ZM44 34H56L54 66H46Z{}", circle(50.0, 78.0, 6.0)))),
    ("person", |pen| solid(pen, &format!("M14 90Q16 58 50 58Q84 58 86 90Z{}", circle(50.0, 28.0, 18.0)))),
    ("again", |pen| both(pen, "M88 12V42H58Z", "M76 28A35 35 0 1 0 83 64")),
    ("copy", |pen| thin(pen, "M34 32H86V90H34ZM16 68V12H66")),
    ("bin", |pen| both(pen, "M25 36H75L70 90H30Z", "M16 22H84M40 20V10H60V20")),
];

const SPEAKER: &str = "M8 38H24L48 16V84L24 62H8Z";

fn bold(pen: &mut Pen, data: &str) {
    pen.line(WHITE, 14.0, data);
}

pub fn thin(pen: &mut Pen, data: &str) {
    pen.line(WHITE, 9.0, data);
}

pub fn solid(pen: &mut Pen, data: &str) {
    pen.fill(WHITE, data).line(WHITE, 5.0, data);
}

pub fn both(pen: &mut Pen, filled: &str, lines: &str) {
    solid(pen, filled);
    thin(pen, lines);
}

fn gear(pen: &mut Pen) {
    pen.line(WHITE, 19.0, &circle(50.0, 50.0, 24.0));
    for tooth in 0..8u8 {
        pen.placed((50.0, 50.0), 1.0, f32::from(tooth) * 45.0, |pen| solid(pen, "M43 22L45 7H55L57 22Z"));
    }
}
