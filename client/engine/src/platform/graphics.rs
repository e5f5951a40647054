//! Chooses an adapter and keeps the window's surface fit to draw on.

use std::sync::{Arc, OnceLock};

use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::StartError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// No anti-aliasing, no blending of animation frames, and coarser models.
    Low,
    High,
}

#[derive(Clone, Debug, Default)]
pub struct GraphicsOptions {
    /// Any part of an adapter's name or of its backend's, in any letter case.
    pub adapter: Option<String>,
    /// By default low on a software renderer and high on anything else.
    pub quality: Option<Quality>,
    /// Asks the least of the driver: low quality, and OpenGL first where there is a choice.
    pub safe_mode: bool,
}

pub struct Graphics {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub quality: Quality,
    pub is_software: bool,
    pub config: wgpu::SurfaceConfiguration,
    instance: wgpu::Instance,
    window: Arc<Window>,
    /// `None` once lost, until it can be made again.
    surface: Option<wgpu::Surface<'static>>,
    configured: bool,
    lost: Arc<OnceLock<String>>,
}

impl Graphics {
    pub fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
        options: &GraphicsOptions,
    ) -> Result<Self, StartError> {
        let unusable = |error: &dyn std::error::Error| StartError::NoGraphics(error.to_string());
        let plain = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display));
        let flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { flags, ..plain }.with_env());
        let surface = instance.create_surface(window.clone()).map_err(|error| unusable(&error))?;
        let adapter = choose_adapter(&instance, &surface, options)?;
        let info = adapter.get_info();
        let is_software = info.device_type == wgpu::DeviceType::Cpu;
        let suited = if is_software || options.safe_mode { Quality::Low } else { Quality::High };
        let quality = options.quality.unwrap_or(suited);
        tracing::info!(adapter = name_of(&info), ?quality, "graphics chosen");

        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request = adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
        let (device, queue) = pollster::block_on(request).map_err(|error| unusable(&error))?;
        device.on_uncaptured_error(Arc::new(|error| tracing::error!(%error, "graphics error")));
        let lost = Arc::new(OnceLock::new());
        let report = lost.clone();
        device.set_device_lost_callback(move |_, message| drop(report.set(message)));

        let no_format = || StartError::NoGraphics(format!("{} has no plain 8-bit colour format", name_of(&info)));
        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or_else(no_format)?;
        let is_plain = |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
        config.format = surface.get_capabilities(&adapter).formats.into_iter().find(is_plain).ok_or_else(no_format)?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // Every frame that waits in a queue is delay between a click and its answer.
        config.desired_maximum_frame_latency = 1;
        let surface = Some(surface);
        Ok(Self { device, queue, quality, is_software, config, instance, window, surface, configured: false, lost })
    }

    /// Why the adapter can no longer be used, if so.
    pub fn lost(&self) -> Option<&String> {
        self.lost.get()
    }

    /// `None` when this frame cannot be drawn. A later one may be.
    pub fn next_frame(&mut self) -> Option<wgpu::SurfaceTexture> {
        let largest = self.device.limits().max_texture_dimension_2d;
        let size = self.window.inner_size();
        let size = (size.width.min(largest), size.height.min(largest));
        if size.0 == 0 || size.1 == 0 {
            return None;
        }
        if self.surface.is_none() {
            (self.surface, self.configured) = (self.instance.create_surface(self.window.clone()).ok(), false);
        }
        let surface = self.surface.as_ref()?;
        if !self.configured || size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            surface.configure(&self.device, &self.config);
        }
        let current = surface.get_current_texture();
        use wgpu::CurrentSurfaceTexture::{Lost, Occluded, Outdated, Suboptimal, Success, Timeout, Validation};
        self.configured = matches!(current, Success(_) | Timeout | Occluded);
        match current {
            Success(frame) | Suboptimal(frame) => return Some(frame),
            Lost => self.surface = None,
            Timeout | Occluded | Outdated | Validation => {}
        }
        None
    }
}

fn name_of(info: &wgpu::AdapterInfo) -> String {
    format!("{} ({})", info.name, info.backend)
}

fn choose_adapter(
    instance: &wgpu::Instance,
    surface: &wgpu::Surface,
    options: &GraphicsOptions,
) -> Result<wgpu::Adapter, StartError> {
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| adapter.is_surface_supported(surface));
    adapters.sort_by_key(|adapter| {
        let info = adapter.get_info();
        let is_gl = info.backend == wgpu::Backend::Gl;
        let kind = info.device_type;
        (kind == wgpu::DeviceType::Cpu, is_gl != options.safe_mode, kind != wgpu::DeviceType::DiscreteGpu)
    });
    if adapters.is_empty() {
        return Err(StartError::NoGraphics("no Vulkan, Metal, DirectX 12 or OpenGL driver can draw here".into()));
    }
    let found: Vec<String> = adapters.iter().map(|adapter| name_of(&adapter.get_info())).collect();
    let wanted = options.adapter.clone().unwrap_or_default();
    match found.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase())) {
        Some(index) => Ok(adapters.swap_remove(index)),
        None => Err(StartError::NoSuchAdapter { wanted, found }),
    }
}
