//! On a link that loses packets, each frame of a match is sent again in a few datagrams. A lost packet then costs one
//! tick, where the stream alone would stand still for more than a round trip. The stream remains the truth: an echo
//! only lets a frame be read before the stream has it.

use std::collections::VecDeque;
use std::time::Duration;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use crate::framing::{self, FrameError};
use crate::limits::MAX_SERVER_FRAME_BYTES;

/// A frame is held up only if this many packets in a row are lost.
const FRAMES_IN_ECHO: usize = 3;
/// For the echo's own fields.
const OVERHEAD_BYTES: usize = 32;
/// Reading a connection's figures takes its lock.
const JUDGE_EVERY_FRAMES: u64 = 10;
/// Each loss counts against a link for this many frames, so one that loses over 1 % stays suspect.
const FRAMES_PER_LOSS: u64 = 100;
/// Half a minute.
const MAX_SUSPICION: u64 = 600;
/// On a faster link the stream mends a loss as soon as an echo could.
const LEAST_ROUND_TRIP: Duration = Duration::from_millis(25);
/// How fast the best round trip is forgotten, for each judgement, since a path can change.
const FORGETTING: Duration = Duration::from_millis(1);

#[derive(Debug, Serialize, Deserialize)]
pub struct Echo {
    pub stream: u64,
    /// The place in that stream of the first of the frames.
    pub first: u64,
    pub frames: Vec<Bytes>,
}

/// The server's end, for one stream.
pub struct Echoer {
    stream: u64,
    frames_sent: u64,
    recent: VecDeque<Bytes>,
    lost_packets: u64,
    suspicion: u64,
    best_round_trip: Duration,
    is_on: bool,
}

/// The client's end: a stream's frames, in order and once each, from whichever way they come first.
pub struct Frames {
    connection: quinn::Connection,
    stream: u64,
    from_stream: mpsc::Receiver<Result<Vec<u8>, FrameError>>,
    /// How many frames the stream has given, and how many are known in all.
    streamed: u64,
    known: u64,
    echoed: VecDeque<Bytes>,
}

impl Echoer {
    pub fn new(connection: &quinn::Connection, stream: &quinn::SendStream) -> Self {
        Self {
            stream: stream.id().index(),
            frames_sent: 0,
            recent: VecDeque::new(),
            lost_packets: 0,
            suspicion: 0,
            best_round_trip: connection.rtt(),
            is_on: false,
        }
    }

    /// Call it with each frame that is written to the stream.
    pub fn echo(&mut self, connection: &quinn::Connection, frame: Bytes) {
        self.frames_sent += 1;
        if self.frames_sent.is_multiple_of(JUDGE_EVERY_FRAMES) {
            self.judge(connection.stats().path);
        }
        if !self.is_on {
            return self.recent.clear();
        }
        let room_bytes = connection.max_datagram_size().unwrap_or(0).saturating_sub(OVERHEAD_BYTES);
        self.recent.push_back(frame);
        while self.recent.len() > FRAMES_IN_ECHO || self.recent.iter().map(Bytes::len).sum::<usize>() > room_bytes {
            self.recent.pop_front();
        }
        // The newest frame alone would travel in the same packet as the stream's copy.
        if self.recent.len() > 1 {
            let (first, frames) = (self.frames_sent - self.recent.len() as u64, self.recent.clone().into());
            let _ = connection.send_datagram(framing::encode(&Echo { stream: self.stream, first, frames }));
        }
    }

    fn judge(&mut self, path: quinn::PathStats) {
        let lost = path.lost_packets.saturating_sub(std::mem::replace(&mut self.lost_packets, path.lost_packets));
        self.suspicion =
            (self.suspicion.saturating_sub(JUDGE_EVERY_FRAMES) + lost * FRAMES_PER_LOSS).min(MAX_SUSPICION);
        self.best_round_trip = path.rtt.min(self.best_round_trip + FORGETTING);
        // A link that loses packets because it is full shows it by its queue, and more traffic would make it worse.
        let is_full = path.rtt > self.best_round_trip * 3 / 2 + LEAST_ROUND_TRIP;
        let is_lossy = self.suspicion > if self.is_on { 0 } else { FRAMES_PER_LOSS };
        self.is_on = is_lossy && !is_full && path.rtt > LEAST_ROUND_TRIP;
    }
}

impl Frames {
    /// `frames_read` is how many have been taken from the stream already.
    pub fn new(connection: quinn::Connection, mut stream: quinn::RecvStream, frames_read: u64) -> Self {
        let (id, (sender, from_stream)) = (stream.id().index(), mpsc::channel(1));
        // Reading a frame cannot be interrupted, so it has a task of its own.
        tokio::spawn(async move {
            while sender.send(framing::read_frame(&mut stream, MAX_SERVER_FRAME_BYTES).await).await.is_ok() {}
        });
        Self { connection, stream: id, from_stream, streamed: frames_read, known: frames_read, echoed: VecDeque::new() }
    }

    pub async fn next(&mut self) -> Result<Vec<u8>, FrameError> {
        loop {
            if let Some(frame) = self.echoed.pop_front() {
                return Ok(frame.into());
            }
            tokio::select! {
                biased;
                frame = self.from_stream.recv() => {
                    let frame = frame.ok_or(std::io::Error::from(std::io::ErrorKind::UnexpectedEof))??;
                    self.streamed += 1;
                    if self.streamed > self.known {
                        self.known = self.streamed;
                        return Ok(frame);
                    }
                }
                Ok(datagram) = self.connection.read_datagram() => self.hear(framing::decode(&datagram)?),
            }
        }
    }

    fn hear(&mut self, Echo { stream, first, frames }: Echo) {
        if let Some(stale) = self.known.checked_sub(first).filter(|_| stream == self.stream) {
            self.echoed.extend(frames.into_iter().skip(stale as usize));
            self.known += self.echoed.len() as u64;
        }
    }
}
