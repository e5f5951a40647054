//! Reading DirectX `.x`.

use std::io;
use std::path::Path;

use independencia_engine::glam::{Vec3, vec3};
use independencia_engine::{Clip, Model};

/// A square that faces the format's viewer, at -z. A bone carries its top edge, and turns a quarter about z in a second.
const FLAG: &str = r#"xof 0303txt 0032
template Extra { <3cf169ce-ff7c-44ab-93c0-f78f62d172e2> DWORD count; array FLOAT values[count]; [...] }
AnimTicksPerSecond { 10; }
Material 01-Red { 1.0; 0.0; 0.0; 1.0;; 8.0; 0; 0; 0;; 0; 0; 0;; } // a comment
Frame Pole {
  Frame Top { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;; } }
  Mesh Cloth {
    4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;;
    1; 4; 0,1,2,3;;
    Extra { 1; -1.#IND00; }
    MeshMaterialList { 1; 1; 0;; { 01-Red } }
    SkinWeights { "Top"; 2; 1,2; 1.0,1.0; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-1,0,1;; }
  }
}
AnimationSet Wave { Animation { { Top } AnimationKey { 0; 2; 0;4; 1,0,0,0;;, 10;4; 0.7071,0,0,-0.7071;;; } } }
"#;
const MATRIX_KEYS: &str =
    "4; 2; 0;16; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;;, 10;16; 0,1,0,0, -1,0,0,0, 0,0,1,0, 0,1,0,1";

fn read(bytes: impl AsRef<[u8]>) -> Result<Model, String> {
    Model::from_file(bytes.as_ref(), |_| Err(io::ErrorKind::NotFound.into())).map_err(|error| error.to_string())
}

