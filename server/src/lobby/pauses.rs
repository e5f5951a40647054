//! Pauses in a match with several people: a few for each seat, and none for long.

use std::collections::BTreeMap;

use independencia_protocol::{Pause, Refusal};
use independencia_world::{Seat, TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

use crate::config::Config;

/// Time enough to say why, before an opponent may resume.
const RESERVED_TICKS: Tick = 20 * TICKS_PER_SECOND;

pub struct Pauses {
    per_seat: u8,
    length_ticks: Tick,
    used: BTreeMap<Seat, u8>,
    /// Who paused, and when by the room's clock.
    current: Option<(Seat, Tick)>,
}

/// What outlasts a restart. A pause that was running begins again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PauseRecord {
    used: BTreeMap<Seat, u8>,
    paused_by: Option<Seat>,
}

impl Pauses {
    pub fn new(config: &Config) -> Self {
        let length_ticks = config.max_pause_seconds * TICKS_PER_SECOND;
        Self { per_seat: config.pauses_per_seat, length_ticks, used: BTreeMap::new(), current: None }
    }

    pub fn record(&self) -> PauseRecord {
        PauseRecord { used: self.used.clone(), paused_by: self.current.map(|(seat, _)| seat) }
    }

    /// For a room whose clock has not begun.
    pub fn restore(&mut self, PauseRecord { used, paused_by }: PauseRecord) {
        (self.used, self.current) = (used, paused_by.map(|seat| (seat, 0)));
    }

    /// Two who ask at the same moment use one pause between them.
    pub fn begin(&mut self, seat: Seat, clock: Tick) -> Result<(), Refusal> {
        if self.current.is_none() {
            if self.left(seat) == 0 {
                return Err(Refusal::NoPausesLeft);
            }
            *self.used.entry(seat).or_default() += 1;
            self.current = Some((seat, clock));
        }
        Ok(())
    }

    pub fn end(&mut self, seat: Seat, clock: Tick) -> Result<(), Refusal> {
        if let Some(pause) = self.current(clock).filter(|pause| pause.by != seat && pause.seconds_reserved > 0) {
            return Err(Refusal::PauseReserved(pause.seconds_reserved));
        }
        self.current = None;
        Ok(())
    }

    /// Whether what [`Pauses::current`] tells has changed.
    pub fn tick(&mut self, clock: Tick) -> bool {
        let Some((_, began)) = self.current else { return false };
        self.current.take_if(|_| clock - began >= self.length_ticks).is_some()
            || (clock - began).is_multiple_of(TICKS_PER_SECOND)
    }

    pub fn current(&self, clock: Tick) -> Option<Pause> {
        let (by, began) = self.current?;
        let seconds_of = |ticks: Tick| ticks.saturating_sub(clock - began).div_ceil(TICKS_PER_SECOND);
        let seconds_left = seconds_of(self.length_ticks);
        Some(Pause { by, seconds_left, seconds_reserved: seconds_of(RESERVED_TICKS).min(seconds_left) })
    }

    pub fn left(&self, seat: Seat) -> u8 {
        self.per_seat.saturating_sub(self.used.get(&seat).copied().unwrap_or(0))
    }
}
