//! `independencia-bot`: a headless client that speaks JSON lines.

mod input;
mod output;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, bail};
use clap::Parser;
use independencia_ai::Commander;
use independencia_link::{Event, Link, Options, PasswordSources, Setup};
use independencia_protocol::{
    Address, MatchSettings, Pace, Password, Refusal, Request, Role, SaveId, same_name, stored,
};
use independencia_world::{Level, Mode, Side, TICKS_PER_SECOND, Tick, View};

use crate::input::Command;
use crate::output::Line;

/// Scripts start their bots together, so one may come before the match that another creates.
const MATCH_PATIENCE: Duration = Duration::from_secs(10);
const JOIN_PAUSE: Duration = Duration::from_millis(600);
/// How long an order can wait while the bot listens to the server.
const INPUT_POLL: Duration = Duration::from_millis(5);

/// A headless client for Independencia. It prints one JSON object a line, and reads orders the same way.
#[derive(Parser)]
#[command(name = "independencia-bot", version, group = clap::ArgGroup::new("role").required(true))]
struct Arguments {
    /// A host, host:port or invite link
    #[arg(value_name = "ADDR")]
    address: Address,
    /// [default: the one in the invite link]
    #[arg(long = "match", value_name = "NAME")]
    match_name: Option<String>,
    #[command(flatten)]
    passwords: PasswordSources,
    /// Open the match on this map of the server's, with one seat a side
    #[arg(long, value_name = "MAP")]
    create: Option<String>,
    /// With --create: conquest, battle, or mission-LEVEL for a mission [default: conquest]
    #[arg(long, requires = "create")]
    mode: Option<Mode>,
    /// With --create and --mode battle: the size of each army, counted in rebels
    #[arg(long, value_name = "N", requires = "create")]
    army_size: Option<u32>,
    /// With --create: seat a computer commander of this level on the other side
    #[arg(long, value_name = "LEVEL", requires = "create", conflicts_with = "spectate")]
    against: Option<Level>,
    /// Open the match from the newest of the bot's saves that has this name
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["create", "spectate"])]
    load: Option<String>,
    /// comuneros or spanish
    #[arg(long, group = "role")]
    side: Option<Side>,
    #[arg(long, group = "role")]
    spectate: bool,
    /// [default: bot-comuneros, bot-spanish or bot-spectator]
    #[arg(long)]
    name: Option<String>,
    /// Let the computer commander play: easy, normal or hard
    #[arg(long, value_name = "LEVEL", conflicts_with = "spectate")]
    ai: Option<Level>,
    /// Print every Nth view; there are 20 a second
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(Tick).range(1..=i64::from(TICKS_PER_SECOND / 2)))]
    view_every: Tick,
    /// Where the bot keeps its identity and pinned certificates [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

struct Bot {
    arguments: Arguments,
    match_name: String,
    match_password: Option<Password>,
    link: Link,
    launched: Instant,
    is_in_room: bool,
    /// For `--load`: the saves of that name that have not been tried, oldest first.
    saves: Vec<SaveId>,
    pace: Pace,
    setup: Option<Arc<Setup>>,
    commander: Option<Commander>,
    printed_tick: Option<Tick>,
}

