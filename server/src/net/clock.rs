//! How a room waits. It is all that differs between a real server's rooms and a simulated one's.

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::Thread;
use std::time::Duration;

use tokio::sync::mpsc::Receiver;
use tokio::time::Instant;

#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    /// A wait blocks the room's thread, which costs less than a runtime's timer.
    System,
    /// The room is a task, and waits in its runtime's virtual time.
    Simulated,
}

struct Alarm(Thread);

impl Clock {
    pub async fn sleep_until(self, due: Instant) {
        match self {
            Self::System => std::thread::sleep(due.saturating_duration_since(Instant::now())),
            Self::Simulated => tokio::time::sleep_until(due).await,
        }
    }

    /// Sleeps until a letter comes, or for this long. The letter may be returned, or left for the next read.
    pub async fn nap<T>(self, letters: &mut Receiver<T>, longest: Duration) -> Option<T> {
        if self == Self::Simulated {
            return tokio::time::timeout(longest, letters.recv()).await.ok().flatten();
        }
        let alarm = Waker::from(Arc::new(Alarm(std::thread::current())));
        match letters.poll_recv(&mut Context::from_waker(&alarm)) {
            Poll::Ready(letter) => return letter,
            Poll::Pending => std::thread::park_timeout(longest),
        }
        None
    }
}

/// For work that waits only on [`Clock::System`], and so never yields.
pub fn run_blocking<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("the system's clock blocks"),
    }
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}
