//! What the game remembers of its player between runs.

mod palette;

use std::ops::RangeInclusive;

use independencia_engine::Video;
pub use palette::Palette;
use serde::{Deserialize, Serialize};

use crate::kept::Keepsake;
use crate::play::keymap::Keymap;
use crate::text::Language;

pub const VOLUMES: RangeInclusive<i32> = 0..=100;
/// From a crawl to faster than the eye can follow.
pub const SPEEDS: RangeInclusive<i32> = 25..=300;
/// A stick that must be pushed more than half way is broken.
pub const DEAD_ZONES: RangeInclusive<i32> = 0..=50;
/// Smaller cannot be read, and larger needs more than a screen of 1440 lines.
pub const INTERFACE_SCALES: RangeInclusive<i32> = 75..=200;

/// What is `None` has never been chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: Option<String>,
    pub language: Option<Language>,
    pub palette: Palette,
    pub frame_counter: bool,
    /// In the lists of replays and on the timeline.
    pub hide_spoilers: bool,
    pub video: Video,
    pub volume: Volumes,
    pub camera: CameraOptions,
    pub gamepad: GamepadOptions,
    pub keys: Keymap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Percent(pub i32);

/// The master volume scales the other three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub master: Percent,
    pub music: Percent,
    pub effects: Percent,
    pub interface: Percent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CameraOptions {
    pub pan_speed: Percent,
    pub zoom_speed: Percent,
    pub edge_pan: bool,
    pub zoom_to_cursor: bool,
    pub invert_zoom: bool,
    /// Keeps the pointer in the window during a match.
    pub confine_pointer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GamepadOptions {
    pub enabled: bool,
    pub rumble: bool,
    pub pointer_speed: Percent,
    /// The part of a stick's travel that does nothing.
    pub dead_zone: Percent,
}

impl Percent {
    /// 1 at 100 %.
    pub fn share(self) -> f32 {
        self.0 as f32 / 100.0
    }
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: Percent(100), music: Percent(70), effects: Percent(100), interface: Percent(100) }
    }
}

impl Default for CameraOptions {
    fn default() -> Self {
        Self {
            pan_speed: Percent(100),
            zoom_speed: Percent(100),
            edge_pan: true,
            zoom_to_cursor: true,
            invert_zoom: false,
            confine_pointer: true,
        }
    }
}

impl Default for GamepadOptions {
    fn default() -> Self {
        Self { enabled: true, rumble: true, pointer_speed: Percent(100), dead_zone: Percent(15) }
    }
}

impl Keepsake for Settings {
    const FILE_NAME: &str = "settings.toml";
    const VERSION: u32 = 1;

    fn tidy(written: &mut toml::Table) {
        let lower = |table: &mut toml::Table, key: &str| {
            if let Some(toml::Value::String(word)) = table.get_mut(key) {
                *word = word.trim().to_lowercase();
            }
        };
        lower(written, "language");
        lower(written, "palette");
        if let Some(toml::Value::Table(video)) = written.get_mut("video") {
            lower(video, "quality");
        }
    }

