//! Plays through the system's own interface on Windows and macOS.

use std::sync::mpsc;
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{Failure, Source};

/// How soon the sound follows the player to another default device.
const CHECK_EVERY: Duration = Duration::from_millis(500);

pub(super) fn play(source: &Source) -> Result<(), Failure> {
    let host = cpal::default_host();
    let device = host.default_output_device().ok_or("there is no sound device")?;
    let config = device.default_output_config()?.config();
    source.mixer().set_sample_rate(config.sample_rate);
    let (feed, (report, failures)) = (source.clone(), mpsc::sync_channel(1));
    let stream = device.build_output_stream(
        config,
        move |samples: &mut [f32], _| feed.mixer().fill(samples, config.channels),
        move |error| {
            if matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated) {
                let _ = report.try_send(error);
            }
        },
        None,
    )?;
    stream.play()?;
    tracing::debug!(source.name, "sound is on");
    let id = device.id().ok();
    while source.is_wanted() && host.default_output_device().and_then(|default| default.id().ok()) == id {
        if let Ok(failure) = failures.recv_timeout(CHECK_EVERY) {
            return Err(failure.into());
        }
    }
    Ok(())
}
