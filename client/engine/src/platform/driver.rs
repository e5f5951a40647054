//! One frame of a game, the same in a window and without one.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use egui::epaint::{ClippedShape, ImageData, ImageDelta};
use glam::{Vec2, vec2};

use super::adapter::Gpu;
use super::pad_keys::PadKeys;
use super::{Display, Frame, Game, Input, Quality, WindowRequests};
use crate::render::{Interface, Renderer};

/// Interfaces are laid out for this many points, and never given fewer unless the window is tiny.
pub const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);
/// Left to itself, the interface grows only once the window is this many times the size that it was laid out for.
const ROOM_BEFORE_GROWING: f32 = 1.25;
/// Below this no letter can be read, and a smaller scale would only make more of them.
const SMALLEST_ZOOM: f32 = 0.25;

pub struct Driver {
    pub context: egui::Context,
    pub input: Input,
    pub display: Display,
    pub last_frame: Instant,
    /// What the last frame laid out.
    pub shapes: Vec<ClippedShape>,
    /// While the gamepad works the interface.
    pad_keys: Option<PadKeys>,
    renderer: Option<Renderer>,
    /// A copy of the interface's pictures, from which a new renderer starts.
    textures: HashMap<egui::TextureId, ImageDelta>,
    not_uploaded: egui::TexturesDelta,
}

fn zoom(room: f32, percent: Option<i32>) -> f32 {
    let wanted = percent.map_or((room / ROOM_BEFORE_GROWING).max(1.0), |percent| percent as f32 / 100.0);
    wanted.min(room).max(SMALLEST_ZOOM)
}

impl Driver {
    pub fn new(game: &mut impl Game) -> Self {
        let context = egui::Context::default();
        context.options_mut(|options| options.zoom_with_keyboard = false);
        game.set_up(&context);
        Self {
            context,
            input: Input::default(),
            display: Display::default(),
            last_frame: Instant::now(),
            shapes: Vec::new(),
            pad_keys: None,
            renderer: None,
            textures: HashMap::new(),
            not_uploaded: egui::TexturesDelta::default(),
        }
    }

    /// Draws with this adapter and quality from now on.
    pub fn draw_with(&mut self, gpu: &Gpu, format: wgpu::TextureFormat, quality: Option<Quality>) {
        gpu.describe(quality, &mut self.display);
        tracing::info!(adapter = self.display.adapter, quality = ?self.display.quality, "graphics chosen");
        self.renderer = Some(Renderer::new(&gpu.device, &gpu.queue, format, self.display.quality));
        self.not_uploaded.clear();
        self.textures.iter().for_each(|(&id, whole)| self.not_uploaded.push(id, whole.clone()));
    }

    /// Scales the interface to a window of so many pixels. `scale` is the system's, and `percent` the player's.
    pub fn fit(&mut self, size: [u32; 2], scale: f32, percent: Option<i32>) {
        if !size.contains(&0) {
            let room = (glam::UVec2::from(size).as_vec2() / scale / DESIGN_SIZE).min_element();
            (self.display.size, self.display.room) = (size, room);
            self.context.options_mut(|options| options.zoom_factor = zoom(room, percent));
        }
    }

    pub fn frame(
        &mut self,
        game: &mut impl Game,
        mut raw: egui::RawInput,
        now: Instant,
    ) -> (WindowRequests, egui::PlatformOutput) {
        self.upload(|_| {});
        let mut elapsed = Some((now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32());
        self.input.pad.options = game.gamepad();
        raw.events.extend(self.pad_keys.iter_mut().flat_map(|keys| keys.events(&self.input.pad, now)));
        let (input, display) = (&mut self.input, &self.display);
        let mut requests = WindowRequests::default();
        let output = self.context.run_ui(raw, |ui| {
            let size = ui.ctx().content_rect().size();
            let (screen, detail) = (vec2(size.x, size.y), display.quality.detail() * ui.pixels_per_point());
            // egui may lay a frame out twice. Time passes, and input arrives, only the first time.
            let elapsed = elapsed.take().unwrap_or(0.0);
            let window = std::mem::take(&mut requests);
            let mut frame = Frame { input, display, now, elapsed, screen, detail, window };
            game.frame(&mut frame, ui);
            requests = frame.window;
            input.end_frame();
        });
        (self.shapes, self.not_uploaded) = (output.shapes, output.textures_delta);
        self.copy_textures();
        self.pad_keys = requests.pad_works_interface.then(|| self.pad_keys.take().unwrap_or_default());
        (requests, output.platform_output)
    }

    /// Paints the last frame.
    pub fn draw(&mut self, game: &impl Game, target: &wgpu::Texture) {
        let pixels_per_point = self.context.pixels_per_point();
        let primitives = self.context.tessellate(self.shapes.clone(), pixels_per_point);
        self.upload(|renderer| renderer.draw(target, game.scene(), &Interface { primitives, pixels_per_point }));
    }

    pub fn workload(&self) -> crate::Workload {
        self.renderer.as_ref().map(|renderer| renderer.workload).unwrap_or_default()
    }

    fn upload(&mut self, then: impl FnOnce(&mut Renderer)) {
        match &mut self.renderer {
            Some(renderer) => renderer.update_textures(&mut self.not_uploaded, then),
            None => self.not_uploaded.clear(),
        }
    }

    fn copy_textures(&mut self) {
        for (&id, changes) in &self.not_uploaded.set {
            for change in changes {
                match (change.pos, self.textures.get_mut(&id)) {
                    (Some(at), Some(whole)) => patch(&mut whole.image, at, &change.image),
                    _ => _ = self.textures.insert(id, change.clone()),
                }
            }
        }
        self.not_uploaded.free.iter().for_each(|id| _ = self.textures.remove(id));
    }
}

fn patch(ImageData::Color(whole): &mut ImageData, [x, y]: [usize; 2], ImageData::Color(part): &ImageData) {
    let width = whole.width();
    let rows = Arc::make_mut(whole).pixels_mut().chunks_mut(width).skip(y);
    for (row, new) in rows.zip(part.pixels().chunks(part.width().max(1))) {
        row[x..x + new.len()].copy_from_slice(new);
    }
}

impl Drop for Driver {
    // egui takes a change to a texture that is dropped unread for a fault.
    fn drop(&mut self) {
        self.not_uploaded.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interface_is_never_scaled_beyond_the_room_for_it() {
        assert_eq!([0.5, 1.0, 1.2, 2.5].map(|room| zoom(room, None)), [0.5, 1.0, 1.0, 2.0]);
        assert_eq!([1.0, 1.5, 3.0].map(|room| zoom(room, Some(200))), [1.0, 1.5, 2.0]);
        assert_eq!([75, 0, -40].map(|percent| zoom(1.0, Some(percent))), [0.75, SMALLEST_ZOOM, SMALLEST_ZOOM]);
    }
}
