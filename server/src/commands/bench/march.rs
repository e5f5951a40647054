//! `bench march`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use independencia_server::catalogue::{load_map, load_rules};
use independencia_sim::{Placement, Sim, walking_grid};
use independencia_world::{
    Activity, Angle, Audience, Destination, Mode, Order, Pos, Scenario, Side, TICKS_PER_SECOND, Task, Tick, View,
};
use serde_json::json;

use super::{army_of, fighters, unit_count};

const MAX_TICKS: Tick = 10 * 60 * TICKS_PER_SECOND;
const SIDE: Side = Side::Comuneros;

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
    let mut sim = pack_round_start(arguments).with_context(|| arguments.map.display().to_string())?;
    let mut orders =
        vec![(SIDE.seat(0), Order::now(army_of(&sim, SIDE), Task::Move(Destination::Point(arguments.to))))];
    let (mut view, mut trace) = (sim.view(Audience::Side(SIDE)), Trace::create(arguments.trace.as_ref())?);
    trace.write(&view)?;
    let mut cpu_time = std::time::Duration::ZERO;
    loop {
        let began = ProcessTime::now();
        sim.step(&std::mem::take(&mut orders));
        sim.view_into(Audience::Side(SIDE), &mut view);
        cpu_time += began.elapsed();
        let is_last = sim.tick() == MAX_TICKS || view.units.iter().all(|unit| unit.activity != Activity::Walking);
        if is_last || sim.tick().is_multiple_of(TICKS_PER_SECOND) {
            trace.write(&view)?;
        }
        if is_last {
            break;
        }
    }
    let report = json!({
        "ticks": sim.tick(),
        "searches": sim.searches(SIDE),
        "cpu_ms": cpu_time.as_millis(),
        "hash": format!("{:016x}", sim.hash()),
    });
    crate::commands::report(&report, arguments.json)
}

fn pack_round_start(arguments: &Arguments) -> Result<Sim> {
    let mut scenario = Scenario::new(load_map(&arguments.map)?, load_rules(None)?, Mode::Battle);
    // With nobody to contest it, taking a town would win the match and end the march.
    scenario.map.towns.clear();
    for (flag, place) in [("--from", arguments.from), ("--to", arguments.to)] {
        ensure!(scenario.map.contains(place.tile()), "{flag} is outside the map");
    }
    let at = arguments.from.tile().centre();
    ensure!(walking_grid(&scenario).fits(at), "nobody can stand at --from");
    let machete = Placement { kind: fighters(&scenario.rules, SIDE)[0], seat: SIDE.seat(0), at, facing: Angle(0) };
    Ok(Sim::new(Arc::new(scenario), 1, &vec![machete; arguments.units as usize])?)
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
