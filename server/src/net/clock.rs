//! How a room waits. It is all that differs between a real server's rooms and a simulated one's.

use std::pin::pin;
use std::sync::{Arc, LazyLock};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::Thread;
use std::time::Duration;

use tokio::sync::mpsc::Receiver;
use tokio::time::Instant;

/// Rooms wake together, on a beat, so that one timer serves many and their views leave in one burst.
const BEAT: Duration = Duration::from_millis(5);

static FIRST_BEAT: LazyLock<Instant> = LazyLock::new(Instant::now);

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
            Self::System => std::thread::sleep(beat_after(due).saturating_duration_since(Instant::now())),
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

fn beat_after(moment: Instant) -> Instant {
    let beats = moment.saturating_duration_since(*FIRST_BEAT).as_nanos().div_ceil(BEAT.as_nanos());
    *FIRST_BEAT + Duration::from_nanos_u128(beats * BEAT.as_nanos())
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
