//! Puts the player's settings into force, and keeps them.

use std::time::{Duration, Instant};

use independencia_engine::{Frame, GraphicsOptions, Video, egui};

use super::App;
use crate::kept::Trouble;
use crate::play::bindings::Command;
use crate::screens::settings::{SettingsPage, confirm};
use crate::settings::Settings;
use crate::text::{Language, Text};

/// Long enough for a monitor to find its new mode, and for the player to find the button.
const TRIAL: Duration = Duration::from_secs(15);
/// A slider that is dragged is saved once, and a quality that brings the driver down is never saved at all.
const SAVING_DELAY: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Preferences {
    /// What the window follows. It differs from what is saved during a trial, and where the command line says so.
    pub video: Video,
    /// It lies over whatever it was opened from.
    pub page: Option<SettingsPage>,
    /// What to go back to unless the player confirms that they can see, and when.
    trial: Option<(Video, Instant)>,
    save_at: Option<Instant>,
    /// The adapter that the player has been told is gone.
    missed: Option<String>,
}

impl Preferences {
    /// Safe mode leaves out every saved choice, since any of them may be what keeps the game from starting.
    pub fn new(saved: &Video, options: &GraphicsOptions) -> Self {
        let mut video = if options.safe_mode { Video::default() } else { saved.clone() };
        (video.adapter, video.quality) = (options.adapter.clone().or(video.adapter), options.quality.or(video.quality));
        Self { video, ..Self::default() }
    }

    /// A video mode that has not been confirmed is given up.
    pub fn close(&mut self) {
        self.page = None;
        if let Some((before, _)) = self.trial.take() {
            self.video = before;
        }
    }
}

impl App {
    pub(super) fn follow_settings(&mut self, frame: &Frame) {
        self.settings.value.palette.put_in_use();
        self.text.spell_keys(&self.settings.value.keys, frame.input);
        let is_rebinding = self.preferences.page.as_ref().is_some_and(SettingsPage::is_rebinding);
        if self.settings.value.keys.was_pressed(frame.input, Command::FullScreen) && !is_rebinding {
            self.preferences.video.full_screen ^= true;
            self.settings.value.video.full_screen = self.preferences.video.full_screen;
            self.preferences.save_at = Some(frame.now + SAVING_DELAY);
        }
        if self.preferences.save_at.is_some_and(|due| due <= frame.now) {
            self.save_settings();
        }
    }

    /// Call it before the game ends too.
    pub fn save_settings(&mut self) {
        if self.preferences.save_at.take().is_some() {
            let latest = self.settings.value.clone();
            self.remember(|settings| *settings = latest);
        }
    }

    /// Call it early in a frame: by then the window has followed the last one's choices.
    pub(super) fn miss_adapter(&mut self, frame: &Frame) {
        let gone = self.preferences.video.adapter.clone().filter(|wanted| !frame.display.is_on(wanted));
        if let Some(wanted) = gone.as_deref().filter(|_| gone != self.preferences.missed) {
            let values = [("wanted", wanted.into()), ("used", frame.display.adapter.as_str().into())];
            let words = self.text.with("settings-adapter-gone", &values);
            tracing::warn!("{words}");
            self.notices.add(words);
        }
        self.preferences.missed = gone;
    }

    pub(super) fn show_settings(&mut self, frame: &Frame, context: &egui::Context) {
        if let Some((before, until)) = self.preferences.trial.take() {
            let left = until.saturating_duration_since(frame.now);
            match confirm(context, &self.text, left.as_secs() + 1).or(left.is_zero().then_some(false)) {
                None => self.preferences.trial = Some((before, until)),
                Some(false) => self.preferences.video = before,
                Some(true) => {
                    self.settings.value.video = self.preferences.video.clone();
                    self.preferences.save_at = Some(frame.now);
                }
            }
        } else if let Some(page) = &mut self.preferences.page {
            let (video, language) = (self.preferences.video.clone(), Some(self.text.language));
            let shown = Settings { video, language, ..self.settings.value.clone() };
            let mut wanted = shown.clone();
            if page.show(frame, context, &self.text, &mut wanted) {
                self.preferences.page = None;
            }
            if wanted != shown {
                self.adopt(&shown, wanted, frame.now);
            }
        }
    }

    /// What the command line chose for this run is saved only if the player has changed it.
    fn adopt(&mut self, shown: &Settings, mut wanted: Settings, now: Instant) {
        self.preferences.video = wanted.video.clone();
        let is_risky = shown.video.on_screen_of(wanted.video.clone()) != shown.video;
        self.preferences.trial = is_risky.then(|| (shown.video.clone(), now + TRIAL));
        if is_risky || wanted.video == shown.video {
            wanted.video = self.settings.value.video.clone();
        }
        match wanted.language.filter(|_| wanted.language != shown.language) {
            Some(language) => self.speak(language),
            None => wanted.language = self.settings.value.language,
        }
        (self.settings.value, self.preferences.save_at) = (wanted, Some(now + SAVING_DELAY));
    }

    pub(super) fn speak(&mut self, language: Language) {
        let default_name = std::mem::replace(&mut self.text, Text::new(language)).get("menu-default-name");
        if self.connect.name == default_name {
            self.connect.name = self.text.get("menu-default-name");
        }
    }
}

/// `file` is `settings` or `record`.
pub fn report_trouble(text: &Text, file: &str, trouble: Trouble) -> String {
    let words = match trouble {
        Trouble::LeftAlone(error) => text.with(&format!("failed-{file}"), &[("cause", error.to_string().into())]),
        Trouble::SetAside { cause, aside } => {
            let values = [("cause", cause.into()), ("file", aside.display().to_string().into())];
            text.with(&format!("failed-{file}-aside"), &values)
        }
        Trouble::Mended(fields) => text.with(&format!("failed-{file}-fields"), &[("fields", fields.join(", ").into())]),
    };
    tracing::warn!("{words}");
    words
}
