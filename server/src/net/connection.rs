//! One client, from the handshake to the end. Only whole, decoded messages get from here to a room.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use independencia_protocol::framing::{self, FrameError};
use independencia_protocol::limits::{CONNECT_TIMEOUT, MAX_CLIENT_FRAME_BYTES};
use independencia_protocol::{ClientMessage, Dismissal, Password, Refusal, Request, Role, ServerMessage};
use tokio::sync::oneshot;
use tracing::Instrument;

use super::desk::Visit;
use super::gate::Pass;
use super::hall::Hall;
use super::handshake::{self, Arrival};
use super::outbox::Outbox;
use super::rematch;
use super::room_thread::{Door, Letter};
use crate::lobby::{Allowance, Guest, Mail, TICK};
use crate::ops::metrics::TALLY;

/// Besides orders: requests at their limit, and confirmations at the highest speed.
const OTHER_MESSAGES_PER_SECOND: u32 = 60;
/// A message counts once more for each this many bytes.
const BYTES_PER_MESSAGE: usize = 4 << 10;

struct Client {
    guest: Guest,
    outbox: Outbox,
    hall: Arc<Hall>,
    room: Option<Door>,
    pass: Pass,
    is_seat_only: bool,
}

pub async fn serve(incoming: quinn::Incoming, pass: Pass, evicted: oneshot::Receiver<()>, hall: Arc<Hall>) {
    let span = tracing::info_span!("client", id = pass.id.0, from = %incoming.remote_address());
    let conversation = async {
        let greeting = tokio::time::timeout(CONNECT_TIMEOUT, handshake::greet(incoming, &pass, &hall));
        let arrival = tokio::select! {
            biased;
            greeted = greeting => greeted.context("no greeting in time")??,
            _ = evicted => bail!("too many handshakes are unfinished"),
        };
        let Some(arrival) = arrival else { return Ok(()) };
        converse(arrival, pass, hall).await
    };
    if let Err(error) = conversation.instrument(span.clone()).await {
        TALLY.connections_refused.inc();
        // The cause can hold text that the client chose.
        tracing::warn!(parent: &span, "dropped: {}", format!("{error:#}").escape_debug());
    }
}

async fn converse(
    Arrival { connection, send, mut receive, guest, is_seat_only }: Arrival,
    pass: Pass,
    hall: Arc<Hall>,
) -> Result<()> {
    let outbox = Outbox::new(&connection, send);
    let visit =
        Visit { guest: guest.clone(), connection: connection.clone(), outbox: outbox.clone(), origin: pass.origin };
    let signed_in = hall.desk.sign_in(visit, &pass, hall.keeps_a_seat_for(guest.key));
    signed_in.inspect_err(|dismissal| dismissal.close(&connection))?;
    tracing::info!(name = ?guest.name, "connected");
    let per_second = 2 * hall.config.orders_per_second + OTHER_MESSAGES_PER_SECOND;
    let mut intake = Allowance::new(per_second, 4 * per_second);
    tokio::spawn(super::errands::serve(connection.clone(), guest.clone(), Arc::clone(&hall)));
    let mut client = Client { guest, outbox, hall, room: None, pass, is_seat_only };
    client.reply(client.hall.welcome());
    let ending = loop {
        let read = framing::read_frame(&mut receive, MAX_CLIENT_FRAME_BYTES).await;
        match read.and_then(|frame| Ok((framing::decode(&frame)?, 1 + (frame.len() / BYTES_PER_MESSAGE) as u32))) {
            Ok((message, cost)) => {
                // A flood is read no faster than this, so it waits at its sender and not at the room's door.
                while intake.spend(cost, client.hall.gate.clock()).is_err() && connection.close_reason().is_none() {
                    tokio::time::sleep(TICK).await;
                }
                if connection.close_reason().is_some() && intake.spend(cost, client.hall.gate.clock()).is_err() {
                    break Ok(());
                }
                client.handle(message).await.unwrap_or_else(|refusal| client.reply(ServerMessage::Refused(refusal)))
            }
            Err(FrameError::Ended(_)) => break Ok(()),
            Err(error) => {
                Dismissal::BadFrame.close(&connection);
                break Err(error.into());
            }
        }
    };
    client.leave().await;
    // Its errands would otherwise keep the connection open.
    connection.close(0_u32.into(), b"");
    tracing::info!("left");
    ending
}

/// Of [`Allowance::REQUESTS`].
fn cost(request: &Request) -> u32 {
    match request {
        Request::Load { .. } | Request::Rematch => 20,
        Request::Create { .. } | Request::Join { .. } | Request::ListSaves | Request::DeleteSave(_) => 10,
        _ => 1,
    }
}

