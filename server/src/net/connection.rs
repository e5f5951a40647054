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
use super::room_thread::{Door, Letter, TICK};
use crate::lobby::{Allowance, ClientId, Guest, Mail};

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
    tracing::info!(?name, "connected");
    let mut client = Client {
        guest: Guest { id, name, secret },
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

impl Client {
    async fn handle(&mut self, message: ClientMessage) -> Result<(), Refusal> {
        if let ClientMessage::Request(request) = &message
            && *request != Request::Leave
        {
            let cost = if matches!(request, Request::Create { .. } | Request::Join { .. }) { 10 } else { 1 };
            self.requests.spend(cost, self.connected_at.elapsed().div_duration_f64(TICK) as Tick)?;
        }
        match message {
            ClientMessage::Request(Request::ListMatches) => self.reply(ServerMessage::Matches(self.hall.list())),
            ClientMessage::Request(Request::Leave) => self.leave().await,
            ClientMessage::Request(Request::Create { settings, role }) => {
                self.leave().await;
                let (hall, guest, outbox) = (Arc::clone(&self.hall), self.guest.clone(), self.outbox.clone());
                let created = tokio::task::spawn_blocking(move || hall.create(&settings, guest, role, outbox)).await;
                self.room = Some(created.unwrap_or(Err(Refusal::NoSuchMatch))?);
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
