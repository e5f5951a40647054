use glam::{Vec2, uvec2, vec3};
use image::codecs::{gif::GifEncoder, webp::WebPEncoder};
use image::{Delay, ExtendedColorType, RgbaImage};

use super::reel::{HELD_PICTURES, Reel};
use super::*;
use crate::audio::tests::{wait_until, wav};
use crate::audio::{Audio, Levels, Mixer, Volumes};
use crate::{Atmosphere, Frame, Game, Lens, Model, ModelId, Offscreen, Placement, Scene};

/// Makes a file from its pictures' delays in milliseconds.
type Encoder = fn(&[u16]) -> Vec<u8>;

const SIZE: UVec2 = uvec2(8, 4);
const FORMATS: [Encoder; 3] = [webp, gif, apng];
const STEP: Duration = Duration::from_millis(10);

/// A picture's blue is its number.
fn picture(number: usize) -> RgbaImage {
    RgbaImage::from_pixel(SIZE.x, SIZE.y, image::Rgba([255, 0, number as u8, 255]))
}

fn gif(delays: &[u16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let frame = |(number, &delay): (usize, &u16)| {
        image::Frame::from_parts(picture(number), 0, 0, Delay::from_numer_denom_ms(delay.into(), 1))
    };
    GifEncoder::new(&mut bytes).encode_frames(delays.iter().enumerate().map(frame)).unwrap();
    bytes
}

fn apng(delays: &[u16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIZE.x, SIZE.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(delays.len() as u32, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (number, &delay) in delays.iter().enumerate() {
        writer.set_frame_delay(delay, 1000).unwrap();
        writer.write_image_data(&picture(number)).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

fn still_webp(number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    WebPEncoder::new_lossless(&mut bytes).encode(&picture(number), SIZE.x, SIZE.y, ExtendedColorType::Rgba8).unwrap();
    bytes
}

fn webp(delays: &[u16]) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let size = [SIZE.x as u8 - 1, 0, 0, SIZE.y as u8 - 1, 0, 0];
    let mut body =
        [b"WEBP", &chunk(b"VP8X", &[&[0x12, 0, 0, 0], &size[..]].concat())[..], &chunk(b"ANIM", &[0; 6])].concat();
    for (number, delay) in delays.iter().enumerate() {
        let parts: [&[u8]; 5] = [&[0; 6], &size, &delay.to_le_bytes(), &[0, 2], &still_webp(number)[12..]];
        body.extend(chunk(b"ANMF", &parts.concat()));
    }
    chunk(b"RIFF", &body)
}

fn film(bytes: Vec<u8>) -> Film {
    Film::from_bytes("test.film", bytes).unwrap()
}

struct Booth {
    projector: Projector,
    audio: Audio,
    mixer: Mixer,
}

impl Booth {
    fn new(film: &Film) -> Self {
        let (audio, mixer) = Audio::offline(Volumes::FULL);
        let mut booth = Self { projector: Projector::new(film), audio, mixer };
        booth.after(700, 0);
        booth
    }

    /// Lets so many milliseconds pass, and then no more until a picture shows.
    fn after(&mut self, milliseconds: u32, number: u8) {
        self.projector.advance(milliseconds as f32 / 1000.0, &mut self.audio);
        wait_until(|| {
            self.projector.advance(0.0, &mut self.audio);
            !self.projector.is_waiting() && self.projector.picture().texels[0][2] == number
        });
    }

    /// Mixes a step of sound, in a frame that claims to have lasted so long.
    fn listen(&mut self, seconds: f32) -> f32 {
        let samples = self.mixer.render(STEP);
        self.projector.advance(seconds, &mut self.audio);
        samples[samples.len() - 1][0]
    }
}

#[test]
fn each_picture_shows_for_its_own_time_in_every_format() {
    for format in FORMATS {
        let film = film(format(&[40, 300, 0, 60]));
        assert_eq!((film.duration().as_millis(), film.first_picture().size), (500, SIZE));
        let mut booth = Booth::new(&film);
        for (milliseconds, number) in [(39, 0), (2, 1), (298, 1), (2, 2), (98, 2), (2, 3), (58, 3)] {
            booth.after(milliseconds, number);
            assert!(!booth.projector.is_over());
        }
        booth.after(900, 3);
        assert!(booth.projector.is_over() && booth.projector.failure().is_none());
    }
}

#[test]
fn a_film_pauses_loops_seeks_and_is_skipped() {
    let mut booth = Booth::new(&film(gif(&[100; 5])));
    booth.projector.loops = true;
    booth.after(150, 1);
    booth.projector.pause();
    booth.after(200, 1);
    booth.projector.seek(Duration::from_millis(420));
    booth.after(200, 4);
    assert_eq!(booth.projector.position().as_millis(), 420);
    booth.projector.play();
    booth.after(300, 2);
    booth.after(900, 1);
    assert!(!booth.projector.is_over());
    booth.projector.skip();
    assert!(booth.projector.is_over());
    booth.projector.seek(Duration::from_millis(310));
    booth.after(0, 3);
    assert!(!booth.projector.is_over());
}

#[test]
fn the_picture_keeps_the_sounds_time_whatever_the_frames_say() {
    // The sound's level says how far it has got: a tenth for each second.
    let ramp: Vec<i16> = (0..16_000).map(|sample| (sample * 32_768 / 80_000) as i16).collect();
    let film = film(apng(&[100; 20])).with_sound(Recording::open(wav(1, 8000, &ramp)).unwrap());
    for frame_seconds in [0.0, 0.05] {
        let mut booth = Booth::new(&film);
        let play_until = |booth: &mut Booth, seconds: f32| {
            let mut heard = 0.0;
            wait_until(|| {
                heard = booth.listen(frame_seconds) * 10.0;
                heard > seconds && (booth.projector.position().as_secs_f32() - heard).abs() < 0.06
            });
            assert!(heard < seconds + 0.3, "{heard}");
        };
        play_until(&mut booth, 0.5);
        booth.projector.pause();
        booth.mixer.render(20 * STEP);
        assert_eq!(Levels::of(&booth.mixer.render(STEP)).peak, f32::NEG_INFINITY);
        booth.projector.seek(Duration::from_millis(1200));
        booth.projector.play();
        play_until(&mut booth, 1.3);
        wait_until(|| booth.listen(0.01) == 0.0 && booth.projector.is_over());
    }
}

#[test]
fn a_film_goes_on_after_its_sound_and_each_lap_starts_the_sound_again() {
    let mut booth = Booth::new(&film(webp(&[100; 4])).with_sound(Recording::open(wav(1, 8000, &[8192; 800])).unwrap()));
    booth.projector.loops = true;
    for _ in 0..2 {
        wait_until(|| booth.listen(0.01) > 0.2);
        wait_until(|| booth.listen(0.01) == 0.0 && booth.projector.position().as_millis() > 300);
    }
}

#[test]
fn a_long_film_is_never_held_beyond_a_few_pictures() {
    let reel = Reel::start(&film(webp(&[20; 3000])));
    for seconds in [0, 30, 59, 61] {
        let time = Duration::from_secs(seconds);
        wait_until(|| reel.at(time).unwrap().is_some_and(|still| still.until > time) && reel.held() >= HELD_PICTURES);
        std::thread::sleep(STEP);
        assert_eq!((reel.held(), reel.at(time).unwrap().unwrap().until), (HELD_PICTURES, time + 2 * STEP));
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    for whole in FORMATS.map(|format| format(&[50; 3])) {
        for length in 12..whole.len() {
            assert_eq!(Film::from_bytes("cut", &whole[..length]).err().unwrap().fault, FilmFault::CutShort, "{length}");
        }
    }
}

#[test]
fn an_absurd_file_is_refused_by_name_with_the_cause() {
    let with = |mut bytes: Vec<u8>, at: usize, new: &[u8]| {
        bytes[at..at + new.len()].copy_from_slice(new);
        bytes
    };
    for (bytes, words) in [
        (Vec::new(), "not WebP, GIF or PNG"),
        (b"a list of scenes to shoot".to_vec(), "not WebP, GIF or PNG"),
        (Image::placeholder().to_png(), "not animated"),
        (still_webp(0), "not animated"),
        (with(gif(&[50]), 6, &[255; 4]), "65535 by 65535"),
        (with(apng(&[50]), 16, &[0; 4]), "0 by 4"),
        (with(webp(&[50]), 24, &[255; 3]), "16777216 by 4"),
        (webp(&[u16::MAX; 1400]), "24 hours"),
    ] {
        let error = Film::from_bytes("intro.film", bytes).err().unwrap().to_string();
        assert!(error.contains("intro.film") && error.contains(words), "{error}");
    }
    assert!(Film::open("no such.gif").err().unwrap().to_string().contains("no such.gif"));
}

#[test]
fn damage_to_any_byte_is_refused_or_ends_the_film_or_is_harmless() {
    let (mut audio, _mixer) = Audio::offline(Volumes::FULL);
    for whole in FORMATS.map(|format| format(&[50; 2])) {
        let (mut refused, mut failed) = (0, 0);
        for at in 0..whole.len() {
            let Ok(film) = Film::from_bytes("worn", [&whole[..at], &[!whole[at]], &whole[at + 1..]].concat()) else {
                refused += 1;
                continue;
            };
            let mut projector = Projector::new(&film);
            projector.seek(film.duration());
            wait_until(|| {
                projector.advance(0.0, &mut audio);
                !projector.is_waiting()
            });
            failed += usize::from(projector.failure().is_some_and(|failure| failure.name == "worn"));
        }
        assert!(refused > 0 && failed > 0, "{refused} {failed}");
    }
}

#[test]
fn a_file_plays_from_the_disk_and_fails_by_name_if_it_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("news.gif");
    std::fs::write(&path, gif(&[100; 3])).unwrap();
    let film = Film::open(&path).unwrap();
    Booth::new(&film).after(250, 2);
    std::fs::write(&path, gif(&[100])).unwrap();
    let mut booth = Booth::new(&film);
    wait_until(|| booth.listen(0.1) == 0.0 && booth.projector.is_over());
    assert!(booth.projector.failure().unwrap().to_string().contains("news.gif"));
}

struct Cinema {
    booth: Booth,
    scene: Scene,
    /// Without one the film fills the window.
    screen: Option<ModelId>,
}

impl Game for Cinema {
    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
        self.scene.begin(Lens::new(vec3(5.0, 0.0, 0.0), vec3(-1.0, 0.0, 0.0), 1.0, frame.screen), 0.0, 1.0);
        let Some(screen) = self.screen else { return self.booth.projector.fill_screen(ui) };
        self.booth.projector.show_on(&mut self.scene, screen, 0);
        self.scene.place(screen, &Placement { is_lit: false, ..Placement::at(glam::Vec3::ZERO) });
    }

    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }
}

#[test]
fn a_film_is_drawn_on_the_whole_screen_in_its_own_shape_and_on_a_model() {
    let film = film(webp(&[100; 3]));
    let cinema = Cinema { booth: Booth::new(&film), scene: Scene::new(Atmosphere::DAY), screen: None };
    let mut offscreen = Offscreen::new(cinema, uvec2(64, 64), 1.0, &Default::default()).unwrap();
    let look = |offscreen: &mut Offscreen<Cinema>, milliseconds, number| {
        offscreen.game.booth.after(milliseconds, number);
        offscreen.frame(STEP);
        let picture = offscreen.picture().unwrap();
        [(32, 32), (1, 18), (32, 14)].map(|(x, y)| picture.texels[y * 64 + x])
    };
    assert_eq!(look(&mut offscreen, 0, 0), [[255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 0, 255]]);
    assert_eq!(look(&mut offscreen, 110, 1)[0], [255, 0, 1, 255]);
    let model = Model::screen(Vec2::ONE, film.first_picture().clone());
    offscreen.game.screen = Some(offscreen.game.scene.add_model(&model));
    let [middle, beside, _] = look(&mut offscreen, 100, 2);
    assert!(middle == [255, 0, 2, 255] && beside[2] > 150, "{middle:?} {beside:?}");
}
