//! The server on its local network: its addresses there, and its announcement by mDNS.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::Result;
use independencia_protocol::LAN_SERVICE;
use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};

use crate::saves::random_number;

/// Long enough for the goodbye to leave.
const FAREWELL_PATIENCE: Duration = Duration::from_millis(200);

/// It lasts until it is dropped.
pub struct Announcement(ServiceDaemon);

impl Announcement {
    /// It tells only where the server is. Clients ask the server itself for its name.
    pub fn start(listening: SocketAddr) -> Result<Self> {
        let (daemon, label) = (ServiceDaemon::new()?, format!("independencia-{:016x}", random_number()));
        let service = |addresses: &[IpAddr]| {
            ServiceInfo::new(LAN_SERVICE, &label, &format!("{label}.local."), addresses, listening.port(), None)
        };
        if listening.ip().is_unspecified() {
            daemon.register(service(&[])?.enable_addr_auto())?;
        } else {
            daemon.disable_interface(IfKind::All)?;
            daemon.enable_interface(listening.ip())?;
            daemon.register(service(&[listening.ip()])?)?;
        }
        Ok(Self(daemon))
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        if let Ok(stopped) = self.0.shutdown() {
            let _ = stopped.recv_timeout(FAREWELL_PATIENCE);
        }
    }
}

/// Where others may reach a server that listens here, likeliest first. It asks the system, and sends nothing.
pub fn reachable_addresses(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return vec![listening];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| !interface.is_loopback() && !interface.is_link_local());
    interfaces.retain(|interface| listening.is_ipv6() || interface.ip().is_ipv4());
    interfaces.sort_by_key(|interface| (!interface.is_oper_up(), interface.ip().is_ipv6()));
    interfaces.iter().map(|interface| (interface.ip(), listening.port()).into()).collect()
}
