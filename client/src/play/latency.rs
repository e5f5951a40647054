//! Times an order from the click to the first frame in which someone is seen to obey it, and logs the time.

use std::time::{Duration, Instant};

use independencia_engine::glam::Vec3;
use independencia_world::{Handle, Offset};

use crate::battlefield::Battlefield;

/// An order that has moved nobody by then never will.
const PATIENCE: Duration = Duration::from_secs(3);
/// So many units are watched, however many were ordered.
const SAMPLE: usize = 64;

pub struct Stopwatch {
    ordered: Instant,
    places: Vec<(Handle, Vec3)>,
}

impl Stopwatch {
    /// Only an order to units that all stand still can be timed.
    pub fn start(units: &[Handle], field: &Battlefield, ordered: Instant) -> Option<Self> {
        let standing = |&unit| field.troops.get(unit).filter(|figure| figure.unit.velocity == Offset::ZERO);
        let places =
            units.iter().take(SAMPLE).map(|unit| Some((*unit, standing(unit)?.position))).collect::<Option<_>>()?;
        Some(Self { ordered, places })
    }

    /// To be called when a frame has been presented. Says whether the timing is over.
    pub fn check(&self, field: &Battlefield, round_trip: Duration) -> bool {
        let has_moved_a_point = |&(unit, from): &(Handle, Vec3)| {
            field
                .troops
                .get(unit)
                .is_some_and(|figure| figure.position.distance(from) * field.scene.lens().scale_at(from) >= 1.0)
        };
        let has_moved = self.places.iter().any(has_moved_a_point);
        if has_moved {
            tracing::debug!(
                ms = self.ordered.elapsed().as_millis(),
                round_trip_ms = round_trip.as_millis(),
                "first movement"
            );
        }
        has_moved || self.ordered.elapsed() > PATIENCE
    }
}
