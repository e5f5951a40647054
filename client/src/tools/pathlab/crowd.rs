//! Sends the crowd, and keeps its simulation in time with the frames.

use std::time::{Duration, Instant};

use independencia_engine::egui::Pos2;
use independencia_server::lab::Lab;
use independencia_world::{Activity, TICKS_PER_SECOND, UnitView};

use super::lens::point_of;
use super::study::Study;
use super::telling::count;
use crate::text::{Text, clock};

pub const SIZES: [u32; 6] = [0, 1, 10, 50, 250, 1000];
/// Game seconds in a second.
pub const PACES: [u32; 5] = [0, 1, 4, 16, 64];
/// Past this in a frame the crowd falls behind its pace, and the window stays lively.
const FRAME_BUDGET: Duration = Duration::from_millis(8);

pub struct Crowd {
    pub size: u32,
    pub pace: u32,
    has_room: bool,
    units: Vec<UnitView>,
    /// The part of the next tick that has passed.
    ticks_due: f32,
}

impl Default for Crowd {
    fn default() -> Self {
        Self { size: 50, pace: 4, has_room: true, units: Vec::new(), ticks_due: 0.0 }
    }
}

impl Crowd {
    pub fn send(&mut self, study: &mut Study) {
        (self.has_room, self.ticks_due) = (study.lab.send(self.size, study.query()), 0.0);
    }

    pub fn advance(&mut self, lab: &mut Lab, seconds: f32) {
        let (began, due) = (Instant::now(), self.ticks_due + seconds * (self.pace * TICKS_PER_SECOND) as f32);
        (0..due as u32).take_while(|_| began.elapsed() < FRAME_BUDGET).for_each(|_| lab.step());
        self.ticks_due = if lab.is_marching() { due.fract() } else { 0.0 };
        lab.crowd().clone_into(&mut self.units);
    }

    pub fn places(&self) -> impl Iterator<Item = Pos2> {
        self.units.iter().map(|unit| point_of(unit.pos).lerp(point_of(unit.pos + unit.velocity), self.ticks_due))
    }

    pub fn report(&self, text: &Text, lab: &Lab) -> String {
        let walking = self.units.iter().filter(|unit| unit.activity == Activity::Walking).count();
        let key = match self.size {
            0 => "pathlab-crowd-none",
            _ if !self.has_room => "pathlab-crowd-no-room",
            _ if lab.is_marching() => "pathlab-crowd-walking",
            _ => "pathlab-crowd-stopped",
        };
        let (time, searches) = (clock(lab.ticks()).into(), lab.searches().into());
        text.with(key, &[("walking", count(text, walking).into()), ("time", time), ("searches", searches)])
    }
}
