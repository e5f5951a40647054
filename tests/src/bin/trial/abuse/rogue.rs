//! Clients that misbehave. Each comes from a loopback address of its own, and comes again whenever it is dropped.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use independencia_protocol::limits::{KEEP_ALIVE, MAX_CLIENT_FRAME_BYTES, MAX_GREETING_BYTES, MAX_SERVER_FRAME_BYTES};
use independencia_protocol::{
    ChatScope, ClientMessage, Dismissal, Greeting, Hello, PlayerSecret, Request, Role, ServerMessage, framing, quic,
};
use independencia_world::{Handle, Order, Side, Task};
use tokio::time::sleep;

/// Before it comes again.
const PAUSE: Duration = Duration::from_millis(50);
/// Written one by one, small messages cost the sender more than the server.
const BATCH_BYTES: usize = 32 << 10;
/// Nearly as many as fit in a message.
const UNITS_IN_HUGE_ORDER: u32 = 50_000;
/// The server drops each after six seconds, so this many a second keep it under pressure.
const HALF_HANDSHAKES_PER_SECOND: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vice {
    /// From a seat, with small orders and huge ones.
    FloodsOrders,
    /// Chat, lists, and leaving and joining.
    FloodsRequests,
    /// Watches and asks, and reads nothing.
    NeverReads,
    /// Announces the largest message and sends a part of it.
    StopsHalfway,
    /// Under a player's name it asks for their seat, and from the stands orders their army and surrenders.
    Impersonates,
    /// Sends QUIC's first packet and no other.
    NeverShakesHands,
    NeverSaysHello,
}

/// How often each vice met each answer.
pub type Answers = Arc<Mutex<BTreeMap<String, BTreeMap<String, u64>>>>;

#[derive(Clone)]
pub struct Rogue {
    pub vice: Vice,
    pub number: u8,
    pub server: SocketAddr,
    pub match_name: String,
    pub answers: Answers,
}

impl Vice {
    /// Each with the answer that shows it has been met. A message that never ends has none: it only holds its place.
    pub const ALL: [(Self, Option<&str>); 7] = [
        (Self::FloodsOrders, Some("TooFast")),
        (Self::FloodsRequests, Some("TooFast")),
        (Self::NeverReads, Some("NotReading")),
        (Self::StopsHalfway, None),
        (Self::Impersonates, Some("NotSeated")),
        (Self::NeverShakesHands, Some("Retry")),
        (Self::NeverSaysHello, Some("Dropped")),
    ];

    pub fn are_all_met(answers: &Answers) -> bool {
        let answers = answers.lock().expect("nothing panics while it is held");
        let had = |vice: Self, answer| answers.get(&format!("{vice:?}")).is_some_and(|had| had.contains_key(answer));
        Self::ALL.into_iter().all(|(vice, answer)| answer.is_none_or(|answer| had(vice, answer)))
    }
}

impl Rogue {
    pub async fn run(self) -> Result<()> {
        // Only Linux answers to all of 127.0.0.0/8 unasked.
        let own = if cfg!(target_os = "linux") { Ipv4Addr::new(127, 0, 1, self.number) } else { Ipv4Addr::LOCALHOST };
        let endpoint = quic::endpoint(quic::bind((own, 0).into())?, None)?;
        if self.vice == Vice::NeverShakesHands {
            return self.abandon_handshakes(&endpoint, own).await;
        }
        let mut config = quic::client_config();
        if self.vice == Vice::NeverReads {
            // With the usual window its own buffers would take minutes to fill.
            let mut transport = quinn::TransportConfig::default();
            transport.stream_receive_window(64_u32.into()).keep_alive_interval(Some(KEEP_ALIVE));
            config.transport_config(Arc::new(transport));
        }
        loop {
            if let Ok(connection) = endpoint.connect_with(config.clone(), self.server, quic::SERVER_NAME)?.await {
                tokio::select! { _ = self.misbehave(&connection) => {}, _ = connection.closed() => {} }
                let dismissal = match connection.closed().await {
                    quinn::ConnectionError::ApplicationClosed(close) => Dismissal::from_code(close.error_code),
                    _ => None,
                };
                self.note(dismissal.map_or("Dropped".into(), |dismissal| format!("{dismissal:?}")));
            }
            sleep(PAUSE).await;
        }
    }

