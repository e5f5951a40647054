//! The viewer with no window, driven as a modder would drive it.

use std::fs;

use independencia_engine::glam::{UVec2, Vec3, Vec4, vec2, vec3};
use independencia_engine::{BakedModel, Button, Gesture, Image, Modifiers};

use super::*;
use crate::proof::Sitting;

/// A textured square, which slides for two seconds.
const SIGN: &str = r#"xof 0303txt 0032
AnimTicksPerSecond { 10; }
Frame Post { Mesh { 4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;; 1; 4; 0,1,2,3;;
  MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "C:\\Art\\PAINT.png"; } } } } }
AnimationSet Slide { Animation { { Post } AnimationKey { 2; 2; 0;3; 0,0,0;;, 20;3; 4,0,0;;; } } }
"#;

type Bench = crate::proof::Bench<Viewer>;

fn sit(file: Option<&Path>) -> Sitting<Bench> {
    Sitting::of_tool(Viewer::open(file).unwrap())
}

fn shown(bench: &mut Sitting<Bench>) -> &mut Exhibit {
    bench.subject().tool.exhibit.as_mut().unwrap()
}

fn sign() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sign.x");
    fs::write(&path, SIGN).unwrap();
    (folder, path)
}

fn drag(bench: &mut Sitting<Bench>, modifiers: Modifiers) {
    let [from, to] = [vec2(600.0, 300.0), vec2(700.0, 300.0)].map(Gesture::Move);
    let [down, up] = [Gesture::ButtonDown, Gesture::ButtonUp].map(|gesture| gesture(Button::Left));
    [Gesture::Modifiers(modifiers), from, down, to, up].into_iter().for_each(|gesture| bench.window.send(gesture));
    bench.settle();
}

#[test]
fn with_no_file_it_offers_the_games_models_and_every_page_can_be_read() {
    let mut bench = sit(None);
    bench.click("Structures");
    bench.proofread("viewer gallery");
    bench.click("Units");
    bench.click("machete");
    bench.click("Bounding sphere");
    bench.proofread("viewer unit");
    assert!(bench.says("idle") && bench.says("Detail 1 of 4"));
    bench.click("Wireframe");
    bench.click("As played");
    bench.proofread("viewer as played");
    bench.click("Video");
    bench.press([Key::Escape]);
    assert!(matches!(bench.subject().asks[..], [Ask::Settings, Ask::Leave]));
}

#[test]
fn an_animation_plays_pauses_steps_and_is_scrubbed() {
    let (_folder, path) = sign();
    let mut bench = sit(Some(&path));
    bench.press([Key::Space]);
    let paused = shown(&mut bench).seconds;
    bench.press([Key::Period, Key::Period, Key::Comma]);
    assert!(paused > 0.0 && (shown(&mut bench).seconds - paused - STEP_SECONDS).abs() < 1e-4);
    bench.click("Play");
    bench.window.click(Button::Left, vec2(640.0, 687.0));
    bench.settle();
    assert!(bench.says("1.00 / 2.00 s") && bench.says("Play"), "{:?}", bench.words());
    let (centre, radius) = shown(&mut bench).sphere();
    assert!(centre.abs_diff_eq(vec3(0.0, 0.5, -2.5), 1e-3) && (radius - 2.5f32.hypot(0.5)).abs() < 1e-3);
}

#[test]
fn it_follows_its_files_and_keeps_the_last_good_model() {
    let (folder, path) = sign();
    let (mut bench, paint) = (sit(Some(&path)), folder.path().join("paint.PNG"));
    assert!(bench.says(r"The texture C:\Art\PAINT.png is missing"), "{:?}", bench.words());
    bench.proofread("viewer missing texture");
    shown(&mut bench).stance.scale = 3.0;
    let picture = Image::paint(UVec2::splat(2), |_| Vec4::ONE).to_png();
    fs::write(&paint, &picture).unwrap();
    bench.until(|bench| !bench.says("is missing"));
    for (file, half, whole, cause) in [
        (&paint, &picture[..40], &picture[..], "not a readable picture"),
        (&path, &SIGN.as_bytes()[..99], SIGN.as_bytes(), "line 3: the file is cut short"),
    ] {
        fs::write(file, half).unwrap();
        bench.until(|bench| bench.says(cause));
        let texture = shown(&mut bench).model.materials[1].texture.clone().unwrap();
        assert_eq!((texture.image.size.x, shown(&mut bench).figures.triangles), (2, 2));
        fs::write(file, whole).unwrap();
        bench.until(|bench| !bench.says(cause));
    }
    fs::write(&path, SIGN.replace("4; 0,1,2,3", "3; 0,1,2")).unwrap();
    bench.until(|bench| shown(bench).figures.triangles == 1);
    assert_eq!(shown(&mut bench).stance.scale, 3.0);
}

