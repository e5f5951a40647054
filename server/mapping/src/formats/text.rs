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
    // A Mac's spreadsheet may end lines with a carriage return alone.
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let lines = (1..).zip(lines).skip_while(|(_, line)| line.trim().starts_with("sep="));
    // Spreadsheets write an empty row as its separators.
    let is_empty = |line: &str| is_comment(line) || line.chars().all(|letter| ",;\t ".contains(letter));
    let mut lines = lines.filter(|(_, line)| !is_empty(line.trim())).peekable();
    let (mut columns, mut rows, mut no_data, mut is_esri) = (None, None, ESRI_NO_DATA, false);
    while let Some((key, (number, line))) = lines.peek().and_then(|&line| Some((esri_key(line.1)?, line))) {
        let value = number_in(line.trim()[key.len()..].trim(), number)?;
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
    let mut values = Vec::new();
    for (number, word) in lines.flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word))) {
        add(&mut values, number_in(word, number)?)?;
    }
    Heightmap::new(width, height, values.into_iter().map(|value| if value == no_data { f64::NAN } else { value }))
}

/// A row may also begin with a spreadsheet's error, such as `#N/A` (`#NV` in German) or `#DIV/0!`.
fn is_comment(line: &str) -> bool {
    let first = line.split([',', ';', '\t', ' ']).next().unwrap_or(line);
    let is_error = first.starts_with("#N/") || first == "#NV" || (first.len() > 2 && first.ends_with(['!', '?']));
    line.starts_with('#') && !is_error
}

fn esri_key(line: &str) -> Option<&'static str> {
    let word = line.split_whitespace().next()?;
    ESRI_KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word))
}

/// Some locales write a comma for the decimal point.
fn number_in(word: &str, line: usize) -> Result<f64> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).map_err(|_| not_a_number(word, line))
}

/// The first row shows what separates the cells. An empty cell is no data.
fn read_rows<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Heightmap> {
    let mut lines = lines.peekable();
    let &(first_number, first) = lines.peek().context("it holds nothing")?;
    // Tabs round a row that has none inside are only blanks, unless it is one number among empty cells.
    let inner = if number_in(first.trim(), first_number).is_ok() { first } else { first.trim() };
    let separator = [';', '\t', ','].into_iter().find(|&separator| inner.contains(separator));
    if cells(first, separator).flat_map(str::split_whitespace).next().is_some_and(is_a_word) {
        bail!("{}; a title or a heading must begin with #", not_a_number(first, first_number));
    }
    if separator == Some(',') && cells(first, separator).any(|cell| cell.split_whitespace().count() > 1) {
        bail!("line {first_number}: both commas and blanks lie between numbers, so a comma could be a decimal point");
    }
    // Some programs end a row with a separator. It opens no cell if all the rows are equally long without it.
    let length =
        |line| cells(line, separator).enumerate().last().map_or(0, |(at, it)| at + usize::from(!it.is_empty()));
    let most = Some(length(first)).filter(|&most| most > 0 && lines.clone().all(|(_, line)| length(line) == most));
    let (mut values, mut width, mut marks) = (Vec::new(), None, Marks::default());
    for (number, line) in lines {
        let before = values.len();
        for cell in cells(line, separator).take(most.unwrap_or(usize::MAX)) {
            add(&mut values, if cell.is_empty() { f64::NAN } else { number_in(cell, number)? })?;
            marks.note((number, cell));
        }
        let (found, needed) = (values.len() - before, *width.get_or_insert(values.len()));
        ensure!(found == needed, "line {number}: it has {found} cells, and line {first_number} has {needed}");
    }
    marks.check(separator)?;
    let width = width.unwrap_or(1);
    Heightmap::new(width, values.len() / width, values)
}

fn cells(line: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let cells: Box<dyn Iterator<Item = &str>> = match separator {
        Some(separator) => Box::new(line.split(move |letter| {
            is_quoted ^= letter == '"';
            letter == separator && !is_quoted
        })),
        None => Box::new(line.trim().split_ascii_whitespace()),
    };
    cells.map(|cell| cell.trim().trim_matches('"'))
}

fn is_a_word(cell: &str) -> bool {
    cell.starts_with(char::is_alphabetic) && cell.parse::<f64>().is_err()
}

/// The first cell with each mark that could be a decimal point, or could part thousands.
#[derive(Default)]
struct Marks<'a> {
    point: Option<Line<'a>>,
    comma: Option<Line<'a>>,
    is_comma_decimal: bool,
}

impl<'a> Marks<'a> {
    fn note(&mut self, cell: Line<'a>) {
        if let Some((whole, rest)) = cell.1.trim_start_matches('-').split_once(',') {
            self.comma.get_or_insert(cell);
            self.is_comma_decimal |= rest.len() != 3 || whole.len() > 3 || whole.starts_with('0');
        } else if cell.1.contains('.') {
            self.point.get_or_insert(cell);
        }
    }

    /// Semicolons between cells mean a decimal comma.
    fn check(&self, separator: Option<char>) -> Result<()> {
        let is_comma_decimal = self.is_comma_decimal || separator == Some(';');
        let doubtful = self.comma.and_then(|comma| if is_comma_decimal { self.point } else { Some(comma) });
        let Some((line, cell)) = doubtful else { return Ok(()) };
        bail!(
            "line {line}: the mark in {cell:.24} could part thousands or decimals; save it with decimal points, and none between thousands"
        )
    }
}

fn add(values: &mut Vec<f64>, value: f64) -> Result<()> {
    ensure!(values.len() < MAX_SAMPLES, "it has more than the limit of {MAX_SAMPLES} samples");
    ensure!(values.try_reserve(1).is_ok(), "there is not the memory for more than {} samples", values.len());
    values.push(value);
    Ok(())
}

fn not_a_number(word: &str, line: usize) -> anyhow::Error {
    anyhow!("line {line}: {:?} is not a number", word.chars().take(24).collect::<String>())
}
