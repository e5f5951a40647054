//! The list of a server's matches.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use independencia_protocol::{MatchSettings, MatchSummary, Refusal, Role, clean_name};
use independencia_world::TICKS_PER_SECOND;

use super::outbox::Outbox;
use super::room_thread::{self, Door, Letter};
use crate::catalogue::Catalogue;
use crate::config::Config;
use crate::lobby::{Guest, Room};

pub struct Hall {
    pub config: Config,
    pub catalogue: Catalogue,
    /// By name, in small letters.
    rooms: Mutex<BTreeMap<String, Listing>>,
}

struct Listing {
    door: Door,
    summary: MatchSummary,
}

impl Hall {
    pub fn new(config: Config, catalogue: Catalogue) -> Self {
        Self { config, catalogue, rooms: Mutex::default() }
    }

    pub fn list(&self) -> Vec<MatchSummary> {
        self.rooms().values().map(|listing| listing.summary.clone()).collect()
    }

    /// Laying out the armies takes a moment, so call it where blocking is allowed.
    pub fn create(
        self: &Arc<Self>,
        settings: &MatchSettings,
        host: Guest,
        role: Role,
        outbox: Outbox,
    ) -> Result<Door, Refusal> {
        let offer = self.catalogue.find(&settings.map).ok_or(Refusal::NoSuchMap)?;
        let seed =
            ring::rand::generate(&ring::rand::SystemRandom::new()).expect("the system has a source of randomness");
        let delay_ticks = self.config.spectator_delay_seconds * TICKS_PER_SECOND;
        let mut room = Room::new(settings, offer, u64::from_le_bytes(seed.expose()), delay_ticks)?;
        let (summary, host_id) = (room.summary(), host.id);
        room.join(host, role)?;
        let mut rooms = self.rooms();
        if rooms.contains_key(&key(&summary.name)) {
            return Err(Refusal::MatchNameTaken);
        }
        if rooms.len() >= self.config.max_matches {
            return Err(Refusal::TooManyMatches);
        }
        let door =
            room_thread::spawn(room, (host_id, outbox), Arc::clone(self)).map_err(|_| Refusal::TooManyMatches)?;
        rooms.insert(key(&summary.name), Listing { door: door.clone(), summary });
        Ok(door)
    }

    pub async fn join(&self, name: &str, guest: Guest, role: Role, outbox: Outbox) -> Result<Door, Refusal> {
        let door = self.rooms().get(&key(name)).map(|listing| listing.door.clone()).ok_or(Refusal::NoSuchMatch)?;
        let (answer, answered) = tokio::sync::oneshot::channel();
        door.send(Letter::Join { guest, role, outbox, answer }).await.map_err(|_| Refusal::NoSuchMatch)?;
        answered.await.unwrap_or(Err(Refusal::NoSuchMatch)).map(|()| door)
    }

    pub fn update(&self, summary: MatchSummary) {
        if let Some(listing) = self.rooms().get_mut(&key(&summary.name)) {
            listing.summary = summary;
        }
    }

    pub fn remove(&self, name: &str) {
        self.rooms().remove(&key(name));
    }

    /// A room's thread ends when its last door has gone.
    pub fn close(&self) {
        self.rooms().clear();
    }

    fn rooms(&self) -> MutexGuard<'_, BTreeMap<String, Listing>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn key(name: &str) -> String {
    clean_name(name).unwrap_or_default().to_lowercase()
}
