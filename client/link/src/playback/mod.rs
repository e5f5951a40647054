//! Watching a match at any point of it and at any speed, from a file or while it runs.

mod live;
mod source;
pub(crate) mod tape;

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use independencia_protocol::codec::Replica;
use independencia_protocol::replay::{Annals, BadReplay, CHUNK_TICKS, Replay, ReplayFault, Summary};
use independencia_world::{TICKS_PER_SECOND, Tick, View};

use self::live::Live;
use self::source::Source;
use crate::{Link, Setup};

/// How far behind the newest view a live show aims to be. Views may come four at a time, and late.
const LIVE_MARGIN_TICKS: f64 = 7.0;
/// For each tick off that margin it runs this much faster or slower, which the eye does not notice.
const LIVE_HURRY: f64 = 0.02;
/// Farther behind than this, as after a hidden window, a live show skips ahead.
const MAX_LIVE_LAG_TICKS: f64 = 60.0;
/// A frame that took longer does not make the next one longer still.
const LONGEST_STEP_SECONDS: f32 = 0.25;
/// Going forward by more than a frame can at the highest speed is a jump.
const MAX_VIEWS_PER_FRAME: Tick = 81;

/// Call [`Playback::advance`] once a frame and show what it gives. Nothing here waits for the network.
pub struct Playback {
    setup: Arc<Setup>,
    source: Source,
    /// The view that was given last.
    replica: Option<Replica>,
    moment: f64,
    is_paused: bool,
    speed: f32,
    is_live: bool,
    is_loading: bool,
    fault: Option<ReplayFault>,
}

/// What one frame has to show.
#[derive(Debug, Default)]
pub struct Due {
    /// The views do not follow on from the last ones, so what was shown must be cleared first.
    pub has_jumped: bool,
    /// One for each tick that the moment has started towards, oldest first. Often there are none.
    pub views: Vec<Arc<View>>,
}

impl Link {
    /// For a spectator, on the first [`crate::Event::Started`] of a match. It begins live, outlasts reconnections, and
    /// makes [`crate::Event::View`] needless. Drop it on leaving the match.
    pub fn playback(&self, setup: Arc<Setup>) -> Playback {
        Playback::new(setup, Source::Live(Box::new(Live::new(Arc::clone(&self.mailbox)))))
    }
}

impl Playback {
    pub const SPEEDS: RangeInclusive<f32> = 0.25..=16.0;

    /// It begins playing from the replay's first tick.
    pub fn open(path: &Path) -> Result<Self, BadReplay> {
        let replay = Replay::open(path)?;
        let setup = Setup { scenario: replay.scenario.clone(), seat: None, delay_ticks: 0 };
        Ok(Self::new(Arc::new(setup), Source::File(Box::new(replay), None)))
    }

