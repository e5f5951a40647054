//! Orders as JSON lines.

use std::io::{BufRead, Read};
use std::sync::mpsc::{self, Receiver};

use independencia_protocol::{ChatScope, Pace, Request};
use independencia_world::{Destination, Handle, Order, Pos, Product, Rules, Task, Tax, Volunteers};
use serde::Deserialize;

/// Room for an order to 50,000 units.
const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(Debug, PartialEq)]
pub enum Command {
    Order(Order),
    Request(Request),
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Line {
    Move(Walk),
    #[serde(alias = "attack-move")]
    AttackMove(Walk),
    Patrol(Walk),
    Attack(Aimed),
    Guard(Aimed),
    Stop(Plain),
    Hold(Plain),
    #[serde(alias = "grito", alias = "descarga")]
    Ability {
        units: Vec<Handle>,
    },
    /// `x` and `y` are of its centre.
    Build {
        units: Vec<Handle>,
        kind: String,
        x: f64,
        y: f64,
        #[serde(default)]
        queue: bool,
    },
    Repair(Aimed),
    Arm {
        units: Vec<Handle>,
        kind: String,
        at: Option<Handle>,
        #[serde(default)]
        queue: bool,
    },
    Train {
        structure: Handle,
        kind: String,
    },
    Research {
        structure: Handle,
        id: String,
    },
    Cancel {
        structure: Handle,
        #[serde(default)]
        index: u8,
    },
    Rally {
        structure: Handle,
        x: Option<f64>,
        y: Option<f64>,
    },
    Demolish {
        structure: Handle,
    },
    Tax {
        town: u8,
        rate: Tax,
    },
    Volunteers {
        #[serde(default)]
        arm: Vec<String>,
        x: Option<f64>,
        y: Option<f64>,
    },
    Surrender {},
    Save {
        name: String,
    },
    Pace {
        #[serde(default)]
        paused: bool,
        speed: Option<u16>,
    },
    Chat {
        text: String,
        #[serde(default)]
        team: bool,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    units: Vec<Handle>,
    x: f64,
    y: f64,
    /// The far end of a line that begins at `x` and `y`.
    line_to: Option<[f64; 2]>,
    #[serde(default)]
    queue: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aimed {
    units: Vec<Handle>,
    target: Handle,
    #[serde(default)]
    queue: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plain {
    units: Vec<Handle>,
    #[serde(default)]
    queue: bool,
}

/// Each line of standard input as JSON, or the reason why it is none.
pub fn read_in_background() -> Receiver<Result<Line, String>> {
    let (sender, receiver) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
        while input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|size| size > 0) {
            let command = if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
                let _ = input.skip_until(b'\n');
                Some(Err(format!("the line is over the limit of {MAX_LINE_BYTES} bytes")))
            } else {
                let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
                (!json.is_empty()).then(|| parse(json))
            };
            if command.is_some_and(|command| sender.send(command).is_err()) {
                break;
            }
            line.clear();
        }
    });
    receiver
}

fn parse(json: &[u8]) -> Result<Line, String> {
    serde_json::from_slice(json).map_err(|error| format!("not an order: {error}"))
}

