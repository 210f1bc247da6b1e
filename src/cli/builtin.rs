//! `builtin`: the built-in targets, as programs.

use std::env;
use std::time::Duration;

use clap::Subcommand;

use super::exit::{Result, system_error};
use crate::Deadline;
use crate::data::Outcome;
use crate::fidelity::{HighlighterPool, MatrixSettings};
use crate::support::{output, project};

#[derive(Subcommand)]
pub(super) enum BuiltinTarget {
    /// Start the headless runtime, the way Nebula starts
    #[cfg(feature = "builtin-runtime")]
    Runtime(crate::builtin::runtime::Args),
    /// Answer tokenizer requests on standard input
    #[cfg(feature = "builtin-tokenizer")]
    Tokenizer,
    /// Answer the same requests with the default oracle
    Oracle,
}

pub(super) fn execute(target: BuiltinTarget) -> Result {
    match target {
        #[cfg(feature = "builtin-runtime")]
        BuiltinTarget::Runtime(args) => {
            crate::builtin::runtime::serve(args).map_err(system_error)?
        }
        #[cfg(feature = "builtin-tokenizer")]
        BuiltinTarget::Tokenizer => crate::builtin::tokenizer::serve().map_err(system_error)?,
        BuiltinTarget::Oracle => serve_oracle()?,
    }
    Ok(Outcome::Conforms)
}

/// Node takes over this process's streams, and ends with its input.
fn serve_oracle() -> Result<()> {
    let (pool, deadline) = (HighlighterPool::default(), Deadline::after(Duration::MAX));
    let highlighters = MatrixSettings::default().highlighters(
        &pool,
        &project::path("."),
        &deadline,
        &|progress| output::warn(progress.task),
    )?;
    let mut command = highlighters.oracle_command()?;
    // Whoever starts an adapter says which grammars and themes it is to use.
    for name in ["RHAIFORM_GRAMMARS", "RHAIFORM_THEMES"] {
        command.envs(env::var_os(name).map(|folder| (name, folder)));
    }
    match command.status().map_err(system_error)? {
        status if status.success() => Ok(()),
        status => Err(system_error(format!("the oracle ended with {status}"))),
    }
}
