//! `trial fuzz`: every parser gets valid inputs with small changes. None may panic, hang or take much memory.

mod files;
mod models;
mod mutation;
mod table;
mod terrain;
mod wire;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use cpu_time::ThreadTime;
use fastrand::Rng;
use independencia_server::play::Match;
use independencia_world::Side;
use serde_json::{Value, json};

/// For all that the program has allocated, touched or not. Past it an allocation fails, which ends the program.
const MEMORY_CAP_BYTES: u64 = 64 << 20;
/// One input that takes this long has hung.
const HANG: Duration = Duration::from_secs(30);
/// A match that was loaded is played on until each of its units has thought twice.
const SHORT_PLAY_TICKS: u32 = 8;
/// Long enough for units to arrive and die, and for volunteers to come.
const LONG_PLAY_TICKS: u32 = 300;

/// Makes one input and feeds it in. True if it was accepted.
type Target = Box<dyn FnMut(&mut Rng) -> bool>;

static INPUT: AtomicU64 = AtomicU64::new(0);
/// Caught ones included. By place: how many, and the first input.
static PANICS: Mutex<BTreeMap<String, (u64, u64)>> = Mutex::new(BTreeMap::new());

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: all]
    parsers: Vec<Parser>,
    /// For each parser
    #[arg(long, default_value_t = 1_000_000)]
    inputs: u64,
    /// The number of the first input. Each number always gives the same one
    #[arg(long, default_value_t = 0)]
    from: u64,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Parser {
    Messages,
    Views,
    Maps,
    Rules,
    Saves,
    Journals,
    Replays,
    Directx,
    Gltf,
    Textures,
    Png,
    Tiff,
    Raw,
    Grids,
    Movingai,
}

pub fn run(arguments: &Arguments) -> Result<Value> {
    cap_memory()?;
    std::thread::spawn(watch_for_hangs);
    let mut report = json!({"passed": true, "memory_cap_bytes": MEMORY_CAP_BYTES});
    for parser in if arguments.parsers.is_empty() { Parser::value_variants() } else { &arguments.parsers } {
        let target = match parser {
            Parser::Messages => wire::messages(),
            Parser::Views => wire::views(),
            Parser::Maps => wire::maps(),
            Parser::Rules => wire::rules(),
            Parser::Saves => files::saves(),
            Parser::Journals => files::journals(),
            Parser::Replays => files::replays(),
            Parser::Directx => Ok(models::directx()),
            Parser::Gltf => Ok(models::gltf()),
            Parser::Textures => Ok(models::textures()),
            Parser::Png => Ok(terrain::png()),
            Parser::Tiff => terrain::tiff(),
            Parser::Raw => Ok(terrain::raw()),
            Parser::Grids => Ok(terrain::grids()),
            Parser::Movingai => Ok(terrain::moving_ai()),
        };
        let (name, figures) = (format!("{parser:?}").to_lowercase(), feed(target?, arguments));
        eprintln!("{name}: {figures}");
        if figures["panics"] != json!([]) {
            report["passed"] = false.into();
        }
        report[name] = figures;
    }
    Ok(report)
}

fn feed(mut target: Target, &Arguments { inputs, from, .. }: &Arguments) -> Value {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        PANICS.lock().unwrap().entry(place).or_insert((0, INPUT.load(Relaxed))).0 += 1;
    }));
    let (began, mut accepted, mut slowest) = (ThreadTime::now(), 0, Duration::ZERO);
    for input in from..from + inputs {
        INPUT.store(input, Relaxed);
        let input_began = ThreadTime::now();
        accepted += u64::from(catch_unwind(AssertUnwindSafe(|| target(&mut Rng::with_seed(input)))).unwrap_or(false));
        slowest = slowest.max(input_began.elapsed());
    }
    drop(std::panic::take_hook());
    let panics = std::mem::take(&mut *PANICS.lock().unwrap());
    let describe = |(place, (count, first))| json!({"at": place, "count": count, "first_input": first});
    json!({
        "inputs": inputs,
        "accepted": accepted,
        "panics": panics.into_iter().map(describe).collect::<Vec<_>>(),
        "slowest_cpu_ms": slowest.as_millis() as u64,
        "cpu_seconds": began.elapsed().as_secs(),
    })
}

/// Sometimes for long, and with every kind of order.
fn play_on(play: &mut Match, random: &mut Rng) {
    let is_long = random.u8(..16) == 0;
    let mut orders = if is_long { table::orders() } else { Vec::new() };
    random.shuffle(&mut orders);
    for tick in 0..if is_long { LONG_PLAY_TICKS } else { SHORT_PLAY_TICKS } {
        if let Some(order) = orders.pop_if(|_| tick % 16 == 15) {
            for seat in Side::ALL.map(|side| side.seat(0)) {
                play.submit(seat, play.last_order(seat).saturating_add(1), order.clone());
            }
        }
        play.tick(&[]);
    }
}

fn pick<'a, T>(choices: &'a [T], random: &mut Rng) -> &'a T {
    &choices[random.usize(..choices.len())]
}

fn watch_for_hangs() {
    loop {
        let input = INPUT.load(Relaxed);
        std::thread::sleep(HANG);
        if INPUT.load(Relaxed) == input {
            eprintln!("error: input {input} hangs");
            std::process::exit(1);
        }
    }
}

#[cfg(unix)]
fn cap_memory() -> Result<()> {
    use rustix::process::{Resource, Rlimit, setrlimit};
    Ok(setrlimit(Resource::Data, Rlimit { current: Some(MEMORY_CAP_BYTES), maximum: Some(MEMORY_CAP_BYTES) })?)
}

#[cfg(not(unix))]
fn cap_memory() -> Result<()> {
    anyhow::bail!("this trial needs a limit on memory, which it can set only on Unix")
}
