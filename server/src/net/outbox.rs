//! What waits to be written to one client. Posting never blocks.

use bytes::Bytes;
use independencia_protocol::echo::Echoer;
use independencia_protocol::{Dismissal, framing};
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::mpsc::{self, Receiver, Sender};

use crate::lobby::Mail;

/// Several times what an honest client can be behind by, since its frames stop at two seconds of lag.
const CAPACITY: usize = 512;

#[derive(Clone)]
pub struct Outbox {
    connection: quinn::Connection,
    messages: Sender<Bytes>,
    /// `None` opens a new stream.
    frames: Sender<Option<Bytes>>,
}

impl Outbox {
    pub fn new(connection: &quinn::Connection, control: quinn::SendStream) -> Self {
        let ((messages, unsent_messages), (frames, unsent_frames)) = (mpsc::channel(CAPACITY), mpsc::channel(CAPACITY));
        tokio::spawn(write_messages(control, unsent_messages));
        tokio::spawn(write_frames(connection.clone(), unsent_frames));
        Self { connection: connection.clone(), messages, frames }
    }

    pub fn post(&self, mail: Mail) {
        let is_full = match mail {
            Mail::Message(message) => {
                matches!(self.messages.try_send(framing::encode(&message)), Err(TrySendError::Full(_)))
            }
            Mail::OpenFeed => matches!(self.frames.try_send(None), Err(TrySendError::Full(_))),
            Mail::Frame(frame) => matches!(self.frames.try_send(Some(frame)), Err(TrySendError::Full(_))),
            Mail::Dismiss(dismissal) => return dismissal.close(&self.connection),
        };
        if is_full {
            Dismissal::NotReading.close(&self.connection);
        }
    }
}

async fn write_messages(mut stream: quinn::SendStream, mut unsent: Receiver<Bytes>) {
    while let Some(message) = unsent.recv().await
        && framing::write_frame(&mut stream, message).await.is_ok()
    {}
}

async fn write_frames(connection: quinn::Connection, mut unsent: Receiver<Option<Bytes>>) {
    let mut stream = None;
    while let Some(frame) = unsent.recv().await {
        match (frame, &mut stream) {
            (None, _) => {
                stream = connection.open_uni().await.ok().map(|stream| (Echoer::new(&connection, &stream), stream))
            }
            (Some(frame), Some((echoer, stream))) => {
                // A client that has left the match stops its stream, and the rest of the frames are dropped.
                if framing::write_frame(stream, frame.clone()).await.is_ok() {
                    echoer.echo(&connection, frame);
                }
            }
            (Some(_), None) => {}
        }
    }
}
