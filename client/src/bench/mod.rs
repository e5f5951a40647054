//! Commands that draw with no window: the benchmark, and the manual's screenshots.

mod drill;
mod render;
pub mod screenshots;
mod show;

use independencia_engine::GraphicsOptions;

use crate::text::Language;

#[derive(Debug, clap::Subcommand)]
pub enum Bench {
    /// Draw a battle in a town, with every unit in view and the interface over it
    Render(render::Arguments),
}

impl Bench {
    pub fn run(&self, graphics: &GraphicsOptions, language: Language) -> anyhow::Result<()> {
        let Bench::Render(arguments) = self;
        render::run(arguments, graphics, language)
    }
}
