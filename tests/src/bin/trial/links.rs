//! `trial links`: a match over a bad link. The server has a network namespace of its own, joined to the clients' by a
//! veth pair. One player reaches it directly, and the other through a relay that delays and loses packets, since not
//! every kernel has netem.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use independencia_tests::{Process, Server, binary, run as run_to_end, view_ages_ms};
use serde_json::{Value, json};

use crate::figures::{gaps_ms, spread};
use crate::player::{Player, Style, play_for};
use crate::relay::Relay;

/// Set once this program is in its own namespace.
const MARKER: &str = "INDEPENDENCIA_TRIAL_NAMESPACE";
const SERVER: &str = "10.178.1.1";
const CLIENTS: [&str; 2] = ["10.178.1.2", "10.178.1.3"];
/// After each change of address.
const SETTLING: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 120)]
    seconds: u64,
    #[arg(long, default_value_t = 200)]
    round_trip_ms: u64,
    /// In each direction
    #[arg(long, default_value_t = 5.0)]
    loss_percent: f64,
    /// How often the far player's address changes afterwards
    #[arg(long, default_value_t = 10)]
    moves: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<Value> {
    if std::env::var_os(MARKER).is_none() {
        let mut again = Command::new("unshare");
        again.args(["--map-root-user", "--net"]).arg(std::env::current_exe()?).args(std::env::args_os().skip(1));
        let output = again.env(MARKER, "1").output()?;
        ensure!(!output.stdout.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        return Ok(serde_json::from_slice(&output.stdout)?);
    }
    let (data, far_side) = (tempfile::tempdir()?, lay_cable()?);
    let mut command = Command::new("nsenter");
    command.args(["--net", "--target", &far_side.id().to_string()]).arg(binary("independencia-server").get_program());
    let server = Server::start_with(&mut command, &format!("{SERVER}:0"), data.path());
    let (round_trip, loss) = (Duration::from_millis(arguments.round_trip_ms), arguments.loss_percent / 100.0);
    let relay = Relay::start(CLIENTS[0].parse()?, server.address, round_trip, loss, arguments.seed)?;
    let far_invite = server.invite.replace(&server.address.to_string(), &relay.address.to_string());
    let mut players = Player::duel([&server.invite, &far_invite], "far", Some(280), Style::Drill)?;

    play_for(&mut players, Duration::from_secs(arguments.seconds))?;
    let ages = view_ages_ms(&players[0].arrivals, &players[1].arrivals);
    let [near_gaps, far_gaps] = [0, 1].map(|index| spread(gaps_ms(&players[index].arrivals)));
    let mut return_ms = Vec::new();
    for address in CLIENTS.iter().cycle().skip(1).take(arguments.moves) {
        let (moved, tick) = (Instant::now(), players[0].tick());
        relay.move_to(address.parse()?)?;
        play_for(&mut players, SETTLING)?;
        // What was on its way at the move does not count.
        let back = players[1].arrivals.iter().find(|(shown, _)| *shown > tick + 2);
        return_ms.extend(back.map(|(_, at)| (*at - moved).as_secs_f64() * 1000.0));
    }
    Ok(json!({
        "passed": return_ms.len() == arguments.moves && players.iter().all(|player| player.refusals == 0),
        "far_view_age_ms": spread(ages),
        "far_gap_between_views_ms": far_gaps,
        "near_gap_between_views_ms": near_gaps,
        "new_address_to_new_view_ms": spread(return_ms),
    }))
}

/// Returns the process that holds the server's namespace.
fn lay_cable() -> Result<Process> {
    let mut holder = Process::start(Command::new("unshare").args(["--net", "sh", "-c", "echo ready; exec cat"]));
    holder.until(|_| Some(()));
    let (id, [one, other]) = (holder.id(), CLIENTS);
    let script = format!(
        "PATH=$PATH:/usr/sbin:/sbin
        ip link set lo up
        ip link add name near type veth peer name far netns {id}
        ip address add {one}/24 dev near
        ip address add {other}/24 dev near
        ip link set near up
        nsenter --net --target {id} ip address add {SERVER}/24 dev far
        nsenter --net --target {id} ip link set far up"
    );
    let ending = run_to_end(Command::new("sh").args(["-ec", &script]));
    ensure!(ending.succeeded, "the namespaces cannot be joined: {}", ending.stderr);
    Ok(holder)
}
