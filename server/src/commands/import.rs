//! `import`: makes a map from a heightmap or a Moving AI map.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use independencia_mapping::{Crop, Shaping, Source};
use independencia_protocol::{clean_name, stored};
use independencia_server::catalogue::{load_rules, load_scenario};
use independencia_world::parse_size;

#[derive(clap::Args)]
pub struct Arguments {
    /// A PNG, GeoTIFF, .r16, SRTM .hgt, ESRI ASCII grid, plain grid of numbers, or Moving AI map
    file: PathBuf,
    /// The map to write. One that is already there is kept as MAP.bak
    #[arg(short, long, value_name = "MAP")]
    output: PathBuf,
    /// The part to use, in samples from the north-west corner
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT")]
    crop: Option<Crop>,
    /// The map's size in tiles [default: a tile between each two samples, resampled if that does not fit]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// From the lowest point to the highest [default: as much as leaves most of the land walkable]
    #[arg(long, value_name = "METRES")]
    relief: Option<f32>,
    /// How much of the land to flood
    #[arg(long, value_name = "PERCENT", default_value_t = 0)]
    water: u8,
    /// The width of a .r16 or .hgt file that is not square
    #[arg(long, value_name = "SAMPLES")]
    raw_width: Option<usize>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report {
    width: usize,
    height: usize,
    min: f64,
    max: f64,
    map_width: u32,
    map_height: u32,
    playable: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let &Arguments { ref file, ref output, crop, size, relief, water, raw_width, json } = arguments;
    let (source, rules) = (Source::open(file, raw_width)?, load_rules(None)?);
    ensure!(output.canonicalize().ok() != file.canonicalize().ok(), "{}: that is the file to import", output.display());
    let name = clean_name(&output.file_prefix().unwrap_or_default().to_string_lossy()).unwrap_or("Imported".into());
    let shaping = Shaping { crop, size, relief_metres: relief, water_percent: water };
    let map = source.to_map(&name, &shaping, &rules).with_context(|| file.display().to_string())?;
    write(output, &map.to_toml()).with_context(|| output.display().to_string())?;
    let check = load_scenario(output, &rules).inspect_err(|fault| tracing::warn!("mend it in the editor: {fault:#}"));
    let ([width, height], [min, max]) = (source.size(), source.range());
    let (map_width, map_height) = (map.width(), map.height());
    super::report(&Report { width, height, min, max, map_width, map_height, playable: check.is_ok() }, json)
}

fn write(path: &Path, text: &str) -> Result<()> {
    if path.try_exists()? {
        ensure!(path.is_file(), "it is not a plain file");
        ensure!(!fs::metadata(path)?.permissions().readonly(), "it is read-only");
        fs::copy(path, path.with_added_extension("bak"))?;
    }
    Ok(stored::publish(path, text.as_bytes())?)
}
