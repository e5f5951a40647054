//! One client, from the handshake to the end. Only whole, decoded messages get from here to a room.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use independencia_protocol::framing::{self, FrameError};
use independencia_protocol::limits::{CONNECT_TIMEOUT, MAX_CLIENT_FRAME_BYTES, MAX_GREETING_BYTES};
use independencia_protocol::{ClientMessage, Dismissal, Greeting, Hello, Refusal, Request, ServerMessage, clean_name};
use independencia_world::Tick;
use tracing::Instrument;

use super::hall::Hall;
use super::outbox::Outbox;
use super::room_thread::{Door, Letter};
use crate::lobby::{Allowance, ClientId, Guest, Mail, TICK};
use crate::saves::PlayerKey;

struct Client {
    guest: Guest,
    outbox: Outbox,
    hall: Arc<Hall>,
    room: Option<Door>,
    requests: Allowance,
    connected_at: Instant,
}

pub async fn serve(incoming: quinn::Incoming, id: ClientId, hall: Arc<Hall>) {
    let span = tracing::info_span!("client", id = id.0, from = %incoming.remote_address());
    let conversation = async {
        let connection = tokio::time::timeout(CONNECT_TIMEOUT, incoming).await.context("no handshake in time")??;
        let ending = converse(&connection, id, hall).await;
        if let Err(error) = &ending
            && let Some(FrameError::Oversized { .. } | FrameError::Undecodable(_)) = error.downcast_ref()
        {
            Dismissal::BadFrame.close(&connection);
        }
        ending
    };
    if let Err(error) = conversation.instrument(span.clone()).await {
        // The cause can hold text that the client chose.
        tracing::warn!(parent: &span, "dropped: {}", format!("{error:#}").escape_debug());
    }
}

async fn converse(connection: &quinn::Connection, id: ClientId, hall: Arc<Hall>) -> Result<()> {
    let greeted = tokio::time::timeout(CONNECT_TIMEOUT, greet(connection)).await;
    let (send, mut receive, Hello { name, secret }) = greeted.context("no greeting in time")??;
    let name = clean_name(&name).inspect_err(|_| Dismissal::BadName.close(connection))?;
    ensure!(hall.admits(secret), "this server is another player's own");
    tracing::info!(?name, "connected");
    let mut client = Client {
        guest: Guest { id, name, key: PlayerKey::of(secret) },
        outbox: Outbox::new(connection, send),
        hall,
        room: None,
        requests: Allowance::REQUESTS,
        connected_at: Instant::now(),
    };
    client.reply(ServerMessage::Welcome { maps: client.hall.catalogue.names() });
    let ending = loop {
        match framing::read(&mut receive, MAX_CLIENT_FRAME_BYTES).await {
            Ok(message) => {
                client.handle(message).await.unwrap_or_else(|refusal| client.reply(ServerMessage::Refused(refusal)))
            }
            Err(FrameError::Ended(_)) => break Ok(()),
            Err(error) => break Err(error.into()),
        }
    };
    client.leave().await;
    tracing::info!("left");
    ending
}

async fn greet(connection: &quinn::Connection) -> Result<(quinn::SendStream, quinn::RecvStream, Hello)> {
    let (mut send, mut receive) = connection.accept_bi().await?;
    let (ours, theirs): (_, Greeting) = (Greeting::ours(), framing::read(&mut receive, MAX_GREETING_BYTES).await?);
    framing::write(&mut send, &ours).await?;
    if theirs.protocol != ours.protocol {
        // The client needs our greeting to say what is wrong, and it hangs up once it has it.
        let _ = tokio::time::timeout(CONNECT_TIMEOUT / 2, connection.closed()).await;
    }
    ensure!(theirs.protocol == ours.protocol, "the client is version {theirs} and this is version {ours}");
    let hello = framing::read(&mut receive, MAX_GREETING_BYTES).await?;
    Ok((send, receive, hello))
}

/// Of [`Allowance::REQUESTS`].
fn cost(request: &Request) -> u32 {
    match request {
        Request::Load { .. } => 20,
        Request::Create { .. } | Request::Join { .. } | Request::ListSaves | Request::DeleteSave(_) => 10,
        _ => 1,
    }
}

impl Client {
    async fn handle(&mut self, message: ClientMessage) -> Result<(), Refusal> {
        if let ClientMessage::Request(request) = &message
            && *request != Request::Leave
        {
            self.requests.spend(cost(request), self.connected_at.elapsed().div_duration_f64(TICK) as Tick)?;
        }
        match message {
            ClientMessage::Request(Request::ListMatches) => self.reply(ServerMessage::Matches(self.hall.list())),
            ClientMessage::Request(Request::Leave) => self.leave().await,
            ClientMessage::Request(Request::Create { settings, role }) => {
                self.leave().await;
                let outbox = self.outbox.clone();
                self.room = Some(self.aside(move |hall, guest| hall.create(&settings, guest, role, outbox)).await?);
            }
            ClientMessage::Request(Request::Load { save, name }) => {
                // Leaving can write an autosave, which might replace the one that is wanted.
                let loaded = self.aside(move |hall, guest| hall.saves.load(save, guest.key)).await;
                self.leave().await;
                let outbox = self.outbox.clone();
                self.room = Some(self.aside(move |hall, guest| hall.resume(&name, loaded?, guest, outbox)).await?);
            }
            ClientMessage::Request(Request::ListSaves) => self.list_saves().await?,
            ClientMessage::Request(Request::DeleteSave(save)) => {
                self.aside(move |hall, guest| hall.saves.delete(save, guest.key)).await?;
                self.list_saves().await?;
            }
            ClientMessage::Request(Request::Join { name, role }) => {
                self.leave().await;
                self.room = Some(self.hall.join(&name, self.guest.clone(), role, self.outbox.clone()).await?);
            }
            ClientMessage::Seen(_) if self.room.is_none() => {}
            message => {
                let room = self.room.as_ref().ok_or(Refusal::NotInMatch)?;
                room.send(Letter::Message(self.guest.id, message)).await.map_err(|_| Refusal::NotInMatch)?;
            }
        }
        Ok(())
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
