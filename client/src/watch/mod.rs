//! What a spectator has that a player has not: the time, the point of view and the cameras. It is the same for a live
//! match and a replay.

mod action;
pub mod cameras;
pub mod commands;
pub mod measure;
pub mod pad;
mod time;

use independencia_link::Playback;
use independencia_protocol::Occupant;
use independencia_protocol::replay::Participant;
use independencia_world::{Seat, Side, TICKS_PER_SECOND, Tick};

use self::cameras::{Cameras, Vantage};
use self::measure::Measure;
use crate::battlefield::Battlefield;
use crate::session::Session;
use crate::text::Text;

pub struct Watch {
    pub playback: Playback,
    pub cameras: Cameras,
    /// Whose fog is shown. `None` sees everything.
    pub eyes: Option<Side>,
    pub hides_spoilers: bool,
    pub shows_board: bool,
    /// The one whose graph is open.
    pub measure: Option<Measure>,
    pub is_large: bool,
    /// The latest tick that has been shown.
    farthest: Tick,
    scrub: Option<time::Scrub>,
    /// Whether it was paused, its speed and whether it was live, when the log was last told.
    logged: Option<(bool, f32, bool)>,
}

impl Watch {
    pub fn new(playback: Playback, hides_spoilers: bool) -> Self {
        Self {
            playback,
            cameras: Cameras::default(),
            eyes: None,
            hides_spoilers,
            shows_board: true,
            measure: None,
            is_large: false,
            farthest: 0,
            scrub: None,
            logged: None,
        }
    }

    pub fn is_replay(&self) -> bool {
        self.playback.summary().is_some()
    }

    /// Moves the field on. Returns whether it has jumped.
    pub fn advance(&mut self, seconds: f32, field: &mut Battlefield) -> bool {
        field.eyes = self.eyes;
        let before = field.view().map(|view| view.tick);
        let has_jumped = field.play_back(&mut self.playback, seconds);
        // A step back keeps its shot.
        if has_jumped && before.is_none_or(|tick| tick.abs_diff(self.playback.tick()) > TICKS_PER_SECOND) {
            self.cameras.jump(field);
        }
        let Some(view) = field.view().filter(|_| !self.playback.is_loading()) else { return has_jumped };
        self.farthest = self.farthest.max(view.tick);
        // With no outcome to stop them, people would march on the spot.
        if self.is_at_the_end() && view.outcome.is_none() {
            self.playback.set_paused(true);
        }
        let (paused, speed, live) = (self.playback.is_paused(), self.playback.speed(), self.playback.is_live());
        if self.logged.replace((paused, speed, live)) != self.logged || has_jumped {
            tracing::debug!(paused, speed, live, jumped = has_jumped, tick = view.tick, "timeline");
        }
        has_jumped
    }

    /// What the viewer must know about why the picture is as it is.
    pub fn banner(&self, session: Option<&Session>, text: &Text) -> Option<String> {
        let is_unfinished = self.playback.summary().is_some_and(|summary| summary.outcome.is_none());
        match (self.playback.fault(), self.cameras.vantage()) {
            (Some(fault), _) => Some(text.with("watch-stopped", &[("fault", text.replay_fault(fault).into())])),
            _ if self.playback.is_loading() && !self.playback.is_live() => Some(text.get("watch-loading")),
            _ if is_unfinished && self.is_at_the_end() => Some(text.get("watch-unfinished")),
            (_, Vantage::Player(seat)) => {
                let name = name_at(seat, session, Some(self), text).unwrap_or_else(|| text.side(seat.side));
                Some(text.with("watch-following", &[("name", name.into())]))
            }
            _ => None,
        }
    }
}

pub fn name_of(participant: &Participant, text: &Text) -> String {
    match participant {
        Participant::Person(name) => name.clone(),
        Participant::Computer(level) => text.with("lobby-computer", &[("level", text.level(*level).into())]),
    }
}

/// Who has a seat, as a replay or else the server tells it.
pub fn name_at(seat: Seat, session: Option<&Session>, watch: Option<&Watch>, text: &Text) -> Option<String> {
    if let Some(summary) = watch.and_then(|watch| watch.playback.summary()) {
        return summary.title.seats[seat.side].get(usize::from(seat.index)).map(|seated| name_of(seated, text));
    }
    match session?.room.as_ref()?.summary.occupant(seat)? {
        Occupant::Computer(level) => Some(name_of(&Participant::Computer(*level), text)),
        occupant => occupant.name().map(str::to_owned),
    }
}
