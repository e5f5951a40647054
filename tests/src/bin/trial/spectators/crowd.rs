//! Spectators that speak the whole protocol on connections of their own, but keep no replica, so that a thousand of
//! them leave the server a core.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use anyhow::Result;
use independencia_protocol::codec::Frame;
use independencia_protocol::limits::{CONFIRM_EVERY_TICKS, MAX_SERVER_FRAME_BYTES};
use independencia_protocol::{ClientMessage, Greeting, Hello, PlayerSecret, Request, Role, framing, quic};
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

/// This many share a UDP socket, which keeps within the usual limit on open files. To the server it is all the same.
const PER_SOCKET: u32 = 10;
/// How many are in their handshake at once.
const ARRIVING: usize = 32;

pub struct Crowd {
    runtime: tokio::runtime::Runtime,
    pub watchers: Vec<(Arc<Watcher>, JoinHandle<Result<()>>)>,
}

pub struct Watcher {
    pub tick: AtomicU32,
    pub bytes: AtomicU64,
    /// More than one means that it fell behind.
    pub whole_views: AtomicU32,
    /// It reads while it can take the permit.
    pub attention: Semaphore,
}

impl Crowd {
    pub fn gather(server: SocketAddr, room: &'static str, count: u32) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let (entered, arriving) = (runtime.enter(), Arc::new(Semaphore::new(ARRIVING)));
        let (mut watchers, mut endpoints) = (Vec::new(), Vec::new());
        for number in 0..count {
            if number % PER_SOCKET == 0 {
                endpoints.push(quic::endpoint(quic::bind((Ipv4Addr::LOCALHOST, 0).into())?, None)?);
            }
            let (endpoint, arriving) = (endpoints[endpoints.len() - 1].clone(), Arc::clone(&arriving));
            let watcher = Arc::new(Watcher {
                tick: 0.into(),
                bytes: 0.into(),
                whole_views: 0.into(),
                attention: Semaphore::new(1),
            });
            let own = Arc::clone(&watcher);
            let watch = async move {
                let turn = arriving.acquire().await?;
                let connection = endpoint.connect_with(quic::client_config(), server, quic::SERVER_NAME)?.await?;
                let (send, feed) = join(&connection, room, number).await?;
                drop(turn);
                own.watch(send, feed).await
            };
            watchers.push((watcher, runtime.spawn(watch)));
        }
        drop(entered);
        Ok(Self { runtime, watchers })
    }

    /// Fails if any of them has been dropped.
    pub fn check(&mut self) -> Result<()> {
        let mut ended = self.watchers.iter_mut().filter(|(_, task)| task.is_finished());
        ended.try_for_each(|(_, task)| self.runtime.block_on(task)?)
    }
}

/// They all keep one name, as people who never chose one do.
async fn join(
    connection: &quinn::Connection,
    room: &str,
    number: u32,
) -> Result<(quinn::SendStream, quinn::RecvStream)> {
    let (mut send, mut receive) = connection.open_bi().await?;
    let secret = PlayerSecret(std::array::from_fn(|place| number.to_le_bytes()[place % 4]));
    framing::write(&mut send, &Greeting::ours()).await?;
    framing::write(&mut send, &Hello::Player { name: "Vecino".into(), secret, password: None }).await?;
    let request = Request::Join { name: room.into(), role: Role::Spectator, password: None };
    framing::write(&mut send, &ClientMessage::Request(request)).await?;
    tokio::spawn(async move { while framing::read_frame(&mut receive, MAX_SERVER_FRAME_BYTES).await.is_ok() {} });
    let mut feed = connection.accept_uni().await?;
    for _opening_and_scenario in 0..2 {
        framing::read_frame(&mut feed, MAX_SERVER_FRAME_BYTES).await?;
    }
    Ok((send, feed))
}

impl Watcher {
    async fn watch(&self, mut send: quinn::SendStream, mut feed: quinn::RecvStream) -> Result<()> {
        let (mut tick, mut confirmed) = (0, 0);
        loop {
            drop(self.attention.acquire().await?);
            let frame = framing::read_frame(&mut feed, MAX_SERVER_FRAME_BYTES).await?;
            self.bytes.fetch_add(frame.len() as u64, Ordering::Relaxed);
            match framing::decode(&frame)? {
                Frame::Delta(_) => tick += 1,
                Frame::Whole(view) => (tick, _) = (view.tick, self.whole_views.fetch_add(1, Ordering::Relaxed)),
                Frame::Waiting { .. } | Frame::Notes(_) => {}
            }
            self.tick.store(tick, Ordering::Relaxed);
            if tick >= confirmed + CONFIRM_EVERY_TICKS {
                confirmed = tick;
                framing::write(&mut send, &ClientMessage::Seen(tick)).await?;
            }
        }
    }
}
