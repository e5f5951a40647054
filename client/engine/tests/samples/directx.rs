//! Small DirectX `.x` files, for the reader's tests and as the fuzzer's seeds.

/// A square that faces the format's viewer, at -z. A bone carries its top edge, and turns a quarter about z in a second.
pub const FLAG: &str = r#"xof 0303txt 0032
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

/// A concave roof under two frames that shear it, placed by its GUID. Its normals, coordinates and colours are packed.
pub const ROOF: &str = r#"xof 0303txt 0032
Material Tile#2 { 0;0;0;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "D:\\Art\\Maps\\tile.tga"; } }
Material Lamp { 0;0;0;1;; 0; 0;0;0;; 1;0.5;0;; }
Mesh { <0a1b2c3d-0000-0000-0000-000000001781>
  4; 0;0;0;, 1;1;0;, 2;0;0;, 1;3;0// the ridge
  ;; 2; 4; 0,3,2,1;, 3; 0,1,2# the gable
  ;;
  DeclData { 2; 0;0;4;0;, 2;0;3;0;; 16; 0,0,0,3212836864, 0,0,0,3212836864, 0,0,0,3212836864, 0,0,0,-1082130432; }
  FVFData { 322; 12; 4294901760,0,0, 4278255360,1056964608,0, 4278190335,1065353216,0, 4294967295,0,1065353216; }
  MeshMaterialList { 2; 2; 0,1;; { Tile#2 } { Lamp } }
}
Frame Main Hall { FrameTransformMatrix { 1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1;; }
  Frame 01 { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;; } { <0a1b2c3d-0000-0000-0000-000000001781> } }
  Frame Vane { } }
AnimationSet Turn { Animation { { Vane } AnimationKey { 1; 2; 0;3; 1,1,1;;, 60;3; 2,2,2;;; } } }
"#;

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

pub fn zipped(header: &str, body: &[u8], block_bytes: usize) -> Vec<u8> {
    let mut bytes = [header.as_bytes(), &(body.len() as u32 + 16).to_le_bytes()].concat();
    for block in body.chunks(block_bytes) {
        let packed = miniz_oxide::deflate::compress_to_vec(block, 6);
        bytes.extend([block.len() as u16, packed.len() as u16 + 2].map(u16::to_le_bytes).as_flattened());
        bytes.extend([b"CK", &packed[..]].concat());
    }
    bytes
}

/// Of the flag: text, untidy text, matrix keys, binary of both widths, and both compressed forms.
pub fn forms() -> [Vec<u8>; 7] {
    [
        FLAG.into(),
        format!("\u{feff}{}", FLAG.replace('\n', "\r\n").replace("Mesh ", "MESH ")).into(),
        FLAG.replace("0; 2; 0;4; 1,0,0,0;;, 10;4; 0.7071,0,0,-0.7071", MATRIX_KEYS).into(),
        [&b"xof 0303bin 0032"[..], &binary(false)].concat(),
        [&b"xof 0303bin 0064"[..], &binary(true)].concat(),
        zipped("xof 0303bzip0032", &binary(false), 300),
        zipped("xof 0303tzip0032", &FLAG.as_bytes()[16..], 300),
    ]
}
