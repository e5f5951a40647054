//! The list of a server's matches.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use independencia_protocol::{
    Fingerprint, MatchSettings, MatchSummary, Phase, PlayerSecret, Refusal, Role, ServerMessage, ServerStatus,
    clean_name,
};
use independencia_world::{BattleRules, Mode, TICKS_PER_SECOND};
use tokio::sync::watch;

use super::clock::Clock;
use super::desk::Desk;
use super::errands::Counter;
use super::gate::{Gate, Origin};
use super::outbox::Outbox;
use super::room_thread::{self, Door, Letter};
use crate::catalogue::Catalogue;
use crate::config::Config;
use crate::disk::Disk;
use crate::journal::{Roll, Vault};
use crate::lobby::{ClientId, Guest, Lock, Room};
use crate::replays::Shelf;
use crate::saves::{Access, Lineage, Loaded, PlayerKey, Store, random_number};

pub struct Hall {
    pub config: Config,
    pub catalogue: Catalogue,
    pub gate: Arc<Gate>,
    pub desk: Desk,
    /// For the server's password.
    pub lock: Option<Lock>,
    fingerprint: Fingerprint,
    first_player: OnceLock<PlayerSecret>,
    pub saves: Arc<Store>,
    pub disk: Arc<Disk>,
    pub replays: Arc<Shelf>,
    pub errands: Counter,
    is_closing: AtomicBool,
    pub clock: Clock,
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
    lock: Option<Lock>,
    holders: Vec<PlayerKey>,
    clients: Vec<ClientId>,
    founder: Option<(PlayerKey, Origin)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occupancy {
    Empty,
    /// Every match is over, and people are looking at the results.
    Finished,
    Busy,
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
    pub fn new(
        config: Config,
        catalogue: Catalogue,
        saves: Store,
        vault: Option<Vault>,
        fingerprint: Fingerprint,
    ) -> anyhow::Result<Self> {
        let saves = Arc::new(saves);
        let data = saves.folder().parent().unwrap_or(saves.folder());
        Ok(Self {
            gate: Arc::new(Gate::new(&config)),
            lock: config.server_password()?.as_ref().map(Lock::in_memory),
            desk: Desk::default(),
            fingerprint,
            replays: Arc::new(Shelf::new(data, saves.access(), (config.max_replay_megabytes as u64) << 20)),
            errands: Counter::default(),
            config,
            catalogue,
            disk: Arc::new(Disk::start(Arc::clone(&saves), vault)?),
            is_closing: AtomicBool::new(false),
            clock: Clock::System,
            saves,
            first_player: OnceLock::new(),
            rooms: Mutex::default(),
            tenants: watch::Sender::new(()),
        })
    }

    /// A single-player server hands out its player's saves, so it lets in only the first who comes.
    pub fn admits(&self, secret: PlayerSecret) -> bool {
        self.saves.access() != Access::SinglePlayer || *self.first_player.get_or_init(|| secret) == secret
    }

    pub fn welcome(&self) -> ServerMessage {
        let (name, maps) = (self.config.name.clone(), self.catalogue.names());
        ServerMessage::Welcome { name, fingerprint: self.fingerprint, maps }
    }

    pub fn status(&self) -> ServerStatus {
        let players = self.desk.visits().len() as u32;
        let matches = self.rooms().len() as u32;
        ServerStatus { name: self.config.name.clone(), players, matches, has_password: self.lock.is_some() }
    }

    pub fn list_for(&self, player: PlayerKey) -> Vec<MatchSummary> {
        let summary = |listing: &Listing| MatchSummary {
            keeps_your_seat: listing.holders.contains(&player),
            ..listing.summary.clone()
        };
        self.rooms().values().map(summary).collect()
    }

    /// The name of the match that each client is in.
    pub fn whereabouts(&self) -> BTreeMap<ClientId, String> {
        let rooms = self.rooms();
        rooms.values().flat_map(|room| room.clients.iter().map(|&client| (client, room.summary.name.clone()))).collect()
    }

    pub fn occupancy(&self) -> Occupancy {
        let of_one = |room: &Listing| match room.summary.phase {
            Phase::Finished => Occupancy::Finished,
            Phase::Gathering | Phase::Playing => Occupancy::Busy,
        };
        self.rooms().values().map(of_one).max().unwrap_or(Occupancy::Empty)
    }

    /// One whose door is full stays open until the next call.
    pub fn close_lobbies(&self) {
        for lobby in self.rooms().values().filter(|room| room.summary.phase == Phase::Gathering) {
            let _ = lobby.door.try_send(Letter::CloseIfGathering);
        }
    }

    /// Whether any course of that match is open, and its spectators have not yet seen it end.
    pub fn is_under_way(&self, lineage: Lineage) -> bool {
        is_under_way(&self.rooms(), lineage)
    }

    pub fn keeps_a_seat_for(&self, player: PlayerKey) -> bool {
        self.rooms().values().any(|listing| listing.holders.contains(&player))
    }

    /// Whether there is such a match, and the player has no seat in it.
    pub fn is_new_to(&self, name: &str, player: PlayerKey) -> bool {
        self.rooms().get(&key(name)).is_some_and(|listing| !listing.holders.contains(&player))
    }

    /// Laying out the armies takes a moment, so call it where blocking is allowed.
    pub fn create(
        self: &Arc<Self>,
        settings: &MatchSettings,
        host: (Guest, Origin),
        role: Role,
        outbox: Outbox,
    ) -> Result<Door, Refusal> {
        let offer = self.catalogue.find(&settings.map).ok_or(Refusal::NoSuchMap)?;
        let delay_ticks = self.config.spectator_delay_seconds * TICKS_PER_SECOND;
        self.open(Room::new(settings, offer, random_number(), delay_ticks)?, host, role, outbox)
    }

    /// It too may block.
    pub fn resume(
        self: &Arc<Self>,
        name: &str,
        save: Loaded,
        host: (Guest, Origin),
        outbox: Outbox,
    ) -> Result<Door, Refusal> {
        let room = Room::load(name, save)?;
        if self.saves.access() == Access::SinglePlayer {
            self.rooms().clear();
        }
        self.open(room, host, Role::Player(None), outbox)
    }

    pub(super) fn open(
        self: &Arc<Self>,
        mut room: Room,
        (host, origin): (Guest, Origin),
        role: Role,
        outbox: Outbox,
    ) -> Result<Door, Refusal> {
        self.desk.allow_match()?;
        let (summary, lineage, host_id) = (room.summary(), room.lineage(), host.id);
        let founder = (host.key, origin);
        room.apply_limits(&self.config);
        room.admit(host.key);
        room.join(host, role)?;
        let (lock, holders, (door, letters)) = (room.guard().lock.clone(), room.holders(), room_thread::door());
        let (number, founder) = (random_number(), Some(founder));
        let clients = room.clients();
        let tenancy =
            self.lease(Listing { number, door: door.clone(), summary, lineage, lock, holders, clients, founder })?;
        room_thread::spawn(room, (host_id, outbox), letters, tenancy).map_err(|_| Refusal::TooManyMatches)?;
        Ok(door)
    }

    /// Opens the matches that were running when the last server stopped, even if the limits are lower now.
    /// They are listed at once, and restored in the background.
    pub fn reopen_matches(self: &Arc<Self>) {
        for (id, Roll { summary, lineage, guard, holders, .. }) in self.disk.vault.iter().flat_map(|vault| vault.list())
        {
            let (name, number, (door, letters)) = (summary.name.clone(), random_number(), room_thread::door());
            let holders = holders.into_iter().map(|(_, key)| key).collect();
            let (lock, clients) = (guard.lock, Vec::new());
            let listing = Listing { number, door, summary, lineage, lock, holders, clients, founder: None };
            let reopen = || anyhow::Ok(room_thread::resume(name.clone(), id, letters, self.lease(listing)?)?);
            reopen().unwrap_or_else(|error| tracing::error!(?name, "its journal is left for the next start: {error}"));
        }
    }

    fn lease(self: &Arc<Self>, listing: Listing) -> Result<Tenancy, Refusal> {
        let (key, number, lineage) = (key(&listing.summary.name), listing.number, listing.lineage);
        {
            let mut rooms = self.rooms();
            if is_under_way(&rooms, lineage) {
                return Err(Refusal::MatchStillLive);
            }
            if rooms.contains_key(&key) {
                return Err(Refusal::MatchNameTaken);
            }
            listing.founder.map_or(Ok(()), |founder| self.check_limits(&rooms, &listing.summary, founder))?;
            rooms.insert(key.clone(), listing);
            self.desk.matches_opened.fetch_add(1, Ordering::Relaxed);
        }
        Ok(Tenancy { hall: Arc::clone(self), key, number, _presence: self.tenants.subscribe() })
    }

    fn check_limits(
        &self,
        rooms: &BTreeMap<String, Listing>,
        new: &MatchSummary,
        (player, origin): (PlayerKey, Origin),
    ) -> Result<(), Refusal> {
        let (config, founders) = (&self.config, || rooms.values().filter_map(|listing| listing.founder));
        let battles = rooms.values().map(|listing| &listing.summary).filter(|other| other.mode == Mode::Battle);
        let units: u32 = battles.map(|battle| 2 * battle.army_size).sum();
        let largest_army = config.max_army_size.min(config.max_units.saturating_sub(units) / 2);
        if rooms.len() >= config.max_matches {
            Err(Refusal::TooManyMatches)
        } else if founders().filter(|founder| founder.0 == player).count() >= config.max_matches_per_player
            || founders().filter(|founder| founder.1 == origin).count() >= config.max_matches_per_address
        {
            Err(Refusal::TooManyOwnMatches)
        } else if new.mode != Mode::Battle || new.army_size <= largest_army {
            Ok(())
        } else if BattleRules::ARMY_SIZES.contains(&largest_army) {
            Err(Refusal::ArmyOverLimit(largest_army))
        } else {
            Err(Refusal::TooManyMatches)
        }
    }

    pub fn door_of(&self, name: &str) -> Result<(Door, Option<Lock>), Refusal> {
        let found = self.rooms().get(&key(name)).map(|listing| (listing.door.clone(), listing.lock.clone()));
        found.ok_or(Refusal::NoSuchMatch)
    }

    /// From now on a match that closes keeps its journal, for the next server.
    pub fn begin_closing(&self) {
        self.is_closing.store(true, Ordering::SeqCst);
    }

    pub fn is_closing(&self) -> bool {
        self.is_closing.load(Ordering::SeqCst)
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
    pub fn update(&self, summary: MatchSummary, room: &Room) {
        let news = (summary, room.holders(), room.clients());
        if let Some(listing) = self.hall.rooms().get_mut(&self.key).filter(|listing| listing.number == self.number) {
            (listing.summary, listing.holders, listing.clients) = news;
        }
    }
}

impl Drop for Tenancy {
    fn drop(&mut self) {
        self.hall.rooms().retain(|_, listing| listing.number != self.number);
    }
}

fn is_under_way(rooms: &BTreeMap<String, Listing>, lineage: Lineage) -> bool {
    rooms.values().any(|listing| listing.lineage == lineage && listing.summary.phase != Phase::Finished)
}

fn key(name: &str) -> String {
    clean_name(name).unwrap_or_default().to_lowercase()
}
