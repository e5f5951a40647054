//! A few threads that write for all matches, so that no tick waits for the disk.

mod growing;
mod lanes;
mod scribe;

use std::io;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

pub use growing::Chunk;
pub use scribe::{Ending, Scribe};

use self::lanes::Lanes;
use crate::journal::{Log, Vault};
use crate::saves::Store;

/// About the most that a killed server loses. Each time costs three system calls for each running match.
const FLUSH_EVERY: Duration = Duration::from_millis(250);

type Logs = Mutex<Vec<Weak<Log>>>;

pub struct Disk {
    saves: Arc<Store>,
    /// `None` in single-player, which keeps no journals.
    pub vault: Option<Arc<Vault>>,
    lanes: Lanes,
    logs: Arc<Logs>,
}

impl Disk {
    pub fn start(saves: Arc<Store>, vault: Option<Vault>) -> io::Result<Self> {
        let logs = Arc::<Logs>::default();
        if vault.is_some() {
            let logs = Arc::downgrade(&logs);
            std::thread::Builder::new().name("journal".into()).spawn(move || flush_logs(&logs))?;
        }
        Ok(Self { saves, vault: vault.map(Arc::new), lanes: Lanes::start()?, logs })
    }

    fn keep_flushed(&self, log: Log) -> Arc<Log> {
        let log = Arc::new(log);
        self.logs.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::downgrade(&log));
        log
    }
}

/// It has a thread of its own and never syncs, so that entries do not wait behind snapshots.
fn flush_logs(logs: &Weak<Logs>) {
    let open_logs = || {
        let logs = logs.upgrade()?;
        let mut logs = logs.lock().unwrap_or_else(PoisonError::into_inner);
        logs.retain(|log| log.strong_count() > 0);
        Some(logs.clone())
    };
    while let Some(logs) = open_logs() {
        logs.iter().filter_map(Weak::upgrade).for_each(|log| log.flush());
        std::thread::sleep(FLUSH_EVERY);
    }
}
