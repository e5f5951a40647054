//! `independencia-server import`.

use std::fs;

use independencia_tests::{binary, run};

#[test]
fn an_import_keeps_the_map_that_it_replaces_and_leaves_a_read_only_one_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [grid, map, backup] = ["hill.txt", "hill.map.toml", "hill.map.toml.bak"].map(|name| folder.path().join(name));
    fs::write(&grid, "1 2 3\n4 5 6\n").unwrap();
    fs::write(&map, "the old map").unwrap();
    let import = || run(binary("independencia-server").arg("import").arg(&grid).arg("-o").arg(&map).arg("--json"));

    let report = import().json();
    assert_eq!(["width", "height", "min", "max"].map(|field| report[field].as_f64()), [3.0, 2.0, 1.0, 6.0].map(Some));
    assert_eq!(fs::read_to_string(&backup).unwrap(), "the old map");

    let mut permissions = fs::metadata(&map).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&map, permissions).unwrap();
    import().assert_failed_with(&["hill.map.toml", "read-only"]);
    assert_eq!(fs::read_to_string(&backup).unwrap(), "the old map");
}
