//! Hats, weapons and what else people carry.

use std::f32::consts::FRAC_PI_2;

use independencia_engine::glam::{Affine3A, Quat, Vec3, vec3};
use independencia_world::Side;

use super::body::{Detail, HAND, HEAD, LEFT_ARM, TO_LEFT, TOOL, TORSO, Tailor};
use crate::art::flags;
use crate::art::palette::{DARK_WOOD, GOLD, LEATHER, LINEN, STEEL, STONE, STRAW, WOOD};

/// Hats sit back on the head, so that a camera above still sees a face and a body.
fn hat_space() -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_z(0.2), HEAD + vec3(-0.02, 0.075, 0.0))
}

impl Tailor<'_> {
    fn hat(&mut self, colour: Option<Vec3>, outline: &[(f32, f32)]) -> &mut Self {
        let sides = self.round() + 1;
        let ends = [outline[0], (0.0, outline[outline.len() - 1].1)];
        let outline = if self.detail == Detail::Far { &ends } else { outline };
        // Seen from below in a portrait, or on the fallen.
        let underside = (self.detail == Detail::Near).then_some([(0.0, outline[0].1), outline[0]]);
        self.on(TORSO, colour).within(hat_space(), |builder| {
            builder.lathe(Vec3::ZERO, sides, outline);
            underside.inspect(|underside| _ = builder.lathe(Vec3::ZERO, sides, underside));
        });
        self
    }

    pub fn brimmed_hat(&mut self, colour: Vec3, brim: f32) -> &mut Self {
        self.hat(Some(colour), &[(brim, 0.0), (0.125, 0.02), (0.1, 0.15), (0.0, 0.16)]);
        if self.detail == Detail::Far { self } else { self.hat(None, &[(0.134, 0.02), (0.122, 0.07)]) }
    }

    pub fn conical_hat(&mut self, colour: Vec3) -> &mut Self {
        self.hat(Some(colour), &[(0.31, -0.03), (0.0, 0.2)])
    }

    pub fn headscarf(&mut self) -> &mut Self {
        self.hat(None, &[(0.15, -0.03), (0.125, 0.07), (0.0, 0.11)]);
        let knot = HEAD + vec3(-0.13, 0.05, 0.0);
        self.on(TORSO, None).sheet(&[knot, knot + vec3(-0.2, -0.12, 0.09), knot + vec3(-0.2, -0.12, -0.09)]);
        self
    }

    pub fn tricorne(&mut self, felt: Vec3, lace: Vec3) -> &mut Self {
        let far = self.detail == Detail::Far;
        self.on(TORSO, Some(felt)).within(hat_space(), |builder| {
            builder.facets(Vec3::ZERO, 3, &[(0.25, 0.1), (0.0, 0.13)]);
            if !far {
                builder.facets(Vec3::ZERO, 3, &[(0.2, -0.02), (0.31, 0.1)]).ball(Vec3::Y * 0.09, 0.1, 5);
                builder.colour(lace).facets(Vec3::ZERO, 3, &[(0.31, 0.1), (0.25, 0.11)]);
            }
        });
        self
    }

    pub fn plume(&mut self, colour: Vec3) -> &mut Self {
        let [root, middle, tip] =
            [vec3(0.0, 0.16, 0.1), vec3(-0.1, 0.33, 0.14), vec3(-0.3, 0.36, 0.16)].map(|at| HEAD + at);
        self.on(TORSO, Some(colour)).rod((root, 0.02), (middle, 0.065), 4).rod((middle, 0.065), (tip, 0.0), 4);
        self
    }

    /// A shaft through the right hand, between two distances ahead of it.
    fn shaft(&mut self, colour: Vec3, from: (f32, f32), to: (f32, f32)) -> &mut Self {
        let sides = self.thin();
        self.on(TOOL, Some(colour)).rod((HAND + Vec3::X * from.0, from.1), (HAND + Vec3::X * to.0, to.1), sides);
        self
    }

    pub fn blade(&mut self, length: f32, half_width: f32) -> &mut Self {
        if self.detail == Detail::Near {
            self.shaft(DARK_WOOD, (-0.1, 0.022), (0.08, 0.022));
            let guard = vec3(0.012, 0.08, 0.025);
            self.on(TOOL, Some(GOLD)).cuboid(HAND + Vec3::X * 0.07 - guard, HAND + Vec3::X * 0.07 + guard);
        }
        if self.detail > Detail::Far {
            self.shaft(STEEL, (0.07, half_width * 0.7), (length * 0.8, half_width));
        }
        let from = if self.detail == Detail::Far { 0.0 } else { length * 0.8 };
        self.shaft(STEEL, (from, half_width), (length, 0.0))
    }

    pub fn musket(&mut self) -> &mut Self {
        self.shaft(WOOD, (-0.22, 0.055), (0.72, 0.028));
        if self.detail == Detail::Near {
            self.shaft(GOLD, (0.3, 0.044), (0.34, 0.044)).shaft(DARK_WOOD, (-0.23, 0.0), (-0.22, 0.055));
        }
        self.shaft(STEEL, (0.72, 0.028), (1.08, 0.0))
    }

    pub fn hoe(&mut self) -> &mut Self {
        let end = HAND + Vec3::X * 0.68;
        self.shaft(WOOD, (-0.2, 0.022), (0.7, 0.022));
        self.on(TOOL, Some(STONE)).sheet(&[end, end + vec3(-0.03, -0.2, 0.08), end + vec3(-0.03, -0.2, -0.08)]);
        self
    }

    pub fn sling(&mut self) -> &mut Self {
        if self.detail > Detail::Far {
            self.shaft(STRAW, (0.0, 0.018), (0.36, 0.018));
            self.on(TOOL, Some(STONE)).ball(HAND + Vec3::X * 0.38, 0.06, 4);
            self.on(TORSO, Some(LEATHER)).ball(vec3(-0.06, 0.42, -0.2), 0.11, 4);
        }
        self
    }

    pub fn shield(&mut self) -> &mut Self {
        let (sides, far) = (self.round() + 1, self.detail == Detail::Far);
        // It faces ahead and a little upward once the arm is raised.
        let facing = Quat::from_rotation_y(0.4) * Quat::from_rotation_z(-FRAC_PI_2 - 0.4);
        let space = Affine3A::from_rotation_translation(facing, HAND * TO_LEFT + vec3(0.05, 0.0, 0.02));
        self.on(LEFT_ARM, Some(LEATHER)).within(space, |builder| {
            builder.lathe(Vec3::ZERO, sides, &[(0.0, 0.0), (0.24, 0.0)]);
            if far {
                builder.colour(STEEL * 0.7).lathe(Vec3::ZERO, sides, &[(0.24, 0.0), (0.0, 0.08)]);
            } else {
                builder.colour(STEEL * 0.85).lathe(Vec3::ZERO, sides, &[(0.24, 0.0), (0.19, 0.03)]);
                builder.colour(LEATHER * 1.25).lathe(Vec3::ZERO, sides, &[(0.19, 0.03), (0.06, 0.06)]);
                builder.colour(STEEL).lathe(Vec3::ZERO, sides, &[(0.06, 0.06), (0.0, 0.11)]);
            }
        });
        self
    }

    pub fn bundle(&mut self) -> &mut Self {
        if self.detail > Detail::Far {
            let sides = self.round();
            self.on(TORSO, Some(LINEN)).ball(vec3(-0.28, 0.68, 0.0), 0.18, sides);
        }
        self
    }

    /// A leader's flag, carried on his back so that he can be found in any crowd.
    pub fn banner(&mut self, side: Side) -> &mut Self {
        flags::banner(self.builder.joint(TORSO), side, vec3(-0.22, 0.4, -0.1), 1.6, 0.62);
        self
    }
}
