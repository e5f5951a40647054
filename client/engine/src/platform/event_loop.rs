//! Opens the window and runs a game's frames in it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::vec2;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{CursorGrabMode, Fullscreen, Window, WindowId};

use super::graphics::Graphics;
use super::{Frame, Game, GraphicsOptions, Input, Quality, StartError, WindowRequests};
use crate::render::{Interface, Renderer};

/// The size that interfaces are laid out for. In a smaller or a much larger window they are scaled.
const DESIGN_SIZE: LogicalSize<f32> = LogicalSize::new(1280.0, 720.0);
const SMALLEST_SIZE: LogicalSize<f32> = LogicalSize::new(640.0, 360.0);
/// The interface grows only once the window is this many times the size that it was laid out for.
const ROOM_BEFORE_GROWING: f32 = 1.25;
/// A software renderer would take every core for ever if it were let.
const SOFTWARE_FRAME: Duration = Duration::from_millis(33);
/// A hidden window still keeps up with its game.
const HIDDEN_FRAME: Duration = Duration::from_millis(100);
/// Low quality chooses models as if they were this much smaller.
const LOW_DETAIL: f32 = 0.6;

struct Host<'a, G> {
    title: String,
    options: GraphicsOptions,
    game: &'a mut G,
    open: Option<OpenWindow>,
    failure: Option<StartError>,
}

struct OpenWindow {
    renderer: Renderer,
    graphics: Graphics,
    interface: egui_winit::State,
    window: Arc<Window>,
    input: Input,
    last_frame: Instant,
    hidden: bool,
    pointer_confined: bool,
}

/// Returns when the window is closed or the game asks to quit.
pub fn run(title: &str, options: GraphicsOptions, game: &mut impl Game) -> Result<(), StartError> {
    let event_loop = EventLoop::new().map_err(|error| no_display(&error))?;
    let mut host = Host { title: title.to_owned(), options, game, open: None, failure: None };
    event_loop.run_app(&mut host).map_err(|error| no_display(&error))?;
    host.failure.map_or(Ok(()), Err)
}

/// winit starts its messages with a place in its own source, which means nothing to a player.
fn no_display(error: &dyn std::error::Error) -> StartError {
    let message = error.to_string();
    let cause = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    StartError::NoDisplay(cause.map_or(message.as_str(), |(_, cause)| cause).to_owned())
}

impl<G: Game> Host<'_, G> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<OpenWindow, StartError> {
        let attributes = Window::default_attributes()
            .with_title(&self.title)
            .with_inner_size(DESIGN_SIZE)
            .with_min_inner_size(SMALLEST_SIZE);
        let window = Arc::new(event_loop.create_window(attributes).map_err(|error| no_display(&error))?);
        let graphics = Graphics::new(window.clone(), event_loop.owned_display_handle(), &self.options)?;
        let renderer = Renderer::new(&graphics.device, &graphics.queue, graphics.config.format, graphics.quality);
        let context = egui::Context::default();
        context.options_mut(|options| options.zoom_with_keyboard = false);
        self.game.set_up(&context);
        let largest = graphics.device.limits().max_texture_dimension_2d as usize;
        let interface = egui_winit::State::new(context, egui::ViewportId::ROOT, &window, None, None, Some(largest));
        let (input, last_frame) = (Input::default(), Instant::now());
        Ok(OpenWindow {
            renderer,
            graphics,
            interface,
            window,
            input,
            last_frame,
            hidden: false,
            pointer_confined: false,
        })
    }
}

