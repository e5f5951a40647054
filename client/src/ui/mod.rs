//! The look of the interface, parchment, ink and wax, and the pieces that screens share.

pub mod chat;
pub mod emblems;
pub mod notices;
pub mod theme;
pub mod widgets;
