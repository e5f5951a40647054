//! `viewer` with no window, as outside scripts run it.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

const TRIANGLE: &str = "xof 0303txt 0032 Mesh { 3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3; 0,1,2;; }";

/// The report, or the error. On Linux it has 400 MB.
fn viewer(folder: &Path, arguments: &[&str]) -> Result<Value, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_independencia"));
    if cfg!(target_os = "linux") {
        command = Command::new("sh");
        command.args(["-c", "ulimit -v 400000 && exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_independencia")]);
    }
    let output = command.current_dir(folder).args(["viewer", "--json"]).args(arguments).output().unwrap();
    match output.status.code() {
        Some(0) => Ok(serde_json::from_slice(&output.stdout).unwrap()),
        _ => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}

#[test]
fn a_model_is_counted_and_saved_but_never_over_a_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.X"), TRIANGLE).unwrap();
    for arguments in [&["a.X", "--save", "a.glb"][..], &["a.glb"]] {
        let report = viewer(folder.path(), arguments).unwrap();
        assert_eq!(
            [&report["triangles"], &report["animations"], &report["size"][1]],
            [&json!(1), &json!(0), &json!(2.0)]
        );
    }
    assert_eq!(viewer(folder.path(), &["a.X"]).unwrap()["size"][2], 0.0);
    assert_eq!(viewer(folder.path(), &["a.X", "--save", "a.glb"]).unwrap_err(), "error: a.glb: it already exists\n");
    assert!(viewer(folder.path(), &["a.glb", "--save", "./a.glb"]).unwrap_err().contains("it already exists"));
}

#[test]
fn saving_names_the_textures_that_a_check_stands_for() {
    let folder = tempfile::tempdir().unwrap();
    let paint = "MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; TextureFilename { \"paint.png\"; } } } }";
    fs::write(folder.path().join("a.x"), TRIANGLE.replace('}', paint)).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_independencia"));
    command.current_dir(folder.path()).env_remove("RUST_LOG").args(["viewer", "a.x", "--save", "a.glb"]);
    let said = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(said.contains("a.glb: it has a magenta check in place of the texture \"paint.png\""), "{said}");
}

#[test]
#[cfg(target_os = "linux")]
fn an_absurd_file_is_refused_by_name_within_a_cap_on_memory() {
    let folder = tempfile::tempdir().unwrap();
    let mesh = format!("Mesh M {{ 3000; {} 1; 3; 0,1,2;; }}", "0;0;0;, ".repeat(3000));
    for (name, text, cause) in [
        ("cut.x", TRIANGLE[..40].to_owned(), "cut short"),
        ("often.x", format!("xof 0303txt 0032 {mesh} Frame {{ {} }}", "{M}".repeat(3000)), "not the memory"),
        ("nodes.gltf", format!("{{\"nodes\":[{}{{}}]}}", "{},".repeat(900_000)), "MiB"),
        ("deep.gltf", format!("{{\"extensions\":{{\"a\":{}", "[".repeat(100_000)), "recursion limit"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
        let error = viewer(folder.path(), &[name]).unwrap_err();
        assert!(error.starts_with(&format!("error: {name}: ")) && error.contains(cause), "{error}");
    }
}
