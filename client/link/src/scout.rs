//! Learning of servers without joining them.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use independencia_protocol::{Address, LAN_SERVICE, ServerStatus};
use mdns_sd::{ServiceDaemon, ServiceEvent};

use crate::{LinkError, dial};

/// More than any one network has. It bounds what a neighbour can make a client contact.
const MAX_LAN_SERVERS: usize = 32;

#[derive(Clone, Debug)]
pub struct Report {
    pub status: ServerStatus,
    pub round_trip: Duration,
}

/// Asks a server how it is, on a thread of its own. It shows no name or identity, and pins nothing.
pub struct StatusQuery(Receiver<Result<Report, LinkError>>);

/// Listens for servers on the local network, by mDNS, until it is dropped.
pub struct LanSearch {
    daemon: ServiceDaemon,
    events: mdns_sd::Receiver<ServiceEvent>,
    found: BTreeMap<String, Address>,
}

impl StatusQuery {
    pub fn start(address: Address) -> Self {
        let (sender, answer) = mpsc::channel();
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            sender.send(runtime.map_err(LinkError::network).and_then(|runtime| runtime.block_on(dial::ask(&address))))
        });
        Self(answer)
    }

    /// Gives the answer once.
    pub fn answer_within(&self, patience: Duration) -> Option<Result<Report, LinkError>> {
        self.0.recv_timeout(patience).ok()
    }
}

impl LanSearch {
    pub fn start() -> Result<Self, LinkError> {
        let daemon = ServiceDaemon::new().map_err(LinkError::network)?;
        let events = daemon.browse(LAN_SERVICE).map_err(LinkError::network)?;
        Ok(Self { daemon, events, found: BTreeMap::new() })
    }

    /// The addresses have no fingerprint: anyone can announce one, so it must not override a pin.
    pub fn found(&mut self) -> Vec<Address> {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service) if self.found.len() < MAX_LAN_SERVERS => {
                    let hosts = service.get_addresses_v4().into_iter();
                    let host = hosts.min_by_key(|host| (host.is_loopback(), *host));
                    let address = host.and_then(|host| format!("{host}:{}", service.get_port()).parse().ok());
                    self.found.extend(address.map(|address| (service.fullname, address)));
                }
                ServiceEvent::ServiceRemoved(_, name) => _ = self.found.remove(&name),
                _ => {}
            }
        }
        self.found.values().cloned().collect()
    }
}

impl Drop for LanSearch {
    fn drop(&mut self) {
        let _ = self.daemon.shutdown();
    }
}
