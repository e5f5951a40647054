//! Painted icons: commands, research, resources and the sides' shields.

use super::Drawing;
use super::pen::{BLUE, CLAY, CRIMSON, GOLD, GREEN, INK, IRON, PAPER, Pen, SKIN, STEEL, STRAW, WHITE, WOOD};
use super::pen::{Colour, circle, oval, toned};

const MIDDLE: (f32, f32) = (50.0, 50.0);
const SHIELD: &str = "M50 5Q68 13 88 10V48Q88 80 50 96Q12 80 12 48V10Q32 13 50 5Z";

pub const ALL: &[Drawing] = &[
    ("attack", crossed_swords),
    ("stop", hand),
    ("hold", |pen| _ = pen.placed((50.0, 48.0), 0.95, 180.0, sword).shape(WOOD, "M12 94Q22 72 50 72Q78 72 88 94Z")),
    ("patrol", patrol),
    ("guard", buckler),
    ("move", |pen| _ = pen.shape(GREEN, "M8 62Q14 34 54 34V14L94 48L54 82V62Q28 58 8 84Z")),
    ("rally", flag),
    ("build", hammer),
    ("repair", |pen| _ = pen.placed((42.0, 56.0), 0.85, 0.0, planks).placed((56.0, 46.0), 0.85, 0.0, hammer)),
    ("demolish", ruin),
    ("town", house),
    ("sword", |pen| _ = pen.placed(MIDDLE, 1.2, 45.0, sword)),
    ("weapons-1", |pen| _ = pen.placed(MIDDLE, 1.2, 45.0, sword).placed((78.0, 78.0), 0.4, 0.0, star)),
    ("weapons-2", |pen| twice_starred(pen, crossed_swords)),
    ("armour-1", |pen| _ = cuirass(pen, WOOD).placed((78.0, 78.0), 0.4, 0.0, star)),
    ("armour-2", |pen| twice_starred(pen, |pen| _ = cuirass(pen, STEEL))),
    ("grito", horn),
    ("descarga", volley),
    ("research", scroll),
    ("reales", |pen| _ = pen.placed((62.0, 40.0), 0.72, 15.0, coin).placed((40.0, 60.0), 0.78, 0.0, coin)),
    ("tax-low", |pen| coins(pen, 50.0, 68.0, 2)),
    ("tax-high", |pen| {
        [(68.0, 80.0, 5), (31.0, 86.0, 3)].into_iter().for_each(|(x, y, count)| coins(pen, x, y, count))
    }),
    ("army", person),
    ("unrest", flame),
    ("resolve", |pen| _ = pen.shape(CRIMSON, "M50 92C-18 44 22 -10 50 26C78 -10 118 44 50 92Z")),
    ("leader", star),
    ("clock", hourglass),
    ("medal", medal),
    ("comuneros", comuneros),
    ("spanish", spanish),
    ("shield", |pen| _ = pen.fill(WHITE, SHIELD).line(INK, 5.0, SHIELD)),
];

pub fn sword(pen: &mut Pen) {
    let blade = "M50 2L58 16L57 70H43L42 16Z";
    pen.paint(STEEL, blade).wash(IRON, 0.45, "M50 2L58 16L57 70H50Z").ink(blade);
    pen.shape(WOOD, "M45 72H55V90H45Z").shape(GOLD, &circle(50.0, 92.0, 6.0));
    pen.shape(GOLD, "M29 64Q50 72 71 64L72 73Q50 80 28 73Z");
}

fn crossed_swords(pen: &mut Pen) {
    pen.mirrored(|pen| _ = pen.placed(MIDDLE, 1.14, 43.0, sword));
}

fn hand(pen: &mut Pen) {
    pen.shape(CRIMSON, &circle(50.0, 50.0, 45.0));
    let fingers = "M37 56V28M47 52V20M57 52V22M66 58V31M40 72L23 52";
    let palm = "M33 52H70V66Q69 84 52 84Q38 84 33 68Z";
    pen.line(INK, 14.0, fingers).line(INK, 6.0, palm).line(PAPER, 8.0, fingers).fill(PAPER, palm);
}

fn patrol(pen: &mut Pen) {
    for (colour, degrees) in [(GOLD, 0.0), (GREEN, 180.0)] {
        pen.placed(MIDDLE, 1.0, degrees, |pen| _ = pen.shape(colour, "M8 48Q10 16 62 17V4L93 26L62 47V35Q26 32 8 48Z"));
    }
}

