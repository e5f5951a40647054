//! Hands a spectator's frames from the link's thread to a playback, still encoded, so that they can be kept cheaply.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use independencia_protocol::RoomState;
use independencia_protocol::codec::Replica;
use independencia_protocol::replay::{CHUNK_TICKS, Chunk, Notes};
use independencia_world::Tick;

/// About two chunks. What a playback has not taken by then, it can fetch from the server.
const MAX_WAITING: usize = 3 * CHUNK_TICKS as usize;

pub enum Strip {
    /// `is_break` unless the frames and notes before it led up to it.
    Begin {
        chunk: Chunk,
        is_break: bool,
    },
    Delta(bytes::Bytes),
    Notes(Box<Notes>),
}

/// One stream's. A stream that has been replaced goes on writing to a tape that nobody reads.
#[derive(Default)]
pub struct Tape(Mutex<(Vec<Strip>, Tick)>);

#[derive(Default)]
pub struct Deck(Mutex<Loaded>);

#[derive(Clone, Default)]
pub struct Loaded {
    pub tape: Arc<Tape>,
    pub room: String,
    pub speed_percent: u16,
}

impl Deck {
    pub fn new_tape(&self) -> Arc<Tape> {
        let tape = Arc::default();
        lock(&self.0).tape = Arc::clone(&tape);
        tape
    }

    pub fn note_room(&self, room: &RoomState) {
        let mut loaded = lock(&self.0);
        (loaded.room, loaded.speed_percent) = (room.summary.name.clone(), room.pace.speed_percent);
    }

    pub fn loaded(&self) -> Loaded {
        lock(&self.0).clone()
    }
}

impl Tape {
    pub fn whole(&self, replica: &Replica) {
        self.begin(replica, true);
    }

    /// `replica` is what the frame led to.
    pub fn delta(&self, frame: Vec<u8>, replica: &Replica) {
        let mut contents = lock(&self.0);
        contents.0.push(Strip::Delta(frame.into()));
        let is_full = replica.view().tick - contents.1 >= CHUNK_TICKS;
        drop(contents);
        if is_full {
            self.begin(replica, false);
        }
    }

    pub fn notes(&self, notes: Box<Notes>) {
        let strips = &mut lock(&self.0).0;
        if strips.len() < 2 * MAX_WAITING {
            strips.push(Strip::Notes(notes));
        }
    }

    pub fn take(&self) -> Vec<Strip> {
        std::mem::take(&mut lock(&self.0).0)
    }

    fn begin(&self, replica: &Replica, is_break: bool) {
        let chunk = Chunk::new(replica);
        let (strips, began) = &mut *lock(&self.0);
        let is_neglected = strips.len() > MAX_WAITING;
        if is_neglected {
            strips.clear();
        }
        *began = chunk.first();
        strips.push(Strip::Begin { chunk, is_break: is_break || is_neglected });
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
