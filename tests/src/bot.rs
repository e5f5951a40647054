//! A real `independencia-bot`.

use std::path::Path;

use serde_json::Value;

use crate::{Process, binary};

pub struct Bot {
    pub process: Process,
    _data: Option<tempfile::TempDir>,
}

impl Bot {
    /// With a data folder of its own. `arguments` are split at spaces.
    pub fn start(address: impl ToString, arguments: &str) -> Self {
        let data = tempfile::tempdir().unwrap();
        let bot = Self::start_in(data.path(), address, arguments);
        Self { _data: Some(data), ..bot }
    }

    pub fn start_in(data: &Path, address: impl ToString, arguments: &str) -> Self {
        let mut command = binary("independencia-bot");
        command.arg(address.to_string()).arg("--data").arg(data).args(arguments.split(' '));
        Self { process: Process::start(&mut command), _data: None }
    }

    pub fn send(&mut self, order: Value) {
        self.process.write_line(&order.to_string());
    }

    /// Skips lines of other types.
    pub fn next(&mut self, kind: &str) -> Value {
        self.until(|line| line["type"] == kind)
    }

    pub fn until(&mut self, mut is_wanted: impl FnMut(&Value) -> bool) -> Value {
        self.process.until(|line| Some(serde_json::from_str(line).expect("each line is JSON")).filter(&mut is_wanted))
    }
}

/// A side's units in a view; none in any other line.
pub fn units_of<'a>(view: &'a Value, side: &str) -> Vec<&'a Value> {
    view["units"].as_array().into_iter().flatten().filter(|unit| unit["side"] == side).collect()
}
