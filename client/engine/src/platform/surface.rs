//! Keeps the window's surface fit to draw on.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture::{Lost, Occluded, Outdated, Suboptimal, Success, Timeout, Validation};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::adapter::{self, Gpu};
use super::{GraphicsOptions, StartError, Video};

pub struct Surface {
    keeper: Keeper<Swapchain>,
}

/// The calls that a driver may refuse at any time.
trait Source {
    type Surface;

    fn create(&mut self) -> Option<Self::Surface>;
    fn configure(&mut self, surface: &Self::Surface, size: [u32; 2]);
    fn acquire(&mut self, surface: &Self::Surface) -> wgpu::CurrentSurfaceTexture;
}

struct Keeper<S: Source> {
    /// `None` once lost, until it can be made again.
    surface: Option<S::Surface>,
    configured_for: Option<[u32; 2]>,
    source: S,
}

struct Swapchain {
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    instance: wgpu::Instance,
    window: Arc<Window>,
    /// wgpu panics if it is asked for a frame of a surface that it could not configure.
    is_configured: bool,
}

fn plain_format(surface: &wgpu::Surface, adapter: &wgpu::Adapter) -> Option<wgpu::TextureFormat> {
    let is_plain = |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
    surface.get_capabilities(adapter).formats.into_iter().find(is_plain)
}

impl Surface {
    pub fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
        options: &GraphicsOptions,
        video: &Video,
    ) -> Result<Self, StartError> {
        let instance = adapter::instance(wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display)));
        let surface =
            instance.create_surface(window.clone()).map_err(|error| StartError::NoGraphics(error.to_string()))?;
        let gpu = Gpu::open(&instance, |adapter| plain_format(&surface, adapter).is_some(), options, video)?;
        let (config, format) = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .zip(plain_format(&surface, &gpu.adapter))
            .ok_or_else(|| StartError::NoGraphics("the window cannot be drawn on".into()))?;
        // Every frame that waits in a queue is delay between a click and its answer.
        let config = wgpu::SurfaceConfiguration { format, desired_maximum_frame_latency: 1, ..config };
        let source = Swapchain { config, gpu, instance, window, is_configured: false };
        let mut surface = Self { keeper: Keeper { surface: Some(surface), configured_for: None, source } };
        surface.set_vsync(video.vsync);
        Ok(surface)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.keeper.source.gpu
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.keeper.source.config.format
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        let mode = if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        (self.keeper.source.config.present_mode, self.keeper.configured_for) = (mode, None);
    }

    /// `None` when this frame cannot be drawn. A later one may be.
    pub fn next_frame(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size: [u32; 2] = self.keeper.source.window.inner_size().into();
        self.keeper.next_frame(size.map(|side| side.min(self.gpu().largest_texture())))
    }
}

impl Source for Swapchain {
    type Surface = wgpu::Surface<'static>;

    fn create(&mut self) -> Option<Self::Surface> {
        self.instance.create_surface(self.window.clone()).ok()
    }

    fn configure(&mut self, surface: &Self::Surface, size: [u32; 2]) {
        [self.config.width, self.config.height] = size;
        let errors = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        surface.configure(&self.gpu.device, &self.config);
        let error =
            pollster::block_on(errors.pop()).inspect(|error| tracing::error!(%error, "cannot draw on the window"));
        self.is_configured = error.is_none() && self.gpu.lost().is_none();
    }

    fn acquire(&mut self, surface: &Self::Surface) -> wgpu::CurrentSurfaceTexture {
        if self.is_configured { surface.get_current_texture() } else { Lost }
    }
}

impl<S: Source> Keeper<S> {
    fn next_frame(&mut self, size: [u32; 2]) -> Option<wgpu::SurfaceTexture> {
        if size.contains(&0) {
            return None;
        }
        if self.surface.is_none() {
            self.surface = self.source.create();
        }
        let surface = self.surface.as_ref()?;
        if self.configured_for != Some(size) {
            self.source.configure(surface, size);
        }
        let current = self.source.acquire(surface);
        self.configured_for = matches!(current, Success(_) | Timeout | Occluded).then_some(size);
        match current {
            Success(frame) | Suboptimal(frame) => return Some(frame),
            Lost => self.surface = None,
            Timeout | Occluded | Outdated | Validation => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A driver that gives the answer that it is told to, and notes what it is asked.
    #[derive(Default)]
    struct Script {
        answer: Option<wgpu::CurrentSurfaceTexture>,
        refuses_surfaces: bool,
        calls: Vec<&'static str>,
    }

    impl Source for Script {
        type Surface = ();

        fn create(&mut self) -> Option<()> {
            self.calls.push("create");
            (!self.refuses_surfaces).then_some(())
        }

        fn configure(&mut self, (): &(), _: [u32; 2]) {
            self.calls.push("configure");
        }

        fn acquire(&mut self, (): &()) -> wgpu::CurrentSurfaceTexture {
            self.calls.push("acquire");
            self.answer.take().unwrap()
        }
    }

    #[test]
    fn no_size_skips_the_frame_and_a_lost_surface_is_made_again() {
        let mut keeper = Keeper { surface: Some(()), configured_for: None, source: Script::default() };
        let mut calls = |size, answer, refuses_surfaces| {
            keeper.source = Script { answer: Some(answer), refuses_surfaces, calls: Vec::new() };
            assert!(keeper.next_frame(size).is_none());
            keeper.source.calls.join(" ")
        };
        assert_eq!(calls([0, 0], Timeout, false), "");
        assert_eq!(calls([640, 0], Timeout, false), "");
        assert_eq!(calls([640, 360], Timeout, false), "configure acquire");
        assert_eq!(calls([640, 360], Outdated, false), "acquire");
        assert_eq!(calls([640, 360], Lost, false), "configure acquire");
        assert_eq!(calls([640, 360], Occluded, true), "create");
        assert_eq!(calls([640, 360], Occluded, false), "create configure acquire");
        assert_eq!(calls([800, 450], Occluded, false), "configure acquire");
    }
}
