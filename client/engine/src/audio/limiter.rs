//! Turns the sound down just before a peak would pass a ceiling, and slowly up again.

use kira::effect::Effect;
use kira::info::Info;
use kira::{Decibels, Frame};

/// The sound is delayed by two such spans, under 3 ms in all, so that the gain is down when the peak comes.
const SPAN_FRAMES: usize = 64;
/// Any quicker and low notes would be distorted.
const RELEASE_SECONDS: f64 = 0.3;

pub struct Limiter {
    ceiling: f32,
    /// The span that is going out and being overwritten by the one that is coming in, and then the one between them.
    spans: [[Frame; SPAN_FRAMES]; 2],
    at: usize,
    /// The gain at the start and the end of the span that is going out.
    ramp: (f32, f32),
}

impl Limiter {
    pub fn new(ceiling: Decibels) -> Self {
        Self { ceiling: ceiling.as_amplitude(), spans: [[Frame::ZERO; SPAN_FRAMES]; 2], at: 0, ramp: (1.0, 1.0) }
    }

    /// Both ends of every ramp suit the whole span that it covers, so every gain on the way does too.
    fn turn_over(&mut self, frame_seconds: f64) {
        self.spans.swap(0, 1);
        let frames = self.spans.as_flattened().iter();
        let peak = frames.fold(self.ceiling, |peak, frame| peak.max(frame.left.abs()).max(frame.right.abs()));
        let (_, gain) = self.ramp;
        let recovery = (1.0 - gain) * (frame_seconds * SPAN_FRAMES as f64 / RELEASE_SECONDS) as f32;
        (self.at, self.ramp) = (0, (gain, (gain + recovery).min(self.ceiling / peak)));
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], frame_seconds: f64, _: &Info) {
        for frame in frames {
            let (from, to) = self.ramp;
            let gain = from + (to - from) * self.at as f32 / SPAN_FRAMES as f32;
            *frame = std::mem::replace(&mut self.spans[0][self.at], *frame) * gain;
            self.at += 1;
            if self.at == SPAN_FRAMES {
                self.turn_over(frame_seconds);
            }
        }
    }
}
