//! Pause and game speed, for someone who plays alone.

use independencia_protocol::{Pace, Request};

use crate::session::Session;

/// In per cent.
pub const SPEEDS: [u16; 6] = [50, 75, 100, 150, 200, 400];

pub struct Pacing {
    /// Paused by the key, as against by the menu.
    pub is_held: bool,
    pub speed_percent: u16,
    asked: Pace,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { is_held: false, speed_percent: Pace::NORMAL.speed_percent, asked: Pace::NORMAL }
    }
}

impl Pacing {
    pub fn step(&mut self, steps: isize) {
        let place = SPEEDS.iter().position(|&speed| speed == self.speed_percent).unwrap_or_default();
        self.speed_percent = SPEEDS[place.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
    }

    /// Tells the server of a change.
    pub fn ask(&mut self, session: &Session, is_in_menu: bool) {
        let wanted = Pace { is_paused: self.is_held || is_in_menu, speed_percent: self.speed_percent };
        if session.is_alone() && std::mem::replace(&mut self.asked, wanted) != wanted {
            session.link.request(Request::SetPace(wanted));
        }
    }
}
