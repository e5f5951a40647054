use std::io::Cursor;
use std::path::Path;

use independencia_mapping::{Heightmap, Shaping, Source};
use independencia_world::{Ground, Map, Rules, Tile};
use proptest::prelude::*;
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

const ESRI: &str = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -1\n1 2 3\n4 -1 6.5\n";

fn heights(bytes: impl AsRef<[u8]>, extension: &str) -> Heightmap {
    match Source::read(bytes.as_ref(), extension, None).unwrap() {
        Source::Heights(heights) => heights,
        Source::Maze(_) => panic!("it is a maze"),
    }
}

/// Its rows, with `-` for no data.
fn shown(heights: &Heightmap) -> String {
    let row = |y| (0..heights.width()).map(|x| heights.at(x, y).to_string()).collect::<Vec<_>>().join(" ");
    (0..heights.height()).map(row).collect::<Vec<_>>().join(" / ").replace("NaN", "-")
}

fn refusal(bytes: impl AsRef<[u8]>, extension: &str) -> String {
    format!("{:#}", Source::read(bytes.as_ref(), extension, None).err().expect("it is refused"))
}

fn map_of(source: &Source, shaping: Shaping) -> Map {
    source.to_map("Llano", &shaping, &Rules::from_toml(independencia_assets::RULES).unwrap()).unwrap()
}

fn png(colour: png::ColorType, depth: png::BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn geotiff(placing: Option<(Tag, &[f64])>, orientation: u16) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<colortype::Gray32Float>(3, 2).unwrap();
    image.encoder().write_tag(Tag::GdalNodata, "-9999.9").unwrap();
    image.encoder().write_tag(Tag::Orientation, orientation).unwrap();
    placing.inspect(|(tag, numbers)| image.encoder().write_tag(*tag, *numbers).unwrap());
    image.write_data(&[1.0, 2.0, 3.0, 4.0, -9999.9, 6.5]).unwrap();
    bytes.into_inner()
}

#[test]
fn text_grids_read_the_same_however_they_were_saved() {
    for text in [
        ESRI,
        &format!("\u{feff}{}\r\n\r\n", ESRI.to_uppercase().replace('\n', " \r\n\r\n")),
        "nrows\t2\nncols\t3\n1 2\n3 4\n-9999 6,5",
        "# metres\n1 2 3\n\n4\tNaN  65e-1",
        "1,2,3\r\n,,\r\n4,,6.5\r\n",
        "sep=,\r1,2,3\r4,,\"6,5\"\r",
        "1\t2\t3\n4\tnan\t6,5",
        "\t1 2 3\t\n\t4 nan 6.5\t\n",
        "  ncols 3\n\tnrows 2\n\t# metres\n1 2 3\n4 -9999 6.5",
        "1,2,3\n4,,6.5,\n",
        "1, 2, 3,\n4, nan, 6.5,\n",
        "\u{feff}\"1\";2;3\n4;;6,5\n",
    ] {
        let heights = heights(text, "txt");
        assert_eq!((shown(&heights).as_str(), heights.range()), ("1 2 3 / 4 - 6.5", [1.0, 6.5]), "{text:?}");
    }
}

#[test]
fn an_empty_cell_is_no_data_wherever_it_lies_and_whatever_parts_the_cells() {
    for grid in ["1 2 3 / 4 5 -", "- 2 3 / 4 5 -", "1 2 - / 4 5 6", "1 - - / - - 6", "- 2 - / 4 - 6", "- 2 / 3 -"] {
        for (separator, after) in [",", ";", "\t", " \t "].into_iter().flat_map(|it| [(it, ""), (it, it)]) {
            let row = |row: &str| format!("{}{after}\r\n", row.replace(' ', separator).replace('-', ""));
            let text = String::from_iter(grid.split(" / ").map(row));
            assert_eq!(shown(&heights(&text, "csv")), grid, "{text:?}");
        }
    }
}

#[test]
fn pictures_and_raw_files_keep_their_values() {
    use png::{BitDepth, ColorType};
    let deep = png(ColorType::Grayscale, BitDepth::Sixteen, &[0, 1, 1, 0, 255, 255, 0, 9]);
    assert_eq!(shown(&heights(deep, "")), "1 256 / 65535 9");
    let clear = png(ColorType::Rgba, BitDepth::Eight, &[7, 7, 7, 255, 9, 9, 9, 0, 255, 255, 255, 9, 0, 0, 0, 255]);
    assert_eq!(shown(&heights(clear, "png")), "7 - / 255 0");
    assert_eq!(shown(&heights([1, 0, 0, 1, 255, 255, 9, 0], "R16")), "1 256 / 65535 9");
    assert_eq!(shown(&heights([0, 1, 1, 0, 255, 255, 128, 0], "hgt")), "1 256 / -1 -");
    assert_eq!(Source::read(&[0; 12], "r16", Some(3)).unwrap().size(), [3, 2]);
}

