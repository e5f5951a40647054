//! Reads the text of Moving AI benchmark maps and scenarios.

use independencia_world::Tile;

use crate::{BASE_COST, BLOCKED, Grid, MAX_SIDE};

/// Four times the text of the largest map, and over ten times the longest published scenario.
pub const MAX_TEXT_BYTES: usize = 16 << 20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the file is larger than the limit of {MAX_TEXT_BYTES} bytes")]
    TooLarge,
    #[error("the file ends before {0}")]
    EndsBefore(String),
    #[error("line {line}: {problem}")]
    BadLine { line: usize, problem: String },
}

/// One line of a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    pub start: Tile,
    pub goal: Tile,
}

/// Whether a text begins as a Moving AI map does.
pub fn is_map(text: &str) -> bool {
    let first = text.trim_start_matches('\u{feff}').split_whitespace().take(2);
    first.map(str::to_ascii_lowercase).eq(["type", "octile"])
}

/// `.`, `G` and `S` become grass, and `@`, `O`, `T` and `W` are blocked.
pub fn parse_map(text: &str) -> Result<Grid, Error> {
    let mut lines = lines(text)?;
    let (mut width, mut height) = (None, None);
    let (width, height) = loop {
        let (line, text) = lines.next().ok_or_else(|| Error::EndsBefore("the line `map`".into()))?;
        let side = |word: &str| {
            let side = word.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
            side.ok_or_else(|| bad(line, format!("a side must be a whole number from 1 to {MAX_SIDE}")))
        };
        match text.to_ascii_lowercase().split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            ["width", word] if width.is_none() => width = Some(side(word)?),
            ["height", word] if height.is_none() => height = Some(side(word)?),
            ["map"] => break width.zip(height).ok_or_else(|| bad(line, "`width` and `height` must come first"))?,
            _ => return Err(bad(line, "expected `type octile`, `height N`, `width N` and `map`, once each")),
        }
    };
    let mut costs = Vec::new();
    for row in 1..=height {
        let (line, text) = lines.next().ok_or_else(|| Error::EndsBefore(format!("row {row} of {height}")))?;
        for (column, tile) in (1..).zip(text.chars()) {
            costs.push(match tile.to_ascii_uppercase() {
                '.' | 'G' | 'S' => BASE_COST,
                '@' | 'O' | 'T' | 'W' => BLOCKED,
                _ => return Err(bad(line, format!("{tile:?} in column {column} is none of the tiles .GS@OTW"))),
            });
        }
        if text.len() != width as usize {
            return Err(bad(line, format!("the row has {} tiles, but the width is {width}", text.len())));
        }
    }
    if let Some((line, _)) = lines.next() {
        return Err(bad(line, format!("there are more rows than the height of {height}")));
    }
    Ok(Grid::new(width, height, |tile| costs[(tile.y * width as i32 + tile.x) as usize]))
}

/// The queries of a scenario for `grid`, in order. The map that each line names, and its size, are ignored.
pub fn parse_scenario(text: &str, grid: &Grid) -> Result<Vec<Query>, Error> {
    let mut lines = lines(text)?;
    let (line, header) = lines.next().ok_or_else(|| Error::EndsBefore("the line `version 1`".into()))?;
    let header = header.to_ascii_lowercase();
    if !matches!(header.split_whitespace().take(3).collect::<Vec<_>>()[..], ["version", "1" | "1.0"]) {
        return Err(bad(line, "expected `version 1`"));
    }
    lines.map(|(line, text)| parse_query(text, grid).map_err(|problem| bad(line, problem))).collect()
}

fn parse_query(text: &str, grid: &Grid) -> Result<Query, String> {
    // Counted from the end, since a map's name can hold spaces.
    let fields: Vec<&str> = text.split_whitespace().rev().take(9).collect();
    let [_length, goal_y, goal_x, start_y, start_x, _, _, _, _] = fields[..] else {
        return Err("expected bucket, map, width, height, start x, start y, goal x, goal y and length".into());
    };
    let tile = |name: &str, x: &str, y: &str| {
        let (Ok(x), Ok(y)) = (x.parse(), y.parse()) else {
            return Err(format!("the {name} must be two whole numbers"));
        };
        let outside = || format!("the {name} ({x}, {y}) is outside the {} x {} map", grid.width(), grid.height());
        grid.index(Tile::new(x, y)).map(|_| Tile::new(x, y)).ok_or_else(outside)
    };
    Ok(Query { start: tile("start", start_x, start_y)?, goal: tile("goal", goal_x, goal_y)? })
}

/// The lines that are not blank, trimmed, with their numbers.
fn lines(text: &str) -> Result<impl Iterator<Item = (usize, &str)>, Error> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::TooLarge);
    }
    Ok((1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim)).filter(|(_, text)| !text.is_empty()))
}

fn bad(line: usize, problem: impl Into<String>) -> Error {
    Error::BadLine { line, problem: problem.into() }
}
