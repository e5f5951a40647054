//! Plays a film: keeps its clock, its sound and its picture together.

use std::sync::Arc;
use std::time::Duration;

use egui::{Color32, Rect, TextureHandle, TextureOptions, pos2};

use super::reel::Reel;
use super::{Film, FilmError};
use crate::audio::{Audio, Stream, Streaming};
use crate::{Image, ModelId, Scene};

/// The mixer's position moves in steps about this long. Between them the clock runs on the frames' time.
const SOUND_SLACK: Duration = Duration::from_millis(40);
/// When the pictures are decoded this late, the clock and the sound stop and wait for them.
const MOST_LAG: Duration = Duration::from_millis(200);
/// After a longer frame, as when the computer has slept, a film goes on from where it was.
const LONGEST_STEP: Duration = Duration::from_secs(1);

/// Call [`advance`](Self::advance) in every frame, and then show its picture. The sound stops when it is dropped.
pub struct Projector {
    /// It is off at first, whatever the file says.
    pub loops: bool,
    /// Of the sound, which plays on the music's bus.
    pub gain: f32,
    film: Film,
    /// `None` once the film has been skipped or has failed.
    reel: Option<Reel>,
    /// The time that the reel's earlier laps took.
    laps: Duration,
    position: Duration,
    picture: Arc<Image>,
    /// With the gain that it has.
    sound: Option<(Stream, f32)>,
    is_paused: bool,
    is_waiting: bool,
    failure: Option<FilmError>,
    /// The interface's copy of a picture.
    texture: Option<(TextureHandle, Arc<Image>)>,
}

impl Projector {
    /// It starts at once.
    pub fn new(film: &Film) -> Self {
        Self {
            loops: false,
            gain: 1.0,
            film: film.clone(),
            reel: Some(Reel::start(film)),
            laps: Duration::ZERO,
            position: Duration::ZERO,
            picture: film.first.clone(),
            sound: None,
            is_paused: false,
            is_waiting: true,
            failure: None,
            texture: None,
        }
    }

    pub fn play(&mut self) {
        self.is_paused = false;
    }

    pub fn pause(&mut self) {
        (self.is_paused, self.sound) = (true, None);
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Ends it now, even if it loops.
    pub fn skip(&mut self) {
        (self.reel, self.sound, self.position, self.is_waiting) = (None, None, self.film.duration, false);
    }

    /// Each picture is drawn over the last, so all those up to the place are decoded while the film waits.
    pub fn seek(&mut self, position: Duration) {
        if position < self.position || self.reel.is_none() {
            (self.reel, self.laps) = (Some(Reel::start(&self.film)), Duration::ZERO);
        }
        (self.position, self.sound, self.failure) = (position.min(self.film.duration), None, None);
        self.is_waiting = true;
    }

    pub fn position(&self) -> Duration {
        self.position
    }

    /// Whether it stands still until its picture has been decoded.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// It has played to its end, been skipped, or failed.
    pub fn is_over(&self) -> bool {
        self.reel.is_none() || (self.position == self.film.duration && !self.loops)
    }

    /// Damage inside a picture is found only when it is reached. The film ends there.
    pub fn failure(&self) -> Option<&FilmError> {
        self.failure.as_ref()
    }

    /// `seconds` is [`crate::Frame::elapsed`]. While the sound plays, the film keeps the sound's time.
    pub fn advance(&mut self, seconds: f32, audio: &mut Audio) {
        // A frame that began in a wait does not count: a game's first is long, and would eat the film's start.
        let seconds = if self.is_waiting { 0.0 } else { seconds };
        let lag = self.fetch_picture();
        self.is_waiting = lag.is_some_and(|lag| self.is_waiting || lag > MOST_LAG);
        if !(self.is_paused || self.is_waiting || self.is_over()) {
            self.run_clock(Duration::try_from_secs_f32(seconds).unwrap_or_default().min(LONGEST_STEP));
            self.fetch_picture();
        }
        if self.is_paused || self.is_waiting || self.is_over() {
            self.sound = None;
        } else if let Some(recording) = &self.film.sound {
            let streaming = Streaming { gain: self.gain, from: self.position, ..Streaming::default() };
            let (stream, gain) = self.sound.get_or_insert_with(|| (audio.stream(recording, streaming), self.gain));
            if std::mem::replace(gain, self.gain) != self.gain {
                stream.set_gain(self.gain);
            }
        }
    }

    pub fn picture(&self) -> &Arc<Image> {
        &self.picture
    }

    /// In place of the texture of one of a model's materials. [`crate::Model::screen`] makes such a model.
    pub fn show_on(&self, scene: &mut Scene, model: ModelId, material: u16) {
        scene.set_texture(model, material, self.picture.clone());
    }

    /// As large as it fits in the window, on black. What the interface paints afterwards is over it.
    pub fn fill_screen(&mut self, ui: &egui::Ui) {
        self.texture.take_if(|(_, shown)| !Arc::ptr_eq(shown, &self.picture));
        let (texture, _) = self.texture.get_or_insert_with(|| {
            let (mut fitting, most) = (self.picture.clone(), ui.input(|input| input.max_texture_side));
            while fitting.size.max_element() as usize > most {
                fitting = Arc::new(fitting.shrunk());
            }
            (ui.ctx().load_texture("film", fitting.to_egui(), TextureOptions::LINEAR), self.picture.clone())
        });
        let (window, size) = (ui.ctx().content_rect(), texture.resolution_vec2());
        let place = Rect::from_center_size(window.center(), size * (window.size() / size).min_elem());
        ui.painter().rect_filled(window, 0.0, Color32::BLACK);
        ui.painter().image(texture.id(), place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }

    fn run_clock(&mut self, elapsed: Duration) {
        let mut position = self.position + elapsed;
        if let Some((stream, _)) = self.sound.as_ref().filter(|(stream, _)| stream.is_playing()) {
            let heard = stream.position();
            position = position.clamp(heard.saturating_sub(SOUND_SLACK), heard + SOUND_SLACK).max(self.position);
        }
        while self.loops && position >= self.film.duration {
            (position, self.laps, self.sound) = (position - self.film.duration, self.laps + self.film.duration, None);
        }
        self.position = position.min(self.film.duration);
    }

    /// Returns how late the picture is, if it is not the one for the position.
    fn fetch_picture(&mut self) -> Option<Duration> {
        let time = self.laps + self.position.min(self.film.duration - Duration::from_nanos(1));
        match self.reel.as_ref()?.at(time) {
            Ok(None) => Some(time),
            Ok(Some(still)) => {
                let lag = time.checked_sub(still.until);
                // The pictures on the way to a new place are not shown.
                if lag.is_none() || !self.is_waiting {
                    self.picture = still.picture;
                }
                lag
            }
            Err(fault) => {
                let failure = self.failure.insert(FilmError { name: self.film.name.clone(), fault });
                tracing::warn!("{failure}");
                self.skip();
                None
            }
        }
    }
}
