//! The replay file: its frozen layout, and what becomes of one that is cut or damaged.

mod damage;
mod layout;
mod specimen;
