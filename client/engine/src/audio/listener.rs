//! How loud a place is, and from which side it is heard.

use glam::Vec3;

/// Nothing is heard in one ear alone, which is tiring on headphones.
const WIDEST_PAN: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    pub position: Vec3,
    /// Of length one.
    pub right: Vec3,
    /// Sounds within this distance are at their full level.
    pub near: f32,
    /// Sounds beyond this are not heard.
    pub far: f32,
}

impl Default for Listener {
    fn default() -> Self {
        Self { position: Vec3::ZERO, right: Vec3::X, near: 10.0, far: 100.0 }
    }
}

impl Listener {
    /// From 0 to 1. It falls with distance as in the open air, but reaches nothing at `far`.
    pub fn gain(&self, place: Vec3) -> f32 {
        let distance = self.position.distance(place);
        if distance <= self.near {
            1.0
        } else if distance < self.far {
            self.near / distance * (self.far - distance) / (self.far - self.near)
        } else {
            0.0
        }
    }

    /// Negative to the left.
    pub(super) fn pan(&self, place: Vec3) -> f32 {
        let way = place - self.position;
        WIDEST_PAN * way.dot(self.right) / way.length().max(self.near).max(f32::EPSILON)
    }
}
