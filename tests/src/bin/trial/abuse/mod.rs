//! `trial abuse`: honest players play on while other clients flood, stall, pose as them, or never finish connecting.

mod rogue;

use std::time::Instant;

use anyhow::Result;
use independencia_protocol::{MatchSettings, Request, Role};
use independencia_tests::Server;
use independencia_world::{Mode, Side, TICKS_PER_SECOND, Tick};
use serde_json::{Value, json};

use self::rogue::{Answers, Rogue, Vice};
use crate::figures::spread;
use crate::player::{Player, Style, play_until};

/// About 400 units in a match.
const ARMY_SIZE: u32 = 280;
/// The honest duel, which the rogues crowd into.
const TARGET: &str = "honest";

#[derive(clap::Args)]
pub struct Arguments {
    /// How many clients have each of the seven vices
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=32))]
    each: u8,
    /// Of game time among them, after a third as long in peace
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(3..=120))]
    seconds: u32,
}

pub fn run(&Arguments { each, seconds }: &Arguments) -> Result<Value> {
    let (server, answers) = (Server::start(&[]), Answers::default());
    let duel = |name| Player::duel([&server.invite; 2], name, Some(ARMY_SIZE), Style::Drill);
    let mut players = Vec::from(duel(TARGET)?);
    let in_peace = measure(&mut players, seconds * TICKS_PER_SECOND / 3)?;

    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let vices = Vice::ALL.into_iter().flat_map(|(vice, _)| std::iter::repeat_n(vice, each.into()));
    for (vice, number) in vices.zip(1..=u8::MAX) {
        let match_name = if vice == Vice::FloodsOrders { format!("against {number}") } else { TARGET.to_owned() };
        if vice == Vice::FloodsOrders {
            players.push(opponent(&server, &match_name)?);
        }
        runtime.spawn(Rogue { vice, number, server: server.address, match_name, answers: answers.clone() }.run());
    }
    play_until(&mut players, |players| players.iter().all(|player| player.tick() > 0))?;
    let under_abuse = measure(&mut players, seconds * TICKS_PER_SECOND)?;
    let arriving = Instant::now();
    players.extend(duel("late")?);
    let latecomers_ms = arriving.elapsed().as_millis();
    play_until(&mut players, |_| Vice::are_all_met(&answers))?;

    let sum = |count: fn(&Player) -> usize| players.iter().map(count).sum::<usize>();
    let (refused, dropped) = (sum(|player| player.refusals), sum(|player| player.starts as usize - 1));
    let ended = sum(|player| player.has_ended().into());
    let answers = answers.lock().expect("nothing panics while it is held");
    Ok(json!({
        "passed": refused + dropped + ended == 0 && !server.process.stderr().contains("panicked"),
        "rogues": Vice::ALL.len() * usize::from(each),
        "honest_players": players.len(),
        "in_peace": in_peace,
        "under_abuse": under_abuse,
        "latecomers_playing_after_ms": latecomers_ms,
        "honest_orders": sum(|player| player.sent.len()),
        "honest_orders_refused": refused,
        "honest_reconnections": dropped,
        "honest_matches_ended": ended,
        "answers": *answers,
    }))
}

/// An honest player who waits for a rogue to take the other seat.
fn opponent(server: &Server, name: &str) -> Result<Player> {
    let player = Player::connect(&server.invite, name, Side::Comuneros, Style::Drill)?;
    let duel = MatchSettings::duel(name, independencia_assets::DEFAULT_MAP);
    let settings = MatchSettings { mode: Mode::Battle, army_size: Some(ARMY_SIZE), ..duel };
    player.link.request(Request::Create { settings, role: Role::Player(Some(Side::Comuneros)) });
    player.link.request(Request::SetReady(true));
    let mut player = [player];
    play_until(&mut player, |player| player[0].is_in_room)?;
    let [player] = player;
    Ok(player)
}

/// How views come while every player goes on by this many ticks.
fn measure(players: &mut [Player], ticks: Tick) -> Result<Value> {
    let newest = |player: &Player| player.views.back().map_or((0, Instant::now()), |(view, came)| (view.tick, *came));
    let first: Vec<_> = players.iter().map(newest).collect();
    let (mut last, mut gaps_ms, mut skipped) = (first.clone(), Vec::new(), 0);
    play_until(players, |players| {
        for (player, last) in players.iter().zip(&mut last) {
            for (view, came) in &player.views {
                if view.tick > last.0 {
                    gaps_ms.push((*came - last.1).as_secs_f64() * 1000.0);
                    skipped += view.tick - last.0 - 1;
                    *last = (view.tick, *came);
                }
            }
        }
        first.iter().zip(&last).all(|(first, last)| last.0 >= first.0 + ticks)
    })?;
    let rates = first.iter().zip(&last).map(|(from, to)| f64::from(to.0 - from.0) / (to.1 - from.1).as_secs_f64());
    Ok(json!({
        "ticks": ticks,
        "ticks_skipped": skipped,
        "slowest_ticks_per_second": (rates.fold(f64::MAX, f64::min) * 100.0).round() / 100.0,
        "view_gap_ms": spread(gaps_ms),
    }))
}
