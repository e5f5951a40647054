//! The shell: sockets, threads and the clock.

mod clock;
mod connection;
mod desk;
mod errands;
mod gate;
mod hall;
mod handshake;
mod lan;
mod operator;
mod outbox;
mod rematch;
mod room_thread;
mod simulated;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use independencia_protocol::{Dismissal, quic, stored};

pub(crate) use self::gate::Origin;
use self::gate::Verdict;
use self::hall::Hall;
use self::lan::Announcement;
pub use self::lan::reachable_addresses;
pub use self::operator::Operator;
use crate::Certificate;
use crate::catalogue::Catalogue;
use crate::config::Config;
use crate::journal::Vault;
use crate::lobby::ClientId;
use crate::saves::{Access, Store};

/// Long enough for the news of a shutdown to leave.
const FAREWELL_PATIENCE: Duration = Duration::from_millis(200);
/// For the last autosaves. Service managers commonly kill a process 30 seconds after asking it to stop.
const CLOSING_PATIENCE: Duration = Duration::from_secs(25);

pub struct Server {
    endpoint: quinn::Endpoint,
    address: SocketAddr,
    hall: Arc<Hall>,
    _announcement: Option<Announcement>,
}

impl Server {
    /// It must be called within a tokio runtime.
    pub fn bind(config: Config, catalogue: Catalogue, saves: Store, certificate: &Certificate) -> Result<Self> {
        catalogue.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let listen = config.listen;
        let socket = match quic::bind(listen) {
            Err(error) if listen.ip() == Ipv6Addr::UNSPECIFIED && error.kind() != ErrorKind::AddrInUse => {
                tracing::warn!("IPv6 cannot be used ({error}), so only IPv4 players can join");
                quic::bind((Ipv4Addr::UNSPECIFIED, listen.port()).into())
            }
            socket => socket,
        };
        let socket = socket.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => anyhow!(
                "UDP port {} is in use, perhaps by another server. \
                 Stop that, or choose another port (--listen, on a dedicated server)",
                listen.port()
            ),
            _ => anyhow!("cannot listen on UDP {listen}: {error}"),
        })?;
        let address = socket.local_addr()?;
        let open_vault = || Vault::open(saves.data(), (config.max_incident_megabytes as u64) << 20);
        let vault = (saves.access() == Access::Dedicated).then(open_vault).transpose()?;
        // Without the vault's lock, another window may be writing a save now.
        stored::clear_drafts(saves.folder(), if vault.is_some() { Duration::ZERO } else { stored::STALE_DRAFT_AGE });
        let endpoint = match &vault {
            Some(vault) => quic::keyed_endpoint(socket, Some(certificate.quic.clone()), &vault.reset_key)?,
            None => quic::endpoint(socket, Some(certificate.quic.clone()))?,
        };
        let hall = Arc::new(Hall::new(config, catalogue, saves, vault, certificate.fingerprint)?);
        let announcement = hall.config.lan.then(|| Announcement::start(address)).transpose();
        let _announcement = announcement.context("cannot announce the server on the local network")?;
        hall.reopen_matches();
        Ok(Self { endpoint, address, hall, _announcement })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// It must be called within the server's runtime.
    pub fn operator(&self) -> Operator {
        Operator { hall: Arc::clone(&self.hall), runtime: tokio::runtime::Handle::current() }
    }

    /// Running matches are saved before it returns.
    pub async fn run_until(self, stop: impl Future) {
        tokio::select! {
            () = self.accept() => {}
            _ = stop => {}
        }
        self.hall.begin_closing();
        self.endpoint.close(Dismissal::ShuttingDown.code(), b"");
        let (closed, _) = tokio::join!(
            tokio::time::timeout(CLOSING_PATIENCE, self.hall.close()),
            tokio::time::timeout(FAREWELL_PATIENCE, self.endpoint.wait_idle()),
        );
        if closed.is_err() {
            tracing::warn!("stopping before every match is saved");
        }
    }

    async fn accept(&self) {
        let mut clients = 0;
        while let Some(incoming) = self.endpoint.accept().await {
            let (origin, is_proven) = (incoming.remote_address().ip().into(), incoming.remote_address_validated());
            match self.hall.gate.knock(ClientId(clients + 1), origin, is_proven) {
                Verdict::Enter(pass, evicted) => {
                    clients += 1;
                    tokio::spawn(connection::serve(incoming, pass, evicted, Arc::clone(&self.hall)));
                }
                // Only an address that is already proven cannot be asked.
                Verdict::ProveAddress => _ = incoming.retry(),
                Verdict::Ignore => incoming.ignore(),
            }
        }
    }
}
