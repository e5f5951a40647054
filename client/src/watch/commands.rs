//! What a spectator's keys and buttons do.

use independencia_engine::Program;
use independencia_engine::glam::Vec2;
use independencia_protocol::replay::Mark;
use independencia_world::{SEATS_PER_SIDE, Seat, Side, TICKS_PER_SECOND, Tick};

use super::Watch;
use super::cameras::Vantage;
use super::measure::Measure;
use super::time::lead_up_to;
use crate::battlefield::place_of;
use crate::play::bindings::{Command, Section, Whom};
use crate::play::camera::CameraRig;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watching {
    Play,
    /// By so many seconds.
    Skip(i32),
    /// By so many ticks.
    Step(i32),
    /// Forward, if true.
    NextMark(bool),
    GoTo(Mark),
    Start,
    /// In a replay, its end.
    Live,
    Spoilers,
    Eyes(Option<Side>),
    NextEyes,
    NextPlayer,
    Vantage(Vantage),
    NextVantage,
    /// While held: rightward, upward and forward.
    Fly(i8, i8, i8),
    Board,
    Panel(Measure),
    NextPanel,
    LargeText,
    CleanFeed,
}

const fn key(command: Watching, name: &'static str, keys: &'static [&'static str]) -> Action {
    (Command::Watch(command), name, keys)
}

type Action = (Command, &'static str, &'static [&'static str]);

pub const KEYS: Section = Section {
    heading: "keys-watching",
    whom: Whom::Spectators,
    actions: &[
        key(Watching::Play, "play", &["Space"]),
        key(Watching::Skip(-10), "skip_back", &["Z"]),
        key(Watching::Skip(10), "skip_on", &["X"]),
        key(Watching::Step(-1), "step_back", &["C"]),
        key(Watching::Step(1), "step_on", &["V"]),
        key(Watching::NextMark(false), "last_mark", &["B"]),
        key(Watching::NextMark(true), "next_mark", &["N"]),
        key(Watching::Start, "start", &["Backspace"]),
        key(Watching::Live, "live", &["End"]),
        key(Watching::Spoilers, "spoilers", &["H"]),
        key(Watching::Eyes(None), "see_all", &["F1"]),
        key(Watching::Eyes(Some(Side::Comuneros)), "see_comuneros", &["F2"]),
        key(Watching::Eyes(Some(Side::Spanish)), "see_spanish", &["F3"]),
        key(Watching::NextPlayer, "follow", &["F"]),
        key(Watching::Vantage(Vantage::Overhead), "overhead", &["Shift+1", "R"]),
        key(Watching::Vantage(Vantage::Program(Program::Free)), "free", &["Shift+2"]),
        key(Watching::Vantage(Vantage::Program(Program::Chase)), "chase", &["Shift+3"]),
        key(Watching::Vantage(Vantage::Program(Program::Orbit)), "orbit", &["Shift+4"]),
        key(Watching::Vantage(Vantage::Program(Program::Post)), "post", &["Shift+5"]),
        key(Watching::Vantage(Vantage::Program(Program::Eyes)), "eyes", &["Shift+6"]),
        key(Watching::Vantage(Vantage::Director), "director", &["G"]),
        key(Watching::NextVantage, "next_camera", &["T"]),
        key(Watching::Fly(0, 0, 1), "fly_forward", &["W"]),
        key(Watching::Fly(0, 0, -1), "fly_back", &["S"]),
        key(Watching::Fly(-1, 0, 0), "fly_left", &["A"]),
        key(Watching::Fly(1, 0, 0), "fly_right", &["D"]),
        key(Watching::Fly(0, 1, 0), "fly_up", &["E"]),
        key(Watching::Fly(0, -1, 0), "fly_down", &["Q"]),
        key(Watching::Panel(Measure::Reales), "panel_reales", &["1"]),
        key(Watching::Panel(Measure::Income), "panel_income", &["2"]),
        key(Watching::Panel(Measure::Army), "panel_army", &["3"]),
        key(Watching::Panel(Measure::Towns), "panel_towns", &["4"]),
        key(Watching::Panel(Measure::Production), "panel_production", &["5"]),
        key(Watching::Panel(Measure::Research), "panel_research", &["6"]),
        key(Watching::Panel(Measure::Losses), "panel_losses", &["7"]),
        key(Watching::Panel(Measure::Resolve), "panel_resolve", &["8"]),
        key(Watching::Board, "board", &["9"]),
        key(Watching::LargeText, "large_text", &["0"]),
        key(Watching::CleanFeed, "clean_feed", &["U"]),
    ],
};

/// The one after `current`. After the last comes none, and after none the first.
fn after<T: PartialEq>(all: impl IntoIterator<Item = T>, current: Option<T>) -> Option<T> {
    let mut all = all.into_iter();
    current.inspect(|current| _ = all.find(|one| one == current));
    all.next()
}

impl Watching {
    /// It leaves the end of a match, so it works while the result is shown.
    pub fn goes_back(self) -> bool {
        matches!(self, Self::Skip(..0) | Self::Step(..0) | Self::NextMark(false) | Self::Start)
    }
}

impl Watch {
    /// The seats whose cameras are known. The computer has none.
    pub fn players(&self) -> impl Iterator<Item = Seat> {
        let seats = Side::ALL.into_iter().flat_map(|side| (0..SEATS_PER_SIDE).map(move |index| side.seat(index)));
        seats.filter(|&seat| self.playback.annals().viewpoint(seat, Tick::MAX).is_some())
    }

    /// Each step doubles or halves it.
    pub fn change_speed(&mut self, steps: isize) {
        self.playback.set_speed(self.playback.speed() * (steps as f32).exp2());
    }

    /// Returns the key of a text that says why nothing came of it.
    pub fn obey(&mut self, command: Watching, rig: &mut CameraRig, screen: Vec2) -> Option<&'static str> {
        let (mode, now) = (self.playback.setup().scenario.mode, self.playback.tick());
        match command {
            Watching::Play if self.is_at_the_end() => return self.obey(Watching::Start, rig, screen),
            Watching::Play => self.playback.set_paused(!self.playback.is_paused()),
            Watching::Skip(seconds) => self.playback.seek(now.saturating_add_signed(seconds * TICKS_PER_SECOND as i32)),
            Watching::Step(ticks) => self.playback.step(ticks),
            Watching::NextMark(is_forward) => {
                let Some(mark) = self.next_mark(is_forward) else { return Some("watch-no-mark") };
                return self.obey(Watching::GoTo(mark), rig, screen);
            }
            Watching::GoTo(mark) => {
                self.playback.seek(lead_up_to(&mark));
                self.cameras.show(place_of(mark.at), rig);
            }
            Watching::Start => {
                self.playback.set_paused(self.playback.is_paused() && !self.is_at_the_end());
                self.playback.seek(0);
            }
            Watching::Live => self.playback.go_live(),
            Watching::Spoilers => self.hides_spoilers ^= true,
            Watching::Eyes(eyes) => self.eyes = eyes,
            Watching::NextEyes => self.eyes = after(Side::ALL, self.eyes),
            Watching::NextPlayer if self.players().next().is_none() => return Some("watch-no-player"),
            Watching::NextPlayer => {
                let followed = if let Vantage::Player(seat) = self.cameras.vantage() { Some(seat) } else { None };
                let next = after(self.players(), followed);
                self.eyes = next.map(|seat| seat.side);
                self.cameras.choose(next.map_or(Vantage::Overhead, Vantage::Player), rig, screen);
            }
            Watching::Vantage(Vantage::Director) if self.cameras.vantage() == Vantage::Director => {
                self.cameras.choose(Vantage::Overhead, rig, screen);
            }
            Watching::Vantage(vantage) => self.cameras.choose(vantage, rig, screen),
            Watching::NextVantage => {
                let program = if let Vantage::Program(program) = self.cameras.vantage() { Some(program) } else { None };
                self.cameras.choose(
                    after(Program::ALL, program).map_or(Vantage::Overhead, Vantage::Program),
                    rig,
                    screen,
                );
            }
            Watching::Board => self.shows_board ^= true,
            Watching::Panel(measure) if !measure.counts_in(mode) => return Some("watch-no-measure"),
            Watching::Panel(measure) => {
                self.measure = Some(measure).filter(|_| self.measure != Some(measure) || !self.shows_board);
                self.shows_board = true;
            }
            // The round also takes in the board alone, and no board.
            Watching::NextPanel if !self.shows_board => (self.shows_board, self.measure) = (true, None),
            Watching::NextPanel => {
                self.measure = after(Measure::of(mode), self.measure);
                self.shows_board = self.measure.is_some();
            }
            Watching::LargeText => (self.is_large, self.shows_board) = (!self.is_large, true),
            Watching::Fly(..) | Watching::CleanFeed => {}
        }
        None
    }
}
