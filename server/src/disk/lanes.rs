//! Shared threads that do each match's jobs in order. A match takes one thread at most, so it holds up no other.

use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// They mostly wait for syncs, which a disk does better together.
const THREADS: usize = 4;

type Job = Box<dyn FnOnce() + Send>;

/// The threads end when this and every lane have gone.
pub struct Lanes(Sender<Arc<Mutex<Queue>>>);

pub struct Lane {
    queue: Arc<Mutex<Queue>>,
    busy: Sender<Arc<Mutex<Queue>>>,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    /// A thread has it, or will.
    is_busy: bool,
}

impl Lanes {
    pub fn start() -> io::Result<Self> {
        let (busy, queues) = mpsc::channel();
        let queues = Arc::new(Mutex::new(queues));
        for _ in 0..THREADS {
            let queues = Arc::clone(&queues);
            std::thread::Builder::new().name("disk".into()).spawn(move || work(&queues))?;
        }
        Ok(Self(busy))
    }

    pub fn open(&self) -> Lane {
        Lane { queue: Arc::default(), busy: self.0.clone() }
    }
}

impl Lane {
    /// Does not block. The caller limits how many jobs it has waiting.
    pub fn push(&self, job: impl FnOnce() + Send + 'static) {
        let (span, mut queue) = (tracing::Span::current(), lock(&self.queue));
        queue.jobs.push_back(Box::new(move || span.in_scope(job)));
        if !std::mem::replace(&mut queue.is_busy, true) {
            let _ = self.busy.send(Arc::clone(&self.queue));
        }
    }

    /// Blocks until the job and all before it are done. `None` if it panicked.
    pub fn wait_for<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        let (done, result) = mpsc::channel();
        self.push(move || drop(done.send(job())));
        result.recv().ok()
    }
}

fn work(queues: &Mutex<Receiver<Arc<Mutex<Queue>>>>) {
    let next_queue = || lock(queues).recv();
    while let Ok(queue) = next_queue() {
        let next_job = || {
            let mut queue = lock(&queue);
            queue.is_busy = !queue.jobs.is_empty();
            queue.jobs.pop_front()
        };
        while let Some(job) = next_job() {
            let _ = catch_unwind(AssertUnwindSafe(job));
        }
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stuck_lane_keeps_its_order_and_holds_up_no_other() {
        let lanes = Lanes::start().unwrap();
        let (stuck, (release, released), (note, notes)) = (lanes.open(), mpsc::channel::<()>(), mpsc::channel());
        stuck.push(move || _ = released.recv());
        for number in 0..3 * THREADS {
            let note = note.clone();
            stuck.push(move || note.send(number).unwrap());
            assert_eq!(lanes.open().wait_for(|| panic!("in a job")), None::<()>);
            assert_eq!(lanes.open().wait_for(move || number), Some(number));
        }
        assert!(notes.try_recv().is_err());
        drop(release);
        stuck.wait_for(|| ());
        assert!(notes.try_iter().eq(0..3 * THREADS));
    }
}
