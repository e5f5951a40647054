//! Who is connected, who is banned, and whether the server takes new matches.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use independencia_protocol::{Dismissal, Refusal};

use super::gate::{Origin, Pass};
use super::outbox::Outbox;
use crate::lobby::{ClientId, Guest};
use crate::ops::admin::Visitor;
use crate::ops::bans::Bans;
use crate::ops::metrics::TALLY;
use crate::replays::now_ms;

#[derive(Default)]
pub struct Desk {
    visits: Mutex<BTreeMap<ClientId, Visit>>,
    bans: Mutex<Bans>,
    pub is_draining: AtomicBool,
    pub matches_opened: AtomicU64,
}

#[derive(Clone)]
pub struct Visit {
    pub guest: Guest,
    pub connection: quinn::Connection,
    pub outbox: Outbox,
    /// Where it came from at first, which is what the limits count.
    pub origin: Origin,
}

impl Desk {
    pub fn sign_in(&self, visit: Visit, pass: &Pass, holds_a_seat: bool) -> Result<(), Dismissal> {
        // It is held until the visit is listed, so that a ban made meanwhile finds it.
        let bans = self.bans();
        if visit.is_banned(&bans) {
            return Err(Dismissal::Banned);
        }
        let mut visits = self.visits();
        pass.enter(visit.guest.key, holds_a_seat, visits.values().map(|other| (other.origin, other.guest.key)))?;
        visits.insert(visit.guest.id, visit);
        TALLY.connections_opened.inc();
        Ok(())
    }

    pub fn sign_out(&self, client: ClientId) {
        self.visits().remove(&client);
    }

    pub fn allow_match(&self) -> Result<(), Refusal> {
        if self.is_draining.load(Ordering::Relaxed) { Err(Refusal::Draining) } else { Ok(()) }
    }

    pub fn visits(&self) -> MutexGuard<'_, BTreeMap<ClientId, Visit>> {
        self.visits.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn bans(&self) -> MutexGuard<'_, Bans> {
        self.bans.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Visit {
    fn is_banned(&self, bans: &Bans) -> bool {
        bans.covers(&self.guest.key.to_string(), self.connection.remote_address().ip(), now_ms())
    }

    pub fn describe(&self, whereabouts: &BTreeMap<ClientId, String>) -> Visitor {
        let mut address = self.connection.remote_address();
        address.set_ip(address.ip().to_canonical());
        Visitor {
            number: self.guest.id.0,
            name: self.guest.name.clone(),
            identity: self.guest.key.to_string(),
            address,
            round_trip_ms: self.connection.rtt().as_millis() as u64,
            match_name: whereabouts.get(&self.guest.id).cloned(),
        }
    }
}
