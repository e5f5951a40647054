//! The REST interface of the Agones sidecar, which runs in the same pod.

use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer};
use serde_json::json;

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const ROOMS: &str = "v1beta1/counters/rooms";
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Sidecar {
    agent: ureq::Agent,
    port: u16,
}

/// A field that is zero may be left out.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Counter {
    #[serde(deserialize_with = "quoted_number")]
    pub count: i64,
    #[serde(deserialize_with = "quoted_number")]
    pub capacity: i64,
}

impl Sidecar {
    pub fn from_environment() -> Result<Self> {
        let port = std::env::var(PORT_VARIABLE).with_context(|| {
            format!("`agones` is on, but {PORT_VARIABLE} is not set, as it is in a GameServer's pod")
        })?;
        let port = port.parse().with_context(|| format!("{PORT_VARIABLE}: {port:?} is not a port"))?;
        let config = ureq::Agent::config_builder().proxy(None).max_redirects(0).timeout_global(Some(PATIENCE));
        Ok(Self { agent: config.build().into(), port })
    }

    /// For `ready`, `health`, `allocate` and `shutdown`.
    pub fn post(&self, path: &str) -> Result<()> {
        let answer = self.agent.post(self.url(path)).send_json(json!({}));
        answer.and_then(|answer| answer.into_body().read_to_vec()).map(drop).with_context(|| format!("/{path}"))
    }

    /// Agones puts `agones.dev/sdk-` before the key.
    pub fn annotate(&self, key: &str, value: &str) -> Result<()> {
        let answer = self.agent.put(self.url("metadata/annotation")).send_json(json!({ "key": key, "value": value }));
        answer.map(drop).context("/metadata/annotation")
    }

    pub fn rooms(&self) -> Result<Counter> {
        let answer = self.agent.get(self.url(ROOMS)).call();
        answer.and_then(|answer| answer.into_body().read_json()).context("cannot read the counter `rooms`")
    }

    pub fn change_rooms(&self, field: &str, value: i64) -> Result<Counter> {
        let answer = self.agent.patch(self.url(ROOMS)).send_json(json!({ field: value.to_string() }));
        answer.and_then(|answer| answer.into_body().read_json()).context("cannot change the counter `rooms`")
    }

    fn url(&self, path: &str) -> String {
        format!("http://localhost:{}/{path}", self.port)
    }
}

/// No real counter comes near the limit, and the server keeps a little for each room that is counted.
fn quoted_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i64, D::Error> {
    let number: i64 = String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)?;
    Ok(number.clamp(0, 1_000_000))
}