#[test]
fn a_geotiff_is_turned_north_up() {
    let turned = [0.0, 1.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0];
    for (placing, orientation, expected) in [
        (Some((Tag::ModelPixelScaleTag, &[1.0, 1.0, 0.0][..])), 3, "1 2 3 / 4 - 6.5"),
        (Some((Tag::ModelPixelScaleTag, &[1.0, -1.0, 0.0])), 1, "4 - 6.5 / 1 2 3"),
        (Some((Tag::ModelTransformationTag, &turned)), 1, "1 4 / 2 - / 3 6.5"),
        (None, 2, "3 2 1 / 6.5 - 4"),
        (None, 6, "4 1 / - 2 / 6.5 3"),
    ] {
        assert_eq!(shown(&heights(geotiff(placing, orientation), "tif")), expected);
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_fault() {
    for (bytes, extension, words) in [
        (&b""[..], "png", "it is empty"),
        (b"1 2\n3 x", "", "line 2: \"x\" is not a number"),
        (b"1 2\n\n3", "", "line 3: it has 1 cells, and line 1 has 2"),
        (b"1,5 2,5\n3,5 4,5", "", "a comma could be a decimal point"),
        (b"1,\"1,200\"\n3,\"1,300\"", "", "line 1: the mark in 1,200 could part thousands"),
        (b"1;2,5\n3;1.300", "", "line 2: the mark in 1.300 could part thousands"),
        (b"My hill,\n1,2\n3,4", "", "line 1: \"My hill,\" is not a number; a title"),
        (b"II*\0\x08\0\0\0\x01\0\x02\x01\x03\0\0\0\x70\0\0\0\0\0", "", "the 7340032 values of its tag 258"),
        (b"1\t1 200\n3\t1 300", "", "line 1: \"1 200\" is not a number"),
        (b"1,2\n#DIV/0!,4\n5,6", "", "line 2: \"#DIV/0!\" is not a number"),
        (b"#N/A,2\n3,4\n5,6", "", "line 1: \"#N/A\" is not a number"),
        (b"1\t2\n\t#VALUE!\n5\t6", "", "line 2: \"#VALUE!\" is not a number"),
        (b"1;2\n#NV;4\n5;6", "", "line 2: \"#NV\" is not a number"),
        (b"1,2,3,\n4,5,\n", "", "line 2: it has 3 cells, and line 1 has 4"),
        (b"\"\"\n\"\"", "", "it has 1 by 2 samples"),
        (&geotiff(None, 1)[..20], "tif", "cut short"),
        (b"nan nan\nnan inf", "", "every sample is no-data"),
        (b"ncols 3\nnrows 2\n1 2 3 4", "", "it has 4 samples, and 3 by 2 needs 6"),
        (b"ncols 4000000000\nnrows 4000000000\n1", "", "over the limit"),
        (b"ncols 3\n1 2 3", "", "no `nrows`"),
        (&[0; 10], "hgt", "not a square"),
        (b"\xff\xd8\xff", "jpg", "it is not a PNG"),
    ] {
        assert!(refusal(bytes, extension).contains(words), "{}", refusal(bytes, extension));
    }
    let mut boast = Vec::new();
    drop(png::Encoder::new(&mut boast, 8000, 8000).write_header());
    assert!(refusal(boast, "png").contains("too short"));
}

#[test]
fn a_map_keeps_north_up_and_has_its_holes_filled() {
    let source = Source::read(b"ncols 3\nnrows 3\n100 100 50\n100 -9999 50\n0 0 0", "asc", None).unwrap();
    let map = map_of(&source, Shaping { size: Some([8, 16]), relief_metres: Some(2.0), ..Shaping::default() });
    let [north_west, north_east, south_west, hole] =
        [(0, 0), (8, 0), (0, 16), (4, 8)].map(|(x, y)| map.corner_height_cm(Tile::new(x, y)));
    assert_eq!([north_west, north_east, south_west], [200, 100, 0]);
    assert!((50..150).contains(&hole), "{hole}");

    let flooded = map_of(&source, Shaping { crop: "0,1,3,2".parse().ok(), water_percent: 30, ..Shaping::default() });
    assert_eq!([flooded.width(), flooded.height()], [64, 32]);
    assert_eq!([flooded.ground(Tile::new(1, 31)), flooded.ground(Tile::new(62, 0))], [Ground::Water, Ground::Grass]);
    assert_eq!(Map::from_toml(&flooded.to_toml()).unwrap(), flooded);
}

#[test]
fn the_public_heightmaps_give_their_listed_values() {
    let Some(data) = std::env::var_os("INDEPENDENCIA_TEST_DATA") else {
        return println!("skipped: INDEPENDENCIA_TEST_DATA is not set");
    };
    let folder = Path::new(&data).join("heightmaps");
    let table = std::fs::read_to_string(folder.join("SOURCES.md")).unwrap();
    let rows: Vec<Vec<_>> = table
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();
    assert!(!rows.is_empty());
    for row in rows {
        let name = row[1].trim_matches('`');
        let Source::Heights(heights) = Source::open(&folder.join(name), None).unwrap() else { panic!("{name}") };
        let no_data = row[9].split(' ').next().unwrap().parse().unwrap_or(f64::NAN);
        let corner = |y| Some(f64::from(heights.at(0, y))).filter(|value| !value.is_nan()).unwrap_or(no_data);
        let [lowest, highest] = heights.range();
        let found =
            [heights.width() as f64, heights.height() as f64, lowest, highest, corner(0), corner(heights.height() - 1)];
        for (found, column) in found.into_iter().zip([5, 6, 7, 8, 10, 11]) {
            assert!((found - row[column].parse::<f64>().unwrap()).abs() < 0.001, "{name}, column {column}: {found}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: proptest::test_runner::RngSeed::Fixed(1781), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_makes_a_sound_map(format in 0..3_usize, cut: prop::sample::Index, changes: [(prop::sample::Index, u8); 2]) {
        let mut bytes = [ESRI.into(), geotiff(None, 1), b"1,2\n3,4e20\n".to_vec()][format].clone();
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        bytes.truncate(1 + cut.index(4 * bytes.len()));
        if let Ok(source) = Source::read(&bytes, "", None) {
            prop_assert!(Map::from_toml(&map_of(&source, Shaping::default()).to_toml()).is_ok());
        }
    }
}
