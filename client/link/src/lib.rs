//! A headless client. It keeps a connection and a replica of the view, and holds neither graphics nor a simulation.

mod dial;
mod errands;
mod error;
mod event;
mod feed;
mod identity;
mod orders;
mod passwords;
mod pins;
mod playback;
mod scout;
mod session;

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use dial::Dialling;
pub use dial::Network;
pub use errands::{Download, FetchError, Pending};
pub use error::LinkError;
use event::Mailbox;
pub use event::{Event, Setup};
use independencia_protocol::replay::Glance;
use independencia_protocol::{Address, Password, Request};
use independencia_world::Order;
pub use passwords::{PasswordSources, Passwords};
pub use playback::{Due, Playback};
pub use scout::{LanSearch, Report, StatusQuery};
use session::Command;
use tokio::sync::mpsc;

#[derive(Clone, Debug)]
pub struct Options {
    pub address: Address,
    /// The player's name.
    pub name: String,
    /// Where the player's identity and the pinned certificates are kept. With `None` nothing is stored:
    /// the identity lasts as long as the link, and the address must have a fingerprint. That suits an embedded server.
    pub data: Option<PathBuf>,
    /// The server's. It is sent only once the certificate has been checked.
    pub password: Option<Password>,
}

/// A connection to a server, served by a thread of its own, so it stays current however seldom it is asked.
/// If the connection is lost it makes a new one and returns to its match. No method blocks unless it says so.
pub struct Link {
    commands: mpsc::UnboundedSender<Command>,
    mailbox: Arc<Mailbox>,
    thread: Option<JoinHandle<()>>,
}

impl Link {
    /// Requests can be sent at once; they wait for the connection.
    pub fn connect(options: Options) -> Link {
        let (commands, inbox) = mpsc::unbounded_channel();
        let mailbox = Arc::new(Mailbox::default());
        let events = Arc::clone(&mailbox);
        let thread = std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let ending = runtime.map_err(LinkError::network).and_then(|runtime| {
                let ending = runtime.block_on(session::run(&options, Dialling::default(), inbox, &events));
                // A name look-up that hangs must not hold up the end.
                runtime.shutdown_background();
                ending
            });
            if let Err(error) = ending {
                events.push(Event::Failed(error));
            }
        });
        Link { commands, mailbox, thread: Some(thread) }
    }

    /// A link that is a task of the current runtime, so that faults can be tried in virtual time.
    pub fn simulated(options: Options, network: Network) -> Link {
        let ((commands, inbox), mailbox) = (mpsc::unbounded_channel(), Arc::<Mailbox>::default());
        let (dialling, events) = (Dialling { network: Some(network), ..Dialling::default() }, Arc::clone(&mailbox));
        tokio::spawn(async move {
            session::run(&options, dialling, inbox, &events)
                .await
                .unwrap_or_else(|error| events.push(Event::Failed(error)));
        });
        Link { commands, mailbox, thread: None }
    }

    pub fn request(&self, request: Request) {
        self.command(Command::Request(request));
    }

    /// A refusal comes back as [`Event::Refused`].
    pub fn order(&self, order: Order) {
        self.command(Command::Order(order));
    }

    /// Tells spectators, after their delay, where this player looks. It is dropped while there is no match.
    pub fn glance(&self, glance: Glance) {
        self.command(Command::Glance(glance));
    }

    pub fn try_next(&self) -> Option<Event> {
        self.mailbox.pop(Duration::ZERO)
    }

    /// Blocks until there is an event or the time is up.
    pub fn next_within(&self, patience: Duration) -> Option<Event> {
        self.mailbox.pop(patience)
    }

    /// Zero until connected.
    pub fn round_trip(&self) -> Duration {
        self.mailbox.round_trip()
    }

    fn command(&self, command: Command) {
        // After a failure nobody listens, and the failure is already among the events.
        let _ = self.commands.send(command);
    }
}

impl Drop for Link {
    /// Waits a moment for the farewell to leave, so that the server frees the seat at once.
    fn drop(&mut self) {
        self.command(Command::Close);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
