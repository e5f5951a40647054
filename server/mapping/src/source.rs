//! A file to import, in whichever format it is.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use independencia_nav::{BLOCKED, movingai};
use independencia_world::{Ground, Map, Rules};

use crate::formats::{geotiff, picture, raw, text};
use crate::{Heightmap, Shaping, landscape, settle};

/// Room for a tile of SRTM at its finest, written as text.
const MAX_FILE_BYTES: u64 = 256 << 20;

pub enum Source {
    Heights(Heightmap),
    /// A Moving AI map.
    Maze(Box<Map>),
}

impl Source {
    /// `raw_width` is for a file with no header that is not square.
    pub fn open(path: &Path, raw_width: Option<usize>) -> Result<Self> {
        let read = || {
            let (file, mut bytes) = (File::open(path)?, Vec::new());
            ensure!(file.metadata()?.len() <= MAX_FILE_BYTES, "it is over the limit of {MAX_FILE_BYTES} bytes");
            file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
            Self::read(&bytes, &path.extension().unwrap_or_default().to_string_lossy(), raw_width)
        };
        read().with_context(|| path.display().to_string())
    }

    /// The extension counts only for the formats that have no header.
    pub fn read(bytes: &[u8], extension: &str, raw_width: Option<usize>) -> Result<Self> {
        ensure!(!bytes.is_empty(), "it is empty");
        Ok(Self::Heights(match extension.to_lowercase().as_str() {
            "r16" | "raw" => raw::read_r16(bytes, raw_width)?,
            "hgt" => raw::read_srtm(bytes, raw_width)?,
            _ if bytes.starts_with(picture::MAGIC) => picture::read(bytes)?,
            _ if geotiff::MAGICS.iter().any(|magic| bytes.starts_with(magic)) => geotiff::read(bytes)?,
            _ => match str::from_utf8(bytes).context("it is not a PNG, TIFF, .r16 or .hgt file, or UTF-8 text")? {
                maze if movingai::is_map(maze) => return Ok(Self::Maze(Box::new(from_moving_ai(maze)?))),
                grid => text::read(grid)?,
            },
        }))
    }

    /// In samples, or a maze's tiles.
    pub fn size(&self) -> [usize; 2] {
        match self {
            Self::Heights(heights) => [heights.width(), heights.height()],
            Self::Maze(map) => [map.width() as usize, map.height() as usize],
        }
    }

    pub fn range(&self) -> [f64; 2] {
        match self {
            Self::Heights(heights) => heights.range(),
            Self::Maze(_) => [0.0; 2],
        }
    }

    /// With starts and towns where there is room for them.
    pub fn to_map(&self, name: &str, shaping: &Shaping, rules: &Rules) -> Result<Map> {
        let mut map = match self {
            Self::Heights(heights) => landscape(heights, shaping, &rules.land)?,
            Self::Maze(maze) => {
                ensure!(*shaping == Shaping::default(), "a Moving AI map has no heights to crop or scale");
                let mut map = Map::flat(name, maze.width().max(Map::MIN_SIDE), maze.height().max(Map::MIN_SIDE));
                let ground = |tile| if maze.contains(tile) { maze.ground(tile) } else { Ground::Crag };
                map.tiles().for_each(|tile| map.set_ground(tile, ground(tile)));
                map
            }
        };
        map.name = name.to_owned();
        settle(&mut map, &rules.land);
        Ok(map)
    }
}

/// Level grass, with crags for its blocked tiles.
pub fn from_moving_ai(text: &str) -> Result<Map> {
    let grid = movingai::parse_map(text)?;
    let mut map = Map::flat("Moving AI", grid.width(), grid.height());
    map.tiles().filter(|&tile| grid.cost(tile) == BLOCKED).for_each(|tile| map.set_ground(tile, Ground::Crag));
    Ok(map)
}
