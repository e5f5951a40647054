//! One unit as it is shown: where it is between two views, and what it is seen to do.

use independencia_engine::Playback;
use independencia_engine::glam::{Vec2, Vec3, ivec2};
use independencia_world::{Activity, Offset, TICKS_PER_SECOND, Tick, UnitView};

use super::land::{heading_of, place_of, step_of};
use crate::art::noise::chance;
use crate::art::people::Action;

/// A correction from the server is gone after this many ticks, most of it early.
const CORRECTION_TICKS: f32 = 5.0;
/// A larger correction is a jump, and is shown as one.
const MAX_CORRECTION_TILES: f32 = 3.0;
const TURN_RADIANS_PER_SECOND: f32 = 11.0;
const FADE_SECONDS: f32 = 0.14;
/// The speed, in tiles a second, that the walk's strides were made for.
const STRIDE_SPEED: f32 = 2.3;

pub struct Figure {
    pub unit: UnitView,
    /// Where its feet were in the last frame.
    pub position: Vec3,
    pub heading: Vec2,
    /// Whether the chosen point of view sees it.
    pub in_sight: bool,
    /// Seconds since it was last hurt.
    pub since_hurt: f32,
    tick: Tick,
    /// What is left, at `corrected_at`, of the gap between where it was shown and where the server had it.
    correction: Vec2,
    corrected_at: f64,
    action: Action,
    progress: f32,
    fading: Option<(Playback, f32)>,
    is_victor: bool,
    /// The heading that it turns towards.
    facing: Vec2,
    quirk: f32,
}

impl Figure {
    pub fn new(unit: UnitView, tick: Tick) -> Self {
        let (facing, quirk) = (heading_of(unit.facing), chance(ivec2(unit.id.0.cast_signed(), 0), 0));
        Self {
            unit,
            position: Vec3::ZERO,
            heading: facing,
            in_sight: true,
            since_hurt: f32::INFINITY,
            tick,
            correction: Vec2::ZERO,
            corrected_at: f64::from(tick),
            action: Action::Idle,
            progress: quirk,
            fading: None,
            is_victor: false,
            facing,
            quirk,
        }
    }

    /// From 0 to 1, and its own, so that neighbours are out of step.
    pub fn quirk(&self) -> f32 {
        self.quirk
    }

    /// Takes the next view's news without moving from where the last view left it.
    pub fn follow(&mut self, unit: UnitView, tick: Tick) {
        let then = f64::from(self.tick);
        let shown = self.place_at(then);
        if unit.hp < self.unit.hp {
            self.since_hurt = 0.0;
        }
        if unit.facing != self.unit.facing {
            self.facing = heading_of(unit.facing);
        }
        (self.unit, self.tick, self.correction, self.corrected_at) = (unit, tick, Vec2::ZERO, then);
        let gap = shown - self.place_at(then);
        self.correction =
            if gap.length_squared() < MAX_CORRECTION_TILES * MAX_CORRECTION_TILES { gap } else { Vec2::ZERO };
    }

    pub fn place_at(&self, shown_tick: f64) -> Vec2 {
        let reckoned =
            place_of(self.unit.pos) + step_of(self.unit.velocity) * (shown_tick - f64::from(self.tick)) as f32;
        let left = (1.0 - (shown_tick - self.corrected_at) as f32 / CORRECTION_TICKS).clamp(0.0, 1.0);
        reckoned + self.correction * left * left
    }

    pub fn start(&mut self, action: Action) {
        self.fading = Some((self.playback(), 1.0));
        (self.action, self.progress) = (action, if action.repeats() { self.quirk() } else { 0.0 });
    }

    /// No view will follow, so it must not go on with what it was doing.
    pub fn stand_down(&mut self, has_won: bool) {
        (self.unit.velocity, self.unit.activity, self.is_victor) = (Offset::ZERO, Activity::Watching, has_won);
    }

    pub fn animate(&mut self, seconds: f32) {
        self.since_hurt += seconds;
        if self.heading != self.facing {
            let (turn, most) = (self.heading.angle_to(self.facing), TURN_RADIANS_PER_SECOND * seconds);
            let turned = || Vec2::from_angle(most.copysign(turn)).rotate(self.heading).normalize();
            self.heading = if turn.abs() <= most { self.facing } else { turned() };
        }

        let wanted = match self.unit.activity {
            _ if self.is_victor => Action::Cheer,
            _ if self.unit.velocity != Offset::ZERO => Action::Walk,
            Activity::Attacking | Activity::Holding => Action::Ready,
            Activity::Building => Action::Build,
            Activity::Watching | Activity::Walking => Action::Idle,
        };
        let is_busy = !self.action.repeats() && self.progress < 1.0;
        if !is_busy && (wanted != self.action || !wanted.repeats()) {
            self.start(wanted);
        }
        let pace = match self.action {
            Action::Walk => (step_of(self.unit.velocity).length() * TICKS_PER_SECOND as f32 / STRIDE_SPEED).max(0.5),
            _ => 0.9 + 0.2 * self.quirk(),
        };
        self.progress += seconds * pace / self.action.seconds();
        if self.progress >= 1.0 && self.action.repeats() {
            self.progress = self.progress.fract();
        }
        let faded = self.fading.map(|(before, share)| (before, share - seconds / FADE_SECONDS));
        self.fading = faded.filter(|&(_, share)| share > 0.0);
    }

    pub fn playback(&self) -> Playback {
        Playback { clip: self.action as usize, progress: self.progress }
    }

    pub fn fading(&self) -> Option<(Playback, f32)> {
        self.fading
    }
}

#[cfg(test)]
mod tests {
    use independencia_world::{Pos, Side, TILE};

    use super::*;
    use crate::battlefield::fixtures::unit;

    #[test]
    fn a_correction_is_spread_over_time_and_then_gone() {
        let walking =
            |x, y| UnitView { pos: Pos::new(x, y), velocity: Offset::new(100, 0), ..unit(1, Side::Spanish, 0, 0) };
        let mut figure = Figure::new(walking(0, 0), 0);
        let mut last = figure.place_at(0.0);
        for tick in 1..30 {
            let sideways = if tick >= 5 { TILE / 8 } else { 0 };
            figure.follow(walking(tick * 100, sideways), tick as Tick);
            for quarter in 1..=4 {
                let place = figure.place_at(f64::from(tick - 1) + f64::from(quarter) / 4.0);
                assert!((place.x - last.x - 25.0 / 1024.0).abs() < 1e-4 && (place.y - last.y).abs() < 0.015);
                last = place;
            }
        }
        assert!((last.y - 0.125).abs() < 1e-3);
    }
}
