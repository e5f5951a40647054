//! Asks the system what is printed on each key. Only X11 tells, as it does under Wayland too where it runs.

use super::Key;

#[cfg(target_os = "linux")]
pub fn of_layout() -> Vec<(Key, String)> {
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::ConnectionExt;

    /// X11 numbers keys this far above the kernel.
    const KEYCODE_OFFSET: u32 = 8;

    let ask = || {
        let (connection, _) = x11rb::connect(None).ok()?;
        let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
        Some((first, connection.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?))
    };
    let Some((first, mapping)) = ask() else { return Vec::new() };
    let label = |(code, symbols): (u32, &[u32])| {
        let PhysicalKey::Code(key) = PhysicalKey::from_scancode(code - KEYCODE_OFFSET) else { return None };
        Some((key, xkeysym::Keysym::new(symbols[0]).key_char()?.to_string()))
    };
    (first.into()..).zip(mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(1).into())).filter_map(label).collect()
}

#[cfg(not(target_os = "linux"))]
pub fn of_layout() -> Vec<(Key, String)> {
    Vec::new()
}

/// The name of a key that every layout has in the same place, or that a QWERTY keyboard has there.
pub fn usual(key: Key) -> String {
    let sign = match key {
        Key::Backquote => "`",
        Key::Minus => "-",
        Key::Equal => "=",
        Key::BracketLeft => "[",
        Key::BracketRight => "]",
        Key::Backslash => "\\",
        Key::Semicolon => ";",
        Key::Quote => "'",
        Key::Comma => ",",
        Key::Period => ".",
        Key::Slash => "/",
        Key::ArrowLeft => "←",
        Key::ArrowUp => "↑",
        Key::ArrowRight => "→",
        Key::ArrowDown => "↓",
        Key::Escape => "Esc",
        _ => return format!("{key:?}").trim_start_matches("Key").trim_start_matches("Digit").to_owned(),
    };
    sign.to_owned()
}

/// What a key that types `text` is called, unless its usual name is the better one. The digit row has its digits
/// printed on it even where they take Shift, and the number pad must be told from it.
pub fn local(key: Key, text: &str) -> Option<String> {
    let name = format!("{key:?}");
    let is_visible = text.chars().all(|letter| !letter.is_control() && !letter.is_whitespace());
    let capital = text.to_uppercase();
    // The capital of ß is two letters.
    let label = if capital.chars().count() == text.chars().count() { capital } else { text.to_owned() };
    (is_visible && !name.starts_with("Digit") && !name.starts_with("Numpad")).then_some(label)
}
