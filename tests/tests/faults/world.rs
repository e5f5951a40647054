//! The real server and real links on a simulated network.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use independencia_link::{Event, Link, Options};
use independencia_protocol::{Address, MatchSettings, Request, Role};
use independencia_server::catalogue::{Catalogue, load_rules};
use independencia_server::config::Config;
use independencia_server::saves::Access;
use independencia_server::{Certificate, Server};
use independencia_world::*;

use crate::network::{Faults, Network};

pub struct World {
    pub network: Network,
    pub clients: Vec<Client>,
    address: Address,
    _data: tempfile::TempDir,
}

pub struct Client {
    pub link: Link,
    pub machine: usize,
    pub arrivals: Vec<(Tick, Instant)>,
    /// The last few seconds'.
    pub views: BTreeMap<Tick, Arc<View>>,
    pub reconnections: u32,
    is_in_room: bool,
}

impl World {
    /// A battle has begun between client 0, beside the server, and client 1, the Spanish, on the given link.
    pub async fn duel(seed: u64, army_size: u32, faults: Faults) -> Self {
        let (network, data, mut catalogue) = (Network::new(seed), tempfile::tempdir().unwrap(), Catalogue::default());
        let map = catalogue.add(Path::new(independencia_assets::DEFAULT_MAP), &load_rules(None).unwrap()).unwrap();
        let (config, certificate) =
            (Config { spectator_delay_seconds: 0, ..Config::default() }, Certificate::temporary().unwrap());
        let (socket, saves) =
            (network.socket(network.add_machine(Faults::default())), config.saves(data.path(), Access::Dedicated));
        let server = Server::simulated(socket, config, (catalogue, saves), &certificate).unwrap();
        let address = Address::invite(server.address(), certificate.fingerprint);
        tokio::spawn(server.run_until(std::future::pending::<()>()));

        let mut world = Self { network, clients: Vec::new(), address, _data: data };
        let settings =
            MatchSettings { mode: Mode::Battle, army_size: Some(army_size), ..MatchSettings::duel("m", &map) };
        world.enter(Faults::default(), Request::Create { settings, role: Role::Player(Some(Side::Comuneros)) }).await;
        world.enter(faults, Request::join("m", Role::Player(Some(Side::Spanish)))).await;
        world.clients.iter().for_each(|client| client.link.request(Request::SetReady(true)));
        world.until(|world| !world.clients[1].views.is_empty()).await;
        world
    }

    pub async fn enter(&mut self, faults: Faults, request: Request) {
        let (machine, network) = (self.network.add_machine(faults), self.network.clone());
        let options =
            Options { address: self.address.clone(), name: format!("player {machine}"), data: None, password: None };
        let link = Link::simulated(options, Arc::new(move || network.socket(machine)));
        link.request(request);
        let (arrivals, views) = Default::default();
        self.clients.push(Client { link, machine, arrivals, views, reconnections: 0, is_in_room: false });
        self.until(|world| world.clients.last().unwrap().is_in_room).await;
    }

    pub async fn run(&mut self, milliseconds: u64) {
        for _ in 0..milliseconds / 50 {
            tokio::time::sleep(Duration::from_millis(50)).await;
            self.clients.iter_mut().for_each(Client::poll);
        }
    }

    pub async fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = tokio::time::Instant::now() + Duration::from_secs(60);
        while !is_done(self) {
            assert!(tokio::time::Instant::now() < deadline, "a minute has passed");
            self.run(50).await;
        }
    }

    /// Both armies attack the middle of the map.
    pub fn charge(&self) {
        for (client, side) in self.clients.iter().zip(Side::ALL) {
            let task = Task::AttackMove(Destination::Point(Tile::new(72, 50).centre()));
            client.link.order(Order::now(client.army(side).map(|unit| unit.id).collect(), task));
        }
    }
}

impl Client {
    pub fn view(&self) -> &Arc<View> {
        self.views.values().next_back().unwrap()
    }

    pub fn army(&self, side: Side) -> impl Iterator<Item = &UnitView> {
        self.view().units.iter().filter(move |unit| unit.seat.side == side)
    }

    fn poll(&mut self) {
        while let Some(event) = self.link.try_next() {
            match event {
                Event::Room(_) => self.is_in_room = true,
                Event::View { view, arrived } => {
                    self.arrivals.push((view.tick, arrived));
                    self.views.retain(|tick, _| tick + 5 * TICKS_PER_SECOND > view.tick);
                    self.views.insert(view.tick, view);
                }
                Event::Reconnecting => self.reconnections += 1,
                Event::Refused(refusal) => panic!("{refusal}"),
                Event::Failed(error) => panic!("{error}"),
                _ => {}
            }
        }
    }
}
