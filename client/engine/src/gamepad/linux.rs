//! Pads on Linux, read from the kernel's event devices so that building needs no system library.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use evdev::{AbsoluteAxisCode as Abs, Device, EventSummary, FFEffect, FFEffectData, FFEffectKind, FFReplay, KeyCode};

use super::{PadAxis, PadButton, PadSignal, Rumble, magnitude};

/// A look takes well under a millisecond, and this is soon enough after plugging in.
const LOOK_EVERY: Duration = Duration::from_secs(2);
/// Sony's and Nintendo's drivers name the face buttons by place. The others follow the Xbox's letters.
const VENDORS_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

#[derive(Default)]
pub struct Devices {
    /// The last one used comes last.
    open: Vec<Open>,
    looked: Option<Instant>,
}

struct Open {
    path: PathBuf,
    device: Device,
    layout: Layout,
    /// It stops when it is dropped.
    effect: Option<FFEffect>,
}

struct Layout {
    is_by_place: bool,
    /// Each axis with its least and greatest value.
    ranges: Vec<(Abs, i32, i32)>,
}

/// `keys` is a device's list of keys as the kernel prints it: a mask in hexadecimal words, the highest first.
fn has_pad_buttons(keys: &str) -> bool {
    let bit = u32::from(KeyCode::BTN_SOUTH.0);
    let word = keys.split_whitespace().rev().nth((bit / usize::BITS) as usize);
    word.and_then(|word| usize::from_str_radix(word, 16).ok()).is_some_and(|word| word >> (bit % usize::BITS) & 1 == 1)
}

/// Found without opening anything, so that no keyboard is ever opened.
fn pad_paths() -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir("/sys/class/input").into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("event"))
        .filter(|entry| {
            fs::read_to_string(entry.path().join("device/capabilities/key")).is_ok_and(|keys| has_pad_buttons(&keys))
        })
        .map(|entry| Path::new("/dev/input").join(entry.file_name()))
}

impl Devices {
    pub fn poll(&mut self, report: &mut dyn FnMut(PadSignal)) {
        if self.looked.is_none_or(|looked| looked.elapsed() > LOOK_EVERY) {
            self.looked = Some(Instant::now());
            self.open_new(report);
        }
        let mut used = None;
        self.open.retain_mut(|open| match open.read(report) {
            Ok(()) => {
                used = Some(open.path.clone());
                true
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => true,
            Err(_) => {
                report(PadSignal::Disconnected);
                false
            }
        });
        self.open.sort_by_key(|open| Some(&open.path) == used.as_ref());
    }

    fn open_new(&mut self, report: &mut dyn FnMut(PadSignal)) {
        for path in pad_paths() {
            if self.open.iter().all(|open| open.path != path) {
                match Open::new(path) {
                    Ok(open) => {
                        self.open.push(open);
                        report(PadSignal::Connected);
                    }
                    Err(error) => tracing::debug!(%error, "a gamepad cannot be opened"),
                }
            }
        }
    }

    pub fn rumble(&mut self, Rumble { heavy, light, length }: Rumble) {
        let Some(open) = self.open.last_mut() else { return };
        let effect = FFEffectData {
            direction: 0,
            trigger: evdev::FFTrigger::default(),
            replay: FFReplay { length: length.as_millis().try_into().unwrap_or(u16::MAX), delay: 0 },
            kind: FFEffectKind::Rumble { strong_magnitude: magnitude(heavy), weak_magnitude: magnitude(light) },
        };
        // A pad with no motors refuses, and is left still.
        open.effect = open.device.upload_ff_effect(effect).and_then(|mut effect| effect.play(1).map(|()| effect)).ok();
    }
}

impl Open {
    fn new(path: PathBuf) -> io::Result<Self> {
        let device = Device::open(&path)?;
        device.set_nonblocking(true)?;
        let ranges = device.get_absinfo()?.map(|(axis, info)| (axis, info.minimum(), info.maximum())).collect();
        let layout = Layout { is_by_place: VENDORS_BY_PLACE.contains(&device.input_id().vendor()), ranges };
        tracing::info!(name = device.name(), "gamepad connected");
        Ok(Self { path, device, layout, effect: None })
    }

    fn read(&mut self, report: &mut dyn FnMut(PadSignal)) -> io::Result<()> {
        for event in self.device.fetch_events()? {
            match event.destructure() {
                EventSummary::Key(_, key, value) => self.layout.key(key, value != 0).into_iter().for_each(&mut *report),
                EventSummary::AbsoluteAxis(_, axis, value) => self.layout.axis(axis, value, report),
                _ => {}
            }
        }
        Ok(())
    }
}

impl Layout {
    fn has(&self, axis: Abs) -> bool {
        self.ranges.iter().any(|range| range.0 == axis)
    }

