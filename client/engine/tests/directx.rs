//! Reading DirectX `.x`.

#[path = "samples/pictures.rs"]
mod pictures;
#[path = "samples/directx.rs"]
mod samples;

use std::io;
use std::path::Path;

use independencia_engine::glam::{Vec3, vec2, vec3};
use independencia_engine::{Clip, Model};
use samples::{FLAG, ROOF, forms, zipped};

fn read(bytes: impl AsRef<[u8]>) -> Result<Model, String> {
    Model::from_file(bytes.as_ref(), |_| Err(io::ErrorKind::NotFound.into())).map_err(|error| error.to_string())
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
        (format!("xof 0303txt 0032{}", "Frame {".repeat(200)), "line 1: its objects nest more than 128 deep"),
        (FLAG.replace("txt ", "tzip"), "damaged or cut short"),
        ("xof 0303txt 0032".into(), "no triangles"),
        (FLAG.replace("10;4;", "99999;4;"), "AnimationSet \"Wave\": it lasts more than 3600 seconds"),
        ("solid cube".into(), "it is not a glTF, GLB or DirectX .x file"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_file_that_unpacks_or_repeats_itself_beyond_reason_is_refused() {
    let block = &zipped("", &[b' '; 60_000], 60_000)[4..];
    let bomb = [&b"xof 0303tzip0032\0\0\0\0"[..], &block.repeat(5000)].concat();
    assert!(read(bomb).unwrap_err().contains("more than the limit"));
    let whole = zipped("xof 0303tzip0032", &FLAG.as_bytes()[16..], 300);
    let first_block = zipped("xof 0303tzip0032", &FLAG.as_bytes()[16..316], 300).len();
    assert!(read(&whole[..first_block]).unwrap_err().contains("damaged or cut short"));
    let mesh = format!("Mesh M {{ 3000; {} 1; 3; 0,1,2;; }}", "0;0;0;, ".repeat(3000));
    let repeated = format!("xof 0303txt 0032 {mesh} Frame {{ {} }}", "{M}".repeat(9000));
    assert_eq!(read(repeated).unwrap_err(), "it would take more than 768 MiB");
    let (comb, corners): (String, String) =
        (0..256).map(|at| (format!("{at};{};0;", if at == 0 { -9 } else { at % 2 }), format!("{at},"))).unzip();
    let combs =
        format!("xof 0303txt 0032 Mesh M {{ 256; {comb} 1; 256; {corners} }} Frame {{ {} }}", "{M}".repeat(2000));
    assert_eq!(read(combs).err().as_deref(), Some("it would take more than 768 MiB"));
}

#[test]
fn packed_concave_and_sheared_faces_are_read_as_the_format_says() {
    let model = read(ROOF).unwrap();
    let still = model.still();
    let areas = still.triangles().map(|[a, b, c]| (b.position - a.position).cross(c.position - a.position).x / 2.0);
    assert_eq!(Vec::from_iter(areas.map(f32::round)), [1.0; 3]);
    let ridge = still.vertices[1];
    assert!(
        ridge.position.abs_diff_eq(vec3(0.0, 4.0, -5.0), 1e-3) && ridge.normal.abs_diff_eq(Vec3::X, 1e-3),
        "{ridge:?}"
    );
    let painted = [0, 1, 3].map(|at| (still.vertices[at].uv, still.vertices[at].colour));
    assert_eq!(painted, [(vec2(0.0, 0.0), Vec3::X), (vec2(0.0, 1.0), Vec3::ONE), (vec2(0.5, 0.0), Vec3::Y)]);
    assert_eq!((model.materials[2].base_colour, model.clips[0].seconds), (vec3(1.0, 0.5, 0.0), 2.0));
    let unread = &model.unread_pictures[0];
    assert_eq!((unread.name.as_str(), unread.is_missing), (r"D:\Art\Maps\tile.tga", true));
}

#[test]
fn a_texture_of_any_format_is_found_near_the_model_and_keeps_its_holes() {
    for (picture, place) in
        pictures::with_a_hole().iter().zip(["tile.tga", "Maps/tile.tga", "textures/tile.tga"].into_iter().cycle())
    {
        let with = |bytes: &[u8]| {
            let beside =
                |path: &str| if path == place { Ok(bytes.to_vec()) } else { Err(io::ErrorKind::NotFound.into()) };
            Model::from_file(ROOF.as_bytes(), beside).unwrap()
        };
        let material = with(picture).materials.remove(1);
        assert_eq!(
            (&material.texture.unwrap().image.texels[..], material.alpha_cutoff),
            (&[[255, 0, 0, 255], [0; 4]][..], Some(0.5))
        );
        assert!(!with(&picture[..picture.len() - 1]).unread_pictures[0].is_missing);
    }
}

#[test]
fn normals_and_winding_are_made_to_agree() {
    let square = "4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;; 2; 3; 0,1,2;, 3; 0,2,3;;";
    let mirror = "FrameTransformMatrix { -1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }";
    let normals =
        |second| format!("MeshNormals {{ 2; 0;0;-1;, 0;0;1;; 2; 3; 0,0,0;, 3; {second},{second},{second};; }}");
    for (matrix, normals, front) in
        [("", normals(1), Vec3::X), (mirror, normals(0), Vec3::X), (mirror, String::new(), -Vec3::X)]
    {
        for [a, b, c] in read(format!("xof 0303txt 0032 Frame {{ {matrix} Mesh {{ {square} {normals} }} }}"))
            .unwrap()
            .still()
            .triangles()
        {
            let winding = (b.position - a.position).cross(c.position - a.position);
            assert!(winding.abs_diff_eq(front, 1e-4) && a.normal.abs_diff_eq(front, 1e-4), "{matrix} {normals}");
        }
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
        assert!(outward.count() >= triangles - triangles / 20, "{name}");
    }
}
