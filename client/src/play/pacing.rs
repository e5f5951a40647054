//! Pause and game speed. Someone who plays alone has both freely, and several people share a few short pauses.

use independencia_protocol::{Pace, Request};
use independencia_world::TICKS_PER_SECOND;

use crate::session::Session;
use crate::text::{Text, clock};

/// In per cent.
pub const SPEEDS: [u16; 6] = [50, 75, 100, 150, 200, 400];

pub struct Pacing {
    /// Paused by the key, as against by the menu.
    pub is_held: bool,
    pub speed_percent: u16,
    asked: Option<Pace>,
}

/// Who has paused, for how much longer, and whether this player may resume.
pub fn pause_banner(session: &Session, text: &Text) -> String {
    let Some((room, pause)) = session.room.as_ref().and_then(|room| Some((room, room.pause?))) else {
        return text.get("hud-paused");
    };
    let key = match room.seat {
        None => "hud-pause-watched",
        Some(seat) if seat == pause.by => "hud-pause-own",
        Some(_) if pause.seconds_reserved > 0 => "hud-pause-reserved",
        Some(_) => "hud-pause-open",
    };
    let values = [
        ("name", session.name_at(pause.by).unwrap_or_default().into()),
        ("time", clock(pause.seconds_left.saturating_mul(TICKS_PER_SECOND)).into()),
        ("seconds", pause.seconds_reserved.into()),
        ("left", room.pauses_left.into()),
    ];
    text.with(key, &values)
}

impl Default for Pacing {
    fn default() -> Self {
        Self { is_held: false, speed_percent: Pace::NORMAL.speed_percent, asked: None }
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
        if session.is_alone() && self.asked.replace(wanted) != Some(wanted) {
            session.link.request(Request::SetPace(wanted));
        }
    }
}
