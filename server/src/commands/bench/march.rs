//! `bench march`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use independencia_server::catalogue::{load_map, load_rules};
use independencia_sim::Drill;
use independencia_world::{Audience, Pos, Scenario, TICKS_PER_SECOND, Tick, View};
use serde_json::json;

use super::{fighters, unit_count};

const MAX_TICKS: Tick = 10 * 60 * TICKS_PER_SECOND;
const AUDIENCE: Audience = Audience::Side(Drill::SIDE);

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in map's name, a map file or a Moving AI map
    #[arg(long)]
    map: PathBuf,
    #[arg(long, value_name = "N", value_parser = unit_count(1))]
    units: u32,
    #[arg(long, value_name = "X,Y", value_parser = parse_place)]
    from: Pos,
    #[arg(long, value_name = "X,Y", value_parser = parse_place)]
    to: Pos,
    /// Gets one JSON line of positions for each game second, and for the last tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_place(text: &str) -> Result<Pos> {
    let (x, y) = text.split_once(',').context("write it as X,Y")?;
    let tiles = [x.trim().parse::<f64>()?, y.trim().parse()?];
    ensure!(tiles.iter().all(|value| value.is_finite()), "X and Y must be numbers");
    Ok(Pos::from_tiles(tiles))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut drill = set_out(arguments).with_context(|| arguments.map.display().to_string())?;
    let (mut view, mut trace) = (drill.sim().view(AUDIENCE), Trace::create(arguments.trace.as_ref())?);
    trace.write(&view)?;
    let mut cpu_time = std::time::Duration::ZERO;
    loop {
        let began = ProcessTime::now();
        drill.step();
        drill.sim().view_into(AUDIENCE, &mut view);
        cpu_time += began.elapsed();
        let is_last = view.tick == MAX_TICKS || drill.is_over();
        if is_last || view.tick.is_multiple_of(TICKS_PER_SECOND) {
            trace.write(&view)?;
        }
        if is_last {
            break;
        }
    }
    let sim = drill.sim();
    let report = json!({
        "ticks": sim.tick(),
        "searches": sim.searches(Drill::SIDE),
        "cpu_ms": cpu_time.as_millis(),
        "hash": format!("{:016x}", sim.hash()),
    });
    crate::commands::report(&report, arguments.json)
}

fn set_out(arguments: &Arguments) -> Result<Drill> {
    let mut drill = Drill::new(load_map(&arguments.map)?, load_rules(None)?);
    let Scenario { map, rules, .. } = &**drill.sim().scenario();
    for (flag, place) in [("--from", arguments.from), ("--to", arguments.to)] {
        ensure!(map.contains(place.tile()), "{flag} is outside the map");
    }
    let from = arguments.from.tile().centre();
    ensure!(drill.router().grid().fits(from), "nobody can stand at --from");
    drill.send(fighters(rules, Drill::SIDE)[0], arguments.units, from, arguments.to)?;
    Ok(drill)
}

struct Trace<'a>(Option<(&'a PathBuf, BufWriter<File>)>);

impl<'a> Trace<'a> {
    fn create(path: Option<&'a PathBuf>) -> Result<Self> {
        let open = |path: &'a PathBuf| {
            File::create(path).map(|file| (path, BufWriter::new(file))).with_context(|| path.display().to_string())
        };
        path.map(open).transpose().map(Self)
    }

    fn write(&mut self, view: &View) -> Result<()> {
        let Some((path, file)) = &mut self.0 else { return Ok(()) };
        let units: Vec<_> = view.units.iter().map(|unit| unit.pos.to_tiles()).collect();
        writeln!(file, "{}", json!({"tick": view.tick, "units": units}))
            .and_then(|()| file.flush())
            .with_context(|| path.display().to_string())
    }
}
