//! A network in memory, on tokio's paused clock. Each machine has one link, whose faults come from a seed.

use std::collections::BTreeMap;
use std::io::{self, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use quinn::udp::{RecvMeta, Transmit};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

/// The least that QUIC allows.
const MTU: usize = 1200;

type Datagram = (SocketAddr, Vec<u8>);

#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    pub one_way_ms: u64,
    /// It reorders packets too.
    pub jitter_ms: u64,
    pub loss_percent: u8,
    pub duplicate_percent: u8,
}

#[derive(Clone, Debug)]
pub struct Network(Arc<Mutex<State>>);

#[derive(Debug)]
struct State {
    random: fastrand::Rng,
    machines: Vec<Machine>,
    /// By port, which no two sockets share: its machine and its queue.
    sockets: BTreeMap<u16, (usize, UnboundedSender<Datagram>)>,
}

#[derive(Debug, Default)]
struct Machine {
    faults: Faults,
    moves: u8,
}

#[derive(Debug)]
struct Socket {
    network: Network,
    port: u16,
    inbox: Mutex<UnboundedReceiver<Datagram>>,
}

#[derive(Debug)]
struct AlwaysWritable;

impl Network {
    pub fn new(seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self(Arc::new(Mutex::new(State { random, machines: Vec::new(), sockets: BTreeMap::new() })))
    }

    pub fn add_machine(&self, faults: Faults) -> usize {
        let machines = &mut self.0.lock().unwrap().machines;
        machines.push(Machine { faults, moves: 0 });
        machines.len() - 1
    }

    pub fn set_faults(&self, machine: usize, faults: Faults) {
        self.0.lock().unwrap().machines[machine].faults = faults;
    }

    /// Nobody is told, and what is sent to the old address is lost.
    pub fn change_address(&self, machine: usize) {
        self.0.lock().unwrap().machines[machine].moves += 1;
    }

    pub fn socket(&self, machine: usize) -> Arc<dyn quinn::AsyncUdpSocket> {
        let ((sender, inbox), sockets) = (mpsc::unbounded_channel(), &mut self.0.lock().unwrap().sockets);
        let port = 2000 + sockets.len() as u16;
        sockets.insert(port, (machine, sender));
        Arc::new(Socket { network: self.clone(), port, inbox: Mutex::new(inbox) })
    }
}

impl State {
    fn address(&self, port: u16) -> SocketAddr {
        let machine = self.sockets[&port].0;
        ([127, 0, machine as u8, 1 + self.machines[machine].moves], port).into()
    }

    /// `None` if the packet is lost on either link.
    fn delay(&mut self, links: [Faults; 2]) -> Option<Duration> {
        let cross = |link: &Faults| {
            let delay_ms = link.one_way_ms + self.random.u64(..=link.jitter_ms);
            (self.random.u8(..100) >= link.loss_percent).then(|| Duration::from_millis(delay_ms))
        };
        links.iter().map(cross).sum()
    }
}

impl quinn::AsyncUdpSocket for Socket {
    fn try_send(&self, &Transmit { destination, contents, .. }: &Transmit) -> io::Result<()> {
        let mut state = self.network.0.lock().unwrap();
        let links = [self.port, destination.port()].map(|port| state.machines[state.sockets[&port].0].faults);
        let is_doubled = state.random.u8(..100) < links[0].duplicate_percent + links[1].duplicate_percent;
        for _ in 0..=usize::from(is_doubled) {
            let Some(delay) = state.delay(links).filter(|_| contents.len() <= MTU) else { continue };
            let (network, datagram) = (self.network.clone(), (state.address(self.port), contents.to_vec()));
            tokio::spawn(async move {
                tokio::time::sleep(delay).await;
                let state = network.0.lock().unwrap();
                if state.address(destination.port()) == destination {
                    let _ = state.sockets[&destination.port()].1.send(datagram);
                }
            });
        }
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let (addr, bytes) =
            ready!(self.inbox.lock().unwrap().poll_recv(context)).expect("the network keeps its sender");
        buffers[0][..bytes.len()].copy_from_slice(&bytes);
        meta[0] = RecvMeta { addr, len: bytes.len(), stride: bytes.len(), ..RecvMeta::default() };
        Poll::Ready(Ok(1))
    }

    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn quinn::UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.network.0.lock().unwrap().address(self.port))
    }
}

impl quinn::UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
