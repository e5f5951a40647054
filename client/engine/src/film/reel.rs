//! Decodes a film on a thread of its own, a few pictures ahead of the one that is wanted, and round again at its end.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, ImageResult, Limits};

use super::survey::Format;
use super::{Film, FilmFault, Source, shown_for};
use crate::Image;

/// The one that is shown, and enough more to ride out a picture that is slow to decode.
pub const HELD_PICTURES: usize = 4;

#[derive(Clone)]
pub struct Still {
    pub picture: Arc<Image>,
    /// When it gives way to the next, counting on through every lap.
    pub until: Duration,
}

/// The thread ends soon after this is dropped. Nothing waits for it.
pub struct Reel(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    has_room: Condvar,
}

#[derive(Default)]
struct State {
    stills: VecDeque<Still>,
    wanted: Duration,
    fault: Option<FilmFault>,
    is_dropped: bool,
}

/// The decoders panic on some damaged files.
fn guarded<T>(decode: impl FnOnce() -> ImageResult<T>) -> Result<T, FilmFault> {
    match catch_unwind(AssertUnwindSafe(decode)) {
        Ok(decoded) => decoded.map_err(|error| FilmFault::Damaged(error.to_string())),
        Err(_) => Err(FilmFault::Damaged("the file is damaged".into())),
    }
}

/// Each picture, and how long it is shown.
pub fn pictures(
    source: &Source,
    format: Format,
) -> Result<impl Iterator<Item = Result<(Image, Duration), FilmFault>> + use<>, FilmFault> {
    let reader = source.reader()?;
    let mut frames = guarded(|| {
        Ok(match format {
            Format::WebP => WebPDecoder::new(reader)?.into_frames(),
            Format::Gif => GifDecoder::new(reader)?.into_frames(),
            Format::Png => PngDecoder::with_limits(reader, Limits::default())?.apng()?.into_frames(),
        })
    })?;
    let unpacked = |frame: image::Frame| {
        let image = Image { size: frame.buffer().dimensions().into(), texels: frame.buffer().as_chunks().0.to_vec() };
        (image, shown_for(frame.delay()))
    };
    Ok(std::iter::from_fn(move || guarded(|| Ok(frames.next().transpose()?.map(unpacked))).transpose()))
}

impl State {
    fn forget_the_past(&mut self) {
        while self.stills.len() > 1 && self.stills[0].until <= self.wanted {
            self.stills.pop_front();
        }
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn decode(&self, film: &Film) -> Result<(), FilmFault> {
        let mut until = Duration::ZERO;
        loop {
            let end_of_lap = until + film.duration;
            for decoded in pictures(&film.source, film.format)? {
                let (picture, shown_for) = decoded?;
                until += shown_for;
                let mut state = self.state();
                state.stills.push_back(Still { picture: Arc::new(picture), until });
                state.forget_the_past();
                let is_full = |state: &mut State| state.stills.len() >= HELD_PICTURES && !state.is_dropped;
                if self.has_room.wait_while(state, is_full).unwrap_or_else(PoisonError::into_inner).is_dropped {
                    return Ok(());
                }
            }
            if until != end_of_lap {
                return Err(FilmFault::Damaged("they are not the ones that the file lists".into()));
            }
        }
    }
}

impl Reel {
    pub fn start(film: &Film) -> Self {
        let shared = Arc::new(Shared::default());
        let (film, theirs) = (film.clone(), shared.clone());
        let decode = move || {
            let fault = theirs.decode(&film).err();
            theirs.state().fault = fault;
        };
        if let Err(error) = std::thread::Builder::new().name("film".into()).spawn(decode) {
            shared.state().fault = Some(error.into());
        }
        Self(shared)
    }

    /// The picture for a time, which must not be before the last that was asked for. While the thread is behind it is
    /// an earlier one, or none. A fault is told only when the pictures before it have been shown.
    pub fn at(&self, time: Duration) -> Result<Option<Still>, FilmFault> {
        let mut state = self.0.state();
        state.wanted = time;
        state.forget_the_past();
        self.0.has_room.notify_one();
        match (state.stills.front(), &state.fault) {
            (still, Some(fault)) if still.is_none_or(|still| still.until <= time) => Err(fault.clone()),
            (still, _) => Ok(still.cloned()),
        }
    }

    #[cfg(test)]
    pub fn held(&self) -> usize {
        self.0.state().stills.len()
    }
}

impl Drop for Reel {
    fn drop(&mut self) {
        self.0.state().is_dropped = true;
        self.0.has_room.notify_one();
    }
}
