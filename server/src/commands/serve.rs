//! Serving.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use independencia_protocol::{Address, stored};
use independencia_server::config::Config;
use independencia_server::saves::Access;
use independencia_server::{Certificate, Server, reachable_addresses};

#[tokio::main]
pub async fn run(config: Config, data: Option<PathBuf>) -> Result<()> {
    let catalogue = config.catalogue()?;
    let data = stored::data_folder(data)?;
    let (certificate, saves) = (Certificate::load_or_make(&data)?, config.saves(&data, Access::Dedicated));
    let stop = stop_signal().context("cannot listen for signals")?;
    let public = config.public_address.clone();
    let server = Server::bind(config, catalogue, saves, &certificate)?;
    // A host whose output is closed still wants to serve.
    let _ = std::io::stdout().write_all(how_to_join(server.address(), public, &certificate).as_bytes());
    server.run_until(stop).await;
    Ok(())
}

fn how_to_join(listening: SocketAddr, public: Option<Address>, certificate: &Certificate) -> String {
    let mut invite = Address::invite(listening, certificate.fingerprint);
    let mut advice = format!("Open UDP port {} in the firewall, and forward it on the router.", listening.port());
    if let Some(public) = public {
        (invite.port, invite.host) = (public.port_or(listening.port()), public.host);
    } else if listening.ip().is_unspecified() {
        invite.host = reachable_addresses(listening).first().map_or("localhost".into(), |local| local.ip().to_string());
        advice += " For players outside this network, give your public address with --public-address.";
    } else if listening.ip().is_loopback() {
        advice = "Only this machine can reach that address.".into();
    }
    let address = invite.host_and_port();
    format!(
        "Listening on UDP {listening}\nJoin with:   independencia join {address}\nInvite link: {invite}\n{advice}\n"
    )
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future> {
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future> {
    Ok(tokio::signal::ctrl_c())
}
