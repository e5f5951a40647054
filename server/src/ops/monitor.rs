//! Metrics and the health check, over HTTP.

use std::net::SocketAddr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response};

use super::metrics;
use crate::Operator;

/// Answers on a thread of its own, so that it can tell of a server that has hung. Returns the address that it got.
pub fn serve(address: SocketAddr, operator: Operator) -> Result<SocketAddr> {
    let server =
        tiny_http::Server::http(address).map_err(|error| anyhow!("cannot serve metrics on TCP {address}: {error}"))?;
    let address = server.server_addr().to_ip().unwrap_or(address);
    std::thread::Builder::new().name("monitor".into()).spawn(move || {
        for request in server.incoming_requests() {
            let plain = |status: u16, text| Response::from_string(text).with_status_code(status);
            let response = match request.url().split('?').next() {
                Some("/metrics") => Response::from_string(metrics::report(&operator))
                    .with_header(Header::from_bytes("Content-Type", metrics::CONTENT_TYPE).expect("it is ASCII")),
                Some("/healthz" | "/readyz") if !operator.is_responsive() => plain(503, "not responding\n"),
                Some("/readyz") if operator.is_draining() => plain(503, "draining\n"),
                Some("/healthz" | "/readyz") => plain(200, "ok\n"),
                _ => plain(404, "there are /metrics, /healthz and /readyz\n"),
            };
            // Whoever asked may have gone.
            let _ = request.respond(response);
        }
    })?;
    Ok(address)
}
