//! Saving, and what is left after a crash.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use independencia_editing::{Document, Draft, Locker, SaveError, Thing};
use independencia_engine::glam::{ivec2, vec2};
use independencia_world::{Ground, Map};

use crate::{country, plain};

const BY_HAND: &str = r#"# For Marta's class.
version = 1
name = "El Camino"  # working title
width = 8
height = 8
water_level_cm = -100

ground = """
........
........
........
........
........
........
........
........
"""

starts.comuneros = { at = [1, 4], facing = 0 } # the west gate
starts.spanish = { at = [7, 4], facing = 180 }

props = [
    # Shade.
    { kind = "tree", at = [2, 2] },
    # The only water.
    { kind = "well", at = [5.5, 5.5], blocks = [1, 1] },
]

# The prize.
[[towns]]
name = "Oiba"
plaza = [4, 4]
radius = 3 # small
"#;

#[test]
fn a_file_that_is_opened_and_saved_is_the_same_text() {
    let built_in = independencia_assets::MAPS.iter().take(2).chain(independencia_assets::MISSIONS);
    for text in built_in.map(|(_, text)| *text).chain([BY_HAND]) {
        let (document, map) = Document::read(text, None).unwrap();
        assert!(document.write(Draft::new(map).map()).unwrap() == text, "{}", &text[..40]);
    }
}

#[test]
fn a_save_changes_only_what_was_edited_however_the_file_was_saved() {
    let wanted = BY_HAND.replace("[2, 2]", "[3.0, 1.5]").replace("radius = 3", "radius = 4.0");
    let wanted = wanted.replace("El Camino", "La Senda").replacen("........", "t.......", 1);
    for text in [BY_HAND.to_owned(), format!("\u{feff}{}", BY_HAND.replace('\n', "\r\n"))] {
        let (document, map) = Document::read(&text, None).unwrap();
        let mut draft = Draft::new(map);
        draft.move_thing(&Thing::Prop(0), vec2(3.0, 1.5));
        draft.grow_thing(&Thing::Town(0), 1);
        draft.set_ground(ivec2(0, 0), Ground::Woods);
        draft.amend(|affairs| affairs.name = "La Senda".into());
        assert_eq!(document.write(draft.map()).unwrap().trim_start_matches('\u{feff}'), wanted);
    }
}

#[test]
fn a_save_asks_before_it_replaces_what_it_has_not_seen_and_a_failure_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (path, draft) = (folder.path().join("new/a.map.toml"), plain());
    let document = Document::default().save(draft.map(), &path, false).unwrap();
    let document = document.save(draft.map(), &path, false).unwrap();
    fs::write(&path, BY_HAND).unwrap();
    assert!(matches!(document.save(draft.map(), &path, false), Err(SaveError::ChangedOnDisk)));

    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    for path in [path.clone(), path.join("below.map.toml"), folder.path().into()] {
        let error = document.save(draft.map(), &path, true).unwrap_err().to_string();
        assert!(error.starts_with(&*path.to_string_lossy()), "{error}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), BY_HAND);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    fs::set_permissions(&path, writable).unwrap();
    document.save(draft.map(), &path, true).unwrap();
    assert!(Map::from_toml(&fs::read_to_string(&path).unwrap()).unwrap() == *draft.map());
}

#[test]
fn work_is_offered_only_once_its_editor_is_gone_and_to_one_editor_at_a_time() {
    let data = tempfile::tempdir().unwrap();
    let [one, other] = [(); 2].map(|()| Locker::new(data.path()).unwrap());
    one.keep(&Document::default(), plain().map()).unwrap();
    other.keep(&Document::default(), country(1).map()).unwrap();
    assert!(Locker::orphans(data.path()).is_empty());
    drop(one);
    let orphan = Locker::orphans(data.path()).pop().unwrap().unwrap();
    assert!(orphan.map == *plain().map() && Locker::orphans(data.path()).is_empty());
    orphan.locker.empty();
    drop(orphan);

    let work = other.folder().join("unsaved.toml");
    fs::write(&work, include_str!("../../../../tests/golden/unsaved-1.toml")).unwrap();
    drop(other);
    let golden = Locker::orphans(data.path()).pop().unwrap().unwrap();
    assert!(golden.map.name == "El Camino" && golden.document.path == Some("maps/camino.map.toml".into()));
    fs::write(&work, "version = 2").unwrap();
    drop(golden);
    assert!(Locker::orphans(data.path()).pop().unwrap().is_err_and(|error| error.to_string().contains("version 2")));
    assert!(work.exists() && fs::read_dir(data.path().join("editor")).unwrap().count() == 1);
}

/// It runs itself as the editor that is killed.
#[test]
fn an_editor_that_is_killed_at_any_moment_leaves_the_old_map_or_the_new() {
    const FOLDER: &str = "INDEPENDENCIA_KILLED_EDITOR";
    let maps = [plain().into_map(), Map::flat("Otro", 40, 48)];
    if let Some(folder) = std::env::var_os(FOLDER) {
        let (locker, path) = (Locker::new(folder.as_ref()).unwrap(), Path::new(&folder).join("a.map.toml"));
        for map in maps.iter().cycle() {
            locker.keep(&Document::default().save(map, &path, true).unwrap(), map).unwrap();
            println!("\nsaved");
        }
    }
    let (folder, name) = (tempfile::tempdir().unwrap(), std::thread::current().name().unwrap().to_owned());
    for delay in 0..40 {
        let mut editor = Command::new(std::env::current_exe().unwrap());
        editor.args([&name, "--exact", "--nocapture"]).env(FOLDER, folder.path()).stdout(Stdio::piped());
        let mut editor = editor.spawn().unwrap();
        assert!(BufReader::new(editor.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap() == "saved"));
        std::thread::sleep(Duration::from_micros(delay * 230));
        editor.kill().and_then(|()| editor.wait()).unwrap();
        let saved = Map::from_toml(&fs::read_to_string(folder.path().join("a.map.toml")).unwrap()).unwrap();
        let orphan = Locker::orphans(folder.path()).pop().unwrap().unwrap();
        assert!(maps.contains(&saved) && maps.contains(&orphan.map));
        orphan.locker.empty();
    }
}
