//! Opens the window and runs a game's frames in it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::CursorIcon;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{CursorGrabMode, Icon, Window, WindowId};

use super::driver::Driver;
use super::surface::Surface;
use super::{Game, Gesture, GraphicsOptions, Key, StartError, Video, WindowRequests, key_labels, placing};
use crate::gamepad::Gamepads;

/// A software renderer would take every core for ever if it were let.
const SOFTWARE_FRAME: Duration = Duration::from_millis(33);
/// A hidden window still keeps up with its game.
const HIDDEN_FRAME: Duration = Duration::from_millis(100);
/// An adapter that stops working is opened again, unless it has just been: that one would only stop again.
const TRIAL_OF_AN_ADAPTER: Duration = Duration::from_secs(10);

struct Host<'a, G> {
    title: String,
    options: GraphicsOptions,
    game: &'a mut G,
    open: Option<OpenWindow>,
    failure: Option<StartError>,
}

struct OpenWindow {
    driver: Driver,
    gamepads: Gamepads,
    /// `None` only between one adapter and the next, since a window can have but one surface.
    surface: Option<Surface>,
    surface_made: Instant,
    interface: egui_winit::State,
    window: Arc<Window>,
    video: Video,
    /// The size that the player left the window at, to go back to when no other is chosen.
    free_size: PhysicalSize<u32>,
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
        let icon = self.game.icon();
        let icon = icon.and_then(|icon| Icon::from_rgba(icon.texels.concat(), icon.size.x, icon.size.y).ok());
        let attributes = Window::default_attributes()
            .with_title(&self.title)
            .with_window_icon(icon)
            .with_inner_size(placing::USUAL_SIZE)
            .with_min_inner_size(placing::SMALLEST_SIZE);
        // A desktop finds the window's launcher by this name, and under Wayland its icon too. X11 shares the setting.
        #[cfg(target_os = "linux")]
        let attributes = {
            let name = self.title.to_lowercase();
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, &name, &name)
        };
        let window = Arc::new(event_loop.create_window(attributes).map_err(|error| no_display(&error))?);
        let (driver, video) = (Driver::new(self.game), self.game.video());
        placing::place(&window, &video);
        let context = driver.context.clone();
        let interface = egui_winit::State::new(context, egui::ViewportId::ROOT, &window, None, None, None);
        let mut open = OpenWindow {
            driver,
            gamepads: Gamepads::default(),
            surface: None,
            surface_made: Instant::now(),
            interface,
            free_size: placing::USUAL_SIZE.to_physical(window.scale_factor()),
            window,
            video,
            hidden: false,
            pointer_confined: false,
        };
        open.open_adapter(event_loop, &self.options)?;
        open.look_around();
        Ok(open)
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<(), StartError> {
        let Some(open) = &mut self.open else { return Ok(()) };
        open.follow(event_loop, &mut self.options, self.game.video())?;
        let pause = open.frame(event_loop, self.game);
        event_loop.set_control_flow(ControlFlow::WaitUntil(open.driver.last_frame + pause));
        match open.surface.as_ref().and_then(|surface| surface.gpu().lost()) {
            None => Ok(()),
            Some(cause) if open.surface_made.elapsed() < TRIAL_OF_AN_ADAPTER => {
                Err(StartError::GraphicsLost(cause.clone()))
            }
            Some(_) => open.open_adapter(event_loop, &self.options),
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: StartError) {
        self.failure = Some(error);
        event_loop.exit();
    }
}

impl<G: Game> ApplicationHandler for Host<'_, G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(event_loop) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        let _ = open.interface.on_window_event(&open.window, &event);
        let Driver { context, input, .. } = &mut open.driver;
        if let Some(gesture) = Gesture::of(&event, egui_winit::pixels_per_point(context, &open.window)) {
            input.take(&gesture, Instant::now(), context);
        }
        match event {
            WindowEvent::CloseRequested if !self.game.may_close() => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Occluded(hidden) => open.hidden = hidden,
            WindowEvent::Focused(true) => open.look_around(),
            _ => {}
        }
    }

    // Frames run from here, not from redraw requests, which some systems withhold from a hidden window.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let is_early = matches!(event_loop.control_flow(), ControlFlow::WaitUntil(due) if Instant::now() < due);
        if !is_early
            && !event_loop.exiting()
            && let Err(error) = self.frame(event_loop)
        {
            self.fail(event_loop, error);
        }
    }

    // The surface must go while the display connection is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}

