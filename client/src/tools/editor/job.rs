//! Work on a thread of its own, so that the window goes on answering.

use std::thread::JoinHandle;

/// Dropping it lets the thread run out unheeded.
pub struct Job<T>(JoinHandle<T>);

/// The answer to the latest question, worked out in the background, one question at a time.
pub struct Latest<Question, Answer> {
    pub answered: Option<(Question, Answer)>,
    job: Option<Job<(Question, Answer)>>,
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
