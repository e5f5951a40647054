//! Commands that draw with no window: the benchmark, and the manual's screenshots.

mod drill;
mod render;
pub mod screenshots;
mod show;
mod stroke;

use independencia_engine::GraphicsOptions;

use crate::text::Language;

#[derive(Debug, clap::Subcommand)]
pub enum Bench {
    /// Draw a battle in a town, with every unit in view and the interface over it
    Render(render::Arguments),
    /// Make the same brush strokes in the editor on a small map and on a large one
    Stroke(stroke::Arguments),
}

impl Bench {
    pub fn run(&self, graphics: &GraphicsOptions, language: Language) -> anyhow::Result<()> {
        match self {
            Bench::Render(arguments) => render::run(arguments, graphics, language),
            Bench::Stroke(arguments) => stroke::run(arguments, graphics, language),
        }
    }
}
