//! ESRI ASCII grids, and plain rows of numbers.

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::heightmap::{Heightmap, MAX_SAMPLES, check_size};

/// What the format assumes where a header names none.
const ESRI_NO_DATA: f64 = -9999.0;
const ESRI_KEYS: [&str; 10] =
    ["ncols", "nrows", "nodata_value", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy"];

/// A line that holds something, with its number.
type Line<'a> = (usize, &'a str);

pub fn read(text: &str) -> Result<Heightmap> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
    // Spreadsheets write an empty row as its separators.
    let is_empty = |line: &str| line.starts_with('#') || line.chars().all(|letter| ",;\t ".contains(letter));
    let mut lines = lines.filter(|(_, line)| !is_empty(line)).peekable();
    let (mut columns, mut rows, mut no_data, mut is_esri) = (None, None, ESRI_NO_DATA, false);
    while let Some((key, (number, line))) = lines.peek().and_then(|&line| Some((esri_key(line.1)?, line))) {
        let value = esri_number(line[key.len()..].trim(), number)?;
        match key {
            "ncols" => columns = Some(value),
            "nrows" => rows = Some(value),
            "nodata_value" => no_data = value,
            _ => {}
        }
        is_esri = true;
        lines.next();
    }
    if !is_esri {
        return read_rows(lines);
    }
    let count = |value: Option<f64>, key| {
        let value = value.with_context(|| format!("its header has no `{key}`"))?;
        ensure!(value >= 0.0 && value.fract() == 0.0, "`{key}`: {value} is not a whole number");
        Ok(value as usize)
    };
    let (width, height) = (count(columns, "ncols")?, count(rows, "nrows")?);
    check_size(width, height)?;
    // The format lets a row run over several lines.
    let words = lines.flat_map(|(number, line)| line.split_whitespace().map(move |word| esri_number(word, number)));
    let values: Vec<f64> = words.take(MAX_SAMPLES + 1).collect::<Result<_>>()?;
    Heightmap::new(width, height, values.into_iter().map(|value| if value == no_data { f64::NAN } else { value }))
}

fn esri_key(line: &str) -> Option<&'static str> {
    let word = line.split_whitespace().next()?;
    ESRI_KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word))
}

/// Commas separate nothing here, and some locales write them for the decimal point.
fn esri_number(word: &str, line: usize) -> Result<f64> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).map_err(|_| not_a_number(word, line))
}

/// The first row shows what separates the cells. An empty cell is no data.
fn read_rows<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Heightmap> {
    let mut lines = lines.peekable();
    let &(first_number, first) = lines.peek().context("it holds nothing")?;
    let separator = [';', '\t', ','].into_iter().find(|&separator| first.contains(separator));
    if separator == Some(',') && first.split(',').any(|cell| cell.split_whitespace().count() > 1) {
        bail!("line {first_number}: both commas and blanks lie between numbers, so a comma could be a decimal point");
    }
    let (mut values, mut width) = (Vec::new(), None);
    for (number, line) in lines {
        let before = values.len();
        let cells: Box<dyn Iterator<Item = &str>> = match separator {
            Some(separator @ (';' | ',')) => Box::new(line.strip_suffix(separator).unwrap_or(line).split(separator)),
            _ => Box::new(line.split_whitespace()),
        };
        for cell in cells.map(|cell| cell.trim().trim_matches('"')) {
            ensure!(values.len() < MAX_SAMPLES, "it has more than the limit of {MAX_SAMPLES} samples");
            values.push(match cell {
                "" => f64::NAN,
                _ if separator == Some(';') => esri_number(cell, number)?,
                _ => cell.parse().map_err(|_| not_a_number(cell, number))?,
            });
        }
        let (found, needed) = (values.len() - before, *width.get_or_insert(values.len()));
        ensure!(found == needed, "line {number}: it has {found} numbers, and line {first_number} has {needed}");
    }
    let width = width.unwrap_or(1);
    Heightmap::new(width, values.len() / width, values)
}

fn not_a_number(word: &str, line: usize) -> anyhow::Error {
    anyhow!("line {line}: {:?} is not a number", word.chars().take(24).collect::<String>())
}
