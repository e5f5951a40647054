//! Writes one room's saves on a thread of its own, so that no tick waits for the disk.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::SystemTime;

use independencia_protocol::{Refusal, SaveSummary};

use crate::saves::{Draft, Occasion, Store};

type Receipt = (Occasion, Result<SaveSummary, Refusal>);

/// Dropping it waits for what it was given.
pub struct Scribe {
    /// The room limits how many wait here.
    drafts: Option<Sender<Draft>>,
    receipts: Receiver<Receipt>,
    thread: Option<JoinHandle<()>>,
}

impl Scribe {
    pub fn start(store: Arc<Store>) -> std::io::Result<Self> {
        let ((drafts, unwritten), (written, receipts)) = (mpsc::channel::<Draft>(), mpsc::channel());
        let thread = std::thread::Builder::new().name("scribe".into()).spawn(move || {
            for draft in unwritten {
                let now_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
                let (occasion, name) = (draft.header.occasion, draft.header.summary.name.clone());
                let result = store.write(draft, now_ms);
                match &result {
                    Ok(save) => tracing::info!(?name, tick = save.tick, is_autosave = save.is_autosave, "saved"),
                    Err(refusal) => tracing::warn!(?name, "not saved: {refusal}"),
                }
                let _ = written.send((occasion, result));
            }
        })?;
        Ok(Self { drafts: Some(drafts), receipts, thread: Some(thread) })
    }

    pub fn write(&self, draft: Draft) {
        if let Some(drafts) = &self.drafts {
            let _ = drafts.send(draft);
        }
    }

    pub fn receipts(&self) -> impl Iterator<Item = Receipt> {
        self.receipts.try_iter()
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.drafts = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
