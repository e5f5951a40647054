//! Pause and speed, and the room's own clock, which neither of them affects.

use std::time::Duration;

use independencia_protocol::{Pace, Refusal};
use independencia_world::{TICKS_PER_SECOND, Tick};

pub const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND as u64);
/// They are all answered in one tick, which must not fill a client's outbox.
const MAX_ORDERS_IN_PAUSE: u32 = 250;

pub struct Pacer {
    pace: Pace,
    elapsed: Duration,
    orders_in_pause: u32,
}

impl Pacer {
    pub const NORMAL: Self = Self { pace: Pace::NORMAL, elapsed: Duration::ZERO, orders_in_pause: 0 };

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn set(&mut self, pace: Pace) -> Result<(), Refusal> {
        Pace::SPEEDS.contains(&pace.speed_percent).then(|| self.pace = pace).ok_or(Refusal::BadSpeed)
    }

    /// Speed shortens the tick instead of adding steps to it, so views come evenly.
    pub fn tick_length(&self) -> Duration {
        if self.pace.is_paused { TICK } else { TICK * 100 / u32::from(self.pace.speed_percent) }
    }

    /// Whether the match takes a step.
    pub fn tick(&mut self) -> bool {
        self.elapsed += self.tick_length();
        if !self.pace.is_paused {
            self.orders_in_pause = 0;
        }
        !self.pace.is_paused
    }

    /// Since the room opened, in ticks of the normal length.
    pub fn clock(&self) -> Tick {
        (self.elapsed.as_millis() / TICK.as_millis()) as Tick
    }

    /// A huge order costs as much as several.
    pub fn admit_order(&mut self, cost: u32) -> Result<(), Refusal> {
        if self.pace.is_paused && self.orders_in_pause + cost > MAX_ORDERS_IN_PAUSE {
            return Err(Refusal::TooFast);
        }
        self.orders_in_pause += cost * u32::from(self.pace.is_paused);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_holds_fewer_huge_orders_than_small_ones() {
        let admitted = |cost| {
            let mut pacer = Pacer { pace: Pace { is_paused: true, ..Pace::NORMAL }, ..Pacer::NORMAL };
            (0..1000).filter(|_| pacer.admit_order(cost).is_ok()).count()
        };
        assert_eq!([1, 11, 250].map(admitted), [250, 22, 1]);
    }
}
