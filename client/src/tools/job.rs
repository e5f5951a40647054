//! Work on a thread of its own, so that the window goes on answering.

use std::thread::JoinHandle;

/// Dropping it lets the thread run out unheeded.
pub struct Job<T>(JoinHandle<T>);

/// The answer to the latest question, worked out in the background, one question at a time.
pub struct Latest<Question, Answer> {
    pub answered: Option<(Question, Answer)>,
    job: Option<Job<(Question, Answer)>>,
}

/// Runs one job at a time, and heeds only the last that was asked for.
pub struct Lane<T> {
    running: Option<Job<T>>,
    is_heeded: bool,
    next: Option<Box<dyn FnOnce() -> T + Send>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(std::thread::spawn(work))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    pub fn finish(self) -> T {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl<Question, Answer> Default for Latest<Question, Answer> {
    fn default() -> Self {
        Self { answered: None, job: None }
    }
}

impl<Question: PartialEq + Send + 'static, Answer: Send + 'static> Latest<Question, Answer> {
    /// Gives the answer once it is there. `prepare` is called only if work must begin, and gives that work.
    pub fn ask<Work>(&mut self, question: Question, prepare: impl FnOnce() -> Work) -> Option<&Answer>
    where
        Work: FnOnce() -> Answer + Send + 'static,
    {
        if let Some(job) = self.job.take_if(|job| job.is_done()) {
            self.answered = Some(job.finish());
        }
        if self.answered.as_ref().is_some_and(|(answered, _)| *answered == question) {
            return self.last();
        }
        if self.job.is_none() {
            let work = prepare();
            self.job = Some(Job::start(move || (question, work())));
        }
        None
    }

    /// It may be to an earlier question.
    pub fn last(&self) -> Option<&Answer> {
        self.answered.as_ref().map(|(_, answer)| answer)
    }
}

impl<T: Send + 'static> Lane<T> {
    pub fn new() -> Self {
        Self { running: None, is_heeded: false, next: None }
    }

    pub fn ask(&mut self, work: impl FnOnce() -> T + Send + 'static) {
        self.is_heeded = false;
        self.next = Some(Box::new(work));
    }

    /// Work that has begun runs out, and nothing comes of it.
    pub fn cancel(&mut self) {
        (self.is_heeded, self.next) = (false, None);
    }

    /// Whether a result is to come.
    pub fn is_busy(&self) -> bool {
        self.is_heeded || self.next.is_some()
    }

    /// To be called in every frame, since it also starts the work.
    pub fn poll(&mut self) -> Option<T> {
        let result = self.running.take_if(|job| job.is_done()).map(Job::finish);
        let result = result.filter(|_| std::mem::take(&mut self.is_heeded));
        if let Some(work) = self.next.take_if(|_| self.running.is_none()) {
            (self.running, self.is_heeded) = (Some(Job::start(work)), true);
        }
        result
    }
}

#[cfg(test)]
impl<T: Send + 'static> Lane<T> {
    /// Keeps it at work until what is returned is dropped.
    pub fn hold(&mut self, result: T) -> std::sync::mpsc::Sender<()> {
        let (release, released) = std::sync::mpsc::channel();
        self.running = Some(Job::start(move || {
            _ = released.recv();
            result
        }));
        release
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.next.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(lane: &mut Lane<u8>) -> Vec<u8> {
        Vec::from_iter(std::iter::from_fn(|| (!lane.is_idle()).then(|| lane.poll())).flatten())
    }

    #[test]
    fn a_lane_gives_only_what_was_asked_for_last_and_not_cancelled() {
        let mut lane = Lane::new();
        let held = lane.hold(1);
        lane.ask(|| unreachable!("it is replaced while the first still runs"));
        assert!(lane.poll().is_none() && lane.is_busy());
        lane.ask(|| 3);
        drop(held);
        assert_eq!((results(&mut lane), lane.is_busy()), (vec![3], false));
        lane.ask(|| 4);
        lane.poll();
        lane.cancel();
        assert!(!lane.is_busy() && results(&mut lane).is_empty());
    }
}
