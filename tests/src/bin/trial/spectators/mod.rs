//! `trial spectators`.

mod crowd;

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use independencia_link::{Event, Link, Options, Playback};
use independencia_protocol::limits::MAX_LAG_TICKS;
use independencia_protocol::replay::CHUNK_TICKS;
use independencia_protocol::{Request, Role};
use independencia_tests::{PATIENCE, Server, metric};
use independencia_world::{TICKS_PER_SECOND, Tick};
use serde_json::{Value, json};

use self::crowd::Crowd;
use crate::figures::spread;
use crate::player::{Player, Style, play_for, play_until};

const ROOM: &str = "final";
const DELAY_SECONDS: Tick = 2;
/// Two ticks' time between one view and the next.
const LATE_MS: f64 = 100.0;
const JOINS: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(2..=9000))]
    spectators: u32,
    /// How long to measure, once all have come
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u64).range(3..))]
    seconds: u64,
    /// Of each army, counted in rebels
    #[arg(long, default_value_t = 250)]
    army_size: u32,
}

pub fn run(&Arguments { spectators, seconds, army_size }: &Arguments) -> Result<Value> {
    let (folder, most) = (tempfile::tempdir()?, spectators + 100);
    let config = folder.path().join("server.toml");
    let limits =
        ["max_connections", "max_connections_per_address", "max_spectators"].map(|key| format!("{key} = {most}\n"));
    std::fs::write(&config, format!("{}spectator_delay_seconds = {DELAY_SECONDS}\n", limits.concat()))?;
    let mut server =
        Server::start(&["--metrics", "--metrics-listen", "127.0.0.1:0", "--config", &config.to_string_lossy()]);
    let monitor = server.monitor();
    let cpu_seconds = || metric(&monitor.get("metrics").1, "process_cpu_seconds_total");
    let mut players = Player::duel([&server.invite; 2], ROOM, Some(army_size), Style::Drill)?;

    let (began, mut crowd) = (Instant::now(), Crowd::gather(server.address, ROOM, spectators)?);
    let mut arrival_gaps = Gaps::default();
    play_until(&mut players, |players| {
        arrival_gaps.note(&players[0]);
        crowd.watchers.iter().all(|(watcher, task)| watcher.tick.load(Relaxed) > 0 || task.is_finished())
    })?;
    crowd.check()?;
    let gathered_seconds = began.elapsed().as_secs_f64();
    // Until the server has some history to give.
    play_until(&mut players, |players| players[0].tick() > CHUNK_TICKS + (DELAY_SECONDS + 1) * TICKS_PER_SECOND)?;
    let mut joins = (0..JOINS).map(|_| Seeker::join(&server.invite, &mut players)).collect::<Result<Vec<_>>>()?;
    let join_ms = joins.iter().map(|(_, time)| time.as_secs_f64() * 1000.0).collect();
    let (mut seeker, _) = joins.swap_remove(0);
    drop(joins);

    let sleeper = std::sync::Arc::clone(&crowd.watchers[0].0);
    let dozing = loop {
        if let Ok(permit) = sleeper.attention.try_acquire() {
            break permit;
        }
    };
    let bytes = |crowd: &Crowd| crowd.watchers.iter().map(|(watcher, _)| watcher.bytes.load(Relaxed)).sum::<u64>();
    let (mut gaps, began, first_tick) = (Gaps::default(), Instant::now(), players[0].tick());
    let catch_ups =
        |crowd: &Crowd| crowd.watchers.iter().map(|(watcher, _)| watcher.whole_views.load(Relaxed)).sum::<u32>();
    let (cpu_before, bytes_before, catch_ups_before) = (cpu_seconds(), bytes(&crowd), catch_ups(&crowd));
    while began.elapsed() < Duration::from_secs(seconds) || (seeker.seeks == 0 && began.elapsed() < PATIENCE) {
        play_for(&mut players, Duration::from_millis(20))?;
        gaps.note(&players[0]);
        seeker.flip()?;
    }
    let (elapsed, cpu) = (began.elapsed().as_secs_f64(), cpu_seconds() - cpu_before);
    let (ticks, sent_bytes) = (players[0].tick() - first_tick, bytes(&crowd) - bytes_before);
    let catch_ups = catch_ups(&crowd) - catch_ups_before;

    // What was queued for the one who stopped reading ends early, and one whole view brings them up to date.
    let (stopped_at, wholes, now) = (sleeper.tick.load(Relaxed), sleeper.whole_views.load(Relaxed), players[0].tick());
    drop(dozing);
    let is_current = |tick: Tick| tick + DELAY_SECONDS * TICKS_PER_SECOND >= now;
    play_until(&mut players, |_| crowd.watchers.iter().all(|(watcher, _)| is_current(watcher.tick.load(Relaxed))))?;
    crowd.check()?;
    let was_skipped = sleeper.whole_views.load(Relaxed) > wholes;
    let missed = now.saturating_sub(stopped_at + DELAY_SECONDS * TICKS_PER_SECOND);
    Ok(json!({
        "spectators": spectators,
        "gathered_seconds": gathered_seconds.round(),
        "server_cores": (cpu / elapsed * 100.0).round() / 100.0,
        "ticks_per_second": (f64::from(ticks) / elapsed * 10.0).round() / 10.0,
        "late_views": gaps.late(),
        "late_views_while_gathering": arrival_gaps.late(),
        "view_gap_ms": spread(gaps.ms),
        "bytes_per_spectator_second": (sent_bytes as f64 / f64::from(spectators) / elapsed).round(),
        "catch_ups": catch_ups,
        "join_ms": spread(join_ms),
        "seeks": seeker.seeks,
        "sleeper_was_skipped": was_skipped,
        "passed": seeker.seeks > 0 && (was_skipped || missed <= MAX_LAG_TICKS) && players.iter().all(|it| it.starts == 1),
    }))
}

