//! A server on a network and a clock that its caller provides, so that faults can be tried in virtual time.

use std::sync::Arc;

use anyhow::Result;

use super::Server;
use super::clock::Clock;
use super::hall::Hall;
use crate::Certificate;
use crate::catalogue::Catalogue;
use crate::config::Config;
use crate::saves::Store;

impl Server {
    /// Its rooms are tasks of the current runtime, and it keeps no journals. All else is as in any server.
    pub fn simulated(
        socket: Arc<dyn quinn::AsyncUdpSocket>,
        config: Config,
        (catalogue, saves): (Catalogue, Store),
        certificate: &Certificate,
    ) -> Result<Self> {
        let endpoint = independencia_protocol::quic::simulated_endpoint(socket, Some(certificate.quic.clone()))?;
        let mut hall = Hall::new(config, catalogue, saves, None, certificate.fingerprint)?;
        hall.clock = Clock::Simulated;
        Ok(Self { address: endpoint.local_addr()?, endpoint, hall: Arc::new(hall), _announcement: None })
    }
}
