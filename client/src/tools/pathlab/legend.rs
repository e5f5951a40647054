//! The colours and signs on the map, and the key to them.

use independencia_engine::egui::{Color32, Direction, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::study::Contender;
use crate::text::Text;
use crate::ui::theme::{INK, WAX};

pub const BLOCKED: Color32 = Color32::from_rgb(0x6a, 0x56, 0x44);
pub const OBSTACLE: Color32 = Color32::from_rgb(0x1c, 0x13, 0x0c);
pub const OPEN: Color32 = Color32::from_rgb(0xff, 0x9a, 0x1a);
/// Closed tiles deepen from the first of these to the last, and the ground shows through them.
pub const CLOSED_FIRST: Color32 = Color32::from_rgba_premultiplied(0x48, 0x54, 0x84, 0x88);
pub const CLOSED_LAST: Color32 = Color32::from_rgba_premultiplied(0x42, 0x36, 0x98, 0xc0);
pub const CLOSED_PORTAL: Color32 = Color32::from_rgb(0x40, 0x34, 0xa8);
pub const IDLE_PORTAL: Color32 = Color32::from_rgb(0x72, 0x58, 0x3a);
pub const SECTOR: Color32 = Color32::from_rgba_premultiplied(0x20, 0x26, 0x48, 0x4c);
pub const WALKER: Color32 = Color32::from_rgb(0x38, 0xc0, 0x58);

const ROW_HEIGHT: f32 = 20.0;
pub const HEIGHT: f32 = 2.0 * ROW_HEIGHT;

#[derive(Clone, Copy)]
enum Sign {
    Tile(Color32),
    Closed,
    Portal(Color32),
    Dot,
    Route,
    Walker,
}

const PLAIN: &[(Sign, &str)] = &[
    (Sign::Tile(OPEN), "pathlab-key-open-tile"),
    (Sign::Closed, "pathlab-key-closed-tile"),
    (Sign::Route, "pathlab-key-route"),
    (Sign::Tile(BLOCKED), "pathlab-key-blocked"),
    (Sign::Tile(OBSTACLE), "pathlab-key-obstacle"),
];
const ROUTER: &[(Sign, &str)] = &[
    (Sign::Portal(OPEN), "pathlab-key-open-portal"),
    (Sign::Portal(CLOSED_PORTAL), "pathlab-key-closed-portal"),
    (Sign::Dot, "pathlab-key-portal"),
    (Sign::Tile(SECTOR), "pathlab-key-sector"),
    (Sign::Closed, "pathlab-key-checked"),
    (Sign::Walker, "pathlab-key-walker"),
];

pub fn paint(painter: &Painter, text: &Text, contender: Contender, room: Rect) {
    const COLUMNS: usize = 3;
    let entries = if contender == Contender::Plain { PLAIN } else { ROUTER };
    let cell = vec2(room.width() / COLUMNS as f32, ROW_HEIGHT);
    for (index, &(sign, key)) in entries.iter().enumerate() {
        let corner = room.min + cell * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        let swatch = Rect::from_min_size(corner + vec2(1.0, 3.0), Vec2::splat(14.0));
        match sign {
            Sign::Tile(colour) => _ = painter.rect_filled(swatch, 0, colour),
            Sign::Closed => {
                _ = painter.add(Shape::gradient_rect(swatch, Direction::LeftToRight, [CLOSED_FIRST, CLOSED_LAST]))
            }
            Sign::Portal(fill) => {
                painter.add(Shape::convex_polygon(diamond(swatch.center(), 6.5).into(), fill, Stroke::new(1.0, INK)));
            }
            Sign::Dot => {
                _ = painter.add(Shape::convex_polygon(diamond(swatch.center(), 3.5).into(), IDLE_PORTAL, Stroke::NONE))
            }
            Sign::Route => _ = painter.hline(swatch.x_range(), swatch.center().y, Stroke::new(3.0, WAX)),
            Sign::Walker => _ = painter.circle(swatch.center(), 5.0, WALKER, Stroke::new(1.0, INK)),
        }
        let words = painter.layout_no_wrap(text.get(key), FontId::proportional(15.0), INK);
        painter.galley(corner + vec2(20.0, (ROW_HEIGHT - words.size().y) / 2.0), words, INK);
    }
}

pub fn diamond(centre: Pos2, radius: f32) -> [Pos2; 4] {
    [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius)
}
