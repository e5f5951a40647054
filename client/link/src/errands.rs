//! Fetches from a server's replays, on streams beside the match's. Nobody waits for an answer: they ask again later.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use independencia_protocol::framing;
use independencia_protocol::limits::MAX_SERVER_FRAME_BYTES;
use independencia_protocol::replay::{EXTENSION, Errand, MAX_REPLAY_BYTES, ReplayId, Reply, Summary};
use independencia_protocol::stored::StoreError;
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::sync::oneshot::error::TryRecvError;

use crate::Link;

/// More than a server lists.
const MAX_LISTED: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FetchError {
    #[error("the server does not offer that replay")]
    NotOffered,
    #[error("the connection was lost before all of it had come")]
    Interrupted,
    #[error("the server sent something wrong")]
    BadServer,
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// An answer that is on its way. Dropping it calls the errand off.
pub struct Pending<T>(oneshot::Receiver<Result<T, FetchError>>);

/// A replay on its way to a file, which appears only when it is whole.
pub struct Download {
    pub file: Pending<PathBuf>,
    progress: Arc<[AtomicU64; 2]>,
}

/// The connection that a link has now, for those who use it from other threads.
#[derive(Default)]
pub(crate) struct Courier(Mutex<Option<(Handle, quinn::Connection)>>);

pub(crate) struct Replies(quinn::RecvStream);

impl<T> Pending<T> {
    /// `None` until the answer has come. It is given once.
    pub fn poll(&mut self) -> Option<Result<T, FetchError>> {
        match self.0.try_recv() {
            Err(TryRecvError::Empty) => None,
            answer => Some(answer.unwrap_or(Err(FetchError::Interrupted))),
        }
    }
}

impl Download {
    /// The bytes that have come, and how many there are in all, which is 0 until the server has said.
    pub fn progress(&self) -> (u64, u64) {
        (self.progress[0].load(Ordering::Relaxed), self.progress[1].load(Ordering::Relaxed))
    }
}

impl Link {
    /// The finished matches that the server offers this player, newest first. Ask once it is connected.
    pub fn list_replays(&self) -> Pending<Vec<(ReplayId, Summary)>> {
        self.mailbox.courier.send(Errand::List, async |mut replies| {
            let mut list = Vec::new();
            while let Some(reply) = replies.next().await? {
                let (Reply::Listed(id, summary), ..MAX_LISTED) = (reply, list.len()) else {
                    return Err(FetchError::BadServer);
                };
                list.push((id, Summary { title: summary.title.cleaned(), ..summary }));
            }
            Ok(list)
        })
    }

    /// The game never deletes a downloaded replay, and downloading it again replaces it.
    pub fn download_replay(&self, id: ReplayId, folder: &Path) -> Download {
        let (folder, progress) = (folder.to_owned(), Arc::<[AtomicU64; 2]>::default());
        let shown = Arc::clone(&progress);
        let file = self.mailbox.courier.send(Errand::Download(id), move |replies| download(replies, id, folder, shown));
        Download { file, progress }
    }
}

async fn download(
    mut replies: Replies,
    id: ReplayId,
    folder: PathBuf,
    progress: Arc<[AtomicU64; 2]>,
) -> Result<PathBuf, FetchError> {
    let Some(Reply::Listed(_, Summary { title, size_bytes: size_bytes @ ..=MAX_REPLAY_BYTES, .. })) =
        replies.next().await?
    else {
        return Err(FetchError::BadServer);
    };
    progress[1].store(size_bytes, Ordering::Relaxed);
    let path = folder.join(format!("{}-download-{:016x}.{EXTENSION}", title.file_stem(), id.0));
    let failed = |error: std::io::Error| StoreError::new(&path, error);
    let (mut draft, mut received) = (independencia_protocol::stored::draft(&path, &[]).map_err(failed)?, 0);
    while let Some(reply) = replies.next().await? {
        let Reply::Bytes(bytes) = reply else { return Err(FetchError::BadServer) };
        received += bytes.len() as u64;
        if received > size_bytes {
            return Err(FetchError::BadServer);
        }
        draft.write_all(&bytes).map_err(failed)?;
        progress[0].store(received, Ordering::Relaxed);
    }
    if received < size_bytes {
        return Err(FetchError::Interrupted);
    }
    // Syncing can take long, and this thread also serves the match.
    let target = path.clone();
    let keep = move || draft.as_file().sync_all().and_then(|()| Ok(draft.persist(target)?));
    tokio::task::spawn_blocking(keep).await.map_err(|_| FetchError::Interrupted)?.map_err(failed)?;
    Ok(path)
}

impl Courier {
    /// It must be called within the link's runtime.
    pub fn use_connection(&self, connection: &quinn::Connection) {
        *self.line() = Some((Handle::current(), connection.clone()));
    }

    pub fn send<T: Send + 'static, F: Future<Output = Result<T, FetchError>> + Send>(
        &self,
        errand: Errand,
        read: impl FnOnce(Replies) -> F + Send + 'static,
    ) -> Pending<T> {
        let (mut answer, answered) = oneshot::channel();
        if let Some((runtime, connection)) = self.line().clone() {
            let run = async move {
                let (mut send, receive) = connection.open_bi().await.map_err(|_| FetchError::Interrupted)?;
                framing::write(&mut send, &errand).await.map_err(|_| FetchError::Interrupted)?;
                drop(send);
                read(Replies(receive)).await
            };
            runtime.spawn(async move {
                tokio::select! {
                    result = run => drop(answer.send(result)),
                    () = answer.closed() => {}
                }
            });
        }
        Pending(answered)
    }

    fn line(&self) -> MutexGuard<'_, Option<(Handle, quinn::Connection)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Replies {
    /// `None` when all have come.
    pub async fn next(&mut self) -> Result<Option<Reply>, FetchError> {
        match framing::read(&mut self.0, MAX_SERVER_FRAME_BYTES).await {
            Ok(Reply::Done) => Ok(None),
            Ok(Reply::Refused) => Err(FetchError::NotOffered),
            Ok(reply) => Ok(Some(reply)),
            Err(framing::FrameError::Ended(_)) => Err(FetchError::Interrupted),
            Err(_) => Err(FetchError::BadServer),
        }
    }
}
