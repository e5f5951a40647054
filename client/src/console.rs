//! On Windows the game has no console window behind it, so it prints to the one that it was started from, if any.

#[cfg(windows)]
use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
#[cfg(windows)]
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

pub struct Console {
    /// Started with a click, it has nowhere to print.
    #[cfg(windows)]
    is_missing: bool,
}

impl Console {
    /// Call it before anything is printed.
    #[cfg_attr(windows, expect(unsafe_code))]
    pub fn attach() -> Self {
        #[cfg(windows)]
        {
            use std::os::windows::io::AsRawHandle;
            // SAFETY: it takes no pointer, and only fails if there is no such console.
            unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
            Self { is_missing: std::io::stderr().as_raw_handle().is_null() }
        }
        #[cfg(not(windows))]
        Self {}
    }

    #[cfg_attr(windows, expect(unsafe_code))]
    pub fn report(&self, error: &anyhow::Error) {
        eprintln!("error: {error:#}");
        #[cfg(windows)]
        if self.is_missing {
            let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<u16>>();
            let (text, title) = (wide(&format!("{error:#}")), wide("Independencia"));
            // SAFETY: both texts end in a zero and outlive the call, and a box needs no parent window.
            unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
        }
    }
}
