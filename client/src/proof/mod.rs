//! Proofreads screens: lays each out in both languages and at three scales, and fails on what a player could not read.
//!
//! Set `INDEPENDENCIA_PROOFS` to a folder to have a picture of each saved there.

mod bench;
mod faults;
mod screens;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use independencia_engine::glam::{UVec2, uvec2, vec2};
use independencia_engine::{Button, Frame, Game, Gesture, Key, Offscreen, Scene, Video, egui};

pub use self::bench::Bench;
pub use self::faults::LONG_NAME;
use self::faults::Layout;
use crate::text::{Language, Text};
use crate::ui::{attention, theme};

/// Each one's name, the window's size, the system's scale and the player's.
const WINDOWS: [(&str, UVec2, f32, Option<i32>); 3] = [
    ("720p", uvec2(1280, 720), 1.0, None),
    ("system-200", uvec2(2560, 1440), 2.0, None),
    ("player-200", uvec2(2560, 1440), 1.0, Some(200)),
];
/// Panels take some frames to find their sizes, and pages to fade in.
const SETTLING_FRAMES: u32 = 5;
const FRAME: Duration = Duration::from_millis(100);
/// Only a test that has failed waits this long for a server or another thread.
const PATIENCE: Duration = Duration::from_secs(240);

/// A game that can be proofread.
pub trait Subject: Game {
    fn set_language(&mut self, language: Language);
}

/// Proofreads one screen, which `show` lays out in every frame. Its name is for its pictures; part its words by spaces.
#[track_caller]
pub fn screen(name: &str, show: impl FnMut(&mut Frame, &egui::Context, &Text)) {
    Sitting::of_screen(show).proofread(name);
}

pub struct Screen<F>(F, Text);

/// A game with no window, for a test to drive and proofread as it goes.
pub struct Sitting<G> {
    pub window: Offscreen<Observed<G>>,
    paints: bool,
}

pub struct Observed<G> {
    pub subject: G,
    layout: Layout,
    scale: Option<i32>,
    shows_scene: bool,
}

fn picture_folder() -> Option<PathBuf> {
    std::env::var_os("INDEPENDENCIA_PROOFS").map(PathBuf::from)
}

impl<F: FnMut(&mut Frame, &egui::Context, &Text)> Sitting<Screen<F>> {
    pub fn of_screen(show: F) -> Self {
        Self::new(Screen(show, Text::new(Language::En)), false)
    }
}

impl<G: Subject> Sitting<G> {
    /// Painting takes longer, and also finds words that cannot be seen against what lies behind them.
    pub fn new(subject: G, paints: bool) -> Self {
        let (observed, (_, size, scale, _)) = (
            Observed { subject, layout: Layout::default(), scale: None, shows_scene: picture_folder().is_some() },
            WINDOWS[0],
        );
        let paints = paints || picture_folder().is_some();
        let window = match paints {
            true => Offscreen::new(observed, size, scale, &Default::default()).unwrap(),
            false => Offscreen::without_painting(observed, size, scale),
        };
        let mut sitting = Self { window, paints };
        sitting.settle();
        sitting
    }

    pub fn subject(&mut self) -> &mut G {
        &mut self.window.game.subject
    }

    pub fn settle(&mut self) {
        (0..SETTLING_FRAMES).for_each(|_| self.window.frame(FRAME));
    }

    /// Runs frames, at about the pace of a real clock, until the condition holds.
    #[track_caller]
    pub fn until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self) {
            assert!(Instant::now() < deadline, "it never came to be; the screen says {:?}", self.words());
            std::thread::sleep(FRAME / 4);
            self.window.frame(FRAME / 4);
        }
        self.settle();
    }

    /// All that is written on panels and pages.
    pub fn words(&self) -> Vec<&str> {
        self.window.game.layout.words().collect()
    }

    pub fn says(&self, words: &str) -> bool {
        self.words().iter().any(|written| written.contains(words))
    }

    /// The last place where exactly this is written.
    pub fn place_of(&self, words: &str) -> Option<egui::Pos2> {
        self.window.game.layout.place_of(words)
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) {
        let Some(at) = self.place_of(words) else { panic!("no {words:?} in {:?}", self.words()) };
        self.window.send(Gesture::Move(vec2(at.x, at.y)));
        self.window.frame(FRAME);
        self.window.click(Button::Left, vec2(at.x, at.y));
        self.window.frame(FRAME);
        self.window.send(Gesture::Leave);
        self.settle();
    }

    pub fn press(&mut self, keys: impl IntoIterator<Item = Key>) {
        for key in keys {
            self.window.press(key);
            self.settle();
        }
    }

    /// Leaves the game in English at 720p.
    #[track_caller]
    pub fn proofread(&mut self, name: &str) {
        let faults = self.faults(name);
        assert!(faults.is_empty(), "{name}:\n{}", faults.join("\n"));
    }

    fn faults(&mut self, name: &str) -> Vec<String> {
        let mut faults = Vec::new();
        for language in [Language::Es, Language::En] {
            self.subject().set_language(language);
            for (window, size, scale, chosen_scale) in WINDOWS.into_iter().rev() {
                self.window.resize(size, scale).unwrap();
                self.window.game.scale = chosen_scale;
                self.window.game.shows_scene = picture_folder().is_some() && size == WINDOWS[0].1;
                self.settle();
                let mut found = self.window.game.layout.faults(self.window.context(), self.window.shapes());
                // Both ways of doubling the scale come to the same picture.
                if self.paints && chosen_scale.is_none() && (scale == 1.0 || language == Language::Es) {
                    let picture = self.window.picture().unwrap();
                    found.extend(self.window.game.layout.unseen(&picture, scale));
                    if let Some(folder) = picture_folder() {
                        std::fs::create_dir_all(&folder).unwrap();
                        let file = format!("{name}-{language:?}-{window}.png").to_lowercase().replace(' ', "-");
                        std::fs::write(folder.join(file), picture.to_png()).unwrap();
                    }
                }
                faults.extend(found.into_iter().map(|fault| format!("{language:?}, {window}: {fault}")));
            }
        }
        faults
    }
}

impl<G: Game> Game for Observed<G> {
    fn set_up(&mut self, interface: &egui::Context) {
        self.subject.set_up(interface);
    }

    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
        self.subject.frame(frame, ui);
        self.layout = Layout::of(ui.ctx());
    }

    // The scene is most of the cost of a picture, and none of what is checked.
    fn scene(&self) -> Option<&Scene> {
        self.subject.scene().filter(|_| self.shows_scene)
    }

    fn video(&self) -> Video {
        Video { interface_scale: self.scale, ..self.subject.video() }
    }
}

impl<F: FnMut(&mut Frame, &egui::Context, &Text)> Game for Screen<F> {
    fn set_up(&mut self, interface: &egui::Context) {
        theme::apply(interface);
    }

    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
        self.1.spell_keys(&Default::default(), frame.input);
        (self.0)(frame, ui.ctx(), &self.1);
        attention::paint(ui.ctx());
    }

    fn scene(&self) -> Option<&Scene> {
        None
    }
}

impl<F: FnMut(&mut Frame, &egui::Context, &Text)> Subject for Screen<F> {
    fn set_language(&mut self, language: Language) {
        self.1 = Text::new(language);
    }
}
