//! Each room has a thread of its own, so the system spreads matches over the cores, a heavy one cannot hold up the
//! others, and a panic ends only its own.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use independencia_protocol::{ClientMessage, Dismissal, Phase, Refusal, Role};
use independencia_world::Tick;
use tokio::sync::mpsc::error::TryRecvError;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::clock::{Clock, run_blocking};
use super::hall::Tenancy;
use super::outbox::Outbox;
use crate::disk::{Chunk, Ending, Scribe};
use crate::journal::JournalId;
use crate::lobby::{ClientId, Guest, Mail, Room};
use crate::ops::metrics::TALLY;
use crate::play::record::Piece;
use crate::replays::{Slot, now_ms};
use crate::saves::{Access, PlayerKey};

/// Letters for one tick. Senders wait when it is full, which slows their streams down.
const DOOR_CAPACITY: usize = 512;
/// A match that has fallen further behind than this does not hurry to make it up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// An idle room wakes for a letter, and this often for what its clock or the disk brings.
const NAP: Duration = Duration::from_millis(500);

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
    /// Asks how far back and forward this client may look.
    Recall(ClientId, oneshot::Sender<Option<(String, Tick)>>),
    Leave(ClientId),
    Rematch(ClientId, oneshot::Sender<Result<crate::lobby::Rematch, Refusal>>),
    /// From whoever runs the server.
    End,
    CloseIfGathering,
}

struct Keeper {
    room: Room,
    phase: Phase,
    /// Why the room must close, whoever is in it.
    eviction: Option<Dismissal>,
    outboxes: BTreeMap<ClientId, Outbox>,
    letters: mpsc::Receiver<Letter>,
    scribe: Scribe,
    slot: Slot,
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
    let (name, scribe) = (room.summary().name, Scribe::new(Arc::clone(&tenancy.hall.disk)));
    let mut keeper = Keeper::new(room, BTreeMap::from([host]), letters, scribe, tenancy);
    if keeper.tenancy.hall.clock == Clock::Simulated {
        tokio::spawn(async move {
            let ending = keeper.keep_time().await;
            keeper.close(ending);
        });
        return Ok(());
    }
    start(name, move || keeper.run())
}

/// Those who come before the match is restored wait at its door.
pub fn resume(name: String, id: JournalId, letters: mpsc::Receiver<Letter>, tenancy: Tenancy) -> std::io::Result<()> {
    start(name, move || {
        let mut scribe = Scribe::new(Arc::clone(&tenancy.hall.disk));
        if let Some(room) = scribe.recover(id, tenancy.hall.config.clone()) {
            tenancy.update(room.summary(), &room);
            Keeper::new(room, BTreeMap::new(), letters, scribe, tenancy).run();
        }
    })
}

fn start(name: String, keep: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    let span = tracing::info_span!(parent: None, "match", ?name);
    std::thread::Builder::new().name("room".into()).spawn(move || span.in_scope(keep)).map(drop)
}

impl Keeper {
    fn new(
        mut room: Room,
        outboxes: BTreeMap<ClientId, Outbox>,
        letters: mpsc::Receiver<Letter>,
        scribe: Scribe,
        tenancy: Tenancy,
    ) -> Self {
        if tenancy.hall.saves.access() == Access::SinglePlayer {
            room.forbid_stand_ins();
        }
        Self {
            phase: room.summary().phase,
            eviction: None,
            room,
            outboxes,
            letters,
            scribe,
            slot: tenancy.hall.replays.slot(),
            tenancy,
        }
    }

    fn run(mut self) {
        tracing::info!("opened");
        let ending = catch_unwind(AssertUnwindSafe(|| run_blocking(self.keep_time()))).unwrap_or_else(|_| {
            tracing::error!("the match panicked, and has ended");
            TALLY.failed_matches.inc();
            self.eviction = Some(Dismissal::MatchFailed);
            Ending::Panicked
        });
        self.close(ending);
    }

    fn close(mut self, ending: Ending) {
        if let Some(dismissal) = self.eviction {
            self.outboxes.values().for_each(|outbox| outbox.post(Mail::Dismiss(dismissal)));
        }
        // The tenancy outlasts this, so a match is listed until its last file is written.
        self.scribe.finish(&mut self.room, ending);
        tracing::info!("closed");
    }

