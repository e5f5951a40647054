//! Who is painted: each kind of unit, and those who speak in the missions.

use super::attire::{Dress, Hat};
use super::faces::{Beard, Hair, Sitter};
use super::icons;
use super::pen::{BLUE, CRIMSON, GOLD, GREEN, IRON, PAPER, Pen, SKIN, STEEL, STRAW, WOOD, oval};

const BLACK: u32 = 0x2e2220;
const BROWN: u32 = 0x5c3a22;
const GREY: u32 = 0xa9a49c;
const POWDERED: u32 = 0xe6e2da;
const TANNED: u32 = 0xc48858;
const DARK: u32 = 0x96603c;
const PALE: u32 = 0xe8b890;

const REBEL: Sitter = Sitter {
    backdrop: 0x6f8a58,
    skin: TANNED,
    hair: (Hair::Short, BLACK),
    beard: Beard::Moustache,
    hat: Hat::Brimmed(STRAW, None),
    dress: Dress::Ruana(CRIMSON),
    frown: 0.6,
    smile: 0.0,
    jaw: 15.0,
    is_old: false,
    holds: |_| {},
};
const SOLDIER: Sitter = Sitter {
    backdrop: 0xa8966e,
    skin: PALE,
    hair: (Hair::Queue, BROWN),
    beard: Beard::None,
    hat: Hat::Tricorne(PAPER, None),
    dress: Dress::Uniform(BLUE),
    ..REBEL
};
const WOMAN: Sitter =
    Sitter { hair: (Hair::Braids, BLACK), beard: Beard::None, jaw: 12.5, frown: 0.0, smile: 0.4, ..REBEL };
const GENTLEMAN: Sitter = Sitter { hat: Hat::None, hair: (Hair::Queue, POWDERED), is_old: true, ..SOLDIER };

const PROCER: Sitter = Sitter {
    backdrop: 0xb8783c,
    skin: SKIN,
    hair: (Hair::Queue, BLACK),
    beard: Beard::Stubble,
    hat: Hat::Brimmed(0x38303a, Some(CRIMSON)),
    dress: Dress::Coat(0x5a3426, CRIMSON),
    is_old: true,
    holds: sword,
    ..REBEL
};
const CAPITAN: Sitter = Sitter {
    hat: Hat::Brimmed(WOOD, Some(PAPER)),
    beard: Beard::Full,
    hair: (Hair::Short, BROWN),
    holds: sword,
    ..REBEL
};
const TENIENTE: Sitter = Sitter {
    hat: Hat::Tricorne(PAPER, Some(GOLD)),
    dress: Dress::Coat(BLUE, CRIMSON),
    jaw: 13.5,
    holds: sword,
    ..SOLDIER
};
const ESPADA: Sitter = Sitter {
    beard: Beard::Moustache,
    skin: SKIN,
    hat: Hat::Tricorne(GOLD, None),
    dress: Dress::Cuirass(BLUE, STEEL),
    holds: sword,
    ..SOLDIER
};
const RIFLE: Sitter = Sitter { holds: musket, ..SOLDIER };

