//! The list of a server's matches.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use independencia_protocol::{MatchSettings, MatchSummary, Phase, PlayerSecret, Refusal, Role, clean_name};
use independencia_world::TICKS_PER_SECOND;
use tokio::sync::watch;

use super::outbox::Outbox;
use super::room_thread::{self, Door, Letter};
use crate::catalogue::Catalogue;
use crate::config::Config;
use crate::lobby::{Guest, Room};
use crate::saves::{Access, Lineage, Loaded, Store, random_number};

pub struct Hall {
    pub config: Config,
    pub catalogue: Catalogue,
    first_player: OnceLock<PlayerSecret>,
    pub saves: Arc<Store>,
    /// By name, in small letters.
    rooms: Mutex<BTreeMap<String, Listing>>,
    /// Each tenancy holds a receiver.
    tenants: watch::Sender<()>,
}

struct Listing {
    number: u64,
    door: Door,
    summary: MatchSummary,
    lineage: Lineage,
}

/// A room's hold on its listing, which goes when this is dropped.
pub struct Tenancy {
    pub hall: Arc<Hall>,
    key: String,
    /// Another room may have the name by the time that this one has closed.
    number: u64,
    _presence: watch::Receiver<()>,
}

impl Hall {
    pub fn new(config: Config, catalogue: Catalogue, saves: Store) -> Self {
        Self {
            config,
            catalogue,
            saves: Arc::new(saves),
            first_player: OnceLock::new(),
            rooms: Mutex::default(),
            tenants: watch::Sender::new(()),
        }
    }

    /// A single-player server hands out its player's saves, so it lets in only the first who comes.
    pub fn admits(&self, secret: PlayerSecret) -> bool {
        self.saves.access() != Access::SinglePlayer || *self.first_player.get_or_init(|| secret) == secret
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
        let delay_ticks = self.config.spectator_delay_seconds * TICKS_PER_SECOND;
        self.open(Room::new(settings, offer, random_number(), delay_ticks)?, host, role, outbox)
    }

    /// It too may block.
    pub fn resume(self: &Arc<Self>, name: &str, save: Loaded, host: Guest, outbox: Outbox) -> Result<Door, Refusal> {
        let room = Room::load(name, save)?;
        if self.saves.access() == Access::SinglePlayer {
            self.rooms().clear();
        }
        self.open(room, host, Role::Player(None), outbox)
    }

    fn open(self: &Arc<Self>, mut room: Room, host: Guest, role: Role, outbox: Outbox) -> Result<Door, Refusal> {
        let (summary, lineage, host_id) = (room.summary(), room.lineage(), host.id);
        room.join(host, role)?;
        let (key, number, (door, letters)) = (key(&summary.name), random_number(), room_thread::door());
        {
            let mut rooms = self.rooms();
            if rooms.values().any(|other| other.lineage == lineage && other.summary.phase != Phase::Finished) {
                return Err(Refusal::MatchStillLive);
            }
            if rooms.contains_key(&key) {
                return Err(Refusal::MatchNameTaken);
            }
            if rooms.len() >= self.config.max_matches {
                return Err(Refusal::TooManyMatches);
            }
            rooms.insert(key.clone(), Listing { number, door: door.clone(), summary, lineage });
        }
        let tenancy = Tenancy { hall: Arc::clone(self), key, number, _presence: self.tenants.subscribe() };
        room_thread::spawn(room, (host_id, outbox), letters, tenancy).map_err(|_| Refusal::TooManyMatches)?;
        Ok(door)
    }

    pub async fn join(&self, name: &str, guest: Guest, role: Role, outbox: Outbox) -> Result<Door, Refusal> {
        let door = self.rooms().get(&key(name)).map(|listing| listing.door.clone()).ok_or(Refusal::NoSuchMatch)?;
        let (answer, answered) = tokio::sync::oneshot::channel();
        door.send(Letter::Join { guest, role, outbox, answer }).await.map_err(|_| Refusal::NoSuchMatch)?;
        answered.await.unwrap_or(Err(Refusal::NoSuchMatch)).map(|()| door)
    }

    /// A room's thread ends when its last door has gone and its saves are written. This waits for them all.
    pub async fn close(&self) {
        self.rooms().clear();
        self.tenants.closed().await;
    }

    fn rooms(&self) -> MutexGuard<'_, BTreeMap<String, Listing>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tenancy {
    pub fn update(&self, summary: MatchSummary) {
        if let Some(listing) = self.hall.rooms().get_mut(&self.key).filter(|listing| listing.number == self.number) {
            listing.summary = summary;
        }
    }
}

impl Drop for Tenancy {
    fn drop(&mut self) {
        self.hall.rooms().retain(|_, listing| listing.number != self.number);
    }
}

fn key(name: &str) -> String {
    clean_name(name).unwrap_or_default().to_lowercase()
}
