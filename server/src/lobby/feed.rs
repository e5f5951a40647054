//! Decides which frames one client gets, so that a slow one is never queued for without bound.

use independencia_protocol::limits::{CONFIRM_EVERY_TICKS, MAX_LAG_TICKS};
use independencia_world::Tick;

#[derive(Clone, Copy, Default)]
pub struct Feed {
    /// The tick of the last view that it was sent.
    sent: Option<Tick>,
    confirmed: Tick,
}

pub enum Due {
    Nothing,
    Delta,
    Whole,
}

impl Feed {
    pub fn confirm(&mut self, tick: Tick) {
        self.confirmed = self.confirmed.max(tick.min(self.sent.unwrap_or(0)));
    }

    pub fn confirmed(&self) -> Tick {
        self.confirmed
    }

    /// What to send now that the audience's view is at `tick`.
    pub fn due(&mut self, tick: Tick) -> Due {
        let due = match self.sent {
            Some(sent) if sent == tick => return Due::Nothing,
            Some(sent) if sent + 1 == tick && tick - self.confirmed <= MAX_LAG_TICKS => Due::Delta,
            Some(sent) if self.confirmed + CONFIRM_EVERY_TICKS <= sent => return Due::Nothing,
            _ => {
                self.confirmed = tick;
                Due::Whole
            }
        };
        self.sent = Some(tick);
        due
    }
}
