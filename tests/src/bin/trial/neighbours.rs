//! `trial neighbours`: an ordinary match alone, and then beside one that cannot keep up.

use std::time::Duration;

use anyhow::Result;
use independencia_protocol::{MatchSettings, Pace, Request};
use independencia_tests::Server;
use independencia_world::{Map, Mode, Side, TICKS_PER_SECOND};
use serde_json::{Value, json};

use crate::figures::{gaps_ms, spread};
use crate::player::{Player, Style, play_for};

#[derive(clap::Args)]
pub struct Arguments {
    /// For each of the two parts
    #[arg(long, default_value_t = 20)]
    seconds: u64,
    /// Of the heavy match, which runs at the highest speed and orders its whole army about
    #[arg(long, default_value_t = 10_000)]
    army_size: u32,
}

pub fn run(arguments: &Arguments) -> Result<Value> {
    let (content, length) = (tempfile::tempdir()?, Duration::from_secs(arguments.seconds));
    std::fs::write(content.path().join("plain.map.toml"), Map::flat("Plain", 768, 512).to_toml())?;
    let server = Server::start(&["--content", &content.path().to_string_lossy()]);
    let mut players = Vec::from(Player::duel([&server.invite; 2], "ordinary", Some(280), Style::Drill)?);
    let alone = measure(&mut players, length)?.remove(0);

    let mut heavy = Player::connect(&server.invite, "heavy", Side::Comuneros, Style::Charge(TICKS_PER_SECOND))?;
    let (mode, army_size, speed_percent) = (Mode::Battle, Some(arguments.army_size), *Pace::SPEEDS.end());
    heavy.begin_alone(MatchSettings { mode, army_size, ..MatchSettings::duel("heavy", "plain") })?;
    heavy.link.request(Request::SetPace(Pace { is_paused: false, speed_percent }));
    players.push(heavy);
    // What it missed while the other was set up must not count.
    play_for(&mut players, Duration::ZERO)?;
    let together = measure(&mut players, length)?;
    Ok(json!({
        "ordinary_alone": alone,
        "ordinary_beside_heavy": together[0],
        "heavy": together[2],
        "heavy_wants_ticks_per_second": TICKS_PER_SECOND * u32::from(speed_percent) / 100,
    }))
}

fn measure(players: &mut [Player], length: Duration) -> Result<Vec<Value>> {
    players.iter_mut().for_each(|player| player.arrivals.clear());
    play_for(players, length)?;
    let figures = |Player { arrivals, .. }: &Player| {
        let ends = arrivals.first().zip(arrivals.last());
        let rate = ends.map(|(first, last)| f64::from(last.0 - first.0) / (last.1 - first.1).as_secs_f64());
        json!({"ticks_per_second": rate.map(|rate| (rate * 100.0).round() / 100.0), "gap_ms": spread(gaps_ms(arrivals))})
    };
    Ok(players.iter().map(figures).collect())
}