impl Line {
    pub fn command(self, rules: &Rules) -> Result<Command, String> {
        let unit_kind = |id: &String| rules.kind(id).ok_or_else(|| format!("there is no kind of unit {id:?}"));
        let place = |x: Option<f64>, y: Option<f64>| match (x, y) {
            (Some(x), Some(y)) => Ok(Some(Pos::from_tiles([x, y]))),
            (None, None) => Ok(None),
            _ => Err("give both `x` and `y`, or neither"),
        };
        let walk = |Walk { units, x, y, line_to, queue }, task: fn(Destination) -> Task| {
            let place = Pos::from_tiles([x, y]);
            let destination =
                line_to.map_or(Destination::Point(place), |end| Destination::Line(place, Pos::from_tiles(end)));
            Order::Units { units, task: task(destination), queue }
        };
        Ok(Command::Order(match self {
            Line::Move(line) => walk(line, Task::Move),
            Line::AttackMove(line) => walk(line, Task::AttackMove),
            Line::Patrol(Walk { line_to: Some(_), .. }) => return Err("a patrol takes no `line_to`".into()),
            Line::Patrol(line) => walk(line, |to| Task::Patrol(to.centre())),
            Line::Attack(Aimed { units, target, queue }) => Order::Units { units, task: Task::Attack(target), queue },
            Line::Guard(Aimed { units, target, queue }) => Order::Units { units, task: Task::Guard(target), queue },
            Line::Stop(Plain { units, queue }) => Order::Units { units, task: Task::Stop, queue },
            Line::Hold(Plain { units, queue }) => Order::Units { units, task: Task::Hold, queue },
            Line::Ability { units } => Order::UseAbility { units },
            Line::Build { units, kind, x, y, queue } => {
                let kind =
                    rules.structure_kind(&kind).ok_or_else(|| format!("there is no kind of structure {kind:?}"))?;
                Order::Units {
                    units,
                    task: Task::Build { kind, corner: rules.structure(kind).corner_at(Pos::from_tiles([x, y])) },
                    queue,
                }
            }
            Line::Repair(Aimed { units, target, queue }) => Order::Units { units, task: Task::Repair(target), queue },
            Line::Arm { units, kind, at, queue } => {
                Order::Units { units, task: Task::Arm { kind: unit_kind(&kind)?, at }, queue }
            }
            Line::Train { structure, kind } => Order::Produce { structure, product: Product::Unit(unit_kind(&kind)?) },
            Line::Research { structure, id } => {
                let id = rules.research_id(&id).ok_or_else(|| format!("there is no research {id:?}"))?;
                Order::Produce { structure, product: Product::Research(id) }
            }
            Line::Cancel { structure, index } => Order::Cancel { structure, index },
            Line::Rally { structure, x, y } => Order::Rally { structure, to: place(x, y)? },
            Line::Demolish { structure } => Order::Demolish { structure },
            Line::Tax { town, rate } => Order::SetTax { town, tax: rate },
            Line::Volunteers { arm, x, y } => Order::SetVolunteers(match (place(x, y)?, arm.is_empty()) {
                (None, true) => Volunteers::Stay,
                (Some(place), true) => Volunteers::Gather(place),
                (None, false) => Volunteers::Arm(arm.iter().map(unit_kind).collect::<Result<_, _>>()?),
                (Some(_), false) => return Err("give `arm` or a place, not both".into()),
            }),
            Line::Surrender {} => Order::Surrender,
            Line::Save { name } => return Ok(Command::Request(Request::Save { name })),
            Line::Pace { paused, speed } => {
                let pace = Pace { is_paused: paused, speed_percent: speed.unwrap_or(Pace::NORMAL.speed_percent) };
                return Ok(Command::Request(Request::SetPace(pace)));
            }
            Line::Chat { text, team } => {
                let scope = if team { ChatScope::Team } else { ChatScope::All };
                return Ok(Command::Request(Request::Chat { scope, text }));
            }
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(json: &[u8]) -> Result<Command, String> {
        super::parse(json)?.command(&Rules::from_toml(independencia_assets::RULES).unwrap())
    }

    #[test]
    fn reads_a_queued_line() {
        let command =
            parse(br#"{"type": "attack_move", "units": [7], "x": 2, "y": 3.5, "line_to": [4, 5], "queue": true}"#);
        let task = Task::AttackMove(Destination::Line(Pos::new(2048, 3584), Pos::new(4096, 5120)));
        assert_eq!(command, Ok(Command::Order(Order::Units { units: vec![Handle(7)], task, queue: true })));
    }

    #[test]
    fn says_what_is_wrong_with_a_line() {
        for (json, cause) in [
            (&br#"{"type": "move", "units": [7], "x": 2}"#[..], "missing field `y`"),
            (br#"{"type": "dance"}"#, "unknown variant `dance`"),
            (br#"{"type": "surrender", "units": [7]}"#, "unknown field `units`"),
            (br#"{"type": "stop", "units": [-1]}"#, "invalid value"),
            (b"\xff\xfe", "expected value"),
        ] {
            let reason = parse(json).unwrap_err();
            assert!(reason.contains(cause), "{reason}");
        }
    }
}
