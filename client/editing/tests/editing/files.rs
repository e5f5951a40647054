//! Saving, and what is left after a crash.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use independencia_editing::{Document, Draft, Locker, SaveError, Thing, props};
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
fn a_comment_at_the_end_of_a_line_stays_with_its_own_prop_and_goes_with_it() {
    let lines = [
        r#"{ kind = "tree", at = [2, 2] }, # Shade."#,
        r#"{ kind = "well", at = [5.5, 5.5], blocks = [1, 1] }, # Water."#,
        r#"{ kind = "edict-post", at = [3, 6] }, # News."#,
    ];
    for has_last_comma in [true, false] {
        let file = |lines: &[&str]| {
            let mut list = lines.join("\n    ");
            if !has_last_comma {
                list.remove(list.rfind("},").unwrap() + 1);
            }
            format!("{}props = [ # All.\n    {list}\n]\n", BY_HAND.split_once("props = ").unwrap().0)
        };
        let (document, map) = Document::read(&file(&lines), None).unwrap();
        for (removed, left) in [(0, [2, 1]), (1, [0, 2]), (2, [0, 1])] {
            let mut draft = Draft::new(map.clone());
            draft.remove_thing(&Thing::Prop(removed));
            assert_eq!(document.write(draft.map()).unwrap(), file(&left.map(|index| lines[index])));
        }
        let mut draft = Draft::new(map);
        draft.remove_thing(&Thing::Prop(0));
        draft.move_thing(&Thing::Prop(0), vec2(1.0, 1.0));
        draft.add_prop(props::at(&props::of_kind("stall"), vec2(6.5, 1.5)));
        let text = document.write(draft.map()).unwrap();
        let line_of = |kind| text.lines().find(|line| line.contains(kind)).unwrap();
        assert!(line_of("edict-post").ends_with("# News.") && line_of("well").ends_with("# Water."), "{text}");
        assert!(!line_of("stall").contains('#') && !text.contains("Shade"), "{text}");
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
    const STEPS: u32 = 40;
    let maps = [plain().into_map(), Map::flat("Otro", 40, 48)];
    if let Some(folder) = std::env::var_os(FOLDER) {
        let (locker, path) = (Locker::new(folder.as_ref()).unwrap(), Path::new(&folder).join("a.map.toml"));
        for map in maps.iter().cycle() {
            let begun = Instant::now();
            locker.keep(&Document::default().save(map, &path, true).unwrap(), map).unwrap();
            println!("\nsaved in {}", begun.elapsed().as_micros());
        }
    }
    let (folder, name) = (tempfile::tempdir().unwrap(), std::thread::current().name().unwrap().to_owned());
    // It is killed later each time, through the whole of its second save, and on until it has left each of the maps.
    let mut was_left = [false; 2];
    for step in 0..STEPS * 10 {
        let mut editor = Command::new(std::env::current_exe().unwrap());
        editor.args([&name, "--exact", "--nocapture"]).env(FOLDER, folder.path()).stdout(Stdio::piped());
        let mut editor = editor.spawn().unwrap();
        let mut lines = BufReader::new(editor.stdout.as_mut().unwrap()).lines();
        let micros = lines.find_map(|line| line.unwrap().strip_prefix("saved in ")?.parse::<u64>().ok()).unwrap();
        std::thread::sleep(Duration::from_micros(micros) * step / STEPS);
        editor.kill().and_then(|()| editor.wait()).unwrap();
        let saved = Map::from_toml(&fs::read_to_string(folder.path().join("a.map.toml")).unwrap()).unwrap();
        let orphan = Locker::orphans(folder.path()).pop().unwrap().unwrap();
        was_left[maps.iter().position(|map| *map == saved).unwrap()] = true;
        assert!(maps.contains(&orphan.map));
        orphan.locker.empty();
        if step >= STEPS && was_left == [true; 2] {
            return;
        }
    }
    panic!("no kill fell on the other side of a save: {was_left:?}");
}
