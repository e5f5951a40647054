//! Watching a replay.

use independencia_engine::{Frame, InputEvent, Key};
use independencia_link::Playback;

use crate::battlefield::Battlefield;
use crate::play::camera::CameraRig;
use crate::play::keymap::Keymap;
use crate::text::{Text, clock};

const SKIP_TICKS: u32 = 10 * independencia_world::TICKS_PER_SECOND;

pub struct Watch {
    playback: Playback,
    camera: CameraRig,
}

impl Watch {
    pub fn new(playback: Playback, field: &mut Battlefield) -> Self {
        field.reset(None);
        Self { playback, camera: CameraRig::over(field.land.surface(field.land.size() / 2.0)) }
    }

    pub fn frame(&mut self, frame: &Frame, field: &mut Battlefield) {
        let playback = &mut self.playback;
        for &event in frame.input.events() {
            self.camera.take(event, frame.screen);
            let InputEvent::Key { key, .. } = event else { continue };
            match key {
                Key::Space => playback.set_paused(!playback.is_paused()),
                Key::Equal => playback.set_speed(playback.speed() * 2.0),
                Key::Minus => playback.set_speed(playback.speed() / 2.0),
                Key::Period => playback.step(1),
                Key::Comma => playback.step(-1),
                Key::PageDown => playback.seek(playback.tick().saturating_add(SKIP_TICKS)),
                Key::PageUp => playback.seek(playback.tick().saturating_sub(SKIP_TICKS)),
                _ => {}
            }
        }
        field.play_back(playback, frame.elapsed);
        self.camera.steer(Keymap::default().held(frame.input), None, frame.screen, frame.elapsed);
        self.camera.settle(frame.elapsed, frame.screen, &field.land);
        field.draw(self.camera.lens(frame.screen), frame.detail, |_, _, _, _| {});
    }

    pub fn banner(&self, text: &Text) -> String {
        let (playback, last) = (&self.playback, self.playback.range().map_or(0, |range| *range.end()));
        let speed = text.with("hud-speed", &[("percent", (playback.speed() * 100.0).into())]);
        playback.fault().map_or(format!("{} / {} · {speed}", clock(playback.tick()), clock(last)), ToString::to_string)
    }
}
