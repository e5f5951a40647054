//! What can be seen from where, what each side sees now, and the views that tell them.

mod fog;
mod masks;
mod relief;
mod roster;
mod view;

pub use fog::Viewpoints;
pub use masks::Sight;
pub use roster::Roster;
