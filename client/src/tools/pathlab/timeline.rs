//! The step that both searches have come to, and how it moves when they are played.

use independencia_engine::egui::remap_clamp;

/// The shorter search gets at least this much of the track, or the longer would leave it less than a pixel.
const SHORTER_SHARE: f32 = 0.35;
const PLAYING_SECONDS: f32 = 12.0;
/// A search of few steps is not drawn out to the whole time.
const LEAST_STEPS_A_SECOND: f32 = 2.0;

pub struct Timeline {
    step: usize,
    /// The last step of each search.
    ends: [usize; 2],
    /// How far along the track it has played, which is finer than a step.
    playing: Option<f32>,
    pub speed: f32,
}

impl Timeline {
    pub fn new(ends: [usize; 2]) -> Self {
        Self { step: ends[0].max(ends[1]), ends, playing: None, speed: 1.0 }
    }

    /// New searches are shown at their end.
    pub fn replace(&mut self, ends: [usize; 2]) {
        *self = Self { speed: self.speed, ..Self::new(ends) };
    }

    pub fn step(&self) -> usize {
        self.step
    }

    pub fn ends(&self) -> [usize; 2] {
        self.ends
    }

    pub fn last(&self) -> usize {
        self.ends[0].max(self.ends[1])
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn step_by(&mut self, steps: isize) {
        if steps != 0 {
            (self.step, self.playing) = (self.step.saturating_add_signed(steps).min(self.last()), None);
        }
    }

    pub fn scrub(&mut self, share: f32) {
        (self.step, self.playing) = (self.step_at(share), None);
    }

    /// From the end, it plays from the beginning.
    pub fn play_or_pause(&mut self) {
        let from = if self.step == self.last() { 0.0 } else { self.share_of(self.step) };
        self.playing = self.playing.is_none().then_some(from);
    }

    pub fn advance(&mut self, seconds: f32) {
        let Some(share) = self.playing else { return };
        let share = share + seconds * self.speed / PLAYING_SECONDS.min(self.last() as f32 / LEAST_STEPS_A_SECOND);
        (self.step, self.playing) = (self.step_at(share), Some(share).filter(|&share| share < 1.0));
    }

    /// The step at which the shorter search ends, and its place on the track.
    fn knee(&self) -> (f32, f32) {
        let shorter = self.ends[0].min(self.ends[1]) as f32;
        (shorter, (shorter / self.last() as f32).max(SHORTER_SHARE))
    }

    pub fn share_of(&self, step: usize) -> f32 {
        let ((knee, at), step) = (self.knee(), step as f32);
        if step <= knee { step / knee * at } else { remap_clamp(step, knee..=self.last() as f32, at..=1.0) }
    }

    fn step_at(&self, share: f32) -> usize {
        let ((knee, at), share) = (self.knee(), share.clamp(0.0, 1.0));
        let step =
            if share <= at { share / at * knee } else { remap_clamp(share, at..=1.0, knee..=self.last() as f32) };
        step.round() as usize
    }
}
