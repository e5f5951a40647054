//! Cargo would not otherwise notice that a file has been added to those that are embedded.

fn main() {
    println!("cargo::rerun-if-changed=files");
}
