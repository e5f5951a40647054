//! The life of a link: connect, relay both ways, and come back after a loss.

use std::collections::VecDeque;
use std::time::Duration;

use independencia_protocol::framing::{self, FrameError};
use independencia_protocol::limits::{CONFIRM_EVERY_TICKS, MAX_CLIENT_FRAME_BYTES, MAX_SERVER_FRAME_BYTES};
use independencia_protocol::replay::Glance;
use independencia_protocol::{ClientMessage, Opening, Phase, Refusal, Request, Role, RoomState, ServerMessage};
use independencia_world::{Order, Tick};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};

use crate::dial::{Dialling, Line, dial};
use crate::event::Mailbox;
use crate::feed::{self, FeedNews};
use crate::identity::Identity;
use crate::orders::Orders;
use crate::{Event, LinkError, Options};

/// Long enough for a router or a server to restart.
const RECONNECT_PATIENCE: Duration = Duration::from_secs(120);
const RECONNECT_PAUSE: Duration = Duration::from_millis(250);
/// QUIC repeats a handshake ever more slowly, so a new one finds a restarted server sooner.
const REDIAL_EVERY: Duration = Duration::from_millis(1500);
const FAREWELL_PATIENCE: Duration = Duration::from_millis(100);

pub enum Command {
    Request(Request),
    Order(Order),
    Glance(Glance),
    Close,
}

/// What outlives a connection.
struct Session<'a> {
    events: &'a Mailbox,
    inbox: mpsc::UnboundedReceiver<Command>,
    /// What came while there was no connection.
    held: VecDeque<Command>,
    room: Option<RoomState>,
    wants_room: bool,
    is_returning: bool,
    orders: Orders,
    /// Whether orders can go out on this connection.
    is_playing: bool,
    confirmed: Option<Tick>,
}

pub async fn run(
    options: &Options,
    mut dialling: Dialling,
    inbox: mpsc::UnboundedReceiver<Command>,
    events: &Mailbox,
) -> Result<(), LinkError> {
    let identity = match &options.data {
        Some(data) => Identity::claim(data, &options.name)?,
        None => Identity::temporary(),
    };
    let mut session = Session::new(events, inbox);
    let mut give_up = Instant::now();
    loop {
        let error = match session.unless_closed(dial(options, &identity, &dialling)).await {
            None => return Ok(()),
            Some(Err(error)) => error,
            Some(Ok(line)) => {
                let Err(error) = session.converse(line).await else { return Ok(()) };
                (give_up, dialling.redial_every) = (Instant::now() + RECONNECT_PATIENCE, Some(REDIAL_EVERY));
                if error.may_pass() {
                    tracing::warn!("reconnecting: {error}");
                    events.push(Event::Reconnecting);
                }
                error
            }
        };
        if !error.may_pass() || Instant::now() >= give_up {
            return Err(error);
        }
        if session.unless_closed(sleep(RECONNECT_PAUSE)).await.is_none() {
            return Ok(());
        }
    }
}

impl<'a> Session<'a> {
    fn new(events: &'a Mailbox, inbox: mpsc::UnboundedReceiver<Command>) -> Self {
        Self {
            events,
            inbox,
            held: VecDeque::new(),
            room: None,
            wants_room: false,
            is_returning: false,
            orders: Orders::default(),
            is_playing: false,
            confirmed: None,
        }
    }