impl OpenWindow {
    fn open_adapter(&mut self, event_loop: &ActiveEventLoop, options: &GraphicsOptions) -> Result<(), StartError> {
        self.surface = None;
        let surface = Surface::new(self.window.clone(), event_loop.owned_display_handle(), options, &self.video)?;
        self.driver.draw_with(surface.gpu(), surface.format(), options.quality.or(self.video.quality));
        self.interface.set_max_texture_side(surface.gpu().largest_texture() as usize);
        (self.surface, self.surface_made) = (Some(surface), Instant::now());
        Ok(())
    }

    /// The monitor and the keyboard's layout may have changed while the player was elsewhere.
    fn look_around(&mut self) {
        self.driver.display.modes = placing::modes(&self.window);
        self.driver.input.learn_labels(key_labels::of_layout());
        let top_row = [Key::KeyQ, Key::KeyW, Key::KeyE, Key::KeyR, Key::KeyT, Key::KeyY];
        tracing::debug!(top_row = top_row.map(|key| self.driver.input.label(key)).concat(), "keyboard");
    }

    /// A choice that the player makes replaces the command line's.
    fn follow(
        &mut self,
        event_loop: &ActiveEventLoop,
        options: &mut GraphicsOptions,
        video: Video,
    ) -> Result<(), StartError> {
        let (before, video) = (std::mem::replace(&mut self.video, video), &self.video);
        let shape = |video: &Video| (video.full_screen, video.full_screen_size, video.window_size);
        if shape(&before) != shape(video) {
            if !before.full_screen && before.window_size.is_none() {
                self.free_size = self.window.inner_size();
            }
            let window_size = video.window_size.or(before.window_size.map(|_| self.free_size.into()));
            placing::place(&self.window, &Video { window_size, ..video.clone() });
        }
        if let Some(surface) = &mut self.surface {
            if before.vsync != video.vsync {
                surface.set_vsync(video.vsync);
            }
            if before.quality != video.quality {
                options.quality = None;
                self.driver.draw_with(surface.gpu(), surface.format(), video.quality);
            }
        }
        if before.adapter != video.adapter {
            options.adapter = None;
            self.open_adapter(event_loop, options)?;
        }
        Ok(())
    }

    /// Returns the least time that the frame should take.
    fn frame(&mut self, event_loop: &ActiveEventLoop, game: &mut impl Game) -> Duration {
        let Some(surface) = &mut self.surface else { return HIDDEN_FRAME };
        // Waiting for the screen comes first, so that the frame is made from the freshest state.
        let target = if self.hidden { None } else { surface.next_frame() };
        let (now, window, has_focus) = (Instant::now(), &self.window, self.driver.input.is_focused());
        self.gamepads.exchange(&mut self.driver.input.pad, has_focus);
        self.driver.fit(window.inner_size().into(), window.scale_factor() as f32, self.video.interface_scale);
        let (requests, mut output) = self.driver.frame(game, self.interface.take_egui_input(window), now);
        // The system's own cursors say more over a text field or a number that is dragged.
        let is_plain =
            !matches!(output.cursor_icon, CursorIcon::Text | CursorIcon::ResizeHorizontal | CursorIcon::None);
        if output.ime.is_some() != self.interface.allow_ime() {
            tracing::debug!(typing = output.ime.is_some());
        }
        output.cursor_image = requests.cursor.as_ref().filter(|_| is_plain).map(|cursor| cursor.0.clone());
        self.interface.handle_platform_output_with_event_loop(window, event_loop, output);

        let gpu = surface.gpu();
        let pause = match target {
            Some(target) => {
                self.driver.draw(game, &target.texture);
                gpu.queue.present(target);
                game.presented();
                tracing::trace!(ms = now.elapsed().as_millis(), "frame presented");
                if gpu.is_software() { SOFTWARE_FRAME } else { Duration::ZERO }
            }
            None => {
                // Uploads wait for a submission, and must not pile up while nothing is drawn.
                gpu.queue.submit([]);
                HIDDEN_FRAME
            }
        };
        self.grant(event_loop, &requests);
        pause
    }

    fn grant(&mut self, event_loop: &ActiveEventLoop, requests: &WindowRequests) {
        let confine = requests.confine_pointer && self.driver.input.is_focused();
        if std::mem::replace(&mut self.pointer_confined, confine) != confine {
            match self.window.set_cursor_grab(if confine { CursorGrabMode::Confined } else { CursorGrabMode::None }) {
                Ok(()) if confine => tracing::debug!("the pointer is confined"),
                Ok(()) => {}
                Err(error) => tracing::debug!(%error, "the pointer is left free"),
            }
        }
        if requests.quit {
            event_loop.exit();
        }
    }
}