fn main() -> ExitCode {
    match Bot::connect(independencia_usage::parse()).and_then(|bot| bot.run(&input::read_in_background())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

impl Bot {
    fn connect(arguments: Arguments) -> Result<Self> {
        let role = arguments.side.map_or("spectator".into(), |side| side.to_string());
        let match_name = arguments.match_name.clone().or(arguments.address.match_name.clone());
        let match_name = match_name.context("name a match with --match, or give an invite link that leads to one")?;
        let passwords = arguments.passwords.read()?;
        let link = Link::connect(Options {
            password: passwords.of_server,
            address: arguments.address.clone(),
            name: arguments.name.clone().unwrap_or(format!("bot-{role}")),
            data: Some(stored::data_folder(arguments.data.clone())?),
        });
        let launched = Instant::now();
        Ok(Self {
            arguments,
            match_name,
            match_password: passwords.of_match,
            link,
            launched,
            is_in_room: false,
            saves: Vec::new(),
            pace: Pace::NORMAL,
            setup: None,
            commander: None,
            printed_tick: None,
        })
    }

    /// Returns when the match has ended.
    fn run(mut self, lines: &Receiver<Result<input::Line, String>>) -> Result<()> {
        self.enter();
        loop {
            // What was typed early waits for the match, so that a script can be piped in.
            for (line, setup) in
                self.setup.iter().flat_map(|setup| lines.try_iter().take(64).map(move |line| (line, setup)))
            {
                match line.and_then(|line| line.command(&setup.scenario.rules)) {
                    Ok(Command::Order(order)) => self.link.order(order),
                    Ok(Command::Request(request)) => self.link.request(request),
                    Err(reason) => Line::Refused { reason }.print()?,
                }
            }
            match self.link.next_within(INPUT_POLL) {
                Some(Event::View { view, .. }) if self.see(&view)? => return Ok(()),
                Some(event) => self.hear(event)?,
                None => {}
            }
        }
    }

    fn enter(&self) {
        let Arguments { create, mode, army_size, side, .. } = &self.arguments;
        let (match_name, password) = (&self.match_name, self.match_password.clone());
        let role = side.map_or(Role::Spectator, |side| Role::Player(Some(side)));
        self.link.request(match create {
            Some(map) => Request::Create {
                settings: MatchSettings {
                    mode: mode.unwrap_or_default(),
                    army_size: *army_size,
                    password,
                    ..MatchSettings::duel(match_name, map)
                },
                role,
            },
            None if self.arguments.load.is_some() => Request::ListSaves,
            None => Request::Join { name: match_name.clone(), role, password },
        });
    }

    fn load_next(&mut self) -> Result<()> {
        let Some(save) = self.saves.pop() else {
            bail!("cannot load {:?}: {}", self.arguments.load.as_deref().unwrap_or_default(), Refusal::NoSuchSave)
        };
        self.link.request(Request::Load { save, name: self.match_name.clone() });
        Ok(())
    }

    fn hear(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Room(room) if !self.is_in_room => {
                self.is_in_room = true;
                if let Some(seat) = room.seat {
                    if let Some(level) = self.arguments.against {
                        self.link.request(Request::AddComputer(seat.side.enemy(), level));
                    }
                    self.link.request(Request::SetReady(true));
                }
                Line::Joined { r#match: &room.summary.name, map: &room.summary.map }.print()?;
            }
            Event::Room(room) if room.pace != self.pace => {
                self.pace = room.pace;
                Line::Pace { paused: room.pace.is_paused, speed: room.pace.speed_percent }.print()?;
            }
            Event::Saved(save) => {
                Line::Saved { name: &save.name, tick: save.tick, autosave: save.is_autosave }.print()?
            }
            Event::Saves(list) => {
                let wanted = self.arguments.load.as_deref().unwrap_or_default();
                let named = list.saves.iter().rev().filter(|(_, save)| same_name(&save.name, wanted));
                self.saves = named.map(|(id, _)| *id).collect();
                self.load_next()?;
            }
            Event::Refused(Refusal::BadSave(bad)) if !self.saves.is_empty() => {
                Line::Refused { reason: format!("{bad}; trying the one before") }.print()?;
                self.load_next()?;
            }
            Event::Refused(Refusal::NoSuchMatch) if !self.is_in_room && self.launched.elapsed() < MATCH_PATIENCE => {
                std::thread::sleep(JOIN_PAUSE);
                self.enter();
            }
            Event::Refused(refusal) if !self.is_in_room => {
                bail!("cannot enter {:?}: {refusal}", self.match_name)
            }
            Event::Refused(refusal) => Line::Refused { reason: refusal.to_string() }.print()?,
            Event::Started(setup) => {
                if self.setup.is_none() {
                    let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
                    self.commander =
                        setup.seat.zip(self.arguments.ai).map(|(seat, level)| Commander::new(seat, level, seed));
                    Line::started(&setup).print()?;
                }
                self.setup = Some(setup);
            }
            Event::Waiting { ticks_left } => {
                Line::Waiting { seconds: ticks_left.div_ceil(TICKS_PER_SECOND) }.print()?
            }
            Event::Chat(line) => Line::Chat { from: &line.from, side: line.side, text: &line.text }.print()?,
            Event::Bulletin(bulletin) => Line::from(&bulletin).print()?,
            Event::Reconnecting => eprintln!("the connection was lost; reconnecting"),
            Event::Failed(error) => bail!(error),
            Event::Connected { .. }
            | Event::Downloading { .. }
            | Event::Matches(_)
            | Event::Room(_)
            | Event::View { .. } => {}
            Event::Statistics(_) | Event::Team(_) => {}
        }
        Ok(())
    }

    /// True if it is the last view.
    fn see(&mut self, view: &View) -> Result<bool> {
        let Some(setup) = &self.setup else { return Ok(false) };
        for order in self.commander.iter_mut().flat_map(|commander| commander.think(&setup.scenario, view)) {
            self.link.order(order);
        }
        if view.outcome.is_some()
            || self.printed_tick.is_none_or(|tick| tick.abs_diff(view.tick) >= self.arguments.view_every)
        {
            self.printed_tick = Some(view.tick);
            Line::view(&setup.scenario, view).print()?;
        }
        if let Some(outcome) = view.outcome {
            Line::Ended { winner: outcome.winner, cause: outcome.cause }.print()?;
        }
        Ok(view.outcome.is_some())
    }
}
