//! Cursors. Each points with the tip of an arrow at its top left.

use super::pen::{CRIMSON, Colour, GOLD, GREEN, PAPER, Pen, WOOD, circle};
use super::{Drawing, icons};

const ARROW: &str = "M5 5L70 52L44 56L58 84L45 90L31 62L12 80Z";

pub const ALL: &[Drawing] = &[
    ("pointer", |pen| _ = bolder(pen).shape(GOLD, ARROW).line(PAPER, 4.0, "M13 18L17 62")),
    ("attack", |pen| badged(pen, CRIMSON, |pen| _ = pen.placed((50.0, 50.0), 1.3, 45.0, icons::sword))),
    ("build", |pen| badged(pen, GOLD, icons::hammer)),
    ("repair", |pen| badged(pen, GREEN, icons::hammer)),
    ("guard", |pen| badged(pen, GOLD, icons::buckler)),
    ("rally", |pen| badged(pen, GOLD, icons::flag)),
    ("forbidden", |pen| {
        badged(pen, WOOD, |pen| _ = pen.cord(CRIMSON, 14.0, &(circle(50.0, 50.0, 36.0) + "M25 25L75 75")))
    }),
];

/// A cursor is small, and must show against any ground.
fn bolder(pen: &mut Pen) -> &mut Pen {
    pen.outline = 5.5;
    pen
}

fn badged(pen: &mut Pen, arrow: Colour, badge: fn(&mut Pen)) {
    bolder(pen).shape(arrow, "M5 5L46 20L29 29L20 46Z").placed((62.0, 62.0), 0.72, 0.0, badge);
}
