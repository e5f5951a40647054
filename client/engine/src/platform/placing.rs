//! Gives the window the size, or the whole screen, that the player has chosen.

use winit::dpi::{LogicalSize, PhysicalSize};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

use super::Video;
use super::driver::DESIGN_SIZE;

pub const USUAL_SIZE: LogicalSize<f32> = LogicalSize::new(DESIGN_SIZE.x, DESIGN_SIZE.y);
pub const SMALLEST_SIZE: LogicalSize<f32> = LogicalSize::new(640.0, 360.0);

fn monitor_of(window: &Window) -> Option<MonitorHandle> {
    window.current_monitor().or_else(|| window.primary_monitor())
}

/// Largest first.
pub fn modes(window: &Window) -> Vec<[u32; 2]> {
    let sizes = |monitor: MonitorHandle| monitor.video_modes().map(|mode| mode.size()).chain([monitor.size()]);
    let mut modes: Vec<[u32; 2]> = monitor_of(window).into_iter().flat_map(sizes).map(Into::into).collect();
    modes.sort_by(|one, other| other.cmp(one));
    modes.dedup();
    modes
}

/// A mode that the monitor lacks gives way to the desktop's, and a window is never made larger than its monitor.
pub fn place(window: &Window, video: &Video) {
    let monitor = monitor_of(window).filter(|monitor| monitor.size().width > 1);
    if video.full_screen {
        let modes = monitor.iter().flat_map(MonitorHandle::video_modes);
        let fitting = modes.filter(|mode| video.full_screen_size == Some(mode.size().into()));
        let best = fitting.max_by_key(|mode| (mode.bit_depth(), mode.refresh_rate_millihertz()));
        window.set_fullscreen(Some(best.map_or(Fullscreen::Borderless(None), Fullscreen::Exclusive)));
        return;
    }
    window.set_fullscreen(None);
    if let Some([width, height]) = video.window_size {
        let least: PhysicalSize<u32> = SMALLEST_SIZE.to_physical(window.scale_factor());
        let most = monitor.map_or(window.inner_size(), |monitor| monitor.size());
        let size = PhysicalSize::new(width.max(least.width).min(most.width), height.max(least.height).min(most.height));
        window.set_maximized(false);
        _ = window.request_inner_size(size);
    }
}
