//! Decides which moment of the match to show. It runs as close behind the newest view as the network's jitter allows.
//! When a view is late it goes on past the newest for a moment, so units glide at their last velocity and do not stop.

use std::collections::VecDeque;
use std::sync::Arc;

use independencia_world::{TICKS_PER_SECOND, View};

/// Ticks kept in hand at the worst moment lately seen.
const MARGIN_TICKS: f64 = 0.2;
/// How long the worst moment is remembered.
const WINDOW_SECONDS: f32 = 1.5;
/// Ticks are used up by running this much faster, and saved by running this much slower. The eye notices neither.
const HURRY: f64 = 0.1;
const DAWDLE: f64 = 0.15;
/// How far past the newest view it goes. A unit that had stopped is then less than its own width out.
const MAX_GLIDE_TICKS: f64 = 5.0;
/// Farther behind than this, as after a lost connection or a hidden window, the show skips ahead.
const MAX_LAG_TICKS: f64 = 8.0;
/// Views older than this many are dropped unseen.
const MAX_WAITING_VIEWS: usize = 40;

#[derive(Default)]
pub struct Timeline {
    waiting: VecDeque<Arc<View>>,
    /// The view that the shown moment is heading for.
    current: Option<Arc<View>>,
    shown_tick: f64,
    least_lead: Option<f64>,
    window_seconds: f32,
    /// Negative when it has too few in hand.
    spare_ticks: f64,
    is_held: bool,
}

impl Timeline {
    pub fn push(&mut self, view: Arc<View>) {
        // A server that has restarted goes back in time.
        if self.newest().is_none_or(|newest| view.tick < newest.tick) {
            *self = Self { shown_tick: f64::from(view.tick), ..Self::default() };
        }
        if self.waiting.len() == MAX_WAITING_VIEWS {
            self.waiting.pop_front();
        }
        self.waiting.push_back(view);
    }

    pub fn newest(&self) -> Option<&Arc<View>> {
        self.waiting.back().or(self.current.as_ref())
    }

    pub fn current(&self) -> Option<&Arc<View>> {
        self.current.as_ref()
    }

    pub fn shown_tick(&self) -> f64 {
        self.shown_tick
    }

    /// For an owner with a clock of its own, which from now on sets the moment.
    pub fn hold_at(&mut self, tick: f64) {
        (self.shown_tick, self.is_held) = (tick.min(self.newest().map_or(0.0, |view| view.tick.into())), true);
    }

    pub fn advance(&mut self, seconds: f32) {
        if self.is_held {
            return;
        }
        let Some(view) = self.newest() else { return };
        let (newest, glide) = (f64::from(view.tick), if view.outcome.is_some() { 0.0 } else { MAX_GLIDE_TICKS });
        let ticks = f64::from(seconds) * f64::from(TICKS_PER_SECOND);
        let hurry = self.spare_ticks.clamp(-ticks * DAWDLE, ticks * HURRY);
        self.spare_ticks -= hurry;
        self.shown_tick = (self.shown_tick + ticks + hurry).min(newest + glide);
        if newest - self.shown_tick > MAX_LAG_TICKS {
            (self.shown_tick, self.spare_ticks) = (newest - 1.0, 0.0);
        }

        let lead = newest - self.shown_tick;
        // A late view is what makes the buffer grow.
        if lead < 0.0 {
            self.spare_ticks = self.spare_ticks.min(lead);
        }
        let least_lead = self.least_lead.map_or(lead, |least| least.min(lead));
        self.least_lead = Some(least_lead);
        self.window_seconds += seconds;
        if self.window_seconds > WINDOW_SECONDS {
            if least_lead > MARGIN_TICKS {
                self.spare_ticks = least_lead - MARGIN_TICKS;
            }
            (self.least_lead, self.window_seconds) = (None, 0.0);
        }
    }

    /// The next view that the shown moment has started towards, if there is one.
    pub fn take_due(&mut self) -> Option<Arc<View>> {
        let next_tick = self.waiting.front()?.tick;
        let is_due = |current: &Arc<View>| f64::from(current.tick) < self.shown_tick || current.tick == next_tick;
        self.current.as_ref().is_none_or(is_due).then(|| {
            self.current = self.waiting.pop_front();
            self.current.clone()
        })?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays 100 frames a second. Returns, for each frame, how many ticks the shown moment is behind the server.
    fn lags(seconds: u32, delay_ms: impl Fn(u32) -> u32) -> Vec<f64> {
        let (mut timeline, mut next) = (Timeline::default(), 0);
        let frame = |now_ms: u32| {
            while next * 50 + delay_ms(next) <= now_ms {
                timeline.push(Arc::new(View { tick: next, ..View::default() }));
                next += 1;
            }
            timeline.advance(0.01);
            while timeline.take_due().is_some() {}
            let is_near = |view: &Arc<View>| f64::from(view.tick) + MAX_GLIDE_TICKS >= timeline.shown_tick();
            assert!(timeline.current().is_none_or(is_near));
            f64::from(now_ms) / 50.0 - timeline.shown_tick()
        };
        (0..seconds * 1000).step_by(10).map(frame).collect()
    }

    #[test]
    fn a_steady_link_is_shown_about_one_tick_behind() {
        assert!(lags(5, |_| 0).iter().all(|&lag| lag < 1.3));
    }

    #[test]
    fn jitter_and_lost_packets_neither_stop_the_show_nor_make_it_jump() {
        let jitter: fn(u32) -> u32 = |tick| tick * 7 % 10 * 12;
        for delay_ms in [jitter, |tick| if tick % 70 == 40 { 200 } else { 0 }] {
            let lags = lags(12, delay_ms);
            // A frame is a fifth of a tick.
            assert!(lags.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.2 * DAWDLE + 1e-6));
            assert!(lags.iter().all(|&lag| lag < 5.5));
        }
    }

    #[test]
    fn the_buffer_shrinks_again_after_a_stall() {
        for stall_ms in [300, 3000] {
            let lags = lags(15, |tick| if tick == 20 { stall_ms } else { 0 });
            assert!(lags[lags.len() - 1] < 1.3, "{stall_ms}: {}", lags[lags.len() - 1]);
        }
    }
}