pub const ALL: &[(&str, Sitter)] = &[
    ("procer", PROCER),
    ("capitan", CAPITAN),
    ("machete", Sitter { frown: 1.0, holds: machete, ..REBEL }),
    (
        "honda",
        Sitter {
            skin: DARK,
            beard: Beard::None,
            hat: Hat::Scarf(CRIMSON),
            dress: Dress::Shirt,
            jaw: 13.5,
            smile: 0.5,
            holds: sling,
            ..REBEL
        },
    ),
    (
        "campesino",
        Sitter {
            hat: Hat::Drooping,
            dress: Dress::Ruana(0x8a6a48),
            beard: Beard::Stubble,
            frown: -0.4,
            smile: 0.5,
            holds: hoe,
            ..REBEL
        },
    ),
    ("manuela", Sitter { backdrop: 0xb8783c, frown: 0.9, smile: 0.0, holds: edict, ..WOMAN }),
    (
        "barrera",
        Sitter {
            backdrop: 0x5a6688,
            hair: (Hair::Queue, GREY),
            beard: Beard::Pointed,
            hat: Hat::Tricorne(GOLD, Some(PAPER)),
            dress: Dress::Cuirass(BLUE, GOLD),
            frown: 1.0,
            smile: -0.5,
            is_old: true,
            ..ESPADA
        },
    ),
    ("teniente", TENIENTE),
    ("rifle", RIFLE),
    ("espada", ESPADA),
    ("berbeo", PROCER),
    ("monsalve", CAPITAN),
    ("lieutenant", TENIENTE),
    ("ensign-name", TENIENTE),
    ("guard", ESPADA),
    ("soldier", RIFLE),
    ("sentry", RIFLE),
    (
        "osorio",
        Sitter { backdrop: 0x7a4a48, dress: Dress::Coat(0x2c2834, 0x443e50), smile: -0.7, jaw: 16.0, ..GENTLEMAN },
    ),
    (
        "collector",
        Sitter {
            dress: Dress::Coat(0x6a3a6a, GOLD),
            hat: Hat::Tricorne(GOLD, None),
            frown: -1.0,
            smile: -0.8,
            jaw: 17.5,
            ..GENTLEMAN
        },
    ),
    (
        "mayor",
        Sitter {
            dress: Dress::Coat(0x3e6a48, WOOD),
            hair: (Hair::Short, GREY),
            beard: Beard::Moustache,
            frown: -0.8,
            ..GENTLEMAN
        },
    ),
    ("delgadillo", Sitter { hat: Hat::None, dress: Dress::Shirt, smile: 0.8, frown: 0.2, ..REBEL }),
    ("grower", Sitter { hat: Hat::Drooping, dress: Dress::Ruana(GREEN), skin: DARK, backdrop: 0xa8966e, ..WOMAN }),
    (
        "neighbour",
        Sitter {
            hat: Hat::Scarf(PAPER),
            dress: Dress::Ruana(0x3c4878),
            hair: (Hair::Braids, GREY),
            is_old: true,
            ..WOMAN
        },
    ),
    (
        "herder",
        Sitter {
            hat: Hat::Brimmed(PAPER, None),
            dress: Dress::Ruana(0x4a4040),
            hair: (Hair::Short, GREY),
            is_old: true,
            frown: 0.0,
            ..REBEL
        },
    ),
    (
        "runner",
        Sitter { hat: Hat::Scarf(GOLD), dress: Dress::Shirt, beard: Beard::None, jaw: 12.5, frown: -0.7, ..REBEL },
    ),
    (
        "smith",
        Sitter {
            hat: Hat::None,
            dress: Dress::Apron,
            beard: Beard::Full,
            skin: DARK,
            jaw: 17.0,
            backdrop: 0xb8783c,
            holds: |pen| _ = pen.placed((84.0, 62.0), 0.55, 50.0, icons::hammer),
            ..REBEL
        },
    ),
    (
        "guide",
        Sitter {
            hat: Hat::None,
            dress: Dress::Ruana(WOOD),
            beard: Beard::Full,
            hair: (Hair::Short, POWDERED),
            is_old: true,
            frown: -0.3,
            smile: 0.8,
            ..REBEL
        },
    ),
];

fn sword(pen: &mut Pen) {
    pen.placed((86.0, 62.0), 0.62, 10.0, icons::sword);
}

fn machete(pen: &mut Pen) {
    pen.shape(STEEL, "M80 88L83 52Q85 42 97 36Q99 62 87 88Z").line(IRON, 0.8, "M84 80L87 52");
}

fn musket(pen: &mut Pen) {
    pen.shape(STEEL, "M91 36L97 4L94 37Z").cord(IRON, 2.4, "M83 86L91 34").cord(WOOD, 3.6, "M81 88L87.5 46");
    pen.line(GOLD, 2.0, "M84 54L89.5 55M82 68L87.5 69");
}

fn sling(pen: &mut Pen) {
    pen.cord(STRAW, 1.2, "M84 84Q78 50 82 26M86 84Q94 50 93 26").shape(WOOD, &oval(87.5, 24.0, 7.5, 5.0));
    pen.shape(GREY, &oval(87.5, 26.0, 4.6, 4.2));
}

fn hoe(pen: &mut Pen) {
    pen.cord(WOOD, 3.0, "M78 90L88 48").shape(IRON, "M85 46L92 47L99 66L88 67Z");
}

fn edict(pen: &mut Pen) {
    pen.shape(PAPER, "M78 50L97 46L100 68L95 66L93 73L88 69L84 76L81 72Z");
    pen.line(BLACK, 0.8, "M83 55L94 52.5M83.5 59L95 56.5M84 63L92 61.5");
}