pub fn buckler(pen: &mut Pen) {
    pen.shape(STEEL, SHIELD).placed(MIDDLE, 0.74, 0.0, |pen| _ = pen.paint(BLUE, SHIELD));
    pen.line(GOLD, 7.0, "M50 22V78M26 44H74").shape(GOLD, &circle(50.0, 44.0, 9.0));
}

pub fn flag(pen: &mut Pen) {
    pen.shape(GREEN, &oval(28.0, 88.0, 22.0, 8.0)).cord(WOOD, 5.0, "M26 88V12");
    pen.shape(CRIMSON, "M29 14Q46 6 60 15T94 16L80 34L94 52Q76 60 60 51T29 52Z").shape(GOLD, &circle(26.0, 9.0, 6.0));
}

pub fn hammer(pen: &mut Pen) {
    pen.placed((52.0, 50.0), 1.05, -42.0, |pen| {
        pen.shape(WOOD, "M45 24H55L57 98H43Z").shape(IRON, "M20 10H64Q80 12 86 32Q74 26 64 32H20Z");
        pen.line(STEEL, 3.0, "M26 16H60");
    });
}

fn planks(pen: &mut Pen) {
    pen.shape(STRAW, "M2 72L78 14L92 32L16 90Z").line(WOOD, 2.5, "M22 68L50 47M52 54L76 34");
}

fn house(pen: &mut Pen) {
    pen.shape(PAPER, "M14 46H86V90H14Z").shape(GREEN, "M26 58H46V90H26Z").shape(BLUE, "M58 58H76V75H58Z");
    pen.shape(CLAY, "M3 49L22 14H78L97 49Z").line(
        toned(CLAY, -0.4),
        2.5,
        "M22 46L33 18M41 46L44 18M59 46L56 18M78 46L67 18",
    );
}

fn ruin(pen: &mut Pen) {
    pen.shape(PAPER, "M12 90V18L30 12L36 34L50 30L54 54L70 50L74 68L88 66V90Z").shape(INK, "M24 62H40V90H24Z");
    pen.ink("M36 34L28 46L34 52M54 54L58 72L52 80");
    pen.shape(CLAY, "M60 12L78 6L82 18L64 24Z").shape(CLAY, "M76 32L94 38L90 50L72 44Z");
}

fn star(pen: &mut Pen) {
    pen.shape(GOLD, "M50 5L63 35L96 38L71 60L79 92L50 75L21 92L29 60L4 38L37 35Z");
}

fn twice_starred(pen: &mut Pen, draw: fn(&mut Pen)) {
    draw(pen);
    pen.placed((80.0, 78.0), 0.38, 0.0, star).placed((50.0, 80.0), 0.38, 0.0, star);
}

fn cuirass(pen: &mut Pen, colour: Colour) -> &mut Pen {
    let plate = "M34 8Q50 24 66 8L88 18L84 36L76 40Q78 60 70 72L78 88Q50 98 22 88L30 72Q22 60 24 40L16 36L12 18Z";
    pen.paint(colour, plate).inside(plate, |pen| _ = pen.wash(INK, 0.2, "M50 0H100V100H50Z")).ink(plate);
    pen.cord(GOLD, 3.5, "M31 72Q50 81 69 72M35 10Q50 25 65 10")
}

fn horn(pen: &mut Pen) {
    pen.shape(PAPER, "M4 84Q34 72 40 24L68 66Q42 92 8 94Z").line(CRIMSON, 6.0, "M27 68L37 83");
    pen.placed((54.0, 45.0), 1.0, -34.0, |pen| {
        _ = pen.shape(GOLD, &oval(50.0, 50.0, 10.0, 27.0)).fill(INK, &oval(51.0, 50.0, 4.0, 19.0))
    });
    pen.cord(CRIMSON, 4.5, "M60 20L66 7M72 32L88 20M79 49L94 47");
}

fn volley(pen: &mut Pen) {
    for y in [24.0, 50.0, 76.0] {
        pen.placed((50.0, y), 0.96, -14.0, |pen| {
            pen.shape(0xffa528, "M68 47L78 35L81 43L98 46L83 52L81 62Z").cord(STEEL, 3.0, "M30 47H68");
            pen.shape(WOOD, "M3 53L22 48H56V54H27L7 66Z");
        });
    }
}

fn scroll(pen: &mut Pen) {
    pen.shape(PAPER, "M20 14H80V86H20Z").cord(STRAW, 9.0, "M16 13H84M16 87H84");
    pen.line(INK, 3.0, "M31 32H69M31 44H69M31 56H50").shape(CRIMSON, &circle(66.0, 68.0, 11.0));
}

