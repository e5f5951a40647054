//! Serves history and replays, each errand on a stream of its own. No room's thread reads a byte of them.

use std::fs::File;
use std::io::Read;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use independencia_protocol::framing;
use independencia_protocol::limits::{CONNECT_TIMEOUT, MAX_GREETING_BYTES};
use independencia_protocol::replay::{Errand, ReplayFault, ReplayId, Reply, Section};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{Instant, sleep_until, timeout};

use super::hall::Hall;
use super::room_thread::Letter;
use crate::lobby::Guest;
use crate::replays::{History, Offered};

/// Ten a second is five times what playing at the highest speed takes.
const CLIENT_RATE: Rate = Rate { errands_per_second: 10, bytes_per_second: 4 << 20 };
/// For all clients together: a quarter of a gigabit line.
const SERVER_RATE: Rate = Rate { errands_per_second: 1000, bytes_per_second: 32 << 20 };
/// This much of a rate can be saved up.
const BURST: Duration = Duration::from_secs(1);
/// Errands never take more threads than this from the matches.
const READERS: usize = 2;
/// A list looks through the whole folder, so it counts as this many errands.
const LIST_COST: u32 = 5;
/// More than anyone scrolls through.
const MAX_LISTED: usize = 500;
const BLOCK_BYTES: u64 = 64 << 10;
/// For a client to take one reply.
const WRITE_PATIENCE: Duration = Duration::from_secs(60);

/// What all of a server's errands share.
pub struct Counter {
    throttle: Throttle,
    readers: Semaphore,
}

#[derive(Clone, Copy)]
struct Rate {
    errands_per_second: u32,
    bytes_per_second: u32,
}

/// Whoever goes too fast waits.
struct Throttle {
    rate: Rate,
    free_at: Mutex<Instant>,
}

struct Clerk {
    guest: Guest,
    hall: Arc<Hall>,
    throttle: Throttle,
}

/// Runs until the connection ends. QUIC limits how many of its errands are open at once.
pub async fn serve(connection: quinn::Connection, guest: Guest, hall: Arc<Hall>) {
    let clerk = Arc::new(Clerk { guest, hall, throttle: Throttle::new(CLIENT_RATE) });
    while let Ok((mut send, mut receive)) = connection.accept_bi().await {
        // The match goes first.
        let _ = send.set_priority(-1);
        let clerk = Arc::clone(&clerk);
        tokio::spawn(async move {
            let last = clerk.answer(&mut receive, &mut send).await.map_or(Reply::Refused, |()| Reply::Done);
            let _ = clerk.reply(&mut send, &last).await;
        });
    }
}

impl Default for Counter {
    fn default() -> Self {
        Self { throttle: Throttle::new(SERVER_RATE), readers: Semaphore::new(READERS) }
    }
}

impl Throttle {
    fn new(rate: Rate) -> Self {
        Self { rate, free_at: Mutex::new(Instant::now()) }
    }

    async fn pass(&self, errands: u32, bytes: u32) {
        let second = Duration::from_secs(1);
        let cost = second * errands / self.rate.errands_per_second + second * bytes / self.rate.bytes_per_second;
        let (now, free_at) = {
            let (now, mut free_at) = (Instant::now(), self.free_at.lock().unwrap_or_else(PoisonError::into_inner));
            *free_at = now.max(*free_at) + cost;
            (now, *free_at)
        };
        if free_at > now + BURST {
            sleep_until(free_at - BURST).await;
        }
    }
}

impl Clerk {
    async fn answer(&self, receive: &mut quinn::RecvStream, send: &mut quinn::SendStream) -> Result<()> {
        self.pass(1, 0).await;
        match timeout(CONNECT_TIMEOUT, framing::read(receive, MAX_GREETING_BYTES)).await?? {
            Errand::Views { room, tick } => self.recall(&room, send, move |history| history.views(tick)).await,
            Errand::Notes { room, after } => self.recall(&room, send, move |history| history.notes(after)).await,
            Errand::List => {
                for Offered { id, summary, .. } in self.offers().await?.into_iter().take(MAX_LISTED) {
                    self.reply(send, &Reply::Listed(id, summary)).await?;
                }
                Ok(())
            }
            Errand::Download(id) => self.send_file(id, send).await,
        }
    }

    async fn recall(
        &self,
        room: &str,
        send: &mut quinn::SendStream,
        read: impl FnOnce(History) -> Result<Vec<Section>, ReplayFault> + Send + 'static,
    ) -> Result<()> {
        let (answer, answered) = oneshot::channel();
        // The door is not kept, since a room closes when its last door has gone.
        self.hall.door_of(room)?.0.send(Letter::Recall(self.guest.id, answer)).await.ok().context("it has closed")?;
        let (file_name, newest) = answered.await?.context("only its spectators may look back")?;
        let history = History { path: self.hall.replays.path_of(&file_name).context("it has no replay")?, newest };
        for section in self.aside(move || read(history)).await?? {
            self.reply(send, &Reply::Section(section)).await?;
        }
        Ok(())
    }

    async fn offers(&self) -> Result<Vec<Offered>> {
        self.pass(LIST_COST - 1, 0).await;
        let (hall, key) = (Arc::clone(&self.hall), self.guest.key);
        self.aside(move || hall.replays.offers(key, |lineage| hall.is_under_way(lineage))).await
    }

    async fn send_file(&self, id: ReplayId, send: &mut quinn::SendStream) -> Result<()> {
        let offer = self.offers().await?.into_iter().find(|offer| offer.id == id);
        let Offered { path, summary, .. } = offer.context("it is not offered")?;
        let (file, mut unsent) = (Arc::new(self.aside(move || File::open(path)).await??), summary.size_bytes);
        self.reply(send, &Reply::Listed(id, summary)).await?;
        while unsent > 0 {
            let (file, mut block) = (Arc::clone(&file), vec![0; unsent.min(BLOCK_BYTES) as usize]);
            unsent -= block.len() as u64;
            let block = self.aside(move || (&*file).read_exact(&mut block).map(|()| block)).await??;
            self.reply(send, &Reply::Bytes(block.into())).await?;
        }
        Ok(())
    }

    async fn reply(&self, send: &mut quinn::SendStream, reply: &Reply) -> Result<()> {
        let frame = framing::encode(reply);
        self.pass(0, frame.len() as u32).await;
        Ok(timeout(WRITE_PATIENCE, framing::write_frame(send, frame)).await??)
    }

    async fn pass(&self, errands: u32, bytes: u32) {
        self.throttle.pass(errands, bytes).await;
        self.hall.errands.throttle.pass(errands, bytes).await;
    }

    async fn aside<T: Send + 'static>(&self, read: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let _turn = self.hall.errands.readers.acquire().await?;
        Ok(tokio::task::spawn_blocking(read).await?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_client_gets_a_burst_and_then_its_rate() {
        let (throttle, began) = (Throttle::new(CLIENT_RATE), Instant::now());
        for _ in 0..10 {
            throttle.pass(1, 0).await;
        }
        assert_eq!(began.elapsed(), Duration::ZERO);
        for _ in 0..20 {
            throttle.pass(1, 0).await;
        }
        throttle.pass(0, 12 << 20).await;
        assert_eq!(began.elapsed().as_secs(), 5);
    }
}
