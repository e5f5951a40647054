//! Peers that speak the protocol wrongly, and links that break.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use independencia_protocol::limits::{MAX_CLIENT_FRAME_BYTES, MAX_GREETING_BYTES};
use independencia_protocol::{ClientMessage, Dismissal, Greeting, Hello, PlayerSecret, Request, Role, framing, quic};
use independencia_tests::{Bot, Server, units_of};
use serde_json::json;

fn loopback() -> UdpSocket {
    UdpSocket::bind("127.0.0.1:0").unwrap()
}

async fn greet(server: SocketAddr, greeting: Greeting) -> (quinn::Connection, quinn::SendStream, quinn::RecvStream) {
    let endpoint = quic::endpoint(loopback(), None).unwrap();
    let connection = endpoint.connect_with(quic::client_config(), server, quic::SERVER_NAME).unwrap().await.unwrap();
    let (mut send, receive) = connection.open_bi().await.unwrap();
    framing::write(&mut send, &greeting).await.unwrap();
    framing::write(&mut send, &Hello::Player { name: "odd".into(), secret: PlayerSecret([1; 32]), password: None })
        .await
        .unwrap();
    (connection, send, receive)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bad_frame_drops_its_sender_and_touches_no_match() {
    let server = Server::start(&[]);
    let mut player = Bot::start(server.address, "--match m --create puente-real --side comuneros --against easy");
    player.next("view");
    let oversized = (MAX_CLIENT_FRAME_BYTES as u32 + 1).to_be_bytes();
    for bytes in [&oversized[..], &[0, 0, 0, 3, 0xff, 0xff, 0xff], &[0, 0, 0, 0]] {
        let (connection, mut send, _receive) = greet(server.address, Greeting::ours()).await;
        let join = ClientMessage::Request(Request::join("m", Role::Spectator));
        framing::write(&mut send, &join).await.unwrap();
        let _feed = connection.accept_uni().await.unwrap();
        send.write_all(bytes).await.unwrap();
        let quinn::ConnectionError::ApplicationClosed(close) = connection.closed().await else { panic!("no reason") };
        assert_eq!(Dismissal::from_code(close.error_code), Some(Dismissal::BadFrame));
    }
    player.send(json!({"type": "surrender"}));
    assert_eq!(player.next("ended")["winner"], "spanish");
    assert!(server.process.stderr().contains("is over the limit"));
}

#[tokio::test(flavor = "multi_thread")]
async fn each_end_names_a_version_mismatch() {
    let future = Greeting { protocol: 999, release: "9.9.9".into() };
    let server = Server::start(&[]);
    let (_connection, _send, mut receive) = greet(server.address, future.clone()).await;
    assert_eq!(framing::read::<Greeting>(&mut receive, MAX_GREETING_BYTES).await.unwrap(), Greeting::ours());

    let made = rcgen::generate_simple_self_signed([quic::SERVER_NAME.to_owned()]).unwrap();
    let config = quic::server_config(made.cert.der().clone(), made.signing_key.serialize_der().try_into().unwrap());
    let newer_server = quic::endpoint(loopback(), Some(config.unwrap())).unwrap();
    let bot = Bot::start(newer_server.local_addr().unwrap(), "--match m --spectate");
    let connection = newer_server.accept().await.unwrap().await.unwrap();
    let (mut send, _receive) = connection.accept_bi().await.unwrap();
    framing::write(&mut send, &future).await.unwrap();
    bot.process.finish().assert_failed_with(&["the server is version 9.9.9 (protocol 999)"]);
}

/// Passes datagrams between one client and the server while `is_up`.
fn relay(server: SocketAddr, is_up: Arc<AtomicBool>) -> SocketAddr {
    let socket = loopback();
    socket.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
    let address = socket.local_addr().unwrap();
    std::thread::spawn(move || {
        let (mut client, mut datagram) = (address, [0; 65_536]);
        while Arc::strong_count(&is_up) > 1 {
            let Ok((size, from)) = socket.recv_from(&mut datagram) else { continue };
            client = if from == server { client } else { from };
            if is_up.load(Ordering::Relaxed) {
                let _ = socket.send_to(&datagram[..size], if from == server { client } else { server });
            }
        }
    });
    address
}

#[test]
fn a_bot_comes_back_by_itself_and_its_order_is_not_lost() {
    let (server, is_up) = (Server::start(&[]), Arc::new(AtomicBool::new(true)));
    let mut bot =
        Bot::start(relay(server.address, Arc::clone(&is_up)), "--match m --create puente-real --side comuneros");
    let _opponent = Bot::start(server.address, "--match m --side spanish");
    let scout = units_of(&bot.next("view"), "comuneros")[0]["id"].clone();

    is_up.store(false, Ordering::Relaxed);
    bot.send(json!({"type": "move", "units": [scout], "x": 20.5, "y": 45.5}));
    let deadline = std::time::Instant::now() + independencia_tests::PATIENCE;
    while !bot.process.stderr().contains("reconnecting") && std::time::Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(100));
    }
    is_up.store(true, Ordering::Relaxed);
    bot.until(|view| {
        units_of(view, "comuneros").iter().any(|unit| unit["id"] == scout && unit["y"].as_f64() < Some(46.0))
    });
}