/// The times between a player's views.
#[derive(Default)]
struct Gaps {
    ms: Vec<f64>,
    last: Option<(Tick, Instant)>,
}

impl Gaps {
    fn note(&mut self, player: &Player) {
        let seen = self.last.map_or(player.tick().saturating_sub(1), |(tick, _)| tick);
        for (view, arrived) in player.views.iter().filter(|(view, _)| view.tick > seen) {
            let before = self.last.replace((view.tick, *arrived));
            self.ms.extend(before.map(|(_, before)| (*arrived - before).as_secs_f64() * 1000.0));
        }
    }

    fn late(&self) -> usize {
        self.ms.iter().filter(|&&ms| ms > LATE_MS).count()
    }
}

/// The game's own client, which seeks again as soon as it is shown what it sought.
struct Seeker {
    link: Link,
    playback: Playback,
    seeks: u32,
}

impl Seeker {
    /// Also returns the time from nothing to the first view.
    fn join(invite: &str, players: &mut [Player]) -> Result<(Self, Duration)> {
        let began = Instant::now();
        let link =
            Link::connect(Options { address: invite.parse()?, name: "Cronista".into(), data: None, password: None });
        link.request(Request::Join { name: ROOM.into(), role: Role::Spectator, password: None });
        let mut playback = None;
        loop {
            match link.next_within(PATIENCE).context("a spectator waited too long")? {
                Event::Started(setup) => playback = Some(link.playback(setup)),
                Event::View { arrived, .. } => {
                    players.iter_mut().try_for_each(Player::poll)?;
                    return Ok((Self { link, playback: playback.context("no start")?, seeks: 0 }, arrived - began));
                }
                Event::Refused(refusal) => bail!(refusal),
                Event::Failed(error) => bail!(error),
                _ => {}
            }
        }
    }

    fn flip(&mut self) -> Result<()> {
        while self.link.try_next().is_some() {}
        let due = self.playback.advance(0.0);
        let (first, last) = self.playback.range().context("it has no views")?.into_inner();
        if !self.playback.is_loading() {
            self.seeks += u32::from(due.has_jumped && first == 0 && self.playback.tick() < CHUNK_TICKS);
            self.playback.seek(fastrand::u32(first..=last));
        }
        Ok(())
    }
}