    fn new(setup: Arc<Setup>, source: Source) -> Self {
        let (moment, is_live) =
            (source.range().map_or(0.0, |(first, _)| first.into()), matches!(source, Source::Live(_)));
        Self {
            setup,
            source,
            replica: None,
            moment,
            is_paused: false,
            speed: 1.0,
            is_live,
            is_loading: false,
            fault: None,
        }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// A file's names, date and result. `None` for a match on a server, whose room has them.
    pub fn summary(&self) -> Option<&Summary> {
        if let Source::File(replay, _) = &self.source { Some(&replay.summary) } else { None }
    }

    /// Statistics, marks and the players' cameras for all of [`Playback::range`], and so past the moment shown.
    /// On a server, those from before joining come a little later.
    pub fn annals(&self) -> &Annals {
        self.source.annals()
    }

    /// The ticks that can be shown. On a server it grows, and is `None` until the delayed match begins.
    pub fn range(&self) -> Option<RangeInclusive<Tick>> {
        self.source.range().map(|(first, last)| first..=last)
    }

    /// In ticks, with a fraction between two views. While loading, it is the moment that was asked for.
    pub fn moment(&self) -> f64 {
        self.moment
    }

    /// Of the view that the moment is at, or heading for.
    pub fn tick(&self) -> Tick {
        self.moment.ceil() as Tick
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Whether it keeps up with a match on a server.
    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// Whether it stands still for a part of the match that the server has yet to send.
    pub fn is_loading(&self) -> bool {
        self.is_loading
    }

    /// Why it has stopped, if a view turned out to be impossible. A seek clears it.
    pub fn fault(&self) -> Option<&ReplayFault> {
        self.fault.as_ref()
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.is_live &= !is_paused;
    }

    /// Within [`Playback::SPEEDS`]. A show that catches up with a running match goes live, at the normal speed.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed.max(*Self::SPEEDS.start()).min(*Self::SPEEDS.end());
        self.is_live &= self.speed >= 1.0;
    }

    /// Pauses, and moves by this many ticks either way.
    pub fn step(&mut self, ticks: i32) {
        self.set_paused(true);
        self.seek(self.tick().saturating_add_signed(ticks));
    }

    /// To the nearest tick within the range.
    pub fn seek(&mut self, tick: Tick) {
        if let Some((first, last)) = self.source.range() {
            (self.moment, self.is_live, self.fault) = (tick.clamp(first, last).into(), false, None);
        }
    }

    /// In a file, it goes to the end.
    pub fn go_live(&mut self) {
        self.seek(Tick::MAX);
        (self.is_live, self.is_paused, self.speed) = (matches!(self.source, Source::Live(_)), false, 1.0);
    }

    /// Moves on by this much of the clock's time.
    pub fn advance(&mut self, seconds: f32) -> Due {
        let mut due = Due::default();
        if let Source::Live(live) = &mut self.source
            && live.poll(&self.setup.scenario.map)
        {
            self.replica = None;
        }
        let Some((first, last)) = self.source.range().filter(|_| self.fault.is_none()) else { return due };
        // What was sought is shown before anything after it.
        let is_settled = self.replica.as_ref().is_some_and(|replica| replica.view().tick == self.tick());
        let seconds = if is_settled && !self.is_paused { seconds.clamp(0.0, LONGEST_STEP_SECONDS) } else { 0.0 };
        self.run_clock(f64::from(seconds) * f64::from(TICKS_PER_SECOND), last.into());
        self.moment = self.moment.clamp(first.into(), last.into());
        match self.catch_up(&mut due) {
            Ok(has_arrived) => self.is_loading = !has_arrived,
            Err(fault) => (self.fault, self.replica, self.is_loading) = (Some(fault), None, false),
        }
        self.look_ahead(last);
        due
    }

    fn run_clock(&mut self, ticks: f64, newest: f64) {
        let Source::Live(live) = &self.source else {
            self.moment += ticks * f64::from(self.speed);
            return;
        };
        let (lead, pace) = (newest - self.moment, f64::from(live.speed_percent) / 100.0);
        if !self.is_live {
            self.moment += ticks * f64::from(self.speed);
            self.is_live =
                !self.is_paused && self.speed >= 1.0 && ticks > 0.0 && newest - self.moment <= LIVE_MARGIN_TICKS;
        } else if lead > MAX_LIVE_LAG_TICKS || self.replica.is_none() || self.is_loading {
            // Live, it skips what it has missed and does not wait for the server to send it.
            self.replica.take_if(|_| self.is_loading);
            self.moment = newest;
        } else {
            self.moment += ticks * pace * (1.0 + (lead - LIVE_MARGIN_TICKS) * LIVE_HURRY);
        }
        if self.is_live {
            self.speed = 1.0;
        }
    }

    /// Returns whether the replica has reached the moment.
    fn catch_up(&mut self, due: &mut Due) -> Result<bool, ReplayFault> {
        let tick = self.tick();
        let is_near = |replica: &&mut Replica| {
            tick.checked_sub(replica.view().tick).is_some_and(|ticks| ticks <= MAX_VIEWS_PER_FRAME)
        };
        if let Some(replica) = self.replica.as_mut().filter(is_near) {
            for next in (replica.view().tick..tick).map(|shown| shown + 1) {
                let Some(chunk) = self.source.chunk(next - 1, next)? else { return Ok(false) };
                chunk.advance(replica)?;
                due.views.push(Arc::new(replica.view().clone()));
            }
        } else {
            let Some(chunk) = self.source.chunk(tick, tick)? else { return Ok(false) };
            let replica = self.replica.insert(chunk.replica_at(tick, &self.setup.scenario)?);
            *due = Due { has_jumped: true, views: vec![Arc::new(replica.view().clone())] };
        }
        Ok(true)
    }

    /// Has the server's next chunk on its way before it is needed.
    fn look_ahead(&mut self, last: Tick) {
        let soon = self.tick().saturating_add(CHUNK_TICKS - 1).min(last);
        if let Source::Live(live) = &mut self.source
            && !(self.is_live || self.is_loading || self.is_paused)
        {
            live.chunk(soon.saturating_sub(1), soon);
        }
    }
}
