//! How much each address and each player may ask of the server. It outlives their connections, so connecting again
//! renews nothing.

use std::collections::{BTreeMap, HashMap};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use independencia_protocol::{Dismissal, Refusal};
use independencia_world::{TICKS_PER_SECOND, Tick};
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::config::Config;
use crate::lobby::{Allowance, ClientId, TICK};
use crate::saves::PlayerKey;

/// Room for a houseful of typing slips, while a list of common passwords would take days.
const WRONG_PASSWORDS: Allowance = Allowance::per_minute(6, 12);
/// With this many unfinished from addresses that may be forged, a newcomer must prove theirs by a QUIC retry.
const MAX_UNPROVEN_HANDSHAKES: usize = 8;
/// Someone who comes back finds their old connection lingering until it times out.
const CONNECTIONS_PER_SEAT: usize = 3;
const SWEEP_TICKS: Tick = 10 * TICKS_PER_SECOND;

/// An IPv4 address, or an IPv6 /64, all of which one subscriber has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(IpAddr);

/// What is limited by address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Deed {
    Handshake,
    Join,
    Guess,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Account {
    Address(Origin, Deed),
    Player(PlayerKey),
}

pub struct Gate {
    max_connections: usize,
    max_per_address: usize,
    max_handshakes: usize,
    opened: Instant,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    /// Oldest first, each with its origin if that is proven. Dropping the sender ends the handshake.
    handshakes: BTreeMap<ClientId, (Option<Origin>, oneshot::Sender<()>)>,
    accounts: HashMap<Account, Allowance>,
    swept_at: Tick,
}

/// A client's place among the handshakes, until it enters or is dropped, and its way to its allowances.
pub struct Pass {
    gate: Arc<Gate>,
    pub id: ClientId,
    pub origin: Origin,
}

pub enum Verdict {
    /// The receiver fails if the handshake must make way for a newer one.
    Enter(Pass, oneshot::Receiver<()>),
    ProveAddress,
    /// An honest client sends its first packet again in a moment.
    Ignore,
}

impl From<IpAddr> for Origin {
    fn from(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V6(address) => Self(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
            address => Self(address),
        }
    }
}

impl Gate {
    pub fn new(config: &Config) -> Self {
        Self {
            max_connections: config.max_connections,
            max_per_address: config.max_connections_per_address,
            max_handshakes: config.max_handshakes,
            opened: Instant::now(),
            books: Mutex::default(),
        }
    }

    /// An address is charged only once it is proven, or a forger could lock its owner out. Until then all such
    /// handshakes are charged together.
    pub fn knock(self: &Arc<Self>, id: ClientId, origin: Origin, is_proven: bool) -> Verdict {
        let (mut books, proven) = (self.books(), is_proven.then_some(origin));
        let alike = books.handshakes.values().filter(|(other, _)| *other == proven).count();
        let most = if is_proven { self.max_handshakes / 4 } else { MAX_UNPROVEN_HANDSHAKES };
        let payer = proven.unwrap_or(Origin(Ipv6Addr::UNSPECIFIED.into()));
        if alike >= most || self.spend(&mut books, Account::Address(payer, Deed::Handshake), 1).is_err() {
            return if is_proven { Verdict::Ignore } else { Verdict::ProveAddress };
        }
        if books.handshakes.len() >= self.max_handshakes {
            books.handshakes.pop_first();
        }
        let (holder, evicted) = oneshot::channel();
        books.handshakes.insert(id, (proven, holder));
        Verdict::Enter(Pass { gate: Arc::clone(self), id, origin }, evicted)
    }

    pub fn clock(&self) -> Tick {
        self.opened.elapsed().div_duration_f64(TICK) as Tick
    }

