//! A running match as a source of chunks: those that came live, and those fetched from the server's record.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use independencia_protocol::replay::{Annals, Chunk, Errand, Notes, Part, Reply, Section};
use independencia_world::{Map, Tick};

use super::tape::Strip;
use crate::errands::{FetchError, Pending, Replies};
use crate::event::Mailbox;

/// An hour of an ordinary match, or five minutes of a battle of 100,000. The oldest chunks go, and can be fetched again.
const MAX_KEPT_BYTES: usize = 64 << 20;
/// The server gives a chunk only once all of it is old enough, so the last few seconds before joining come late.
const RETRY_VIEWS: Duration = Duration::from_millis(500);
const RETRY_NOTES: Duration = Duration::from_secs(2);
/// Of notes in one answer: three hours of a match. The rest are asked for next.
const MAX_SECTIONS: usize = 1000;

pub struct Live {
    mailbox: Arc<Mailbox>,
    pub annals: Annals,
    /// The chunk that is growing.
    newest: Option<Chunk>,
    kept: VecDeque<Chunk>,
    first_tick: Tick,
    /// Notes are known up to the first of these from the record, and from the second on as they came.
    fetched_until: Tick,
    unbroken_since: Tick,
    views: Fetch<Chunk>,
    notes: Fetch<(Option<(Tick, Tick)>, Notes)>,
    pub speed_percent: u16,
    room: String,
}

/// One errand at a time, with a rest after one that gave nothing.
struct Fetch<T> {
    pending: Option<Pending<T>>,
    resting_until: Instant,
}

impl Live {
    pub fn new(mailbox: Arc<Mailbox>) -> Self {
        Self {
            mailbox,
            annals: Annals::default(),
            newest: None,
            kept: VecDeque::new(),
            first_tick: Tick::MAX,
            fetched_until: 0,
            unbroken_since: 0,
            views: Fetch::new(),
            notes: Fetch::new(),
            speed_percent: 100,
            room: String::new(),
        }
    }

    pub fn range(&self) -> Option<(Tick, Tick)> {
        self.newest.as_ref().map(|newest| (self.first_tick, newest.last()))
    }

    /// Takes in what has come. Returns whether the match has gone back in time.
    pub fn poll(&mut self, map: &Map) -> bool {
        let (loaded, mut has_gone_back) = (self.mailbox.deck.loaded(), false);
        for strip in loaded.tape.take() {
            match strip {
                Strip::Begin { chunk, is_break } => has_gone_back |= self.begin(chunk, is_break),
                Strip::Delta(frame) => self.newest.iter_mut().for_each(|newest| newest.push(frame.clone())),
                Strip::Notes(notes) => self.annals.add(*notes, map),
            }
        }
        (self.room, self.speed_percent) = (loaded.room, loaded.speed_percent);
        if let Some(chunk) = self.views.poll(RETRY_VIEWS) {
            self.keep(chunk);
        }
        if let Some((span, notes)) = self.notes.poll(RETRY_NOTES) {
            self.annals.add(notes, map);
            if let Some((first, last)) = span {
                (self.first_tick, self.fetched_until) = (self.first_tick.min(first), last);
            }
            self.notes.rest(RETRY_NOTES);
        }
        if self.fetched_until < self.unbroken_since && self.notes.is_idle() {
            let errand = Errand::Notes { room: self.room.clone(), after: self.fetched_until };
            self.notes.pending = Some(self.mailbox.courier.send(errand, read_notes));
        }
        has_gone_back
    }

    /// A chunk that holds both ticks. Without one it asks the server.
    pub fn chunk(&mut self, from: Tick, to: Tick) -> Option<&Chunk> {
        let holds = |chunk: &&Chunk| chunk.first() <= from && to <= chunk.last();
        let found = self.newest.iter().chain(self.kept.iter().rev()).find(holds);
        if found.is_none() && self.views.is_idle() {
            let errand = Errand::Views { room: self.room.clone(), tick: to };
            self.views.pending = Some(self.mailbox.courier.send(errand, move |replies| read_chunk(replies, from, to)));
        }
        found
    }

    fn begin(&mut self, chunk: Chunk, is_break: bool) -> bool {
        let tick = chunk.first();
        let has_gone_back = self.newest.as_ref().is_some_and(|newest| tick < newest.last());
        if let Some(older) = self.newest.replace(chunk) {
            self.keep(older);
        }
        if has_gone_back {
            self.kept.retain(|chunk| chunk.last() <= tick);
            self.annals.forget_after(tick);
            (self.fetched_until, self.views, self.notes) = (self.fetched_until.min(tick), Fetch::new(), Fetch::new());
        }
        self.first_tick = self.first_tick.min(tick);
        if is_break {
            // The notes of a match's first tick are only in its record.
            self.unbroken_since = tick.max(1);
        }
        has_gone_back
    }

    fn keep(&mut self, chunk: Chunk) {
        self.kept.push_back(chunk);
        let mut size_bytes: usize = self.kept.iter().map(Chunk::size_bytes).sum();
        while size_bytes > MAX_KEPT_BYTES && self.kept.len() > 2 {
            size_bytes -= self.kept.pop_front().map_or(0, |oldest| oldest.size_bytes());
        }
    }
}

impl<T> Fetch<T> {
    fn new() -> Self {
        Self { pending: None, resting_until: Instant::now() }
    }

    fn is_idle(&self) -> bool {
        self.pending.is_none() && Instant::now() >= self.resting_until
    }

    fn poll(&mut self, rest_after_failure: Duration) -> Option<T> {
        let answer = self.pending.as_mut()?.poll()?;
        self.pending = None;
        answer.inspect_err(|_| self.rest(rest_after_failure)).ok()
    }

    fn rest(&mut self, time: Duration) {
        self.resting_until = Instant::now() + time;
    }
}

async fn read_section(replies: &mut Replies, part: Part) -> Result<Option<Section>, FetchError> {
    match replies.next().await? {
        Some(Reply::Section(section)) if section.part == part => Ok(Some(section)),
        Some(_) => Err(FetchError::BadServer),
        None => Ok(None),
    }
}

async fn read_chunk(mut replies: Replies, from: Tick, to: Tick) -> Result<Chunk, FetchError> {
    let section = read_section(&mut replies, Part::Views).await?;
    let section = section.filter(|section| section.first <= from && to <= section.last);
    Chunk::unpack(&section.ok_or(FetchError::NotOffered)?).map_err(|_| FetchError::BadServer)
}

/// Also returns the ticks that they cover.
async fn read_notes(mut replies: Replies) -> Result<(Option<(Tick, Tick)>, Notes), FetchError> {
    let (mut span, mut notes) = (None, Notes::default());
    for _ in 0..MAX_SECTIONS {
        let Some(section) = read_section(&mut replies, Part::Notes).await? else { break };
        notes.append(section.decode().map_err(|_| FetchError::BadServer)?);
        span = Some((span.map_or(section.first, |(first, _)| first), section.last));
    }
    Ok((span, notes))
}
