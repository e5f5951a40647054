//! Moving through the match: by steps, by marks and by dragging.

use independencia_protocol::replay::{Mark, Moment, Sample};
use independencia_world::{TICKS_PER_SECOND, Tick};

use super::Watch;

/// A mark is gone to this long before it happens, so that it is seen coming.
const LEAD_TICKS: Tick = 5 * TICKS_PER_SECOND;
/// Going back within this of a mark's lead goes on to the one before.
const GRACE_TICKS: Tick = 2 * TICKS_PER_SECOND;
/// While a replay's length is hidden, the timeline grows by this much at a time.
const HIDDEN_STEP_TICKS: Tick = 180 * TICKS_PER_SECOND;

/// The timeline is being dragged. It keeps its scale and stands still meanwhile.
#[derive(Clone, Copy)]
pub struct Scrub {
    span: (Tick, Tick),
    was_paused: bool,
}

impl Watch {
    pub fn is_at_the_end(&self) -> bool {
        self.playback.summary().is_some_and(|summary| self.playback.moment() >= f64::from(summary.last_tick))
    }

    /// Whether it has shown all that the server has sent.
    pub fn has_caught_up(&self) -> bool {
        self.playback.range().is_some_and(|range| self.playback.moment() >= f64::from(*range.end()))
    }

    pub fn hides_length(&self) -> bool {
        self.hides_spoilers && self.playback.summary().is_some_and(|summary| self.farthest < summary.last_tick)
    }

    /// The ticks at the two ends of the timeline, which are never the same.
    pub fn span(&self) -> (Tick, Tick) {
        let (first, last) = self.playback.range().map_or((0, 0), |range| range.into_inner());
        let last = match self.hides_length() {
            true => (self.farthest / HIDDEN_STEP_TICKS + 2).saturating_mul(HIDDEN_STEP_TICKS),
            false => last,
        };
        self.scrub.map_or((first.min(last.saturating_sub(1)), last.max(1)), |scrub| scrub.span)
    }

    /// Those that may be shown. With spoilers hidden, a battle that is being fought does not say how it ends.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        let known = if self.hides_spoilers { self.playback.tick() } else { Tick::MAX };
        let told = move |&mark: &Mark| match mark.moment {
            Moment::Battle { until, .. } if until > known => {
                Mark { moment: Moment::Battle { until: known, fallen: Default::default() }, ..mark }
            }
            _ => mark,
        };
        self.playback.annals().marks().iter().take_while(move |mark| mark.tick <= known).map(told)
    }

    /// Those that may be shown.
    pub fn samples(&self) -> &[Sample] {
        self.playback.annals().samples_until(if self.hides_spoilers { self.playback.tick() } else { Tick::MAX })
    }

    /// The next one forward or back. Asking for it is no spoiler.
    pub(super) fn next_mark(&self, is_forward: bool) -> Option<Mark> {
        let (mut marks, now) = (self.playback.annals().marks().iter().copied(), self.playback.tick());
        match is_forward {
            true => marks.find(|mark| lead_up_to(mark) > now),
            false => marks.rfind(|mark| lead_up_to(mark).saturating_add(GRACE_TICKS) < now),
        }
    }

    pub fn is_scrubbing(&self) -> bool {
        self.scrub.is_some()
    }

    /// Call it in every frame, with the tick under the pointer while the timeline is held.
    pub fn scrub(&mut self, held: Option<Tick>) {
        let Some(tick) = held else {
            let Some(Scrub { span, was_paused }) = self.scrub.take() else { return };
            self.playback.set_paused(was_paused);
            if !was_paused && !self.is_replay() && self.playback.tick() >= span.1 {
                self.playback.go_live();
            }
            return;
        };
        self.scrub = self.scrub.or(Some(Scrub { span: self.span(), was_paused: self.playback.is_paused() }));
        self.playback.set_paused(true);
        self.playback.seek(tick);
    }
}

pub(super) fn lead_up_to(mark: &Mark) -> Tick {
    mark.tick.saturating_sub(LEAD_TICKS)
}
