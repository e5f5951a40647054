//! Rooms that an allocation has promised to players who have not opened their match yet.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Time to start the game and open a match.
const HELD_FOR: Duration = Duration::from_mins(2);

#[derive(Default)]
pub struct Bookings {
    made_at: VecDeque<Instant>,
    /// The counter as this server left it. Anything above that is the allocator's doing.
    known_count: i64,
    known_opened: u64,
}

impl Bookings {
    /// Takes the counter as it stands, and how many matches have ever been opened. Returns the bookings that still hold.
    pub fn update(&mut self, count: i64, ever_opened: u64, now: Instant) -> i64 {
        let known_count = std::mem::replace(&mut self.known_count, count);
        self.made_at.extend((known_count..count).map(|_| now));
        let used = ever_opened - std::mem::replace(&mut self.known_opened, ever_opened);
        self.made_at.drain(..self.made_at.len().min(used as usize));
        self.made_at.retain(|&made_at| now - made_at < HELD_FOR);
        self.made_at.len() as i64
    }

    pub fn note_change(&mut self, difference: i64) {
        self.known_count += difference;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_booking_holds_until_a_match_takes_it_or_it_runs_out() {
        let (mut bookings, start) = (Bookings::default(), Instant::now());
        assert_eq!(bookings.update(2, 0, start), 2);
        assert_eq!(bookings.update(2, 1, start + HELD_FOR / 2), 1);
        assert_eq!(bookings.update(2, 1, start + HELD_FOR), 0);
    }

    #[test]
    fn the_servers_own_changes_are_not_bookings() {
        let (mut bookings, now) = (Bookings::default(), Instant::now());
        assert_eq!(bookings.update(0, 1, now), 0);
        bookings.note_change(1);
        assert_eq!(bookings.update(1, 1, now), 0);
        // The match ends just as another is allocated, which leaves the counter where it was.
        bookings.note_change(-1);
        assert_eq!(bookings.update(1, 1, now), 1);
    }
}
