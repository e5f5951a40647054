//! A limit on how often a client may do something, counted in ticks.

use independencia_protocol::Refusal;
use independencia_world::{TICKS_PER_SECOND, Tick};

#[derive(Clone, Copy)]
pub struct Allowance {
    per_second: u32,
    burst: u32,
    /// In parts of which one tick adds `per_second`.
    used: u32,
    at: Tick,
}

impl Allowance {
    /// A fast player gives 6 orders a second. An order counts once more for each thousand units.
    pub const ORDERS: Self = Self::new(60, 240);
    pub const CHAT_LINES: Self = Self::new(1, 8);
    /// Everything but orders; a join counts as ten, since it is answered with a map, and so does a look at the saves.
    pub const REQUESTS: Self = Self::new(20, 100);
    /// Three saves at once, and then one in five seconds, since each holds the match up for a moment.
    pub const SAVES: Self = Self::new(1, 3 * Self::SAVE_COST);
    pub const SAVE_COST: u32 = 5;

    const fn new(per_second: u32, burst: u32) -> Self {
        Self { per_second, burst, used: 0, at: 0 }
    }

    pub fn spend(&mut self, cost: u32, now: Tick) -> Result<(), Refusal> {
        self.used = self.used.saturating_sub(now.saturating_sub(self.at).saturating_mul(self.per_second));
        self.at = now;
        let used = self.used + cost.min(self.burst) * TICKS_PER_SECOND;
        if used > self.burst * TICKS_PER_SECOND {
            return Err(Refusal::TooFast);
        }
        self.used = used;
        Ok(())
    }
}
