//! A bad link for one client: it delays and loses datagrams both ways, and can give the client a new address.

use std::io;
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

/// It lasts as long as the program.
pub struct Relay {
    /// Where the client is to connect.
    pub address: SocketAddr,
    shared: Arc<Shared>,
}

struct Shared {
    server: SocketAddr,
    near: Arc<UdpSocket>,
    /// The socket that faces the server.
    far: Mutex<Arc<UdpSocket>>,
    client: OnceLock<SocketAddr>,
    one_way: Duration,
    loss: f64,
    random: Mutex<fastrand::Rng>,
    in_flight: Sender<(Instant, Arc<UdpSocket>, SocketAddr, Vec<u8>)>,
}

impl Relay {
    pub fn start(own: IpAddr, server: SocketAddr, round_trip: Duration, loss: f64, seed: u64) -> io::Result<Self> {
        let (near, far) = (Arc::new(UdpSocket::bind("127.0.0.1:0")?), Arc::new(UdpSocket::bind((own, 0))?));
        let ((in_flight, arriving), address) = (mpsc::channel(), near.local_addr()?);
        let (random, client) = (Mutex::new(fastrand::Rng::with_seed(seed)), OnceLock::new());
        let (one_way, facing) = (round_trip / 2, Mutex::new(Arc::clone(&far)));
        let shared = Arc::new(Shared { server, near, far: facing, client, one_way, loss, random, in_flight });
        std::thread::spawn(move || {
            for (due, socket, to, datagram) in arriving {
                std::thread::sleep(due.saturating_duration_since(Instant::now()));
                let _ = socket.send_to(&datagram, to);
            }
        });
        shared.listen(Arc::clone(&shared.near));
        shared.listen(far);
        Ok(Self { address, shared })
    }

    /// What the server sends to the old address is lost from now on.
    pub fn move_to(&self, own: IpAddr) -> io::Result<()> {
        let far = Arc::new(UdpSocket::bind((own, 0))?);
        *self.shared.far.lock().unwrap() = Arc::clone(&far);
        self.shared.listen(far);
        Ok(())
    }
}

impl Shared {
    fn listen(self: &Arc<Self>, socket: Arc<UdpSocket>) {
        let (shared, mut datagram) = (Arc::clone(self), vec![0; 1 << 16]);
        std::thread::spawn(move || {
            while let Ok((size, from)) = socket.recv_from(&mut datagram) {
                let far = Arc::clone(&shared.far.lock().unwrap());
                let way = match Arc::ptr_eq(&socket, &shared.near) {
                    true => (*shared.client.get_or_init(|| from) == from).then_some((far, shared.server)),
                    false if Arc::ptr_eq(&socket, &far) => {
                        shared.client.get().map(|to| (Arc::clone(&shared.near), *to))
                    }
                    false => return,
                };
                if let Some((socket, to)) = way.filter(|_| shared.random.lock().unwrap().f64() >= shared.loss) {
                    let _ =
                        shared.in_flight.send((Instant::now() + shared.one_way, socket, to, datagram[..size].into()));
                }
            }
        });
    }
}
