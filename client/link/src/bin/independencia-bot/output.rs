//! What the bot prints.

use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use independencia_link::Setup;
use independencia_protocol::Bulletin;
use independencia_world::{
    Activity, Defeat, Handle, Ledger, MissionView, PerSide, Product, Progress, ResearchId, Scenario, Seat, Side,
    TICKS_PER_SECOND, Tick, Tile, View,
};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Line<'a> {
    Joined {
        r#match: &'a str,
        map: &'a str,
    },
    Started {
        side: Option<Side>,
        seat: Option<u8>,
        delay_seconds: Tick,
        width: u32,
        height: u32,
        ground: Vec<String>,
    },
    Waiting {
        seconds: Tick,
    },
    View {
        tick: Tick,
        units: Vec<Unit<'a>>,
        structures: Vec<Structure<'a>>,
        towns: Vec<Town<'a>>,
        resolve: PerSide<u32>,
        accounts: Vec<Means>,
        research: PerSide<Vec<&'a str>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        mission: Option<&'a MissionView>,
    },
    Chat {
        from: &'a str,
        side: Option<Side>,
        text: &'a str,
    },
    Announcement {
        text: &'a str,
    },
    AwaitingPlayers,
    StandIn {
        name: &'a str,
        on: bool,
    },
    Saved {
        name: &'a str,
        tick: Tick,
        autosave: bool,
    },
    Pace {
        paused: bool,
        speed: u16,
    },
    Refused {
        reason: String,
    },
    Ended {
        winner: Option<Side>,
        cause: Defeat,
    },
}

impl<'a> From<&'a Bulletin> for Line<'a> {
    fn from(bulletin: &'a Bulletin) -> Self {
        match bulletin {
            Bulletin::Announcement { text } => Line::Announcement { text },
            Bulletin::AwaitingPlayers => Line::AwaitingPlayers,
            Bulletin::StoodInFor { name } => Line::StandIn { name, on: true },
            Bulletin::Returned { name } => Line::StandIn { name, on: false },
        }
    }
}

#[derive(Serialize)]
pub struct Unit<'a> {
    id: Handle,
    kind: &'a str,
    side: Side,
    seat: u8,
    x: f64,
    y: f64,
    hp: u16,
    activity: Activity,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    inspired: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    ability_ready_at: Option<Tick>,
}

#[derive(Serialize)]
pub struct Town<'a> {
    name: &'a str,
    x: f64,
    y: f64,
    radius: f64,
    owner: Option<Side>,
    unrest: u8,
    #[serde(flatten)]
    ledger: Option<Ledger>,
}

#[derive(Serialize)]
pub struct Structure<'a> {
    id: Handle,
    kind: &'a str,
    side: Side,
    seat: u8,
    x: f64,
    y: f64,
    size: i32,
    hp: u16,
    /// `None` while it is only planned.
    built_percent: Option<u8>,
    queue: Vec<&'a str>,
}

#[derive(Serialize)]
pub struct Means {
    side: Side,
    seat: u8,
    reales: u32,
    income_per_minute: u32,
    army: f64,
    army_cap: f64,
}

impl<'a> Line<'a> {
    pub fn started(Setup { scenario: Scenario { map, rules, .. }, seat, delay_ticks }: &Setup) -> Self {
        let obstructed = map.obstructed(&rules.land);
        let symbol = |tile| match map.ground(tile) {
            ground if ground.is_walkable() && obstructed.contains(tile) => '#',
            ground => ground.symbol(),
        };
        let row = |y| (0..map.width() as i32).map(|x| symbol(Tile::new(x, y))).collect();
        Self::Started {
            side: seat.map(|seat| seat.side),
            seat: seat.map(|seat| seat.index),
            delay_seconds: delay_ticks / TICKS_PER_SECOND,
            width: map.width(),
            height: map.height(),
            ground: (0..map.height() as i32).map(row).collect(),
        }
    }

    pub fn view(Scenario { map, rules, .. }: &'a Scenario, view: &'a View) -> Self {
        let units = view.units.iter().map(|unit| {
            let [x, y] = unit.pos.to_tiles().map(|tiles| (tiles * 1000.0).round() / 1000.0);
            Unit {
                id: unit.id,
                kind: &rules.unit(unit.kind).id,
                side: unit.seat.side,
                seat: unit.seat.index,
                x,
                y,
                hp: unit.hp,
                activity: unit.activity,
                inspired: unit.inspired,
                ability_ready_at: view
                    .cooldowns
                    .iter()
                    .find(|ability| ability.unit == unit.id)
                    .map(|ability| ability.ready_at),
            }
        });
        let towns = map.towns.iter().zip(&view.towns).map(|(site, town)| {
            let [x, y] = site.plaza.to_tiles();
            Town {
                name: &site.name,
                x,
                y,
                radius: site.radius.to_tiles(),
                owner: town.owner,
                unrest: town.unrest,
                ledger: town.ledger,
            }
        });
        let structures = view.structures.iter().map(|structure| {
            let site = rules.structure(structure.kind);
            let [x, y] = site.centre(structure.corner).to_tiles();
            let name = |product: &Product| match *product {
                Product::Unit(kind) => &*rules.unit(kind).id,
                Product::Research(id) => &*rules.research(id).id,
            };
            let built_percent = match structure.progress {
                Progress::Planned => None,
                Progress::Rising { percent } => Some(percent),
                Progress::Finished => Some(100),
            };
            let (id, Seat { side, index: seat }, queue) =
                (structure.id, structure.seat, structure.queue.iter().map(name).collect());
            Structure { id, kind: &site.id, side, seat, x, y, size: site.size, hp: structure.hp, built_percent, queue }
        });
        let accounts = view.accounts.iter().map(|account| Means {
            side: account.seat.side,
            seat: account.seat.index,
            reales: account.reales,
            income_per_minute: account.income_per_minute,
            army: f64::from(account.army_tenths) / 10.0,
            army_cap: f64::from(account.army_cap_tenths) / 10.0,
        });
        let researched = |side| {
            let all = rules.research.iter().zip(0..);
            all.filter(|&(_, id)| view.learning[side].has(ResearchId(id))).map(|(research, _)| &*research.id).collect()
        };
        Self::View {
            tick: view.tick,
            units: units.collect(),
            structures: structures.collect(),
            towns: towns.collect(),
            resolve: view.resolve,
            accounts: accounts.collect(),
            research: PerSide::from_fn(researched),
            mission: view.mission.as_ref(),
        }
    }

    pub fn print(&self) -> Result<()> {
        let mut out = BufWriter::new(std::io::stdout().lock());
        let written = serde_json::to_writer(&mut out, self).map_err(std::io::Error::from);
        written.and_then(|()| writeln!(out)).and_then(|()| out.flush()).context("cannot write to standard output")
    }
}
