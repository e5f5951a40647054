//! Builds a battlefield on a thread of its own, so that the window goes on answering.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::JoinHandle;

use independencia_world::Scenario;

use crate::battlefield::Battlefield;

/// Dropping it lets the thread run out unheeded.
pub struct Builder {
    pub scenario: Arc<Scenario>,
    progress_bits: Arc<AtomicU32>,
    thread: JoinHandle<Battlefield>,
}

impl Builder {
    pub fn start(scenario: Arc<Scenario>) -> Self {
        let progress_bits = Arc::new(AtomicU32::new(0));
        let (built, bits) = (scenario.clone(), progress_bits.clone());
        let report = move |share: f32| bits.store(share.to_bits(), Ordering::Relaxed);
        Self { scenario, progress_bits, thread: std::thread::spawn(move || Battlefield::reporting(built, &report)) }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress_bits.load(Ordering::Relaxed))
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Battlefield {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
