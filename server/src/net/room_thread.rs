//! Each room has a thread of its own, so the system spreads matches over the cores, a heavy one cannot hold up the
//! others, and a panic ends only its own.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use independencia_protocol::{ClientMessage, Dismissal, Phase, Refusal, Role};
use independencia_world::TICKS_PER_SECOND;
use tokio::sync::mpsc::error::TryRecvError;
use tokio::sync::{mpsc, oneshot};

use super::hall::Hall;
use super::outbox::Outbox;
use crate::lobby::{ClientId, Guest, Mail, Room};

pub const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND as u64);
/// Letters for one tick. Senders wait when it is full, which slows their streams down.
const DOOR_CAPACITY: usize = 512;
/// A match that has fallen further behind than this does not hurry to make it up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

pub type Door = mpsc::Sender<Letter>;

pub enum Letter {
    Join { guest: Guest, role: Role, outbox: Outbox, answer: oneshot::Sender<Result<(), Refusal>> },
    Message(ClientId, ClientMessage),
    Leave(ClientId),
}

struct Keeper {
    name: String,
    room: Room,
    outboxes: BTreeMap<ClientId, Outbox>,
    hall: Arc<Hall>,
}

pub fn spawn(room: Room, host: (ClientId, Outbox), hall: Arc<Hall>) -> std::io::Result<Door> {
    let (door, letters) = mpsc::channel(DOOR_CAPACITY);
    std::thread::Builder::new().name("room".into()).spawn(move || {
        Keeper { name: room.summary().name, room, outboxes: BTreeMap::from([host]), hall }.run(letters);
    })?;
    Ok(door)
}

impl Keeper {
    fn run(mut self, mut letters: mpsc::Receiver<Letter>) {
        let _span = tracing::info_span!("match", name = ?self.name).entered();
        let (mut phase, mut due) = (Phase::Gathering, Instant::now());
        tracing::info!("opened");
        while self.read(&mut letters) && !self.room.is_deserted() {
            if let Some(summary) = self.room.tick() {
                if std::mem::replace(&mut phase, summary.phase) != phase {
                    tracing::info!(
                        ?phase,
                        winner = self.room.play().and_then(|play| play.winner()).map(tracing::field::display)
                    );
                }
                self.hall.update(summary);
            }
            self.deliver();
            let now = Instant::now();
            due = (due + TICK).max(now.checked_sub(MAX_CATCH_UP).unwrap_or(now));
            std::thread::sleep(due.saturating_duration_since(now));
        }
        tracing::info!("closed");
    }

    /// False once the server has shut down.
    fn read(&mut self, letters: &mut mpsc::Receiver<Letter>) -> bool {
        for _ in 0..DOOR_CAPACITY {
            match letters.try_recv() {
                Ok(Letter::Join { guest, role, outbox, answer }) => {
                    let client = guest.id;
                    let joined = self.room.join(guest, role);
                    self.outboxes.extend(joined.is_ok().then_some((client, outbox)));
                    let _ = answer.send(joined);
                }
                Ok(Letter::Message(client, message)) => self.room.hear(client, message),
                Ok(Letter::Leave(client)) => {
                    self.room.leave(client);
                    self.outboxes.remove(&client);
                }
                Err(error) => return error == TryRecvError::Empty,
            }
        }
        true
    }

    fn deliver(&mut self) {
        for (client, mail) in self.room.take_mail() {
            if let Some(outbox) = self.outboxes.get(&client) {
                outbox.post(mail);
            }
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.hall.remove(&self.name);
        if std::thread::panicking() {
            self.outboxes.values().for_each(|outbox| outbox.post(Mail::Dismiss(Dismissal::MatchFailed)));
        }
    }
}
