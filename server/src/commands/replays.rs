//! `verify` and `stats`, which read a replay.

use std::path::PathBuf;

use anyhow::Result;
use independencia_protocol::replay::{Mark, Moment, Participant, Replay, Summary};
use independencia_server::play::record::{self, Verified};
use independencia_world::{Map, Mode, PerSide};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Arguments {
    /// A `.replay` file
    replay: PathBuf,
    /// Print one JSON object, which for `stats` has every sample and mark
    #[arg(long)]
    json: bool,
}

pub fn verify(Arguments { replay, json }: &Arguments) -> Result<()> {
    let Verified { summary, hash } = record::verify(replay)?;
    let winner = summary.outcome.and_then(|outcome| outcome.winner);
    let report =
        json!({ "verified": true, "winner": winner, "ticks": summary.last_tick, "hash": format!("{hash:016x}") });
    super::report(&report, *json)
}

pub fn stats(Arguments { replay, json }: &Arguments) -> Result<()> {
    let Replay { summary, scenario, annals, .. } = Replay::open(replay)?;
    let Summary { title, first_tick, last_tick, outcome, is_cut_short, size_bytes } = summary;
    let mode = match title.mode {
        Mode::Conquest => "conquest".into(),
        Mode::Battle => "battle".into(),
        Mode::Mission(level) => format!("mission-{level}"),
    };
    let player = |seated: &Participant| match seated {
        Participant::Person(name) => json!({ "name": name }),
        Participant::Computer(level) => json!({ "computer": level }),
    };
    let mut report = json!({
        "name": title.name,
        "map": title.map,
        "mode": mode,
        "players": PerSide::from_fn(|side| title.seats[side].iter().map(player).collect::<Vec<_>>()),
        "started_at_ms": title.started_at_ms,
        "release": title.release,
        "first_tick": first_tick,
        "ticks": last_tick,
        "winner": outcome.and_then(|outcome| outcome.winner),
        "cause": outcome.map(|outcome| outcome.cause),
        "cut_short": is_cut_short,
        "bytes": size_bytes,
        "final": annals.samples().last().map(|sample| sample.sides),
    });
    if *json {
        let samples = annals.samples().iter();
        report["samples"] = samples
            .map(|it| json!({ "tick": it.tick, "comuneros": it.sides.comuneros, "spanish": it.sides.spanish }))
            .collect();
        report["marks"] = annals.marks().iter().map(|mark| describe(mark, &scenario.map)).collect();
    }
    super::report(&report, *json)
}

fn describe(mark: &Mark, map: &Map) -> Value {
    let mut fields = match mark.moment {
        Moment::Battle { until, fallen } => json!({ "type": "battle", "until": until, "fallen": fallen }),
        Moment::Capture { town, by } => {
            json!({ "type": "capture", "town": map.towns[usize::from(town)].name, "by": by })
        }
        Moment::LeaderFell(side) => json!({ "type": "leader_fell", "side": side }),
    };
    let [x, y] = mark.at.to_tiles();
    (fields["tick"], fields["x"], fields["y"]) = (mark.tick.into(), x.into(), y.into());
    fields
}
