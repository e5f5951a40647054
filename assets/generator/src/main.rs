//! Makes the game's models, pictures and sounds. The same code always writes the same files.

mod ground;
mod models;
mod output;
mod pictures;

mod sound;

use std::path::PathBuf;

use anyhow::Context;
use clap::{Parser, ValueEnum};

use crate::models::sheet::Views;
use crate::output::Output;

/// Writes the built-in art.
#[derive(Parser)]
struct Cli {
    /// [default: all of them]
    parts: Vec<Part>,
    /// The folder to write in
    #[arg(long, value_name = "DIR", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../art/files"))]
    out: PathBuf,
    /// Write only the files whose paths contain this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// Draw the models in this picture, and write nothing else
    #[arg(long, value_name = "PNG")]
    sheet: Option<PathBuf>,
    /// What the sheet shows of each model
    #[arg(long, default_value = "front")]
    views: Views,
    /// The side of each view in the sheet
    #[arg(long, value_name = "PIXELS", default_value_t = 260, value_parser = clap::value_parser!(u32).range(16..=1600))]
    cell: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Models,

    Pictures,

    Sound,

    Ground,
}

impl Part {
    fn write(self, output: &Output) -> anyhow::Result<()> {
        match self {
            Part::Models => models::write(output),

            Part::Pictures => pictures::write(output),

            Part::Sound => sound::write(output),

            Part::Ground => ground::write(output),
        }
    }
}

fn main() -> anyhow::Result<()> {
    let Cli { parts, out, only, sheet, views, cell } = Cli::parse();
    let output = Output::new(out, only);
    if let Some(path) = sheet {
        let written = std::fs::write(&path, models::sheet::draw(&output, views, cell).to_png());
        return written.with_context(|| format!("cannot write {}", path.display()));
    }
    let parts = if parts.is_empty() { Part::value_variants() } else { &parts };
    parts.iter().try_for_each(|part| part.write(&output))
}
