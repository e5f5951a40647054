//! Gives a program `--completions SHELL` and `--man-pages DIR`, both made from its own command line.

use std::io::{self, Write};
use std::path::PathBuf;
use std::{fs, process};

use clap::{Command, CommandFactory, Parser};
use clap_complete::Shell;

#[derive(Parser)]
#[command(disable_help_flag = true)]
#[group(required = true, multiple = false)]
struct Request {
    /// Print the completions for a shell, and exit
    #[arg(long, value_name = "SHELL", exclusive = true, display_order = 100)]
    completions: Option<Shell>,
    /// Write the man pages into a folder, and exit
    #[arg(long, value_name = "DIR", exclusive = true, display_order = 100)]
    man_pages: Option<PathBuf>,
}

/// As [`Parser::parse`], and like it this exits if all that is asked for is help.
pub fn parse<T: Parser>() -> T {
    let mut command = T::command().args(Request::command().get_arguments());
    // They are parsed apart, or the program's required arguments and its variables would be in their way.
    if let Ok(request) = Request::try_parse() {
        request.answer(command).unwrap_or_else(|error| clap::Error::from(error).exit());
        process::exit(0);
    }
    T::from_arg_matches(&command.get_matches_mut()).unwrap_or_else(|error| error.format(&mut command).exit())
}

impl Request {
    fn answer(self, command: Command) -> io::Result<()> {
        if let Some(shell) = self.completions {
            return io::stdout().write_all(completions(shell, command).as_bytes());
        }
        let folder = self.man_pages.expect("one of the two is required");
        fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(command, &folder))
            .map_err(|error| io::Error::other(format!("{}: {error}\n", folder.display())))
    }
}

fn completions(shell: Shell, mut command: Command) -> String {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    // The library's script for bash loses track of subcommands if the program's name has a hyphen.
    let stand_in = if shell == Shell::Bash { name.replace('-', "_") } else { name.clone() };
    clap_complete::generate(shell, &mut command, &stand_in, &mut script);
    String::from_utf8_lossy(&script).replace(&stand_in, &name)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn bash_completes_the_flags_of_a_subcommand_of_a_program_with_a_hyphen() {
        let ban = Command::new("ban").arg(clap::Arg::new("hours").long("hours"));
        let script = completions(Shell::Bash, Command::new("my-server").subcommand(ban));
        let press_tab = "COMP_WORDS=(my-server ban --ho) COMP_CWORD=2; _my-server my-server --ho ban; echo $COMPREPLY";
        let bash = process::Command::new("bash").arg("-c").arg(script + press_tab).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&bash.stdout), "--hours\n");
    }
}
