//! The map editor's signs.

use super::Drawing;
use super::glyphs::{both, solid, thin};
use super::pen::{WHITE, circle};

pub const ALL: &[Drawing] = &[
    ("raise", |pen| both(pen, "M6 90Q26 88 36 68Q50 46 64 68Q74 88 94 90Z", "M50 42V10M34 25L50 9L66 25")),
    ("lower", |pen| both(pen, "M6 58Q26 56 36 70Q50 86 64 70Q74 56 94 58V92H6Z", "M50 10V50M34 35L50 51L66 35")),
    ("smooth", |pen| both(pen, "M6 74Q28 54 50 68T94 62V90H6Z", "M8 38L24 16L40 38L58 14L74 38L92 20")),
    ("flatten", |pen| both(pen, "M6 90L24 56H76L94 90Z", "M10 38H90M50 8V36")),
    ("ramp", |pen| solid(pen, "M6 88V76H20L72 28H94V88Z")),
    ("paint", |pen| solid(pen, "M84 8L92 16L56 60L42 47ZM35 55L48 68Q44 92 8 90Q20 82 21 69Q24 57 35 55Z")),
    ("road", |pen| thin(pen, "M36 10L10 90M64 10L90 90M50 14V24M50 42V54M50 72V88")),
    ("water", |pen| {
        thin(pen, "M8 26Q22 12 36 26T64 26T92 26M8 52Q22 38 36 52T64 52T92 52M8 78Q22 64 36 78T64 78T92 78")
    }),
    ("prop", |pen| solid(pen, "M50 12L94 50H80V88H62V60H38V88H20V50H6Z")),
    ("scatter", |pen| {
        let crowns = circle(22.0, 52.0, 14.0) + &circle(52.0, 22.0, 14.0) + &circle(78.0, 54.0, 14.0);
        both(pen, &crowns, "M22 66V88M52 36V58M78 68V90");
    }),
    ("town", |pen| both(pen, "M14 90V42L32 26L50 42V56H76L92 70V90Z", "M32 26V6M23 13H41")),
    ("start", |pen| both(pen, "M28 14H88L72 33L88 52H28Z", "M24 10V92")),
    ("units", |pen| both(pen, &format!("M8 90Q10 58 38 58Q66 58 68 90Z{}", circle(38.0, 30.0, 16.0)), "M86 90V8")),
    ("area", |pen| {
        both(pen, &circle(50.0, 50.0, 8.0), "M38 12Q50 8 62 12M88 38Q92 50 88 62M62 88Q50 92 38 88M12 62Q8 50 12 38");
        thin(pen, "M20 23L23 20M77 20L80 23M80 77L77 80M23 80L20 77");
    }),
    ("pick", |pen| solid(pen, "M24 8L80 58H54L68 86L56 92L42 63L24 80Z")),
    ("region", |pen| thin(pen, "M12 28V12H28M44 12H56M72 12H88V28M88 44V56M88 72V88H72M56 88H44M28 88H12V72M12 56V44")),
    ("new", |pen| thin(pen, "M20 8H58L82 32V92H20ZM51 44V74M36 59H66")),
    ("open", |pen| both(pen, "M24 44H94L80 84H10Z", "M10 82V18H36L44 28H78")),
    ("import", |pen| both(pen, "M22 74L40 42L53 60L62 50L78 74Z", "M8 14H92V86H8Z")),
    ("save", |pen| both(pen, "M28 40H72L50 64Z", "M50 8V44M12 62V88H88V62")),
    ("save_as", |pen| both(pen, "M20 40H60L40 62Z", "M40 8V44M12 62V88H88V62M80 12V36M68 24H92")),
    ("undo", |pen| both(pen, "M8 36L36 12V60Z", "M34 36H62A25 25 0 0 1 62 86H36")),
    ("redo", |pen| both(pen, "M92 36L64 12V60Z", "M66 36H38A25 25 0 0 0 38 86H64")),
    ("script", |pen| thin(pen, "M20 8H80V92H20ZM36 30H64M36 50H64M36 70H52")),
    ("chart", |pen| both(pen, "M56 18H90V82H56Z", "M8 18H92V82H8Z")),
    ("wireframe", |pen| {
        _ = pen.line(WHITE, 6.0, "M10 10H90V90H10ZM50 10V90M10 50H90M10 10L90 90M50 10L90 50M10 50L50 90")
    }),
    ("see_through", |pen| thin(pen, "M36 22L50 10L64 22M78 34L90 46M22 34L10 46M20 64V88H38M80 64V88H62")),
    ("obstruction", |pen| thin(pen, &(circle(50.0, 50.0, 38.0) + "M23 23L77 77"))),
    ("cost", |pen| {
        both(
            pen,
            "M34 84L50 60L66 84Z",
            "M20 10H80M20 90H80M28 12Q28 38 50 50Q72 62 72 88M72 12Q72 38 50 50Q28 62 28 88",
        )
    }),
    ("reach", |pen| {
        both(pen, &circle(18.0, 82.0, 9.0), "M12 52A36 36 0 0 1 48 88M12 31A57 57 0 0 1 69 88M12 10A78 78 0 0 1 90 88")
    }),
    ("help", |pen| both(pen, &circle(50.0, 86.0, 5.0), "M28 32Q30 10 51 10Q73 11 72 31Q71 42 58 49Q50 54 50 64")),
];
