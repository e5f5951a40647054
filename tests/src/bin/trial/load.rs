//! Many matches at once. In each, two armies march about for some minutes and then fight, and a new match follows.
//! At the end the server is killed and started again.

use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use independencia_link::{Event, Link, Options, Setup};
use independencia_protocol::{MatchSettings, Request, Role};
use independencia_tests::{Monitor, PATIENCE, Server, binary, metric};
use independencia_world::{Destination, Mode, Offset, Order, PerSide, Side, TICKS_PER_SECOND, TILE, Task, Tick, View};
use serde_json::{Value, json};

/// Each player gives an order this often, which is the pace of a keen one.
const ROUND: Duration = Duration::from_secs(1);
/// A server does not get all its matches in one moment.
const OPENED_PER_ROUND: usize = 10;
/// Matches differ in length, so that their battles do not come together.
const MARCH_SECONDS: std::ops::Range<Tick> = 60..900;
const BATTLE_SECONDS: Tick = 90;
const SAMPLES: u32 = 12;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 250)]
    matches: usize,
    /// Of each army, counted in rebels. The default keeps the mean of a match's living units above 400
    #[arg(long, default_value_t = 280)]
    army: u32,
    /// From when all are playing
    #[arg(long, default_value_t = 3600)]
    seconds: u64,
}

struct Table {
    name: String,
    players: PerSide<Client>,
    attack_at: Tick,
    is_guest_asked: bool,
}

struct Client {
    link: Link,
    is_in_room: bool,
    setup: Option<Arc<Setup>>,
    view: Option<Arc<View>>,
    views_since_start: Option<u32>,
}

#[derive(Default)]
struct Totals {
    opened: usize,
    orders: usize,
    reconnections: usize,
}

pub fn run(&Arguments { matches, army, seconds }: &Arguments) -> Result<Value> {
    let data = tempfile::tempdir()?;
    let mut server = Server::start_with(&mut command(), "127.0.0.1:0", data.path());
    let (monitor, mut chance) = (server.monitor(), fastrand::Rng::with_seed(1781));
    let (mut tables, mut totals) = (Vec::<Table>::new(), Totals::default());
    let (mut readings, mut units) = (Vec::<Reading>::new(), Vec::new());
    while readings.len() <= SAMPLES as usize {
        tables.retain(|table| !table.is_over());
        for _ in 0..OPENED_PER_ROUND.min(matches - tables.len()) {
            totals.opened += 1;
            tables.push(Table::open(&server.invite, totals.opened, army, chance.u32(MARCH_SECONDS))?);
        }
        let (began, share) = (Instant::now(), ROUND / tables.len().max(1) as u32);
        for (table, turn) in tables.iter_mut().zip(1..) {
            table.play(&mut chance, &mut totals)?;
            std::thread::sleep((began + share * turn).saturating_duration_since(Instant::now()));
        }
        let is_due = match readings.first() {
            None => tables.len() == matches && tables.iter().all(|table| table.living() > 0),
            Some(first) => first.at.elapsed() >= Duration::from_secs(seconds) * readings.len() as u32 / SAMPLES,
        };
        if is_due {
            let reading = Reading::take(&monitor);
            eprintln!("{} of {SAMPLES}: {} MB, {} late ticks", readings.len(), reading.megabytes, reading.late_ticks);
            readings.push(reading);
        }
        units.extend(readings.first().map(|_| tables.iter().map(Table::living).sum::<usize>() / matches));
    }
    let (address, warnings, reconnections) =
        (server.address.to_string(), server.process.stderr(), totals.reconnections);
    drop(server);
    let _server = Server::start_with(&mut command(), &address, data.path());
    let return_seconds = await_return(&mut tables)?;
    // Each link would wait for its farewell to leave.
    std::mem::forget(tables);
    let (first, last) = (&readings[0], &readings[readings.len() - 1]);
    let seconds = (last.at - first.at).as_secs_f64();
    Ok(json!({
        "matches": matches,
        "seconds": seconds.round(),
        "matches_opened": totals.opened,
        "mean_units": units.iter().sum::<usize>() / units.len(),
        "orders": totals.orders,
        "server_cores": ((last.cpu_seconds - first.cpu_seconds) / seconds * 100.0).round() / 100.0,
        "server_megabytes": readings.iter().map(|reading| reading.megabytes).collect::<Vec<_>>(),
        "ticks": last.ticks,
        "late_ticks": last.late_ticks,
        "reconnections": reconnections,
        "seconds_to_return_from_a_kill": {
            "p50": return_seconds[return_seconds.len() / 2],
            "max": return_seconds.last(),
        },
        "server_warnings": warnings.lines().take(10).collect::<Vec<_>>(),
        "passed": reconnections == 0 && last.failures == 0.0,
    }))
}

fn command() -> Command {
    let mut command = binary("independencia-server");
    command.args(["--metrics", "--metrics-listen", "127.0.0.1:0"]).env("RUST_LOG", "warn");
    // Everyone comes from one address, and a finished match stays listed for a moment beside its successor.
    for limit in ["MATCHES", "MATCHES_PER_ADDRESS", "CONNECTIONS", "CONNECTIONS_PER_ADDRESS"] {
        command.env(format!("INDEPENDENCIA_MAX_{limit}"), "10000");
    }
    command.env("INDEPENDENCIA_MAX_UNITS", "100000000");
    command
}

/// Real clients are on other machines, so these give way to the server.
fn connect_at_low_priority(options: Options) -> Link {
    let connect = || {
        // On Linux a priority belongs to a thread, and passes to those that it starts.
        #[cfg(target_os = "linux")]
        rustix::process::nice(10).expect("anyone may lower their priority");
        Link::connect(options)
    };
    std::thread::spawn(connect).join().expect("connecting does not panic")
}

