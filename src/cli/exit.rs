//! The exit code of every command.

use crate::data::{CommandError, Ending};
use crate::support::blame::Blame;

pub(super) const INTERRUPTED: u8 = 130;

pub(super) type Result<T = Ending> = std::result::Result<T, CommandError>;

pub(super) fn exit_code(ending: Ending) -> u8 {
    match ending {
        Ending::Conforms => 0,
        Ending::Failed(Blame::WrongAnswer | Blame::Breakdown | Blame::Script) => 1,
        Ending::Failed(Blame::Setup) => 2,
    }
}

/// The error of a command that was asked for something that it cannot do.
pub(super) fn cannot_run(message: impl ToString, help: &str) -> CommandError {
    crate::data::Problem::cannot_check(message).help(help).into()
}

/// The same, for an error of the system's that no command line can put right.
pub(super) fn system_error(error: impl ToString) -> CommandError {
    cannot_run(error, "put that right, and run the command again")
}
