//! The built-in models, pictures and sounds, and the folder whose files replace them.
//!
//! A file is asked for by a name without an extension, such as `sounds/shot`. Letter case is ignored.

mod file;
mod library;

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::OnceLock;

pub use file::{File, MAX_FILE_BYTES, locate};
pub use library::Library;

/// The extensions that each sort of file may have. Where a folder has several files of one name, the first wins.
pub const MODEL: &[&str] = &["glb", "gltf"];
pub const PICTURE: &[&str] = &["png", "jpg", "jpeg"];
pub const SOUND: &[&str] = &["ogg", "wav", "mp3"];

static LIBRARY: OnceLock<Library> = OnceLock::new();

/// Sets the folder of replacements for the whole process. It has no effect once a file has been loaded.
pub fn use_folder(folder: PathBuf) {
    LIBRARY.get_or_init(|| Library::with_folder(folder));
}

pub fn library() -> &'static Library {
    LIBRARY.get_or_init(Library::default)
}

/// [`Library::load`], from the library of the process.
pub fn load<T, E: Display>(name: &str, extensions: &[&str], decode: impl Fn(&File) -> Result<T, E>) -> Option<T> {
    library().load(name, extensions, decode)
}
