//! Messages on a stream: a 32-bit big-endian length, then postcard.

use std::io::{self, Read};

use bytes::Bytes;
use independencia_world::{Scenario, Script};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::AsyncReadExt;

use crate::limits::MAX_SCENARIO_BYTES;

/// A frame is given room as it arrives, so a length alone claims no more memory than this.
const PIECE_BYTES: usize = 8 << 10;
/// As a power of two: twice what our levels of packing use. Unpacking sets it aside before reading anything.
const MAX_WINDOW_LOG: u32 = 22;

#[derive(Debug, thiserror::Error)]
pub enum FrameError {
    #[error("a frame of {size_bytes} bytes is over the limit of {limit_bytes}")]
    Oversized { size_bytes: usize, limit_bytes: usize },
    #[error("a frame cannot be decoded: {0}")]
    Undecodable(String),
    #[error("the stream ended: {0}")]
    Ended(#[from] io::Error),
}

pub fn encode(message: &impl Serialize) -> Bytes {
    postcard::to_stdvec(message).expect("postcard can hold every message").into()
}

pub fn decode<T: DeserializeOwned>(frame: &[u8]) -> Result<T, FrameError> {
    match postcard::take_from_bytes(frame).map_err(undecodable)? {
        (message, []) => Ok(message),
        _ => Err(undecodable("it goes on after its message")),
    }
}

pub async fn write_frame(stream: &mut quinn::SendStream, frame: Bytes) -> io::Result<()> {
    let length = Bytes::copy_from_slice(&(frame.len() as u32).to_be_bytes());
    Ok(stream.write_all_chunks(&mut [length, frame]).await?)
}

pub async fn read_frame(stream: &mut quinn::RecvStream, limit_bytes: usize) -> Result<Vec<u8>, FrameError> {
    read_frame_reporting(stream, limit_bytes, |_, _| {}).await
}

/// After each piece it reports the bytes received and the frame's size.
pub async fn read_frame_reporting(
    stream: &mut quinn::RecvStream,
    limit_bytes: usize,
    mut report: impl FnMut(usize, usize),
) -> Result<Vec<u8>, FrameError> {
    let size_bytes = stream.read_u32().await? as usize;
    if size_bytes > limit_bytes {
        return Err(FrameError::Oversized { size_bytes, limit_bytes });
    }
    let mut frame = Vec::new();
    while frame.len() < size_bytes {
        let received = frame.len();
        frame.resize(size_bytes.min(received + PIECE_BYTES), 0);
        AsyncReadExt::read_exact(stream, &mut frame[received..]).await?;
        report(frame.len(), size_bytes);
    }
    Ok(frame)
}

pub async fn write(stream: &mut quinn::SendStream, message: &impl Serialize) -> io::Result<()> {
    write_frame(stream, encode(message)).await
}

pub async fn read<T: DeserializeOwned>(stream: &mut quinn::RecvStream, limit_bytes: usize) -> Result<T, FrameError> {
    decode(&read_frame(stream, limit_bytes).await?)
}

/// For clients, so without a mission's script and areas, which tell where the enemy hides.
pub fn pack_scenario(scenario: &Scenario) -> Bytes {
    let mut public = scenario.clone();
    public.map.mission.iter_mut().for_each(|mission| mission.script = Script::default());
    zstd::encode_all(&*encode(&public), 0).expect("compressing in memory does not fail").into()
}

pub fn unpack_scenario(packed: &[u8]) -> Result<Scenario, FrameError> {
    decode(&unpack(packed, MAX_SCENARIO_BYTES).map_err(undecodable)?)
}

/// Unpacks zstd. Memory is taken as the bytes come, whatever size they claim.
pub fn unpack(packed: &[u8], limit_bytes: usize) -> io::Result<Vec<u8>> {
    let (mut unpacker, mut bytes) = (zstd::Decoder::with_buffer(packed)?, Vec::new());
    unpacker.window_log_max(MAX_WINDOW_LOG)?;
    let is_within = unpacker.take(limit_bytes as u64 + 1).read_to_end(&mut bytes)? <= limit_bytes;
    is_within.then_some(bytes).ok_or_else(|| io::ErrorKind::FileTooLarge.into())
}

pub(crate) fn undecodable(cause: impl ToString) -> FrameError {
    FrameError::Undecodable(cause.to_string())
}
