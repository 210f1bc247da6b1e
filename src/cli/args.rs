//! The command line.

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
enum Command {
    #[command(subcommand)]
    Builtin(super::builtin::Target),
}

/// Runs the `rhaiform` command with this process's arguments.
pub fn main() -> ExitCode {
    let Command::Builtin(target) = Command::parse();
    match super::builtin::execute(target) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
