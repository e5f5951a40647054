//! A head and shoulders, turned a little to the right.

use super::attire::{Dress, Hat};
use super::pen::{Colour, INK, PAPER, Pen, WHITE, circle, oval, toned};

#[derive(Clone, Copy, PartialEq)]
pub enum Hair {
    Short,
    /// Tied behind, with curls at the ears.
    Queue,
    Braids,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Beard {
    None,
    Stubble,
    Moustache,
    Pointed,
    Full,
}

#[derive(Clone, Copy)]
pub struct Sitter {
    pub backdrop: Colour,
    pub skin: Colour,
    pub hair: (Hair, Colour),
    pub beard: Beard,
    pub hat: Hat,
    pub dress: Dress,
    /// From -1, worried, to 1, fierce.
    pub frown: f32,
    pub smile: f32,
    /// Half the width of the jaw.
    pub jaw: f32,
    pub is_old: bool,
    /// What is held, behind the shoulder.
    pub holds: fn(&mut Pen),
}

impl Sitter {
    pub fn draw(&self, pen: &mut Pen) {
        pen.outline = 1.1;
        pen.paint(self.backdrop, "M0 0H100V100H0Z");
        for radius in [46.0, 38.0, 30.0] {
            pen.wash(PAPER, 0.09, &circle(46.0, 42.0, radius));
        }
        (self.holds)(pen);
        self.hat.behind(pen);
        self.hair_behind(pen);
        self.dress.draw(pen, self.skin);
        let head = self.head();
        pen.shape(self.skin, &oval(32.5, 51.0, 3.6, 5.5)).line(toned(self.skin, -0.4), 0.9, "M33 48.5Q30.5 50 33 54");
        pen.fill(self.skin, &head).inside(&head, |pen| self.modelling(pen)).ink(&head);
        self.eyes(pen);
        self.nose_and_mouth(pen);
        self.hair_in_front(pen);
        self.hat.in_front(pen);
    }

    fn head(&self) -> String {
        let (left, right) = (52.0 - self.jaw, 53.0 + self.jaw * 0.9);
        format!("M33 42Q32 21 51 21Q70 21 69 42Q70 54 {right} 63Q61 74 53.5 74Q44 74 {left} 64Q33 56 33 42Z")
    }

    /// Light, shade and whatever lies flat on the skin.
    fn modelling(&self, pen: &mut Pen) {
        let shade = toned(self.skin, -0.55);
        pen.wash(shade, 0.33, "M64 20Q67 44 63 52Q66 62 52 76H80V20Z").wash(shade, 0.3, "M25 20H75V41Q52 35 25 43Z");
        pen.wash(PAPER, 0.2, &oval(42.0, 53.0, 6.5, 4.0));
        for x in [41.5, 64.0] {
            pen.wash(0xc8402e, if self.hair.0 == Hair::Braids { 0.24 } else { 0.12 }, &oval(x, 57.0, 5.5, 3.8));
        }
        let chin = "M30 50Q37 62 45 61Q54 56 62 60Q68 58 72 50V80H30Z";
        match self.beard {
            Beard::None => &mut *pen,
            Beard::Full => pen.paint(self.hair.1, chin),
            _ => pen.wash(self.hair.1, 0.2, chin),
        };
        if self.is_old {
            pen.line(
                shade,
                0.6,
                "M40 51.5Q44 53.5 48 51.5M58 51.5Q61 53.5 65 51.5M48.5 57Q45 60 44.5 65M60 57Q63 60 63 64",
            );
        }
    }

