//! Weapons, and what else people carry.

use std::f32::consts::FRAC_PI_2;

use independencia_engine::glam::{Affine3A, Quat, Vec3, vec3};

use super::body::{TEAM, Tailor};
use super::rig::{CHEST, HAND, HIPS, SHIELD, SIDES, TOOL};
use crate::models::paint::{BLACK, DARK_WOOD, GOLD, IRON, LEAF, LEATHER, LINEN, STEEL, STONE, STRAW, WOOD};
use crate::models::shapes::{Detail, Shapes};

impl Tailor<'_> {
    /// Through the right hand. Each point is a distance ahead of it, a height and a radius.
    fn shaft(&mut self, colour: Vec3, points: &[(f32, f32, f32)]) -> &mut Self {
        let (sides, bolder) = (self.thin().min(5), self.detail.pick([2.0, 1.5, 1.15, 1.0]));
        let path: Vec<_> = points.iter().map(|&(x, y, radius)| (HAND + vec3(x, y, 0.0), radius * bolder)).collect();
        self.on(TOOL, Some(colour)).tube(&path, sides);
        self
    }

    /// Steel with a diamond's section, so that it shows from every side. Each point is as a shaft's.
    fn steel(&mut self, points: &[(f32, f32, f32)]) -> &mut Self {
        if self.detail <= Detail::Low {
            let (widest, tip) = (points[points.len() - 2].2, points[points.len() - 1]);
            return self.shaft(STEEL, &[(0.0, 0.0, widest * 0.7), tip]);
        }
        self.on(TOOL, Some(STEEL)).grid((points.len(), 4), true, |row, side| {
            let (x, y, half_width) = points[row];
            let across = [Vec3::Y, Vec3::Z * 0.45, -Vec3::Y, -Vec3::Z * 0.45][side];
            (HAND + vec3(x, y, 0.0) + across * half_width, Vec3::splat([0.8, 1.0, 1.1, 0.9][side]))
        });
        self
    }

    pub fn sword(&mut self, length: f32, half_width: f32) -> &mut Self {
        if self.detail >= Detail::Middle {
            let (guard, reach) = (HAND + Vec3::X * 0.06, Vec3::Y * half_width * 2.8);
            self.on(TOOL, Some(GOLD)).beam(guard - reach, guard + reach, 0.018);
        }
        if self.detail == Detail::Near {
            self.shaft(DARK_WOOD, &[(-length * 0.14, 0.0, 0.018), (0.06, 0.0, 0.018)]);
            self.builder.colour(GOLD).ball(HAND - Vec3::X * length * 0.14, 0.026, 5);
        }
        self.steel(&[(0.06, 0.0, half_width), (length * 0.86, 0.0, half_width * 0.85), (length, 0.0, 0.0)])
    }

    pub fn machete(&mut self) -> &mut Self {
        if self.detail == Detail::Near {
            self.shaft(DARK_WOOD, &[(-0.08, -0.01, 0.022), (0.07, 0.0, 0.02)]);
        }
        self.steel(&[(0.06, 0.0, 0.028), (0.28, -0.012, 0.042), (0.45, -0.005, 0.058), (0.56, 0.055, 0.0)])
    }

    pub fn musket(&mut self) -> &mut Self {
        match self.detail {
            Detail::Far => return self.shaft(DARK_WOOD, &[(-0.2, 0.0, 0.03), (1.1, 0.0, 0.0)]),
            Detail::Low => self.shaft(WOOD, &[(-0.2, 0.0, 0.035), (0.8, 0.02, 0.018)]),
            _ => self.shaft(WOOD, &[(-0.2, -0.03, 0.0), (-0.19, -0.03, 0.05), (0.0, 0.0, 0.024), (0.66, 0.012, 0.019)]),
        };
        if self.detail >= Detail::Middle {
            self.shaft(IRON * 1.5, &[(0.05, 0.028, 0.015), (0.8, 0.028, 0.013)]);
        }
        for x in [0.3, 0.56].into_iter().filter(|_| self.detail == Detail::Near).collect::<Vec<_>>() {
            self.shaft(GOLD, &[(x, 0.015, 0.031), (x + 0.025, 0.015, 0.031)]);
        }
        self.shaft(STEEL, &[(0.78, 0.02, 0.02), (1.08, 0.02, 0.0)])
    }

    pub fn hoe(&mut self) -> &mut Self {
        let end = HAND + Vec3::X * 0.66;
        self.shaft(
            WOOD * 1.2,
            &[(-0.16, 0.0, 0.018), (0.69, 0.0, if self.detail == Detail::Far { 0.0 } else { 0.018 })],
        );
        if self.detail > Detail::Far {
            let corners =
                [vec3(0.0, 0.0, 0.03), vec3(-0.05, -0.19, 0.075), vec3(-0.05, -0.19, -0.075), vec3(0.0, 0.0, -0.03)];
            self.on(TOOL, Some(IRON * 1.6)).sheet(&corners.map(|corner| end + corner));
        }
        self
    }

    /// With a bag of stones at the hip.
    pub fn sling(&mut self) -> &mut Self {
        if self.detail > Detail::Far {
            self.shaft(STRAW, &[(0.0, 0.0, 0.011), (0.38, 0.0, 0.011)]);
            self.on(TOOL, Some(STONE)).blob(HAND + Vec3::X * 0.4, Vec3::splat(0.058), (1, 4), 0.0, 0);
        }
        if self.detail > Detail::Low {
            let sides = self.thin() as u32 + 1;
            self.on(HIPS, Some(STRAW * 0.8)).lathe(
                vec3(0.0, 0.36, 0.19),
                sides,
                &[(0.0, 0.0), (0.08, 0.03), (0.065, 0.17)],
            );
            self.builder.colour(STONE).lathe(vec3(0.0, 0.52, 0.19), sides, &[(0.065, 0.0), (0.0, 0.04)]);
        }
        self
    }

    pub fn shield(&mut self) -> &mut Self {
        let (sides, detail) = (self.detail.pick([4, 6, 8, 14]), self.detail);
        let space =
            Affine3A::from_rotation_translation(Quat::from_rotation_z(-FRAC_PI_2), HAND * SIDES[0] + Vec3::X * 0.05);
        self.on(SHIELD, Some(STEEL * 0.8)).within(space, |builder| {
            if detail <= Detail::Low {
                builder.colour(STEEL);
                builder.two_sided(|builder| _ = builder.lathe(Vec3::ZERO, sides, &[(0.23, 0.0), (0.0, 0.06)]));
                return;
            }
            builder.lathe(Vec3::ZERO, sides, &[(0.215, 0.0), (0.165, 0.028)]);
            builder.tinted(Vec3::ONE).lathe(Vec3::ZERO, sides, &[(0.165, 0.028), (0.06, 0.05)]);
            builder.colour(GOLD).lathe(Vec3::ZERO, sides, &[(0.06, 0.05), (0.0, 0.1)]);
            builder.colour(WOOD).lathe(Vec3::ZERO, sides, &[(0.0, 0.0), (0.215, 0.0)]);
        });
        self
    }

    /// A basket of tobacco leaves, on the back.
    pub fn basket(&mut self) -> &mut Self {
        if self.detail > Detail::Far {
            let (foot, sides) = (vec3(-0.25, 0.56, 0.0), self.round().min(8) as u32);
            self.on(CHEST, Some(STRAW * 0.78)).lathe(foot, sides, &[(0.09, 0.0), (0.14, 0.3)]);
            self.builder.colour(LEAF[1] * 0.85).lathe(foot, sides, &[(0.14, 0.3), (0.0, 0.37)]);
            if self.detail == Detail::Near {
                for (radius, y) in [(0.112, 0.09), (0.128, 0.18), (0.148, 0.285)] {
                    self.builder.colour(WOOD).lathe(foot, sides, &[(radius, y), (radius + 0.004, y + 0.028)]);
                }
            }
        }
        self
    }

    /// With a rolled blanket, and a cartridge box.
    pub fn knapsack(&mut self) -> &mut Self {
        if self.detail >= Detail::Middle {
            let roll = [(-0.14, 0.0), (-0.135, 0.048), (0.135, 0.048), (0.14, 0.0)]
                .map(|(z, radius)| (vec3(-0.165, 0.87, z), radius));
            let sides = self.thin();
            self.on(CHEST, Some(LEATHER * 1.15)).block(vec3(-0.2, 0.66, -0.095), vec3(-0.1, 0.83, 0.095));
            self.builder.colour(LINEN * 0.85).tube(&roll, sides);
        }
        if self.detail == Detail::Near {
            self.on(HIPS, Some(BLACK)).block(vec3(-0.08, 0.46, 0.15), vec3(0.04, 0.55, 0.2));
        }
        self
    }

    pub fn neckerchief(&mut self) -> &mut Self {
        if self.detail > Detail::Far { self.wrap(TEAM, &[0.885, 0.975], 0.035) } else { self }
    }
}
