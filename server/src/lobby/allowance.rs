//! A limit on how often a client may do something, counted in ticks.

use independencia_protocol::Refusal;
use independencia_world::{TICKS_PER_SECOND, Tick};

const TICKS_PER_MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;

#[derive(Clone, Copy)]
pub struct Allowance {
    per_minute: u64,
    burst: u32,
    /// In parts of which one tick gives back `per_minute`.
    used: u64,
    at: Tick,
}

impl Allowance {
    /// Enough to try every seat, and then one change in five seconds.
    pub const SEAT_CHANGES: Self = Self::per_minute(12, 10);
    /// Enough to point out a few places at once, and too few to drown an ally in noise.
    pub const PINGS: Self = Self::new(1, 3);
    /// Everything but orders; a join counts as ten, since it is answered with a map, and so does a look at the saves.
    pub const REQUESTS: Self = Self::new(20, 100);
    /// Three saves at once, and then one in five seconds, since each holds the match up for a moment.
    pub const SAVES: Self = Self::new(1, 3 * Self::SAVE_COST);
    pub const SAVE_COST: u32 = 5;

    pub const fn new(per_second: u32, burst: u32) -> Self {
        Self::per_minute(per_second.saturating_mul(60), burst)
    }

    pub const fn per_minute(per_minute: u32, burst: u32) -> Self {
        Self { per_minute: per_minute as u64, burst, used: 0, at: 0 }
    }

    pub fn spend(&mut self, cost: u32, now: Tick) -> Result<(), Refusal> {
        let used = self.used_at(now) + u64::from(cost.min(self.burst)) * TICKS_PER_MINUTE;
        if used > u64::from(self.burst) * TICKS_PER_MINUTE {
            return Err(Refusal::TooFast);
        }
        (self.used, self.at) = (used, self.at.max(now));
        Ok(())
    }

    pub fn refund(&mut self, cost: u32) {
        self.used = self.used.saturating_sub(u64::from(cost) * TICKS_PER_MINUTE);
    }

    /// Whether it is as good as new, so that forgetting it gives nothing away.
    pub fn is_rested(&self, now: Tick) -> bool {
        self.used_at(now) == 0
    }

    fn used_at(&self, now: Tick) -> u64 {
        self.used.saturating_sub(u64::from(now.saturating_sub(self.at)) * self.per_minute)
    }
}
