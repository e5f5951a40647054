//! Runs a game with no window, on a clock and with input that the caller gives.

use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};

use super::adapter::{self, Gpu};
use super::driver::Driver;
use super::{Button, Display, Game, Gesture, GraphicsOptions, Key, StartError, WindowRequests};
use crate::Image;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Offscreen<G> {
    pub game: G,
    /// What the last frame asked of its window.
    pub requests: WindowRequests,
    driver: Driver,
    size: UVec2,
    scale: f32,
    started: Instant,
    events: Vec<egui::Event>,
    canvas: Option<(Gpu, wgpu::Texture)>,
}

impl<G: Game> Offscreen<G> {
    /// `size` is in pixels, and `scale` stands for the system's: 2 on a screen at 200 %.
    pub fn new(game: G, size: UVec2, scale: f32, options: &GraphicsOptions) -> Result<Self, StartError> {
        let instance = adapter::instance(wgpu::InstanceDescriptor::new_without_display_handle());
        let video = game.video();
        let gpu = Gpu::open(&instance, |_| true, options, &video)?;
        gpu.be_strict();
        let target = target(&gpu, size)?;
        let mut offscreen = Self::without_painting(game, size, scale);
        offscreen.driver.draw_with(&gpu, FORMAT, options.quality.or(video.quality));
        offscreen.canvas = Some((gpu, target));
        Ok(offscreen)
    }

    /// Lays frames out and needs no graphics adapter. It cannot draw them.
    pub fn without_painting(mut game: G, size: UVec2, scale: f32) -> Self {
        let driver = Driver::new(&mut game);
        let (requests, started) = (WindowRequests::default(), driver.last_frame);
        Self { game, requests, driver, size, scale, started, events: Vec::new(), canvas: None }
    }

    pub fn context(&self) -> &egui::Context {
        &self.driver.context
    }

    pub fn display(&self) -> &Display {
        &self.driver.display
    }

    /// All that the last frame's interface paints, back to front.
    pub fn shapes(&self) -> &[egui::epaint::ClippedShape] {
        &self.driver.shapes
    }

    /// The text that the last frame's interface paints, a line for each piece.
    pub fn words(&self) -> String {
        let text = |clipped: &egui::epaint::ClippedShape| match &clipped.shape {
            egui::Shape::Text(text) => Some(format!("{}\n", text.galley.text())),
            _ => None,
        };
        self.shapes().iter().filter_map(text).collect()
    }

    /// As a player who drags the window's corner, or takes it to another monitor.
    pub fn resize(&mut self, size: UVec2, scale: f32) -> Result<(), StartError> {
        if let Some((gpu, texture)) = &mut self.canvas {
            *texture = target(gpu, size)?;
        }
        (self.size, self.scale) = (size, scale);
        Ok(())
    }

    /// The next frame sees it.
    pub fn send(&mut self, gesture: Gesture) {
        let Driver { input, context, last_frame, .. } = &mut self.driver;
        input.take(&gesture, *last_frame, context);
        self.events.extend(gesture.to_egui(input.last_pointer(), input.modifiers()));
    }

    pub fn click(&mut self, button: Button, at: Vec2) {
        for gesture in [Gesture::Move(at), Gesture::ButtonDown(button), Gesture::ButtonUp(button)] {
            self.send(gesture);
        }
    }

    pub fn press(&mut self, key: Key) {
        self.send(Gesture::KeyDown(key, None));
        self.send(Gesture::KeyUp(key));
    }

    /// Moves the clock on and runs one frame, without drawing it.
    pub fn frame(&mut self, elapsed: Duration) {
        let now = self.driver.last_frame + elapsed;
        self.driver.fit(self.size.into(), self.scale, self.game.video().interface_scale);
        let points = self.size.as_vec2() / (self.scale * self.driver.context.zoom_factor());
        let mut raw = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points.to_array().into())),
            time: Some((now - self.started).as_secs_f64()),
            events: std::mem::take(&mut self.events),
            focused: self.driver.input.is_focused(),
            ..Default::default()
        };
        raw.viewports.entry(raw.viewport_id).or_default().native_pixels_per_point = Some(self.scale);
        (self.requests, _) = self.driver.frame(&mut self.game, raw, now);
    }

    /// Runs frames at 60 a second, without drawing them.
    pub fn play_for(&mut self, seconds: f32) {
        (0..(seconds * 60.0).ceil() as u32).for_each(|_| self.frame(Duration::from_secs(1) / 60));
    }

    /// Draws the last frame, and returns when the adapter has finished it.
    ///
    /// # Panics
    /// If this was made [`without_painting`](Self::without_painting).
    pub fn draw(&mut self) -> Result<(), StartError> {
        self.start_drawing();
        self.finish_drawing()
    }

    /// The first half of [`draw`](Self::draw), which hands the frame to the driver.
    pub fn start_drawing(&mut self) -> crate::Workload {
        let (_, target) = self.canvas.as_ref().expect("this was made to paint");
        self.driver.draw(&self.game, target);
        self.driver.workload()
    }

    pub fn finish_drawing(&mut self) -> Result<(), StartError> {
        finish(&self.canvas.as_ref().expect("this was made to paint").0)?;
        self.game.presented();
        Ok(())
    }

    /// Draws the last frame, as [`draw`](Self::draw) does, and reads it back.
    pub fn picture(&mut self) -> Result<Image, StartError> {
        self.draw()?;
        let (gpu, target) = self.canvas.as_ref().expect("this was made to paint");
        let row_bytes = (self.size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture"),
            size: u64::from(row_bytes) * u64::from(self.size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        finish(gpu)?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| StartError::GraphicsLost(error.to_string()))?;
        let rows = bytes.chunks(row_bytes as usize);
        let texels = rows.flat_map(|row| &row.as_chunks::<4>().0[..self.size.x as usize]);
        let texels = texels.map(|&[red, green, blue, _]| [red, green, blue, u8::MAX]).collect();
        Ok(Image { size: self.size, texels })
    }
}

