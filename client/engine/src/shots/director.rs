//! Decides when to cut, to whom, and with which program.

use glam::Vec3;

use super::Program;

/// No shot is shorter, whatever happens elsewhere.
pub(super) const LEAST_SECONDS: f32 = 4.0;
/// After its subject is gone a shot stays this long, for the viewer to see what became of it.
pub(super) const MOURNING_SECONDS: f32 = 1.5;
/// Another place must be this many times as interesting to be worth leaving for.
const LURE: f32 = 2.0;

/// Each one's program, reach and longest time. The wide ones show where things are, so a new place opens with one.
const SHOTS: [(Program, f32, f32); 8] = [
    (Program::Orbit, 2.2, 9.0),
    (Program::Chase, 1.2, 7.0),
    (Program::Post, 1.0, 6.0),
    (Program::Orbit, 1.0, 7.0),
    (Program::Post, 2.2, 8.0),
    (Program::Eyes, 1.0, LEAST_SECONDS),
    (Program::Orbit, 1.5, 8.0),
    (Program::Chase, 2.0, 7.0),
];
const WIDE_REACH: f32 = 2.0;

/// Something that is going on, and a subject who is in the thick of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interest {
    pub subject: u64,
    pub place: Vec3,
    /// On any scale.
    pub weight: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub subject: u64,
    pub program: Program,
    /// Multiplies the program's distance.
    pub reach: f32,
    /// It is not another view of the same scene.
    pub is_elsewhere: bool,
}

pub struct Director {
    scene_radius: f32,
    shot: usize,
    held_seconds: f32,
    lost_seconds: f32,
    place: Option<Vec3>,
}

impl Director {
    /// What is within `scene_radius` of the subject is the same scene. Its first cut comes at once.
    pub fn new(scene_radius: f32) -> Self {
        Self { scene_radius, shot: SHOTS.len() - 1, held_seconds: f32::MAX, lost_seconds: f32::MAX, place: None }
    }

    /// `subject` is where the one who is being filmed is, unless they are gone.
    pub fn advance(&mut self, seconds: f32, subject: Option<Vec3>, interests: &[Interest]) -> Option<Cut> {
        self.held_seconds += seconds;
        self.lost_seconds = if subject.is_some() { 0.0 } else { self.lost_seconds + seconds };
        self.place = subject.or(self.place);
        if self.held_seconds < LEAST_SECONDS || (subject.is_none() && self.lost_seconds < MOURNING_SECONDS) {
            return None;
        }
        let by_weight = |one: &&Interest, other: &&Interest| one.weight.total_cmp(&other.weight);
        let is_near = |it: &&Interest| self.place.is_some_and(|place| place.distance(it.place) < self.scene_radius);
        let best = interests.iter().max_by(by_weight)?;
        let here = interests.iter().filter(is_near).max_by(by_weight).filter(|here| here.weight * LURE >= best.weight);
        let (chosen, is_elsewhere) = (*here.unwrap_or(best), here.is_none());
        if !is_elsewhere && subject.is_some() && self.held_seconds < SHOTS[self.shot].2 {
            return None;
        }
        let last = SHOTS[self.shot].0;
        let suits = |&shot: &usize| SHOTS[shot].0 != last && (!is_elsewhere || SHOTS[shot].1 >= WIDE_REACH);
        self.shot = (1..SHOTS.len()).map(|step| (self.shot + step) % SHOTS.len()).find(suits)?;
        (self.held_seconds, self.lost_seconds, self.place) = (0.0, 0.0, Some(chosen.place));
        let (program, reach, _) = SHOTS[self.shot];
        Some(Cut { subject: chosen.subject, program, reach, is_elsewhere })
    }
}
