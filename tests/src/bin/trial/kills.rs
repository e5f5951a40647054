//! `trial kills`: `kill -9` at random moments, with real clients playing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use independencia_server::journal::{Entry, Journal};
use independencia_server::saves::container::decode_next;
use independencia_tests::{Server, binary, journals_in, run as run_to_end};
use independencia_world::{Order, Side, TICKS_PER_SECOND, Tick};
use serde_json::{Value, json};

use crate::figures::spread;
use crate::player::{Player, Style, play_for, play_until};

/// One restart in this many is itself killed, within this long, while it resumes or its clients return.
const HASTY_ONE_IN: u32 = 5;
const HASTY_MS: u64 = 400;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 100)]
    kills: u32,
    /// Battles of about 400 units and Conquests, by turns, each with two clients
    #[arg(long, default_value_t = 4)]
    matches: u32,
    /// The longest that they play between kills
    #[arg(long, default_value_t = 3000)]
    longest_play_ms: u64,
    /// The longest that the server stays down
    #[arg(long, default_value_t = 1000)]
    longest_down_ms: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Default)]
struct Tally {
    lost_ms: Vec<f64>,
    return_ms: Vec<f64>,
    states_compared: u32,
    states_differing: u32,
    hashes_checked: u64,
    /// Every order that any journal held: by match, side and number.
    journaled: BTreeMap<(String, Side, u32), Order>,
}

pub fn run(arguments: &Arguments) -> Result<Value> {
    let (data, mut random, mut tally) =
        (tempfile::tempdir()?, fastrand::Rng::with_seed(arguments.seed), Tally::default());
    let mut server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let (address, mut players) = (server.address.to_string(), Vec::new());
    for number in 0..arguments.matches {
        let (army_size, style) = if number % 2 == 0 { (Some(280), Style::Drill) } else { (None, Style::Commander) };
        players.extend(Player::duel([&server.invite; 2], &format!("m{number}"), army_size, style)?);
    }
    play_until(&mut players, |_| journals_in(data.path(), "journal").len() == arguments.matches as usize)?;

    let mut is_hasty = false;
    for kill in 1..=arguments.kills {
        let longest_ms = if is_hasty { HASTY_MS } else { arguments.longest_play_ms };
        play_for(&mut players, Duration::from_millis(random.u64(..=longest_ms)))?;
        drop(server);
        play_for(&mut players, Duration::from_millis(random.u64(..=arguments.longest_down_ms)))?;
        let reruns = tally.rerun_journals(data.path(), &players)?;
        let starts: Vec<_> = players.iter().map(|player| player.starts).collect();

        let restarted = Instant::now();
        server = Server::start_at(&address, data.path(), &[]);
        is_hasty = kill < arguments.kills && random.u32(..HASTY_ONE_IN) == 0;
        if !is_hasty {
            let is_back = |(player, starts): (&Player, &u32)| {
                player.has_ended() || (player.starts > *starts && player.tick() > reruns[&player.match_name].0)
            };
            play_until(&mut players, |players| players.iter().zip(&starts).all(is_back))?;
            tally.return_ms.push(restarted.elapsed().as_secs_f64() * 1000.0);
            tally.compare_states(&server.process.stderr(), &reruns);
        }
        eprintln!("kill {kill} of {}", arguments.kills);
    }

    players.iter_mut().for_each(|player| player.style = Style::Still);
    let ticks: Vec<_> = players.iter().map(|player| player.tick() + 2 * TICKS_PER_SECOND).collect();
    play_until(&mut players, |players| {
        players.iter().zip(&ticks).all(|(one, end)| one.has_ended() || one.tick() >= *end)
    })?;
    tally.note_orders(data.path());
    let mut report = tally.report(arguments, &players);
    let whole = count_whole_replays(server, data.path(), &mut players)?;
    report["passed"] = (report["passed"] == true && whole == arguments.matches as usize).into();
    report["replays_whole"] = whole.into();
    Ok(report)
}

