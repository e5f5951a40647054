//! Setting up QUIC endpoints.

use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::Duration;

use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use ring::hmac;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::{DigitallySignedStruct, SignatureScheme};
use serde::{Deserialize, Serialize};
use socket2::{Domain, Protocol, Socket, Type};

use crate::connection_ids::ConnectionIds;
use crate::limits::{IDLE_TIMEOUT, KEEP_ALIVE, MAX_CLIENT_FRAME_BYTES};
use crate::{Fingerprint, random_bytes};

/// The name in every certificate, and of the application protocol. Trust rests on fingerprints, not on names.
pub const SERVER_NAME: &str = "independencia";
/// A whole view is sent in one burst, which overflows the usual buffer. The system may grant less.
const SOCKET_BUFFER_BYTES: usize = 4 << 20;
/// An echo that has to wait is of no use, so few are held.
const UNSENT_ECHO_BYTES: usize = 3 << 10;
const UNREAD_ECHO_BYTES: usize = 32 << 10;
/// Until it is measured. quinn's 333 ms waits a second before it repeats a lost handshake.
const FIRST_ROUND_TRIP: Duration = Duration::from_millis(100);

/// With the key of the server before it, a server can tell that one's clients at once that their connections are gone.
#[derive(Serialize, Deserialize)]
pub struct ResetKey {
    #[serde(with = "hex")]
    key: [u8; 32],
    /// quinn answers only for connection ids that were made with it.
    #[serde(with = "hex")]
    connection_id_key: [u8; 8],
}

impl ResetKey {
    pub fn random() -> Self {
        Self { key: random_bytes(), connection_id_key: random_bytes() }
    }

    pub fn endpoint_config(&self) -> quinn::EndpointConfig {
        let mut config = quinn::EndpointConfig::new(Arc::new(hmac::Key::new(hmac::HMAC_SHA256, &self.key)));
        let ids = ConnectionIds::new(&self.connection_id_key);
        config.cid_generator(move || Box::new(ids.clone()));
        // The default lets 50 clients a second be told. A reset is smaller than what it answers, so it amplifies nothing.
        config.min_reset_interval(Duration::ZERO);
        config
    }
}

/// Binds a UDP socket. On `[::]` it takes IPv4 too, whatever the system's default.
pub fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Smaller buffers only cost retransmissions.
    let _ = socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES);
    let _ = socket.set_send_buffer_size(SOCKET_BUFFER_BYTES);
    socket.bind(&address.into())?;
    Ok(socket.into())
}

/// It must be called within a tokio runtime.
pub fn endpoint(socket: UdpSocket, server: Option<quinn::ServerConfig>) -> io::Result<quinn::Endpoint> {
    keyed_endpoint(socket, server, &ResetKey::random())
}

pub fn keyed_endpoint(
    socket: UdpSocket,
    server: Option<quinn::ServerConfig>,
    key: &ResetKey,
) -> io::Result<quinn::Endpoint> {
    quinn::Endpoint::new(key.endpoint_config(), server, socket, Arc::new(quinn::TokioRuntime))
}

/// On a network of the caller's making.
pub fn simulated_endpoint(
    socket: Arc<dyn quinn::AsyncUdpSocket>,
    server: Option<quinn::ServerConfig>,
) -> io::Result<quinn::Endpoint> {
    quinn::Endpoint::new_with_abstract_socket(
        quinn::EndpointConfig::default(),
        server,
        socket,
        Arc::new(quinn::TokioRuntime),
    )
}

pub fn server_config(
    certificate: CertificateDer<'static>,
    key: PrivateKeyDer<'static>,
) -> Result<quinn::ServerConfig, rustls::Error> {
    let mut tls = rustls::ServerConfig::builder_with_provider(provider())
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .with_no_client_auth()
        .with_single_cert(vec![certificate], key)?;
    tls.alpn_protocols = vec![SERVER_NAME.into()];
    let crypto = QuicServerConfig::try_from(tls).expect("the provider has QUIC's initial cipher");
    let mut transport = transport();
    // The conversation, and errands for views, notes and a download.
    transport.max_concurrent_bidi_streams(4_u32.into()).receive_window((2 * MAX_CLIENT_FRAME_BYTES as u32).into());
    transport.congestion_controller_factory(Arc::new(crate::window::FlooredCubic));
    // quinn sends datagrams only if it also takes them. None fits in this.
    transport.datagram_receive_buffer_size(Some(1)).datagram_send_buffer_size(UNSENT_ECHO_BYTES);
    let mut config = quinn::ServerConfig::with_crypto(Arc::new(crypto));
    config.transport_config(Arc::new(transport));
    Ok(config)
}

/// It accepts any certificate whose key the server holds. Check [`peer_fingerprint`] before sending anything.
pub fn client_config() -> quinn::ClientConfig {
    let mut tls = rustls::ClientConfig::builder_with_provider(provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect("the provider has TLS 1.3")
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(HolderOfKey(provider())))
        .with_no_client_auth();
    tls.alpn_protocols = vec![SERVER_NAME.into()];
    let crypto = QuicClientConfig::try_from(tls).expect("the provider has QUIC's initial cipher");
    let mut transport = transport();
    transport.max_concurrent_uni_streams(4_u32.into()).keep_alive_interval(Some(KEEP_ALIVE));
    transport.datagram_receive_buffer_size(Some(UNREAD_ECHO_BYTES));
    let mut config = quinn::ClientConfig::new(Arc::new(crypto));
    config.transport_config(Arc::new(transport));
    config
}

pub fn peer_fingerprint(connection: &quinn::Connection) -> Option<Fingerprint> {
    let chain = connection.peer_identity()?.downcast::<Vec<CertificateDer<'static>>>().ok()?;
    chain.first().map(|certificate| Fingerprint::of(certificate))
}

#[expect(deprecated, reason = "ring has no post-quantum key exchange, but it builds with only a C compiler")]
fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// The peer may open no stream and send no datagram until the caller allows it.
fn transport() -> quinn::TransportConfig {
    let mut transport = quinn::TransportConfig::default();
    transport
        .max_idle_timeout(Some(IDLE_TIMEOUT.try_into().expect("a few seconds fit in a QUIC integer")))
        .initial_rtt(FIRST_ROUND_TRIP)
        .max_concurrent_bidi_streams(0_u32.into())
        .max_concurrent_uni_streams(0_u32.into())
        .datagram_receive_buffer_size(None);
    transport
}

#[derive(Debug)]
struct HolderOfKey(Arc<CryptoProvider>);

impl ServerCertVerifier for HolderOfKey {
    fn verify_server_cert(
        &self,
        _certificate: &CertificateDer<'_>,
        _intermediates: &[CertificateDer<'_>],
        _name: &ServerName<'_>,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.0.signature_verification_algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.0.signature_verification_algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.signature_verification_algorithms.supported_schemes()
    }
}