    fn key(&self, key: KeyCode, is_down: bool) -> Option<PadSignal> {
        let has_analogue_triggers = self.has(Abs::ABS_BRAKE) || (self.has(Abs::ABS_Z) && self.has(Abs::ABS_RX));
        let button = match key {
            KeyCode::BTN_SOUTH => PadButton::South,
            KeyCode::BTN_EAST => PadButton::East,
            KeyCode::BTN_NORTH | KeyCode::BTN_WEST if (key == KeyCode::BTN_NORTH) == self.is_by_place => {
                PadButton::North
            }
            KeyCode::BTN_NORTH | KeyCode::BTN_WEST => PadButton::West,
            KeyCode::BTN_TL => PadButton::LeftBumper,
            KeyCode::BTN_TR => PadButton::RightBumper,
            KeyCode::BTN_TL2 if !has_analogue_triggers => PadButton::LeftTrigger,
            KeyCode::BTN_TR2 if !has_analogue_triggers => PadButton::RightTrigger,
            KeyCode::BTN_THUMBL => PadButton::LeftStick,
            KeyCode::BTN_THUMBR => PadButton::RightStick,
            KeyCode::BTN_SELECT => PadButton::Select,
            KeyCode::BTN_START => PadButton::Start,
            KeyCode::BTN_DPAD_UP | KeyCode::BTN_TRIGGER_HAPPY3 => PadButton::Up,
            KeyCode::BTN_DPAD_DOWN | KeyCode::BTN_TRIGGER_HAPPY4 => PadButton::Down,
            KeyCode::BTN_DPAD_LEFT | KeyCode::BTN_TRIGGER_HAPPY1 => PadButton::Left,
            KeyCode::BTN_DPAD_RIGHT | KeyCode::BTN_TRIGGER_HAPPY2 => PadButton::Right,
            _ => return None,
        };
        Some(PadSignal::Button(button, is_down))
    }

    fn axis(&self, axis: Abs, value: i32, report: &mut dyn FnMut(PadSignal)) {
        let Some(&(_, least, most)) = self.ranges.iter().find(|range| range.0 == axis && range.1 < range.2) else {
            return;
        };
        let share = ((value as f32 - least as f32) / (most as f32 - least as f32)).clamp(0.0, 1.0);
        let (stick, trigger) = (|axis| PadSignal::Axis(axis, share * 2.0 - 1.0), |axis| PadSignal::Axis(axis, share));
        // Many pads over Bluetooth have the right stick where others have the triggers.
        let has_stick_on_z = !self.has(Abs::ABS_RX);
        let signal = match axis {
            Abs::ABS_X => stick(PadAxis::LeftX),
            Abs::ABS_Y => stick(PadAxis::LeftY),
            Abs::ABS_RX => stick(PadAxis::RightX),
            Abs::ABS_RY => stick(PadAxis::RightY),
            Abs::ABS_Z if has_stick_on_z => stick(PadAxis::RightX),
            Abs::ABS_RZ if has_stick_on_z => stick(PadAxis::RightY),
            Abs::ABS_Z | Abs::ABS_BRAKE => trigger(PadAxis::LeftTrigger),
            Abs::ABS_RZ | Abs::ABS_GAS => trigger(PadAxis::RightTrigger),
            Abs::ABS_HAT0X => {
                report(PadSignal::Button(PadButton::Left, value < 0));
                PadSignal::Button(PadButton::Right, value > 0)
            }
            Abs::ABS_HAT0Y => {
                report(PadSignal::Button(PadButton::Up, value < 0));
                PadSignal::Button(PadButton::Down, value > 0)
            }
            _ => return,
        };
        report(signal);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn a_pad_is_told_from_a_keyboard_and_a_mouse_by_its_list_of_keys() {
        let (pad, mouse) = ("7cdb000000000000 0 0 0 0\n", "1f0000 0 0 0 0\n");
        let keyboard = "402000000 3803078f800d001 feffffdfffefffff fffffffffffffffe\n";
        assert_eq!([pad, mouse, keyboard, "0\n", ""].map(has_pad_buttons), [true, false, false, false, false]);
    }

    #[test]
    fn each_makers_layout_gives_the_same_signals() {
        let byte = |axis| (axis, 0, 255);
        let wired = Layout { is_by_place: false, ranges: vec![(Abs::ABS_RX, -32768, 32767), byte(Abs::ABS_Z)] };
        let wireless = Layout { is_by_place: true, ranges: vec![byte(Abs::ABS_Z), byte(Abs::ABS_BRAKE)] };
        let mut signals = Vec::new();
        for (layout, stick, least, trigger, west) in [
            (&wired, Abs::ABS_RX, -32768, Abs::ABS_Z, KeyCode::BTN_NORTH),
            (&wireless, Abs::ABS_Z, 0, Abs::ABS_BRAKE, KeyCode::BTN_WEST),
        ] {
            signals.clear();
            layout.axis(stick, least, &mut |signal| signals.push(signal));
            layout.axis(trigger, 255, &mut |signal| signals.push(signal));
            assert_eq!(signals, [PadSignal::Axis(PadAxis::RightX, -1.0), PadSignal::Axis(PadAxis::LeftTrigger, 1.0)]);
            assert_eq!(layout.key(west, true), Some(PadSignal::Button(PadButton::West, true)));
        }
    }
}
