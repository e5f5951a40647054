//! Reads Ogg Vorbis, WAV and MP3. Kira's own reader spins for ever on a stream that is shorter than its header says.

use std::convert::Infallible;
use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

/// A decoded minute takes 23 MB. What is longer should stream.
const MAX_SOUND_SECONDS: u64 = 60;
/// All that sound cards and editors use.
const SAMPLE_RATES: RangeInclusive<u32> = 4_000..=384_000;
/// Stands in for a packet of a stream that cannot be read.
const GAP_FRAMES: usize = 1024;

#[derive(Debug, thiserror::Error)]
pub enum AudioError {
    #[error("it cannot be read as Ogg Vorbis, WAV or MP3: {0}")]
    Unreadable(#[from] Error),
    #[error("it holds no sound")]
    Empty,
    #[error("it has {0} channels, and only mono and stereo are played")]
    Channels(usize),
    #[error("its sample rate of {0} Hz is outside {SAMPLE_RATES:?}")]
    SampleRate(u32),
    #[error("it lasts {0} seconds, and an effect may last at most {MAX_SOUND_SECONDS}")]
    TooLong(u64),
}

/// A short sound, decoded whole. Clones share its samples.
#[derive(Clone)]
pub struct Sound(pub(super) StaticSoundData);

/// A long sound, decoded as it plays. Clones share its bytes.
#[derive(Clone)]
pub struct Recording {
    bytes: Arc<[u8]>,
    sample_rate: u32,
    frames: usize,
}

impl Sound {
    pub fn decode(bytes: impl Into<Arc<[u8]>>) -> Result<Self, AudioError> {
        let recording = Recording::open(bytes)?;
        if recording.duration() > Duration::from_secs(MAX_SOUND_SECONDS) {
            return Err(AudioError::TooLong(recording.duration().as_secs()));
        }
        Ok(Self::from_samples(recording.sample_rate, recording.samples()?))
    }

    /// Samples are left and right, from -1 to 1.
    pub fn from_samples(sample_rate: u32, samples: impl IntoIterator<Item = [f32; 2]>) -> Self {
        let frames = samples.into_iter().map(|[left, right]| Frame::new(left, right)).collect();
        Self(StaticSoundData { sample_rate, frames, settings: StaticSoundSettings::default(), slice: None })
    }

    pub fn duration(&self) -> Duration {
        self.0.duration()
    }
}

impl Recording {
    /// Measures it by its packets, which are read but not decoded.
    pub fn open(bytes: impl Into<Arc<[u8]>>) -> Result<Self, AudioError> {
        let bytes = bytes.into();
        let (mut reader, mut frames) = (Reader::open(&bytes)?, 0_usize);
        while let Some(packet) = reader.next_packet()? {
            frames = frames.saturating_add(packet.dur.get() as usize);
        }
        if frames == 0 {
            return Err(AudioError::Empty);
        }
        Ok(Self { bytes, sample_rate: reader.sample_rate, frames })
    }

    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.frames as f64 / f64::from(self.sample_rate))
    }

    /// All of it, left and right.
    pub fn samples(&self) -> Result<Vec<[f32; 2]>, AudioError> {
        let (mut reader, mut samples) = (Reader::open(&self.bytes)?, Vec::new());
        while let Some(packet) = reader.next_packet()? {
            samples.extend(reader.decode(&packet)?.iter().map(|frame| [frame.left, frame.right]));
        }
        Ok(samples)
    }

    pub(super) fn decoder(&self) -> Decoder {
        Decoder { recording: self.clone(), reader: None }
    }
}

/// Symphonia panics on some damaged files.
fn guarded<T>(read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or(Err(Error::DecodeError("it is damaged")))
}

struct Reader {
    format: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track_id: u32,
    sample_rate: u32,
}

impl Reader {
    fn open(bytes: &Arc<[u8]>) -> Result<Self, AudioError> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
        let probe = symphonia::default::get_probe();
        let format = guarded(|| probe.probe(&Default::default(), source, Default::default(), Default::default()))?;
        let track = format.default_track(TrackType::Audio).ok_or(AudioError::Empty)?;
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(AudioError::Empty)?;
        let sample_rate = parameters.sample_rate.unwrap_or(0);
        if !SAMPLE_RATES.contains(&sample_rate) {
            return Err(AudioError::SampleRate(sample_rate));
        }
        let channels = parameters.channels.as_ref().map_or(0, |channels| channels.count());
        if !matches!(channels, 1 | 2) {
            return Err(AudioError::Channels(channels));
        }
        let codec = guarded(|| symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default()))?;
        Ok(Self { track_id: track.id, format, codec, sample_rate })
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        loop {
            match guarded(|| self.format.next_packet()) {
                Ok(Some(packet)) if packet.track_id != self.track_id => {}
                // Programs that write to a pipe cannot go back to put the true length in the header.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
                other => return other,
            }
        }
    }

    fn decode(&mut self, packet: &Packet) -> Result<Vec<Frame>, Error> {
        let mut planes: Vec<Vec<f32>> = Vec::new();
        guarded(|| self.codec.decode(packet).map(|decoded| decoded.copy_to_vecs_planar(&mut planes)))?;
        let (Some(left), Some(right)) = (planes.first(), planes.last()) else { return Ok(Vec::new()) };
        // One wild sample of a floating-point file would silence the limiter for good.
        let tame = |&sample: &f32| if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 };
        Ok(left.iter().zip(right).map(|(left, right)| Frame::new(tame(left), tame(right))).collect())
    }

    /// Returns the frame that it has got to, which is at or before the one asked for.
    fn seek(&mut self, frame: usize) -> Option<usize> {
        let to = SeekTo::Timestamp { ts: Timestamp::new(frame.try_into().ok()?), track_id: self.track_id };
        let reached = guarded(|| self.format.seek(SeekMode::Accurate, to)).ok()?.actual_ts.get();
        self.codec.reset();
        Some(usize::try_from(reached).unwrap_or(0).min(frame))
    }
}

/// Feeds a stream, on the stream's own thread. Damage plays as silence.
pub(super) struct Decoder {
    recording: Recording,
    /// `None` at the start.
    reader: Option<Reader>,
}

impl Decoder {
    fn reader(&mut self) -> Option<&mut Reader> {
        self.reader = self.reader.take().or_else(|| Reader::open(&self.recording.bytes).ok());
        self.reader.as_mut()
    }
}

impl kira::sound::streaming::Decoder for Decoder {
    type Error = Infallible;

    fn sample_rate(&self) -> u32 {
        self.recording.sample_rate
    }

    fn num_frames(&self) -> usize {
        self.recording.frames
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
        let frames = self.reader().and_then(|reader| {
            let packet = reader.next_packet().ok()??;
            reader.decode(&packet).ok()
        });
        Ok(frames.unwrap_or_else(|| vec![Frame::ZERO; GAP_FRAMES]))
    }

    /// A loop starts afresh, which unlike a seek is exact to the sample.
    fn seek(&mut self, frame: usize) -> Result<usize, Infallible> {
        let reached = if frame > 0 { self.reader().and_then(|reader| reader.seek(frame)) } else { None };
        self.reader.take_if(|_| reached.is_none());
        Ok(reached.unwrap_or(0))
    }
}
