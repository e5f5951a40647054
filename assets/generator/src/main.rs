//! Makes the game's models, pictures and sounds. The same code always writes the same files.

mod ground;
mod output;
mod pictures;

mod sound;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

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
            Part::Models => Ok(()),

            Part::Pictures => pictures::write(output),

            Part::Sound => sound::write(output),

            Part::Ground => ground::write(output),
        }
    }
}

fn main() -> anyhow::Result<()> {
    let Cli { parts, out, only } = Cli::parse();
    let output = Output::new(out, only);
    let parts = if parts.is_empty() { Part::value_variants() } else { &parts };
    parts.iter().try_for_each(|part| part.write(&output))
}
