//! Chooses a graphics adapter and opens it.

use std::sync::{Arc, OnceLock};

use wgpu::DeviceType;

use super::video::is_called;
use super::{Display, GraphicsOptions, Quality, StartError, Video};

pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    found: Vec<String>,
    suited_quality: Quality,
    lost: Arc<OnceLock<String>>,
}

pub fn instance(plain: wgpu::InstanceDescriptor) -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..plain }.with_env())
}

fn name_of(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    format!("{} ({})", info.name, info.backend)
}

fn suited_quality(kind: DeviceType) -> Quality {
    match kind {
        DeviceType::Cpu => Quality::Low,
        DeviceType::DiscreteGpu => Quality::High,
        DeviceType::IntegratedGpu | DeviceType::VirtualGpu | DeviceType::Other => Quality::Medium,
    }
}

fn open_device(adapter: &wgpu::Adapter) -> Result<(wgpu::Device, wgpu::Queue), wgpu::RequestDeviceError> {
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
    pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }))
}

impl Gpu {
    /// An adapter that `video` names is only tried first, so that one which has gone or fails locks nobody out.
    pub fn open(
        instance: &wgpu::Instance,
        is_usable: impl Fn(&wgpu::Adapter) -> bool,
        options: &GraphicsOptions,
        video: &Video,
    ) -> Result<Self, StartError> {
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        adapters.retain(is_usable);
        adapters.sort_by_key(|adapter| {
            let wgpu::AdapterInfo { device_type: kind, backend, .. } = adapter.get_info();
            let is_gl = backend == wgpu::Backend::Gl;
            (kind == DeviceType::Cpu, is_gl != options.safe_mode, kind != DeviceType::DiscreteGpu)
        });
        let found: Vec<String> = adapters.iter().map(name_of).collect();
        let mut failure = StartError::NoGraphics("no Vulkan, Metal, DirectX 12 or OpenGL driver can draw here".into());
        if let Some(wanted) = options.adapter.as_ref().filter(|_| !found.is_empty()) {
            adapters.retain(|adapter| is_called(&name_of(adapter), wanted));
            failure = StartError::NoSuchAdapter { wanted: wanted.clone(), found: found.clone() };
        }
        adapters.sort_by_key(|adapter| !is_called(&name_of(adapter), video.adapter.as_deref().unwrap_or_default()));
        for adapter in adapters {
            match open_device(&adapter) {
                Ok((device, queue)) => {
                    device.on_uncaptured_error(Arc::new(|error| tracing::error!(%error, "graphics error")));
                    let lost = Arc::new(OnceLock::new());
                    let report = lost.clone();
                    device.set_device_lost_callback(move |_, message| drop(report.set(message)));
                    let suited = suited_quality(adapter.get_info().device_type);
                    let suited_quality = if options.safe_mode { Quality::Low } else { suited };
                    return Ok(Self { adapter, device, queue, found, suited_quality, lost });
                }
                Err(error) => failure = StartError::NoGraphics(format!("{}: {error}", name_of(&adapter))),
            }
        }
        Err(failure)
    }

    /// From now on an error in drawing counts as the loss of the adapter, where a window would only log it.
    pub fn be_strict(&self) {
        let lost = self.lost.clone();
        self.device.on_uncaptured_error(Arc::new(move |error| drop(lost.set(error.to_string()))));
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    /// Why the adapter can no longer be used, if so.
    pub fn lost(&self) -> Option<&String> {
        self.lost.get()
    }

    pub fn largest_texture(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn describe(&self, quality: Option<Quality>, display: &mut Display) {
        (display.adapter, display.adapters) = (name_of(&self.adapter), self.found.clone());
        (display.quality, display.suited_quality) = (quality.unwrap_or(self.suited_quality), self.suited_quality);
    }
}