/// Ends the matches, and has each replay re-run from its first tick to its last.
fn count_whole_replays(server: Server, data: &Path, players: &mut [Player]) -> Result<usize> {
    players.iter_mut().step_by(2).for_each(|player| player.order(Order::Surrender));
    play_until(players, |players| players.iter().all(Player::has_ended))?;
    server.stop();
    let is_whole = |path: &PathBuf| run_to_end(binary("independencia-server").arg("verify").arg(path)).succeeded;
    Ok(data.join("server-replays").read_dir()?.flatten().map(|file| file.path()).filter(is_whole).count())
}

impl Tally {
    /// In a process of its own for each. Returns the tick and hash of each match.
    fn rerun_journals(&mut self, data: &Path, players: &[Player]) -> Result<BTreeMap<String, (Tick, String)>> {
        self.note_orders(data);
        let mut reruns = BTreeMap::new();
        let only_previous =
            journals_in(data, "previous").into_iter().filter(|path| !path.with_extension("journal").exists());
        for journal in only_previous.chain(journals_in(data, "journal")) {
            let rerun = run_to_end(binary("independencia-server").arg("rerun").arg(journal).arg("--json")).json();
            let text = |field: &str| rerun[field].as_str().map(str::to_owned).context("a field is missing");
            self.hashes_checked += rerun["hashes_checked"].as_u64().unwrap_or_default();
            reruns.insert(text("match")?, (rerun["tick"].as_u64().unwrap_or_default() as Tick, text("hash")?));
        }
        for player in players.iter().filter(|player| !player.has_ended()) {
            ensure!(reruns.contains_key(&player.match_name), "{} has no journal", player.match_name);
            let lost_ticks = player.tick().saturating_sub(reruns[&player.match_name].0);
            self.lost_ms.push(f64::from(lost_ticks * 1000 / TICKS_PER_SECOND));
        }
        Ok(reruns)
    }

    fn note_orders(&mut self, data: &Path) {
        let paths = [journals_in(data, "previous"), journals_in(data, "journal")].concat();
        for journal in paths.iter().filter_map(|path| Journal::open(path).ok()) {
            let mut rest = &journal.entries[..];
            while let Ok(entry) = decode_next(&mut rest) {
                if let Entry::Order { seat, number, order } = entry {
                    self.journaled.insert((journal.preface.roll.summary.name.clone(), seat.side, number), order);
                }
            }
        }
    }

    fn compare_states(&mut self, log: &str, reruns: &BTreeMap<String, (Tick, String)>) {
        for (name, (tick, hash)) in reruns {
            let words = [format!("{name:?}"), format!("resumed tick={tick} hash={hash}")];
            self.states_compared += 1;
            self.states_differing += u32::from(!log.lines().any(|line| words.iter().all(|word| line.contains(word))));
        }
    }

    fn report(self, arguments: &Arguments, players: &[Player]) -> Value {
        let (mut orders_lost, mut orders_doubled) = (0, 0);
        for Player { match_name, side, sent, refusals, .. } in players.iter().filter(|player| !player.has_ended()) {
            let held = self.journaled.range((match_name.clone(), *side, 0)..=(match_name.clone(), *side, u32::MAX));
            // An order that was sent again under a new number would be out of its place.
            let in_place = held.clone().filter(|((_, _, number), order)| sent.get(*number as usize - 1) == Some(order));
            orders_doubled += held.count() - in_place.clone().count();
            orders_lost += sent.len().saturating_sub(in_place.count() + refusals);
        }
        let sum = |count: fn(&Player) -> u32| players.iter().map(count).sum::<u32>();
        let views_changed = sum(|player| player.views_changed);
        json!({
            "passed": self.states_differing + views_changed == 0 && orders_lost + orders_doubled == 0,
            "kills": arguments.kills,
            "matches": arguments.matches,
            "matches_going_on": sum(|player| u32::from(!player.has_ended())) / 2,
            "matches_played_out": sum(|player| u32::from(player.has_ended())) / 2,
            "lost_ms": spread(self.lost_ms),
            "playing_again_ms": spread(self.return_ms),
            "states_compared": self.states_compared,
            "states_differing": self.states_differing,
            "hashes_checked": self.hashes_checked,
            "views_compared": sum(|player| player.views_repeated),
            "views_differing": views_changed,
            "orders": sum(|player| player.sent.len() as u32),
            "orders_lost": orders_lost,
            "orders_doubled": orders_doubled,
        })
    }
}