fn target(gpu: &Gpu, size: UVec2) -> Result<wgpu::Texture, StartError> {
    if size.min_element() == 0 || size.max_element() > gpu.largest_texture() {
        return Err(StartError::BadSize { most: gpu.largest_texture() });
    }
    Ok(gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("offscreen"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    }))
}

fn finish(gpu: &Gpu) -> Result<(), StartError> {
    let waited = gpu.device.poll(wgpu::PollType::wait_indefinitely());
    let failure = waited.err().map(|error| error.to_string()).or(gpu.lost().cloned());
    failure.map_or(Ok(()), |cause| Err(StartError::GraphicsLost(cause)))
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::*;
    use crate::{Frame, InputEvent, Quality, Scene};

    /// Shows one red picture that can be clicked, and notes what reaches the world.
    #[derive(Default)]
    struct Probe {
        red: Option<egui::TextureHandle>,
        clicks: u32,
        presses: Vec<Vec2>,
        seconds: f32,
        screen: Vec2,
    }

    impl Game for Probe {
        fn set_up(&mut self, interface: &egui::Context) {
            let black = egui::ColorImage::filled([2, 2], egui::Color32::BLACK);
            let red = self.red.insert(interface.load_texture("red", black, egui::TextureOptions::NEAREST));
            red.set_partial(
                [1, 0],
                egui::ColorImage::filled([1, 2], egui::Color32::RED),
                egui::TextureOptions::NEAREST,
            );
        }

        fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
            (self.seconds, self.screen) = (self.seconds + frame.elapsed, frame.screen);
            for event in frame.input.events() {
                if let InputEvent::Press { at, .. } = event {
                    self.presses.push(*at);
                }
            }
            egui::Area::new(egui::Id::unique("red")).fixed_pos([0.0, 0.0]).fade_in(false).show(ui.ctx(), |ui| {
                let image = egui::Image::new((self.red.as_ref().unwrap().id(), egui::Vec2::splat(400.0)));
                self.clicks += u32::from(ui.add(image.sense(egui::Sense::click())).clicked());
            });
        }

        fn scene(&self) -> Option<&Scene> {
            None
        }
    }

    #[test]
    fn clicks_go_to_the_interface_or_the_world_in_points_at_any_scale() {
        for (size, scale) in [(uvec2(1280, 720), 1.0), (uvec2(1920, 1080), 1.5), (uvec2(2560, 1440), 2.0)] {
            let mut offscreen = Offscreen::without_painting(Probe::default(), size, scale);
            (0..2).for_each(|_| offscreen.frame(Duration::from_millis(250)));
            for at in [vec2(390.0, 390.0), vec2(410.0, 390.0)] {
                offscreen.click(Button::Left, at);
                offscreen.frame(Duration::from_millis(250));
            }
            let Probe { clicks, presses, seconds, screen, .. } = offscreen.game;
            assert_eq!((clicks, presses, seconds, screen), (1, vec![vec2(410.0, 390.0)], 1.0, vec2(1280.0, 720.0)));
        }
    }

    #[test]
    fn the_interface_keeps_its_pictures_when_the_renderer_is_replaced() {
        let mut offscreen = Offscreen::new(Probe::default(), uvec2(330, 180), 1.0, &Default::default()).unwrap();
        for quality in [Quality::Medium, Quality::Low] {
            (0..2).for_each(|_| offscreen.frame(Duration::from_millis(20)));
            let picture = offscreen.picture().unwrap();
            assert_eq!([25, 75].map(|x| picture.texels[50 * 330 + x]), [[0, 0, 0, 255], [255, 0, 0, 255]]);
            offscreen.driver.draw_with(&offscreen.canvas.as_ref().unwrap().0, FORMAT, Some(quality));
        }
    }
}