    fn eyes(&self, pen: &mut Pen) {
        let is_woman = self.hair.0 == Hair::Braids;
        for (x, inward) in [(44.5, 1.0), (61.0, -0.88)] {
            let (outer, inner) = (x - 4.6 * inward, x + 4.2 * inward);
            let lid = format!("M{outer} 47.4Q{x} {} {inner} 48", 42.6 + self.frown.max(0.0));
            let eye = format!("{lid}Q{x} 51 {outer} 47.4Z");
            pen.fill(0xf6efe2, &eye).inside(&eye, |pen| {
                pen.fill(0x4c2c16, &circle(x + 0.4, 47.1, 2.3)).fill(0x140c08, &circle(x + 0.4, 47.1, 1.2));
                pen.fill(WHITE, &circle(x - 0.4, 46.4, 0.6));
            });
            pen.line(INK, if is_woman { 1.4 } else { 1.0 }, &lid);
            let (outer, dip) = (outer - inward, 42.2 + self.frown * 1.7);
            let brow = format!("M{outer} 42.6Q{x} 39.8 {inner} {dip}");
            pen.line(toned(self.hair.1, -0.3), if is_woman { 1.2 } else { 2.1 }, &brow);
        }
    }

    fn nose_and_mouth(&self, pen: &mut Pen) {
        let shade = toned(self.skin, -0.55);
        pen.wash(shade, 0.35, "M54 45L59 56.5L54 59.5L50 58L55 56Z");
        pen.line(shade, 0.9, "M55 48L58.4 56Q57 58.8 54.5 58.6M49.8 56.6Q50 58.4 52 58.2");
        let (corner, middle) = (64.6 - self.smile, 64.6 + self.smile * 2.0);
        let mouth = format!("M47.5 {corner}Q54 {middle} 59.5 {corner}");
        if self.hair.0 == Hair::Braids {
            pen.fill(0xa83a34, &format!("M47.5 {corner}Q52 61.5 54 62.8Q56 61.5 59.5 {corner}Q54 70.5 47.5 {corner}Z"));
        } else {
            pen.wash(0xb0584a, 0.75, &format!("{mouth}Q54 69.5 47.5 {corner}Z"));
        }
        pen.line(INK, 0.9, &mouth);
        if matches!(self.beard, Beard::Moustache | Beard::Pointed | Beard::Full) {
            pen.shape(
                self.hair.1,
                "M54 60Q48 58.5 45 62Q43 64 41 63Q46 67 54 62.6Q61 66.5 65.5 62.5Q63.5 63.5 62 61.6Q59 58.6 54 60Z",
            );
        }
        if self.beard == Beard::Pointed {
            pen.shape(self.hair.1, "M49 69.5Q54 67.5 58.5 69.5Q58 76 54 80Q49 76 49 69.5Z");
        }
    }

    fn hair_behind(&self, pen: &mut Pen) {
        let (style, colour) = self.hair;
        pen.shape(colour, "M29 44Q26 17 51 17Q74 17 72 44Q73 56 66 63H36Q28 56 29 44Z");
        if style == Hair::Queue {
            pen.shape(colour, "M35 56Q24 62 25 78Q35 74 40 62Z").shape(0x2a2630, "M33 63L23 58L23 68L39 61L38 70Z");
        }
    }

    fn hair_in_front(&self, pen: &mut Pen) {
        let (style, colour) = self.hair;
        let fringe = match style {
            Hair::Short => "M33 48Q27 19 51 19Q73 19 70 44L66 33L60 35L57 31L49 35L46 31L39 37L37 50Z",
            Hair::Queue => "M33 47Q27 18 51 18Q73 18 70 44Q67 30 54 29Q40 29 37 47Z",
            Hair::Braids => "M32 54Q25 19 51 19Q75 19 70 52Q68 36 54 29Q38 36 35 54Z",
        };
        pen.shape(colour, fringe);
        for x in [30.5, 71.0] {
            match style {
                Hair::Short => {}
                Hair::Queue => _ = pen.shape(colour, &oval(x, 46.0, 4.6, 3.0)).shape(colour, &oval(x, 40.5, 4.4, 3.0)),
                Hair::Braids => {
                    for knot in (0..7u8).rev().map(f32::from) {
                        pen.shape(
                            colour,
                            &oval(x + 1.0 + (knot * 2.4).sin() * 0.9, 57.0 + knot * 5.2, 3.8 - knot * 0.16, 3.8),
                        );
                    }
                    pen.cord(super::pen::CRIMSON, 2.0, &format!("M{} 91h6", x - 1.5));
                }
            }
        }
    }
}