fn coin(pen: &mut Pen) {
    pen.shape(GOLD, &circle(50.0, 50.0, 44.0)).line(toned(GOLD, -0.4), 3.5, &circle(50.0, 50.0, 33.0));
    pen.line(toned(GOLD, -0.5), 6.0, "M50 30V70M30 50H70M43 30H57M43 70H57M30 43V57M70 43V57");
}

fn coins(pen: &mut Pen, x: f32, foot: f32, count: u8) {
    for y in (0..count).map(|coin| foot - f32::from(coin) * 13.0) {
        pen.shape(GOLD, &format!("M{} {y}v-13h52v13a26 10 0 0 1 -52 0Z", x - 26.0));
        pen.shape(toned(GOLD, 0.3), &oval(x, y - 13.0, 26.0, 10.0));
    }
}

fn person(pen: &mut Pen) {
    pen.shape(CRIMSON, "M10 95Q14 66 50 62Q86 66 90 95Z").shape(SKIN, &oval(50.0, 50.0, 18.0, 21.0));
    pen.shape(STRAW, &oval(50.0, 34.0, 42.0, 10.0)).shape(STRAW, "M32 32L36 8Q50 2 64 8L68 32Q50 38 32 32Z");
}

fn flame(pen: &mut Pen) {
    pen.shape(0xe2521e, "M52 4Q50 26 68 36Q70 28 76 24Q100 70 68 92Q50 100 30 91Q2 70 26 34Q28 44 34 46Q28 20 52 4Z");
    pen.paint(0xffd24a, "M50 48Q74 72 60 88Q50 93 40 88Q26 74 50 48Z");
}

fn hourglass(pen: &mut Pen) {
    pen.shape(STEEL, "M26 12H74Q74 38 55 50Q74 62 74 88H26Q26 62 45 50Q26 38 26 12Z");
    pen.fill(GOLD, "M34 30H66L50 48ZM30 86L50 64L70 86Z").cord(WOOD, 7.0, "M20 10H80M20 90H80");
}

fn medal(pen: &mut Pen) {
    pen.mirrored(|pen| _ = pen.shape(CRIMSON, "M16 4H40L60 46H38Z")).shape(GOLD, &circle(50.0, 66.0, 29.0));
    pen.placed((50.0, 65.0), 0.42, 0.0, star);
}

/// The ragged saltire of Burgundy, across the whole square.
pub fn burgundy_cross(pen: &mut Pen) {
    pen.mirrored(|pen| {
        pen.line(CRIMSON, 10.0, "M8 8L92 92");
        pen.line(CRIMSON, 5.5, "M21 21V9M35 35V23M27 27H15M65 65H77M79 79H91M73 73V85");
    });
}

/// The sun of the común.
pub fn sun(pen: &mut Pen) {
    for ray in 0..12u8 {
        let point = if ray % 2 == 0 { "M43 29L50 2L57 29Z" } else { "M45 28L50 13L55 28Z" };
        pen.placed(MIDDLE, 1.0, f32::from(ray) * 30.0, |pen| _ = pen.fill(GOLD, point));
    }
    pen.paint(GOLD, &circle(50.0, 50.0, 18.0));
}

fn rimmed(pen: &mut Pen) {
    pen.cord(GOLD, 2.5, SHIELD);
}

pub fn comuneros(pen: &mut Pen) {
    rimmed(pen.paint(CRIMSON, SHIELD).placed((50.0, 47.0), 0.64, 0.0, sun));
}

fn spanish(pen: &mut Pen) {
    let field = |pen: &mut Pen| _ = pen.paint(PAPER, SHIELD).placed((50.0, 47.0), 0.72, 0.0, burgundy_cross);
    rimmed(pen.paint(BLUE, SHIELD).placed((50.0, 49.0), 0.72, 0.0, field));
}

/// The game's own icon.
pub fn emblem(pen: &mut Pen) {
    pen.outline = 2.4;
    crossed_swords(pen);
    pen.placed((50.0, 58.0), 0.76, 0.0, comuneros).placed((50.0, 24.0), 0.9, -8.0, |pen| {
        pen.shape(STRAW, &oval(50.0, 54.0, 42.0, 10.0)).shape(STRAW, "M33 52L37 31Q50 25 63 31L67 52Q50 58 33 52Z");
        pen.shape(CRIMSON, "M33 52L34 45Q50 51 66 45L67 52Q50 58 33 52Z");
    });
}
