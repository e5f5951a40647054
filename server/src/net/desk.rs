//! Who is connected, who is banned, and whether the server takes new matches.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use independencia_protocol::{Dismissal, Refusal};

use super::outbox::Outbox;
use crate::lobby::{ClientId, Guest};
use crate::ops::admin::Visitor;
use crate::ops::bans::Bans;
use crate::ops::metrics::TALLY;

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
    pub match_name: Option<String>,
}

impl Desk {
    pub fn sign_in(&self, guest: &Guest, connection: &quinn::Connection, outbox: &Outbox) -> Result<(), Dismissal> {
        let (guest, connection, outbox) = (guest.clone(), connection.clone(), outbox.clone());
        let visit = Visit { guest, connection, outbox, match_name: None };
        // It is held until the visit is listed, so that a ban made meanwhile finds it.
        let bans = self.bans();
        if visit.is_banned(&bans) {
            return Err(Dismissal::Banned);
        }
        self.visits().insert(visit.guest.id, visit);
        TALLY.connections_opened.inc();
        Ok(())
    }

    pub fn note_match(&self, client: ClientId, name: Option<&str>) {
        if let Some(visit) = self.visits().get_mut(&client) {
            visit.match_name = name.map(str::to_owned);
        }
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
    pub fn is_banned(&self, bans: &Bans) -> bool {
        bans.covers(&self.guest.key.to_string(), self.connection.remote_address().ip(), SystemTime::now())
    }

    pub fn describe(&self) -> Visitor {
        let mut address = self.connection.remote_address();
        address.set_ip(address.ip().to_canonical());
        Visitor {
            number: self.guest.id.0,
            name: self.guest.name.clone(),
            identity: self.guest.key.to_string(),
            address,
            round_trip_ms: self.connection.rtt().as_millis() as u64,
            match_name: self.match_name.clone(),
        }
    }
}