    async fn unless_closed<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        tokio::pin!(work);
        loop {
            tokio::select! {
                done = &mut work => return Some(done),
                command = self.inbox.recv() => match command? {
                    Command::Close => return None,
                    Command::Glance(_) => {}
                    command => self.held.push_back(command),
                },
            }
        }
    }

    /// Returns `Ok` when the owner closes the link.
    async fn converse(&mut self, line: Line) -> Result<(), LinkError> {
        let Line { endpoint, connection, mut send, mut receive } = line;
        self.events.courier.use_connection(&connection);
        let (heard, mut messages) = mpsc::channel(1);
        tokio::spawn(async move {
            while heard.send(framing::read(&mut receive, MAX_SERVER_FRAME_BYTES).await).await.is_ok() {}
        });
        let broken = |error: FrameError| LinkError::of_stream(error, &connection);
        let mut news = mpsc::channel(1).1;
        let mut outbox = self.resume();
        loop {
            for message in outbox.drain(..) {
                framing::write(&mut send, &message).await.map_err(|error| broken(error.into()))?;
            }
            self.events.set_round_trip(connection.rtt());
            tokio::select! {
                command = self.inbox.recv() => match command {
                    None | Some(Command::Close) => break,
                    Some(command) => outbox.extend(self.obey(command)),
                },
                Some(message) = messages.recv() => self.hear(message.map_err(broken)?)?,
                Ok(stream) = connection.accept_uni() => {
                    let (sender, receiver) = mpsc::channel(1);
                    news = receiver;
                    tokio::spawn(feed::read(connection.clone(), stream, sender, self.events.deck.new_tape()));
                }
                Some(item) = news.recv() => match item {
                    _ if !self.wants_room => news = mpsc::channel(1).1,
                    FeedNews::Opened(opening) => outbox.extend(self.open(&opening)),
                    FeedNews::Event(event) => outbox.extend(self.relay(event)),
                    FeedNews::Broken(error) => return Err(broken(error)),
                },
            }
        }
        // Closing drops what is unsent, and the last thing sent may be a surrender.
        let _ = send.finish();
        let _ = timeout(FAREWELL_PATIENCE + 2 * connection.rtt(), send.stopped()).await;
        connection.close(0_u32.into(), b"");
        let _ = timeout(FAREWELL_PATIENCE, endpoint.wait_idle()).await;
        Ok(())
    }

    /// What a new connection starts with: the way back to the match, and what was held meanwhile.
    fn resume(&mut self) -> Vec<ClientMessage> {
        let mut requests = Vec::new();
        self.is_playing = false;
        self.is_returning = self.room.is_some();
        if let Some(RoomState { summary, seat, .. }) = &self.room {
            let role = seat.map_or(Role::Spectator, |seat| Role::Player(Some(seat.side)));
            requests.push(Request::join(&summary.name, role));
            if summary.phase == Phase::Gathering && seat.is_some_and(|seat| summary.is_ready(seat)) {
                requests.push(Request::SetReady(true));
            }
        }
        let held = std::mem::take(&mut self.held).into_iter().filter_map(|command| self.obey(command));
        requests.into_iter().map(ClientMessage::Request).chain(held).collect()
    }

    fn obey(&mut self, command: Command) -> Option<ClientMessage> {
        let message = match command {
            Command::Close => return None,
            Command::Glance(glance) => return self.is_playing.then_some(ClientMessage::Glance(glance)),
            Command::Request(request) => ClientMessage::Request(request),
            Command::Order(order) => ClientMessage::Order { number: self.orders.next_number(), order },
        };
        // The server would drop the connection for it.
        if framing::encode(&message).len() > MAX_CLIENT_FRAME_BYTES {
            self.events.push(Event::Refused(Refusal::TooLarge));
            return None;
        }
        match &message {
            ClientMessage::Request(
                request @ (Request::Create { .. }
                | Request::Join { .. }
                | Request::Load { .. }
                | Request::Rematch
                | Request::Leave),
            ) => {
                self.wants_room = *request != Request::Leave;
                (self.room, self.is_playing, self.orders) = (None, false, Orders::default());
            }
            ClientMessage::Order { order, .. } if self.is_playing || self.orders.has_begun() || self.is_returning => {
                self.orders.keep(order.clone());
                return self.is_playing.then_some(message);
            }
            ClientMessage::Order { .. } => {
                self.events.push(Event::Refused(Refusal::NotStarted));
                return None;
            }
            _ => {}
        }
        Some(message)
    }

    fn hear(&mut self, message: ServerMessage) -> Result<(), LinkError> {
        let event = match message {
            ServerMessage::Welcome { name, fingerprint, maps } => Event::Connected { name, fingerprint, maps },
            ServerMessage::Matches(matches) => Event::Matches(matches),
            ServerMessage::Saved(save) => Event::Saved(save),
            ServerMessage::Saves(saves) => Event::Saves(saves),
            ServerMessage::Room(_) | ServerMessage::Chat(_) | ServerMessage::Statistics(_) | ServerMessage::Team(_)
                if !self.wants_room =>
            {
                return Ok(());
            }
            ServerMessage::Statistics(statistics) => Event::Statistics(statistics),
            ServerMessage::Room(room) => {
                (self.room, self.is_returning) = (Some(room.clone()), false);
                Event::Room(room)
            }
            ServerMessage::Chat(line) => Event::Chat(line),
            ServerMessage::Team(news) => Event::Team(news),
            ServerMessage::Bulletin(bulletin) => Event::Bulletin(bulletin),
            ServerMessage::Refused(refusal) if self.is_returning => return Err(LinkError::MatchLost(refusal)),
            ServerMessage::Refused(refusal) => Event::Refused(refusal),
            ServerMessage::OrderDone { number, refusal } => {
                self.orders.note_answer(number, refusal.is_none());
                let Some(refusal) = refusal else { return Ok(()) };
                Event::Refused(refusal)
            }
        };
        self.events.push(event);
        Ok(())
    }

    /// Returns the orders that never reached the server, or that it has lost.
    fn open(&mut self, opening: &Opening) -> Vec<ClientMessage> {
        (self.is_playing, self.confirmed) = (true, None);
        self.orders.missing_after(opening.last_order)
    }

    /// Returns the confirmation, if one is due.
    fn relay(&mut self, event: Event) -> Option<ClientMessage> {
        let tick = match &event {
            Event::View { view, .. } => Some(view.tick),
            _ => None,
        };
        self.events.push(event);
        self.orders.note_view(tick?);
        let due = tick.filter(|&tick| self.confirmed.is_none_or(|last| tick.abs_diff(last) >= CONFIRM_EVERY_TICKS))?;
        self.confirmed = Some(due);
        Some(ClientMessage::Seen(due))
    }
}
