//! Ways of filming a subject, and a director who chooses among them.
//!
//! An [`Operator`] runs one [`Program`] at a time and gives a [`Framing`] for each frame. A [`Director`] says when to
//! cut, to whom and how. Lengths are counted in the subject's height, so they suit a soldier or an aeroplane.

mod director;
mod operator;
#[cfg(test)]
mod tests;

pub use director::{Cut, Director, Interest};
use glam::{Vec2, Vec3, vec3};
pub use operator::Operator;

use crate::{Lens, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    /// Goes where it is steered, and needs no subject.
    Free,
    Chase,
    Orbit,
    /// Stands still and turns. It is moved up when the subject has left it far behind.
    Post,
    Eyes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    pub id: u64,
    /// Of its lowest point.
    pub position: Vec3,
    pub heading: Vec3,
    pub height: f32,
}

/// What the viewer's hands have asked for in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    /// In free flight: rightward, upward and forward, each at its full speed at 1.
    pub travel: Vec3,
    /// Radians to the right, and down.
    pub turn: Vec2,
    /// Notches nearer. A camera that has no distance narrows its view.
    pub zoom: f32,
}

/// What a camera must keep out of. Places are (x, z).
pub trait Surroundings {
    /// No camera is ever below it.
    fn ground(&self, place: Vec2) -> f32;

    /// The height of what stands on the ground there. A camera that films a subject rises to see over it.
    fn clutter(&self, _place: Vec2) -> f32 {
        0.0
    }

    /// The nearest point that free flight may reach.
    fn confine(&self, eye: Vec3) -> Vec3 {
        eye
    }
}

/// Its water counts as ground.
impl Surroundings for Terrain {
    fn ground(&self, place: Vec2) -> f32 {
        self.height(place).max(self.water.map_or(f32::MIN, |water| water.level))
    }
}

/// Where a camera is and what it takes in. Angles are in radians, and are those of [`crate::Camera`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    pub eye: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub field_of_view: f32,
    /// How far off the things of interest are.
    pub focus_distance: f32,
}

impl Program {
    pub const ALL: [Program; 5] = [Self::Free, Self::Chase, Self::Orbit, Self::Post, Self::Eyes];
}

fn direction(yaw: f32, pitch: f32) -> Vec3 {
    vec3(yaw.sin() * pitch.cos(), -pitch.sin(), -yaw.cos() * pitch.cos())
}

/// The yaw and the pitch.
fn angles(direction: Vec3) -> (f32, f32) {
    (direction.x.atan2(-direction.z), (-direction.y).atan2(direction.x.hypot(direction.z)))
}

impl Framing {
    pub fn of(lens: &Lens) -> Self {
        let ((yaw, pitch), field_of_view) = (angles(lens.forward), lens.field_of_view());
        Self { eye: lens.eye, yaw, pitch, field_of_view, focus_distance: lens.focus_distance }
    }

    pub fn direction(&self) -> Vec3 {
        direction(self.yaw, self.pitch)
    }

    pub fn lens(&self, screen: Vec2) -> Lens {
        Lens::new(self.eye, self.direction(), self.field_of_view, screen).focused_at(self.focus_distance)
    }
}
