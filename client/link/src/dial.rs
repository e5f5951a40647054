//! From an address to a greeted connection.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use independencia_protocol::limits::{CONNECT_TIMEOUT, MAX_GREETING_BYTES};
use independencia_protocol::{Address, Fingerprint, Greeting, Hello, ServerStatus, clean_name, framing, quic};
use tokio::task::JoinSet;

use crate::identity::Identity;
use crate::{LinkError, Options, Report, pins};

pub struct Line {
    pub endpoint: quinn::Endpoint,
    pub connection: quinn::Connection,
    pub send: quinn::SendStream,
    pub receive: quinn::RecvStream,
}

/// Gives a new socket on a simulated network.
pub type Network = Arc<dyn Fn() -> Arc<dyn quinn::AsyncUdpSocket> + Send + Sync>;

#[derive(Default)]
pub struct Dialling {
    /// Further handshakes join the first until one is answered.
    pub redial_every: Option<Duration>,
    /// `None` for the real one.
    pub network: Option<Network>,
}

pub async fn dial(options: &Options, identity: &Identity, dialling: &Dialling) -> Result<Line, LinkError> {
    reach(&options.address, dialling, |fingerprint| {
        pins::check(&options.address, fingerprint, options.data.as_deref())?;
        let (name, password) = (options.name.clone(), options.password.clone());
        Ok(Hello::Player { name, secret: identity.secret_for(fingerprint), password })
    })
    .await
}

pub async fn ask(address: &Address) -> Result<Report, LinkError> {
    let Line { endpoint, connection, mut receive, send: _send } =
        reach(address, &Dialling::default(), |_| Ok(Hello::Status)).await?;
    let answer = tokio::time::timeout(CONNECT_TIMEOUT, framing::read(&mut receive, MAX_GREETING_BYTES)).await;
    let mut status: ServerStatus =
        answer.map_err(|_| no_answer(address))?.map_err(|error| LinkError::of_stream(error, &connection))?;
    status.name = clean_name(&status.name).unwrap_or_else(|_| address.host.clone());
    let round_trip = connection.rtt();
    connection.close(0_u32.into(), b"");
    let _ = tokio::time::timeout(round_trip, endpoint.wait_idle()).await;
    Ok(Report { status, round_trip })
}

/// `introduce` is shown the server's certificate before anything is sent.
async fn reach(
    address: &Address,
    dialling: &Dialling,
    introduce: impl FnOnce(Fingerprint) -> Result<Hello, LinkError>,
) -> Result<Line, LinkError> {
    let Address { host, port, .. } = address;
    let sockets = tokio::net::lookup_host((host.as_str(), *port))
        .await
        .map_err(|error| LinkError::UnknownHost { host: host.clone(), cause: error.to_string() })?;
    let connected = tokio::time::timeout(CONNECT_TIMEOUT, async {
        let (endpoint, connection) = first_to_answer(sockets, dialling).await?;
        let fingerprint = quic::peer_fingerprint(&connection).ok_or(LinkError::BadServer("no certificate".into()))?;
        // A server that dies at the end of a handshake leaves a connection that its successor cannot reset.
        let patience = dialling.redial_every.map_or(CONNECT_TIMEOUT, |pause| pause + 4 * connection.rtt());
        let greeted = tokio::time::timeout(patience, greet(endpoint, connection, introduce(fingerprint)?));
        greeted.await.map_err(|_| no_answer(address))?
    });
    connected.await.map_err(|_| no_answer(address))?
}

fn no_answer(address: &Address) -> LinkError {
    LinkError::NoAnswer { address: address.host_and_port(), port: address.port }
}

/// A name often has an IPv4 and an IPv6 address of which only one works, so all are tried at once.
async fn first_to_answer(
    sockets: impl Iterator<Item = SocketAddr>,
    dialling: &Dialling,
) -> Result<(quinn::Endpoint, quinn::Connection), LinkError> {
    let mut attempts = JoinSet::new();
    for socket in sockets {
        let delays = std::iter::successors(Some(Duration::ZERO), |delay| Some(*delay + dialling.redial_every?));
        for delay in delays.take_while(|delay| *delay < CONNECT_TIMEOUT) {
            let network = dialling.network.clone();
            attempts.spawn(async move {
                tokio::time::sleep(delay).await;
                handshake(socket, network).await
            });
        }
    }
    let mut failure = LinkError::network("the host has no address");
    while let Some(attempt) = attempts.join_next().await {
        match attempt.map_err(LinkError::network)? {
            Ok(answer) => return Ok(answer),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

async fn handshake(
    server: SocketAddr,
    network: Option<Network>,
) -> Result<(quinn::Endpoint, quinn::Connection), LinkError> {
    // Single-player stays on loopback, where no firewall asks about it.
    let local = match server.ip() {
        ip if ip.is_loopback() && ip.is_ipv4() => Ipv4Addr::LOCALHOST.into(),
        ip if ip.is_ipv4() => Ipv4Addr::UNSPECIFIED.into(),
        _ => Ipv6Addr::UNSPECIFIED.into(),
    };
    let endpoint = match network {
        Some(network) => quic::simulated_endpoint(network(), None),
        None => quic::bind(SocketAddr::new(local, 0)).and_then(|socket| quic::endpoint(socket, None)),
    };
    let endpoint = endpoint.map_err(LinkError::network)?;
    let connecting = endpoint.connect_with(quic::client_config(), server, quic::SERVER_NAME);
    let connection = connecting.map_err(LinkError::network)?.await;
    Ok((endpoint, connection.map_err(|error| LinkError::Lost(error.to_string().escape_debug().to_string()))?))
}

async fn greet(endpoint: quinn::Endpoint, connection: quinn::Connection, hello: Hello) -> Result<Line, LinkError> {
    let client = Greeting::ours();
    let exchange = async {
        let (mut send, mut receive) = connection.open_bi().await.map_err(std::io::Error::from)?;
        framing::write(&mut send, &client).await?;
        framing::write(&mut send, &hello).await?;
        let server: Greeting = framing::read(&mut receive, MAX_GREETING_BYTES).await?;
        Ok::<_, framing::FrameError>((send, receive, server))
    };
    let (send, receive, server) = exchange.await.map_err(|error| LinkError::of_stream(error, &connection))?;
    if server.protocol != client.protocol {
        return Err(LinkError::VersionMismatch { server, client });
    }
    Ok(Line { endpoint, connection, send, receive })
}