/// The flag's tokens in binary, with each number as a list of its own.
fn binary(has_doubles: bool) -> Vec<u8> {
    let text = FLAG[FLAG.find("AnimTicks").unwrap()..].replace("// a comment", "").replace("-1.#IND00", "0");
    let mut bytes = Vec::new();
    for word in text.split([' ', '\n', ',', ';']).filter(|word| !word.is_empty()) {
        let counted =
            |token: u8, text: &str| [&[token, 0][..], &(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
        bytes.extend(match (word, word.parse::<u32>(), word.parse::<f64>()) {
            ("{", ..) => vec![10, 0],
            ("}", ..) => vec![11, 0],
            (_, Ok(whole), _) => [&[6, 0, 1, 0, 0, 0][..], &whole.to_le_bytes()].concat(),
            (_, _, Ok(number)) if has_doubles => [&[7, 0, 1, 0, 0, 0][..], &number.to_le_bytes()].concat(),
            (_, _, Ok(number)) => [&[7, 0, 1, 0, 0, 0][..], &(number as f32).to_le_bytes()].concat(),
            _ if word.starts_with('"') => [counted(2, word.trim_matches('"')), vec![20, 0]].concat(),
            _ => counted(1, word),
        });
    }
    bytes
}

fn zipped(header: &str, body: &[u8]) -> Vec<u8> {
    let mut bytes = [header.as_bytes(), &(body.len() as u32 + 16).to_le_bytes()].concat();
    for block in body.chunks(300) {
        let packed = miniz_oxide::deflate::compress_to_vec(block, 6);
        bytes.extend([block.len() as u16, packed.len() as u16 + 2].map(u16::to_le_bytes).as_flattened());
        bytes.extend([b"CK", &packed[..]].concat());
    }
    bytes
}

fn forms() -> [Vec<u8>; 7] {
    [
        FLAG.into(),
        format!("\u{feff}{}", FLAG.replace('\n', "\r\n").replace("Mesh ", "MESH ")).into(),
        FLAG.replace("0; 2; 0;4; 1,0,0,0;;, 10;4; 0.7071,0,0,-0.7071", MATRIX_KEYS).into(),
        [&b"xof 0303bin 0032"[..], &binary(false)].concat(),
        [&b"xof 0303bin 0064"[..], &binary(true)].concat(),
        zipped("xof 0303bzip0032", &binary(false)),
        zipped("xof 0303tzip0032", &FLAG.as_bytes()[16..]),
    ]
}

#[test]
fn every_form_gives_the_same_skinned_and_animated_model() {
    for model in forms().map(|bytes| read(bytes).unwrap()) {
        let (still, clip) = (model.still(), &model.clips[0]);
        assert_eq!((still.triangles().count(), clip.name.as_str(), clip.seconds), (2, "Wave", 1.0));
        for [a, b, c] in still.triangles() {
            assert!((b.position - a.position).cross(c.position - a.position).abs_diff_eq(Vec3::X, 1e-4));
            assert!(a.normal.abs_diff_eq(Vec3::X, 1e-4) && model.material(a.material).base_colour == Vec3::X);
        }
        // Seen from the front, the file's x is to the right, which is the engine's -z.
        let turned = model.levels[0].mesh.posed(&model.pose(clip, 1.0));
        let corners = [still.vertices[2], turned.vertices[2], turned.vertices[3]].map(|vertex| vertex.position);
        let expected = [vec3(0.0, 1.0, -1.0), vec3(0.0, 2.0, 0.0), vec3(0.0, 0.0, -1.0)];
        assert!(corners.iter().zip(expected).all(|(found, expected)| found.abs_diff_eq(expected, 1e-3)), "{corners:?}");
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_fault() {
    for (text, words) in [
        (FLAG[..420].to_owned(), "the file is cut short"),
        (FLAG.replace("0,1,2,3", "0,1,2,4"), "Mesh \"Cloth\": 4.0 should be a whole number below 4"),
        (FLAG.replace("4; 0;0;0;", "4000000000; 0;0;0;"), "fewer numbers than it says"),
        (FLAG.replace("Frame Top {", "Frame Top { { Pole }"), "it contains itself"),
        (format!("xof 0303txt 0032{}", "Frame {".repeat(200)), "line 1: it has more than"),
        (FLAG.replace("txt ", "tzip"), "damaged or cut short"),
        ("xof 0303txt 0032".into(), "no triangles"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn no_change_to_one_byte_panics() {
    let mut read_anyway = 0;
    for form in forms() {
        for (at, byte) in (16..form.len()).flat_map(|at| [0, b'9', b'}', 255].map(|byte| (at, byte))) {
            let mut bytes = form.clone();
            bytes[at] = byte;
            read_anyway += usize::from(read(&bytes).is_ok());
        }
    }
    assert!(read_anyway > 1000);
}

#[test]
fn the_public_files_give_their_listed_counts() {
    let Some(data) = std::env::var_os("INDEPENDENCIA_TEST_DATA") else {
        return println!("skipped: INDEPENDENCIA_TEST_DATA is not set");
    };
    let folder = Path::new(&data).join("models/x");
    let cubes =
        ["test_cube_text.x", "test_cube_binary.x", "test_cube_compressed.x", "test.x"].map(|name| (name, 12, 0));
    for (name, triangles, animations) in cubes.into_iter().chain([("Testwuson.X", 3732, 3)]) {
        let beside = |name: &str| std::fs::read(folder.join(name));
        let model = Model::from_file(&beside(name).unwrap(), beside).unwrap();
        let rest = model.levels[0].mesh.posed(&model.pose(&Clip::default(), 0.0));
        assert_eq!((rest.triangles().count(), model.clips.len()), (triangles, animations), "{name}");
        let outward = rest
            .triangles()
            .filter(|[a, b, c]| (b.position - a.position).cross(c.position - a.position).dot(a.normal) > 0.0);
        // The cubes themselves have the normals of two sides the wrong way round.
        assert!(outward.count() >= triangles * 2 / 3, "{name}");
    }
}
