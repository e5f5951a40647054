//! Serving.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use independencia_protocol::{Address, stored};
use independencia_server::config::Config;
use independencia_server::ops::agones::{self, Sidecar};
use independencia_server::ops::bans::Bans;
use independencia_server::ops::{admin, monitor};
use independencia_server::saves::Access;
use independencia_server::{Certificate, Server, reachable_addresses};

/// A worker that is woken waits this long for more to do. On a busy server, waking for each packet costs more than
/// sending it.
const GATHERING: Duration = Duration::from_millis(1);

pub fn run(config: Config, data: Option<PathBuf>) -> Result<()> {
    // Matches have threads of their own and are most of the work. Idle workers would only wake each other.
    let workers = std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
    tokio::runtime::Builder::new_multi_thread()
        .worker_threads(workers)
        .on_thread_unpark(|| std::thread::sleep(GATHERING))
        .enable_all()
        .build()?
        .block_on(serve(config, data))
}

async fn serve(config: Config, data: Option<PathBuf>) -> Result<()> {
    super::logs::start(config.log_format);
    let (catalogue, data) = (config.catalogue()?, stored::data_folder(data)?);
    let sidecar = config.agones.then(Sidecar::from_environment).transpose()?;
    let certificate =
        config.certificate.as_deref().map_or_else(|| Certificate::load_or_make(&data), Certificate::load)?;
    let (saves, bans) = (config.saves(&data, Access::Dedicated), Bans::open(&data)?);
    let mut signals = Signals::listen().context("cannot listen for signals")?;
    let (public, metrics) = (config.public_address.clone(), config.metrics.then_some(config.metrics_listen));
    let server = Server::bind(config, catalogue, saves, &certificate)?;

    let (operator, mut greeting) = (server.operator(), how_to_join(server.address(), public, &certificate));
    operator.keep_bans(bans);
    admin::serve(&data, operator.clone()).unwrap_or_else(|error| tracing::warn!("admin commands are off: {error:#}"));
    if let Some(address) = metrics {
        greeting += &format!("Metrics at http://{}/metrics\n", monitor::serve(address, operator.clone())?);
    }
    if let Some(sidecar) = &sidecar {
        agones::join_fleet(sidecar.clone(), operator.clone(), certificate.fingerprint)?;
    }
    // A host whose output is closed still wants to serve.
    let _ = std::io::stdout().write_all(greeting.as_bytes());

    let told_to_stop = async {
        signals.next().await;
        // A pod's journals go with it, so stopping now would lose its matches.
        if sidecar.is_some() {
            tracing::info!("draining; another signal stops the server at once");
            operator.set_draining(true);
            signals.next().await;
        }
    };
    let stop = async {
        tokio::select! {
            () = told_to_stop => {}
            () = operator.drained() => tracing::info!("drained"),
        }
    };
    server.run_until(stop).await;
    sidecar.map_or(Ok(()), |sidecar| sidecar.post("shutdown")).context("cannot tell Agones of the shutdown")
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

/// Ctrl-C, and SIGTERM or, on Windows, the closing of the console.
struct Signals(#[cfg(unix)] tokio::signal::unix::Signal, #[cfg(windows)] tokio::signal::windows::CtrlClose);

impl Signals {
    fn listen() -> std::io::Result<Self> {
        Ok(Self(
            #[cfg(unix)]
            tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?,
            #[cfg(windows)]
            tokio::signal::windows::ctrl_close()?,
        ))
    }

    async fn next(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        }
    }
}