    async fn keep_time(&mut self) -> Ending {
        let (clock, mut due, mut was_running) = (self.tenancy.hall.clock, Instant::now(), false);
        while self.read() && self.eviction.is_none() && !self.room.is_deserted() {
            let (began, is_running) = (Instant::now(), !self.room.is_idle());
            // A match's time runs from when it has been set up.
            if !std::mem::replace(&mut was_running, is_running) && is_running {
                due = began;
            }
            self.tick();
            let now = Instant::now();
            if is_running {
                TALLY.tick(now - began, now > due + self.room.tick_length());
            }
            due = (due + self.room.tick_length()).max(now.checked_sub(MAX_CATCH_UP).unwrap_or(now));
            clock.sleep_until(due).await;
            if self.room.is_idle() {
                let letter = clock.nap(&mut self.letters, NAP).await;
                // The room counts time by its ticks, so it gets those that it slept through.
                while self.room.is_idle() && due.elapsed() >= self.room.tick_length() {
                    due += self.room.tick_length();
                    self.tick();
                }
                letter.into_iter().for_each(|letter| self.open(letter));
            }
        }
        self.room.close();
        self.deliver();
        self.record(self.room.play().and_then(|play| play.parting_piece()));
        if self.tenancy.hall.is_closing() && self.eviction.is_none() {
            return Ending::Suspended;
        }
        self.eviction = self.eviction.or(self.room.is_deserted().then_some(Dismissal::MatchEnded));
        Ending::Closed
    }

    fn tick(&mut self) {
        if let Some(summary) = self.room.tick() {
            if std::mem::replace(&mut self.phase, summary.phase) != summary.phase {
                let winner = self.room.play().and_then(|play| play.winner()).map(tracing::field::display);
                tracing::info!(phase = ?summary.phase, winner);
            }
            self.tenancy.update(summary, &self.room);
        }
        self.deliver();
    }

    /// False once the room's last door has gone.
    fn read(&mut self) -> bool {
        for _ in 0..DOOR_CAPACITY {
            match self.letters.try_recv() {
                Ok(letter) => self.open(letter),
                Err(error) => return error == TryRecvError::Empty,
            }
        }
        true
    }

    fn open(&mut self, letter: Letter) {
        match letter {
            Letter::Join { guest, role, outbox, answer } => {
                let client = guest.id;
                let joined = self.room.join(guest, role);
                self.outboxes.extend(joined.is_ok().then_some((client, outbox)));
                let _ = answer.send(joined);
            }
            Letter::Rematch(client, answer) => {
                self.outboxes.remove(&client);
                let _ = answer.send(self.room.rematch(client));
            }
            Letter::Admit(key) => self.room.admit(key),
            Letter::Message(client, message) => self.room.hear(client, message),
            Letter::Recall(client, answer) => drop(answer.send(self.room.history_for(client))),
            Letter::Leave(client) => {
                self.room.leave(client);
                self.outboxes.remove(&client);
            }
            Letter::End => self.eviction = Some(Dismissal::MatchEnded),
            Letter::CloseIfGathering if self.phase == Phase::Gathering => self.eviction = Some(Dismissal::Draining),
            Letter::CloseIfGathering => {}
        }
    }

    /// Mail goes first, so that no view waits for a snapshot.
    fn deliver(&mut self) {
        self.post();
        let pieces = self.room.take_replay_pieces(now_ms);
        self.record(pieces);
        self.scribe.serve(&mut self.room);
        self.post();
    }

    fn record(&mut self, pieces: impl IntoIterator<Item = Piece>) {
        for piece in pieces {
            let Some(path) = self.slot.admit(&piece) else { return };
            self.scribe.extend(Chunk { path, offset: piece.offset, bytes: piece.bytes.into() });
            if self.tenancy.hall.replays.wants_tidying() {
                let shelf = Arc::clone(&self.tenancy.hall.replays);
                self.scribe.then(move || shelf.tidy());
            }
        }
    }

    fn post(&mut self) {
        for (client, mail) in self.room.take_mail() {
            if let Some(outbox) = self.outboxes.get(&client) {
                outbox.post(mail);
            }
        }
    }
}
