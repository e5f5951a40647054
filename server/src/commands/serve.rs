//! Serving.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use independencia_protocol::{Address, stored};
use independencia_server::config::{Config, MAX_SPECTATOR_DELAY_SECONDS};
use independencia_server::saves::Access;
use independencia_server::{Certificate, Server};

#[derive(clap::Args)]
pub struct Arguments {
    /// A TOML file of settings; the flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The IP address and UDP port to listen on [default: [::]:17810, which takes IPv4 too]
    #[arg(long, value_name = "ADDR")]
    listen: Option<SocketAddr>,
    /// How far spectators run behind a match with people on both sides [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_SPECTATOR_DELAY_SECONDS)))]
    spectator_delay: Option<u32>,
}

#[tokio::main]
pub async fn run(arguments: Arguments, data: Option<PathBuf>) -> Result<()> {
    let mut config = arguments.config.as_deref().map_or_else(|| Ok(Config::default()), Config::load)?;
    config.listen = arguments.listen.unwrap_or(config.listen);
    config.spectator_delay_seconds = arguments.spectator_delay.unwrap_or(config.spectator_delay_seconds);
    let catalogue = config.catalogue()?;
    let data = stored::data_folder(data)?;
    let (certificate, saves) = (Certificate::load_or_make(&data)?, config.saves(&data, Access::Dedicated));
    let stop = stop_signal().context("cannot listen for signals")?;
    let server = Server::bind(config, catalogue, saves, &certificate)?;
    // A host whose output is closed still wants to serve.
    let _ = std::io::stdout().write_all(how_to_join(server.address(), &certificate).as_bytes());
    server.run_until(stop).await;
    Ok(())
}

fn how_to_join(listening: SocketAddr, certificate: &Certificate) -> String {
    let mut invite = Address::invite(listening, certificate.fingerprint);
    let mut advice = format!("Open UDP port {} in the firewall, and forward it on the router.", listening.port());
    if listening.ip().is_unspecified() {
        invite.host = "localhost".into();
        advice += " For other players, put this machine's address in place of localhost.";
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
