//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};
use independencia_engine::{GraphicsOptions, Quality};
use independencia_link::PasswordSources;
use independencia_protocol::{Address, clean_player_name};
use independencia_world::{Level, Mode, Side};

use crate::text::Language;

/// A real-time strategy game about the Revolt of the Comuneros. With no command it opens the title screen.
#[derive(Debug, Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// An invite link to open
    #[arg(value_name = "LINK", value_parser = invite_link)]
    pub invite: Option<Address>,
    /// Where settings, saves, the campaign's record, identities and pinned certificates are kept [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// A folder of models, pictures and sounds that replace the built-in ones [default: assets, in the data folder]
    #[arg(long, global = true, value_name = "DIR", value_parser = existing_folder)]
    pub assets: Option<PathBuf>,
    /// For this run [default: the one last chosen, or else the system's]
    #[arg(long, global = true, ignore_case = true)]
    pub language: Option<Language>,
    /// Any part of the name of the graphics adapter, or of its backend, to draw with
    #[arg(long, global = true, value_name = "NAME")]
    adapter: Option<String>,
    /// Ask the least of the graphics driver: low quality, and OpenGL where there is a choice
    #[arg(long, global = true)]
    safe_mode: bool,
    /// For this run [default: the one last chosen, or else the one that suits the adapter]
    #[arg(long, global = true, ignore_case = true)]
    quality: Option<QualityName>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    #[command(flatten)]
    Launch(Launch),
    /// Measure the game, with no window
    #[command(subcommand)]
    Bench(crate::bench::Bench),
    /// Take the manual's pictures, with no window
    Screenshots(crate::bench::screenshots::Arguments),
}

#[derive(Debug, Subcommand)]
pub enum Launch {
    /// Fight the computer
    Skirmish {
        /// A built-in map's name, or a file
        #[arg(long, default_value = independencia_assets::DEFAULT_MAP)]
        map: String,
        /// [default: conquest, or battle if --army is given]
        #[arg(long, ignore_case = true)]
        mode: Option<ModeName>,
        /// comuneros or spanish
        #[arg(long, default_value_t = Side::Comuneros)]
        side: Side,
        /// easy, normal or hard
        #[arg(long, value_name = "LEVEL", default_value_t = Level::Normal)]
        ai: Level,
        /// The size of each army in a battle, counted in rebels [default: as the rules say]
        #[arg(long, value_name = "SIZE")]
        army: Option<u32>,
    },
    /// Play a mission
    Campaign {
        /// el-edicto, la-marcha, la-columna, or a file [default: the first that you have not won]
        mission: Option<String>,
        /// easy, normal or hard
        #[arg(long, value_name = "LEVEL", default_value_t = Level::Normal)]
        difficulty: Level,
    },
    /// Play on a server
    Join {
        /// A host, host:port or an invite link
        #[arg(value_name = "ADDR")]
        address: Address,
        /// The match to join, without going through the list
        #[arg(long = "match", value_name = "NAME")]
        match_name: Option<String>,
        /// comuneros or spanish. With --match, you are marked ready at once
        #[arg(long)]
        side: Option<Side>,
        /// [default: the one last used]
        #[arg(long, value_parser = clean_player_name)]
        name: Option<String>,
        #[command(flatten)]
        passwords: PasswordSources,
    },
    /// Watch a replay
    Replay {
        /// A `.replay` file
        file: PathBuf,
    },
    /// Watch on a server
    Spectate {
        /// A host, host:port or an invite link
        #[arg(value_name = "ADDR")]
        address: Address,
        /// The match to watch, without going through the list
        #[arg(long = "match", value_name = "NAME")]
        match_name: Option<String>,
        #[command(flatten)]
        passwords: PasswordSources,
    },
    /// Make or change a map
    Editor {
        /// A `.map.toml` file to open, or a heightmap or a built-in map's name to start from
        file: Option<PathBuf>,
    },
    /// Look at a model
    Viewer(crate::tools::viewer::Arguments),
    /// Watch routes being found
    Pathlab {
        /// A built-in map's name, a `.map.toml` file or a Moving AI map
        file: Option<PathBuf>,
    },
    #[command(skip)]
    Invited(Address),
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum QualityName {
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum ModeName {
    Conquest,
    Battle,
}

fn invite_link(text: &str) -> anyhow::Result<Address> {
    anyhow::ensure!(Address::is_invite_link(text), "it is neither a command nor an invite link");
    Ok(text.parse()?)
}

fn existing_folder(path: &str) -> std::io::Result<PathBuf> {
    std::fs::read_dir(path).map(|_| path.into())
}

impl From<ModeName> for Mode {
    fn from(name: ModeName) -> Self {
        match name {
            ModeName::Conquest => Mode::Conquest,
            ModeName::Battle => Mode::Battle,
        }
    }
}

impl Cli {
    pub fn graphics(&self) -> GraphicsOptions {
        let quality = self.quality.map(|quality| match quality {
            QualityName::Low => Quality::Low,
            QualityName::Medium => Quality::Medium,
            QualityName::High => Quality::High,
        });
        GraphicsOptions { adapter: self.adapter.clone(), quality, safe_mode: self.safe_mode }
    }
}
