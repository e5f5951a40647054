//! A real client that plays by itself, and remembers what it saw and sent.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use independencia_ai::Commander;
use independencia_link::{Event, Link, Options, Setup};
use independencia_protocol::{MatchSettings, Request, Role};
use independencia_tests::PATIENCE;
use independencia_world::{Destination, Level, Mode, Offset, Order, Side, TICKS_PER_SECOND, TILE, Task, View};

/// More than a restart may lose.
const KEPT_VIEWS: usize = 5 * TICKS_PER_SECOND as usize;
const POLL: Duration = Duration::from_millis(5);

pub struct Player {
    pub link: Link,
    pub match_name: String,
    pub side: Side,
    pub style: Style,
    /// The newest last, each with when it came.
    pub views: VecDeque<(Arc<View>, Instant)>,
    /// Of every view since this was last cleared: its tick, and when it came.
    pub arrivals: Vec<(u32, Instant)>,
    pub sent: Vec<Order>,
    pub refusals: usize,
    /// How often the match's stream has begun.
    pub starts: u32,
    /// Views that came again after a restart, and how many of them differed from the first time.
    pub views_repeated: u32,
    pub views_changed: u32,
    pub is_in_room: bool,
    is_starting: bool,
    setup: Option<Arc<Setup>>,
    commander: Option<Commander>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// The computer commander plays.
    Commander,
    /// Five orders a second that march the army about its camp. None is refused, and no two are alike.
    Drill,
    /// The whole army is sent at the enemy's camp, this many ticks apart.
    Charge(u32),
    Still,
}

impl Player {
    pub fn connect(invite: &str, match_name: &str, side: Side, style: Style) -> Result<Self> {
        Self::connect_as(None, invite, match_name, side, style)
    }

    /// With a data folder, they are the same player each time.
    pub fn connect_as(data: Option<&Path>, invite: &str, match_name: &str, side: Side, style: Style) -> Result<Self> {
        Ok(Self {
            link: Link::connect(Options {
                address: invite.parse()?,
                name: side.to_string(),
                data: data.map(Path::to_owned),
                password: None,
            }),
            match_name: match_name.to_owned(),
            side,
            style,
            views: VecDeque::new(),
            arrivals: Vec::new(),
            sent: Vec::new(),
            refusals: 0,
            starts: 0,
            views_repeated: 0,
            views_changed: 0,
            is_in_room: false,
            is_starting: false,
            setup: None,
            commander: None,
        })
    }

    /// Two players whose match has begun: a battle if it has an army size. The Spanish may come by another way.
    pub fn duel(invites: [&str; 2], name: &str, army_size: Option<u32>, style: Style) -> Result<[Self; 2]> {
        let mode = if army_size.is_some() { Mode::Battle } else { Mode::Conquest };
        let settings =
            MatchSettings { mode, army_size, ..MatchSettings::duel(name, independencia_assets::DEFAULT_MAP) };
        let mut host = [Self::connect(invites[0], name, Side::Comuneros, style)?];
        host[0].link.request(Request::Create { settings, role: Role::Player(Some(Side::Comuneros)) });
        play_until(&mut host, |host| host[0].is_in_room)?;
        let ([host], guest) = (host, Self::connect(invites[1], name, Side::Spanish, style)?);
        guest.link.request(Request::Join {
            name: name.to_owned(),
            role: Role::Player(Some(Side::Spanish)),
            password: None,
        });
        let mut players = [host, guest];
        players.iter().for_each(|player| player.link.request(Request::SetReady(true)));
        play_until(&mut players, |players| players.iter().all(|player| player.tick() > 0))?;
        Ok(players)
    }

    /// Opens a match against the computer, and returns once it has begun.
    pub fn begin_alone(&mut self, settings: MatchSettings) -> Result<()> {
        self.link.request(Request::Create { settings, role: Role::Player(Some(self.side)) });
        self.link.request(Request::AddComputer(self.side.enemy(), Level::Easy));
        self.link.request(Request::SetReady(true));
        play_until(std::slice::from_mut(self), |players| players[0].tick() > 0)
    }

    /// Of the newest view.
    pub fn tick(&self) -> u32 {
        self.views.back().map_or(0, |(view, _)| view.tick)
    }

    pub fn has_ended(&self) -> bool {
        self.views.back().is_some_and(|(view, _)| view.outcome.is_some())
    }

    pub fn order(&mut self, order: Order) {
        self.sent.push(order.clone());
        self.link.order(order);
    }

    pub fn poll(&mut self) -> Result<()> {
        while let Some(event) = self.link.try_next() {
            match event {
                Event::Room(_) => self.is_in_room = true,
                Event::Started(setup) => (self.setup, self.is_starting) = (Some(setup), true),
                Event::View { view, arrived } => self.see(view, arrived),
                Event::Refused(refusal) if self.setup.is_none() => bail!("{}: {refusal}", self.match_name),
                Event::Refused(_) => self.refusals += 1,
                Event::Failed(error) if !self.has_ended() => bail!("{}: {error}", self.match_name),
                _ => {}
            }
        }
        Ok(())
    }

    fn see(&mut self, view: Arc<View>, arrived: Instant) {
        if std::mem::take(&mut self.is_starting) {
            self.starts += 1;
            if let Some((before, _)) = self.views.iter().find(|(before, _)| before.tick == view.tick) {
                self.views_repeated += 1;
                self.views_changed += u32::from(*before != view);
            }
            self.views.clear();
        }
        self.decide(&view).into_iter().for_each(|order| self.order(order));
        if self.views.len() == KEPT_VIEWS {
            self.views.pop_front();
        }
        self.arrivals.push((view.tick, arrived));
        self.views.push_back((view, arrived));
    }

    fn decide(&mut self, view: &View) -> Vec<Order> {
        let (Some(setup), seat) = (&self.setup, self.side.seat(0)) else { return Vec::new() };
        match self.style {
            Style::Commander => self
                .commander
                .get_or_insert_with(|| Commander::new(seat, Level::Normal, 1))
                .think(&setup.scenario, view),
            Style::Drill if view.tick.is_multiple_of(TICKS_PER_SECOND / 5) => {
                let count = self.sent.len() as i32;
                let own = view.units.iter().filter(|unit| unit.seat == seat).map(|unit| unit.id);
                let to =
                    setup.scenario.map.starts[self.side].at + Offset::new(count % 7 * TILE - 3 * TILE, count % TILE);
                vec![Order::now(own.skip(count as usize % 4).step_by(4).collect(), Task::Move(Destination::Point(to)))]
            }
            Style::Charge(every_ticks) if view.tick.is_multiple_of(every_ticks) => {
                let own = view.units.iter().filter(|unit| unit.seat == seat).map(|unit| unit.id);
                let to =
                    setup.scenario.map.starts[self.side.enemy()].at + Offset::new(self.sent.len() as i32 % 5 * TILE, 0);
                vec![Order::now(own.collect(), Task::AttackMove(Destination::Point(to)))]
            }
            Style::Drill | Style::Charge(_) | Style::Still => Vec::new(),
        }
    }
}

pub fn play_until(players: &mut [Player], mut is_done: impl FnMut(&[Player]) -> bool) -> Result<()> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        players.iter_mut().try_for_each(Player::poll)?;
        if is_done(players) {
            return Ok(());
        }
        ensure!(Instant::now() < deadline, "the players waited too long");
        std::thread::sleep(POLL);
    }
}

pub fn play_for(players: &mut [Player], length: Duration) -> Result<()> {
    let end = Instant::now() + length;
    play_until(players, |_| Instant::now() >= end)
}
