//! Orders as JSON lines.

use std::io::{BufRead, Read};
use std::sync::mpsc::{self, Receiver};

use independencia_protocol::{ChatScope, Request};
use independencia_world::{Destination, Handle, Order, Pos, Task};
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
enum Line {
    Move(Walk),
    #[serde(alias = "attack-move")]
    AttackMove(Walk),
    Patrol(Walk),
    Attack(Aimed),
    Guard(Aimed),
    Stop(Plain),
    Hold(Plain),
    #[serde(alias = "grito")]
    Ability {
        units: Vec<Handle>,
    },
    Surrender {},
    Chat {
        text: String,
        #[serde(default)]
        team: bool,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Walk {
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
struct Aimed {
    units: Vec<Handle>,
    target: Handle,
    #[serde(default)]
    queue: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Plain {
    units: Vec<Handle>,
    #[serde(default)]
    queue: bool,
}

/// Each line of standard input as a command, or as the reason why it is none.
pub fn read_in_background() -> Receiver<Result<Command, String>> {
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

fn parse(json: &[u8]) -> Result<Command, String> {
    let walk = |Walk { units, x, y, line_to, queue }, task: fn(Destination) -> Task| {
        let place = Pos::from_tiles([x, y]);
        let destination =
            line_to.map_or(Destination::Point(place), |end| Destination::Line(place, Pos::from_tiles(end)));
        Order::Units { units, task: task(destination), queue }
    };
    Ok(Command::Order(match serde_json::from_slice(json).map_err(|error| format!("not an order: {error}"))? {
        Line::Move(line) => walk(line, Task::Move),
        Line::AttackMove(line) => walk(line, Task::AttackMove),
        Line::Patrol(Walk { line_to: Some(_), .. }) => return Err("a patrol takes no `line_to`".into()),
        Line::Patrol(line) => walk(line, |to| Task::Patrol(to.centre())),
        Line::Attack(Aimed { units, target, queue }) => Order::Units { units, task: Task::Attack(target), queue },
        Line::Guard(Aimed { units, target, queue }) => Order::Units { units, task: Task::Guard(target), queue },
        Line::Stop(Plain { units, queue }) => Order::Units { units, task: Task::Stop, queue },
        Line::Hold(Plain { units, queue }) => Order::Units { units, task: Task::Hold, queue },
        Line::Ability { units } => Order::UseAbility { units },
        Line::Surrender {} => Order::Surrender,
        Line::Chat { text, team } => {
            let scope = if team { ChatScope::Team } else { ChatScope::All };
            return Ok(Command::Request(Request::Chat { scope, text }));
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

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
