//! Takes the three faces that the interface uses out of a crate of many, so that only they are embedded.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    // Libertinus Serif Regular, Bold and Italic come first.
    for (name, font) in ["regular.otf", "bold.otf", "italic.otf"].into_iter().zip(typst_assets::fonts()) {
        fs::write(out.join(name), font)?;
    }
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
