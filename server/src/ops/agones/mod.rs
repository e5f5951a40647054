//! The life of a server in an Agones fleet: ready, healthy, so many rooms taken, and shut down when drained.

mod bookings;
mod sidecar;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use independencia_protocol::Fingerprint;

use self::bookings::Bookings;
pub use self::sidecar::Sidecar;
use crate::Operator;

/// Well within the health period of the fleet's manifest.
const PERIOD: Duration = Duration::from_secs(1);
/// Agones never removes a server that has been allocated, so an empty one must go by itself.
const MAX_IDLE: Duration = Duration::from_mins(5);

struct Member {
    sidecar: Sidecar,
    operator: Operator,
    bookings: Bookings,
    fingerprint: Fingerprint,
    is_ready: bool,
    is_allocated: bool,
    busy_at: Option<Instant>,
}

/// Reports on a thread of its own. Matches go on whatever becomes of the sidecar.
pub fn join_fleet(sidecar: Sidecar, operator: Operator, fingerprint: Fingerprint) -> Result<()> {
    let bookings = Bookings::default();
    let mut member =
        Member { sidecar, operator, bookings, fingerprint, is_ready: false, is_allocated: false, busy_at: None };
    thread::Builder::new().name("agones".into()).spawn(move || {
        let mut was_failing = false;
        loop {
            let outcome = member.report(Instant::now());
            match (&outcome, std::mem::replace(&mut was_failing, outcome.is_err())) {
                (Err(error), false) => tracing::warn!("cannot report to Agones, and will go on trying: {error:#}"),
                (Ok(()), true) => tracing::info!("Agones answers"),
                _ => {}
            }
            thread::sleep(PERIOD);
        }
    })?;
    Ok(())
}

impl Member {
    fn report(&mut self, now: Instant) -> Result<()> {
        if self.operator.is_responsive() {
            self.sidecar.post("health")?;
        }
        let taken = self.count_rooms(now)?;
        if !self.is_ready {
            self.sidecar.annotate("fingerprint", &self.fingerprint.to_string())?;
            self.sidecar.post("ready")?;
            self.is_ready = true;
        }
        if taken > 0 {
            self.busy_at = Some(now);
        }
        // Players can come with no allocation, and a fleet that shrinks removes any server that is only ready.
        if self.busy_at.is_some() && !self.is_allocated {
            self.sidecar.post("allocate")?;
            self.is_allocated = true;
        }
        if self.busy_at.is_some_and(|busy_at| now - busy_at > MAX_IDLE) {
            self.operator.set_draining(true);
        }
        Ok(())
    }

    /// Brings the counter up to date, and returns how many rooms are open or promised.
    fn count_rooms(&mut self, now: Instant) -> Result<i64> {
        let mut counter = self.sidecar.rooms()?;
        let capacity = if self.operator.is_draining() { 0 } else { self.operator.max_matches() as i64 };
        if counter.capacity != capacity {
            counter = self.sidecar.change_rooms("capacity", capacity)?;
        }
        let (open, ever_opened) = (self.operator.matches().len() as i64, self.operator.matches_opened());
        let taken = open + self.bookings.update(counter.count, ever_opened, now);
        // A difference, so that an allocation made meanwhile is not overwritten.
        let difference = taken.min(capacity) - counter.count;
        if difference != 0 {
            self.sidecar.change_rooms("countDiff", difference)?;
            self.bookings.note_change(difference);
        }
        Ok(taken)
    }
}
