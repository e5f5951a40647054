//! The look of the interface, parchment, ink and wax, and the pieces that screens share.

pub mod attention;
pub mod chat;
pub mod cursors;
pub mod emblems;
pub mod frame_counter;
pub mod inputs;
pub mod map_preview;
pub mod notices;
pub mod paper;
pub mod theme;
pub mod widgets;
