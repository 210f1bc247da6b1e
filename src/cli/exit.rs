//! The exit code of every command.

use crate::data::{CommandError, Outcome};
use crate::support::blame::Blame;

pub(super) const INTERRUPTED: u8 = 130;

pub(super) type Result<T = Outcome> = std::result::Result<T, CommandError>;

pub(super) fn exit_code(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Conforms => 0,
        Outcome::Failed(Blame::WrongAnswer | Blame::Breakdown | Blame::Script) => 1,
        Outcome::Failed(Blame::Setup) => 2,
    }
}

/// The error of a command that was asked for something that it cannot do.
pub(super) fn cannot_run(message: impl ToString, help: &str) -> CommandError {
    crate::data::Problem::cannot_check(message).help(help).into()
}

/// Like [`cannot_run`], for a system error that different arguments would not fix.
pub(super) fn system_error(error: impl ToString) -> CommandError {
    cannot_run(error, "put that right, and run the command again")
}
