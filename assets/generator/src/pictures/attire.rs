//! The hats and clothes of portraits.

use super::pen::{CRIMSON, Colour, GOLD, INK, PAPER, Pen, STRAW, WOOD, circle, toned};

const FELT: Colour = 0x35303c;
const SHOULDERS: &str = "M2 102Q4 82 24 78L41 71H61L78 78Q96 82 98 102Z";

#[derive(Clone, Copy)]
pub enum Hat {
    None,
    /// Its colour, and its feather's.
    Brimmed(Colour, Option<Colour>),
    Drooping,
    Scarf(Colour),
    /// Its lace, and its feather.
    Tricorne(Colour, Option<Colour>),
}

#[derive(Clone, Copy)]
pub enum Dress {
    Shirt,
    Ruana(Colour),
    /// Its cloth, and its facings.
    Coat(Colour, Colour),
    /// A coat under crossed belts.
    Uniform(Colour),
    /// The coat, and the metal.
    Cuirass(Colour, Colour),
    Apron,
}

fn feather(pen: &mut Pen, colour: Option<Colour>) {
    if let Some(colour) = colour {
        pen.shape(colour, "M40 22Q36 2 16 3Q6 5 4 16L10 13L10 19L16 15L18 21L23 17Q30 20 34 27Z");
        pen.line(toned(colour, -0.35), 0.8, "M37 23Q28 6 10 9");
    }
}

impl Hat {
    pub fn behind(self, pen: &mut Pen) {
        match self {
            Hat::Brimmed(colour, _) => _ = pen.shape(toned(colour, -0.4), "M8 36Q50 8 94 33Q90 47 51 47Q14 48 8 36Z"),
            Hat::Drooping => _ = pen.shape(toned(STRAW, -0.45), "M10 45Q50 6 92 43Q52 54 10 45Z"),
            Hat::Scarf(colour) => _ = pen.shape(colour, "M32 36Q16 34 10 50Q22 48 29 41Q18 52 20 66Q32 56 34 40Z"),
            Hat::Tricorne(_, plume) => feather(pen, plume),
            Hat::None => {}
        }
    }

    pub fn in_front(self, pen: &mut Pen) {
        match self {
            Hat::Brimmed(colour, plume) => {
                pen.shape(colour, "M8 36Q8 22 50 19Q92 19 94 33Q74 30 51 32Q28 32 8 36Z");
                feather(pen, plume);
                pen.shape(colour, "M32 25L35 8Q50 2 66 7L70 24Q51 29 32 25Z");
                pen.shape(CRIMSON, "M32 25L33 19Q51 23 69 18L70 24Q51 29 32 25Z");
                pen.line(
                    toned(colour, -0.25),
                    0.6,
                    "M15 31Q22 26 30 26M72 25Q82 25 88 29M36 12Q51 15 66 11M35 16Q51 19 67 15",
                );
            }
            Hat::Drooping => {
                pen.shape(STRAW, "M10 45Q18 22 50 20Q84 21 92 43L86 39L84 41L78 36Q52 28 27 36L22 41L20 39Z");
                pen.shape(STRAW, "M33 26Q34 4 51 4Q67 4 69 25Q51 30 33 26Z").cord(WOOD, 1.4, "M34 24Q51 28 68 23");
                pen.line(
                    toned(STRAW, -0.3),
                    0.6,
                    "M39 12Q51 15 63 11M36 18Q51 21 66 17M19 35Q24 29 31 28M72 27Q80 29 84 34",
                );
            }
            Hat::Scarf(colour) => {
                pen.shape(colour, "M30 42Q26 16 51 16Q74 16 71 38Q52 29 30 42Z")
                    .shape(colour, &circle(30.0, 38.0, 3.6));
                pen.line(toned(colour, -0.4), 0.8, "M35 35Q48 24 68 29M36 30Q44 21 58 20");
            }
            Hat::Tricorne(lace, _) => {
                let edge = "M12 27Q24 14 36 13Q48 16 58 33Q64 16 74 14Q84 16 90 26";
                pen.shape(FELT, "M33 22Q36 5 53 5Q69 5 72 22Z")
                    .shape(FELT, &format!("{edge}Q80 36 70 34L58 39Q40 32 31 38Q20 36 12 27Z"));
                pen.cord(lace, 2.0, edge)
                    .shape(CRIMSON, &circle(35.0, 24.0, 4.4))
                    .shape(GOLD, &circle(35.0, 24.0, 1.5));
            }
            Hat::None => {}
        }
    }
}

impl Dress {
    pub fn draw(self, pen: &mut Pen, skin: Colour) {
        pen.shape(PAPER, SHOULDERS).shape(toned(skin, -0.22), "M41 60V74L52 88L61 74V60Z");
        let collar =
            |pen: &mut Pen| _ = pen.shape(PAPER, "M40 69L50 85L41 84L35 74Z").shape(PAPER, "M62 69L54 85L62 83L67 74Z");
        match self {
            Dress::Shirt => collar(pen.shape(CRIMSON, "M18 80L28 76L74 102H54Z")),
            Dress::Apron => collar(pen.shape(WOOD, "M26 102V77L33 75L35 91H68L70 75L76 77V102Z")),
            Dress::Ruana(colour) => {
                let cloth = "M-2 102Q4 82 22 77L38 71L52 93L64 71L80 77Q96 82 102 102Z";
                pen.paint(colour, cloth).inside(cloth, |pen| {
                    pen.mirrored(|pen| {
                        _ = pen.line(PAPER, 2.4, "M23 74L19 104").line(INK, 1.6, "M18 74L13 104M28 72L25 104")
                    });
                });
                collar(pen.ink(cloth));
            }
            Dress::Coat(colour, facings) => coat(pen, colour, facings),
            Dress::Uniform(colour) => {
                coat(pen, colour, CRIMSON);
                pen.shape(PAPER, "M18 80L26 76L72 102H56Z").shape(PAPER, "M84 80L76 76L32 102H48Z");
                pen.shape(GOLD, &circle(52.0, 95.0, 3.0));
            }
            Dress::Cuirass(colour, metal) => {
                coat(pen, colour, CRIMSON);
                pen.shape(metal, "M20 102L26 78L35 75Q52 93 68 75L77 78L83 102Z").line(
                    toned(metal, 0.7),
                    1.6,
                    "M50 89V100M31 82L28 98",
                );
                pen.mirrored(|pen| _ = pen.shape(metal, "M2 96Q4 79 24 77Q26 90 2 96Z"));
            }
        }
    }
}

fn coat(pen: &mut Pen, colour: Colour, facings: Colour) {
    pen.shape(PAPER, "M40 70Q52 80 62 70V102H40Z").shape(PAPER, "M47 79H57L60 88L55 87L57 96L52 92L47 96L49 87L44 88Z");
    pen.placed((51.5, 50.0), 1.0, 0.0, |pen| {
        pen.mirrored(|pen| {
            pen.shape(colour, "M0 102Q2 82 22 78L38 70Q38 88 44 102Z")
                .shape(facings, "M38 68Q38 88 44 102H35L29 84L33 80L31 73Z");
            pen.shape(GOLD, &circle(35.5, 88.0, 1.5)).shape(GOLD, &circle(38.0, 96.0, 1.5));
        });
    });
}
