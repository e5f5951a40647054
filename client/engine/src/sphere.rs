//! Spheres, for picking things and for finding which of them collide.

use glam::Vec3;

use crate::Ray;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    pub centre: Vec3,
    pub radius: f32,
}

impl Sphere {
    pub fn touches(&self, other: Sphere) -> bool {
        self.centre.distance(other.centre) <= self.radius + other.radius
    }

    /// Whether it touches the other anywhere along a step, so that nothing is fast enough to pass through.
    pub fn meets(&self, step: Vec3, other: Sphere) -> bool {
        let along = (other.centre - self.centre).dot(step) / step.length_squared().max(f32::MIN_POSITIVE);
        Sphere { centre: self.centre + step * along.clamp(0.0, 1.0), ..*self }.touches(other)
    }

    /// How far along the ray it enters.
    pub fn hit(&self, ray: Ray) -> Option<f32> {
        let along = (self.centre - ray.origin).dot(ray.direction);
        let half_chord = (self.radius.powi(2) - ray.at(along).distance_squared(self.centre)).sqrt();
        (along + half_chord >= 0.0).then_some((along - half_chord).max(0.0))
    }
}

impl Ray {
    /// The thing whose sphere it enters first.
    pub fn pick<T>(&self, things: impl IntoIterator<Item = (T, Sphere)>) -> Option<T> {
        let hits = things.into_iter().filter_map(|(thing, sphere)| Some((thing, sphere.hit(*self)?)));
        hits.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(thing, _)| thing)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    fn ball(x: f32, y: f32) -> Sphere {
        Sphere { centre: vec3(x, y, 0.0), radius: 1.0 }
    }

    #[test]
    fn a_ray_picks_the_nearest_sphere_in_front_of_it() {
        let ray = Ray { origin: Vec3::ZERO, direction: Vec3::X };
        let spheres = [ball(9.0, 0.0), ball(-3.0, 0.0), ball(2.0, 1.1), ball(5.0, 0.0)];
        assert_eq!(spheres.map(|sphere| sphere.hit(ray)), [Some(8.0), None, None, Some(4.0)]);
        assert_eq!(ray.pick(spheres.into_iter().enumerate()), Some(3));
        assert_eq!(ball(-0.5, 0.0).hit(ray), Some(0.0));
    }

    #[test]
    fn a_fast_sphere_meets_what_it_passes_and_nothing_beyond() {
        let others = [ball(50.0, 1.9), ball(50.0, 2.1), ball(102.1, 0.0), ball(-2.1, 0.0)];
        assert_eq!(others.map(|other| ball(0.0, 0.0).meets(Vec3::X * 100.0, other)), [true, false, false, false]);
        assert!(ball(0.0, 0.0).meets(Vec3::ZERO, ball(2.0, 0.0)));
    }
}