    fn spend(&self, books: &mut Books, account: Account, cost: u32) -> Result<(), Refusal> {
        let now = self.clock();
        if now - books.swept_at >= SWEEP_TICKS {
            books.accounts.retain(|_, allowance| !allowance.is_rested(now));
            books.swept_at = now;
        }
        let fresh = match account {
            Account::Player(_) => Allowance::REQUESTS,
            Account::Address(_, Deed::Guess) => WRONG_PASSWORDS,
            // Everyone at the address can come twice at once, as after a restart, and then every 15 seconds.
            Account::Address(_, Deed::Handshake | Deed::Join) => {
                let people = self.max_per_address.max(16) as u32;
                Allowance::per_minute(4 * people, 2 * people)
            }
        };
        books.accounts.entry(account).or_insert(fresh).spend(cost, now)
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pass {
    /// Ends the handshake, if there is room beside those who are connected. No crowd keeps out someone who holds a seat.
    pub fn enter(
        &self,
        key: PlayerKey,
        holds_a_seat: bool,
        present: impl ExactSizeIterator<Item = (Origin, PlayerKey)> + Clone,
    ) -> Result<(), Dismissal> {
        if !holds_a_seat || present.clone().filter(|(_, other)| *other == key).count() >= CONNECTIONS_PER_SEAT {
            if present.len() >= self.gate.max_connections {
                return Err(Dismissal::ServerFull);
            }
            if present.filter(|(other, _)| *other == self.origin).count() >= self.gate.max_per_address {
                return Err(Dismissal::AddressFull);
            }
        }
        self.gate.books().handshakes.remove(&self.id);
        Ok(())
    }

    pub fn spend_request(&self, key: PlayerKey, cost: u32) -> Result<(), Refusal> {
        self.gate.spend(&mut self.gate.books(), Account::Player(key), cost)
    }

    /// By address, since a new identity costs nothing.
    pub fn spend_join(&self) -> Result<(), Refusal> {
        self.gate.spend(&mut self.gate.books(), Account::Address(self.origin, Deed::Join), 1)
    }

    /// Whether the password is right. A try is paid for before it is made, so that many at once gain nothing.
    pub async fn guess(&self, is_right: impl Future<Output = bool>) -> Result<bool, Refusal> {
        let account = Account::Address(self.origin, Deed::Guess);
        self.gate.spend(&mut self.gate.books(), account, 1).map_err(|_| Refusal::TooManyGuesses)?;
        let is_right = is_right.await;
        if let Some(allowance) = self.gate.books().accounts.get_mut(&account).filter(|_| is_right) {
            allowance.refund(1);
        }
        Ok(is_right)
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.gate.books().handshakes.remove(&self.id);
    }
}

#[cfg(test)]
mod tests {
    use independencia_protocol::PlayerSecret;

    use super::*;

    fn gate() -> Arc<Gate> {
        let config = Config { max_connections: 3, max_connections_per_address: 2, ..Config::default() };
        Arc::new(Gate::new(&Config { max_handshakes: 16, ..config }))
    }

    fn knock(gate: &Arc<Gate>, id: u64, address: &str, is_proven: bool) -> Verdict {
        gate.knock(ClientId(id), address.parse::<IpAddr>().unwrap().into(), is_proven)
    }

    fn pass(gate: &Arc<Gate>, id: u64, address: &str) -> Pass {
        let Verdict::Enter(pass, _) = knock(gate, id, address, true) else { panic!("{address} was not let in") };
        pass
    }

    fn key(number: u8) -> PlayerKey {
        PlayerKey::of(PlayerSecret([number; 32]))
    }

    #[test]
    fn a_network_is_one_address_and_a_seat_outranks_the_limits() {
        let gate = gate();
        let addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "::ffff:192.0.2.1", "192.0.2.2"];
        let passes: Vec<_> = addresses.iter().zip(0..).map(|(address, id)| pass(&gate, id, address)).collect();
        let mut present = Vec::new();
        let enter = |(pass, id): (&Pass, u8)| {
            let refusal = pass.enter(key(id), false, present.iter().copied()).err();
            present.extend(refusal.is_none().then_some((pass.origin, key(id))));
            refusal
        };
        let answers: Vec<_> = passes.iter().zip(0..).map(enter).collect();
        assert_eq!(answers, [None, None, Some(Dismissal::AddressFull), None, Some(Dismissal::ServerFull)]);
        assert_eq!(passes[2].enter(key(2), true, present.into_iter()), Ok(()));
        drop(passes);
        assert!(gate.books().handshakes.is_empty());
    }

    #[test]
    fn under_pressure_addresses_are_proven_and_the_oldest_handshake_makes_way() {
        let gate = gate();
        let mut forged: Vec<_> = (0..9).map(|id| knock(&gate, id, "192.0.2.1", false)).collect();
        assert!(matches!(forged[..], [.., Verdict::Enter(..), Verdict::ProveAddress]));
        let proven: Vec<_> = (10..15).map(|id| knock(&gate, id, "192.0.2.1", true)).collect();
        assert!(matches!(proven[..], [.., Verdict::Enter(..), Verdict::Ignore]));
        let _others: Vec<_> = (20..25).map(|id| pass(&gate, id, &format!("192.0.2.{id}"))).collect();
        let evicted = forged.iter_mut().map(|verdict| match verdict {
            Verdict::Enter(_, evicted) => evicted.try_recv() == Err(oneshot::error::TryRecvError::Closed),
            _ => false,
        });
        assert_eq!(evicted.take(2).collect::<Vec<_>>(), [true, false]);
    }

    #[tokio::test]
    async fn only_wrong_passwords_count_and_a_new_connection_does_not_forget_them() {
        let gate = gate();
        for id in 0..12 {
            let pass = pass(&gate, id, "192.0.2.1");
            assert_eq!([pass.guess(async { true }).await, pass.guess(async { false }).await], [Ok(true), Ok(false)]);
        }
        assert_eq!(pass(&gate, 12, "192.0.2.1").guess(async { true }).await, Err(Refusal::TooManyGuesses));
        assert_eq!(pass(&gate, 13, "192.0.2.2").guess(async { true }).await, Ok(true));
    }
}
