//! How a command is given passwords. Never as an argument, which other users of the machine can read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use independencia_protocol::Password;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct PasswordSources {
    /// A file with the server's password [default: the variable INDEPENDENCIA_PASSWORD]
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
    /// A file with the match's password [default: the variable INDEPENDENCIA_MATCH_PASSWORD]
    #[arg(long, value_name = "FILE")]
    match_password_file: Option<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub struct Passwords {
    pub of_server: Option<Password>,
    pub of_match: Option<Password>,
}

impl PasswordSources {
    pub fn read(&self) -> Result<Passwords> {
        Ok(Passwords {
            of_server: read(self.password_file.as_deref(), "INDEPENDENCIA_PASSWORD")?,
            of_match: read(self.match_password_file.as_deref(), "INDEPENDENCIA_MATCH_PASSWORD")?,
        })
    }
}

fn read(file: Option<&Path>, variable: &str) -> Result<Option<Password>> {
    if let Some(file) = file {
        return Ok(Some(Password::read(file)?));
    }
    let text = std::env::var_os(variable).filter(|text| !text.is_empty());
    text.map(|text| text.to_string_lossy().parse()).transpose().with_context(|| format!("the variable {variable}"))
}