/// The seconds until each match was moving again for both its players, least first.
fn await_return(tables: &mut [Table]) -> Result<Vec<f64>> {
    let (began, mut seconds, mut totals) = (Instant::now(), Vec::new(), Totals::default());
    for table in &mut *tables {
        Side::ALL.into_iter().for_each(|side| table.players[side].views_since_start = None);
    }
    let mut waiting: Vec<_> = tables.iter_mut().filter(|table| table.living() > 0 && !table.is_over()).collect();
    while !waiting.is_empty() {
        ensure!(began.elapsed() < PATIENCE, "{} matches never came back", waiting.len());
        std::thread::sleep(Duration::from_millis(100));
        waiting.iter_mut().try_for_each(|table| table.listen(&mut totals))?;
        let back = waiting.extract_if(.., |table| table.is_moving()).count();
        seconds.extend(std::iter::repeat_n((began.elapsed().as_secs_f64() * 10.0).round() / 10.0, back));
    }
    Ok(seconds)
}

struct Reading {
    at: Instant,
    cpu_seconds: f64,
    megabytes: f64,
    ticks: f64,
    late_ticks: f64,
    failures: f64,
}

impl Reading {
    fn take(monitor: &Monitor) -> Self {
        let (_, metrics) = monitor.get("metrics");
        let value = |series| metric(&metrics, series);
        Self {
            at: Instant::now(),
            cpu_seconds: value("process_cpu_seconds_total"),
            megabytes: (value("process_resident_memory_bytes") / 1e6).round(),
            ticks: value("independencia_tick_seconds_count"),
            late_ticks: value("independencia_late_ticks_total"),
            failures: value("independencia_failed_matches_total") + value("independencia_failed_writes_total"),
        }
    }
}

impl Table {
    fn open(invite: &str, number: usize, army: u32, march_seconds: Tick) -> Result<Self> {
        let players = PerSide::try_from_fn(|side| {
            let options = Options { address: invite.parse()?, name: side.to_string(), data: None, password: None };
            let link = connect_at_low_priority(options);
            anyhow::Ok(Client { link, is_in_room: false, setup: None, view: None, views_since_start: None })
        })?;
        let name = format!("match {number}");
        let duel = MatchSettings::duel(&name, independencia_assets::DEFAULT_MAP);
        let settings = MatchSettings { mode: Mode::Battle, army_size: Some(army), ..duel };
        players.comuneros.link.request(Request::Create { settings, role: Role::Player(Some(Side::Comuneros)) });
        players.comuneros.link.request(Request::SetReady(true));
        Ok(Self { name, players, attack_at: march_seconds * TICKS_PER_SECOND, is_guest_asked: false })
    }

    fn listen(&mut self, totals: &mut Totals) -> Result<()> {
        for side in Side::ALL {
            let client = &mut self.players[side];
            while let Some(event) = client.link.try_next() {
                match event {
                    Event::Room(_) => client.is_in_room = true,
                    Event::Started(setup) => (client.setup, client.views_since_start) = (Some(setup), Some(0)),
                    Event::View { view, .. } => {
                        (client.view, client.views_since_start) = (Some(view), client.views_since_start.map(|n| n + 1))
                    }
                    Event::Reconnecting => totals.reconnections += 1,
                    Event::Refused(refusal) if client.setup.is_none() => bail!("{}: {refusal}", self.name),
                    Event::Failed(error) => bail!("{}: {error}", self.name),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, chance: &mut fastrand::Rng, totals: &mut Totals) -> Result<()> {
        self.listen(totals)?;
        for side in Side::ALL {
            let client = &self.players[side];
            if let Some(order) = client.decide(side, self.attack_at, chance) {
                client.link.order(order);
                totals.orders += 1;
            }
        }
        if self.players.comuneros.is_in_room && !std::mem::replace(&mut self.is_guest_asked, true) {
            let guest = &self.players.spanish.link;
            guest.request(Request::Join { name: self.name.clone(), role: Role::Player(None), password: None });
            guest.request(Request::SetReady(true));
        }
        Ok(())
    }

    fn living(&self) -> usize {
        let own = |side| {
            self.players[side].view.iter().flat_map(|view| &view.units).filter(|unit| unit.seat.side == side).count()
        };
        Side::ALL.into_iter().map(own).sum()
    }

    fn is_moving(&self) -> bool {
        Side::ALL.into_iter().all(|side| self.players[side].views_since_start > Some(1)) || self.is_over()
    }

    fn is_over(&self) -> bool {
        self.players.comuneros.view.as_ref().is_some_and(|view| view.outcome.is_some())
    }
}

impl Client {
    /// An order for a tenth of the army, so that about a third of it is on the move.
    fn decide(&self, side: Side, attack_at: Tick, chance: &mut fastrand::Rng) -> Option<Order> {
        let (view, starts) = (self.view.as_ref()?, &self.setup.as_ref()?.scenario.map.starts);
        if view.tick > attack_at + BATTLE_SECONDS * TICKS_PER_SECOND {
            return Some(Order::Surrender);
        }
        let own: Vec<_> = view.units.iter().filter(|unit| unit.seat.side == side).map(|unit| unit.id).collect();
        let company = chance.choice(own.chunks(own.len() / 10 + 1))?.to_vec();
        let aside = Offset::new(chance.i32(-10 * TILE..10 * TILE), chance.i32(-10 * TILE..10 * TILE));
        Some(Order::now(
            company,
            match view.tick < attack_at {
                true => Task::Move(Destination::Point(starts[side].at + aside)),
                false => Task::AttackMove(Destination::Point(starts[side.enemy()].at + aside)),
            },
        ))
    }
}
