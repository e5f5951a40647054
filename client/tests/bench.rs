//! `bench render` and `bench stroke`, as outside scripts run them.

use std::process::{Command, Output};

use independencia_engine::Image;

fn bench(folder: &std::path::Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_independencia"));
    command.current_dir(folder).args(["--data", ".", "bench", "render"]).args(arguments.split(' ')).output().unwrap()
}

#[test]
fn it_draws_every_unit_of_both_armies_and_reports_in_json() {
    let folder = tempfile::tempdir().unwrap();
    let output = bench(folder.path(), "--units 120 --size 480x270 --quality low --frames 2 --screenshot a.png --json");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["adapter"].is_string() && report["units_in_view"] == 120, "{report}");
    assert!((40..80).contains(&report["units_selected"].as_u64().unwrap()), "{report}");
    for field in ["frame_ms_p50", "frame_ms_p99", "cpu_ms_per_frame", "client_ms_mean"] {
        assert!(report[field].as_f64().unwrap() > 0.0, "{report}");
    }
    let picture = Image::decode(&std::fs::read(folder.path().join("a.png")).unwrap()).unwrap();
    assert_eq!(picture.size.to_array(), [480, 270]);
    // The rebels' crimson is to the west, and the Crown's blue to the east.
    let count = |channel: usize, columns: std::ops::Range<usize>| {
        let is_strong = |texel: &&[u8; 4]| (0..3).all(|other| other == channel || texel[other] < texel[channel] / 2);
        picture.texels.chunks(480).skip(70).take(120).flat_map(|row| &row[columns.clone()]).filter(is_strong).count()
    };
    assert!(count(0, 140..230) > 2 * count(2, 140..230) + 50 && count(2, 250..340) > 2 * count(2, 140..230) + 50);
}

#[test]
fn the_same_strokes_change_about_as_much_of_the_smallest_map_as_of_the_largest() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_independencia"));
    let output =
        command.arg("--data").arg(folder.path()).args("bench stroke --frames 3 --json".split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let [small, large] = [0, 1].map(|map| report["maps"][map]["tiles_changed"].as_u64().unwrap());
    assert!(report["maps"][1]["side"] == 1024 && small > 100 && small.abs_diff(large) < small / 5, "{report}");
}

#[test]
fn a_size_that_cannot_be_drawn_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    for (size, reason) in [("1280x", "1280x720"), ("64x64", "1280x720"), ("900000x900000", "pixels a side")] {
        let output = bench(folder.path(), &format!("--units 2 --size {size}"));
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(reason), "{size}");
    }
}