    /// It connects to a socket of its own, and passes on only the first packet that arrives there.
    async fn abandon_handshakes(&self, endpoint: &quinn::Endpoint, own: Ipv4Addr) -> Result<()> {
        let mut packet = [0; 2048];
        loop {
            let relay = tokio::net::UdpSocket::bind((own, 0)).await?;
            let _attempt = endpoint.connect_with(quic::client_config(), relay.local_addr()?, quic::SERVER_NAME)?;
            let size = relay.recv(&mut packet).await?;
            relay.connect(self.server).await?;
            relay.send(&packet[..size]).await?;
            sleep(Duration::from_secs(1) / HALF_HANDSHAKES_PER_SECOND).await;
            if relay.try_recv(&mut packet).is_ok() {
                // A long header of type 3.
                self.note(if packet[0] & 0xb0 == 0xb0 { "Retry" } else { "Handshake" }.into());
            }
        }
    }

    async fn misbehave(&self, connection: &quinn::Connection) -> Result<()> {
        if self.vice == Vice::NeverSaysHello {
            return std::future::pending().await;
        }
        let (mut send, mut receive) = connection.open_bi().await?;
        let name =
            if self.vice == Vice::Impersonates { Side::Spanish.to_string() } else { format!("r{}", self.number) };
        let hello = Hello::Player { name, secret: PlayerSecret([self.number; 32]), password: None };
        framing::write(&mut send, &Greeting::ours()).await?;
        framing::write(&mut send, &hello).await?;
        let listen = async {
            framing::read::<Greeting>(&mut receive, MAX_GREETING_BYTES).await?;
            if self.vice == Vice::NeverReads {
                return std::future::pending::<Result<()>>().await;
            }
            loop {
                if let ServerMessage::Refused(refusal) | ServerMessage::OrderDone { refusal: Some(refusal), .. } =
                    framing::read(&mut receive, MAX_SERVER_FRAME_BYTES).await?
                {
                    self.note(format!("{refusal:?}"));
                }
            }
        };
        tokio::try_join!(listen, self.talk(&mut send)).map(drop)
    }

    async fn talk(&self, send: &mut quinn::SendStream) -> Result<()> {
        let join = |role| ClientMessage::Request(Request::join(&self.match_name, role));
        let hold = |units: u32| Order::now((0..units).map(Handle).collect(), Task::Hold);
        let seat = Role::Player(Some(Side::Spanish));
        framing::write(send, &join(if self.vice == Vice::FloodsOrders { seat } else { Role::Spectator })).await?;
        if self.vice == Vice::FloodsOrders {
            framing::write(send, &ClientMessage::Request(Request::SetReady(true))).await?;
        }
        if self.vice == Vice::StopsHalfway {
            send.write_all(&(MAX_CLIENT_FRAME_BYTES as u32).to_be_bytes()).await?;
            send.write_all(&vec![0; MAX_CLIENT_FRAME_BYTES - 1]).await?;
            return std::future::pending().await;
        }
        let mut batch = Vec::new();
        for number in 1.. {
            let order = |order| ClientMessage::Order { number, order };
            let chat = Request::Chat { scope: ChatScope::All, text: "a".repeat(300) };
            let message = match (self.vice, number % 4) {
                (Vice::FloodsOrders, _) => order(hold(if number % 1000 == 0 { UNITS_IN_HUGE_ORDER } else { 50 })),
                (Vice::FloodsRequests, 0) => join(Role::Spectator),
                (Vice::FloodsRequests, 1) => ClientMessage::Request(chat),
                (Vice::FloodsRequests, 2) => ClientMessage::Seen(u32::MAX),
                (Vice::Impersonates, _) if number % 1000 == 1 => join(seat),
                (Vice::Impersonates, _) if number % 1000 == 2 => join(Role::Spectator),
                (Vice::Impersonates, 0) => order(Order::Surrender),
                (Vice::Impersonates, _) => order(hold(50)),
                _ => ClientMessage::Request(Request::ListMatches),
            };
            let frame = framing::encode(&message);
            batch.extend((frame.len() as u32).to_be_bytes().into_iter().chain(frame));
            if batch.len() >= BATCH_BYTES {
                send.write_all(&std::mem::take(&mut batch)).await?;
            }
        }
        Ok(())
    }

    fn note(&self, answer: String) {
        let mut answers = self.answers.lock().expect("nothing panics while it is held");
        *answers.entry(format!("{:?}", self.vice)).or_default().entry(answer).or_default() += 1;
    }
}
