//! What the host can see of a running server and do to it.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use independencia_protocol::{Bulletin, Dismissal, MatchSummary, ServerMessage, clean_chat, same_name};
use tokio::runtime::Handle;

use super::desk::Visit;
use super::hall::{Hall, Occupancy};
use super::room_thread::Letter;
use crate::lobby::Mail;
use crate::ops::admin::Visitor;
use crate::ops::bans::{Ban, Bans};
use crate::replays::now_ms;

const RESPONSE_PATIENCE: Duration = Duration::from_secs(2);
const DRAIN_POLL: Duration = Duration::from_millis(250);
/// Time to read the result of the last match, and to fetch its replay.
const LAST_CALL: Duration = Duration::from_secs(60);

/// Its methods may block, so they are for threads outside the runtime.
#[derive(Clone)]
pub struct Operator {
    pub(super) hall: Arc<Hall>,
    pub(super) runtime: Handle,
}

impl Operator {
    pub fn matches(&self) -> Vec<MatchSummary> {
        self.hall.list_for(Default::default())
    }

    pub fn max_matches(&self) -> usize {
        self.hall.config.max_matches
    }

    pub fn matches_opened(&self) -> u64 {
        self.hall.desk.matches_opened.load(Ordering::Relaxed)
    }

    pub fn clients(&self) -> Vec<Visitor> {
        let whereabouts = self.hall.whereabouts();
        self.hall.desk.visits().values().map(|visit| visit.describe(&whereabouts)).collect()
    }

    pub fn client_count(&self) -> usize {
        self.hall.desk.visits().len()
    }

    /// Whether the tasks that serve connections get to run, and can reach the matches.
    pub fn is_responsive(&self) -> bool {
        let ((answer, answered), hall) = (std::sync::mpsc::channel(), Arc::clone(&self.hall));
        self.runtime.spawn(async move { answer.send(hall.status()) });
        answered.recv_timeout(RESPONSE_PATIENCE).is_ok()
    }

    /// Returns how many were told.
    pub fn say(&self, text: &str) -> Result<usize> {
        let (message, visits) = (Bulletin::Announcement { text: clean_chat(text)? }, self.hall.desk.visits());
        visits.values().for_each(|visit| visit.outbox.post(Mail::Message(ServerMessage::Bulletin(message.clone()))));
        Ok(visits.len())
    }

    pub fn kick(&self, who: &str) -> Result<Visitor> {
        let (visit, whereabouts) = (self.find(who)?, self.hall.whereabouts());
        Dismissal::Kicked.close(&visit.connection);
        Ok(visit.describe(&whereabouts))
    }

    pub fn keep_bans(&self, bans: Bans) {
        *self.hall.desk.bans() = bans;
    }

    pub fn bans(&self) -> Vec<Ban> {
        self.hall.desk.bans().in_force(now_ms()).cloned().collect()
    }

    /// Others at the address are not disconnected, but cannot come back.
    pub fn ban(&self, who: &str, length: Option<Duration>, identity_only: bool) -> Result<Ban> {
        let visit = self.find(who)?;
        let Visitor { name, identity, address, .. } = visit.describe(&self.hall.whereabouts());
        // Loopback is the host, or a proxy that everyone comes through.
        let address = Some(address.ip()).filter(|address| !identity_only && !address.is_loopback());
        let ban = Ban { number: 0, name, identity: Some(identity), address, until: None };
        let ban = self.hall.desk.bans().add(ban, length, now_ms());
        let visits = self.hall.desk.visits();
        let theirs = visits.values().filter(|other| other.guest.key == visit.guest.key);
        theirs.for_each(|visit| Dismissal::Banned.close(&visit.connection));
        ban
    }

    pub fn unban(&self, number: u64) -> Result<Ban> {
        self.hall.desk.bans().lift(number)
    }

    pub fn end(&self, name: &str) -> Result<()> {
        let (door, _) = self.hall.door_of(name)?;
        // A room that has just closed needs no ending.
        let _ = door.blocking_send(Letter::End);
        Ok(())
    }

    pub fn is_draining(&self) -> bool {
        self.hall.desk.is_draining.load(Ordering::Relaxed)
    }

    pub fn set_draining(&self, is_draining: bool) {
        self.hall.desk.is_draining.store(is_draining, Ordering::Relaxed);
    }

    /// Returns once the server is draining and its last match is over. Meanwhile it closes the lobbies.
    pub async fn drained(&self) {
        loop {
            tokio::time::sleep(DRAIN_POLL).await;
            if self.is_draining() && (self.hall.occupancy() == Occupancy::Empty || self.outlast_matches().await) {
                return;
            }
        }
    }

    /// False if the drain is called off first.
    async fn outlast_matches(&self) -> bool {
        let delay = Duration::from_secs(self.hall.config.spectator_delay_seconds.into());
        let mut busy_at = Instant::now();
        while self.is_draining() {
            self.hall.close_lobbies();
            match self.hall.occupancy() {
                Occupancy::Busy => busy_at = Instant::now(),
                Occupancy::Finished if busy_at.elapsed() > LAST_CALL => return true,
                // A match that everyone has left offers its replay only once the delay has passed.
                Occupancy::Empty if self.client_count() == 0 || busy_at.elapsed() > LAST_CALL + delay => return true,
                Occupancy::Finished | Occupancy::Empty => {}
            }
            tokio::time::sleep(DRAIN_POLL).await;
        }
        false
    }

    /// A number is never taken for a name, or a client named 7 could shield the one with that number.
    fn find(&self, who: &str) -> Result<Visit> {
        let number: Option<u64> = who.parse().ok();
        let is_meant =
            |visit: &&Visit| number.map_or_else(|| same_name(&visit.guest.name, who), |n| n == visit.guest.id.0);
        match self.hall.desk.visits().values().filter(is_meant).collect::<Vec<_>>()[..] {
            [] => bail!("no connected client is {who:?}; `admin list` shows them"),
            [visit] => Ok(visit.clone()),
            ref several => {
                let numbers: Vec<_> = several.iter().map(|visit| visit.guest.id.0.to_string()).collect();
                bail!("several clients are called {who:?}; give a number: {}", numbers.join(", "))
            }
        }
    }
}
