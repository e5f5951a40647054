//! Logs, on standard error. `RUST_LOG` sets their level.

use std::io::IsTerminal;

use independencia_server::config::LogFormat;
use tracing_subscriber::EnvFilter;

pub fn start(format: LogFormat) {
    let filter = EnvFilter::builder().with_default_directive(tracing::Level::INFO.into()).from_env_lossy();
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).with_target(false);
    match format {
        LogFormat::Text => logs.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => {
            logs.json().flatten_event(true).with_span_list(false).init();
            // Otherwise a panic would be the one line that is not JSON.
            std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
        }
    }
}
