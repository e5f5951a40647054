//! The server inside the game, for single-player or for friends.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::thread::JoinHandle;

use anyhow::Result;
use independencia_protocol::Address;
use tempfile::TempDir;
use tokio::sync::oneshot;

use crate::catalogue::{Catalogue, load_rules};
use crate::config::Config;
use crate::saves::{Access, Store};
use crate::{Certificate, Server};

/// Dropping it stops it, and waits for a running match's autosave.
pub struct Embedded {
    /// It holds the fingerprint, so a link to it needs no data folder and pins nothing.
    pub address: Address,
    pub listening: SocketAddr,
    /// The name under which the first map is offered.
    pub map: String,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
    _scratch: Option<TempDir>,
}

impl Embedded {
    /// For one player, on loopback. Takes a built-in map's name or a file. Saves go in the player's data folder; with none, they last as long as
    /// the server.
    pub fn start(map: &Path, data: Option<&Path>) -> Result<Self> {
        let mut catalogue = Catalogue::default();
        catalogue.add(map, &load_rules(None)?)?;
        let config = Config { listen: (Ipv4Addr::LOCALHOST, 0).into(), ..Config::default() };
        let (saves, scratch) = match data {
            Some(data) => (config.saves(data, Access::SinglePlayer), None),
            None => {
                TempDir::new().map(|scratch| (config.saves(scratch.path(), Access::SinglePlayer), Some(scratch)))?
            }
        };
        Self::run(config, catalogue, (saves, scratch), &Certificate::temporary()?)
    }

    /// For anyone who can reach it. The certificate that friends pin and the saves are kept in `data`.
    pub fn host(config: Config, data: &Path) -> Result<Self> {
        let (catalogue, saves) = (config.catalogue()?, config.saves(data, Access::Dedicated));
        Self::run(config, catalogue, (saves, None), &Certificate::load_or_make(data)?)
    }

    fn run(
        config: Config,
        catalogue: Catalogue,
        (saves, scratch): (Store, Option<TempDir>),
        certificate: &Certificate,
    ) -> Result<Self> {
        let map = catalogue.names().swap_remove(0);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let server = runtime.block_on(async { Server::bind(config, catalogue, saves, certificate) })?;
        let listening = server.address();
        let own = if listening.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { listening.ip() };
        let address = Address::invite((own, listening.port()).into(), certificate.fingerprint);
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || runtime.block_on(server.run_until(stopped)));
        Ok(Self { address, listening, map, stop: Some(stop), thread: Some(thread), _scratch: scratch })
    }
}

impl Drop for Embedded {
    fn drop(&mut self) {
        drop(self.stop.take());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
