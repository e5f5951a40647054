//! Each room has a thread of its own, so the system spreads matches over the cores, a heavy one cannot hold up the
//! others, and a panic ends only its own.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use independencia_protocol::{ClientMessage, Dismissal, Phase, Refusal, Role};
use tokio::sync::mpsc::error::TryRecvError;
use tokio::sync::{mpsc, oneshot};

use super::hall::Tenancy;
use super::outbox::Outbox;
use super::scribe::Scribe;
use crate::lobby::{ClientId, Guest, Mail, Room};
use crate::saves::PlayerKey;

/// Letters for one tick. Senders wait when it is full, which slows their streams down.
const DOOR_CAPACITY: usize = 512;
/// A match that has fallen further behind than this does not hurry to make it up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

pub type Door = mpsc::Sender<Letter>;

pub enum Letter {
    Join {
        guest: Guest,
        role: Role,
        outbox: Outbox,
        answer: oneshot::Sender<Result<(), Refusal>>,
    },
    /// This player has given the password.
    Admit(PlayerKey),
    Message(ClientId, ClientMessage),
    Leave(ClientId),
}

struct Keeper {
    room: Room,
    outboxes: BTreeMap<ClientId, Outbox>,
    /// Dropped before the tenancy, so that a match is listed until its last save is written.
    scribe: Scribe,
    tenancy: Tenancy,
}

pub fn door() -> (Door, mpsc::Receiver<Letter>) {
    mpsc::channel(DOOR_CAPACITY)
}

pub fn spawn(
    room: Room,
    host: (ClientId, Outbox),
    letters: mpsc::Receiver<Letter>,
    tenancy: Tenancy,
) -> std::io::Result<()> {
    let scribe = Scribe::start(Arc::clone(&tenancy.hall.saves))?;
    std::thread::Builder::new().name("room".into()).spawn(move || {
        Keeper { room, outboxes: BTreeMap::from([host]), scribe, tenancy }.run(letters);
    })?;
    Ok(())
}

impl Keeper {
    fn run(mut self, mut letters: mpsc::Receiver<Letter>) {
        let _span = tracing::info_span!("match", name = ?self.room.summary().name).entered();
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
                self.tenancy.update(summary, self.room.holders());
            }
            self.deliver();
            let now = Instant::now();
            due = (due + self.room.tick_length()).max(now.checked_sub(MAX_CATCH_UP).unwrap_or(now));
            std::thread::sleep(due.saturating_duration_since(now));
        }
        self.room.close();
        self.deliver();
        tracing::info!("closed");
    }

    /// False once the room's last door has gone.
    fn read(&mut self, letters: &mut mpsc::Receiver<Letter>) -> bool {
        for _ in 0..DOOR_CAPACITY {
            match letters.try_recv() {
                Ok(Letter::Join { guest, role, outbox, answer }) => {
                    let client = guest.id;
                    let joined = self.room.join(guest, role);
                    self.outboxes.extend(joined.is_ok().then_some((client, outbox)));
                    let _ = answer.send(joined);
                }
                Ok(Letter::Admit(key)) => self.room.admit(key),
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
        self.room.take_drafts().into_iter().for_each(|draft| self.scribe.write(draft));
        self.scribe.receipts().for_each(|(occasion, result)| self.room.report_save(occasion, result));
        for (client, mail) in self.room.take_mail() {
            if let Some(outbox) = self.outboxes.get(&client) {
                outbox.post(mail);
            }
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.outboxes.values().for_each(|outbox| outbox.post(Mail::Dismiss(Dismissal::MatchFailed)));
        }
    }
}
