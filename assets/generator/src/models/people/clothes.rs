//! Ruanas, coats, belts and capes.

use std::f32::consts::TAU;

use independencia_engine::glam::{FloatExt, Vec3, vec3};

use super::body::{Cloth, TEAM, Tailor, on_trunk};
use super::rig::{ARM, ARMS, CHEST, CLOTH, HIPS, SIDES};
use crate::models::paint::{GOLD, LEATHER, LINEN};
use crate::models::shapes::{Detail, Shapes, share, spoke};

impl Tailor<'_> {
    /// Every other column of a hanging cloth is a fold: 1 on a ridge and -1 in a hollow.
    fn fold(&self) -> impl Fn(usize) -> f32 + use<> {
        let depth = self.detail.pick([0.0, 0.0, 0.5, 1.0]);
        move |column| if column % 2 == 0 { depth } else { -depth }
    }

    /// The woollen poncho of the highlands, which hangs to a point at `hem` before and behind.
    pub fn ruana(&mut self, cloth: Cloth, stripe: Cloth, hem: f32) -> &mut Self {
        let (sides, fold) = (self.detail.pick([4, 4, 8, 16]), self.fold());
        // From 0 at the hem to 1 at the shoulder, and 2 at the neck.
        let point = move |up: f32, side: usize| {
            let outward = spoke(share(side, sides));
            let edge =
                (outward * vec3(0.2, 0.0, 0.3) * (1.0 + 0.06 * fold(side))).with_y(hem.lerp(0.7, outward.z.abs()));
            let shoulder = (outward * vec3(0.135, 0.0, 0.225)).with_y(0.87 + 0.03 * outward.z.abs());
            let place = if up <= 1.0 { edge.lerp(shoulder, up) } else { (outward * 0.05).with_y(0.965) };
            let grown = if sides == 4 { vec3(1.25, 1.0, 1.15) } else { Vec3::ONE };
            (place * grown, Vec3::splat(0.93 + 0.09 * fold(side) * (1.0 - up).max(0.0) + 0.035 * up))
        };
        let bands: &[(Cloth, &[f32])] = match self.detail {
            Detail::Far => &[(cloth, &[0.0, 2.0])],
            Detail::Low => &[(stripe, &[0.0, 0.2]), (cloth, &[0.2, 1.0, 2.0])],
            Detail::Middle => &[(stripe, &[0.0, 0.16]), (cloth, &[0.16, 1.0, 2.0])],
            Detail::Near => &[(cloth, &[0.0, 0.1]), (stripe, &[0.1, 0.26]), (cloth, &[0.26, 1.0, 2.0])],
        };
        for &(cloth, rows) in bands {
            self.on(CHEST, cloth).edited(
                |builder| _ = builder.grid((rows.len(), sides), true, |row, side| point(rows[row], side)),
                |vertex| {
                    if vertex.position.x < -0.05 && vertex.position.y < 0.8 {
                        vertex.joints[0] = CLOTH as u16;
                    }
                },
            );
        }
        self
    }

    /// A coat's skirts, which are open in front, and what shows between its lapels.
    pub fn coat(&mut self, cloth: Cloth, waistcoat: Vec3, facings: Vec3) -> &mut Self {
        self.trunk(cloth).arms(cloth, Some(facings));
        if self.detail == Detail::Far {
            return self;
        }
        let (columns, fold) = (self.detail.pick([0, 4, 7, 13]), self.fold());
        self.on(HIPS, cloth).two_sided(|builder| {
            builder.grid((2, columns), false, |row, column| {
                let gap = [0.17, 0.07][row];
                let turn = gap.lerp(1.0 - gap, share(column, columns - 1));
                let place =
                    [on_trunk(turn, 0.27, 0.075 + 0.012 * fold(column)) - Vec3::X * 0.03, on_trunk(turn, 0.61, 0.012)];
                (place[row], Vec3::splat([0.88 + 0.1 * fold(column), 1.0][row]))
            });
        });
        if self.detail >= Detail::Middle {
            self.strip(Some(waistcoat), 0.0, 0.045, 0.006);
        }
        if self.detail == Detail::Near {
            self.strip(Some(facings), 0.065, 0.022, 0.01).strip(Some(facings), -0.065, 0.022, 0.01);
            self.wrap(Some(facings), &[0.915, 0.965], 0.014);
            for y in [0.56, 0.64, 0.72, 0.8] {
                self.on_body(Some(GOLD), |builder| {
                    _ = builder.blob(on_trunk(0.0, y, 0.008), Vec3::splat(0.013), (1, 4), 0.0, 0)
                });
            }
        }
        self
    }

    /// Down the front of the trunk. Its middle and half its width are shares of a turn.
    fn strip(&mut self, cloth: Cloth, middle: f32, half_width: f32, out: f32) -> &mut Self {
        let heights = [0.49, 0.61, 0.78, 0.885, 0.93];
        self.on_body(cloth, |builder| {
            builder.grid((5, 2), false, |row, side| {
                (on_trunk(middle + [-half_width, half_width][side], heights[row], out), Vec3::ONE)
            });
        })
    }

    /// A band over the right shoulder if `side` is 1, or the left if it is -1, to the other hip.
    pub fn baldric(&mut self, cloth: Cloth, side: f32, half_width: f32) -> &mut Self {
        if self.detail == Detail::Far {
            return self;
        }
        let (sides, out) =
            (self.detail.pick([0, 4, 8, 12]), self.detail.pick([0.0, 0.05, 0.022, 0.018]) + 0.002 * side);
        self.on_body(cloth, |builder| {
            builder.grid((2, sides), true, |row, column| {
                let turn = share(column, sides);
                (
                    on_trunk(turn, 0.73 - side * 0.18 * (turn * TAU).sin() + [-half_width, half_width][row], out),
                    Vec3::ONE,
                )
            });
        })
    }

    pub fn sash(&mut self, cloth: Cloth) -> &mut Self {
        if self.detail >= Detail::Middle {
            let knot = on_trunk(0.14, 0.57, 0.03);
            self.on(HIPS, cloth).sheet(&[knot, knot + vec3(0.03, -0.22, 0.0), knot + vec3(-0.01, -0.18, -0.07)]);
        }
        let out = self.detail.pick([0.09, 0.035, 0.022, 0.02]);
        self.wrap(cloth, &[0.52, self.detail.pick([0.72, 0.62, 0.62, 0.62])], out)
    }

    pub fn belt(&mut self) -> &mut Self {
        if self.detail >= Detail::Middle { self.wrap(Some(LEATHER), &[0.55, 0.6], 0.02) } else { self }
    }

    /// A breastplate, with plates on the shoulders that tell it from above.
    pub fn cuirass(&mut self, metal: Vec3) -> &mut Self {
        match self.detail {
            Detail::Far => return self,
            Detail::Low => return self.wrap(Some(metal), &[0.66, 0.88, 0.97], 0.035),
            _ => self.wrap(Some(metal), &[0.62, 0.78, 0.885, 0.945], 0.026),
        };
        let shape = self.detail.pick([(1, 4), (1, 4), (1, 5), (3, 8)]);
        for (arm, mirror) in ARMS.into_iter().zip(SIDES) {
            self.on(arm, Some(metal)).blob(
                (ARM[0] + vec3(0.0, 0.0, 0.015)) * mirror,
                vec3(0.088, 0.075, 0.085),
                shape,
                0.0,
                0,
            );
        }
        self
    }

    pub fn epaulettes(&mut self) -> &mut Self {
        for mirror in SIDES.into_iter().filter(|_| self.detail > Detail::Low).collect::<Vec<_>>() {
            self.on(CHEST, Some(GOLD)).lathe(
                vec3(0.0, 0.87, 0.165) * mirror,
                6,
                &[(0.072, 0.0), (0.062, 0.05), (0.0, 0.065)],
            );
        }
        self
    }

    pub fn cape(&mut self) -> &mut Self {
        let (columns, fold) = (self.detail.pick([2, 3, 5, 9]), self.fold());
        self.between([CHEST, CLOTH], (0.8, 0.05), TEAM, |builder| {
            builder.two_sided(|builder| {
                builder.grid((3, columns), false, |row, column| {
                    let (outward, fold) =
                        (spoke(0.3.lerp(0.7, share(column, columns - 1))), fold(column) * [1.0, 0.3, 0.0][row]);
                    let (y, radii) =
                        [(0.2, vec3(0.3, 0.0, 0.3)), (0.88, vec3(0.16, 0.0, 0.23)), (0.96, Vec3::splat(0.07))][row];
                    ((outward * radii * (1.0 + 0.08 * fold)).with_y(y), Vec3::splat(0.9 + 0.12 * fold))
                });
            });
        })
    }

    pub fn skirt(&mut self, colour: Vec3) -> &mut Self {
        let (sides, fold) = (self.detail.pick([4, 6, 10, 16]), self.fold());
        for (cloth, heights) in [(Some(LINEN), [0.1, 0.15]), (TEAM, [0.15, 0.22]), (Some(colour), [0.22, 0.6])] {
            self.on(HIPS, cloth).grid((2, sides), true, |row, side| {
                let down = f32::inverse_lerp(0.6, 0.1, heights[row]);
                let radius = 0.125.lerp(0.3 + 0.025 * fold(side), down.powf(0.7));
                (
                    (spoke(share(side, sides)) * radius).with_y(heights[row]),
                    Vec3::splat(0.95 + 0.12 * fold(side) * down),
                )
            });
        }
        self
    }
}