    fn mend(&mut self) {
        let Self { volume, camera, gamepad, video, .. } = self;
        let clamp = |value: &mut i32, range: RangeInclusive<i32>| *value = (*value).clamp(*range.start(), *range.end());
        for volume in [&mut volume.master, &mut volume.music, &mut volume.effects, &mut volume.interface] {
            clamp(&mut volume.0, VOLUMES);
        }
        for speed in [&mut camera.pan_speed, &mut camera.zoom_speed, &mut gamepad.pointer_speed] {
            clamp(&mut speed.0, SPEEDS);
        }
        clamp(&mut gamepad.dead_zone.0, DEAD_ZONES);
        video.interface_scale.iter_mut().for_each(|scale| clamp(scale, INTERFACE_SCALES));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use independencia_engine::Quality;

    use super::*;
    use crate::kept::{Kept, Trouble};

    fn open(text: impl AsRef<[u8]>) -> (tempfile::TempDir, Kept<Settings>, Option<Trouble>) {
        let data = tempfile::tempdir().unwrap();
        fs::write(data.path().join(Settings::FILE_NAME), text).unwrap();
        let (file, trouble) = Kept::open(data.path());
        (data, file, trouble)
    }

    #[test]
    fn every_field_of_version_one_is_kept() {
        let text = include_str!("../../../tests/golden/settings-1.toml");
        let (_data, file, trouble) = open(text);
        // A field that is unknown, or has another value when it is written back, would be named here.
        assert_eq!(trouble, None);
        let Settings { language, volume, camera, gamepad, video, .. } = file.value;
        assert_eq!((language, video.quality), (Some(Language::Es), Some(Quality::Medium)));
        assert_eq!([volume.music, camera.pan_speed, gamepad.dead_zone], [92, 150, 5].map(Percent));
    }

    #[test]
    fn version_one_is_read_as_an_editor_saves_it_and_written_back() {
        let (data, mut file, trouble) = open(
            "\u{feff}version = 1\r\nname = \"Muñoz\"\r\n\r\nlanguage = \"ES\"\r\npalette = \"red-green\"\r\n\
             [video]\r\nquality = \"Medium\"\r\nwindow_size = [1600, 900]\r\n[volume]\r\nmusic = 20\r\n",
        );
        let mut expected = Settings { name: Some("Muñoz".into()), palette: Palette::RedGreen, ..Settings::default() };
        (expected.language, expected.volume.music) = (Some(Language::Es), Percent(20));
        (expected.video.quality, expected.video.window_size) = (Some(Quality::Medium), Some([1600, 900]));
        assert_eq!((trouble, &file.value), (None, &expected));

        file.change(|settings| settings.camera.edge_pan = false).unwrap();
        expected.camera.edge_pan = false;
        let (file, trouble) = Kept::<Settings>::open(data.path());
        assert_eq!((trouble, file.value), (None, expected));
    }

    #[test]
    fn what_is_out_of_range_or_unknown_is_named_and_the_rest_is_used() {
        let (_data, file, trouble) = open(
            "version = 1\nname = \"Ana\"\n[volume]\nmaster = 900\nmusic = -3\nefects = 5\n[video]\ninterface_scale = 0",
        );
        let Settings { volume, video, name, .. } = file.value;
        assert_eq!((volume.master, volume.music, video.interface_scale), (Percent(100), Percent(0), Some(75)));
        assert_eq!(name.as_deref(), Some("Ana"));
        let named = ["video.interface_scale", "volume.efects", "volume.master", "volume.music"];
        assert_eq!(trouble, Some(Trouble::Mended(named.map(String::from).into())));
    }

    #[test]
    fn a_fault_of_syntax_is_named_by_its_line() {
        let (.., trouble) = open("version = 1\r\n\r\nname = Ana");
        assert!(
            matches!(&trouble, Some(Trouble::SetAside { cause, .. }) if cause.starts_with("line 3: ")),
            "{trouble:?}"
        );
    }

    #[test]
    fn a_newer_file_is_named_and_left_untouched() {
        let text = "version = 2\nname = [\"Ana\"]";
        let (data, mut file, trouble) = open(text);
        let path = data.path().join(Settings::FILE_NAME);
        assert!(matches!(trouble, Some(Trouble::LeftAlone(error)) if error.path == path));
        file.change(|settings| settings.name = Some("Luis".into())).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }

    #[test]
    fn every_broken_file_is_kept_aside_and_a_new_one_begun() {
        let data = tempfile::tempdir().unwrap();
        let texts: [&[u8]; 4] = [b"name = ", b"", b"\xff\xfev\0", b"version = 1\n[video]\nquality = \"ultra\""];
        let asides = texts.map(|text| {
            fs::write(data.path().join(Settings::FILE_NAME), text).unwrap();
            let (mut file, trouble) = Kept::<Settings>::open(data.path());
            let Some(Trouble::SetAside { aside, .. }) = trouble else { panic!("{trouble:?}") };
            file.change(|settings| settings.frame_counter = true).unwrap();
            assert!(Kept::<Settings>::open(data.path()).0.value.frame_counter);
            aside
        });
        assert_eq!(asides.map(|aside| fs::read(aside).unwrap()), texts);
    }
}
