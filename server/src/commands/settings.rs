//! The config's part of the command line: `--config`, and a flag for each key that has one.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, value_parser};
use independencia_server::config::{Config, Flag, Key};

pub struct Settings {
    file: Option<PathBuf>,
    flags: Vec<(&'static Key, &'static Flag, String)>,
}

impl Settings {
    pub fn config(&self) -> Result<Config> {
        let mut config = self.file.as_deref().map_or_else(|| Ok(Config::default()), Config::load)?;
        config.take_variables(std::env::vars_os())?;
        for (key, flag, text) in &self.flags {
            config.take_text(key, text, &format!("--{}", flag.name))?;
        }
        Ok(config)
    }
}

fn flags() -> impl Iterator<Item = (&'static Key, &'static Flag)> {
    Config::KEYS.iter().filter_map(|key| Some((key, key.flag.as_ref()?)))
}

impl clap::Args for Settings {
    fn augment_args(command: Command) -> Command {
        let file = Arg::new("config").long("config").env("INDEPENDENCIA_CONFIG").value_name("FILE");
        let help = "A TOML file of settings, as the `config` command prints. INDEPENDENCIA_* variables override it, \
                    and flags override both";
        command.arg(file.value_parser(value_parser!(PathBuf)).help(help)).args(flags().map(|(key, flag)| {
            let argument = Arg::new(key.name).long(flag.name).help(key.help());
            match flag.value_name {
                Some(value_name) => argument.value_name(value_name),
                None => argument.action(clap::ArgAction::Set).num_args(0).default_missing_value("true"),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Settings {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = flags().filter_map(|(key, flag)| Some((key, flag, matches.get_one::<String>(key.name)?.clone())));
        Ok(Self { file: matches.get_one("config").cloned(), flags: given.collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|settings| *self = settings)
    }
}
