//! Video: animated WebP, GIF and APNG, with a sound track.
//!
//! A [`Film`] is a file that has been checked. A [`Projector`] plays it, on a model or on the whole screen.

mod projector;
mod reel;
mod survey;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
pub use projector::Projector;

use self::survey::{Format, Survey};
use crate::Image;
use crate::audio::Recording;

/// Takes 4K video. A projector holds about eight pictures, which at this size are 64 MB each.
const MAX_SIDE: u32 = 4096;
/// A file that claims more has damaged timings.
const MAX_HOURS: u64 = 24;

#[derive(Clone, Debug, thiserror::Error)]
#[error("the film {name} cannot be played: {fault}")]
pub struct FilmError {
    pub name: String,
    pub fault: FilmFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FilmFault {
    #[error("{0}")]
    Unreadable(String),
    #[error("it is not WebP, GIF or PNG")]
    UnknownFormat,
    #[error("it is not animated")]
    NotAnimated,
    #[error("it is cut short")]
    CutShort,
    #[error("it is {} by {} pixels, and a side may be 1 to {MAX_SIDE}", .0.x, .0.y)]
    Size(UVec2),
    #[error("it lasts more than {MAX_HOURS} hours")]
    TooLong,
    #[error("its pictures cannot be decoded: {0}")]
    Damaged(String),
}

/// It holds only its first picture, and its sound as it was stored. Clones share them.
#[derive(Clone)]
pub struct Film {
    name: String,
    source: Source,
    format: Format,
    duration: Duration,
    first: Arc<Image>,
    sound: Option<Recording>,
}

#[derive(Clone)]
enum Source {
    File(PathBuf),
    Bytes(Arc<[u8]>),
}

trait Reader: BufRead + Seek {}

impl<T: BufRead + Seek> Reader for T {}

impl From<io::Error> for FilmFault {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::CutShort } else { Self::Unreadable(error.to_string()) }
    }
}

impl Source {
    fn reader(&self) -> io::Result<Box<dyn Reader>> {
        Ok(match self {
            Self::File(path) => Box::new(BufReader::new(File::open(path)?)),
            Self::Bytes(bytes) => Box::new(Cursor::new(bytes.clone())),
        })
    }
}

impl Film {
    /// The file is read again as it plays, and is never all in memory.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FilmError> {
        let path = path.as_ref();
        Self::checked(path.display().to_string(), Source::File(path.to_owned()))
    }

    /// `name` is what errors call it.
    pub fn from_bytes(name: &str, bytes: impl Into<Arc<[u8]>>) -> Result<Self, FilmError> {
        Self::checked(name.to_owned(), Source::Bytes(bytes.into()))
    }

    /// None of the formats holds sound, so it comes apart. It starts with the first picture and is cut at the last.
    pub fn with_sound(self, sound: Recording) -> Self {
        Self { sound: Some(sound), ..self }
    }

    pub fn duration(&self) -> Duration {
        self.duration
    }

    pub fn first_picture(&self) -> &Arc<Image> {
        &self.first
    }

    fn checked(name: String, source: Source) -> Result<Self, FilmError> {
        let check = || {
            let Survey { format, duration } = Survey::of(&mut source.reader()?)?;
            let (first, _) = reel::pictures(&source, format)?.next().ok_or(FilmFault::NotAnimated)??;
            Ok((format, duration, Arc::new(first)))
        };
        match check() {
            Ok((format, duration, first)) => Ok(Self { name, source, format, duration, first, sound: None }),
            Err(fault) => Err(FilmError { name, fault }),
        }
    }
}

/// Many files give no delay, or next to none, and count on browsers to show such a picture for a tenth of a second.
fn shown_for(delay: image::Delay) -> Duration {
    Some(Duration::from(delay)).filter(|delay| delay.as_millis() > 10).unwrap_or(Duration::from_millis(100))
}
