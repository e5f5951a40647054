//! The sides' colours, for eyes of each kind.

use std::cell::Cell;

use independencia_world::{Seat, Side};
use serde::{Deserialize, Serialize};

/// Each has warm colours for the rebels and cool ones for the Crown, with a shade for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Palette {
    #[default]
    Usual,
    /// For protanopia and deuteranopia.
    RedGreen,
    /// For tritanopia.
    BlueYellow,
}

thread_local! {
    /// Nearly everything that is drawn asks for it, and all of that is drawn on one thread.
    static IN_USE: Cell<Palette> = const { Cell::new(Palette::Usual) };
}

impl Palette {
    pub const ALL: [Palette; 3] = [Palette::Usual, Palette::RedGreen, Palette::BlueYellow];

    pub fn in_use() -> Self {
        IN_USE.get()
    }

    pub fn put_in_use(self) {
        IN_USE.set(self);
    }

    /// For the field and the minimap, as 0xRRGGBB.
    pub fn shade(self, seat: Seat) -> u32 {
        let shades = match (self, seat.side) {
            (Palette::Usual, Side::Comuneros) => [0xc4202c, 0xee7a1c, 0xe8609a, 0x86202c],
            (Palette::Usual, Side::Spanish) => [0x2a56d0, 0x1ea4b8, 0x7a52d0, 0x8ab4f4],
            (Palette::RedGreen, Side::Comuneros) => [0xffc400, 0xfff6b0, 0xb85a00, 0x4e2808],
            (Palette::RedGreen, Side::Spanish) => [0x1450ff, 0x9cd8ff, 0x0a1a64, 0x5a78b4],
            (Palette::BlueYellow, Side::Comuneros) => [0xf0102a, 0xffb4bc, 0x640a1a, 0xff6e64],
            (Palette::BlueYellow, Side::Spanish) => [0x00d8ec, 0x00647a, 0xd2faff, 0x081e38],
        };
        shades[usize::from(seat.index) % shades.len()]
    }

    /// Dark enough to write with on parchment, as 0xRRGGBB.
    pub fn ink(self, side: Side) -> u32 {
        match (self, side) {
            (Palette::Usual, Side::Comuneros) => 0x9c221e,
            (Palette::Usual, Side::Spanish) => 0x244492,
            (Palette::RedGreen, Side::Comuneros) => 0x9a5a00,
            (Palette::RedGreen, Side::Spanish) => 0x1040d0,
            (Palette::BlueYellow, Side::Comuneros) => 0xc00c24,
            (Palette::BlueYellow, Side::Spanish) => 0x006474,
        }
    }
}

#[cfg(test)]
mod tests {
    use independencia_engine::glam::{Mat3, Vec3, vec3};
    use independencia_world::SEATS_PER_SIDE;

    use super::*;
    use crate::art::palette::{of_seat, of_side, rgb};
    use crate::ui::theme;

    /// What each kind of eye makes of linear RGB, by rows: the model of Machado, Oliveira and Fernandes.
    const PROTANOPIA: [f32; 9] = [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052];
    const DEUTERANOPIA: [f32; 9] = [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969];
    const TRITANOPIA: [f32; 9] = [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304];
    const EYES: [(Palette, [f32; 9]); 3] =
        [(Palette::RedGreen, PROTANOPIA), (Palette::RedGreen, DEUTERANOPIA), (Palette::BlueYellow, TRITANOPIA)];
    const GRASS: u32 = 0x6f8f3c;

    /// In CIELAB, where 2 is just seen and 20 is told at a glance.
    fn difference(eye: [f32; 9], colours: [Vec3; 2]) -> f32 {
        let by_rows = |rows| Mat3::from_cols_array(rows).transpose();
        let to_xyz = by_rows(&[0.4124, 0.3576, 0.1805, 0.2126, 0.7152, 0.0722, 0.0193, 0.1192, 0.9505]);
        let [one, other] = colours.map(|colour| {
            let seen = (by_rows(&eye) * colour.powf(2.2)).clamp(Vec3::ZERO, Vec3::ONE);
            let bent = (to_xyz * seen / (to_xyz * Vec3::ONE)).max(Vec3::splat(0.0089)).powf(1.0 / 3.0);
            vec3(116.0 * bent.y, 500.0 * (bent.x - bent.y), 200.0 * (bent.y - bent.z))
        });
        one.distance(other)
    }

    fn nearest_seats(eye: [f32; 9]) -> f32 {
        let seats = Side::ALL.map(|side| (0..SEATS_PER_SIDE).map(move |index| of_seat(side.seat(index))));
        let seats: Vec<Vec3> = seats.into_iter().flatten().collect();
        let pairs = (0..seats.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        pairs.map(|pair| difference(eye, pair.map(|index| seats[index]))).fold(f32::MAX, f32::min)
    }

    #[test]
    fn each_kind_of_eye_tells_the_sides_from_each_other_and_from_the_grass_and_every_seat_apart() {
        for (palette, eye) in EYES {
            palette.put_in_use();
            let ink = |side| Vec3::from_slice(&theme::of_side(side).to_normalized_gamma_f32());
            assert!(difference(eye, Side::ALL.map(of_side)) > 100.0, "{palette:?}");
            assert!(difference(eye, Side::ALL.map(ink)) > 80.0, "{palette:?}");
            for side in Side::ALL {
                assert!(difference(eye, [of_side(side), rgb(GRASS)]) > 35.0, "{palette:?} {side}");
            }
            assert!(nearest_seats(eye) > 20.0, "{palette:?}: {}", nearest_seats(eye));
        }
    }

    #[test]
    fn the_usual_colours_would_not_do_for_them() {
        assert!(difference(DEUTERANOPIA, [of_side(Side::Comuneros), rgb(GRASS)]) < 20.0);
        assert!([PROTANOPIA, DEUTERANOPIA, TRITANOPIA].into_iter().all(|eye| nearest_seats(eye) < 20.0));
    }
}