impl Client {
    async fn handle(&mut self, message: ClientMessage) -> Result<(), Refusal> {
        if let ClientMessage::Request(request) = &message
            && *request != Request::Leave
        {
            self.pass.spend_request(self.guest.key, cost(request))?;
            let is_joining = match request {
                Request::Join { name, .. } => self.hall.is_new_to(name, self.guest.key),
                other => matches!(other, Request::Create { .. } | Request::Load { .. } | Request::Rematch),
            };
            if is_joining && self.is_seat_only {
                return Err(Refusal::PasswordNeeded);
            }
            if is_joining {
                self.pass.spend_join()?;
            }
        }
        let origin = self.pass.origin;
        match message {
            ClientMessage::Request(Request::ListMatches) => {
                self.reply(ServerMessage::Matches(self.hall.list_for(self.guest.key)))
            }
            ClientMessage::Request(Request::Leave) => self.leave().await,
            ClientMessage::Request(Request::Create { settings, role }) => {
                self.leave().await;
                let outbox = self.outbox.clone();
                self.room =
                    Some(self.aside(move |hall, guest| hall.create(&settings, (guest, origin), role, outbox)).await?);
            }
            ClientMessage::Request(Request::Load { save, name }) => {
                // Leaving can write an autosave, which might replace the one that is wanted.
                let loaded = self.aside(move |hall, guest| hall.saves.load(save, guest.key)).await;
                self.leave().await;
                let outbox = self.outbox.clone();
                self.room =
                    Some(self.aside(move |hall, guest| hall.resume(&name, loaded?, (guest, origin), outbox)).await?);
            }
            ClientMessage::Request(Request::Rematch) => self.room = Some(self.rematch().await?),
            ClientMessage::Request(Request::ListSaves) => self.list_saves().await?,
            ClientMessage::Request(Request::DeleteSave(save)) => {
                self.aside(move |hall, guest| hall.saves.delete(save, guest.key)).await?;
                self.list_saves().await?;
            }
            ClientMessage::Request(Request::Join { name, role, password }) => {
                self.leave().await;
                self.room = Some(self.join(&name, role, password).await?);
            }
            ClientMessage::Seen(_) | ClientMessage::Glance(_) if self.room.is_none() => {}
            message => {
                let room = self.room.as_ref().ok_or(Refusal::NotInMatch)?;
                room.send(Letter::Message(self.guest.id, message)).await.map_err(|_| Refusal::NotInMatch)?;
            }
        }
        Ok(())
    }

    /// A password is tried only if the room asks for it, so those whom it knows never wait on the limit on guesses.
    async fn join(&self, name: &str, role: Role, password: Option<Password>) -> Result<Door, Refusal> {
        let (door, lock) = self.hall.door_of(name)?;
        let answer = self.knock(&door, role).await;
        let (Err(Refusal::PasswordNeeded), Some(lock), Some(password)) = (&answer, lock, password) else {
            return answer.map(|()| door);
        };
        let is_right = async { self.aside(move |_, _| Ok(lock.opens_with(&password))).await == Ok(true) };
        if !self.pass.guess(is_right).await? {
            return Err(Refusal::WrongPassword);
        }
        door.send(Letter::Admit(self.guest.key)).await.map_err(|_| Refusal::NoSuchMatch)?;
        self.knock(&door, role).await.map(|()| door)
    }

    async fn rematch(&mut self) -> Result<Door, Refusal> {
        let (door, (answer, answered)) = (self.room.as_ref().ok_or(Refusal::NotInMatch)?, oneshot::channel());
        // A room that has closed drops the answer.
        let _ = door.send(Letter::Rematch(self.guest.id, answer)).await;
        let terms = answered.await.unwrap_or(Err(Refusal::NotInMatch));
        self.leave().await;
        let (terms, origin, outbox) = (terms?, self.pass.origin, self.outbox.clone());
        match self.aside(move |hall, guest| rematch::find(&hall, &terms, (guest, origin), &outbox)).await? {
            rematch::Way::Opened(door) => Ok(door),
            rematch::Way::Join(name) => self.join(&name, Role::Player(None), None).await,
        }
    }

    async fn knock(&self, door: &Door, role: Role) -> Result<(), Refusal> {
        let (answer, answered) = oneshot::channel();
        let letter = Letter::Join { guest: self.guest.clone(), role, outbox: self.outbox.clone(), answer };
        door.send(letter).await.map_err(|_| Refusal::NoSuchMatch)?;
        answered.await.unwrap_or(Err(Refusal::NoSuchMatch))
    }

    async fn list_saves(&self) -> Result<(), Refusal> {
        self.reply(ServerMessage::Saves(self.aside(|hall, guest| Ok(hall.saves.list(guest.key))).await?));
        Ok(())
    }

    /// For work that would hold up other clients.
    async fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce(Arc<Hall>, Guest) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (hall, guest) = (Arc::clone(&self.hall), self.guest.clone());
        tokio::task::spawn_blocking(move || work(hall, guest)).await.unwrap_or(Err(Refusal::NoSuchMatch))
    }

    async fn leave(&mut self) {
        if let Some(room) = self.room.take() {
            // A room that has closed needs no telling.
            let _ = room.send(Letter::Leave(self.guest.id)).await;
        }
    }

    fn reply(&self, message: ServerMessage) {
        self.outbox.post(Mail::Message(message));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.hall.desk.sign_out(self.guest.id);
    }
}
