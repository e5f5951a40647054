//! Reads the stream of one match.

use std::sync::Arc;

use independencia_protocol::Opening;
use independencia_protocol::codec::{Frame, Replica};
use independencia_protocol::echo::Frames;
use independencia_protocol::framing::{self, FrameError};
use independencia_protocol::limits::{MAX_GREETING_BYTES, MAX_SERVER_FRAME_BYTES};
use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::playback::tape::Tape;
use crate::{Event, Setup};

pub enum FeedNews {
    Opened(Opening),
    Event(Event),
    Broken(FrameError),
}

/// Runs until the stream ends or nobody wants its news.
pub async fn read(
    connection: quinn::Connection,
    stream: quinn::RecvStream,
    news: mpsc::Sender<FeedNews>,
    tape: Arc<Tape>,
) {
    match read_frames(connection, stream, &news, &tape).await {
        // The end of a connection is noticed on its control stream.
        Ok(()) | Err(FrameError::Ended(_)) => {}
        Err(error) => drop(news.send(FeedNews::Broken(error)).await),
    }
}

async fn read_frames(
    connection: quinn::Connection,
    mut stream: quinn::RecvStream,
    news: &mpsc::Sender<FeedNews>,
    tape: &Tape,
) -> Result<(), FrameError> {
    let opening: Opening = framing::read(&mut stream, MAX_GREETING_BYTES).await?;
    // A report that finds no room is overtaken by the next.
    let report = |received_bytes, total_bytes| {
        let _ = news.try_send(FeedNews::Event(Event::Downloading { received_bytes, total_bytes }));
    };
    let packed = framing::read_frame_reporting(&mut stream, MAX_SERVER_FRAME_BYTES, report).await?;
    let scenario = framing::unpack_scenario(&packed)?;
    let setup = Arc::new(Setup { scenario, seat: opening.seat, delay_ticks: opening.delay_ticks });
    // The opening and the scenario were the first two.
    let (mut frames, mut replica) = (Frames::new(connection, stream, 2), None::<Replica>);
    let _ = news.send(FeedNews::Opened(opening)).await;
    let (tape, mut event) = (setup.seat.is_none().then_some(tape), Some(Event::Started(Arc::clone(&setup))));
    loop {
        if let Some(event) = event
            && news.send(FeedNews::Event(event)).await.is_err()
        {
            return Ok(());
        }
        let view_of = |replica: &Replica| Event::View {
            view: Arc::new(replica.view().clone()),
            arrived: Instant::now().into_std(),
        };
        let frame = frames.next().await?;
        event = match (framing::decode(&frame)?, &mut replica) {
            (Frame::Waiting { ticks_left }, _) => Some(Event::Waiting { ticks_left }),
            (Frame::Whole(view), _) => {
                let replica = replica.insert(Replica::new(*view, &setup.scenario)?);
                tape.inspect(|tape| tape.whole(replica));
                Some(view_of(replica))
            }
            (Frame::Delta(delta), Some(replica)) => {
                replica.apply(&delta)?;
                tape.inspect(|tape| tape.delta(frame, replica));
                Some(view_of(replica))
            }
            (Frame::Delta(_), None) => return Err(FrameError::Undecodable("a change came before any view".into())),
            (Frame::Notes(notes), _) => {
                tape.inspect(|tape| tape.notes(notes));
                None
            }
        };
    }
}
