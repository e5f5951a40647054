//! A server inside this program, for the player's friends.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;

use independencia_link::Options;
use independencia_protocol::{Address, Password};
use independencia_server::config::Config;
use independencia_server::{Embedded, reachable_addresses};

use super::Session;
use crate::own_maps::{self, Offerable};

pub struct HostingPlan {
    pub name: String,
    pub listen: SocketAddr,
    pub password: Option<Password>,
    pub is_announced: bool,
    /// Where friends outside the local network reach it.
    pub public_address: Option<Address>,
}

pub struct Hosting {
    server: Embedded,
    /// On the local network.
    pub local_address: SocketAddr,
    public_address: Option<Address>,
    /// Why each of the player's maps that is not offered is not.
    pub left_out: Vec<String>,
}

impl Hosting {
    pub fn port(&self) -> u16 {
        self.server.listening.port()
    }

    pub fn is_public(&self) -> bool {
        self.public_address.is_some()
    }
}

impl Session {
    /// It offers the maps and rules in the data folder's `maps`. All that it stores, the host's identity on it
    /// included, stays apart in `hosted`, so it never meets a dedicated server's files or the player's pins.
    pub fn host(plan: HostingPlan, name: String, data: &Path) -> anyhow::Result<Self> {
        let Offerable { rules, maps, left_out } = own_maps::offerable(data)?;
        let config = Config {
            listen: plan.listen,
            name: plan.name,
            password: plan.password.clone(),
            lan: plan.is_announced,
            rules,
            maps,
            ..Config::default()
        };
        let data = data.join(super::HOSTED_FOLDER);
        let server = Embedded::host(config, &data)?;
        let own = Options { address: server.address.clone(), name, data: Some(data), password: plan.password };
        let alone = (Ipv4Addr::LOCALHOST, server.listening.port()).into();
        let local_address = reachable_addresses(server.listening).first().copied().unwrap_or(alone);
        let hosting = Hosting { server, local_address, public_address: plan.public_address, left_out };
        Ok(Self { hosting: Some(hosting), ..Self::open(own) })
    }

    /// To the match that the player is in, or else to the server. It never holds a password.
    pub fn invite(&self) -> Address {
        let (host, port) = match &self.hosting {
            None => (self.address.host.clone(), self.address.port),
            Some(Hosting { public_address: Some(public), server, .. }) => {
                (public.host.clone(), public.port_or(server.listening.port()))
            }
            Some(Hosting { local_address, .. }) => (local_address.ip().to_string(), local_address.port()),
        };
        let match_name = self.room.as_ref().map(|room| room.summary.name.clone());
        Address { host, port, fingerprint: self.address.fingerprint, match_name }
    }
}