impl<G: Game> ApplicationHandler for Host<'_, G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(event_loop) {
                Ok(open) => self.open = Some(open),
                Err(error) => {
                    self.failure = Some(error);
                    event_loop.exit();
                }
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        let _ = open.interface.on_window_event(&open.window, &event);
        let context = open.interface.egui_ctx();
        open.input.take(&event, egui_winit::pixels_per_point(context, &open.window), context);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Occluded(hidden) => open.hidden = hidden,
            _ => {}
        }
    }

    // Frames run from here, not from redraw requests, which some systems withhold from a hidden window.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = self.open.as_mut().filter(|_| !event_loop.exiting()) else { return };
        if matches!(event_loop.control_flow(), ControlFlow::WaitUntil(due) if Instant::now() < due) {
            return;
        }
        let (requests, drawn) = open.frame(self.game);
        let pause = match (drawn, open.graphics.is_software) {
            (false, _) => HIDDEN_FRAME,
            (true, true) => SOFTWARE_FRAME,
            (true, false) => Duration::ZERO,
        };
        event_loop.set_control_flow(ControlFlow::WaitUntil(open.last_frame + pause));
        self.failure = open.graphics.lost().cloned().map(StartError::GraphicsLost);
        if requests.quit || self.failure.is_some() {
            event_loop.exit();
        }
    }

    // The surface must go while the display connection is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}

impl OpenWindow {
    /// Also says whether anything was drawn.
    fn frame(&mut self, game: &mut impl Game) -> (WindowRequests, bool) {
        // Waiting for the screen comes first, so that the frame is made from the freshest state.
        let target = if self.hidden { None } else { self.graphics.next_frame() };
        let now = Instant::now();
        let elapsed = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32();
        let context = self.interface.egui_ctx().clone();
        self.fit_interface(&context);

        let detail = if self.graphics.quality == Quality::Low { LOW_DETAIL } else { 1.0 };
        let (input, window) = (&mut self.input, &self.window);
        let mut requests = WindowRequests::default();
        let mut elapsed = Some(elapsed);
        let mut output = context.run_ui(self.interface.take_egui_input(window), |ui| {
            let size = ui.ctx().content_rect().size();
            let (screen, detail) = (vec2(size.x, size.y), detail * ui.pixels_per_point());
            // egui may lay a frame out twice. Time passes, and input arrives, only the first time.
            let elapsed = elapsed.take().unwrap_or(0.0);
            let mut frame = Frame { input, now, elapsed, screen, detail, window: WindowRequests::default() };
            game.frame(&mut frame, ui);
            requests.confine_pointer = frame.window.confine_pointer;
            requests.toggle_full_screen |= frame.window.toggle_full_screen;
            requests.quit |= frame.window.quit;
            input.end_frame();
        });
        self.interface.handle_platform_output(window, output.platform_output);
        self.grant(requests);

        let drawn = target.is_some();
        let pixels_per_point = output.pixels_per_point;
        self.renderer.update_textures(&mut output.textures_delta, |renderer| {
            let Some(target) = target else {
                // Uploads wait for a submission, and must not pile up while nothing is drawn.
                self.graphics.queue.submit([]);
                return;
            };
            let primitives = context.tessellate(output.shapes, pixels_per_point);
            renderer.draw(&target.texture, game.scene(), &Interface { primitives, pixels_per_point });
            self.graphics.queue.present(target);
            game.presented();
            tracing::trace!(ms = now.elapsed().as_millis(), "frame presented");
        });
        (requests, drawn)
    }

    fn fit_interface(&self, context: &egui::Context) {
        let size: LogicalSize<f32> = self.window.inner_size().to_logical(self.window.scale_factor());
        let room = (size.width / DESIGN_SIZE.width).min(size.height / DESIGN_SIZE.height);
        if room > 0.0 {
            context.set_zoom_factor(room.clamp(0.25, 1.0).max(room / ROOM_BEFORE_GROWING));
        }
    }

    fn grant(&mut self, requests: WindowRequests) {
        let confine = requests.confine_pointer && self.input.is_focused();
        if std::mem::replace(&mut self.pointer_confined, confine) != confine
            && let Err(error) =
                self.window.set_cursor_grab(if confine { CursorGrabMode::Confined } else { CursorGrabMode::None })
        {
            tracing::debug!(%error, "the pointer is left free");
        }
        if requests.toggle_full_screen {
            self.window.set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
        }
    }
}