#[test]
fn a_dropped_model_is_saved_as_it_is_placed_and_opens_again() {
    let ((folder, path), mut bench) = (sign(), sit(None));
    bench.subject().dropped = vec![folder.path().join("none.png")];
    bench.until(|bench| bench.says("none.png cannot be opened"));
    bench.subject().dropped = vec![folder.path().join("none.png"), path];
    bench.until(|bench| bench.says("Triangles"));
    drag(&mut bench, Modifiers { control: true, ..Default::default() });
    drag(&mut bench, Modifiers { shift: true, ..Default::default() });
    drag(&mut bench, Modifiers::default());
    let stance = shown(&mut bench).stance;
    assert!(stance.degrees == Vec3::Y * 50.0 && stance.metres.x > 0.1 && stance.metres.y.abs() < 1e-4, "{stance:?}");
    bench.click("Man-sized");
    let (min, max) = shown(&mut bench).placed_bounds();
    assert!(min.y.abs() < 1e-4 && (max.y - 2.5).abs() < 1e-4 && (min + max).with_y(0.0).length() < 1e-3);
    bench.click("Save as GLB…");
    bench.click("Save");
    bench.until(|bench| bench.says(r"Saved as sign.glb, with a magenta check in place of: C:\Art\PAINT.png"));
    bench.click("Open a file…");
    bench.click("sign.glb");
    bench.click("Open");
    bench.until(|bench| shown(bench).name == "sign.glb");
    let saved = shown(&mut bench).placed_bounds();
    assert!(saved.0.abs_diff_eq(min, 1e-3) && saved.1.abs_diff_eq(max, 1e-3), "{saved:?}");
    assert_eq!(shown(&mut bench).figures.animations, 1);
    bench.click("Save as GLB…");
    assert!(bench.says("sign-copy.glb"), "{:?}", bench.words());
}

#[test]
fn slow_work_is_told_of_and_opening_can_be_cancelled() {
    let ((_folder, path), mut bench) = (sign(), sit(None));
    let held = bench.subject().tool.reading.hold(read(&path));
    bench.subject().dropped = vec![path.clone()];
    bench.settle();
    assert!(bench.says("Opening sign.x…") && !bench.says("Units"), "{:?}", bench.words());
    bench.proofread("viewer opening");
    bench.click("Cancel");
    drop(held);
    bench.until(|bench| bench.subject().tool.reading.is_idle());
    assert!(bench.says("Units") && bench.subject().tool.exhibit.is_none() && bench.subject().asks.is_empty());

    let held = bench.subject().tool.studio.baking.hold(BakedModel::new(&Model::default()));
    bench.subject().dropped = vec![path];
    bench.until(|bench| bench.says("Triangles") && bench.subject().tool.studio.is_behind());
    drop(held);
    bench.until(|bench| !bench.subject().tool.studio.is_behind());
}

#[test]
fn the_window_stays_open_until_a_save_is_done() {
    let (_folder, path) = sign();
    let (mut bench, glb) = (sit(Some(&path)), path.with_extension("glb"));
    let saving = Saving::start(shown(&mut bench), glb.clone());
    bench.subject().tool.saving = Some(saving);
    assert!(!bench.subject().tool.may_close());
    bench.until(|bench| bench.says("Saved as"));
    assert!(bench.subject().tool.may_close() && files::read(&glb).0.is_ok());
}

#[test]
#[cfg(unix)]
fn saving_keeps_links_and_permissions_and_writes_nothing_that_cannot_be_opened() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, path) = sign();
    let (mut model, [file, link]) =
        (files::read(&path).0.unwrap(), ["a.glb", "b.glb"].map(|it| folder.path().join(it)));
    let set_mode = |mode| fs::set_permissions(&file, PermissionsExt::from_mode(mode)).unwrap();
    let refusal = |model: &Model| format!("{:#}", files::write_glb(model, &link, true).unwrap_err());
    fs::write(&file, "old").unwrap();
    symlink(&file, &link).unwrap();
    set_mode(0o444);
    assert!(refusal(&model).contains("read-only"));
    set_mode(0o664);
    files::write_glb(&model, &link, true).unwrap();
    assert!(link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o664);
    model.clips[0].seconds = 9000.0;
    assert!(refusal(&model).contains("b.glb: it could not be opened again"));
    assert_eq!(files::read(&file).0.unwrap().clips[0].seconds, 2.0);
}

/// Saves a picture of each model under a folder and of its GLB, at rest and in the middle of each of its first clips.
#[test]
fn the_public_models_are_drawn_the_same_from_their_glb() {
    let Some(folders) = ["INDEPENDENCIA_TEST_DATA", "INDEPENDENCIA_PROOFS"]
        .map(std::env::var_os)
        .into_iter()
        .collect::<Option<Vec<_>>>()
    else {
        return println!("skipped: INDEPENDENCIA_TEST_DATA and INDEPENDENCIA_PROOFS are not both set");
    };
    let (mut waiting, mut bench, pictures) =
        (vec![Path::new(&folders[0]).join("models")], sit(None), Path::new(&folders[1]));
    while let Some(path) = waiting.pop() {
        waiting.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        let Ok(model) = files::read(&path).0 else { continue };
        let copy = Model::from_file(&model.to_glb(), |_| Err(std::io::ErrorKind::NotFound.into())).unwrap();
        for clip in (0..model.clips.len().min(3)).map(Some).chain([None]) {
            let [first, second] = [&model, &copy].map(|model| {
                let viewer = &mut bench.subject().tool;
                (viewer.studio.options.is_playing, viewer.studio.options.has_soldier) = (false, false);
                viewer.exhibit(Exhibit::new(name_of(&path), model.clone()), None);
                // Clouds would shade the two pictures differently.
                viewer.studio.options.has_grass = false;
                let exhibit = shown(&mut bench);
                exhibit.cut.clip = clip;
                exhibit.seconds = exhibit.clip_seconds() * 0.4;
                bench.settle();
                bench.until(|bench| bench.subject().tool.studio.baking.is_idle());
                bench.window.picture().unwrap()
            });
            fs::create_dir_all(pictures).unwrap();
            let name = format!("model {} {}.png", name_of(&path), clip.map_or("rest".into(), |clip| clip.to_string()));
            fs::write(pictures.join(name), first.to_png()).unwrap();
            let differs = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 16);
            let differing = first.texels.iter().zip(&second.texels).filter(differs).count();
            assert!(differing < first.texels.len() / 300, "{path:?}, {clip:?}: {differing} pixels differ");
        }
    }
}
